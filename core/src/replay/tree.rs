//! A tree of files in memory.

use std::{collections::BTreeSet, sync::Arc};

use rustc_hash::FxHashMap;

use crate::{
    base::{Code, ContentHash, Error, Result, limits::Limit, path},
    host::{Child, ChildKind, Files, Signature},
    time::Timestamp,
};

#[derive(Debug, Clone)]
pub(crate) enum Content {
    Bytes(Arc<[u8]>, Signature),
    Hash(String),
    Unreadable(String),
    Link,
}

#[derive(Debug, Clone)]
pub(crate) struct MemoryFile {
    pub content: Content,
    pub arrived: Option<Timestamp>,
}

impl Content {
    pub fn of(bytes: Arc<[u8]>) -> Self {
        let signature = xxhash_rust::xxh3::xxh3_64(&bytes).max(1);
        Self::Bytes(bytes, signature)
    }

    pub fn kind(&self) -> ChildKind {
        if matches!(self, Self::Link) { ChildKind::Link } else { ChildKind::File }
    }

    pub fn signature(&self) -> Option<Signature> {
        if let Self::Bytes(_, signature) = self { Some(*signature) } else { None }
    }

    pub fn hash(&self) -> Option<String> {
        match self {
            Self::Bytes(bytes, _) => Some(ContentHash::of(bytes).to_string()),
            Self::Hash(hash) => Some(hash.clone()),
            Self::Unreadable(_) | Self::Link => None,
        }
    }

    pub fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        match self {
            Self::Bytes(bytes, _) => limit
                .check(bytes.len() as u64)
                .map(|()| Some(bytes.to_vec()))
                .map_err(|error| error.within(path)),
            Self::Unreadable(cause) => Err(Error::new(Code::Io, cause)),
            Self::Hash(_) => Err(Error::new(Code::Io, format!("only the hash of {path} is known"))),
            Self::Link => Ok(None),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(crate) struct MemoryTree {
    pub files: FxHashMap<String, MemoryFile>,
    folders: FxHashMap<String, BTreeSet<Child>>,
}

impl MemoryTree {
    pub fn insert(&mut self, path: &str, file: MemoryFile) {
        self.link(path, file.content.kind());
        self.files.insert(path.to_owned(), file);
    }

    pub fn remove(&mut self, path: &str) {
        self.files.remove(path);
        if let Some(children) = self.folders.get_mut(path::parent(path)) {
            children.retain(|child| child.name != path::file_name(path));
        }
    }

    pub fn insert_folder(&mut self, folder: &str) {
        self.folders.entry(folder.to_owned()).or_default();
        self.link(folder, ChildKind::Folder);
    }

    pub fn children(&self, folder: &str) -> impl Iterator<Item = &Child> + use<'_> {
        self.folders.get(folder).into_iter().flatten()
    }

    /// Makes a name appear in its folder, and that folder in its own.
    fn link(&mut self, mut path: &str, mut kind: ChildKind) {
        // A child with no name would be its own folder, and a walk would never end.
        while !path::file_name(path).is_empty() {
            let child = Child { name: path::file_name(path).to_owned(), kind };
            (path, kind) = (path::parent(path), ChildKind::Folder);
            if !self.folders.entry(path.to_owned()).or_default().insert(child) {
                break;
            }
        }
    }
}

impl Files for MemoryTree {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        Ok((folder.is_empty() || self.folders.contains_key(folder))
            .then(|| self.children(folder).cloned().collect()))
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        self.files.get(path).map_or(Ok(None), |file| file.content.read(path, limit))
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        paths.iter().map(|path| self.files.get(*path)?.arrived).collect()
    }

    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        paths.iter().map(|path| self.files.get(*path)?.content.signature()).collect()
    }
}
