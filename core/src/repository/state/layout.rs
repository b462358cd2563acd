//! Which files and folders a commit has, which it would ignore, and what each file is for.

use std::{collections::BTreeMap, ops::Bound, path::Path};

use gix_ignore::{Search, glob::pattern::Case, search::Ignore};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Texts;
use crate::{base::path, host::FileChange};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    /// Programs and their settings.
    Code,
    Prose,
    /// Locks, pictures, data, and what is built, borrowed or put aside.
    Other,
}

#[rustfmt::skip]
const FOREIGN_FOLDERS: &[&str] = &[
    "node_modules", "vendor", "vendors", "third_party", "dist", "Pods", "venv", ".venv", "coverage", "archive", "_archive",
    "archived", "deprecated", "__snapshots__", "fixtures", "__fixtures__", "testdata",
];
#[rustfmt::skip]
const OTHER_ENDINGS: &[&str] = &[
    ".lock", "-lock.json", "-lock.yaml", ".lockb", ".sum", ".min.js", ".min.css", ".map", ".svg", ".png", ".jpg", ".jpeg", ".gif",
    ".webp", ".ico", ".pdf", ".zip", ".gz", ".csv", ".tsv", ".jsonl", ".log", ".snap", ".woff", ".woff2", ".ttf", ".mp3", ".mp4",
    ".wav", ".patch", ".diff", ".bak", ".pyc", ".gitignore", "settings.local.json",
];
const PROSE_ENDINGS: &[&str] =
    &[".md", ".mdx", ".mdc", ".markdown", ".rst", ".adoc", ".txt", ".cursorrules"];

/// Whether a path lies in a folder of things that are built, borrowed or put aside.
pub(crate) fn is_foreign(path: &str) -> bool {
    path::parent(path).split('/').any(|folder| FOREIGN_FOLDERS.contains(&folder))
}

impl Role {
    pub fn of(path: &str) -> Self {
        let (name, ends) = (path::file_name(path), |ending: &&str| path.ends_with(ending));
        if OTHER_ENDINGS.iter().any(ends) || is_foreign(path) {
            Self::Other
        } else if name.starts_with("requirements") || name == "CMakeLists.txt" {
            Self::Code
        } else if PROSE_ENDINGS.iter().any(ends) {
            Self::Prose
        } else {
            Self::Code
        }
    }
}

/// Files and folders, to be found by how their paths end.
#[derive(Default)]
pub(crate) struct Paths {
    /// Each with whether it is a folder.
    all: FxHashMap<String, bool>,
    /// By their last name up to its first dot, in lower case.
    by_stem: FxHashMap<String, Vec<String>>,
}

fn stem(path: &str) -> String {
    let name = path::file_name(path).trim_start_matches('.');
    name.split('.').next().unwrap_or(name).to_lowercase()
}

impl Paths {
    /// With the folders above them.
    pub fn of<'p>(files: impl Iterator<Item = &'p str>, is_wanted: impl Fn(&str) -> bool) -> Self {
        let mut paths = Self::default();
        for file in files {
            let folders = std::iter::successors(Some(file), |path| Some(path::parent(path)));
            for path in folders.take_while(|path| !path.is_empty()) {
                if !is_wanted(path) || paths.all.contains_key(path) {
                    break;
                }
                paths.all.insert(path.to_owned(), path != file);
                paths.by_stem.entry(stem(path)).or_default().push(path.to_owned());
            }
        }
        paths
    }

    pub fn has(&self, path: &str) -> bool {
        path.is_empty() || self.all.contains_key(path)
    }

    pub fn is_folder(&self, path: &str) -> bool {
        path.is_empty() || self.all.get(path) == Some(&true)
    }

    /// Those of the same name, whatever their extension.
    pub fn namesakes(&self, name: &str) -> impl Iterator<Item = &str> + use<'_> {
        self.by_stem.get(&stem(name)).into_iter().flatten().map(String::as_str)
    }

    /// Those that end in `tail`, in any case. A module is named without its extension.
    pub fn ending_in(&self, tail: &str) -> Vec<&str> {
        let tail = format!("/{}", tail.to_lowercase());
        let ends_so = |path: &&str| {
            let path = format!("/{}", path.to_lowercase());
            path.ends_with(&tail)
                || path.rsplit_once('.').is_some_and(|(bare, _)| bare.ends_with(&tail))
        };
        self.namesakes(&tail).filter(ends_so).collect()
    }
}

pub(crate) struct Layout {
    /// The id of each file's content.
    pub files: BTreeMap<String, String>,
    pub paths: Paths,
    opaque: FxHashSet<String>,
    ignores: Search,
}

/// The members of a map whose paths lie in a folder.
pub(super) fn inside<'m, T>(
    files: &'m BTreeMap<String, T>,
    folder: &str,
) -> impl Iterator<Item = (&'m String, &'m T)> + use<'m, T> {
    let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
    let rest = files.range::<str, _>((Bound::Included(&*prefix), Bound::Unbounded));
    rest.take_while(move |(path, _)| path.starts_with(&prefix))
}

impl Layout {
    pub fn of(all: Vec<FileChange>, texts: &Texts) -> Self {
        let paths = Paths::of(all.iter().map(|file| &*file.path), |_| true);
        let (opaque, plain): (Vec<_>, Vec<_>) = all.into_iter().partition(|file| file.is_opaque);
        let files: BTreeMap<_, _> =
            plain.into_iter().filter_map(|file| Some((file.path, file.new?))).collect();
        let mut lists: Vec<_> =
            files.iter().filter(|(path, _)| path::file_name(path) == ".gitignore").collect();
        // The deepest has the last word.
        lists.sort_by_key(|(path, _)| path.len());
        let mut ignores = Search::default();
        for (path, id) in lists {
            let (text, top) = (texts.once(id).unwrap_or_default(), Some(Path::new("")));
            ignores.add_patterns_buffer(text.as_bytes(), path, top, Ignore::default()).ok();
        }
        Self { files, paths, opaque: opaque.into_iter().map(|file| file.path).collect(), ignores }
    }

    pub fn inside(&self, folder: &str) -> impl Iterator<Item = &str> + use<'_> {
        inside(&self.files, folder).map(|(path, _)| path.as_str())
    }

    /// Whether git says nothing of a path: it is ignored, or lies in a link, a submodule or a journal.
    pub fn is_unseen(&self, path: &str) -> bool {
        let mut above = std::iter::successors(Some(path), |path| Some(path::parent(path)))
            .take_while(|path| !path.is_empty());
        // A folder may have all its content ignored, and not itself.
        let (child, is_ignored) = (format!("{path}/_"), |path: &str| {
            let found = self.ignores.pattern_matching_relative_path(
                path.into(),
                Some(true),
                Case::Sensitive,
            );
            found.is_some_and(|found| !found.pattern.is_negative())
        });
        is_ignored(&child)
            || above
                .any(|path| self.opaque.contains(path) || !self.paths.has(path) && is_ignored(path))
    }
}
