//! Times of day as they stand in paths and in text.

use chrono::{FixedOffset, NaiveDate, NaiveTime};

use super::{
    instant::Timestamp,
    written::{split_digits, split_separator},
    zone::Zone,
};

/// A time of day, with its zone or UTC offset if one was written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Clock {
    pub time: NaiveTime,
    pub zone: Option<Zone>,
    pub has_seconds: bool,
}

impl Clock {
    pub fn on(self, day: NaiveDate, zone: Zone) -> Timestamp {
        self.zone.unwrap_or(zone).earliest(day.and_time(self.time))
    }
}

/// Stand before the hour in Chinese, Japanese and Korean, with the hours that they add.
#[rustfmt::skip]
const DAY_HALVES: [(&str, u32); 10] = [
    ("上午", 0), ("早上", 0), ("凌晨", 0), ("午前", 0), ("오전", 0),
    ("下午", 12), ("晚上", 12), ("傍晚", 12), ("午後", 12), ("오후", 12),
];

fn time_of_day(text: &str) -> Option<(NaiveTime, &str)> {
    let (half, text) = DAY_HALVES
        .iter()
        .find_map(|(word, add)| Some((Some(*add), text.strip_prefix(word)?.trim_start())))
        .unwrap_or((None, text));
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
    if let Some(add) = half.filter(|_| hour <= 12) {
        hour = hour % 12 + add;
    }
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

fn zone(text: &str) -> Option<(Zone, &str)> {
    let fixed = || offset(text).map(|(offset, rest)| (Zone::Fixed(offset), rest));
    let text = text.trim_start_matches([' ', '(', '[']);
    let is_in_name = |c: char| c.is_ascii_alphabetic() || matches!(c, '/' | '_' | '-');
    let (name, rest) = text.split_at(text.find(|c| !is_in_name(c)).unwrap_or(text.len()));
    let named = name.contains('/').then(|| name.parse().ok()).flatten();
    named.map(|zone| (zone, rest.trim_start_matches([')', ']']))).or_else(fixed)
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
    let (zone, rest) = zone(rest).map_or((None, rest), |(zone, rest)| (Some(zone), rest));
    Some((Clock { time, zone, has_seconds }, rest))
}

/// A time of day that is the whole of `text`, as a caller types it, and so never a range.
pub(crate) fn whole_clock(text: &str) -> Option<Clock> {
    let (time, rest) = time_of_day(text)?;
    let clock = Clock { time, zone: None, has_seconds: false };
    let signed = signed_offset(rest.trim_start(), true);
    match signed.map(|(offset, rest)| (Zone::Fixed(offset), rest)).or_else(|| zone(rest)) {
        Some((zone, "")) => Some(Clock { zone: Some(zone), ..clock }),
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
        let may_start =
            c.is_ascii_digit() || DAY_HALVES.iter().any(|(word, _)| word.starts_with(c));
        (starts_word && may_start).then(|| leading_clock(&text[i..]))?.map(|found| found.0)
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
    let zone = strip_word(rest, "Z").and(Some(Zone::UTC));
    (zone.is_some() || !rest.starts_with(char::is_alphabetic)).then_some(Clock {
        time,
        zone,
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
            ("07:44:38 Asia/Jakarta", "07:44:38", Some(7)),
            ("07:44 (Asia/Tokyo)", "07:44:00", Some(9)),
            ("10:00 CI/CD fixed", "10:00:00", None),
            ("10:00 amended the plan", "10:00:00", None),
            ("10:00 Zulip export", "10:00:00", None),
        ] {
            let (clock, _) = leading_clock(text).unwrap();
            let hours = clock.zone.map(|zone| {
                zone.local(Timestamp::from_micros(0)).offset().local_minus_utc() / 3600
            });
            assert_eq!((clock.time.to_string().as_str(), hours), (time, offset), "{text}");
        }
    }

    #[test]
    fn the_half_of_the_day_may_stand_before_the_hour() {
        for (text, time) in [
            ("会议 下午2:30", "14:30:00"),
            ("오후 12:05", "12:05:00"),
            ("午前12:05", "00:05:00"),
            ("下午 14:30", "14:30:00"),
        ] {
            assert_eq!(first_clock(text).unwrap().time.to_string(), time, "{text}");
        }
    }
}
