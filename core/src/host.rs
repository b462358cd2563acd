//! All that the core asks of the outside world.
//!
//! Paths are relative to the root, with `/`. A configured journal, or a file that the caller
//! names, may also lie outside it or be absolute.

use crate::{Result, Timestamp, Zone, limits::Limit};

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

    /// A file's content; `None` if there is no such file.
    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>>;

    /// When each file arrived. Asked only for files that nothing else puts in order.
    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>>;
}

/// What a host knows without being asked for a file.
#[derive(Debug, Clone)]
pub struct Environment {
    pub now: Timestamp,
    /// Used unless `entry.toml` names a zone.
    pub zone: Zone,
    /// Whether the root is itself the journal, read with no configuration.
    pub bare: bool,
}

impl Environment {
    pub fn new(now: Timestamp, zone: Zone) -> Self {
        Self { now, zone, bare: false }
    }
}

pub trait Host: Files {
    fn environment(&self) -> Environment;

    /// Writes a new file, whole or not at all. Returns `false`, changing nothing, if it exists.
    fn create(&self, path: &str, content: &[u8]) -> Result<bool>;

    /// Writes a file, whole or not at all, in place of any that exists.
    fn replace(&self, path: &str, content: &[u8]) -> Result<()>;

    fn create_folder(&self, folder: &str) -> Result<()>;

    /// A path as a person would look for it.
    fn locate(&self, path: &str) -> String {
        path.to_owned()
    }

    /// Whether git would leave a file at this path out of a commit.
    fn is_ignored(&self, _path: &str) -> bool {
        false
    }

    /// How many threads are worth starting.
    fn threads(&self) -> usize {
        1
    }
}
