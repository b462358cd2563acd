//! Telling the host how far a long job has come.

use std::sync::atomic::{AtomicUsize, Ordering};

pub trait ProgressSink: Sync {
    /// Called now and then during a job that may be long. It is over when `done` reaches `total`.
    fn progress(&self, job: &str, done: usize, total: usize);

    /// Something that the user should hear of, and that is no part of an answer.
    fn notice(&self, text: &str);
}

pub(crate) struct Progress<'h> {
    host: &'h dyn ProgressSink,
    job: &'static str,
    total: usize,
    done: AtomicUsize,
}

impl<'h> Progress<'h> {
    pub fn new(host: &'h dyn ProgressSink, job: &'static str, total: usize) -> Self {
        Self { host, job, total, done: AtomicUsize::new(0) }
    }

    pub fn advance(&self, steps: usize) {
        let before = self.done.fetch_add(steps, Ordering::Relaxed);
        let percent = |done: usize| done as u64 * 100 / self.total.max(1) as u64;
        if percent(before + steps) > percent(before) {
            self.host.progress(self.job, before + steps, self.total);
        }
    }
}
