//! Bringing the ledger's index up to date. Its files never change, so their names are enough.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    file::{self, Verified},
    listing,
};
use crate::{
    Result,
    cache::{
        self, Index,
        table::{self, Table, TableBuilder},
    },
    host::{Host, Signature},
    limits, parallel, path,
    progress::Progress,
};

/// Up to this many new files, or bytes of them, are cheaper to read than to add to the cache.
const LOOSE_FILES: usize = 24;
const LOOSE_BYTES: usize = 64 << 10;
/// Up to this many names are cheaper to list than to note that their folders are unchanged.
const LOOSE_NAMES: usize = 512;

/// The folders whose files are all in the tables, in order, with the signature they had then.
type Covered = Vec<(String, Signature)>;

/// Under this key a table lists the names that it holds from one folder, one on each line.
fn folder_key(folder: &str) -> String {
    ["d", folder].concat()
}

/// Tables that together hold exactly the records of the files in a ledger.
pub(super) fn tables(host: &dyn Host, ledger: &str) -> Result<Vec<Table>> {
    let folders = listing::folders(host, ledger)?;
    if folders.is_empty() {
        return Ok(Vec::new());
    }
    let mut index: Index<Covered> = Index::load(host, "ledger", ledger);
    // Taken before the listing, so that a file which arrives in between changes it.
    let signatures = host.signatures(&folders.iter().map(String::as_str).collect::<Vec<_>>());
    let mut listed = FxHashMap::default();
    list_changed(host, &index.notes, &folders, &signatures, &mut listed)?;

    let mut kept = Vec::new();
    for table in &index.tables {
        if is_current(table, &index.notes, &folders, &listed)? {
            kept.push(table.clone());
        }
    }
    let lost_files = kept.len() < index.tables.len();
    if lost_files {
        list_changed(host, &Covered::new(), &folders, &signatures, &mut listed)?;
    }
    index.tables = kept;

    let mut new_paths = Vec::new();
    let mut settled_names = 0;
    for (folder, signature) in folders.iter().zip(&signatures) {
        let Some(names) = listed.get(folder.as_str()) else { continue };
        let mut held = FxHashSet::default();
        for table in &index.tables {
            held.extend(names_in(table, folder)?);
        }
        let before = new_paths.len();
        new_paths.extend(
            names
                .iter()
                .filter(|name| !held.contains(name.as_str()))
                .map(|name| path::join(folder, name)),
        );
        if new_paths.len() == before && signature.is_some() {
            settled_names += names.len() + 16;
        }
    }

    let mut worth_saving =
        lost_files || settled_names > LOOSE_NAMES || new_paths.len() > LOOSE_FILES;
    if !new_paths.is_empty() {
        let table = read_files(host, &new_paths)?;
        worth_saving |= table.size() > LOOSE_BYTES;
        index.tables.push(table);
    }
    if worth_saving && host.cache().is_some() {
        while index.wants_merge() {
            let newest = index.tables.split_off(index.tables.len() - 2);
            index.tables.push(table::concatenate(&newest)?);
        }
        // Folders are noted even without a signature, so that their disappearance is seen.
        index.notes = folders
            .iter()
            .cloned()
            .zip(signatures.iter().map(|signature| signature.unwrap_or_default()))
            .collect();
        index.save(host);
    }
    Ok(index.tables)
}

fn list_changed<'f>(
    host: &dyn Host,
    covered: &Covered,
    folders: &'f [String],
    signatures: &[Option<Signature>],
    listed: &mut FxHashMap<&'f str, Vec<String>>,
) -> Result<()> {
    for (folder, signature) in folders.iter().zip(signatures) {
        let noted = covered
            .binary_search_by(|(other, _)| other.cmp(folder))
            .ok()
            .map(|found| covered[found].1);
        if (signature.is_none() || noted != *signature) && !listed.contains_key(folder.as_str()) {
            listed.insert(folder, listing::names(host, folder)?);
        }
    }
    Ok(())
}

fn names_in<'t>(table: &'t Table, folder: &str) -> Result<std::str::Lines<'t>> {
    Ok(str::from_utf8(table.get(&folder_key(folder))?.unwrap_or_default())
        .map_err(|_| cache::damaged())?
        .lines())
}

/// Whether every file that a table holds is still there, which a checkout can change.
fn is_current(
    table: &Table,
    covered: &Covered,
    folders: &[String],
    listed: &FxHashMap<&str, Vec<String>>,
) -> Result<bool> {
    let no_names = Vec::new();
    let gone = covered
        .iter()
        .filter(|(folder, _)| folders.binary_search(folder).is_err())
        .map(|(folder, _)| (folder.as_str(), &no_names));
    for (folder, names) in listed.iter().map(|(folder, names)| (*folder, names)).chain(gone) {
        if !names_in(table, folder)?
            .all(|held| names.binary_search_by(|name| name.as_str().cmp(held)).is_ok())
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Index keys and encoded values, end to end, with where each key and value ends.
#[derive(Default)]
struct Encoded {
    keys: String,
    values: Vec<u8>,
    ends: Vec<(usize, usize)>,
}

impl Encoded {
    fn push(&mut self, key: &str, write: impl FnOnce(&mut Vec<u8>)) {
        self.keys.push_str(key);
        write(&mut self.values);
        self.ends.push((self.keys.len(), self.values.len()));
    }

    fn pairs(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let starts = std::iter::once(&(0, 0)).chain(&self.ends);
        starts
            .zip(&self.ends)
            .map(|(start, end)| (&self.keys[start.0..end.0], &self.values[start.1..end.1]))
    }

    fn push_lines(&mut self, file: &Verified, positions: Range<usize>) -> Result<()> {
        for position in positions {
            let line = file.line(position)?;
            let record = line.record(&file.header, file.id, position as u32);
            self.push(&line.op.space().index_key(&line.key), |bytes| record.pack(bytes));
        }
        Ok(())
    }
}

fn read_files(host: &dyn Host, paths: &[String]) -> Result<Table> {
    const LINES: usize = 8192;
    let progress = Progress::new(host, "Indexing the ledger", paths.len());
    let batches: Vec<&[String]> = paths.chunks(128).collect();
    let encoded = parallel::map(host, &batches, 1, |paths| {
        let mut parts = vec![Encoded::default()];
        for path in *paths {
            // A file that has gone since it was listed is being checked out; the next run looks again.
            let Some(content) = host.read(path, limits::BULK)? else { continue };
            let file = file::verify(path, &content)?;
            parts[0].push(&folder_key(path::parent(path)), |bytes| {
                bytes.extend([path::file_name(path), "\n"].concat().bytes())
            });
            let count = file.lines.len();
            if count <= LINES {
                parts[0].push_lines(&file, 0..count)?;
                continue;
            }
            let progress = Progress::new(host, "Indexing the ledger", count);
            let chunks: Vec<_> =
                (0..count).step_by(LINES).map(|start| start..count.min(start + LINES)).collect();
            let encode = |positions: &Range<usize>| {
                let mut part = Encoded::default();
                progress.advance(positions.len());
                part.push_lines(&file, positions.clone()).map(|()| part)
            };
            parts.extend(
                parallel::map(host, &chunks, 1, encode).into_iter().collect::<Result<Vec<_>>>()?,
            );
        }
        progress.advance(paths.len());
        Ok(parts)
    });
    let encoded = encoded.into_iter().collect::<Result<Vec<_>>>()?;
    let mut pairs: Vec<(&str, &[u8])> = encoded.iter().flatten().flat_map(Encoded::pairs).collect();
    pairs.sort_by_key(|(key, _)| *key);
    let mut table = TableBuilder::new();
    for values in pairs.chunk_by(|a, b| a.0 == b.0) {
        table
            .insert(values[0].0, |bytes| values.iter().for_each(|(_, value)| bytes.extend(*value)));
    }
    Ok(table.finish())
}
