//! The inputs that a receipt holds, given to its query again.

use super::{
    bundle::{Bundle, RecordedInputs},
    excerpt::{self, ledger_of},
    memory::MemoryHost,
};
use crate::{
    base::Result,
    host::Host,
    journal::{EntryFile, Moment, View, Workspace},
    ledger::Ledger,
    query::{Inputs, LineDates, Live, Noting, only_reads},
    repository::{Subject, Survey},
    search::{Results, Search},
    time::{Bound, Timestamp},
};

pub(crate) struct Replaying<'h> {
    host: MemoryHost,
    /// Set for a write that is decided on these inputs.
    writer: Option<&'h dyn Host>,
    recorded: RecordedInputs,
}

impl<'h> Replaying<'h> {
    pub fn new(mut bundle: Bundle, writer: Option<&'h dyn Host>) -> Result<Self> {
        let recorded = bundle.recorded.take().unwrap_or_default();
        Ok(Self { host: MemoryHost::of_bundle(bundle)?, writer, recorded })
    }

    fn records(&self, journals: &[&str], known_at: Option<Timestamp>) -> Result<Ledger> {
        let ledgers = &self.recorded.ledgers;
        if let Some(excerpts) = ledgers.get(&excerpt::name(journals, known_at)) {
            return ledger_of(excerpts);
        }
        // Entry 0.2 read the first journal alone, and by stamp.
        let is_older = known_at.is_some() || journals.len() > 1;
        let older = ledgers
            .get(journals[0])
            .filter(|_| is_older && !ledgers.keys().any(|name| name.contains(['\t', '\n'])));
        Ok(ledger_of(older.map_or(&[], Vec::as_slice))?.stamped_by(known_at))
    }
}

impl Inputs for Replaying<'_> {
    fn host(&self) -> Result<&dyn Host> {
        self.writer.ok_or_else(only_reads)
    }

    fn workspace(&self) -> Result<Workspace<'_>> {
        Workspace::read(&self.host)
    }

    fn ledger(&self, journals: &[&str], moment: &Moment) -> Result<Ledger> {
        self.records(journals, moment.known_at)
    }

    fn shared_marks(
        &self,
        journal: &str,
        known_at: Option<Timestamp>,
        without: &[String],
    ) -> Result<Ledger> {
        self.records(&[&excerpt::of_shared(journal, without)], known_at)
    }

    fn synopses(
        &self,
        view: &View,
        purpose: &str,
        sources: &[EntryFile],
        note: Noting,
    ) -> Result<Vec<Vec<u8>>> {
        Live(&self.host).synopses(view, purpose, sources, note)
    }

    fn search(&self, view: &View, search: &Search) -> Result<Results> {
        search.in_view(view, self.recorded.search.as_ref())
    }

    fn superseding(&self, view: &View, since: Option<&Bound>) -> Result<Vec<String>> {
        Live(&self.host).superseding(view, since)
    }

    fn survey(&self, _: &View, subject: &Subject) -> Result<Option<Survey>> {
        Ok(self
            .recorded
            .surveys
            .iter()
            .find(|(path, _)| path == subject.path)
            .map(|(_, survey)| survey.clone()))
    }

    fn matching(&self, _: &View, globs: &[String]) -> Vec<String> {
        let matches = |glob| {
            self.recorded.matches.iter().filter(move |path| fast_glob::glob_match(glob, path))
        };
        globs.iter().flat_map(matches).cloned().collect()
    }

    fn line_dates(&self, _: &View, path: &str, _: &[&str]) -> Result<Option<LineDates>> {
        Ok(self.recorded.line_dates.get(path).cloned())
    }
}
