//! Choosing entries by time, kind and journal.

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{catalog::Partition, timeline::Timeline, view::View, workspace::Workspace};
use crate::{
    base::{Arrange, Problem, Result},
    time::{Bound, DAY, Edge, PartitionId, Timestamp, When, age_of_day},
};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
pub struct Filters {
    /// Only entries from this time on
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TIME"))]
    pub since: Option<When>,
    /// Only entries up to this time
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TIME"))]
    pub until: Option<When>,
    /// Only entries of this kind
    #[cfg_attr(feature = "arguments", arg(long))]
    pub kind: Option<String>,
    /// Only entries that this agent wrote
    #[cfg_attr(feature = "arguments", arg(long, alias = "agent", value_name = "NAME"))]
    pub author: Option<String>,
    /// Only entries of this journal
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub from_journal: Option<String>,
}

/// `Filters`, read against a view.
pub(crate) struct Selection {
    since: Option<Bound>,
    until: Option<Bound>,
    kind: Option<String>,
    author: Option<String>,
    journal: Option<usize>,
}

pub(crate) struct Newest {
    pub timeline: Timeline,
    /// How many older selected files were counted and not opened.
    pub unread: usize,
    pub warnings: Vec<Problem>,
}

pub(crate) fn is_by(author: Option<&str>, wanted: Option<&str>) -> bool {
    wanted.is_none_or(|wanted| {
        author.is_some_and(|author| author.eq_ignore_ascii_case(wanted.trim()))
    })
}

impl Selection {
    pub fn of(workspace: &Workspace, filters: &Filters) -> Result<Self> {
        let bound = |when: &Option<When>, edge| {
            when.as_ref().map(|when| workspace.bound(when, edge)).transpose()
        };
        Ok(Self {
            since: bound(&filters.since, Edge::Start)?,
            until: bound(&filters.until, Edge::End)?,
            kind: filters.kind.as_deref().map(str::to_lowercase),
            author: filters.author.clone(),
            journal: workspace.journal_named(filters.from_journal.as_deref())?,
        })
    }

    pub fn since(&self) -> Option<&Bound> {
        self.since.as_ref()
    }

    /// Whether a record is selected that counts from `start`.
    pub fn admits(
        &self,
        journal: usize,
        partition: &PartitionId,
        (kind, author): (&str, Option<&str>),
        start: Option<Timestamp>,
    ) -> bool {
        self.journal.is_none_or(|wanted| wanted == journal)
            && self.kind.as_deref().is_none_or(|wanted| wanted == kind)
            && is_by(author, self.author.as_deref())
            && self.since.as_ref().is_none_or(|since| since.compare(partition, start).is_ge())
            && self.until.as_ref().is_none_or(|until| until.compare(partition, start).is_le())
    }

    /// The first selected slot of each entry, oldest first.
    pub fn first_slots(&self, timeline: &Timeline) -> Vec<usize> {
        let mut seen = vec![false; timeline.entries.len()];
        let is_first = |slot: &usize| {
            let entry = timeline.entry(*slot);
            self.admits(
                entry.journal,
                &entry.partition,
                (&entry.kind, entry.author.as_deref()),
                timeline.slots[*slot].start,
            ) && !std::mem::replace(&mut seen[timeline.slots[*slot].entry], true)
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
        let mut partitions = view.partitions_between(self.since.as_ref(), until);
        partitions
            .retain(|partition| self.journal.is_none_or(|journal| journal == partition.journal));
        partitions.arrange_by_key(|partition| &partition.id);

        // A day well inside the range has all of its files selected, so they need only be counted.
        let zone = view.workspace.zone;
        let is_inside = |partition: &Partition, last: Timestamp| {
            let start = partition
                .id
                .day()
                .map(|day| zone.start_of(day))
                .filter(|_| self.kind.is_none() && self.author.is_none());
            start.is_some_and(|start| {
                start.plus(3 * DAY) < last
                    && self.since.as_ref().is_none_or(|since| since.instant < start.plus(-2 * DAY))
            })
        };
        let mut found = 0;
        let enough = limit.and_then(|limit| {
            partitions.iter().rev().filter(|partition| is_inside(partition, until.instant)).find(
                |partition| {
                    found += partition.contents(view.files()).files.len();
                    found >= limit
                },
            )
        });
        let last = enough.and_then(|partition| view.start_of(partition)).unwrap_or(Timestamp::MIN);
        let (counted, opened): (Vec<&Partition>, Vec<&Partition>) =
            partitions.iter().partition(|partition| is_inside(partition, last));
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
    /// The same, with its age counted from another day.
    pub(crate) fn seen_from(&self, today: NaiveDate) -> Self {
        let newest = self.newest.as_ref().and_then(|newest| newest.parse().ok());
        Self { newest_age: newest.map(|day| age_of_day(day, today)), ..self.clone() }
    }

    pub(crate) fn of(view: &View) -> Self {
        let has_entries =
            |partition: &&Partition| !partition.contents(view.files()).files.is_empty();
        let newest = view
            .catalog()
            .series()
            .filter_map(|series| series.iter().rfind(has_entries))
            .map(|partition| &partition.id)
            .max();
        Self {
            folders: view
                .workspace
                .trusted_journals()
                .map(|journal| journal.folder.clone())
                .collect(),
            partitions: view.catalog().partitions.len(),
            undated: view.catalog().undated(),
            newest: newest.map(PartitionId::to_string),
            newest_age: newest.and_then(PartitionId::day).map(|day| age_of_day(day, view.today())),
        }
    }
}
