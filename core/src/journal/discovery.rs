//! Finding the folders in which a project keeps dated notes.

use std::collections::BTreeMap;

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    catalog::Catalog,
    config::Config,
    copies,
    settings::{Journal, Settings},
};
use crate::{
    base::{Arrange, limits, path, text},
    host::{ChildKind, Files},
    markdown::{days::Days, text_of},
    time::{Zone, path_date},
};

/// How far below the root, and in how many folders, notes are looked for.
const DEEPEST: usize = 7;
const MOST_FOLDERS: usize = 20_000;
/// How many dated files make a journal of a folder whose name says nothing.
const FEWEST_UNNAMED: usize = 3;

/// The starts of words by which people call a journal.
#[rustfmt::skip]
const JOURNAL_WORDS: [&str; 27] = [
    "journal", "session", "sesion", "sesso", "sitzung", "devlog", "worklog", "log", "diar", "daily", "dailies", "weekl", "note", "notiz",
    "handoff", "handover", "memory", "entries", "progress", "standup", "bitacora", "tagebuch", "дневник", "журнал", "日志", "日報", "일지",
];

/// Hold other people's files, generated ones, or dated files that are no notes.
#[rustfmt::skip]
const PASSED_OVER: [&str; 22] = [
    ".git", ".venv", "venv", ".tox", ".cache", ".next", ".trash", ".obsidian", ".history", "node_modules", "vendor", "third_party",
    "target", "dist", "_site", "_posts", "blog", "fixtures", "testdata", "examples", "worktrees", ".worktrees",
];

/// A folder of dated notes.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct DatedNotes {
    pub path: String,
    pub entries: usize,
    /// The days of the oldest and the newest.
    pub first: Option<NaiveDate>,
    pub last: Option<NaiveDate>,
    /// How many Markdown files in it have no date that can be read.
    pub undated: usize,
    /// Whether it is one of the project's journals.
    pub adopted: bool,
}

impl DatedNotes {
    pub(crate) fn in_folder(files: &dyn Files, folder: &str, zone: Zone) -> Self {
        let journals = vec![Journal { name: String::new(), folder: folder.to_owned() }];
        let catalog = Catalog::scan(
            &Settings { config: Config::default(), journals, zone, untrusted: Vec::new() },
            files,
        );
        let counts = || {
            catalog
                .partitions
                .iter()
                .map(|partition| (partition.id.day(), partition.contents(files).files.len()))
        };
        let days = || counts().filter(|(_, count)| *count > 0).filter_map(|(day, _)| day);
        Self {
            path: folder.to_owned(),
            entries: counts().map(|(_, count)| count).sum(),
            first: days().min(),
            last: days().max(),
            undated: catalog.undated(),
            adopted: false,
        }
    }

    pub(crate) fn is_named_like_a_journal(&self) -> bool {
        is_named_like_a_journal(&self.path)
    }
}

fn is_named_like_a_journal(folder: &str) -> bool {
    let name = text::unaccented(&text::fold(path::file_name(folder)));
    let is_like = |word: &str, start: &&str| {
        word.strip_prefix(start)
            .is_some_and(|rest| *start != "log" || matches!(rest, "" | "s" | "book"))
    };
    name.split(' ').any(|word| JOURNAL_WORDS.iter().any(|start| is_like(word, start)))
}

fn holds_many_days(files: &dyn Files, path: &str, zone: Zone) -> bool {
    let bytes = files.read(path, limits::ENTRY).ok().flatten().unwrap_or_default();
    Days::of(&text::normalize_lines(&text_of(&bytes)), path, zone, None, &mut Vec::new())
        .headings
        .len()
        > 1
}

/// The folder above the first part of a path that has a year in it.
fn above_dates(file: &str) -> &str {
    let has_year = |part: &&str| {
        part.match_indices("20")
            .any(|(at, _)| part[at..].bytes().take_while(u8::is_ascii_digit).count() >= 4)
    };
    let parts = file.rsplit_once('/').map_or("", |(folder, _)| folder).split('/');
    let length: usize = parts.take_while(|part| !has_year(part)).map(|part| part.len() + 1).sum();
    &file[..length.saturating_sub(1)]
}

/// The folders of dated notes under the root, newest first. None lies in another that is named like a journal.
pub(crate) fn find(files: &dyn Files, zone: Zone) -> Vec<DatedNotes> {
    let mut dated_files: BTreeMap<String, usize> = BTreeMap::new();
    let (mut folders, mut next) = (vec![String::new()], 0);
    while let Some(folder) = folders.get(next).filter(|_| next < MOST_FOLDERS).cloned() {
        next += 1;
        let mut children = files.list(&folder).ok().flatten().unwrap_or_default();
        // Another repository has journals of its own.
        if !folder.is_empty() && children.iter().any(|child| child.name == ".git") {
            continue;
        }
        children.arrange();
        for child in children {
            let path = path::join(&folder, &child.name);
            if child.kind == ChildKind::Folder {
                let is_searched = !PASSED_OVER.contains(&child.name.as_str())
                    && !copies::holds_old_versions(&path)
                    && path.matches('/').count() < DEEPEST;
                folders.extend(is_searched.then_some(path));
            } else if path::markdown_stem(&path).is_some() {
                let is_dated = path_date::date_in(&path, false).is_some()
                    || path_date::week_in(&path).is_some();
                // One file may be a whole journal, with its days as headings.
                let is_log = !is_dated
                    && is_named_like_a_journal(&child.name)
                    && holds_many_days(files, &path, zone);
                *dated_files.entry(above_dates(&path).to_owned()).or_default() +=
                    if is_log { FEWEST_UNNAMED } else { usize::from(is_dated) };
            }
        }
    }
    // In a folder that is named like a journal, the dates may be inside the files.
    let candidates = dated_files
        .iter()
        .filter(|(folder, count)| **count >= FEWEST_UNNAMED || is_named_like_a_journal(folder));
    let mut found: Vec<DatedNotes> = Vec::new();
    for (folder, _) in candidates {
        let is_covered = |outer: &DatedNotes| {
            outer.is_named_like_a_journal()
                && path::below(&outer.path, folder)
                    .is_some_and(|inner| !format!("/{inner}").contains("/."))
        };
        if !found.iter().any(is_covered) {
            found.extend(
                Some(DatedNotes::in_folder(files, folder, zone)).filter(|notes| notes.entries > 0),
            );
        }
    }
    found.arrange_by_key(|notes| std::cmp::Reverse((notes.last, notes.entries)));
    found
}
