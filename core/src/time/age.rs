//! How long ago something was, in words.

use chrono::NaiveDate;

use super::{
    instant::{HOUR, MINUTE, Timestamp},
    zone::Zone,
};
use crate::base::text::plural;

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
    match at.micros() - then.micros() {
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
