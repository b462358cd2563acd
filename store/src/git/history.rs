//! The reflog and ancestry of a checkout.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use chrono::{DateTime, Utc};
use entry_core::{
    Result, Timestamp, cache,
    host::{Cache, Commit, CommitRange, History, Holding, Move, Sources, Tree},
    time::SECOND,
};
use gix::{ObjectId, ThreadSafeRepository};

use super::{
    Repository, git_error, holding::holding, refs, reftable::LogLine, sources::GitSources,
    tree::GitTree,
};
use crate::{cache::CacheFolder, files::io_error, local::Local, signature};

/// A repository that keeps its references as tables has no such file.
const LOG_FILE: &str = "logs/HEAD";
const SHORT_LOG: usize = 256;

/// The commit at which it starts, and the fields of each `Move`.
type Log = (Option<String>, Vec<(Timestamp, String, bool, bool)>);

#[derive(Clone)]
pub(crate) struct GitHistory {
    pub(super) location: Repository,
    pub(super) repository: ThreadSafeRepository,
    /// The folder from which the core's paths count.
    pub(super) root: PathBuf,
    /// The commits at which a shallow clone ends.
    pub(super) shallow: Arc<[ObjectId]>,
    pub(super) cache: Option<Arc<CacheFolder>>,
}

pub(super) fn instant(seconds: i64) -> Timestamp {
    Timestamp::from_micros(seconds.saturating_mul(SECOND))
}

impl GitHistory {
    pub fn open(
        location: Repository,
        root: &Path,
        cache: Option<Arc<CacheFolder>>,
    ) -> Result<Self> {
        let repository = location.open()?;
        let shallow = repository.shallow_commits().map_err(git_error)?;
        Ok(Self {
            shallow: shallow.iter().flat_map(|commits| commits.iter().copied()).collect(),
            repository: repository.into_sync(),
            location,
            root: root.to_owned(),
            cache,
        })
    }

    /// Those that this clone is meant to have. One that is missing all the same is an error.
    pub(super) fn parents<'c>(
        &self,
        commit: &'c gix::Commit,
    ) -> impl Iterator<Item = ObjectId> + use<'c> {
        let is_end = self.shallow.contains(&commit.id);
        commit.parent_ids().filter(move |_| !is_end).map(gix::Id::detach)
    }

    pub fn head(&self) -> Result<Option<ObjectId>> {
        refs::head(&self.repository.to_thread_local())
    }

    /// Newest first.
    fn first_parents(&self, mut next: Option<ObjectId>) -> Result<Vec<(Timestamp, String)>> {
        let (repository, mut line) = (self.repository.to_thread_local(), Vec::new());
        while let Some(id) = next {
            let commit = repository.find_commit(id).map_err(git_error)?;
            line.push((instant(commit.time().map_err(git_error)?.seconds), id.to_string()));
            next = self.parents(&commit).next();
        }
        Ok(line)
    }

    /// `HEAD`'s log, without the lines of a reference that was deleted or only marks the log.
    fn parse_log(&self) -> Result<Option<Log>> {
        let Some(mut lines) = refs::head_log(&self.repository.to_thread_local())? else {
            return Ok(None);
        };
        lines.retain(|line| !line.new.is_null());
        let start = |line: &LogLine| if line.previous.is_null() { line.new } else { line.previous };
        let (start, mut moves, mut last) = (lines.first().map(start), Vec::new(), None);
        for LogLine { previous, new, seconds, made_here } in lines {
            let after_gap = !previous.is_null() && last != Some(previous);
            if last.replace(new) != Some(new) || after_gap {
                moves.push((instant(seconds), new.to_string(), made_here, after_gap));
            }
        }
        Ok(Some((start.map(|start| start.to_string()), moves)))
    }

    /// A long one is remembered, since a question about the past asks for it several times.
    fn log(&self) -> Result<Option<Log>> {
        let signature = signature::of(&self.location.git_dir, &[LOG_FILE])[0];
        cache::latest(self.cache(), &cache::name("reflog", self.key()), signature, || {
            let log = self.parse_log()?;
            let is_long = log.as_ref().is_some_and(|(_, moves)| moves.len() > SHORT_LOG);
            Ok((log, is_long))
        })
    }

    fn cache(&self) -> Option<&dyn Cache> {
        self.cache.as_deref().map(|cache| cache as _)
    }
}

impl History for GitHistory {
    fn key(&self) -> String {
        self.location.git_dir.display().to_string()
    }

    fn state(&self) -> Option<String> {
        Some(format!("{:?} {:?}", self.head().ok()?, self.shallow))
    }

    fn reflog(&self) -> Result<Vec<Move>> {
        // A commit that is made between the two is then no gap.
        let (head, log) = (self.head()?, self.log()?);
        let (Some(head), Some((_, moves))) = (head, log) else { return Ok(Vec::new()) };
        let step =
            |(time, commit, made_here, after_gap)| Move { time, commit, made_here, after_gap };
        let mut moves = Vec::from_iter(moves.into_iter().map(step));
        let last = moves.last().and_then(|last| last.commit.parse().ok());
        // If the last move has a wrong date, the file still says by when it had happened.
        let written = || {
            Some(
                DateTime::<Utc>::from(
                    self.location.git_dir.join(LOG_FILE).metadata().ok()?.modified().ok()?,
                )
                .into(),
            )
        };
        if let Some((time, [.., before, newest])) = written().zip(Some(&moves[..]))
            && (newest.time < before.time || newest.time > Timestamp::plus(time, SECOND))
        {
            moves.push(Move { time, after_gap: false, ..newest.clone() });
        }
        if last != Some(head) && last != self.head()? {
            moves.push(Move {
                time: Timestamp::MAX,
                commit: head.to_string(),
                made_here: false,
                after_gap: true,
            });
        }
        Ok(moves)
    }

    fn written_here(&self, journal: &str) -> Result<Vec<String>> {
        let written = Local::of(&self.root.join(journal)).map(|local| local.written());
        written
            .unwrap_or(Ok(Vec::new()))
            .map_err(|cause| io_error("read", "the list of this checkout's own records", &cause))
    }

    fn ancestry(&self) -> Result<Vec<Move>> {
        let first = self.log()?.and_then(|(start, _)| start?.parse().ok());
        let last = first.map_or_else(|| self.head(), |first| Ok(Some(first)))?;
        let slot = cache::name("ancestry", self.key());
        let line = cache::latest(self.cache(), &slot, Some((last, &self.shallow)), || {
            Ok((self.first_parents(last)?, true))
        })?;
        let step = |(time, commit)| Move { time, commit, made_here: false, after_gap: false };
        Ok(line.into_iter().rev().map(step).collect())
    }

    fn commits(&self, range: CommitRange) -> Result<Vec<Commit>> {
        self.commits_in(range)
    }

    fn tree(&self, commit: &str) -> Result<Tree> {
        Ok(Arc::new(GitTree::of(self.clone(), commit.parse().map_err(git_error)?)?))
    }

    fn sources(&self) -> Option<Box<dyn Sources + '_>> {
        Some(Box::new(GitSources::of(self)))
    }

    fn line_dates(
        &self,
        commit: Option<&str>,
        path: &str,
        lines: &[&str],
    ) -> Option<Vec<Option<Timestamp>>> {
        self.blame(
            commit.map_or_else(|| self.head().ok()?, |commit| commit.parse().ok())?,
            path,
            lines,
        )
    }

    fn holding(&self, is_in: &dyn Fn(&[u8]) -> bool) -> Result<Holding> {
        holding(&self.repository.to_thread_local(), is_in)
    }

    fn object(&self, id: &str) -> Option<Vec<u8>> {
        let id: ObjectId = id.parse().ok()?;
        Some(self.repository.to_thread_local().find_object(id).ok()?.detach().data)
    }

    fn rewritten_since(&self, old: &str, new: &str) -> Option<Timestamp> {
        let (old, new): (ObjectId, ObjectId) = (old.parse().ok()?, new.parse().ok()?);
        let repository = self.repository.to_thread_local();
        if repository.find_commit(new).ok()?.parent_ids().any(|parent| parent == old) {
            return None;
        }
        let abandoned = repository.rev_walk([old]).with_hidden([new]).all().ok()?.flatten();
        abandoned
            .filter_map(|commit| Some(instant(commit.object().ok()?.time().ok()?.seconds)))
            .min()
    }
}
