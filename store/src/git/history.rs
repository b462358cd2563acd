//! The reflog and ancestry of the checked-out branch.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use entry_core::{
    Result, Timestamp,
    host::{Commit, CommitRange, History, Holding, Move, Tree},
    time::SECOND,
};
use gix::{ObjectId, ThreadSafeRepository};

use super::{Repository, git_error, holding::holding, tree::GitTree};
use crate::cache::CacheFolder;

#[derive(Clone)]
pub(crate) struct GitHistory {
    pub(super) location: Repository,
    pub(super) repository: ThreadSafeRepository,
    /// The folder from which the core's paths count.
    pub(super) root: PathBuf,
    pub(super) cache: Option<Arc<CacheFolder>>,
}

struct LogLine {
    previous: ObjectId,
    new: ObjectId,
    seconds: i64,
}

pub(super) fn instant(seconds: i64) -> Timestamp {
    Timestamp::from_micros(seconds.saturating_mul(SECOND))
}

/// The lines before the first that is later than `until`.
fn lines(mut log: gix::refs::file::log::iter::Platform, until: i64) -> Result<Vec<LogLine>> {
    let Some(lines) = log.all().map_err(git_error)? else { return Ok(Vec::new()) };
    let line = |line: gix::refs::file::log::LineRef| LogLine {
        previous: line.previous_oid(),
        new: line.new_oid(),
        seconds: line.signature.seconds(),
    };
    Ok(lines
        .filter_map(Result::ok)
        .map(line)
        .filter(|line| !line.new.is_null())
        .take_while(|line| line.seconds <= until)
        .collect())
}

impl GitHistory {
    pub fn open(
        location: Repository,
        root: &Path,
        cache: Option<Arc<CacheFolder>>,
    ) -> Result<Self> {
        Ok(Self {
            repository: location.open()?.into_sync(),
            location,
            root: root.to_owned(),
            cache,
        })
    }

    /// The branch's log, preceded by the checkout's own if the branch was started from there.
    fn log(&self) -> Result<Vec<LogLine>> {
        let repository = self.repository.to_thread_local();
        let head = repository.head().map_err(git_error)?;
        if head.is_unborn() {
            return Ok(Vec::new());
        }
        let Some(branch) = head.clone().try_into_referent() else {
            return lines(head.log_iter(), i64::MAX);
        };
        let branch = lines(branch.log_iter(), i64::MAX)?;
        let Some(first) = branch.first().filter(|first| first.previous.is_null()) else {
            return Ok(branch);
        };
        let mut checkout = lines(head.log_iter(), first.seconds)?;
        let origin = checkout.iter().position(|line| line.new == first.new);
        checkout.truncate(origin.map_or(0, |origin| origin + 1));
        checkout.extend(branch);
        Ok(checkout)
    }
}

impl History for GitHistory {
    fn key(&self) -> String {
        self.location.git_dir.display().to_string()
    }

    fn reflog(&self) -> Result<Vec<Move>> {
        Ok(self
            .log()?
            .iter()
            .map(|line| Move { time: instant(line.seconds), commit: line.new.to_string() })
            .collect())
    }

    fn ancestry(&self) -> Result<Vec<Move>> {
        let repository = self.repository.to_thread_local();
        let first = self
            .log()?
            .first()
            .map(|line| if line.previous.is_null() { line.new } else { line.previous });
        let mut next = first.or_else(|| Some(repository.head_id().ok()?.detach()));
        let mut moves = Vec::new();
        // A shallow clone ends at a commit whose parent is not there.
        while let Some(commit) = next.and_then(|id| repository.find_commit(id).ok()) {
            moves.push(Move {
                time: instant(commit.time().map_err(git_error)?.seconds),
                commit: commit.id.to_string(),
            });
            next = commit.parent_ids().next().map(|parent| parent.detach());
        }
        moves.reverse();
        Ok(moves)
    }

    fn commits(&self, range: CommitRange) -> Result<Vec<Commit>> {
        self.commits_in(range)
    }

    fn tree(&self, commit: &str) -> Result<Tree> {
        Ok(Arc::new(GitTree::of(self.clone(), commit.parse().map_err(git_error)?)?))
    }

    fn line_dates(
        &self,
        commit: Option<&str>,
        path: &str,
        lines: &[&str],
    ) -> Option<Vec<Option<Timestamp>>> {
        self.blame(commit.map_or_else(|| self.head(), |commit| commit.parse().ok())?, path, lines)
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
