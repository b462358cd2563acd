//! Showing one entry.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::list::{EntrySummary, ListRequest};
use crate::{
    base::{Code, Error, Problem, Result},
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
        let entry = view.entry(source).map_err(|problem| Error::invalid_input(problem.message))?;
        let timeline = Timeline::new(&view, entry.into_iter().collect());
        if timeline.slots.is_empty() {
            return Err(Error::new(
                Code::NotFound,
                format!("{} is dated after {}", source.path, view.at()),
            )
            .hint("Pass a later --at."));
        }
        let entry = timeline.entry(0);
        let mut visible: Vec<_> =
            (0..timeline.slots.len()).map(|slot| entry.lines_of(timeline.record(slot))).collect();
        visible.sort_by_key(|lines| lines.start);
        let is_visible = |line: u32| {
            visible
                .get(visible.partition_point(|lines| lines.end <= line))
                .is_some_and(|lines| lines.contains(&line))
        };
        let lines = (1..)
            .zip(entry.text.split_inclusive('\n'))
            .take_while(|(line, _)| visible.last().is_some_and(|last| *line < last.end));
        Ok(Shown {
            at: view.at(),
            known_at: view.moment.known_at_or_now(),
            commits: view.commits(),
            entry: EntrySummary::of(&view, &timeline, 0),
            text: lines.map(|(line, text)| if is_visible(line) { text } else { "\n" }).collect(),
            warnings: entry.problems.clone(),
        })
    }
}
