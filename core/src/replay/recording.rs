//! Live inputs, with a note taken of all that a query gets from them.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use super::{
    bundle::{Bundle, RecordedInputs},
    excerpt::{self, Excerpts},
    recorded_host::RecordedHost,
};
use crate::{
    base::Result,
    host::{Host, parallel::locked},
    journal::{EntryFile, Moment, View, WithoutHistory, Workspace},
    ledger::Ledger,
    query::{Inputs, LineDates, Live, Noting},
    repository::{Subject, Survey},
    search::{Results, Search},
    time::{Bound, Timestamp},
};

pub(super) struct Recording<'h> {
    live: Live<'h>,
    host: RecordedHost<'h>,
    ledgers: Mutex<BTreeMap<String, Arc<Excerpts>>>,
    recorded: Mutex<RecordedInputs>,
}

impl<'h> Recording<'h> {
    pub fn new(host: &'h dyn Host) -> Self {
        let (ledgers, recorded) = Default::default();
        Self { live: Live(host), host: RecordedHost::new(host), ledgers, recorded }
    }

    pub fn into_bundle(self) -> Result<Bundle> {
        let ledgers = locked(&self.ledgers)
            .iter()
            .map(|(name, noted)| (name.clone(), noted.take()))
            .collect();
        let mut recorded = locked(&self.recorded).clone();
        recorded.ledgers = ledgers;
        Ok(Bundle { recorded: Some(recorded), ..self.host.bundle()? })
    }

    fn observed(&self, name: &str, ledger: Ledger) -> Ledger {
        let excerpts = locked(&self.ledgers).entry(name.to_owned()).or_default().clone();
        ledger.observed_by(Arc::new(move |key, records| excerpts.note(key, records)))
    }

    /// The same view on the host itself, for the word index: a receipt holds only what it answered.
    fn unrecorded(&self, view: &View) -> Result<View<'h>> {
        let present = Workspace::new(self.live.0, view.workspace.settings.clone(), view.moment.now);
        let workspace = match &view.workspace.past {
            Some(past) => present.as_known(past.then, past.without_history)?,
            None => present,
        };
        Ok(View::at_moment(workspace, view.moment.clone()))
    }
}

impl Inputs for Recording<'_> {
    fn workspace(&self) -> Result<Workspace<'_>> {
        Workspace::read(&self.host)
    }

    fn ledger(&self, journals: &[&str], moment: &Moment) -> Result<Ledger> {
        Ok(self.observed(
            &excerpt::name(journals, moment.known_at),
            self.live.ledger(journals, moment)?,
        ))
    }

    fn shared_marks(
        &self,
        journal: &str,
        known_at: Option<Timestamp>,
        without: &[String],
    ) -> Result<Ledger> {
        let marks = self.live.shared_marks(journal, known_at, without)?;
        if marks.is_empty() {
            return Ok(marks);
        }
        Ok(self.observed(&excerpt::name(&[&excerpt::of_shared(journal, without)], known_at), marks))
    }

    fn synopses(
        &self,
        view: &View,
        purpose: &str,
        sources: &[EntryFile],
        note: Noting,
    ) -> Result<Vec<Vec<u8>>> {
        let notes = self.live.synopses(&self.unrecorded(view)?, purpose, sources, note)?;
        for (source, _) in sources.iter().zip(&notes).filter(|(_, note)| !note.is_empty()) {
            // Reading it through the view puts it into the receipt.
            drop(view.read(source.path));
        }
        Ok(notes)
    }

    fn search(&self, view: &View, search: &Search) -> Result<Results> {
        let results = self.live.search(&self.unrecorded(view)?, search)?;
        if view
            .workspace
            .past
            .as_ref()
            .is_some_and(|past| past.without_history == WithoutHistory::ByTheirDates)
        {
            // The answer says whether any entry counted from its date, which only a listing shows.
            view.sources(&view.partitions_between(None, &view.moment.at));
        }
        for hit in &results.hits {
            // Reading them through the view puts them into the receipt.
            hit.superseded_by.iter().chain([&hit.path]).for_each(|path| drop(view.read(path)));
        }
        locked(&self.recorded).search = Some(results.statistics.clone());
        Ok(results)
    }

    fn superseding(&self, view: &View, since: Option<&Bound>) -> Result<Vec<String>> {
        self.live.superseding(&self.unrecorded(view)?, since)
    }

    fn survey(&self, view: &View, subject: &Subject) -> Result<Option<Survey>> {
        let survey = self.live.survey(view, subject)?;
        locked(&self.recorded)
            .surveys
            .extend(survey.clone().map(|survey| (subject.path.to_owned(), survey)));
        Ok(survey)
    }

    fn matching(&self, view: &View, globs: &[String]) -> Vec<String> {
        let found =
            self.unrecorded(view).map(|view| self.live.matching(&view, globs)).unwrap_or_default();
        locked(&self.recorded).matches.extend(found.iter().cloned());
        found
    }

    fn line_dates(&self, view: &View, path: &str, lines: &[&str]) -> Result<Option<LineDates>> {
        let dates = self.live.line_dates(view, path, lines)?;
        locked(&self.recorded)
            .line_dates
            .extend(dates.clone().map(|dates| (path.to_owned(), dates)));
        Ok(dates)
    }
}
