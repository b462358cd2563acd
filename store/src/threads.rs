//! How many threads to start, and on which processors.

use std::sync::LazyLock;

use entry_core::host::Threads;

use crate::Store;

static COUNT: LazyLock<usize> = LazyLock::new(|| {
    std::thread::available_parallelism().map_or(1, |threads| threads.get().min(8))
});

impl Threads for Store {
    fn threads(&self) -> usize {
        *COUNT
    }

    #[cfg(target_os = "linux")]
    fn processor(&self) -> Option<usize> {
        Some(rustix::thread::sched_getcpu())
    }

    /// Linux can leave a new thread queued behind its parent for longer than most of our jobs take.
    #[cfg(target_os = "linux")]
    fn leave(&self, processor: usize) {
        use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};
        if sched_getcpu() == processor
            && processor < CpuSet::MAX_CPU
            && let Ok(allowed) = sched_getaffinity(None)
        {
            let mut others = allowed;
            others.unset(processor);
            let _ =
                sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
        }
    }
}
