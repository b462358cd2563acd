//! The index of the words in the entries, brought up to date with their files.

use std::{borrow::Cow, ops::Range, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    build::{self, Indexed, PART_COUNT},
    terms::searchable,
};
use crate::{
    base::{Problem, Result},
    cache::{
        FileIndex, IndexKind, Outdated, damaged,
        table::{Table, TableBuilder},
    },
    host::Progress,
    journal::{EntryFile, Partition, Stretch, Survey, View},
    time::{Bound, PartitionId, Timestamp, Zone},
};

const PRESENT: IndexKind =
    IndexKind { name: "search", outdated: Outdated::Tolerated, loose_files: 16 };
const PAST: IndexKind = IndexKind { name: "past", outdated: Outdated::Kept, loose_files: 16 };

/// Gives the text of a file of the index, by its number and path.
pub(crate) type Texts<'t> = dyn Fn(u32, &str) -> Cow<'t, str> + Sync + 't;

/// One current file.
pub(super) struct IndexedFile {
    pub partition: u32,
    pub table: u32,
    /// Where its `Indexed` lies in that table.
    offset: u32,
    length: u32,
    pub sort: u32,
}

/// One part of a table.
#[derive(Clone, Copy)]
pub(super) struct PartSummary {
    /// `STALE` if its file has changed or gone.
    pub file: u32,
    pub words: u32,
    pub start: Option<Timestamp>,
}

impl PartSummary {
    pub const STALE: u32 = u32::MAX;
}

pub(crate) struct WordIndex {
    pub(super) zone: Zone,
    pub(super) journals: Vec<String>,
    pub(super) partitions: Vec<(usize, PartitionId)>,
    /// Each pair of a kind and an author.
    pub(super) sorts: Vec<(String, Option<String>)>,
    pub(super) tables: Vec<Table>,
    pub(super) files: Vec<IndexedFile>,
    /// For each table, its parts by number.
    pub(super) parts: Vec<Vec<PartSummary>>,
    /// The files that name another which they replace.
    pub(super) superseding: Vec<u32>,
    /// By number, those that are one day of a file.
    stretches: FxHashMap<u32, Arc<Stretch>>,
    pub(super) warnings: Vec<Problem>,
    pub(super) survey: Survey,
}

fn part_count(table: &Table) -> Result<usize> {
    postcard::from_bytes::<u32>(table.get(PART_COUNT)?.unwrap_or_default())
        .map(|count| count as usize)
        .map_err(|_| damaged())
}

impl WordIndex {
    /// The index of the entries from `since` to the view's moment.
    pub fn open(view: &View, since: Option<&Bound>) -> Result<Self> {
        Self::of_partitions(view, &view.partitions_between(since, &view.moment.at))
    }

    pub fn of_partitions(view: &View, partitions: &[&Partition]) -> Result<Self> {
        let (workspace, sources) = (&view.workspace, view.sources(partitions));
        let keys: Vec<_> = sources.iter().map(EntryFile::key).collect();
        let signed = view.signed(&sources, &keys);
        let kind = if workspace.past.is_some() { &PAST } else { &PRESENT };
        let mut stored = FileIndex::open(workspace.host, kind, &workspace.settings, &signed);
        stored.complete(
            "Indexing entries",
            |batch: &[usize], table: &mut TableBuilder, progress: &Progress| {
                Ok(build::add_files(view, batch.iter().map(|file| sources[*file]), table, progress))
            },
        )?;

        let stale = PartSummary { file: PartSummary::STALE, words: 0, start: None };
        let parts = stored.tables.iter().map(|table| Ok(vec![stale; part_count(table)?]));
        let mut index = Self {
            zone: workspace.zone,
            journals: workspace.journals.iter().map(|journal| journal.name.clone()).collect(),
            partitions: Vec::new(),
            sorts: Vec::new(),
            tables: stored.tables.clone(),
            files: Vec::with_capacity(sources.len()),
            parts: parts.collect::<Result<_>>()?,
            superseding: Vec::new(),
            stretches: FxHashMap::default(),
            warnings: Vec::new(),
            survey: Survey::of(view),
        };
        for (number, source) in sources.iter().enumerate() {
            match stored.location(number) {
                Some((table, note)) => index.add(source, &stored.tables, table, note)?,
                None => index.warnings.extend(view.read(source.path).err()),
            }
        }
        index.warnings = view.warnings(partitions, std::mem::take(&mut index.warnings));
        Ok(index)
    }

    fn add(
        &mut self,
        &EntryFile { partition, stretch, .. }: &EntryFile,
        tables: &[Table],
        table: usize,
        note: Range<usize>,
    ) -> Result<()> {
        let indexed: Indexed =
            postcard::from_bytes(tables[table].part(note.clone())?).map_err(|_| damaged())?;
        let file = self.files.len() as u32;
        let parts = self.parts[table].get_mut(indexed.first_part as usize..).ok_or_else(damaged)?;
        for (summary, part) in parts.iter_mut().zip(&indexed.parts) {
            *summary = PartSummary { file, words: part.words, start: part.start };
        }
        let is_same = |(journal, id): &(usize, PartitionId)| {
            *journal == partition.journal && *id == partition.id
        };
        if !self.partitions.last().is_some_and(is_same) {
            self.partitions.push((partition.journal, partition.id.clone()));
        }
        let is_its_sort = |(kind, author): &(String, Option<String>)| {
            kind == indexed.kind && author.as_deref() == indexed.author
        };
        // Only the latest are searched, since a journal may have any number of authors.
        let recent = self.sorts.iter().rev().take(64).position(is_its_sort);
        self.sorts.extend(
            recent.is_none().then(|| (indexed.kind.to_owned(), indexed.author.map(str::to_owned))),
        );
        let sort = self.sorts.len() - 1 - recent.unwrap_or(0);
        let [partition, table, offset, length, sort] =
            [self.partitions.len() - 1, table, note.start, note.len(), sort]
                .map(|number| number as u32);
        self.files.push(IndexedFile { partition, table, offset, length, sort });
        self.superseding.extend((!indexed.supersedes.is_empty()).then_some(file));
        self.stretches.extend(stretch.map(|stretch| (file, stretch.clone())));
        self.warnings.extend(indexed.problems);
        Ok(())
    }

    /// A file's journal and partition.
    pub(super) fn partition_of(&self, file: u32) -> &(usize, PartitionId) {
        &self.partitions[self.files[file as usize].partition as usize]
    }

    pub(super) fn indexed(&self, file: u32) -> Result<Indexed<'_>> {
        let IndexedFile { table, offset, length, .. } = self.files[file as usize];
        postcard::from_bytes(
            self.tables[table as usize].part(offset as usize..offset as usize + length as usize)?,
        )
        .map_err(|_| damaged())
    }

    /// The path of each file by its number, unless the index has its text.
    pub fn paths(&self) -> Result<Vec<Option<&str>>> {
        let path = |file| {
            Ok(Some(self.indexed(file)?.path).filter(|_| !self.stretches.contains_key(&file)))
        };
        (0..self.files.len() as u32).map(path).collect()
    }

    /// The text that was indexed.
    pub(super) fn text_of<'i, 't: 'i>(
        &'i self,
        file: u32,
        path: &str,
        texts: &Texts<'t>,
    ) -> Cow<'i, str> {
        self.stretches
            .get(&file)
            .map_or_else(|| texts(file, path), |stretch| searchable(&stretch.text))
    }

    /// The paths of the files that name another which they replace.
    pub fn superseding_paths(&self) -> Result<Vec<String>> {
        self.superseding.iter().map(|file| Ok(self.indexed(*file)?.path.to_owned())).collect()
    }

    /// The same index, depending on no file.
    pub fn in_memory(self) -> Result<Self> {
        Ok(Self {
            tables: self.tables.iter().map(Table::in_memory).collect::<Result<_>>()?,
            ..self
        })
    }
}
