//! The index that a server keeps in memory, for as long as its host hears of no change.

use std::sync::{Arc, Mutex, OnceLock};

use super::index::WordIndex;
use crate::{
    base::{Result, path},
    cache,
    host::{Child, ChildKind, parallel::locked},
    journal::{Catalog, LEDGER_FOLDER, View, is_visible},
    time::Bound,
};

/// How many stretches of time keep their index.
const MOST_INDEXES: usize = 3;

#[derive(Default)]
struct Kept {
    catalog: Arc<OnceLock<Catalog>>,
    /// By a hash of their partitions, the last used first.
    indexes: Mutex<Vec<(u64, Arc<WordIndex>)>>,
}

impl WordIndex {
    /// The same as `open`.
    pub fn kept(view: &View, since: Option<&Bound>) -> Result<Arc<Self>> {
        let (workspace, folders) = (&view.workspace, view.workspace.folders());
        let enters = |folder: &str| {
            let child = Child { name: path::file_name(folder).to_owned(), kind: ChildKind::Folder };
            let is_ledger = child.name == LEDGER_FOLDER && folders.contains(&path::parent(folder));
            is_visible(&child) && !is_ledger
        };
        let resident = cache::for_speed(workspace.host)
            .filter(|_| workspace.past.is_none())
            .and_then(|cache| {
                let redactions = cache.read(cache::REDACTIONS);
                let key = cache::hash_of((
                    &workspace.settings,
                    redactions.as_ref().and_then(|mark| mark.whole()),
                ));
                cache.resident(key, &folders, &enters)
            });
        let kept = resident.as_ref().map(|place| place.get_or_init(|| Box::new(Kept::default())));
        let Some(kept) = kept.and_then(|kept| kept.downcast_ref::<Kept>()) else {
            return Self::open(view, since).map(Arc::new);
        };
        let view = view.with_catalog(kept.catalog.clone());
        let partitions = view.partitions_between(since, &view.moment.at);
        let key =
            cache::hash_of(Vec::from_iter(partitions.iter().map(|one| (one.journal, &one.id))));
        let mut indexes = locked(&kept.indexes);
        let index = match indexes.iter().position(|(other, _)| *other == key) {
            Some(at) => indexes.remove(at).1,
            None => Arc::new(Self::of_partitions(&view, &partitions)?),
        };
        indexes.insert(0, (key, index.clone()));
        indexes.truncate(MOST_INDEXES);
        Ok(index)
    }
}
