//! Giving a follow-up to one agent for a while.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{dispatch::Grounds, mark::Marked, why::WhyRequest};
use crate::{
    base::{Code, Error, Json, Result},
    followup::{Board, Claim, Dependencies, ItemIndex, Reviewer, marking::Marking, marks},
    journal::View,
    ledger::{Line, Op, Written, shared::Exchange},
    query::{Inputs, Query},
    time::{self, HOUR},
};

const DEFAULT_LEASE: i64 = 2 * HOUR;

#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args), command(about = None, long_about = None))]
#[serde(default)]
pub struct LeaseTerms {
    /// How long the claim lasts, such as 30m (default: 2h)
    #[cfg_attr(feature = "arguments", arg(long = "for", value_name = "DURATION"))]
    pub lease: Option<String>,
    /// Who is claiming (default: $ENTRY_AGENT)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub agent: Option<String>,
}

fn taken(view: &View, claim: &Claim) -> Error {
    let until = view.workspace.zone.local(claim.until).format("%Y-%m-%d %H:%M");
    Error::new(
        Code::Taken,
        format!(
            "it is claimed by {} until {until}",
            claim.agent.as_deref().unwrap_or("another agent")
        ),
    )
    .hint("`entry next --claim` takes the first one that is ready.")
}

pub(super) fn closed(id: &str) -> Error {
    Error::new(Code::Closed, "it is closed already")
        .hint(format!("`entry why {id}` says how; `entry reopen {id}` opens it."))
}

/// Whether an error only says that another item must be tried.
fn is_refusal(error: &Error) -> bool {
    matches!(error.code, Code::Taken | Code::Closed | Code::Blocked)
}

impl LeaseTerms {
    fn length(&self) -> Result<i64> {
        let Some(lease) = &self.lease else { return Ok(DEFAULT_LEASE) };
        let length = time::duration(lease.trim()).filter(|length| *length > 0);
        length.ok_or_else(|| {
            Error::new(Code::Usage, format!("`{lease}` is not a duration"))
                .hint("Write 90s, 30m, 2h or 1d.")
        })
    }

    /// The claim that an item allows, judging by the marks as they are once the lock is held.
    fn propose(
        &self,
        view: &Query,
        (board, dependencies): (&Board, &Dependencies),
        marking: &Marking,
        index: ItemIndex,
        may_renew: bool,
    ) -> Result<Claim> {
        let (id, item) = (&board[index].id, &board[index]);
        let marks = marking.marks.on(board.entry(index).journal, item, item.occurrence)?;
        let is_marked_closed = marks::ruling(&marks).is_some_and(|mark| mark.op != Op::Reopen);
        if is_marked_closed || item.status().is_some_and(|status| status.is_closed()) {
            return Err(closed(id));
        }
        let (agent, now) = (marking.transaction.agent.clone(), marking.transaction.now);
        let since = match (board.lease(index, &marking.marks)?.claim, dependencies.hold(index)?) {
            (Some(held), _) if may_renew && agent.is_some() && held.agent == agent => held.since,
            (Some(held), _) => return Err(taken(view, &held)),
            (None, Some(hold)) => {
                let hint = match hold.blocked_by.first() {
                    Some(needed) => format!("`entry claim {needed}` takes what it needs."),
                    None => format!("`entry unblock {id}` frees it."),
                };
                let message = format!("it is not ready: {}", hold.reason);
                return Err(Error::new(Code::Blocked, message).hint(hint));
            }
            (None, None) => now,
        };
        Ok(Claim { agent, since, until: now.plus(self.length()?) })
    }

    /// Claims the first of some items of one journal that is free, or says why the last is not.
    fn claim(
        &self,
        view: &Query,
        board: &Board,
        items: &[ItemIndex],
        may_renew: bool,
    ) -> Result<(ItemIndex, Claim, Written)> {
        let folder = &view.workspace.journals[board.entry(items[0]).journal].folder;
        let mut exchange = Exchange::open(view.inputs.host()?, &view.workspace, folder)?;
        loop {
            let mut marking = Marking::begin(view, board, items[0], self.agent.as_deref())?;
            let dependencies = board.dependencies(view, &marking.marks);
            let mut proposals = items.iter().map(|index| {
                Ok((
                    *index,
                    self.propose(view, (board, &dependencies), &marking, *index, may_renew)?,
                ))
            });
            let first = proposals.next().expect("there is an item");
            let (index, claim) = first.or_else(|refusal: Error| {
                let is_settled = |result: &Result<_>| !result.as_ref().is_err_and(is_refusal);
                if is_refusal(&refusal) { proposals.find(is_settled) } else { None }
                    .unwrap_or(Err(refusal))
            })?;
            marking.turn_to(index);
            marking.push(Line { to: Some(claim.until), ..marking.line(Op::Claim, None)? })?;
            if board[index].span.expires.is_some() {
                marking.keep_through(Some(view.workspace.zone.day_of(claim.until)))?;
            }
            let draft = marking.transaction.draft();
            if exchange.as_mut().map_or(Ok(true), |exchange| exchange.offer(Some(draft)))? {
                return Ok((index, claim, marking.commit()?));
            }
        }
    }

    /// Claims the first of some items that is still free.
    pub(super) fn claim_first(
        &self,
        view: &Query,
        board: &Board,
        items: &[ItemIndex],
    ) -> Result<Option<(ItemIndex, Claim)>> {
        self.length()?;
        for run in items.chunk_by(|a, b| board.entry(*a).journal == board.entry(*b).journal) {
            match self.claim(view, board, run, false) {
                Err(error) if is_refusal(&error) => {}
                result => return result.map(|(index, claim, _)| Some((index, claim))),
            }
        }
        Ok(None)
    }
}

/// Take a follow-up, so that other agents leave it alone; again to renew the lease
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct ClaimRequest {
    /// The follow-up's id, or the start of it
    pub id: String,
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub terms: LeaseTerms,
}

impl ClaimRequest {
    /// The read on which the claim rests.
    pub(super) fn grounds(&self) -> Option<Grounds<WhyRequest>> {
        let request = WhyRequest { id: self.id.clone(), ..Default::default() };
        Some(Grounds { request, answer: WhyRequest::answer, is_binding: false, needs_remote: true })
    }

    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Marked> {
        let mut excerpts = Vec::new();
        let mut marked = Marked::by(inputs, &self.id, |view, board, found| {
            let index = board.latest_repeat(found);
            excerpts = Reviewer::new(view, board, &[index]).close_excerpts(index);
            self.terms.length()?;
            let claimed = self.terms.claim(view, board, &[index], true);
            Ok((
                index,
                claimed.map_err(|error| error.within(format!("cannot claim {}", self.id)))?.2,
            ))
        })?;
        marked.item.excerpts = excerpts;
        Ok(marked)
    }
}

/// Give a claimed follow-up back
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct ReleaseRequest {
    /// The follow-up's id, or the start of it
    pub id: String,
    /// What failed or blocked it, which later listings show
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TEXT"))]
    pub note: Option<String>,
    /// Who is releasing (default: $ENTRY_AGENT). With no name, anyone's claim is released
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub agent: Option<String>,
}

impl ReleaseRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Marked> {
        Marked::by(inputs, &self.id, |view, board, found| {
            let index = board.latest_repeat(found);
            let mut marking = Marking::begin(view, board, index, self.agent.as_deref())?;
            let agent = marking.transaction.agent.clone();
            let holder = match board.lease(index, &marking.marks)?.claim {
                Some(held) if agent.is_some() && held.agent.is_some() && held.agent != agent => {
                    return Err(taken(view, &held).within(format!("cannot release {}", self.id)));
                }
                Some(held) => held.agent,
                None => agent,
            };
            marking.push(Line {
                value: holder.as_deref().map(Json::text),
                ..marking.line(Op::Release, self.note.as_deref())?
            })?;
            Ok((index, marking.commit()?))
        })
    }
}
