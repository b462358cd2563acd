//! The shape of the journals on both clocks, found with few entries opened.

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Arrange, Result},
    cache,
    host::Host,
    journal::{Checkout, Clocks, Partition, Timeline, View, is_root},
    ledger::{Record, Space},
    query::{Inputs, Live, Query},
    redaction,
    time::{DAY, PartitionId, SECOND, Timestamp},
};

/// Count the entries of each partition
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct OverviewRequest {
    /// Also say when knowledge changed, which keys facts have had, and what is read
    #[cfg_attr(feature = "arguments", arg(long))]
    pub extent: bool,
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub clocks: Clocks,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Overview {
    pub at: Timestamp,
    pub known_at: Timestamp,
    /// For an earlier `known_at`, the commit from which each journal was read.
    pub commits: Vec<Checkout>,
    pub timezone: String,
    /// Those that have entries: days, then counters, each oldest first.
    pub partitions: Vec<PartitionCount>,
    pub extent: Option<Extent>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct PartitionCount {
    pub partition: String,
    pub is_day: bool,
    pub entries: usize,
}

/// All that was known by `known_at`, whatever `at` is.
#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Extent {
    /// Whether the root has settings or a journal's folder.
    pub is_project: bool,
    /// Whether git has every journal, so that `known_at` works on entries.
    pub has_history: bool,
    /// When the branch moved or the ledger was written to, oldest first.
    pub moments: Vec<Timestamp>,
    /// The days on which a fact's range starts or ends, oldest first.
    pub fact_days: Vec<NaiveDate>,
    /// Every key that has been written, with a value today or not.
    pub keys: Vec<String>,
    /// The folders and files that answers depend on.
    pub paths: Vec<String>,
}

impl OverviewRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Overview> {
        let view = Query::open(inputs, &self.clocks)?;
        Ok(Overview {
            at: view.at(),
            known_at: view.moment.known_at_or_now(),
            commits: view.commits()?,
            timezone: view.workspace.zone.to_string(),
            partitions: counts(&view),
            extent: self.extent.then(|| Extent::of(&view)).transpose()?,
        })
    }
}

/// Whether all of a partition's files count at `at`, so that they need not be opened.
fn is_past(view: &View, partition: &Partition) -> bool {
    match &partition.id {
        // A written UTC offset can move an entry out of its day.
        PartitionId::Day(day) => view.workspace.zone.start_of(*day).plus(3 * DAY) < view.at(),
        PartitionId::Counter(_) => {
            view.moment.at.counter.is_some() || view.at() >= view.moment.known_at_or_now()
        }
    }
}

fn counts(view: &View) -> Vec<PartitionCount> {
    let count = |partition: &Partition| {
        let sources = view.sources(&[partition]);
        if is_past(view, partition) {
            return sources.len();
        }
        let timeline = Timeline::new(view, view.load(&sources).entries);
        let has_begun = |entry: &usize| timeline.slots.iter().any(|slot| slot.entry == *entry);
        (0..timeline.entries.len()).filter(has_begun).count()
    };
    let mut partitions = view.partitions_between(None, &view.moment.at);
    partitions.arrange_by_key(|partition| &partition.id);
    partitions
        .chunk_by(|a, b| a.id == b.id)
        .map(|same| PartitionCount {
            partition: same[0].id.to_string(),
            is_day: same[0].id.day().is_some(),
            entries: same.iter().map(|partition| count(partition)).sum(),
        })
        .filter(|partition| partition.entries > 0)
        .collect()
}

fn paths_of(view: &Query) -> Result<Vec<String>> {
    let journals = view.workspace.journals.iter().map(|journal| journal.folder.clone());
    Ok(view.watched_files()?.into_iter().chain(journals).collect())
}

/// `Extent::paths` alone, for a server that watches them.
pub fn watched_paths(host: &dyn Host) -> Result<Vec<String>> {
    redaction::respecting(host, |host| {
        cache::retrying(host, || paths_of(&Query::current(&Live(host))?))
    })
}

impl Extent {
    fn of(view: &Query) -> Result<Self> {
        let (workspace, host) = (&view.workspace, view.workspace.host);
        let mut extent = Self {
            is_project: is_root(view.files()),
            has_history: true,
            paths: paths_of(view)?,
            ..Self::default()
        };
        let (mut stamps, mut edges) = (Vec::new(), Vec::new());
        for (index, journal) in workspace.journals.iter().enumerate() {
            let history = host.history(&journal.folder)?;
            extent.has_history &= history.is_some();
            if let Some(history) = history {
                let moves = [history.ancestry()?, history.reflog()?];
                stamps.extend(moves.iter().flatten().map(|step| step.time.plus(SECOND - 1)));
            }
            let ledger = view.ledger(index)?;
            for space in [Space::Facts, Space::Marks, Space::Horizons] {
                let is_fact = space == Space::Facts;
                let times = |key: &str, records: &[Record], found: &mut Vec<_>| {
                    let times = records.iter().map(|record| [record.stamp, record.from, record.to]);
                    found.push((key.to_owned(), times.collect::<Vec<_>>()));
                };
                for (key, times) in ledger.collect(host, (space, ""), times)? {
                    for [stamp, from, to] in times {
                        stamps.push(stamp);
                        edges.extend(to.as_end().into_iter().chain([from]).filter(|_| is_fact));
                    }
                    extent.keys.extend(is_fact.then_some(key));
                }
            }
        }
        stamps.retain(|stamp| *stamp <= view.moment.known_at_or_now());
        stamps.arrange();
        stamps.dedup();
        edges.arrange();
        extent.keys.arrange();
        extent.keys.dedup();
        extent.moments = stamps;
        extent.fact_days = edges.into_iter().map(|edge| workspace.zone.day_of(edge)).collect();
        extent.fact_days.dedup();
        Ok(extent)
    }
}
