//! Which of a ledger's records a checkout had at an earlier time. `docs/replay.md` has the rules.

use std::{cell::OnceCell, ops::Range, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    file, folder_of,
    index::{self, Indexed},
    listing,
    record::{FileId, Record},
};
use crate::{
    base::{Error, Result, limits, path},
    host::{History, Move, ReadHost, Then, Tree},
    time::{SECOND, Timestamp},
};

/// For how many moves of the checkout a file is followed that has not been committed.
const MOST_MOVES: usize = 256;

/// From when a file's records count. Of two ways in which one was there, the greater holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Standing {
    Absent,
    /// Each from its stamp.
    Stamped,
    /// Each from when this machine wrote it, though a clock that ran ahead pushed its stamp on.
    Written,
    /// All, whatever their writer's clock said.
    Arrived,
}

#[derive(Debug, Clone)]
pub(super) struct Known {
    pub time: Timestamp,
    pub files: Arc<FxHashMap<FileId, Standing>>,
    /// That of the files that are not listed.
    pub others: Standing,
}

impl Known {
    pub fn all(standing: Standing, time: Timestamp) -> Self {
        Self { time, files: Arc::default(), others: standing }
    }

    /// Of a key's records in order, keeps those that were known.
    pub fn retain(&self, records: &mut Vec<Record>) {
        let mut last = Timestamp::MIN;
        records.retain(|record| {
            let is_known = match self.files.get(&record.file).unwrap_or(&self.others) {
                Standing::Absent => false,
                Standing::Stamped => record.stamp <= self.time,
                Standing::Written => {
                    record.stamp <= self.time
                        || record.stamp == last.plus(1)
                        || (!record.dated && record.from <= self.time)
                }
                Standing::Arrived => true,
            };
            last = if is_known { record.stamp } else { last };
            is_known
        });
    }
}

/// The states of a checkout, around the time in question.
struct Checkout<'h> {
    history: &'h dyn History,
    reflog: Vec<Move>,
    /// How many of its moves had happened.
    done: usize,
    trees: Vec<OnceCell<Tree>>,
}

impl Checkout<'_> {
    fn tree(&self, step: usize) -> Result<&Tree> {
        if let Some(tree) = self.trees[step].get() {
            return Ok(tree);
        }
        let tree = self.history.tree(&self.reflog[step].commit)?;
        Ok(self.trees[step].get_or_init(|| tree))
    }

    fn first_with(&self, file: &str, steps: Range<usize>) -> Result<Option<usize>> {
        for step in steps.take(MOST_MOVES) {
            if self.tree(step)?.has_file(file)? {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// The moves between the writing of a file and the time in question.
    fn since(&self, stamp: Timestamp) -> Range<usize> {
        let earlier =
            self.reflog[..self.done].iter().rposition(|step| step.time.plus(SECOND) <= stamp);
        earlier.map_or(0, |last| last + 1)..self.done
    }

    fn moved_after(&self, stamp: Timestamp) -> bool {
        self.reflog[self.since(stamp)].iter().any(|step| step.time >= stamp)
    }

    /// Whether a file had been committed and was gone again, as after a revert or on another branch.
    fn had_left(&self, file: &str, stamp: Timestamp) -> Result<bool> {
        Ok(self.first_with(file, self.since(stamp))?.is_some())
    }

    /// The move that brought a file after the time in question.
    fn bringing(&self, file: &str) -> Result<Option<usize>> {
        self.first_with(file, self.done..self.reflog.len())
    }
}

/// How each file stood then, after adding to `present` those that have gone since.
/// `None` if git has no say, so that stamps decide.
pub(super) fn at(
    host: &dyn ReadHost,
    journal: &str,
    then: Then,
    present: &mut Indexed,
) -> Result<Option<FxHashMap<FileId, Standing>>> {
    let Some(history) = host.history(journal)? else { return Ok(None) };
    let reflog = history.reflog()?;
    if reflog.is_empty() {
        return Ok(None);
    }
    let (done, trees) = (then.moves_done(&reflog)?, vec![OnceCell::new(); reflog.len()]);
    let checkout = Checkout { history: history.as_ref(), reflog, done, trees };
    let (ledger, written) = (folder_of(journal), history.written_here(journal)?);
    let own: FxHashSet<FileId> = written.iter().filter_map(|name| file::id_in(name)).collect();

    // Before the checkout was made, what it was made with counts, and what its commits had.
    let ancestor =
        if done == 0 { then.ancestor(&history.ancestry()?, &checkout.reflog) } else { None };
    let ancestor = ancestor.map(|step| history.tree(&step.commit)).transpose()?;
    let is_present: FxHashSet<FileId> = present.files.iter().map(|file| file.id).collect();
    let (mut held, mut gone) = (FxHashSet::default(), Vec::new());
    for tree in [checkout.tree(done.max(1) - 1)?].into_iter().chain(&ancestor) {
        for path in listing::paths(tree.as_ref(), &ledger)? {
            let is_gone =
                file::id_in(&path).is_some_and(|id| held.insert(id) && !is_present.contains(&id));
            gone.extend(is_gone.then(|| (path, tree.clone())));
        }
    }
    let was_there =
        |path: &str| host.arrivals(&[path])[0].is_some_and(|changed| changed <= then.time);
    let is_uncommitted =
        |path: &str| Ok::<_, Error>(!checkout.tree(checkout.reflog.len() - 1)?.has_file(path)?);
    for name in &written {
        let (path, stamp) =
            (path::join(&ledger, name), file::stamp_in(name).unwrap_or(Timestamp::MAX));
        let is_missing =
            file::id_in(name).is_some_and(|id| !held.contains(&id) && !is_present.contains(&id));
        if is_missing && stamp <= then.time && !checkout.had_left(&path, stamp)? {
            match checkout.bringing(&path)? {
                Some(step) => gone.push((path, checkout.tree(step)?.clone())),
                // The last change to its folder, or a later commit without it, shows that it had gone.
                None if was_there(path::parent(&path)) || checkout.moved_after(stamp) => {}
                None => {
                    return Err(then.lost(&format!(
                        "{path} was written here, and moved, stashed or deleted without being committed"
                    )));
                }
            }
        }
    }
    let paths: Vec<String> = gone.iter().map(|(path, _)| path.clone()).collect();
    present.append(index::of_the_past(host, &ledger, paths, &|file| {
        gone[file].1.read(&gone[file].0, limits::BULK)
    })?);

    let mut files = FxHashMap::default();
    for index::File { path, id, is_noted } in &present.files {
        let is_foreign = *is_noted && !own.contains(id);
        let stamp = file::stamp_in(path).unwrap_or(Timestamp::MAX);
        let standing = match held.contains(id) {
            true if done == 0 => Standing::Stamped,
            true if is_foreign => Standing::Arrived,
            true => Standing::Written,
            false => {
                let was_in_work_tree = if is_foreign {
                    stamp <= then.time
                        && is_uncommitted(path)?
                        && host.arrivals(&[path])[0].is_none_or(|arrived| arrived <= then.time)
                } else if stamp > then.time {
                    // It may be an import that keeps earlier stamps.
                    true
                } else if checkout.had_left(path, stamp)? {
                    // A soft reset takes it out of the commit alone.
                    is_uncommitted(path)? && was_there(path)
                } else {
                    // Where its writer took no note, a commit that was made here must stand for one.
                    let made_here = |step: usize| checkout.reflog[step].made_here;
                    *is_noted || checkout.bringing(path)?.is_none_or(made_here)
                };
                if was_in_work_tree { Standing::Stamped } else { Standing::Absent }
            }
        };
        files.insert(*id, standing);
    }
    Ok(Some(files))
}
