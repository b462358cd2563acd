//! Indexing a batch of files as one table.

use std::{collections::BTreeMap, ops::Range};

use chrono::NaiveDate;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::terms::{Form, searchable, tokens};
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

/// The parts that hold one term: pairs of the gap from the last part and a count.
#[derive(Default)]
struct Postings {
    bytes: Vec<u8>,
    last_part: u32,
    /// In the part being read.
    count: u32,
}

fn push_number(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Each part's number and how often it holds the term.
pub(super) fn postings(bytes: &[u8]) -> impl Iterator<Item = (usize, u32)> {
    let mut bytes = bytes.iter();
    let mut number = move || {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = *bytes.next()?;
            number |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        Some(number)
    };
    let mut part = 0;
    std::iter::from_fn(move || {
        part += number()? as usize;
        Some((part, number()?))
    })
}

#[derive(Default)]
struct Builder {
    /// Words as they are written, so that each is stemmed once. Short ones are their own key.
    short_words: FxHashMap<u128, u32>,
    long_words: FxHashMap<Box<str>, u32>,
    terms: FxHashMap<String, u32>,
    postings: Vec<Postings>,
    /// The terms of the part being read.
    touched: Vec<u32>,
    parts: u32,
}

impl Builder {
    fn count(&mut self, word: &str) {
        let mut new_term = || {
            let next = self.terms.len() as u32;
            *self.terms.entry(Form::of(word).0).or_insert(next)
        };
        let term = if word.len() <= size_of::<u128>() {
            *self
                .short_words
                .entry(word.bytes().fold(0, |key, byte| key << 8 | u128::from(byte)))
                .or_insert_with(new_term)
        } else {
            self.long_words
                .get(word)
                .copied()
                .unwrap_or_else(|| *self.long_words.entry(word.into()).or_insert(new_term()))
        };
        if term as usize == self.postings.len() {
            self.postings.push(Postings::default());
        }
        let postings = &mut self.postings[term as usize];
        if postings.count == 0 {
            self.touched.push(term);
        }
        postings.count += 1;
    }

    /// Indexes text as the next part, and gives its length in words.
    fn add_part(&mut self, text: &str) -> u32 {
        let mut words = 0;
        tokens(text, |token| {
            words += 1;
            self.count(token.word);
            token.pair.inspect(|pair| self.count(pair));
        });
        for term in self.touched.drain(..) {
            let postings = &mut self.postings[term as usize];
            push_number(&mut postings.bytes, self.parts - postings.last_part);
            push_number(&mut postings.bytes, postings.count);
            (postings.last_part, postings.count) = (self.parts, 0);
        }
        self.parts += 1;
        words
    }

    fn add_entry(&mut self, view: &View, entry: &Entry) -> Vec<Part> {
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
                words: self.add_part(text),
            }
        };
        entry.records.chunk_by(|a, b| a.time == b.time).map(part).collect()
    }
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
    let mut builder = Builder::default();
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
                first_part: builder.parts,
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
                        parts: builder.add_entry(view, &entry),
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
    table.insert(PART_COUNT, |bytes| cache::encode(&builder.parts, bytes));
    shelves.iter().for_each(|(key, files)| table.insert(key, |bytes| bytes.extend(files)));
    let mut terms: Vec<(String, u32)> = builder.terms.into_iter().collect();
    terms.sort_unstable();
    for (term, index) in terms {
        table.insert(&term_key(&term), |bytes| {
            bytes.extend(&builder.postings[index as usize].bytes)
        });
    }
    table.finish()
}
