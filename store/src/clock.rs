//! The machine's time and zone.

use std::env;

use chrono::{Local, Utc};
use entry_core::{Timestamp, Zone};

pub fn now() -> Timestamp {
    // Tests set the clock. A release build has no way to, since callers must not choose stamps.
    #[cfg(debug_assertions)]
    if let Some(time) = env::var("ENTRY_TEST_CLOCK").ok().and_then(|time| time.parse().ok()) {
        return time;
    }
    Utc::now().into()
}

pub(crate) fn zone() -> Zone {
    let name = env::var("TZ").ok().or_else(|| iana_time_zone::get_timezone().ok());
    // A POSIX rule such as `<+14>-14` has no name, but the system can still give its offset.
    name.and_then(|name| name.trim_start_matches(':').parse().ok())
        .unwrap_or_else(|| Zone::Fixed(*Local::now().offset()))
}
