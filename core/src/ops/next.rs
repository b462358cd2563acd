//! What is still to do.

use std::cmp::Reverse;

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{LeaseTerms, within_limit};
use crate::{
    Checkout, Code, Error, Result, Timestamp,
    followup::{Status, board::Board, report::FollowUp, window::Reach},
    horizon::Place,
    host::Host,
    moment::Clocks,
    problem::Problem,
    selection::Survey,
    time::age_of_day,
    view::View,
    when::{Edge, When},
};

/// List the follow-ups that are still to do, newest first
#[derive(Debug, Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct NextRequest {
    /// Only this entry's follow-ups, in written order
    pub path: Option<String>,
    /// Every occurrence inside its horizon, whatever its status
    #[arg(long)]
    pub all: bool,
    /// Also the expired ones that were written from this time on
    #[arg(long, value_name = "TIME")]
    pub since: Option<When>,
    /// Only those of entries of this kind
    #[arg(long)]
    pub kind: Option<String>,
    /// Only those of this journal
    #[arg(long, value_name = "NAME")]
    pub from_journal: Option<String>,
    /// Claim the first open one that is free, and give only that
    #[arg(long, conflicts_with_all = ["all", "at", "known_at"])]
    pub claim: bool,
    #[command(flatten)]
    #[serde(flatten)]
    pub lease: LeaseTerms,
    /// The most follow-ups to give; 0 for all
    #[arg(short = 'n', long)]
    pub limit: Option<usize>,
    #[command(flatten)]
    #[serde(flatten)]
    pub clocks: Clocks,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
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

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Counts {
    pub open: usize,
    pub likely_done: usize,
    pub done: usize,
    pub dropped: usize,
    pub expired: usize,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Pause {
    /// The day of the newest entry.
    pub date: NaiveDate,
    pub age: String,
}

impl Counts {
    fn add(&mut self, status: Status) {
        *match status {
            Status::Open => &mut self.open,
            Status::LikelyDone => &mut self.likely_done,
            Status::Done => &mut self.done,
            Status::Dropped => &mut self.dropped,
            Status::Expired => &mut self.expired,
        } += 1;
    }
}

impl NextRequest {
    /// For a request that claims, the listing from which it chooses.
    pub(super) fn listing(&self) -> Option<Self> {
        self.claim.then(|| Self { claim: false, ..self.clone() })
    }

    pub(super) fn answer(&self, host: &dyn Host) -> Result<Agenda> {
        if self.claim && (self.all || self.clocks.at.is_some() || self.clocks.known_at.is_some()) {
            return Err(Error::new(
                Code::Usage,
                "a claim is made now, on an open item, so it takes no `all`, `at` or `known_at`",
            ));
        }
        self.answer_in(&View::open(host, &self.clocks)?)
    }

    pub(crate) fn answer_in(&self, view: &View) -> Result<Agenda> {
        let path =
            self.path.as_deref().map(|name| view.find(name)).transpose()?.map(|source| source.path);
        let since = self
            .since
            .as_ref()
            .map(|since| view.workspace.bound(since, Edge::Start))
            .transpose()?;
        let reach = Reach {
            since,
            named: path.map(str::to_owned),
            paths: path.map(str::to_owned).into_iter().collect(),
        };
        self.agenda(view, &Board::read(view, &reach)?, &reach)
    }

    /// The answer from a board that was read with `reach`.
    pub(super) fn agenda(&self, view: &View, board: &Board, reach: &Reach) -> Result<Agenda> {
        let journal = view.workspace.journal_named(self.from_journal.as_deref())?;
        let (path, since) = (reach.named.as_deref(), &reach.since);
        let paused = board
            .window
            .paused_since(view)
            .filter(|_| !self.all && since.is_none() && path.is_none());

        let mut counts = Counts::default();
        let mut oldest_expired = None;
        let mut listed: Vec<(usize, Status)> = Vec::new();
        for (index, fate) in board.fates.iter().enumerate() {
            let (entry, slot) = (board.entry(index), board.items[index].slot);
            let is_selected = journal.is_none_or(|journal| journal == entry.journal)
                && self.kind.as_ref().is_none_or(|kind| kind.eq_ignore_ascii_case(&entry.kind))
                && path.map_or(self.all || fate.next.is_none(), |path| path == entry.path);
            let (Some(mut status), Some(verdict), true) =
                (fate.status(), &fate.verdict, is_selected)
            else {
                continue;
            };
            let start = board.window.timeline.slots[slot].start;
            let is_asked_for = path.is_some()
                || since
                    .as_ref()
                    .is_some_and(|since| since.compare(&entry.partition, start).is_ge());
            let was_live = |day| {
                fate.span.horizon.is_finite()
                    && fate.span.horizon.covers(
                        entry.place(),
                        Place { day: Some(day), ..board.window.present(slot) },
                    )
            };
            if paused.is_some_and(was_live) {
                status = verdict.status;
            } else if !fate.span.live && !is_asked_for {
                if status == Status::Expired && fate.next.is_none() && since.is_none() {
                    counts.add(status);
                    oldest_expired = oldest_expired.or(Some(&entry.partition));
                }
                continue;
            }
            counts.add(status);
            if self.all || !status.is_closed() {
                listed.push((index, status));
            }
        }

        // What a limit cuts should be what matters least.
        let rank = |status: Status| if self.all || path.is_some() { 0 } else { status as u8 };
        let newest_first = |index: usize| path.is_none().then(|| Reverse(board.items[index].slot));
        listed.sort_by_key(|&(index, status)| {
            (rank(status), newest_first(index), board.items[index].line)
        });
        let mut claim = None;
        if self.claim {
            listed.retain(|(_, status)| *status == Status::Open);
            let won =
                self.lease.claim_first(view, board, listed.iter().map(|(index, _)| *index))?;
            listed.retain(|(index, _)| won.as_ref().is_some_and(|(won, _)| won == index));
            claim = won.map(|(_, claim)| claim);
        }
        let shown = within_limit(listed.len(), self.limit);
        let mut items = listed[..shown]
            .iter()
            .map(|&(index, status)| board.report(view, index, status))
            .collect::<Result<Vec<_>>>()?;
        if let Some(item) = items.first_mut().filter(|_| self.claim) {
            item.claim = claim;
        }
        Ok(Agenda {
            at: view.at(),
            known_at: view.moment.known_at_or_now(),
            commits: view.commits(),
            claimed: self.claim.then_some(!items.is_empty()),
            items,
            omitted: listed.len() - shown,
            counts,
            expired_since: oldest_expired.map(ToString::to_string),
            paused: paused.map(|date| Pause { date, age: age_of_day(date, view.today()) }),
            survey: listed.is_empty().then(|| Survey::of(view)),
            warnings: board.window.warnings.clone(),
        })
    }
}
