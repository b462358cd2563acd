//! Telling a checklist that every entry repeats from tasks that are carried forward.

use rustc_hash::FxHashMap;

use super::{Item, window::LOOK_BACK};
use crate::timeline::Timeline;

/// In how many nearby records a list must stand to be a template.
const COPIES: usize = 3;

/// Removes the task boxes that belong to a template.
pub(super) fn remove_templates(timeline: &Timeline, items: &mut Vec<Item>) {
    let lists: Vec<&[Item]> =
        items.chunk_by(|a, b| a.slot == b.slot && a.blocks.end == b.blocks.start).collect();
    let mut copies: FxHashMap<Vec<&str>, Vec<usize>> = FxHashMap::default();
    let mut ticks: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    fn wording(list: &[Item]) -> Vec<&str> {
        list.iter().map(|item| item.folded.as_str()).collect()
    }
    for list in &lists {
        copies.entry(wording(list)).or_default().push(list[0].slot);
        for item in list.iter().filter(|item| item.ticked) {
            ticks.entry(&item.folded).or_default().push(item.slot);
        }
    }
    // Only nearby records count, so that the answer does not depend on how much a query read.
    let near = |slots: &[usize], slot: usize| {
        let is_near = |other: &&usize| {
            let (a, b) = (timeline.entry(slot).place(), timeline.entry(**other).place());
            LOOK_BACK.covers(a, b) && LOOK_BACK.covers(b, a)
        };
        let middle = slots.partition_point(|other| *other < slot);
        slots[middle.saturating_sub(COPIES)..slots.len().min(middle + COPIES)]
            .iter()
            .filter(is_near)
            .count()
    };
    let mut is_template = Vec::with_capacity(items.len());
    for list in &lists {
        let is_copied = list.len() > 1
            && !list[0].in_plan
            && near(&copies[&wording(list)], list[0].slot) >= COPIES;
        // A task is ticked once; a routine is ticked again and again.
        let is_routine = |item: &Item| {
            ticks.get(item.folded.as_str()).is_some_and(|slots| near(slots, item.slot) >= COPIES)
        };
        is_template
            .extend(list.iter().map(|item| is_copied || (!item.in_plan && is_routine(item))));
    }
    let mut is_template = is_template.into_iter();
    items.retain(|_| is_template.next() == Some(false));
}
