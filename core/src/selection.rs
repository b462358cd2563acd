//! Choosing entries by time, kind and journal.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Result, Timestamp,
    catalog::Shelf,
    partition::Partition,
    problem::{Problem, ProblemKind},
    time::{DAY, age_of_day},
    timeline::Timeline,
    unicode::Case,
    view::View,
    when::{Edge, When},
    workspace::{Bound, Workspace},
};

#[derive(Debug, Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
#[command(about = None, long_about = None)]
pub struct Filters {
    /// Only entries from this time on
    #[arg(long, value_name = "TIME")]
    pub since: Option<When>,
    /// Only entries up to this time
    #[arg(long, value_name = "TIME")]
    pub until: Option<When>,
    /// Only entries of this kind
    #[arg(long)]
    pub kind: Option<String>,
    /// Only entries of this journal
    #[arg(long, value_name = "NAME")]
    pub from_journal: Option<String>,
}

/// `Filters`, read against a view.
pub(crate) struct Selection {
    since: Option<Bound>,
    until: Option<Bound>,
    kind: Option<String>,
    journal: Option<usize>,
}

pub(crate) struct Newest {
    pub timeline: Timeline,
    /// How many older selected files were counted and not opened.
    pub unread: usize,
    pub warnings: Vec<Problem>,
}

impl Selection {
    pub fn of(workspace: &Workspace, filters: &Filters) -> Result<Self> {
        Self::read(
            filters,
            |when, edge| workspace.bound(when, edge),
            |name| workspace.journal_named(name),
        )
    }

    pub fn read(
        filters: &Filters,
        bound: impl Fn(&When, Edge) -> Result<Bound>,
        journal: impl Fn(Option<&str>) -> Result<Option<usize>>,
    ) -> Result<Self> {
        let bound =
            |when: &Option<When>, edge| when.as_ref().map(|when| bound(when, edge)).transpose();
        Ok(Self {
            since: bound(&filters.since, Edge::Start)?,
            until: bound(&filters.until, Edge::End)?,
            kind: filters.kind.as_deref().map(str::lower),
            journal: journal(filters.from_journal.as_deref())?,
        })
    }

    pub fn since(&self) -> Option<&Bound> {
        self.since.as_ref()
    }

    /// Whether a record is selected that counts from `start`.
    pub fn admits(
        &self,
        journal: usize,
        partition: &Partition,
        kind: &str,
        start: Option<Timestamp>,
    ) -> bool {
        self.journal.is_none_or(|wanted| wanted == journal)
            && self.kind.as_deref().is_none_or(|wanted| wanted == kind)
            && self.since.as_ref().is_none_or(|since| since.compare(partition, start).is_ge())
            && self.until.as_ref().is_none_or(|until| until.compare(partition, start).is_le())
    }

    /// The first selected slot of each entry, oldest first.
    pub fn first_slots(&self, timeline: &Timeline) -> Vec<usize> {
        let mut seen = vec![false; timeline.entries.len()];
        let is_first = |slot: &usize| {
            let entry = timeline.entry(*slot);
            self.admits(entry.journal, &entry.partition, &entry.kind, timeline.slots[*slot].start)
                && !std::mem::replace(&mut seen[timeline.slots[*slot].entry], true)
        };
        (0..timeline.slots.len()).filter(is_first).collect()
    }

    /// Reads enough to know the newest `limit` selected entries and how many others there are.
    pub fn read_newest(&self, view: &View, limit: Option<usize>) -> Newest {
        let until = self
            .until
            .as_ref()
            .filter(|until| until.instant < view.at())
            .unwrap_or(&view.moment.at);
        let mut shelves = view.shelves_between(self.since.as_ref(), until);
        shelves.retain(|shelf| self.journal.is_none_or(|journal| journal == shelf.journal));
        shelves.sort_by_key(|shelf| &shelf.partition);

        // A day well inside the range has all of its files selected, so they need only be counted.
        let zone = view.workspace.zone;
        let is_inside = |shelf: &Shelf, last: Timestamp| {
            let start =
                shelf.partition.day().map(|day| zone.start_of(day)).filter(|_| self.kind.is_none());
            start.is_some_and(|start| {
                start.plus(3 * DAY) < last
                    && self.since.as_ref().is_none_or(|since| since.instant < start.plus(-2 * DAY))
            })
        };
        let mut found = 0;
        let enough = limit.and_then(|limit| {
            shelves.iter().rev().filter(|shelf| is_inside(shelf, until.instant)).find(|shelf| {
                found += shelf.contents(view.files()).files.len();
                found >= limit
            })
        });
        let last = enough.and_then(|shelf| view.start_of(shelf)).unwrap_or(Timestamp::MIN);
        let (counted, opened): (Vec<&Shelf>, Vec<&Shelf>) =
            shelves.iter().partition(|shelf| is_inside(shelf, last));
        let loaded = view.load(&view.sources(&opened));
        Newest {
            unread: view.sources(&counted).len(),
            warnings: view.warnings(&opened, loaded.warnings),
            timeline: Timeline::new(view, loaded.entries),
        }
    }
}

/// What the journals hold, for when an answer is empty.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Survey {
    /// The folders that were read.
    pub folders: Vec<String>,
    pub partitions: usize,
    /// Markdown files that were skipped because they have no date.
    pub undated: usize,
    /// The newest partition that has an entry, whatever the time asked for.
    pub newest: Option<String>,
    pub newest_age: Option<String>,
}

impl Survey {
    pub(crate) fn of(view: &View) -> Self {
        let has_entries = |shelf: &&Shelf| !shelf.contents(view.files()).files.is_empty();
        let newest = view
            .catalog
            .series()
            .filter_map(|series| series.iter().rfind(has_entries))
            .map(|shelf| &shelf.partition)
            .max();
        Self {
            folders: view.workspace.journals.iter().map(|journal| journal.folder.clone()).collect(),
            partitions: view.catalog.shelves.len(),
            undated: view
                .catalog
                .problems
                .iter()
                .filter(|problem| problem.kind == ProblemKind::Undated)
                .count(),
            newest: newest.map(Partition::to_string),
            newest_age: newest.and_then(Partition::day).map(|day| age_of_day(day, view.today())),
        }
    }
}
