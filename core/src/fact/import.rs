//! Turning the rows of an import into the lines of one ledger file.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::{
    check_value, clean_key,
    range::{End, KeyState},
    rows::{self, Column, Row, at_line},
};
use crate::{
    base::{Arrange, Code, Error, Json, Result},
    host::Progress,
    journal::Workspace,
    ledger::{Ledger, Line, Op, Space, Transaction},
    time::{Edge, Timestamp, When},
};

/// A row that has been read and checked on its own.
struct Draft {
    line: usize,
    value: Json,
    from: Option<Timestamp>,
    end: End,
    source: Option<String>,
    source_hash: Option<String>,
    agent: Option<String>,
    recorded_at: Option<Timestamp>,
    known_from: Option<Timestamp>,
    known_to: Option<Timestamp>,
}

pub(crate) struct Import {
    /// By key, each in the order of the file.
    keys: Vec<(String, Vec<Draft>)>,
    pub rows: usize,
    /// Rows of an export that are no longer believed, and mean nothing without their stamps.
    pub skipped: usize,
    pub ignored_columns: Vec<String>,
}

impl Import {
    pub fn read(workspace: &Workspace, source: &str, keep_stamps: bool) -> Result<Self> {
        let progress = Progress::new(
            workspace.host,
            "Reading rows",
            memchr::memchr_iter(b'\n', source.as_bytes()).count(),
        );
        let mut keys: FxHashMap<String, Vec<Draft>> = FxHashMap::default();
        let mut hashes: FxHashMap<String, Option<String>> = FxHashMap::default();
        let (mut rows, mut skipped, mut has_stamps) = (0, 0, false);
        let mut ignored_columns = rows::read(source, &mut |mut row| {
            progress.advance(1);
            let mut draft = Draft::of(workspace, &mut row)?;
            has_stamps |= draft.recorded_at.is_some();
            if draft.known_to.is_some() && !keep_stamps {
                skipped += 1;
                return Ok(());
            }
            if let (Some(source), None) = (&draft.source, &draft.source_hash) {
                draft.source_hash = hashes.get(source).cloned().unwrap_or_else(|| {
                    hashes
                        .entry(source.clone())
                        .insert_entry(workspace.source_hash(source))
                        .get()
                        .clone()
                });
            }
            let key = clean_key(row.cell(Column::Key).unwrap_or_default())?;
            match keys.get_mut(key.as_ref()) {
                Some(drafts) => drafts.push(draft),
                None => drop(keys.insert(key.into_owned(), vec![draft])),
            }
            rows += 1;
            Ok(())
        })?;
        ignored_columns.extend((has_stamps && !keep_stamps).then(|| "recorded_at".to_owned()));
        let mut keys: Vec<_> = keys.into_iter().collect();
        keys.arrange_by(|a, b| a.0.cmp(&b.0));
        Ok(Self { keys, rows, skipped, ignored_columns })
    }

    pub fn key_count(&self) -> usize {
        self.keys.len()
    }

    pub fn write(
        self,
        workspace: &Workspace,
        transaction: &mut Transaction,
        ledger: &Ledger,
        keep_stamps: bool,
    ) -> Result<()> {
        let progress = Progress::new(workspace.host, "Writing records", self.keys.len());
        transaction.stamp_now()?;
        for (key, drafts) in self.keys {
            if keep_stamps && !ledger.records(Space::Facts, &key)?.is_empty() {
                Err(Error::new(Code::AlreadyExists, format!("recorded_at can be kept only for new keys, and `{key}` has records"))
                    .hint("Old stamps would change what has been answered about it. Nothing was imported."))
            } else if keep_stamps {
                write_history(transaction, &key, drafts)
            } else {
                write_new(transaction, ledger, &key, drafts)
            }?;
            progress.advance(1);
        }
        Ok(())
    }
}

impl Draft {
    fn of(workspace: &Workspace, row: &mut Row) -> Result<Self> {
        let value = row.value.take().ok_or_else(|| Error::invalid_input("it has no value"))?;
        check_value(&value)?;
        let time = |column, name| {
            let read = |cell: &str| {
                cell.parse().or_else(|_| workspace.instant(&When::from(cell), Edge::Start))
            };
            row.cell(column).map(read).transpose().map_err(|error| error.within(name))
        };
        let text = |column| row.cell(column).map(str::to_owned);
        Ok(Self {
            line: row.line,
            value,
            from: time(Column::ValidFrom, "valid_from")?,
            end: End::parse(workspace, row.cell(Column::ValidTo).map(When::from).as_ref())
                .map_err(|error| error.within("valid_to"))?,
            source: text(Column::Source),
            source_hash: text(Column::SourceHash),
            agent: text(Column::Agent),
            recorded_at: time(Column::RecordedAt, "recorded_at")?,
            known_from: time(Column::KnownFrom, "known_from")?,
            known_to: time(Column::KnownTo, "known_to")?,
        })
    }

    fn into_line(self, key: &str, from: Timestamp, to: Timestamp, stamp: Timestamp) -> Line<'_> {
        let Self { source, source_hash, agent, .. } = self;
        Line {
            value: Some(self.value),
            to: to.as_end(),
            dated: self.from.is_some(),
            stamp: Some(stamp),
            source,
            source_hash,
            agent,
            ..Line::new(Op::Set, key, from)
        }
    }
}

fn next_start(starts: &BTreeSet<Timestamp>, after: Timestamp) -> Timestamp {
    starts.range(after.plus(1)..).next().copied().unwrap_or(Timestamp::MAX)
}

/// Rows that become known now.
fn write_new(
    transaction: &mut Transaction,
    ledger: &Ledger,
    key: &str,
    drafts: Vec<Draft>,
) -> Result<()> {
    let earlier = ledger.records(Space::Facts, key)?;
    let state = KeyState::new(&earlier, transaction.now);
    let stamp = transaction.stamp_after(&earlier);
    let mut starts = BTreeSet::new();
    for (index, draft) in drafts.into_iter().enumerate() {
        let from = draft.from.unwrap_or(transaction.now);
        // A row with no end stops at a later row above it, so a file may be sorted either way.
        let next_row = next_start(&starts, from);
        let to = match draft.end {
            End::Unsaid => state
                .check_harmless(from, next_row, Some(&draft.value))
                .and_then(|()| state.end(from, End::At(next_row), None)),
            End::Next => state.end(from, End::Next, None).map(|to| to.min(next_row)),
            end => state.end(from, end, None),
        };
        let to = to.map_err(at_line(draft.line))?;
        starts.insert(from);
        let line = draft.into_line(key, from, to, stamp);
        if index == 0 { transaction.push_after(line, &earlier) } else { transaction.push(line) }?;
    }
    Ok(())
}

/// Rows that keep the times at which they became known.
fn write_history(transaction: &mut Transaction, key: &str, drafts: Vec<Draft>) -> Result<()> {
    let mut stamped = Vec::with_capacity(drafts.len());
    for draft in drafts {
        let refuse = |message: String| Err(at_line(draft.line)(Error::invalid_input(message)));
        match draft.known_from.or(draft.recorded_at) {
            None => return refuse("it has no recorded_at".into()),
            Some(stamp) if stamp.max(draft.known_to.unwrap_or(stamp)) > transaction.now => {
                return refuse("it is recorded in the future".into());
            }
            Some(stamp) if draft.known_to.is_some_and(|known_to| known_to <= stamp) => {
                return refuse("its known_to is not after it was recorded".into());
            }
            Some(stamp) => stamped.push((stamp, draft)),
        }
    }
    stamped.arrange_by_key(|(stamp, _)| *stamp);

    let nothing = KeyState::new(&[], transaction.now);
    let mut starts = BTreeSet::new();
    let mut ranges = Vec::with_capacity(stamped.len());
    for (stamp, draft) in &stamped {
        let from = draft.from.unwrap_or(*stamp);
        let said =
            if draft.end == End::Next { End::At(next_start(&starts, from)) } else { draft.end };
        ranges.push((*stamp, from, nothing.end(from, said, None).map_err(at_line(draft.line))?));
        starts.insert(from);
    }

    let mut successors = ranges.clone();
    successors.arrange();
    let mut lines = Vec::new();
    for ((stamp, draft), (_, from, to)) in stamped.into_iter().zip(ranges) {
        // Where an exported version was closed and nothing took its place, it had been retracted.
        if let Some(closed) = draft.known_to {
            let first = successors.partition_point(|(stamp, _, _)| *stamp < closed);
            let same_stamp = successors[first..]
                .iter()
                .take_while(|(stamp, start, _)| *stamp == closed && *start < to);
            let mut uncovered = from;
            for (start, stop) in
                same_stamp.map(|(_, start, stop)| (*start, *stop)).chain([(to, to)])
            {
                if uncovered < start {
                    lines.push(Line {
                        to: start.as_end(),
                        stamp: Some(closed),
                        ..Line::new(Op::Retract, key, uncovered)
                    });
                }
                uncovered = uncovered.max(stop);
            }
        }
        // The ends that a write leaves of an older version come back by themselves.
        if draft.recorded_at.is_none_or(|recorded_at| recorded_at == stamp) {
            lines.push(draft.into_line(key, from, to, stamp));
        }
    }
    lines.arrange_by_key(|line| line.stamp);
    lines.into_iter().try_for_each(|line| transaction.push(line))
}
