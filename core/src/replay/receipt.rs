//! Receipts: a read with all that it used, so that it can be run again at any later time.

use serde::{Deserialize, Serialize};

use super::{
    bundle::{self, Bundle, StoredContent},
    recording::Recording,
    shelf::{self, Shelf},
};
use crate::{
    base::{Code, Error, Json, Result, limits, path, to_json},
    host::{Environment, Host, parallel},
    journal::{Clocks, Moment, Settings, Workspace, check_stays_in},
    ledger::{self, arrival::Inventory},
    query::Inputs,
    time::Timestamp,
};

/// Of a receipt that holds its inputs, and of one that has them on a shelf.
const WHOLE: u64 = 1;
const SHELVED: u64 = 2;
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
        bundle::parse_versioned(text, "receipt", SHELVED, |receipt: &Self| receipt.entry_receipt)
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
            entry_receipt: WHOLE,
            engine: ENGINE.to_owned(),
            operation: self.operation.to_owned(),
            request: Json::stored(&self.json),
            at: moment.at.instant,
            known_at: moment.known_at_or_now(),
            answer: Json::stored(&answer),
            bundle: recording.into_bundle()?,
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
        let private = self.bundle.first_ignored(host);
        if let Destination::Named(file) = destination {
            if let Some(private) = private.filter(|_| bundle::would_commit(host, file)) {
                let message = format!(
                    "this receipt holds {private}, which git ignores, and git would commit {file}"
                );
                return Err(Error::new(Code::Usage, message)
                    .hint("Save it outside the repository, or under a name that git ignores."));
            }
            bundle::check_replaceable(host, file, "receipt")?;
            return host.replace(file, (to_json(self)? + "\n").as_bytes());
        }
        // With no journal of its own to write to, the project gets its answer and no receipt.
        let journals = Settings::read(host, host)?.journals;
        let Some(journal) = journals.first().filter(|journal| journal.is_trusted()) else {
            return Ok(());
        };
        let ledger = ledger::folder_of(&journal.folder);
        let folder = path::join(
            &path::join(&ledger, shelf::RECEIPTS),
            if private.is_some() { shelf::PRIVATE } else { "" },
        );
        let time = self.bundle.now.utc().format("%Y/%m/%d/%H%M%S%.6fZ");
        let file =
            path::join(&folder, &format!("{time}-{}-{}.json", self.operation, &self.digest[..8]));
        check_stays_in(host, &ledger, path::parent(&file))?;
        if private.is_some() {
            host.replace(&path::join(&folder, ".gitignore"), b"*\n")?;
        }
        let shelf = Shelf::new(&ledger, private.is_some() || host.is_ignored(&file));
        host.create(&file, self.shelve(host, &shelf)?.0.as_bytes()).map(drop)
    }

    /// Puts its inputs on a shelf, and gives the text of what is left, with the files that it needs.
    pub fn shelve(&self, host: &dyn Host, shelf: &Shelf) -> Result<(String, Vec<String>)> {
        let mut rest = self.clone();
        let empty = Bundle::new(&Environment::new(self.bundle.now, self.bundle.timezone));
        // Without its time it is the same for as long as the journal is.
        let mut bundle =
            Bundle { now: Timestamp::MIN, ..std::mem::replace(&mut rest.bundle, empty) };
        let shelved =
            parallel::map(host, &bundle.contents, 16, |content| shelf.put_if_long(host, content));
        bundle.contents = shelved.into_iter().collect::<Result<_>>()?;
        for part in [to_json(&bundle)?, to_json(&std::mem::take(&mut rest.ledgers))?] {
            rest.bundle.contents.push(shelf.put(host, part)?);
        }
        rest.entry_receipt = SHELVED;
        let files =
            bundle.contents.iter().chain(&rest.bundle.contents).filter_map(
                |content| match content {
                    StoredContent::Shelved(name) => Some(shelf.file(name)),
                    _ => None,
                },
            );
        Ok((to_json(&rest)? + "\n", files.collect()))
    }

    /// Makes it whole if its inputs are on a shelf in one of some ledgers. Gives that, and the file that lists them.
    pub fn fetch_inputs(
        &mut self,
        host: &dyn Host,
        ledgers: &[String],
    ) -> Result<Option<(Shelf, String)>> {
        let (SHELVED, [StoredContent::Shelved(listing), StoredContent::Shelved(inventories)]) =
            (self.entry_receipt, &self.bundle.contents[..])
        else {
            return Ok(None);
        };
        let shelf =
            Shelf::with(host, listing, ledgers).ok_or_else(|| shelf::missing("its inputs"))?;
        let invalid =
            |cause| Error::invalid_input(format!("a file of its inputs is damaged: {cause}"));
        let mut bundle =
            Bundle { now: self.bundle.now, ..Bundle::parse(&shelf.get(host, listing)?)? };
        let mut size = 0;
        for content in &mut bundle.contents {
            if let StoredContent::Shelved(name) = content {
                let json = shelf.get(host, name)?;
                // A short list could name one large content any number of times.
                size += json.len() as u64;
                limits::BULK.check(size).map_err(|error| error.within("its inputs"))?;
                *content = serde_json::from_str(&json).map_err(invalid)?;
            }
        }
        self.ledgers = serde_json::from_str(&shelf.get(host, inventories)?).map_err(invalid)?;
        let file = shelf.file(listing);
        (self.entry_receipt, self.bundle) = (WHOLE, bundle);
        Ok(Some((shelf, file)))
    }
}
