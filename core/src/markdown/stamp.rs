//! The date and time that a label, a heading or the start of a line gives.

use chrono::NaiveDate;

use super::{
    blocks::Label,
    vocabulary::{DURATION_UNITS, TIME_LABELS},
};
use crate::{
    base::text,
    time::{
        Timestamp, Zone,
        clock::{self, Clock},
        spelled, written,
    },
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
                let in_full = clock::leading_clock(
                    rest.trim_start_matches([' ', 'T', ',', '_', '@']).trim_start_matches("at "),
                );
                (
                    Some(day),
                    in_full
                        .map(|(clock, _)| clock)
                        .or_else(|| clock::clock_in_name(rest).filter(|_| !rest.starts_with(' '))),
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
                    clock::leading_clock(text)
                        .filter(|(_, rest)| !is_duration(rest))
                        .map(|(clock, _)| clock),
                )
            }
        };
        (day.is_some() || clock.is_some()).then_some(Self { day, clock })
    }

    pub fn of_label(label: Label) -> Option<Self> {
        if !label.value.contains(|c: char| c.is_ascii_digit()) || !is_time_label(label.name) {
            return None;
        }
        let line = label.value.lines().next()?;
        let mut stamp = Self::leading(line).or_else(|| {
            // A weekday or a link's brackets may come first.
            let date = spelled::first(line)
                .filter(|date| line[..date.span.start].split_whitespace().count() <= 1)?;
            Some(Self { day: Some(date.day(None)?), clock: None })
        })?;
        // As in `Date: 2026-07-20 · Time: 14:30`.
        if stamp.clock.is_none() {
            stamp.clock = clock::first_clock(line);
        }
        Some(stamp)
    }

    /// A key of front matter, where tools also write seconds or milliseconds since 1970.
    pub fn of_field(name: &str, value: &str, zone: Zone) -> Option<Self> {
        let micros = match (value.parse::<i64>(), value.len()) {
            (Ok(seconds), 10) => seconds * 1_000_000,
            (Ok(milliseconds), 13) => milliseconds * 1_000,
            _ => return Self::of_label(Label { name, value }),
        };
        let local = zone.local(Timestamp::from_micros(micros));
        let zone = Some(Zone::Fixed(*local.offset()));
        // `2026072014` is an hour of a day, and no count of seconds.
        (is_time_label(name) && !value.starts_with("20")).then_some(Self {
            day: Some(local.date_naive()),
            clock: Some(Clock { time: local.time(), zone, has_seconds: true }),
        })
    }

    pub fn of_heading(text: &str) -> Self {
        let day = spelled::first(text).and_then(|date| date.day(None));
        Self { day, clock: clock::first_clock(text) }
    }
}

fn is_time_label(name: &str) -> bool {
    TIME_LABELS.contains(&text::fold(name).as_str())
}
