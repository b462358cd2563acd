//! Dates in any notation: with a month's name, or with the year last, which may have two readings.

use std::{ops::Range, sync::LazyLock};

use chrono::{Datelike, NaiveDate};
use rustc_hash::FxHashMap;

use super::{
    instant::add_days,
    written::{self, split_digits},
};
use crate::base::text;

/// In English, German, Spanish, Portuguese, French and Russian, without accents.
const MONTHS: [&str; 12] = [
    "january jan januar enero ene janeiro janvier janv январь января янв",
    "february feb februar febrero fevereiro fev fevrier fevr февраль февраля фев",
    "march mar marz mrz marzo marco mars март марта мар",
    "april apr abril abr avril avr апрель апреля апр",
    "may mai mayo maio маи мая",
    "june jun juni junio junho juin июнь июня июн",
    "july jul juli julio julho juillet juil июль июля июл",
    "august aug agosto ago aout август августа авг",
    "september sep sept septiembre setembro set septembre сентябрь сентября сен",
    "october oct oktober okt octubre outubro out octobre октябрь октября окт",
    "november nov noviembre novembro novembre ноябрь ноября ноя",
    "december dec dezember dez diciembre dic dezembro decembre декабрь декабря дек",
];
static MONTH_NUMBERS: LazyLock<FxHashMap<&str, u32>> = LazyLock::new(|| {
    let numbered =
        |(number, names): (u32, &'static str)| names.split(' ').map(move |name| (name, number));
    (1..).zip(MONTHS).flat_map(numbered).collect()
});
/// Are months only beside a year.
const ALSO_WORDS: [&str; 8] = ["may", "mar", "march", "set", "Set", "out", "Out", "ago"];
/// A date with no year may lie so many days before the day of writing; else it is to come.
const RECENT_DAYS: i64 = 60;
/// Stand between the parts of a date.
const FILLERS: [&str; 14] =
    ["st", "nd", "rd", "th", "er", "of", "de", "del", "年", "月", "日", "년", "월", "일"];

/// Which comes first in a date such as `03-04-2026`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    DayFirst,
    MonthFirst,
}

/// A date with its reading in each order. Most notations give the same in both.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct WrittenDate {
    pub span: Range<usize>,
    pub day_first: Option<NaiveDate>,
    pub month_first: Option<NaiveDate>,
}

impl Order {
    /// The order of the dates that can be read in one only, unless they disagree.
    pub fn shared_by<'d>(dates: impl IntoIterator<Item = &'d WrittenDate>) -> Option<Self> {
        let mut orders = dates.into_iter().filter_map(|date| match date.readings() {
            [Some(_), None] => Some(Self::DayFirst),
            [None, Some(_)] => Some(Self::MonthFirst),
            _ => None,
        });
        orders.next().filter(|first| orders.all(|order| order == *first))
    }
}

impl WrittenDate {
    pub fn certain(span: Range<usize>, day: Option<NaiveDate>) -> Self {
        Self { span, day_first: day, month_first: day }
    }

    pub fn readings(&self) -> [Option<NaiveDate>; 2] {
        [self.day_first, self.month_first]
    }

    /// Its day, if it has one reading or the order decides.
    pub fn day(&self, order: Option<Order>) -> Option<NaiveDate> {
        match (self.readings(), order) {
            ([Some(one), Some(other)], None) => (one == other).then_some(one),
            ([one, other], Some(Order::MonthFirst)) => other.or(one),
            ([one, other], _) => one.or(other),
        }
    }

    /// Why it has no day, given the text in which it was found.
    pub fn doubt(&self, text: &str) -> String {
        let written = &text[self.span.clone()];
        match self.readings() {
            [Some(one), Some(other)] => format!(
                "`{written}` can be {one} or {other}, and no date near it shows whether the day \
                 or the month comes first; write the year first"
            ),
            _ => format!("`{written}` is not a day of the calendar"),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Part {
    Year(i32),
    /// Of one or two digits.
    Number(u32),
    Month(u32),
    Other,
}

fn part_of(piece: &str) -> Part {
    match (piece.parse(), piece.len()) {
        (Ok(year @ 1900..2100), 4) => Part::Year(year as i32),
        (Ok(number), 1 | 2) => Part::Number(number),
        (Err(_), 3..=16) => {
            let month = MONTH_NUMBERS.get(text::unaccented(&piece.to_lowercase()).as_str());
            month.map_or(Part::Other, |month| Part::Month(*month))
        }
        _ => Part::Other,
    }
}

/// The runs of digits and of letters, without fillers.
fn parts(text: &str) -> Vec<(Part, Range<usize>)> {
    let mut parts = Vec::new();
    for (mut start, mut word) in text::words(text) {
        while !word.is_empty() {
            let length = match split_digits(word).0.len() {
                0 => word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()),
                digits => digits,
            };
            if !FILLERS.contains(&&word[..length]) {
                parts.push((part_of(&word[..length]), start..start + length));
            }
            (start, word) = (start + length, &word[length..]);
        }
    }
    parts
}

fn date_at(text: &str, parts: &[(Part, Range<usize>)]) -> Option<WrittenDate> {
    use Part::{Month, Number, Year};
    let part = |index: usize| parts.get(index).map_or(Part::Other, |(part, _)| *part);
    let gap = |index: usize| &text[parts[index].1.end..parts[index + 1].1.start];
    let after = |index: usize| &text[parts[index].1.end..];
    let (year, one, other, count) = match (part(0), part(1), part(2), part(3)) {
        (Year(year), Number(number), Month(month), Number(day)) if number == month => {
            (year, (month, day), (month, day), 4)
        }
        // `2026/07 July/` is a month's folder.
        (Year(_), Number(_), Month(_), _) if after(2).starts_with('/') => return None,
        (Year(year), Month(month), Number(day), _)
        | (Year(year), Number(day), Month(month), _)
        | (Number(day), Month(month), Year(year), _)
        | (Month(month), Number(day), Year(year), _) => (year, (month, day), (month, day), 3),
        (Year(year), Number(month), Number(day), _)
            if !gap(0).is_ascii() && !gap(1).is_ascii()
                || gap(0) == gap(1) && matches!(gap(0), " " | ". ") =>
        {
            (year, (month, day), (month, day), 3)
        }
        (Number(first), Number(second), Year(year), _)
            if gap(0) == gap(1) && matches!(gap(0), "-" | "_" | "." | "/") =>
        {
            (year, (second, first), (first, second), 3)
        }
        _ => return None,
    };
    let is_joined = |index| gap(index).len() <= 6 && !gap(index).contains([':', '(', ')', '—']);
    let rest = after(count - 1);
    let ending =
        FILLERS.iter().find(|filler| rest.starts_with(**filler)).map_or(0, |end| end.len());
    let day = |(month, day)| NaiveDate::from_ymd_opt(year, month, day);
    ((0..count - 1).all(is_joined) && !(rest.starts_with(':') && part(count - 1) != Year(year)))
        .then(|| WrittenDate {
            span: parts[0].1.start..parts[count - 1].1.end + ending,
            day_first: day(one),
            month_first: day(other),
        })
}

/// The first date that is not in digits with the year first.
pub(crate) fn first_spelled(text: &str) -> Option<WrittenDate> {
    if !text.contains("20") && !text.contains("19") {
        return None;
    }
    let parts = parts(text);
    let dates = (0..parts.len()).filter_map(|start| date_at(text, &parts[start..]));
    dates.into_iter().find(|date| date.readings() != [None; 2])
}

/// The first date in any notation. Digits with the year first are trusted most.
pub(crate) fn first(text: &str) -> Option<WrittenDate> {
    let in_digits = written::first_date(text);
    in_digits
        .map(|(day, found)| WrittenDate::certain(found.span, Some(day)))
        .or_else(|| first_spelled(text))
}

/// The date with a month's name with which `text` begins, after any weekday, and the rest.
pub(crate) fn leading_named(text: &str) -> Option<(NaiveDate, &str)> {
    let date = first_spelled(text)?;
    let before = text[..date.span.start].trim_end_matches([',', ' ']);
    let is_leading = before.is_empty() || before.parse::<chrono::Weekday>().is_ok();
    (is_leading && text[date.span.clone()].contains(char::is_alphabetic))
        .then_some((date.day(None)?, &text[date.span.end..]))
}

fn yearless_at(
    text: &str,
    parts: &[(Part, Range<usize>)],
    written_on: NaiveDate,
) -> Option<WrittenDate> {
    let [(one, first), (other, second), ..] = parts else { return None };
    let (gap, rest) = (text[first.end..second.start].trim(), &text[second.end..]);
    let (month, day) = match (*one, *other) {
        (Part::Number(month), Part::Number(day))
            if matches!(gap, "月" | "월") && rest.starts_with(['日', '일']) =>
        {
            (month, day)
        }
        (Part::Number(day), Part::Month(month)) | (Part::Month(month), Part::Number(day)) => {
            (month, day)
        }
        _ => return None,
    };
    let is_joined = gap.trim_matches('.').split_whitespace().all(|word| FILLERS.contains(&word));
    let is_word = [first, second].iter().any(|span| ALSO_WORDS.contains(&&text[(*span).clone()]));
    let earliest = add_days(written_on, -RECENT_DAYS);
    let mut days =
        (0..2).filter_map(|later| NaiveDate::from_ymd_opt(earliest.year() + later, month, day));
    let ending = if rest.starts_with(['日', '일']) { '日'.len_utf8() } else { 0 };
    (is_joined && !is_word && !rest.starts_with([':', '%'])).then(|| {
        WrittenDate::certain(first.start..second.end + ending, days.find(|day| *day >= earliest))
    })
}

/// Every day that a text names beyond doubt, with or without its year.
pub(crate) fn days_in(text: &str, written_on: NaiveDate) -> Vec<(Range<usize>, NaiveDate)> {
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return Vec::new();
    }
    let mut days: Vec<_> =
        written::dates(text).filter_map(|date| Some((date.span, date.day?))).collect();
    let (parts, mut end) = (parts(text), 0);
    for start in 0..parts.len() {
        let rest = &parts[start..];
        let is_free =
            rest[0].1.start >= end && days.iter().all(|(span, _)| !span.contains(&rest[0].1.start));
        let date =
            is_free.then(|| date_at(text, rest).or_else(|| yearless_at(text, rest, written_on)));
        if let Some(date) = date.flatten() {
            end = date.span.end;
            days.extend(date.day(None).map(|day| (date.span, day)));
        }
    }
    days
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_day_in_many_notations() {
        for text in [
            "July 24th, 2026",
            "Friday 24 Jul 2026",
            "24. Juli 2026",
            "24 de julio de 2026",
            "24 июля 2026 г.",
            "2026-Jul-24",
            "2026/07-July/24",
            "2026년 7월 24일",
            "2026 年 7 月 24 日",
            "2026. 7. 24.",
            "24.07.2026",
            "7/24/2026",
        ] {
            assert_eq!(first(text).unwrap().day(None), "2026-07-24".parse().ok(), "{text}");
        }
    }

    #[test]
    fn numbers_and_months_alone_are_no_date() {
        for text in ["July 2026", "July 20, 14:30", "2026/07 July/notes", "2026 July 10:30"] {
            assert_eq!(first(text), None, "{text}");
        }
    }

    #[test]
    fn other_dates_settle_the_order_if_they_agree() {
        let [either, day_first, month_first] =
            ["03-04-2026", "24-04-2026", "04-24-2026"].map(|text| first(text).unwrap());
        assert_eq!(either.day(Order::shared_by([&either])), None);
        assert_eq!(either.day(Order::shared_by([&day_first])), "2026-04-03".parse().ok());
        assert_eq!(either.day(Order::shared_by([&month_first])), "2026-03-04".parse().ok());
        assert_eq!(either.day(Order::shared_by([&day_first, &month_first])), None);
    }
}
