//! A host that holds its files in memory, for browsers, replays and tests.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use rustc_hash::FxHashMap;

use crate::{
    Code, Error, Result, Timestamp,
    bundle::{Bundle, BundledFile, Testimony, versions::Versions},
    history::History,
    host::{
        Bytes, Cache, Child, ChildKind, Environment, Files, Host, SharedFolder, Signature, Threads,
    },
    ledger::content_hash,
    limits::{self, Limit},
    path,
};

#[derive(Debug, Clone)]
pub(crate) enum Content {
    Bytes(Arc<[u8]>, Signature),
    Hash(String),
    Unreadable(String),
    Link,
}

#[derive(Debug, Clone)]
pub(crate) struct MemoryFile {
    pub content: Content,
    pub arrived: Option<Timestamp>,
}

impl Content {
    pub fn of(bytes: Arc<[u8]>) -> Self {
        let signature = xxhash_rust::xxh3::xxh3_64(&bytes).max(1);
        Self::Bytes(bytes, signature)
    }

    pub fn kind(&self) -> ChildKind {
        if matches!(self, Self::Link) { ChildKind::Link } else { ChildKind::File }
    }

    pub fn signature(&self) -> Option<Signature> {
        if let Self::Bytes(_, signature) = self { Some(*signature) } else { None }
    }

    pub fn hash(&self) -> Option<String> {
        match self {
            Self::Bytes(bytes, _) => Some(content_hash(bytes).to_string()),
            Self::Hash(hash) => Some(hash.clone()),
            Self::Unreadable(_) | Self::Link => None,
        }
    }

    pub fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        match self {
            Self::Bytes(bytes, _) => limit
                .check(bytes.len() as u64)
                .map(|()| Some(bytes.to_vec()))
                .map_err(|error| error.within(path)),
            Self::Unreadable(cause) => Err(Error::new(Code::Io, cause)),
            Self::Hash(_) => Err(Error::new(Code::Io, format!("only the hash of {path} is known"))),
            Self::Link => Ok(None),
        }
    }
}

/// A tree of files in memory.
#[derive(Debug, Clone, Default)]
pub(crate) struct MemoryTree {
    files: FxHashMap<String, MemoryFile>,
    folders: FxHashMap<String, BTreeSet<Child>>,
}

impl MemoryTree {
    pub fn insert(&mut self, path: &str, file: MemoryFile) {
        self.link(path, file.content.kind());
        self.files.insert(path.to_owned(), file);
    }

    pub fn remove(&mut self, path: &str) {
        self.files.remove(path);
        if let Some(children) = self.folders.get_mut(path::parent(path)) {
            children.retain(|child| child.name != path::file_name(path));
        }
    }

    pub fn insert_folder(&mut self, folder: &str) {
        self.folders.entry(folder.to_owned()).or_default();
        self.link(folder, ChildKind::Folder);
    }

    pub fn children(&self, folder: &str) -> impl Iterator<Item = &Child> + use<'_> {
        self.folders.get(folder).into_iter().flatten()
    }

    /// Makes a name appear in its folder, and that folder in its own.
    fn link(&mut self, mut path: &str, mut kind: ChildKind) {
        // A child with no name would be its own folder, and a walk would never end.
        while !path::file_name(path).is_empty() {
            let child = Child { name: path::file_name(path).to_owned(), kind };
            (path, kind) = (path::parent(path), ChildKind::Folder);
            if !self.folders.entry(path.to_owned()).or_default().insert(child) {
                break;
            }
        }
    }
}

impl Files for MemoryTree {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        Ok((folder.is_empty() || self.folders.contains_key(folder))
            .then(|| self.children(folder).cloned().collect()))
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        self.files.get(path).map_or(Ok(None), |file| file.content.read(path, limit))
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        paths.iter().map(|path| self.files.get(*path)?.arrived).collect()
    }

    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        paths.iter().map(|path| self.files.get(*path)?.content.signature()).collect()
    }
}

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
    cache: BTreeMap<String, Bytes>,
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
pub struct MemoryHost {
    state: Mutex<State>,
    repositories: Vec<Arc<Versions>>,
    ignored: Vec<String>,
    testimony: Option<Testimony>,
}

impl MemoryHost {
    pub fn new(environment: Environment) -> Self {
        let state = State {
            environment,
            tree: MemoryTree::default(),
            changes: Vec::new(),
            cache: BTreeMap::new(),
        };
        Self {
            state: Mutex::new(state),
            repositories: Vec::new(),
            ignored: Vec::new(),
            testimony: None,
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
            Error::new(
                Code::InvalidInput,
                format!("the bundle's record of {} is not valid", crate::text::shorten(path, 200)),
            )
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
            let mut versions =
                Versions::new(repository.folders, repository.ancestry, repository.reflog);
            for version in &repository.versions {
                versions.insert(
                    &version.file.path,
                    version.first..version.end,
                    open(&version.file)?,
                );
            }
            host.repositories.push(Arc::new(versions));
        }
        Ok(Self { ignored: bundle.ignored, testimony: bundle.testimony, ..host })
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
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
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

impl Threads for MemoryHost {}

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

    fn discard(&self) {
        self.state().cache.clear();
    }
}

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

    fn shared_folder(&self, journal: &str) -> Option<SharedFolder> {
        Some(SharedFolder {
            path: self.testimony.as_ref()?.shared.get(journal)?.clone(),
            has_other_users: true,
        })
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

    fn cache(&self) -> Option<&dyn Cache> {
        Some(self)
    }

    fn is_ignored(&self, path: &str) -> bool {
        self.ignored.iter().any(|ignored| ignored == path)
    }

    fn testimony(&self) -> Option<&Testimony> {
        self.testimony.as_ref()
    }
}
