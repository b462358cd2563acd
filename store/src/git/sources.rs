//! The files in which two commits differ, and their contents.

use std::collections::BTreeMap;

use entry_core::{
    Result,
    host::{FileChange, Sources},
    limits,
};
use gix::{ObjectId, Repository, bstr::BStr, objs::tree::EntryRef};

use super::{GitHistory, git_error, handles::Handles};

pub(super) struct GitSources<'h> {
    history: &'h GitHistory,
    handles: Handles,
}

impl<'h> GitSources<'h> {
    pub fn of(history: &'h GitHistory) -> Self {
        Self { history, handles: Handles::default() }
    }
}

/// Adds what differs between two versions of a folder, whose path ends in `/` or is empty.
fn compare(
    repository: &Repository,
    (folder, trees): (&str, [Option<ObjectId>; 2]),
    skipped: &[String],
    found: &mut Vec<FileChange>,
) -> Result<()> {
    let [old, new] = trees.map(|id| id.map(|id| repository.find_tree(id)).transpose());
    let trees = [old.map_err(git_error)?, new.map_err(git_error)?];
    let mut children: BTreeMap<&BStr, [Option<EntryRef>; 2]> = BTreeMap::new();
    for (side, tree) in trees.iter().enumerate() {
        let Some(tree) = tree else { continue };
        for child in tree.decode().map_err(git_error)?.entries {
            children.entry(child.filename).or_default()[side] = Some(child);
        }
    }
    for (name, sides) in children {
        if sides[0].map(|old| old.oid) == sides[1].map(|new| new.oid) {
            continue;
        }
        let path = format!("{folder}{name}");
        let is_entered = !skipped.contains(&path) && folder.matches('/').count() < limits::NESTING;
        let is_folder = |child: &EntryRef| is_entered && child.mode.is_tree();
        let folders = sides.map(|side| Some(side.filter(is_folder)?.oid.to_owned()));
        if folders != [None, None] {
            compare(repository, (&format!("{path}/"), folders), skipped, found)?;
        }
        let files = sides.map(|side| side.filter(|child| !is_folder(child)));
        if let Some(latest) = files[1].or(files[0]) {
            let [old, new] = files.map(|side| Some(side?.oid.to_string()));
            found.push(FileChange { path, old, new, is_opaque: !latest.mode.is_blob() });
        }
    }
    Ok(())
}

impl Sources for GitSources<'_> {
    fn place(&self, path: &str) -> Option<String> {
        self.history.location.relative(&self.history.root.join(path))
    }

    fn difference(
        &self,
        old: Option<&str>,
        new: &str,
        skipped: &[String],
    ) -> Result<Vec<FileChange>> {
        self.handles.with(&self.history.repository, |repository| {
            let tree_of = |commit: &str| -> Result<ObjectId> {
                let id: ObjectId = commit.parse().map_err(git_error)?;
                let commit = repository.find_commit(id).map_err(git_error)?;
                Ok(commit.tree_id().map_err(git_error)?.detach())
            };
            let (trees, mut found) =
                ([old.map(tree_of).transpose()?, Some(tree_of(new)?)], Vec::new());
            compare(repository, ("", trees), skipped, &mut found)?;
            found.sort_unstable_by(|a, b| a.path.cmp(&b.path));
            Ok(found)
        })
    }

    fn content(&self, id: &str, most: usize) -> Option<Vec<u8>> {
        let id: ObjectId = id.parse().ok()?;
        self.handles.with(&self.history.repository, |repository| {
            (repository.find_header(id).ok()?.size() <= most as u64).then_some(())?;
            Some(repository.find_blob(id).ok()?.take_data())
        })
    }
}
