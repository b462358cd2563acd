//! Reading a folder on disk.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use chrono::{DateTime, Utc};
use entry_core::{
    Code, Error, Result, Timestamp,
    host::{Child, ChildKind, Files, Signature},
    limits::Limit,
};

use crate::signature;

#[derive(Debug, Clone)]
pub(crate) struct Folder(pub PathBuf);

/// An error that says what could not be done to which file, and why.
pub fn io_error(verb: &str, path: &str, cause: &io::Error) -> Error {
    let number = cause.raw_os_error().map(|number| format!(" (os error {number})"));
    let reason = cause.to_string().replace(&number.unwrap_or_default(), "").to_lowercase();
    let code = if cause.kind() == ErrorKind::NotFound { Code::NotFound } else { Code::Io };
    let error = Error::new(code, format!("cannot {verb} {path}: {reason}"));
    match cause.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            error.hint("Free some space and try again; nothing was changed.")
        }
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
            error.hint("Check the permissions of that file and its folder.")
        }
        _ => error,
    }
}

fn unless_missing<T>(result: io::Result<T>, verb: &str, path: &str) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(cause) if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        Err(cause) => Err(io_error(verb, path, &cause)),
    }
}

/// Opens a file without waiting for a writer if it turns out to be a named pipe.
#[cfg(unix)]
fn open(path: &Path) -> io::Result<File> {
    use rustix::fs::{Mode, OFlags};
    Ok(rustix::fs::open(path, OFlags::RDONLY | OFlags::NONBLOCK | OFlags::CLOEXEC, Mode::empty())?
        .into())
}

#[cfg(not(unix))]
fn open(path: &Path) -> io::Result<File> {
    File::open(path)
}

impl Folder {
    pub fn resolve(&self, path: &str) -> PathBuf {
        self.0.join(path)
    }

    /// The file and its size.
    fn open_regular(&self, path: &str) -> Result<Option<(File, u64)>> {
        let Some(file) = unless_missing(open(&self.resolve(path)), "read", path)? else {
            return Ok(None);
        };
        let regular = |found: fs::Metadata| {
            found
                .is_file()
                .then_some(found.len())
                .ok_or_else(|| io::Error::other("it is not a regular file"))
        };
        let size =
            file.metadata().and_then(regular).map_err(|cause| io_error("read", path, &cause))?;
        Ok(Some((file, size)))
    }
}

impl Files for Folder {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        let child = |found: io::Result<fs::DirEntry>| {
            let found = found?;
            let kind = match found.file_type()? {
                kind if kind.is_file() => ChildKind::File,
                kind if kind.is_dir() => ChildKind::Folder,
                _ => ChildKind::Link,
            };
            // A name that is not Unicode cannot be opened by its lossy form, but must be reported.
            Ok(match found.file_name().into_string() {
                Ok(name) => Child { name, kind },
                Err(name) => {
                    Child { name: name.to_string_lossy().into_owned(), kind: ChildKind::Link }
                }
            })
        };
        unless_missing(
            fs::read_dir(self.resolve(folder)).and_then(|found| found.map(child).collect()),
            "list",
            folder,
        )
    }

    fn has_folder(&self, folder: &str) -> bool {
        self.resolve(folder).is_dir()
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        let Some((file, size)) = self.open_regular(path)? else { return Ok(None) };
        let check = |size: u64| limit.check(size).map_err(|error| error.within(path));
        check(size)?;
        let mut content = Vec::with_capacity(size as usize + 1);
        file.take(limit.bytes as u64 + 1)
            .read_to_end(&mut content)
            .map_err(|cause| io_error("read", path, &cause))?;
        check(content.len() as u64)?;
        Ok(Some(content))
    }

    fn beginning(&self, path: &str) -> Result<Option<Vec<u8>>> {
        let Some((file, _)) = self.open_regular(path)? else { return Ok(None) };
        let mut content = Vec::new();
        file.take(4096)
            .read_to_end(&mut content)
            .map_err(|cause| io_error("read", path, &cause))?;
        Ok(Some(content))
    }

    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        signature::of(&self.0, paths)
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        let modified = |path: &&str| {
            Some(
                DateTime::<Utc>::from(fs::metadata(self.resolve(path)).ok()?.modified().ok()?)
                    .into(),
            )
        };
        paths.iter().map(modified).collect()
    }
}
