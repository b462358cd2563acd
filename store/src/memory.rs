//! What a server holds between its calls.

use std::{
    collections::HashMap,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use entry_core::host::Resident;

use crate::{listener::Listener, signature};

/// A server may be asked about several worktrees in turn.
const MOST_PROJECTS: usize = 4;

/// Give the same one to each `Store` that a server opens.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<HashMap<PathBuf, Held>>>);

struct Held {
    key: u64,
    /// `None` if that has failed, and so would again.
    listener: Option<Listener>,
    place: Resident,
}

impl Memory {
    fn projects(&self) -> MutexGuard<'_, HashMap<PathBuf, Held>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn place(
        &self,
        (root, key): (&Path, u64),
        folders: &[&str],
        enters: &dyn Fn(&str) -> bool,
    ) -> Option<Resident> {
        let mut projects = self.projects();
        // A write through a file's other name is not heard in its folder.
        if signature::has_met_a_hard_link()
            || !folders.iter().all(|folder| root.join(folder).is_dir())
        {
            projects.remove(root);
            return None;
        }
        let kept = projects.remove(root).filter(|held| held.key == key).and_then(|held| {
            let Some(listener) = &held.listener else { return Some(held) };
            let has_changed = listener.has_heard()?;
            Some(Held { place: if has_changed { Resident::default() } else { held.place }, ..held })
        });
        if projects.len() >= MOST_PROJECTS {
            projects.clear();
        }
        let anew = || Held {
            key,
            listener: Listener::new(root, folders, enters),
            place: Resident::default(),
        };
        let held = projects.entry(root.to_owned()).or_insert(kept.unwrap_or_else(anew));
        held.listener.as_ref().map(|_| held.place.clone())
    }

    pub(crate) fn forget(&self) {
        self.projects().clear();
    }
}
