//! The records that one query looked at, which a receipt holds in place of the whole ledger.

use std::sync::Mutex;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Arrange, Error, Forbidden, Json, Result},
    host::parallel::locked,
    ledger::{FileId, Ledger, Line, Record},
    time::Timestamp,
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Excerpt {
    file: FileId,
    position: u32,
    /// As in a ledger file, and always with its stamp.
    line: Json,
}

impl Excerpt {
    pub fn redact(&mut self, forbidden: &Forbidden) {
        self.line = Json::stored(&Line::redacted(self.line.source(), forbidden));
    }
}

#[derive(Debug, Default)]
pub(crate) struct Excerpts(Mutex<FxHashMap<(FileId, u32), Json>>);

impl Excerpts {
    pub fn note(&self, key: &str, records: &[Record]) {
        let mut noted = locked(&self.0);
        for record in records {
            let line = || {
                Json::stored(
                    &serde_json::to_string(&Line::of(key, record)).expect("a line is JSON"),
                )
            };
            noted.entry((record.file, record.position)).or_insert_with(line);
        }
    }

    pub fn take(&self) -> Vec<Excerpt> {
        let mut noted = Vec::from_iter(std::mem::take(&mut *locked(&self.0)));
        noted.arrange_by_key(|(place, _)| *place);
        noted.into_iter().map(|((file, position), line)| Excerpt { file, position, line }).collect()
    }
}

pub(super) fn ledger_of(excerpts: &[Excerpt]) -> Result<Ledger> {
    let invalid = |cause| {
        Error::invalid_input(format!("the receipt holds a record that is not valid: {cause}"))
    };
    let lines = excerpts.iter().map(|excerpt| {
        Ok((excerpt.file, excerpt.position, Line::parse(excerpt.line.source()).map_err(invalid)?))
    });
    Ledger::of_lines(&lines.collect::<Result<Vec<_>>>()?)
}

/// What the records of some journals are called in a receipt. A query may read them at two times.
pub(super) fn name(journals: &[&str], known_at: Option<Timestamp>) -> String {
    journals.join("\n") + &known_at.map(|time| format!("\t{time}")).unwrap_or_default()
}

pub(super) fn journals_in(name: &str) -> impl Iterator<Item = &str> {
    name.split('\t').next().unwrap_or_default().split('\n')
}

/// The journal that stands for shared marks, whose folder on this machine is no part of a receipt.
pub(super) fn of_shared(journal: &str, without: &[String]) -> String {
    format!("shared:{journal}{}", if without.is_empty() { "" } else { ":unreverted" })
}
