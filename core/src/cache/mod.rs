//! Indexes kept between runs. They are never needed, and every byte read from one is verified.

pub(crate) mod table;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use xxhash_rust::xxh3::xxh3_64;

use self::table::Table;
use crate::{Code, Error, Result, host::Host};

/// Indexes hold what this build's parsers made of the files, so no other build may use them.
const BUILD: &str = env!("ENTRY_SOURCE_DIGEST");

pub(crate) fn damaged() -> Error {
    Error::new(Code::DamagedCache, "the cache is damaged")
        .hint("Delete the cache folder; it is rebuilt from the files.")
}

/// Does `work`, and does it again without the old cache if that turns out to be damaged.
pub(crate) fn retrying<T>(host: &dyn Host, work: impl Fn() -> Result<T>) -> Result<T> {
    match (work(), host.cache()) {
        (Err(error), Some(cache)) if error.code == Code::DamagedCache => {
            cache.discard();
            work()
        }
        (result, _) => result,
    }
}

/// Appends a value in the cache's compact encoding.
pub(crate) fn encode(value: &impl Serialize, bytes: &mut Vec<u8>) {
    *bytes =
        postcard::to_extend(value, std::mem::take(bytes)).expect("index types have a known length");
}

/// An index: some immutable tables, oldest first, and notes on what they cover.
#[derive(Default)]
pub(crate) struct Index<Notes> {
    name: String,
    pub notes: Notes,
    pub tables: Vec<Table>,
    /// The tables that the cache holds for it.
    stored: Vec<u64>,
}

#[derive(Serialize, Deserialize)]
struct Manifest<Notes> {
    tables: Vec<u64>,
    notes: Notes,
}

impl<Notes: Default + Serialize + DeserializeOwned> Index<Notes> {
    /// The stored index of that name; an empty one if any part of it is missing or damaged.
    pub fn load(host: &dyn Host, kind: &str, subject: &str) -> Self {
        let name = format!("{BUILD}-{kind}-{:016x}", xxh3_64(subject.as_bytes()));
        let read = || {
            let cache = host.cache()?;
            let bytes = cache.read(&name)?;
            let manifest: Manifest<Notes> =
                postcard::from_bytes(table::verified((*bytes).as_ref())?).ok()?;
            let open = |id: &u64| {
                Table::open(cache.read(&format!("{name}.{id:016x}"))?)
                    .filter(|table| table.id() == *id)
            };
            Some((manifest.tables.iter().map(open).collect::<Option<_>>()?, manifest))
        };
        match read() {
            Some((tables, Manifest { tables: stored, notes })) => {
                Self { name, notes, tables, stored }
            }
            None => Self { name, ..Self::default() },
        }
    }

    /// Whether the two newest tables are near enough in size to be merged. Merging by size keeps
    /// the number of tables, and how often each byte is rewritten, logarithmic.
    pub fn wants_merge(&self) -> bool {
        matches!(&self.tables[..], [.., older, newer] if older.size() <= 3 * newer.size())
    }

    pub fn save(&mut self, host: &dyn Host) {
        let Some(cache) = host.cache() else { return };
        let file = |id: u64| format!("{}.{id:016x}", self.name);
        for table in self.tables.iter().filter(|table| !self.stored.contains(&table.id())) {
            cache.write(&file(table.id()), table.bytes());
        }
        let manifest =
            Manifest { tables: self.tables.iter().map(Table::id).collect(), notes: &self.notes };
        let mut bytes = Vec::new();
        encode(&manifest, &mut bytes);
        cache.write(&self.name, &table::with_checksum(&bytes));
        for id in self.stored.iter().filter(|id| !manifest.tables.contains(id)) {
            cache.remove(&file(*id));
        }
        let used: Vec<String> = manifest.tables.iter().map(|id| file(*id)).collect();
        let is_own_table =
            |name: &str| name.strip_prefix(&self.name).is_some_and(|id| !id.is_empty());
        cache.remove_abandoned(&|name| {
            !name.starts_with(BUILD)
                || (is_own_table(name) && !used.iter().any(|used| used == name))
        });
        self.stored = manifest.tables;
    }
}
