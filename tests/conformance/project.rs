//! A case's files in a temporary folder.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use entry_core::Timestamp;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::{
    case::{Case, Commit, Files},
    exact,
};

pub struct Project {
    pub root: PathBuf,
    _folder: TempDir,
}

impl Project {
    pub fn of(case: &Case) -> Self {
        let folder = TempDir::new().unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap().join("project");
        fs::create_dir(&root).unwrap();
        let project = Self { root, _folder: folder };
        for commit in &case.commits {
            project.commit(commit);
        }
        project.write(&case.files, case.clock);
        project
    }

    fn write(&self, files: &Files, time: Timestamp) {
        for (path, text) in files {
            let path = self.root.join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            let mut file = File::create(path).unwrap();
            file.write_all(text.as_bytes()).unwrap();
            file.set_modified(time.utc().into()).unwrap();
        }
    }

    /// Makes the same commit, with the same id, on every machine.
    fn commit(&self, commit: &Commit) {
        self.write(&commit.files, commit.clock);
        commit.removed.iter().for_each(|path| fs::remove_file(self.root.join(path)).unwrap());
        let date = commit.clock.utc().format("%FT%TZ").to_string();
        let message = commit.message.as_deref().unwrap_or("Entries");
        let committing = ["commit", "--allow-empty", "-m", message];
        for words in [&["init", "-b", "main", "--template="][..], &["add", "--all"], &committing] {
            let output = Command::new("git")
                .args(["-c", "user.name=Test", "-c", "user.email=test@example.com"])
                .args(words)
                .current_dir(&self.root)
                .env_clear()
                .envs(std::env::vars().filter(|(name, _)| name == "PATH"))
                .envs([("GIT_AUTHOR_DATE", &date), ("GIT_COMMITTER_DATE", &date)])
                .env("GIT_CONFIG_NOSYSTEM", "1")
                .output()
                .unwrap();
            assert!(output.status.success(), "git {words:?}: {output:?}");
        }
    }

    pub fn files(&self) -> Files {
        let found = WalkDir::new(&self.root)
            .into_iter()
            .filter_entry(|file| file.file_name() != ".git")
            .map(Result::unwrap);
        let read = |path: &Path| {
            let name = path.strip_prefix(&self.root).unwrap().to_string_lossy().replace('\\', "/");
            (name, fs::read_to_string(path).unwrap())
        };
        // Only a host on disk has a lock.
        found
            .filter(|file| file.file_type().is_file() && file.file_name() != ".lock")
            .map(|file| read(file.path()))
            .collect()
    }

    /// A host on disk names files in its messages by their full paths, which differ by run.
    pub fn without_root(&self, answer: &str) -> String {
        let root = exact::quote(&self.root.join("").to_string_lossy());
        answer.trim().replace(root.trim_matches('"'), "")
    }
}

/// Keeps a process from the caller's cache and agent name.
pub fn isolate<'c>(command: &'c mut Command, cache: &TempDir) -> &'c mut Command {
    command.env("ENTRY_CACHE_DIR", cache.path()).env_remove("ENTRY_AGENT")
}
