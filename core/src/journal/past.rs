//! The journals as git had them at an earlier system time.

use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    by_date::ByDate,
    config,
    settings::{Journal, Settings, is_root},
};
use crate::{
    base::{
        Arrange, Code, Error, Result,
        limits::{self, Limit},
        path,
    },
    host::{Basis, Child, Files, Move, ReadHost, Signature, Then, Tree},
    time::Timestamp,
};

/// The commit from which a journal was read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Checkout {
    pub journal: String,
    /// Empty if entries counted from their own dates.
    pub commit: String,
    pub basis: Basis,
    /// Since when the checkout had held it.
    pub since: Timestamp,
}

/// The project at an earlier system time: each journal from a commit of its own repository.
pub(crate) struct Past<'h> {
    pub then: Then,
    pub without_history: WithoutHistory,
    checkouts: Vec<Checkout>,
    /// By folder, the innermost first. A journal whose history starts later has no files.
    trees: Vec<(String, Option<Arc<dyn Files + Send + 'h>>)>,
    by_date: Vec<(String, Arc<ByDate<'h>>)>,
    /// Set once an object turns out to be missing. No answer may then be given.
    failure: OnceLock<Error>,
}

/// What to do about entries of which git cannot say whether they were known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum WithoutHistory {
    Refuse,
    /// The same, but nothing was known before the first commit.
    NothingAtFirst,
    ByTheirDates,
}

fn no_history(cause: String) -> Error {
    Error::new(Code::NoHistory, cause)
        .hint("--as-of counts such entries from their own dates. --at gives what is believed today about that time.")
}

fn before_first_commit(time: Timestamp, journal: &str) -> Error {
    no_history(format!(
        "{time} is before the first commit that this clone has for the journal `{journal}`; if it is shallow, `git fetch --unshallow` brings the rest"
    ))
}

type State = (Move, Basis, Tree);

/// Each repository's state at one time, looked up once.
pub(super) struct States<'h> {
    host: &'h dyn ReadHost,
    then: Then,
    known: Vec<(String, Option<State>)>,
}

impl<'h> States<'h> {
    pub fn new(host: &'h dyn ReadHost, then: Then) -> Self {
        Self { host, then, known: Vec::new() }
    }

    /// `None` outside git; an inner `None` before the history starts.
    fn holding(&mut self, folder: &str) -> Result<Option<Option<State>>> {
        let Some(history) = self.host.history(folder)? else { return Ok(None) };
        if let Some((_, state)) = self.known.iter().find(|(key, _)| *key == history.key()) {
            return Ok(Some(state.clone()));
        }
        let with_tree = |(step, basis): (Move, Basis)| {
            history.tree(&step.commit).map(|tree| (step, basis, tree))
        };
        let state = self.then.held(history.as_ref())?.map(with_tree).transpose()?;
        self.known.push((history.key(), state.clone()));
        Ok(Some(state))
    }

    pub fn settings(&mut self, present: &Arc<Settings>) -> Result<Arc<Settings>> {
        let Some((_, _, tree)) = self.holding("")?.flatten() else { return Ok(present.clone()) };
        settings_in(self.host, &tree, present)
    }
}

/// The present ones serve where git has none: they are ignored, or the project came later.
pub(super) fn settings_in(
    host: &dyn ReadHost,
    tree: &Tree,
    present: &Arc<Settings>,
) -> Result<Arc<Settings>> {
    tree.list("")?;
    if host.is_ignored(config::FILE) || !is_root(tree.as_ref()) {
        return Ok(present.clone());
    }
    Ok(Settings::read(host, tree.as_ref())?.into())
}

impl<'h> Past<'h> {
    /// The settings and the files of that time.
    pub fn read(
        host: &'h dyn ReadHost,
        present: &Arc<Settings>,
        then: Then,
        without_history: WithoutHistory,
    ) -> Result<(Arc<Settings>, Self)> {
        let mut states = States::new(host, then);
        let (settings, (checkouts, trees, by_date, failure)) =
            (states.settings(present)?, Default::default());
        let mut past = Self { then, without_history, checkouts, trees, by_date, failure };
        if let Some((_, _, tree)) = states.holding("")?.flatten() {
            past.trees.push((String::new(), Some(tree)));
        }
        for Journal { name, folder } in settings.trusted_journals() {
            let unknown =
                |cause| no_history(format!("{cause}, so what it held earlier is not known"));
            let tree = match states.holding(folder)? {
                None => Err(unknown(format!("the journal `{name}` is not in a git repository"))),
                Some(Some((_, _, tree)))
                    if tree.list(folder)?.is_none() && host.is_ignored(folder) =>
                {
                    Err(unknown(format!("git ignores the journal `{name}`")))
                }
                Some(Some((Move { commit, time: since, .. }, basis, tree))) => {
                    past.checkouts.push(Checkout { journal: name.clone(), commit, basis, since });
                    Ok(Some(tree))
                }
                Some(None) if without_history == WithoutHistory::NothingAtFirst => Ok(None),
                Some(None) => Err(before_first_commit(then.time, name)),
            };
            if without_history == WithoutHistory::ByTheirDates {
                let files = Arc::new(ByDate::new(
                    host,
                    folder,
                    tree.ok().flatten(),
                    settings.zone.day_of(then.time),
                )?);
                past.by_date.push((name.clone(), files.clone()));
                past.trees.push((folder.clone(), Some(files)));
            } else {
                past.trees.push((folder.clone(), tree?.map(|tree| tree as _)));
            }
        }
        // Of two for one folder, the journal's own is the later.
        past.trees.reverse();
        past.trees.arrange_by_key(|(folder, _)| std::cmp::Reverse(folder.len()));
        Ok((settings, past))
    }

    /// What the files that have been read came from, or why some could not be.
    pub fn checkouts(&self) -> Result<Vec<Checkout>> {
        let dated =
            self.by_date.iter().filter(|(_, files)| files.was_needed()).map(|(journal, _)| {
                Checkout {
                    journal: journal.clone(),
                    commit: String::new(),
                    basis: Basis::Dates,
                    since: self.then.time,
                }
            });
        self.failure
            .get()
            .cloned()
            .map_or_else(|| Ok(self.checkouts.iter().cloned().chain(dated).collect()), Err)
    }

    fn noting_loss<T>(&self, result: Result<T>) -> Result<T> {
        result.inspect_err(|error| {
            if error.code == Code::NoHistory {
                self.failure.get_or_init(|| error.clone());
            }
        })
    }

    fn tree_index(&self, path: &str) -> Option<usize> {
        self.trees.iter().position(|(folder, _)| path::below(folder, path).is_some())
    }

    fn tree(&self, path: &str) -> Option<&(dyn Files + Send)> {
        self.trees[self.tree_index(path)?].1.as_deref()
    }

    /// Asks each tree once about all of its own paths.
    fn query_trees<T: Clone>(
        &self,
        paths: &[&str],
        question: impl Fn(&dyn Files, &[&str]) -> Vec<Option<T>>,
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
                    .zip(question(tree.as_ref(), &own))
                    .for_each(|(place, answer)| answers[place] = answer);
            }
        }
        answers
    }
}

impl Files for Past<'_> {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        self.tree(folder).map_or(Ok(None), |tree| self.noting_loss(tree.list(folder)))
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        self.tree(path).map_or(Ok(None), |tree| self.noting_loss(tree.read(path, limit)))
    }

    fn hash(&self, path: &str) -> Option<String> {
        // A file that has no hash may be one that is lost.
        self.tree(path)?.hash(path).or_else(|| self.read(path, limits::BULK).ok().and(None))
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        self.query_trees(paths, |tree, paths| tree.arrivals(paths))
    }

    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        self.query_trees(paths, |tree, paths| tree.signatures(paths))
    }
}
