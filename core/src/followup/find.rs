//! Finding a follow-up by the start of its id.

use super::{SHORTEST_ID, board::Board, extract, window::Reach};
use crate::{
    Code, Error, Result, catalog::Shelf, matcher::lexicon::Lexicon, timeline::Timeline, view::View,
};

/// How many partitions are read at a time when an id is not among the recent ones.
const BATCH: usize = 32;

impl Board {
    /// A board that holds the item, and the index of its newest occurrence.
    pub(crate) fn find(view: &View, id: &str) -> Result<(Self, usize)> {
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
        let not_found = || {
            Error::new(Code::NotFound, format!("no follow-up has the id `{id}`"))
                .hint("`entry next --all` shows the ids.")
        };
        if !prefix.chars().all(|c| c.is_ascii_hexdigit()) {
            return Err(not_found());
        }
        let board = Self::read(view, &Reach::default())?;
        if let Some(index) = board.only_match(&prefix)? {
            return Ok((board, index));
        }
        let shelves = view.shelves_between(None, &view.moment.at);
        let paths = shelves
            .rchunks(BATCH)
            .map(|batch| paths_with(view, batch, &prefix))
            .find(|paths| !paths.is_empty());
        let board = Self::read(
            view,
            &Reach {
                since: None,
                named: None,
                paths: paths.ok_or_else(not_found)?.into_iter().collect(),
            },
        )?;
        let index = board.only_match(&prefix)?.ok_or_else(not_found)?;
        Ok((board, index))
    }

    fn only_match(&self, prefix: &str) -> Result<Option<usize>> {
        let mut matches = (0..self.items.len()).rev().filter(|index| {
            self.fates[*index].verdict.is_some() && self.items[*index].id.starts_with(prefix)
        });
        let Some(newest) = matches.next() else { return Ok(None) };
        match matches.find(|other| self.items[*other].id != self.items[newest].id) {
            None => Ok(Some(newest)),
            Some(other) => Err(Error::new(
                Code::Ambiguous,
                format!("`{prefix}` is the start of more than one id"),
            )
            .hint(format!(
                "Give more of it: {} or {}.",
                self.items[newest].id, self.items[other].id
            ))),
        }
    }
}

fn paths_with(view: &View, shelves: &[&Shelf], prefix: &str) -> Vec<String> {
    let timeline = Timeline::new(view, view.load(&view.sources(shelves)).entries);
    let mut lexicon = Lexicon::default();
    let has_it = |slot: &usize| {
        extract::items_of(&timeline, *slot, &mut lexicon)
            .iter()
            .any(|item| item.id.starts_with(prefix))
    };
    (0..timeline.slots.len()).filter(has_it).map(|slot| timeline.entry(slot).path.clone()).collect()
}
