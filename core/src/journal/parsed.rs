//! Parsed entries, remembered for queries that read much the same ones every time.

use super::{
    entry::{Entry, EntryFile},
    view::{Loaded, View},
};
use crate::{
    base::Problem,
    cache::{self, Values},
    host::parallel,
};

/// In bytes. What is made of a longer entry would crowd the cache.
const LONGEST_KEPT: usize = 1 << 20;

impl Entry {
    pub fn is_worth_keeping(&self) -> bool {
        self.text.len() <= LONGEST_KEPT
    }
}

struct Parsed<'v>(&'v View<'v>, &'v [EntryFile<'v>]);

impl Values for Parsed<'_> {
    type Value = Result<Option<Entry>, Problem>;
    const NAME: &'static str = "entries";

    fn compute(&self, files: &[usize]) -> Vec<Self::Value> {
        let Self(view, sources) = self;
        parallel::map(view.workspace.host, files, 16, |file| view.entry(sources[*file]))
    }

    fn is_worth_keeping(&self, _: usize, value: &Self::Value) -> bool {
        matches!(value, Ok(Some(entry)) if entry.is_worth_keeping())
    }
}

impl View<'_> {
    /// The same as `load`.
    pub fn load_remembered(&self, sources: &[EntryFile]) -> Loaded {
        let keys: Vec<_> = sources.iter().map(EntryFile::key).collect();
        let sign = || {
            let mut signed = self.signed(sources, &keys);
            for ((_, signature), source) in signed.iter_mut().zip(sources) {
                // A stretch holds its own text, so it outlasts a change to another day of its file.
                let of_file = if source.stretch.is_some() { Some(0) } else { *signature };
                *signature = of_file.map(|file| cache::hash_of((file, source.setting())).max(1));
            }
            signed
        };
        let key = (&self.workspace.settings, self.workspace.past.is_some());
        let mut parsed =
            cache::values(self.workspace.host, key, (sources.len(), sign), &Parsed(self, sources));
        for (entry, source) in parsed.iter_mut().zip(sources) {
            if let Ok(Some(entry)) = entry {
                (entry.rank, entry.stretch) = (source.partition.rank, source.stretch.cloned());
            }
        }
        Loaded::of(parsed)
    }
}
