//! What the top of a file says about it: front matter, title, date and time.

use chrono::NaiveDate;

use super::{
    blocks::{self, Block, Label, Shape},
    defects,
    outline::Section,
};
use crate::{
    Timestamp, Zone, text,
    vocabulary::{DURATION_UNITS, TIME_LABELS},
    written::{self, Clock},
};

/// How many lines after the front matter can still belong to the header.
const HEADER_LINES: u32 = 16;

/// The text between the `---` lines that open a file.
pub(super) fn front_matter(text: &str) -> Option<&str> {
    Some(split_front_matter(text)?.0)
}

pub(crate) fn split_front_matter(text: &str) -> Option<(&str, &str)> {
    let (opening, rest) = text.trim_start_matches('\u{feff}').split_once('\n')?;
    if opening.trim_end() != "---" {
        return None;
    }
    let mut length = 0;
    for line in rest.split_inclusive('\n') {
        if matches!(line.trim_end(), "---" | "...") {
            return Some((&rest[..length], &rest[length + line.len()..]));
        }
        // Without a key at the start, the opening line was a horizontal rule.
        if length == 0 && !line.contains(':') && !line.trim().is_empty() {
            return None;
        }
        length += line.len();
    }
    None
}

/// The value, or list of values, of a top-level key. Read line by line, because front matter as
/// people type it (`title: Fix: the cache`) is often not valid YAML.
pub(crate) fn front_matter_values(text: &str, key: &str) -> Vec<String> {
    let mut lines = front_matter(text).unwrap_or_default().lines();
    let value = lines.find_map(|line| {
        line.split_once(':').filter(|(name, _)| name.trim_end().eq_ignore_ascii_case(key))
    });
    let values: Vec<&str> = match value.map(|(_, value)| value.trim()) {
        None => Vec::new(),
        Some("") => lines.map_while(|line| line.trim_start().strip_prefix("- ")).collect(),
        Some(list) if list.starts_with('[') && list.ends_with(']') => {
            list[1..list.len() - 1].split(',').collect()
        }
        Some(value) => vec![value],
    };
    let unquote = |value: &str| {
        let bare = || {
            value.split(" #").next().unwrap_or_default().trim().trim_matches(['"', '\'']).to_owned()
        };
        serde_json::from_str(value).unwrap_or_else(|_| bare())
    };
    values.into_iter().map(unquote).filter(|value: &String| !value.is_empty()).collect()
}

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

#[derive(Debug, Default)]
pub(super) struct Header {
    pub title: Option<String>,
    pub day: Option<NaiveDate>,
    time: Option<Stamp>,
}

impl Header {
    pub fn of(blocks: &[Block]) -> Self {
        let is_first_level = |block: &&Block| block.shape == Shape::Heading(1);
        let opens_file = |block: &&Block| block.is_heading() && block.section == Section::Body;
        let title = blocks
            .iter()
            .find(|block| block.is_heading())
            .filter(is_first_level)
            .or(blocks.first().filter(opens_file));
        let last_line =
            title.filter(|title| title.line < 4 * HEADER_LINES).map_or(0, |title| title.line)
                + HEADER_LINES;
        // A second subheading starts the body, whose dates are about other things.
        let mut subheadings = 0;
        let top = blocks.iter().take_while(|block| {
            subheadings += usize::from(matches!(block.shape, Shape::Heading(2..)));
            block.line <= last_line && subheadings < 2
        });
        let labelled = top
            .filter(|block| block.section == Section::Body)
            .filter_map(|block| Stamp::of_label(block.label()?));
        let stamps: Vec<Stamp> =
            labelled.chain(title.map(|title| Stamp::of_heading(&title.text))).collect();
        // A time in a title such as "Fix the 03:00 job" is not the time of writing.
        let is_time = |(index, stamp): &(usize, &Stamp)| {
            let is_title = title.is_some() && index + 1 == stamps.len();
            stamp.clock.is_some()
                && (!is_title
                    || stamp.day.is_some()
                    || title.is_some_and(|title| Stamp::leading(&title.text).is_some()))
        };
        Self {
            title: title.map(|title| text::one_line(&title.text)),
            day: stamps.iter().find_map(|stamp| stamp.day),
            time: stamps.iter().enumerate().find(is_time).map(|(_, stamp)| *stamp),
        }
    }

    pub fn clock(&self) -> Option<Clock> {
        self.time?.clock
    }

    /// The written time on the entry's own day.
    pub fn time_on(&self, day: NaiveDate, zone: Zone) -> Option<Timestamp> {
        let Stamp { day: written_day, clock } = self.time?;
        let clock = clock?;
        // A UTC timestamp can carry another date than the local day on which it falls.
        let as_written = written_day
            .map(|written| clock.on(written, zone))
            .filter(|time| zone.day_of(*time) == day);
        Some(as_written.unwrap_or_else(|| clock.on(day, zone)))
    }
}

/// The date in the header of a file whose path has none.
pub(crate) fn date_of(text: &str) -> Option<NaiveDate> {
    let text = text::normalize_lines(&text[..text.floor_char_boundary(8 << 10)]);
    Header::of(&blocks::parse(&defects::mend(&text, "", &mut Vec::new()))).day
}
