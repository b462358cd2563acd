//! The ledger: facts and marks in immutable files, which merge without conflict.

pub(crate) mod arrival;
mod file;
mod index;
mod known;
mod listing;
mod packed;
mod record;
pub(crate) mod shared;
mod transaction;
pub(crate) mod verify;
mod words;

use std::{ops::ControlFlow, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};

use self::{
    file::Header,
    known::{Known, Standing},
};
use crate::{
    base::{Arrange, Result, path},
    cache::{
        damaged,
        table::{self, Location, Table, TableBuilder},
    },
    host::{Access, Host, ReadHost, Threads, parallel},
    journal::{LEDGER_FOLDER, Moment},
    time::Timestamp,
};

pub(crate) use self::{
    file::{Line, masked, redacted},
    listing::{is_record_file, leads_to_records, names as record_names},
    record::{FileId, Op, Record, Space, Subject, item_id},
    transaction::{Transaction, Written, keep_in_git},
};

/// Is shown the records of each key that is looked up.
pub(crate) type Observer = Arc<dyn Fn(&str, &[Record]) + Send + Sync>;

/// The records of some journals, by key.
#[derive(Clone, Default)]
pub(crate) struct Ledger {
    tables: Vec<Table>,
    /// `None` for all.
    known: Option<Known>,
    observer: Option<Observer>,
}

pub(crate) fn folder_of(journal: &str) -> String {
    path::join(journal, LEDGER_FOLDER)
}

impl Ledger {
    /// The records of the journals in some folders, as a read at a moment may see them.
    pub fn open(host: &dyn Host, journals: &[&str], moment: &Moment) -> Result<Self> {
        let (mut ledger, mut files) = (Self::default(), FxHashMap::default());
        for journal in journals {
            let folder = folder_of(journal);
            // A write in progress has its stamp already; missing it would give an answer that changes.
            let _lock = moment.known_at.map(|_| host.lock(&folder, Access::Read)).transpose()?;
            let mut indexed = index::of_the_present(host, &folder)?;
            if let Some(then) = moment.then.filter(|then| !then.by_stamp) {
                let known = known::at(host, journal, then, &mut indexed)?;
                for file in &indexed.files {
                    let own = known.as_ref().map_or(Standing::Stamped, |known| known[&file.id]);
                    files
                        .entry(file.id)
                        .and_modify(|other| *other = own.max(*other))
                        .or_insert(own);
                }
            }
            ledger.tables.append(&mut indexed.tables);
        }
        Ok(match moment.then.filter(|then| !then.by_stamp) {
            Some(then) => Self {
                known: Some(Known {
                    time: then.time,
                    files: files.into(),
                    others: Standing::Absent,
                }),
                ..ledger
            },
            None => ledger.stamped_by(moment.known_at),
        })
    }

    /// All that they have now, without waiting for any writer.
    pub fn present(host: &dyn ReadHost, journals: &[impl AsRef<str>]) -> Result<Self> {
        let mut ledger = Self::default();
        for journal in journals {
            ledger
                .tables
                .append(&mut index::of_the_present(host, &folder_of(journal.as_ref()))?.tables);
        }
        Ok(ledger)
    }

    pub fn stamped_by(self, time: Option<Timestamp>) -> Self {
        Self { known: time.map(|time| Known::all(Standing::Stamped, time)), ..self }
    }

    /// A ledger of lines that carry their own stamps, each with its file and its position there.
    pub fn of_lines(lines: &[(FileId, u32, Line)]) -> Result<Self> {
        let header = Header::new(Timestamp::MIN, None);
        let mut values: FxHashMap<String, Vec<u8>> = FxHashMap::default();
        for (file, position, line) in lines {
            let value = values.entry(line.op.space().index_key(&line.key)).or_default();
            line.record(&header, *file, *position).pack(value);
        }
        let mut table = TableBuilder::new();
        let mut pairs: Vec<_> =
            values.iter().map(|(key, value)| (key.as_str(), value.as_slice())).collect();
        pairs.arrange_by_key(|(key, _)| *key);
        words::fill(&mut table, &pairs)?;
        Ok(Self { tables: vec![table.finish()], ..Self::default() })
    }

    pub fn observed_by(self, observer: Observer) -> Self {
        Self { observer: Some(observer), ..self }
    }

    pub fn is_empty(&self) -> bool {
        self.tables.is_empty()
    }

    /// A copy that depends on no file.
    pub fn in_memory(&self) -> Result<Self> {
        self.in_memory_beside(&Self::default())
    }

    /// The same, which shares what it can with another such copy.
    pub fn in_memory_beside(&self, other: &Self) -> Result<Self> {
        let copy = |table: &Table| {
            let same = other.tables.iter().find(|other| other.id() == table.id());
            same.cloned().map_or_else(|| table.in_memory(), Ok)
        };
        Ok(Self {
            tables: self.tables.iter().map(copy).collect::<Result<_>>()?,
            known: self.known.clone(),
            observer: None,
        })
    }

    /// A key's records, in the order in which they take effect.
    pub fn records(&self, space: Space, key: &str) -> Result<Vec<Record<'_>>> {
        let index_key = space.index_key(key);
        let mut records = Vec::new();
        decode(
            self.tables.iter().filter_map(|table| table.get(&index_key).transpose()),
            &mut records,
        )?;
        self.known.as_ref().inspect(|known| known.retain(&mut records));
        self.observer.as_ref().inspect(|observe| observe(key, &records));
        Ok(records)
    }

    /// What `visit` makes of the first keys, until it has made `most` things.
    pub fn first<T>(
        &self,
        space: Space,
        most: usize,
        visit: impl Fn(&str, &[Record]) -> Option<T>,
    ) -> Result<Vec<T>> {
        let mut found = Vec::new();
        table::scan(&self.tables, &space.index_key(""), |key, _| {
            let records = self.records(space, &key[1..])?;
            found.extend((!records.is_empty()).then(|| visit(&key[1..], &records)).flatten());
            Ok(if found.len() < most { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        })?;
        Ok(found)
    }

    /// Gathers what `visit` makes of each key with the prefix and its records, in the keys' order.
    pub fn collect<'l, T: Send>(
        &'l self,
        threads: &dyn Threads,
        (space, prefix): (Space, &str),
        visit: impl Fn(&str, &[Record<'l>], &mut Vec<T>) + Sync,
    ) -> Result<Vec<T>> {
        let mut all = Vec::new();
        self.in_parts(threads, ((space, prefix), usize::MAX), visit, &mut |mut part| {
            all.append(&mut part);
            Ok(())
        })?;
        Ok(all)
    }

    /// The same, handed to `take` in order. About `most_keys` are visited at a time.
    pub fn in_parts<'l, T: Send>(
        &'l self,
        threads: &dyn Threads,
        ((space, prefix), most_keys): ((Space, &str), usize),
        visit: impl Fn(&str, &[Record<'l>], &mut Vec<T>) + Sync,
        take: &mut dyn FnMut(Vec<T>) -> Result<()>,
    ) -> Result<()> {
        const BATCH: usize = 512;
        let mut batches: Vec<(String, Vec<(usize, Location)>)> = Vec::new();
        table::scan(&self.tables, &space.index_key(prefix), |key, locations| {
            if batches.last().is_none_or(|(_, found)| found.len() >= BATCH) {
                batches.push(Default::default());
            }
            if let Some((keys, found)) = batches.last_mut() {
                keys.push_str(key);
                found.extend(locations.iter().map(|location| (keys.len(), *location)));
            }
            Ok(ControlFlow::Continue(()))
        })?;
        let gather = |(keys, found): &(String, Vec<(usize, Location)>)| {
            let (mut results, mut records, mut start) = (Vec::new(), Vec::new(), 0);
            for values in found.chunk_by(|a, b| a.0 == b.0) {
                let key = &keys[start + 1..values[0].0];
                start = values[0].0;
                decode(
                    values.iter().map(|(_, location)| location.read(&self.tables)),
                    &mut records,
                )?;
                self.known.as_ref().inspect(|known| known.retain(&mut records));
                if !records.is_empty() {
                    self.observer.as_ref().inspect(|observe| observe(key, &records));
                    visit(key, &records, &mut results);
                }
            }
            Ok(results)
        };
        for group in batches.chunks(most_keys.div_ceil(BATCH)) {
            for results in parallel::map(threads, group, 1, gather) {
                take(results?)?;
            }
        }
        Ok(())
    }
}

fn decode<'l>(
    values: impl Iterator<Item = Result<&'l [u8]>>,
    records: &mut Vec<Record<'l>>,
) -> Result<()> {
    records.clear();
    for value in values {
        Record::unpack(value?, records).ok_or_else(damaged)?;
    }
    put_in_order(records);
    Ok(())
}

/// A file that was copied into a second folder still counts once.
pub(crate) fn put_in_order(records: &mut Vec<Record>) {
    if !records.is_sorted_by(|a, b| a.order() < b.order()) {
        records.arrange_by_key(Record::order);
        records.dedup_by_key(|record| record.order());
    }
}

/// The files with the latest of a key's records: more than one after a merge of parallel writes.
pub(crate) fn heads(records: &[Record]) -> Vec<FileId> {
    let mut files: Vec<FileId> = records.iter().map(|record| record.file).collect();
    files.dedup();
    if files.len() > 1 {
        let seen: FxHashSet<FileId> =
            records.iter().flat_map(|record| record.after.iter().copied()).collect();
        files.retain(|file| !seen.contains(file));
        files.arrange();
        files.dedup();
    }
    files
}
