//! One entry, parsed: a file, or one day of a file that holds many.

use std::{borrow::Cow, hash::Hash, ops::Range, sync::Arc};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{
    catalog::Partition,
    config::{DEFAULT_KIND, TASK_KIND},
    settings::Settings,
    stretch::Stretch,
};
use crate::{
    base::{ITEM_ID, Problem, ProblemKind, limits, path, text},
    cache,
    host::Commit,
    markdown::{
        Block, EntryRecord, FrontMatter, Section, blocks_of, defects, header::Header, records,
    },
    time::{
        JournalPosition, NameHints, PartitionId, Timestamp, Zone, add_days, path_date, written,
    },
};

/// A file that has been listed and not yet read.
#[derive(Debug, Clone, Copy)]
pub(crate) struct EntryFile<'v> {
    pub partition: &'v Partition,
    pub path: &'v str,
    pub stretch: Option<&'v Arc<Stretch>>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub journal: usize,
    pub path: String,
    pub partition: PartitionId,
    /// Its partition's rank in the journal.
    pub rank: usize,
    pub date: Option<NaiveDate>,
    /// The day from which horizons count, which for a weekly note is its Sunday.
    pub last_day: Option<NaiveDate>,
    /// The day that its path or its file's header gives when read alone, if that is another.
    pub other_day: Option<NaiveDate>,
    #[serde(skip)]
    pub stretch: Option<Arc<Stretch>>,
    pub sequence: u64,
    /// The length of the start of its path that it shares with its numbered sequels.
    pub series: usize,
    pub title: String,
    pub kind: String,
    pub author: Option<String>,
    pub supersedes: Vec<String>,
    pub text: String,
    pub blocks: Vec<Block>,
    /// Never empty; in the order of the file.
    pub records: Vec<EntryRecord>,
    pub problems: Vec<Problem>,
    /// Set if it is the message of a commit.
    #[serde(skip)]
    pub commit: Option<Commit>,
    /// Differs between entries that differ in more than their rank, under the same settings.
    pub digest: u64,
}

/// The id with which a file's name ends. Since the name holds it, a closed task need not be opened.
pub(crate) fn task_id_in(path: &str) -> Option<&str> {
    let (_, id) = path.strip_suffix(".md")?.rsplit_once('-')?;
    (id.len() == ITEM_ID && id.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f')))
        .then_some(id)
}

fn key_of<'p>(path: &'p str, partition: &PartitionId, stretch: Option<&Stretch>) -> Cow<'p, str> {
    stretch
        .map_or(path.into(), |stretch| format!("{path}#{partition}:{}", stretch.first_line).into())
}

impl<'v> EntryFile<'v> {
    /// What tells it from every other entry.
    pub fn key(&self) -> Cow<'v, str> {
        key_of(self.path, &self.partition.id, self.stretch.map(Arc::as_ref))
    }

    /// What its entry depends on besides the settings and its file's path and content.
    pub(super) fn setting(&self) -> impl Hash + use<'v> {
        (self.partition.journal, &self.partition.id, self.stretch)
    }

    /// The last day that it is about.
    pub fn last_day(&self) -> Option<NaiveDate> {
        let day = self.partition.id.day()?;
        let is_weekly = |_: &NaiveDate| {
            self.stretch.is_none() && path_date::date_in(self.path, false).is_none()
        };
        Some(
            path_date::week_in(self.path)
                .filter(is_weekly)
                .map_or(day, |monday| add_days(monday, 6).max(day)),
        )
    }

    /// The kind that front matter names, else the one that a glob gives, else the default.
    pub fn kind(&self, settings: &Settings, front_matter: &FrontMatter) -> String {
        let named =
            self.stretch.map_or(front_matter.value("kind"), |stretch| stretch.kind.as_deref());
        let named = named.map(str::to_lowercase);
        named.unwrap_or_else(|| self.kind_by_path(settings).unwrap_or(DEFAULT_KIND).to_owned())
    }

    pub fn kind_by_path<'w>(&self, settings: &'w Settings) -> Option<&'w str> {
        settings
            .config
            .kind_by_path(self.path, settings.journals[self.partition.journal].inner(self.path))
    }
}

/// As much of a text as is cut into blocks, which take a hundred times the memory of a short line.
fn studied_part<'t>(text: &'t str, path: &str, problems: &mut Vec<Problem>) -> &'t str {
    let within = &text[..text.floor_char_boundary(limits::STUDIED_BYTES)];
    let (studied, _) = text::split_lines(within, limits::STUDIED_LINES);
    if !text[studied.len()..].trim_start().is_empty() {
        let line = memchr::memchr_iter(b'\n', studied.as_bytes()).count() as u32 + 1;
        let message = "is over the limit of 50,000 lines or 4 MiB for one day, so follow-ups and their evidence are not read from here on; split it";
        problems.push(Problem::new(ProblemKind::TooLong, path, line, message));
    }
    studied
}

impl Entry {
    /// The same as `EntryFile::key`.
    pub fn key(&self) -> Cow<'_, str> {
        key_of(&self.path, &self.partition, self.stretch.as_deref())
    }

    pub fn parse(settings: &Settings, source: EntryFile, bytes: &[u8]) -> Self {
        let EntryFile { partition, path, stretch } = source;
        let mut problems = Vec::new();
        let text = text::normalize_lines(&defects::decode(bytes, path, &mut problems)).into_owned();
        let studied = studied_part(&text, path, &mut problems);
        let mut blocks =
            blocks_of(&defects::mend(studied, path, &mut problems), &settings.config.sections);

        let (inner, zone) = (settings.journals[partition.journal].inner(path), settings.zone);
        let front_matter = FrontMatter::of(&text);
        let header = Header::of(&blocks, &front_matter, zone);
        let date = partition
            .id
            .day()
            .or_else(|| path_date::date_in(inner, false)?.day(None))
            .or(header.day);
        let hints = NameHints::of(inner, date);
        let other_day = written::first_date(inner).map(|(day, _)| day);
        let other_day = other_day.or(stretch.map(|stretch| stretch.file_day)).or(header.day);
        if let Some(stretch) = stretch {
            let above = stretch.first_line - 1;
            blocks.iter_mut().for_each(|block| {
                (block.line, block.end_line) = (block.line + above, block.end_line + above)
            });
            problems.iter_mut().for_each(|problem| problem.line += above);
        }
        // Its tasks would expire early, and no query that starts from the paths can know.
        let is_later = |block: &&Block| {
            let own = block.is_heading().then(|| written::leading_date(&block.text)).flatten();
            block.section == Section::Body
                && own.zip(source.last_day()).is_some_and(|((day, _), own)| day > add_days(own, 1))
        };
        if let Some(heading) = blocks.iter().find(is_later).filter(|_| stretch.is_none()) {
            let message = "this heading has a later day than the file's path, which counts; to date each day by its heading, take the day out of the path";
            problems.push(Problem::new(ProblemKind::OtherDay, path, heading.line, message));
        }
        let time = date
            .and_then(|day| header.time_on(day, zone).or_else(|| Some(hints.clock?.on(day, zone))));
        let clock = header.clock();
        let kind = source.kind(settings, &front_matter);
        if settings.config.check_kind(&kind).is_err() {
            let message =
                format!("the kind `{kind}` is not in entry.toml, so it has the default horizon");
            problems.push(Problem::new(ProblemKind::UnknownKind, path, 1, message));
        }
        let heading = stretch.and_then(|stretch| stretch.heading.text.clone());
        let task = || blocks.iter().find(|block| kind == TASK_KIND && block.state.is_some());
        let named_title =
            heading.or_else(|| front_matter.value("title").map(text::one_line)).or_else(|| {
                task()?.text.lines().next().filter(|_| header.title.is_none()).map(text::one_line)
            });
        Self {
            digest: cache::hash_of((source.setting(), path, &text)),
            journal: partition.journal,
            path: path.to_owned(),
            partition: partition.id.clone(),
            rank: partition.rank,
            date,
            last_day: source.last_day().or(date),
            other_day: other_day.filter(|day| partition.id.day().is_some_and(|own| own != *day)),
            stretch: stretch.cloned(),
            sequence: hints.sequence,
            series: path.len() - inner.len() + hints.series,
            title: named_title
                .or(header.title)
                .unwrap_or_else(|| path::markdown_stem(path).unwrap_or_default().to_owned()),
            kind,
            author: header.author,
            supersedes: front_matter.values("supersedes").to_vec(),
            records: records::split(&blocks, date, time, clock, zone),
            text,
            blocks,
            problems,
            commit: None,
        }
    }

    /// If `entry add` wrote it, the id of its task. Such a file is no evidence for other follow-ups.
    pub fn task_id(&self) -> Option<&str> {
        task_id_in(&self.path).filter(|_| self.kind == TASK_KIND)
    }

    pub fn position(&self) -> JournalPosition {
        JournalPosition { day: self.date, rank: self.rank }
    }

    /// The place from which the horizons of its follow-ups count.
    pub fn last_position(&self) -> JournalPosition {
        JournalPosition { day: self.last_day, rank: self.rank }
    }

    /// The line of its file at which `text` starts.
    pub fn first_line(&self) -> u32 {
        self.stretch.as_ref().map_or(1, |stretch| stretch.first_line)
    }

    /// From when a record counts: its written time, else the start of its day.
    pub fn start_of(&self, record: &EntryRecord, zone: Zone) -> Option<Timestamp> {
        record.time.or_else(|| Some(zone.start_of(self.date?)))
    }

    /// The lines that a record covers, counted from 1.
    pub fn lines_of(&self, record: &EntryRecord) -> Range<u32> {
        let line = |block: usize| self.blocks.get(block).map_or(u32::MAX, |block| block.line);
        (if record.blocks.start == 0 { self.first_line() } else { line(record.blocks.start) })
            ..line(record.blocks.end)
    }
}
