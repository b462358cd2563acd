//! Holding a follow-up back until something else has happened.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{claim::closed, mark::Marked};
use crate::{
    base::{Code, Error, Json, Result, SHORT_ID},
    followup::{
        Board, ItemIndex,
        marking::{Marking, mark_each},
    },
    ledger::{Line, Op},
    query::{Inputs, Query},
    time::When,
};

/// The latest repeat of an item, which must not be closed.
fn open(board: &Board, found: ItemIndex, typed: &str) -> Result<ItemIndex> {
    let index = board.latest_repeat(found);
    let is_closed = board[index].status().is_some_and(|status| status.is_closed());
    if is_closed { Err(closed(&board[index].id).within(typed)) } else { Ok(index) }
}

/// Keep a follow-up from being claimed, until another is closed or someone unblocks it
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct BlockRequest {
    /// The follow-up's id, or the start of it
    pub id: String,
    /// The follow-up that must be closed first
    #[cfg_attr(feature = "arguments", arg(long, value_name = "ID"))]
    pub on: Option<String>,
    /// What it waits for
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TEXT"))]
    pub note: Option<String>,
    /// Who is writing (default: $ENTRY_AGENT)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub agent: Option<String>,
}

impl BlockRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Marked> {
        let view = Query::current(inputs)?;
        let ids: Vec<&str> =
            std::iter::once(&self.id).chain(&self.on).map(String::as_str).collect();
        let (board, found) = Board::find_all(&view, &ids)?;
        let items = (found.iter().zip(&ids).zip([true, false]))
            .map(|((found, typed), is_blocked)| Ok((open(&board, *found, typed)?, is_blocked)))
            .collect::<Result<Vec<_>>>()?;
        let needed = items.get(1).map(|(index, _)| *index);
        let written = mark_each(
            &view,
            &board,
            &items,
            self.agent.as_deref(),
            |marking, (index, is_blocked)| {
                if *is_blocked {
                    let dependencies = board.dependencies(&view, &marking.marks);
                    if let Some(chain) = needed
                        .map(|needed| dependencies.chain(needed, *index))
                        .transpose()?
                        .flatten()
                    {
                        let ids = std::iter::once(index)
                            .chain(&chain)
                            .map(|index| &board[*index].id[..SHORT_ID]);
                        let cycle = ids.collect::<Vec<_>>().join(" needs ");
                        return Err(Error::invalid_input(format!(
                            "that would make a cycle, which nobody could start: {cycle}"
                        )));
                    }
                    let value = needed.map(|needed| Json::text(&board[needed].id));
                    marking
                        .push(Line { value, ..marking.line(Op::Block, self.note.as_deref())? })?;
                }
                // Else one could expire while it waits, or while it is waited for.
                marking.keep_through(None)
            },
        )?;
        Marked::read_back(&view, &[&board[items[0].0].id], written.expect("there is an id"))
    }
}

/// Free a follow-up from all that blocks or defers it
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct UnblockRequest {
    /// The follow-up's id, or the start of it
    pub id: String,
    /// What has changed
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TEXT"))]
    pub note: Option<String>,
    /// Who is writing (default: $ENTRY_AGENT)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub agent: Option<String>,
}

impl UnblockRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Marked> {
        Marked::by(inputs, &self.id, |view, board, found| {
            let index = open(board, found, &self.id)?;
            let mut marking = Marking::begin(view, board, index, self.agent.as_deref())?;
            marking.push(marking.line(Op::Unblock, self.note.as_deref())?)?;
            Ok((index, marking.commit()?))
        })
    }
}

/// Put a follow-up off until a time, from which its horizon then counts
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct DeferRequest {
    /// The follow-up's id, or the start of it
    pub id: String,
    /// A date, tomorrow, a weekday, or 3d from now
    pub until: When,
    /// Why
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TEXT"))]
    pub note: Option<String>,
    /// Who is writing (default: $ENTRY_AGENT)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub agent: Option<String>,
}

impl DeferRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Marked> {
        Marked::by(inputs, &self.id, |view, board, found| {
            let (index, workspace) = (open(board, found, &self.id)?, &view.workspace);
            let mut marking = Marking::begin(view, board, index, self.agent.as_deref())?;
            let until = self.until.ahead(marking.transaction.now, workspace.zone)?;
            if until <= marking.transaction.now {
                return Err(Error::new(
                    Code::InvalidTime,
                    format!("`{}` is not in the future", self.until.0),
                )
                .hint(format!("`entry unblock {}` ends a deferral.", self.id)));
            }
            marking
                .push(Line { to: Some(until), ..marking.line(Op::Defer, self.note.as_deref())? })?;
            let usual =
                workspace.config.horizon(&board.entry(index).kind, &board.entry(index).partition);
            marking.keep_through(usual.last_day_from(workspace.zone.day_of(until)))?;
            Ok((index, marking.commit()?))
        })
    }
}
