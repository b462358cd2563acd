//! Remembering the names in partitions' folders, for queries that need thousands of them.

use super::{catalog::Partition, contents::Contents};
use crate::{
    base::path,
    cache::{self, IndexKind, Outdated},
    host::{ReadHost, parallel},
};

/// Fewer folders than this are quicker to list than to look up.
const MANY: usize = 256;
const LISTINGS: IndexKind =
    IndexKind { name: "listings", outdated: Outdated::Tolerated, loose_files: 32 };

/// Fills in the contents of the partitions whose one folder has not changed since it was last listed.
pub(crate) fn recall(host: &dyn ReadHost, partitions: &[&Partition]) {
    let (unlisted, folders): (Vec<&Partition>, Vec<&str>) = partitions
        .iter()
        .filter_map(|partition| Some((*partition, partition.only_unlisted_folder()?)))
        .unzip();
    if unlisted.len() < MANY {
        return;
    }
    let signed = cache::signed(host, host, &folders);
    let index = cache::remembered(host, &LISTINGS, (), &signed, |number| {
        let contents = unlisted[number].contents(host);
        // A folder's signature says nothing about its subfolders, so it gets an empty note.
        let is_plain = !contents.has_subfolder && contents.problems.is_empty();
        let names =
            contents.files.iter().filter(|_| is_plain).map(|file| path::file_name(&file.path));
        Some(names.collect::<Vec<_>>().join("/").into_bytes())
    });
    parallel::map(host, &Vec::from_iter(0..unlisted.len()), 64, |&number| {
        if let Some(Ok(names)) =
            index.note(number).filter(|names| !names.is_empty()).map(str::from_utf8)
        {
            let files = names.split('/').map(|name| path::join(folders[number], name).into());
            unlisted[number]
                .set_contents(Contents { files: files.collect(), ..Contents::default() });
        }
    });
}
