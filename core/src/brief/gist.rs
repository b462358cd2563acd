//! The passages that best say what a record is about.

use crate::{
    base::{
        Arrange,
        text::{self, fold, has_phrase},
    },
    journal::Entry,
    markdown::{Block, EntryRecord, Section, Shape, vocabulary::SUMMARY_NAMES},
};

/// Fewer words of prose than this are a field such as a branch or an id, unless nothing else is there.
const SENTENCE: usize = 8;

/// Words outside `code`, a CJK character counting as half.
pub(super) fn prose_words(text: &str) -> usize {
    let weight = |word: &str| {
        if word.starts_with(text::is_unspaced) {
            word.chars().count() / 2
        } else {
            usize::from(word.chars().all(char::is_alphabetic))
        }
    };
    text.split('`').step_by(2).flat_map(text::words).map(|(_, word)| weight(word)).sum()
}

/// Each with its line, best first: what stands under a name such as Summary, then the first sentences.
pub(super) fn ranked<'e>(entry: &'e Entry, record: &EntryRecord) -> Vec<(u32, &'e str)> {
    let is_summary = |name: &str| {
        name.len() < 40 && SUMMARY_NAMES.iter().any(|summary| has_phrase(&fold(name), summary))
    };
    let is_prose = |block: &Block| {
        block.section == Section::Body
            && block.state.is_none()
            && matches!(block.shape, Shape::Paragraph | Shape::Item { .. })
    };
    let mut under_summary = false;
    let mut found = Vec::new();
    for block in &entry.blocks[record.blocks.clone()] {
        if block.is_heading() {
            under_summary = is_summary(&block.text);
        } else if is_prose(block) {
            let label = block.label();
            let summary = label.filter(|label| is_summary(label.name)).map(|label| label.value);
            let text = summary.unwrap_or(&block.text);
            let words = prose_words(text);
            let rank =
                match (summary.is_some() || (under_summary && label.is_none()), label.is_some()) {
                    (true, _) if words >= 3 => 3,
                    (_, false) if words >= SENTENCE => 2,
                    (_, false) if words > 0 => 1,
                    _ => usize::from(words >= SENTENCE),
                };
            // A paragraph in italics is an aside, and one that ends in a colon only leads up to something.
            let is_aside = text.starts_with(['*', '_']) && !text.starts_with("**")
                || text.trim_end_matches('*').ends_with([':', '：']);
            found.extend(
                (rank > 0).then_some((if is_aside { 0 } else { rank }, (block.line, text))),
            );
        }
    }
    found.arrange_by_key(|(rank, _)| std::cmp::Reverse(*rank));
    found.into_iter().map(|(_, found)| found).collect()
}
