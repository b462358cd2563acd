//! Receipts: a read with all that it used, so that it can be run again at any later time.

use serde::{Deserialize, Serialize};

use crate::{
    Json, Result, Timestamp,
    bundle::{self, Bundle, witness::WatchedHost},
    host::Host,
    ledger::{self, arrival::Inventory},
    moment::Moment,
    ops::{Operation, to_json},
    path,
    workspace::Workspace,
};

const VERSION: u64 = 1;
pub(crate) const ENGINE: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Receipt {
    entry_receipt: u64,
    /// The version of entry that gave the answer.
    pub engine: String,
    pub operation: String,
    pub request: Json,
    pub at: Timestamp,
    pub known_at: Timestamp,
    pub answer: Json,
    /// It holds the settings, the clock and the zone too.
    pub bundle: Bundle,
    pub ledgers: Vec<Inventory>,
    /// A hash of all the other fields.
    digest: String,
}

/// Where a receipt goes.
pub(crate) enum Destination<'a> {
    Named(&'a str),
    /// Beside the ledger, under its time.
    Journal,
}

impl Receipt {
    pub fn parse(text: &str) -> Result<Self> {
        bundle::parse_versioned(text, "receipt", VERSION, |receipt: &Self| receipt.entry_receipt)
    }

    fn compute_digest(&mut self) -> Result<String> {
        let stated = std::mem::take(&mut self.digest);
        let digest = to_json(self).map(|text| blake3::hash(text.as_bytes()).to_hex().to_string());
        self.digest = stated;
        digest
    }

    pub fn is_intact(&mut self) -> Result<bool> {
        Ok(self.compute_digest()? == self.digest)
    }
}

/// Answers a read and saves its receipt.
pub(crate) fn perform<O: Operation>(
    host: &dyn Host,
    request: &O,
    destination: &Destination,
) -> Result<O::Answer> {
    let workspace = Workspace::open(host)?;
    let ledgers = workspace
        .journals
        .iter()
        .map(|journal| Inventory::take(host, &journal.folder))
        .collect::<Result<_>>()?;
    let watched = WatchedHost::new(host);
    let answer = request.perform(&watched)?;
    let moment =
        Moment::of(&Workspace::open(&watched)?, &request.clocks().cloned().unwrap_or_default())?;

    let mut asked = request.clone();
    asked.clocks_mut().map(|clocks| clocks.receipt.take());
    let mut receipt = Receipt {
        entry_receipt: VERSION,
        engine: ENGINE.to_owned(),
        operation: O::NAME.to_owned(),
        request: Json::stored(&to_json(&asked)?),
        at: moment.at.instant,
        known_at: moment.known_at_or_now(),
        answer: Json::stored(&to_json(&answer)?),
        bundle: watched.into_bundle(),
        ledgers,
        digest: String::new(),
    };
    receipt.digest = receipt.compute_digest()?;
    let content = to_json(&receipt)? + "\n";
    match destination {
        Destination::Named(file) => bundle::save(host, file, "receipt", &content)?,
        Destination::Journal => {
            let name = format!(
                "receipts/{}-{}-{}.json",
                moment.now.utc().format("%Y/%m/%d/%H%M%S%.6fZ"),
                O::NAME,
                &receipt.digest[..8]
            );
            host.create(
                &path::join(&ledger::folder_of(&workspace.journals[0].folder), &name),
                content.as_bytes(),
            )?;
        }
    }
    Ok(answer)
}
