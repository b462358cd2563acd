//! Git repositories, read with gix. Only `keep_reflog` and `remote` write to one.

mod arrival;
mod blame;
mod handles;
mod history;
mod holding;
mod log;
mod refs;
mod reftable;
mod remote;
mod sources;
mod tree;

use std::{
    fs,
    path::{Path, PathBuf},
};

use entry_core::{Code, Error};
use gix::worktree::stack::state::ignore::Source;

pub(crate) use self::{history::GitHistory, remote::GitRemote};
use crate::{files::io_error, write};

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
        .hint("A partial clone lacks old objects until `git fetch --refetch --no-filter`; `git fsck` names damaged ones.")
}

fn is_committed(repository: &gix::Repository, path: &str) -> bool {
    let tree = || repository.find_commit(refs::head(repository).ok()??).ok()?.tree().ok();
    tree().is_some_and(|tree| matches!(tree.lookup_entry(path.split('/')), Ok(Some(_))))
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

    /// Those of all its worktrees.
    pub fn work_dirs(&self) -> impl Iterator<Item = PathBuf> {
        let linked = fs::read_dir(self.common_dir.join("worktrees"))
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|own| {
                let file =
                    gix::discover::path::from_plain_file(&own.path().join("gitdir"))?.ok()?;
                Some(own.path().join(file))
            });
        let main = Some(self.common_dir.clone()).filter(|_| self.common_dir != self.git_dir);
        let others = linked.chain(main).filter_map(|git| Some(real_path(git.parent()?)));
        others.filter(|other| *other != self.work_dir).chain([self.work_dir.clone()])
    }

    /// Whether it is sparse, and its commit has that folder.
    pub fn leaves_out(&self, folder: &Path) -> Option<bool> {
        self.git_dir.join("info/sparse-checkout").exists().then_some(())?;
        let repository = self.open().ok()?;
        Some(
            repository.config_snapshot().boolean("core.sparseCheckout")?
                && is_committed(&repository, &self.relative(folder)?),
        )
    }

    /// Sets what the repository's own settings leave unsaid, and says whether there was any.
    pub fn keep_reflog(&self) -> Result<bool, Error> {
        let (repository, file) = (self.open()?, self.common_dir.join("config"));
        let settings = repository.config_snapshot();
        let is_unsaid = |key: &&str| {
            let is_own = |metadata: &gix::config::file::Metadata| {
                metadata.source == gix::config::Source::Local
            };
            settings.plumbing().string_filter(format!("gc.{key}").as_str(), is_own).is_none()
        };
        let keys = ["reflogExpire", "reflogExpireUnreachable"].into_iter().filter(is_unsaid);
        let lines: String = keys.map(|key| format!("\t{key} = never\n")).collect();
        if lines.is_empty() {
            return Ok(false);
        }
        let add = |old: Vec<u8>| {
            let new = [old.trim_ascii_end(), b"\n[gc]\n", lines.as_bytes()].concat();
            write::publish(&file, &new, write::Existing::Replace)
        };
        fs::read(&file).and_then(add).map_err(|cause| {
            io_error("stop git from expiring the reflog in", &file.display().to_string(), &cause)
        })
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
            Some(
                excludes.at_path(&inner, Some(mode)).ok()?.is_excluded()
                    && (is_folder || !is_committed(&repository, &inner)),
            )
        };
        Some(paths.iter().map(|path| is_ignored(path).unwrap_or(false)).collect())
    }
}
