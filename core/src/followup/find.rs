//! Finding a follow-up by the start of its id.

use super::{board::Board, extract::Extractor, tracked::ItemIndex, window::Scope};
use crate::{
    base::{Code, Error, ITEM_ID, Result, SHORTEST_ID},
    cache::{IndexKind, Outdated},
    journal::{EntryFile, Timeline, View, task_id_in},
    matcher::Language,
    query::Query,
};

/// How many partitions are looked through at a time, newest first, when an id is not among the recent ones.
const STAGES: [usize; 3] = [32, 256, usize::MAX];
const IDS: IndexKind = IndexKind { name: "ids", outdated: Outdated::Tolerated, loose_files: 8 };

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
        let mut scope = Scope::usual().asking_about(prefixes.clone());
        let mut board = Self::read(view, &scope)?;
        for prefix in &prefixes {
            if board.only_match(prefix)?.is_none() {
                scope
                    .paths
                    .extend(older_paths_with(view, prefix).ok_or_else(|| not_found(prefix))?);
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

/// The newest files that have an id with the prefix.
fn older_paths_with(view: &View, prefix: &str) -> Option<Vec<String>> {
    let partitions = view.partitions_between(None, &view.moment.at);
    let sources = view.sources(&partitions);
    let tasks = sources
        .iter()
        .filter(|source| task_id_in(source.path).is_some_and(|id| id.starts_with(prefix)));
    let tasks: Vec<String> = tasks.map(|source| source.path.to_owned()).collect();
    if !tasks.is_empty() {
        return Some(tasks);
    }
    let note = |source: EntryFile| {
        Some(Extractor::possible_ids(&view.entry(source).ok()??).concat().into_bytes())
    };
    let may_have_it =
        |ids: &Vec<u8>| ids.chunks(ITEM_ID).any(|id| id.starts_with(prefix.as_bytes()));
    let mut older = &partitions[..];
    STAGES.iter().find_map(|count| {
        let stage;
        (older, stage) = older.split_at(older.len().saturating_sub(*count));
        let mut sources = view.sources(stage);
        let mut notes = view.remembered((&IDS, &count.to_string()), &sources, 16, note).into_iter();
        sources.retain(|_| notes.next().flatten().as_ref().is_some_and(may_have_it));
        Some(paths_with(view, &sources, prefix)).filter(|paths| !paths.is_empty())
    })
}

fn paths_with(view: &View, sources: &[EntryFile], prefix: &str) -> Vec<String> {
    let timeline = Timeline::new(view, view.load(sources).entries);
    let mut extractor = Extractor::new(Language::of(&timeline));
    let has_it = |slot: &usize| {
        extractor
            .items_of(&timeline, *slot, &|_, id| id.starts_with(prefix))
            .iter()
            .any(|item| item.is_named)
    };
    (0..timeline.slots.len()).filter(has_it).map(|slot| timeline.entry(slot).path.clone()).collect()
}
