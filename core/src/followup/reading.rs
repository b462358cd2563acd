//! What the words of each record say, by themselves: its follow-ups and its statements.

use std::sync::Mutex;

use serde::{Deserialize, Serialize};

use super::{
    Item,
    extract::{Extractor, IsNamed},
    window::Scope,
};
use crate::{
    cache::{self, Values},
    host::parallel,
    journal::{Entry, Timeline, View},
    matcher::{Language, RecordStatements},
};

const FEW_IDS: usize = 32;

/// One entry, record by record.
#[derive(Serialize, Deserialize)]
struct Reading {
    records: Vec<(Vec<Item>, RecordStatements)>,
    /// Each id that it could have, and whether that was named, on which its items depend.
    named: Vec<(String, bool)>,
}

impl Reading {
    fn of(entry: &Entry, extractor: &mut Extractor, is_named: &IsNamed) -> Self {
        let named = Mutex::new(Vec::new());
        let noting = |journal, id: &str| {
            let is_named = is_named(journal, id);
            parallel::locked(&named).push((id.to_owned(), is_named));
            is_named
        };
        let read = |record| {
            let items =
                entry.commit.is_none().then(|| extractor.items_in(entry, record, 0, &noting));
            (items.unwrap_or_default(), RecordStatements::of(entry, record, &mut extractor.lexicon))
        };
        let records = entry.records.iter().map(read).collect();
        Self { records, named: std::mem::take(&mut parallel::locked(&named)) }
    }
}

struct Readings<'r> {
    view: &'r View<'r>,
    entries: &'r [Entry],
    language: Language,
    is_named: &'r IsNamed<'r>,
}

impl Values for Readings<'_> {
    type Value = Reading;
    const NAME: &'static str = "readings";

    fn compute(&self, files: &[usize]) -> Vec<Reading> {
        let read = |file: &usize, extractor: &mut Extractor| {
            Reading::of(&self.entries[*file], extractor, self.is_named)
        };
        parallel::with_state(
            self.view.workspace.host,
            files,
            || Extractor::new(self.language),
            read,
        )
    }

    fn is_worth_keeping(&self, file: usize, _: &Reading) -> bool {
        self.entries[file].is_worth_keeping()
    }

    fn serves(&self, file: usize, reading: &Reading) -> bool {
        let journal = self.entries[file].journal;
        reading.named.iter().all(|(id, was_named)| (self.is_named)(journal, id) == *was_named)
    }
}

/// The items of a timeline in its order, and the statements of each slot.
pub(super) fn of(
    view: &View,
    timeline: &Timeline,
    language: Language,
    (scope, is_named): (&Scope, &IsNamed),
) -> (Vec<Item>, Vec<RecordStatements>) {
    let (entries, workspace) = (&timeline.entries[..], &view.workspace);
    let keys: Vec<_> = entries.iter().map(Entry::key).collect();
    let sign = || {
        keys.iter().zip(entries).map(|(key, entry)| (&**key, Some(entry.digest.max(1)))).collect()
    };
    let mut readings = cache::values(
        workspace.host,
        // Queries that name very different items would keep replacing each other's.
        (&workspace.settings, language, workspace.past.is_some(), scope.ids.len() > FEW_IDS),
        (entries.len(), sign),
        &Readings { view, entries, language, is_named },
    );
    let count =
        readings.iter().flat_map(|reading| &reading.records).map(|(items, _)| items.len()).sum();
    let (mut items, mut statements) = (Vec::with_capacity(count), Vec::new());
    for (number, slot) in timeline.slots.iter().enumerate() {
        let (own, said) = std::mem::take(&mut readings[slot.entry].records[slot.record]);
        items.extend(own.into_iter().map(|item| Item { slot: number, ..item }));
        statements.push(said);
    }
    (items, statements)
}
