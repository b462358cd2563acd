//! Values and tables in the host's cache. Every byte that is read from it is verified.

use std::hash::{Hash, Hasher};

use serde::{Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::Xxh3Default;

use super::table::{self, Table};
use crate::{
    base::Result,
    host::{Cache, ReadHost},
};

/// Indexes hold what this build's parsers made of the files, so no other build may use them.
const BUILD: &str = env!("ENTRY_SOURCE_DIGEST");

/// Names the redactions that were in force when the cache was filled.
pub(crate) const REDACTIONS: &str = "redactions";

/// The cache for what only saves time. In WASM, the code to fill it would add too much to the download.
pub(crate) fn for_speed(host: &dyn ReadHost) -> Option<&dyn Cache> {
    if cfg!(target_family = "wasm") { None } else { host.cache() }
}

pub(crate) fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Appends a value in the cache's compact encoding.
pub(crate) fn encode(value: &impl Serialize, bytes: &mut Vec<u8>) {
    *bytes =
        postcard::to_extend(value, std::mem::take(bytes)).expect("index types have a known length");
}

/// The name of something in the cache. `key` is all that its content depends on, besides files.
pub fn name(kind: &str, key: impl Hash) -> String {
    format!("{BUILD}-{kind}-{:016x}", hash_of(key))
}

/// `None` if it is missing or damaged.
pub fn read_value<T: DeserializeOwned>(cache: &dyn Cache, name: &str) -> Option<T> {
    read_with(cache, name, |bytes| postcard::from_bytes(bytes).ok())
}

/// The same for a value that borrows from its bytes.
pub(crate) fn read_with<T>(
    cache: &dyn Cache,
    name: &str,
    decode: impl FnOnce(&[u8]) -> Option<T>,
) -> Option<T> {
    decode(table::verified(cache.read(name)?.whole()?)?)
}

pub fn write_value(cache: &dyn Cache, name: &str, value: &impl Serialize) {
    let mut bytes = Vec::new();
    encode(value, &mut bytes);
    cache.write(name, &table::with_checksum(&bytes));
}

/// The answer to a question, of which `slot` keeps only the latest. With no question, nothing is kept.
/// `compute` also says whether its answer may be.
pub fn latest<T: Serialize + DeserializeOwned>(
    cache: Option<&dyn Cache>,
    slot: &str,
    question: Option<impl Hash>,
    compute: impl FnOnce() -> Result<(T, bool)>,
) -> Result<T> {
    let Some((cache, question)) = cache.zip(question.map(|question| name("", question))) else {
        return Ok(compute()?.0);
    };
    if let Some((_, answer)) =
        read_value::<(String, T)>(cache, slot).filter(|(asked, _)| *asked == question)
    {
        return Ok(answer);
    }
    let (answer, is_lasting) = compute()?;
    if is_lasting {
        write_value(cache, slot, &(question, &answer));
    }
    Ok(answer)
}

fn table_name(index: &str, id: u64) -> String {
    format!("{index}.{id:016x}")
}

/// An index's tables, oldest first; `None` if any is missing or damaged.
pub(super) fn read_tables(cache: &dyn Cache, index: &str) -> Option<Vec<Table>> {
    let open =
        |id| Table::open(cache.read(&table_name(index, id))?).filter(|table| table.id() == id);
    read_value::<Vec<u64>>(cache, index)?.into_iter().map(open).collect()
}

/// Makes `tables` the index, of which the cache has the tables with the ids `stored`.
pub(super) fn write_tables(cache: &dyn Cache, index: &str, tables: &[Table], stored: &[u64]) {
    for table in tables.iter().filter(|table| !stored.contains(&table.id())) {
        if let Ok(bytes) = table.bytes() {
            cache.write(&table_name(index, table.id()), bytes);
        }
    }
    let ids: Vec<u64> = tables.iter().map(Table::id).collect();
    write_value(cache, index, &ids);
    for id in stored.iter().filter(|id| !ids.contains(id)) {
        cache.remove(&table_name(index, *id));
    }
    cache.remove_abandoned(&|name| {
        let is_own_table = name.strip_prefix(index).is_some_and(|id| !id.is_empty());
        let is_used = || ids.iter().any(|id| table_name(index, *id) == name);
        !name.starts_with(BUILD) || (is_own_table && !is_used())
    });
}
