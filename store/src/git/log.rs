//! The commits of a stretch of time, with their messages.

use std::collections::HashSet;

use entry_core::{
    Result,
    host::{Commit, CommitRange},
};
use gix::ObjectId;

use super::{GitHistory, git_error, history::instant};

/// In bytes. The rest of a longer message is a pasted log.
const LONGEST_MESSAGE: usize = 16 << 10;

impl GitHistory {
    pub(super) fn commits_in(&self, range: CommitRange) -> Result<Vec<Commit>> {
        let mut repository = self.repository.to_thread_local();
        repository.object_cache_size_if_unset(1 << 20);
        let folders: Vec<String> = range
            .journals
            .iter()
            .filter_map(|folder| self.location.relative(&self.root.join(folder)))
            .collect();
        let journals_in = |commit: &gix::Commit| -> Vec<Option<ObjectId>> {
            let folder_id = |folder: &String| match folder.as_str() {
                "" => Some(commit.tree_id().ok()?.detach()),
                folder => {
                    Some(commit.tree().ok()?.lookup_entry(folder.split('/')).ok()??.object_id())
                }
            };
            folders.iter().map(folder_id).collect()
        };
        let tip = range.tip.map(|tip| tip.parse().map_err(git_error)).transpose()?;
        let mut waiting = Vec::from_iter(tip.map_or_else(|| self.head(), |tip| Ok(Some(tip)))?);
        let (mut found, mut met) = (Vec::new(), HashSet::new());
        while let Some(id) = waiting.pop() {
            if !met.insert(id) {
                continue;
            }
            let commit = repository.find_commit(id).map_err(git_error)?;
            let committed = instant(commit.time().map_err(git_error)?.seconds);
            if committed < range.since {
                continue;
            }
            let parents: Vec<ObjectId> =
                commit.parent_ids().map(|parent| parent.detach()).collect();
            let before = parents.first().and_then(|parent| repository.find_commit(*parent).ok());
            let message = commit.message_raw_sloppy();
            found.push(Commit {
                id: id.to_string(),
                parents: parents.iter().map(ObjectId::to_string).collect(),
                authored: instant(commit.author().map_err(git_error)?.seconds()),
                committed,
                message: String::from_utf8_lossy(&message[..message.len().min(LONGEST_MESSAGE)])
                    .into_owned(),
                changes_journal: before.map(|before| journals_in(&before))
                    != Some(journals_in(&commit)),
            });
            waiting.extend(self.parents(&commit));
        }
        Ok(found)
    }
}
