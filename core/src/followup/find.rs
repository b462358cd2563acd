//! Finding a follow-up by the start of its id.

use super::{board::Board, extract::Extractor, tracked::ItemIndex, window::Scope};
use crate::{
    base::{Code, Error, Result, SHORTEST_ID},
    journal::{EntryFile, Partition, Timeline, View, task_id_in},
    matcher::Language,
    query::Query,
};

/// How many partitions are read at a time when an id is not among the recent ones.
const BATCH: usize = 32;

fn not_found(id: &str) -> Error {
    Error::new(Code::NotFound, format!("no follow-up has the id `{id}`"))
        .hint("`entry next --all` shows the ids.")
}

fn prefix_of(id: &str) -> Result<String> {
    let prefix = id.trim().to_ascii_lowercase();
    if prefix.len() < SHORTEST_ID {
        return Err(Error::new(
            Code::Ambiguous,
            format!("`{id}` is too short to name one follow-up"),
        )
        .hint(format!(
            "Give at least {SHORTEST_ID} characters of the id that `entry next` shows."
        )));
    }
    if prefix.chars().all(|c| c.is_ascii_hexdigit()) { Ok(prefix) } else { Err(not_found(id)) }
}

impl Board {
    /// A board that holds the item, and the index of its newest occurrence.
    pub(crate) fn find(view: &Query, id: &str) -> Result<(Self, ItemIndex)> {
        Self::find_all(view, &[id]).map(|(board, found)| (board, found[0]))
    }

    /// The same for several, in their order.
    pub(crate) fn find_all(view: &Query, ids: &[&str]) -> Result<(Self, Vec<ItemIndex>)> {
        let prefixes = ids.iter().map(|id| prefix_of(id)).collect::<Result<Vec<_>>>()?;
        let mut scope = Scope { ids: prefixes.iter().cloned().collect(), ..Scope::usual() };
        let mut board = Self::read(view, &scope)?;
        for prefix in &prefixes {
            if board.only_match(prefix)?.is_none() {
                let partitions = view.partitions_between(None, &view.moment.at);
                let is_its_task = |source: &&EntryFile| {
                    task_id_in(source.path).is_some_and(|id| id.starts_with(prefix))
                };
                let tasks = view
                    .sources(&partitions)
                    .iter()
                    .filter(is_its_task)
                    .map(|source| source.path.to_owned())
                    .collect();
                let mut batches = std::iter::once(tasks)
                    .chain(partitions.rchunks(BATCH).map(|batch| paths_with(view, batch, prefix)));
                scope.paths.extend(
                    batches.find(|paths| !paths.is_empty()).ok_or_else(|| not_found(prefix))?,
                );
            }
        }
        if !scope.paths.is_empty() {
            board = Self::read(view, &scope)?;
        }
        let found = prefixes
            .iter()
            .map(|prefix| board.only_match(prefix)?.ok_or_else(|| not_found(prefix)))
            .collect::<Result<_>>()?;
        Ok((board, found))
    }

    fn only_match(&self, prefix: &str) -> Result<Option<ItemIndex>> {
        let mut matches = self.iter().rev().filter(|(_, item)| {
            item.verdict.is_some() && item.ids().any(|id| id.starts_with(prefix))
        });
        let Some((index, newest)) = matches.next() else { return Ok(None) };
        match matches.find(|(_, other)| other.id != newest.id) {
            None => Ok(Some(index)),
            Some((_, other)) => Err(Error::new(
                Code::Ambiguous,
                format!("`{prefix}` is the start of more than one id"),
            )
            .hint(format!("Give more of it: {} or {}.", newest.id, other.id))),
        }
    }
}

fn paths_with(view: &View, partitions: &[&Partition], prefix: &str) -> Vec<String> {
    let timeline = Timeline::new(view, view.load(&view.sources(partitions)).entries);
    let mut extractor = Extractor::new(Language::of(&timeline));
    let has_it = |slot: &usize| {
        extractor
            .items_of(&timeline, *slot, &|_, id| id.starts_with(prefix))
            .iter()
            .any(|item| item.is_named)
    };
    (0..timeline.slots.len()).filter(has_it).map(|slot| timeline.entry(slot).path.clone()).collect()
}
