//! The ledger's index, from keys to records.

use std::ops::Range;

use super::{
    file::{self, Verified},
    listing, words,
};
use crate::{
    base::{Error, Result, limits, path},
    cache::{
        self, FileIndex, IndexKind, Outdated,
        table::{Table, TableBuilder},
    },
    host::{Progress, ReadHost, Signature, parallel},
};

const LISTINGS: IndexKind =
    IndexKind { name: "ledger-names", outdated: Outdated::Tolerated, loose_files: 2 };
const RECORDS: IndexKind =
    IndexKind { name: "ledger", outdated: Outdated::Dropped, loose_files: 24 };
/// A ledger file's name holds the hash of its content, so one signature serves for all.
const NEVER_CHANGES: Option<Signature> = Some(1);

/// Tables that together hold exactly the records of the files in a ledger.
pub(super) fn tables(host: &dyn ReadHost, ledger: &str) -> Result<Vec<Table>> {
    let paths = paths(host, ledger)?;
    if paths.is_empty() {
        return Ok(Vec::new());
    }
    let files: Vec<_> = paths.iter().map(|path| (path.as_str(), NEVER_CHANGES)).collect();
    let mut index = FileIndex::open(host, &RECORDS, ledger, &files);
    index.complete(
        "Indexing the ledger",
        |batch: &[usize], table: &mut TableBuilder, progress: &Progress| {
            let read = parallel::map(host, batch, 128, |file| {
                progress.advance(1);
                read_file(host, &paths[*file])
            });
            let read = read.into_iter().collect::<Result<Vec<_>>>()?;
            let mut pairs: Vec<(&str, &[u8])> =
                read.iter().flatten().flatten().flat_map(Encoded::pairs).collect();
            pairs.sort_by_key(|(key, _)| *key);
            words::fill(table, &pairs)?;
            Ok(read.iter().map(|parts| parts.as_ref().map(|_| Vec::new())).collect())
        },
    )?;
    Ok(index.tables)
}

/// The same as `listing::paths`, without listing the folders that have not changed.
fn paths(host: &dyn ReadHost, ledger: &str) -> Result<Vec<String>> {
    let folders = listing::folders(host, ledger)?;
    if folders.is_empty() {
        return Ok(Vec::new());
    }
    let signed = cache::signed(host, host, &folders.iter().map(String::as_str).collect::<Vec<_>>());
    let list = |number: usize| {
        Ok::<_, Error>(listing::names(host, &folders[number])?.join("/").into_bytes())
    };
    let index = cache::remembered(host, &LISTINGS, ledger, &signed, |number| list(number).ok());
    let mut paths = Vec::new();
    for (number, folder) in folders.iter().enumerate() {
        let names = index.note(number).map_or_else(|| list(number), |names| Ok(names.into()))?;
        let names = String::from_utf8_lossy(&names);
        paths.extend(names.split_terminator('/').map(|name| path::join(folder, name)));
    }
    Ok(paths)
}

/// Index keys and encoded values, end to end, with where each key and value ends.
#[derive(Default)]
struct Encoded {
    keys: String,
    values: Vec<u8>,
    ends: Vec<(usize, usize)>,
}

impl Encoded {
    fn pairs(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let starts = std::iter::once(&(0, 0)).chain(&self.ends);
        starts
            .zip(&self.ends)
            .map(|(start, end)| (&self.keys[start.0..end.0], &self.values[start.1..end.1]))
    }

    fn of(file: &Verified, positions: Range<usize>) -> Result<Self> {
        let mut encoded = Self::default();
        for position in positions {
            let line = file.line(position)?;
            encoded.keys.push_str(&line.op.space().index_key(&line.key));
            line.record(&file.header, file.id, position as u32).pack(&mut encoded.values);
            encoded.ends.push((encoded.keys.len(), encoded.values.len()));
        }
        Ok(encoded)
    }
}

/// `None` for a file that has gone since it was listed, as during a checkout.
fn read_file(host: &dyn ReadHost, path: &str) -> Result<Option<Vec<Encoded>>> {
    const LINES: usize = 8192;
    let Some(content) = host.read(path, limits::BULK)? else { return Ok(None) };
    let file = file::verify(path, &content)?;
    let count = file.lines.len();
    let progress = (count > LINES).then(|| Progress::new(host, "Indexing the ledger", count));
    let chunks: Vec<_> =
        (0..count).step_by(LINES).map(|start| start..count.min(start + LINES)).collect();
    let parts = parallel::map(host, &chunks, 1, |positions| {
        progress.as_ref().inspect(|progress| progress.advance(positions.len()));
        Encoded::of(&file, positions.clone())
    });
    parts.into_iter().collect::<Result<_>>().map(Some)
}
