//! The signals behind each verdict, for `scripts/fit`. No stable interface.

use serde_json::{Value, json};

use super::{
    board::Board,
    recognizer::{self, Reader},
    tracked::{ItemIndex, TrackedItem},
    window::Scope,
};
use crate::{
    base::{Result, text},
    host::Host,
    journal::Clocks,
    markdown::{blocks_of, defects},
    matcher::{Grade, Passage, Weighed},
    query::{Live, Query},
};

/// Every live follow-up, with the records that were weighed for the last of its repeats.
pub fn signals(host: &dyn Host, clocks: &Clocks) -> Result<Value> {
    let inputs = Live(host);
    let view = Query::open(&inputs, clocks)?;
    let board = Board::read(&view, &Scope::default())?;
    let mut inference = board.inference(&view);
    inference.learn(&Vec::from_iter(board.iter().map(|(index, _)| index)), 0);
    let candidate = |weighed: &Weighed| {
        let grade = weighed.ceiling.map_or(Grade::Done, |(grade, _)| grade);
        json!({
            "evidence": inference.index.evidence(weighed.candidate.best.address),
            "plain": weighed.is_plain,
            "ceiling": grade as u8,
            "signals": weighed.signals,
        })
    };
    let passage = |passage: &Passage| json!({"evidence": inference.index.evidence(passage.overlap.address), "signals": passage.signals});
    let item = |(index, item): (ItemIndex, &TrackedItem)| {
        let last = board.latest_repeat(index);
        json!({
            "path": board.entry(index).path,
            "line": item.line,
            "passages": inference.passages(index, 60).iter().map(passage).collect::<Value>(),
            "ticked": board[last].ticked,
            "candidates": inference.weigh(last).iter().map(candidate).collect::<Value>(),
        })
    };
    Ok(board.iter().filter(|(_, item)| item.span.live).map(item).collect())
}

/// What the recognizer is told about each block of a Markdown text.
pub fn features(text: &str) -> Value {
    let text = text::normalize_lines(text);
    let blocks = blocks_of(&defects::mend(&text, "", &mut Vec::new()), &[]);
    recognizer::examples(&blocks, &mut Reader::default()).into()
}
