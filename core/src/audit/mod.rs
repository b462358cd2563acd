//! Finding the lines of standing documents that the journal has made untrue.

mod changes;
mod claims;
pub(crate) mod dismissal;
pub(crate) mod document;
mod facts;
pub(crate) mod inference;
mod links;
mod pieces;
pub(crate) mod pins;
mod status;

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::Serialize;

pub use self::pins::Fix;

use self::document::Document;
use crate::{
    base::{Evidence, Result, SHORT_ID},
    ledger::Ledger,
    query::Query,
    time::Timestamp,
};

/// How a line has gone stale. The first five are certain, and the others inferred.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    PinnedFact,
    SupersededEntry,
    MissingEntry,
    SourceChanged,
    ContestedFact,
    NowDone,
    Reopened,
    Renamed,
    Removed,
    ValueChanged,
}

/// A line that is no longer true, or seems so.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Finding {
    /// Stays the same while the line's text does.
    pub id: String,
    pub path: String,
    pub line: u32,
    pub kind: FindingKind,
    pub certain: bool,
    /// What is wrong, in a sentence.
    pub message: String,
    /// The stale line.
    pub text: String,
    /// When the line was written, if that is known.
    pub written: Option<Timestamp>,
    /// How long before `at` that was, in words.
    pub age: Option<String>,
    /// The day of the first evidence.
    pub stale_since: Option<NaiveDate>,
    /// The newer lines that contradict it, strongest first.
    pub evidence: Vec<Evidence>,
}

impl Finding {
    fn new(kind: FindingKind, place: Evidence, message: String) -> Self {
        let Evidence { path, line, text } = place;
        let id = blake3::hash(format!("{path}\n{}\n{text}", kind as u8).as_bytes()).to_hex();
        Self {
            id: id[..SHORT_ID + 1].to_owned(),
            path,
            line,
            kind,
            certain: kind < FindingKind::NowDone,
            message,
            text,
            written: None,
            age: None,
            stale_since: None,
            evidence: Vec::new(),
        }
    }

    fn because(self, evidence: Vec<Evidence>, stale_since: Option<NaiveDate>) -> Self {
        Self { evidence, stale_since, ..self }
    }
}

/// The findings that need no inference. Only `most_facts` keys are looked at, besides pinned ones.
pub(crate) fn certain(
    view: &Query,
    ledger: &Ledger,
    documents: &[Document],
    most_facts: usize,
) -> Result<Vec<Finding>> {
    let mut findings = links::findings(view, documents)?;
    for document in documents {
        findings.extend(pins::findings(view, ledger, document)?);
    }
    findings.extend(facts::findings(view, ledger, most_facts)?);
    Ok(findings)
}

/// The certain findings in the project's documents that nobody has dismissed. It reads no git
/// history, and no entry unless a document links to one.
pub(crate) fn certain_findings(view: &Query, most_facts: usize) -> Result<Vec<Finding>> {
    let ledger = view.facts()?;
    let documents = document::open(view, &[], &mut Vec::new())?;
    let mut findings = certain(view, ledger, &documents, most_facts)?;
    dismissal::remove_dismissed(ledger, &mut findings)?;
    Ok(findings)
}
