//! Faults in a file's text: each is reported, and kept from hiding the rest of the file.

use std::borrow::Cow;

use super::{blocks::strip_bullet, comments::Comments, front_matter};
use crate::base::{Arrange, Problem, ProblemKind, secret};

/// A file's text, with any credential masked before anything else sees it.
pub(crate) fn decode<'a>(bytes: &'a [u8], path: &str, problems: &mut Vec<Problem>) -> Cow<'a, str> {
    let text = valid_text(bytes, path, problems);
    match secret::mask(&text) {
        Cow::Owned(masked) => masked.into(),
        Cow::Borrowed(_) => text,
    }
}

fn valid_text<'a>(bytes: &'a [u8], path: &str, problems: &mut Vec<Problem>) -> Cow<'a, str> {
    let text = String::from_utf8_lossy(bytes);
    if let Cow::Owned(lossy) = &text {
        let line = lossy.lines().position(|line| line.contains('\u{fffd}')).unwrap_or(0) as u32 + 1;
        let message = "has bytes that are not UTF-8, which are left out; save it as UTF-8";
        problems.push(Problem::new(ProblemKind::InvalidBytes, path, line, message));
        return lossy.replace('\u{fffd}', "").into();
    }
    text
}

struct Fence {
    index: usize,
    marker: char,
    length: usize,
}

fn fence(index: usize, line: &str) -> Option<(Fence, &str)> {
    let line = line.trim_start_matches([' ', '\t', '>']);
    let line = strip_bullet(line).map_or(line, |(_, rest)| rest);
    let marker = line.chars().next().filter(|c| matches!(c, '`' | '~'))?;
    let info = line.trim_start_matches(marker);
    let length = line.len() - info.len();
    (length >= 3 && !info.contains(marker))
        .then_some((Fence { index, marker, length }, info.trim()))
}

/// Starts a terminal's code for a colour.
const ESCAPE: &str = "\x1b[";

/// A line that opens with such a code, behind which `##` and `-` would be no markup, without any.
fn uncoloured(line: &str) -> String {
    let mut parts = line.split(ESCAPE);
    let Some(indent) = parts.next().filter(|first| first.trim().is_empty()) else {
        return line.to_owned();
    };
    let texts = parts.map(|part| {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit() || c == ';');
        rest.strip_prefix(['m', 'K']).unwrap_or(part)
    });
    std::iter::once(indent).chain(texts).collect()
}

/// The text without comments and the lines that would make Markdown misread it. Line numbers stay.
pub(crate) fn mend<'a>(text: &'a str, path: &str, problems: &mut Vec<Problem>) -> Cow<'a, str> {
    let mut report = |kind, index: usize, message| {
        problems.push(Problem::new(kind, path, index as u32 + 1, message))
    };
    let mut blanked = Vec::new();
    if let Some(front_matter) = front_matter::text_of(text) {
        let comments = front_matter.lines().enumerate().filter(|(_, line)| line.starts_with('#'));
        blanked.extend(
            comments.map(|(index, _)| index + 1).chain([0, front_matter.lines().count() + 1]),
        );
    }
    let mut open: Option<Fence> = None;
    let mut in_conflict = false;
    let mut comments = Comments::default();
    for (index, line) in text.lines().enumerate() {
        if open.is_none() || comments.is_open() {
            comments.read(index, line);
        }
        match (&open, fence(index, line)) {
            (None, Some((opening, _))) => open = Some(opening),
            (Some(opening), Some((closing, "")))
                if closing.marker == opening.marker && closing.length >= opening.length =>
            {
                open = None
            }
            (None, None) if line.starts_with("<<<<<<< ") || line == "<<<<<<<" => {
                report(
                    ProblemKind::ConflictMarkers,
                    index,
                    "has the conflict markers of an unfinished merge",
                );
                in_conflict = true;
                blanked.push(index);
            }
            _ if in_conflict
                && ["=======", "|||||||", ">>>>>>>"]
                    .iter()
                    .any(|marker| line.starts_with(marker)) =>
            {
                in_conflict = !line.starts_with('>');
                blanked.push(index);
            }
            _ => {}
        }
    }
    blanked.append(&mut comments.lines);
    if let Some(opening) = open {
        report(
            ProblemKind::UnclosedFence,
            opening.index,
            "this code fence is never closed, so what follows is read as text",
        );
        blanked.push(opening.index);
    }
    // Pasted text has no-break spaces, after which `##` and `-` would be no markup.
    let text: Cow<str> =
        if text.contains('\u{a0}') { text.replace('\u{a0}', " ").into() } else { text.into() };
    let text = if text.contains(ESCAPE) {
        text.split_inclusive('\n').map(uncoloured).collect()
    } else {
        text
    };
    if blanked.is_empty() {
        return text;
    }
    blanked.arrange();
    let lines = text.split_inclusive('\n').enumerate();
    lines
        .map(|(index, line)| if blanked.binary_search(&index).is_ok() { "\n" } else { line })
        .collect()
}
