//! Listing entries.

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Problem, Result, within_limit},
    journal::{Checkout, Clocks, Filters, Selection, Survey, Timeline, View},
    query::Inputs,
    time::Timestamp,
};

/// List entries, newest first
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ListRequest {
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub filters: Filters,
    /// The most entries to give; 0 for all
    #[cfg_attr(feature = "arguments", arg(short = 'n', long))]
    pub limit: Option<usize>,
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub clocks: Clocks,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Listing {
    pub at: Timestamp,
    pub known_at: Timestamp,
    /// For an earlier `known_at`, the commit from which each journal was read.
    pub commits: Vec<Checkout>,
    pub entries: Vec<EntrySummary>,
    /// How many more entries the limit left out.
    pub omitted: usize,
    /// What the journal holds; given when nothing is listed.
    pub survey: Option<Survey>,
    pub warnings: Vec<Problem>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct EntrySummary {
    pub path: String,
    /// Where it starts: 1, unless its file holds many days.
    pub line: u32,
    pub title: String,
    /// Unknown only for an undated entry in a counter partition.
    pub date: Option<NaiveDate>,
    /// The time written in it, if any.
    pub time: Option<Timestamp>,
    /// How long before `at` it was written, in words.
    pub age: String,
    pub partition: String,
    pub kind: String,
    pub author: Option<String>,
    pub journal: String,
    /// The entries that it replaces.
    pub supersedes: Vec<String>,
}

impl EntrySummary {
    pub(crate) fn of(view: &View, timeline: &Timeline, slot: usize) -> Self {
        let (entry, record) = (timeline.entry(slot), timeline.record(slot));
        Self {
            path: entry.path.clone(),
            line: entry.first_line(),
            title: entry.title.clone(),
            date: entry.date,
            time: record.time,
            age: view.age(entry, record),
            partition: entry.partition.to_string(),
            kind: entry.kind.clone(),
            author: entry.author.clone(),
            journal: view.journal_name(entry.journal),
            supersedes: entry.supersedes.clone(),
        }
    }
}

impl ListRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Listing> {
        self.answer_in(&View::open(inputs.workspace()?, &self.clocks)?)
    }

    pub(crate) fn answer_in(&self, view: &View) -> Result<Listing> {
        let selection = Selection::of(&view.workspace, &self.filters)?;
        let read = selection.read_newest(view, self.limit.filter(|limit| *limit > 0));
        let slots = selection.first_slots(&read.timeline);
        let shown = within_limit(slots.len(), self.limit);
        Ok(Listing {
            at: view.at(),
            known_at: view.moment.known_at_or_now(),
            commits: view.commits()?,
            entries: slots
                .iter()
                .rev()
                .take(shown)
                .map(|slot| EntrySummary::of(view, &read.timeline, *slot))
                .collect(),
            omitted: slots.len() - shown + read.unread,
            survey: slots.is_empty().then(|| Survey::of(view)),
            warnings: read.warnings,
        })
    }
}
