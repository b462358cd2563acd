//! Inputs that come straight from a host.

use super::{
    globbing,
    inputs::{Inputs, LineDates, Noting},
};
use crate::{
    base::{Result, path},
    cache::{self, IndexKind, Outdated},
    host::{History, Host},
    journal::{EntryFile, Moment, View, Workspace},
    ledger::{Ledger, shared},
    repository::{self, Subject, Survey},
    search::{Results, Search, WordIndex},
    time::{Bound, Timestamp},
};

const SYNOPSES: IndexKind =
    IndexKind { name: "synopses", outdated: Outdated::Tolerated, loose_files: 8 };

#[derive(Clone, Copy)]
pub(crate) struct Live<'h>(pub &'h dyn Host);

/// The commit that was checked out at an earlier system time.
fn known_commit(view: &View, history: &dyn History) -> Result<Option<String>> {
    let then = view.workspace.past.as_ref().map(|past| past.then.held(history));
    Ok(then.transpose()?.flatten().map(|(step, _)| step.commit))
}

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
        let commit = known_commit(view, &*history)?;
        let question = history.state().map(|state| (state, &commit, lines));
        let slot = cache::name("dates", (history.key(), path));
        cache::latest(self.0.cache(), &slot, question, || {
            let dates = history.line_dates(commit.as_deref(), path, lines);
            let is_whole = dates.iter().flatten().all(|date| *date != Some(Timestamp::MIN));
            Ok((dates, is_whole))
        })
    }

    fn survey(&self, view: &View, subject: &Subject) -> Result<Option<Survey>> {
        let history = self.0.history(path::parent(subject.path))?;
        let Some(history) = history.filter(|_| !self.0.environment().bare) else { return Ok(None) };
        let tip = known_commit(view, &*history)?;
        if tip.is_none() && view.workspace.past.is_some() {
            return Ok(None);
        }
        let moment = (tip, Some(view.at()).filter(|at| *at < view.moment.known_at_or_now()));
        repository::survey((self.0, &*history), moment, subject, &view.workspace.folders())
    }

    fn matching(&self, view: &View, globs: &[String]) -> Vec<String> {
        globbing::matching(view, globs)
    }

    fn live(&self) -> Option<&dyn Host> {
        Some(self.0)
    }

    fn host(&self) -> Result<&dyn Host> {
        Ok(self.0)
    }
}
