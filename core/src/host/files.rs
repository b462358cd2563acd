//! Reading files. Paths are relative to the root, with `/`. A configured journal, or a file that
//! the caller names, may also lie outside it or be absolute.

use crate::{
    base::{
        ContentHash, Result,
        limits::{self, Limit},
        path,
    },
    time::Timestamp,
};

/// How a file begins that stands for content in git LFS.
pub const LFS_POINTER: &str = "version https://git-lfs.github.com/spec/";

/// Changes whenever a file's content, or the set of names in a folder, does. Never zero.
pub type Signature = u64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChildKind {
    File,
    Folder,
    /// A symbolic link or a device, which is never opened.
    Link,
}

/// One name in a folder.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Child {
    pub name: String,
    pub kind: ChildKind,
}

/// A tree of files, as it is now or as it was.
pub trait Files: Sync {
    /// The names in a folder, in any order; `None` if there is no such folder.
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>>;

    /// For a host that can tell without listing what may be a very large folder.
    fn has_folder(&self, folder: &str) -> bool {
        matches!(self.list(folder), Ok(Some(_)))
    }

    fn has_file(&self, file: &str) -> Result<bool> {
        let siblings = self.list(path::parent(file))?.unwrap_or_default();
        Ok(siblings.iter().any(|sibling| sibling.name == path::file_name(file)))
    }

    /// A file's content; `None` if there is no such file.
    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>>;

    /// Enough of a file's start to tell its format.
    fn beginning(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.read(path, limits::BULK)
    }

    /// A file's hash. Receipts and bundles hold only this of a file that is merely watched, since
    /// its content may be a secret.
    fn hash(&self, path: &str) -> Option<String> {
        Some(ContentHash::of(&self.read(path, limits::BULK).ok()??).to_string())
    }

    /// When each file arrived. Asked only for files that nothing else puts in order.
    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>>;

    /// `None` where a further change could go unnoticed, so that the path has to be read.
    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        vec![None; paths.len()]
    }
}
