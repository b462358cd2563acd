//! Indexing a batch of files as one table.

use std::{collections::BTreeMap, ops::Range};

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{postings::Postings, terms::searchable};
use crate::{
    Timestamp,
    cache::{
        self,
        table::{Table, TableBuilder},
    },
    catalog::Shelf,
    entry::{Entry, Source},
    host::Signature,
    problem::Problem,
    progress::Progress,
    view::View,
};

/// The key under which a table says how many parts it has.
pub(super) const PART_COUNT: &str = "n";

pub(super) fn shelf_key(shelf: &Shelf) -> String {
    format!("s{}/{}", shelf.journal, shelf.partition)
}

pub(super) fn term_key(term: &str) -> String {
    ["t", term].concat()
}

/// What the index keeps of a file. A shelf's key holds these end to end.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Indexed<'a> {
    pub path: &'a str,
    pub signature: Signature,
    pub title: &'a str,
    pub kind: &'a str,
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
    pub fn day(&self) -> Option<NaiveDate> {
        NaiveDate::from_num_days_from_ce_opt(self.date?)
    }
}

fn add_entry(postings: &mut Postings, view: &View, entry: &Entry) -> Vec<Part> {
    let text = searchable(&entry.text);
    let mut rest = text.as_ref();
    let part = |records: &[crate::entry::Record]| {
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

/// The first `count` lines, and the rest.
pub(super) fn split_lines(text: &str, count: u32) -> (&str, &str) {
    let Some(last) = (count as usize).checked_sub(1) else { return ("", text) };
    let end = if last < text.len() {
        memchr::memchr_iter(b'\n', text.as_bytes()).nth(last)
    } else {
        None
    };
    text.split_at(end.map_or(text.len(), |end| end + 1))
}

/// A file with no signature is stored with zero, which matches none, so it is read again next time.
pub(super) fn table_of(
    view: &View,
    files: &[(Source, Option<Signature>)],
    progress: &Progress,
) -> Table {
    let mut postings = Postings::default();
    let mut shelves: BTreeMap<String, Vec<u8>> = BTreeMap::new();
    for run in files.chunk_by(|a, b| std::ptr::eq(a.0.shelf, b.0.shelf)) {
        let stored = shelves.entry(shelf_key(run[0].0.shelf)).or_default();
        for (source, signature) in run {
            let path = source.path;
            let nothing = Indexed {
                path,
                signature: 0,
                title: "",
                kind: "",
                date: None,
                first_part: postings.part_count(),
                parts: Vec::new(),
                supersedes: Vec::new(),
                problems: Vec::new(),
            };
            match view.entry(*source) {
                Ok(Some(entry)) => {
                    let indexed = Indexed {
                        signature: signature.unwrap_or(0),
                        title: &entry.title,
                        kind: &entry.kind,
                        date: entry.date.map(|day| chrono::Datelike::num_days_from_ce(&day)),
                        parts: add_entry(&mut postings, view, &entry),
                        supersedes: entry.supersedes.iter().map(String::as_str).collect(),
                        problems: entry.problems.clone(),
                        ..nothing
                    };
                    cache::encode(&indexed, stored);
                }
                Ok(None) => {}
                Err(problem) => {
                    cache::encode(&Indexed { problems: vec![problem], ..nothing }, stored)
                }
            }
            progress.advance(1);
        }
    }
    let mut table = TableBuilder::new();
    table.insert(PART_COUNT, |bytes| cache::encode(&postings.part_count(), bytes));
    shelves.iter().for_each(|(key, files)| table.insert(key, |bytes| bytes.extend(files)));
    postings.finish(|term, list| table.insert(&term_key(term), |bytes| bytes.extend(list)));
    table.finish()
}
