//! Which partitions a journal has. A dated folder is not opened until a query needs it.

use std::sync::OnceLock;

use super::{
    contents::{Contents, Listed},
    scan::Scan,
    settings::Settings,
};
use crate::{
    base::{Arrange, Problem, ProblemKind, path},
    host::Files,
    time::{PartitionId, Timestamp},
};

/// One partition of one journal: its folders and files.
#[derive(Debug)]
pub(crate) struct Partition {
    pub journal: usize,
    pub id: PartitionId,
    /// How many partitions of the same sort come before it in its journal.
    pub rank: usize,
    pub folders: Vec<String>,
    loose_files: Vec<Listed>,
    contents: OnceLock<Contents>,
    /// When a counter partition began, once that has been looked up.
    pub began: OnceLock<Option<Timestamp>>,
}

#[derive(Debug, Default)]
pub(crate) struct Catalog {
    /// By journal, then by partition.
    pub partitions: Vec<Partition>,
    /// What was met outside the partitions.
    pub problems: Vec<Problem>,
}

impl Partition {
    /// Whether the path would be one of its files, found without listing them.
    pub fn may_hold(&self, path: &str) -> bool {
        self.folders.iter().any(|folder| path::below(folder, path).is_some())
            || self.loose_files.iter().any(|file| file.path == path)
    }

    /// Its folder, if that is all of it and has not been listed yet.
    pub fn only_unlisted_folder(&self) -> Option<&str> {
        match &self.folders[..] {
            [folder] if self.loose_files.is_empty() && self.contents.get().is_none() => {
                Some(folder)
            }
            _ => None,
        }
    }

    pub fn set_contents(&self, contents: Contents) {
        self.contents.get_or_init(|| contents);
    }

    pub fn contents(&self, files: &dyn Files) -> &Contents {
        self.contents.get_or_init(|| Contents::of(files, &self.folders, &self.loose_files))
    }
}

impl Catalog {
    pub fn scan(settings: &Settings, files: &dyn Files) -> Self {
        let mut catalog = Self::default();
        for (index, journal) in settings.journals.iter().enumerate() {
            let mut scan = Scan::of(settings, files, journal);
            let mut counts = [0, 0];
            for (partition, (mut folders, loose_files)) in scan.found {
                let count = &mut counts[usize::from(partition.day().is_some())];
                folders.arrange();
                let (contents, began) = Default::default();
                catalog.partitions.push(Partition {
                    journal: index,
                    id: partition,
                    rank: *count,
                    folders,
                    loose_files,
                    contents,
                    began,
                });
                *count += 1;
            }
            catalog.problems.append(&mut scan.problems);
        }
        catalog.problems.arrange();
        catalog
    }

    /// How many Markdown files were skipped because they have no date.
    pub fn undated(&self) -> usize {
        self.problems.iter().filter(|problem| problem.kind == ProblemKind::Undated).count()
    }

    /// Each journal's day partitions and its counter partitions, as runs in ascending order.
    pub fn series(&self) -> impl Iterator<Item = &[Partition]> {
        self.partitions.chunk_by(|a, b| b.rank == a.rank + 1)
    }

    pub fn series_of(&self, partition: &Partition) -> &[Partition] {
        let same = |series: &&[Partition]| {
            series[0].journal == partition.journal
                && series[0].id.day().is_some() == partition.id.day().is_some()
        };
        self.series().find(same).unwrap_or_default()
    }
}
