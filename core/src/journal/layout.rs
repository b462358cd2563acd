//! Where a new entry goes: the standard layout, a counter's folder, or the journal's own habit.

use chrono::{DateTime, Datelike, FixedOffset, NaiveDate};

use super::{
    catalog::Partition,
    contents::Listed,
    settings::DEFAULT_FOLDER,
    view::View,
    workspace::{Workspace, check_stays_in},
};
use crate::{
    base::{Error, Result, path},
    host::Writer,
    time::{
        Counter, MARKER, PartitionId, clock,
        written::{self, DateMatch},
    },
};

fn own_partitions<'v>(view: &'v View) -> impl DoubleEndedIterator<Item = &'v Partition> {
    view.catalog().partitions.iter().filter(|partition| partition.journal == 0)
}

/// The newest counter partition of the journal that is written to, if it is filed by a counter.
pub(crate) fn current_counter(view: &View) -> Option<Counter> {
    let by = view.workspace.config.by.as_ref();
    if by.is_none() && own_partitions(view).any(|partition| partition.id.day().is_some()) {
        return None;
    }
    let newest = own_partitions(view).rev().find_map(|partition| match &partition.id {
        PartitionId::Counter(counter) if by.is_none_or(|by| *by == counter.series) => {
            Some(counter.clone())
        }
        _ => None,
    });
    newest.or_else(|| Some(Counter { number: 1, series: by?.clone() }))
}

pub(crate) fn not_counted() -> Error {
    Error::invalid_input("this journal is filed by day, not by a counter")
        .hint("Set `by = \"iteration\"` in entry.toml, or start with `entry init --by iteration`.")
}

fn partition_of<'v>(view: &'v View, counter: &Counter) -> Option<&'v Partition> {
    own_partitions(view)
        .find(|partition| matches!(&partition.id, PartitionId::Counter(other) if other == counter))
}

/// The folder that a counter has, which may be written `build-007`, or the one it would get.
pub(crate) fn counter_folder(view: &View, counter: &Counter) -> String {
    let existing =
        partition_of(view, counter).and_then(|partition| partition.folders.first().cloned());
    existing.unwrap_or_else(|| path::join(&view.workspace.journals[0].folder, &counter.to_string()))
}

/// Makes a counter partition exist. Returns `false` if it did already.
pub(crate) fn begin(writer: &dyn Writer, view: &View, counter: &Counter) -> Result<bool> {
    if partition_of(view, counter).is_some() {
        return Ok(false);
    }
    let folder = counter_folder(view, counter);
    check_stays_in(view.workspace.host, &view.workspace.journals[0].folder, &folder)?;
    let marker = path::join(&folder, MARKER);
    writer.create(&marker, format!("{}\n", view.workspace.now).as_bytes())
}

/// What precedes the slug in the path of an entry of the standard layout.
pub(crate) fn standard_prefix(workspace: &Workspace, day: NaiveDate) -> String {
    path::join(
        &workspace.journals[0].folder,
        &format!("{:04}/{:02}/{:02}/", day.year(), day.month(), day.day()),
    )
}

/// What precedes the slug in a new entry's path, following the newest entry of an adopted journal.
pub(crate) fn day_prefix(view: &View, time: DateTime<FixedOffset>) -> String {
    let journal = &view.workspace.journals[0];
    let mut files = own_partitions(view).rev().flat_map(|partition| {
        let is_model = |file: &&Listed| {
            written::first_date(journal.inner(&file.path)).map(|(day, _)| day) == partition.id.day()
        };
        partition.contents(view.files()).files.iter().rev().filter(is_model)
    });
    let habit = (journal.folder != DEFAULT_FOLDER)
        .then(|| files.find_map(|file| prefix_like(journal.inner(&file.path), time)));
    habit.flatten().map_or_else(
        || standard_prefix(&view.workspace, time.date_naive()),
        |inner| path::join(&journal.folder, &inner),
    )
}

fn prefix_like(model: &str, time: DateTime<FixedOffset>) -> Option<String> {
    let (old, found) = written::first_date(model)?;
    let new = time.date_naive();
    let (before, after) = (&model[..found.span.start], &model[found.span.end..]);
    // Folders for the year or month, as in `2026/07/2026-07-20.md`, move with the date.
    let move_folder = |part: &str| {
        let format = ["%Y/", "%m/", "%Y-%m/", "%Y_%m/", "%Y%m/"]
            .into_iter()
            .find(|format| old.format(format).to_string() == part);
        format.map_or_else(|| part.to_owned(), |format| new.format(format).to_string())
    };
    let folders: String =
        before.split_inclusive('/').filter(|part| part.ends_with('/')).map(move_folder).collect();
    let joint = match after.chars().next() {
        _ if after.contains('/') => '/',
        Some(joint @ ('_' | ' ')) => joint,
        _ => '-',
    };
    let has_clock = joint != '/' && clock::clock_in_name(after).is_some();
    let clock = if has_clock { format!("{}{joint}", time.format("%H%M")) } else { String::new() };
    Some(format!("{folders}{}{joint}{clock}", date_like(&found, new)))
}

fn date_like(model: &DateMatch, day: NaiveDate) -> String {
    let [first, second] =
        model.separators.map(|separator| separator.map(String::from).unwrap_or_default());
    let width = if model.padded { 2 } else { 1 };
    let suffix = if second == "月" { "日" } else { "" };
    format!("{}{first}{:0width$}{second}{:0width$}{suffix}", day.year(), day.month(), day.day())
}
