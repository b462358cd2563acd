//! The indexed files that are current, after bringing the index up to date with the journals.

use super::build::{self, Indexed, PART_COUNT, shelf_key};
use crate::{
    Result, Timestamp, Zone,
    cache::{Index, damaged, table::Table},
    catalog::Shelf,
    entry::Source,
    host::Signature,
    parallel,
    partition::Partition,
    problem::Problem,
    progress::Progress,
    view::View,
};

/// How many files one table is built from. It bounds memory, and the cost of replacing a table.
const BATCH: usize = 8192;
/// Up to this many changed files are cheaper to read each time than to add to the cache.
const LOOSE_FILES: usize = 16;

/// One current file.
pub(super) struct File {
    pub shelf: u32,
    pub table: u32,
    /// Where its `Indexed` starts in that table.
    offset: u32,
    pub kind: u32,
}

/// One part of a table.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    /// `Slot::STALE` if its file has changed or gone.
    pub file: u32,
    pub words: u32,
    pub start: Option<Timestamp>,
}

impl Slot {
    pub const STALE: u32 = u32::MAX;
}

pub(crate) struct Corpus {
    pub(super) zone: Zone,
    pub(super) journals: Vec<String>,
    pub(super) shelves: Vec<(usize, Partition)>,
    pub(super) kinds: Vec<String>,
    pub(super) tables: Vec<Table>,
    pub(super) files: Vec<File>,
    /// For each table, its parts by number.
    pub(super) slots: Vec<Vec<Slot>>,
    /// The files that name another which they replace.
    pub(super) superseding: Vec<u32>,
    pub warnings: Vec<Problem>,
}

type Listed<'v> = (Source<'v>, Option<Signature>);

/// A shelf's files, each with its table and index record if one is current.
struct Matched<'v, 't> {
    found: Vec<(usize, usize, Indexed<'t>)>,
    missing: Vec<Listed<'v>>,
    /// For each table, how many parts it holds of files that have changed or gone.
    stale: Vec<usize>,
}

/// Tables from `fresh` on were built in this run, so they are current whatever their signatures.
fn match_shelf<'v, 't>(
    tables: &'t [Table],
    fresh: usize,
    shelf: &Shelf,
    listed: &[Listed<'v>],
) -> Result<Matched<'v, 't>> {
    let mut matched = Matched {
        found: Vec::with_capacity(listed.len()),
        missing: Vec::new(),
        stale: vec![0; tables.len()],
    };
    let mut is_found = vec![false; listed.len()];
    let key = shelf_key(shelf);
    for (index, table) in tables.iter().enumerate().rev() {
        let mut rest = table.get(&key)?.unwrap_or_default();
        let mut expected = 0;
        while !rest.is_empty() {
            let offset = rest.as_ptr().addr() - table.bytes().as_ptr().addr();
            let indexed: Indexed;
            (indexed, rest) = postcard::take_from_bytes(rest).map_err(|_| damaged())?;
            let is_next =
                listed.get(expected).is_some_and(|(source, _)| source.path == indexed.path);
            let place = if is_next {
                Some(expected)
            } else {
                listed.binary_search_by(|(source, _)| source.path.cmp(indexed.path)).ok()
            };
            expected = place.map_or(expected, |place| place + 1);
            match place.filter(|place| {
                !is_found[*place] && (index >= fresh || listed[*place].1 == Some(indexed.signature))
            }) {
                Some(place) => {
                    is_found[place] = true;
                    matched.found.push((index, offset, indexed));
                }
                None => matched.stale[index] += indexed.parts.len(),
            }
        }
    }
    matched.missing = listed
        .iter()
        .zip(is_found)
        .filter(|(_, is_found)| !is_found)
        .map(|(listed, _)| *listed)
        .collect();
    Ok(matched)
}

fn part_count(table: &Table) -> Result<usize> {
    postcard::from_bytes::<u32>(table.get(PART_COUNT)?.unwrap_or_default())
        .map(|count| count as usize)
        .map_err(|_| damaged())
}

/// The tables that are still worth having beside a new one of `incoming` files. Small and mostly
/// stale tables go, and their files are indexed again with the new ones.
fn worth_keeping(
    tables: &[Table],
    matched: &[Matched],
    mut incoming: usize,
    keeps_stale: bool,
) -> Result<Vec<Table>> {
    let mut kept = Vec::new();
    for (index, table) in tables.iter().enumerate().rev() {
        let parts = part_count(table)?;
        let stale: usize = matched.iter().map(|shelf| shelf.stale[index]).sum();
        if parts <= 3 * incoming && parts + incoming < BATCH / 2 {
            incoming += parts;
        } else if keeps_stale || 2 * stale <= parts {
            kept.insert(0, table.clone());
        }
    }
    Ok(kept)
}

impl Corpus {
    /// Checks every file of the shelves against the index, and indexes those that changed.
    pub fn open(view: &View, shelves: &[&Shelf]) -> Result<Self> {
        let (workspace, host) = (&view.workspace, view.workspace.host);
        let sources = view.sources(shelves);
        let runs: Vec<&[Source]> = sources.chunks(256).collect();
        let signatures = parallel::map(host, &runs, 1, |run| {
            view.files().signatures(&run.iter().map(|source| source.path).collect::<Vec<_>>())
        });
        let listed: Vec<Listed> =
            sources.iter().copied().zip(signatures.into_iter().flatten()).collect();
        let listed: Vec<&[Listed]> =
            listed.chunk_by(|a, b| std::ptr::eq(a.0.shelf, b.0.shelf)).collect();

        // Earlier states have an index of their own, which keeps every version that it has met.
        let is_past = workspace.past.is_some();
        let mut index: Index<()> =
            Index::load(host, if is_past { "past" } else { "search" }, &workspace.fingerprint());
        fn match_all<'v, 't>(
            view: &View,
            tables: &'t [Table],
            fresh: usize,
            listed: &[&[Listed<'v>]],
        ) -> Result<Vec<Matched<'v, 't>>> {
            parallel::map(view.workspace.host, listed, 32, |files| {
                match_shelf(tables, fresh, files[0].0.shelf, files)
            })
            .into_iter()
            .collect()
        }
        let stored = index.tables.clone();
        let mut matched = match_all(view, &stored, stored.len(), &listed)?;
        let changed = matched.iter().map(|shelf| shelf.missing.len()).sum();
        if changed == 0 {
            return Self::of(view, shelves, &stored, &listed, matched);
        }

        let is_worth_saving = changed > LOOSE_FILES && host.cache().is_some();
        let kept = if is_worth_saving {
            worth_keeping(&stored, &matched, changed, is_past)?
        } else {
            stored.clone()
        };
        if kept.len() < stored.len() {
            matched = match_all(view, &kept, kept.len(), &listed)?;
        }
        let missing: Vec<Listed> = matched.into_iter().flat_map(|shelf| shelf.missing).collect();
        let progress = Progress::new(host, "Indexing entries", missing.len());
        let batch_count = if missing.len() < 256 {
            1
        } else {
            missing.len().div_ceil(BATCH).next_multiple_of(host.threads())
        };
        let batches: Vec<&[Listed]> = missing.chunks(missing.len().div_ceil(batch_count)).collect();
        index.tables.clone_from(&kept);
        index.tables.extend(parallel::map(host, &batches, 1, |batch| {
            build::table_of(view, batch, &progress)
        }));
        if is_worth_saving {
            index.save(host);
        }
        Self::of(
            view,
            shelves,
            &index.tables,
            &listed,
            match_all(view, &index.tables, kept.len(), &listed)?,
        )
    }

    fn of(
        view: &View,
        shelves: &[&Shelf],
        tables: &[Table],
        listed: &[&[Listed]],
        matched: Vec<Matched>,
    ) -> Result<Self> {
        let stale = Slot { file: Slot::STALE, words: 0, start: None };
        let mut corpus = Self {
            zone: view.workspace.zone,
            journals: view.workspace.journals.iter().map(|journal| journal.name.clone()).collect(),
            shelves: listed
                .iter()
                .map(|files| (files[0].0.shelf.journal, files[0].0.shelf.partition.clone()))
                .collect(),
            kinds: Vec::new(),
            tables: tables.to_vec(),
            files: Vec::with_capacity(listed.iter().map(|files| files.len()).sum()),
            slots: tables
                .iter()
                .map(|table| Ok(vec![stale; part_count(table)?]))
                .collect::<Result<_>>()?,
            superseding: Vec::new(),
            warnings: Vec::new(),
        };
        for (shelf, Matched { found, .. }) in matched.into_iter().enumerate() {
            for (table, offset, indexed) in found {
                let file = corpus.files.len() as u32;
                let slots = corpus.slots[table]
                    .get_mut(indexed.first_part as usize..)
                    .ok_or_else(damaged)?;
                slots.iter_mut().zip(&indexed.parts).for_each(|(slot, part)| {
                    *slot = Slot { file, words: part.words, start: part.start }
                });
                let kind =
                    corpus.kinds.iter().position(|kind| kind == indexed.kind).unwrap_or_else(
                        || {
                            corpus.kinds.push(indexed.kind.to_owned());
                            corpus.kinds.len() - 1
                        },
                    );
                corpus.files.push(File {
                    shelf: shelf as u32,
                    table: table as u32,
                    offset: offset as u32,
                    kind: kind as u32,
                });
                corpus.superseding.extend((!indexed.supersedes.is_empty()).then_some(file));
                corpus.warnings.extend(indexed.problems);
            }
        }
        corpus.warnings = view.warnings(shelves, std::mem::take(&mut corpus.warnings));
        Ok(corpus)
    }

    pub(super) fn indexed(&self, file: u32) -> Result<Indexed<'_>> {
        let File { table, offset, .. } = self.files[file as usize];
        postcard::from_bytes(&self.tables[table as usize].bytes()[offset as usize..])
            .map_err(|_| damaged())
    }

    /// The path of each file, by its number.
    pub fn paths(&self) -> Result<Vec<&str>> {
        (0..self.files.len() as u32).map(|file| Ok(self.indexed(file)?.path)).collect()
    }

    /// The paths of the files that name another which they replace.
    pub fn superseding_paths(&self) -> Result<Vec<&str>> {
        self.superseding.iter().map(|file| Ok(self.indexed(*file)?.path)).collect()
    }

    /// The same corpus, depending on no file.
    pub fn in_memory(self) -> Result<Self> {
        Ok(Self {
            tables: self.tables.iter().map(Table::in_memory).collect::<Result<_>>()?,
            ..self
        })
    }
}
