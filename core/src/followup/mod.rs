//! Follow-ups: finding them, and deciding what became of each.

mod agenda;
mod board;
mod checklist;
mod closed_tasks;
mod closes;
mod excerpts;
mod extract;
mod find;
pub mod fitting;
mod holds;
mod inference;
pub(crate) mod judge;
mod lasting;
mod lease;
pub(crate) mod marking;
pub(crate) mod marks;
mod pause;
mod plans;
mod reading;
mod recognizer;
mod remark;
mod repeats;
mod report;
mod review;
mod text;
mod tracked;
mod verdicts;
mod window;

use std::{fmt, ops::Range};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::{
    agenda::{Agenda, Counts, Mention, Pause},
    lease::{Attempt, Claim},
    report::{Carried, FollowUp},
};
pub(crate) use self::{
    agenda::{AgendaFilter, Choice},
    board::Board,
    excerpts::Excerpts,
    extract::reads_as_open_task,
    holds::Dependencies,
    lasting::{DATED_KEY, TASKS_KEY},
    review::Reviewer,
    tracked::ItemIndex,
    window::Scope,
};

use crate::{base::Evidence, markdown::planning::Planning, matcher::Task};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Open,
    LikelyDone,
    Blocked,
    Deferred,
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
            Self::Blocked => "blocked",
            Self::Deferred => "deferred",
            Self::Done => "done",
            Self::Dropped => "dropped",
            Self::Expired => "expired",
        })
    }
}

/// What became of a follow-up, and how we know.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Verdict {
    pub status: Status,
    /// Strongest first.
    pub evidence: Vec<Evidence>,
    /// Sentences for `entry why`.
    pub reasons: Vec<String>,
    /// Set if it rests on later text alone, which nobody has judged.
    pub inferred: Option<Inferred>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Inferred {
    /// That of the strongest evidence, if any is worth a reader's look.
    pub score: Option<i32>,
    /// The slots of the records that seem to finish it.
    pub finishing: Vec<usize>,
}

impl Verdict {
    pub fn new(status: Status, evidence: Option<Evidence>, reason: impl Into<String>) -> Self {
        Self {
            status,
            evidence: evidence.into_iter().collect(),
            reasons: vec![reason.into()],
            inferred: None,
        }
    }
}

/// One occurrence of a follow-up.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Item {
    pub id: String,
    /// Other ids that marks and `Closes:` lines may know it by.
    pub former_ids: Vec<String>,
    /// Its record's place in the timeline.
    pub slot: usize,
    /// Its own block and those nested in it.
    pub blocks: Range<usize>,
    /// Where its sentence starts in the first of them.
    pub start: usize,
    pub line: u32,
    /// On one line, without a tick.
    pub text: String,
    /// `text` as `text::fold` gives it.
    pub folded: String,
    pub task: Task,
    /// Whether it is closed where it stands.
    pub ticked: bool,
    pub is_cancelled: bool,
    /// Whether a mark, a `Closes:` line or the caller names it.
    pub is_named: bool,
    /// Whether it is a task box outside any section for remaining work.
    pub is_stray_box: bool,
    /// How far above its threshold the recognizer puts it, in log-odds.
    pub margin: f32,
    /// Whether nothing but the recognizer makes it a follow-up, and that narrowly.
    pub is_guess: bool,
    /// What its text says, with the steps that it needs turned into ids.
    pub planning: Planning,
    /// Whether it stands under a heading for blocked work.
    pub is_blocked: bool,
    /// Whether it is a task that `entry add` wrote.
    pub is_task: bool,
    /// Whether it lasts until it is done, by what is written.
    pub is_endless: bool,
}

impl Item {
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        std::iter::once(&self.id).chain(&self.former_ids).map(String::as_str)
    }
}
