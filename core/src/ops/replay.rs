//! Running a receipt again.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Arrange, Code, Error, Forbidden, Json, Result, json::parts, limits, text, to_json},
    journal::Settings,
    ledger::{self, arrival::LateRecord},
    query::Inputs,
    redaction,
    replay::{Destination, ENGINE, Receipt, Replaying},
    time::Timestamp,
};

const MOST_DIFFERENCES: usize = 50;

/// Run a receipt again from its own inputs, and say whether the answer is identical
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct ReplayRequest {
    /// A file that `receipt` saved
    pub file: String,
    /// Also save it here, with all its inputs in the one file
    #[cfg_attr(feature = "arguments", arg(long, value_name = "FILE"))]
    pub to_file: Option<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Replayed {
    /// True if the receipt is intact and gives its answer again.
    pub identical: bool,
    /// Whether the receipt was changed after it was saved.
    pub altered: bool,
    /// Whether `redact` has taken text out of it. Its answer is then that of the remaining text.
    pub redacted: bool,
    pub operation: String,
    pub at: Timestamp,
    pub known_at: Timestamp,
    /// The version of entry that saved it, and the one that ran it now.
    pub engine: String,
    pub replayed_by: String,
    /// The answer that the receipt states.
    pub answer: Json,
    /// The first 50.
    pub differences: Vec<Difference>,
    /// Stamped before the receipt's `known_at`, and brought to this checkout after it was saved.
    pub late_records: Vec<LateRecord>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Difference {
    /// A place in the answer, such as `items[0].status`.
    pub field: String,
    pub stated: Option<Json>,
    pub replayed: Option<Json>,
}

/// `may_add` lets the replayed answer have fields that the stated one lacks, as a later version does.
fn compare(
    field: &str,
    stated: Option<&str>,
    replayed: Option<&str>,
    may_add: bool,
    found: &mut Vec<Difference>,
) {
    if may_add && stated.is_none() && !field.ends_with(']') {
        return;
    }
    if stated == replayed || found.len() >= MOST_DIFFERENCES {
        return;
    }
    let is_shallow = field.matches(['.', '[']).count() < limits::NESTING;
    let Some((ours, theirs)) = stated
        .and_then(parts)
        .zip(replayed.and_then(parts))
        .filter(|(ours, theirs)| is_shallow && ours.len() + theirs.len() > 0)
    else {
        let field = field.trim_start_matches('.').to_owned();
        return found.push(Difference {
            field,
            stated: stated.map(Json::stored),
            replayed: replayed.map(Json::stored),
        });
    };
    let mut parts: Vec<_> = ours.keys().chain(theirs.keys()).collect();
    parts.arrange();
    parts.dedup();
    for part in parts {
        compare(
            &[field, &part.1].concat(),
            ours.get(part).map(|raw| raw.get()),
            theirs.get(part).map(|raw| raw.get()),
            may_add,
            found,
        );
    }
}

/// The answer that a receipt's inputs give now, and how that differs from the one it states.
fn run_again(receipt: &Receipt) -> (Json, Vec<Difference>) {
    let replayed = Replaying::new(receipt.bundle.clone(), None).and_then(|inputs| {
        super::answer_by_name(&inputs, &receipt.operation, receipt.request.source())
    });
    let replayed = replayed.unwrap_or_else(|error| error.to_json_answer());
    let mut differences = Vec::new();
    compare(
        "",
        Some(receipt.answer.source()),
        Some(&replayed),
        receipt.engine != ENGINE,
        &mut differences,
    );
    (Json::stored(&replayed), differences)
}

/// Takes texts out of a receipt. It is as intact as it was, and replays as well as it did.
pub(super) fn redact_receipt(receipt: &mut Receipt, forbidden: &Forbidden) -> Result<()> {
    let (was_intact, was_identical) = (receipt.is_intact()?, run_again(receipt).1.is_empty());
    receipt.bundle.redact(forbidden);
    receipt.request = forbidden.out_of_json(&receipt.request);
    // Ids, scores and excerpts all follow from the text.
    receipt.answer =
        if was_identical { run_again(receipt).0 } else { forbidden.out_of_answer(&receipt.answer) };
    receipt.redacted = true;
    if was_intact { receipt.seal() } else { Ok(()) }
}

impl ReplayRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Replayed> {
        let host = inputs.host()?;
        let bytes = host.read(&self.file, limits::BULK)?.ok_or_else(|| {
            Error::new(Code::NotFound, format!("there is no file {}", host.locate(&self.file)))
        })?;
        let settings = Settings::read(host, host)?;
        let forbidden = redaction::in_force(host, &settings)?;
        // The ledger in which it lies, else those of this project.
        let own = self.file.rsplit_once("/receipts/").map(|(ledger, _)| ledger.to_owned());
        let others = settings.trusted_journals().map(|journal| ledger::folder_of(&journal.folder));
        let ledgers: Vec<String> = own.into_iter().chain(others).collect();
        let open = |text: String| {
            let mut receipt = Receipt::parse(&text)?;
            receipt.fetch_inputs(host, &ledgers).map(|_| receipt)
        };
        let mut receipt =
            text::decode(bytes).and_then(open).map_err(|error| error.within(&self.file))?;
        if !forbidden.texts().is_empty() && forbidden.is_in(to_json(&receipt)?.as_bytes()) {
            redact_receipt(&mut receipt, &forbidden)?;
        }
        if let Some(file) = &self.to_file {
            receipt.save(host, &Destination::Named(file.clone()))?;
        }
        let (altered, (_, differences)) = (!receipt.is_intact()?, run_again(&receipt));
        let Receipt { engine, operation, at, known_at, answer, ledgers, redacted, .. } = receipt;
        let mut late_records = Vec::new();
        for inventory in ledgers.iter().filter(|_| !altered) {
            inventory.late_records(host, known_at, &mut late_records)?;
        }
        let (identical, replayed_by) = (!altered && differences.is_empty(), ENGINE.to_owned());
        Ok(Replayed {
            identical,
            altered,
            redacted,
            operation,
            at,
            known_at,
            engine,
            replayed_by,
            answer,
            differences,
            late_records,
        })
    }
}
