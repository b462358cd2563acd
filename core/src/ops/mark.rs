//! Exact statements about a follow-up: done, dropped, reopened or kept.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::Result,
    cache,
    followup::{
        Board, FollowUp, ItemIndex, Reviewer, Status,
        marking::{self, Marking, mark_each},
    },
    journal::{Entry, Workspace},
    ledger::{Line, Op, Written},
    query::{Inputs, Query},
    time::{Edge, Horizon, Timestamp, When},
};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Marked {
    /// The follow-up as it stands after the mark.
    pub item: FollowUp,
    /// The same for any further ids that were given.
    pub others: Vec<FollowUp>,
    /// The id of the mark's record.
    pub record: String,
    pub recorded_at: Timestamp,
    /// The ledger file that was written.
    pub path: String,
    /// Whether git ignores that path, so that it would never be committed.
    pub ignored: bool,
    /// Why the remote does not have it yet.
    pub unsent: Option<String>,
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
        Self::read_back(&view, &[&board[index].id], written)
    }

    pub(super) fn read_back(view: &Query, ids: &[&str], written: Written) -> Result<Self> {
        let (inputs, unsent) = (view.inputs, marking::send(view)?);
        let mut others = cache::retrying(inputs.host()?, || {
            let view = Query::current(inputs)?;
            let (board, found) = Board::find_all(&view, ids)?;
            let report = |index: ItemIndex| {
                board.report(&view, index, board[index].status().unwrap_or(Status::Open))
            };
            found.into_iter().map(report).collect::<Result<Vec<_>>>()
        })?;
        Ok(Self {
            item: others.remove(0),
            others,
            record: written.id.to_string(),
            recorded_at: written.stamp,
            path: written.path,
            ignored: written.ignored,
            unsent,
        })
    }
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args), command(about = None, long_about = None))]
pub struct Ruling {
    /// The follow-up's id, or the start of it
    pub id: String,
    /// More ids. If one is unknown, none is marked
    #[cfg_attr(feature = "arguments", arg(value_name = "ID"))]
    #[serde(default)]
    pub more: Vec<String>,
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    Done,
    Drop,
    Reopen,
    StillOpen,
}

impl Ruling {
    fn record(&self, inputs: &dyn Inputs, verb: Verb) -> Result<Marked> {
        let view = Query::current(inputs)?;
        let at = self.at.as_ref().map(|at| view.workspace.instant(at, Edge::End)).transpose()?;
        let ids: Vec<&str> =
            std::iter::once(&self.id).chain(&self.more).map(String::as_str).collect();
        let (board, found) = Board::find_all(&view, &ids)?;
        let mut items: Vec<(ItemIndex, ())> = Vec::new();
        for found in found {
            let index = if matches!(verb, Verb::Done | Verb::Drop) {
                found
            } else {
                board.latest_repeat(found)
            };
            items.extend((!items.contains(&(index, ()))).then_some((index, ())));
        }
        let reviewer = (verb == Verb::StillOpen).then(|| {
            Reviewer::new(&view, &board, &Vec::from_iter(items.iter().map(|(index, ())| *index)))
        });
        let written =
            mark_each(&view, &board, &items, self.agent.as_deref(), |marking, (index, ())| {
                let note = self.note.as_deref();
                let line = match (verb, &reviewer) {
                    (_, Some(reviewer)) => marking.still_open(reviewer, note),
                    (Verb::Done, _) => marking.line(Op::Done, note),
                    (Verb::Drop, _) => marking.line(Op::Drop, note),
                    _ => marking.line(Op::Reopen, note),
                }?;
                marking.push(Line {
                    from: at.map_or(line.from, |at| at.min(line.from)),
                    dated: at.is_some(),
                    ..line
                })?;
                // Reopening something past its horizon would otherwise leave it as hidden as before.
                if verb == Verb::Reopen && !board[*index].span.live {
                    marking.keep(&Horizon::UntilDone)?;
                }
                Ok(())
            })?;
        let ids: Vec<&str> = items.iter().map(|(index, ())| board[*index].id.as_str()).collect();
        Marked::read_back(&view, &ids, written.expect("there is at least one id"))
    }
}

macro_rules! ruling_request {
    ($(#[$doc:meta])* $name:ident, $verb:expr) => {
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
                self.ruling.record(inputs, $verb)
            }
        }
    };
}

ruling_request!(
    /// Mark follow-ups and their earlier repeats as done
    DoneRequest,
    Verb::Done
);
ruling_request!(
    /// Give up a follow-up and its earlier repeats on purpose
    DropRequest,
    Verb::Drop
);
ruling_request!(
    /// Mark a follow-up as open, whatever was inferred or marked before
    ReopenRequest,
    Verb::Reopen
);
ruling_request!(
    /// Say that the later text so far does not finish a follow-up; new text still can
    StillOpenRequest,
    Verb::StillOpen
);

/// Set how long one follow-up stays live
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct KeepRequest {
    /// The follow-up's id, or the start of it
    pub id: String,
    /// Through when: 14d from now, a date or weekday, 5p (partitions), until-done (the default) or until:FILE
    pub horizon: Option<String>,
    /// Who is writing (default: $ENTRY_AGENT)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub agent: Option<String>,
}

impl KeepRequest {
    fn horizon(&self, workspace: &Workspace, entry: &Entry) -> Result<Horizon> {
        let Some(text) = self.horizon.as_deref() else { return Ok(Horizon::UntilDone) };
        match (text.parse(), When::from(text).ahead(workspace.now, workspace.zone), entry.last_day)
        {
            (Ok(Horizon::Days(_)) | Err(_), Ok(last), Some(written)) => {
                Ok(Horizon::through(written, workspace.zone.day_of(last)))
            }
            (horizon, ..) => horizon,
        }
    }

    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Marked> {
        Marked::by(inputs, &self.id, |view, board, index| {
            let horizon = self.horizon(&view.workspace, board.entry(index))?;
            let mut marking = Marking::begin(view, board, index, self.agent.as_deref())?;
            marking.keep(&horizon)?;
            Ok((index, marking.commit()?))
        })
    }
}
