//! Making the bundle of a whole project.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    bundle::{Bundle, BundledRepository, BundledVersion, Contents, Log, StoredContent},
    tree::MemoryTree,
};
use crate::{
    base::{Result, limits, path},
    host::{Child, ChildKind, CommitRange, Files, History, Host, Progress, Tree, parallel},
    journal::{LEDGER_FOLDER, Settings, View, Workspace, config, is_visible},
    ledger,
    query::{Live, Query},
    time::{Bound, MARKER, Timestamp},
};

/// A path at which two trees differ, and what the second has there.
type Difference = (String, Option<ChildKind>);

/// Finds what differs below a journal's folder, without opening a subtree that is the same.
fn differences(
    old: &dyn Files,
    new: &dyn Files,
    journal: &str,
    folder: &str,
    found: &mut Vec<Difference>,
) -> Result<()> {
    let matters = |child: &Child| {
        child.name == MARKER
            || (is_visible(child) && (folder != journal || child.name != LEDGER_FOLDER))
    };
    let children = |files: &dyn Files| {
        files.list(folder).map(|children| {
            children.unwrap_or_default().into_iter().filter(matters).collect::<BTreeSet<_>>()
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
                differences(old, new, journal, path, found)?;
            }
            kind => found.push((path.clone(), after.contains(child).then_some(kind))),
        }
    }
    Ok(())
}

/// Of the files outside the journals, only the settings are held in full.
fn content_of(
    files: &dyn Files,
    (path, kind): &Difference,
    journals: &BTreeSet<String>,
) -> Option<StoredContent> {
    let is_journal_file = (path::markdown_stem(path).is_some() || path::file_name(path) == MARKER)
        && journals.iter().any(|journal| path::below(journal, path).is_some());
    match kind {
        Some(ChildKind::File) if !is_journal_file && path != config::FILE => {
            files.hash(path).map(StoredContent::Hash)
        }
        Some(ChildKind::File) => StoredContent::of(files.read(path, limits::ENTRY)),
        Some(ChildKind::Link) => Some(StoredContent::Link),
        _ => None,
    }
}

/// What goes into a bundle besides the present text that git does not ignore.
pub(crate) struct Coverage {
    pub history: bool,
    pub ignored: bool,
    /// No entry from before this is held.
    pub since: Option<Bound>,
}

/// The bundle, and how many files were left out because git ignores them.
pub(crate) fn gather(host: &dyn Host, coverage: &Coverage) -> Result<(Bundle, usize)> {
    let workspace = Workspace::open(host)?;
    let mut bundle = Bundle::new(&host.environment());
    let mut contents = Contents::default();
    let singles = Query::current(&Live(host))?.watched_files()?;
    let folders: Vec<String> =
        workspace.trusted_journals().map(|journal| journal.folder.clone()).collect();
    let view = View::current(workspace.clone());
    let recent = coverage.since.as_ref().map(|since| {
        let mut partitions = view.partitions_between(Some(since), &Timestamp::MAX.into());
        partitions.retain(|partition| {
            partition.id.day().is_none_or(|day| view.workspace.zone.end_of(day) >= since.instant)
        });
        view.sources(&partitions)
            .iter()
            .map(|source| source.path.to_owned())
            .collect::<BTreeSet<_>>()
    });
    let is_recent = |path: &str| {
        path::markdown_stem(path).is_none()
            || recent.as_ref().is_none_or(|recent| recent.contains(path))
    };
    let mut left_out = 0;
    let mut without_ignored = |found: Vec<Difference>| -> Vec<Difference> {
        let paths: Vec<&str> = found.iter().map(|(path, _)| path.as_str()).collect();
        let ignored =
            if coverage.ignored { vec![false; paths.len()] } else { host.ignored_among(&paths) };
        left_out += ignored.iter().filter(|is_ignored| **is_ignored).count();
        found
            .into_iter()
            .zip(ignored)
            .filter(|(_, is_ignored)| !is_ignored)
            .map(|(kept, _)| kept)
            .collect()
    };
    bundle.untrusted.clone_from(&workspace.untrusted);

    let mut found: Vec<Difference> =
        singles.iter().map(|file| (file.clone(), Some(ChildKind::File))).collect();
    for folder in folders.iter().filter(|folder| host.has_folder(folder)) {
        found.push((folder.clone(), Some(ChildKind::Folder)));
        differences(&MemoryTree::default(), host, folder, folder, &mut found)?;
    }
    bundle.folders = found
        .extract_if(.., |(_, kind)| *kind == Some(ChildKind::Folder))
        .map(|(folder, _)| folder)
        .collect();
    found.retain(|(path, _)| is_recent(path) && !workspace.untrusted.contains(path));
    // Of a watched file, only the hash is held.
    let (mut found, own): (Vec<_>, Vec<_>) = found
        .into_iter()
        .partition(|(path, _)| singles.contains(path) && path::markdown_stem(path).is_none());
    found.append(&mut without_ignored(own));
    let arrivals = host.arrivals(&found.iter().map(|(path, _)| path.as_str()).collect::<Vec<_>>());
    let journals = folders.iter().cloned().collect();
    let read =
        parallel::map(host, &found, 64, |difference| content_of(host, difference, &journals));
    for (((path, _), content), arrived) in found.iter().zip(read).zip(arrivals) {
        bundle.files.extend(content.map(|content| contents.file(path, content, arrived)));
    }
    for folder in &folders {
        let records = ledger::verify::paths(host, &ledger::folder_of(folder))?;
        for (path, _) in without_ignored(records.into_iter().map(|path| (path, None)).collect()) {
            let read =
                host.read(&path, limits::BULK).map(|content| Some(ledger::masked(&path, content?)));
            bundle
                .files
                .extend(StoredContent::of(read).map(|content| contents.file(&path, content, None)));
        }
    }

    let mut histories: Vec<(Box<dyn History>, Vec<String>)> = Vec::new();
    for folder in std::iter::once(&String::new()).chain(&folders) {
        let Some(history) = host.history(folder)? else { continue };
        match histories.iter_mut().find(|(other, _)| other.key() == history.key()) {
            Some((_, held)) => held.push(folder.clone()),
            None => histories.push((history, vec![folder.clone()])),
        }
    }
    let starts = view
        .catalog()
        .series()
        .filter_map(|series| series.iter().find_map(|partition| view.start_of(partition)));
    let oldest = starts
        .min()
        .map(|oldest| coverage.since.as_ref().map_or(oldest, |since| since.instant.max(oldest)))
        .filter(|_| !bundle.bare);
    for (history, held) in histories {
        let holds_root = held.iter().any(String::is_empty);
        let journals = folders.iter().filter(|folder| held.contains(folder)).cloned().collect();
        let walk = Walk {
            host,
            history: history.as_ref(),
            singles: if holds_root { &singles } else { &[] },
            journals,
            is_recent: &is_recent,
            alive: BTreeMap::new(),
            versions: Vec::new(),
        };
        let past = if coverage.history {
            walk.through_history(&mut contents)?
        } else {
            BundledRepository::default()
        };
        let mut repository = BundledRepository { folders: held, ..past };
        // Only a commit that is not older than every entry can be evidence.
        for tip in std::iter::once(None)
            .chain(repository.reflog.iter().rev().map(|step| Some(step.commit.as_str())))
        {
            if let Some(since) = oldest.filter(|_| !tip.is_some_and(|tip| repository.log.has(tip)))
            {
                let range = CommitRange { tip, since, journals: &folders };
                repository.log.note(range, &history.commits(range)?);
            }
        }
        bundle.repositories.push(repository);
    }
    bundle.ignored = folders
        .into_iter()
        .chain([config::FILE.to_owned()])
        .filter(|path| host.is_ignored(path))
        .collect();
    bundle.contents = contents.finish();
    Ok((bundle, left_out))
}

/// Follows a branch from its first state to its last, noting each version of each file.
struct Walk<'a> {
    host: &'a dyn Host,
    history: &'a dyn History,
    singles: &'a [String],
    is_recent: &'a dyn Fn(&str) -> bool,
    /// Grows when an earlier state's settings name another folder.
    journals: BTreeSet<String>,
    /// The version that each path has in the step reached.
    alive: BTreeMap<String, usize>,
    versions: Vec<BundledVersion>,
}

impl Walk<'_> {
    fn through_history(mut self, contents: &mut Contents) -> Result<BundledRepository> {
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
                    self.note(step, tree.as_ref(), found, true, contents);
                } else {
                    self.note(step, tree.as_ref(), found, false, contents);
                }
                before = (&held.commit, tree);
            }
            progress.advance(1);
        }
        self.alive.values().for_each(|version| self.versions[*version].end = count);
        Ok(BundledRepository {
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
            differences(old, new, folder, folder, &mut found)?;
        }
        if !singles.is_empty() {
            let then = Settings::read(self.host, new).map(|then| then.journals).unwrap_or_default();
            for journal in then.iter().filter(|journal| {
                !journal.folder.starts_with(['.', '/'])
                    && self.journals.insert(journal.folder.clone())
            }) {
                differences(
                    &MemoryTree::default(),
                    new,
                    &journal.folder,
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
    ) {
        found.retain(|(path, kind)| *kind != Some(ChildKind::Folder) && (self.is_recent)(path));
        found.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.cmp(&a.1)));
        found.dedup_by(|a, b| a.0 == b.0);
        let new: Vec<&str> = found
            .iter()
            .map(|(path, _)| path.as_str())
            .filter(|path| is_rewrite || !self.alive.contains_key(*path))
            .collect();
        let arrivals: BTreeMap<&str, _> = new.iter().copied().zip(tree.arrivals(&new)).collect();
        for difference @ (path, _) in &found {
            let ended =
                self.alive.remove(path).inspect(|version| self.versions[*version].end = step);
            let arrived = arrivals
                .get(path.as_str())
                .copied()
                .unwrap_or_else(|| self.versions[ended?].file.arrived);
            if let Some(content) = content_of(tree, difference, &self.journals) {
                self.alive.insert(path.clone(), self.versions.len());
                self.versions.push(BundledVersion {
                    file: contents.file(path, content, arrived),
                    first: step,
                    end: step,
                });
            }
        }
    }
}
