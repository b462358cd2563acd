//! Inputs that come straight from a host.

use super::inputs::{Inputs, LineDates};
use crate::{
    base::{Result, path},
    host::{Host, held_at},
    journal::{View, Workspace},
    ledger::Ledger,
    search::{Results, Search, WordIndex},
    time::{Bound, Timestamp},
};

#[derive(Clone, Copy)]
pub(crate) struct Live<'h>(pub &'h dyn Host);

impl Inputs for Live<'_> {
    fn workspace(&self) -> Result<Workspace<'_>> {
        Workspace::read(self.0)
    }

    fn ledger(&self, journal: &str, known_at: Option<Timestamp>) -> Result<Ledger> {
        Ledger::open(self.0, journal, known_at)
    }

    fn shared_claims(&self, journal: &str) -> Result<Option<Ledger>> {
        let shared = self.0.shared_folder(journal).filter(|shared| shared.has_other_users);
        shared.map(|shared| Ledger::open(self.0, &shared.path, None)).transpose()
    }

    fn search(&self, view: &View, search: &Search) -> Result<Results> {
        search.in_view(view, None)
    }

    fn superseding(&self, view: &View, since: Option<&Bound>) -> Result<Vec<String>> {
        WordIndex::open(view, since)?.superseding_paths()
    }

    fn line_dates(&self, view: &View, path: &str, lines: &[&str]) -> Result<Option<LineDates>> {
        let Ok(Some(history)) = self.0.history(path::parent(path)) else { return Ok(None) };
        let then =
            view.workspace.past.as_ref().map(|past| held_at(history.as_ref(), past.known_at));
        let commit = then.transpose()?.flatten().map(|(step, _)| step.commit);
        Ok(history.line_dates(commit.as_deref(), path, lines))
    }

    fn host(&self) -> Result<&dyn Host> {
        Ok(self.0)
    }
}
