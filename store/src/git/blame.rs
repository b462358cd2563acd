//! When each line of a file was written.

use std::collections::HashSet;

use entry_core::{Timestamp, path};
use gix::{Commit, ObjectId};

use super::{GitHistory, history::instant};

/// The outer `None` is for a tree that this clone lacks.
fn blob_in(commit: &Commit, path: &str) -> Option<Option<ObjectId>> {
    Some(commit.tree().ok()?.lookup_entry_by_path(path).ok()?.map(|entry| entry.object_id()))
}

/// The Markdown files that a commit changes or removes beside a path, as its parent had them. When
/// CLAUDE.md becomes AGENTS.md, the lines are no newer for that.
fn left_beside(commit: &Commit, parent: &Commit, path: &str) -> Vec<(String, ObjectId)> {
    let folder = path::parent(path);
    let siblings = || {
        let mut tree = parent.tree().ok()?;
        if !folder.is_empty() {
            tree = tree.lookup_entry_by_path(folder).ok()??.object().ok()?.try_into_tree().ok()?;
        }
        let files = tree.iter().flatten().filter(|child| child.filename().ends_with(b".md"));
        let named =
            |name: String| if folder.is_empty() { name } else { format!("{folder}/{name}") };
        Some(files.map(|file| (named(file.filename().to_string()), file.object_id())).collect())
    };
    let mut left: Vec<(String, ObjectId)> = siblings().unwrap_or_default();
    left.retain(|(path, blob)| blob_in(commit, path) != Some(Some(*blob)));
    left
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
            let mut walks =
                vec![(commit.id, path.clone(), blob, take_present(blob, &mut pending)?)];
            pending.into_iter().for_each(|uncommitted| dates[uncommitted] = None);
            while let Some((id, path, blob, mut pending)) = walks.pop() {
                let commit = repository.find_commit(id).ok()?;
                let mut is_whole = !self.shallow.contains(&id);
                for parent in self.parents(&commit) {
                    let found = repository.find_commit(parent).ok();
                    let earlier = found.and_then(|parent| {
                        Some(match blob_in(&parent, &path)? {
                            Some(earlier) => vec![(path.clone(), earlier)],
                            None => left_beside(&commit, &parent, &path),
                        })
                    });
                    is_whole &= earlier.is_some();
                    for (path, earlier) in earlier.unwrap_or_default() {
                        let passed = match earlier == blob {
                            true => Some(std::mem::take(&mut pending)),
                            false => take_present(earlier, &mut pending),
                        };
                        is_whole &= passed.is_some();
                        let passed = passed.filter(|lines| !lines.is_empty());
                        walks.extend(passed.map(|lines| (parent, path, earlier, lines)));
                    }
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
