//! Explaining the verdict on one follow-up.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Arrange, Evidence, Result},
    followup::{Board, FollowUp, ItemIndex, Status},
    journal::{Checkout, Clocks},
    query::{Inputs, Query},
    time::Timestamp,
};

/// Explain why a follow-up has its status
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct WhyRequest {
    /// The follow-up's id, or the start of it
    pub id: String,
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub clocks: Clocks,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Explanation {
    pub at: Timestamp,
    pub known_at: Timestamp,
    /// For an earlier `known_at`, the commit from which each journal was read.
    pub commits: Vec<Checkout>,
    pub item: FollowUp,
    pub window: Searched,
    pub reasons: Vec<String>,
    /// The other places where it is written, oldest first.
    pub repeats: Vec<Evidence>,
}

/// Where completion was looked for.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Searched {
    /// When the follow-up was written.
    pub start: Option<Timestamp>,
    pub end: Timestamp,
    /// How many other entries lie in the window.
    pub entries: usize,
}

impl WhyRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Explanation> {
        let view = Query::open(inputs, &self.clocks)?;
        let (board, index) = Board::find(&view, &self.id)?;
        let (item, timeline) = (&board[index], &board.window.timeline);
        let status = item.status().unwrap_or(Status::Open);

        let later = || board.with_later_repeats(index).skip(1);
        let mut repeats: Vec<ItemIndex> =
            board.with_earlier_repeats(index).skip(1).chain(later()).collect();
        repeats.arrange();
        let quote = |index: ItemIndex| {
            Evidence::new(&board.entry(index).path, board[index].line, &board[index].text)
        };

        let mut reasons = Vec::new();
        if let Some(last) = later().last().map(quote) {
            reasons.push(format!(
                "It was written again, last at {}:{}, and shares the verdict on that repeat.",
                last.path, last.line
            ));
        }
        reasons.extend(item.verdict.iter().flat_map(|verdict| verdict.reasons.iter().cloned()));
        reasons.extend(item.hold.as_ref().map(|hold| format!("It is not ready: {}.", hold.reason)));
        if status == Status::Expired {
            reasons
                .push(format!("Its horizon ({}) ended before it was closed.", item.span.horizon));
        }

        let own = &timeline.slots[item.slot];
        let mut entries: Vec<usize> = (item.slot..item.span.window_end)
            .map(|slot| timeline.slots[slot].entry)
            .filter(|entry| *entry != own.entry && timeline.entries[*entry].commit.is_none())
            .collect();
        entries.arrange();
        entries.dedup();
        let last_searched = timeline.slots[item.span.window_end - 1].start;
        let end = if item.span.live { None } else { item.span.expires.or(last_searched) };
        Ok(Explanation {
            at: view.at(),
            known_at: view.moment.known_at_or_now(),
            commits: view.commits()?,
            item: board.report(&view, index, status)?,
            window: Searched {
                start: own.start,
                end: end.unwrap_or(view.at()),
                entries: entries.len(),
            },
            reasons,
            repeats: repeats.into_iter().map(quote).collect(),
        })
    }
}
