//! How far the work in a checkout has come, and how far it had when an agent's session began.

use std::{
    fs,
    hash::{Hash, Hasher},
    path::PathBuf,
    process::Command,
    time::Duration,
};

use entry_core::host::Repositories;
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::{Store, process, write};

/// Sessions share so many files, which keeps their number bounded.
const SLOTS: u64 = 1024;
const TIMEOUT: Duration = Duration::from_secs(5);
/// The journal's own records and the agents' settings are no work on the project.
const NOT_WORK: [&str; 3] =
    [":(top,exclude,glob)**/ledger/**", ":(top,exclude).claude", ":(top,exclude).opencode"];

/// Each number is a hash.
#[derive(Debug, Clone, Copy)]
pub struct Progress {
    checkout: u64,
    /// Zero if nothing is uncommitted and no commit was made here.
    work: u64,
    pub journal: u64,
    pub was_reminded: bool,
}

impl Progress {
    /// A worktree that the agent has entered since was clean when it was made.
    pub fn has_work_since(&self, start: &Self) -> bool {
        self.work != if self.checkout == start.checkout { start.work } else { 0 }
    }
}

fn hash_of(value: impl Hash) -> u64 {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Store {
    /// `None` outside a repository. `entries` are the journal's newest.
    pub fn progress_now(&self, entries: &[&str]) -> Option<Progress> {
        let top = self.repository("")?.work_dir;
        let mut git = Command::new("git");
        git.args([
            "--no-optional-locks",
            "status",
            "--porcelain",
            "-z",
            "--no-renames",
            "--untracked-files=all",
            "--",
            ".",
        ]);
        let status =
            process::output_of(git.args(NOT_WORK).current_dir(self.root()), String::new(), TIMEOUT)
                .ok()?;
        let modified = |path| top.join(path).metadata().and_then(|found| found.modified()).ok();
        let changed =
            status.split('\0').filter_map(|line| line.get(3..)).map(|path| (path, modified(path)));
        let moves = self.history("").ok()??.reflog().ok()?;
        let work =
            (changed.collect::<Vec<_>>(), moves.iter().filter(|step| step.made_here).count());
        let size = |path: &&str| self.root().join(path).metadata().map(|found| found.len()).ok();
        Some(Progress {
            checkout: hash_of(&top),
            work: if work == (Vec::new(), 0) { 0 } else { hash_of(work) },
            journal: hash_of((entries, entries.iter().map(size).collect::<Vec<_>>())),
            was_reminded: false,
        })
    }

    fn session_file(&self, session: u64) -> Option<PathBuf> {
        Some(self.repository("")?.common_dir.join(format!("entry/sessions/{}", session % SLOTS)))
    }

    pub fn session_start(&self, session: &str) -> Option<Progress> {
        let session = xxh3_64(session.as_bytes());
        let text = fs::read_to_string(self.session_file(session)?).ok()?;
        match text.split(' ').map_while(|number| number.parse().ok()).collect::<Vec<u64>>()[..] {
            [own, checkout, work, journal, reminded] if own == session => {
                Some(Progress { checkout, work, journal, was_reminded: reminded == 1 })
            }
            _ => None,
        }
    }

    /// Says whether it could.
    pub fn note_session(&self, session: &str, start: &Progress) -> bool {
        let (session, Progress { checkout, work, journal, was_reminded }) =
            (xxh3_64(session.as_bytes()), start);
        let text = format!("{session} {checkout} {work} {journal} {}", u8::from(*was_reminded));
        self.session_file(session).is_some_and(|file| {
            write::publish(&file, text.as_bytes(), write::Existing::Replace).is_ok()
        })
    }
}
