//! Finding the follow-ups in a record.

use std::ops::Range;

use super::{Item, item_id};
use crate::{
    config::SPEC_KIND,
    entry::{
        blocks::{Block, Label, Shape},
        outline::Section,
    },
    text::{self, fold},
    timeline::Timeline,
    vocabulary::{FINISHED_IN_HEADING, PLACEHOLDERS, TICKS},
};

pub(crate) fn items_of(timeline: &Timeline, slot: usize) -> Vec<Item> {
    let entry = timeline.entry(slot);
    let Range { start: mut index, end } = timeline.record(slot).blocks;
    let blocks = &entry.blocks[..end];
    let mut items = Vec::new();
    while index < end {
        let Some((own_text, last)) = candidate(blocks, index, entry.kind == SPEC_KIND) else {
            index += 1;
            continue;
        };
        let block = &blocks[index];
        let nested = blocks[index + 1..last].iter().filter(|nested| nested.shape != Shape::Code);
        let (own_text, struck) = without_tick(own_text);
        let parts: Vec<String> = nested.map(|nested| without_tick(&nested.text).0).collect();
        let text = text::one_line(&format!("{own_text} {}", parts.join("; ")));
        if is_task(&text) {
            items.push(Item {
                id: item_id(&entry.partition, &text),
                slot,
                blocks: index..last,
                line: block.line,
                folded: fold(&text),
                text,
                ticked: block.checkbox.unwrap_or(struck) || struck,
                in_plan: block.section != Section::Body || entry.kind == SPEC_KIND,
            });
        }
        index = last;
    }
    items
}

/// The text of the follow-up that starts at a block, and the end of what is nested in it.
fn candidate(blocks: &[Block], index: usize, is_spec: bool) -> Option<(&str, usize)> {
    let (block, rest) = (&blocks[index], &blocks[index + 1..]);
    let extent = |belongs: &dyn Fn(&Block) -> bool| {
        index + 1 + rest.iter().take_while(|later| belongs(later)).count()
    };
    let with_nested = || {
        let end = extent(&|later| block.contains(later) && later.section == block.section);
        // Boxes nested in an item are tasks that get ticked one by one.
        let has_boxes = block.checkbox.is_none()
            && blocks[index + 1..end].iter().any(|nested| nested.checkbox.is_some());
        (!has_boxes || is_spec).then_some((block.text.as_str(), end))
    };
    let is_plan = |later: &Block| later.section == Section::Plan;
    match (block.section, block.shape) {
        (_, Shape::Item { numbered: true }) if is_spec && block.depth == 1 => with_nested(),
        (Section::PlanHead, Shape::Heading(_)) if rest.first().is_some_and(is_plan) => None,
        (Section::PlanHead, _) => {
            let value = Label::of(&block.text)?.value;
            (!value.is_empty() && !value.ends_with([':', '：'])).then(|| (value, extent(&is_plan)))
        }
        (Section::Plan, Shape::Item { .. }) => with_nested(),
        (Section::Plan, Shape::TableRow) => Some((block.text.trim_matches('|'), index + 1)),
        (Section::Plan, Shape::Paragraph) => {
            let announces = block.text.trim_end_matches(['*', '_']).ends_with([':', '：']);
            let is_subheading = block.label().is_some_and(|label| label.value.is_empty());
            (!announces && !is_subheading).then_some((&block.text, index + 1))
        }
        (_, Shape::Item { .. } | Shape::Paragraph) if block.checkbox.is_some() => with_nested(),
        _ => None,
    }
}

/// An item's text without the marks of being finished, and whether it had one.
fn without_tick(text: &str) -> (String, bool) {
    let is_tick = |c: char| TICKS.contains(&c) || c == '\u{fe0f}' || c == ' ';
    let mut bare = text.trim();
    let mut ticked = bare.starts_with(TICKS) || bare.trim_end_matches('\u{fe0f}').ends_with(TICKS);
    if ticked {
        bare = bare.trim_matches(is_tick);
    }
    for word in ["(done)", "(DONE)", "[done]", "[DONE]", "- done", "— done", "DONE"] {
        if let Some(rest) = bare.strip_suffix(word).filter(|rest| rest.ends_with(' ')) {
            (bare, ticked) = (rest.trim_end_matches([' ', '-', '—']), true);
        }
    }
    if let Some((struck, _remark)) = bare.strip_prefix("~~").and_then(|rest| rest.split_once("~~"))
    {
        (bare, ticked) = (struck, true);
    }
    (bare.to_owned(), ticked)
}

fn is_task(text: &str) -> bool {
    let first_sentence = text.split(['.', '—', '(', ';', '。']).next().unwrap_or_default();
    let first_sentence = fold(first_sentence.split(" - ").next().unwrap_or_default());
    let is_enclosed = |open: char, close: char| {
        text.starts_with(open) && text.ends_with(close) && text.matches(open).count() <= 2
    };
    let is_link_or_blank = is_enclosed('[', ']') || is_enclosed('<', '>') || is_enclosed('{', '}');
    let is_day_link = text.contains("[[") || text.contains("](");
    let folded = fold(text);
    let is_status = folded
        .rsplit_once(' ')
        .is_some_and(|(_, last)| last == "complete" || FINISHED_IN_HEADING.contains(&last))
        && folded.split(' ').count() <= 4
        && !folded.contains("not ");
    text.contains(char::is_alphabetic)
        && !PLACEHOLDERS.contains(&first_sentence.as_str())
        && !is_link_or_blank
        && !(is_day_link
            && ["tomorrow", "yesterday"].iter().any(|day| {
                folded.trim_start_matches(|c: char| !c.is_alphabetic()).starts_with(day)
            }))
        && !is_status
        && super::closes::ids_in(text).next().is_none()
}
