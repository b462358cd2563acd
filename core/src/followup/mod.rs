//! Follow-ups: finding them, and deciding what became of each.

pub(crate) mod board;
mod checklist;
mod closes;
pub(crate) mod extract;
mod find;
pub(crate) mod marks;
mod remark;
mod repeats;
pub(crate) mod report;
pub(crate) mod tick;
pub(crate) mod window;

use std::{fmt, ops::Range};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{matcher::ask::Ask, partition::Partition, text};

/// How many characters of an id are shown.
pub const SHORT_ID: usize = 7;
/// How few characters of an id are accepted.
pub(crate) const SHORTEST_ID: usize = 4;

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

/// A line that bears on a verdict.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Evidence {
    pub path: String,
    pub line: u32,
    pub text: String,
}

impl Evidence {
    const LONGEST: usize = 400;

    pub(crate) fn new(path: &str, line: u32, quote: &str) -> Self {
        let quote = text::one_line(&text::shorten(quote, Self::LONGEST));
        Self { path: path.to_owned(), line, text: quote }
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
    pub ask: Ask,
    pub ticked: bool,
    /// Whether it stands under a heading or label for remaining work, and is not just a task box.
    pub in_plan: bool,
}

/// Ids are stored in ledgers and entries, so what goes into one must never change.
pub(crate) fn item_id(partition: &Partition, text: &str) -> String {
    blake3::hash(format!("{partition}\n{text}").as_bytes()).to_hex()[..16].to_owned()
}
