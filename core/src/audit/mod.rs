//! Finding the lines of standing documents that the journal or the repository has made untrue.

mod changes;
mod claims;
pub(crate) mod dismissal;
pub(crate) mod document;
mod facts;
#[cfg(feature = "repository")]
pub mod fitting;
pub(crate) mod held;
pub(crate) mod inference;
mod links;
mod pieces;
pub(crate) mod pins;
pub(crate) mod selection;
pub(crate) mod standing;
mod status;
pub(crate) mod suspects;
pub(crate) mod verdicts;

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::Serialize;

pub use self::{
    pins::Fix,
    standing::{AuditedDocument, AuditedRepository, Unmentioned},
    suspects::Suspect,
};

use self::{document::Document, held::Held, verdicts::Verdicts};
use crate::{
    base::{Evidence, FindingKind, Result, SHORT_ID},
    ledger::Ledger,
    query::Query,
    time::Timestamp,
};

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
    /// The commits and newer lines that contradict it, strongest first.
    pub evidence: Vec<Evidence>,
    /// Whether `fix` would apply its rename.
    pub fixable: bool,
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
            certain: kind.is_certain(),
            message,
            text,
            written: None,
            age: None,
            stale_since: None,
            evidence: Vec::new(),
            fixable: false,
        }
    }

    fn because(self, evidence: Vec<Evidence>, stale_since: Option<NaiveDate>) -> Self {
        Self { evidence, stale_since, ..self }
    }
}

/// The findings that the journal gives with no inference. Only `most_facts` keys are looked at, besides pinned ones.
pub(crate) fn exact(
    view: &Query,
    ledger: &Ledger,
    held: &[Held],
    most_facts: usize,
) -> Result<Vec<Finding>> {
    let documents: Vec<&Document> =
        held.iter().map(|held| &held.document).filter(|document| !document.is_foreign).collect();
    let mut findings = links::findings(view, &documents)?;
    for document in documents {
        findings.extend(pins::findings(view, ledger, document)?);
    }
    findings.extend(facts::findings(view, ledger, most_facts)?);
    Ok(findings)
}

/// The certain findings in the project's documents that nobody has dismissed, and the number of other
/// lines that the repository casts doubt on. It reads no entry unless a document links to one.
pub(crate) fn at_a_glance(view: &Query, most_facts: usize) -> Result<(Vec<Finding>, usize)> {
    let (ledger, mut held) = (view.facts()?, Vec::new());
    let mut documents = selection::open(view, &[], &mut Vec::new())?;
    selection::drop_copies(&mut documents, |document| document, &[]);
    let verdicts =
        if documents.is_empty() { Verdicts::default() } else { Verdicts::of(view, ledger)? };
    for document in documents {
        let mut one = Held::new(view, document, None, &mut Vec::new())?;
        one.survey(view, &verdicts)?;
        held.push(one);
    }
    let mut findings = exact(view, ledger, &held, most_facts)?;
    findings.extend(held.iter().flat_map(|held| held.findings(view, &verdicts)));
    let suspects = suspects::ranked(held.iter().flat_map(Held::leads).collect(), &findings);
    dismissal::remove_dismissed(ledger, &mut findings)?;
    let inferred = findings.extract_if(.., |finding| !finding.certain).count();
    Ok((findings, inferred + suspects.len()))
}
