//! Times as callers type them: `2026-07-13`, `yesterday`, `3d`, `iteration-7`.

use std::{borrow::Cow, convert::Infallible, ops::Range, str::FromStr};

use chrono::{Datelike, MappedLocalTime, NaiveDate, Weekday};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::{
    clock,
    instant::{DAY, HOUR, MINUTE, SECOND, Timestamp, add_days},
    partition::Counter,
    spelled, written,
    zone::Zone,
};
use crate::base::{Code, Error, Result};

/// A time in a request, not yet read against a clock and a zone.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct When(pub String);

/// Which end of a whole day or partition is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Edge {
    Start,
    End,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Meaning {
    Instant(Timestamp),
    Day(NaiveDate),
    Partition(Counter),
}

impl When {
    /// Whether it could be another instant in another zone.
    pub(crate) fn needs_zone(&self) -> bool {
        let text = self.0.trim();
        chrono::DateTime::parse_from_rfc3339(text).is_err()
            && duration(text.strip_suffix(" ago").unwrap_or(text)).is_none()
    }

    /// As a time to come: `3d` is from now, and a day is meant from its start.
    pub(crate) fn ahead(&self, now: Timestamp, zone: Zone) -> Result<Timestamp> {
        let (text, today) = (self.0.trim(), zone.day_of(now));
        let lower = text.to_lowercase();
        if let Some(length) = duration(lower.trim_start_matches("in ").trim_start_matches('+')) {
            return Ok(now.plus(length));
        }
        let is_whole = |(span, _): &(Range<usize>, NaiveDate)| span.len() == text.len();
        let day = day_ahead(lower.trim_start_matches("next "), today)
            .or_else(|| Some(spelled::days_in(text, today).into_iter().find(is_whole)?.1));
        let meaning = day.map_or_else(|| self.meaning(now, zone), |day| Ok(Meaning::Day(day)));
        let hint = "Write a date such as 2027-01-08, tomorrow, a weekday, or 3d from now.";
        match meaning.map_err(|error| error.hint(hint))? {
            Meaning::Instant(instant) => Ok(instant),
            Meaning::Day(day) => Ok(zone.start_of(day)),
            Meaning::Partition(_) => Err(unreadable(text).hint(hint)),
        }
    }

    pub(crate) fn meaning(&self, now: Timestamp, zone: Zone) -> Result<Meaning> {
        let text = self.0.trim();
        if let Ok(time) = chrono::DateTime::parse_from_rfc3339(text) {
            return Ok(Meaning::Instant(time.into()));
        }
        if let Some((day, rest)) =
            written::leading_date(text).or_else(|| spelled::leading_named(text))
        {
            return on_day(text, day, rest, zone);
        }
        let days_from_today = |days| Ok(Meaning::Day(add_days(zone.day_of(now), days)));
        match text.to_lowercase().as_str() {
            "now" => Ok(Meaning::Instant(now)),
            "today" => days_from_today(0),
            "yesterday" => days_from_today(-1),
            "tomorrow" => days_from_today(1),
            lower => duration(lower.strip_suffix(" ago").unwrap_or(lower))
                .map(|micros| Meaning::Instant(now.plus(-micros)))
                .or_else(|| Counter::parse(text).map(Meaning::Partition))
                .ok_or_else(|| unreadable(text)),
        }
    }
}

/// The day that a word such as `tomorrow` or `Friday` means on some day. A weekday is the next one.
pub(crate) fn day_ahead(word: &str, today: NaiveDate) -> Option<NaiveDate> {
    let ahead = match word.parse::<Weekday>() {
        Ok(weekday) => weekday.days_since(today.weekday().succ()) + 1,
        Err(_) => word.eq_ignore_ascii_case("tomorrow").then_some(1)?,
    };
    Some(add_days(today, ahead.into()))
}

fn on_day(text: &str, day: NaiveDate, rest: &str, zone: Zone) -> Result<Meaning> {
    if rest.is_empty() {
        return Ok(Meaning::Day(day));
    }
    let Some(clock) = clock::whole_clock(rest.trim_start_matches(['T', 't', ' '])) else {
        return Err(unreadable(text));
    };
    let local = day.and_time(clock.time);
    let cause = match clock.zone.unwrap_or(zone).instants(local) {
        MappedLocalTime::Single(time) => return Ok(Meaning::Instant(time)),
        MappedLocalTime::None => "does not exist: daylight saving skips it",
        MappedLocalTime::Ambiguous(..) => "is ambiguous: daylight saving repeats it",
    };
    let example = zone.local(zone.earliest(local)).to_rfc3339();
    Err(Error::new(Code::InvalidTime, format!("`{text}` in {zone} {cause}"))
        .hint(format!("Add the UTC offset, as in {example}.")))
}

fn unreadable(text: &str) -> Error {
    let date = text.split([' ', 'T']).next().unwrap_or_default();
    let numbers: Vec<&str> = date.split(['/', '.', '-']).collect();
    let is_date = numbers.len() == 3 && numbers.iter().all(|part| part.parse::<u32>().is_ok());
    let cause = match numbers[0].len() {
        1 | 2 if is_date => "is ambiguous: the day and the month can be read either way round",
        4 if is_date && written::leading_date(date).is_none() => "is not a day of the calendar",
        _ => "is not a time",
    };
    Error::new(Code::InvalidTime, format!("`{text}` {cause}")).hint(
        "Write 2026-07-13, 2026-07-13T09:30:00+02:00, today, yesterday, 3d, 2h or a partition such as iteration-7.",
    )
}

/// Microseconds in `90s`, `30m`, `2h`, `3 days` or `1w`.
pub(crate) fn duration(text: &str) -> Option<i64> {
    let (count, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    let unit = match unit.trim_start() {
        "s" | "sec" | "second" | "seconds" => SECOND,
        "m" | "min" | "minute" | "minutes" => MINUTE,
        "h" | "hour" | "hours" => HOUR,
        "d" | "day" | "days" => DAY,
        "w" | "week" | "weeks" => 7 * DAY,
        _ => return None,
    };
    count.parse::<i64>().ok()?.checked_mul(unit)
}

impl From<&str> for When {
    fn from(text: &str) -> Self {
        Self(text.to_owned())
    }
}

impl From<Timestamp> for When {
    fn from(time: Timestamp) -> Self {
        Self(time.to_string())
    }
}

impl FromStr for When {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(text.into())
    }
}

impl JsonSchema for When {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "When".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "format": "when"})
    }
}
