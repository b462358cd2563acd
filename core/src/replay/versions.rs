//! A repository's history in memory: which version of each file a commit held.

use std::{ops::Range, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    bundle::Log,
    tree::{MemoryFile, MemoryTree},
};
use crate::{
    base::{Code, Error, Result, limits::Limit, path},
    host::{Child, ChildKind, Commit, CommitRange, Files, History, Move, Signature, Tree},
    time::Timestamp,
};

#[derive(Debug)]
pub(crate) struct Versions {
    pub folders: Vec<String>,
    ancestry: Vec<Move>,
    reflog: Vec<Move>,
    log: Log,
    /// Every path that any step had.
    names: MemoryTree,
    files: FxHashMap<String, Vec<(Range<usize>, MemoryFile)>>,
}

impl Versions {
    pub fn new(folders: Vec<String>, ancestry: Vec<Move>, reflog: Vec<Move>, log: Log) -> Self {
        Self {
            folders,
            ancestry,
            reflog,
            log,
            names: MemoryTree::default(),
            files: FxHashMap::default(),
        }
    }

    pub fn insert(&mut self, path: &str, steps: Range<usize>, file: MemoryFile) {
        self.names.insert(path, file.clone());
        self.files.entry(path.to_owned()).or_default().push((steps, file));
    }
}

impl History for Arc<Versions> {
    fn key(&self) -> String {
        self.folders.join("\n")
    }

    fn reflog(&self) -> Result<Vec<Move>> {
        Ok(self.reflog.clone())
    }

    fn ancestry(&self) -> Result<Vec<Move>> {
        Ok(self.ancestry.clone())
    }

    fn commits(&self, range: CommitRange) -> Result<Vec<Commit>> {
        Ok(self.log.commits_in(range))
    }

    fn tree(&self, commit: &str) -> Result<Tree> {
        let step = self.ancestry.iter().chain(&self.reflog).position(|step| step.commit == commit);
        let step = step.ok_or_else(|| {
            Error::new(Code::NoHistory, format!("the bundle lacks the commit {commit}"))
        })?;
        Ok(Arc::new(Step { versions: self.clone(), step }))
    }

    /// A bundle holds no versions of the documents that are audited.
    fn line_dates(&self, _: Option<&str>, _: &str, _: &[&str]) -> Option<Vec<Option<Timestamp>>> {
        None
    }

    /// The arrivals in a bundle allow for every rewrite already.
    fn rewritten_since(&self, _: &str, _: &str) -> Option<Timestamp> {
        None
    }
}

struct Step {
    versions: Arc<Versions>,
    step: usize,
}

impl Step {
    fn file(&self, path: &str) -> Option<&MemoryFile> {
        self.versions
            .files
            .get(path)?
            .iter()
            .find(|(steps, _)| steps.contains(&self.step))
            .map(|(_, file)| file)
    }

    /// Like git, a step has no empty folders.
    fn has(&self, folder: &str, child: &Child) -> bool {
        let path = path::join(folder, &child.name);
        if child.kind == ChildKind::Folder {
            self.versions.names.children(&path).any(|inner| self.has(&path, inner))
        } else {
            self.file(&path).is_some_and(|file| file.content.kind() == child.kind)
        }
    }
}

impl Files for Step {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        let children: Vec<Child> = self
            .versions
            .names
            .children(folder)
            .filter(|child| self.has(folder, child))
            .cloned()
            .collect();
        Ok((!children.is_empty() || folder.is_empty()).then_some(children))
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        self.file(path).map_or(Ok(None), |file| file.content.read(path, limit))
    }

    fn hash(&self, path: &str) -> Option<String> {
        self.file(path)?.content.hash()
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        paths.iter().map(|path| self.file(path)?.arrived).collect()
    }

    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        paths.iter().map(|path| self.file(path)?.content.signature()).collect()
    }
}
