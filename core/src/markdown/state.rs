//! The states of a task, as a box or a keyword of Obsidian, Logseq or Org gives them.

use serde::{Deserialize, Serialize};

/// Work that is in progress, waiting or forwarded to another day is open.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum TaskState {
    Open,
    Done,
    Cancelled,
}

use TaskState::{Cancelled, Done, Open};

impl TaskState {
    pub fn as_box(self) -> &'static str {
        match self {
            Open => "[ ] ",
            Done => "[x] ",
            Cancelled => "[-] ",
        }
    }
}

/// The boxes of plain Markdown, which are no part of a block's text.
#[rustfmt::skip]
const PLAIN_BOXES: [(&str, TaskState); 7] = [
    ("[ ]", Open), ("[]", Open), ("☐", Open), ("[x]", Done), ("[X]", Done), ("[✓]", Done), ("☑", Done),
];

/// Themes use other characters for decoration, as in `[i]` for information.
#[rustfmt::skip]
const OTHER_BOXES: [(&str, TaskState); 16] = [
    ("[/]", Open), ("[>]", Open), ("[<]", Open), ("[?]", Open), ("[!]", Open), ("[~]", Open), ("[.]", Open),
    ("[=]", Open), ("[  ]", Open), ("[　]", Open), ("[-]", Cancelled), ("[_]", Cancelled), ("[✔]", Done), ("[✅]", Done),
    ("[ x]", Done), ("[x ]", Done),
];

#[rustfmt::skip]
const KEYWORDS: [(&str, TaskState); 14] = [
    ("TODO", Open), ("DOING", Open), ("NOW", Open), ("LATER", Open), ("NEXT", Open), ("WAITING", Open), ("WAIT", Open),
    ("HOLD", Open), ("STARTED", Open), ("IN-PROGRESS", Open), ("SOMEDAY", Open), ("DONE", Done),
    ("CANCELED", Cancelled), ("CANCELLED", Cancelled),
];

fn after_box<'t>(text: &'t str, boxes: &[(&str, TaskState)]) -> Option<(TaskState, &'t str)> {
    boxes.iter().find_map(|(marker, state)| {
        let rest = text.strip_prefix(marker).filter(|rest| !rest.starts_with('('))?;
        Some((*state, rest.trim_start()))
    })
}

pub(super) fn after_plain_box(text: &str) -> Option<(TaskState, &str)> {
    after_box(text, &PLAIN_BOXES)
}

pub(super) fn after_keyword(text: &str) -> Option<(TaskState, &str)> {
    let (first, rest) =
        text.starts_with(|c: char| c.is_ascii_uppercase()).then(|| text.split_once(' '))??;
    let (_, state) = KEYWORDS.iter().find(|(keyword, _)| *keyword == first)?;
    // In "NEXT STEPS" and "DONE - all of it", it is a word.
    let is_shouted =
        matches!(first, "NEXT" | "NOW" | "WAIT" | "HOLD") && !rest.contains(char::is_lowercase);
    (!is_shouted && !rest.starts_with(['-', '—', ':', '('])).then_some((*state, rest.trim_start()))
}

/// The state that a keyword or one of the other boxes gives, and the text after it.
pub(super) fn after_marker(text: &str) -> Option<(TaskState, &str)> {
    after_box(text, &OTHER_BOXES).or_else(|| after_keyword(text))
}

/// In a heading or paragraph, only the keywords count that are not also ordinary words.
pub(super) fn of_heading_or_paragraph(text: &str) -> Option<TaskState> {
    let is_plain = ["TODO ", "DOING ", "DONE ", "CANCEL", "WAITING "]
        .iter()
        .any(|word| text.starts_with(word));
    Some(after_keyword(text).filter(|_| is_plain)?.0)
}
