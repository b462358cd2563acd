//! Finding the follow-ups in a record.

use std::ops::Range;

use super::{
    Item, closes, item_id,
    remark::{is_placeholder, is_remark},
};
use crate::{
    base::text::{self, fold},
    journal::{Timeline, config::SPEC_KIND},
    markdown::{Block, Label, Section, Shape, tick},
    matcher::{Lexicon, Task},
};

pub(crate) fn items_of(timeline: &Timeline, slot: usize, lexicon: &mut Lexicon) -> Vec<Item> {
    let entry = timeline.entry(slot);
    let is_spec = entry.kind == SPEC_KIND;
    let Range { start: mut index, end } = timeline.record(slot).blocks;
    let blocks = &entry.blocks[..end];
    let (mut items, mut tokens) = (Vec::new(), Vec::new());
    while index < end {
        let Some((own_text, last)) = candidate(blocks, index, is_spec) else {
            index += 1;
            continue;
        };
        let block = &blocks[index];
        let nested = blocks[index + 1..last].iter().filter(|nested| nested.shape != Shape::Code);
        let (own_text, ticked) = tick::own_text(block, own_text);
        let parts: Vec<String> =
            nested.map(|nested| tick::own_text(nested, &nested.text).0).collect();
        let text = text::one_line(&format!("{own_text} {}", parts.join("; ")));
        let folded = fold(&text);
        lexicon.read(&text, &mut tokens);
        // Whoever draws a box or numbers a spec means a task, however it is worded.
        let is_meant = block.checkbox.is_some() || (is_spec && block.is_item());
        if !is_placeholder(&text, &folded)
            && (is_meant || !is_remark(&text, &tokens))
            && closes::ids_in(&text).next().is_none()
        {
            items.push(Item {
                id: item_id(&entry.partition, &text),
                slot,
                blocks: index..last,
                line: block.line,
                task: Task::of(&tokens),
                folded,
                text,
                ticked,
                in_plan: block.section != Section::Body || is_spec,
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
        (Section::Plan, Shape::TableRow) => Some((&block.text, index + 1)),
        (Section::Plan, Shape::Paragraph) => {
            let announces = block.text.trim_end_matches(['*', '_']).ends_with([':', '：']);
            let is_subheading = block.label().is_some_and(|label| label.value.is_empty());
            (!announces && !is_subheading).then_some((&block.text, index + 1))
        }
        (_, Shape::Item { .. } | Shape::Paragraph) if block.checkbox.is_some() => with_nested(),
        _ => None,
    }
}
