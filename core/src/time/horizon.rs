//! How long a follow-up stays live.

use std::{fmt, str::FromStr};

use chrono::NaiveDate;

use super::{
    instant::{DAY, add_days},
    when::duration,
};
use crate::base::{Code, Error, Result, path, text};

const MOST: u32 = 36_500;

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Horizon {
    Days(u32),
    Partitions(u32),
    UntilDone,
    /// Until the named file changes.
    UntilChanged(String),
}

/// A position in a journal, on both scales that a horizon can count on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct JournalPosition {
    /// Unknown for an undated entry in a counter partition.
    pub day: Option<NaiveDate>,
    /// How many partitions of its journal come before.
    pub rank: usize,
}

impl Horizon {
    pub(crate) fn is_finite(&self) -> bool {
        matches!(self, Self::Days(_) | Self::Partitions(_))
    }

    pub(crate) fn last_day(&self, written: JournalPosition) -> Option<NaiveDate> {
        match self {
            Self::Days(days) => Some(add_days(written.day?, i64::from(*days))),
            _ => None,
        }
    }

    /// The one that lasts from a day of writing through another day.
    pub(crate) fn through(written: NaiveDate, last: NaiveDate) -> Self {
        Self::Days((last - written).num_days().clamp(0, MOST.into()) as u32)
    }

    /// The last day of one that counts from a later day. A partition is taken for a day.
    pub(crate) fn last_day_from(&self, day: NaiveDate) -> Option<NaiveDate> {
        match self {
            Self::Days(count) | Self::Partitions(count) => Some(add_days(day, i64::from(*count))),
            _ => None,
        }
    }

    /// Whether something written at one place is still live at another.
    pub(crate) fn covers(&self, written: JournalPosition, now: JournalPosition) -> bool {
        match (self, self.last_day(written).zip(now.day)) {
            (_, Some((last, today))) => today <= last,
            (Self::Days(count) | Self::Partitions(count), _) => {
                now.rank <= written.rank + *count as usize
            }
            _ => true,
        }
    }
}

impl FromStr for Horizon {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let partitions = ["p", "partition", "partitions"]
            .iter()
            .find_map(|unit| text.strip_suffix(unit)?.trim_end().parse().ok());
        let days = duration(text)
            .filter(|micros| micros % DAY == 0)
            .and_then(|micros| (micros / DAY).try_into().ok());
        let file = text
            .strip_prefix("until:")
            .or(text.strip_prefix("until-changed:"))
            .map(|file| path::clean(file.trim()));
        match (text, days, partitions, file) {
            ("until-done", ..) => Ok(Self::UntilDone),
            (_, Some(days @ ..=MOST), ..) => Ok(Self::Days(days)),
            (_, _, Some(count @ ..=MOST), _) => Ok(Self::Partitions(count)),
            (.., Some(file)) if !file.is_empty() => Ok(Self::UntilChanged(file)),
            _ => Err(Error::new(Code::Usage, format!("`{text}` is not a horizon"))
                .hint("Write days (14d), a date, partitions (5p), until-done, or until:FILE.")),
        }
    }
}

impl fmt::Display for Horizon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Days(days) => write!(f, "{days}d"),
            Self::Partitions(count) => write!(f, "{count}p"),
            Self::UntilDone => f.write_str("until-done"),
            Self::UntilChanged(file) => write!(f, "until:{file}"),
        }
    }
}

text::serde_as_text!(Horizon);
