//! Writing a file so that a crash leaves all of it or none.

use std::{
    fs,
    io::{self, ErrorKind, Write},
    path::Path,
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Existing {
    Keep,
    Replace,
}

/// Returns `false` if an existing file was kept.
pub(crate) fn publish(path: &Path, content: &[u8], existing: Existing) -> io::Result<bool> {
    publish_with(path, &mut |file| file.write_all(content), existing)
}

type Fill<'f> = dyn FnMut(&mut fs::File) -> io::Result<()> + 'f;

pub(crate) fn publish_with(path: &Path, fill: &mut Fill, existing: Existing) -> io::Result<bool> {
    if existing == Existing::Keep && path.symlink_metadata().is_ok() {
        return Ok(false);
    }
    // A file that is a link stays one; its target gets the content.
    let path = &dunce::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().unwrap_or(path);
    create_folders(folder)?;
    #[cfg(target_os = "linux")]
    if existing == Existing::Keep
        && let Some(is_new) = publish_unnamed(path, folder, fill)?
    {
        return Ok(is_new);
    }
    let create = |path: &Path| fs::OpenOptions::new().write(true).create_new(true).open(path);
    let mut temporary =
        tempfile::Builder::new().prefix(".").suffix(".tmp").make_in(folder, create)?;
    if let Ok(replaced) = path.metadata() {
        temporary.as_file().set_permissions(replaced.permissions())?;
    }
    fill(temporary.as_file_mut())?;
    temporary.as_file().sync_all()?;
    let published = if existing == Existing::Keep {
        temporary.persist_noclobber(path)
    } else {
        temporary.persist(path)
    };
    match published.map_err(|failure| failure.error) {
        Ok(_) => sync_folder(folder).map(|()| true),
        Err(cause) if cause.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(cause) => Err(cause),
    }
}

/// The file has no name until it is whole, so a killed writer leaves nothing. `None` where the file
/// system cannot do that.
#[cfg(target_os = "linux")]
fn publish_unnamed(path: &Path, folder: &Path, fill: &mut Fill) -> io::Result<Option<bool>> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};
    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let Ok(mut file) = open(folder, flags, Mode::from(0o666)).map(fs::File::from) else {
        return Ok(None);
    };
    fill(&mut file)?;
    file.sync_all()?;
    match linkat(
        CWD,
        format!("/proc/self/fd/{}", file.as_raw_fd()),
        CWD,
        path,
        AtFlags::SYMLINK_FOLLOW,
    ) {
        Ok(()) => sync_folder(folder).map(|()| Some(true)),
        Err(cause) => Ok((cause == rustix::io::Errno::EXIST).then_some(false)),
    }
}

/// Creates a folder and those above it, each synced into its parent.
pub(crate) fn create_folders(folder: &Path) -> io::Result<()> {
    let Some(parent) = folder.parent().filter(|_| !folder.is_dir()) else { return Ok(()) };
    create_folders(parent)?;
    match fs::create_dir(folder) {
        Err(_) if folder.is_file() => {
            Err(io::Error::other(format!("{} is a file, not a folder", folder.display())))
        }
        Err(cause) if cause.kind() != ErrorKind::AlreadyExists => Err(cause),
        _ => sync_folder(parent),
    }
}

#[cfg(unix)]
fn sync_folder(folder: &Path) -> io::Result<()> {
    match fs::File::open(folder)?.sync_all() {
        // Some network and container file systems cannot sync a folder.
        Err(cause) if matches!(cause.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => {
            Ok(())
        }
        result => result,
    }
}

/// Windows journals a rename itself, and cannot open a folder to sync it.
#[cfg(not(unix))]
fn sync_folder(_: &Path) -> io::Result<()> {
    Ok(())
}
