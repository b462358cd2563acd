//! Making the bundle of a whole project.

use rustc_hash::FxHashSet;

use super::{
    bundle::{Bundle, BundledRepository, Contents, StoredContent},
    tree::MemoryTree,
    walk::{Difference, Walk, content_of, differences},
};
use crate::{
    base::{Result, limits, path, to_json},
    cache,
    host::{ChildKind, CommitRange, History, Host, Output, parallel},
    journal::{View, Workspace, config},
    ledger,
    query::{Live, Query},
    time::{Bound, Timestamp},
};

const FILES_AT_ONCE: usize = 1024;

/// What goes into a bundle besides the present text that git does not ignore.
pub(crate) struct Coverage {
    pub history: bool,
    pub ignored: bool,
    /// No entry from before this is held.
    pub since: Option<Bound>,
}

/// Writes each content as it is read. Gives the rest of the bundle, and how many files were left out because git ignores them.
pub(crate) fn write_bundle(
    host: &dyn Host,
    coverage: &Coverage,
    output: &mut Output,
) -> Result<(Bundle, usize)> {
    let view = View::current(Workspace::open(host)?);
    let export = Export {
        host,
        coverage,
        singles: cache::retrying(host, || Query::current(&Live(host))?.watched_files())?,
        folders: view.workspace.trusted_journals().map(|journal| journal.folder.clone()).collect(),
        recent: coverage.since.as_ref().map(|since| entries_since(&view, since)),
        view,
    };
    let mut bundle = Bundle::new(&host.environment());
    let opening = format!("{{\"entry_bundle\":{},", bundle.entry_bundle);
    output(&[&opening, "\"contents\":["].concat())?;
    let mut separator = "";
    let mut write = |content: StoredContent| {
        output(std::mem::replace(&mut separator, ","))?;
        content.write(output)
    };
    let mut contents = Contents::new(&mut write);
    let left_out = export.add_entries(&mut bundle, &mut contents)?
        + export.add_ledgers(&mut bundle, &mut contents)?;
    for (history, held) in export.histories()? {
        bundle.repositories.push(export.repository(history.as_ref(), held, &mut contents)?);
    }
    bundle.untrusted.clone_from(&export.view.workspace.untrusted);
    bundle.ignored = export
        .folders
        .into_iter()
        .chain([config::FILE.to_owned()])
        .filter(|path| host.is_ignored(path))
        .collect();
    let whole = to_json(&bundle)?;
    let others =
        whole.strip_prefix(&opening).and_then(|rest| rest.strip_suffix(",\"contents\":[]}"));
    ["],", others.expect("the version is first and the contents last"), "}\n"]
        .into_iter()
        .try_for_each(output)?;
    Ok((bundle, left_out))
}

fn entries_since(view: &View, since: &Bound) -> FxHashSet<String> {
    let mut partitions = view.partitions_between(Some(since), &Timestamp::MAX.into());
    partitions.retain(|partition| {
        partition.id.day().is_none_or(|day| view.workspace.zone.end_of(day) >= since.instant)
    });
    view.sources(&partitions).iter().map(|source| source.path.to_owned()).collect()
}

/// A repository, and the folders that it holds.
type Holder<'h> = (Box<dyn History + 'h>, Vec<String>);

struct Export<'h> {
    host: &'h dyn Host,
    view: View<'h>,
    coverage: &'h Coverage,
    /// The files outside the journals on which answers depend.
    singles: Vec<String>,
    folders: Vec<String>,
    /// The only entries to hold, if not all.
    recent: Option<FxHashSet<String>>,
}

impl Export<'_> {
    fn is_recent(&self, path: &str) -> bool {
        path::markdown_stem(path).is_none()
            || self.recent.as_ref().is_none_or(|recent| recent.contains(path))
    }

    /// Gives how many it took out.
    fn remove_ignored(&self, found: &mut Vec<Difference>) -> usize {
        if self.coverage.ignored {
            return 0;
        }
        let paths: Vec<&str> = found.iter().map(|(path, _)| path.as_str()).collect();
        let mut ignored = self.host.ignored_among(&paths).into_iter();
        found.extract_if(.., |_| ignored.next() == Some(true)).count()
    }

    fn add_entries(&self, bundle: &mut Bundle, contents: &mut Contents) -> Result<usize> {
        let Self { host, singles, folders, .. } = self;
        let mut found: Vec<Difference> =
            singles.iter().map(|file| (file.clone(), Some(ChildKind::File))).collect();
        for folder in folders.iter().filter(|folder| host.has_folder(folder)) {
            found.push((folder.clone(), Some(ChildKind::Folder)));
            differences(&MemoryTree::default(), *host, (folder, false), folder, &mut found)?;
        }
        bundle.folders = found
            .extract_if(.., |(_, kind)| *kind == Some(ChildKind::Folder))
            .map(|(folder, _)| folder)
            .collect();
        found.retain(|(path, _)| {
            self.is_recent(path) && !self.view.workspace.untrusted.contains(path)
        });
        // Of a watched file, only the hash is held.
        let (mut found, mut own): (Vec<_>, Vec<_>) = found
            .into_iter()
            .partition(|(path, _)| singles.contains(path) && path::markdown_stem(path).is_none());
        let left_out = self.remove_ignored(&mut own);
        found.append(&mut own);
        let arrivals =
            host.arrivals(&found.iter().map(|(path, _)| path.as_str()).collect::<Vec<_>>());
        let mut arrivals = arrivals.into_iter();
        for some in found.chunks(FILES_AT_ONCE) {
            let read =
                parallel::map(*host, some, 64, |difference| content_of(*host, difference, folders));
            for (((path, _), content), arrived) in some.iter().zip(read).zip(&mut arrivals) {
                bundle.files.extend(
                    content?.map(|content| contents.file(path, content, arrived)).transpose()?,
                );
            }
        }
        Ok(left_out)
    }

    fn add_ledgers(&self, bundle: &mut Bundle, contents: &mut Contents) -> Result<usize> {
        let mut records = Vec::new();
        for folder in &self.folders {
            let paths = ledger::verify::paths(self.host, &ledger::folder_of(folder))?;
            records.extend(paths.into_iter().map(|path| (path, None)));
        }
        let left_out = self.remove_ignored(&mut records);
        for (path, _) in records {
            let read = self
                .host
                .read(&path, limits::BULK)
                .map(|content| Some(ledger::masked(&path, content?)));
            bundle.files.extend(
                StoredContent::of(read)
                    .map(|content| contents.file(&path, content, None))
                    .transpose()?,
            );
        }
        Ok(left_out)
    }

    fn histories(&self) -> Result<Vec<Holder<'_>>> {
        let mut histories: Vec<Holder> = Vec::new();
        for folder in std::iter::once(&String::new()).chain(&self.folders) {
            let Some(history) = self.host.history(folder)? else { continue };
            match histories.iter_mut().find(|(other, _)| other.key() == history.key()) {
                Some((_, held)) => held.push(folder.clone()),
                None => histories.push((history, vec![folder.clone()])),
            }
        }
        Ok(histories)
    }

    /// Only a commit that is not older than every entry can be evidence.
    fn start_of_evidence(&self) -> Option<Timestamp> {
        let series = self.view.catalog().series().filter(|_| !self.host.environment().bare);
        let oldest = series
            .filter_map(|series| series.iter().find_map(|partition| self.view.start_of(partition)))
            .min()?;
        Some(self.coverage.since.as_ref().map_or(oldest, |since| since.instant.max(oldest)))
    }

    fn repository(
        &self,
        history: &dyn History,
        held: Vec<String>,
        contents: &mut Contents,
    ) -> Result<BundledRepository> {
        let singles = if held.iter().any(String::is_empty) { &self.singles[..] } else { &[] };
        let journals =
            self.folders.iter().filter(|folder| held.contains(folder)).cloned().collect();
        let past = if self.coverage.history {
            Walk::new(self.host, history, (journals, singles), &|path| self.is_recent(path))
                .through_history(contents)?
        } else {
            BundledRepository::default()
        };
        let mut repository = BundledRepository { folders: held, ..past };
        let Some(since) = self.start_of_evidence() else { return Ok(repository) };
        let earlier = repository.reflog.iter().rev().map(|step| Some(step.commit.as_str()));
        for tip in std::iter::once(None).chain(earlier) {
            if !tip.is_some_and(|tip| repository.log.has(tip)) {
                let range = CommitRange { tip, since, journals: &self.folders };
                repository.log.note(range, &history.commits(range)?);
            }
        }
        Ok(repository)
    }
}
