//! Doing without the files of tasks that marks have closed, which in a busy queue are nearly all.

use rustc_hash::FxHashSet;

use super::{Status, lasting::Synopsis, marks::Marks};
use crate::{
    base::Result,
    host::parallel,
    journal::{EntryFile, task_id_in},
    ledger::Op,
    query::Query,
};

pub(super) struct ClosedTasks<'v> {
    view: &'v Query<'v>,
    marks: &'v Marks,
    /// Whether the query names a file or its task.
    is_asked: &'v (dyn Fn(&str) -> bool + Sync),
    taken: FxHashSet<&'v str>,
}

impl<'v> ClosedTasks<'v> {
    pub fn new(
        view: &'v Query,
        marks: &'v Marks,
        is_asked: &'v (dyn Fn(&str) -> bool + Sync),
    ) -> Self {
        Self { view, marks, is_asked, taken: FxHashSet::default() }
    }

    /// The files whose task a mark in this checkout has closed, and how.
    fn among(&self, sources: &[EntryFile<'v>]) -> Result<Vec<(EntryFile<'v>, Status)>> {
        let closed = |source: &EntryFile<'v>| {
            let Some(id) = task_id_in(source.path).filter(|_| !(self.is_asked)(source.path)) else {
                return Ok(None);
            };
            let mark =
                self.marks.closing(source.partition.journal, id)?.filter(|mark| !mark.is_elsewhere);
            Ok(mark.map(|mark| {
                (*source, if mark.op == Op::Drop { Status::Dropped } else { Status::Done })
            }))
        };
        parallel::map(self.view.workspace.host, sources, 256, closed)
            .into_iter()
            .filter_map(Result::transpose)
            .collect()
    }

    /// Leaves out those that have been taken.
    pub fn leave_out(&self, sources: &mut Vec<EntryFile<'v>>) {
        if !self.taken.is_empty() {
            sources.retain(|source| !self.taken.contains(source.path));
        }
    }

    /// For files so old that nothing else in them is live.
    pub fn take_all(&mut self, sources: &mut Vec<EntryFile<'v>>) -> Result<()> {
        self.leave_out(sources);
        self.taken.extend(self.among(sources)?.into_iter().map(|(source, _)| source.path));
        self.leave_out(sources);
        Ok(())
    }

    /// Takes those that hold nothing else, and gives their statuses.
    pub fn take_lone(&mut self, sources: &mut Vec<EntryFile<'v>>) -> Result<Vec<Status>> {
        let (closed, statuses): (Vec<_>, Vec<_>) = self.among(sources)?.into_iter().unzip();
        let synopses = Synopsis::of_all(self.view, "closed", &closed)?;
        let lone =
            closed.iter().zip(statuses).zip(synopses).filter(|(_, synopsis)| synopsis.is_lone_task);
        let (paths, statuses): (Vec<&str>, _) =
            lone.map(|((source, status), _)| (source.path, status)).unzip();
        self.taken.extend(paths);
        self.leave_out(sources);
        Ok(statuses)
    }
}
