//! Planning a follow-up query: which files can hold an item that matters, and its evidence.

use chrono::NaiveDate;
use rustc_hash::FxHashSet;

use crate::{
    Timestamp,
    catalog::Shelf,
    config::DEFAULT_KIND,
    entry::Source,
    horizon::{Horizon, Place},
    parallel,
    partition::Partition,
    problem::Problem,
    time::add_days,
    timeline::Timeline,
    view::View,
    workspace::Bound,
};

const LOOK_BACK_DAYS: u32 = 3;
/// How far before an item its neighbours are read, to recognise templates and repeats.
pub(crate) const LOOK_BACK: Horizon = Horizon::Days(LOOK_BACK_DAYS);

/// Which items a query is about, besides those that are live or lately expired.
#[derive(Debug, Clone, Default)]
pub(crate) struct Reach {
    pub since: Option<Bound>,
    pub paths: FxHashSet<String>,
    /// The one of `paths` that the caller asked for by name.
    pub named: Option<String>,
}

pub(crate) struct Window {
    pub timeline: Timeline,
    /// For each entry of the timeline, whether its items are asked about, or it is only evidence.
    pub is_origin: Vec<bool>,
    pub warnings: Vec<Problem>,
    /// The present place in each series of partitions, by journal and by whether it counts days.
    present: Vec<((usize, bool), Place)>,
}

fn series_key(journal: usize, partition: &Partition) -> (usize, bool) {
    (journal, partition.day().is_some())
}

impl Window {
    /// `kept` are further files to read, with all that was written after them.
    pub fn read(view: &View, reach: &Reach, kept: &[Source]) -> Self {
        let today = view.today();
        let all: Vec<&[Shelf]> = view
            .catalog
            .series()
            .map(|series| view.between(series, None, &view.moment.at))
            .filter(|series| !series.is_empty())
            .collect();
        let present_in = |series: &[Shelf]| {
            let begun = series
                .iter()
                .rposition(|shelf| shelf.partition.day().is_none_or(|day| day <= today));
            Place { day: Some(today), rank: begun.unwrap_or(0) }
        };
        let recent_day = all
            .iter()
            .filter_map(|series| newest_expired(view, series, present_in(series))?.partition.day())
            .max();

        let mut origins: Vec<Source> = Vec::new();
        for series in &all {
            let present = present_in(series);
            let rank =
                newest_expired(view, series, present).map_or(present.rank, |shelf| shelf.rank);
            origins.extend(origins_in(
                view,
                series,
                Place { day: recent_day.or(present.day), rank },
                reach,
            ));
        }

        let earliest =
            origins.iter().chain(kept).filter_map(|source| view.start_of(source.shelf)).min();
        let mut shelves = Vec::new();
        for series in &all {
            let own = origins.iter().chain(kept).filter(|source| {
                series_key(source.shelf.journal, &source.shelf.partition)
                    == series_key(series[0].journal, &series[0].partition)
            });
            let first_origin = own.map(|source| source.shelf.rank).min();
            shelves.extend(evidence_shelves(view, series, first_origin, earliest));
        }

        let loaded = view.load(&view.sources(&shelves));
        let origins: FxHashSet<&str> = origins.iter().map(|source| source.path).collect();
        Self {
            is_origin: loaded
                .entries
                .iter()
                .map(|entry| origins.contains(entry.path.as_str()))
                .collect(),
            warnings: view.warnings(&shelves, loaded.warnings),
            timeline: Timeline::new(view, loaded.entries),
            present: all
                .iter()
                .map(|series| {
                    (series_key(series[0].journal, &series[0].partition), present_in(series))
                })
                .collect(),
        }
    }

    /// Where the journal of the record at `slot` stands now.
    pub fn present(&self, slot: usize) -> Place {
        let entry = self.timeline.entry(slot);
        let key = series_key(entry.journal, &entry.partition);
        self.present
            .iter()
            .find(|(series, _)| *series == key)
            .map_or(entry.place(), |(_, place)| *place)
    }

    /// The newest entry's day, if nothing has been written for longer than the usual horizon.
    pub fn paused_since(&self, view: &View) -> Option<NaiveDate> {
        let newest = self.timeline.slots.len().checked_sub(1)?;
        let entry = self.timeline.entry(newest);
        let usual = view.workspace.config.horizon(DEFAULT_KIND, &entry.partition);
        entry.partition.day().filter(|_| !usual.covers(entry.place(), self.present(newest)))
    }
}

/// The newest partition with entries whose ordinary follow-ups have run out. Whatever was live
/// there counts as lately expired, however long the pause since.
fn newest_expired<'v>(view: &View, series: &'v [Shelf], present: Place) -> Option<&'v Shelf> {
    let usual = view.workspace.config.horizon(DEFAULT_KIND, &series[0].partition);
    let has_expired = |shelf: &&Shelf| {
        !usual.covers(Place { day: shelf.partition.day(), rank: shelf.rank }, present)
    };
    series
        .iter()
        .rev()
        .filter(has_expired)
        .find(|shelf| !shelf.contents(view.files()).files.is_empty())
}

/// The files of a series that can hold an item which is live at `recent`, or which is asked for.
fn origins_in<'v>(
    view: &'v View,
    series: &'v [Shelf],
    recent: Place,
    reach: &Reach,
) -> Vec<Source<'v>> {
    let (workspace, config) = (&view.workspace, &view.workspace.config);
    let horizon_of = |kind: &str| config.horizon(kind, &series[0].partition);
    let horizons: Vec<Horizon> = config.kind_names().map(horizon_of).collect();
    // The latest that an entry of the shelf can be: a counter's day ends when the next begins.
    let place = |shelf: &Shelf| {
        let next_day = || {
            series.get(shelf.rank + 1).map_or(recent.day, |next| {
                view.start_of(next).map(|start| workspace.zone.day_of(start))
            })
        };
        Place { day: shelf.partition.day().or_else(next_day), rank: shelf.rank }
    };
    let usual = horizon_of(DEFAULT_KIND);
    let from = |is_near: &dyn Fn(&Shelf) -> bool| {
        series.len() - series.iter().rev().take_while(|shelf| is_near(shelf)).count()
    };
    let asked = reach
        .since
        .as_ref()
        .map_or(0, |since| view.between(series, Some(since), &view.moment.at).len());
    let near = from(&|shelf| usual.covers(place(shelf), recent)).min(series.len() - asked);
    let far = from(&|shelf| {
        horizons.iter().any(|horizon| horizon.is_finite() && horizon.covers(place(shelf), recent))
    })
    .min(near);

    let sources = |shelves: &'v [Shelf]| view.sources(&shelves.iter().collect::<Vec<_>>());
    let mut origins = sources(&series[near..]);

    // Further back, only a kind with a longer horizon matters, and front matter alone tells.
    let candidates = sources(&series[far..near]);
    let lasts = parallel::map(workspace.host, &candidates, 64, |source| {
        let bytes = view.read(source.path).ok().flatten().unwrap_or_default();
        let has_front_matter = bytes.iter().take(4).any(|byte| *byte == b'-');
        let kind = source
            .kind(workspace, &String::from_utf8_lossy(if has_front_matter { &bytes } else { &[] }));
        reach.paths.contains(source.path) || horizon_of(&kind).covers(place(source.shelf), recent)
    });
    origins.extend(
        candidates.iter().zip(lasts).filter(|(_, lasts)| *lasts).map(|(source, _)| *source),
    );

    let is_endless = |kind: &str| !horizon_of(kind).is_finite();
    let has_endless_glob =
        config.kinds.iter().any(|(name, kind)| !kind.paths.is_empty() && is_endless(name));
    let to_list: Vec<&Shelf> = series[..far]
        .iter()
        .filter(|shelf| has_endless_glob || reach.paths.iter().any(|path| shelf.may_hold(path)))
        .collect();
    let is_wanted = |source: &Source| {
        reach.paths.contains(source.path) || source.kind_by_path(workspace).is_some_and(is_endless)
    };
    origins.extend(view.sources(&to_list).into_iter().filter(is_wanted));
    origins
}

/// The shelves of a series from a little before the earliest origin of any journal.
fn evidence_shelves<'v>(
    view: &View,
    series: &'v [Shelf],
    first_origin: Option<usize>,
    earliest: Option<Timestamp>,
) -> &'v [Shelf] {
    let zone = view.workspace.zone;
    let first_day =
        earliest.map(|earliest| add_days(zone.day_of(earliest), -i64::from(LOOK_BACK_DAYS)));
    let by_time = match (series[0].partition.day(), first_day) {
        (_, None) => series.len(),
        (Some(_), first_day) => series.partition_point(|shelf| shelf.partition.day() < first_day),
        (None, _) => series.iter().rposition(|shelf| view.start_of(shelf) <= earliest).unwrap_or(0),
    };
    let by_rank = first_origin
        .filter(|_| series[0].partition.day().is_none())
        .map(|rank| rank.saturating_sub(LOOK_BACK_DAYS as usize));
    &series[by_rank.map_or(by_time, |rank| rank.min(by_time))..]
}
