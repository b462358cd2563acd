//! Telling from their metadata that files and folders have not changed.

use std::{
    path::Path,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, SystemTime, UNIX_EPOCH},
};

use entry_core::{host::Signature, path};

/// A second change within one tick of the file system's clock would leave the same times.
const FINE_TICK: Duration = Duration::from_millis(50);
const COARSE_TICK: Duration = Duration::from_millis(2100);

static HAS_MET_A_HARD_LINK: AtomicBool = AtomicBool::new(false);

/// Whether any entry that this process has looked at has a second name.
pub(crate) fn has_met_a_hard_link() -> bool {
    HAS_MET_A_HARD_LINK.load(Ordering::Relaxed)
}

/// What a change alters, and when the last was.
type Identity = ([u64; 4], Duration);

/// A change time cannot be set back as an mtime can. The folder is opened once, since walking the
/// whole path again for each file would take as long as the rest.
#[cfg(unix)]
#[allow(clippy::unnecessary_cast, reason = "the fields' types differ between systems")]
fn identities(folder: &Path, names: &[&str]) -> impl Iterator<Item = Option<Identity>> {
    use rustix::fs::{AtFlags, Mode, OFlags, open, stat, statat};
    let opened = (names.len() > 1)
        .then(|| open(folder, OFlags::DIRECTORY | OFlags::CLOEXEC, Mode::empty()).ok())
        .flatten();
    names.iter().map(move |&name| {
        let found = opened
            .as_ref()
            .map_or_else(
                || stat(folder.join(name)),
                |opened| statat(opened, name, AtFlags::empty()),
            )
            .ok()?;
        if found.st_nlink > 1 && path::markdown_stem(name).is_some() {
            HAS_MET_A_HARD_LINK.store(true, Ordering::Relaxed);
        }
        let changed =
            Duration::new(u64::try_from(found.st_ctime).ok()?, found.st_ctime_nsec as u32);
        Some((
            [
                found.st_ino as u64,
                found.st_size as u64,
                found.st_mtime as u64,
                found.st_mtime_nsec as u64,
            ],
            changed,
        ))
    })
}

#[cfg(not(unix))]
fn identities(folder: &Path, names: &[&str]) -> impl Iterator<Item = Option<Identity>> {
    names.iter().map(move |name| {
        let found = folder.join(name).metadata().ok()?;
        let created = found.created().ok()?.duration_since(UNIX_EPOCH).ok()?;
        Some((
            [created.as_nanos() as u64, found.len(), 0, 0],
            found.modified().ok()?.duration_since(UNIX_EPOCH).ok()?,
        ))
    })
}

pub(crate) fn of(root: &Path, paths: &[&str]) -> Vec<Option<Signature>> {
    // Read first, so that a change during the loop counts as too recent.
    let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
    let sign = |identity: Option<Identity>| {
        let ([a, b, c, d], changed) = identity?;
        let tick = if changed.subsec_nanos() % 1_000_000 == 0 { COARSE_TICK } else { FINE_TICK };
        let words = [a, b, c, d, changed.as_nanos() as u64].map(u64::to_le_bytes);
        (changed + tick < now).then(|| xxhash_rust::xxh3::xxh3_64(words.as_flattened()).max(1))
    };
    let mut signatures = Vec::with_capacity(paths.len());
    while let rest @ [first, ..] = &paths[signatures.len()..] {
        let (folder, name_start) =
            (path::parent(first), first.len() - path::file_name(first).len());
        let is_sibling = |path: &&&str| {
            path.strip_prefix(&first[..name_start]).is_some_and(|name| !name.contains('/'))
        };
        let names: Vec<&str> =
            rest.iter().take_while(is_sibling).map(|path| &path[name_start..]).collect();
        signatures.extend(identities(&root.join(folder), &names).map(sign));
    }
    signatures
}
