//! One journal file, parsed.

pub(crate) mod blocks;
pub(crate) mod defects;
pub(crate) mod header;
pub(crate) mod outline;
mod records;

use std::ops::Range;

use chrono::NaiveDate;

use self::{blocks::Block, header::Header};
use crate::{
    Timestamp, Zone,
    catalog::Shelf,
    config::DEFAULT_KIND,
    horizon::Place,
    partition::{NameHints, Partition},
    path,
    problem::{Problem, ProblemKind},
    text,
    unicode::Case,
    workspace::Workspace,
};

/// A file that has been listed and not yet read.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Source<'v> {
    pub shelf: &'v Shelf,
    pub path: &'v str,
}

/// A stretch of a file that was written in one go. Most files are a single record.
#[derive(Debug, Clone)]
pub(crate) struct Record {
    pub blocks: Range<usize>,
    pub time: Option<Timestamp>,
}

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub journal: usize,
    pub path: String,
    pub partition: Partition,
    /// Its partition's rank in the journal.
    pub rank: usize,
    pub date: Option<NaiveDate>,
    pub sequence: u64,
    pub title: String,
    pub kind: String,
    pub supersedes: Vec<String>,
    pub text: String,
    pub blocks: Vec<Block>,
    /// Never empty; in the order of the file.
    pub records: Vec<Record>,
    pub problems: Vec<Problem>,
}

/// Markdown as blocks that know their section. `sections` are more names for remaining work.
pub(crate) fn blocks_of(text: &str, sections: &[String]) -> Vec<Block> {
    let mut blocks = blocks::parse(text);
    outline::mark_sections(&mut blocks, sections);
    blocks
}

impl Source<'_> {
    /// The kind that front matter names, else the one that a glob gives, else the default.
    pub fn kind(&self, workspace: &Workspace, text: &str) -> String {
        let named =
            header::front_matter_values(text, "kind").into_iter().next().map(|kind| kind.lower());
        named.unwrap_or_else(|| self.kind_by_path(workspace).unwrap_or(DEFAULT_KIND).to_owned())
    }

    pub fn kind_by_path<'w>(&self, workspace: &'w Workspace) -> Option<&'w str> {
        workspace
            .config
            .kind_by_path(self.path, workspace.journals[self.shelf.journal].inner(self.path))
    }
}

/// A file's bytes as the text that its entry has.
pub(crate) fn text_of(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    defects::decode(bytes, "", &mut Vec::new())
}

impl Entry {
    pub fn parse(workspace: &Workspace, source: Source, bytes: &[u8]) -> Self {
        let Source { shelf, path } = source;
        let mut problems = Vec::new();
        let text = text::normalize_lines(&defects::decode(bytes, path, &mut problems)).into_owned();
        let blocks =
            blocks_of(&defects::mend(&text, path, &mut problems), &workspace.config.sections);

        let hints = NameHints::of(workspace.journals[shelf.journal].inner(path));
        let header = Header::of(&blocks);
        let date = shelf.partition.day().or(hints.day).or(header.day);
        let zone = workspace.zone;
        let time = date
            .and_then(|day| header.time_on(day, zone).or_else(|| Some(hints.clock?.on(day, zone))));
        let clock = header.clock();
        let kind = source.kind(workspace, &text);
        if workspace.config.check_kind(&kind).is_err() {
            let message =
                format!("the kind `{kind}` is not in entry.toml, so it has the default horizon");
            problems.push(Problem::new(ProblemKind::UnknownKind, path, 1, message));
        }
        let named_title = header::front_matter_values(&text, "title").into_iter().next();
        Self {
            journal: shelf.journal,
            path: path.to_owned(),
            partition: shelf.partition.clone(),
            rank: shelf.rank,
            date,
            sequence: hints.sequence,
            title: named_title
                .or(header.title)
                .unwrap_or_else(|| path::markdown_stem(path).unwrap_or_default().to_owned()),
            kind,
            supersedes: header::front_matter_values(&text, "supersedes"),
            records: records::split(&blocks, date, time, clock, zone),
            text,
            blocks,
            problems,
        }
    }

    pub fn place(&self) -> Place {
        Place { day: self.date, rank: self.rank }
    }

    /// From when a record counts: its written time, else the start of its day.
    pub fn start_of(&self, record: &Record, zone: Zone) -> Option<Timestamp> {
        record.time.or_else(|| Some(zone.start_of(self.date?)))
    }

    /// The lines that a record covers, counted from 1.
    pub fn lines_of(&self, record: &Record) -> Range<u32> {
        let line = |block: usize| self.blocks.get(block).map_or(u32::MAX, |block| block.line);
        (if record.blocks.start == 0 { 1 } else { line(record.blocks.start) })
            ..line(record.blocks.end)
    }
}
