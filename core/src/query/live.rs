//! Inputs that come straight from a host.

use super::inputs::{Inputs, LineDates, Noting};
use crate::{
    base::{Result, path},
    cache::{IndexKind, Outdated},
    host::Host,
    journal::{EntryFile, Moment, View, Workspace},
    ledger::{Ledger, shared},
    search::{Results, Search, WordIndex},
    time::{Bound, Timestamp},
};

const SYNOPSES: IndexKind =
    IndexKind { name: "synopses", outdated: Outdated::Tolerated, loose_files: 8 };

#[derive(Clone, Copy)]
pub(crate) struct Live<'h>(pub &'h dyn Host);

impl Inputs for Live<'_> {
    fn workspace(&self) -> Result<Workspace<'_>> {
        Workspace::read(self.0)
    }

    fn ledger(&self, journals: &[&str], moment: &Moment) -> Result<Ledger> {
        Ledger::open(self.0, journals, moment)
    }

    fn shared_marks(
        &self,
        journal: &str,
        known_at: Option<Timestamp>,
        without: &[String],
    ) -> Result<Ledger> {
        shared::marks(self.0, journal, known_at, without)
    }

    fn synopses(
        &self,
        view: &View,
        purpose: &str,
        sources: &[EntryFile],
        note: Noting,
    ) -> Result<Vec<Vec<u8>>> {
        let notes = view.remembered((&SYNOPSES, purpose), sources, 16, |source| note(view, source));
        Ok(notes.into_iter().map(Option::unwrap_or_default).collect())
    }

    fn search(&self, view: &View, search: &Search) -> Result<Results> {
        let results = search.in_view(view, None)?;
        view.commits().and(Ok(results))
    }

    fn superseding(&self, view: &View, since: Option<&Bound>) -> Result<Vec<String>> {
        WordIndex::open(view, since)?.superseding_paths()
    }

    fn line_dates(&self, view: &View, path: &str, lines: &[&str]) -> Result<Option<LineDates>> {
        let Some(history) = self.0.history(path::parent(path))? else { return Ok(None) };
        let then = view.workspace.past.as_ref().map(|past| past.then.held(history.as_ref()));
        let commit = then.transpose()?.flatten().map(|(step, _)| step.commit);
        Ok(history.line_dates(commit.as_deref(), path, lines))
    }

    fn live(&self) -> Option<&dyn Host> {
        Some(self.0)
    }

    fn host(&self) -> Result<&dyn Host> {
        Ok(self.0)
    }
}
