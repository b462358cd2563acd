//! The host that runs `entry` on real files, git and the system clock.

mod clock;
mod files;
mod write;

use std::path::{Path, PathBuf};

use entry_core::{
    Code, Error, Result, Timestamp,
    host::{Child, Environment, Files, Host},
    limits::Limit,
};

use crate::files::Folder;
pub use crate::files::io_error;

/// A project, or a bare journal, on disk.
#[derive(Debug, Clone)]
pub struct Store {
    root: Folder,
    bare: bool,
}

impl Store {
    /// The project that `start` lies in: the nearest folder upward with a journal, never above the
    /// git root. With none, `start` itself.
    pub fn discover(start: &Path) -> Result<Self> {
        let start = existing_folder(start)?;
        let mut root = start.as_path();
        for folder in start.ancestors() {
            if entry_core::is_root(&Folder(folder.to_owned())) {
                root = folder;
                break;
            }
            if folder.join(".git").exists() {
                break;
            }
        }
        Ok(Self { root: Folder(root.to_owned()), bare: false })
    }

    /// A folder that is itself the journal, read with no configuration.
    pub fn bare(folder: &Path) -> Result<Self> {
        Ok(Self { root: Folder(existing_folder(folder)?), bare: true })
    }

    pub fn root(&self) -> &Path {
        &self.root.0
    }
}

fn existing_folder(path: &Path) -> Result<PathBuf> {
    dunce::canonicalize(path)
        .ok()
        .filter(|path| path.is_dir())
        .ok_or_else(|| Error::new(Code::NotFound, format!("there is no folder {}", path.display())))
}

impl Files for Store {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        self.root.list(folder)
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        self.root.read(path, limit)
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        self.root.arrivals(paths)
    }
}

impl Host for Store {
    fn environment(&self) -> Environment {
        Environment { bare: self.bare, ..Environment::new(clock::now(), clock::zone()) }
    }

    fn create(&self, path: &str, content: &[u8]) -> Result<bool> {
        write::publish(&self.root.resolve(path), content, write::Existing::Keep)
            .map_err(|cause| io_error("write", &self.locate(path), &cause))
    }

    fn replace(&self, path: &str, content: &[u8]) -> Result<()> {
        write::publish(&self.root.resolve(path), content, write::Existing::Replace)
            .map(drop)
            .map_err(|cause| io_error("write", &self.locate(path), &cause))
    }

    fn create_folder(&self, folder: &str) -> Result<()> {
        write::create_folders(&self.root.resolve(folder))
            .map_err(|cause| io_error("create", &self.locate(folder), &cause))
    }

    fn locate(&self, path: &str) -> String {
        self.root.resolve(path).components().collect::<PathBuf>().display().to_string()
    }

    fn threads(&self) -> usize {
        std::thread::available_parallelism().map_or(1, |threads| threads.get().min(8))
    }
}
