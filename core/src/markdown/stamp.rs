//! The date and time that a label, a heading or the start of a line gives.

use chrono::NaiveDate;

use super::{
    blocks::Label,
    vocabulary::{DURATION_UNITS, TIME_LABELS},
};
use crate::{
    base::text,
    time::written::{self, Clock},
};

/// A date, a time of day or both, as one label or heading gives them.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Stamp {
    pub day: Option<NaiveDate>,
    pub clock: Option<Clock>,
}

impl Stamp {
    /// The date and time with which `text` begins.
    pub fn leading(text: &str) -> Option<Self> {
        let text = text.trim_start_matches(['*', '_', '`', '"', '\'', '[', '(', '~', ' ']);
        let (day, clock) = match written::leading_date(text) {
            Some((day, rest)) => {
                let spelled = written::leading_clock(
                    rest.trim_start_matches([' ', 'T', ',', '_', '@']).trim_start_matches("at "),
                );
                (
                    Some(day),
                    spelled.map(|(clock, _)| clock).or_else(|| {
                        written::clock_in_name(rest).filter(|_| !rest.starts_with(' '))
                    }),
                )
            }
            None => {
                let is_duration = |rest: &str| {
                    text::words(rest)
                        .next()
                        .is_some_and(|(at, word)| at <= 1 && DURATION_UNITS.contains(&word))
                };
                (
                    None,
                    written::leading_clock(text)
                        .filter(|(_, rest)| !is_duration(rest))
                        .map(|(clock, _)| clock),
                )
            }
        };
        (day.is_some() || clock.is_some()).then_some(Self { day, clock })
    }

    pub fn of_label(label: Label) -> Option<Self> {
        if !label.value.contains(|c: char| c.is_ascii_digit())
            || !TIME_LABELS.contains(&text::fold(label.name).as_str())
        {
            return None;
        }
        let line = label.value.lines().next()?;
        let mut stamp = Self::leading(line).or_else(|| {
            Some(Self { day: Some(written::leading_spelled_date(line)?.0), clock: None })
        })?;
        // As in `Date: 2026-07-20 · Time: 14:30`.
        if stamp.clock.is_none() {
            stamp.clock = written::first_clock(line);
        }
        Some(stamp)
    }

    pub fn of_heading(text: &str) -> Self {
        let day = written::first_date(text)
            .map(|(day, _)| day)
            .or_else(|| written::first_spelled_date(text));
        Self { day, clock: written::first_clock(text) }
    }
}
