//! One line of the brief: what it says, and where that is from.

use crate::{
    base::text::{one_line, printable, shorten},
    journal::Entry,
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

pub(crate) struct BriefLine {
    pub said: String,
    /// When and where, as in `2 days ago, notes/2026-07-01.md`.
    pub source: String,
    pub line: Option<u32>,
    pub notes: Vec<String>,
}

impl BriefLine {
    pub fn new(said: String, source: String) -> Self {
        Self { said, source, line: None, notes: Vec::new() }
    }

    /// The date is left to a path that has it.
    pub fn from_file(
        said: String,
        (partition, age): (&str, &str),
        (path, line): (&str, u32),
    ) -> Self {
        let is_in_path = path.replace(['/', '-', '_'], "").contains(&partition.replace('-', ""));
        let date =
            if is_in_path || age == partition { String::new() } else { format!("{partition}, ") };
        Self { line: Some(line), ..Self::new(said, format!("{date}{age}, {}", name(path))) }
    }

    pub fn of_entry(said: String, entry: &Entry, age: &str, line: u32) -> Self {
        Self::from_file(said, (&entry.partition.to_string(), age), (&entry.path, line))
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
