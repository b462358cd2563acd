//! An index that follows files. It is the one place that decides whether cached data is current.
//!
//! Each table lists the files that it was built from, with their signatures and a note on each.
//! A file whose signature is in no table is read again, into a new table.

use std::{
    hash::Hash,
    ops::{ControlFlow, Range},
};

use super::{
    stored,
    table::{self, Table, TableBuilder, damaged},
};
use crate::{
    base::{Arrange, Result, path},
    host::{Files, Progress, ReadHost, Signature, Threads, parallel},
};

/// How many files one table is built from. It bounds memory, and the cost of replacing a table.
const BATCH: usize = 8192;
/// New tables above this size are saved, however few files they hold.
const LOOSE_BYTES: usize = 64 << 10;
/// Tables are merged until they reach this size.
const MERGED_BYTES: usize = 4 << 20;

/// How many tables stay that a query for a `Passing` index has no use for.
const SPARE_TABLES: usize = 8;

/// These keys sort after a builder's own, which start with a letter.
const FOLDER_KEY: &str = "~f";
const FILE_COUNT_KEY: &str = "~n";

/// What becomes of a table that holds data on files that have changed or gone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outdated {
    /// It is not used, since its reader cannot tell which data is whose.
    Dropped,
    /// It is replaced once half of it is outdated.
    Tolerated,
    /// The same, and of the tables that have none of the files, only the newest few stay.
    Passing,
    /// It stays, since earlier versions will be asked for again.
    Kept,
}

pub(crate) struct IndexKind {
    pub name: &'static str,
    pub outdated: Outdated,
    /// Up to this many new files are cheaper to read each time than to add to the cache.
    pub loose_files: usize,
}

/// A path, and its signature if it has one.
pub(crate) type Signed<'p> = (&'p str, Option<Signature>);

/// What a table says of one file. With `None`, the file counts as never read.
pub(crate) type Note = Option<Vec<u8>>;

/// Adds the keys for some files, given by number, to a table, and gives a note on each.
pub(crate) trait Build:
    Fn(&[usize], &mut TableBuilder, &Progress) -> Result<Vec<Note>> + Sync
{
}

impl<B: Fn(&[usize], &mut TableBuilder, &Progress) -> Result<Vec<Note>> + Sync> Build for B {}

pub(crate) struct FileIndex<'a> {
    host: &'a dyn ReadHost,
    kind: &'a IndexKind,
    name: String,
    files: &'a [Signed<'a>],
    /// Oldest first.
    pub tables: Vec<Table>,
    /// For each file, the table that is current for it, and where its note lies there.
    notes: Vec<Option<(usize, Range<usize>)>>,
    /// For each table, how many of its files have changed.
    outdated: Vec<usize>,
    /// The ids of the tables that the cache holds.
    stored: Vec<u64>,
}

/// A file as one table has it.
struct Listed {
    file: usize,
    table: usize,
    /// Where its note lies, unless the file has changed.
    note: Option<Range<usize>>,
}

/// Signatures are taken before any reading, so that a change in between is seen next time.
pub(crate) fn signed<'p>(
    threads: &dyn Threads,
    files: &dyn Files,
    paths: &[&'p str],
) -> Vec<Signed<'p>> {
    let runs: Vec<&[&str]> = paths.chunks(256).collect();
    let signatures = parallel::map(threads, &runs, 1, |run| files.signatures(run));
    paths.iter().copied().zip(signatures.into_iter().flatten()).collect()
}

/// Remembers what `compute` makes of each file. The caller works out those that have no note.
pub(crate) fn remembered<'a>(
    host: &'a dyn ReadHost,
    kind: &'a IndexKind,
    key: impl Hash,
    files: &'a [Signed<'a>],
    compute: impl Fn(usize) -> Note + Sync,
) -> FileIndex<'a> {
    let mut index = FileIndex::open(host, kind, key, files);
    if index.missing().iter().filter(|file| files[**file].1.is_some()).count() > kind.loose_files {
        // A failure only leaves files without a note.
        let _ = index.complete(kind.name, |batch: &[usize], _: &mut TableBuilder, _: &Progress| {
            Ok(batch.iter().map(|file| files[*file].1.and_then(|_| compute(*file))).collect())
        });
    }
    index
}

fn file_count(table: &Table) -> usize {
    let stored = table.get(FILE_COUNT_KEY).ok().flatten();
    stored.and_then(|count| postcard::from_bytes(count).ok()).unwrap_or(0)
}

impl<'a> FileIndex<'a> {
    /// What the cache has on these files. `key` is all else that the index depends on.
    pub fn open(
        host: &'a dyn ReadHost,
        kind: &'a IndexKind,
        key: impl Hash,
        files: &'a [Signed<'a>],
    ) -> Self {
        let name = stored::name(kind.name, key);
        let tables = host.cache().and_then(|cache| stored::read_tables(cache, &name));
        let (notes, outdated, stored) = (vec![None; files.len()], Vec::new(), Vec::new());
        let mut index =
            Self { host, kind, name, files, tables: Vec::new(), notes, outdated, stored };
        if index.adopt(tables.unwrap_or_default(), index.missing(), false).is_err() {
            index.retain(|_| false);
        }
        index.stored = index.tables.iter().map(Table::id).collect();
        if kind.outdated == Outdated::Dropped {
            let mut unmatched: Vec<_> =
                index.tables.iter().map(|table| file_count(table) as i64).collect();
            index.notes.iter().flatten().for_each(|(table, _)| unmatched[*table] -= 1);
            index.retain(|table| unmatched[table] == 0);
        }
        index
    }

    /// The number of the table that is current for a file, and where the file's note lies in it.
    pub fn location(&self, file: usize) -> Option<(usize, Range<usize>)> {
        self.notes[file].clone()
    }

    pub fn note(&self, file: usize) -> Option<&[u8]> {
        self.location(file).and_then(|(table, span)| self.tables[table].part(span).ok())
    }

    /// Has a file read again, though its signature is the same.
    pub(super) fn forget(&mut self, file: usize) {
        if let Some((table, _)) = self.notes[file].take() {
            self.outdated[table] += 1;
        }
    }

    fn missing(&self) -> Vec<usize> {
        (0..self.files.len()).filter(|file| self.notes[*file].is_none()).collect()
    }

    /// Reads the files that no table is current for, and saves the index if that is worth it.
    pub fn complete(&mut self, job: &'static str, build: impl Build) -> Result<()> {
        self.complete_with(job, &build)
    }

    /// Compiled once for all builders.
    fn complete_with(&mut self, job: &'static str, build: &dyn Build) -> Result<()> {
        let (missing, old_count) = (self.missing(), self.tables.len());
        let savable = missing.iter().filter(|file| self.files[**file].1.is_some()).count();
        self.add(job, missing, build)?;
        let new_bytes = self.tables[old_count..].iter().map(Table::size).sum();
        let is_worth_saving = old_count < self.stored.len()
            || savable > self.kind.loose_files
            || (savable > 0 && new_bytes > LOOSE_BYTES);
        if let Some(cache) = self.host.cache().filter(|_| is_worth_saving) {
            let retired = self.worth_replacing(old_count, new_bytes);
            let is_retired = |file: &usize| {
                self.notes[*file].as_ref().is_some_and(|(table, _)| retired.contains(table))
            };
            let moved = (0..self.files.len()).filter(is_retired).collect();
            self.retain(|table| !retired.contains(&table));
            self.add(job, moved, build)?;
            stored::write_tables(cache, &self.name, &self.tables, &self.stored);
        }
        Ok(())
    }

    /// The old tables that are mostly outdated, or small enough to merge. Merging by size keeps the
    /// number of tables, and how often each file is read again, logarithmic.
    fn worth_replacing(&self, old_count: usize, mut merged_bytes: usize) -> Vec<usize> {
        let mut unused =
            Vec::from_iter((0..old_count).filter(|_| self.kind.outdated == Outdated::Passing));
        unused.retain(|table| self.notes.iter().flatten().all(|(used, _)| used != table));
        unused.truncate(unused.len().saturating_sub(SPARE_TABLES));
        let is_outdated = |table: &usize| {
            matches!(self.kind.outdated, Outdated::Tolerated | Outdated::Passing)
                && (2 * self.outdated[*table] > file_count(&self.tables[*table])
                    || unused.contains(table))
        };
        let (outdated, mut small): (Vec<usize>, Vec<usize>) = (0..old_count).partition(is_outdated);
        small.arrange_by_key(|table| self.tables[*table].size());
        small.retain(|table| {
            let size = self.tables[*table].size();
            let fits = size <= 3 * merged_bytes && size + merged_bytes < MERGED_BYTES;
            merged_bytes += if fits { size } else { 0 };
            fits
        });
        if small.len() > 1 { [outdated, small].concat() } else { outdated }
    }

    fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        let kept: Vec<usize> = (0..self.tables.len()).filter(|table| keep(*table)).collect();
        for note in &mut self.notes {
            *note = note
                .take()
                .and_then(|(table, span)| Some((kept.binary_search(&table).ok()?, span)));
        }
        self.tables = kept.iter().map(|table| self.tables[*table].clone()).collect();
        self.outdated = kept.iter().map(|table| self.outdated[*table]).collect();
    }

    fn folder_and_name(&self, file: usize) -> (&'a str, &'a str) {
        path::split(self.files[file].0)
    }

    fn add(&mut self, job: &'static str, files: Vec<usize>, build: &dyn Build) -> Result<()> {
        let batch_count = match files.len() {
            0 => return Ok(()),
            1..256 => 1,
            count => count.div_ceil(BATCH).next_multiple_of(self.host.threads()),
        };
        let batches: Vec<&[usize]> = files.chunks(files.len().div_ceil(batch_count)).collect();
        let progress = Progress::new(self.host, job, files.len());
        let tables =
            parallel::map(self.host, &batches, 1, |batch| self.table_of(batch, build, &progress));
        self.adopt(tables.into_iter().collect::<Result<_>>()?, files, true)
    }

    /// A file with no signature is stored with zero, which matches none, so it is read again next time.
    fn table_of(&self, files: &[usize], build: &dyn Build, progress: &Progress) -> Result<Table> {
        let mut table = TableBuilder::new();
        let mut listed: Vec<_> = (files.iter().zip(build(files, &mut table, progress)?))
            .filter_map(|(file, note)| {
                Some((self.folder_and_name(*file), self.files[*file].1.unwrap_or(0), note?))
            })
            .collect();
        listed.arrange_by_key(|(path, ..)| *path);
        for folder in listed.chunk_by(|a, b| a.0.0 == b.0.0) {
            table.insert(&[FOLDER_KEY, folder[0].0.0].concat(), |bytes| {
                for ((_, name), signature, note) in folder {
                    stored::encode(&(name, signature.to_le_bytes(), note.len()), bytes);
                    bytes.extend(note);
                }
            });
        }
        table.insert(FILE_COUNT_KEY, |bytes| stored::encode(&listed.len(), bytes));
        Ok(table.finish())
    }

    /// Appends tables, and looks in them for `wanted`. Tables that were just built are current
    /// whatever their signatures.
    fn adopt(&mut self, tables: Vec<Table>, wanted: Vec<usize>, are_new: bool) -> Result<()> {
        let first = self.tables.len();
        self.tables.extend(tables.iter().cloned());
        self.outdated.resize(self.tables.len(), 0);
        let stretches =
            Vec::from_iter(wanted.chunks(wanted.len().div_ceil(self.host.threads()).max(BATCH)));
        let found =
            parallel::map(self.host, &stretches, 1, |files| self.find(&tables, files, are_new));
        for found in found {
            for Listed { file, table, note } in found? {
                match note.filter(|_| self.notes[file].is_none()) {
                    Some(note) => self.notes[file] = Some((first + table, note)),
                    None => self.outdated[first + table] += 1,
                }
            }
        }
        Ok(())
    }

    /// Where some tables list some files, the newest table first for each file.
    fn find(&self, tables: &[Table], wanted: &[usize], are_new: bool) -> Result<Vec<Listed>> {
        let mut wanted =
            Vec::from_iter(wanted.iter().map(|&file| (self.folder_and_name(file), file)));
        wanted.arrange();
        let mut found = Vec::with_capacity(wanted.len());
        let mut folders = wanted.chunk_by(|a, b| a.0.0 == b.0.0).peekable();
        table::scan(tables, FOLDER_KEY, |key, locations| {
            let folder = &key[FOLDER_KEY.len()..];
            while folders.next_if(|files| files[0].0.0 < folder).is_some() {}
            let Some(files) = folders.next_if(|files| files[0].0.0 == folder) else {
                return Ok(ControlFlow::Continue(()));
            };
            for location in locations.iter().rev() {
                let (mut rest, mut files) = (location.read(tables)?, files.iter().peekable());
                let end = location.start() + rest.len();
                while !rest.is_empty() && files.peek().is_some() {
                    let ((name, signature, length), tail): ((&[u8], [u8; 8], usize), _) =
                        postcard::take_from_bytes(rest).map_err(|_| damaged())?;
                    rest = tail.get(length..).ok_or_else(damaged)?;
                    while files.next_if(|((_, other), _)| other.as_bytes() < name).is_some() {}
                    if let Some(&(_, file)) =
                        files.next_if(|((_, other), _)| other.as_bytes() == name)
                    {
                        let is_current =
                            are_new || self.files[file].1 == Some(u64::from_le_bytes(signature));
                        let start = end - tail.len();
                        let note = is_current.then_some(start..start + length);
                        found.push(Listed { file, table: location.table, note });
                    }
                }
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(found)
    }
}
