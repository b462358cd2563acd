//! Remembering the names in partitions' folders, for queries that need thousands of them.

use std::collections::BTreeMap;

use crate::{
    cache::Index,
    catalog::{Contents, Shelf},
    host::{Host, Signature},
    parallel, path,
};

/// Fewer folders than this are quicker to list than to look up, or to note again.
const MANY: usize = 256;
const STALE: usize = 32;

/// For each folder, its signature and its entries' names with `/` between them.
type Listings = BTreeMap<String, (Signature, String)>;

/// Fills in the contents of the shelves whose one folder has not changed since it was last listed.
pub(crate) fn recall(host: &dyn Host, shelves: &[&Shelf]) {
    let unlisted: Vec<(&Shelf, &str)> =
        shelves.iter().filter_map(|shelf| Some((*shelf, shelf.only_unlisted_folder()?))).collect();
    if unlisted.len() < MANY || cfg!(target_family = "wasm") {
        return;
    }
    let mut index: Index<Listings> = Index::load(host, "listings", "");
    let runs: Vec<_> = unlisted.chunks(64).collect();
    let listed_anew = parallel::map(host, &runs, 1, |run| {
        let signatures =
            host.signatures(&run.iter().map(|(_, folder)| *folder).collect::<Vec<_>>());
        let recall = |(&(shelf, folder), signature): (&(&Shelf, &str), Option<Signature>)| {
            if let Some((_, names)) =
                index.notes.get(folder).filter(|(noted, _)| Some(*noted) == signature)
            {
                let files =
                    names.split_terminator('/').map(|name| path::join(folder, name)).collect();
                shelf.set_contents(Contents { files, ..Contents::default() });
                return None;
            }
            // A folder's signature says nothing about what happens in its subfolders.
            let contents = Some(shelf.contents(host))
                .filter(|contents| !contents.has_subfolder && contents.problems.is_empty())?;
            let names =
                contents.files.iter().flat_map(|file| [path::file_name(file), "/"]).collect();
            Some((folder.to_owned(), (signature?, names)))
        };
        run.iter().zip(signatures).filter_map(recall).collect::<Vec<_>>()
    });
    if listed_anew.iter().map(Vec::len).sum::<usize>() > STALE {
        index.notes.extend(listed_anew.into_iter().flatten());
        index.save(host);
    }
}
