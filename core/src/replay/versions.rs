//! A repository's history in memory: which version of each file a commit held.

use std::{cmp::Reverse, collections::BTreeMap, ops::Range, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    bundle::Log,
    tree::{Content, MemoryFile, MemoryTree},
};
use crate::{
    base::{Arrange, Code, ContentHash, Error, Result, limits::Limit, path},
    host::{
        Child, ChildKind, Commit, CommitRange, Files, History, Holding, Move, Signature, Sources,
        Tree,
    },
    time::Timestamp,
};

#[derive(Debug)]
pub(crate) struct Versions {
    pub folders: Vec<String>,
    ancestry: Vec<Move>,
    reflog: Vec<Move>,
    written: BTreeMap<String, Vec<String>>,
    log: Log,
    /// Every path that any step had.
    names: MemoryTree,
    files: FxHashMap<String, Vec<(Range<usize>, MemoryFile)>>,
}

impl Versions {
    pub fn new(
        folders: Vec<String>,
        ancestry: Vec<Move>,
        reflog: Vec<Move>,
        written: BTreeMap<String, Vec<String>>,
        log: Log,
    ) -> Self {
        Self {
            folders,
            ancestry,
            reflog,
            written,
            log,
            names: MemoryTree::default(),
            files: FxHashMap::default(),
        }
    }

    pub fn insert(&mut self, path: &str, steps: Range<usize>, file: MemoryFile) {
        self.names.insert(path, file.clone());
        self.files.entry(path.to_owned()).or_default().push((steps, file));
    }

    /// The commit of each step.
    fn steps(&self) -> impl Iterator<Item = &str> {
        self.ancestry.iter().chain(&self.reflog).map(|step| step.commit.as_str())
    }

    /// Each version and message, with the commits that have it.
    fn objects(&self) -> impl Iterator<Item = (&[u8], Vec<&str>)> {
        let versions = self.files.values().flatten().filter_map(|(steps, file)| {
            let Content::Bytes(bytes, _) = &file.content else { return None };
            Some((&**bytes, self.steps().take(steps.end).skip(steps.start).collect()))
        });
        let commits = self.log.commits.values();
        versions.chain(commits.map(|commit| (commit.message.as_bytes(), vec![commit.id.as_str()])))
    }
}

impl History for Arc<Versions> {
    fn state(&self) -> Option<String> {
        None
    }

    fn key(&self) -> String {
        self.folders.join("\n")
    }

    fn reflog(&self) -> Result<Vec<Move>> {
        Ok(self.reflog.clone())
    }

    fn written_here(&self, journal: &str) -> Result<Vec<String>> {
        Ok(self.written.get(journal).cloned().unwrap_or_default())
    }

    fn ancestry(&self) -> Result<Vec<Move>> {
        Ok(self.ancestry.clone())
    }

    fn commits(&self, range: CommitRange) -> Result<Vec<Commit>> {
        Ok(self.log.commits_in(range))
    }

    fn tree(&self, commit: &str) -> Result<Tree> {
        let step = self.steps().position(|step| step == commit);
        let step = step.ok_or_else(|| {
            Error::new(Code::NoHistory, format!("the bundle lacks the commit {commit}"))
        })?;
        Ok(Arc::new(Step { versions: self.clone(), step }))
    }

    /// A bundle holds no versions of the documents that are audited.
    fn sources(&self) -> Option<Box<dyn Sources + '_>> {
        None
    }

    fn line_dates(&self, _: Option<&str>, _: &str, _: &[&str]) -> Option<Vec<Option<Timestamp>>> {
        None
    }

    fn holding(&self, is_in: &dyn Fn(&[u8]) -> bool) -> Result<Holding> {
        let (mut commits, mut objects) = (Vec::new(), Vec::new());
        for (content, holders) in self.objects().filter(|(content, _)| is_in(content)) {
            objects.push(ContentHash::of(content).to_string());
            commits.extend(holders.into_iter().map(str::to_owned));
        }
        commits.arrange();
        commits.dedup();
        let step = |commit: &String| self.steps().position(|step| step == commit);
        commits.arrange_by_key(|commit| Reverse(step(commit)));
        objects.arrange();
        Ok(Holding { commits, objects })
    }

    fn object(&self, id: &str) -> Option<Vec<u8>> {
        let mut contents = self.objects().map(|(content, _)| content);
        contents.find(|content| id.parse().ok() == Some(ContentHash::of(content))).map(Vec::from)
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
    fn has_file(&self, file: &str) -> Result<bool> {
        Ok(self.file(file).is_some())
    }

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
