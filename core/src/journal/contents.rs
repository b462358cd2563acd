//! The files that a partition holds.

use std::sync::Arc;

use super::{copies, stretch::Stretch};
use crate::{
    base::{Arrange, Problem, ProblemKind, limits, path},
    host::{Child, ChildKind, Files},
};

/// A file of a partition, or the stretch of one that is of its day.
#[derive(Debug, Clone)]
pub(crate) struct Listed {
    pub path: String,
    pub stretch: Option<Arc<Stretch>>,
}

impl From<String> for Listed {
    fn from(path: String) -> Self {
        Self { path, stretch: None }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Contents {
    pub files: Vec<Listed>,
    pub has_subfolder: bool,
    pub problems: Vec<Problem>,
}

impl Contents {
    pub(super) fn of(files: &dyn Files, folders: &[String], loose_files: &[Listed]) -> Self {
        let mut contents = Self { files: loose_files.to_vec(), ..Self::default() };
        for folder in folders {
            contents.gather(files, folder, 0);
        }
        contents.files.arrange_by(|a, b| a.path.cmp(&b.path));
        let mut copies = copies::among(contents.files.iter().map(|file| file.path.as_str()));
        contents
            .files
            .retain(|file| copies.binary_search_by(|copy| copy.path.cmp(&file.path)).is_err());
        contents.problems.append(&mut copies);
        contents
    }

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
            self.files.push(path.into());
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
pub(super) fn visible_children(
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
