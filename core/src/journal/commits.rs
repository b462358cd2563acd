//! The messages of the project's commits, as entries that can only be evidence.

use super::{entry::Entry, view::View};
use crate::{
    base::{Arrange, Result, secret, text},
    cache,
    host::{Commit, CommitRange},
    markdown::{EntryRecord, blocks_of},
    time::{PartitionId, SECOND, Timestamp},
};

/// How many of the newest commits are read.
const MOST_COMMITS: usize = 5000;

/// The commits of the checked-out branch from a time on, in the repositories of the root and the journals.
/// `next_change` is lowered to when one of them will count otherwise than now.
pub(crate) fn since(
    view: &View,
    since: Timestamp,
    next_change: &mut Timestamp,
) -> Result<Vec<Entry>> {
    let host = view.workspace.host;
    if host.environment().bare {
        return Ok(Vec::new());
    }
    let journals: Vec<String> =
        view.workspace.journals.iter().map(|journal| journal.folder.clone()).collect();
    let (mut repositories, mut commits) = (Vec::new(), Vec::new());
    for folder in std::iter::once("").chain(journals.iter().map(String::as_str)) {
        let Some(history) =
            host.history(folder)?.filter(|history| !repositories.contains(&history.key()))
        else {
            continue;
        };
        repositories.push(history.key());
        let held = view
            .workspace
            .past
            .as_ref()
            .map(|past| past.then.held(history.as_ref()))
            .transpose()?;
        let tip = match &held {
            Some(None) => continue,
            held => held.iter().flatten().next().map(|(step, _)| step.commit.as_str()),
        };
        commits.append(&mut history.commits(CommitRange { tip, since, journals: &journals })?);
    }
    for commit in commits.iter().filter(|commit| commit.authored.plus(SECOND) > view.at()) {
        *next_change = commit.authored.min(*next_change);
    }
    commits.retain(|commit| (since..=view.at()).contains(&commit.authored));
    commits.arrange_by_key(|commit| std::cmp::Reverse(commit.authored));
    commits.truncate(MOST_COMMITS);
    // Newest first, so that a revert that was itself reverted undoes nothing.
    let mut undone: Vec<String> = Vec::new();
    commits.retain(|commit| {
        let counts = !undone.iter().any(|id| commit.id.starts_with(id));
        undone.extend(commit.reverted().filter(|_| counts).map(str::to_owned));
        counts
    });
    let count = commits.len();
    Ok(commits
        .into_iter()
        .enumerate()
        .map(|(newer, commit)| entry_of(view, commit, (count - newer) as u64))
        .collect())
}

fn entry_of(view: &View, commit: Commit, sequence: u64) -> Entry {
    // Git keeps whole seconds, so only the end of that second is surely not too early.
    let end = commit.authored.plus(SECOND - 1);
    let present = view.moment.known_at_or_now();
    let time = if commit.authored <= present { end.min(present) } else { end };
    let (day, text) = (
        view.workspace.zone.day_of(time),
        text::normalize_lines(&secret::mask(&commit.message)).into_owned(),
    );
    let blocks = blocks_of(&text, &[]);
    Entry {
        digest: cache::hash_of((&commit.id, day, &text)),
        journal: 0,
        path: format!("commit:{}", commit.id),
        partition: PartitionId::Day(day),
        // It lies in no counter's partition.
        rank: usize::MAX / 2,
        date: Some(day),
        last_day: Some(day),
        other_day: None,
        stretch: None,
        sequence,
        series: 0,
        title: text.lines().next().unwrap_or_default().to_owned(),
        kind: String::new(),
        author: None,
        supersedes: Vec::new(),
        records: vec![EntryRecord { blocks: 0..blocks.len(), time: Some(time) }],
        text,
        blocks,
        problems: Vec::new(),
        commit: Some(commit),
    }
}
