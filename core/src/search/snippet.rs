//! The line of an entry that best shows why it was found.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use super::{build::Part, query::SearchQuery};
use crate::base::Arrange;

/// In characters: how much of a long line is shown, and how much of that precedes the first match.
const LONGEST: usize = 200;
const LEAD: usize = 50;

/// A match in a hit's text, counted in Unicode code points. The end is not included.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Highlight {
    pub start: usize,
    pub end: usize,
}

pub(super) struct Snippet {
    pub line: u32,
    pub text: String,
    pub highlights: Vec<Highlight>,
}

/// The first of the lines that have the most of the query, by weight.
pub(super) fn best<'t>(
    query: &SearchQuery,
    weights: &[f64],
    parts: impl Iterator<Item = (&'t Part, &'t str)>,
) -> (Option<&'t Part>, Snippet) {
    let mut best = (0.0, None, Snippet { line: 1, text: String::new(), highlights: Vec::new() });
    for (part, text) in parts {
        let mut found = query.occurrences(text);
        found.arrange_by_key(|(_, span)| span.start);
        let (mut rest, mut line, mut counted) = (&found[..], part.lines.start, 0);
        while let Some((_, first)) = rest.first() {
            let start = counted + text[counted..first.start].rfind('\n').map_or(0, |end| end + 1);
            let end =
                first.start + text[first.start..].find('\n').unwrap_or(text.len() - first.start);
            line += memchr::memchr_iter(b'\n', &text.as_bytes()[counted..start]).count() as u32;
            counted = start;
            let on_line;
            (on_line, rest) = rest.split_at(rest.partition_point(|(_, span)| span.start < end));
            let has = |clause: &usize| on_line.iter().any(|(found, _)| found == clause);
            let weight: f64 = (0..weights.len()).filter(has).map(|clause| weights[clause]).sum();
            // A hit shows its title anyway.
            let weight = if text[start..].starts_with("# ") { 0.99 * weight } else { weight };
            if weight > best.0 {
                best = (weight, Some(part), cut(line, text, start..end, on_line));
            }
        }
    }
    (best.1, best.2)
}

fn cut(number: u32, text: &str, line: Range<usize>, found: &[(usize, Range<usize>)]) -> Snippet {
    let first = found[0].1.start;
    let indented =
        line.start + text[line.start..first].len() - text[line.start..first].trim_start().len();
    let is_long = text[indented..line.end].chars().nth(LONGEST).is_some();
    let lead = text[indented..first]
        .char_indices()
        .nth_back(LEAD)
        .filter(|_| is_long)
        .map(|(offset, _)| indented + offset);
    let start = lead.map_or(indented, |lead| {
        text[lead..first].find(' ').map_or(lead, |space| lead + space + 1)
    });
    let end = text[start..line.end]
        .char_indices()
        .nth(LONGEST)
        .map_or(line.end, |(offset, _)| start + offset);

    let before = if start > indented { "…" } else { "" };
    let shown = text[start..end].trim_end();
    let position = |offset: usize| {
        before.chars().count() + text[start..offset.min(start + shown.len())].chars().count()
    };
    let mut highlights: Vec<Highlight> = Vec::new();
    for (_, span) in found.iter().take_while(|(_, span)| span.start < end) {
        let (start, end) = (position(span.start), position(span.end));
        match highlights.last_mut() {
            Some(last) if start <= last.end => last.end = last.end.max(end),
            _ => highlights.push(Highlight { start, end }),
        }
    }
    Snippet {
        line: number,
        text: [before, shown, if end < line.end { "…" } else { "" }].concat(),
        highlights,
    }
}
