//! `Closes: ID` lines, by which an entry names the follow-ups that it finishes.

use rustc_hash::FxHashSet;

use super::Item;
use crate::{
    base::{Arrange, Evidence, SHORTEST_ID},
    journal::Timeline,
    markdown::{Label, Shape},
};

/// The id prefixes that a `Closes:` line names.
pub(super) fn ids_in(text: &str) -> impl Iterator<Item = String> {
    let may_be_one = matches!(text.chars().find(|c| c.is_alphabetic()), Some('c' | 'C'));
    let label = may_be_one
        .then(|| Label::of(text))
        .flatten()
        .filter(|label| label.name.eq_ignore_ascii_case("closes"));
    let value = label.and_then(|label| label.value.lines().next()).unwrap_or_default();
    let words = value
        .split([',', ';', ' '])
        .map(|word| word.trim_matches(['`', '[', ']', '(', ')', '.', '"', '\'', '*']));
    words
        .filter(|word| word.len() >= SHORTEST_ID && word.chars().all(|c| c.is_ascii_hexdigit()))
        .map(str::to_ascii_lowercase)
}

/// The start of every id that a line closes.
pub(super) fn named_starts(timeline: &Timeline) -> FxHashSet<String> {
    let blocks = timeline.entries.iter().flat_map(|entry| &entry.blocks);
    blocks.flat_map(|block| ids_in(&block.text)).map(|id| id[..SHORTEST_ID].to_owned()).collect()
}

/// For each item, the later lines that close it.
pub(super) fn closing_lines(timeline: &Timeline, items: &[Item]) -> Vec<Vec<Evidence>> {
    let ids =
        items.iter().enumerate().flat_map(|(index, item)| item.ids().map(move |id| (id, index)));
    let mut by_id = Vec::from_iter(ids);
    by_id.arrange();
    let mut closed = vec![Vec::new(); items.len()];
    for slot in 0..timeline.slots.len() {
        let entry = timeline.entry(slot);
        for block in entry.blocks[timeline.record(slot).blocks.clone()]
            .iter()
            .filter(|block| block.shape != Shape::Code && entry.task_id().is_none())
        {
            for prefix in ids_in(&block.text) {
                let named = &by_id[by_id.partition_point(|(id, _)| **id < *prefix)..];
                let named = &named[..named.partition_point(|(id, _)| id.starts_with(&prefix))];
                if named.first().map(|(id, _)| id) != named.last().map(|(id, _)| id) {
                    continue;
                }
                for &(_, index) in named {
                    let item = &items[index];
                    // An entry with no time sorts after the commits of its day.
                    let is_commit_of_its_day = entry.commit.is_some()
                        && timeline.slots[item.slot].start <= timeline.slots[slot].start;
                    if (item.slot, item.line) < (slot, block.line)
                        || timeline.is_tie(item.slot, slot)
                        || is_commit_of_its_day
                    {
                        closed[index].push(Evidence::new(&entry.path, block.line, &block.text));
                    }
                }
            }
        }
    }
    closed
}
