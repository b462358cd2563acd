//! Hears when something changes that an answer can depend on.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::mpsc::{self, Receiver},
    time::Duration,
};

use entry_core::{Code, Error, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use crate::{Store, cache::IN_GIT, git::Repository};

/// One command changes several files.
const BURST: Duration = Duration::from_millis(30);
/// Where a git folder has its history, and our marks.
const IN_GIT_DIR: [&str; 4] = ["logs", "reftable", "entry/claims", "entry/journals"];

pub struct Watch {
    watcher: RecommendedWatcher,
    changes: Receiver<()>,
    /// Each folder, and whether all that lies below it is watched.
    watched: BTreeMap<PathBuf, bool>,
}

fn failed(cause: notify::Error) -> Error {
    Error::new(Code::Io, format!("cannot watch for changes: {cause}"))
}

/// Reading writes the cache and takes locks, which must not count.
fn is_change(event: &Event) -> bool {
    let counts = |path: &PathBuf| {
        !path.ancestors().any(|folder| folder.ends_with(IN_GIT))
            && !path.as_os_str().as_encoded_bytes().ends_with(b".lock")
    };
    event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(counts)
}

impl Watch {
    pub fn new() -> Result<Self> {
        let (sender, changes) = mpsc::sync_channel(1);
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if event.as_ref().map_or(true, is_change) {
                let _ = sender.try_send(());
            }
        });
        Ok(Self { watcher: watcher.map_err(failed)?, changes, watched: BTreeMap::new() })
    }

    /// Adds these paths of a project, with their repositories, and says whether any is new.
    /// For a file, or what does not exist yet, the nearest folder stands in.
    pub fn cover(&mut self, store: &Store, paths: &[String]) -> Result<bool> {
        let own: Vec<_> = paths.iter().map(|path| store.root.resolve(path)).collect();
        let repositories = own.iter().filter_map(|path| Repository::holding(path));
        let git_dirs = repositories.flat_map(|found| [found.git_dir, found.common_dir]);
        let in_git = git_dirs.flat_map(|folder| IN_GIT_DIR.map(|name| folder.join(name)));
        let wanted: BTreeSet<_> = in_git.chain(own.iter().cloned()).collect();

        let mut is_new = self.add(store.root(), false)?;
        for path in &wanted {
            if let Some(folder) = path.ancestors().find(|folder| folder.is_dir()) {
                is_new |= self.add(folder, folder == path)?;
            }
        }
        Ok(is_new)
    }

    fn add(&mut self, folder: &Path, is_whole: bool) -> Result<bool> {
        let was_whole = self.watched.get(folder).copied();
        let is_whole = is_whole || was_whole == Some(true);
        let mode = if is_whole { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
        // Also if it is watched already, since a checkout may have removed it and made it anew.
        self.watcher.watch(folder, mode).map_err(failed)?;
        self.watched.insert(folder.to_owned(), is_whole);
        Ok(was_whole != Some(is_whole))
    }

    /// Returns after the next change.
    pub fn wait(&self) {
        let _ = self.changes.recv();
        std::thread::sleep(BURST);
        let _ = self.changes.try_recv();
    }
}
