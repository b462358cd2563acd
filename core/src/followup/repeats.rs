//! Linking a follow-up to the place where it was written again, in the same words or in others.

use rustc_hash::FxHashMap;

use super::Item;
use crate::{
    base::Arrange,
    matcher::{Cues, Task, Term, lexicon::Word, task::Words},
};

/// How many later items are compared for each word of a lead, which keeps the cost linear.
const NEAREST: usize = 12;

/// The words of one task that the other has too.
fn shared(task: &Task, other: &Task) -> Words {
    let same_verb = if task.actions & other.actions == 0 { 0 } else { task.verb };
    let found = |(at, word): (usize, &Word)| {
        Words::from(other.find(word.term) != 0 || word.has(Cues::PENDING)) << at
    };
    task.words.iter().enumerate().map(found).fold(same_verb, |all, word| all | word)
}

/// Whether the later task stands for the earlier one, whose row it will replace. One word of its
/// own may be all that sets a task apart, so only long texts may differ on both sides.
fn restates(later: &Task, earlier: &Task) -> bool {
    if later.actions != 0 && earlier.actions != 0 && later.actions & earlier.actions == 0 {
        return false;
    }
    let (kept, known) = (shared(earlier, later), shared(later, earlier));
    let share = |found: Words, whole: Words| {
        f64::from((found & whole).count_ones()) / f64::from(whole.count_ones().max(1))
    };
    let has_same_ids =
        earlier.ids & earlier.lead & !kept == 0 && later.ids & later.lead & !known == 0;
    let is_same_lead = earlier.lead & !kept == 0 && later.lead & !known == 0;
    let keeps_parts = earlier.parts.iter().all(|part| share(kept, *part) >= 0.5);
    let (lost, gained) = (earlier.main & !kept, later.main & !known);
    has_same_ids
        && keeps_parts
        && if is_same_lead {
            let has_other_id = earlier.ids & lost != 0 && later.ids & gained != 0;
            let is_long = kept.count_ones() >= 6
                && share(kept, earlier.all()).max(share(known, later.all())) >= 0.5;
            kept.count_ones() >= 2
                && !has_other_id
                && (lost == 0
                    || gained == 0
                    || (is_long && lost.count_ones() + gained.count_ones() > 3))
        } else {
            let is_within = earlier.lead & !kept == 0 || later.lead & !known == 0;
            is_within
                && kept.count_ones() >= 5
                && share(kept, earlier.main) >= 0.7
                && share(known, later.lead) >= 0.6
        }
}

/// For each item, the next one in the timeline that asks for the same thing. No two share one.
pub(super) fn next_repeats(items: &[Item]) -> Vec<Option<usize>> {
    let mut next = vec![None; items.len()];
    let mut is_taken = vec![false; items.len()];
    let mut by_text: FxHashMap<&str, usize> = FxHashMap::default();
    let mut by_term: FxHashMap<Term, Vec<usize>> = FxHashMap::default();
    let mut end = items.len();
    for record in items.chunk_by(|a, b| a.slot == b.slot).rev() {
        let indices = end - record.len()..end;
        end = indices.start;
        // A task that was added repeats nothing that was written before it.
        for index in indices.clone().rev() {
            let text = items[index].folded.as_str();
            let later = if items[index].is_task {
                by_text.get(text).copied()
            } else {
                by_text.insert(text, index)
            };
            next[index] = later.filter(|later| !is_taken[*later]);
            next[index].inspect(|later| is_taken[*later] = true);
        }
        for index in indices.clone() {
            let task = &items[index].task;
            if next[index].is_some() {
                continue;
            }
            let mut lists: Vec<&Vec<usize>> =
                task.each(task.lead).filter_map(|word| by_term.get(&word.term)).collect();
            lists.arrange_by_key(|list| list.len());
            let nearest = lists.iter().take(2).flat_map(|list| list.iter().rev().take(NEAREST));
            let is_repeat = |later: &usize| {
                let other = &items[*later].task;
                // A tick in other words is evidence, for the matcher to weigh.
                !is_taken[*later]
                    && !items[*later].ticked
                    && (task.signature & other.signature).count_ones() > 1
                    && restates(other, task)
            };
            next[index] = nearest.copied().filter(is_repeat).min();
            next[index].inspect(|later| is_taken[*later] = true);
        }
        for index in indices.rev().filter(|index| !items[*index].is_task) {
            let task = &items[index].task;
            task.each(task.main).for_each(|word| by_term.entry(word.term).or_default().push(index));
        }
    }
    next
}
