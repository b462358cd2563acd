//! Checking standing documents against the journal.

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::dispatch::Grounds;
use crate::{
    audit::{
        self, Finding, Fix, dismissal,
        document::{self, Document},
        inference::{self, Ages},
        pins,
    },
    base::{Arrange, Code, Error, Problem, Result, path, within_limit},
    journal::{Checkout, Clocks, Timeline, View},
    query::{Inputs, Query},
    time::{self, Bound, Edge, Timestamp, When},
};

/// Find the lines of CLAUDE.md and other standing documents that are no longer true
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct AuditRequest {
    /// The documents (default: those in entry.toml, else CLAUDE.md, AGENTS.md, MEMORY.md and README.md)
    #[cfg_attr(feature = "arguments", arg(value_name = "FILE"))]
    pub files: Vec<String>,
    /// Hold every line against the entries from this time on, whatever its own date
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TIME"))]
    pub since: Option<When>,
    /// Fail on inferred findings too
    #[cfg_attr(feature = "arguments", arg(long))]
    pub strict: bool,
    /// Rewrite pinned values that are out of date, and nothing else
    #[cfg_attr(feature = "arguments", arg(long))]
    pub fix: bool,
    /// Hide this finding until there is newer evidence
    #[cfg_attr(feature = "arguments", arg(long, value_name = "ID"))]
    pub dismiss: Vec<String>,
    /// Why it is dismissed
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TEXT"))]
    pub note: Option<String>,
    /// The most findings to give; 0 for all
    #[cfg_attr(feature = "arguments", arg(short = 'n', long))]
    pub limit: Option<usize>,
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub clocks: Clocks,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Audit {
    pub at: Timestamp,
    pub known_at: Timestamp,
    /// From when entries counted against every line, if the request said.
    pub since: Option<Timestamp>,
    /// For an earlier `known_at`, the commit from which each journal was read.
    pub commits: Vec<Checkout>,
    /// The certain ones first, then by document and line.
    pub findings: Vec<Finding>,
    /// How many more the limit left out.
    pub omitted: usize,
    /// How many are hidden because someone dismissed them.
    pub dismissed: usize,
    /// Whether there is a certain finding, or with `strict` any.
    pub failed: bool,
    pub fixed: Vec<Fix>,
    pub documents: Vec<AuditedDocument>,
    pub warnings: Vec<Problem>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct AuditedDocument {
    pub path: String,
    /// When its newest line was written.
    pub written: Option<Timestamp>,
    /// How many entries are newer than that, or than `since`.
    pub newer_entries: usize,
    /// The latest of them whose file name and title it does not hold.
    pub unmentioned: Option<Unmentioned>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Unmentioned {
    pub path: String,
    pub title: String,
    pub date: Option<NaiveDate>,
}

impl AuditRequest {
    /// The request without its writes, if it has any.
    pub(super) fn checking(&self) -> Option<Grounds<Self>> {
        let request = (self.fix || !self.dismiss.is_empty()).then(|| Self {
            fix: false,
            dismiss: Vec::new(),
            note: None,
            ..self.clone()
        })?;
        Some(Grounds { request, answer: Self::answer, is_binding: false, needs_remote: false })
    }

    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Audit> {
        if self.checking().is_some() && !self.clocks.is_present() {
            return Err(Error::new(
                Code::Usage,
                "--fix and --dismiss change the present, and take no --at or --known-at",
            ));
        }
        if self.note.is_some() && self.dismiss.is_empty() {
            return Err(Error::new(
                Code::Usage,
                "--note says why a finding is dismissed, and needs --dismiss",
            ));
        }
        let view = Query::open(inputs, &self.clocks)?;
        let since = self
            .since
            .as_ref()
            .map(|since| view.workspace.bound(since, Edge::Start))
            .transpose()?;
        let mut ledger = view.facts()?.clone();
        let (mut warnings, mut fixed) = (Vec::new(), Vec::new());
        let mut documents = document::open(&view, &self.files, &mut warnings)?;
        // Taken before any fix, which would make a file outside git look new.
        let mut undated = Vec::new();
        let dates = documents.iter().map(|document| document.line_dates(&view, &mut undated));
        let dates = dates.collect::<Result<Vec<_>>>()?;
        // `since` takes the place of the dates.
        undated.retain(|_| since.is_none());
        let is_blind = self.strict && !undated.is_empty();
        warnings.append(&mut undated);
        for document in documents.iter_mut().filter(|_| self.fix) {
            fixed.extend(pins::fix(&view, &ledger, document)?);
        }
        let aged: Vec<(&Document, Ages)> = documents
            .iter()
            .zip(&dates)
            .map(|(document, lines)| (document, Ages { since: since.as_ref(), lines }))
            .collect();
        let oldest =
            since.clone().or(dates.iter().flatten().flatten().min().copied().map(Bound::from));
        let timeline = entries_since(
            &view,
            oldest.filter(|_| !documents.is_empty()),
            &documents,
            &mut warnings,
        );

        let mut findings = audit::certain(&view, &ledger, &documents, usize::MAX)?;
        findings.extend(inference::findings(&view, &timeline, &aged));
        let place =
            |finding: &Finding| documents.iter().position(|document| document.path == finding.path);
        findings.arrange_by_key(|finding| {
            (!finding.certain, place(finding).unwrap_or(usize::MAX), finding.line)
        });
        findings.dedup_by(|a, b| !b.certain && (&a.path, a.line) == (&b.path, b.line));
        if !self.dismiss.is_empty() {
            dismissal::dismiss(&view, &findings, &self.dismiss, self.note.as_deref())?;
            ledger = Query::current(inputs)?.facts()?.clone();
        }
        let dismissed = dismissal::remove_dismissed(&ledger, &mut findings)?;
        let (total, failed) = (
            findings.len(),
            is_blind || findings.iter().any(|finding| finding.certain || self.strict),
        );
        findings.truncate(within_limit(total, self.limit));
        for finding in &mut findings {
            finding.written = place(finding)
                .and_then(|document| *dates[document].get(finding.line as usize - 1)?);
            let written = finding.written.filter(|written| *written <= view.at());
            finding.age = written.map(|written| time::age(written, view.at(), view.workspace.zone));
        }
        Ok(Audit {
            at: view.at(),
            known_at: view.moment.known_at_or_now(),
            since: since.as_ref().map(|since| since.instant),
            commits: view.commits()?,
            omitted: total - findings.len(),
            findings,
            dismissed,
            failed,
            fixed,
            documents: aged
                .iter()
                .map(|(document, ages)| summary(&timeline, document, ages))
                .collect(),
            warnings,
        })
    }
}

/// A document that lies in the journal is no evidence against itself.
fn entries_since(
    view: &View,
    since: Option<Bound>,
    documents: &[Document],
    warnings: &mut Vec<Problem>,
) -> Timeline {
    let Some(since) = since else { return Timeline::default() };
    let partitions = view.partitions_between(Some(&since), &view.moment.at);
    let mut sources = view.sources(&partitions);
    sources.retain(|source| documents.iter().all(|document| document.path != source.path));
    let loaded = view.load(&sources);
    warnings.extend(view.warnings(&partitions, loaded.warnings));
    Timeline::new(view, loaded.entries)
}

fn summary(timeline: &Timeline, document: &Document, ages: &Ages) -> AuditedDocument {
    let first = ages.first_newer(timeline, 1..ages.lines.len() as u32 + 1);
    let mut newer: Vec<usize> = timeline.slots[first..].iter().map(|slot| slot.entry).collect();
    let text = document.text.to_lowercase();
    let unmentioned = newer.iter().rev().map(|entry| &timeline.entries[*entry]).find(|entry| {
        !document.text.contains(path::file_name(&entry.path))
            && !text.contains(&entry.title.to_lowercase())
    });
    let unmentioned = unmentioned.map(|entry| Unmentioned {
        path: entry.path.clone(),
        title: entry.title.clone(),
        date: entry.date,
    });
    newer.sort_unstable();
    newer.dedup();
    AuditedDocument {
        path: document.path.clone(),
        written: ages.lines.iter().flatten().max().copied(),
        newer_entries: newer.len(),
        unmentioned,
    }
}
