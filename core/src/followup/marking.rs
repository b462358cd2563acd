//! Writing marks on follow-ups into the ledger.

use super::{
    board::Board,
    marks::{ENTRY_KEY, Marks},
    review::Reviewer,
    tracked::ItemIndex,
};
use crate::{
    base::{Json, Result, limits, to_json},
    host::Host,
    journal::Workspace,
    ledger::{self, Line, Op, Space, Subject, Transaction, Written},
    query::{Inputs, Live, Query},
    time::{Horizon, PartitionId},
};

/// A mark that is being written on one item, with its journal's ledger locked.
pub(crate) struct Marking<'a> {
    board: &'a Board,
    index: ItemIndex,
    pub transaction: Transaction<'a>,
    pub marks: Marks,
}

impl<'a> Marking<'a> {
    pub fn begin(
        view: &'a Query<'a>,
        board: &'a Board,
        index: ItemIndex,
        agent: Option<&str>,
    ) -> Result<Self> {
        let journal = board.entry(index).journal;
        let (host, folder) = (view.inputs.host()?, &view.workspace.journals[journal].folder);
        let (transaction, ledger) = Transaction::begin(host, &[folder], agent)?;
        let shared = Live(host).shared_claims(folder, None)?;
        let marks = Marks::for_writing(journal, [ledger, shared], transaction.now);
        Ok(Self { board, index, transaction, marks })
    }

    /// Goes on to another item of the same journal, whose mark goes into the same file.
    fn turn_to(&mut self, index: ItemIndex) {
        self.index = index;
    }

    pub fn line(&self, op: Op, note: Option<&str>) -> Result<Line<'a>> {
        limits::VALUE
            .check(note.map_or(0, str::len) as u64)
            .map_err(|error| error.within("the note"))?;
        let (item, entry) = (&self.board[self.index], self.board.entry(self.index));
        let subject = Subject {
            partition: entry.partition.to_string(),
            path: entry.path.clone(),
            text: item.text.clone(),
            occurrence: item.occurrence,
            overrules: if op == Op::Reopen { item.statements } else { 0 },
        };
        let note = note.map(str::trim).filter(|note| !note.is_empty()).map(str::to_owned);
        Ok(Line {
            item: Some(Box::new(subject)),
            note,
            ..Line::new(op, item.id.as_str(), self.transaction.now)
        })
    }

    /// A mark that the item is open in spite of the text that was seen.
    pub fn still_open(&self, reviewer: &Reviewer, note: Option<&str>) -> Result<Line<'a>> {
        let seen = Json::stored(&to_json(&reviewer.seen(self.index))?);
        Ok(Line { value: Some(seen), ..self.line(Op::Reopen, note)? })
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
        self.transaction.push(Line {
            stamp: Some(self.transaction.stamp_after(&earlier)),
            after: ledger::heads(&lasting),
            ..line
        })
    }

    /// Publishes the mark. A `shared` one is also shown to the repository's other worktrees.
    pub fn commit(self, shared: bool) -> Result<Written> {
        self.transaction.commit(shared)
    }
}

/// Marks some items, each journal's in one write. Gives the write that has the first.
pub(crate) fn mark_each<'a, T>(
    view: &'a Query<'a>,
    board: &'a Board,
    items: &[(ItemIndex, T)],
    agent: Option<&str>,
    mark: impl Fn(&mut Marking<'a>, &(ItemIndex, T)) -> Result<()>,
) -> Result<Option<Written>> {
    let journal_of = |(index, _): &(ItemIndex, T)| board.entry(*index).journal;
    let mut first_write = None;
    for (at, first) in items.iter().enumerate() {
        if items[..at].iter().all(|earlier| journal_of(earlier) != journal_of(first)) {
            let mut marking = Marking::begin(view, board, first.0, agent)?;
            for item in items.iter().filter(|item| journal_of(item) == journal_of(first)) {
                marking.turn_to(item.0);
                mark(&mut marking, item)?;
            }
            first_write.get_or_insert(marking.commit(false)?);
        }
    }
    Ok(first_write)
}

pub(crate) fn with_horizon<'a>(
    workspace: &Workspace,
    line: Line<'a>,
    horizon: &Horizon,
) -> Line<'a> {
    let source = if let Horizon::UntilChanged(file) = horizon { Some(file.clone()) } else { None };
    let source_hash = source.as_ref().and_then(|file| workspace.source_hash(file));
    Line { value: Some(Json::text(&horizon.to_string())), source, source_hash, ..line }
}

/// Marks a new entry whose kind has a horizon with no end, so that queries keep reading it.
pub(crate) fn keep_entry(
    host: &dyn Host,
    workspace: &Workspace,
    partition: &PartitionId,
    path: &str,
    horizon: &Horizon,
) -> Result<()> {
    let (mut transaction, ledger) =
        Transaction::begin(host, &[&workspace.journals[0].folder], None)?;
    let key = [ENTRY_KEY, path].concat();
    let subject =
        Subject { partition: partition.to_string(), path: path.to_owned(), ..Subject::default() };
    let line = Line {
        item: Some(Box::new(subject)),
        ..Line::new(Op::Keep, key.as_str(), transaction.now)
    };
    transaction.push_after(
        with_horizon(workspace, line, horizon),
        &ledger.records(Space::Horizons, &key)?,
    )?;
    transaction.commit(false).map(drop)
}
