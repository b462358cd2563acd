//! The signals behind each verdict, for `scripts/fit`. No stable interface.

use serde_json::{Value, json};

use super::{
    board::Board,
    inference::Inference,
    recognizer::{self, Reader},
    tracked::{ItemIndex, TrackedItem},
    window::Scope,
};
use crate::{
    base::{Result, text},
    host::Host,
    journal::Clocks,
    markdown::{blocks_of, defects},
    matcher::{Grade, Weighed},
    query::{Live, Query},
};

/// Every live follow-up, with the records that were weighed for the last of its repeats.
pub fn signals(host: &dyn Host, clocks: &Clocks) -> Result<Value> {
    let board = Board::read(&Query::open(&Live(host), clocks)?, &Scope::default())?;
    let inference = Inference::new(host, &board.window.timeline, &board.items);
    let candidate = |weighed: &Weighed| {
        let (grade, limit) = weighed.ceiling.unwrap_or((Grade::Done, ""));
        json!({
            "evidence": inference.index.evidence(weighed.candidate.best.address),
            "plain": weighed.is_plain,
            "ceiling": grade as u8,
            "limit": limit,
            "signals": weighed.candidate.signals,
        })
    };
    let item = |(index, item): (ItemIndex, &TrackedItem)| {
        let last = board.latest_repeat(index);
        json!({
            "path": board.entry(index).path,
            "line": item.line,
            "text": item.text,
            "repeated": last != index,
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
