//! The marks with which people say that an item is finished, and its text without them.

use super::{
    blocks::{Block, Shape},
    metadata,
    state::{self, TaskState},
    vocabulary::sections::{TICK_WORDS, TICKS, UNTICKED_CELLS, WAITING_MARKS},
};
use crate::base::text::fold;

/// The most bytes in a word of `TICK_WORDS` with the marks around it.
const LONGEST_TICK: usize = 20;

fn is_mark(c: char) -> bool {
    TICKS.contains(&c) || WAITING_MARKS.contains(&c) || c == '\u{fe0f}' || c == ' '
}

fn is_tick_word(text: &str) -> bool {
    text.len() <= LONGEST_TICK && TICK_WORDS.is(&fold(text))
}

/// Whether a mark or an empty box in a cell says that the block's work is not done.
pub(crate) fn is_waiting(block: &Block) -> bool {
    (block.shape == Shape::TableRow && block.text.contains("[ ]"))
        || (!block.text.is_ascii() && block.text.contains(WAITING_MARKS))
}

/// A block's text, or the value of its label, as it reads in any state, and whether it is ticked.
pub(crate) fn own_text(block: &Block, text: &str) -> (String, bool) {
    let unmarked = state::after_marker(text).filter(|_| block.state.is_some());
    let (own, ticked) =
        without_ticks(block, &metadata::without_history(unmarked.map_or(text, |(_, rest)| rest)));
    (own, ticked || (block.state.is_none() && metadata::has_done_date(text)))
}

/// The same with any keyword and metadata left in.
pub(crate) fn without_ticks(block: &Block, text: &str) -> (String, bool) {
    if block.shape != Shape::TableRow {
        let (bare, ticked) = without_tick(text);
        return (bare.to_owned(), ticked || block.state == Some(TaskState::Done));
    }
    let mut ticked = false;
    let mut cells = Vec::new();
    for cell in text.split('|') {
        let (bare, has_tick) = without_tick(cell);
        let is_done = bare.eq_ignore_ascii_case("[x]") || is_tick_word(bare);
        ticked |= has_tick || is_done;
        if !is_done && bare.contains(char::is_alphanumeric) && !UNTICKED_CELLS.is(&fold(bare)) {
            cells.push(bare);
        }
    }
    (cells.join(" | "), ticked)
}

fn without_tick(text: &str) -> (&str, bool) {
    let mut bare = text.trim().trim_matches(is_mark);
    let unmarked = text.trim().trim_start_matches(is_mark).len();
    let (before, after) = text.trim().split_at(text.trim().len() - unmarked);
    let mut ticked = before.contains(TICKS) || after[bare.len()..].contains(TICKS);
    if let Some((struck, _remark)) = bare.strip_prefix("~~").and_then(|rest| rest.split_once("~~"))
    {
        return (struck.trim_matches(is_mark), true);
    }
    // "Rotate the keys (done)", "— done", "✅ done" and "DONE"; but not "until the tests are done".
    let tail = bare.ceil_char_boundary(bare.len().saturating_sub(LONGEST_TICK));
    let opens = |c: char| {
        matches!(c, '(' | '[' | '（' | '【' | '—' | '–' | '→' | ':' | '：') || TICKS.contains(&c)
    };
    let apart = bare[tail..]
        .rfind(opens)
        .or_else(|| bare[tail..].rfind(" - "))
        .or_else(|| bare[tail..].rfind(" DONE"));
    if let Some(at) = apart.map(|at| tail + at).filter(|at| *at > 0 && is_tick_word(&bare[*at..])) {
        (bare, ticked) =
            (bare[..at].trim_end_matches(|c| is_mark(c) || matches!(c, '-' | '—')), true);
    }
    let head = &bare[..bare.floor_char_boundary(LONGEST_TICK)];
    if let Some(at) = head.find([':', ']', ')', '：', '】']).filter(|at| is_tick_word(&bare[..*at]))
    {
        let rest = bare[bare.ceil_char_boundary(at + 1)..].trim_start_matches("** ").trim_start();
        if !rest.is_empty() {
            (bare, ticked) = (rest, true);
        }
    }
    (bare, ticked)
}
