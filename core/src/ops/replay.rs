//! Running a receipt again, and making a bundle of the whole project.

use std::collections::{BTreeMap, BTreeSet};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::{
    base::{Code, Error, Json, Result, limits, text, to_json},
    journal::Workspace,
    ledger::arrival::LateRecord,
    query::Inputs,
    replay::{self, ENGINE, Receipt, Replaying, gather},
    time::{Edge, Timestamp, When},
};

const MOST_DIFFERENCES: usize = 50;

/// Run a receipt again from its own inputs, and say whether the answer is identical
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct ReplayRequest {
    /// A file that `receipt` saved
    pub file: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Replayed {
    /// True if the receipt is intact and gives its answer again.
    pub identical: bool,
    /// Whether the receipt was changed after it was saved.
    pub altered: bool,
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

fn parts(json: &str) -> Option<BTreeMap<(usize, String), &RawValue>> {
    if json.starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
        return Some(
            items
                .into_iter()
                .enumerate()
                .map(|(index, item)| ((index, format!("[{index}]")), item))
                .collect(),
        );
    }
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(json).ok()?;
    Some(fields.into_iter().map(|(name, value)| ((0, format!(".{name}")), value)).collect())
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
    for part in ours.keys().chain(theirs.keys()).collect::<BTreeSet<_>>() {
        compare(
            &[field, &part.1].concat(),
            ours.get(part).map(|raw| raw.get()),
            theirs.get(part).map(|raw| raw.get()),
            may_add,
            found,
        );
    }
}

impl ReplayRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Replayed> {
        let host = inputs.host()?;
        let bytes = host.read(&self.file, limits::BULK)?.ok_or_else(|| {
            Error::new(Code::NotFound, format!("there is no file {}", host.locate(&self.file)))
        })?;
        let mut receipt = text::decode(bytes)
            .and_then(|text| Receipt::parse(&text))
            .map_err(|error| error.within(&self.file))?;
        let altered = !receipt.is_intact()?;
        let Receipt { engine, operation, request, at, known_at, answer, bundle, ledgers, .. } =
            receipt;

        let replayed = Replaying::new(bundle)
            .and_then(|inputs| super::answer_by_name(&inputs, &operation, request.source()));
        let replayed = replayed.unwrap_or_else(|error| error.to_json_answer());
        let mut differences = Vec::new();
        compare("", Some(answer.source()), Some(&replayed), engine != ENGINE, &mut differences);
        let mut late_records = Vec::new();
        for inventory in ledgers.iter().filter(|_| !altered) {
            inventory.late_records(host, known_at, &mut late_records)?;
        }
        let (identical, replayed_by) = (!altered && differences.is_empty(), ENGINE.to_owned());
        Ok(Replayed {
            identical,
            altered,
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

/// Bundle the entries and the ledger into one file that opens without git
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ExportRequest {
    /// Where to write it (default: give it in the answer)
    pub file: Option<String>,
    /// Add the committed versions, for `known_at`. They hold text that has since been deleted
    #[cfg_attr(feature = "arguments", arg(long))]
    pub history: bool,
    /// Only the files with entries from this time on
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TIME"))]
    pub since: Option<When>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Exported {
    /// How many files it leaves out because git ignores them. A file that git would not commit has them.
    pub ignored: usize,
    /// How many files it holds as they are now, ledger files included.
    pub files: usize,
    /// How many committed versions of files it holds.
    pub versions: usize,
    pub path: Option<String>,
    /// The bundle as text, unless it was written to `path`.
    pub bundle: Option<String>,
}

impl ExportRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Exported> {
        let host = inputs.host()?;
        let since = self
            .since
            .as_ref()
            .map(|since| Workspace::open(host)?.bound(since, Edge::Start))
            .transpose()?;
        let is_private = self.file.as_ref().is_some_and(|file| !replay::would_commit(host, file));
        let (bundle, ignored) =
            gather(host, &replay::Coverage { history: self.history, ignored: is_private, since })?;
        let (files, versions) = (
            bundle.files.len(),
            bundle.repositories.iter().map(|repository| repository.versions.len()).sum(),
        );
        let text = to_json(&bundle)? + "\n";
        if let Some(file) = &self.file {
            replay::save(host, file, "bundle", &text)?;
        }
        Ok(Exported {
            ignored,
            files,
            versions,
            path: self.file.clone(),
            bundle: self.file.is_none().then_some(text),
        })
    }
}
