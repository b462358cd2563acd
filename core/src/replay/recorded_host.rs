//! A host that notes the files and commits that are read from another, so that a bundle can give them again.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex},
};

use super::{
    bundle::{
        Bundle, BundledFile, BundledRepository, BundledVersion, Contents, Log, StoredContent,
    },
    shelf::is_for_receipts,
};
use crate::{
    base::{Result, limits::Limit, path},
    host::{
        Cache, Child, ChildKind, Commit, CommitRange, Environment, Files, History, Holding, Move,
        ProgressSink, ReadHost, Repositories, Sources, Threads, Tree, parallel::locked,
    },
    journal::is_visible,
    ledger,
    time::Timestamp,
};

/// What was seen of one tree.
#[derive(Default)]
struct Seen {
    /// A file that was listed and never opened has no content.
    files: BTreeMap<String, (Option<StoredContent>, Option<Timestamp>)>,
    folders: BTreeSet<String>,
}

#[derive(Default)]
struct SeenRepository {
    folders: BTreeSet<String>,
    reflog: Vec<Move>,
    ancestry: Vec<Move>,
    commits: BTreeMap<String, Arc<Mutex<Seen>>>,
    log: Log,
}

/// It gives no signatures, so that no cache answers in a file's place.
struct Recorded<F> {
    files: F,
    seen: Arc<Mutex<Seen>>,
}

impl<F> Recorded<F> {
    fn note(&self, change: impl FnOnce(&mut Seen)) {
        change(&mut locked(&self.seen));
    }
}

impl<F: std::ops::Deref<Target: Files> + Sync> Files for Recorded<F> {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        let Some(children) = self.files.list(folder)? else { return Ok(None) };
        self.note(|seen| {
            seen.folders.insert(folder.to_owned());
            let can_matter =
                |child: &&Child| is_visible(child) || ledger::is_record_file(&child.name);
            for child in children.iter().filter(can_matter) {
                let path = path::join(folder, &child.name);
                if child.kind == ChildKind::Folder {
                    // Otherwise the first receipt would change the inputs of the second.
                    seen.folders.extend(Some(path).filter(|path| !is_for_receipts(path)));
                } else {
                    seen.files.entry(path).or_insert((
                        (child.kind == ChildKind::Link).then_some(StoredContent::Link),
                        None,
                    ));
                }
            }
        });
        Ok(Some(children))
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        let read = self.files.read(path, limit);
        self.note(|seen| {
            if let Some(content) = StoredContent::of(read.clone()) {
                seen.files.entry(path.to_owned()).or_default().0 = Some(content);
            }
        });
        read
    }

    fn hash(&self, path: &str) -> Option<String> {
        let hash = self.files.hash(path)?;
        self.note(|seen| {
            seen.files
                .entry(path.to_owned())
                .or_default()
                .0
                .get_or_insert_with(|| StoredContent::Hash(hash.clone()));
        });
        Some(hash)
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        let arrivals = self.files.arrivals(paths);
        self.note(|seen| {
            paths.iter().zip(&arrivals).for_each(|(path, arrived)| {
                seen.files.entry((*path).to_owned()).or_default().1 = *arrived
            })
        });
        arrivals
    }
}

pub(super) struct RecordedHost<'h> {
    present: Recorded<&'h dyn ReadHost>,
    /// Read once, so that the clock stands still.
    environment: Environment,
    ignored: Mutex<BTreeSet<String>>,
    untrusted: Mutex<BTreeSet<String>>,
    repositories: Mutex<BTreeMap<String, SeenRepository>>,
}

impl<'h> RecordedHost<'h> {
    pub fn new(host: &'h dyn ReadHost) -> Self {
        let (seen, ignored, untrusted, repositories) = Default::default();
        Self {
            present: Recorded { files: host, seen },
            environment: host.environment(),
            ignored,
            untrusted,
            repositories,
        }
    }

    pub fn bundle(&self) -> Result<Bundle> {
        let (mut all, present) = (Vec::new(), locked(&self.present.seen));
        let mut keep = |content| {
            all.push(content);
            Ok(())
        };
        let mut contents = Contents::new(&mut keep);
        Ok(Bundle {
            files: present.files(&mut contents)?,
            folders: present.folders.iter().cloned().collect(),
            ignored: locked(&self.ignored).iter().cloned().collect(),
            untrusted: locked(&self.untrusted).iter().cloned().collect(),
            repositories: locked(&self.repositories)
                .values()
                .map(|seen| seen.bundled(&mut contents))
                .collect::<Result<_>>()?,
            contents: all,
            agent: self.environment.agent.clone(),
            ..Bundle::new(&self.environment)
        })
    }
}

impl Seen {
    fn files(&self, contents: &mut Contents) -> Result<Vec<BundledFile>> {
        let unopened = || StoredContent::Unreadable("the query did not open this file".into());
        let files = self.files.iter().map(|(path, (content, arrived))| {
            contents.file(path, content.clone().unwrap_or_else(unopened), *arrived)
        });
        files.collect()
    }
}

impl SeenRepository {
    fn bundled(&self, contents: &mut Contents) -> Result<BundledRepository> {
        // The step after a used one stays too, since it is what stopped the search there.
        let used = |moves: &[Move]| -> Vec<Move> {
            let is_used = |index: usize| self.commits.contains_key(&moves[index].commit);
            // Dates that are out of order are weighed against each other.
            let needs_all = !moves.is_sorted_by_key(|step| step.time);
            let is_end = |index: usize| index == 0 || index + 1 == moves.len();
            let kept = (0..moves.len()).filter(|index| {
                needs_all || is_end(*index) || is_used(*index) || is_used(index - 1)
            });
            kept.map(|index| moves[index].clone()).collect()
        };
        let (ancestry, reflog, mut versions) =
            (used(&self.ancestry), used(&self.reflog), Vec::new());
        for (commit, tree) in &self.commits {
            let mut steps = ancestry.iter().chain(&reflog);
            let Some(first) = steps.position(|step| step.commit == *commit) else { continue };
            let mut tree = locked(tree);
            // Git has no empty folders, so each needs a file to stand for what was not opened.
            for folder in std::mem::take(&mut tree.folders) {
                tree.files.entry(path::join(&folder, ".seen")).or_default();
            }
            let version = |file| BundledVersion { file, first, end: first + 1 };
            versions.extend(tree.files(contents)?.into_iter().map(version));
        }
        Ok(BundledRepository {
            folders: self.folders.iter().cloned().collect(),
            ancestry,
            reflog,
            versions,
            written: BTreeMap::new(),
            log: self.log.clone(),
        })
    }
}

struct RecordedHistory<'w> {
    history: Box<dyn History + 'w>,
    repositories: &'w Mutex<BTreeMap<String, SeenRepository>>,
}

impl RecordedHistory<'_> {
    fn note<T>(&self, change: impl FnOnce(&mut SeenRepository) -> T) -> T {
        change(locked(self.repositories).entry(self.history.key()).or_default())
    }
}

impl History for RecordedHistory<'_> {
    fn state(&self) -> Option<String> {
        None
    }

    fn key(&self) -> String {
        self.history.key()
    }

    fn reflog(&self) -> Result<Vec<Move>> {
        self.history.reflog().inspect(|moves| self.note(|seen| seen.reflog.clone_from(moves)))
    }

    fn written_here(&self, journal: &str) -> Result<Vec<String>> {
        self.history.written_here(journal)
    }

    fn ancestry(&self) -> Result<Vec<Move>> {
        self.history.ancestry().inspect(|moves| self.note(|seen| seen.ancestry.clone_from(moves)))
    }

    fn commits(&self, range: CommitRange) -> Result<Vec<Commit>> {
        self.history
            .commits(range)
            .inspect(|commits| self.note(|seen| seen.log.note(range, commits)))
    }

    /// A receipt holds what was found in them, and not the sources themselves.
    fn sources(&self) -> Option<Box<dyn Sources + '_>> {
        None
    }

    fn line_dates(
        &self,
        commit: Option<&str>,
        path: &str,
        lines: &[&str],
    ) -> Option<Vec<Option<Timestamp>>> {
        self.history.line_dates(commit, path, lines)
    }

    fn rewritten_since(&self, old: &str, new: &str) -> Option<Timestamp> {
        self.history.rewritten_since(old, new)
    }

    fn holding(&self, is_in: &dyn Fn(&[u8]) -> bool) -> Result<Holding> {
        self.history.holding(is_in)
    }

    fn object(&self, id: &str) -> Option<Vec<u8>> {
        self.history.object(id)
    }

    fn tree(&self, commit: &str) -> Result<Tree> {
        let seen = self.note(|seen| seen.commits.entry(commit.to_owned()).or_default().clone());
        Ok(Arc::new(Recorded { files: self.history.tree(commit)?, seen }))
    }
}

impl Files for RecordedHost<'_> {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        self.present.list(folder)
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        self.present.read(path, limit)
    }

    fn hash(&self, path: &str) -> Option<String> {
        self.present.hash(path)
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        self.present.arrivals(paths)
    }
}

impl Threads for RecordedHost<'_> {
    fn threads(&self) -> usize {
        self.present.files.threads()
    }
}

impl ProgressSink for RecordedHost<'_> {
    fn progress(&self, job: &str, done: usize, total: usize) {
        self.present.files.progress(job, done, total);
    }

    fn notice(&self, text: &str) {
        self.present.files.notice(text);
    }
}

impl Repositories for RecordedHost<'_> {
    fn history(&self, folder: &str) -> Result<Option<Box<dyn History + '_>>> {
        let Some(history) = self.present.files.history(folder)? else { return Ok(None) };
        let watched = RecordedHistory { history, repositories: &self.repositories };
        watched.note(|seen| seen.folders.insert(folder.to_owned()));
        Ok(Some(Box::new(watched)))
    }

    fn is_ignored(&self, path: &str) -> bool {
        let is_ignored = self.present.files.is_ignored(path);
        locked(&self.ignored).extend(is_ignored.then(|| path.to_owned()));
        is_ignored
    }

    fn is_left_out(&self, folder: &str) -> bool {
        self.present.files.is_left_out(folder)
    }

    fn shared_folders(&self, journal: &str) -> Vec<String> {
        self.present.files.shared_folders(journal)
    }
}

impl ReadHost for RecordedHost<'_> {
    fn environment(&self) -> Environment {
        self.environment.clone()
    }

    fn cache(&self) -> Option<&dyn Cache> {
        None
    }

    fn locate(&self, path: &str) -> String {
        self.present.files.locate(path)
    }

    fn needs_trust(&self, path: &str) -> bool {
        let needs_trust = self.present.files.needs_trust(path);
        locked(&self.untrusted).extend(needs_trust.then(|| path.to_owned()));
        needs_trust
    }

    fn leads_out_of(&self, folder: &str, path: &str) -> bool {
        self.present.files.leads_out_of(folder, path)
    }
}
