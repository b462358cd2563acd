//! What a query reads through: one interface of inputs, and the view that it opens on them.

mod globbing;
mod inputs;
mod live;
mod recall;
mod watching;

use std::{ops::Deref, sync::OnceLock};

use crate::{
    base::{Arrange, Error, Result},
    journal::{Clocks, View, config, untrusted_journal},
    ledger::{Ledger, Record, Space},
};

pub(crate) use self::{
    inputs::{Inputs, LineDates, Noting, only_reads},
    live::Live,
    recall::{Lasting, recalled},
};

/// A view of the entries, with the ledgers and the other inputs that belong to it.
pub(crate) struct Query<'i> {
    pub inputs: &'i dyn Inputs,
    view: View<'i>,
    /// For each journal, once it has been opened.
    ledgers: Vec<OnceLock<Result<Ledger>>>,
    joined: OnceLock<Result<Ledger>>,
}

impl<'i> Deref for Query<'i> {
    type Target = View<'i>;

    fn deref(&self) -> &View<'i> {
        &self.view
    }
}

impl<'i> Query<'i> {
    pub fn new(inputs: &'i dyn Inputs, view: View<'i>) -> Self {
        Self {
            inputs,
            ledgers: vec![OnceLock::new(); view.workspace.journals.len()],
            joined: OnceLock::new(),
            view,
        }
    }

    pub fn open(inputs: &'i dyn Inputs, clocks: &Clocks) -> Result<Self> {
        Ok(Self::new(inputs, View::open(inputs.workspace()?, clocks)?))
    }

    /// For a read of facts alone.
    pub fn of_facts(inputs: &'i dyn Inputs, clocks: &Clocks) -> Result<Self> {
        let view = View::open_settings(inputs.workspace()?, clocks)?;
        view.workspace.journals[0]
            .is_trusted()
            .then(|| Self::new(inputs, view))
            .ok_or_else(untrusted_journal)
    }

    pub fn current(inputs: &'i dyn Inputs) -> Result<Self> {
        Self::open(inputs, &Clocks::default())
    }

    pub fn ledger(&self, journal: usize) -> Result<&Ledger> {
        let open = || self.inputs.ledger(&[&self.workspace.journals[journal].folder], &self.moment);
        self.ledgers[journal].get_or_init(open).as_ref().map_err(Error::clone)
    }

    /// The ledgers of all the journals as one, for facts and dismissals.
    pub fn facts(&self) -> Result<&Ledger> {
        if self.ledgers.len() == 1 {
            return self.ledger(0);
        }
        let open = || self.inputs.ledger(&self.workspace.folders(), &self.moment);
        self.joined.get_or_init(open).as_ref().map_err(Error::clone)
    }

    /// The settings, and the files whose change ends a horizon.
    pub fn watched_files(&self) -> Result<Vec<String>> {
        let mut files = vec![config::FILE.to_owned()];
        for journal in 0..self.ledgers.len() {
            let watched = |_: &str, records: &[Record], found: &mut Vec<String>| {
                found.extend(records.iter().filter_map(|record| record.source).map(str::to_owned))
            };
            files.extend(self.ledger(journal)?.collect(
                self.workspace.host,
                (Space::Horizons, ""),
                watched,
            )?);
        }
        files.retain(|file| self.workspace.is_inside(file));
        files.arrange();
        files.dedup();
        Ok(files)
    }
}
