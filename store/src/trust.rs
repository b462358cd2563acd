//! The user's consent to the places outside a project that it may use. It is kept outside every project.

use std::{
    fs,
    path::{Path, PathBuf},
};

use entry_core::{Code, Error, Result};
use xxhash_rust::xxh3::xxh3_128;

use crate::{files::io_error, write};

/// For CI, where the checkout is the user's own.
const VARIABLE: &str = "ENTRY_TRUST";

/// A project's file: its root, then a place on each line.
fn file_of(root: &Path) -> Option<PathBuf> {
    let name = format!("{:032x}", xxh3_128(root.as_os_str().as_encoded_bytes()));
    Some(dirs::config_dir()?.join("entry").join("trusted").join(name))
}

fn places(root: &Path) -> Vec<String> {
    let text = file_of(root).and_then(|file| fs::read_to_string(file).ok()).unwrap_or_default();
    let mut lines = text.trim_start_matches('\u{feff}').lines();
    if lines.next() == root.to_str() { lines.map(str::to_owned).collect() } else { Vec::new() }
}

fn trusts_all() -> bool {
    std::env::var_os(VARIABLE).is_some_and(|value| value == "1")
}

/// Of a remote's addresses, those that the user has not allowed. `git_dir` is the one that all worktrees share.
pub(crate) fn untrusted_among(git_dir: &Path, mut addresses: Vec<String>) -> Vec<String> {
    let allowed = places(git_dir);
    addresses.retain(|address| !trusts_all() && !allowed.contains(address));
    addresses
}

/// Whether a place, with its links resolved, is or lies in one that the user has allowed.
pub(crate) fn covers(root: &Path, place: &Path) -> bool {
    trusts_all()
        || places(root)
            .iter()
            .any(|allowed| Path::new(allowed).is_absolute() && place.starts_with(allowed))
}

/// Adds places, or with `None` forgets all. Gives those that were added.
pub(crate) fn record(root: &Path, added: Option<Vec<PathBuf>>) -> Result<Vec<String>> {
    let file = file_of(root).ok_or_else(|| {
        Error::new(Code::Io, "there is no folder for the user's settings, to keep the consent in")
    })?;
    let line = |place: &Path| {
        let text = place.to_str().filter(|text| !text.contains(['\n', '\r']));
        text.map(str::to_owned).ok_or_else(|| {
            Error::new(
                Code::InvalidInput,
                format!("{place:?} cannot be trusted: its name is not plain text"),
            )
        })
    };
    let earlier = if added.is_some() { places(root) } else { Vec::new() };
    let added = added.iter().flatten().map(|place| line(place)).collect::<Result<Vec<_>>>()?;
    let content = [&[line(root)?], &earlier[..], &added].concat().join("\n") + "\n";
    write::publish(&file, content.as_bytes(), write::Existing::Replace)
        .map_err(|cause| io_error("write", &file.display().to_string(), &cause))?;
    Ok(added)
}
