//! The repository at the commit in which some lines were written, as it differs from the present.

use std::collections::BTreeMap;

use super::{Chronicle, Layout, Revision, layout::inside};
use crate::{host::FileChange, time::Timestamp};

pub(crate) struct Era {
    pub commit: String,
    pub time: Timestamp,
    pub changed: BTreeMap<String, FileChange>,
}

impl Era {
    /// The id of a file's content then.
    pub fn content<'e>(&'e self, path: &str, layout: &'e Layout) -> Option<&'e str> {
        match self.changed.get(path) {
            Some(change) => change.old.as_deref(),
            None => layout.files.get(path).map(String::as_str),
        }
    }

    pub fn changes_inside(&self, folder: &str) -> impl Iterator<Item = &FileChange> + use<'_> {
        inside(&self.changed, folder).map(|(_, change)| change)
    }

    /// The files that a folder held then.
    pub fn inside<'e>(
        &'e self,
        folder: &str,
        layout: &'e Layout,
    ) -> impl Iterator<Item = &'e str> + use<'e> {
        let changed = self.changes_inside(folder).filter(|change| change.old.is_some());
        let same = layout.inside(folder).filter(|path| !self.changed.contains_key(*path));
        changed.map(|change| change.path.as_str()).chain(same)
    }

    pub fn had(&self, path: &str, layout: &Layout) -> bool {
        self.content(path, layout).is_some() || self.inside(path, layout).next().is_some()
    }

    pub fn is_before(&self, revision: &Revision) -> bool {
        !self.changed.is_empty()
            && revision.commit.committed >= self.time
            && revision.commit.id != self.commit
    }

    /// The commits that came after it, newest first.
    pub fn later<'c>(&self, chronicle: &'c Chronicle) -> impl Iterator<Item = &'c Revision> {
        chronicle.revisions.iter().take_while(|revision| self.is_before(revision))
    }
}
