//! One journal file, parsed.

use std::ops::Range;

use chrono::NaiveDate;

use super::{catalog::Partition, config::DEFAULT_KIND, settings::Settings};
use crate::{
    base::{Problem, ProblemKind, path, text},
    markdown::{Block, EntryRecord, blocks_of, defects, front_matter, header::Header, records},
    time::{JournalPosition, NameHints, PartitionId, Timestamp, Zone},
};

/// A file that has been listed and not yet read.
#[derive(Debug, Clone, Copy)]
pub(crate) struct EntryFile<'v> {
    pub partition: &'v Partition,
    pub path: &'v str,
}

#[derive(Debug, Clone)]
pub(crate) struct Entry {
    pub journal: usize,
    pub path: String,
    pub partition: PartitionId,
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
    pub records: Vec<EntryRecord>,
    pub problems: Vec<Problem>,
}

impl EntryFile<'_> {
    /// The kind that front matter names, else the one that a glob gives, else the default.
    pub fn kind(&self, settings: &Settings, text: &str) -> String {
        let named =
            front_matter::values(text, "kind").into_iter().next().map(|kind| kind.to_lowercase());
        named.unwrap_or_else(|| self.kind_by_path(settings).unwrap_or(DEFAULT_KIND).to_owned())
    }

    pub fn kind_by_path<'w>(&self, settings: &'w Settings) -> Option<&'w str> {
        settings
            .config
            .kind_by_path(self.path, settings.journals[self.partition.journal].inner(self.path))
    }
}

impl Entry {
    pub fn parse(settings: &Settings, source: EntryFile, bytes: &[u8]) -> Self {
        let EntryFile { partition, path } = source;
        let mut problems = Vec::new();
        let text = text::normalize_lines(&defects::decode(bytes, path, &mut problems)).into_owned();
        let blocks =
            blocks_of(&defects::mend(&text, path, &mut problems), &settings.config.sections);

        let hints = NameHints::of(settings.journals[partition.journal].inner(path));
        let header = Header::of(&blocks);
        let date = partition.id.day().or(hints.day).or(header.day);
        let zone = settings.zone;
        let time = date
            .and_then(|day| header.time_on(day, zone).or_else(|| Some(hints.clock?.on(day, zone))));
        let clock = header.clock();
        let kind = source.kind(settings, &text);
        if settings.config.check_kind(&kind).is_err() {
            let message =
                format!("the kind `{kind}` is not in entry.toml, so it has the default horizon");
            problems.push(Problem::new(ProblemKind::UnknownKind, path, 1, message));
        }
        let named_title = front_matter::values(&text, "title").into_iter().next();
        Self {
            journal: partition.journal,
            path: path.to_owned(),
            partition: partition.id.clone(),
            rank: partition.rank,
            date,
            sequence: hints.sequence,
            title: named_title
                .or(header.title)
                .unwrap_or_else(|| path::markdown_stem(path).unwrap_or_default().to_owned()),
            kind,
            supersedes: front_matter::values(&text, "supersedes"),
            records: records::split(&blocks, date, time, clock, zone),
            text,
            blocks,
            problems,
        }
    }

    pub fn position(&self) -> JournalPosition {
        JournalPosition { day: self.date, rank: self.rank }
    }

    /// From when a record counts: its written time, else the start of its day.
    pub fn start_of(&self, record: &EntryRecord, zone: Zone) -> Option<Timestamp> {
        record.time.or_else(|| Some(zone.start_of(self.date?)))
    }

    /// The lines that a record covers, counted from 1.
    pub fn lines_of(&self, record: &EntryRecord) -> Range<u32> {
        let line = |block: usize| self.blocks.get(block).map_or(u32::MAX, |block| block.line);
        (if record.blocks.start == 0 { 1 } else { line(record.blocks.start) })
            ..line(record.blocks.end)
    }
}
