//! Cutting a file that has no day in its path into the days that its headings name.

use chrono::NaiveDate;

use super::{
    blocks::{self, Block, Shape},
    defects,
    front_matter::FrontMatter,
    header::Header,
    vocabulary::LOOKS_AHEAD,
};
use crate::{
    base::{Problem, ProblemKind, text},
    time::{
        Zone,
        spelled::{self, Order, WrittenDate},
    },
};

/// How many bytes of a heading are searched for a date.
const LONGEST_HEADING: usize = 160;
/// The level of a line that holds a date alone.
const BELOW_HEADINGS: u8 = 7;

#[derive(Debug, Default)]
pub(crate) struct Days {
    /// The day that the front matter, the title or a label at the top gives.
    pub header: Option<NaiveDate>,
    /// In the order of the file. Empty if it is all of one day.
    pub headings: Vec<DayHeading>,
}

#[derive(Debug, Clone, Hash)]
pub(crate) struct DayHeading {
    pub day: NaiveDate,
    pub line: u32,
    pub text: Option<String>,
}

struct Dated<'b> {
    block: &'b Block,
    date: WrittenDate,
    /// Whether no word stands before the date but a weekday.
    leads: bool,
}

/// The date in a heading. `## 7/24` and `## July 24` have one if the path names a year.
fn dated<'b>(block: &'b Block, year: Option<&str>) -> Option<Dated<'b>> {
    let heading = &block.text[..block.text.floor_char_boundary(LONGEST_HEADING)];
    let in_year = || {
        let (year, bare) = (year?, heading.trim_start_matches(|c: char| !c.is_alphanumeric()));
        let joint = if bare.contains(['月', '월']) { '年' } else { '-' };
        let date =
            spelled::first(&format!("{year}{joint}{bare}")).filter(|date| date.span.start == 0)?;
        // `## 1.2 Results` numbers a section.
        let is_number =
            bare.split(' ').next().is_some_and(|first| first.trim_end_matches('.').contains('.'));
        (!is_number).then_some(WrittenDate { span: 0..heading.len(), ..date })
    };
    let date = spelled::first(heading).or_else(|| block.is_heading().then(in_year)?)?;
    let (before, after) = (text::fold(&heading[..date.span.start]), &heading[date.span.end..]);
    let leads = before.is_empty() || before.parse::<chrono::Weekday>().is_ok();
    let is_alone =
        leads && text::words(after).all(|(_, word)| word.parse::<chrono::Weekday>().is_ok());
    let is_to_come = LOOKS_AHEAD.is_in(&before)
        && !before.ends_with("log for")
        && !before.ends_with("notes for");
    (!is_to_come && (block.is_heading() || is_alone)).then_some(Dated { block, date, leads })
}

fn dated_headings<'b>(blocks: &'b [Block], year: Option<&str>) -> Vec<Dated<'b>> {
    let (mut found, mut under) = (Vec::new(), None);
    for (index, block) in blocks.iter().enumerate() {
        let level = match block.shape {
            Shape::Heading(level) => level,
            Shape::Paragraph if block.depth == 0 && block.text.len() < 48 => BELOW_HEADINGS,
            _ => continue,
        };
        under = under.filter(|outer| level > *outer);
        // Inside a day, "Outage of 2026-07-01" is about another day.
        let is_own = |dated: &Dated| under.is_none() || (dated.leads && level < BELOW_HEADINGS);
        if let Some(dated) = dated(block, year).filter(is_own) {
            under = under.or((index > 0 || level > 1).then_some(level));
            found.push(dated);
        }
    }
    found
}

impl Days {
    /// `order` is that of the dates in the journal's paths.
    pub fn of(
        text: &str,
        path: &str,
        zone: Zone,
        order: Option<Order>,
        problems: &mut Vec<Problem>,
    ) -> Self {
        let blocks = blocks::parse(&defects::mend(text, path, &mut Vec::new()));
        let header = Header::of(&blocks, &FrontMatter::of(text), zone).day;
        let is_year = |word: &&str| {
            word.len() == 4 && word.parse().is_ok_and(|year: u32| (1990..2100).contains(&year))
        };
        let dated =
            dated_headings(&blocks, text::words(path).map(|(_, word)| word).filter(is_year).last());
        let order = Order::shared_by(dated.iter().map(|dated| &dated.date)).or(order);

        let are_siblings = dated.len() > 1 && dated[0].block.shape == dated[1].block.shape;
        let (mut headings, mut leads) = (Vec::<DayHeading>::new(), false);
        for Dated { block, date, leads: is_leading } in dated {
            let Some(day) = date.day(order) else {
                let doubt = date.doubt(&block.text);
                problems.push(Problem::new(ProblemKind::AmbiguousDate, path, block.line, doubt));
                continue;
            };
            leads |= is_leading && Some(day) != header;
            if headings.last().is_none_or(|last| last.day != day) {
                headings.push(DayHeading {
                    day,
                    line: block.line,
                    text: Some(text::one_line(&block.text)),
                });
            }
        }
        // One heading that mentions another day does not overrule the file's own date.
        let others = headings.iter().filter(|heading| Some(heading.day) != header).count();
        if header.is_some() && !leads && !are_siblings && others < 2 {
            headings.clear();
        }
        Self { header, headings }
    }
}
