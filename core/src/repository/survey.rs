//! What is asked about a document, and the answer. Paths count from the repository's top.

use serde::{Deserialize, Serialize};

use crate::{
    base::{Evidence, Excerpt, FindingKind, path},
    time::Timestamp,
};

#[cfg_attr(not(feature = "repository"), expect(dead_code, reason = "only a survey reads it"))]
pub(crate) struct Subject<'s> {
    /// As the host names it.
    pub path: &'s str,
    pub text: &'s str,
    /// One for each line.
    pub baselines: &'s [Baseline],
}

/// When a line was last known to be true.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Baseline {
    /// `None` for a line that is not committed, or whose age is unknown.
    pub time: Option<Timestamp>,
    /// Set if someone confirmed it: the commit that was checked out then, or empty.
    pub confirmed: Option<String>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Survey {
    /// The document's own path.
    pub place: String,
    pub commit: String,
    pub files: usize,
    /// How many commits are newer than half of its lines.
    pub newer_commits: usize,
    /// How many paths, commands, names and versions were looked up.
    pub checked: usize,
    /// What kept it from looking at everything.
    pub gaps: Vec<String>,
    pub faults: Vec<Fault>,
    pub doubts: Vec<Doubt>,
}

impl Survey {
    /// The top of the repository as the host names it, given the document's path there.
    pub fn top(&self, document: &str) -> String {
        let up = "../".repeat(self.place.matches('/').count());
        path::clean(&path::join(path::parent(document), &up))
    }
}

/// A line that the repository shows to be untrue.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Fault {
    pub line: u32,
    pub kind: FindingKind,
    pub message: String,
    pub evidence: Vec<Evidence>,
    pub since: Option<Timestamp>,
    /// The line's words, and those that a rename puts in their place.
    pub rename: Option<(String, String)>,
    pub remedies: Vec<Remedy>,
}

/// How the work tree would look if a fault had been put right there, and not yet committed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Remedy {
    Exists(String),
    /// A file has a text more often than the commit has it.
    Holds {
        path: String,
        text: String,
        times: usize,
    },
}

/// A line that is worth a reader's look.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Doubt {
    pub line: u32,
    /// The log-odds that it is stale, in hundredths.
    pub odds: i32,
    pub excerpts: Vec<Excerpt>,
}
