//! Showing how far a long job has come, on stderr.

use std::{
    io::{self, IsTerminal, Write},
    sync::{Arc, Mutex, PoisonError},
    time::{Duration, Instant},
};

use entry_store::ProgressListener;
use indicatif::{ProgressBar, ProgressStyle};

/// Shorter runs show nothing.
const PATIENCE: Duration = Duration::from_millis(400);
/// A log gets a line this often, where a terminal gets a bar.
const LOG_INTERVAL: Duration = Duration::from_secs(1);

pub fn listener() -> ProgressListener {
    let started = Instant::now();
    let state = Mutex::new((None::<ProgressBar>, started));
    Arc::new(move |job, done, total| {
        let (bar, logged) = &mut *state.lock().unwrap_or_else(PoisonError::into_inner);
        if done >= total {
            bar.take().inspect(ProgressBar::finish_and_clear);
        } else if started.elapsed() < PATIENCE {
        } else if io::stderr().is_terminal() {
            let style = || {
                ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%")
                    .expect("the template is valid")
            };
            let bar = bar.get_or_insert_with(|| {
                ProgressBar::no_length()
                    .with_style(style())
                    .with_finish(indicatif::ProgressFinish::AndClear)
            });
            bar.set_message(job.to_owned());
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        } else if logged.elapsed() >= LOG_INTERVAL {
            *logged = Instant::now();
            let _ = writeln!(io::stderr(), "{job}: {}%", done as u64 * 100 / total as u64);
        }
    })
}
