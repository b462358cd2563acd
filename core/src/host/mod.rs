//! All that the core asks of the outside world. No method that guards anything has a default.

mod cache;
mod files;
mod held;
mod history;
pub(crate) mod parallel;
mod progress;
mod remote;
mod sources;
pub(crate) mod wrapping;
mod writer;

use crate::{
    base::{Result, limits, text},
    time::{Timestamp, Zone},
};

pub use self::{
    cache::{Bytes, Cache, Resident, Stored},
    files::{Child, ChildKind, Files, LFS_POINTER, Signature},
    held::Basis,
    history::{Commit, CommitRange, History, Holding, Move, Repositories, Tree},
    parallel::Threads,
    progress::ProgressSink,
    remote::Remote,
    sources::{FileChange, Sources},
    writer::{Access, Guard, Output, Writer},
};
pub(crate) use self::{held::Then, history::recent_commits, progress::Progress};

/// What a host knows without being asked for a file.
#[derive(Debug, Clone)]
pub struct Environment {
    pub now: Timestamp,
    /// Used unless `entry.toml` names a zone.
    pub zone: Zone,
    /// Whether the root is itself the journal, read with no configuration.
    pub bare: bool,
    /// Who writes, unless a request says.
    pub agent: Option<String>,
}

impl Environment {
    pub fn new(now: Timestamp, zone: Zone) -> Self {
        Self { now, zone, bare: false, agent: None }
    }

    /// The name of whoever acts: the one that a request gives, else the host's.
    pub(crate) fn agent_or(&self, given: Option<&str>) -> Result<Option<String>> {
        let agent =
            given.or(self.agent.as_deref()).map(text::one_line).filter(|agent| !agent.is_empty());
        limits::KEY
            .check(agent.as_ref().map_or(0, String::len) as u64)
            .map_err(|error| error.within("the agent's name"))?;
        Ok(agent)
    }
}

/// The part of a host that changes none of the user's files.
pub trait ReadHost: Files + Repositories + Threads + ProgressSink {
    fn environment(&self) -> Environment;

    fn cache(&self) -> Option<&dyn Cache>;

    /// A path as a person would look for it.
    fn locate(&self, path: &str) -> String;

    /// Whether a link takes a path out of a folder that it seems to lie in.
    fn leads_out_of(&self, folder: &str, path: &str) -> bool;

    /// Whether a path leads out of the project's repository, to a place that the user has not trusted.
    fn needs_trust(&self, path: &str) -> bool;
}

pub trait Host: ReadHost + Writer {}

impl<H: ReadHost + Writer> Host for H {}
