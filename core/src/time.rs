//! Instants, zones and ages.

use std::{borrow::Cow, fmt, str::FromStr};

use chrono::{
    DateTime, Datelike, Days, FixedOffset, MappedLocalTime, NaiveDate, NaiveDateTime, NaiveTime,
    TimeDelta, TimeZone, Timelike, Utc,
};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Code, Error, Result, named_zone::NamedZone, text::plural};

pub const SECOND: i64 = 1_000_000;
pub const MINUTE: i64 = 60 * SECOND;
pub const HOUR: i64 = 60 * MINUTE;
pub const DAY: i64 = 24 * HOUR;

/// An instant with microseconds, written as RFC 3339 in UTC.
///
/// ```
/// let time: entry_core::Timestamp = "2026-01-02T09:00:00+09:00".parse().unwrap();
/// assert_eq!(time.to_string(), "2026-01-02T00:00:00.000000Z");
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Timestamp(i64);

impl Timestamp {
    /// The first instant of year 1 and the last of year 9999, which RFC 3339 and Python can hold.
    pub const MIN: Self = Self(-62_135_596_800 * SECOND);
    pub const MAX: Self = Self(253_402_300_800 * SECOND - 1);

    pub fn from_micros(micros: i64) -> Self {
        Self(micros.clamp(Self::MIN.0, Self::MAX.0))
    }

    pub fn micros(self) -> i64 {
        self.0
    }

    pub fn plus(self, micros: i64) -> Self {
        Self::from_micros(self.0.saturating_add(micros))
    }

    pub fn utc(self) -> DateTime<Utc> {
        DateTime::from_timestamp_micros(self.0).unwrap_or_default()
    }

    /// Fixed width, so that the order of the text is the order in time.
    fn digits(self) -> [u8; 27] {
        let time = self.utc().naive_utc();
        let mut text = *b"0000-00-00T00:00:00.000000Z";
        let fields = [
            (4, time.year() as u32),
            (7, time.month()),
            (10, time.day()),
            (13, time.hour()),
            (16, time.minute()),
            (19, time.second()),
            (26, time.nanosecond() / 1000),
        ];
        for (mut end, mut value) in fields {
            while value > 0 {
                end -= 1;
                text[end] = b'0' + (value % 10) as u8;
                value /= 10;
            }
        }
        text
    }
}

impl<Z: TimeZone> From<DateTime<Z>> for Timestamp {
    fn from(time: DateTime<Z>) -> Self {
        Self::from_micros(time.timestamp_micros())
    }
}

impl FromStr for Timestamp {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        DateTime::parse_from_rfc3339(text).map(Self::from).map_err(|cause| {
            Error::new(Code::InvalidTime, format!("`{text}` is not an RFC 3339 time: {cause}"))
        })
    }
}

impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(str::from_utf8(&self.digits()).unwrap_or_default())
    }
}

impl Serialize for Timestamp {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            serializer.serialize_i64(self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Timestamp {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
        } else {
            i64::deserialize(deserializer).map(Self::from_micros)
        }
    }
}

impl JsonSchema for Timestamp {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Timestamp".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "string", "format": "date-time"})
    }
}

/// The zone in which a journal's days begin and end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Zone {
    Named(NamedZone),
    Fixed(FixedOffset),
}

impl Zone {
    pub const UTC: Self = Self::Named(NamedZone::UTC);

    pub fn local(self, time: Timestamp) -> DateTime<FixedOffset> {
        let utc = time.utc();
        utc.with_timezone(&match self {
            Self::Named(zone) => zone.offset_at(utc.timestamp()),
            Self::Fixed(offset) => offset,
        })
    }

    pub fn day_of(self, time: Timestamp) -> NaiveDate {
        self.local(time).date_naive()
    }

    /// The instants that a clock reading can mean: none or two around a clock change.
    pub fn instants(self, local: NaiveDateTime) -> MappedLocalTime<Timestamp> {
        match self {
            Self::Named(zone) => zone.instants(local),
            Self::Fixed(offset) => offset.from_local_datetime(&local).map(Timestamp::from),
        }
    }

    /// The first instant at or after a clock reading, for text that cannot be asked what it meant.
    pub fn earliest(self, local: NaiveDateTime) -> Timestamp {
        (0..=4 * 24)
            .filter_map(|step| local.checked_add_signed(TimeDelta::minutes(15 * step)))
            .find_map(|local| self.instants(local).earliest())
            .unwrap_or_else(|| local.and_utc().into())
    }

    pub fn start_of(self, day: NaiveDate) -> Timestamp {
        self.earliest(day.and_time(NaiveTime::MIN))
    }

    pub fn end_of(self, day: NaiveDate) -> Timestamp {
        self.start_of(add_days(day, 1)).plus(-1)
    }
}

impl FromStr for Zone {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = NamedZone::find(text).map(Self::Named);
        named.or_else(|| text.parse().map(Self::Fixed).ok()).ok_or_else(|| {
            Error::new(Code::InvalidTime, format!("`{text}` is not a time zone"))
                .hint("Use a name such as Europe/Berlin, or an offset such as +02:00.")
        })
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(zone) => f.write_str(zone.name),
            Self::Fixed(offset) => offset.fmt(f),
        }
    }
}

crate::text::serde_as_text!(Zone);

pub(crate) fn add_days(day: NaiveDate, days: i64) -> NaiveDate {
    let step = Days::new(days.unsigned_abs());
    if days < 0 {
        day.checked_sub_days(step).unwrap_or(NaiveDate::MIN)
    } else {
        day.checked_add_days(step).unwrap_or(NaiveDate::MAX)
    }
}

/// How long before `today` a day was, in words.
pub fn age_of_day(day: NaiveDate, today: NaiveDate) -> String {
    let days = (today - day).num_days();
    let span = match days.unsigned_abs() as usize {
        0 => return "today".into(),
        1 => return if days > 0 { "yesterday" } else { "tomorrow" }.into(),
        days @ 2..21 => plural(days, "day"),
        days @ 21..60 => plural(days / 7, "week"),
        days @ 60..730 => plural(days * 12 / 365, "month"),
        days => plural(days / 365, "year"),
    };
    if days > 0 { format!("{span} ago") } else { format!("in {span}") }
}

/// How long before `at` an instant was, in words.
pub fn age(then: Timestamp, at: Timestamp, zone: Zone) -> String {
    match at.0 - then.0 {
        0..MINUTE => "just now".into(),
        gap @ MINUTE..HOUR => format!("{} ago", plural((gap / MINUTE) as usize, "minute")),
        gap if (HOUR..12 * HOUR).contains(&gap) => {
            format!("{} ago", plural((gap / HOUR) as usize, "hour"))
        }
        _ => age_of_day(zone.day_of(then), zone.day_of(at)),
    }
}

/// How long before `at` something was written that has a time, or else a day.
pub(crate) fn age_of_writing(
    time: Option<Timestamp>,
    day: Option<NaiveDate>,
    at: Timestamp,
    zone: Zone,
) -> Option<String> {
    let today = zone.day_of(at);
    // Against the end of a whole day, hours would count from a midnight that nobody asked about.
    let recent = time.filter(|time| at < time.plus(12 * HOUR) && at != zone.end_of(today));
    recent.map(|time| age(time, at, zone)).or_else(|| Some(age_of_day(day?, today)))
}
