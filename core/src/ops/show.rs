//! Showing one entry.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::list::{EntrySummary, ListRequest};
use crate::{
    base::{Arrange, Code, Error, Problem, Result},
    journal::{Checkout, Clocks, Timeline},
    query::{Inputs, Query},
    time::Timestamp,
};

/// Show one entry
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ShowRequest {
    /// Its path or file name (default: the newest entry)
    pub path: Option<String>,
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub clocks: Clocks,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Shown {
    pub at: Timestamp,
    pub known_at: Timestamp,
    /// For an earlier `known_at`, the commit from which each journal was read.
    pub commits: Vec<Checkout>,
    #[serde(flatten)]
    pub entry: EntrySummary,
    /// Its Markdown. Records timed after `at` are blank, so that line numbers still hold.
    pub text: String,
    pub warnings: Vec<Problem>,
}

impl ShowRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Shown> {
        let view = Query::open(inputs, &self.clocks)?;
        let path = match &self.path {
            Some(path) => path.clone(),
            None => {
                let newest = ListRequest { limit: Some(1), ..Default::default() }
                    .answer_in(&view)?
                    .entries
                    .pop();
                newest
                    .ok_or_else(|| {
                        Error::new(Code::NotFound, "there is no entry to show")
                            .hint("Write one with `entry create`.")
                    })?
                    .path
            }
        };
        let source = view.find(&path)?;
        let entries = view
            .entries_in(source.path)
            .into_iter()
            .filter_map(|source| view.entry(source).transpose());
        let entries = entries
            .collect::<Result<_, _>>()
            .map_err(|problem| Error::invalid_input(problem.message))?;
        let timeline = Timeline::new(&view, entries);
        if timeline.slots.is_empty() {
            return Err(Error::new(
                Code::NotFound,
                format!("{} is dated after {}", source.path, view.at()),
            )
            .hint("Pass a later --at."));
        }
        // Of the days of one file, the answer describes the one at the line that was named, or the newest.
        let line = path.rsplit_once(':').and_then(|(_, line)| line.parse::<u32>().ok());
        let has_line = |slot: &usize| {
            line.is_some_and(|line| {
                timeline.entry(*slot).lines_of(timeline.record(*slot)).contains(&line)
            })
        };
        let chosen = timeline.slots
            [(0..timeline.slots.len()).find(has_line).unwrap_or(timeline.slots.len() - 1)]
        .entry;
        let first_slot = timeline.slots.iter().position(|slot| slot.entry == chosen);
        let warnings: Vec<Problem> =
            timeline.entries.iter().flat_map(|entry| entry.problems.clone()).collect();
        Ok(Shown {
            at: view.at(),
            known_at: view.moment.known_at_or_now(),
            commits: view.commits()?,
            entry: EntrySummary::of(&view, &timeline, first_slot.unwrap_or(0)),
            text: visible_text(&timeline),
            warnings,
        })
    }
}

/// The text of the records of one file, each at its own line.
fn visible_text(timeline: &Timeline) -> String {
    let record =
        |slot| (timeline.entry(slot).lines_of(timeline.record(slot)), timeline.entry(slot));
    let mut records: Vec<_> = (0..timeline.slots.len()).map(record).collect();
    records.arrange_by_key(|(lines, _)| lines.start);
    let (mut text, mut next_line) = (String::new(), 1);
    for records in records.chunk_by(|a, b| std::ptr::eq(a.1, b.1)) {
        let entry = records[0].1;
        let mut lines = (entry.first_line()..).zip(entry.text.split_inclusive('\n')).peekable();
        for (visible, _) in records {
            while let Some((number, line)) = lines.next_if(|(number, _)| *number < visible.end) {
                if number >= visible.start {
                    text.extend((next_line..number).map(|_| "\n").chain([line]));
                    next_line = number + 1;
                }
            }
        }
    }
    text
}
