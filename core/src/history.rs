//! Which commit a branch held at a given time, and the journals as they were there.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Code, Error, Result, Timestamp,
    host::{Child, Files, Host, Signature},
    limits::Limit,
    path,
    workspace::Workspace,
};

/// The files of a commit, under the same paths as the host's own.
pub type Tree = Arc<dyn Files + Send>;

/// A commit, and when the branch moved to it or when it was made.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Move {
    pub time: Timestamp,
    pub commit: String,
}

/// The past of the checked-out branch in one repository.
pub trait History: Sync {
    /// The same for two histories of one repository.
    fn key(&self) -> String;

    /// The branch's reflog, oldest first.
    fn reflog(&self) -> Result<Vec<Move>>;

    /// The first-parent commits that lead up to where the reflog starts, or with no reflog to the
    /// tip, oldest first and with their commit times.
    fn ancestry(&self) -> Result<Vec<Move>>;

    /// In this tree, a folder's signature covers all that lies below it.
    fn tree(&self, commit: &str) -> Result<Tree>;

    /// When each line of a file was committed, up to a commit or the tip: `None` for a line that is
    /// not committed, and no answer for such a file.
    fn line_dates(
        &self,
        _commit: Option<&str>,
        _path: &str,
        _lines: &[&str],
    ) -> Option<Vec<Option<Timestamp>>> {
        None
    }

    /// The time of the earliest commit that `old` has and `new` lacks, as after a rebase.
    fn rewritten_since(&self, _old: &str, _new: &str) -> Option<Timestamp> {
        None
    }
}

/// What says which commit was held at a time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Basis {
    Reflog,
    /// Commit times, where the reflog does not reach.
    FirstParent,
}

/// The commit from which a journal was read.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Checkout {
    pub journal: String,
    pub commit: String,
    pub basis: Basis,
    /// Since when the branch had held it.
    pub since: Timestamp,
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

/// The state of the branch at a time; `None` if its history starts later.
pub(crate) fn held_at(history: &dyn History, time: Timestamp) -> Result<Option<(Move, Basis)>> {
    // What follows a later step is later too, whatever time it claims.
    let last_by = |moves: Vec<Move>| moves.into_iter().take_while(|step| step.time <= time).last();
    Ok(match last_by(history.reflog()?) {
        Some(step) => Some((step, Basis::Reflog)),
        None => last_by(history.ancestry()?).map(|step| (step, Basis::FirstParent)),
    })
}

/// The project at an earlier system time: each journal from a commit of its own repository.
pub(crate) struct Past {
    pub known_at: Timestamp,
    pub checkouts: Vec<Checkout>,
    /// By folder, the innermost first.
    trees: Vec<(String, Tree)>,
}

/// What to do about a repository whose history starts after the time asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum TooEarly {
    Refuse,
    NothingKnown,
}

fn no_history(cause: String) -> Error {
    Error::new(Code::NoHistory, cause).hint("Use --at for what is believed today about that time.")
}

type State = (Move, Basis, Tree);

/// Each repository's state at one time, looked up once.
struct Repositories<'h> {
    host: &'h dyn Host,
    time: Timestamp,
    known: Vec<(String, Option<State>)>,
}

impl Repositories<'_> {
    /// `None` outside git; an inner `None` before the history starts.
    fn holding(&mut self, folder: &str) -> Result<Option<Option<State>>> {
        let Some(history) = self.host.history(folder)? else { return Ok(None) };
        if let Some((_, state)) = self.known.iter().find(|(key, _)| *key == history.key()) {
            return Ok(Some(state.clone()));
        }
        let with_tree = |(step, basis): (Move, Basis)| {
            history.tree(&step.commit).map(|tree| (step, basis, tree))
        };
        let state = held_at(history.as_ref(), self.time)?.map(with_tree).transpose()?;
        self.known.push((history.key(), state.clone()));
        Ok(Some(state))
    }
}

impl<'h> Workspace<'h> {
    /// The workspace, settings included, as git had it at `known_at`.
    pub fn as_known(&self, known_at: Timestamp, too_early: TooEarly) -> Result<Self> {
        let host = self.host;
        let mut repositories = Repositories { host, time: known_at, known: Vec::new() };
        let mut past = Past { known_at, checkouts: Vec::new(), trees: Vec::new() };
        let mut then = self.clone();
        if let Some((_, _, tree)) = repositories.holding("")?.flatten() {
            // Settings that are kept out of git have no past, and the present ones are all there is.
            if !host.is_ignored(crate::config::FILE) {
                then = Self { now: self.now, ..Self::from_files(host, tree.as_ref())? };
            }
            past.trees.push((String::new(), tree));
        }
        for journal in &then.journals {
            let name = &journal.name;
            let state = repositories.holding(&journal.folder)?;
            match state.ok_or_else(|| no_history(format!("the journal `{name}` is not in a git repository, so what it held earlier is not known")))? {
                Some((step, basis, tree)) => {
                    if tree.list(&journal.folder)?.is_none() && host.is_ignored(&journal.folder) {
                        return Err(no_history(format!("git ignores the journal `{name}`, so what it held earlier is not known")));
                    }
                    past.checkouts.push(Checkout { journal: name.clone(), commit: step.commit, basis, since: step.time });
                    past.trees.push((journal.folder.clone(), tree));
                }
                None if too_early == TooEarly::NothingKnown => past.trees.push((journal.folder.clone(), Arc::new(crate::memory::MemoryTree::default()))),
                None => return Err(no_history(format!("{known_at} is before the first commit that this clone has for the journal `{name}`")).hint("Use --at for what is believed today about that time, or deepen a shallow clone with `git fetch --unshallow`.")),
            }
        }
        past.trees.sort_by_key(|(folder, _)| std::cmp::Reverse(folder.len()));
        Ok(Self { past: Some(Arc::new(past)), ..then })
    }
}

impl Past {
    fn tree_index(&self, path: &str) -> Option<usize> {
        self.trees.iter().position(|(folder, _)| path::below(folder, path).is_some())
    }

    fn tree(&self, path: &str) -> Option<&Tree> {
        Some(&self.trees[self.tree_index(path)?].1)
    }

    /// Asks each tree once about all of its own paths.
    fn ask<T: Clone>(
        &self,
        paths: &[&str],
        question: impl Fn(&Tree, &[&str]) -> Vec<Option<T>>,
    ) -> Vec<Option<T>> {
        let mut answers = vec![None; paths.len()];
        for (index, (_, tree)) in self.trees.iter().enumerate() {
            let (places, own): (Vec<usize>, Vec<&str>) = paths
                .iter()
                .copied()
                .enumerate()
                .filter(|(_, path)| self.tree_index(path) == Some(index))
                .unzip();
            if !own.is_empty() {
                places
                    .into_iter()
                    .zip(question(tree, &own))
                    .for_each(|(place, answer)| answers[place] = answer);
            }
        }
        answers
    }
}

impl Files for Past {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        self.tree(folder).map_or(Ok(None), |tree| tree.list(folder))
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        self.tree(path).map_or(Ok(None), |tree| tree.read(path, limit))
    }

    fn hash(&self, path: &str) -> Option<String> {
        self.tree(path)?.hash(path)
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        self.ask(paths, |tree, paths| tree.arrivals(paths))
    }

    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        self.ask(paths, |tree, paths| tree.signatures(paths))
    }
}
