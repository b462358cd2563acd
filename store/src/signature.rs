//! Telling from its metadata that a file or folder has not changed.

use std::{
    fs::Metadata,
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use entry_core::host::Signature;

/// A second change within one tick of the file system's clock would leave the same times.
const FINE_TICK: Duration = Duration::from_millis(50);
const COARSE_TICK: Duration = Duration::from_millis(2100);

/// What a change alters, and when the last was. A change time cannot be set back as an mtime can.
#[cfg(unix)]
fn identity(metadata: &Metadata) -> Option<([u64; 4], Duration)> {
    use std::os::unix::fs::MetadataExt;
    let changed =
        Duration::new(metadata.ctime().try_into().ok()?, metadata.ctime_nsec().try_into().ok()?);
    Some((
        [metadata.ino(), metadata.len(), metadata.mtime() as u64, metadata.mtime_nsec() as u64],
        changed,
    ))
}

#[cfg(not(unix))]
fn identity(metadata: &Metadata) -> Option<([u64; 4], Duration)> {
    let created = metadata.created().ok()?.duration_since(UNIX_EPOCH).ok()?;
    Some((
        [created.as_nanos() as u64, metadata.len(), 0, 0],
        metadata.modified().ok()?.duration_since(UNIX_EPOCH).ok()?,
    ))
}

/// `now` must have been read before the metadata.
pub(crate) fn of(metadata: &Metadata, now: SystemTime) -> Option<Signature> {
    let ([a, b, c, d], changed) = identity(metadata)?;
    let tick = if changed.subsec_nanos() % 1_000_000 == 0 { COARSE_TICK } else { FINE_TICK };
    let words = [a, b, c, d, changed.as_nanos() as u64].map(u64::to_le_bytes);
    (UNIX_EPOCH + changed + tick < now)
        .then(|| xxhash_rust::xxh3::xxh3_64(words.as_flattened()).max(1))
}
