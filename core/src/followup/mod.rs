//! Follow-ups: finding them, and deciding what became of each.

mod agenda;
mod board;
mod checklist;
mod closes;
mod extract;
mod find;
pub mod fitting;
mod inference;
pub(crate) mod marking;
pub(crate) mod marks;
mod remark;
mod repeats;
mod report;
mod tracked;
mod window;

use std::{fmt, ops::Range};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::{
    agenda::{Agenda, Counts, Pause},
    marks::{Attempt, Claim},
    report::{Carried, FollowUp},
};
pub(crate) use self::{
    agenda::{AgendaFilter, Choice},
    board::Board,
    tracked::ItemIndex,
    window::Scope,
};

use crate::{base::Evidence, matcher::Task, time::PartitionId};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Open,
    LikelyDone,
    Done,
    Dropped,
    Expired,
}

impl Status {
    pub fn is_closed(self) -> bool {
        matches!(self, Self::Done | Self::Dropped)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Open => "open",
            Self::LikelyDone => "likely done",
            Self::Done => "done",
            Self::Dropped => "dropped",
            Self::Expired => "expired",
        })
    }
}

/// What became of a follow-up, and how we know.
#[derive(Debug, Clone)]
pub(crate) struct Verdict {
    pub status: Status,
    /// Strongest first.
    pub evidence: Vec<Evidence>,
    /// Sentences for `entry why`.
    pub reasons: Vec<String>,
}

impl Verdict {
    pub fn new(status: Status, evidence: Option<Evidence>, reason: impl Into<String>) -> Self {
        Self { status, evidence: evidence.into_iter().collect(), reasons: vec![reason.into()] }
    }
}

/// One occurrence of a follow-up.
#[derive(Debug, Clone)]
pub(crate) struct Item {
    pub id: String,
    /// Its record's place in the timeline.
    pub slot: usize,
    /// Its own block and those nested in it.
    pub blocks: Range<usize>,
    pub line: u32,
    /// On one line, without a tick.
    pub text: String,
    /// `text` as `text::fold` gives it.
    pub folded: String,
    pub task: Task,
    pub ticked: bool,
    /// Whether it stands under a heading or label for remaining work, and is not just a task box.
    pub in_plan: bool,
}

/// Ids are stored in ledgers and entries, so what goes into one must never change.
pub(crate) fn item_id(partition: &PartitionId, text: &str) -> String {
    blake3::hash(format!("{partition}\n{text}").as_bytes()).to_hex()[..16].to_owned()
}
