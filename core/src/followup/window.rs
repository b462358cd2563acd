//! Planning a follow-up query: which files can hold an item that matters, and its evidence.

use chrono::NaiveDate;
use rustc_hash::FxHashSet;

use super::{
    Status,
    closed_tasks::ClosedTasks,
    lasting::{self, Synopsis},
    marks::Marks,
    pause,
};
use crate::{
    base::{Arrange, Problem, Result},
    journal::{EntryFile, Partition, Timeline, View, commits, config::DEFAULT_KIND, task_id_in},
    query::Query,
    time::{Bound, HOUR, Horizon, JournalPosition, PartitionId, Timestamp, add_days},
};

const LOOK_BACK_DAYS: u32 = 3;
/// How far before an item its neighbours are read, to recognise templates and repeats.
pub(crate) const LOOK_BACK: Horizon = Horizon::Days(LOOK_BACK_DAYS);

/// Among how many of the older files a date or a dependency is found that no mark points to.
const MOST_SCANNED: usize = 2000;

/// Which items a query is about, besides those that are live or lately expired.
#[derive(Debug, Clone, Default)]
pub(crate) struct Scope {
    pub since: Option<Bound>,
    pub paths: FxHashSet<String>,
    /// The one of `paths` that the caller asked for by name.
    pub named: Option<String>,
    /// The starts of the ids that the caller asks about, in order.
    pub ids: Vec<String>,
    /// Leaves out those that have expired lately, and so reads less.
    pub only_live: bool,
    /// Only counts the tasks that marks have closed, and so reads less.
    pub skips_closed_tasks: bool,
}

impl Scope {
    /// What is still to do.
    pub fn usual() -> Self {
        Self { skips_closed_tasks: true, ..Self::default() }
    }

    pub fn asking_about(self, mut ids: Vec<String>) -> Self {
        ids.arrange();
        Self { ids, ..self }
    }

    pub fn asks_about(&self, id: &str) -> bool {
        let before = self.ids[..self.ids.partition_point(|start| **start <= *id)].last();
        before.is_some_and(|start| id.starts_with(start))
    }
}

pub(crate) struct Window {
    pub timeline: Timeline,
    /// For each entry of the timeline, whether its items are asked about, or it is only evidence.
    pub is_origin: Vec<bool>,
    pub warnings: Vec<Problem>,
    /// The statuses of the recent tasks that were skipped.
    pub skipped: Vec<Status>,
    next_commit: Timestamp,
    /// The entries of later days were all prepared ahead.
    last_written: Option<NaiveDate>,
    /// The present place in each series of partitions, by journal and by whether it counts days.
    present: Vec<((usize, bool), JournalPosition)>,
}

fn series_key(journal: usize, partition: &PartitionId) -> (usize, bool) {
    (journal, partition.day().is_some())
}

fn place_of<'v>(source: &EntryFile<'v>) -> (&'v str, usize, Option<u32>) {
    (source.path, source.partition.rank, source.stretch.map(|stretch| stretch.first_line))
}

impl Window {
    pub fn read(view: &Query, scope: &Scope, marks: &Marks) -> Result<Self> {
        let today = view.today();
        let all: Vec<&[Partition]> = view
            .catalog()
            .series()
            .map(|series| view.between(series, None, &view.moment.at))
            .filter(|series| !series.is_empty())
            .collect();
        let present_in = |series: &[Partition]| {
            let begun = series
                .iter()
                .rposition(|partition| partition.id.day().is_none_or(|day| day <= today));
            JournalPosition { day: Some(today), rank: begun.unwrap_or(0) }
        };
        let written: Vec<&[Partition]> =
            all.iter().map(|series| pause::without_days_ahead(view, series)).collect();
        let recent_day = written
            .iter()
            .filter(|_| !scope.only_live)
            .filter_map(|series| newest_expired(view, series, present_in(series))?.id.day())
            .max();

        // Those that lasted longer are lately expired for as long as others are looked back on.
        let lately = add_days(today, if scope.only_live { 0 } else { -i64::from(LOOK_BACK_DAYS) });
        let is_asked = |path: &str| {
            scope.paths.contains(path) || task_id_in(path).is_some_and(|id| scope.asks_about(id))
        };
        let mut closed = ClosedTasks::new(view, marks, &is_asked);
        let (mut origins, mut lasting) = (Vec::new(), lasting::named_by_marks(view, marks, lately));
        for (series, written) in all.iter().zip(&written) {
            let present = present_in(series);
            let rank = newest_expired(view, written, present)
                .filter(|_| !scope.only_live)
                .map_or(present.rank, |partition| partition.rank);
            let recent = JournalPosition { day: recent_day.or(present.day), rank };
            origins.append(&mut origins_in(
                view,
                series,
                (recent, lately),
                scope,
                &mut closed,
                &mut lasting,
            )?);
        }
        let skipped =
            if scope.skips_closed_tasks { closed.take_lone(&mut origins)? } else { Vec::new() };
        let mut met: FxHashSet<_> = origins.iter().map(place_of).collect();
        closed.leave_out(&mut lasting);
        lasting.retain(|source| met.insert(place_of(source)));
        closed.take_all(&mut lasting)?;
        let kept = &lasting::unfinished(view, marks, &lasting)?;

        let earliest =
            origins.iter().chain(kept).filter_map(|source| view.start_of(source.partition)).min();
        let mut partitions = Vec::new();
        for series in &all {
            let own = origins.iter().chain(kept).filter(|source| {
                series_key(source.partition.journal, &source.partition.id)
                    == series_key(series[0].journal, &series[0].id)
            });
            let first_origin = own.map(|source| source.partition.rank).min();
            partitions.extend(evidence_partitions(view, series, first_origin, earliest));
        }

        let mut sources = view.sources(&partitions);
        closed.leave_out(&mut sources);
        let mut loaded = view.load_remembered(&sources);
        let mut next_commit = Timestamp::MAX;
        match earliest.map(|earliest| commits::since(view, earliest, &mut next_commit)).transpose()
        {
            Ok(commits) => loaded.entries.extend(commits.into_iter().flatten()),
            // Without them more stays open, so the rest can be served.
            Err(error) => loaded.warnings.push(Problem::unreadable(".git", error)),
        }
        let origins: FxHashSet<_> =
            origins.iter().map(|source| (source.path, &source.partition.id)).collect();
        Ok(Self {
            skipped,
            next_commit,
            is_origin: loaded
                .entries
                .iter()
                .map(|entry| origins.contains(&(entry.path.as_str(), &entry.partition)))
                .collect(),
            last_written: written.iter().filter_map(|series| series.last()?.id.day()).max(),
            warnings: view.warnings(&partitions, loaded.warnings),
            timeline: Timeline::new(view, loaded.entries),
            present: all
                .iter()
                .map(|series| (series_key(series[0].journal, &series[0].id), present_in(series)))
                .collect(),
        })
    }

    /// The first time after the view's at which something that is written already begins to count.
    pub fn next_beginning(&self, view: &View) -> Timestamp {
        let (zone, entries) = (view.workspace.zone, self.timeline.entries.iter());
        let records = entries
            .flat_map(|entry| entry.records.iter().map(move |record| entry.start_of(record, zone)));
        let partitions = view
            .catalog()
            .series()
            .flat_map(|series| &series[view.between(series, None, &view.moment.at).len()..]);
        // A day's files are opened up to a day ahead, and at a whole hour.
        let hour = zone
            .start_of(view.today())
            .plus((view.at().micros() - zone.start_of(view.today()).micros()) / HOUR * HOUR + HOUR);
        let starts = records.chain(partitions.map(|partition| view.start_of(partition))).flatten();
        starts
            .filter(|start| *start > view.at())
            .fold(hour.min(zone.end_of(view.today())).min(self.next_commit), Timestamp::min)
    }

    /// Where the journal of the record at `slot` stands now.
    pub fn present(&self, slot: usize) -> JournalPosition {
        let entry = self.timeline.entry(slot);
        let key = series_key(entry.journal, &entry.partition);
        self.present
            .iter()
            .find(|(series, _)| *series == key)
            .map_or(entry.position(), |(_, place)| *place)
    }

    /// The newest entry's day, if nothing has been written for longer than the usual horizon.
    pub fn paused_since(&self, view: &View) -> Option<NaiveDate> {
        let is_written = |slot: &usize| {
            let entry = self.timeline.entry(*slot);
            entry.commit.is_none()
                && entry.task_id().is_none()
                && entry.partition.day() <= self.last_written
        };
        let newest = (0..self.timeline.slots.len()).rfind(is_written)?;
        let entry = self.timeline.entry(newest);
        let usual = view.workspace.config.horizon(DEFAULT_KIND, &entry.partition);
        entry.partition.day().filter(|_| !usual.covers(entry.last_position(), self.present(newest)))
    }
}

/// The newest partition with entries whose ordinary follow-ups have run out. Whatever was live
/// there counts as lately expired, however long the pause since.
fn newest_expired<'v>(
    view: &View,
    series: &'v [Partition],
    present: JournalPosition,
) -> Option<&'v Partition> {
    let usual = view.workspace.config.horizon(DEFAULT_KIND, &series[0].id);
    let has_expired = |partition: &&Partition| {
        !usual.covers(JournalPosition { day: partition.id.day(), rank: partition.rank }, present)
    };
    series
        .iter()
        .rev()
        .filter(has_expired)
        .find(|partition| !partition.contents(view.files()).files.is_empty())
}

/// The files of a series that can hold an item which is live at `recent`, or which is asked for.
/// Those in which the text may keep one live to the day `lately` go to `lasting`.
fn origins_in<'v>(
    view: &'v Query,
    series: &'v [Partition],
    (recent, lately): (JournalPosition, NaiveDate),
    scope: &Scope,
    closed: &mut ClosedTasks<'v>,
    lasting: &mut Vec<EntryFile<'v>>,
) -> Result<Vec<EntryFile<'v>>> {
    let (workspace, config) = (&view.workspace, &view.workspace.config);
    let horizon_of = |kind: &str| config.horizon(kind, &series[0].id);
    let horizons: Vec<Horizon> = config.kind_names().map(horizon_of).collect();
    // The latest that an entry of the partition can be: a counter's day ends when the next begins.
    let place = |partition: &Partition| {
        let next_day = || {
            series.get(partition.rank + 1).map_or(recent.day, |next| {
                view.start_of(next).map(|start| workspace.zone.day_of(start))
            })
        };
        JournalPosition { day: partition.id.day().or_else(next_day), rank: partition.rank }
    };
    let usual = horizon_of(DEFAULT_KIND);
    let from = |is_near: &dyn Fn(&Partition) -> bool| {
        series.len() - series.iter().rev().take_while(|partition| is_near(partition)).count()
    };
    let asked = scope
        .since
        .as_ref()
        .map_or(0, |since| view.between(series, Some(since), &view.moment.at).len());
    let near = from(&|partition| usual.covers(place(partition), recent)).min(series.len() - asked);
    let far = from(&|partition| {
        horizons
            .iter()
            .any(|horizon| horizon.is_finite() && horizon.covers(place(partition), recent))
    })
    .min(near);

    let sources =
        |partitions: &'v [Partition]| view.sources(&partitions.iter().collect::<Vec<_>>());
    let mut origins = sources(&series[near..]);

    // Further back, only a longer horizon matters.
    let (mut scanned, mut start) = (0, near);
    while start > far || (start > 0 && scanned < MOST_SCANNED) {
        start -= 1;
        let files = series[start].contents(view.files()).files.iter();
        scanned += files.filter(|file| task_id_in(&file.path).is_none()).count();
    }
    let mut candidates = sources(&series[start..near]);
    closed.take_all(&mut candidates)?;
    let purpose = format!("{:?}", series_key(series[0].journal, &series[0].id));
    for (source, synopsis) in candidates.iter().zip(Synopsis::of_all(view, &purpose, &candidates)?)
    {
        let (place, horizon) =
            (place(source.partition), horizon_of(synopsis.kind.as_deref().unwrap_or(DEFAULT_KIND)));
        let written = JournalPosition { day: source.last_day().or(place.day), ..place };
        if source.partition.rank >= far
            && (scope.paths.contains(source.path) || horizon.covers(written, recent))
        {
            origins.push(*source);
        } else if synopsis.lasts_to(view, source, lately) {
            lasting.push(*source);
        }
    }

    let is_endless = |kind: &str| !horizon_of(kind).is_finite();
    let has_endless_glob =
        config.kinds.iter().any(|(name, kind)| !kind.paths.is_empty() && is_endless(name));
    let to_list: Vec<&Partition> = series[..far]
        .iter()
        .filter(|partition| {
            has_endless_glob || scope.paths.iter().any(|path| partition.may_hold(path))
        })
        .collect();
    let is_wanted = |source: &EntryFile| {
        scope.paths.contains(source.path) || source.kind_by_path(workspace).is_some_and(is_endless)
    };
    origins.extend(view.sources(&to_list).into_iter().filter(is_wanted));
    Ok(origins)
}

/// The partitions of a series from a little before the earliest origin of any journal.
fn evidence_partitions<'v>(
    view: &View,
    series: &'v [Partition],
    first_origin: Option<usize>,
    earliest: Option<Timestamp>,
) -> &'v [Partition] {
    let zone = view.workspace.zone;
    let first_day =
        earliest.map(|earliest| add_days(zone.day_of(earliest), -i64::from(LOOK_BACK_DAYS)));
    let by_time = match (series[0].id.day(), first_day) {
        (_, None) => series.len(),
        (Some(_), first_day) => series.partition_point(|partition| partition.id.day() < first_day),
        (None, _) => {
            series.iter().rposition(|partition| view.start_of(partition) <= earliest).unwrap_or(0)
        }
    };
    let by_rank = first_origin
        .filter(|_| series[0].id.day().is_none())
        .map(|rank| rank.saturating_sub(LOOK_BACK_DAYS as usize));
    &series[by_rank.map_or(by_time, |rank| rank.min(by_time))..]
}
