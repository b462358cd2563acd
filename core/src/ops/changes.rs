//! What became known since a time.

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EntrySummary, FactChange, within_limit};
use crate::{
    Checkout, Code, FollowUp, Result, Timestamp,
    entry::Source,
    followup::{board::Board, window::Reach},
    history::TooEarly,
    host::Host,
    ledger::{Ledger, Record, Space},
    moment::{Clocks, Moment},
    selection::{Filters, Selection},
    timeline::Timeline,
    view::View,
    when::When,
};

/// Say what became known since a time: entries, facts and closed follow-ups
#[derive(Debug, Clone, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ChangesRequest {
    /// The system time to compare with (default: 24 hours before `known_at`)
    #[arg(long, value_name = "TIME")]
    pub since: Option<When>,
    /// The most changes of each sort to give; 0 for all
    #[arg(short = 'n', long)]
    pub limit: Option<usize>,
    #[command(flatten)]
    #[serde(flatten)]
    pub clocks: Clocks,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Changes {
    pub at: Timestamp,
    pub known_at: Timestamp,
    pub since: Timestamp,
    /// False outside git, where only entries dated from `since` on can be told to be new.
    pub from_history: bool,
    /// The commit that each journal was at then.
    pub commits: Vec<Checkout>,
    /// Newest first.
    pub entries: Vec<EntryChange>,
    pub facts: Vec<FactChange>,
    /// The follow-ups that have been finished or dropped since.
    pub closed: Vec<FollowUp>,
    /// How many more the limit left out.
    pub omitted: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum EntryChangeKind {
    Added,
    /// Added, with a date before that of `since`.
    Backdated,
    Edited,
    Removed,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct EntryChange {
    pub change: EntryChangeKind,
    #[serde(flatten)]
    pub entry: EntrySummary,
}

fn summaries(view: &View, sources: &[Source]) -> Result<Vec<EntrySummary>> {
    let timeline = Timeline::new(view, view.load(sources).entries);
    let slots = Selection::of(&view.workspace, &Filters::default())?.first_slots(&timeline);
    Ok(slots.into_iter().rev().map(|slot| EntrySummary::of(view, &timeline, slot)).collect())
}

fn changed_entries(then: &View, now: &View) -> Result<Vec<EntryChange>> {
    let old = then.sources(&then.catalog.shelves.iter().collect::<Vec<_>>());
    let new = now.sources(&now.catalog.shelves.iter().collect::<Vec<_>>());
    let old_digests: FxHashMap<&str, u64> =
        old.iter().map(|source| source.path).zip(crate::digests::of(then, &old)).collect();
    let differs = |(source, digest): &(&Source, u64)| old_digests.get(source.path) != Some(digest);
    let changed: Vec<Source> = new
        .iter()
        .zip(crate::digests::of(now, &new))
        .filter(differs)
        .map(|(source, _)| *source)
        .collect();
    let present: FxHashSet<&str> = new.iter().map(|source| source.path).collect();
    let removed: Vec<Source> =
        old.iter().filter(|source| !present.contains(source.path)).copied().collect();

    let classify = |entry: EntrySummary| {
        let change = match entry.date {
            _ if old_digests.contains_key(entry.path.as_str()) => EntryChangeKind::Edited,
            Some(day) if day < then.today() => EntryChangeKind::Backdated,
            _ => EntryChangeKind::Added,
        };
        EntryChange { change, entry }
    };
    let then_by_now = View::at_moment(then.workspace.clone(), now.moment.clone());
    let removed = summaries(&then_by_now, &removed)?
        .into_iter()
        .map(|entry| EntryChange { change: EntryChangeKind::Removed, entry });
    Ok(summaries(now, &changed)?.into_iter().map(classify).chain(removed).collect())
}

/// Those that were open then, or stand in an entry that has changed, and are closed now.
fn closed_since(then: &View, now: &View, entries: &[EntryChange]) -> Result<Vec<FollowUp>> {
    let changed: FxHashSet<String> =
        entries.iter().map(|change| change.entry.path.clone()).collect();
    let before = Board::read(then, &Reach { paths: changed.clone(), ..Reach::default() })?;
    let mut paths = changed.clone();
    let mut was_closed = FxHashMap::default();
    for (index, fate) in before.fates.iter().enumerate() {
        if let Some(status) = fate.status() {
            was_closed
                .insert((before.items[index].id.as_str(), fate.occurrence), status.is_closed());
            paths.extend((!status.is_closed()).then(|| before.entry(index).path.clone()));
        }
    }
    let board = Board::read(now, &Reach { paths, ..Reach::default() })?;
    let mut closed = Vec::new();
    for (index, fate) in
        board.fates.iter().enumerate().rev().filter(|(_, fate)| fate.next.is_none())
    {
        let item = &board.items[index];
        let was_open = |index: usize| {
            was_closed
                .get(&(board.items[index].id.as_str(), board.fates[index].occurrence))
                .map(|closed| !closed)
        };
        let is_news = was_open(index).unwrap_or_else(|| {
            // A box that was written already ticked was never open.
            (changed.contains(&board.entry(index).path) && !item.ticked)
                || fate.previous.and_then(was_open) == Some(true)
        });
        if let Some(status) = fate.status().filter(|status| status.is_closed() && is_news) {
            closed.push(board.report(now, index, status)?);
        }
    }
    Ok(closed)
}

impl ChangesRequest {
    pub(super) fn answer(&self, host: &dyn Host) -> Result<Changes> {
        let now = View::open(host, &self.clocks)?;
        let known_at = now.moment.known_at_or_now();
        let since = now.moment.start_of_comparison(&now.workspace, self.since.as_ref())?;
        let moment = Moment { at: since.into(), known_at: Some(since), now: now.moment.now };
        let (then, from_history) = match now.workspace.as_known(since, TooEarly::NothingKnown) {
            Err(error) if error.code == Code::NoHistory => {
                (View::at_moment(now.workspace.clone(), moment), false)
            }
            workspace => (View::at_moment(workspace?, moment), true),
        };
        let mut entries = if from_history {
            changed_entries(&then, &now)?
        } else {
            let filters = Filters { since: Some(since.into()), ..Filters::default() };
            let listed =
                super::ListRequest { filters, ..Default::default() }.answer_in(&now)?.entries;
            listed
                .into_iter()
                .map(|entry| EntryChange { change: EntryChangeKind::Added, entry })
                .collect()
        };
        let mut closed = closed_since(&then, &now, &entries)?;
        let ledger = Ledger::open(host, &now.workspace.journals[0].folder, now.moment.known_at)?;
        let changed = |key: &str, records: &[Record], changes: &mut Vec<FactChange>| {
            FactChange::since(since, key, records, changes)
        };
        let mut facts = ledger.collect(host, (Space::Facts, ""), now.moment.known_at, changed)?;

        let total = entries.len() + facts.len() + closed.len();
        entries.truncate(within_limit(entries.len(), self.limit));
        facts.truncate(within_limit(facts.len(), self.limit));
        closed.truncate(within_limit(closed.len(), self.limit));
        let omitted = total - entries.len() - facts.len() - closed.len();
        Ok(Changes {
            at: now.at(),
            known_at,
            since,
            from_history,
            commits: then.commits(),
            entries,
            facts,
            closed,
            omitted,
        })
    }
}
