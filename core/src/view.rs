//! The journals at one moment on both clocks: what every query over entries starts from.

use chrono::NaiveDate;

use crate::{
    Code, Error, Result, Timestamp,
    catalog::{Catalog, Shelf},
    entry::{Entry, Record, Source},
    history::{Checkout, TooEarly},
    host::{Files, Host},
    limits,
    moment::{Clocks, Moment},
    parallel,
    partition::{Counter, MARKER, Partition},
    path,
    problem::{Problem, ProblemKind},
    time::{self, HOUR},
    when::Edge,
    workspace::{Bound, Workspace},
};

/// How far a written UTC offset can move an entry out of its partition's day.
const OFFSET_REACH: i64 = 26 * HOUR;

pub(crate) struct View<'h> {
    pub workspace: Workspace<'h>,
    pub moment: Moment,
    pub catalog: Catalog,
}

/// Parsed entries, and a warning for each file that could not be read cleanly.
#[derive(Debug, Default)]
pub(crate) struct Loaded {
    pub entries: Vec<Entry>,
    pub warnings: Vec<Problem>,
}

impl<'h> View<'h> {
    pub fn open(host: &'h dyn Host, clocks: &Clocks) -> Result<Self> {
        let workspace = Workspace::from_files(host, host)?;
        let moment = Moment::of(&workspace, clocks)?;
        let Some(known_at) = moment.known_at.filter(|known_at| *known_at < moment.now) else {
            // Only the present needs its folders: a journal that was deleted can still be replayed.
            workspace.check_journals_exist()?;
            return Ok(Self::at_moment(workspace, moment));
        };
        // Days and partitions mean what they meant then.
        let workspace = workspace.as_known(known_at, TooEarly::Refuse)?;
        let at = clocks.at.as_ref().map_or(Ok(moment.at), |at| workspace.bound(at, Edge::End))?;
        Ok(Self::at_moment(workspace, Moment { at, ..moment }))
    }

    pub fn current(workspace: Workspace<'h>) -> Result<Self> {
        let moment = Moment::now(&workspace);
        Ok(Self::at_moment(workspace, moment))
    }

    pub fn at_moment(workspace: Workspace<'h>, moment: Moment) -> Self {
        Self { catalog: Catalog::scan(&workspace, workspace.files()), workspace, moment }
    }

    pub fn files(&self) -> &dyn Files {
        self.workspace.files()
    }

    /// The commits that the journals were read from, if they were not read as they are now.
    pub fn commits(&self) -> Vec<Checkout> {
        self.workspace.past.as_ref().map(|past| past.checkouts.clone()).unwrap_or_default()
    }

    pub fn at(&self) -> Timestamp {
        self.moment.at.instant
    }

    /// The day of `at`, from which ages count.
    pub fn today(&self) -> NaiveDate {
        self.workspace.zone.day_of(self.at())
    }

    /// How long before `at` a record was written, in words.
    pub fn age(&self, entry: &Entry, record: &Record) -> String {
        time::age_of_writing(record.time, entry.date, self.at(), self.workspace.zone)
            .unwrap_or_else(|| entry.partition.to_string())
    }

    pub fn journal_name(&self, journal: usize) -> String {
        self.workspace.journals[journal].name.clone()
    }

    pub fn sources<'v>(&'v self, shelves: &[&'v Shelf]) -> Vec<Source<'v>> {
        if self.workspace.past.is_none() {
            crate::listings::recall(self.workspace.host, shelves);
        }
        let contents =
            parallel::map(self.workspace.host, shelves, 64, |shelf| shelf.contents(self.files()));
        let per_shelf = shelves.iter().zip(contents);
        per_shelf
            .flat_map(|(shelf, contents)| {
                contents.files.iter().map(move |path| Source { shelf, path })
            })
            .collect()
    }

    /// A file's bytes; `None` if it has gone since it was listed.
    pub fn read(&self, path: &str) -> Result<Option<Vec<u8>>, Problem> {
        self.files()
            .read(path, limits::ENTRY)
            .map_err(|error| Problem::new(ProblemKind::Unreadable, path, 1, error.message))
    }

    pub fn entry(&self, source: Source) -> Result<Option<Entry>, Problem> {
        Ok(self.read(source.path)?.map(|bytes| Entry::parse(&self.workspace, source, &bytes)))
    }

    pub fn load(&self, sources: &[Source]) -> Loaded {
        let mut loaded = Loaded::default();
        for result in parallel::map(self.workspace.host, sources, 16, |source| self.entry(*source))
        {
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

    /// Of the problems met in reading some shelves, those that a reader of the answer should hear of.
    pub fn warnings(&self, shelves: &[&Shelf], mut problems: Vec<Problem>) -> Vec<Problem> {
        problems.extend(
            shelves.iter().flat_map(|shelf| shelf.contents(self.files()).problems.iter().cloned()),
        );
        problems.extend(self.catalog.problems.iter().cloned());
        problems.retain(|problem| {
            !matches!(
                problem.kind,
                ProblemKind::Undated | ProblemKind::ExtraFolder | ProblemKind::UnknownKind
            )
        });
        problems.sort();
        problems.dedup();
        problems
    }

    /// When a partition began. Unknown for a counter with no marker and no dated entry.
    pub fn start_of(&self, shelf: &Shelf) -> Option<Timestamp> {
        let zone = self.workspace.zone;
        if let Partition::Day(day) = shelf.partition {
            return Some(zone.start_of(day));
        }
        *shelf.began.get_or_init(|| {
            let marked = shelf.folders.iter().find_map(|folder| {
                let marker = self.read(&path::join(folder, MARKER)).ok()??;
                String::from_utf8_lossy(&marker).trim().parse().ok()
            });
            let entries = self.load(&self.sources(&[shelf])).entries;
            let records = entries
                .iter()
                .flat_map(|entry| entry.records.iter().map(|record| entry.start_of(record, zone)));
            records.flatten().chain(marked).min()
        })
    }

    /// The first or last instant of a counter partition. The newest lasts until now.
    pub fn edge_of(&self, counter: &Counter, edge: Edge) -> Result<Timestamp> {
        let partition = Partition::Counter(counter.clone());
        let shelf =
            self.catalog.shelves.iter().find(|shelf| shelf.partition == partition).ok_or_else(
                || {
                    Error::new(
                        Code::InvalidTime,
                        format!("`{counter}` is neither a time nor a partition of this journal"),
                    )
                },
            )?;
        let (earlier, later) = self.catalog.series_of(shelf).split_at(shelf.rank + 1);
        let start =
            earlier.iter().rev().find_map(|shelf| self.start_of(shelf)).unwrap_or(Timestamp::MIN);
        let present = self.workspace.past.as_ref().map_or(self.workspace.now, |past| past.known_at);
        Ok(match edge {
            Edge::Start => start,
            Edge::End => later
                .iter()
                .find_map(|next| self.start_of(next))
                .map_or(present, |next| next.plus(-1))
                .max(start),
        })
    }

    /// The shelves of one series that can hold something written from `since` through `until`.
    pub fn between<'v>(
        &self,
        series: &'v [Shelf],
        since: Option<&Bound>,
        until: &Bound,
    ) -> &'v [Shelf] {
        let zone = self.workspace.zone;
        let last_day = zone.day_of(until.instant.plus(OFFSET_REACH));
        let begun = |shelf: &Shelf| match (&shelf.partition, &until.counter) {
            (Partition::Day(day), _) => *day <= last_day,
            (Partition::Counter(counter), Some(last)) => counter.number <= last.number,
            (Partition::Counter(_), None) => {
                self.start_of(shelf).is_none_or(|start| start <= until.instant)
            }
        };
        let series = &series[..series.iter().rposition(begun).map_or(0, |last| last + 1)];
        let Some(since) = since else { return series };
        let first_day = zone.day_of(since.instant.plus(-OFFSET_REACH));
        let over = |shelf: &Shelf| match (&shelf.partition, &since.counter) {
            (Partition::Day(day), _) => *day < first_day,
            (Partition::Counter(counter), Some(first)) => counter.number < first.number,
            // `create --in` can add to a counter after the next has begun, so its own entries decide.
            (Partition::Counter(_), None) => {
                self.latest_in(shelf).is_some_and(|latest| latest < since.instant)
            }
        };
        &series[series.iter().rposition(over).map_or(0, |last| last + 1)..]
    }

    fn latest_in(&self, shelf: &Shelf) -> Option<Timestamp> {
        let entries = self.load(&self.sources(&[shelf])).entries;
        entries.iter().filter_map(|entry| Some(self.workspace.zone.end_of(entry.date?))).max()
    }

    /// The shelves of every journal that can hold something from `since` through `until`.
    pub fn shelves_between(&self, since: Option<&Bound>, until: &Bound) -> Vec<&Shelf> {
        self.catalog.series().flat_map(|series| self.between(series, since, until)).collect()
    }
}

impl Bound {
    /// Where something written at `time` in `partition` stands against this bound.
    pub fn compare(&self, partition: &Partition, time: Option<Timestamp>) -> std::cmp::Ordering {
        match (partition, &self.counter) {
            (Partition::Counter(counter), Some(bound)) => counter.number.cmp(&bound.number),
            _ => time.map_or(std::cmp::Ordering::Equal, |time| time.cmp(&self.instant)),
        }
    }
}
