//! A host that holds its files in memory, for browsers and tests.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use crate::{
    Result, Timestamp,
    host::{Child, ChildKind, Environment, Files, Host, Threads},
    limits::Limit,
    path,
};

#[derive(Debug, Clone)]
pub struct MemoryFile {
    pub content: Arc<[u8]>,
    pub arrived: Option<Timestamp>,
}

/// A tree of files in memory.
#[derive(Debug, Clone, Default)]
pub struct MemoryTree {
    files: BTreeMap<String, MemoryFile>,
    folders: BTreeMap<String, BTreeSet<Child>>,
}

impl MemoryTree {
    pub fn insert(&mut self, path: &str, file: MemoryFile) {
        self.link(path, ChildKind::File);
        self.files.insert(path.to_owned(), file);
    }

    pub fn remove(&mut self, path: &str) {
        self.files.remove(path);
        if let Some(children) = self.folders.get_mut(path::parent(path)) {
            children.retain(|child| child.name != path::file_name(path));
        }
    }

    pub fn insert_folder(&mut self, folder: &str) {
        if !self.folders.contains_key(folder) {
            self.folders.insert(folder.to_owned(), BTreeSet::new());
            self.link(folder, ChildKind::Folder);
        }
    }

    /// Makes a name appear in its folder.
    fn link(&mut self, path: &str, kind: ChildKind) {
        if !path.is_empty() {
            self.insert_folder(path::parent(path));
            let child = Child { name: path::file_name(path).to_owned(), kind };
            self.folders.entry(path::parent(path).to_owned()).or_default().insert(child);
        }
    }
}

impl Files for MemoryTree {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        let children = self.folders.get(folder).map(|children| children.iter().cloned().collect());
        Ok(children.or_else(|| folder.is_empty().then(Vec::new)))
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        let Some(file) = self.files.get(path) else { return Ok(None) };
        limit.check(file.content.len() as u64).map_err(|error| error.within(path))?;
        Ok(Some(file.content.to_vec()))
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        paths.iter().map(|path| self.files.get(*path)?.arrived).collect()
    }
}

/// A file that an operation wrote, for the caller to save.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    pub path: String,
    /// `None` if the file is to be removed.
    pub content: Option<Arc<[u8]>>,
}

#[derive(Debug)]
struct State {
    environment: Environment,
    tree: MemoryTree,
    changes: Vec<Change>,
}

/// ```
/// use entry_core::{Zone, host::Environment, memory::MemoryHost, ops};
///
/// let now = "2026-03-02T09:00:00Z".parse()?;
/// let host = MemoryHost::new(Environment::new(now, Zone::UTC));
/// host.insert("entries/2026/03/01/plan.md", b"# Plan\n\n## Next\n- Rotate the keys\n", None);
/// let next = ops::run(&host, &ops::NextRequest::default())?;
/// assert_eq!(next.items[0].text, "Rotate the keys");
/// # Ok::<(), entry_core::Error>(())
/// ```
#[derive(Debug)]
pub struct MemoryHost(Mutex<State>);

impl MemoryHost {
    pub fn new(environment: Environment) -> Self {
        Self(Mutex::new(State { environment, tree: MemoryTree::default(), changes: Vec::new() }))
    }

    /// Adds a file that the caller has already, so that it is not reported as a change.
    pub fn insert(&self, path: &str, content: &[u8], arrived: Option<Timestamp>) {
        self.state()
            .tree
            .insert(&path::clean(path), MemoryFile { content: content.into(), arrived });
    }

    pub fn set_now(&self, now: Timestamp) {
        self.state().environment.now = now;
    }

    /// What operations have written since the last call.
    pub fn take_changes(&self) -> Vec<Change> {
        std::mem::take(&mut self.state().changes)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn write(&mut self, path: &str, content: &[u8]) {
        let file = MemoryFile { content: content.into(), arrived: Some(self.environment.now) };
        self.changes.push(Change { path: path.to_owned(), content: Some(file.content.clone()) });
        self.tree.insert(path, file);
    }
}

impl Files for MemoryHost {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        self.state().tree.list(folder)
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        self.state().tree.read(path, limit)
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        self.state().tree.arrivals(paths)
    }
}

impl Threads for MemoryHost {}

impl Host for MemoryHost {
    fn environment(&self) -> Environment {
        self.state().environment.clone()
    }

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
}
