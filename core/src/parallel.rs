//! Work spread over threads that end with the call, so that a process can still fork.

use std::sync::atomic::{AtomicUsize, Ordering};

pub(crate) use crate::host::Threads;

/// Maps `items` in order. Threads take `batch` items at a time, and one batch starts none.
pub(crate) fn map<'a, T: Sync, U: Send>(
    host: &dyn Threads,
    items: &'a [T],
    batch: usize,
    work: impl Fn(&'a T) -> U + Sync,
) -> Vec<U> {
    if cfg!(target_family = "wasm") || items.len() <= batch {
        return items.iter().map(work).collect();
    }
    let taken = AtomicUsize::new(0);
    let drain = || {
        let mut done: Vec<(usize, Vec<U>)> = Vec::new();
        loop {
            let index = taken.fetch_add(1, Ordering::Relaxed);
            let Some(chunk) = items.chunks(batch).nth(index) else { return done };
            done.push((index, chunk.iter().map(&work).collect()));
        }
    };
    let mut done = std::thread::scope(|scope| {
        let busy = host.processor();
        let help = move || {
            busy.inspect(|busy| host.leave(*busy));
            drain()
        };
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, help).ok();
        let helpers: Vec<_> =
            (1..host.threads().min(items.len().div_ceil(batch))).filter_map(spawn).collect();
        // A thread that is queued behind this one has to run before it can leave.
        std::thread::yield_now();
        let mut done = drain();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_unstable_by_key(|(index, _)| *index);
    done.into_iter().flat_map(|(_, results)| results).collect()
}
