//! A journal of the past, with the files for which git has no history counted from their own dates.

use std::sync::atomic::{AtomicBool, Ordering};

use chrono::NaiveDate;

use super::{contents::is_visible, settings::LEDGER_FOLDER};
use crate::{
    base::{Arrange, Result, limits::Limit, path},
    host::{Child, ChildKind, Files, ReadHost, Signature, Tree},
    time::{Timestamp, path_date},
};

pub(super) struct ByDate<'h> {
    present: &'h dyn ReadHost,
    journal: String,
    /// The commit of that time and the one that is checked out, if history reaches so far.
    commits: Option<[Tree; 2]>,
    day: NaiveDate,
    was_needed: AtomicBool,
}

impl<'h> ByDate<'h> {
    pub fn new(
        present: &'h dyn ReadHost,
        journal: &str,
        then: Option<Tree>,
        day: NaiveDate,
    ) -> Result<Self> {
        let mut commits = None;
        if let Some((then, history)) = then.zip(present.history(journal)?) {
            let tip = history.tip()?.map(|tip| history.tree(&tip.commit)).transpose()?;
            commits = tip.map(|tip| [then, tip]);
        }
        Ok(Self {
            present,
            journal: journal.to_owned(),
            commits,
            day,
            was_needed: AtomicBool::new(false),
        })
    }

    pub fn was_needed(&self) -> bool {
        self.was_needed.load(Ordering::Relaxed)
    }

    /// Where a file is read from: the commit of that time if git knows the file at all.
    fn source(&self, file: &str) -> &dyn Files {
        let known =
            |commits: &&[Tree; 2]| commits.iter().any(|tree| tree.has_file(file).unwrap_or(true));
        self.commits
            .as_ref()
            .filter(known)
            .map_or(self.present as &dyn Files, |[then, _]| then.as_ref())
    }
}

impl Files for ByDate<'_> {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        let listed = |index: usize| {
            self.commits.as_ref().map_or(Ok(None), |commits| commits[index].list(folder))
        };
        let (then, present) = (listed(0)?, self.present.list(folder)?);
        if then.is_none() && present.is_none() {
            return Ok(None);
        }
        let (mut children, mut at_tip) = (then.unwrap_or_default(), listed(1)?.unwrap_or_default());
        at_tip.extend(children.iter().cloned());
        at_tip.arrange();
        for child in present.into_iter().flatten().filter(is_visible) {
            let inner =
                path::join(path::below(&self.journal, folder).unwrap_or_default(), &child.name);
            let day = path_date::date_in(&inner, false).and_then(|date| date.day(None));
            let is_file = child.kind != ChildKind::Folder;
            if !(is_file && at_tip.binary_search(&child).is_ok())
                && day.is_none_or(|day| day <= self.day)
                && inner != LEDGER_FOLDER
            {
                self.was_needed.fetch_or(is_file, Ordering::Relaxed);
                children.push(child);
            }
        }
        children.arrange();
        children.dedup();
        Ok(Some(children))
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        self.source(path).read(path, limit)
    }

    fn hash(&self, path: &str) -> Option<String> {
        self.source(path).hash(path)
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        let committed = self
            .commits
            .as_ref()
            .map_or_else(|| vec![None; paths.len()], |[then, _]| then.arrivals(paths));
        committed
            .into_iter()
            .zip(self.present.arrivals(paths))
            .map(|(then, now)| then.or(now))
            .collect()
    }

    /// None for a folder, whose children come from both sides.
    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        let sign = |file: &&str| {
            path::markdown_stem(file).and_then(|_| self.source(file).signatures(&[file])[0])
        };
        paths.iter().map(sign).collect()
    }
}
