//! Hashes of entries' contents, remembered by the signatures of their files.

use rustc_hash::FxHashMap;

use crate::{
    cache::Index, entry::Source, host::Signature, ledger::content_hash, parallel, view::View,
};

/// Up to this many files are cheaper to hash each time than to note.
const LOOSE_FILES: usize = 256;

/// For each file, a number that is the same for the same text, whatever its line ends.
pub(crate) fn of(view: &View, sources: &[Source]) -> Vec<u64> {
    let host = view.workspace.host;
    let subject = if view.workspace.past.is_some() { "past" } else { "present" };
    let mut index: Index<Vec<(Signature, u64)>> = Index::load(host, "digests", subject);
    let known: FxHashMap<Signature, u64> = index.notes.iter().copied().collect();
    let runs: Vec<&[Source]> = sources.chunks(256).collect();
    let found = parallel::map(host, &runs, 1, |run| {
        let paths: Vec<&str> = run.iter().map(|source| source.path).collect();
        let digest =
            |(path, signature): (&&str, Option<Signature>)| match signature
                .and_then(|signature| known.get(&signature))
            {
                Some(digest) => (signature, *digest),
                None => view.read(path).ok().flatten().map_or((None, 0), |bytes| {
                    (signature, u64::from_le_bytes(content_hash(&bytes).0))
                }),
            };
        paths.iter().zip(view.files().signatures(&paths)).map(digest).collect::<Vec<_>>()
    });
    index.notes = found
        .iter()
        .flatten()
        .filter_map(|(signature, digest)| Some(((*signature)?, *digest)))
        .collect();
    if index.notes.iter().filter(|(signature, _)| !known.contains_key(signature)).count()
        > LOOSE_FILES
    {
        index.save(host);
    }
    found.into_iter().flatten().map(|(_, digest)| digest).collect()
}
