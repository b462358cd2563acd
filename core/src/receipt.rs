//! Receipts: a read with all that it used, so that it can be run again at any later time.

use serde::{Deserialize, Serialize};

use crate::{
    Json, Result, Timestamp,
    bundle::{self, Bundle, witness::WatchedHost},
    host::Host,
    ledger::{self, arrival::Inventory},
    moment::{Clocks, Moment},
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
    let mut asked = request.clone();
    let clocks = asked.clocks_mut().map(|clocks| {
        clocks.receipt = None;
        clocks.clone()
    });
    let mut answer = None;
    let mut read = |host: &dyn Host| to_json(answer.insert(request.perform(host)?));
    witness(
        host,
        (O::NAME, &to_json(&asked)?, &clocks.unwrap_or_default()),
        &mut read,
        destination,
    )?;
    Ok(answer.expect("a saved receipt has an answer"))
}

/// Not generic, so that the WASM package holds it once and not once for each operation.
fn witness(
    host: &dyn Host,
    (operation, request, clocks): (&str, &str, &Clocks),
    read: &mut dyn FnMut(&dyn Host) -> Result<String>,
    destination: &Destination,
) -> Result<()> {
    let workspace = Workspace::open(host)?;
    let ledgers = workspace
        .journals
        .iter()
        .map(|journal| Inventory::take(host, &journal.folder))
        .collect::<Result<_>>()?;
    let watched = WatchedHost::new(host);
    let answer = read(&watched)?;
    let moment = Moment::of(&Workspace::open(&watched)?, clocks)?;

    let mut receipt = Receipt {
        entry_receipt: VERSION,
        engine: ENGINE.to_owned(),
        operation: operation.to_owned(),
        request: Json::stored(request),
        at: moment.at.instant,
        known_at: moment.known_at_or_now(),
        answer: Json::stored(&answer),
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
                operation,
                &receipt.digest[..8]
            );
            host.create(
                &path::join(&ledger::folder_of(&workspace.journals[0].folder), &name),
                content.as_bytes(),
            )?;
        }
    }
    Ok(())
}
