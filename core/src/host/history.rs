//! Git: which repository holds a folder, and which commit its branch held at a given time.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{files::Files, sources::Sources};
use crate::{
    base::{Result, SHORT_ID},
    time::Timestamp,
};

/// The files of a commit, under the same paths as the host's own.
pub type Tree = Arc<dyn Files + Send>;

/// A commit, and when the checkout moved to it or when it was made.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub time: Timestamp,
    pub commit: String,
    /// Whether the commit was made here from the work tree, and not fetched or checked out.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub made_here: bool,
    /// Whether the moves just before it have expired.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub after_gap: bool,
}

/// A commit with its message.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Commit {
    pub id: String,
    pub parents: Vec<String>,
    /// When its work was done, which a rebase leaves alone, and when it was made.
    pub authored: Timestamp,
    pub committed: Timestamp,
    pub message: String,
    pub changes_journal: bool,
}

impl Commit {
    /// The ids of the commits that it undoes, as `git revert` names them.
    pub(crate) fn reverted(&self) -> impl Iterator<Item = &str> {
        let ids = self.message.split("This reverts commit ").skip(1);
        ids.filter_map(|rest| rest.split(|c: char| !c.is_ascii_hexdigit()).next())
            .filter(|id| id.len() >= SHORT_ID)
    }
}

/// Which commits are wanted.
#[derive(Debug, Clone, Copy)]
pub struct CommitRange<'r> {
    /// `None` for the commit that is checked out.
    pub tip: Option<&'r str>,
    pub since: Timestamp,
    /// The folders of the journals.
    pub journals: &'r [String],
}

pub trait Repositories: Sync {
    /// The history of the repository that holds a folder; `None` if none does.
    fn history(&self, folder: &str) -> Result<Option<Box<dyn History + '_>>>;

    /// Whether git would leave a file at this path out of a commit.
    fn is_ignored(&self, path: &str) -> bool;

    /// The same for many files.
    fn ignored_among(&self, paths: &[&str]) -> Vec<bool> {
        paths.iter().map(|path| self.is_ignored(path)).collect()
    }

    /// Whether a sparse checkout has left out a folder that is committed.
    fn is_left_out(&self, folder: &str) -> bool;

    /// The folders, each with a ledger, through which the worktrees of a repository share a journal's marks.
    fn shared_folders(&self, journal: &str) -> Vec<String>;
}

/// The past of one checkout.
pub trait History: Sync {
    /// The same for two histories of one repository.
    fn key(&self) -> String;

    /// The same for as long as `commits` gives the same; `None` if that cannot be told.
    fn state(&self) -> Option<String>;

    /// Where `HEAD` has been, oldest first. If it has moved with no entry, a last one at
    /// `Timestamp::MAX` says so.
    fn reflog(&self) -> Result<Vec<Move>>;

    /// The names of the files that this checkout has added to a journal's ledger.
    fn written_here(&self, journal: &str) -> Result<Vec<String>>;

    /// The first-parent commits that lead up to where the reflog starts, or with no reflog to the
    /// tip, oldest first and with their commit times.
    fn ancestry(&self) -> Result<Vec<Move>>;

    /// The commit that is checked out.
    fn tip(&self) -> Result<Option<Move>> {
        self.reflog()?.pop().map_or_else(|| Ok(self.ancestry()?.pop()), |last| Ok(Some(last)))
    }

    /// The tip, if it is in the range, and then its ancestors as far as they were made in the range.
    fn commits(&self, range: CommitRange) -> Result<Vec<Commit>>;

    /// In this tree, a folder's signature covers all that lies below it.
    fn tree(&self, commit: &str) -> Result<Tree>;

    /// `None` if only the journals' past is known, as in a bundle.
    fn sources(&self) -> Option<Box<dyn Sources + '_>>;

    /// When each line of a file was committed, up to a commit or the tip: `None` for a line that is
    /// not committed, and no answer for such a file. `Timestamp::MIN` if this clone lacks that part of the history.
    fn line_dates(
        &self,
        commit: Option<&str>,
        path: &str,
        lines: &[&str],
    ) -> Option<Vec<Option<Timestamp>>>;

    /// The time of the earliest commit that `old` has and `new` lacks, as after a rebase.
    fn rewritten_since(&self, old: &str, new: &str) -> Option<Timestamp>;

    /// Looks through every file and message of every branch, tag and reflog, and what is staged.
    fn holding(&self, is_in: &dyn Fn(&[u8]) -> bool) -> Result<Holding>;

    /// The content of one of those that `holding` names, if this repository has it.
    fn object(&self, id: &str) -> Option<Vec<u8>>;
}

/// Where a repository holds something.
#[derive(Debug, Clone, Default)]
pub struct Holding {
    /// Newest first.
    pub commits: Vec<String>,
    /// The ids of the files and messages themselves, which are the same in every clone. Oldest first.
    pub objects: Vec<String>,
}

/// The states of the checkout that are searched for a good copy of a file, newest first.
pub(crate) fn recent_commits(history: &dyn History) -> impl Iterator<Item = String> + use<> {
    const MOST: usize = 500;
    let moves = history
        .ancestry()
        .unwrap_or_default()
        .into_iter()
        .chain(history.reflog().unwrap_or_default());
    moves.rev().take(MOST).map(|step| step.commit)
}
