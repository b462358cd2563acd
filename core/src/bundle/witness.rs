//! A host that notes everything a query takes from another, so that a bundle can give it again.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use super::{
    Bundle, BundledFile, BundledRepository, BundledVersion, Contents, StoredContent, Testimony,
};
use crate::{
    Code, Error, Result, Timestamp,
    history::{History, Move, Tree},
    host::{
        Access, Cache, Child, ChildKind, Environment, Files, Guard, Host, SharedFolder, Signature,
        Threads,
    },
    ledger::excerpt::Excerpts,
    limits::Limit,
    path,
    search::Statistics,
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
}

#[derive(Default)]
struct Notes {
    ignored: BTreeSet<String>,
    repositories: BTreeMap<String, SeenRepository>,
    ledgers: BTreeMap<String, Arc<Excerpts>>,
    shared: BTreeMap<String, String>,
    search: Option<Statistics>,
    line_dates: BTreeMap<String, Vec<Option<Timestamp>>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the notes of a query that is to get a receipt.
#[derive(Default)]
pub struct Witness {
    notes: Mutex<Notes>,
    looking_away: Arc<AtomicBool>,
}

impl Witness {
    /// Does work whose reads a receipt does not hold, because an index sums them up.
    pub(crate) fn unobserved<T>(host: &dyn Host, work: impl FnOnce() -> T) -> T {
        let Some(witness) = host.witness() else { return work() };
        let before = witness.looking_away.swap(true, Ordering::Relaxed);
        let result = work();
        witness.looking_away.store(before, Ordering::Relaxed);
        result
    }

    pub(crate) fn ledger(&self, journal: &str) -> Arc<Excerpts> {
        locked(&self.notes).ledgers.entry(journal.to_owned()).or_default().clone()
    }

    pub(crate) fn note_line_dates(&self, path: &str, dates: &[Option<Timestamp>]) {
        locked(&self.notes).line_dates.insert(path.to_owned(), dates.to_vec());
    }

    pub(crate) fn note_search(&self, statistics: &Statistics) {
        locked(&self.notes).search = Some(statistics.clone());
    }
}

struct Watched<F> {
    files: F,
    seen: Arc<Mutex<Seen>>,
    looking_away: Arc<AtomicBool>,
}

impl<F> Watched<F> {
    fn note(&self, change: impl FnOnce(&mut Seen)) {
        if !self.looking_away.load(Ordering::Relaxed) {
            change(&mut locked(&self.seen));
        }
    }
}

impl<F: std::ops::Deref<Target: Files> + Sync> Files for Watched<F> {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        let Some(children) = self.files.list(folder)? else { return Ok(None) };
        self.note(|seen| {
            seen.folders.insert(folder.to_owned());
            for child in children.iter().filter(|child| crate::catalog::is_visible(child)) {
                let path = path::join(folder, &child.name);
                if child.kind == ChildKind::Folder {
                    seen.folders.insert(path);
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

    /// With no signatures, no cache can answer in a file's place while notes are being taken.
    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        if self.looking_away.load(Ordering::Relaxed) {
            self.files.signatures(paths)
        } else {
            vec![None; paths.len()]
        }
    }
}

pub(crate) struct WatchedHost<'h> {
    present: Watched<&'h dyn Host>,
    /// Read once, so that the clock stands still.
    environment: Environment,
    witness: Witness,
}

impl<'h> WatchedHost<'h> {
    pub fn new(host: &'h dyn Host) -> Self {
        let witness = Witness::default();
        let present = Watched {
            files: host,
            seen: Arc::default(),
            looking_away: witness.looking_away.clone(),
        };
        Self { present, environment: host.environment(), witness }
    }

    pub fn into_bundle(self) -> Bundle {
        let mut contents = Contents::default();
        let mut files = |seen: &Seen| -> Vec<BundledFile> {
            let unopened = || StoredContent::Unreadable("the query did not open this file".into());
            seen.files
                .iter()
                .map(|(path, (content, arrived))| {
                    contents.file(path, content.clone().unwrap_or_else(unopened), *arrived)
                })
                .collect()
        };
        let notes = std::mem::take(&mut *locked(&self.witness.notes));
        let present = locked(&self.present.seen);
        let mut bundle = Bundle {
            files: files(&present),
            folders: present.folders.iter().cloned().collect(),
            ..Bundle::new(&self.environment)
        };
        for seen in notes.repositories.into_values() {
            let mut repository = BundledRepository {
                folders: seen.folders.into_iter().collect(),
                ..Default::default()
            };
            // The step after a used one stays too, since it is what stopped the search there.
            let used = |moves: &[Move]| -> Vec<Move> {
                let is_used = |index: usize| seen.commits.contains_key(&moves[index].commit);
                (0..moves.len())
                    .filter(|index| *index == 0 || is_used(*index) || is_used(index - 1))
                    .map(|index| moves[index].clone())
                    .collect()
            };
            (repository.ancestry, repository.reflog) = (used(&seen.ancestry), used(&seen.reflog));
            for (commit, tree) in &seen.commits {
                let Some(first) = repository
                    .ancestry
                    .iter()
                    .chain(&repository.reflog)
                    .position(|step| step.commit == *commit)
                else {
                    continue;
                };
                let mut tree = locked(tree);
                // Git has no empty folders, so each needs a file to stand for what was not opened.
                for folder in std::mem::take(&mut tree.folders) {
                    tree.files.entry(path::join(&folder, ".seen")).or_default();
                }
                repository.versions.extend(files(&tree).into_iter().map(|file| BundledVersion {
                    file,
                    first,
                    end: first + 1,
                }));
            }
            bundle.repositories.push(repository);
        }
        // The shared claims lie in git's folder, whose place on this machine is no part of a receipt.
        let public_name = |folder: &String| {
            notes
                .shared
                .iter()
                .find(|(_, shared)| *shared == folder)
                .map_or(folder.clone(), |(journal, _)| format!("shared:{journal}"))
        };
        let ledgers = notes
            .ledgers
            .iter()
            .map(|(journal, excerpts)| (public_name(journal), excerpts.take()))
            .collect();
        let shared = notes
            .shared
            .iter()
            .map(|(journal, folder)| (journal.clone(), public_name(folder)))
            .collect();
        Bundle {
            ignored: notes.ignored.into_iter().collect(),
            contents: contents.finish(),
            testimony: Some(Testimony {
                ledgers,
                shared,
                search: notes.search,
                line_dates: notes.line_dates,
            }),
            ..bundle
        }
    }

    fn host(&self) -> &'h dyn Host {
        self.present.files
    }
}

struct WatchedHistory<'w> {
    history: Box<dyn History + 'w>,
    witness: &'w Witness,
}

impl WatchedHistory<'_> {
    fn note<T>(&self, change: impl FnOnce(&mut SeenRepository) -> T) -> T {
        change(locked(&self.witness.notes).repositories.entry(self.history.key()).or_default())
    }
}

impl History for WatchedHistory<'_> {
    fn key(&self) -> String {
        self.history.key()
    }

    fn reflog(&self) -> Result<Vec<Move>> {
        self.history.reflog().inspect(|moves| self.note(|seen| seen.reflog.clone_from(moves)))
    }

    fn ancestry(&self) -> Result<Vec<Move>> {
        self.history.ancestry().inspect(|moves| self.note(|seen| seen.ancestry.clone_from(moves)))
    }

    fn line_dates(
        &self,
        commit: Option<&str>,
        path: &str,
        lines: &[&str],
    ) -> Option<Vec<Option<Timestamp>>> {
        self.history.line_dates(commit, path, lines)
    }

    fn tree(&self, commit: &str) -> Result<Tree> {
        let seen = self.note(|seen| seen.commits.entry(commit.to_owned()).or_default().clone());
        Ok(Arc::new(Watched {
            files: self.history.tree(commit)?,
            seen,
            looking_away: self.witness.looking_away.clone(),
        }))
    }
}

impl Files for WatchedHost<'_> {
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

    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        self.present.signatures(paths)
    }
}

impl Threads for WatchedHost<'_> {
    fn threads(&self) -> usize {
        self.host().threads()
    }
}

fn read_only() -> Error {
    Error::new(Code::Usage, "a receipt is for a read, and this request writes")
}

impl Host for WatchedHost<'_> {
    fn environment(&self) -> Environment {
        self.environment.clone()
    }

    fn create(&self, _: &str, _: &[u8]) -> Result<bool> {
        Err(read_only())
    }

    fn replace(&self, _: &str, _: &[u8]) -> Result<()> {
        Err(read_only())
    }

    fn remove(&self, _: &str) -> Result<()> {
        Err(read_only())
    }

    fn create_folder(&self, _: &str) -> Result<()> {
        Err(read_only())
    }

    fn lock(&self, ledger: &str, access: Access) -> Result<Guard> {
        self.host().lock(ledger, access)
    }

    fn shared_folder(&self, journal: &str) -> Option<SharedFolder> {
        let shared = self.host().shared_folder(journal).filter(|shared| shared.has_other_users)?;
        locked(&self.witness.notes).shared.insert(journal.to_owned(), shared.path.clone());
        Some(shared)
    }

    fn history(&self, folder: &str) -> Result<Option<Box<dyn History + '_>>> {
        let Some(history) = self.host().history(folder)? else { return Ok(None) };
        let watched = WatchedHistory { history, witness: &self.witness };
        watched.note(|seen| seen.folders.insert(folder.to_owned()));
        Ok(Some(Box::new(watched)))
    }

    fn cache(&self) -> Option<&dyn Cache> {
        self.host().cache()
    }

    fn progress(&self, job: &str, done: usize, total: usize) {
        self.host().progress(job, done, total);
    }

    fn locate(&self, path: &str) -> String {
        self.host().locate(path)
    }

    fn is_ignored(&self, path: &str) -> bool {
        let is_ignored = self.host().is_ignored(path);
        locked(&self.witness.notes).ignored.extend(is_ignored.then(|| path.to_owned()));
        is_ignored
    }

    fn leads_out_of(&self, folder: &str, path: &str) -> bool {
        self.host().leads_out_of(folder, path)
    }

    fn witness(&self) -> Option<&Witness> {
        Some(&self.witness)
    }
}
