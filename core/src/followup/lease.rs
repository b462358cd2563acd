//! Who holds a follow-up, and who has given it back.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::Json,
    ledger::{Op, Record},
    time::Timestamp,
};

/// An agent's hold on a follow-up.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Claim {
    pub agent: Option<String>,
    pub since: Timestamp,
    pub until: Timestamp,
}

/// What an agent noted when it gave a follow-up back.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Attempt {
    pub agent: Option<String>,
    pub at: Timestamp,
    pub note: String,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Lease {
    pub claim: Option<Claim>,
    pub attempts: Vec<Attempt>,
    /// Whose claims were released, and when.
    releases: Vec<(Option<String>, Timestamp)>,
}

impl Lease {
    /// At a time, given the marks on an item and its earlier repeats, in order.
    pub(super) fn of(records: &[Record], at: Timestamp) -> Self {
        let mut lease = Self::default();
        for record in records {
            let agent = record.agent.map(str::to_owned);
            match (record.op, &mut lease.claim) {
                (Op::Claim, Some(held)) if record.from < held.until => {
                    let is_renewal = agent.is_some() && held.agent == agent;
                    held.until = if is_renewal { record.to } else { held.until };
                }
                (Op::Claim, _) => {
                    lease.claim = Some(Claim { agent, since: record.from, until: record.to })
                }
                (Op::Release, _) => {
                    let released = record.value.map(|name| Json::stored(name).plain().into_owned());
                    lease.claim.take_if(|held| held.agent == released);
                    lease.releases.push((released, record.from));
                    let attempt =
                        |note: &str| Attempt { agent, at: record.from, note: note.to_owned() };
                    lease.attempts.extend(record.note.map(attempt));
                }
                (Op::Block | Op::Defer, Some(held)) if held.agent == agent => lease.claim = None,
                (Op::Done | Op::Drop, _) => lease.claim = None,
                _ => {}
            }
        }
        lease.claim.take_if(|held| held.until <= at);
        lease
    }

    /// When an agent last gave it back.
    pub fn released_by(&self, agent: Option<&str>) -> Option<Timestamp> {
        self.releases.iter().rfind(|(holder, _)| holder.as_deref() == agent).map(|(_, time)| *time)
    }
}
