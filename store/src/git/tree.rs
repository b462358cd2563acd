//! The files of one commit.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, PoisonError},
};

use entry_core::{
    Error, Result, Timestamp,
    host::{Child, ChildKind, Files, LFS_POINTER, Signature},
    limits::Limit,
    path,
};
use gix::{ObjectId, Repository, object::tree::EntryKind};

use super::{GitHistory, git_error, handles::Handles};
use crate::files::Folder;

/// A folder's children by name, in order.
type Listing = Arc<[(Child, ObjectId)]>;

pub(super) struct GitTree {
    history: GitHistory,
    commit: ObjectId,
    top: ObjectId,
    /// By their path as the core gives it.
    folders: Mutex<HashMap<String, Option<Listing>>>,
    handles: Handles,
}

impl GitTree {
    pub fn of(history: GitHistory, commit: ObjectId) -> Result<Self> {
        let repository = history.repository.to_thread_local();
        let top = repository
            .find_commit(commit)
            .map_err(git_error)?
            .tree_id()
            .map_err(git_error)?
            .detach();
        Ok(Self { history, commit, top, folders: Mutex::default(), handles: Handles::default() })
    }

    fn with_repository<T>(&self, work: impl FnOnce(&Repository) -> T) -> T {
        self.handles.with(&self.history.repository, work)
    }

    fn children(&self, tree: ObjectId) -> Result<Listing> {
        self.with_repository(|repository| {
            let mut children = Vec::new();
            for found in repository.find_tree(tree).map_err(git_error)?.iter() {
                let found = found.map_err(git_error)?;
                let kind = match found.mode().kind() {
                    EntryKind::Tree => ChildKind::Folder,
                    EntryKind::Blob | EntryKind::BlobExecutable => ChildKind::File,
                    EntryKind::Link | EntryKind::Commit => ChildKind::Link,
                };
                children
                    .push((Child { name: found.filename().to_string(), kind }, found.object_id()));
            }
            children.sort_unstable();
            Ok(children.into())
        })
    }

    fn folder(&self, folder: &str) -> Result<Option<Listing>> {
        let folders = || self.folders.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = folders().get(folder) {
            return Ok(known.clone());
        }
        let is_plain = !matches!(path::file_name(folder), "" | "..") && folder.contains('/');
        let listing = match if is_plain { self.find(folder)? } else { None } {
            Some((ChildKind::Folder, tree)) => Some(self.children(tree)?),
            _ => self.folder_by_real_path(folder)?,
        };
        folders().insert(folder.to_owned(), listing.clone());
        Ok(listing)
    }

    /// For a folder that a link or `..` leads to, such as a journal's own.
    fn folder_by_real_path(&self, folder: &str) -> Result<Option<Listing>> {
        let Some(inside) = self.history.location.relative(&self.history.root.join(folder)) else {
            return Ok(None);
        };
        let mut listing = self.children(self.top)?;
        for name in inside.split('/').filter(|name| !name.is_empty()) {
            let Some((ChildKind::Folder, tree)) = child_named(&listing, name) else {
                return Ok(None);
            };
            listing = self.children(tree)?;
        }
        Ok(Some(listing))
    }

    /// What a pointer of git LFS stands for. Any other content is itself.
    fn through_lfs(&self, content: Vec<u8>, limit: Limit) -> Result<Vec<u8>> {
        let pointer =
            content.starts_with(LFS_POINTER.as_bytes()).then(|| String::from_utf8_lossy(&content));
        let id = pointer
            .as_deref()
            .and_then(|pointer| pointer.lines().find_map(|line| line.strip_prefix("oid sha256:")));
        let Some(id) =
            id.filter(|id| id.len() == 64 && id.bytes().all(|byte| byte.is_ascii_hexdigit()))
        else {
            return Ok(content);
        };
        let objects = Folder(self.history.location.common_dir.join("lfs/objects"));
        objects.read(&format!("{}/{}/{id}", &id[..2], &id[2..4]), limit)?.ok_or_else(|| {
            git_error("git LFS has not fetched that version")
                .hint("`git lfs fetch --all` brings it.")
        })
    }

    fn find(&self, path: &str) -> Result<Option<(ChildKind, ObjectId)>> {
        Ok(self
            .folder(path::parent(path))?
            .and_then(|listing| child_named(&listing, path::file_name(path))))
    }
}

fn child_named(listing: &Listing, name: &str) -> Option<(ChildKind, ObjectId)> {
    let (child, id) =
        &listing[listing.binary_search_by(|(child, _)| child.name.as_str().cmp(name)).ok()?];
    Some((child.kind, *id))
}

impl Files for GitTree {
    fn has_file(&self, file: &str) -> Result<bool> {
        Ok(self.find(file)?.is_some())
    }

    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        Ok(self
            .folder(folder)?
            .map(|listing| listing.iter().map(|(child, _)| child.clone()).collect()))
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        let Some((ChildKind::File, blob)) = self.find(path)? else { return Ok(None) };
        let content = self.with_repository(|repository| {
            Ok::<_, Error>(repository.find_blob(blob).map_err(git_error)?.take_data())
        });
        let content = content
            .and_then(|content| self.through_lfs(content, limit))
            .map_err(|error| error.within(path))?;
        limit.check(content.len() as u64).map_err(|error| error.within(path))?;
        Ok(Some(content))
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        self.history.first_commits(self.commit, paths, "past")
    }

    /// An object's id, so a folder's signature covers all that lies below it.
    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        let signature = |path: &&str| {
            Some(
                Signature::from_le_bytes(*self.find(path).ok()??.1.as_bytes().first_chunk()?)
                    .max(1),
            )
        };
        paths.iter().map(signature).collect()
    }
}
