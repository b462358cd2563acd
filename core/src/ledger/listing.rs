//! Finding the ledger's files.

use super::file::EXTENSION;
use crate::{
    base::{Arrange, Result, path},
    host::{ChildKind, Files},
};

/// Where `entry check --repair` puts what it cannot restore.
pub(super) const SET_ASIDE: &str = "damaged";

/// The folders that hold records: each day's, and any above them into which a file has strayed.
pub(super) fn folders(files: &dyn Files, ledger: &str) -> Result<Vec<String>> {
    let mut found = Vec::new();
    let mut level = vec![ledger.to_owned()];
    for _ in ["years", "months", "days"] {
        let mut below = Vec::new();
        for folder in level {
            let children = files.list(&folder)?.unwrap_or_default();
            let numbered = children
                .iter()
                .filter(|child| child.kind == ChildKind::Folder && is_numbered(&child.name));
            below.extend(numbered.map(|child| path::join(&folder, &child.name)));
            if children.iter().any(|child| is_record_file(&child.name)) {
                found.push(folder);
            }
        }
        level = below;
    }
    found.append(&mut level);
    found.arrange();
    Ok(found)
}

/// Whether a path inside a ledger is the ledger itself, or a folder or file of its records.
pub(crate) fn leads_to_records(inner: &str, kind: ChildKind) -> bool {
    let name = path::file_name(inner);
    if kind == ChildKind::Folder { is_numbered(name) } else { is_record_file(name) }
}

fn is_numbered(name: &str) -> bool {
    name.bytes().all(|byte| byte.is_ascii_digit())
}

pub(crate) fn is_record_file(name: &str) -> bool {
    name.ends_with(EXTENSION) && !name.starts_with('.')
}

/// The names of the record files in one folder, in order.
pub(crate) fn names(files: &dyn Files, folder: &str) -> Result<Vec<String>> {
    let children = files.list(folder)?.unwrap_or_default();
    let mut names: Vec<String> =
        children.into_iter().map(|child| child.name).filter(|name| is_record_file(name)).collect();
    names.arrange();
    Ok(names)
}

/// The path of every record file.
pub(crate) fn paths(files: &dyn Files, ledger: &str) -> Result<Vec<String>> {
    let mut paths = Vec::new();
    for folder in folders(files, ledger)? {
        paths.extend(names(files, &folder)?.iter().map(|name| path::join(&folder, name)));
    }
    Ok(paths)
}
