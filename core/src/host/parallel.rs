//! Work spread over threads that end with the call, so that a process can still fork.

use std::sync::{
    Mutex, MutexGuard, PoisonError,
    atomic::{AtomicUsize, Ordering},
};

pub trait Threads: Sync {
    /// How many threads are worth starting.
    fn threads(&self) -> usize;
}

/// Maps `items` in order. Threads take `batch` items at a time, and one batch starts none.
pub(crate) fn map<'a, T: Sync, U: Send>(
    host: &dyn Threads,
    items: &'a [T],
    batch: usize,
    work: impl Fn(&'a T) -> U + Sync,
) -> Vec<U> {
    // WASM has no threads, and need not carry the code for them.
    if cfg!(target_family = "wasm") || items.len() <= batch || host.threads() == 1 {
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
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, drain).ok();
        let helpers: Vec<_> =
            (1..host.threads().min(items.len().div_ceil(batch))).filter_map(spawn).collect();
        let mut done = drain();
        for helper in helpers {
            done.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        done
    });
    done.sort_unstable_by_key(|(index, _)| *index);
    done.into_iter().flat_map(|(_, results)| results).collect()
}

/// Maps `items` in one stretch for each thread, which has a state of its own, such as a cache.
pub(crate) fn with_state<T: Sync, S, U: Send>(
    host: &dyn Threads,
    items: &[T],
    new_state: impl Fn() -> S + Sync,
    work: impl Fn(&T, &mut S) -> U + Sync,
) -> Vec<U> {
    let stretches: Vec<&[T]> =
        items.chunks(items.len().div_ceil(host.threads().max(1)).max(32)).collect();
    let done = map(host, &stretches, 1, |stretch| {
        let mut state = new_state();
        stretch.iter().map(|item| work(item, &mut state)).collect::<Vec<U>>()
    });
    done.into_iter().flatten().collect()
}

/// A panic elsewhere is passed on by `map`, so it is no reason to fail here too.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
