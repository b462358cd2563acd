//! A frozen view, for programs that ask many questions and can do without later writes.

use std::{borrow::Cow, sync::Arc};

use crate::{
    Result, Survey, Timestamp, Zone, cache,
    host::Host,
    ledger::Ledger,
    moment::{Clocks, Moment},
    ops::{self, Facts, Found, GetFactRequest, ListFactsRequest, SearchRequest, searched_text},
    parallel,
    search::{Corpus, Query},
    selection::Selection,
    time::age_of_day,
    view::View,
    when::{Edge, When},
    workspace::{Bound, Workspace},
};

/// The facts and entries as they were when it was taken, held in memory. That moment is its "now".
pub struct Snapshot {
    host: Arc<dyn Host + Send>,
    now: Timestamp,
    zone: Zone,
    ledger: Ledger,
    corpus: Corpus,
    /// The text of each file of the corpus.
    texts: Vec<String>,
    survey: Survey,
}

impl Snapshot {
    pub fn new(shared: Arc<dyn Host + Send>) -> Result<Self> {
        let host: &dyn Host = &*shared;
        cache::retrying(host, || {
            let view = View::current(Workspace::open(host)?)?;
            let Workspace { now, zone, .. } = view.workspace;
            let ledger =
                Ledger::open(host, &view.workspace.journals[0].folder, Some(now))?.in_memory()?;
            let corpus = Corpus::open(&view, &view.catalog.shelves.iter().collect::<Vec<_>>())?
                .in_memory()?;
            let texts =
                parallel::map(host, &corpus.paths()?, 256, |path| searched_text(host, path));
            Ok(Self {
                host: shared.clone(),
                now,
                zone,
                ledger,
                corpus,
                texts,
                survey: Survey::of(&view),
            })
        })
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

    pub fn search(&self, request: &SearchRequest) -> Result<Found> {
        let moment = self.moment(&request.clocks)?;
        // The past is in git, where it is frozen already.
        if let Some(known_at) = moment.known_at.filter(|known_at| *known_at < self.now) {
            let at = request
                .clocks
                .at
                .clone()
                .filter(|_| moment.at.counter.is_some())
                .unwrap_or(moment.at.instant.into());
            let clocks = Clocks { at: Some(at), known_at: Some(known_at.into()), receipt: None };
            return ops::run(&*self.host, &SearchRequest { clocks, ..request.clone() });
        }
        let query = Query::parse(&request.query)?;
        let journal = |name: Option<&str>| {
            name.map_or(Ok(None), |name| self.workspace()?.journal_named(Some(name)))
        };
        let selection =
            Selection::read(&request.filters, |when, edge| self.bound(when, edge), journal)?;
        let texts = |file: u32, _: &str| Cow::Borrowed(self.texts[file as usize].as_str());
        let mut ranking = self.corpus.rank(
            &*self.host,
            (&query, request.limit),
            (&selection, &moment.at),
            &texts,
            None,
        )?;
        let hits = ranking.hits(&*self.host, &texts)?;
        ranking.statistics.warnings.clone_from(&self.corpus.warnings);
        ranking.statistics.survey = hits.is_empty().then(|| self.survey_at(moment.at.instant));
        Ok(Found::new(&moment, hits, ranking.statistics, Vec::new()))
    }

    fn survey_at(&self, at: Timestamp) -> Survey {
        let newest_day = self.survey.newest.as_ref().and_then(|newest| newest.parse().ok());
        let newest_age = newest_day.map(|day| age_of_day(day, self.zone.day_of(at)));
        Survey { newest_age, ..self.survey.clone() }
    }

    fn workspace(&self) -> Result<Workspace<'_>> {
        Ok(Workspace { now: self.now, ..Workspace::open(&*self.host)? })
    }

    fn bound(&self, when: &When, edge: Edge) -> Result<Bound> {
        Bound::of(when, edge, self.now, self.zone, || self.workspace())
    }

    fn moment(&self, clocks: &Clocks) -> Result<Moment> {
        if clocks.receipt.is_some() {
            return Err(crate::Error::new(crate::Code::Usage, "a snapshot saves no receipts")
                .hint("Ask the journal itself."));
        }
        Moment::read(clocks, self.now, |when| self.bound(when, Edge::End))
    }
}
