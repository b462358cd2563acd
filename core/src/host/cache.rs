//! Where indexes are kept between runs.

use std::{
    any::Any,
    ops::Range,
    sync::{Arc, OnceLock},
};

/// Bytes that may be fetched from a file as they are asked for.
pub trait Stored: Send + Sync {
    fn size(&self) -> usize;

    /// `None` if they are not there, or no longer.
    fn part(&self, range: Range<usize>) -> Option<&[u8]>;

    /// The same for a caller that keeps them.
    fn copy(&self, range: Range<usize>) -> Option<Vec<u8>> {
        self.part(range).map(Vec::from)
    }

    fn whole(&self) -> Option<&[u8]> {
        self.part(0..self.size())
    }
}

impl Stored for Vec<u8> {
    fn size(&self) -> usize {
        self.len()
    }

    fn part(&self, range: Range<usize>) -> Option<&[u8]> {
        self.get(range)
    }
}

pub type Bytes = Arc<dyn Stored>;

/// A place in the memory of a server.
pub type Resident = Arc<OnceLock<Box<dyn Any + Send + Sync>>>;

/// Named bytes that are kept between runs, if all goes well. Failures to write are not reported.
pub trait Cache: Sync {
    fn read(&self, name: &str) -> Option<Bytes>;
    fn write(&self, name: &str, content: &[u8]);
    fn remove(&self, name: &str);
    /// Removes the unused names that are too old to be another process's work in progress.
    fn remove_abandoned(&self, is_unused: &dyn Fn(&str) -> bool);
    /// The same place as last time if `key` is the same and nothing has changed in some folders, or in those
    /// below them that `enters`; else an empty one. `None` if a change could go unnoticed.
    fn resident(
        &self,
        key: u64,
        folders: &[&str],
        enters: &dyn Fn(&str) -> bool,
    ) -> Option<Resident>;
    /// Forgets everything.
    fn discard(&self);
    /// The same for the caches of other worktrees and roots too, which may hold the same text.
    fn discard_all(&self);
}
