//! What is still to do.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{claim::LeaseTerms, dispatch::Grounds};
use crate::{
    base::{Arrange, Code, Error, Result, to_json},
    followup::{Agenda, AgendaFilter, Board, Choice, FollowUp, Reviewer, Scope, Status},
    journal::Clocks,
    query::{Inputs, Lasting, Query, recalled},
    time::{Edge, Timestamp, When},
};

/// List the follow-ups that are still to do, the most urgent first
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct NextRequest {
    /// Only this entry's follow-ups, in written order
    pub path: Option<String>,
    /// Every occurrence inside its horizon, whatever its status
    #[cfg_attr(feature = "arguments", arg(long))]
    pub all: bool,
    /// Also the expired ones that were written from this time on
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TIME"))]
    pub since: Option<When>,
    /// Only those of entries of this kind
    #[cfg_attr(feature = "arguments", arg(long))]
    pub kind: Option<String>,
    /// Only those that this agent wrote
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub author: Option<String>,
    /// Only those that could be claimed now
    #[cfg_attr(feature = "arguments", arg(long))]
    pub ready: bool,
    /// Only those that this agent holds
    #[cfg_attr(feature = "arguments", arg(long, conflicts_with_all = ["ready", "claim"]))]
    pub mine: bool,
    /// Only those of this journal
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub from_journal: Option<String>,
    /// Claim the first one that is ready, and give only that
    #[cfg_attr(feature = "arguments", arg(long, conflicts_with_all = ["all", "at", "known_at"]))]
    pub claim: bool,
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub lease: LeaseTerms,
    /// The most follow-ups to give; 0 for all
    #[cfg_attr(feature = "arguments", arg(short = 'n', long))]
    pub limit: Option<usize>,
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub clocks: Clocks,
}

impl NextRequest {
    /// For a request that claims, the listing from which it chooses.
    pub(super) fn listing(&self) -> Option<Grounds<Self>> {
        let request = self.claim.then(|| Self { claim: false, ..self.clone() })?;
        Some(Grounds { request, answer: Self::answer, is_binding: true, needs_remote: true })
    }

    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Agenda> {
        if self.claim && (self.all || !self.clocks.is_present()) {
            return Err(Error::new(
                Code::Usage,
                "a claim is made now, on an open item, so it takes no `all`, `at` or `known_at`",
            ));
        }
        if self.claim || self.since.is_some() || self.path.is_some() || !self.clocks.is_present() {
            return Ok(self.compute(inputs)?.answer.0);
        }
        let workspace = inputs.workspace()?;
        let agent = workspace.host.environment().agent.filter(|_| self.mine);
        let (mut agenda, times) =
            recalled(inputs, ("next", to_json(self)?, agent), |inputs| self.compute(inputs))?;
        let now = workspace.now.max(agenda.at);
        FollowUp::age_all(&mut agenda.items, &times, now, workspace.zone);
        Ok(Agenda { at: now, known_at: now, ..agenda })
    }

    /// The agenda, and when each of its items was written.
    fn compute(&self, inputs: &dyn Inputs) -> Result<Lasting<(Agenda, Vec<Option<Timestamp>>)>> {
        let view = &Query::open(inputs, &self.clocks)?;
        let path =
            self.path.as_deref().map(|name| view.find(name)).transpose()?.map(|source| source.path);
        let since = self
            .since
            .as_ref()
            .map(|since| view.workspace.bound(since, Edge::Start))
            .transpose()?;
        let scope = Scope {
            since,
            skips_closed_tasks: !self.all
                && self.since.is_none()
                && [&self.path, &self.kind, &self.author, &self.from_journal]
                    .iter()
                    .all(|filter| filter.is_none()),
            named: path.map(str::to_owned),
            paths: path.map(str::to_owned).into_iter().collect(),
            ..Scope::default()
        };
        let board = Board::read(view, &scope)?;
        let journal = view.workspace.journal_named(self.from_journal.as_deref())?;
        let agent = view.workspace.host.environment().agent_or(self.lease.agent.as_deref())?;
        let filter = AgendaFilter {
            all: self.all,
            for_review: false,
            ready: self.ready || self.claim,
            holder: self.mine.then_some(agent.as_deref()),
            author: self.author.as_deref(),
            kind: self.kind.as_deref(),
            journal,
        };
        let mut choice = Choice::of(view, &board, &scope, &filter);
        if !self.claim {
            let times = board.times(&choice.listed, self.limit);
            let answer = (choice.into_agenda(view, &board, self.limit)?, times);
            return Ok(Lasting { answer, from: view.at(), until: board.lasts_until(view) });
        }
        let mut ready: Vec<_> =
            choice.listed.iter().map(|(index, _)| board.latest_repeat(*index)).collect();
        ready.arrange_by_key(|index| {
            (board[*index].lease.released_by(agent.as_deref()), board.urgency(*index))
        });
        let won = self.lease.claim_first(view, &board, &ready)?;
        choice.listed = won.iter().map(|(index, _)| (*index, Status::Open)).collect();
        let mut agenda = choice.into_agenda(view, &board, None)?;
        agenda.claimed = Some(won.is_some());
        if let Some((index, claim)) = won {
            agenda.items[0].excerpts = Reviewer::new(view, &board, &[index]).close_excerpts(index);
            agenda.items[0].claim = Some(claim);
        }
        Ok(Lasting { answer: (agenda, Vec::new()), from: view.at(), until: view.at() })
    }
}
