//! Cutting a day's file into the records that were appended to it.

use std::ops::Range;

use chrono::{NaiveDate, Timelike};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{
    blocks::{Block, Section, Shape},
    stamp::Stamp,
};
use crate::{
    base::text::fold,
    time::{Timestamp, Zone, add_days, clock::Clock},
};

/// A stretch of a file that was written in one go. Most files are a single record.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct EntryRecord {
    pub blocks: Range<usize>,
    pub time: Option<Timestamp>,
}

/// Where a record starts, and the time written there.
type Start = (usize, Option<Clock>);

pub(crate) fn split(
    blocks: &[Block],
    date: Option<NaiveDate>,
    time: Option<Timestamp>,
    header: Option<Clock>,
    zone: Zone,
) -> Vec<EntryRecord> {
    let mut starts = starts(blocks, date);
    // Under a header stamped to the second, earlier times and timed lists tell a story.
    if let Some(written) = header.filter(|clock| clock.has_seconds) {
        let is_story = |&(index, clock): &Start| {
            clock.is_some_and(|clock| {
                !clock.has_seconds && (clock.time <= written.time || !blocks[index].is_heading())
            })
        };
        starts.retain(|start| !is_story(start));
    }
    let times =
        date.map_or_else(|| vec![None; starts.len()], |day| instants(&starts, header, day, zone));
    // A stretch with no time of its own continues the one before it.
    let earliest = times.iter().flatten().min().copied();
    let mut current = time.or(earliest);
    let mut records =
        vec![EntryRecord { blocks: 0..blocks.len(), time: time.into_iter().chain(earliest).min() }];
    for (&(start, _), own_time) in starts.iter().zip(times) {
        current = own_time.or(current);
        if let Some(last) = records.last_mut() {
            last.blocks.end = start;
        }
        records.push(EntryRecord { blocks: start..blocks.len(), time: current });
    }
    if records.len() > 1 && records[0].blocks.is_empty() {
        records.remove(0);
    }
    records
}

fn starts(blocks: &[Block], date: Option<NaiveDate>) -> Vec<Start> {
    let on_this_day =
        |stamp: Stamp| stamp.clock.filter(|_| stamp.day.is_none() || stamp.day == date);
    let mut starts: Vec<Start> = Vec::new();
    // The heading or list item to which a `Time:` label would belong.
    let mut opening = None;
    let mut titles = FxHashSet::default();
    for (index, block) in
        blocks.iter().enumerate().filter(|(_, block)| block.section == Section::Body)
    {
        let fields_follow = || {
            blocks.get(index + 1).is_some_and(|next| {
                next.shape == Shape::Paragraph && next.depth == 1 && next.label().is_some()
            })
        };
        let is_top_item = block.is_item() && block.depth == 1 && block.state.is_none();
        let is_fields = is_top_item && fields_follow() && block.label().is_some();
        let clock = match block.shape {
            Shape::Heading(1) if index == 0 => None,
            Shape::Heading(_) => on_this_day(Stamp::of_heading(&block.text)),
            _ if is_top_item || (block.shape == Shape::Paragraph && block.depth == 0) => {
                Stamp::leading(&block.text).and_then(on_this_day)
            }
            _ => None,
        };
        // "Session 2" repeats "Session 1".
        let is_title_again = block.shape == Shape::Heading(1)
            && !titles.insert(fold(&block.text).replace(|c: char| c.is_ascii_digit(), ""));
        if clock.is_some() || is_fields || is_title_again {
            starts.push((index, clock));
        }
        if block.is_heading() || is_fields {
            opening = Some(index);
        }
        if let Some(clock) = block.label().and_then(Stamp::of_label).and_then(on_this_day)
            && let Some(opening) =
                opening.take().filter(|opening| *opening > 0 || !blocks[0].is_heading())
        {
            match starts.last_mut() {
                Some((start, time)) if *start >= opening => *time = time.or(Some(clock)),
                _ => starts.push((opening, Some(clock))),
            }
        }
    }
    starts
}

fn instants(
    starts: &[Start],
    header: Option<Clock>,
    mut day: NaiveDate,
    zone: Zone,
) -> Vec<Option<Timestamp>> {
    let clocks: Vec<Clock> = starts.iter().filter_map(|(_, clock)| *clock).collect();
    let file_zone = header.iter().chain(&clocks).find_map(|clock| clock.zone);
    let newest_first = clocks.len() > 2 && clocks.is_sorted_by(|a, b| a.time >= b.time);
    let mut last_hour = 0;
    let instant = |&(_, clock): &Start| {
        let clock @ Clock { time, zone: own_zone, .. } = clock?;
        // Whoever works past midnight keeps writing in the evening's file.
        if last_hour >= 20 && time.hour() < 4 && !newest_first {
            day = add_days(day, 1);
        }
        last_hour = time.hour();
        Some(Clock { zone: own_zone.or(file_zone), ..clock }.on(day, zone))
    };
    starts.iter().map(instant).collect()
}
