//! The journals as git had them at an earlier system time.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    config,
    settings::{Journal, Settings},
};
use crate::{
    base::{Code, Error, Result, limits::Limit, path},
    host::{Basis, Child, Files, Move, ReadHost, Repositories, Signature, Tree, held_at},
    time::Timestamp,
};

/// The commit from which a journal was read.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Checkout {
    pub journal: String,
    pub commit: String,
    pub basis: Basis,
    /// Since when the branch had held it.
    pub since: Timestamp,
}

/// The project at an earlier system time: each journal from a commit of its own repository.
pub(crate) struct Past {
    pub known_at: Timestamp,
    pub checkouts: Vec<Checkout>,
    /// By folder, the innermost first. A journal whose history starts later has no tree.
    trees: Vec<(String, Option<Tree>)>,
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

fn before_first_commit(time: Timestamp, journal: &str) -> Error {
    no_history(format!("{time} is before the first commit that this clone has for the journal `{journal}`"))
        .hint("Use --at for what is believed today about that time, or deepen a shallow clone with `git fetch --unshallow`.")
}

type State = (Move, Basis, Tree);

/// Each repository's state at one time, looked up once.
struct States<'h> {
    host: &'h dyn Repositories,
    time: Timestamp,
    known: Vec<(String, Option<State>)>,
}

impl States<'_> {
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

impl Past {
    /// The settings and the files of that time.
    pub fn read(
        host: &dyn ReadHost,
        present: &Arc<Settings>,
        known_at: Timestamp,
        too_early: TooEarly,
    ) -> Result<(Arc<Settings>, Self)> {
        let mut states = States { host, time: known_at, known: Vec::new() };
        let mut past = Self { known_at, checkouts: Vec::new(), trees: Vec::new() };
        let mut settings = present.clone();
        if let Some((_, _, tree)) = states.holding("")?.flatten() {
            // Settings that git ignores have no past, so the present ones serve.
            if !host.is_ignored(config::FILE) {
                settings = Settings::read(host, tree.as_ref())?.into();
            }
            past.trees.push((String::new(), Some(tree)));
        }
        for Journal { name, folder } in settings.trusted_journals() {
            let unknown =
                |cause| no_history(format!("{cause}, so what it held earlier is not known"));
            let state = states.holding(folder)?.ok_or_else(|| {
                unknown(format!("the journal `{name}` is not in a git repository"))
            })?;
            match state {
                Some((_, _, tree)) if tree.list(folder)?.is_none() && host.is_ignored(folder) => {
                    return Err(unknown(format!("git ignores the journal `{name}`")));
                }
                Some((Move { commit, time: since }, basis, tree)) => {
                    past.checkouts.push(Checkout { journal: name.clone(), commit, basis, since });
                    past.trees.push((folder.clone(), Some(tree)));
                }
                None if too_early == TooEarly::NothingKnown => {
                    past.trees.push((folder.clone(), None))
                }
                None => return Err(before_first_commit(known_at, name)),
            }
        }
        past.trees.sort_by_key(|(folder, _)| std::cmp::Reverse(folder.len()));
        Ok((settings, past))
    }

    fn tree_index(&self, path: &str) -> Option<usize> {
        self.trees.iter().position(|(folder, _)| path::below(folder, path).is_some())
    }

    fn tree(&self, path: &str) -> Option<&Tree> {
        self.trees[self.tree_index(path)?].1.as_ref()
    }

    /// Asks each tree once about all of its own paths.
    fn query_trees<T: Clone>(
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
            if let Some(tree) = tree.as_ref().filter(|_| !own.is_empty()) {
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
        self.query_trees(paths, |tree, paths| tree.arrivals(paths))
    }

    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        self.query_trees(paths, |tree, paths| tree.signatures(paths))
    }
}
