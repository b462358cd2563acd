//! What the top of a file says about it: title, date and time.

use chrono::NaiveDate;

use super::{
    blocks::{Block, Label, Section, Shape},
    front_matter::FrontMatter,
    stamp::Stamp,
};
use crate::{
    base::{limits, text},
    time::{Timestamp, Zone, clock::Clock},
};

/// How many lines after the front matter can still belong to the header.
const HEADER_LINES: u32 = 16;
const AUTHOR_LABELS: [&str; 2] = ["author", "agent"];

#[derive(Debug, Default)]
pub(crate) struct Header {
    pub title: Option<String>,
    pub day: Option<NaiveDate>,
    pub author: Option<String>,
    time: Option<Stamp>,
}

impl Header {
    pub fn of(blocks: &[Block], front_matter: &FrontMatter, zone: Zone) -> Self {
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
        let labels: Vec<Label> = top
            .filter(|block| block.section == Section::Body && block.line > front_matter.lines)
            .filter_map(Block::label)
            .collect();
        let labelled = labels.iter().copied().filter_map(Stamp::of_label);
        let author = AUTHOR_LABELS.iter().find_map(|name| {
            let label = || labels.iter().find(|label| label.name.eq_ignore_ascii_case(name));
            front_matter.value(name).or_else(|| label()?.value.lines().next())
        });
        let fields =
            front_matter.pairs().filter_map(|(key, value)| Stamp::of_field(key, value, zone));
        let stamps: Vec<Stamp> = fields
            .chain(labelled)
            .chain(title.map(|title| Stamp::of_heading(&title.text)))
            .collect();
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
            author: author
                .map(text::one_line)
                .filter(|name| (1..=limits::KEY.bytes).contains(&name.len())),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::markdown::blocks;

    fn header(text: &str) -> (Option<String>, Option<String>, Option<String>) {
        let header = Header::of(&blocks::parse(text), &FrontMatter::of(text), Zone::UTC);
        let time = header.clock().map(|clock| clock.time.to_string());
        (header.title, header.day.map(|day| day.to_string()), time)
    }

    #[test]
    fn labels_give_the_day_and_the_time() {
        for text in [
            "# Work\n\n**Date:** 2026-07-20\n**Time:** 14:30",
            "# Work\n\n- Date: July 20, 2026 · 2:30 PM",
            "# Work\n\n日付：2026年7月20日 14:30",
        ] {
            let expected = ["Work", "2026-07-20", "14:30:00"].map(|part| Some(part.to_owned()));
            assert_eq!(header(text), expected.into(), "{text}");
        }
    }

    #[test]
    fn a_time_in_a_title_counts_only_at_its_start_or_beside_a_day() {
        assert_eq!(header("# Fix the 03:00 job").2, None);
        assert_eq!(header("# 03:00 Woken by the job").2.unwrap(), "03:00:00");
        assert_eq!(header("# Session 2026-07-20 03:00").2.unwrap(), "03:00:00");
    }

    #[test]
    fn dates_in_the_body_are_about_other_things() {
        assert_eq!(header("# Work\n## One\n## Two\nDate: 2026-07-20").1, None);
        assert_eq!(header("# Work\n\nDue: 2026-07-20").1, None);
    }

    #[test]
    fn a_utc_stamp_of_another_date_falls_on_the_local_day() {
        let header = Header::of(
            &blocks::parse("Date: 2026-07-19T23:30:00Z"),
            &FrontMatter::default(),
            Zone::UTC,
        );
        let time = header.time_on("2026-07-20".parse().unwrap(), "Asia/Tokyo".parse().unwrap());
        assert_eq!(time, "2026-07-19T23:30:00Z".parse().ok());
    }
}
