//! What became known since a time.

use rustc_hash::{FxHashMap, FxHashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::list::{EntrySummary, ListRequest};
use crate::{
    base::{ContentHash, Result, within_limit},
    fact::FactChange,
    followup::{Board, FollowUp, ItemIndex, Scope},
    host::Then,
    journal::{
        Checkout, Clocks, EntryFile, Filters, Journal, Moment, Selection, Timeline, View,
        WithoutHistory, digests,
    },
    query::{Inputs, Query},
    time::{Timestamp, When},
};

/// Say what became known since a time: entries, facts and closed follow-ups
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct ChangesRequest {
    /// The system time to compare with (default: 24 hours before `known_at`)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TIME"))]
    pub since: Option<When>,
    /// The most changes of each sort to give; 0 for all
    #[cfg_attr(feature = "arguments", arg(short = 'n', long))]
    pub limit: Option<usize>,
    #[cfg_attr(feature = "arguments", command(flatten))]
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

fn summaries(view: &View, sources: &[EntryFile]) -> Result<Vec<EntrySummary>> {
    let timeline = Timeline::new(view, view.load(sources).entries);
    let slots = Selection::of(&view.workspace, &Filters::default())?.first_slots(&timeline);
    Ok(slots.into_iter().rev().map(|slot| EntrySummary::of(view, &timeline, slot)).collect())
}

fn changed_entries(then: &View, now: &View) -> Result<Vec<EntryChange>> {
    let old = then.sources(&then.catalog().partitions.iter().collect::<Vec<_>>());
    let new = now.sources(&now.catalog().partitions.iter().collect::<Vec<_>>());
    let old_days: FxHashSet<_> =
        old.iter().map(|source| (source.path, source.partition.id.day())).collect();
    let old_versions: FxHashSet<_> =
        old.iter().map(|source| source.path).zip(digests::of(then, &old)).collect();
    let differs = |(source, digest): &(&EntryFile, ContentHash)| {
        !old_versions.contains(&(source.path, *digest))
    };
    let changed: Vec<EntryFile> =
        new.iter().zip(digests::of(now, &new)).filter(differs).map(|(source, _)| *source).collect();
    let present: FxHashSet<&str> = new.iter().map(|source| source.path).collect();
    let removed: Vec<EntryFile> =
        old.iter().filter(|source| !present.contains(source.path)).copied().collect();

    let classify = |entry: EntrySummary| {
        let change = match entry.date {
            day if [day, None].iter().any(|day| old_days.contains(&(&entry.path, *day))) => {
                EntryChangeKind::Edited
            }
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
fn closed_since(then: &Query, now: &Query, entries: &[EntryChange]) -> Result<Vec<FollowUp>> {
    let changed: FxHashSet<String> =
        entries.iter().map(|change| change.entry.path.clone()).collect();
    let before = Board::read(then, &Scope { paths: changed.clone(), ..Scope::default() })?;
    let mut paths = changed.clone();
    let mut was_closed = FxHashMap::default();
    for (index, item) in before.iter() {
        if let Some(status) = item.status() {
            was_closed.insert((item.id.as_str(), item.occurrence), status.is_closed());
            paths.extend((!status.is_closed()).then(|| before.entry(index).path.clone()));
        }
    }
    let ids =
        was_closed.iter().filter(|(_, closed)| !**closed).map(|((id, _), _)| (*id).to_owned());
    let board = Board::read(now, &Scope { paths, ..Scope::default() }.asking_about(ids.collect()))?;
    let mut closed = Vec::new();
    for (index, item) in board.iter().rev().filter(|(_, item)| item.next.is_none()) {
        let was_open = |index: ItemIndex| {
            was_closed
                .get(&(board[index].id.as_str(), board[index].occurrence))
                .map(|closed| !closed)
        };
        let is_news = was_open(index).unwrap_or_else(|| {
            // A box that was written already ticked was never open.
            (changed.contains(&board.entry(index).path) && !item.ticked)
                || item.previous.and_then(was_open) == Some(true)
        });
        if let Some(status) = item.status().filter(|status| status.is_closed() && is_news) {
            closed.push(board.report(now, index, status)?);
        }
    }
    Ok(closed)
}

impl ChangesRequest {
    /// The project at `since`, and whether git could tell its entries.
    fn earlier<'i>(&self, now: &Query<'i>, since: Timestamp) -> Result<(Query<'i>, bool)> {
        let then = Then {
            time: since,
            now: now.workspace.host.environment().now,
            by_stamp: self.clocks.by_stamp,
        };
        let is_in_git = |journal: &Journal| {
            let host = now.workspace.host;
            !host.is_ignored(&journal.folder) && !matches!(host.history(&journal.folder), Ok(None))
        };
        let from_history = now.workspace.trusted_journals().all(is_in_git);
        let workspace = match self.clocks.as_of {
            _ if !from_history => now.workspace.clone(),
            Some(_) => now.workspace.as_known(then, WithoutHistory::ByTheirDates)?,
            None => now.workspace.as_known(then, WithoutHistory::NothingAtFirst)?,
        };
        let moment = Moment {
            at: since.into(),
            known_at: Some(since),
            now: now.moment.now,
            then: Some(then),
        };
        Ok((Query::new(now.inputs, View::at_moment(workspace, moment)), from_history))
    }

    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Changes> {
        let now = Query::open(inputs, &self.clocks)?;
        let known_at = now.moment.known_at_or_now();
        let since = now.moment.start_of_comparison(&now.workspace, self.since.as_ref())?;
        let (then, from_history) = self.earlier(&now, since)?;
        let mut entries = if from_history {
            changed_entries(&then, &now)?
        } else {
            let filters = Filters { since: Some(since.into()), ..Filters::default() };
            let listed = ListRequest { filters, ..Default::default() }.answer_in(&now)?.entries;
            listed
                .into_iter()
                .map(|entry| EntryChange { change: EntryChangeKind::Added, entry })
                .collect()
        };
        let mut closed = closed_since(&then, &now, &entries)?;

        let mut facts = FactChange::between(now.workspace.host, then.facts()?, now.facts()?, "")?;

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
            commits: now.commits().and(then.commits())?,
            entries,
            facts,
            closed,
            omitted,
        })
    }
}
