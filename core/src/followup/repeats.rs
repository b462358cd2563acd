//! Linking a follow-up to the place where it was written again.

use rustc_hash::FxHashMap;

use super::Item;

/// For each item, the next one in the timeline that asks for the same thing.
pub(super) fn next_repeats(items: &[Item]) -> Vec<Option<usize>> {
    let mut later: FxHashMap<&str, usize> = FxHashMap::default();
    let mut next: Vec<_> = items
        .iter()
        .enumerate()
        .rev()
        .map(|(index, item)| later.insert(&item.folded, index))
        .collect();
    next.reverse();
    next
}
