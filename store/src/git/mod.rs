//! Git repositories, read with gix and never written to.

mod arrival;
mod blame;
mod history;
mod holding;
mod log;
mod tree;

use std::path::{Path, PathBuf};

use entry_core::{Code, Error};
use gix::worktree::stack::state::ignore::Source;

pub(crate) use self::history::GitHistory;

/// Where a repository is, found without opening it.
#[derive(Debug, Clone)]
pub(crate) struct Repository {
    pub work_dir: PathBuf,
    pub git_dir: PathBuf,
    /// What its worktrees share.
    pub common_dir: PathBuf,
}

fn git_error(cause: impl std::fmt::Display) -> Error {
    Error::new(Code::NoHistory, format!("cannot read the git history: {cause}"))
        .hint("Use --at, which needs no history.")
}

/// The path with links resolved as far as it exists.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let resolve = |ancestor: &Path| {
        Some(dunce::canonicalize(ancestor).ok()?.join(path.strip_prefix(ancestor).ok()?))
    };
    path.ancestors()
        .find_map(resolve)
        .map_or_else(|| path.to_owned(), |real| real.components().collect())
}

impl Repository {
    /// The repository whose work tree holds a path, which need not exist yet.
    pub fn holding(path: &Path) -> Option<Self> {
        let path = real_path(path);
        let folder = path.ancestors().find(|folder| folder.is_dir())?;
        // A journal may be mounted into a container from another file system.
        let options = gix::discover::upwards::Options { cross_fs: true, ..Default::default() };
        let (found, _) = gix::discover::upwards_opts(folder, options).ok()?;
        let (git_dir, work_dir) = found.into_repository_and_work_tree_directories();
        let (git_dir, work_dir) = (real_path(&git_dir), work_dir?);
        let common =
            gix::discover::path::from_plain_file(&git_dir.join("commondir")).and_then(Result::ok);
        let common_dir =
            common.map_or_else(|| git_dir.clone(), |common| real_path(&git_dir.join(common)));
        Some(Self { work_dir, git_dir, common_dir })
    }

    /// A path as the repository names it.
    pub fn relative(&self, path: &Path) -> Option<String> {
        Some(
            real_path(path)
                .strip_prefix(&self.work_dir)
                .ok()?
                .to_str()?
                .replace(std::path::MAIN_SEPARATOR, "/"),
        )
    }

    pub fn has_linked_worktrees(&self) -> bool {
        self.common_dir
            .join("worktrees")
            .read_dir()
            .is_ok_and(|mut worktrees| worktrees.next().is_some())
    }

    fn open(&self) -> Result<gix::Repository, Error> {
        gix::open(&self.work_dir).map_err(git_error)
    }

    pub fn ignored_among(&self, paths: &[PathBuf]) -> Option<Vec<bool>> {
        let repository = self.open().ok()?;
        // The index matters only for sparse checkouts, and is slow to load for a large journal.
        let no_index = gix::index::State::new(repository.object_hash());
        let mut excludes =
            repository.excludes(&no_index, None, Source::WorktreeThenIdMappingIfNotSkipped).ok()?;
        let mut is_ignored = |path: &PathBuf| {
            let (inner, is_folder) =
                (self.relative(path).filter(|inner| !inner.is_empty())?, path.is_dir());
            let mode = if is_folder {
                gix::index::entry::Mode::DIR
            } else {
                gix::index::entry::Mode::FILE
            };
            // No pattern applies to a file that is committed.
            let is_committed =
                || repository.head_tree().ok()?.lookup_entry(inner.split('/')).ok()?.map(drop);
            Some(
                excludes.at_path(&inner, Some(mode)).ok()?.is_excluded()
                    && (is_folder || is_committed().is_none()),
            )
        };
        Some(paths.iter().map(|path| is_ignored(path).unwrap_or(false)).collect())
    }
}
