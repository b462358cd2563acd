//! Inputs that were read into memory once, for many reads that can do without later writes.

use std::{
    borrow::Cow,
    sync::{Arc, Mutex},
};

use crate::{
    base::Result,
    cache,
    host::{Host, parallel},
    journal::{EntryFile, Eras, Moment, Settings, View, Workspace},
    ledger::Ledger,
    query::{Inputs, LineDates, Live, Noting},
    repository::{Subject, Survey},
    search::{Results, Search, WordIndex, searched_text},
    time::{Bound, Timestamp},
};

pub(crate) struct Frozen {
    host: Arc<dyn Host + Send>,
    pub now: Timestamp,
    settings: Arc<Settings>,
    /// Of all the journals.
    ledger: Ledger,
    has_history: bool,
    eras: Eras,
    /// By a hash of the journals and the time, what the checkout knew when it was last asked.
    last_known: Mutex<Option<(u64, Ledger)>>,
    index: WordIndex,
    /// The text of each file of the index.
    texts: Vec<String>,
}

impl Frozen {
    pub fn new(shared: &Arc<dyn Host + Send>) -> Result<Self> {
        let host: &dyn Host = &**shared;
        let view = View::current(Workspace::open(host)?);
        let Workspace { now, ref settings, .. } = view.workspace;
        let moment = Moment { known_at: Some(now), ..view.moment.clone() };
        let ledger = Ledger::open(host, &settings.folders(), &moment)?.in_memory()?;
        let has_history =
            settings.folders().iter().any(|folder| !matches!(host.history(folder), Ok(None)));
        let partitions: Vec<_> = view.catalog().partitions.iter().collect();
        let index = WordIndex::of_partitions(&view, &partitions)?.in_memory()?;
        let texts = parallel::map(host, &index.paths()?, 256, |path| {
            path.map(|path| searched_text(host, path)).unwrap_or_default()
        });
        Ok(Self {
            host: shared.clone(),
            now,
            settings: settings.clone(),
            ledger,
            has_history,
            eras: Eras::default(),
            last_known: Mutex::default(),
            index,
            texts,
        })
    }

    pub fn unfrozen(&self) -> Live<'_> {
        Live(&*self.host)
    }
}

impl Inputs for Frozen {
    fn workspace(&self) -> Result<Workspace<'_>> {
        Ok(Workspace::new(&*self.host, self.settings.clone(), self.now).remembering(&self.eras))
    }

    fn ledger(&self, journals: &[&str], moment: &Moment) -> Result<Ledger> {
        // The past is in git, where it is frozen already.
        if let Some(then) = moment.then.filter(|then| self.has_history && !then.by_stamp) {
            let key = cache::hash_of((journals, then.time));
            if let Some((last, ledger)) = &*parallel::locked(&self.last_known)
                && *last == key
            {
                return Ok(ledger.clone());
            }
            let ledger =
                self.unfrozen().ledger(journals, moment)?.in_memory_beside(&self.ledger)?;
            *parallel::locked(&self.last_known) = Some((key, ledger.clone()));
            return Ok(ledger);
        }
        if journals != self.settings.folders() {
            return self.unfrozen().ledger(
                journals,
                &Moment { known_at: moment.known_at.or(Some(self.now)), ..moment.clone() },
            );
        }
        Ok(self.ledger.clone().stamped_by(moment.known_at))
    }

    fn shared_marks(
        &self,
        journal: &str,
        known_at: Option<Timestamp>,
        without: &[String],
    ) -> Result<Ledger> {
        self.unfrozen().shared_marks(journal, known_at, without)
    }

    fn synopses(
        &self,
        view: &View,
        purpose: &str,
        sources: &[EntryFile],
        note: Noting,
    ) -> Result<Vec<Vec<u8>>> {
        self.unfrozen().synopses(view, purpose, sources, note)
    }

    fn search(&self, view: &View, search: &Search) -> Result<Results> {
        // The past is in git, where it is frozen already.
        if view.workspace.past.is_some() {
            return self.unfrozen().search(view, search);
        }
        let texts = |file: u32, _: &str| Cow::Borrowed(self.texts[file as usize].as_str());
        search.in_index(&*self.host, &self.index, &texts, None)
    }

    fn superseding(&self, _: &View, _: Option<&Bound>) -> Result<Vec<String>> {
        self.index.superseding_paths()
    }

    fn survey(&self, view: &View, subject: &Subject) -> Result<Option<Survey>> {
        self.unfrozen().survey(view, subject)
    }

    fn matching(&self, view: &View, globs: &[String]) -> Vec<String> {
        self.unfrozen().matching(view, globs)
    }

    fn line_dates(&self, view: &View, path: &str, lines: &[&str]) -> Result<Option<LineDates>> {
        self.unfrozen().line_dates(view, path, lines)
    }
}
