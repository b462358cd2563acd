//! Receipts: a read with all that it used, so that it can be run again at any later time.

use serde::{Deserialize, Serialize};

use super::{
    bundle::{self, Bundle},
    recording::Recording,
};
use crate::{
    base::{Json, Result, path, to_json},
    host::Host,
    journal::{Clocks, Moment, Workspace},
    ledger::{self, arrival::Inventory},
    query::Inputs,
    time::Timestamp,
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

/// A read, as its receipt names it.
pub(crate) struct Request<'r> {
    pub operation: &'r str,
    pub json: String,
    pub clocks: Clocks,
}

impl Request<'_> {
    /// Runs `read`, which gives its answer as JSON, and saves the receipt.
    pub fn record(
        &self,
        host: &dyn Host,
        destination: &Destination,
        read: &mut dyn FnMut(&dyn Inputs) -> Result<String>,
    ) -> Result<()> {
        let journals = &Workspace::open(host)?.settings.journals;
        let ledgers = journals.iter().map(|journal| Inventory::take(host, &journal.folder));
        let ledgers = ledgers.collect::<Result<_>>()?;
        let recording = Recording::new(host);
        let answer = read(&recording)?;
        let moment = Moment::of(&recording.workspace()?, &self.clocks)?;

        let mut receipt = Receipt {
            entry_receipt: VERSION,
            engine: ENGINE.to_owned(),
            operation: self.operation.to_owned(),
            request: Json::stored(&self.json),
            at: moment.at.instant,
            known_at: moment.known_at_or_now(),
            answer: Json::stored(&answer),
            bundle: recording.into_bundle(),
            ledgers,
            digest: String::new(),
        };
        receipt.digest = receipt.compute_digest()?;
        let content = to_json(&receipt)? + "\n";
        if let Destination::Named(file) = destination {
            return bundle::save(host, file, "receipt", &content);
        }
        let time = moment.now.utc().format("%Y/%m/%d/%H%M%S%.6fZ");
        let name = format!("receipts/{time}-{}-{}.json", self.operation, &receipt.digest[..8]);
        host.create(&path::join(&ledger::folder_of(&journals[0].folder), &name), content.as_bytes())
            .map(drop)
    }
}
