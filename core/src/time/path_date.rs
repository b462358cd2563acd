//! What the path of a file inside a journal says about when it was written.

use chrono::{Datelike, NaiveDate, Weekday};

use super::{
    clock::{self, Clock},
    spelled::{self, WrittenDate},
    written::{self, split_digits},
};
use crate::base::path;

/// Words whose number names a thing, where in `session-3` it gives an order.
const NAMING_WORDS: [&str; 9] = ["pr", "issue", "bug", "ticket", "adr", "rfc", "fix", "v", "cve"];
const SEPARATORS: [char; 4] = ['-', '_', ' ', '.'];

/// The day of a folder of the standard layout, which holds for every file in it.
pub(crate) fn day_of_standard_folder(folder: &str) -> Option<NaiveDate> {
    let (day, found) = written::first_date(folder)?;
    (found.separators == [Some('/'); 2] && found.span.end == folder.len()).then_some(day)
}

fn name_start(path: &str) -> usize {
    path.len() - path::file_name(path).len()
}

/// The date in a path. `names_start_with_month` says that the folder has names like `07-24 Fri.md`.
pub(crate) fn date_in(path: &str, names_start_with_month: bool) -> Option<WrittenDate> {
    let start = name_start(path);
    let shifted = |date: WrittenDate| WrittenDate {
        span: start + date.span.start..start + date.span.end,
        ..date
    };
    let own = spelled::first(&path[start..]).map(shifted);
    if start == 0 || own.as_ref().is_some_and(|own| own.span.start == start) {
        return own.map(|own| agreeing_with_folder(own, &path[..start]));
    }
    let Some(outer) = spelled::first(path).filter(|outer| outer.span.start < start) else {
        return own.map(|own| agreeing_with_folder(own, &path[..start]));
    };
    let (date, rest) = (&path[outer.span.clone()], &path[outer.span.end..]);
    // In `2026/07/3-things`, a month with a zero and a number without one are not of one date.
    let is_count = date.rsplit_once('/').is_some_and(|(month, day)| {
        day.len() == 1
            && month.rsplit('/').next().is_some_and(|month| month.len() > 1)
            && rest.starts_with(['-', '_', ' '])
    });
    if is_count {
        return own;
    } else if outer.span.end > start {
        return Some(
            month_and_day(&outer, rest).filter(|_| names_start_with_month).unwrap_or(outer),
        );
    }
    let is_day_folder =
        rest.starts_with('/') && (outer.span.start == 0 || path[..outer.span.start].ends_with('/'));
    // In a day's folder, `plan-for-2026-08-01.md` is about another day.
    own.filter(|_| !is_day_folder).or(Some(outer))
}

/// Reads `2026/07/07` before `-24` as 24 July.
fn month_and_day(date: &WrittenDate, rest: &str) -> Option<WrittenDate> {
    let month = date.day(None).filter(|day| day.day() == day.month())?;
    let (day, _) = split_digits(rest.strip_prefix(SEPARATORS)?);
    let day = month.with_day(day.parse().ok().filter(|_| day.len() == 2)?)?;
    Some(WrittenDate::certain(date.span.start..date.span.end + 3, Some(day)))
}

/// Of two readings, the one whose month the folder names.
fn agreeing_with_folder(date: WrittenDate, folder: &str) -> WrittenDate {
    if date.day(None).is_some() {
        return date;
    }
    let is_named = |day: &NaiveDate| {
        ["%Y/%m", "%Y-%m", "%Y_%m"]
            .iter()
            .any(|month| folder.contains(&day.format(month).to_string()))
    };
    match date.readings().into_iter().flatten().find(is_named) {
        Some(day) => WrittenDate::certain(date.span, Some(day)),
        None => date,
    }
}

/// Whether a file's name starts with the number of its folder; `None` if either has no number.
pub(crate) fn repeats_month(path: &str) -> Option<bool> {
    let (folder, name) = path.rsplit_once('/')?;
    let (month, first) = (path::file_name(folder), split_digits(name).0);
    (month.len() == 2 && first.len() == 2).then_some(month == first)
}

/// The Monday of the ISO week in `2026-W28`, `2026/W28` or `2026-week-28`.
pub(crate) fn week_in(path: &str) -> Option<NaiveDate> {
    path.match_indices("20").find_map(|(start, _)| {
        let (year, rest) = split_digits(&path[start..]);
        let rest = rest.trim_start_matches(['-', '_', ' ', '/']).strip_prefix(['W', 'w'])?;
        let (week, _) = split_digits(rest.trim_start_matches("eek").trim_start_matches(SEPARATORS));
        let year = year.parse().ok().filter(|_| year.len() == 4)?;
        NaiveDate::from_isoywd_opt(year, week.parse().ok()?, Weekday::Mon)
    })
}

/// What a file's name says besides its day.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct NameHints {
    pub clock: Option<Clock>,
    /// Zero if the name has none.
    pub sequence: u64,
    /// The length of what a path shares with its numbered sequels, as `notes.md` with `notes-2.md`.
    pub series: usize,
}

impl NameHints {
    /// For the path of an entry of this day.
    pub fn of(path: &str, day: Option<NaiveDate>) -> Self {
        let is_own = |date: &WrittenDate| date.readings().contains(&day);
        let date = date_in(path, false).filter(is_own).or_else(|| date_in(path, true));
        let (start, stem) = (name_start(path), path::markdown_stem(path).unwrap_or_default());
        let date_end = written::first_date(stem).map(|(_, found)| found.span.end);
        let date_end = date_end.or(date.as_ref().map(|date| date.span.end.saturating_sub(start)));
        let rest = stem.get(date_end.unwrap_or(0)..).unwrap_or_default();
        let clock = date.and_then(|_| clock::clock_in_name(rest));
        let unnumbered = rest.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_sequel = clock.is_none()
            && unnumbered.ends_with(SEPARATORS)
            && (1..=2).contains(&(rest.len() - unnumbered.len()));
        let number = if is_sequel { rest.len() - unnumbered.len() + 1 } else { 0 };
        Self {
            clock,
            sequence: sequence(rest).filter(|_| clock.is_none()).unwrap_or(0),
            series: start + stem.len() - number,
        }
    }
}

/// The number that a name starts with, or that follows its first word.
fn sequence(name: &str) -> Option<u64> {
    let name = name.trim_start_matches(SEPARATORS);
    let (word, rest) = name.split_at(name.find(|c: char| !c.is_alphabetic())?);
    if NAMING_WORDS.contains(&word.to_lowercase().as_str()) {
        return None;
    }
    rest.trim_start_matches(SEPARATORS).split(SEPARATORS).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_date_that_a_path_means() {
        for (path, day) in [
            ("2026/07/24-notes.md", Some("2026-07-24")),
            ("2026/7/3-notes.md", Some("2026-07-03")),
            ("2026/07/3.md", Some("2026-07-03")),
            ("2026/07/3-things-learned.md", None),
            ("2026/July/24.md", Some("2026-07-24")),
            ("2026/07/07-24 Fri.md", Some("2026-07-24")),
            ("2026/07/07-25-2026.md", Some("2026-07-25")),
            ("2026/07/03-07-2026.md", Some("2026-07-03")),
            ("2026-07-06/2026-07-10.md", Some("2026-07-10")),
            ("sprint-2026-07-06/notes-2026-07-10.md", Some("2026-07-10")),
            ("2026-07-06/plan-for-2026-07-10.md", Some("2026-07-06")),
            ("2026/07/06-plan-for-2026-07-10.md", Some("2026-07-06")),
        ] {
            let found = date_in(path, true).and_then(|date| date.day(None));
            assert_eq!(found, day.map(|day| day.parse().unwrap()), "{path}");
        }
    }

    #[test]
    fn a_week_may_begin_in_the_year_before() {
        assert_eq!(week_in("2026-W01.md"), "2025-12-29".parse().ok());
        assert_eq!(week_in("2026/week-28.md"), "2026-07-06".parse().ok());
        assert_eq!(week_in("2026-W54.md"), None);
    }
}
