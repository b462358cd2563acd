//! Giving a follow-up to one agent for a while.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{dispatch::Grounds, mark::Marked, why::WhyRequest};
use crate::{
    base::{Code, Error, Json, Result},
    followup::{Board, Claim, ItemIndex, Reviewer, marking::Marking, marks},
    journal::View,
    ledger::{Line, Op, Written},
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
    .hint("`entry next --claim` takes the first one that is free.")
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

    /// Claims an item, judging by the marks as they are once the lock is held.
    fn claim(
        &self,
        view: &Query,
        board: &Board,
        index: ItemIndex,
        may_renew: bool,
    ) -> Result<(Claim, Written)> {
        let length = self.length()?;
        let mut marking = Marking::begin(view, board, index, self.agent.as_deref())?;
        let (id, item) = (&board[index].id, &board[index]);
        let marks = marking.marks.on(board.entry(index).journal, item, item.occurrence)?;
        let is_marked_closed = marks::ruling(&marks).is_some_and(|mark| mark.op != Op::Reopen);
        if is_marked_closed || item.status().is_some_and(|status| status.is_closed()) {
            return Err(Error::new(Code::Closed, "it is closed already")
                .hint(format!("`entry why {id}` says how; `entry reopen {id}` opens it.")));
        }
        let (agent, now) = (marking.transaction.agent.clone(), marking.transaction.now);
        let since = match board.lease(index, Some(&marking.marks))?.0 {
            Some(held) if may_renew && agent.is_some() && held.agent == agent => held.since,
            Some(held) => return Err(taken(view, &held)),
            None => now,
        };
        let until = now.plus(length);
        marking.push(Line { to: Some(until), ..marking.line(Op::Claim, None)? })?;
        Ok((Claim { agent, since, until }, marking.commit(true)?))
    }

    /// Claims the first of some items that is still free.
    pub(super) fn claim_first(
        &self,
        view: &Query,
        board: &Board,
        items: impl Iterator<Item = ItemIndex>,
    ) -> Result<Option<(ItemIndex, Claim)>> {
        self.length()?;
        for index in items {
            if board.lease(index, None)?.0.is_none() {
                match self.claim(view, board, index, false) {
                    Err(error) if matches!(error.code, Code::Taken | Code::Closed) => {}
                    result => return Ok(Some((index, result?.0))),
                }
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
        Some(Grounds { request, answer: WhyRequest::answer, is_binding: false })
    }

    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Marked> {
        let mut excerpts = Vec::new();
        let mut marked = Marked::by(inputs, &self.id, |view, board, found| {
            let index = board.latest_repeat(found);
            excerpts = Reviewer::new(view, board).close_excerpts(index);
            Ok((
                index,
                self.terms
                    .claim(view, board, index, true)
                    .map_err(|error| error.within(format!("cannot claim {}", self.id)))?
                    .1,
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
            let holder = match board.lease(index, Some(&marking.marks))?.0 {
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
            Ok((index, marking.commit(true)?))
        })
    }
}
