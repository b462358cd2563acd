//! The machine's time and zone.

use std::{env, fs};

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

/// The zone in a file, such as `/etc/localtime`: by the name that it links to, else by its last rule.
fn zone_in_file(file: &str) -> Option<Zone> {
    let real = dunce::canonicalize(file).ok()?;
    let named = real.to_str()?.rsplit_once("zoneinfo/").and_then(|(_, name)| name.parse().ok());
    named.or_else(|| String::from_utf8_lossy(&fs::read(real).ok()?).lines().last()?.parse().ok())
}

pub(crate) fn zone() -> Zone {
    let setting = env::var("TZ").ok().or_else(|| iana_time_zone::get_timezone().ok());
    let zone =
        |name: &str| if name.starts_with('/') { zone_in_file(name) } else { name.parse().ok() };
    // A rule with no daylight saving, such as `<+14>-14`, is the offset that the system gives.
    setting
        .and_then(|setting| zone(setting.trim_start_matches(':')))
        .unwrap_or_else(|| Zone::Fixed(*Local::now().offset()))
}
