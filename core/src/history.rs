//! Which commit a branch held at a given time.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Result, Timestamp, host::Files};

/// A commit, and when the branch moved to it or when it was made.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Move {
    pub time: Timestamp,
    pub commit: String,
}

/// The past of the checked-out branch in one repository.
pub trait History: Sync {
    /// The branch's reflog, oldest first.
    fn reflog(&self) -> Result<Vec<Move>>;

    /// The first-parent commits that lead up to where the reflog starts, or with no reflog to the
    /// tip, oldest first and with their commit times.
    fn ancestry(&self) -> Result<Vec<Move>>;

    /// The files of a commit, under the same paths as the host's own.
    fn tree(&self, commit: &str) -> Result<Box<dyn Files + '_>>;
}

/// The states that the branch has had, newest first.
pub(crate) fn recent_commits(history: &dyn History, most: usize) -> Vec<String> {
    let moves = history
        .ancestry()
        .unwrap_or_default()
        .into_iter()
        .chain(history.reflog().unwrap_or_default());
    moves.rev().take(most).map(|step| step.commit).collect()
}
