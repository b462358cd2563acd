//! Changing files.

use crate::base::Result;

/// Holds a lock until it is dropped.
pub type Guard = Box<dyn Send>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

pub trait Writer: Sync {
    /// Writes a new file, whole or not at all. Returns `false`, changing nothing, if it exists.
    fn create(&self, path: &str, content: &[u8]) -> Result<bool>;

    /// Writes a file, whole or not at all, in place of any that exists.
    fn replace(&self, path: &str, content: &[u8]) -> Result<()>;

    fn remove(&self, path: &str) -> Result<()>;

    fn create_folder(&self, folder: &str) -> Result<()>;

    /// Records, outside the project, that it may use the places to which these paths lead, and gives
    /// those places. With `None`, it forgets all.
    fn trust(&self, paths: Option<&[String]>) -> Result<Vec<String>>;

    /// Waits until no other process or thread writes to that ledger's repository.
    fn lock(&self, ledger: &str, access: Access) -> Result<Guard>;
}
