//! Indexing a batch of files as one table.

use std::ops::Range;

use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

use super::{postings::Postings, terms::searchable};
use crate::{
    base::{Problem, text::split_lines},
    cache::{self, Note, table::TableBuilder},
    host::Progress,
    journal::{Entry, EntryFile, View},
    markdown::EntryRecord,
    time::Timestamp,
};

/// The key under which a table says how many parts it has.
pub(super) const PART_COUNT: &str = "n";

pub(super) fn term_key(term: &str) -> String {
    ["t", term].concat()
}

/// What the index keeps of a file.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Indexed<'a> {
    pub path: &'a str,
    pub title: &'a str,
    pub kind: &'a str,
    pub author: Option<&'a str>,
    pub date: Option<i32>,
    /// The table's number for the first of `parts`.
    pub first_part: u32,
    pub parts: Vec<Part>,
    pub supersedes: Vec<&'a str>,
    pub problems: Vec<Problem>,
}

/// Neighbouring records that count from the same time. Postings refer to these.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Part {
    pub start: Option<Timestamp>,
    pub timed: bool,
    pub lines: Range<u32>,
    pub words: u32,
}

impl Indexed<'_> {
    pub fn start(&self) -> Option<Timestamp> {
        self.parts.first()?.start
    }

    pub fn day(&self) -> Option<NaiveDate> {
        NaiveDate::from_num_days_from_ce_opt(self.date?)
    }
}

fn add_entry(postings: &mut Postings, view: &View, entry: &Entry) -> Vec<Part> {
    let text = searchable(&entry.text);
    let mut rest = text.as_ref();
    let part = |records: &[EntryRecord]| {
        let lines =
            entry.lines_of(&records[0]).start..entry.lines_of(&records[records.len() - 1]).end;
        let text;
        (text, rest) = split_lines(rest, lines.end - lines.start);
        Part {
            start: entry.start_of(&records[0], view.workspace.zone),
            timed: records[0].time.is_some(),
            lines,
            words: postings.add_part(text),
        }
    };
    entry.records.chunk_by(|a, b| a.time == b.time).map(part).collect()
}

/// Adds the words of some files to a table. One that cannot be read gets no note.
pub(super) fn add_files<'v>(
    view: &View,
    files: impl Iterator<Item = EntryFile<'v>>,
    table: &mut TableBuilder,
    progress: &Progress,
) -> Vec<Note> {
    let mut postings = Postings::default();
    let note = |file: EntryFile| {
        progress.advance(1);
        let entry = view.entry(file).ok()??;
        let indexed = Indexed {
            path: file.path,
            title: &entry.title,
            kind: &entry.kind,
            author: entry.author.as_deref(),
            date: entry.date.map(|day| day.num_days_from_ce()),
            first_part: postings.part_count(),
            parts: add_entry(&mut postings, view, &entry),
            supersedes: entry.supersedes.iter().map(String::as_str).collect(),
            problems: entry.problems.clone(),
        };
        let mut note = Vec::new();
        cache::encode(&indexed, &mut note);
        Some(note)
    };
    let notes = files.map(note).collect();
    table.insert(PART_COUNT, |bytes| cache::encode(&postings.part_count(), bytes));
    postings.finish(|term, list| table.insert(&term_key(term), |bytes| bytes.extend(list)));
    notes
}
