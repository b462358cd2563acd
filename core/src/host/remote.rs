//! The reference on a git remote that holds the marks of every clone.

use crate::base::Result;

/// While it lives, no other process of the clone uses the remote.
pub trait Remote {
    /// The commit that the reference had when it was last seen.
    fn last(&self) -> Result<Option<String>>;

    /// Asks the remote, after which `last` is what it said.
    fn fetch(&self) -> Result<()>;

    /// Moves the reference from `last` to a commit that adds these files. It fails if another has moved it.
    fn push(&self, last: Option<&str>, files: &[(String, Vec<u8>)]) -> Result<()>;
}
