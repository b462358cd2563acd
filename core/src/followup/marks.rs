//! What the ledger says about follow-ups: closed, reopened, kept or claimed.

use std::sync::{
    Arc,
    atomic::{AtomicI64, Ordering},
};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Item;
use crate::{
    base::{Arrange, Json, Result, path},
    host::{Host, Then},
    journal::{Entry, Moment, Timeline, View},
    ledger::{self, Ledger, Op, Record, Space},
    query::{Inputs, Live, Query},
    time::{HOUR, Horizon, Timestamp},
};

/// Starts the key of a `keep` that is about a whole entry; the rest is its path.
pub(crate) const ENTRY_KEY: &str = "entry:";
/// How far ahead another machine's clock may be for its claim to count already.
const CLOCK_SKEW: i64 = HOUR;

/// A horizon that a mark has set.
#[derive(Debug, Clone)]
pub(crate) struct Kept {
    pub horizon: Horizon,
    /// Whether the file that it waits for has changed.
    pub ended: bool,
    pub partition: String,
    pub path: String,
}

#[derive(Clone)]
pub(crate) struct Marks {
    /// For each journal, its ledger and the marks that its repository's worktrees share.
    ledgers: Vec<[Ledger; 2]>,
    /// By journal and key.
    pub(super) kept: Arc<FxHashMap<(usize, String), Kept>>,
    moment: Moment,
    /// The commits from just before a revert. Of the marks in them, only those that are still here count.
    undone: Vec<String>,
    /// The ids of the repeats that this checkout has, so that their echoes can be left out.
    repeats: Arc<FxHashSet<String>>,
    /// The first time after `at` at which a mark that was asked for begins or ends.
    next_change: Arc<AtomicI64>,
}

impl Marks {
    pub fn open(view: &Query) -> Result<Self> {
        let (mut ledgers, mut latest) = (Vec::new(), Vec::new());
        for (index, journal) in view.workspace.journals.iter().enumerate() {
            let shared = view.inputs.shared_marks(&journal.folder, view.moment.known_at, &[])?;
            ledgers.push([view.ledger(index)?.clone(), shared]);
            let last = |key: &str, records: &[Record], found: &mut Vec<_>| {
                let kept = |record: &Record| {
                    Some((record.order(), (index, key.to_owned()), Kept::of(view, record)?))
                };
                found.extend(records.last().and_then(kept));
            };
            for ledger in &ledgers[index] {
                latest.append(&mut ledger.collect(
                    view.workspace.host,
                    (Space::Horizons, ""),
                    last,
                )?);
            }
        }
        latest.arrange_by_key(|(order, ..)| *order);
        let kept = Arc::new(latest.into_iter().map(|(_, key, kept)| (key, kept)).collect());
        Ok(Self {
            ledgers,
            kept,
            moment: view.moment.clone(),
            undone: Vec::new(),
            repeats: Arc::default(),
            next_change: Arc::new(i64::MAX.into()),
        })
    }

    /// Leaves out the shared marks that a revert in the timeline took out of this branch.
    pub(super) fn heed_reverts(&mut self, view: &Query, timeline: &Timeline) -> Result<()> {
        let commits = timeline.entries.iter().filter_map(|entry| entry.commit.as_ref());
        let reverts =
            commits.filter(|commit| commit.changes_journal && commit.reverted().next().is_some());
        self.undone = reverts.filter_map(|commit| commit.parents.first().cloned()).collect();
        for ([_, shared], journal) in self.ledgers.iter_mut().zip(&view.workspace.journals) {
            if !self.undone.is_empty() {
                *shared = view.inputs.shared_marks(
                    &journal.folder,
                    view.moment.known_at,
                    &self.undone,
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn know_repeats(&mut self, ids: FxHashSet<String>) {
        self.repeats = ids.into();
    }

    /// The same with one journal's marks as a writer sees them, under the lock.
    pub fn for_writing(
        &self,
        host: &dyn Host,
        (journal, folder): (usize, &str),
        own: Ledger,
        now: Timestamp,
    ) -> Result<Self> {
        let mut marks = Self { moment: Moment::present(now), ..self.clone() };
        marks.ledgers[journal] = [own, Live(host).shared_marks(folder, None, &self.undone)?];
        Ok(marks)
    }

    pub fn at(&self) -> Timestamp {
        self.moment.at.instant
    }

    pub fn next_change(&self) -> Timestamp {
        Timestamp::from_micros(self.next_change.load(Ordering::Relaxed))
    }

    /// Every mark on an id, in order.
    pub fn all_on(&self, journal: usize, space: Space, id: &str) -> Result<Vec<Record<'_>>> {
        let mut records = Vec::new();
        for (ledger, is_elsewhere) in self.ledgers[journal].iter().zip([false, true]) {
            if !ledger.is_empty() {
                records.extend(
                    ledger
                        .records(space, id)?
                        .into_iter()
                        .map(|record| Record { is_elsewhere, ..record }),
                );
            }
        }
        ledger::put_in_order(&mut records);
        Ok(records)
    }

    /// Whether any mark is on an id. A failure to read shows when the marks are asked for.
    pub fn names(&self, journal: usize, id: &str) -> bool {
        self.all_on(journal, Space::Marks, id).map_or(true, |marks| !marks.is_empty())
            || (!self.kept.is_empty() && self.kept.contains_key(&(journal, id.to_owned())))
    }

    /// The marks that apply to one occurrence of an item, in order.
    pub fn on(&self, journal: usize, item: &Item, occurrence: u32) -> Result<Vec<Record<'_>>> {
        self.on_ids(journal, item.ids(), occurrence)
    }

    fn on_ids<'i>(
        &self,
        journal: usize,
        ids: impl Iterator<Item = &'i str>,
        occurrence: u32,
    ) -> Result<Vec<Record<'_>>> {
        let (at, present) = (self.at(), self.moment.known_at_or_now());
        let mut records = Vec::new();
        for id in ids {
            records.append(&mut self.all_on(journal, Space::Marks, id)?);
        }
        ledger::put_in_order(&mut records);
        records.retain(|record| {
            let times = [record.from.plus(-CLOCK_SKEW), record.from, record.to];
            if let Some(time) =
                times.into_iter().find(|time| *time > at).filter(|time| *time < Timestamp::MAX)
            {
                self.next_change.fetch_min(time.micros(), Ordering::Relaxed);
            }
            // A mark stamped by a clock that runs ahead counts at once, but a claim only within limits.
            let has_begun = record.from <= at
                || (at >= present
                    && !record.dated
                    && (record.op != Op::Claim || record.from <= at.plus(CLOCK_SKEW)));
            has_begun
                && record.subject.as_ref().is_none_or(|subject| occurrence <= subject.occurrence)
                && record.source.is_none_or(|repeat| !self.repeats.contains(repeat))
        });
        Ok(records)
    }

    /// The mark that closes an id, if that is the last word on it.
    pub fn closing(&self, journal: usize, id: &str) -> Result<Option<Record<'_>>> {
        let marks = self.on_ids(journal, std::iter::once(id), 1)?;
        Ok(marks.into_iter().rfind(is_ruling).filter(|mark| mark.op != Op::Reopen))
    }

    /// The horizon that a mark gives to an item.
    pub fn kept_item(&self, entry: &Entry, item: &Item) -> Option<&Kept> {
        item.ids()
            .filter(|_| !self.kept.is_empty())
            .find_map(|id| self.kept.get(&(entry.journal, id.to_owned())))
    }

    /// The mark that lets an entry's kind have a horizon with no end. It holds for the entry's
    /// whole partition, so that the file can be renamed.
    pub fn kept_entry(&self, entry: &Entry) -> Option<&Kept> {
        let partition = entry.partition.to_string();
        let nearby = self.kept.iter().filter(|((journal, key), kept)| {
            *journal == entry.journal && key.starts_with(ENTRY_KEY) && kept.partition == partition
        });
        let renamed = || nearby.map(|(_, kept)| kept).min_by_key(|kept| (kept.ended, &kept.path));
        self.kept.get(&(entry.journal, [ENTRY_KEY, &entry.path].concat())).or_else(renamed)
    }
}

/// The latest mark that says whether an item is closed.
pub(crate) fn ruling<'r, 'a>(marks: &'r [Record<'a>]) -> Option<&'r Record<'a>> {
    marks.iter().rfind(|mark| is_ruling(mark))
}

fn is_ruling(mark: &Record) -> bool {
    matches!(mark.op, Op::Done | Op::Drop | Op::Reopen)
}

/// Whether a file, at the view's `at`, was no longer what a mark saw.
fn has_changed(view: &View, file: &str, mark: &Record) -> bool {
    let (workspace, at) = (&view.workspace, view.at());
    let was_the_same = || {
        let history = workspace.host.history(path::parent(file)).ok()??;
        let (step, _) = Then { time: at, now: workspace.host.environment().now, by_stamp: true }
            .held(history.as_ref())
            .ok()??;
        Some(
            step.time < mark.from
                || history.tree(&step.commit).ok()?.hash(file).as_deref() == mark.source_hash,
        )
    };
    workspace.source_hash(file).as_deref() != mark.source_hash
        && !workspace.is_pointer(file)
        && !(at < view.moment.known_at_or_now()
            && workspace.is_inside(file)
            && was_the_same() == Some(true))
}

impl Kept {
    fn of(view: &View, record: &Record) -> Option<Self> {
        let horizon: Horizon = Json::stored(record.value?).plain().parse().ok()?;
        let ended = match &horizon {
            Horizon::UntilChanged(file) => has_changed(view, file, record),
            _ => false,
        };
        let subject = record.subject.as_ref()?;
        Some(Self {
            horizon,
            ended,
            partition: subject.partition.clone(),
            path: subject.path.clone(),
        })
    }
}
