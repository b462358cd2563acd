//! The names of partitions.

use std::fmt;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::written;

/// Holds the time at which a counter partition began, and keeps its folder in git.
pub(crate) const MARKER: &str = ".partition";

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
