//! Where the receipts of a journal keep their inputs, each content once.

use super::bundle::StoredContent;
use crate::{
    base::{Code, Error, Result, limits, path, text, to_json},
    host::Host,
    journal::{LEDGER_FOLDER, check_stays_in},
};

const FOLDER: &str = "contents";
pub(super) const RECEIPTS: &str = "receipts";
pub(super) const PRIVATE: &str = "private";
/// In hexadecimal digits.
const NAME: usize = 32;

#[derive(Clone)]
pub(crate) struct Shelf {
    ledger: String,
    /// Whether git is made to ignore it.
    is_private: bool,
}

impl Shelf {
    pub fn new(ledger: &str, is_private: bool) -> Self {
        Self { ledger: ledger.to_owned(), is_private }
    }

    /// Whether a file lies on a shelf of a ledger.
    pub fn holds(ledger: &str, file: &str) -> bool {
        path::below(&path::join(ledger, FOLDER), file).is_some() && file.ends_with(".json")
    }

    /// The one that has a content, of those in some ledgers.
    pub(super) fn with(host: &dyn Host, name: &str, ledgers: &[String]) -> Option<Self> {
        let mut all = ledgers
            .iter()
            .flat_map(|ledger| [false, true].map(|private| Self::new(ledger, private)));
        all.find(|shelf| matches!(host.beginning(&shelf.file(name)), Ok(Some(_))))
    }

    fn folder(&self) -> String {
        let folder = path::join(&self.ledger, FOLDER);
        if self.is_private { path::join(&folder, PRIVATE) } else { folder }
    }

    /// Only digits are taken from the name, since a receipt may come from anyone.
    pub fn file(&self, name: &str) -> String {
        let name: String = name.chars().filter(char::is_ascii_hexdigit).take(NAME).collect();
        path::join(&self.folder(), &format!("{name:.1}/{name}.json"))
    }

    pub(super) fn put(&self, host: &dyn Host, json: String) -> Result<StoredContent> {
        let name = blake3::hash(json.as_bytes()).to_hex()[..NAME].to_owned();
        let file = self.file(&name);
        // One that was damaged is mended, or every later receipt would be too.
        if host.read(&file, limits::BULK)?.is_none_or(|old| old.trim_ascii_end() != json.as_bytes())
        {
            check_stays_in(host, &self.ledger, &file)?;
            if self.is_private {
                host.create(&path::join(&self.folder(), ".gitignore"), b"*\n")?;
            }
            host.replace(&file, (json + "\n").as_bytes())?;
        }
        Ok(StoredContent::Shelved(name))
    }

    /// A short content is not worth a file.
    pub(super) fn put_if_long(
        &self,
        host: &dyn Host,
        content: &StoredContent,
    ) -> Result<StoredContent> {
        let json = to_json(content)?;
        if json.len() < 256 { Ok(content.clone()) } else { self.put(host, json) }
    }

    pub(super) fn get(&self, host: &dyn Host, name: &str) -> Result<String> {
        let file = self.file(name);
        let is_inside = !host.leads_out_of(&self.ledger, &file);
        let found = is_inside.then(|| host.read(&file, limits::BULK)).transpose()?.flatten();
        text::decode(found.ok_or_else(|| missing(&host.locate(&file)))?)
            .map_err(|error| error.within(&file))
    }
}

/// Whether a folder holds a ledger's receipts or their inputs.
pub(super) fn is_for_receipts(folder: &str) -> bool {
    let (parent, name) = path::split(folder);
    path::file_name(parent) == LEDGER_FOLDER && [FOLDER, RECEIPTS].contains(&name)
}

pub(super) fn missing(what: &str) -> Error {
    Error::new(Code::NotFound, format!("it needs {what}, which is missing or was redacted"))
        .hint("A receipt of the journal keeps its inputs in `ledger/contents`. `entry replay --to-file` makes a copy that needs nothing.")
}
