//! Every rule of `entry`, with no I/O, clock, environment or randomness.
//!
//! Give [`ops::run`] a [`host::Host`] and a request. [`memory::MemoryHost`] has an example.

mod audit;
mod brief;
mod bundle;
mod cache;
mod catalog;
mod config;
mod digests;
mod entry;
mod error;
mod fact;
mod few;
mod followup;
pub mod history;
mod horizon;
pub mod host;
mod json;
mod layout;
mod ledger;
pub mod limits;
mod listings;
mod lookup;
mod matcher;
pub mod memory;
mod moment;
mod named_zone;
pub mod ops;
mod parallel;
mod partition;
pub mod path;
mod problem;
mod progress;
mod receipt;
mod search;
mod selection;
mod setup;
pub mod slug;
mod snapshot;
pub mod text;
pub mod time;
mod timeline;
mod toml_file;
mod unicode;
mod view;
mod vocabulary;
mod when;
mod workspace;
mod written;

pub use audit::{Finding, FindingKind, pins::Fix};
pub use error::{Code, Error, Result};
pub use fact::{Fact, Rival};
pub use followup::{
    Evidence, SHORT_ID, Status,
    marks::{Attempt, Claim},
    report::{Carried, FollowUp},
};
pub use history::{Basis, Checkout};
pub use json::Json;
pub use ledger::arrival::LateRecord;
#[doc(hidden)]
pub use matcher::fitting;
pub use moment::{Clocks, clock_options};
pub use problem::{Problem, ProblemKind};
pub use search::Highlight;
pub use selection::{Filters, Survey};
pub use snapshot::Snapshot;
pub use time::{Timestamp, Zone};
pub use when::When;
pub use workspace::{is_root, zone_of};
