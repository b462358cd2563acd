//! The journals at one moment on both clocks: what every query over entries starts from.

use std::{
    borrow::Cow,
    sync::{Arc, OnceLock},
};

use chrono::NaiveDate;

use super::{
    catalog::{Catalog, Partition},
    contents::Listed,
    entry::{Entry, EntryFile},
    listings,
    past::Checkout,
    workspace::Workspace,
};
use crate::{
    base::{Arrange, Code, Error, Problem, ProblemKind, Result, limits, path},
    cache::{self, IndexKind, Note, Signed},
    host::{Files, Then, parallel},
    markdown::EntryRecord,
    time::{self, Bound, Counter, Edge, HOUR, MARKER, PartitionId, Timestamp},
};

/// How far a written UTC offset can move an entry out of its partition's day.
const OFFSET_REACH: i64 = 26 * HOUR;

/// A point on both clocks.
#[derive(Debug, Clone)]
pub(crate) struct Moment {
    pub at: Bound,
    /// `None` asks for all that is known, even if a wrong clock stamped it in the future.
    pub known_at: Option<Timestamp>,
    /// The present, which a backtest sets.
    pub now: Timestamp,
    /// Set if `known_at` has passed.
    pub then: Option<Then>,
}

impl Moment {
    pub fn present(now: Timestamp) -> Self {
        Self { at: now.into(), known_at: None, now, then: None }
    }

    /// The system time that an answer echoes.
    pub fn known_at_or_now(&self) -> Timestamp {
        self.known_at.unwrap_or(self.now)
    }
}

pub(crate) struct View<'h> {
    pub workspace: Workspace<'h>,
    pub moment: Moment,
    catalog: Arc<OnceLock<Catalog>>,
}

/// Parsed entries, and a warning for each file that could not be read cleanly.
#[derive(Debug, Default)]
pub(crate) struct Loaded {
    pub entries: Vec<Entry>,
    pub warnings: Vec<Problem>,
}

impl Loaded {
    pub(super) fn of(parsed: Vec<Result<Option<Entry>, Problem>>) -> Self {
        let mut loaded = Self { entries: Vec::with_capacity(parsed.len()), warnings: Vec::new() };
        for result in parsed {
            match result {
                Ok(entry) => loaded.entries.extend(entry),
                Err(problem) => loaded.warnings.push(problem),
            }
        }
        loaded
            .warnings
            .extend(loaded.entries.iter().flat_map(|entry| entry.problems.iter().cloned()));
        loaded
    }
}

impl<'h> View<'h> {
    pub fn current(workspace: Workspace<'h>) -> Self {
        let moment = Moment::present(workspace.now);
        Self::at_moment(workspace, moment)
    }

    pub fn at_moment(workspace: Workspace<'h>, moment: Moment) -> Self {
        Self { workspace, moment, catalog: Arc::default() }
    }

    /// The same view, with a catalog that others of the same files share.
    pub fn with_catalog(&self, catalog: Arc<OnceLock<Catalog>>) -> Self {
        Self { workspace: self.workspace.clone(), moment: self.moment.clone(), catalog }
    }

    pub fn catalog(&self) -> &Catalog {
        self.catalog.get_or_init(|| Catalog::scan(&self.workspace, self.files()))
    }

    pub fn files(&self) -> &dyn Files {
        self.workspace.files()
    }

    /// The commits that the journals were read from, if they were not read as they are now. It
    /// fails if git has lost any of what was read, so every answer asks for it last.
    pub fn commits(&self) -> Result<Vec<Checkout>> {
        self.workspace.past.as_ref().map_or(Ok(Vec::new()), |past| past.checkouts())
    }

    pub fn at(&self) -> Timestamp {
        self.moment.at.instant
    }

    /// The day of `at`, from which ages count.
    pub fn today(&self) -> NaiveDate {
        self.workspace.zone.day_of(self.at())
    }

    /// How long before `at` a record was written, in words.
    pub fn age(&self, entry: &Entry, record: &EntryRecord) -> String {
        time::age_of_writing(record.time, entry.date, self.at(), self.workspace.zone)
            .unwrap_or_else(|| entry.partition.to_string())
    }

    pub fn journal_name(&self, journal: usize) -> String {
        self.workspace.journals[journal].name.clone()
    }

    pub fn sources<'v>(&'v self, partitions: &[&'v Partition]) -> Vec<EntryFile<'v>> {
        if self.workspace.past.is_none() {
            listings::recall(self.workspace.host, partitions);
        }
        let contents = parallel::map(self.workspace.host, partitions, 64, |partition| {
            partition.contents(self.files())
        });
        let per_partition = partitions.iter().zip(contents);
        per_partition
            .flat_map(|(partition, contents)| {
                contents.files.iter().map(move |Listed { path, stretch }| EntryFile {
                    partition,
                    path,
                    stretch: stretch.as_ref(),
                })
            })
            .collect()
    }

    /// A file's bytes; `None` if it has gone since it was listed.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>, Problem> {
        self.files().read(path, limits::ENTRY).map_err(|error| Problem::unreadable(path, error))
    }

    pub fn entry(&self, source: EntryFile) -> Result<Option<Entry>, Problem> {
        Ok(self.bytes_of(source)?.map(|bytes| Entry::parse(&self.workspace, source, &bytes)))
    }

    pub fn bytes_of<'s>(&self, source: EntryFile<'s>) -> Result<Option<Cow<'s, [u8]>>, Problem> {
        match source.stretch {
            Some(stretch) => Ok(Some(stretch.text.as_bytes().into())),
            None => Ok(self.read(source.path)?.map(Cow::Owned)),
        }
    }

    /// Each source under its key, with the signature of its file.
    pub fn signed<'k>(&self, sources: &[EntryFile], keys: &'k [Cow<str>]) -> Vec<Signed<'k>> {
        let paths: Vec<&str> = sources.iter().map(|source| source.path).collect();
        let signed = cache::signed(self.workspace.host, self.files(), &paths);
        signed.into_iter().zip(keys).map(|(file, key)| (&**key, file.1)).collect()
    }

    /// What `compute` makes of each source, from the cache where its file is unchanged. A thread takes `batch` at a time.
    pub fn remembered(
        &self,
        (kind, purpose): (&IndexKind, &str),
        sources: &[EntryFile],
        batch: usize,
        compute: impl Fn(EntryFile) -> Note + Sync,
    ) -> Vec<Note> {
        if sources.is_empty() {
            return Vec::new();
        }
        let Workspace { host, settings, past, .. } = &self.workspace;
        let keys: Vec<_> = sources.iter().map(EntryFile::key).collect();
        let files = self.signed(sources, &keys);
        let index =
            cache::remembered(*host, kind, (purpose, settings, past.is_some()), &files, |file| {
                compute(sources[file])
            });
        let mut notes: Vec<Note> =
            (0..sources.len()).map(|file| index.note(file).map(Vec::from)).collect();
        let missing: Vec<usize> =
            (0..sources.len()).filter(|file| notes[*file].is_none()).collect();
        for (file, note) in missing
            .iter()
            .zip(parallel::map(*host, &missing, batch, |file| compute(sources[*file])))
        {
            notes[*file] = note;
        }
        notes
    }

    pub fn load(&self, sources: &[EntryFile]) -> Loaded {
        Loaded::of(parallel::map(self.workspace.host, sources, 16, |source| self.entry(*source)))
    }

    /// Of the problems met in reading some partitions, those that a reader of the answer should hear of.
    pub fn warnings(&self, partitions: &[&Partition], mut problems: Vec<Problem>) -> Vec<Problem> {
        problems.extend(
            partitions
                .iter()
                .flat_map(|partition| partition.contents(self.files()).problems.iter().cloned()),
        );
        problems.extend(self.catalog().problems.iter().cloned());
        problems.extend(self.workspace.untrusted_problems());
        problems.retain(|problem| {
            !matches!(
                problem.kind,
                ProblemKind::Undated
                    | ProblemKind::Backup
                    | ProblemKind::ExtraFolder
                    | ProblemKind::UnknownKind
            )
        });
        problems.arrange();
        problems.dedup();
        problems
    }

    /// When a partition began. Unknown for a counter with no marker and no dated entry.
    pub fn start_of(&self, partition: &Partition) -> Option<Timestamp> {
        let zone = self.workspace.zone;
        if let PartitionId::Day(day) = partition.id {
            return Some(zone.start_of(day));
        }
        *partition.began.get_or_init(|| {
            let marked = partition.folders.iter().find_map(|folder| {
                let marker = Some(path::join(folder, MARKER))
                    .filter(|marker| !self.workspace.host.leads_out_of(folder, marker))?;
                let marker = self.read(&marker).ok()??;
                String::from_utf8_lossy(&marker).trim().parse().ok()
            });
            let entries = self.load(&self.sources(&[partition])).entries;
            let records = entries
                .iter()
                .flat_map(|entry| entry.records.iter().map(|record| entry.start_of(record, zone)));
            records.flatten().chain(marked).min()
        })
    }

    /// The first or last instant of a counter partition. The newest lasts until now.
    pub fn edge_of(&self, counter: &Counter, edge: Edge) -> Result<Timestamp> {
        let id = PartitionId::Counter(counter.clone());
        let partition =
            self.catalog().partitions.iter().find(|partition| partition.id == id).ok_or_else(
                || {
                    Error::new(
                        Code::InvalidTime,
                        format!("`{counter}` is neither a time nor a partition of this journal"),
                    )
                },
            )?;
        let (earlier, later) = self.catalog().series_of(partition).split_at(partition.rank + 1);
        let start = earlier
            .iter()
            .rev()
            .find_map(|partition| self.start_of(partition))
            .unwrap_or(Timestamp::MIN);
        let present =
            self.workspace.past.as_ref().map_or(self.workspace.now, |past| past.then.time);
        Ok(match edge {
            Edge::Start => start,
            Edge::End => later
                .iter()
                .find_map(|next| self.start_of(next))
                .map_or(present, |next| next.plus(-1))
                .max(start),
        })
    }

    /// The partitions of one series that can hold something written from `since` through `until`.
    pub fn between<'v>(
        &self,
        series: &'v [Partition],
        since: Option<&Bound>,
        until: &Bound,
    ) -> &'v [Partition] {
        let zone = self.workspace.zone;
        let last_day = zone.day_of(until.instant.plus(OFFSET_REACH));
        let begun = |partition: &Partition| match (&partition.id, &until.counter) {
            (PartitionId::Day(day), _) => *day <= last_day,
            (PartitionId::Counter(counter), Some(last)) => counter.number <= last.number,
            (PartitionId::Counter(_), None) => {
                self.start_of(partition).is_none_or(|start| start <= until.instant)
            }
        };
        let series = &series[..series.iter().rposition(begun).map_or(0, |last| last + 1)];
        let Some(since) = since else { return series };
        let first_day = zone.day_of(since.instant.plus(-OFFSET_REACH));
        let over = |partition: &Partition| match (&partition.id, &since.counter) {
            (PartitionId::Day(day), _) => *day < first_day,
            (PartitionId::Counter(counter), Some(first)) => counter.number < first.number,
            // `create --in` can add to a counter after the next has begun, so its own entries decide.
            (PartitionId::Counter(_), None) => {
                self.latest_in(partition).is_some_and(|latest| latest < since.instant)
            }
        };
        &series[series.iter().rposition(over).map_or(0, |last| last + 1)..]
    }

    fn latest_in(&self, partition: &Partition) -> Option<Timestamp> {
        let entries = self.load(&self.sources(&[partition])).entries;
        entries.iter().filter_map(|entry| Some(self.workspace.zone.end_of(entry.date?))).max()
    }

    /// The partitions of every journal that can hold something from `since` through `until`.
    pub fn partitions_between(&self, since: Option<&Bound>, until: &Bound) -> Vec<&Partition> {
        self.catalog().series().flat_map(|series| self.between(series, since, until)).collect()
    }
}
