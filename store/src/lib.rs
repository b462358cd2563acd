//! The host that runs `entry` on real files, git and the system clock.

mod cache;
mod clock;
mod files;
mod git;
mod listener;
mod local;
mod lock;
mod memory;
mod paged;
mod process;
mod progress;
mod signature;
mod trust;
mod watch;
mod write;

use std::{
    collections::BTreeMap,
    fs,
    io::{self, Write},
    path::{Component, Path, PathBuf},
    sync::{Arc, LazyLock, OnceLock},
};

use entry_core::{
    Code, Error, Result, Timestamp,
    host::{
        Access, Cache, Child, Environment, Files, Guard, History, Output, ProgressSink, ReadHost,
        Remote, Repositories, Signature, Threads, Writer,
    },
    limits::Limit,
    path,
};

use crate::{
    cache::CacheFolder,
    files::Folder,
    git::{GitHistory, GitRemote, Repository},
    local::Local,
};

/// Hears how far a long job has come: its name, the steps done and the steps in all.
pub type ProgressListener = Arc<dyn Fn(&str, usize, usize) + Send + Sync>;
pub use crate::{
    clock::now, files::io_error, memory::Memory, process::output_of, progress::Progress,
    watch::Watch,
};

/// A project, or a bare journal, on disk.
#[derive(Clone)]
pub struct Store {
    root: Folder,
    bare: bool,
    cache: Arc<OnceLock<Option<Arc<CacheFolder>>>>,
    listener: Option<ProgressListener>,
    memory: Option<Memory>,
}

impl Store {
    /// The project that `start` lies in: the nearest folder upward with a journal, never above the
    /// git root. With none, `start` itself.
    pub fn discover(start: &Path) -> Result<Self> {
        let start = existing_folder(start)?;
        let mut root = start.as_path();
        for folder in start.ancestors() {
            if entry_core::is_root(&Folder(folder.to_owned())) {
                root = folder;
                break;
            }
            if folder.join(".git").exists() {
                break;
            }
        }
        Ok(Self::new(root.to_owned(), false))
    }

    /// A folder that is itself the journal, read with no configuration.
    pub fn bare(folder: &Path) -> Result<Self> {
        Ok(Self::new(existing_folder(folder)?, true))
    }

    fn new(root: PathBuf, bare: bool) -> Self {
        Self { root: Folder(root), bare, cache: Arc::default(), listener: None, memory: None }
    }

    pub fn with_progress(self, listener: ProgressListener) -> Self {
        Self { listener: Some(listener), ..self }
    }

    /// For a server, which can then keep the word index between its calls.
    pub fn with_memory(self, memory: &Memory) -> Self {
        Self { memory: Some(memory.clone()), cache: Arc::default(), ..self }
    }

    fn cache_folder(&self) -> &Option<Arc<CacheFolder>> {
        self.cache.get_or_init(|| CacheFolder::of(self.root(), self.memory.clone()).map(Arc::new))
    }

    fn open_history(&self, repository: Repository) -> Result<GitHistory> {
        GitHistory::open(repository, self.root(), self.cache_folder().clone())
    }

    fn repository(&self, path: &str) -> Option<Repository> {
        Repository::holding(&self.root.resolve(path))
    }

    fn untrusted_addresses(&self, folder: &str, name: &str) -> Result<(Repository, Vec<String>)> {
        let repository = self.repository(folder).ok_or_else(|| {
            Error::new(
                Code::Unreachable,
                format!(
                    "entry.toml names the remote `{name}`, but {} is in no git repository",
                    self.locate(folder)
                ),
            )
        })?;
        let untrusted = trust::untrusted_among(&repository.common_dir, repository.addresses(name)?);
        Ok((repository, untrusted))
    }

    /// The same project in the worktree that holds a folder, if that is one of this repository's.
    pub fn in_worktree_of(&self, folder: &Path) -> Option<Self> {
        let (own, other) = (self.repository("")?, Repository::holding(folder)?);
        let root = existing_folder(&other.work_dir.join(self.place())).ok()?;
        (own.common_dir == other.common_dir).then(|| Self::new(root, self.bare))
    }

    /// The root's path from the top of its repository.
    pub fn place(&self) -> String {
        self.repository("")
            .and_then(|repository| repository.relative(self.root()))
            .unwrap_or_default()
    }

    pub fn root(&self) -> &Path {
        &self.root.0
    }
}

fn existing_folder(path: &Path) -> Result<PathBuf> {
    dunce::canonicalize(path)
        .ok()
        .filter(|path| path.is_dir())
        .ok_or_else(|| Error::new(Code::NotFound, format!("there is no folder {}", path.display())))
}

impl Files for Store {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        self.root.list(folder)
    }

    fn has_folder(&self, folder: &str) -> bool {
        self.root.has_folder(folder)
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        self.root.read(path, limit)
    }

    fn beginning(&self, path: &str) -> Result<Option<Vec<u8>>> {
        self.root.beginning(path)
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        let mut arrivals = self.root.arrivals(paths);
        let mut by_repository: BTreeMap<PathBuf, (Repository, Vec<usize>)> = BTreeMap::new();
        let places: Vec<usize> = (0..paths.len()).collect();
        for run in places.chunk_by(|a, b| path::parent(paths[*a]) == path::parent(paths[*b])) {
            if let Some(found) = self.repository(path::parent(paths[run[0]])) {
                by_repository
                    .entry(found.work_dir.clone())
                    .or_insert((found, Vec::new()))
                    .1
                    .extend(run);
            }
        }
        for (repository, places) in by_repository.into_values() {
            let Ok(history) = self.open_history(repository) else { continue };
            let paths: Vec<&str> = places.iter().map(|place| paths[*place]).collect();
            let committed = history
                .head()
                .ok()
                .flatten()
                .map(|head| history.first_commits(head, &paths, "present"))
                .unwrap_or_default();
            for (place, time) in places.into_iter().zip(committed) {
                arrivals[place] = time.or(arrivals[place]);
            }
        }
        arrivals
    }

    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        self.root.signatures(paths)
    }
}

impl ReadHost for Store {
    fn environment(&self) -> Environment {
        Environment {
            bare: self.bare,
            agent: std::env::var("ENTRY_AGENT").ok(),
            ..Environment::new(clock::now(), clock::zone())
        }
    }

    fn cache(&self) -> Option<&dyn Cache> {
        Some(self.cache_folder().as_deref()?)
    }

    fn locate(&self, path: &str) -> String {
        self.root.resolve(path).components().collect::<PathBuf>().display().to_string()
    }

    fn needs_trust(&self, path: &str) -> bool {
        let place = git::real_path(&self.root.resolve(path));
        let is_in = |folder: &Path| {
            place.starts_with(folder)
                && !place.components().any(|part| part == Component::ParentDir)
        };
        !is_in(self.root())
            && !Repository::holding(self.root())
                .is_some_and(|repository| is_in(&repository.work_dir))
            && !trust::covers(self.root(), &place)
    }

    fn leads_out_of(&self, folder: &str, path: &str) -> bool {
        !git::real_path(&self.root.resolve(path))
            .starts_with(git::real_path(&self.root.resolve(folder)))
    }
}

impl Writer for Store {
    fn create(&self, path: &str, content: &[u8]) -> Result<bool> {
        write::publish(&self.root.resolve(path), content, write::Existing::Keep)
            .map_err(|cause| io_error("write", &self.locate(path), &cause))
    }

    fn replace(&self, path: &str, content: &[u8]) -> Result<()> {
        write::publish(&self.root.resolve(path), content, write::Existing::Replace)
            .map(drop)
            .map_err(|cause| io_error("write", &self.locate(path), &cause))
    }

    fn replace_in_parts(
        &self,
        path: &str,
        write: &mut dyn FnMut(&mut Output) -> Result<()>,
    ) -> Result<()> {
        let failed = |cause| io_error("write", &self.locate(path), &cause);
        let mut fill = |file: &mut fs::File| {
            let mut buffered = io::BufWriter::with_capacity(1 << 16, file);
            write(&mut |part| buffered.write_all(part.as_bytes()).map_err(failed))
                .map_err(io::Error::other)?;
            buffered.flush()
        };
        write::publish_with(&self.root.resolve(path), &mut fill, write::Existing::Replace)
            .map(drop)
            .map_err(|cause| cause.downcast().unwrap_or_else(failed))
    }

    fn remove(&self, path: &str) -> Result<()> {
        fs::remove_file(self.root.resolve(path))
            .map_err(|cause| io_error("remove", &self.locate(path), &cause))
    }

    fn create_folder(&self, folder: &str) -> Result<()> {
        write::create_folders(&self.root.resolve(folder))
            .map_err(|cause| io_error("create", &self.locate(folder), &cause))
    }

    fn trust(&self, paths: Option<&[String]>) -> Result<Vec<String>> {
        let place = |path: &String| git::real_path(&self.root.resolve(path));
        if let (None, Some(repository)) = (paths, self.repository("")) {
            trust::record(&repository.common_dir, None)?;
        }
        trust::record(self.root(), paths.map(|paths| paths.iter().map(place).collect()))
    }

    fn trust_remote(&self, folder: &str, name: &str) -> Result<Vec<String>> {
        let (repository, untrusted) = self.untrusted_addresses(folder, name)?;
        trust::record(&repository.common_dir, Some(untrusted.iter().map(PathBuf::from).collect()))
    }

    fn remote(&self, folder: &str, name: &str) -> Result<Box<dyn Remote + '_>> {
        let (repository, untrusted) = self.untrusted_addresses(folder, name)?;
        if let Some(address) = untrusted.first() {
            return Err(Error::new(
                Code::Untrusted,
                format!("entry.toml names the remote `{name}` at {address}, which is not trusted"),
            )
            .hint("If claims may be pushed there, run `entry trust`."));
        }
        Ok(Box::new(GitRemote::open(repository, self.root(), name, &|text| self.notice(text))?))
    }

    fn share(&self, journal: &str, name: &str, content: &[u8]) -> Result<()> {
        let shared = Local::of(&self.root.resolve(journal)).map(|local| local.share(name, content));
        shared
            .unwrap_or(Ok(()))
            .map_err(|cause| io_error("share", "the mark with the other worktrees", &cause))
    }

    fn note_written(&self, journal: &str, name: &str) {
        if let Some(Err(cause)) =
            Local::of(&self.root.resolve(journal)).map(|local| local.note_written(name))
        {
            self.notice(&format!(
                "--known-at will count this record from when it is committed: {cause}"
            ));
        }
    }

    fn keep_reflog(&self, folder: &str) -> bool {
        let kept = self.repository(folder).map_or(Ok(false), |repository| repository.keep_reflog());
        kept.inspect_err(|error| self.notice(&error.message)).unwrap_or(false)
    }

    fn lock(&self, ledger: &str, access: Access) -> Result<Guard> {
        let (agent, notice) = (std::env::var("ENTRY_AGENT").ok(), |text: &str| self.notice(text));
        Ok(Box::new(lock::take(&self.root.resolve(ledger), access, agent.as_deref(), &notice)?))
    }
}

impl Repositories for Store {
    fn history(&self, folder: &str) -> Result<Option<Box<dyn History + '_>>> {
        let Some(repository) = self.repository(folder) else { return Ok(None) };
        Ok(Some(Box::new(self.open_history(repository)?)))
    }

    fn is_ignored(&self, path: &str) -> bool {
        self.ignored_among(&[path])[0]
    }

    fn ignored_among(&self, paths: &[&str]) -> Vec<bool> {
        let mut by_repository: Vec<(Option<Repository>, Vec<PathBuf>)> = Vec::new();
        for run in paths.chunk_by(|a, b| path::parent(a) == path::parent(b)) {
            let (found, full) =
                (self.repository(run[0]), run.iter().map(|path| self.root.resolve(path)));
            let work_dir = |repository: &Option<Repository>| {
                repository.as_ref().map(|repository| repository.work_dir.clone())
            };
            match by_repository.last_mut().filter(|(last, _)| work_dir(last) == work_dir(&found)) {
                Some((_, held)) => held.extend(full),
                None => by_repository.push((found, full.collect())),
            }
        }
        let ask = |(repository, held): &(Option<Repository>, Vec<PathBuf>)| {
            repository
                .as_ref()
                .and_then(|repository| repository.ignored_among(held))
                .unwrap_or_else(|| vec![false; held.len()])
        };
        by_repository.iter().flat_map(ask).collect()
    }

    fn is_left_out(&self, folder: &str) -> bool {
        self.repository(folder)
            .and_then(|repository| repository.leaves_out(&self.root.resolve(folder)))
            == Some(true)
    }

    fn shared_folders(&self, journal: &str) -> Vec<String> {
        let local = Local::of(&self.root.resolve(journal));
        let named = |folder: PathBuf| Some(folder.components().as_path().to_str()?.to_owned());
        local.iter().flat_map(Local::shared_folders).filter_map(named).collect()
    }
}

impl ProgressSink for Store {
    fn progress(&self, job: &str, done: usize, total: usize) {
        if let Some(listener) = &self.listener {
            listener(job, done, total);
        }
    }

    fn notice(&self, text: &str) {
        let _ = writeln!(io::stderr(), "warning: {}", entry_core::text::printable(text));
    }
}

impl Threads for Store {
    fn threads(&self) -> usize {
        static COUNT: LazyLock<usize> = LazyLock::new(|| {
            std::thread::available_parallelism().map_or(1, |count| count.get().min(8))
        });
        *COUNT
    }
}
