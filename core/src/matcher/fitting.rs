//! The signals behind each verdict, for `scripts/fit`. No stable interface.

use serde_json::{Value, json};

use super::{Matcher, Weighed, rules::Grade};
use crate::{
    Clocks, Result,
    followup::{board::Board, window::Reach},
    host::Host,
    view::View,
};

/// Every live follow-up, with the records that were weighed for the last of its repeats.
pub fn signals(host: &dyn Host, clocks: &Clocks) -> Result<Value> {
    let view = View::open(host, clocks)?;
    let board = Board::read(&view, &Reach::default())?;
    let matcher = Matcher::new(host, &board.window.timeline, &board.items);
    let candidate = |weighed: &Weighed| {
        let (grade, limit) = weighed.ceiling.unwrap_or((Grade::Done, ""));
        json!({
            "evidence": matcher.corpus.evidence(weighed.candidate.best.spot),
            "plain": weighed.is_plain,
            "ceiling": grade as u8,
            "limit": limit,
            "signals": weighed.candidate.signals,
        })
    };
    let item = |index: usize| {
        let last = board.with_later_repeats(index).last().unwrap_or(index);
        json!({
            "path": board.entry(index).path,
            "line": board.items[index].line,
            "text": board.items[index].text,
            "repeated": last != index,
            "ticked": board.items[last].ticked,
            "candidates": matcher.weigh(last, board.fates[last].span.window_end).iter().map(candidate).collect::<Value>(),
        })
    };
    Ok((0..board.items.len()).filter(|index| board.fates[*index].span.live).map(item).collect())
}
