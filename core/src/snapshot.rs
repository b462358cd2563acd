//! A frozen view, for programs that ask many questions and can do without later writes.

use std::sync::Arc;

use crate::{
    Result, Timestamp, Zone, cache,
    host::Host,
    ledger::Ledger,
    moment::{Clocks, Moment},
    ops::{Facts, GetFactRequest, ListFactsRequest},
    when::Edge,
    workspace::{Bound, Workspace},
};

/// The facts as they were when it was taken, held in memory. That moment is its "now".
pub struct Snapshot {
    host: Arc<dyn Host + Send>,
    now: Timestamp,
    zone: Zone,
    ledger: Ledger,
}

impl Snapshot {
    pub fn new(host: Arc<dyn Host + Send>) -> Result<Self> {
        let workspace = Workspace::open(&*host)?;
        let Workspace { now, zone, .. } = workspace;
        let ledger = cache::retrying(&*host, || {
            Ledger::open(&*host, &workspace.journals[0].folder, Some(now))?.in_memory()
        })?;
        Ok(Self { host, now, zone, ledger })
    }

    pub fn taken_at(&self) -> Timestamp {
        self.now
    }

    pub fn get_fact(&self, request: &GetFactRequest) -> Result<Facts> {
        request.answer_in(&self.ledger, &self.moment(&request.clocks)?)
    }

    pub fn list_facts(&self, request: &ListFactsRequest) -> Result<Facts> {
        request.answer_in(&*self.host, &self.ledger, &self.moment(&request.clocks)?)
    }

    fn moment(&self, clocks: &Clocks) -> Result<Moment> {
        let workspace = || Ok(Workspace { now: self.now, ..Workspace::open(&*self.host)? });
        Moment::read(clocks, self.now, |when| {
            Bound::of(when, Edge::End, self.now, self.zone, workspace)
        })
    }
}
