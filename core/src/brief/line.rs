//! One line of the brief: what it says, and where that is from.

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use crate::{
    base::{
        SHORT_ID,
        text::{one_line, printable, shorten},
    },
    followup::FollowUp,
    host::Commit,
    journal::Entry,
    markdown::EntryRecord,
    search::Hit,
    time::{self, Timestamp, Zone},
};

/// Journal text as data: on one line, in quotes that it cannot close.
pub(crate) fn quoted(text: &str, most: usize) -> String {
    let text = one_line(&shorten(text, 2 * most).replace("**", ""));
    format!("\"{}\"", printable(&shorten(&text, most)).replace('\\', "\\\\").replace('"', "\\\""))
}

/// A name from the journal that is shown bare if it is plainly just a name.
pub(crate) fn name(text: &str) -> String {
    let is_plain =
        text.len() <= 200 && text.chars().all(|c| c.is_alphanumeric() || "/._-:#@+".contains(c));
    if is_plain { text.to_owned() } else { quoted(text, 200) }
}

/// What a source is spelled from, so that its age can be brought up to date.
#[derive(Serialize, Deserialize)]
enum Written {
    InFile { partition: String, path: String, time: Option<Timestamp>, date: Option<NaiveDate> },
    InCommit { id: String, time: Timestamp },
}

#[derive(Serialize, Deserialize)]
pub(crate) struct BriefLine {
    pub said: String,
    /// When and where, as in `2 days ago, notes/2026-07-01.md`.
    source: String,
    written: Option<Written>,
    pub line: Option<u32>,
    pub notes: Vec<String>,
}

/// The date is left to a path that has it.
fn source_in_file(partition: &str, age: &str, path: &str) -> String {
    let is_in_path = path.replace(['/', '-', '_'], "").contains(&partition.replace('-', ""));
    let date =
        if is_in_path || age == partition { String::new() } else { format!("{partition}, ") };
    format!("{date}{age}, {}", name(path))
}

impl BriefLine {
    pub fn new(said: String, source: String, line: Option<u32>) -> Self {
        Self { said, source, written: None, line, notes: Vec::new() }
    }

    pub fn of_hit(said: String, hit: &Hit) -> Self {
        Self::new(said, source_in_file(&hit.partition, &hit.age, &hit.path), Some(hit.line))
    }

    /// These three have no source until `age` is called.
    pub fn of_entry(said: String, entry: &Entry, record: &EntryRecord, line: u32) -> Self {
        let (partition, path) = (entry.partition.to_string(), entry.path.clone());
        let written = Written::InFile { partition, path, time: record.time, date: entry.date };
        Self { written: Some(written), ..Self::new(said, String::new(), Some(line)) }
    }

    pub fn of_follow_up(said: String, item: &FollowUp, time: Option<Timestamp>) -> Self {
        let (partition, path) = (item.partition.clone(), item.path.clone());
        let written = Written::InFile { partition, path, time, date: item.date };
        Self { written: Some(written), ..Self::new(said, String::new(), Some(item.line)) }
    }

    pub fn of_commit(said: String, commit: &Commit) -> Self {
        let written = Written::InCommit { id: commit.id.clone(), time: commit.authored };
        Self { written: Some(written), ..Self::new(said, String::new(), None) }
    }

    /// Spells its source as it is seen from a time.
    pub fn age(&mut self, at: Timestamp, zone: Zone) {
        self.source = match &self.written {
            Some(Written::InFile { partition, path, time, date }) => {
                let age = time::age_of_writing(*time, *date, at, zone);
                source_in_file(partition, age.as_ref().unwrap_or(partition), path)
            }
            Some(Written::InCommit { id, time }) => {
                format!("{}, commit {id:.SHORT_ID$}", time::age(*time, at, zone))
            }
            None => return,
        };
    }

    /// A source that the line before has is not spelled out again.
    pub fn after(&self, before: Option<&Self>) -> String {
        let source = match self.line {
            Some(line) if before.is_some_and(|before| before.source == self.source) => {
                format!("line {line} there")
            }
            Some(line) => format!("{}:{line}", self.source),
            None => self.source.clone(),
        };
        let notes: String = self.notes.iter().flat_map(|note| ["; ", note]).collect();
        format!("- {} ({source}{notes})\n", self.said)
    }
}
