//! Writing marks on follow-ups into the ledger.

use chrono::NaiveDate;

use super::{board::Board, lasting::TASKS_KEY, marks::Marks, review::Reviewer, tracked::ItemIndex};
use crate::{
    base::{Code, Error, Json, Result, limits, path, to_json},
    host::Host,
    journal::Workspace,
    ledger::{self, Line, Op, Space, Subject, Transaction, Written, shared::Exchange},
    query::Query,
    time::{Horizon, PartitionId},
};

/// How many of an item's repeats a mark is written on.
const MOST_ECHOES: usize = 8;

/// A mark that is being written on one item, with its journal's ledger locked.
pub(crate) struct Marking<'a> {
    view: &'a Query<'a>,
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
        let marks = board.marks.for_writing(host, (journal, folder), ledger, transaction.now)?;
        Ok(Self { view, board, index, transaction, marks })
    }

    /// Goes on to another item of the same journal, whose mark goes into the same file.
    pub fn turn_to(&mut self, index: ItemIndex) {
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

    /// Makes the item last at least through a day, or until done.
    pub fn keep_through(&mut self, last: Option<NaiveDate>) -> Result<()> {
        let (span, entry) = (&self.board[self.index].span, self.board.entry(self.index));
        let horizon = entry
            .last_day
            .zip(last)
            .map_or(Horizon::UntilDone, |(written, last)| Horizon::through(written, last));
        let is_enough = match span.horizon.last_day(entry.last_position()) {
            Some(given) => last.is_some_and(|last| given >= last),
            None => !span.horizon.is_finite() && last.is_some(),
        };
        if is_enough { Ok(()) } else { self.keep(&horizon) }
    }

    pub fn keep(&mut self, horizon: &Horizon) -> Result<()> {
        let line = with_horizon(&self.view.workspace, self.line(Op::Keep, None)?, horizon);
        if let (Horizon::UntilChanged(file), None) = (horizon, &line.source_hash) {
            return Err(Error::new(
                Code::NotFound,
                format!("there is no file {} in the project to watch", path::clean(file)),
            )
            .hint("Give its path from the project's root."));
        }
        self.push(line)
    }

    /// Adds a mark, and an echo on each earlier wording for the checkouts that lack this repeat.
    pub fn push(&mut self, line: Line) -> Result<()> {
        let (board, own) = (self.board, self.index);
        let is_echoed =
            line.op.space() == Space::Marks && !(line.op == Op::Reopen && line.value.is_some());
        let mut ids = vec![board[own].id.as_str()];
        self.push_alone(line.clone())?;
        for repeat in board.with_earlier_repeats(own).filter(|_| is_echoed).take(MOST_ECHOES) {
            if !ids.contains(&board[repeat].id.as_str())
                && board.entry(repeat).journal == board.entry(own).journal
            {
                ids.push(&board[repeat].id);
                self.turn_to(repeat);
                let Line { key, item, .. } = self.line(line.op, None)?;
                self.push_alone(Line {
                    key,
                    item,
                    source: Some(board[own].id.clone()),
                    ..line.clone()
                })?;
            }
        }
        self.turn_to(own);
        Ok(())
    }

    fn push_alone(&mut self, line: Line) -> Result<()> {
        let earlier =
            self.marks.all_on(self.board.entry(self.index).journal, line.op.space(), &line.key)?;
        // No mark names one that may never reach this branch.
        let lasting: Vec<_> = earlier
            .iter()
            .filter(|mark| !mark.is_elsewhere && !matches!(mark.op, Op::Claim | Op::Release))
            .cloned()
            .collect();
        self.transaction.push(Line {
            stamp: Some(self.transaction.stamp_after(&earlier)),
            after: ledger::heads(&lasting),
            ..line
        })
    }

    /// Publishes the mark, to the repository's other worktrees too.
    pub fn commit(self) -> Result<Written> {
        self.transaction.commit(true)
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
            first_write.get_or_insert(marking.commit()?);
        }
    }
    Ok(first_write)
}

fn with_horizon<'a>(workspace: &Workspace, line: Line<'a>, horizon: &Horizon) -> Line<'a> {
    let source = if let Horizon::UntilChanged(file) = horizon { Some(file.clone()) } else { None };
    let source_hash = source.as_ref().and_then(|file| workspace.source_hash(file));
    Line { value: Some(Json::text(&horizon.to_string())), source, source_hash, ..line }
}

/// Marks a new entry so that queries keep reading it, unless that key has such a mark.
pub(crate) fn keep_entry(
    host: &dyn Host,
    workspace: &Workspace,
    key: &str,
    (partition, path): (&PartitionId, &str),
    horizon: &Horizon,
) -> Result<()> {
    let (mut transaction, ledger) =
        Transaction::begin(host, &[&workspace.journals[0].folder], None)?;
    let earlier = ledger.records(Space::Horizons, key)?;
    if key.starts_with(TASKS_KEY) && !earlier.is_empty() {
        return Ok(());
    }
    let subject =
        Subject { partition: partition.to_string(), path: path.to_owned(), ..Subject::default() };
    let line = Line { item: Some(Box::new(subject)), ..Line::new(Op::Keep, key, transaction.now) };
    transaction.push_after(with_horizon(workspace, line, horizon), &earlier)?;
    transaction.commit(false).map(drop)
}

/// Sends the marks that the remote lacks. Says why that failed, since they are kept all the same.
pub(crate) fn send(view: &Query) -> Result<Option<String>> {
    let host = view.inputs.host()?;
    let send = |folder| {
        Exchange::open(host, &view.workspace, folder)?
            .map_or(Ok(()), |mut exchange| exchange.send())
    };
    let failure = view.workspace.trusted_journals().find_map(|journal| send(&journal.folder).err());
    Ok(failure.map(|error: Error| {
        format!(
            "the mark is kept, and `entry sync` or the next claim will send it: {}",
            error.message
        )
    }))
}
