//! Changing files.

use super::remote::Remote;
use crate::base::Result;

/// Holds a lock until it is dropped.
pub type Guard = Box<dyn Send>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
}

/// Takes a long text part by part.
pub type Output<'o> = dyn FnMut(&str) -> Result<()> + 'o;

pub trait Writer: Sync {
    /// Writes a new file, whole or not at all. Returns `false`, changing nothing, if it exists.
    fn create(&self, path: &str, content: &[u8]) -> Result<bool>;

    /// Writes a file, whole or not at all, in place of any that exists.
    fn replace(&self, path: &str, content: &[u8]) -> Result<()>;

    /// The same for content that is too large to hold.
    fn replace_in_parts(
        &self,
        path: &str,
        write: &mut dyn FnMut(&mut Output) -> Result<()>,
    ) -> Result<()>;

    fn remove(&self, path: &str) -> Result<()>;

    fn create_folder(&self, folder: &str) -> Result<()>;

    /// Records, outside the project, that it may use the places to which these paths lead, and gives
    /// those places. With `None`, it forgets all.
    fn trust(&self, paths: Option<&[String]>) -> Result<Vec<String>>;

    /// Records that the repository of a folder may use its remote of that name. Gives its addresses if that is new.
    fn trust_remote(&self, folder: &str, name: &str) -> Result<Vec<String>>;

    /// That remote, or an error if there is none or the user has not trusted it.
    fn remote(&self, folder: &str, name: &str) -> Result<Box<dyn Remote + '_>>;

    /// Shows a file of a journal's ledger, by its path in there, to the repository's other worktrees.
    fn share(&self, journal: &str, name: &str, content: &[u8]) -> Result<()>;

    /// Notes that this checkout has added a file to a journal's ledger, as far as that can be done.
    fn note_written(&self, journal: &str, name: &str);

    /// Stops git from expiring the reflog in the repository of a folder. Says whether that changed anything.
    fn keep_reflog(&self, folder: &str) -> bool;

    /// Waits until no other process or thread writes to that ledger's repository, or fails with `Busy`.
    fn lock(&self, ledger: &str, access: Access) -> Result<Guard>;
}
