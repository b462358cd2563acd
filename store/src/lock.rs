//! The lock that ledger writers take. The system lets go of it if its holder is killed.

use std::{
    fs::{self, File, OpenOptions, TryLockError},
    io::{self, Write},
    path::{Path, PathBuf},
    process, thread,
    time::{Duration, Instant},
};

use entry_core::{Code, Error, Result, host::Access, text};

use crate::{clock, files::io_error, git::Repository, write};

/// How long one holder is waited for: in silence, and in all.
const QUIET: Duration = Duration::from_secs(2);
const PATIENCE: Duration = Duration::from_secs(10);
const LONGEST_PAUSE: Duration = Duration::from_millis(8);

/// The files that are locked. The one that can be written says who holds them.
pub(crate) struct Lock(Vec<(File, bool)>);

impl Drop for Lock {
    /// A child that was forked meanwhile has the files open too, so closing them would free nothing.
    fn drop(&mut self) {
        for (file, is_signed) in self.0.iter().rev() {
            let _ = is_signed.then(|| file.set_len(0));
            let _ = file.unlock();
        }
    }
}

struct Waiter<'w> {
    path: PathBuf,
    access: Access,
    patience: Duration,
    notice: &'w dyn Fn(&str),
}

impl Waiter<'_> {
    /// As it has signed the file. That is anyone's text.
    fn holder(&self) -> String {
        let signed = fs::read_to_string(&self.path).unwrap_or_default();
        let signed = text::printable(&text::shorten(&text::one_line(&signed), 200)).into_owned();
        if signed.is_empty() { "another process".to_owned() } else { signed }
    }

    /// It gives up only if the holder stays the same, since a long queue does move.
    fn wait_for(&self, file: &File) -> Result<io::Result<()>> {
        let (mut holder, mut since, mut has_told) = (String::new(), Instant::now(), false);
        let mut pause = Duration::from_micros(100);
        loop {
            match if self.access == Access::Read { file.try_lock_shared() } else { file.try_lock() }
            {
                Ok(()) => return Ok(Ok(())),
                Err(TryLockError::Error(cause)) => return Ok(Err(cause)),
                Err(TryLockError::WouldBlock) => {}
            }
            let present = self.holder();
            if present != holder {
                (holder, since) = (present, Instant::now());
            }
            let state = || format!("{holder}, which holds {}", self.path.display());
            if since.elapsed() > self.patience {
                return Err(Error::new(
                    Code::Busy,
                    format!(
                        "gave up after {} s of waiting for {}",
                        self.patience.as_secs(),
                        state()
                    ),
                )
                .hint("Nothing was changed. Try again, or end that process if it is stuck."));
            } else if since.elapsed() > QUIET && !std::mem::replace(&mut has_told, true) {
                (self.notice)(&format!("waiting for {}", state()));
            }
            thread::sleep(pause);
            pause = LONGEST_PAUSE.min(2 * pause);
        }
    }
}

fn open_to_write(path: &Path) -> io::Result<File> {
    write::create_folders(path.parent().unwrap_or(path))?;
    OpenOptions::new().create(true).write(true).truncate(false).open(path)
}

fn sign(file: &mut File, agent: Option<&str>) {
    let agent = agent.map(|agent| format!(" of {agent}")).unwrap_or_default();
    let signature = format!("process {}{agent}, writing since {}", process::id(), clock::now());
    // On a full disk the lock holds all the same.
    let _ = file.set_len(0).and_then(|()| file.write_all(signature.as_bytes()));
}

/// A lock of its own, for a job that takes longer than a write.
pub(crate) fn take_file(path: PathBuf, patience: Duration, notice: &dyn Fn(&str)) -> Result<Lock> {
    let waiter = Waiter { path, access: Access::Write, patience, notice };
    let failed = |cause| io_error("lock", &waiter.path.display().to_string(), &cause);
    let mut file = open_to_write(&waiter.path).map_err(failed)?;
    waiter.wait_for(&file)?.map_err(failed)?;
    sign(&mut file, None);
    Ok(Lock(vec![(file, true)]))
}

pub(crate) fn take(
    ledger: &Path,
    access: Access,
    agent: Option<&str>,
    notice: &dyn Fn(&str),
) -> Result<Lock> {
    let git_dir = Repository::holding(ledger).map(|repository| repository.common_dir);
    let path =
        git_dir.as_ref().map_or_else(|| ledger.join(".lock"), |git_dir| git_dir.join("entry.lock"));
    let (waiter, mut lock) =
        (Waiter { path, access, patience: PATIENCE, notice }, Lock(Vec::new()));
    let failed = |cause| io_error("lock", &waiter.path.display().to_string(), &cause);
    let to_read = || File::open(&waiter.path).map(|file| (file, false));
    let opened = match access {
        Access::Write => open_to_write(&waiter.path)
            .map(|file| (file, true))
            .or_else(|cause| to_read().or(Err(cause))),
        Access::Read => to_read(),
    };
    let unopened = match opened {
        Ok((mut file, is_signed)) => {
            waiter.wait_for(&file)?.map_err(failed)?;
            if is_signed {
                sign(&mut file, agent);
            }
            lock.0.push((file, is_signed));
            None
        }
        Err(cause) => Some(cause),
    };
    // Git's folder itself can be locked even where it is read-only and has no such file.
    if let Some(folder) = git_dir.and_then(|git_dir| File::open(git_dir).ok())
        && waiter.wait_for(&folder)?.is_ok()
    {
        lock.0.push((folder, false));
    }
    // A reader finds no file where nobody has written yet.
    match unopened
        .filter(|_| lock.0.is_empty() && (access == Access::Write || waiter.path.exists()))
    {
        Some(cause) => Err(failed(cause)),
        None => Ok(lock),
    }
}
