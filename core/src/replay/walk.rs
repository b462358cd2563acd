//! Finding the versions that a journal's files have had.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::{
    bundle::{BundledRepository, BundledVersion, Contents, Log, StoredContent},
    tree::MemoryTree,
};
use crate::{
    base::{Arrange, Code, Result, limits, path},
    host::{Child, ChildKind, Files, History, Host, Progress, Tree},
    journal::{Settings, config, is_visible},
    ledger,
    time::MARKER,
};

/// A path at which two trees differ, and what the second has there.
pub(super) type Difference = (String, Option<ChildKind>);

/// Finds what differs below a journal's folder, without opening a subtree that is the same.
pub(super) fn differences(
    old: &dyn Files,
    new: &dyn Files,
    (journal, with_ledger): (&str, bool),
    folder: &str,
    found: &mut Vec<Difference>,
) -> Result<()> {
    let matters = |child: &Child| {
        let path = path::join(folder, &child.name);
        match path::below(&ledger::folder_of(journal), &path) {
            Some(inner) => with_ledger && ledger::leads_to_records(inner, child.kind),
            None => child.name == MARKER || is_visible(child),
        }
    };
    let children = |files: &dyn Files| {
        files.list(folder).map(|children| {
            let mut kept = BTreeSet::new();
            kept.extend(children.unwrap_or_default().into_iter().filter(matters));
            kept
        })
    };
    let (before, after) = (children(old)?, children(new)?);
    let all: Vec<&Child> = before.union(&after).collect();
    let paths: Vec<String> = all.iter().map(|child| path::join(folder, &child.name)).collect();
    let shared: Vec<&str> = all
        .iter()
        .zip(&paths)
        .filter(|(child, _)| before.contains(child) && after.contains(child))
        .map(|(_, path)| path.as_str())
        .collect();
    let mut is_same = old
        .signatures(&shared)
        .into_iter()
        .zip(new.signatures(&shared))
        .map(|(old, new)| old.is_some() && old == new);
    for (child, path) in all.into_iter().zip(&paths) {
        if before.contains(child) && after.contains(child) && is_same.next() == Some(true) {
            continue;
        }
        match child.kind {
            ChildKind::Folder if path.matches('/').count() > limits::NESTING => {}
            ChildKind::Folder => {
                found.push((path.clone(), Some(ChildKind::Folder)));
                differences(old, new, (journal, with_ledger), path, found)?;
            }
            kind => found.push((path.clone(), after.contains(child).then_some(kind))),
        }
    }
    Ok(())
}

/// Of the files outside the journals, only the settings are held in full.
pub(super) fn content_of(
    files: &dyn Files,
    (path, kind): &Difference,
    journals: &[String],
) -> Result<Option<StoredContent>> {
    let is_journal_file = (path::markdown_stem(path).is_some() || path::file_name(path) == MARKER)
        && journals.iter().any(|journal| path::below(journal, path).is_some());
    let is_record = ledger::is_record_file(path::file_name(path))
        && journals.iter().any(|journal| path::below(&ledger::folder_of(journal), path).is_some());
    let read = |limit| match files.read(path, limit) {
        Err(lost) if lost.code == Code::NoHistory => Err(lost),
        read if is_record => {
            Ok(StoredContent::of(read.map(|content| Some(ledger::masked(path, content?)))))
        }
        read => Ok(StoredContent::of(read)),
    };
    Ok(match kind {
        Some(ChildKind::File) if is_record => read(limits::BULK)?,
        Some(ChildKind::File) if !is_journal_file && path != config::FILE => {
            files.hash(path).map(StoredContent::Hash)
        }
        Some(ChildKind::File) => read(limits::ENTRY)?,
        Some(ChildKind::Link) => Some(StoredContent::Link),
        _ => None,
    })
}

/// Follows a branch from its first state to its last, noting each version of each file.
pub(super) struct Walk<'a> {
    host: &'a dyn Host,
    history: &'a dyn History,
    singles: &'a [String],
    is_recent: &'a dyn Fn(&str) -> bool,
    /// Grows when an earlier state's settings name another folder.
    journals: Vec<String>,
    /// The version that each path has in the step reached.
    alive: FxHashMap<String, usize>,
    versions: Vec<BundledVersion>,
}

impl<'a> Walk<'a> {
    pub fn new(
        host: &'a dyn Host,
        history: &'a dyn History,
        (journals, singles): (Vec<String>, &'a [String]),
        is_recent: &'a dyn Fn(&str) -> bool,
    ) -> Self {
        Self {
            host,
            history,
            singles,
            is_recent,
            journals,
            alive: FxHashMap::default(),
            versions: Vec::new(),
        }
    }

    pub fn through_history(mut self, contents: &mut Contents) -> Result<BundledRepository> {
        let (ancestry, reflog) = (self.history.ancestry()?, self.history.reflog()?);
        let count = ancestry.len() + reflog.len();
        let progress = Progress::new(self.host, "Reading history", count);
        let mut before: (&str, Tree) = ("", std::sync::Arc::new(MemoryTree::default()));
        for (step, held) in ancestry.iter().chain(&reflog).enumerate() {
            if held.commit != before.0 {
                let tree = self.history.tree(&held.commit)?;
                let mut found = self.changes(before.1.as_ref(), tree.as_ref())?;
                // A rebase gives the files that it carries new first commits.
                if let Some(since) = self.history.rewritten_since(before.0, &held.commit) {
                    let carried = self.alive.iter().filter(|(_, version)| {
                        self.versions[**version].file.arrived >= Some(since)
                    });
                    found.extend(carried.map(|(path, _)| (path.clone(), Some(ChildKind::File))));
                    self.note(step, tree.as_ref(), found, true, contents)?;
                } else {
                    self.note(step, tree.as_ref(), found, false, contents)?;
                }
                before = (&held.commit, tree);
            }
            progress.advance(1);
        }
        self.alive.values().for_each(|version| self.versions[*version].end = count);
        let mut written = BTreeMap::new();
        for journal in &self.journals {
            let names = self.history.written_here(journal)?;
            written.extend((!names.is_empty()).then(|| (journal.clone(), names)));
        }
        Ok(BundledRepository {
            written,
            folders: Vec::new(),
            ancestry,
            reflog,
            versions: self.versions,
            log: Log::default(),
        })
    }

    fn changes(&mut self, old: &dyn Files, new: &dyn Files) -> Result<Vec<Difference>> {
        let singles: Vec<&str> = self.singles.iter().map(String::as_str).collect();
        let signatures = old.signatures(&singles).into_iter().zip(new.signatures(&singles));
        let changed = singles.iter().zip(signatures).filter(|(_, (old, new))| old != new);
        let mut found: Vec<Difference> =
            changed.map(|(path, _)| ((*path).to_owned(), Some(ChildKind::File))).collect();
        for folder in &self.journals {
            differences(old, new, (folder, true), folder, &mut found)?;
        }
        if !singles.is_empty() {
            let then = Settings::read(self.host, new).map(|then| then.journals).unwrap_or_default();
            for journal in then.iter().filter(|journal| !journal.folder.starts_with(['.', '/'])) {
                if self.journals.contains(&journal.folder) {
                    continue;
                }
                self.journals.push(journal.folder.clone());
                differences(
                    &MemoryTree::default(),
                    new,
                    (&journal.folder, true),
                    &journal.folder,
                    &mut found,
                )?;
            }
        }
        Ok(found)
    }

    fn note(
        &mut self,
        step: usize,
        tree: &dyn Files,
        mut found: Vec<Difference>,
        is_rewrite: bool,
        contents: &mut Contents,
    ) -> Result<()> {
        found.retain(|(path, kind)| *kind != Some(ChildKind::Folder) && (self.is_recent)(path));
        found.arrange_by(|a, b| a.0.cmp(&b.0).then(b.1.cmp(&a.1)));
        found.dedup_by(|a, b| a.0 == b.0);
        let new: Vec<&str> = found
            .iter()
            .map(|(path, _)| path.as_str())
            .filter(|path| !ledger::is_record_file(path::file_name(path)))
            .filter(|path| is_rewrite || !self.alive.contains_key(*path))
            .collect();
        let arrivals: FxHashMap<&str, _> = new.iter().copied().zip(tree.arrivals(&new)).collect();
        for difference @ (path, _) in &found {
            let ended =
                self.alive.remove(path).inspect(|version| self.versions[*version].end = step);
            let arrived = arrivals
                .get(path.as_str())
                .copied()
                .unwrap_or_else(|| self.versions[ended?].file.arrived);
            if let Some(content) = content_of(tree, difference, &self.journals)? {
                self.alive.insert(path.clone(), self.versions.len());
                self.versions.push(BundledVersion {
                    file: contents.file(path, content, arrived)?,
                    first: step,
                    end: step,
                });
            }
        }
        Ok(())
    }
}
