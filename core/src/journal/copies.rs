//! The copies that sync tools and editors leave beside an entry, which would bring old work back.

use crate::base::{Arrange, Problem, ProblemKind, path};

/// What Syncthing, Dropbox, Nextcloud, Obsidian Sync and their like put in a name.
#[rustfmt::skip]
const CONFLICT_MARKS: [&str; 14] = [
    ".sync-conflict-", "conflicted copy", "(conflict", "_conflict-", "_conflict.", ".conflict", "case conflict",
    "konflikt stehende kopie", "copia en conflicto", "copie en conflit", "cópia em conflito", "конфликтующая копия", "競合コピー", "冲突副本",
    
];
const BACKUP_FOLDERS: [&str; 6] = ["backup", "backups", "_backup", "_backups", "bak", "#recycle"];
const BACKUP_ENDINGS: [&str; 3] = [".bak", ".backup", ".orig"];

/// Whether an editor keeps earlier versions in this folder, under other names.
pub(super) fn holds_old_versions(folder: &str) -> bool {
    ["logseq/bak", "logseq/version-files", "__history", "@eaDir"].iter().any(|name| {
        folder.strip_suffix(name).is_some_and(|above| above.is_empty() || above.ends_with('/'))
    })
}

pub(super) fn may_name_a_conflict(path: &str) -> bool {
    path.contains("onflict") || path.contains(" (")
}

fn is_conflict_copy(stem: &str, original: &str) -> bool {
    let Some(added) = stem.strip_prefix(original).filter(|added| !added.is_empty()) else {
        return false;
    };
    // OneDrive adds the name of the computer.
    let is_by_computer = added.starts_with("-DESKTOP-") || added.starts_with("-LAPTOP-");
    let is_by_mergetool =
        ["_BASE_", "_LOCAL_", "_REMOTE_", "_BACKUP_"].iter().any(|side| added.starts_with(side));
    let added = format!("{}.", added.to_lowercase());
    let is_marked = |mark: &&str| {
        if mark.starts_with(['_', '.']) {
            added.starts_with(mark)
        } else {
            added.starts_with(" (") && added.contains(mark)
        }
    };
    is_by_computer || is_by_mergetool || CONFLICT_MARKS.iter().any(is_marked)
}

fn is_in_backup_folder(path: &str) -> bool {
    path.split('/')
        .any(|folder| BACKUP_FOLDERS.iter().any(|name| folder.eq_ignore_ascii_case(name)))
}

/// The copies among some files, by path. One whose original is gone is read in its place.
pub(super) fn among<'p>(paths: impl Iterator<Item = &'p str> + Clone) -> Vec<Problem> {
    if paths.clone().nth(1).is_none() {
        return Vec::new();
    }
    let stem = |path| path::markdown_stem(path).unwrap_or_default();
    let mut by_stem: Vec<(&str, &str)> = paths.map(|path| (stem(path), path)).collect();
    by_stem.arrange();
    let mut copies = Vec::new();
    for (index, (original_stem, original)) in
        by_stem.iter().enumerate().filter(|(_, (_, path))| !is_in_backup_folder(path))
    {
        let first = by_stem[..index].partition_point(|(other, _)| other < original_stem);
        for (stem, path) in
            by_stem[first..].iter().take_while(|(stem, _)| stem.starts_with(original_stem))
        {
            let added = &stem[original_stem.len()..];
            if is_conflict_copy(stem, original_stem) {
                let message = format!(
                    "is a sync conflict copy of {original}, and is not read; merge what it adds, then delete it"
                );
                copies.push(Problem::new(ProblemKind::ConflictCopy, path, 1, message));
            } else if (added.is_empty() && is_in_backup_folder(path))
                || BACKUP_ENDINGS.iter().any(|ending| added.eq_ignore_ascii_case(ending))
            {
                copies.push(Problem::new(
                    ProblemKind::Backup,
                    path,
                    1,
                    format!("is a copy of {original}, and is not read"),
                ));
            }
        }
    }
    copies.arrange();
    copies
}
