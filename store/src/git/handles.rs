//! Handles to one repository for several threads. Each has its own cache of delta bases, worth keeping.

use std::sync::{Mutex, PoisonError};

use gix::{Repository, ThreadSafeRepository};

#[derive(Default)]
pub(super) struct Handles(Mutex<Vec<Repository>>);

impl Handles {
    pub fn with<T>(&self, shared: &ThreadSafeRepository, work: impl FnOnce(&Repository) -> T) -> T {
        let idle = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let repository = idle().pop().unwrap_or_else(|| shared.to_thread_local());
        let result = work(&repository);
        idle().push(repository);
        result
    }
}
