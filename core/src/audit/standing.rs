//! How one document stands: what it was held against, and with what result.

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Finding, Suspect, held::Held};
use crate::{
    base::{Arrange, path},
    journal::{Timeline, View},
    time::Timestamp,
};

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct AuditedDocument {
    pub path: String,
    /// How many lines it has that are not blank, and how many findings and suspects.
    pub lines: usize,
    pub findings: usize,
    pub suspects: usize,
    /// When its newest line was written.
    pub written: Option<Timestamp>,
    /// By when half of its lines were.
    pub mostly_written: Option<Timestamp>,
    /// What it was held against, if it lies in a repository with a commit.
    pub repository: Option<AuditedRepository>,
    /// How many entries were held against any of its lines.
    pub entries: usize,
    /// How many are newer than all its lines, or than `since`.
    pub newer_entries: usize,
    /// The latest of those whose file name and title it does not hold.
    pub unmentioned: Option<Unmentioned>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct AuditedRepository {
    /// The document's path from the top of the repository.
    pub place: String,
    pub commit: String,
    pub files: usize,
    /// How many commits are newer than half of the document's lines.
    pub newer_commits: usize,
    /// How many paths, commands, names and packages were looked up.
    pub checked: usize,
    /// What could not be looked at.
    pub gaps: Vec<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Unmentioned {
    pub path: String,
    pub title: String,
    pub date: Option<NaiveDate>,
}

impl AuditedDocument {
    pub(crate) fn of(
        view: &View,
        held: &Held,
        timeline: &Timeline,
        (findings, suspects): (&[Finding], &[Suspect]),
    ) -> Self {
        let document = &held.document;
        let entries_from = |first: usize| timeline.slots[first..].iter().map(|slot| slot.entry);
        let count_from = |first: usize| {
            let mut entries: Vec<usize> = entries_from(first).collect();
            entries.arrange();
            entries.dedup();
            entries.len()
        };
        let newest = held.first_newer(timeline, held.lines());
        let oldest = held.lines().map(|line| held.first_newer(timeline, line..line + 1)).min();
        let text = document.text.to_lowercase();
        let unmentioned =
            entries_from(newest).rev().map(|entry| &timeline.entries[entry]).find(|entry| {
                !document.text.contains(path::file_name(&entry.path))
                    && !text.contains(&entry.title.to_lowercase())
            });
        let date = |line: u32| {
            held.dates
                .get(line as usize - 1)
                .copied()
                .flatten()
                .unwrap_or(view.moment.known_at_or_now())
        };
        let mut dates: Vec<Timestamp> = held.lines().map(date).collect();
        dates.arrange();
        Self {
            path: document.path.clone(),
            lines: dates.len(),
            findings: findings.iter().filter(|finding| finding.path == document.path).count(),
            suspects: suspects.iter().filter(|suspect| suspect.path == document.path).count(),
            written: dates.last().copied(),
            mostly_written: dates.get(dates.len().saturating_sub(1) / 2).copied(),
            repository: held.survey.as_ref().map(|survey| AuditedRepository {
                place: survey.place.clone(),
                commit: survey.commit.clone(),
                files: survey.files,
                newer_commits: survey.newer_commits,
                checked: survey.checked,
                gaps: survey.gaps.clone(),
            }),
            entries: count_from(oldest.unwrap_or(newest)),
            newer_entries: count_from(newest),
            unmentioned: unmentioned.map(|entry| Unmentioned {
                path: entry.path.clone(),
                title: entry.title.clone(),
                date: entry.date,
            }),
        }
    }
}
