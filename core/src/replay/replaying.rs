//! The inputs that a receipt holds, given to its query again.

use super::{
    bundle::{Bundle, RecordedInputs},
    excerpt::ledger_of,
    memory::MemoryHost,
};
use crate::{
    base::Result,
    journal::{View, Workspace},
    ledger::Ledger,
    query::{Inputs, LineDates, Live},
    search::{Results, Search},
    time::{Bound, Timestamp},
};

pub(crate) struct Replaying {
    host: MemoryHost,
    recorded: RecordedInputs,
}

impl Replaying {
    pub fn new(mut bundle: Bundle) -> Result<Self> {
        let recorded = bundle.recorded.take().unwrap_or_default();
        Ok(Self { host: MemoryHost::of_bundle(bundle)?, recorded })
    }
}

impl Inputs for Replaying {
    fn workspace(&self) -> Result<Workspace<'_>> {
        Workspace::read(&self.host)
    }

    fn ledger(&self, journal: &str, _: Option<Timestamp>) -> Result<Ledger> {
        ledger_of(self.recorded.ledgers.get(journal).map_or(&[], Vec::as_slice))
    }

    fn shared_claims(&self, journal: &str) -> Result<Option<Ledger>> {
        self.recorded.shared.get(journal).map(|name| self.ledger(name, None)).transpose()
    }

    fn search(&self, view: &View, search: &Search) -> Result<Results> {
        search.in_view(view, self.recorded.search.as_ref())
    }

    fn superseding(&self, view: &View, since: Option<&Bound>) -> Result<Vec<String>> {
        Live(&self.host).superseding(view, since)
    }

    fn line_dates(&self, _: &View, path: &str, _: &[&str]) -> Result<Option<LineDates>> {
        Ok(self.recorded.line_dates.get(path).cloned())
    }
}
