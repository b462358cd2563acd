//! Telling a checklist that every entry repeats from tasks that are carried forward.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Item, window::LOOK_BACK};
use crate::{
    base::text::fold,
    journal::Timeline,
    markdown::vocabulary::sections::{CHOICES, FINISHED, ROUTINES, TASK_LISTS, WORK_DONE},
};

/// In how many nearby records a list must stand to be a template.
const COPIES: usize = 3;
/// The fewest boxes in a list that is taken for a form by its looks alone.
const FORM: usize = 4;
/// How far above a list its heading is looked for, in blocks.
const HEADING_REACH: usize = 40;

/// The records in which each of some things stands, in order.
struct Sightings<K>(FxHashMap<K, Vec<usize>>);

impl<K: Hash + Eq> Sightings<K> {
    fn of(sightings: impl Iterator<Item = (K, usize)>) -> Self {
        let mut slots: FxHashMap<K, Vec<usize>> = FxHashMap::default();
        for (key, slot) in sightings {
            let slots = slots.entry(key).or_default();
            if slots.last() != Some(&slot) {
                slots.push(slot);
            }
        }
        Self(slots)
    }

    /// Only nearby records count, so that the answer does not depend on how much a query read.
    fn near(&self, timeline: &Timeline, key: &K, slot: usize) -> impl Iterator<Item = usize> {
        let slots = self.0.get(key).map_or(&[][..], Vec::as_slice);
        let middle = slots.partition_point(|other| *other < slot);
        let closest = &slots[middle.saturating_sub(COPIES)..slots.len().min(middle + COPIES)];
        closest.iter().copied().filter(move |other| {
            let (a, b) = (timeline.entry(slot).position(), timeline.entry(*other).position());
            LOOK_BACK.covers(a, b) && LOOK_BACK.covers(b, a)
        })
    }
}

/// The folded names of the label and the heading over a list.
fn heading_of(timeline: &Timeline, list: &[Item]) -> String {
    let above = &timeline.entry(list[0].slot).blocks[..list[0].blocks.start];
    let label = above.last().and_then(|block| block.label()).filter(|label| label.value.is_empty());
    let heading = above.iter().skip(1).rev().take(HEADING_REACH).find(|block| block.is_heading());
    let names =
        label.map(|label| label.name).into_iter().chain(heading.map(|block| block.text.as_str()));
    names.map(|name| fold(&name[..name.floor_char_boundary(120)])).collect::<Vec<_>>().join(" ")
}

fn wording(list: &[Item]) -> Vec<&str> {
    list.iter().map(|item| item.folded.as_str()).collect()
}

/// Removes the task boxes that belong to a template or a report.
pub(super) fn remove_templates(timeline: &Timeline, items: &mut Vec<Item>) {
    let lists: Vec<&[Item]> =
        items.chunk_by(|a, b| a.slot == b.slot && a.blocks.end == b.blocks.start).collect();
    let boxes = || lists.iter().filter(|list| !list[0].in_plan);
    let copies = Sightings::of(boxes().map(|list| (wording(list), list[0].slot)));
    let ticked = boxes().flat_map(|list| list.iter()).filter(|item| item.ticked);
    let ticks = Sightings::of(ticked.map(|item| (item.folded.as_str(), item.slot)));

    let mut is_template = Vec::with_capacity(items.len());
    for list in &lists {
        if list[0].in_plan {
            is_template.extend(list.iter().map(|_| false));
            continue;
        }
        let (slot, heading) = (list[0].slot, heading_of(timeline, list));
        let is_named_routine = ROUTINES.is_in(&heading);
        let is_report = FINISHED.is_in(&heading) || WORK_DONE.is_in(&heading);
        let copies = copies.near(timeline, &wording(list), slot).count();
        let is_copied = list.len() > 1
            && if is_named_routine {
                copies > 1
            } else {
                copies >= COPIES
                    && !TASK_LISTS.is_in(&heading)
                    && !list.iter().any(|item| item.ticked)
            };
        // A task is ticked once; a routine is ticked, and is back the next time.
        let is_routine = |item: &Item| {
            let ticks: Vec<usize> = ticks.near(timeline, &item.folded.as_str(), slot).collect();
            ticks.len() >= COPIES - usize::from(!item.ticked) && (item.ticked || ticks[0] < slot)
        };
        let is_protocol = is_named_routine
            && (list.iter().any(is_routine)
                || (list.len() >= FORM && list.iter().all(|item| item.ticked)));
        // A form is ticked where a statement holds: "Log updated", "Are limits documented?".
        let statements =
            list.iter().filter(|item| item.task.is_statement || item.text.ends_with('?'));
        let is_form = list.len() >= FORM
            && 2 * statements.count() > list.len()
            && !TASK_LISTS.is_in(&heading);
        let is_choice = CHOICES.is(&heading) && list.iter().filter(|item| item.ticked).count() == 1;
        is_template.extend(list.iter().map(|item| {
            is_choice
                || is_copied
                || is_form
                || is_protocol
                || is_routine(item)
                || (item.ticked && is_report)
        }));
    }
    let mut is_template = is_template.into_iter();
    items.retain(|_| is_template.next() == Some(false));
}
