//! Dates and times of day as they stand in paths and in text.

use std::ops::Range;

use chrono::{Datelike, FixedOffset, NaiveDate, NaiveTime};

use super::{instant::Timestamp, zone::Zone};
use crate::base::text;

/// A date found in text, with what it takes to write another day the same way.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct DateMatch {
    pub span: Range<usize>,
    /// `None` for a date such as `2026/13/45`.
    pub day: Option<NaiveDate>,
    pub separators: [Option<char>; 2],
    pub padded: bool,
}

/// A time of day, with its UTC offset if one was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Clock {
    pub time: NaiveTime,
    pub offset: Option<FixedOffset>,
    pub has_seconds: bool,
}

impl Clock {
    pub fn on(self, day: NaiveDate, zone: Zone) -> Timestamp {
        self.offset.map_or(zone, Zone::Fixed).earliest(day.and_time(self.time))
    }
}

fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

fn split_separator<'a>(text: &'a str, separators: &[char]) -> Option<(char, &'a str)> {
    Some((text.chars().next()?, text.strip_prefix(separators)?))
}

fn date_at(text: &str, start: usize) -> Option<DateMatch> {
    let (first, rest) = split_digits(&text[start..]);
    let (year, month, day, separators, rest) = match first.len() {
        // A compact date may run straight into a compact time.
        8 | 12 | 14 => (&first[..4], &first[4..6], &first[6..8], [None; 2], &text[start + 8..]),
        4 => {
            let (before_month, rest) = split_separator(rest, &['-', '_', '/', '.', '年'])?;
            let (second, rest) = split_digits(rest);
            if second.len() == 4 {
                (first, &second[..2], &second[2..], [Some(before_month), None], rest)
            } else {
                let (before_day, rest) = split_separator(rest, &['-', '_', '/', '.', '月'])?;
                let (third, rest) = split_digits(rest);
                let rest = rest.strip_prefix('日').unwrap_or(rest);
                (first, second, third, [Some(before_month), Some(before_day)], rest)
            }
        }
        _ => return None,
    };
    if month.len() > 2 || day.len() > 2 {
        return None;
    }
    let date = NaiveDate::from_ymd_opt(year.parse().ok()?, month.parse().ok()?, day.parse().ok()?);
    // A run of digits that is no day is just a number.
    (date.is_some() || separators[1].is_some()).then(|| DateMatch {
        span: start..text.len() - rest.len(),
        day: date,
        separators,
        padded: month.len() == 2 && day.len() == 2,
    })
}

/// Everything shaped like a date of this or the last century, from left to right.
pub(crate) fn dates(text: &str) -> impl Iterator<Item = DateMatch> {
    let bytes = text.as_bytes();
    (0..bytes.len())
        .filter(move |&i| matches!(bytes[i..], [b'1', b'9', ..] | [b'2', b'0', ..]))
        .filter(move |&i| i == 0 || !bytes[i - 1].is_ascii_digit())
        .filter_map(move |i| date_at(text, i))
}

pub(crate) fn first_date(text: &str) -> Option<(NaiveDate, DateMatch)> {
    dates(text).find_map(|found| Some((found.day?, found)))
}

pub(crate) fn leading_date(text: &str) -> Option<(NaiveDate, &str)> {
    let found = date_at(text, 0)?;
    Some((found.day?, &text[found.span.end..]))
}

/// A date with the month in English words, such as `July 20, 2026` or `20 Jul 2026`.
pub(crate) fn leading_spelled_date(text: &str) -> Option<(NaiveDate, &str)> {
    ["%B %d, %Y", "%B %d %Y", "%d %B %Y", "%d-%B-%Y", "%A, %B %d, %Y", "%A, %d %B %Y"]
        .iter()
        .filter_map(|format| NaiveDate::parse_and_remainder(text, format).ok())
        // In `July 20, 14:30` the number after the day is no year.
        .find(|(day, _)| (1900..2100).contains(&day.year()))
}

pub(crate) fn first_spelled_date(text: &str) -> Option<NaiveDate> {
    let has_year = text.contains(" 20") || text.contains(" 19");
    text::words(text)
        .take_while(|_| has_year)
        .find_map(|(start, _)| Some(leading_spelled_date(&text[start..])?.0))
}

fn time_of_day(text: &str) -> Option<(NaiveTime, &str)> {
    let (hour, rest) = split_digits(text);
    let (minute, mut rest) = split_digits(rest.strip_prefix([':', '：'])?);
    if hour.len() > 2 || minute.len() != 2 {
        return None;
    }
    let (mut second, mut micro) = (0, 0);
    if let Some((digits, after)) =
        rest.strip_prefix(':').map(split_digits).filter(|s| s.0.len() == 2)
    {
        (second, rest) = (digits.parse().ok()?, after);
        if let Some((digits, after)) =
            rest.strip_prefix('.').map(split_digits).filter(|s| !s.0.is_empty())
        {
            (micro, rest) = (format!("{digits:0<6.6}").parse().ok()?, after);
        }
    }
    let mut hour: u32 = hour.parse().ok()?;
    for (word, add) in [("am", 0), ("a.m.", 0), ("pm", 12), ("p.m.", 12)] {
        if let Some(after) = strip_word(rest.trim_start(), word).filter(|_| hour <= 12) {
            (hour, rest) = (hour % 12 + add, after);
        }
    }
    Some((NaiveTime::from_hms_micro_opt(hour, minute.parse().ok()?, second, micro)?, rest))
}

fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(word.len())?;
    (head.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphabetic)).then_some(rest)
}

/// Abbreviations that name one offset only; CST and IST each name three.
const ZONE_NAMES: [(&str, i32); 15] = [
    ("UTC", 0),
    ("GMT", 0),
    ("Z", 0),
    ("CET", 1),
    ("CEST", 2),
    ("EEST", 3),
    ("JST", 9),
    ("KST", 9),
    ("EST", -5),
    ("EDT", -4),
    ("CDT", -5),
    ("MDT", -6),
    ("PST", -8),
    ("PDT", -7),
    ("AEST", 10),
];

fn signed_offset(text: &str, allow_short: bool) -> Option<(FixedOffset, &str)> {
    let (sign, rest) = split_separator(text, &['+', '-', '−'])?;
    let (digits, rest) = split_digits(rest);
    let (hours, minutes, rest) = match (digits.len(), rest.strip_prefix(':').map(split_digits)) {
        (4, _) => (&digits[..2], &digits[2..], rest),
        (1 | 2, Some((minutes, rest))) if minutes.len() == 2 => (digits, minutes, rest),
        (1 | 2, _) if allow_short => (digits, "0", rest),
        _ => return None,
    };
    let (hours, minutes): (i32, i32) = (hours.parse().ok()?, minutes.parse().ok()?);
    let (sign, most) = if sign == '+' { (1, 14) } else { (-1, 12) };
    let offset = FixedOffset::east_opt(sign * (hours * 60 + minutes) * 60)?;
    (hours <= most && matches!(minutes, 0 | 30 | 45)).then_some((offset, rest))
}

fn offset(text: &str) -> Option<(FixedOffset, &str)> {
    let text = text.trim_start();
    if let Some((offset, rest)) = text
        .strip_prefix('(')
        .and_then(|inner| named_offset(inner).or_else(|| signed_offset(inner, false)))
    {
        return Some((offset, rest.strip_prefix(')')?));
    }
    named_offset(text).or_else(|| signed_offset(text, text.starts_with('+') && text.len() == 3))
}

fn named_offset(text: &str) -> Option<(FixedOffset, &str)> {
    let (hours, rest) = ZONE_NAMES.iter().find_map(|(name, hours)| {
        Some((*hours, strip_word(text, name).filter(|_| text.starts_with(name))?))
    })?;
    signed_offset(rest, true).or(Some((FixedOffset::east_opt(hours * 3600)?, rest)))
}

/// The time of day at the start of `text`. Of a range such as `09:00-09:05 UTC`, its start.
pub(crate) fn leading_clock(text: &str) -> Option<(Clock, &str)> {
    let (time, mut rest) = time_of_day(text)?;
    let has_seconds = text[..text.len() - rest.len()].matches(':').count() == 2;
    if let Some((end, after)) = range_end(rest) {
        let hugs_digits =
            rest.trim_start().starts_with('-') && !rest.trim_start().starts_with("- ");
        let could_be_offset = hugs_digits && offset(rest).is_some() && offset(after).is_none();
        // `09:00-10:00` reads as a range; `20:00-08:00`, `09:00 -10:00` and `09:00:00-10:00` do not.
        if !could_be_offset || (end > time && !has_seconds && !rest.starts_with(' ')) {
            rest = after;
        }
    }
    let (offset, rest) = offset(rest).map_or((None, rest), |(offset, rest)| (Some(offset), rest));
    Some((Clock { time, offset, has_seconds }, rest))
}

/// A time of day that is the whole of `text`, as a caller types it, and so never a range.
pub(crate) fn whole_clock(text: &str) -> Option<Clock> {
    let (time, rest) = time_of_day(text)?;
    let clock = Clock { time, offset: None, has_seconds: false };
    match signed_offset(rest.trim_start(), true).or_else(|| offset(rest)) {
        Some((offset, "")) => Some(Clock { offset: Some(offset), ..clock }),
        _ => rest.is_empty().then_some(clock),
    }
}

fn range_end(text: &str) -> Option<(NaiveTime, &str)> {
    time_of_day(text.trim_start().strip_prefix(['-', '–', '—', '~', '〜', '～'])?.trim_start())
}

/// The first time of day that stands as a word of its own in `text`.
pub(crate) fn first_clock(text: &str) -> Option<Clock> {
    let mut before = ' ';
    text.char_indices().find_map(|(i, c)| {
        let starts_word = matches!(before, ' ' | '(' | '[' | '*' | 'T' | '@') || !before.is_ascii();
        before = c;
        (starts_word && c.is_ascii_digit()).then(|| leading_clock(&text[i..]))?.map(|found| found.0)
    })
}

/// A time at the start of what follows a date in a name: `0136`, `013605`, `01-36` or `01h36`.
pub(crate) fn clock_in_name(text: &str) -> Option<Clock> {
    let (digits, rest) = split_digits(text.trim_start_matches(['-', '_', ' ', 'T', '.', '/']));
    let (hour, minute, second, rest) = match digits.len() {
        4 => (&digits[..2], &digits[2..], "0", rest),
        6 => (&digits[..2], &digits[2..4], &digits[4..], rest),
        2 => {
            let (separator, rest) = split_separator(rest, &['-', '_', '.', 'h', ':'])?;
            let (minute, rest) = Some(split_digits(rest)).filter(|split| split.0.len() == 2)?;
            let seconds = rest.strip_prefix(separator).map(split_digits).filter(|s| s.0.len() == 2);
            let (second, rest) = seconds.unwrap_or(("0", rest));
            (digits, minute, second, rest)
        }
        _ => return None,
    };
    let time =
        NaiveTime::from_hms_opt(hour.parse().ok()?, minute.parse().ok()?, second.parse().ok()?)?;
    let offset = strip_word(rest, "Z").and(FixedOffset::east_opt(0));
    (offset.is_some() || !rest.starts_with(char::is_alphabetic)).then_some(Clock {
        time,
        offset,
        has_seconds: second.len() == 2,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_ranges_from_offsets() {
        for (text, time, offset) in [
            ("09:00-09:05 UTC", "09:00:00", Some(0)),
            ("09:00-10:00", "09:00:00", None),
            ("09:00 - 10:00", "09:00:00", None),
            ("23:30-00:15", "23:30:00", None),
            ("20:00-08:00", "20:00:00", Some(-8)),
            ("07:00 -08:00", "07:00:00", Some(-8)),
            ("07:00:10-08:00", "07:00:10", Some(-8)),
            ("01:00 +0900", "01:00:00", Some(9)),
            ("2:30 PM (UTC+8)", "14:30:00", Some(8)),
            ("12:05 am JST", "00:05:00", Some(9)),
            ("10:00 amended the plan", "10:00:00", None),
            ("10:00 Zulip export", "10:00:00", None),
        ] {
            let (clock, _) = leading_clock(text).unwrap();
            let hours = clock.offset.map(|offset| offset.local_minus_utc() / 3600);
            assert_eq!((clock.time.to_string().as_str(), hours), (time, offset), "{text}");
        }
    }

    #[test]
    fn numbers_are_not_dates() {
        for text in ["20261345", "2026-2027", "120260720", "2026-07", "2026-07-201"] {
            assert_eq!(first_date(text), None, "{text}");
        }
    }
}
