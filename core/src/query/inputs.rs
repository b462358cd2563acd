//! All that a query can take from outside itself.

use crate::{
    base::{Code, Error, Result},
    host::Host,
    journal::{EntryFile, Moment, View, Workspace},
    ledger::Ledger,
    repository::{Subject, Survey},
    search::{Results, Search},
    time::{Bound, Timestamp},
};

/// When each line of a file was committed; `None` for a line that is not.
pub(crate) type LineDates = Vec<Option<Timestamp>>;

pub(crate) type Noting = fn(&View, EntryFile) -> Option<Vec<u8>>;

/// Implemented by `Live` here, and by `Recording`, `Replaying` and `Frozen` in `replay`.
pub(crate) trait Inputs: Sync {
    /// The clock, the settings, the files and the commits.
    fn workspace(&self) -> Result<Workspace<'_>>;

    /// The records of the journals in some folders that were known at a moment.
    fn ledger(&self, journals: &[&str], moment: &Moment) -> Result<Ledger>;

    /// The marks that the worktrees of a journal's repository share, without those in some commits.
    fn shared_marks(
        &self,
        journal: &str,
        known_at: Option<Timestamp>,
        without: &[String],
    ) -> Result<Ledger>;

    /// What `note` makes of each file, which is remembered while the file stays the same.
    /// Calls of one `purpose` ask about much the same files. An empty note must mean that the file makes no difference.
    fn synopses(
        &self,
        view: &View,
        purpose: &str,
        sources: &[EntryFile],
        note: Noting,
    ) -> Result<Vec<Vec<u8>>>;

    fn search(&self, view: &View, search: &Search) -> Result<Results>;

    /// The paths of the entries from `since` on that name another as replaced.
    fn superseding(&self, view: &View, since: Option<&Bound>) -> Result<Vec<String>>;

    /// `None` for a file that is not committed.
    fn line_dates(&self, view: &View, path: &str, lines: &[&str]) -> Result<Option<LineDates>>;

    /// What the repository that holds a document shows about it; `None` if none can be read.
    fn survey(&self, view: &View, subject: &Subject) -> Result<Option<Survey>>;

    /// The files that some globs match, in order.
    fn matching(&self, view: &View, globs: &[String]) -> Vec<String>;

    /// The host, if all is read straight from it.
    fn live(&self) -> Option<&dyn Host> {
        None
    }

    /// The host itself, for an operation that writes.
    fn host(&self) -> Result<&dyn Host> {
        Err(only_reads())
    }
}

pub(crate) fn only_reads() -> Error {
    Error::new(Code::Usage, "this request writes, and only a read can be recorded or replayed")
}
