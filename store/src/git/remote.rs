//! The reference on a remote that holds every clone's marks, reached through the user's own `git`.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use entry_core::{Code, Error, Result, host::Remote, time::SECOND};
use gix::{ObjectId, object::tree::EntryKind};

use super::{Repository, git_error, refs};
use crate::{
    clock,
    lock::{self, Lock},
    process,
};

const REFERENCE: &str = "refs/entry/marks";
/// How long one fetch or push may take.
const TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) struct GitRemote {
    location: Repository,
    /// The folder from which the core's paths count.
    root: PathBuf,
    name: String,
    _lock: Lock,
}

impl Repository {
    /// Where a remote is fetched from and pushed to, without any user or password.
    pub fn addresses(&self, name: &str) -> Result<Vec<String>> {
        let repository = self.open()?;
        let settings = repository.config_snapshot();
        let of_key = |key| {
            settings.plumbing().strings_by("remote", Some(name.into()), key).unwrap_or_default()
        };
        let public = |address: String| match address.split_once("://") {
            Some((scheme, rest)) => {
                let host =
                    rest[..rest.find('/').unwrap_or(rest.len())].rfind('@').map_or(0, |at| at + 1);
                format!("{scheme}://{}", &rest[host..])
            }
            None => address,
        };
        let addresses: Vec<String> = ["url", "pushurl"]
            .into_iter()
            .flat_map(of_key)
            .map(|address| public(address.to_string()))
            .collect();
        if addresses.is_empty() || name.starts_with('-') {
            return Err(Error::new(
                Code::Unreachable,
                format!(
                    "entry.toml names the remote `{name}`, and this clone has none of that name"
                ),
            )
            .hint("Add it with `git remote add`, or take `remote` out of entry.toml."));
        }
        Ok(addresses)
    }
}

impl GitRemote {
    pub fn open(
        location: Repository,
        root: &Path,
        name: &str,
        notice: &dyn Fn(&str),
    ) -> Result<Self> {
        let _lock =
            lock::take_file(location.common_dir.join("entry/remote.lock"), 4 * TIMEOUT, notice)?;
        Ok(Self { location, root: root.to_owned(), name: name.to_owned(), _lock })
    }

    /// Where this clone keeps what it last saw.
    fn copy(&self) -> String {
        format!("refs/entry-remotes/{}/marks", self.name)
    }

    /// A pattern, since git fails to fetch a single reference that does not exist yet.
    fn refspec(&self) -> String {
        format!("+refs/entry/*:refs/entry-remotes/{}/*", self.name)
    }

    fn git(&self, arguments: &[&str]) -> Result<()> {
        // Only a git that was killed can have left this, since the lock keeps others away.
        let _ = fs::remove_file(self.location.common_dir.join(self.copy() + ".lock"));
        let mut git = Command::new("git");
        git.current_dir(&self.location.work_dir).arg("--git-dir").arg(&self.location.git_dir);
        git.env("GIT_TERMINAL_PROMPT", "0").args(["-c", "fetch.pruneTags=false", "-c"]);
        git.arg(format!("remote.{}.fetch={}", self.name, self.refspec())).args(arguments);
        process::output_of(&mut git, String::new(), TIMEOUT).map(drop).map_err(|cause| {
            Error::new(Code::Unreachable, format!("cannot use the remote `{}`: git {} {cause}", self.name, arguments[0]))
                .hint("Claims need it, so that no other clone takes the same work. Try again once it answers.")
        })
    }

    fn commit(&self, parent: Option<&str>, files: &[(String, Vec<u8>)]) -> Result<ObjectId> {
        let repository = self.location.open()?;
        let parent: Option<ObjectId> = parent.map(str::parse).transpose().map_err(git_error)?;
        let base = match parent {
            Some(parent) => repository
                .find_commit(parent)
                .map_err(git_error)?
                .tree_id()
                .map_err(git_error)?
                .detach(),
            None => ObjectId::empty_tree(repository.object_hash()),
        };
        let unwritable = |cause: &dyn std::fmt::Display| {
            Error::new(Code::Io, format!("cannot write the commit for the remote: {cause}"))
        };
        let mut tree = repository.edit_tree(base).map_err(git_error)?;
        for (path, content) in files {
            let blob = repository.write_blob(content).map_err(|cause| unwritable(&cause))?;
            let path =
                self.location.relative(&self.root.join(path)).ok_or_else(|| unwritable(path))?;
            tree.upsert(path, EntryKind::Blob, blob).map_err(|cause| unwritable(&cause))?;
        }
        let time = gix::date::Time::new(clock::now().micros() / SECOND, 0);
        let author =
            gix::actor::Signature { name: "entry".into(), email: "entry@invalid".into(), time };
        let commit = gix::objs::Commit {
            tree: tree.write().map_err(|cause| unwritable(&cause))?.detach(),
            parents: parent.into_iter().collect(),
            committer: author.clone(),
            author,
            encoding: None,
            message: "Marks\n".into(),
            extra_headers: Vec::new(),
        };
        Ok(repository.write_object(commit).map_err(|cause| unwritable(&cause))?.detach())
    }
}

impl Remote for GitRemote {
    fn last(&self) -> Result<Option<String>> {
        Ok(refs::target(&self.location.open()?, &self.copy())?.map(|commit| commit.to_string()))
    }

    fn fetch(&self) -> Result<()> {
        let quietly = [
            "--quiet",
            "--no-tags",
            "--no-write-fetch-head",
            "--no-auto-gc",
            "--recurse-submodules=no",
        ];
        self.git(
            &[&["fetch", "--prune", "--refmap="][..], &quietly, &[&self.name, &self.refspec()]]
                .concat(),
        )
    }

    /// Unforced, git moves the reference only from the new commit's parent, which makes it a compare-and-swap.
    fn push(&self, last: Option<&str>, files: &[(String, Vec<u8>)]) -> Result<()> {
        let refspec = format!("{}:{REFERENCE}", self.commit(last, files)?);
        // A hook before a push is about code, and may run a whole test suite.
        self.git(&[
            "push",
            "--quiet",
            "--no-verify",
            "--no-follow-tags",
            "--recurse-submodules=no",
            &self.name,
            &refspec,
        ])
    }
}
