//! Telling the entries that were prepared for days to come from those written on their day.

use crate::{
    journal::{EntryFile, Partition, View},
    markdown::{FrontMatter, text_of},
    time::DAY,
};

/// How many days can have been prepared in a row.
const MOST_DAYS_AHEAD: usize = 400;

/// Whether it has only headings and empty bullets, as a calendar plugin makes it.
fn is_blank(view: &View, source: EntryFile) -> bool {
    let Ok(Some(bytes)) = view.bytes_of(source) else { return false };
    let text = text_of(&bytes);
    let mut lines = text.lines().skip(FrontMatter::of(&text).lines as usize);
    lines.all(|line| line.starts_with('#') || !line.contains(char::is_alphabetic))
}

fn was_prepared(view: &View, partition: &Partition) -> bool {
    let Some(start) = partition.id.day().map(|day| view.workspace.zone.start_of(day)) else {
        return false;
    };
    view.sources(&[partition]).into_iter().all(|source| {
        // A day's margin allows for a writer in another zone.
        let came_early = || {
            view.files().arrivals(&[source.path])[0]
                .is_some_and(|arrived| arrived.plus(DAY) < start)
        };
        start > view.at() || is_blank(view, source) || (source.stretch.is_none() && came_early())
    })
}

/// A series up to its last day on which something was written. Never empty if the series is not.
pub(super) fn without_days_ahead<'v>(view: &View, series: &'v [Partition]) -> &'v [Partition] {
    let mut newest_first = series.iter().rev().take(MOST_DAYS_AHEAD);
    let ahead = newest_first.position(|partition| !was_prepared(view, partition));
    &series[..series.len() - ahead.unwrap_or(0)]
}
