//! Which parts of an entry list remaining work, and which say what was not done.

use super::{
    blocks::{Block, Label, Named, Section, Shape},
    stamp::Stamp,
    vocabulary::{planning::BLOCKED, sections},
};
use crate::base::text::{fold, starts_with_phrase};

/// The most words in a heading or label that is still about remaining work alone.
const LONGEST_NAME: usize = 6;
/// How many bytes of a heading are read.
const LONGEST_HEADING: usize = 240;

fn is_configured(folded: &str, extra: &[String]) -> bool {
    extra.iter().any(|section| !section.is_empty() && starts_with_phrase(folded, section))
}

fn is_exact(folded: &str) -> bool {
    sections::PLAN_NAMES.is(folded)
        || sections::PLAN_PHRASES.is(folded)
        || sections::PLAN_OPENERS.is(folded)
}

fn section_named(name: &str, is_title: bool, extra: &[String]) -> Section {
    let name = &name[..name.floor_char_boundary(LONGEST_HEADING)];
    let whole = fold(name);
    if is_configured(&whole, extra) {
        return Section::PlanHead;
    }
    if is_title {
        return if is_exact(&whole) { Section::PlanHead } else { Section::Body };
    }
    let is_plan_name = |part: &str| {
        // A number may stand before a heading; further on it counts something, as in "(17 remaining)".
        let part = if whole.starts_with(part) {
            part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ')
        } else {
            part
        };
        // After a title, "(next day)" says when it was written.
        let is_time = !whole.starts_with(part) && sections::LATER_DAYS.is(part);
        let opens = sections::PLAN_OPENERS.begins(part)
            && !sections::FALSE_OPENERS.begins(part)
            && !is_time;
        is_exact(part)
            || (part.split(' ').count() <= LONGEST_NAME
                && (opens || sections::PLAN_PHRASES.is_in(part)))
    };
    let is_undone = sections::UNDONE.is_in(&whole);
    let separators = ['/', '(', ')', ':', '—', '–', ',', '&', '|', '（', '）', '：'];
    let is_plan = if name.contains(separators) || name.contains(" - ") {
        name.split(" - ")
            .flat_map(|part| part.split(separators))
            .any(|part| is_plan_name(&fold(part)))
    } else {
        is_plan_name(&whole)
    };
    if is_plan && (is_undone || !sections::FINISHED.is_in(&whole)) {
        Section::PlanHead
    } else if is_undone {
        Section::Undone
    } else {
        Section::Body
    }
}

/// Whether a label introduces remaining work.
pub(crate) fn names_plan(label: &str) -> bool {
    section_named(label, false, &[]) == Section::PlanHead
}

/// Whether a heading under one for remaining work turns to something else.
fn leaves_plan(name: &str) -> bool {
    let is_ticked = name.ends_with(sections::TICKS);
    let name = fold(name.split('(').next().unwrap_or_default());
    is_ticked
        || sections::ROUTINES.begins(&name)
        || sections::FINISHED.is(&name)
        || sections::SUMMARY.is(&name)
        || sections::ASIDES.begins(&name)
}

/// What the text under a heading or label is.
fn inside(head: Section) -> Section {
    if head == Section::PlanHead { Section::Plan } else { head }
}

pub(super) fn mark_sections(blocks: &mut [Block], extra: &[String]) {
    let mut under: Option<(u8, Section)> = None;
    let mut is_first_heading = true;
    // Set from a rule or a subheading on another matter to the next heading.
    let mut is_aside = false;
    let mut index = 0;
    while index < blocks.len() {
        let block = &blocks[index];
        let mut end = index + 1;
        let section = if let Shape::Heading(level) = block.shape {
            let is_title = std::mem::take(&mut is_first_heading) && level == 1;
            is_aside = false;
            under = under.filter(|(outer, _)| level > *outer);
            match (under, section_named(&block.text, is_title, extra)) {
                (Some((_, Section::Plan)), _) => {
                    is_aside = leaves_plan(&block.text);
                    if is_aside { Section::Body } else { Section::Plan }
                }
                (Some((_, outer)), Section::Body) => outer,
                (_, named) => {
                    under = (named != Section::Body).then_some((level, inside(named)));
                    named
                }
            }
        } else {
            is_aside |= block.follows_rule
                && !block.is_item()
                && index > 0
                && !blocks[index - 1].is_heading();
            let outer = under.filter(|_| !is_aside).map_or(Section::Body, |(_, section)| section);
            let label = block.label().filter(|_| outer != Section::Plan && block.state.is_none());
            match label.map(|label| (label, section_named(label.name, false, extra))) {
                Some((label, named)) if named != Section::Body => {
                    end = reach_of_label(blocks, index, label);
                    named
                }
                _ => outer,
            }
        };
        blocks[index].section = section;
        blocks[index + 1..end].iter_mut().for_each(|block| block.section = inside(section));
        index = end;
    }
    mark_names(blocks, extra);
}

fn mark_names(blocks: &mut [Block], extra: &[String]) {
    let (mut is_sure, mut is_over, mut is_blocked) = (false, false, false);
    for block in blocks {
        let label = block.label().filter(|label| label.value.is_empty() && block.depth == 0);
        if let Some(name) =
            label.map(|label| label.name).or(block.is_heading().then_some(&block.text))
        {
            is_blocked = name.len() < LONGEST_HEADING && BLOCKED.is(&fold(name));
        } else if block.depth == 0 && block.label().is_some() || block.follows_rule {
            is_blocked = false;
        }
        if block.section == Section::PlanHead || block.is_heading() {
            let name = block.label().map_or(block.text.as_str(), |label| label.name);
            let name = fold(&name[..name.floor_char_boundary(LONGEST_HEADING)]);
            if block.section == Section::PlanHead {
                is_sure = is_exact(&name) || is_configured(&name, extra);
            } else {
                is_over = sections::FINISHED.begins(&name)
                    && sections::PLAN_PHRASES.is_in(&name)
                    && !block.text.contains(['/', '&', ',']);
            }
        }
        block.named = match block.section {
            _ if is_blocked && block.is_item() => Named::Blocked,
            Section::PlanHead | Section::Plan if is_sure => Named::Planned,
            Section::Body if is_over => Named::Finished,
            _ => Named::Otherwise,
        };
    }
}

/// Where the text that belongs to a label ends: after the list below it, or after one paragraph.
fn reach_of_label(blocks: &[Block], index: usize, label: Label) -> usize {
    let head = &blocks[index];
    let rest = &blocks[index + 1..];
    let nested = rest
        .iter()
        .take_while(|block| {
            block.depth > head.depth || matches!(block.shape, Shape::TableHead | Shape::TableRow)
        })
        .count();
    let is_own_paragraph = |block: &Block| {
        block.shape == Shape::Paragraph && block.depth == head.depth && block.label().is_none()
    };
    let starts_record = |block: &Block| {
        block.is_item() && block.depth == 1 && Stamp::leading(&block.text).is_some()
    };
    let taken = match (label.value.is_empty(), nested) {
        (true, 0) => usize::from(rest.first().is_some_and(is_own_paragraph)),
        (true, _) => nested,
        // A label with a value of its own owns a list only if it announces or indents one.
        (false, _) if label.value.ends_with([':', '：']) || head.depth > 0 => nested,
        (false, _) => 0,
    };
    index
        + 1
        + rest[..taken]
            .iter()
            .skip(1)
            .position(|block| starts_record(block) && !starts_record(&rest[0]))
            .map_or(taken, |at| at + 1)
}
