//! Where a file or folder went, by the rule that git uses: at least half of its content is there.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Chronicle, Layout, Revision, Texts, is_foreign};
use crate::{base::path, host::FileChange};

/// How many added files are compared with a removed one, and how often a file may have moved.
const MOST_COMPARED: usize = 24;
const MOST_MOVES: usize = 8;
/// In bytes. Files with less are alike by chance.
const SHORTEST_TELLING: usize = 20;
/// A file that is renamed to end so has been put aside.
const SET_ASIDE: &[&str] =
    &[".example", ".sample", ".template", ".dist", ".bak", ".old", ".disabled"];

fn likeness(old: &str, new: &str) -> f32 {
    let lines = |text| str::lines(text).map(str::trim).filter(|line| line.len() > 2).collect();
    let (old, new): (FxHashSet<&str>, FxHashSet<&str>) = (lines(old), lines(new));
    old.intersection(&new).count() as f32 / old.len().max(new.len()).max(1) as f32
}

fn added(revision: &Revision) -> impl Iterator<Item = &FileChange> {
    revision.changes.iter().filter(|change| change.old.is_none())
}

fn moved_file(revision: &Revision, removed: &FileChange, texts: &Texts) -> Option<String> {
    let old = texts.once(removed.old.as_deref()?).filter(|old| !old.trim().is_empty())?;
    let is_telling = old.len() >= SHORTEST_TELLING;
    let mut candidates: Vec<&FileChange> = added(revision).collect();
    candidates.sort_by_key(|new| {
        (new.new != removed.old, path::file_name(&new.path) != path::file_name(&removed.path))
    });
    let mut alike = candidates.into_iter().take(MOST_COMPARED).filter(|new| {
        let text = || texts.once(new.new.as_deref()?);
        new.new == removed.old || text().is_some_and(|new| likeness(&old, &new) >= 0.5)
    });
    let first = alike.next()?;
    let is_same_name = path::file_name(&first.path) == path::file_name(&removed.path);
    (is_same_name || is_telling && alike.next().is_none()).then(|| first.path.clone())
}

/// The one folder in which nearly all of its files appear under their old names.
fn moved_folder(revision: &Revision, folder: &str) -> Option<String> {
    let removed = revision.changes.iter().filter(|change| change.new.is_none());
    let tails: FxHashSet<&str> =
        removed.filter_map(|change| path::below(folder, &change.path)).collect();
    let mut counts: FxHashMap<&str, usize> = FxHashMap::default();
    for FileChange { path, .. } in added(revision) {
        for (slash, _) in path.match_indices('/') {
            *counts.entry(&path[..slash]).or_default() +=
                usize::from(tails.contains(&path[slash + 1..]));
        }
    }
    let mut likely = counts.into_iter().filter(|(_, count)| 4 * count >= 3 * tails.len().max(1));
    likely.next().filter(|_| likely.next().is_none()).map(|(folder, _)| folder.to_owned())
}

impl Chronicle {
    /// The present path of what was at a former one.
    pub fn renamed(&self, former: &str, layout: &Layout, texts: &Texts) -> Option<String> {
        let mut path = former.to_owned();
        for _ in 0..MOST_MOVES {
            let revision = self.removal(&path)?;
            path = match revision.changes.iter().find(|change| change.path == path) {
                Some(removed) => moved_file(revision, removed, texts)?,
                None => moved_folder(revision, &path).filter(|folder| {
                    let first = self.changes_to(folder).pop();
                    first.is_some_and(|(first, _)| first.commit.id == revision.commit.id)
                })?,
            };
            if layout.paths.has(&path) {
                let is_aside = |path: &str| {
                    is_foreign(&format!("{path}/"))
                        || SET_ASIDE.iter().any(|ending| path.ends_with(ending))
                };
                return Some(path).filter(|path| !is_aside(path) || is_aside(former));
            }
        }
        None
    }
}
