//! Hashes of entries' contents, remembered by the signatures of their files.

use super::{entry::EntryFile, view::View};
use crate::{
    base::ContentHash,
    cache::{self, IndexKind, Outdated},
    host::parallel,
};

const DIGESTS: IndexKind =
    IndexKind { name: "digests", outdated: Outdated::Tolerated, loose_files: 256 };

/// For each file, a hash that is the same for the same text, whatever its line ends.
pub(crate) fn of(view: &View, sources: &[EntryFile]) -> Vec<ContentHash> {
    let host = view.workspace.host;
    let keys: Vec<_> = sources.iter().map(EntryFile::key).collect();
    let files = view.signed(sources, &keys);
    let hash = |file: usize| {
        let bytes = view.bytes_of(sources[file]).ok()??;
        // A day that is added to a file puts a blank line after the day before.
        Some(ContentHash::of(if sources[file].stretch.is_some() {
            bytes.trim_ascii_end()
        } else {
            &bytes
        }))
    };
    let is_past = view.workspace.past.is_some();
    let index =
        cache::remembered(host, &DIGESTS, is_past, &files, |file| Some(hash(file)?.0.into()));
    let numbers: Vec<usize> = (0..sources.len()).collect();
    parallel::map(host, &numbers, 256, |file| {
        let noted = index.note(*file).and_then(|note| note.try_into().ok());
        noted.map(ContentHash).or_else(|| hash(*file)).unwrap_or_default()
    })
}
