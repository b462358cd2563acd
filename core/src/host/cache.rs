//! Where indexes are kept between runs.

use std::sync::Arc;

/// Bytes that may be mapped from a file.
pub type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Named bytes that are kept between runs, if all goes well. Failures to write are not reported.
pub trait Cache: Sync {
    fn read(&self, name: &str) -> Option<Bytes>;
    fn write(&self, name: &str, content: &[u8]);
    fn remove(&self, name: &str);
    /// Removes the unused names that are too old to be another process's work in progress.
    fn remove_abandoned(&self, is_unused: &dyn Fn(&str) -> bool);
    /// Forgets everything.
    fn discard(&self);
    /// The same for the caches of other worktrees and roots too, which may hold the same text.
    fn discard_all(&self);
}
