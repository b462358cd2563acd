//! When each line of a file was written.

use std::collections::HashSet;

use entry_core::Timestamp;
use gix::{Commit, ObjectId};

use super::{GitHistory, history::instant};

fn blob_in(commit: &Commit, path: &str) -> Option<ObjectId> {
    Some(commit.tree().ok()?.lookup_entry_by_path(path).ok()??.object_id())
}

impl GitHistory {
    /// The author date of the commit that brought each line. Lines are followed by their text, so
    /// moving or indenting one does not make it new. `None` if the commit lacks the file.
    pub(super) fn blame(
        &self,
        tip: ObjectId,
        path: &str,
        lines: &[&str],
    ) -> Option<Vec<Option<Timestamp>>> {
        let repository = self.repository.to_thread_local();
        let path = self.location.relative(&self.root.join(path))?;
        // Moves the lines that a version has out of `pending`.
        let take_present = |blob: ObjectId, pending: &mut Vec<usize>| -> Option<Vec<usize>> {
            let blob = repository.find_blob(blob).ok()?;
            let text = String::from_utf8_lossy(&blob.data);
            let present: HashSet<&str> =
                text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim).collect();
            Some(pending.extract_if(.., |line| present.contains(lines[*line].trim())).collect())
        };
        let commit = repository.find_commit(tip).ok()?;
        let blob = blob_in(&commit, &path)?;
        let mut dates = vec![None; lines.len()];
        let mut pending: Vec<usize> = (0..lines.len()).collect();
        let mut walks = vec![(commit, blob, take_present(blob, &mut pending)?)];
        while let Some((commit, blob, mut pending)) = walks.pop() {
            // A shallow clone ends at a commit whose parent is not there.
            for parent in commit.parent_ids().filter_map(|id| repository.find_commit(id).ok()) {
                let Some(earlier) = blob_in(&parent, &path) else { continue };
                let passed = if earlier == blob {
                    std::mem::take(&mut pending)
                } else {
                    take_present(earlier, &mut pending)?
                };
                walks.extend((!passed.is_empty()).then_some((parent, earlier, passed)));
            }
            let written = commit.author().ok().map(|author| instant(author.seconds()));
            pending.into_iter().for_each(|line| dates[line] = written);
        }
        Some(dates)
    }
}
