//! The ledger's index, from keys to records.

use std::{
    ops::Range,
    sync::atomic::{AtomicBool, Ordering},
};

use super::{
    file::{self, Verified},
    listing,
    record::FileId,
    words,
};
use crate::{
    base::{Arrange, Error, Result, limits, path},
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

/// Of the newest files, so many are verified again whenever they are touched. To look at all of a
/// large ledger's would take longer than any query.
const WATCHED: usize = 2048;
const SOUND: IndexKind =
    IndexKind { name: "ledger-sound", outdated: Outdated::Tolerated, loose_files: 0 };
/// It may hold more files than are asked for.
const PAST: IndexKind =
    IndexKind { name: "ledger-past", outdated: Outdated::Kept, loose_files: 24 };

pub(super) struct File {
    pub path: String,
    pub id: FileId,
    /// As its header says.
    pub is_noted: bool,
}

/// The records of some files.
#[derive(Default)]
pub(super) struct Indexed {
    pub tables: Vec<Table>,
    pub files: Vec<File>,
}

impl Indexed {
    pub fn append(&mut self, mut other: Self) {
        self.tables.append(&mut other.tables);
        self.files.append(&mut other.files);
    }
}

/// Gives a file by its number; `None` if it has gone since it was listed, as during a checkout.
type Read<'r> = dyn Fn(usize) -> Result<Option<Vec<u8>>> + Sync + 'r;

/// The records in a ledger of copies, which lies where nobody edits files.
pub(super) fn of_copies(host: &dyn ReadHost, ledger: &str) -> Result<Vec<Table>> {
    let paths = paths(host, ledger)?;
    Ok(index(host, &RECORDS, ledger, &paths, &|file| host.read(&paths[file], limits::BULK))?.0)
}

/// Exactly the files that a ledger has now.
pub(super) fn of_the_present(host: &dyn ReadHost, ledger: &str) -> Result<Indexed> {
    let paths = paths(host, ledger)?;
    let was_read: Vec<_> = paths.iter().map(|_| AtomicBool::new(false)).collect();
    let read = |file: usize| {
        was_read[file].store(true, Ordering::Relaxed);
        host.read(&paths[file], limits::BULK)
    };
    let (tables, noted) = index(host, &RECORDS, ledger, &paths, &read)?;
    let cached = (0..paths.len()).filter(|file| !was_read[*file].load(Ordering::Relaxed));
    let mut newest: Vec<&str> =
        cached.rev().take(WATCHED).map(|file| paths[file].as_str()).collect();
    newest.reverse();
    verify_again(host, ledger, &newest)?;
    Ok(Indexed { tables, files: files(paths, noted) })
}

/// At least these files, which a ledger has had.
pub(super) fn of_the_past(
    host: &dyn ReadHost,
    ledger: &str,
    paths: Vec<String>,
    read: &Read,
) -> Result<Indexed> {
    let (tables, noted) = index(host, &PAST, ledger, &paths, read)?;
    Ok(Indexed { tables, files: files(paths, noted) })
}

fn files(paths: Vec<String>, noted: Vec<bool>) -> Vec<File> {
    let file =
        |(path, is_noted): (String, bool)| Some(File { id: file::id_in(&path)?, path, is_noted });
    paths.into_iter().zip(noted).filter_map(file).collect()
}

/// The tables, and for each file whether it is noted.
fn index(
    host: &dyn ReadHost,
    kind: &IndexKind,
    ledger: &str,
    paths: &[String],
    read: &Read,
) -> Result<(Vec<Table>, Vec<bool>)> {
    if paths.is_empty() {
        return Ok(Default::default());
    }
    let files: Vec<_> = paths.iter().map(|path| (path.as_str(), NEVER_CHANGES)).collect();
    let mut index = FileIndex::open(host, kind, ledger, &files);
    index.complete(
        "Indexing the ledger",
        |batch: &[usize], table: &mut TableBuilder, progress: &Progress| {
            let read = parallel::map(host, batch, 128, |file| {
                progress.advance(1);
                read(*file)?.map(|content| encode(host, &paths[*file], &content)).transpose()
            });
            let read = read.into_iter().collect::<Result<Vec<_>>>()?;
            let parts = read.iter().flatten().flat_map(|(parts, _)| parts);
            let mut pairs: Vec<(&str, &[u8])> = parts.flat_map(Encoded::pairs).collect();
            pairs.arrange_by_key(|(key, _)| *key);
            words::fill(table, &pairs)?;
            // The length of a note says it, and is known without reading the note.
            Ok(read
                .iter()
                .map(|file| file.as_ref().map(|(_, is_noted)| vec![0; usize::from(*is_noted)]))
                .collect())
        },
    )?;
    let is_noted = |file| index.location(file).is_some_and(|(_, note)| !note.is_empty());
    let noted = (0..paths.len()).map(is_noted).collect();
    Ok((index.tables, noted))
}

/// Fails for a file that has been damaged since it was indexed, as a read without the cache would.
fn verify_again(host: &dyn ReadHost, ledger: &str, paths: &[&str]) -> Result<()> {
    let verify = |file: usize| match host.read(paths[file], limits::BULK)? {
        Some(content) => file::verify_as_written(paths[file], &content).map(drop),
        None => Ok(()),
    };
    if paths.is_empty() {
        return Ok(());
    }
    let signed = cache::signed(host, host, paths);
    let sound = cache::remembered(host, &SOUND, ledger, &signed, |file| {
        verify(file).ok().map(|()| Vec::new())
    });
    (0..paths.len()).filter(|file| sound.location(*file).is_none()).try_for_each(verify)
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

/// A file's records, and whether it is noted.
fn encode(host: &dyn ReadHost, path: &str, content: &[u8]) -> Result<(Vec<Encoded>, bool)> {
    const LINES: usize = 8192;
    let file = file::verify(path, content)?;
    let count = file.lines.len();
    let progress = (count > LINES).then(|| Progress::new(host, "Indexing the ledger", count));
    let chunks: Vec<_> =
        (0..count).step_by(LINES).map(|start| start..count.min(start + LINES)).collect();
    let parts = parallel::map(host, &chunks, 1, |positions| {
        progress.as_ref().inspect(|progress| progress.advance(positions.len()));
        Encoded::of(&file, positions.clone())
    });
    Ok((parts.into_iter().collect::<Result<_>>()?, file.header.noted))
}
