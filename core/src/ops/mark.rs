//! Exact statements about a follow-up: done, dropped, reopened or kept.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Code, Error, Result, path},
    cache,
    followup::{
        Board, FollowUp, ItemIndex, Status,
        marking::{Marking, with_horizon},
    },
    ledger::{Line, Op, Written},
    query::{Inputs, Query},
    time::{Edge, Horizon, Timestamp, When},
};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Marked {
    /// The follow-up as it stands after the mark.
    pub item: FollowUp,
    /// The id of the mark's record.
    pub record: String,
    pub recorded_at: Timestamp,
    /// The ledger file that was written.
    pub path: String,
    /// Whether git ignores that path, so that it would never be committed.
    pub ignored: bool,
}

impl Marked {
    /// Finds an item, lets `write` mark it and say which item that was, and reads it back.
    pub(super) fn by(
        inputs: &dyn Inputs,
        id: &str,
        write: impl FnOnce(&Query, &Board, ItemIndex) -> Result<(ItemIndex, Written)>,
    ) -> Result<Self> {
        let view = Query::current(inputs)?;
        let (board, index) = Board::find(&view, id)?;
        let (index, written) = write(&view, &board, index)?;
        let item = cache::retrying(view.workspace.host, || {
            let view = Query::current(inputs)?;
            let (after, index) = Board::find(&view, &board[index].id)?;
            after.report(&view, index, after[index].status().unwrap_or(Status::Open))
        })?;
        Ok(Self {
            item,
            record: written.id.to_string(),
            recorded_at: written.stamp,
            path: written.path,
            ignored: written.ignored,
        })
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args), command(about = None, long_about = None))]
pub struct Ruling {
    /// The follow-up's id, or the start of it
    pub id: String,
    /// What happened, for whoever asks why
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TEXT"))]
    pub note: Option<String>,
    /// When it happened (default: now)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TIME"))]
    pub at: Option<When>,
    /// Who is writing (default: $ENTRY_AGENT)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub agent: Option<String>,
}

impl Ruling {
    fn record(&self, inputs: &dyn Inputs, op: Op) -> Result<Marked> {
        Marked::by(inputs, &self.id, |view, board, found| {
            let at =
                self.at.as_ref().map(|at| view.workspace.instant(at, Edge::End)).transpose()?;
            let index = if op == Op::Reopen { board.latest_repeat(found) } else { found };
            let mut marking = Marking::begin(view, board, index, self.agent.as_deref())?;
            let line = marking.line(op, self.note.as_deref())?;
            marking.push(Line {
                from: at.map_or(line.from, |at| at.min(line.from)),
                dated: at.is_some(),
                ..line
            })?;
            // Reopening something past its horizon would otherwise leave it as hidden as before.
            if op == Op::Reopen && !board[index].span.live {
                marking.push(with_horizon(
                    &view.workspace,
                    marking.line(Op::Keep, None)?,
                    &Horizon::UntilDone,
                ))?;
            }
            Ok((index, marking.commit(false)?))
        })
    }
}

macro_rules! ruling_request {
    ($(#[$doc:meta])* $name:ident, $op:expr) => {
        $(#[$doc])*
        #[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
        #[cfg_attr(feature = "arguments", derive(clap::Args))]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            #[cfg_attr(feature = "arguments", command(flatten))]
            #[serde(flatten)]
            pub ruling: Ruling,
        }

        impl $name {
            pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Marked> {
                self.ruling.record(inputs, $op)
            }
        }
    };
}

ruling_request!(
    /// Mark a follow-up and its earlier repeats as done
    DoneRequest,
    Op::Done
);
ruling_request!(
    /// Give up a follow-up and its earlier repeats on purpose
    DropRequest,
    Op::Drop
);
ruling_request!(
    /// Mark a follow-up as open, whatever was inferred or marked before
    ReopenRequest,
    Op::Reopen
);

/// Set how long one follow-up stays live
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct KeepRequest {
    /// The follow-up's id, or the start of it
    pub id: String,
    /// Counted from where it was written: 14d, 5p (partitions), until-done (the default) or until:FILE
    pub horizon: Option<String>,
    /// Who is writing (default: $ENTRY_AGENT)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub agent: Option<String>,
}

impl KeepRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Marked> {
        let horizon = self.horizon.as_deref().map_or(Ok(Horizon::UntilDone), str::parse)?;
        Marked::by(inputs, &self.id, |view, board, index| {
            let mut marking = Marking::begin(view, board, index, self.agent.as_deref())?;
            let line = with_horizon(&view.workspace, marking.line(Op::Keep, None)?, &horizon);
            if let (Horizon::UntilChanged(file), None) = (&horizon, &line.source_hash) {
                return Err(Error::new(
                    Code::NotFound,
                    format!("there is no file {} in the project to watch", path::clean(file)),
                )
                .hint("Give its path from the project's root."));
            }
            marking.push(line)?;
            Ok((index, marking.commit(false)?))
        })
    }
}
