//! Inputs that were read into memory once, for many reads that can do without later writes.

use std::{borrow::Cow, sync::Arc};

use crate::{
    base::Result,
    host::{Host, parallel},
    journal::{Journal, Settings, View, Workspace},
    ledger::Ledger,
    query::{Inputs, LineDates, Live},
    search::{Results, Search, WordIndex, searched_text},
    time::{Bound, Timestamp},
};

pub(crate) struct Frozen {
    host: Arc<dyn Host + Send>,
    pub now: Timestamp,
    settings: Arc<Settings>,
    ledgers: Vec<(String, Ledger)>,
    index: WordIndex,
    /// The text of each file of the index.
    texts: Vec<String>,
}

impl Frozen {
    pub fn new(shared: &Arc<dyn Host + Send>) -> Result<Self> {
        let host: &dyn Host = &**shared;
        let view = View::current(Workspace::open(host)?);
        let Workspace { now, ref settings, .. } = view.workspace;
        let ledger = |Journal { folder, .. }: &Journal| {
            Ok((folder.clone(), Ledger::open(host, folder, Some(now))?.in_memory()?))
        };
        let ledgers = settings.journals.iter().map(ledger).collect::<Result<_>>()?;
        let partitions: Vec<_> = view.catalog().partitions.iter().collect();
        let index = WordIndex::of_partitions(&view, &partitions)?.in_memory()?;
        let texts = parallel::map(host, &index.paths()?, 256, |path| {
            path.map(|path| searched_text(host, path)).unwrap_or_default()
        });
        Ok(Self { host: shared.clone(), now, settings: settings.clone(), ledgers, index, texts })
    }

    pub fn live(&self) -> Live<'_> {
        Live(&*self.host)
    }
}

impl Inputs for Frozen {
    fn workspace(&self) -> Result<Workspace<'_>> {
        Ok(Workspace::new(&*self.host, self.settings.clone(), self.now))
    }

    fn ledger(&self, journal: &str, _: Option<Timestamp>) -> Result<Ledger> {
        let found = self.ledgers.iter().find(|(folder, _)| folder == journal);
        Ok(found.map(|(_, ledger)| ledger.clone()).unwrap_or_default())
    }

    fn shared_claims(&self, journal: &str) -> Result<Option<Ledger>> {
        self.live().shared_claims(journal)
    }

    fn search(&self, view: &View, search: &Search) -> Result<Results> {
        // The past is in git, where it is frozen already.
        if view.workspace.past.is_some() {
            return self.live().search(view, search);
        }
        let texts = |file: u32, _: &str| Cow::Borrowed(self.texts[file as usize].as_str());
        search.in_index(&*self.host, &self.index, &texts, None)
    }

    fn superseding(&self, _: &View, _: Option<&Bound>) -> Result<Vec<String>> {
        self.index.superseding_paths()
    }

    fn line_dates(&self, view: &View, path: &str, lines: &[&str]) -> Result<Option<LineDates>> {
        self.live().line_dates(view, path, lines)
    }
}
