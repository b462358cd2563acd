//! One day's part of a file that holds many, which is an entry of its own.

use chrono::NaiveDate;

use crate::{
    base::text::split_lines,
    markdown::{
        FrontMatter,
        days::{DayHeading, Days},
    },
};

#[derive(Debug, Hash)]
pub(crate) struct Stretch {
    pub text: String,
    pub first_line: u32,
    /// Its heading, which for the first stretch follows whatever opens the file.
    pub heading: DayHeading,
    /// The kind that the file's front matter names.
    pub kind: Option<String>,
    /// The day in the file's header, or its oldest: one that stays when a day is added.
    pub file_day: NaiveDate,
}

impl Stretch {
    pub(super) fn cut(
        mut text: &str,
        Days { header, mut headings }: Days,
    ) -> Vec<(NaiveDate, Self)> {
        let kind = FrontMatter::of(text).value("kind").map(str::to_owned);
        let Some(file_day) = header.or(headings.iter().map(|heading| heading.day).min()) else {
            return Vec::new();
        };
        // What stands above the first heading is of the header's day.
        let has_body = |top: &str| {
            let lines = top.lines().skip(FrontMatter::of(top).lines as usize);
            lines.into_iter().any(|line| !line.trim().is_empty() && !line.starts_with('#'))
        };
        if header.is_some_and(|day| day != headings[0].day)
            && has_body(split_lines(text, headings[0].line - 1).0)
        {
            headings.insert(0, DayHeading { day: file_day, line: 1, text: None });
        }
        let ends: Vec<u32> =
            headings.iter().skip(1).map(|next| next.line).chain([u32::MAX]).collect();
        let mut next_line = 1;
        let stretch = |(heading, end): (DayHeading, u32)| {
            let (first_line, own);
            (first_line, next_line) = (next_line, end);
            (own, text) = split_lines(text, end - first_line);
            (
                heading.day,
                Self { text: own.to_owned(), first_line, heading, kind: kind.clone(), file_day },
            )
        };
        headings.into_iter().zip(ends).map(stretch).collect()
    }
}
