//! Finding a project's files by globs, without walking what is not its own.

use std::collections::VecDeque;

use crate::{
    base::{Arrange, path},
    host::ChildKind,
    journal::View,
};

/// How many folders are listed for one glob.
const MOST_FOLDERS: usize = 5000;

/// Hold what is built, borrowed, or made for another project. A glob must name them to enter them.
#[rustfmt::skip]
const PASSED_OVER: &[&str] = &[
    "node_modules", "vendor", "third_party", "target", "dist", "build", "venv", "__pycache__", "templates", "template", "fixtures",
    "testdata", "examples", "archive",
];

pub(super) fn matching(view: &View, globs: &[String]) -> Vec<String> {
    let (workspace, mut found) = (&view.workspace, Vec::new());
    for glob in globs {
        let top = path::parent(&glob[..glob.find(['*', '?', '[', '{']).unwrap_or(glob.len())]);
        let (mut waiting, mut listed) = (VecDeque::from([top.to_owned()]), 0);
        while let Some(folder) = waiting.pop_front().filter(|_| listed < MOST_FOLDERS) {
            listed += 1;
            let mut children = view.files().list(&folder).ok().flatten().unwrap_or_default();
            if folder != top && children.iter().any(|child| child.name == ".git") {
                continue;
            }
            children.arrange();
            let mut folders = Vec::new();
            for child in children {
                let path = path::join(&folder, &child.name);
                let is_entered = || {
                    let is_near = glob.contains("**")
                        || path.matches('/').count() < glob.matches('/').count();
                    is_near
                        && !child.name.starts_with('.')
                        && !PASSED_OVER.contains(&&*child.name)
                        && workspace.journals.iter().all(|journal| journal.folder != path)
                };
                match child.kind {
                    ChildKind::File if fast_glob::glob_match(glob, &path) => found.push(path),
                    ChildKind::Folder if is_entered() => folders.push(path),
                    _ => {}
                }
            }
            if folder == top && !folders.is_empty() {
                let paths: Vec<&str> = folders.iter().map(String::as_str).collect();
                let mut ignored = workspace.host.ignored_among(&paths).into_iter();
                folders.retain(|_| ignored.next() != Some(true));
            }
            waiting.extend(folders);
        }
    }
    found
}
