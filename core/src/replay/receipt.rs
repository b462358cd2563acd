//! Receipts: a read with all that it used, so that it can be run again at any later time.

use serde::{Deserialize, Serialize};

use super::{
    bundle::{self, Bundle},
    recording::Recording,
};
use crate::{
    base::{Code, Error, Json, Result, path, to_json},
    host::Host,
    journal::{Clocks, Moment, Settings, Workspace, check_stays_in},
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
    /// Whether text has been taken out of it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub redacted: bool,
    /// A hash of all the other fields.
    digest: String,
}

/// Where a receipt goes.
pub(crate) enum Destination {
    Named(String),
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

    pub fn seal(&mut self) -> Result<()> {
        self.digest = self.compute_digest()?;
        Ok(())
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
    /// Runs `read`, which gives its answer as JSON.
    pub fn record(
        &self,
        host: &dyn Host,
        read: &mut dyn FnMut(&dyn Inputs) -> Result<String>,
    ) -> Result<Receipt> {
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
            redacted: false,
            digest: String::new(),
        };
        receipt.seal()?;
        Ok(receipt)
    }
}

impl Receipt {
    pub fn save(&self, host: &dyn Host, destination: &Destination) -> Result<()> {
        let content = to_json(self)? + "\n";
        let private = self.bundle.first_ignored(host);
        if let Destination::Named(file) = destination {
            if let Some(private) = private.filter(|_| bundle::would_commit(host, file)) {
                let message = format!(
                    "this receipt holds {private}, which git ignores, and git would commit {file}"
                );
                return Err(Error::new(Code::Usage, message)
                    .hint("Save it outside the repository, or under a name that git ignores."));
            }
            return bundle::save(host, file, "receipt", &content);
        }
        // With no journal of its own to write to, the project gets its answer and no receipt.
        let journals = Settings::read(host, host)?.journals;
        let Some(journal) = journals.first().filter(|journal| journal.is_trusted()) else {
            return Ok(());
        };
        let ledger = ledger::folder_of(&journal.folder);
        let folder =
            path::join(&ledger, if private.is_some() { "receipts/private" } else { "receipts" });
        let time = self.bundle.now.utc().format("%Y/%m/%d/%H%M%S%.6fZ");
        let file =
            path::join(&folder, &format!("{time}-{}-{}.json", self.operation, &self.digest[..8]));
        check_stays_in(host, &ledger, path::parent(&file))?;
        if private.is_some() {
            host.replace(&path::join(&folder, ".gitignore"), b"*\n")?;
        }
        host.create(&file, content.as_bytes()).map(drop)
    }
}
