//! Markdown as a flat list of blocks, cut also where people start a line with a label, a bullet or a time.

use std::ops::Range;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde::{Deserialize, Serialize};

use super::state::{self, TaskState};
use crate::{
    base::{limits, text},
    time::clock,
};

const LONGEST_LABEL: usize = 48;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Shape {
    Heading(u8),
    Paragraph,
    /// The first paragraph of a list item.
    Item {
        numbered: bool,
    },
    TableHead,
    TableRow,
    Code,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Section {
    Body,
    /// The heading or label that introduces remaining work.
    PlanHead,
    Plan,
    /// Says what was left undone or ruled out: neither a follow-up nor evidence.
    Undone,
}

/// What the name over a block settles, beyond its section.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Named {
    /// Remaining work and nothing else, as under `Next steps`.
    Planned,
    /// Follow-ups that are over, as under `Completed follow-ups`.
    Finished,
    /// Work that cannot go on, as under `Blocked`.
    Blocked,
    Otherwise,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Block {
    pub shape: Shape,
    /// How many lists it lies in.
    pub depth: u8,
    pub line: u32,
    pub end_line: u32,
    /// Its source without bullet, plain box or indentation; one line of text for each line of the file.
    pub text: String,
    /// What its box or keyword says.
    pub state: Option<TaskState>,
    /// Whether a horizontal rule stands just before it.
    pub follows_rule: bool,
    pub section: Section,
    pub named: Named,
}

/// The start of a line such as `next_step: ship it`, `**Next:** ship it` or `**Next**`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Label<'a> {
    pub name: &'a str,
    pub value: &'a str,
}

impl<'a> Label<'a> {
    pub fn of(text: &'a str) -> Option<Self> {
        let first_line = text.lines().next()?;
        // Most lines have none of the marks of a label.
        memchr::memchr3(b':', b'*', "：".as_bytes()[0], first_line.as_bytes())?;
        let emphasis = ['*', '_', ' '];
        let head = &first_line[..first_line.floor_char_boundary(3 * LONGEST_LABEL)];
        let (name, value) = match head.find([':', '：']) {
            Some(colon) => {
                let value = &text[text.ceil_char_boundary(colon + 1)..];
                let value = value.strip_prefix("**").or(value.strip_prefix("__")).unwrap_or(value);
                let is_spaced = !value.starts_with(|c: char| c.is_ascii_graphic())
                    || !text[colon..].starts_with(':');
                (is_spaced.then_some(&head[..colon])?, value)
            }
            None => {
                let inner = first_line
                    .trim_start_matches(|c: char| !c.is_ascii() && !c.is_alphabetic() || c == ' ');
                (
                    inner
                        .strip_prefix("**")?
                        .strip_suffix("**")
                        .filter(|name| !name.contains("**"))?,
                    &text[first_line.len()..],
                )
            }
        };
        let name = name.trim_matches(emphasis);
        let is_name = name.chars().count() <= LONGEST_LABEL
            && name.contains(char::is_alphabetic)
            && !name.contains(['`', '|']);
        is_name.then_some(Self { name, value: value.trim() })
    }

    /// Whether it is short or marked enough to be a field, where a sentence could also hold a colon.
    fn stands_out(line: &str) -> bool {
        Label::of(line).is_some_and(|label| {
            let words = label.name.split(' ').count();
            line.starts_with("**")
                || words == 1
                || (words <= 3 && (label.value.is_empty() || !line.starts_with(char::is_lowercase)))
        })
    }
}

impl Block {
    pub fn label(&self) -> Option<Label<'_>> {
        matches!(self.shape, Shape::Paragraph | Shape::Item { .. })
            .then(|| Label::of(&self.text))?
    }

    pub fn is_item(&self) -> bool {
        matches!(self.shape, Shape::Item { .. })
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.shape, Shape::Heading(_))
    }

    /// Whether it ends in a colon.
    pub fn announces(&self) -> bool {
        self.text.trim_end_matches(['*', '_', ' ']).ends_with([':', '：'])
    }

    /// Whether it is a paragraph that has only a label.
    pub fn is_subheading(&self) -> bool {
        self.shape == Shape::Paragraph && self.label().is_some_and(|label| label.value.is_empty())
    }

    /// Whether a block that follows this one without a break is nested in it.
    pub fn contains(&self, later: &Block) -> bool {
        later.depth > self.depth
            || (self.is_item() && later.depth == self.depth && !later.is_item())
    }
}

/// A line's text after its list marker, and whether that was a number.
pub(super) fn strip_bullet(line: &str) -> Option<(bool, &str)> {
    // Org nests its headlines by the number of stars.
    let headline =
        line.trim_start_matches('*').strip_prefix(' ').filter(|_| line.starts_with("**"));
    if let Some(task) = headline.filter(|task| state::after_keyword(task).is_some()) {
        return Some((false, task));
    }
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let (numbered, markers) = match line.len() - after_digits.len() {
        0 => (false, &["- ", "* ", "+ ", "•", "・", "– "][..]),
        1..=3 => (true, &[". ", ") ", "、", "）", "．"][..]),
        _ => return None,
    };
    markers
        .iter()
        .find_map(|marker| after_digits.strip_prefix(marker))
        .map(|rest| (numbered, rest.trim_start()))
}

struct Reader<'a> {
    source: &'a str,
    line_ends: Vec<usize>,
    blocks: Vec<Block>,
    /// For each open list, whether it is numbered.
    lists: Vec<bool>,
    shape: Shape,
    /// The inline text gathered for the block in progress.
    pending: Option<Range<usize>>,
    after_rule: bool,
}

pub(super) fn parse(source: &str) -> Vec<Block> {
    let line_ends = memchr::memchr_iter(b'\n', source.as_bytes()).collect();
    let mut reader = Reader {
        source,
        line_ends,
        blocks: Vec::new(),
        lists: Vec::new(),
        shape: Shape::Paragraph,
        pending: None,
        after_rule: false,
    };
    for (event, range) in Parser::new_ext(source, Options::ENABLE_TABLES).into_offset_iter() {
        reader.take(event, range);
    }
    reader.blocks
}

impl Reader<'_> {
    fn take(&mut self, event: Event, range: Range<usize>) {
        let whole = |shape| Some((shape, Some(range.clone())));
        let opened = match event {
            Event::Start(Tag::Heading { level, .. }) => Some((Shape::Heading(level as u8), None)),
            Event::Start(Tag::Item) => {
                Some((Shape::Item { numbered: self.lists.last() == Some(&true) }, None))
            }
            Event::Start(Tag::TableHead) => whole(Shape::TableHead),
            Event::Start(Tag::TableRow) => whole(Shape::TableRow),
            Event::Start(Tag::CodeBlock(_)) => Some((Shape::Code, None)),
            Event::Start(Tag::List(first_number)) => {
                self.flush();
                return self.lists.push(first_number.is_some());
            }
            Event::End(TagEnd::List(_)) => {
                return self.lists.truncate(self.lists.len().saturating_sub(1));
            }
            Event::End(TagEnd::Item | TagEnd::Heading(_) | TagEnd::CodeBlock) => {
                Some((Shape::Paragraph, None))
            }
            Event::Start(Tag::HtmlBlock)
                if self.source[range.clone()].trim_start().starts_with("<!--") =>
            {
                return self.flush();
            }
            Event::Start(Tag::HtmlBlock) => whole(Shape::Paragraph),
            Event::Start(Tag::Paragraph | Tag::BlockQuote(_) | Tag::Table(_))
            | Event::End(
                TagEnd::Paragraph | TagEnd::TableHead | TagEnd::TableRow | TagEnd::HtmlBlock,
            ) => return self.flush(),
            Event::Rule => {
                self.flush();
                return self.after_rule = true;
            }
            Event::End(_) | Event::Html(_) => return,
            _ => None,
        };
        match opened {
            Some((shape, pending)) => {
                self.flush();
                (self.shape, self.pending) = (shape, pending);
            }
            None => {
                let pending = self.pending.get_or_insert(range.clone());
                pending.end = pending.end.max(range.end);
            }
        }
    }

    fn flush(&mut self) {
        let Some(range) = self.pending.take() else { return };
        let shape = std::mem::replace(&mut self.shape, Shape::Paragraph);
        let first_line = self.line_ends.partition_point(|end| *end < range.start) as u32 + 1;
        let depth = self.lists.len().min(limits::NESTING) as u8;
        let is_prose = matches!(shape, Shape::Paragraph | Shape::Item { .. });
        let is_timed =
            |text: &str| clock::leading_clock(text.trim_start_matches(['[', '*'])).is_some();
        let is_log = shape == Shape::Paragraph && is_timed(&self.source[range.clone()]);
        for (line, raw) in (first_line..).zip(self.source[range].lines()) {
            let text = raw.trim_start_matches([' ', '\t', '>']).trim();
            match (
                strip_bullet(text)
                    .filter(|_| is_prose && (line > first_line || shape == Shape::Paragraph)),
                self.blocks.last_mut(),
            ) {
                (Some((numbered, rest)), _) => {
                    self.start(Shape::Item { numbered }, depth + 1, line, rest)
                }
                _ if line == first_line => self.start(shape, depth, line, text),
                _ if is_prose
                    && (Label::stands_out(text)
                        || (is_log && is_timed(text))
                        || state::of_heading_or_paragraph(text).is_some()) =>
                {
                    self.start(Shape::Paragraph, depth, line, text)
                }
                (None, Some(block)) => {
                    block.text.extend(["\n", &text::nfc(text)]);
                    block.end_line = line;
                }
                (None, None) => {}
            }
        }
    }

    fn start(&mut self, mut shape: Shape, depth: u8, line: u32, mut text: &str) {
        // Markdown wants a space after the hashes, which people leave out.
        let title = text.trim_start_matches('#');
        if let (Shape::Paragraph, level @ 2..=6) = (shape, text.len() - title.len()) {
            (shape, text) = (Shape::Heading(level as u8), title.trim_start());
        }
        let (state, text) = match (shape, state::after_plain_box(text)) {
            (Shape::Code, _) => (None, text),
            (_, Some((state, rest))) => (Some(state), rest),
            (Shape::Item { .. }, None) => (state::after_marker(text).map(|(state, _)| state), text),
            (_, None) => (state::of_heading_or_paragraph(text), text),
        };
        let text = text::nfc(text).into_owned();
        self.blocks.push(Block {
            shape,
            depth,
            line,
            end_line: line,
            text,
            state,
            follows_rule: std::mem::take(&mut self.after_rule),
            section: Section::Body,
            named: Named::Otherwise,
        });
    }
}
