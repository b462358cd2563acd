//! What a record's follow-ups say about each other, and which of them have no end.

use super::Item;
use crate::{
    base::{
        Arrange,
        text::{split_lines, words},
    },
    journal::Entry,
    markdown::{Shape, vocabulary::planning::STEP_WORDS},
};

/// The number with which an item or its heading is written, as in `2.` or `### Step 2`.
fn written_number(line: &str) -> Option<u32> {
    let is_name = |word: &str| word == "x" || STEP_WORDS.contains(&&*word.to_lowercase());
    words(line).map(|(_, word)| word).take(3).find(|word| !is_name(word))?.parse().ok()
}

/// For each item, its list and its number there.
fn numbers(entry: &Entry, items: &[Item]) -> Vec<Option<(usize, u32)>> {
    let (mut rest, mut line) = (entry.text.as_str(), entry.first_line());
    let (mut list, mut last, mut numbers) = (0, None::<(u32, u32)>, Vec::new());
    for item in items {
        let block = &entry.blocks[item.blocks.start];
        (rest, line) = (split_lines(rest, block.line.saturating_sub(line)).1, block.line.max(line));
        let written = written_number(split_lines(rest, 1).0).filter(|_| {
            block.shape == Shape::Item { numbered: true }
                || !block.text.starts_with(|c: char| c.is_ascii_digit())
                || !block.is_item()
        });
        let number = written.map(|written| match last {
            // Markdown counts on where every item is written `1.`.
            Some((before, counted)) if written == before => counted + 1,
            Some((before, _)) if written < before => {
                list += 1;
                written
            }
            _ => written,
        });
        last = written.zip(number).or(last);
        numbers.push(number.map(|number| (list, number)));
    }
    numbers
}

/// A step that needs another, or is needed, lasts until done: else one would expire while it waits.
pub(super) fn link(entry: &Entry, items: &mut [Item]) {
    if items.iter().any(|item| !item.planning.steps.is_empty()) {
        let numbers = numbers(entry, items);
        let mut steps: Vec<_> =
            (0..items.len()).filter_map(|index| Some((numbers[index]?, index))).collect();
        steps.arrange();
        for index in 0..items.len() {
            // Its own list, else the last one before it.
            let list = numbers[..=index].iter().rev().flatten().next().map_or(0, |(list, _)| *list);
            for step in std::mem::take(&mut items[index].planning.steps) {
                let found = steps.binary_search_by_key(&(list, step), |(number, _)| *number);
                if let Some(needed) =
                    found.ok().map(|at| steps[at].1).filter(|needed| *needed != index)
                {
                    let id = items[needed].id.clone();
                    items[index].planning.needs.push(id);
                    items[needed].is_endless = true;
                }
            }
        }
    }
    for item in items {
        item.is_endless |= item.is_task
            || item.is_blocked
            || item.planning.due.is_some()
            || !item.planning.needs.is_empty();
    }
}
