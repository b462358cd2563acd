//! Hashes of entries' contents, remembered by the signatures of their files.

use super::{entry::EntryFile, view::View};
use crate::{
    base::ContentHash,
    cache::{IndexKind, Outdated},
};

const DIGESTS: IndexKind =
    IndexKind { name: "digests", outdated: Outdated::Tolerated, loose_files: 256 };

/// For each file, a hash that is the same for the same text, whatever its line ends.
pub(crate) fn of(view: &View, sources: &[EntryFile]) -> Vec<ContentHash> {
    let hash = |source: EntryFile| {
        let bytes = view.bytes_of(source).ok()??;
        // A day that is added to a file puts a blank line after the day before.
        let text = if source.stretch.is_some() { bytes.trim_ascii_end() } else { &bytes };
        Some(ContentHash::of(text).0.into())
    };
    let of_note = |note: Option<Vec<u8>>| Some(ContentHash(note?.try_into().ok()?));
    view.remembered((&DIGESTS, ""), sources, 256, hash)
        .into_iter()
        .map(|note| of_note(note).unwrap_or_default())
        .collect()
}
