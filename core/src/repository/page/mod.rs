//! A document as lines, each with what it stands under and the things that it names.

mod commands;
pub(super) mod cues;
mod terms;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

pub(super) use self::{
    commands::{Call, Command, Runner},
    terms::{Term, TermId, Vocabulary, parts_of},
};
use crate::{
    base::text::{fold, has_phrase},
    markdown::vocabulary::audit::HISTORY,
    time::written::is_dated,
};

/// How many lines are read, and how many bytes of each.
pub(super) const MOST_LINES: usize = 5000;
const LONGEST_LINE: usize = 4000;

const SHELLS: &[&str] =
    &["bash", "sh", "shell", "zsh", "console", "powershell", "ps1", "cmd", "fish"];
const PLAIN: &[&str] = &["", "text", "txt", "plain", "plaintext", "tree"];
const BRANCHES: &[&str] = &["├", "└", "|--", "+--", "`--", "\\--", "┣", "┗"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Zone {
    Prose,
    Heading(usize),
    /// A tree of files, drawn with lines or by indenting.
    Drawing,
    Shell,
    /// Any other block of code.
    Sample,
}

pub(super) struct Line<'d> {
    pub number: u32,
    pub text: &'d str,
    pub folded: String,
    /// Folded without its code and paths, after the line before if that begins its sentence.
    pub worded: String,
    pub zone: Zone,
    /// The item, branch, introduction or heading that it stands under.
    pub parent: Option<usize>,
    /// The first line of its block of code.
    pub block: Option<usize>,
    pub spans: Vec<&'d str>,
    pub links: Vec<&'d str>,
    /// Whether it is a record of the past, by its date or its heading.
    pub is_record: bool,
}

impl<'d> Line<'d> {
    /// The name on a branch of a drawing, and its column.
    pub fn branch(&self) -> Option<(usize, &'d str)> {
        let is_drawn =
            |c: char| c.is_whitespace() || "|`\\-".contains(c) || ('─'..='╿').contains(&c);
        let rest = self.text.trim_start_matches(is_drawn);
        let rest = rest.strip_prefix("+-").map_or(rest, |rest| rest.trim_start_matches(is_drawn));
        // An icon may come first.
        let name = rest
            .split_whitespace()
            .find(|word| word.contains(|c: char| c.is_ascii() || c.is_alphabetic()))?;
        let column = self.text[..self.text.len() - rest.len()].chars().count();
        name.starts_with(|c: char| c.is_alphanumeric() || "._/@[<{(~+*".contains(c))
            .then_some((column, name))
    }

    /// The words that say how it means one of its names: a few of that clause on either side.
    pub fn beside(&self, written: &str) -> String {
        const BEFORE: usize = 6;
        const AFTER: usize = 3;
        // A word in its place survives the folding, and takes any backticks with it.
        const MARK: &str = "thenameitself";
        let marked = self.text.replacen(&format!("`{written}`"), written, 1);
        let marked = marked.replacen(written, &format!(" {MARK} "), 1);
        let marked = marked.replace("e.g. ", "eg ").replace("ej. ", "ej ").replace(". ", "|");
        let clause = marked.split(['|', ';', '。']).find(|clause| clause.contains(MARK));
        let words = worded(clause.unwrap_or_default());
        let Some((before, after)) = words.split_once(MARK) else { return self.worded.clone() };
        let before: Vec<&str> = before.split_whitespace().collect();
        let before = before[before.len().saturating_sub(BEFORE)..].iter().copied();
        before.chain(after.split_whitespace().take(AFTER)).collect::<Vec<_>>().join(" ")
    }

    pub fn denies(&self, name: &str) -> bool {
        let name = fold(name);
        cues::DENIALS.iter().any(|denial| has_phrase(&self.folded, &format!("{denial} {name}")))
    }

    /// Whether a name is all of a span, but for the marks of a call or a decorator.
    pub fn spells_out(&self, name: &str) -> bool {
        self.spans.iter().any(|span| span.trim_start_matches('@').trim_end_matches("()") == name)
    }

    /// What stands before the first use of a text.
    pub fn before(&self, written: &str) -> &'d str {
        self.text.split(written).next().unwrap_or_default()
    }

    pub fn after(&self, written: &str) -> &'d str {
        self.text.split_once(written).map_or("", |(_, rest)| rest)
    }

    pub fn is_item(&self) -> bool {
        let rest = self.text.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
        ["- ", "* ", "+ ", ". ", ") ", "|"].iter().any(|mark| rest.starts_with(mark))
    }
}

fn worded(text: &str) -> String {
    let words = text.split('`').step_by(2).flat_map(str::split_whitespace);
    let is_word = |word: &&str| !word.contains(['/', '_']) || !word.is_ascii();
    fold(&words.filter(is_word).collect::<Vec<_>>().join(" "))
}

fn zone_of(language: &str, lines: &[Line]) -> Zone {
    let count = |holds: &dyn Fn(&Line) -> bool| lines.iter().filter(|line| holds(line)).count();
    let written = count(&|line| line.text.contains(char::is_alphabetic));
    let drawn = count(&|line| BRANCHES.iter().any(|branch| line.text.contains(branch)));
    let named = count(&|line| {
        line.branch().is_some_and(|(_, name)| name.trim_matches('.').contains(['/', '.']))
    });
    let folders = count(&|line| line.branch().is_some_and(|(_, name)| name.ends_with('/')));
    if drawn > 0 && 3 * named >= written
        || PLAIN.contains(&language) && folders > 0 && 3 * named >= 2 * written
    {
        Zone::Drawing
    } else if SHELLS.contains(&language)
        || PLAIN.contains(&language) && count(&|line| Command::is_one(line.text)) > 0
    {
        Zone::Shell
    } else {
        Zone::Sample
    }
}

pub(super) fn lines_of<'d>(text: &'d str) -> Vec<Line<'d>> {
    let line = |(text, number): (&'d str, u32)| {
        let text = &text[..text.floor_char_boundary(LONGEST_LINE)];
        let (spans, links) = (Vec::new(), Vec::new());
        let (folded, zone, is_record) = (fold(text), Zone::Prose, is_dated(text));
        Line {
            number,
            text,
            folded,
            worded: worded(text),
            zone,
            parent: None,
            block: None,
            spans,
            links,
            is_record,
        }
    };
    let mut lines: Vec<Line> = text.split('\n').zip(1..).take(MOST_LINES).map(line).collect();
    let ends: Vec<usize> = memchr::memchr_iter(b'\n', text.as_bytes()).take(MOST_LINES).collect();
    let at = |offset: usize| ends.partition_point(|end| *end < offset);
    for (event, range) in Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter() {
        let (first, end) =
            (at(range.start), (at(range.end.saturating_sub(1)) + 1).min(lines.len()));
        let Some(line) = lines.get_mut(first) else { break };
        match event {
            Event::Start(Tag::Heading { level, .. }) => line.zone = Zone::Heading(level as usize),
            Event::Start(Tag::Link { dest_url, .. }) => {
                let start = text[range.clone()].rfind(&*dest_url).map(|start| range.start + start);
                line.links.extend(start.map(|start| &text[start..start + dest_url.len()]));
            }
            Event::Code(_) if range.len() < LONGEST_LINE => {
                line.spans.push(text[range].trim_matches('`').trim())
            }
            Event::Start(Tag::CodeBlock(kind)) => {
                let info = if let CodeBlockKind::Fenced(info) = &kind { info } else { "" };
                let language = info.split_whitespace().next().unwrap_or_default().to_lowercase();
                let block = &mut lines[first..end.max(first + 1)];
                for fence in block.iter_mut().filter(|line| {
                    line.text.trim().starts_with(['`', '~']) && line.text.contains("```")
                }) {
                    (fence.text, fence.folded, fence.worded) = Default::default();
                }
                let zone = zone_of(&language, block);
                block.iter_mut().for_each(|line| (line.zone, line.block) = (zone, Some(first)));
            }
            _ => {}
        }
    }
    nest(&mut lines);
    lines
}

/// Gives each line its parent.
fn nest(lines: &mut [Line]) {
    const INTRODUCTION: usize = 10;
    const BRANCH: usize = 1000;
    // Each with its depth: headings, then an introduction, then items and branches by their columns.
    let mut open: Vec<(usize, usize)> = Vec::new();
    for at in 0..lines.len() {
        let (line, before) = (&lines[at], at.checked_sub(1).map(|before| &lines[before]));
        if line.text.trim().is_empty() {
            open.retain(|(depth, other)| *depth < BRANCH || lines[*other].block == line.block);
            continue;
        }
        let indent = line.text.len() - line.text.trim_start().len();
        let runs_on = before.filter(|before| {
            line.zone == Zone::Prose
                && before.zone == Zone::Prose
                && !line.is_item()
                && !before.text.trim().is_empty()
        });
        let depth = match line.zone {
            Zone::Heading(level) => level,
            Zone::Drawing => BRANCH + line.branch().map_or(BRANCH, |(column, _)| column),
            Zone::Shell | Zone::Sample => 3 * BRANCH,
            Zone::Prose if runs_on.is_some() => BRANCH - 1,
            Zone::Prose if line.is_item() || indent > 1 => {
                INTRODUCTION + 1 + indent.min(BRANCH / 2)
            }
            Zone::Prose => INTRODUCTION,
        };
        let lead = runs_on
            .filter(|before| !before.text.trim_end().ends_with(['.', ':']))
            .map(|before| worded(before.text));
        open.retain(|(outer, other)| {
            let is_list_before =
                line.block.is_some() && indent == 0 && (INTRODUCTION + 1..BRANCH).contains(outer);
            *outer < depth && !(is_list_before && lines[*other].block.is_none())
        });
        let parent = open.last().map(|(_, parent)| *parent);
        let is_history = matches!(line.zone, Zone::Heading(2..)) && HISTORY.is_in(&line.folded);
        let is_under_record = open
            .iter()
            .any(|(depth, outer)| (2..INTRODUCTION).contains(depth) && lines[*outer].is_record);
        let line = &mut lines[at];
        line.parent = parent;
        line.is_record |= is_history || is_under_record;
        if let Some(lead) = lead {
            line.worded = format!("{lead} {}", line.worded);
        }
        open.push((depth, at));
    }
}

/// The lines that one stands under, nearest first.
pub(super) fn above<'l, 'd>(
    lines: &'l [Line<'d>],
    line: &Line,
) -> impl Iterator<Item = &'l Line<'d>> + use<'l, 'd> {
    std::iter::successors(line.parent, |at| lines[*at].parent).map(|at| &lines[at])
}
