//! Which partitions a journal has. A dated folder is not opened until a query needs it.

use std::{collections::BTreeMap, sync::OnceLock};

use super::settings::{Journal, Settings};
use crate::{
    base::{Problem, ProblemKind, limits, path},
    host::{Child, ChildKind, Files},
    markdown::header,
    time::{Counter, PartitionId, Timestamp, written},
};

/// The folder in a journal that holds its facts and marks.
pub(crate) const LEDGER_FOLDER: &str = "ledger";

/// One partition of one journal: its folders and files.
#[derive(Debug)]
pub(crate) struct Partition {
    pub journal: usize,
    pub id: PartitionId,
    /// How many partitions of the same sort come before it in its journal.
    pub rank: usize,
    pub folders: Vec<String>,
    loose_files: Vec<String>,
    contents: OnceLock<Contents>,
    /// When a counter partition began, once that has been looked up.
    pub began: OnceLock<Option<Timestamp>>,
}

#[derive(Debug, Default)]
pub(crate) struct Contents {
    pub files: Vec<String>,
    pub has_subfolder: bool,
    pub problems: Vec<Problem>,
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
            || self.loose_files.iter().any(|file| file == path)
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
        self.contents.get_or_init(|| {
            let mut contents = Contents { files: self.loose_files.clone(), ..Contents::default() };
            for folder in &self.folders {
                contents.gather(files, folder, 0);
            }
            contents.files.sort_unstable();
            contents
        })
    }
}

impl Contents {
    fn gather(&mut self, files: &dyn Files, folder: &str, depth: usize) {
        for (path, kind) in visible_children(files, folder, &mut self.problems) {
            if kind == ChildKind::Folder {
                self.has_subfolder = true;
                self.gather(files, &path, depth + 1);
                continue;
            }
            if depth > 0 {
                let message = "lies in an extra level of folders inside its partition; it is read all the same";
                self.problems.push(Problem::new(ProblemKind::ExtraFolder, &path, 1, message));
            }
            self.files.push(path);
        }
    }
}

/// Whether a name can matter to a journal: a folder, a Markdown file, or a link that could be either.
pub(crate) fn is_visible(Child { name, kind }: &Child) -> bool {
    let could_be_folder =
        *kind == ChildKind::Folder || (*kind == ChildKind::Link && !name.contains('.'));
    !name.starts_with('.')
        && name != "node_modules"
        && (could_be_folder || path::markdown_stem(name).is_some())
}

/// The folders and Markdown files in a folder, by path.
fn visible_children(
    files: &dyn Files,
    folder: &str,
    problems: &mut Vec<Problem>,
) -> Vec<(String, ChildKind)> {
    let mut unreadable = |message: String| {
        problems.push(Problem::new(ProblemKind::Unreadable, folder, 1, message));
        None
    };
    let children = if folder.matches('/').count() > limits::NESTING {
        unreadable(format!("folders nest deeper than the limit of {}", limits::NESTING))
    } else {
        files.list(folder).unwrap_or_else(|error| unreadable(error.cause))
    };
    let keep = |Child { name, kind }| {
        let path = path::join(folder, &name);
        if kind == ChildKind::Link {
            let message = "is not opened: it is a link or a device, or its name is not Unicode";
            problems.push(Problem::new(ProblemKind::Link, &path, 1, message));
            return None;
        }
        Some((path, kind))
    };
    children.unwrap_or_default().into_iter().filter(is_visible).filter_map(keep).collect()
}

struct Scan<'a> {
    settings: &'a Settings,
    files: &'a dyn Files,
    journal: &'a Journal,
    /// The folders and the loose files of each partition.
    found: BTreeMap<PartitionId, (Vec<String>, Vec<String>)>,
    problems: Vec<Problem>,
}

impl Catalog {
    pub fn scan(settings: &Settings, files: &dyn Files) -> Self {
        let mut catalog = Self::default();
        for (index, journal) in settings.journals.iter().enumerate() {
            let mut scan =
                Scan { settings, files, journal, found: BTreeMap::new(), problems: Vec::new() };
            scan.visit(&journal.folder);
            let mut counts = [0, 0];
            for (partition, (mut folders, loose_files)) in scan.found {
                let count = &mut counts[usize::from(partition.day().is_some())];
                folders.sort_unstable();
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
        catalog.problems.sort();
        catalog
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

impl Scan<'_> {
    fn visit(&mut self, folder: &str) {
        for (path, kind) in visible_children(self.files, folder, &mut self.problems) {
            let inner = self.journal.inner(&path);
            let day = written::first_date(inner).map(|(day, _)| PartitionId::Day(day));
            if kind == ChildKind::File {
                if let Some(partition) = day.or_else(|| self.date_in_header(&path)) {
                    self.found.entry(partition).or_default().1.push(path);
                }
            } else if !self.belongs_elsewhere(&path) {
                let counter = Counter::of_folder(inner, self.settings.config.by.as_deref());
                match counter.map(PartitionId::Counter).or(day) {
                    Some(partition) => self.found.entry(partition).or_default().0.push(path),
                    None => self.visit(&path),
                }
            }
        }
    }

    fn belongs_elsewhere(&self, folder: &str) -> bool {
        self.journal.inner(folder) == LEDGER_FOLDER
            || self.settings.journals.iter().any(|other| other.folder == folder)
    }

    fn date_in_header(&mut self, path: &str) -> Option<PartitionId> {
        let mut report =
            |kind, message: String| self.problems.push(Problem::new(kind, path, 1, message));
        let inner = self.journal.inner(path);
        let impossible = written::dates(inner).next();
        if let Some(found) = &impossible {
            report(
                ProblemKind::ImpossibleDate,
                format!("`{}` is not a day of the calendar", &inner[found.span.clone()]),
            );
        }
        let content = self
            .files
            .read(path, limits::ENTRY)
            .map_err(|error| report(ProblemKind::Unreadable, error.cause));
        let day = header::date_of(&String::from_utf8_lossy(&content.ok()??));
        if day.is_none() && impossible.is_none() {
            report(
                ProblemKind::Undated,
                "has no date in its path or header, so it is not an entry".into(),
            );
        }
        day.map(PartitionId::Day)
    }
}
