//! Exact statements about a follow-up: done, dropped, reopened or kept.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Code, Error, Json, Result, Timestamp, fact,
    followup::{
        Status,
        board::Board,
        marks::{ENTRY_KEY, Marks},
        report::FollowUp,
    },
    horizon::Horizon,
    host::Host,
    ledger::{self, Line, Op, Space, Subject, Writer, Written},
    limits,
    partition::Partition,
    path,
    view::View,
    when::{Edge, When},
    workspace::Workspace,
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

/// A mark that is being written on one item, with its journal's ledger locked.
pub(super) struct Marking<'a> {
    view: &'a View<'a>,
    board: &'a Board,
    index: usize,
    pub writer: Writer<'a>,
    pub marks: Marks,
}

impl<'a> Marking<'a> {
    pub fn begin(
        view: &'a View<'a>,
        board: &'a Board,
        index: usize,
        agent: Option<&str>,
    ) -> Result<Self> {
        let journal = board.entry(index).journal;
        let (writer, ledger) =
            Writer::begin(view.workspace.host, &view.workspace.journals[journal].folder, agent)?;
        let marks = Marks::for_writing(view, journal, ledger, writer.now)?;
        Ok(Self { view, board, index, writer, marks })
    }

    pub fn line(&self, op: Op, note: Option<&str>) -> Result<Line<'a>> {
        limits::VALUE
            .check(note.map_or(0, str::len) as u64)
            .map_err(|error| error.within("the note"))?;
        let (item, fate, entry) = (
            &self.board.items[self.index],
            &self.board.fates[self.index],
            self.board.entry(self.index),
        );
        let subject = Subject {
            partition: entry.partition.to_string(),
            path: entry.path.clone(),
            text: item.text.clone(),
            occurrence: fate.occurrence,
            overrules: if op == Op::Reopen { fate.statements } else { 0 },
        };
        let note = note.map(str::trim).filter(|note| !note.is_empty()).map(str::to_owned);
        Ok(Line {
            item: Some(Box::new(subject)),
            note,
            ..Line::new(op, item.id.as_str(), self.writer.now)
        })
    }

    pub fn push(&mut self, line: Line) -> Result<()> {
        let earlier =
            self.marks.all_on(self.board.entry(self.index).journal, line.op.space(), &line.key)?;
        // Another worktree's claim may never reach this branch, so no mark names a claim or release.
        let lasting: Vec<_> = earlier
            .iter()
            .filter(|mark| !matches!(mark.op, Op::Claim | Op::Release))
            .cloned()
            .collect();
        self.writer.push(Line {
            stamp: Some(self.writer.stamp_after(&earlier)),
            after: ledger::heads(&lasting),
            ..line
        })
    }

    /// Publishes the mark. A `shared` one is also shown to the repository's other worktrees.
    pub fn commit(self, shared: bool) -> Result<Written> {
        let journal = &self.view.workspace.journals[self.board.entry(self.index).journal];
        let mirror = self.view.workspace.host.shared_folder(&journal.folder).filter(|_| shared);
        self.writer.commit(mirror.as_ref().map(|mirror| mirror.path.as_str()))
    }
}

impl Marked {
    /// Finds an item, lets `write` mark it and say which item that was, and reads it back.
    pub(super) fn by(
        host: &dyn Host,
        id: &str,
        write: impl FnOnce(&View, &Board, usize) -> Result<(usize, Written)>,
    ) -> Result<Self> {
        let view = View::current(Workspace::open(host)?)?;
        let (board, index) = Board::find(&view, id)?;
        let (index, written) = write(&view, &board, index)?;
        let item = crate::cache::retrying(host, || {
            let view = View::current(Workspace::open(host)?)?;
            let (after, index) = Board::find(&view, &board.items[index].id)?;
            after.report(&view, index, after.fates[index].status().unwrap_or(Status::Open))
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

#[derive(Debug, Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[command(about = None, long_about = None)]
pub struct Ruling {
    /// The follow-up's id, or the start of it
    pub id: String,
    /// What happened, for whoever asks why
    #[arg(long, value_name = "TEXT")]
    pub note: Option<String>,
    /// When it happened (default: now)
    #[arg(long, value_name = "TIME")]
    pub at: Option<When>,
    /// Who is writing (default: $ENTRY_AGENT)
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
}

impl Ruling {
    fn record(&self, host: &dyn Host, op: Op) -> Result<Marked> {
        Marked::by(host, &self.id, |view, board, found| {
            let at =
                self.at.as_ref().map(|at| view.workspace.instant(at, Edge::End)).transpose()?;
            // An earlier repeat has the status of the latest, so that is the one to reopen.
            let index = if op == Op::Reopen {
                board.with_later_repeats(found).last().unwrap_or(found)
            } else {
                found
            };
            let mut marking = Marking::begin(view, board, index, self.agent.as_deref())?;
            let line = marking.line(op, self.note.as_deref())?;
            marking.push(Line {
                from: at.map_or(line.from, |at| at.min(line.from)),
                dated: at.is_some(),
                ..line
            })?;
            // Reopening something past its horizon would otherwise leave it as hidden as before.
            if op == Op::Reopen && !board.fates[index].span.live {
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
        #[derive(Debug, Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
        #[serde(deny_unknown_fields)]
        pub struct $name {
            #[command(flatten)]
            #[serde(flatten)]
            pub ruling: Ruling,
        }

        impl $name {
            pub(super) fn answer(&self, host: &dyn Host) -> Result<Marked> {
                self.ruling.record(host, $op)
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
#[derive(Debug, Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct KeepRequest {
    /// The follow-up's id, or the start of it
    pub id: String,
    /// Counted from where it was written: 14d, 5p (partitions), until-done (the default) or until:FILE
    pub horizon: Option<String>,
    /// Who is writing (default: $ENTRY_AGENT)
    #[arg(long, value_name = "NAME")]
    pub agent: Option<String>,
}

impl KeepRequest {
    pub(super) fn answer(&self, host: &dyn Host) -> Result<Marked> {
        let horizon = self.horizon.as_deref().map_or(Ok(Horizon::UntilDone), str::parse)?;
        Marked::by(host, &self.id, |view, board, index| {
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

fn with_horizon<'a>(workspace: &Workspace, line: Line<'a>, horizon: &Horizon) -> Line<'a> {
    let source = if let Horizon::UntilChanged(file) = horizon { Some(file.clone()) } else { None };
    let source_hash =
        source.as_ref().and_then(|file| fact::source_hash(workspace, workspace.host, file));
    Line { value: Some(Json::text(&horizon.to_string())), source, source_hash, ..line }
}

/// Marks a new entry whose kind has a horizon with no end, so that queries keep reading it.
pub(super) fn keep_entry(
    workspace: &Workspace,
    partition: &Partition,
    path: &str,
    horizon: &Horizon,
) -> Result<()> {
    let (mut writer, ledger) = Writer::begin(workspace.host, &workspace.journals[0].folder, None)?;
    let key = [ENTRY_KEY, path].concat();
    let subject =
        Subject { partition: partition.to_string(), path: path.to_owned(), ..Subject::default() };
    let line =
        Line { item: Some(Box::new(subject)), ..Line::new(Op::Keep, key.as_str(), writer.now) };
    writer.push_after(
        with_horizon(workspace, line, horizon),
        &ledger.records(Space::Horizons, &key, None)?,
    )?;
    writer.commit(None).map(drop)
}
