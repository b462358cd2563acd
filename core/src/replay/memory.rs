//! A host that holds its files in memory, for browsers, replays and tests.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::{
    bundle::{Bundle, BundledFile},
    tree::{Content, MemoryFile, MemoryTree},
    versions::Versions,
};
use crate::{
    base::{
        Code, Error, Result,
        limits::{self, Limit},
        path, text,
    },
    host::{
        Access, Bytes, Cache, Child, Environment, Files, Guard, History, Output, ProgressSink,
        ReadHost, Remote, Repositories, Resident, Signature, Threads, Writer, parallel,
    },
    time::Timestamp,
};

/// A file that an operation wrote, for the caller to save.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    pub path: String,
    /// `None` if the file is to be removed.
    pub content: Option<Arc<[u8]>>,
}

struct State {
    environment: Environment,
    tree: MemoryTree,
    changes: Vec<Change>,
    cache: FxHashMap<String, Bytes>,
}

/// Whether a ledger is being written to, and the signal that this has ended.
type WriteLock = Arc<(Mutex<bool>, Condvar)>;

struct Locked(WriteLock);

impl Drop for Locked {
    fn drop(&mut self) {
        *parallel::locked(&self.0.0) = false;
        self.0.1.notify_all();
    }
}

/// ```
/// use entry_core::{MemoryHost, Zone, host::Environment, ops};
///
/// let now = "2026-03-02T09:00:00Z".parse()?;
/// let host = MemoryHost::new(Environment::new(now, Zone::UTC));
/// host.insert("entries/2026/03/01/plan.md", b"# Plan\n\n## Next\n- Rotate the keys\n", None);
/// let next = ops::run(&host, &ops::NextRequest::default())?;
/// assert_eq!(next.items[0].text, "Rotate the keys");
/// # Ok::<(), entry_core::Error>(())
/// ```
pub struct MemoryHost {
    state: Mutex<State>,
    repositories: Vec<Arc<Versions>>,
    ignored: Vec<String>,
    /// As in the bundle that it was opened from.
    untrusted: Vec<String>,
    write_lock: WriteLock,
}

impl MemoryHost {
    pub fn new(environment: Environment) -> Self {
        let state = State {
            environment,
            tree: MemoryTree::default(),
            changes: Vec::new(),
            cache: FxHashMap::default(),
        };
        Self {
            state: Mutex::new(state),
            repositories: Vec::new(),
            ignored: Vec::new(),
            untrusted: Vec::new(),
            write_lock: WriteLock::default(),
        }
    }

    /// Opens what `export` made. Its clock stands at the time of the export until it is set.
    pub fn from_bundle(text: &str) -> Result<Self> {
        Self::of_bundle(Bundle::parse(text)?)
    }

    pub(crate) fn of_bundle(bundle: Bundle) -> Result<Self> {
        let contents: Vec<Content> =
            bundle.contents.into_iter().map(|content| content.into_memory()).collect();
        let invalid = |path: &str| {
            Error::invalid_input(format!(
                "the bundle's record of {} is not valid",
                text::shorten(path, 200)
            ))
        };
        let is_shallow = |path: &str| path.matches('/').count() <= 2 * limits::NESTING;
        let open = |file: &BundledFile| {
            let content = contents
                .get(file.content)
                .filter(|_| is_shallow(&file.path))
                .ok_or_else(|| invalid(&file.path))?;
            Ok::<_, Error>(MemoryFile { content: content.clone(), arrived: file.arrived })
        };
        let mut host = Self::new(Environment {
            bare: bundle.bare,
            agent: bundle.agent.clone(),
            ..Environment::new(bundle.now, bundle.timezone)
        });
        for folder in &bundle.folders {
            is_shallow(folder)
                .then(|| host.state().tree.insert_folder(folder))
                .ok_or_else(|| invalid(folder))?;
        }
        for file in &bundle.files {
            host.state().tree.insert(&file.path, open(file)?);
        }
        for repository in bundle.repositories {
            let mut versions = Versions::new(
                repository.folders,
                repository.ancestry,
                repository.reflog,
                repository.written,
                repository.log,
            );
            for version in &repository.versions {
                versions.insert(
                    &version.file.path,
                    version.first..version.end,
                    open(&version.file)?,
                );
            }
            host.repositories.push(Arc::new(versions));
        }
        Ok(Self { ignored: bundle.ignored, untrusted: bundle.untrusted, ..host })
    }

    /// Adds a file that the caller has already, so that it is not reported as a change.
    pub fn insert(&self, path: &str, content: &[u8], arrived: Option<Timestamp>) {
        self.state().tree.insert(
            &path::clean(path),
            MemoryFile { content: Content::of(content.into()), arrived },
        );
    }

    pub fn set_now(&self, now: Timestamp) {
        self.state().environment.now = now;
    }

    /// What operations have written since the last call.
    pub fn take_changes(&self) -> Vec<Change> {
        std::mem::take(&mut self.state().changes)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        parallel::locked(&self.state)
    }
}

impl State {
    fn write(&mut self, path: &str, content: &[u8]) {
        let content: Arc<[u8]> = content.into();
        self.changes.push(Change { path: path.to_owned(), content: Some(content.clone()) });
        self.tree.insert(
            path,
            MemoryFile { content: Content::of(content), arrived: Some(self.environment.now) },
        );
    }
}

impl Files for MemoryHost {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        self.state().tree.list(folder)
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        self.state().tree.read(path, limit)
    }

    fn hash(&self, path: &str) -> Option<String> {
        self.state().tree.files.get(path)?.content.hash()
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        self.state().tree.arrivals(paths)
    }

    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        self.state().tree.signatures(paths)
    }
}

impl Threads for MemoryHost {
    fn threads(&self) -> usize {
        1
    }
}

impl ProgressSink for MemoryHost {
    fn progress(&self, _: &str, _: usize, _: usize) {}

    fn notice(&self, _: &str) {}
}

impl Cache for MemoryHost {
    fn read(&self, name: &str) -> Option<Bytes> {
        self.state().cache.get(name).cloned()
    }

    fn write(&self, name: &str, content: &[u8]) {
        self.state().cache.insert(name.to_owned(), Arc::new(content.to_vec()));
    }

    fn remove(&self, name: &str) {
        self.state().cache.remove(name);
    }

    fn remove_abandoned(&self, is_unused: &dyn Fn(&str) -> bool) {
        self.state().cache.retain(|name, _| !is_unused(name));
    }

    fn resident(&self, _: u64, _: &[&str], _: &dyn Fn(&str) -> bool) -> Option<Resident> {
        None
    }

    fn discard(&self) {
        self.state().cache.clear();
    }

    fn discard_all(&self) {
        self.discard();
    }
}

impl ReadHost for MemoryHost {
    fn environment(&self) -> Environment {
        self.state().environment.clone()
    }

    fn cache(&self) -> Option<&dyn Cache> {
        Some(self)
    }

    fn locate(&self, path: &str) -> String {
        path.to_owned()
    }

    fn needs_trust(&self, path: &str) -> bool {
        self.untrusted.iter().any(|untrusted| untrusted == path)
    }

    /// A link in memory leads nowhere.
    fn leads_out_of(&self, _: &str, _: &str) -> bool {
        false
    }
}

impl Writer for MemoryHost {
    fn create(&self, path: &str, content: &[u8]) -> Result<bool> {
        let mut state = self.state();
        let is_new = !state.tree.files.contains_key(path);
        if is_new {
            state.write(path, content);
        }
        Ok(is_new)
    }

    fn replace(&self, path: &str, content: &[u8]) -> Result<()> {
        self.state().write(path, content);
        Ok(())
    }

    fn replace_in_parts(
        &self,
        path: &str,
        write: &mut dyn FnMut(&mut Output) -> Result<()>,
    ) -> Result<()> {
        let mut content = Vec::new();
        write(&mut |part| {
            content.extend_from_slice(part.as_bytes());
            Ok(())
        })?;
        self.replace(path, &content)
    }

    fn remove(&self, path: &str) -> Result<()> {
        let mut state = self.state();
        state.tree.remove(path);
        state.changes.push(Change { path: path.to_owned(), content: None });
        Ok(())
    }

    fn create_folder(&self, folder: &str) -> Result<()> {
        self.state().tree.insert_folder(folder);
        Ok(())
    }

    /// There is nothing outside it to allow.
    fn trust(&self, _: Option<&[String]>) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn trust_remote(&self, _: &str, _: &str) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn remote(&self, _: &str, name: &str) -> Result<Box<dyn Remote + '_>> {
        Err(Error::new(
            Code::Unreachable,
            format!("a journal in memory cannot reach the remote `{name}`"),
        ))
    }

    fn share(&self, _: &str, _: &str, _: &[u8]) -> Result<()> {
        Ok(())
    }

    /// Its files count from when they arrived, which is when they were written.
    fn note_written(&self, _: &str, _: &str) {}

    fn keep_reflog(&self, _: &str) -> bool {
        false
    }

    fn lock(&self, _: &str, _: Access) -> Result<Guard> {
        let (is_locked, freed) = &*self.write_lock;
        *freed
            .wait_while(parallel::locked(is_locked), |is_locked| *is_locked)
            .unwrap_or_else(PoisonError::into_inner) = true;
        Ok(Box::new(Locked(self.write_lock.clone())))
    }
}

impl Repositories for MemoryHost {
    fn is_left_out(&self, _: &str) -> bool {
        false
    }

    fn shared_folders(&self, _: &str) -> Vec<String> {
        Vec::new()
    }

    fn history(&self, folder: &str) -> Result<Option<Box<dyn History + '_>>> {
        let holding = |folder: &str| {
            self.repositories
                .iter()
                .find(|versions| versions.folders.iter().any(|held| held == folder))
        };
        let in_root = || holding("").filter(|_| !folder.starts_with(['.', '/']));
        Ok(holding(folder)
            .or_else(in_root)
            .map(|versions| Box::new(versions.clone()) as Box<dyn History>))
    }

    fn is_ignored(&self, path: &str) -> bool {
        self.ignored.iter().any(|ignored| ignored == path)
    }
}
