//! An immutable sorted map from text to bytes, which opens without reading its values.
//!
//! The layout is the values, each with a length and a checksum; a transducer from keys to their
//! offsets; and a footer with the transducer's offset, the table's id and a checksum.

use std::{
    ops::{ControlFlow, Range},
    sync::Arc,
};

use fst::{IntoStreamer, Map, MapBuilder, Streamer, map::OpBuilder};
use xxhash_rust::xxh3::xxh3_64;

use crate::{
    base::{Arrange, Code, Error, Result},
    host::Bytes,
};

const WORD: usize = size_of::<u64>();
const FOOTER: usize = 3 * WORD;
/// The bytes before a value, which give its length.
const LENGTH: usize = size_of::<u32>();

pub(crate) fn damaged() -> Error {
    Error::new(Code::DamagedCache, "the cache is damaged")
        .hint("Delete the cache folder; it is rebuilt from the files.")
}

pub(super) fn with_checksum(content: &[u8]) -> Vec<u8> {
    [content, &xxh3_64(content).to_le_bytes()].concat()
}

pub(super) fn verified(bytes: &[u8]) -> Option<&[u8]> {
    let (content, checksum) = bytes.split_last_chunk()?;
    (xxh3_64(content) == u64::from_le_bytes(*checksum)).then_some(content)
}

/// The value at an offset, with its checksum.
fn framed<B: AsRef<[u8]>>(offset: u64, fetch: impl Fn(Range<usize>) -> Option<B>) -> Option<B> {
    let start = usize::try_from(offset).ok()?.checked_add(LENGTH)?;
    let length = u32::from_le_bytes(*fetch(start - LENGTH..start)?.as_ref().first_chunk()?);
    fetch(start..start.checked_add(length as usize)?.checked_add(WORD)?)
}

/// The transducer, then the footer.
#[derive(Clone)]
struct Keys(Arc<Vec<u8>>);

impl AsRef<[u8]> for Keys {
    fn as_ref(&self) -> &[u8] {
        &self.0[..self.0.len() - FOOTER]
    }
}

#[derive(Clone)]
pub(crate) struct Table {
    bytes: Bytes,
    keys: Map<Keys>,
    id: u64,
}

/// Where a value lies, and in which of several tables.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Location {
    pub table: usize,
    offset: u64,
}

impl Table {
    pub fn open(bytes: Bytes) -> Option<Self> {
        let word_at =
            |at: usize| Some(u64::from_le_bytes(*bytes.part(at..at + WORD)?.first_chunk()?));
        let footer = bytes.size().checked_sub(FOOTER)?;
        let start = usize::try_from(word_at(footer)?).ok().filter(|start| *start <= footer)?;
        let (tail, id) = (bytes.copy(start..bytes.size())?, word_at(footer + WORD)?);
        verified(&tail)?;
        Some(Self { keys: Map::new(Keys(tail.into())).ok()?, id, bytes })
    }

    /// Differs between tables that differ.
    pub fn id(&self) -> u64 {
        self.id
    }

    pub fn bytes(&self) -> Result<&[u8]> {
        self.bytes.whole().ok_or_else(damaged)
    }

    /// A stretch of a value that has been read before.
    pub fn part(&self, range: Range<usize>) -> Result<&[u8]> {
        self.bytes.part(range).ok_or_else(damaged)
    }

    pub fn size(&self) -> usize {
        self.bytes.size()
    }

    pub fn get(&self, key: &str) -> Result<Option<&[u8]>> {
        self.keys.get(key).map(|offset| self.value_at(offset)).transpose()
    }

    /// What `decode` makes of a value, of which the table then keeps nothing in memory.
    pub fn decoded<T>(&self, key: &str, decode: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
        decode(verified(&framed(self.keys.get(key)?, |range| self.bytes.copy(range))?)?)
    }

    fn value_at(&self, offset: u64) -> Result<&[u8]> {
        framed(offset, |range| self.bytes.part(range)).and_then(verified).ok_or_else(damaged)
    }

    /// A copy that has been verified whole and that no other process can change.
    pub fn in_memory(&self) -> Result<Self> {
        let copy = self
            .bytes
            .copy(0..self.size())
            .and_then(|all| Self::open(Arc::new(all)))
            .ok_or_else(damaged)?;
        let mut keys = copy.keys.stream();
        while let Some((_, offset)) = keys.next() {
            copy.value_at(offset)?;
        }
        drop(keys);
        Ok(copy)
    }
}

impl Location {
    /// Where the value starts in its table.
    pub fn start(self) -> usize {
        self.offset as usize + LENGTH
    }

    pub fn read(self, tables: &[Table]) -> Result<&[u8]> {
        tables[self.table].value_at(self.offset)
    }
}

/// Visits, in order, each key with the prefix that any of the tables has, and where its values are.
pub(crate) fn scan(
    tables: &[Table],
    prefix: &str,
    mut visit: impl FnMut(&str, &[Location]) -> Result<ControlFlow<()>>,
) -> Result<()> {
    // No UTF-8 text holds this byte, so every key with the prefix sorts below.
    let end = [prefix.as_bytes(), &[0xff]].concat();
    let streams = tables.iter().map(|table| table.keys.range().ge(prefix).lt(&end).into_stream());
    let mut union = streams.fold(OpBuilder::new(), OpBuilder::add).union();
    let mut locations = Vec::new();
    while let Some((key, found)) = union.next() {
        locations.clear();
        locations
            .extend(found.iter().map(|found| Location { table: found.index, offset: found.value }));
        locations.arrange_by_key(|location| location.table);
        if visit(str::from_utf8(key).map_err(|_| damaged())?, &locations)?.is_break() {
            break;
        }
    }
    Ok(())
}

pub(crate) struct TableBuilder {
    bytes: Vec<u8>,
    keys: MapBuilder<Vec<u8>>,
    digest: u64,
}

impl TableBuilder {
    pub fn new() -> Self {
        Self { bytes: Vec::new(), keys: MapBuilder::memory(), digest: 0 }
    }

    /// Adds a key, which must sort after the last, with the value that `write` appends.
    pub fn insert<T>(&mut self, key: &str, write: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        let start = self.bytes.len();
        self.keys.insert(key, start as u64).expect("keys are added in order");
        self.bytes.extend([0; LENGTH]);
        let result = write(&mut self.bytes);
        let (length, value) = self.bytes[start..].split_at_mut(LENGTH);
        length.copy_from_slice(&(value.len() as u32).to_le_bytes());
        let checksum = xxh3_64(value);
        self.digest = self.digest.rotate_left(5).wrapping_mul(31) ^ checksum;
        self.bytes.extend(checksum.to_le_bytes());
        result
    }

    pub fn finish(mut self) -> Table {
        let start = self.bytes.len() as u64;
        let mut tail = self.keys.into_inner().expect("memory takes every write");
        let id = xxh3_64(&tail) ^ self.digest;
        tail.extend([start, id].into_iter().flat_map(u64::to_le_bytes));
        self.bytes.extend(with_checksum(&tail));
        Table::open(Arc::new(self.bytes)).expect("a table that was just built is whole")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(pairs: &[(&str, &str)]) -> Table {
        let mut table = TableBuilder::new();
        pairs
            .iter()
            .for_each(|(key, value)| table.insert(key, |bytes| bytes.extend(value.bytes())));
        table.finish()
    }

    #[test]
    fn a_scan_merges_tables_by_key_and_keeps_to_its_prefix() {
        let tables = [
            table(&[("a", "0"), ("b1", "1"), ("b迁", "2")]),
            table(&[("b0", ""), ("b1", "3"), ("c", "4")]),
        ];
        let mut found = Vec::new();
        scan(&tables, "b", |key, locations| {
            for location in locations {
                found.push(format!("{key}={}", str::from_utf8(location.read(&tables)?).unwrap()));
            }
            Ok(ControlFlow::Continue(()))
        })
        .unwrap();
        assert_eq!(found, ["b0=", "b1=1", "b1=3", "b迁=2"]);
    }

    #[test]
    fn the_id_depends_on_keys_and_values() {
        let id = |key, value| table(&[(key, value)]).id();
        assert_eq!(id("a", "1"), id("a", "1"));
        assert!(id("a", "1") != id("a", "2") && id("a", "1") != id("b", "1"));
    }

    #[test]
    fn no_changed_or_missing_byte_goes_unnoticed() {
        let whole = table(&[("key", "value")]).bytes().unwrap().to_vec();
        for at in 0..whole.len() {
            let mut changed = whole.clone();
            changed[at] ^= 1;
            for bytes in [changed, whole[..at].to_vec()] {
                assert!(
                    Table::open(Arc::new(bytes)).is_none_or(|table| table.get("key").is_err()),
                    "{at}"
                );
            }
        }
    }
}
