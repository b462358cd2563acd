//! All the files of a repository, at any commit. These paths count from the repository's top.

use serde::{Deserialize, Serialize};

use crate::base::Result;

/// A file that differs between two commits, with the ids of its contents.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileChange {
    pub path: String,
    pub old: Option<String>,
    pub new: Option<String>,
    /// A link, a submodule or a skipped folder: nothing is known of what lies in it.
    pub is_opaque: bool,
}

pub trait Sources: Sync {
    /// One of the host's paths as the repository names it.
    fn place(&self, path: &str) -> Option<String>;

    /// In the order of their paths. With no `old`, all the files of `new`.
    fn difference(
        &self,
        old: Option<&str>,
        new: &str,
        skipped: &[String],
    ) -> Result<Vec<FileChange>>;

    /// `None` if it has more than `most` bytes, or this clone lacks it.
    fn content(&self, id: &str, most: usize) -> Option<Vec<u8>>;
}
