//! The lock that ledger writers take.

use std::{
    fs::{File, OpenOptions},
    io,
    path::Path,
};

use entry_core::host::Access;

use crate::{git::Repository, write};

/// The system lets go of it when the file is closed, also if the process is killed.
pub(crate) fn take(ledger: &Path, access: Access) -> io::Result<File> {
    let path = Repository::holding(ledger).map_or_else(
        || ledger.join(".lock"),
        |repository| repository.common_dir.join("entry.lock"),
    );
    if access == Access::Read {
        let file = File::open(path)?;
        return file.lock_shared().map(|()| file);
    }
    write::create_folders(path.parent().unwrap_or(ledger))?;
    let file = OpenOptions::new().create(true).write(true).truncate(false).open(path)?;
    file.lock().map(|()| file)
}
