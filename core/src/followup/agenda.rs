//! Which follow-ups `next` lists, and in what order.

use std::cmp::Reverse;

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Item, Status,
    board::Board,
    report::FollowUp,
    tracked::{ItemIndex, Lineage},
    window::Scope,
};
use crate::{
    base::{Arrange, Problem, Result, within_limit},
    journal::{Checkout, Survey, View, is_by},
    markdown::planning::USUAL_PRIORITY,
    time::{JournalPosition, Timestamp, age_of_day},
};

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Agenda {
    pub at: Timestamp,
    pub known_at: Timestamp,
    /// For an earlier `known_at`, the commit from which each journal was read.
    pub commits: Vec<Checkout>,
    pub items: Vec<FollowUp>,
    /// How many more items the limit left out.
    pub omitted: usize,
    /// How many there are of each status, listed or not. Repeats count once unless `all` is set.
    pub counts: Counts,
    /// The open ones whose last day this is.
    pub expiring: Vec<Mention>,
    /// The expired ones that were counted, newest first. A limit applies to these two lists too.
    pub expired: Vec<Mention>,
    /// A value for `since` that lists the expired ones that were counted.
    pub expired_since: Option<String>,
    /// Set after a long pause: the items are those that were open at the newest entry.
    pub paused: Option<Pause>,
    /// What the journal holds; given when nothing is listed.
    pub survey: Option<Survey>,
    /// With `claim`, whether an item was free.
    pub claimed: Option<bool>,
    pub warnings: Vec<Problem>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
pub struct Counts {
    pub open: usize,
    pub likely_done: usize,
    pub blocked: usize,
    pub deferred: usize,
    pub done: usize,
    pub dropped: usize,
    pub expired: usize,
    /// Of the open, those that could be claimed now.
    pub ready: usize,
    /// Of the open, those whose last day this is.
    pub expiring: usize,
    /// Of the done, those that only inference closed. `review` lists them.
    pub unconfirmed: usize,
    /// All that `review` lists.
    pub to_review: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Pause {
    /// The day of the newest entry.
    pub date: NaiveDate,
    pub age: String,
}

/// A follow-up in short.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
pub struct Mention {
    pub id: String,
    pub text: String,
    pub path: String,
    pub line: u32,
}

impl Counts {
    fn add(&mut self, status: Status) {
        *match status {
            Status::Open => &mut self.open,
            Status::LikelyDone => &mut self.likely_done,
            Status::Blocked => &mut self.blocked,
            Status::Deferred => &mut self.deferred,
            Status::Done => &mut self.done,
            Status::Dropped => &mut self.dropped,
            Status::Expired => &mut self.expired,
        } += 1;
    }
}

/// Which of a board's items are wanted, besides what its scope says.
#[derive(Default)]
pub(crate) struct AgendaFilter<'f> {
    /// Every occurrence, whatever its status.
    pub all: bool,
    /// Those with evidence that nobody has judged, likeliest first.
    pub for_review: bool,
    /// Those that could be claimed now.
    pub ready: bool,
    /// Those that this agent holds.
    pub holder: Option<Option<&'f str>>,
    pub author: Option<&'f str>,
    pub kind: Option<&'f str>,
    pub journal: Option<usize>,
}

/// The items to list, in order, and the counts of all.
#[derive(Default)]
pub(crate) struct Choice {
    pub listed: Vec<(ItemIndex, Status)>,
    counts: Counts,
    expiring: Vec<ItemIndex>,
    /// The last is shown first.
    expired: Vec<ItemIndex>,
    paused: Option<NaiveDate>,
}

impl Board {
    /// Less is sooner: by priority and due date, then the steps of specs in written order.
    pub(crate) fn urgency(&self, index: ItemIndex) -> impl Ord + use<> {
        let Lineage { priority, due, step, .. } = self[index].lineage;
        (
            priority.unwrap_or(USUAL_PRIORITY),
            due.unwrap_or(NaiveDate::MAX),
            step.map_or(usize::MAX, |step| step.0),
        )
    }
}

impl Choice {
    /// Chooses from a board that was read with `scope`.
    pub fn of(view: &View, board: &Board, scope: &Scope, filter: &AgendaFilter) -> Self {
        let (path, since) = (scope.named.as_deref(), scope.since.as_ref());
        let is_usual = !filter.all && since.is_none() && path.is_none();
        let mut choice = Self {
            paused: board.window.paused_since(view).filter(|_| is_usual),
            ..Self::default()
        };
        board.window.skipped.iter().for_each(|status| choice.counts.add(*status));
        let end_of_day = view.workspace.zone.end_of(view.today());
        for (index, item) in board.iter() {
            let entry = board.entry(index);
            let is_selected = filter.journal.is_none_or(|journal| journal == entry.journal)
                && filter.kind.is_none_or(|kind| kind.eq_ignore_ascii_case(&entry.kind))
                && is_by(board.author(index), filter.author)
                && path.map_or(filter.all || item.next.is_none(), |path| path == entry.path);
            if !is_selected {
                continue;
            }
            if let Some(status) = choice.listed_status(board, scope, index) {
                choice.counts.add(status);
                let inferred = item.inferred().filter(|_| status != Status::Expired);
                let needs_review = inferred.is_some_and(|inferred| inferred.score.is_some());
                choice.counts.to_review += usize::from(needs_review);
                choice.counts.unconfirmed += usize::from(needs_review && status == Status::Done);
                let claim = &board[board.latest_repeat(index)].lease.claim;
                let is_ready = status == Status::Open && claim.is_none();
                choice.counts.ready += usize::from(is_ready);
                if status == Status::Open && item.span.expires == Some(end_of_day) {
                    choice.expiring.push(index);
                    choice.counts.expiring += 1;
                }
                let is_listed = (filter.all
                    || if filter.for_review { needs_review } else { !status.is_closed() })
                    && (is_ready || !filter.ready)
                    && filter.holder.is_none_or(|agent| {
                        claim.as_ref().is_some_and(|claim| claim.agent.as_deref() == agent)
                    });
                choice.listed.extend(is_listed.then_some((index, status)));
            } else if item.status() == Some(Status::Expired)
                && item.next.is_none()
                && since.is_none()
            {
                choice.counts.add(Status::Expired);
                choice.expired.push(index);
            }
        }
        let newest_first = |item: &Item| path.is_none().then_some(Reverse(item.slot));
        choice
            .listed
            .arrange_by_key(|&(index, _)| (newest_first(&board[index]), board[index].line));
        // Open items come first, so that a limit cuts the others.
        if !filter.all && path.is_none() {
            choice.listed.arrange_by_key(|&(index, status)| (status as u8, board.urgency(index)));
        }
        if filter.for_review {
            choice.listed.arrange_by_key(|(index, _)| {
                Reverse(board[*index].inferred().and_then(|inferred| inferred.score))
            });
        }
        choice
    }

    /// For a reader who will see only the first few.
    pub fn put_guesses_last(&mut self, board: &Board) {
        let is_guess = |index: ItemIndex| {
            let Lineage { priority, due, .. } = board[index].lineage;
            board[index].is_guess && priority.is_none() && due.is_none()
        };
        self.listed.arrange_by_key(|&(index, status)| (status as u8, is_guess(index)));
        self.expired.arrange_by_key(|index| !is_guess(*index));
    }

    /// `None` for an item that is past its horizon and was not asked for.
    fn listed_status(&self, board: &Board, scope: &Scope, index: ItemIndex) -> Option<Status> {
        let (item, entry, window) = (&board[index], board.entry(index), &board.window);
        let was_live = |day| {
            let then = JournalPosition { day: Some(day), ..window.present(item.slot) };
            item.span.horizon.is_finite() && item.span.horizon.covers(entry.last_position(), then)
        };
        if self.paused.is_some_and(was_live) {
            return item.status_while_live();
        }
        let start = window.timeline.slots[item.slot].start;
        let is_asked_for = scope.named.is_some()
            || scope
                .since
                .as_ref()
                .is_some_and(|since| since.compare(&entry.partition, start).is_ge());
        item.status().filter(|_| item.span.live || is_asked_for)
    }

    pub fn into_agenda(self, view: &View, board: &Board, limit: Option<usize>) -> Result<Agenda> {
        let shown = &self.listed[..within_limit(self.listed.len(), limit)];
        let items = shown.iter().map(|&(index, status)| board.report(view, index, status));
        let mention = |index: &ItemIndex| Mention {
            id: board[*index].id.clone(),
            text: board[*index].text.clone(),
            path: board.entry(*index).path.clone(),
            line: board[*index].line,
        };
        let most = limit.filter(|limit| *limit > 0).unwrap_or(usize::MAX);
        Ok(Agenda {
            expiring: self.expiring.iter().take(most).map(mention).collect(),
            expired: self.expired.iter().rev().take(most).map(mention).collect(),
            at: view.at(),
            known_at: view.moment.known_at_or_now(),
            commits: view.commits()?,
            items: items.collect::<Result<_>>()?,
            omitted: self.listed.len() - shown.len(),
            counts: self.counts,
            expired_since: self
                .expired
                .iter()
                .min()
                .map(|item| board.entry(*item).partition.to_string()),
            paused: self.paused.map(|date| Pause { date, age: age_of_day(date, view.today()) }),
            survey: self.listed.is_empty().then(|| Survey::of(view)),
            claimed: None,
            warnings: board.window.warnings.clone(),
        })
    }
}
