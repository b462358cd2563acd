//! When each line of a file was written.

use std::collections::HashSet;

use entry_core::Timestamp;
use gix::{Commit, ObjectId};

use super::{GitHistory, history::instant};

/// The outer `None` is for a tree that this clone lacks.
fn blob_in(commit: &Commit, path: &str) -> Option<Option<ObjectId>> {
    Some(commit.tree().ok()?.lookup_entry_by_path(path).ok()?.map(|entry| entry.object_id()))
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
        let walk = |dates: &mut Vec<Option<Timestamp>>, commit: Commit, blob: ObjectId| {
            let mut pending: Vec<usize> = (0..lines.len()).collect();
            let mut walks = vec![(commit.id, blob, take_present(blob, &mut pending)?)];
            pending.into_iter().for_each(|uncommitted| dates[uncommitted] = None);
            while let Some((id, blob, mut pending)) = walks.pop() {
                let commit = repository.find_commit(id).ok()?;
                let mut is_whole = !self.shallow.contains(&id);
                for parent in self.parents(&commit) {
                    let passed = match repository
                        .find_commit(parent)
                        .ok()
                        .and_then(|parent| blob_in(&parent, &path))
                    {
                        Some(None) => continue,
                        Some(Some(earlier)) if earlier == blob => {
                            Some((earlier, std::mem::take(&mut pending)))
                        }
                        earlier => earlier.flatten().and_then(|earlier| {
                            Some((earlier, take_present(earlier, &mut pending)?))
                        }),
                    };
                    is_whole &= passed.is_some();
                    walks.extend(
                        passed
                            .filter(|(_, lines)| !lines.is_empty())
                            .map(|(earlier, lines)| (parent, earlier, lines)),
                    );
                }
                let written = commit.author().ok().map(|author| instant(author.seconds()));
                pending.into_iter().filter(|_| is_whole).for_each(|line| dates[line] = written);
            }
            Some(())
        };
        // A line keeps this where its history breaks off.
        let mut dates = vec![Some(Timestamp::MIN); lines.len()];
        if let Ok(commit) = repository.find_commit(tip)
            && let Some(blob) = blob_in(&commit, &path)
        {
            walk(&mut dates, commit, blob?);
        }
        Some(dates)
    }
}
