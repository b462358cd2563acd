//! Reading the ledger by when its files came, where the index knows only keys.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    file, folder_of, listing,
    record::{FileId, Op},
};
use crate::{
    base::{Json, Result, limits, path},
    host::Files,
    time::Timestamp,
};

/// A receipt names at most this many of a ledger's newest files.
const MOST_NAMED: usize = 2000;

/// Which files a ledger had.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Inventory {
    journal: String,
    /// Files in folders that sort before this one are not accounted for.
    from: String,
    ids: BTreeSet<FileId>,
}

/// A record that the answer of a receipt could not have known, though its stamp is earlier.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct LateRecord {
    pub id: String,
    pub recorded_at: Timestamp,
    /// `set`, `retract`, `done` and so on.
    pub op: String,
    /// A fact's key, or a follow-up's id.
    pub key: String,
    pub value: Option<Json>,
    pub agent: Option<String>,
    pub path: String,
}

/// The keys of the facts that the latest small writes set. A large import is passed over.
pub(crate) fn latest_fact_keys(files: &dyn Files, journal: &str) -> Result<Vec<String>> {
    const WRITES: usize = 40;
    let (mut keys, mut writes) = (Vec::new(), 0);
    for folder in listing::folders(files, &folder_of(journal))?.iter().rev() {
        let paths =
            listing::names(files, folder)?.into_iter().rev().map(|name| path::join(folder, &name));
        for path in paths.take(WRITES - writes) {
            writes += 1;
            let Ok(Some(content)) = files.read(&path, limits::VALUE) else { continue };
            let file = file::verify(&path, &content)?;
            for position in 0..file.lines.len().min(WRITES) {
                let line = file.line(position)?;
                keys.extend((line.op == Op::Set).then(|| line.key.into_owned()));
            }
        }
        if writes == WRITES {
            break;
        }
    }
    Ok(keys)
}

impl Inventory {
    pub fn take(files: &dyn Files, journal: &str) -> Result<Self> {
        let mut inventory =
            Self { journal: journal.to_owned(), from: String::new(), ids: BTreeSet::new() };
        for folder in listing::folders(files, &folder_of(journal))?.into_iter().rev() {
            inventory.ids.extend(
                listing::names(files, &folder)?.iter().filter_map(|name| file::id_in(name)),
            );
            if inventory.ids.len() >= MOST_NAMED {
                inventory.from = folder;
                break;
            }
        }
        Ok(inventory)
    }

    pub fn late_records(
        &self,
        files: &dyn Files,
        stamped_by: Timestamp,
        late: &mut Vec<LateRecord>,
    ) -> Result<()> {
        let last_name = file::name(stamped_by.plus(1), FileId::default());
        let is_late = |path: &String| {
            path::parent(path) >= self.from.as_str()
                && path::file_name(path) < path::file_name(&last_name)
                && file::id_in(path).is_some_and(|id| !self.ids.contains(&id))
        };
        for path in listing::paths(files, &folder_of(&self.journal))?.into_iter().filter(is_late) {
            let content = files.read(&path, limits::BULK)?.unwrap_or_default();
            let file = file::verify(&path, &content)?;
            for position in 0..file.lines.len() {
                let line = file.line(position)?;
                let record = line.record(&file.header, file.id, position as u32);
                late.push(LateRecord {
                    id: record.id(),
                    recorded_at: record.stamp,
                    op: format!("{:?}", record.op).to_lowercase(),
                    key: line.key.to_string(),
                    value: line.value.clone(),
                    agent: record.agent.map(str::to_owned),
                    path: path.clone(),
                });
            }
        }
        Ok(())
    }
}
