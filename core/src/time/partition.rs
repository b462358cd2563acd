//! Partitions, and what a path says about when its entry was written.

use std::fmt;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::written::{self, Clock};
use crate::base::path;

/// Holds the time at which a counter partition began, and keeps its folder in git.
pub(crate) const MARKER: &str = ".partition";

/// Words whose number names a thing, where in `session-3` it gives an order.
const NAMING_WORDS: [&str; 9] = ["pr", "issue", "bug", "ticket", "adr", "rfc", "fix", "v", "cve"];
/// Folders such as `agent-2` are kept side by side, where `iteration-2` follows `iteration-1`.
const WRITER_WORDS: [&str; 8] =
    ["agent", "worker", "bot", "user", "team", "host", "node", "project"];

/// A numbered partition such as `iteration-7`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Counter {
    pub number: u64,
    pub series: String,
}

/// The name of a partition: a day, or a counter's number.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum PartitionId {
    Day(NaiveDate),
    Counter(Counter),
}

impl Counter {
    pub(crate) fn is_series(name: &str) -> bool {
        name.len() <= 40
            && name.split('-').all(|word| !word.is_empty() && word.chars().all(char::is_alphabetic))
    }

    pub(crate) fn parse(name: &str) -> Option<Self> {
        let (series, number) = name.rsplit_once('-')?;
        let number = number.parse().ok().filter(|_| Self::is_series(series))?;
        Some(Self { number, series: series.to_owned() })
    }

    /// Reads a folder's name. Unless its series is configured, `archive-2025` is about a year.
    pub(crate) fn of_folder(name: &str, configured: Option<&str>) -> Option<Self> {
        Self::parse(name).filter(|counter| {
            configured == Some(&counter.series)
                || !((1990..2100).contains(&counter.number)
                    || written::first_date(name).is_some()
                    || WRITER_WORDS.contains(&counter.series.to_lowercase().as_str()))
        })
    }
}

impl PartitionId {
    pub fn day(&self) -> Option<NaiveDate> {
        match self {
            Self::Day(day) => Some(*day),
            Self::Counter(_) => None,
        }
    }
}

impl fmt::Display for Counter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.series, self.number)
    }
}

impl fmt::Display for PartitionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Day(day) => day.fmt(f),
            Self::Counter(counter) => counter.fmt(f),
        }
    }
}

/// What a path inside a journal says besides its partition.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct NameHints {
    pub day: Option<NaiveDate>,
    pub clock: Option<Clock>,
    /// Zero if the name has none.
    pub sequence: u64,
}

impl NameHints {
    pub fn of(inner_path: &str) -> Self {
        let day = written::first_date(inner_path);
        let stem = path::markdown_stem(inner_path).unwrap_or_default();
        let name_start = inner_path.len() - path::file_name(inner_path).len();
        let date_end =
            day.as_ref().map_or(0, |(_, found)| found.span.end.saturating_sub(name_start));
        let date_end = written::first_date(stem).map_or(date_end, |(_, found)| found.span.end);
        let rest = stem.get(date_end..).unwrap_or_default();
        let clock = day.as_ref().and_then(|_| written::clock_in_name(rest));
        let sequence = if clock.is_some() { None } else { sequence(rest) };
        Self { day: day.map(|(day, _)| day), clock, sequence: sequence.unwrap_or(0) }
    }
}

/// The number that a name starts with, or that follows its first word.
fn sequence(name: &str) -> Option<u64> {
    let separators = ['-', '_', ' ', '.'];
    let name = name.trim_start_matches(separators);
    let (word, rest) = name.split_at(name.find(|c: char| !c.is_alphabetic())?);
    if NAMING_WORDS.contains(&word.to_lowercase().as_str()) {
        return None;
    }
    rest.trim_start_matches(separators).split(separators).next()?.parse().ok()
}
