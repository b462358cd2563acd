//! Every rule of `entry`, with no I/O, clock, environment or randomness.
//!
//! Give [`ops::run`] a [`host::Host`] and a request. [`MemoryHost`] has an example.
//! `docs/architecture.md` shows the layers, and `tests/layers.rs` holds imports to them.

mod audit;
mod base;
mod brief;
pub mod cache;
mod fact;
mod followup;
pub mod host;
mod journal;
mod ledger;
mod markdown;
mod matcher;
pub mod ops;
mod query;
mod redaction;
mod replay;
mod repository;
mod search;
#[cfg(feature = "setup")]
mod setup;
pub mod time;

#[cfg(feature = "repository")]
#[doc(hidden)]
pub use audit::fitting::{line_signals, survey_text};
pub use audit::{AuditedDocument, AuditedRepository, Finding, Fix, Suspect, Unmentioned};
pub use base::{
    Code, Error, Evidence, Excerpt, FindingKind, Json, Problem, ProblemKind, Result, SHORT_ID,
    limits, path, slug, text, to_json,
};
pub use fact::{Fact, FactChange, Rival};
#[doc(hidden)]
pub use followup::fitting;
pub use followup::{
    Agenda, Attempt, Carried, Claim, Counts, FollowUp, Mention, Pause, Status,
    judge::{Opinion, Question},
};
pub use host::Basis;
pub use journal::{Checkout, Clocks, Filters, Survey, clock_options, is_root, zone_of};
pub use ledger::arrival::LateRecord;
pub use ops::Snapshot;
pub use replay::{Change, MemoryHost};
pub use search::{Highlight, Hit};
pub use time::{Timestamp, When, Zone};
