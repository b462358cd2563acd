//! Telling a checklist that every entry repeats from tasks that are carried forward.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Item, window::LOOK_BACK};
use crate::{
    base::text::fold,
    journal::{Timeline, config::SPEC_KIND},
    markdown::vocabulary::sections::{CHOICES, FINISHED, ROUTINES, TASK_LISTS, WORK_DONE},
};

/// In how many nearby records a list must stand to be a template.
const COPIES: usize = 3;
/// The fewest boxes in a list that is taken for a form by its looks alone.
const FORM: usize = 4;
/// The fewest ticks that make a log of a list; and of boxes outside a plan, if all are ticked.
const LONG_LOG: usize = 5;
const LOG: usize = 3;
/// The margin from which a box is a task even among statements.
const CLEARLY_A_TASK: f32 = 2.0;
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

/// Removes the boxes of templates, and ticks that only log work, except in the entry asked for.
pub(super) fn remove_templates(timeline: &Timeline, asked: Option<&str>, items: &mut Vec<Item>) {
    let lists: Vec<&[Item]> = items
        .chunk_by(|a, b| {
            (a.slot, a.blocks.end, a.is_stray_box) == (b.slot, b.blocks.start, b.is_stray_box)
        })
        .collect();
    let boxes = || lists.iter().filter(|list| list[0].is_stray_box);
    let copies = Sightings::of(boxes().map(|list| (wording(list), list[0].slot)));
    let ticked = boxes().flat_map(|list| list.iter()).filter(|item| item.ticked);
    let ticks = Sightings::of(ticked.map(|item| (item.folded.as_str(), item.slot)));

    let open = items.iter().filter(|item| !item.ticked);
    let open = Sightings::of(open.map(|item| (item.folded.as_str(), item.slot)));

    let mut is_template = Vec::with_capacity(items.len());
    for list in &lists {
        let (slot, entry) = (list[0].slot, timeline.entry(list[0].slot));
        let tick_count = list.iter().filter(|item| item.ticked).count();
        let was_never_open = |item: &Item| {
            item.ticked
                && asked != Some(&entry.path)
                && !open.near(timeline, &item.folded.as_str(), slot).any(|other| other < slot)
        };
        if !list[0].is_stray_box {
            let is_log = tick_count >= LONG_LOG && entry.kind != SPEC_KIND;
            is_template.extend(list.iter().map(|item| is_log && was_never_open(item)));
            continue;
        }
        let heading = heading_of(timeline, list);
        let is_named_routine = ROUTINES.is_in(&heading);
        let is_log = tick_count >= if tick_count == list.len() { LOG } else { LONG_LOG };
        let is_report = |item: &Item| {
            was_never_open(item)
                && (is_log
                    || item.task.is_statement
                    || FINISHED.is_in(&heading)
                    || WORK_DONE.is_in(&heading))
        };
        let copies = copies.near(timeline, &wording(list), slot).count();
        let is_copied = is_named_routine && list.len() > 1 && copies > 1;
        // A task is ticked once; a routine is ticked, and is back the next time.
        let is_routine = |item: &Item| {
            let ticks: Vec<usize> = ticks.near(timeline, &item.folded.as_str(), slot).collect();
            ticks.len() >= COPIES - usize::from(!item.ticked) && (item.ticked || ticks[0] < slot)
        };
        let is_protocol = is_named_routine
            && (list.iter().any(is_routine) || (list.len() >= FORM && tick_count == list.len()));
        // A form is ticked where a statement holds: "Log updated", "Are limits documented?".
        let statements =
            list.iter().filter(|item| item.task.is_statement || item.text.ends_with('?'));
        let is_form = list.len() >= FORM
            && 2 * statements.count() > list.len()
            && !TASK_LISTS.is_in(&heading);
        let is_choice = CHOICES.is(&heading) && tick_count == 1;
        is_template.extend(list.iter().map(|item| {
            is_choice
                || is_copied
                || (is_form && (item.ticked || item.margin < CLEARLY_A_TASK))
                || is_protocol
                || is_routine(item)
                || is_report(item)
        }));
    }
    let mut is_template = is_template.into_iter();
    items.retain(|item| is_template.next() == Some(false) || item.is_named);
}
