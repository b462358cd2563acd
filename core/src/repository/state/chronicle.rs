//! The commits that lead up to the present, each with the files that it changed.

use std::{cmp::Reverse, collections::BTreeMap};

use rustc_hash::FxHashMap;

use super::{Layout, Paths, layout::inside, quote};
use crate::{
    base::Evidence,
    cache,
    host::{Commit, FileChange, ReadHost, Sources, parallel},
    repository::Baseline,
};

/// How many of the newest commits are read.
const MOST_COMMITS: usize = 10_000;
/// Up to this many versions of a file are read one by one.
const FEW_CHANGES: usize = 32;

pub(crate) struct Revision {
    pub commit: Commit,
    /// None for a merge, whose changes are those of other commits.
    pub changes: Vec<FileChange>,
}

impl Revision {
    pub fn subject(&self) -> &str {
        self.commit.message.lines().next().unwrap_or_default()
    }

    pub fn cite(&self) -> Evidence {
        quote(&format!("commit:{}", self.commit.id), 1, self.subject())
    }
}

pub(crate) struct Chronicle {
    /// The tip, then newest first.
    pub revisions: Vec<Revision>,
    /// What was once there, and is no longer.
    pub former: Paths,
    /// For each file, the revisions that changed it and the place of that change.
    touches: BTreeMap<String, Vec<(usize, usize)>>,
    /// How many commits could not be read, or were too many.
    pub unread: usize,
    /// Whether this clone has all of them.
    pub is_whole: bool,
}

impl Chronicle {
    /// `key` tells repositories apart in the cache.
    pub fn of(
        (host, sources): (&dyn ReadHost, &dyn Sources),
        mut commits: Vec<Commit>,
        (layout, skipped): (&Layout, &[String]),
        key: &str,
    ) -> Self {
        commits[1..].sort_by_key(|commit| Reverse(commit.committed));
        let surplus = commits.drain(MOST_COMMITS.min(commits.len())..).count();
        let name = cache::name("changes", (key, skipped));
        let mut known: FxHashMap<String, Vec<FileChange>> =
            host.cache().and_then(|cache| cache::read_value(cache, &name)).unwrap_or_default();
        let is_new = |commit: &&Commit| commit.parents.len() < 2 && !known.contains_key(&commit.id);
        let new: Vec<&Commit> = commits.iter().filter(is_new).collect();
        let read = parallel::map(host, &new, 64, |commit| {
            let parent = commit.parents.first().map(String::as_str);
            Some((commit.id.clone(), sources.difference(parent, &commit.id, skipped).ok()?))
        });
        let lacking = read.iter().filter(|changes| changes.is_none()).count();
        known.extend(read.into_iter().flatten());
        // A few are quicker to read again than the whole is to write.
        if let Some(cache) = host.cache().filter(|_| new.len() > 32) {
            cache::write_value(cache, &name, &known);
        }
        let revision = |commit: Commit| Revision {
            changes: known.remove(&commit.id).unwrap_or_default(),
            commit,
        };
        let revisions: Vec<Revision> = commits.into_iter().map(revision).collect();
        let mut touches: FxHashMap<&str, Vec<_>> = FxHashMap::default();
        for (at, revision) in revisions.iter().enumerate() {
            for (place, change) in revision.changes.iter().enumerate() {
                touches.entry(&change.path).or_default().push((at, place));
            }
        }
        let touches: BTreeMap<String, _> =
            touches.into_iter().map(|(path, places)| (path.to_owned(), places)).collect();
        let former = Paths::of(touches.keys().map(String::as_str), |path| !layout.paths.has(path));
        Self { revisions, former, touches, unread: surplus + lacking, is_whole: lacking == 0 }
    }

    /// All that were ever changed.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.touches.keys().map(String::as_str)
    }

    /// The changes to a file, or to the files in a folder, newest first.
    pub fn changes_to(&self, path: &str) -> Vec<(&Revision, &FileChange)> {
        let lists = self.touches.get(path).into_iter();
        let mut places: Vec<_> =
            lists.chain(inside(&self.touches, path).map(|(_, list)| list)).flatten().collect();
        places.sort_unstable();
        let change = |&(at, place): &(usize, usize)| {
            (&self.revisions[at], &self.revisions[at].changes[place])
        };
        places.into_iter().map(change).collect()
    }

    /// The commit that took away a file, or the last file of a folder.
    pub fn removal(&self, path: &str) -> Option<&Revision> {
        let mut changes = self.changes_to(path).into_iter();
        changes.find(|(_, change)| change.new.is_none()).map(|(revision, _)| revision)
    }

    /// The newest change to a file before which something held of its content, and after which not.
    pub fn ending(&self, path: &str, holds: impl Fn(&str) -> bool) -> Option<&Revision> {
        self.ending_after(path, None, holds)
    }

    /// The same, given a content of which it holds. If that is many changes back, they are bisected,
    /// which may give an earlier ending of something that came and went.
    pub fn ending_after(
        &self,
        path: &str,
        holding: Option<&str>,
        holds: impl Fn(&str) -> bool,
    ) -> Option<&Revision> {
        let held = |id: &Option<String>| id.as_deref().is_some_and(&holds);
        let changes = self.changes_to(path);
        let back = changes.iter().position(|(_, change)| change.old.as_deref() == holding);
        let newer = back.filter(|back| holding.is_some() && *back > FEW_CHANGES).unwrap_or(0);
        let first = changes[..newer].partition_point(|(_, change)| !held(&change.old));
        let mut older = changes[first..].iter();
        older
            .find(|(_, change)| held(&change.old) && !held(&change.new))
            .map(|(revision, _)| *revision)
    }

    /// The place of the commit at which a line was confirmed or written, else of the last one by then.
    pub fn at(&self, Baseline { time, confirmed }: &Baseline) -> usize {
        let Some(time) = *time else { return 0 };
        let find = |holds: &dyn Fn(&Revision) -> bool| self.revisions.iter().position(holds);
        let writes_prose = |revision: &Revision| {
            revision.commit.authored == time
                && revision.changes.iter().any(|change| change.path.ends_with(".md"))
        };
        find(&|revision| confirmed.as_ref() == Some(&revision.commit.id))
            .or_else(|| find(&writes_prose))
            .or_else(|| find(&|revision| revision.commit.committed <= time))
            .unwrap_or(self.revisions.len() - 1)
    }
}
