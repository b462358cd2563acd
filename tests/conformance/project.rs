//! A case's files in a temporary folder.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    process::Command,
};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::{
    case::{Case, Files},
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
        for (path, text) in &case.files {
            let path = root.join(path);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            let mut file = File::create(path).unwrap();
            file.write_all(text.as_bytes()).unwrap();
            file.set_modified(case.clock.utc().into()).unwrap();
        }
        Self { root, _folder: folder }
    }

    pub fn files(&self) -> Files {
        let found = WalkDir::new(&self.root).into_iter().map(Result::unwrap);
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
