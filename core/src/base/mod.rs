//! Errors, limits and small helpers for text, paths and JSON. They know nothing of journals.

mod arrange;
mod error;
mod evidence;
mod finding_kind;
pub(crate) mod forbidden;
mod hash;
pub mod json;
pub mod limits;
pub mod path;
mod problem;
pub(crate) mod secret;
pub mod slug;
pub mod text;

pub(crate) use self::{
    arrange::Arrange,
    evidence::{ITEM_ID, SHORTEST_ID},
    forbidden::Forbidden,
    hash::ContentHash,
    hash::without_bom,
    limits::within_limit,
};
pub use self::{
    error::{Code, Error, Result},
    evidence::{Evidence, Excerpt, SHORT_ID},
    finding_kind::FindingKind,
    json::{Json, to_json},
    problem::{Problem, ProblemKind},
};
