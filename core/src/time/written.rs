//! Dates in digits with the year first, as they stand in paths and in text.

use std::ops::Range;

use chrono::NaiveDate;

/// A date found in text, with what it takes to write another day the same way.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct DateMatch {
    pub span: Range<usize>,
    /// `None` for a date such as `2026/13/45`.
    pub day: Option<NaiveDate>,
    pub separators: [Option<char>; 2],
    pub padded: bool,
}

pub(super) fn split_digits(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

pub(super) fn split_separator<'a>(text: &'a str, separators: &[char]) -> Option<(char, &'a str)> {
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

/// Whether text holds a full date, and so speaks of that day.
pub(crate) fn is_dated(text: &str) -> bool {
    text.split([' ', '\n', '(', ')'])
        .any(|word| word.len() >= 8 && !word.contains(".md") && first_date(word).is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_not_dates() {
        for text in ["20261345", "2026-2027", "120260720", "2026-07", "2026-07-201"] {
            assert_eq!(first_date(text), None, "{text}");
        }
    }
}
