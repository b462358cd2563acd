//! All that the core asks of the outside world.
//!
//! Paths are relative to the root, with `/`. A configured journal, or a file that the caller
//! names, may also lie outside it or be absolute.

use std::sync::Arc;

pub use crate::bundle::{Testimony, witness::Witness};
use crate::{
    Result, Timestamp, Zone,
    history::History,
    ledger::content_hash,
    limits::{self, Limit},
};

/// Bytes that may be mapped from a file.
pub type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Holds a lock until it is dropped.
pub type Guard = Box<dyn Send>;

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

    /// A file's content; `None` if there is no such file.
    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>>;

    /// A file's hash. Receipts and bundles hold only this of a file that is merely watched, since
    /// its content may be a secret.
    fn hash(&self, path: &str) -> Option<String> {
        Some(content_hash(&self.read(path, limits::BULK).ok()??).to_string())
    }

    /// When each file arrived. Asked only for files that nothing else puts in order.
    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>>;

    /// `None` where a further change could go unnoticed, so that the path has to be read.
    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        vec![None; paths.len()]
    }
}

/// What a host knows without being asked for a file.
#[derive(Debug, Clone)]
pub struct Environment {
    pub now: Timestamp,
    /// Used unless `entry.toml` names a zone.
    pub zone: Zone,
    /// Whether the root is itself the journal, read with no configuration.
    pub bare: bool,
    /// Who writes, unless a request says.
    pub agent: Option<String>,
}

impl Environment {
    pub fn new(now: Timestamp, zone: Zone) -> Self {
        Self { now, zone, bare: false, agent: None }
    }
}

/// Named bytes that are kept between runs, if all goes well. Failures to write are not reported.
pub trait Cache: Sync {
    fn read(&self, name: &str) -> Option<Bytes>;
    fn write(&self, name: &str, content: &[u8]);
    fn remove(&self, name: &str);
    /// Removes the unused names that are too old to be another process's work in progress.
    fn remove_abandoned(&self, is_unused: &dyn Fn(&str) -> bool);
    /// Forgets everything.
    fn discard(&self);
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

/// A folder that all the worktrees of a journal's repository can see.
#[derive(Debug, Clone)]
pub struct SharedFolder {
    pub path: String,
    pub has_other_users: bool,
}

pub trait Threads: Sync {
    /// How many threads are worth starting.
    fn threads(&self) -> usize {
        1
    }

    /// The processor that this thread runs on, where the system tells.
    fn processor(&self) -> Option<usize> {
        None
    }

    /// Moves this thread off that processor.
    fn leave(&self, _processor: usize) {}
}

pub trait Host: Files + Threads {
    fn environment(&self) -> Environment;

    /// Writes a new file, whole or not at all. Returns `false`, changing nothing, if it exists.
    fn create(&self, path: &str, content: &[u8]) -> Result<bool>;

    /// Writes a file, whole or not at all, in place of any that exists.
    fn replace(&self, path: &str, content: &[u8]) -> Result<()>;

    fn remove(&self, path: &str) -> Result<()>;

    fn create_folder(&self, folder: &str) -> Result<()>;

    /// Waits until no other process or thread writes to that ledger's repository.
    fn lock(&self, _ledger: &str, _access: Access) -> Result<Guard> {
        Ok(Box::new(()))
    }

    fn shared_folder(&self, _journal: &str) -> Option<SharedFolder> {
        None
    }

    /// The history of the repository that holds a folder; `None` if none does.
    fn history(&self, _folder: &str) -> Result<Option<Box<dyn History + '_>>> {
        Ok(None)
    }

    fn cache(&self) -> Option<&dyn Cache> {
        None
    }

    /// Set while a query runs that is to get a receipt.
    fn witness(&self) -> Option<&Witness> {
        None
    }

    /// Set while a receipt is replayed.
    fn testimony(&self) -> Option<&Testimony> {
        None
    }

    /// Called now and then during a job that may be long. It is over when `done` reaches `total`.
    fn progress(&self, _job: &str, _done: usize, _total: usize) {}

    /// A path as a person would look for it.
    fn locate(&self, path: &str) -> String {
        path.to_owned()
    }

    /// Whether a link takes a path out of a folder that it seems to lie in.
    fn leads_out_of(&self, _folder: &str, _path: &str) -> bool {
        false
    }

    /// Whether git would leave a file at this path out of a commit.
    fn is_ignored(&self, _path: &str) -> bool {
        false
    }
}
