//! What the ledger says about follow-ups: closed, reopened, kept or claimed.

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Item, extract::Extractor};
use crate::{
    base::{Json, Result, path},
    host::Then,
    journal::{Entry, EntryFile, Moment, Timeline, View},
    ledger::{self, Ledger, Op, Record, Space},
    matcher::Language,
    query::Query,
    time::{Horizon, JournalPosition, Timestamp},
};

/// Starts the key of a `keep` that is about a whole entry; the rest is its path.
pub(crate) const ENTRY_KEY: &str = "entry:";

/// An agent's hold on a follow-up.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Claim {
    pub agent: Option<String>,
    pub since: Timestamp,
    pub until: Timestamp,
}

/// What an agent noted when it gave a follow-up back.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Attempt {
    pub agent: Option<String>,
    pub at: Timestamp,
    pub note: String,
}

/// A horizon that a mark has set.
#[derive(Debug, Clone)]
pub(crate) struct Kept {
    pub horizon: Horizon,
    /// Whether the file that it waits for has changed.
    pub ended: bool,
    partition: String,
    path: String,
}

pub(crate) struct Marks {
    /// For each journal, its ledger and the claims that its repository's worktrees share.
    ledgers: Vec<[Ledger; 2]>,
    /// By journal and key.
    kept: FxHashMap<(usize, String), Kept>,
    moment: Moment,
}

impl Marks {
    pub fn open(view: &Query) -> Result<Self> {
        let (host, known_at) = (view.workspace.host, view.moment.known_at);
        let mut marks =
            Self { ledgers: Vec::new(), kept: FxHashMap::default(), moment: view.moment.clone() };
        for index in 0..view.workspace.journals.len() {
            let own = view.ledger(index)?.clone();
            let latest =
                |key: &str, records: &[Record], found: &mut Vec<_>| {
                    found.extend(records.last().and_then(|record| {
                        Some(((index, key.to_owned()), Kept::of(view, record)?))
                    }));
                };
            marks.kept.extend(own.collect(host, (Space::Horizons, ""), latest)?);
            marks.ledgers.push([
                own,
                view.inputs.shared_claims(&view.workspace.journals[index].folder, known_at)?,
            ]);
        }
        Ok(marks)
    }

    /// The marks of one journal as a writer sees them, under the lock.
    pub fn for_writing(journal: usize, own_and_shared: [Ledger; 2], now: Timestamp) -> Self {
        let mut ledgers = vec![<[Ledger; 2]>::default(); journal + 1];
        ledgers[journal] = own_and_shared;
        Self { ledgers, kept: FxHashMap::default(), moment: Moment::present(now) }
    }

    /// Every mark on an id, in order.
    pub fn all_on(&self, journal: usize, space: Space, id: &str) -> Result<Vec<Record<'_>>> {
        let mut records = Vec::new();
        for ledger in self.ledgers[journal].iter().filter(|ledger| !ledger.is_empty()) {
            records.append(&mut ledger.records(space, id)?);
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
        let (at, present) = (&self.moment.at, self.moment.known_at_or_now());
        let mut records = Vec::new();
        for id in item.ids() {
            records.append(&mut self.all_on(journal, Space::Marks, id)?);
        }
        ledger::put_in_order(&mut records);
        records.retain(|record| {
            // A mark stamped by a clock that runs ahead counts at once, unless it is a claim.
            let has_begun = record.from <= at.instant
                || (at.instant >= present && !record.dated && record.op != Op::Claim);
            has_begun
                && record.subject.as_ref().is_none_or(|subject| occurrence <= subject.occurrence)
        });
        Ok(records)
    }

    /// Who holds an item, and who has tried, given the marks on it and its earlier repeats.
    pub fn lease(&self, mut records: Vec<Record>) -> (Option<Claim>, Vec<Attempt>) {
        ledger::put_in_order(&mut records);
        let (mut holder, mut attempts) = (None::<Claim>, Vec::new());
        for record in &records {
            let agent = record.agent.map(str::to_owned);
            match (record.op, &mut holder) {
                (Op::Claim, Some(held)) if record.from < held.until => {
                    let is_renewal = agent.is_some() && held.agent == agent;
                    held.until = if is_renewal { record.to } else { held.until };
                }
                (Op::Claim, _) => {
                    holder = Some(Claim { agent, since: record.from, until: record.to })
                }
                (Op::Release, _) => {
                    let released = record.value.map(|name| Json::stored(name).plain().into_owned());
                    holder.take_if(|held| held.agent == released);
                    attempts.extend(record.note.map(|note| Attempt {
                        agent,
                        at: record.from,
                        note: note.to_owned(),
                    }));
                }
                (Op::Done | Op::Drop, _) => holder = None,
                _ => {}
            }
        }
        (holder.filter(|held| self.moment.at.instant < held.until), attempts)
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

    /// The files, however old, in which a mark keeps an item live that nothing has ticked or closed.
    pub fn kept_sources<'v>(&self, view: &'v View) -> Result<Vec<EntryFile<'v>>> {
        if self.kept.is_empty() {
            return Ok(Vec::new());
        }
        let partitions = view.partitions_between(None, &view.moment.at);
        let partitions: FxHashMap<_, _> = partitions
            .into_iter()
            .map(|partition| ((partition.journal, partition.id.to_string()), partition))
            .collect();
        let mut sources = Vec::new();
        for ((journal, _), kept) in self.kept.iter().filter(|(_, kept)| !kept.ended) {
            let Some(partition) = partitions.get(&(*journal, kept.partition.clone())) else {
                continue;
            };
            let written = JournalPosition { day: partition.id.day(), rank: partition.rank };
            if kept.horizon.last_day(written).is_some_and(|last| last < view.today()) {
                continue;
            }
            let all = view.sources(&[partition]);
            let named =
                all.iter().find(|source| source.path == kept.path).map(|source| vec![*source]);
            sources.extend(named.unwrap_or(all));
        }
        sources.sort_unstable_by_key(EntryFile::key);
        sources.dedup_by_key(|source| source.key());

        let timeline = Timeline::new(view, view.load(&sources).entries);
        let (mut unfinished, mut occurrences) = (FxHashSet::default(), FxHashMap::default());
        let mut extractor = Extractor::new(Language::of(&timeline));
        for slot in 0..timeline.slots.len() {
            let entry = timeline.entry(slot);
            let is_endless =
                !view.workspace.config.horizon(&entry.kind, &entry.partition).is_finite();
            for item in extractor
                .items_of(&timeline, slot, &|journal, id| self.names(journal, id))
                .iter()
                .filter(|item| is_endless || self.kept_item(entry, item).is_some())
            {
                let occurrence = occurrences
                    .entry((entry.journal, item.id.clone()))
                    .and_modify(|count| *count += 1)
                    .or_insert(1);
                if ruling(&self.on(entry.journal, item, *occurrence)?)
                    .map_or(!item.ticked, |mark| mark.op == Op::Reopen)
                {
                    unfinished.insert(entry.path.as_str());
                }
            }
        }
        sources.retain(|source| unfinished.contains(source.path));
        Ok(sources)
    }
}

/// The latest mark that says whether an item is closed.
pub(crate) fn ruling<'r, 'a>(marks: &'r [Record<'a>]) -> Option<&'r Record<'a>> {
    marks.iter().rfind(|mark| matches!(mark.op, Op::Done | Op::Drop | Op::Reopen))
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
