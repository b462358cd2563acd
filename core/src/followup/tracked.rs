//! A follow-up with what the rules make of it.

use std::ops::Deref;

use chrono::NaiveDate;

use super::{Inferred, Item, Status, Verdict, lease::Lease};
use crate::{
    journal::{Entry, config::SPEC_KIND},
    matcher::Fingerprint,
    time::{Horizon, Timestamp},
};

/// An item's place on its board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ItemIndex(pub(super) usize);

impl ItemIndex {
    /// The item and then its earlier repeats, newest first.
    pub(super) fn with_earlier(self, items: &[TrackedItem]) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |item| items[item.0].previous)
    }

    /// The item and then its later repeats, oldest first.
    pub(super) fn with_later(self, items: &[TrackedItem]) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), |item| items[item.0].next)
    }
}

/// How long an item lasts, and so how far completion is searched.
#[derive(Debug, Clone)]
pub(crate) struct Span {
    pub horizon: Horizon,
    pub expires: Option<Timestamp>,
    /// Whether its horizon has not ended.
    pub live: bool,
    /// The first slot past its horizon.
    pub window_end: usize,
}

impl Span {
    pub fn outlasts(&self, other: &Self) -> bool {
        let length =
            |span: &Self| (span.live, span.window_end, !span.horizon.is_finite(), span.expires);
        length(self) > length(other)
    }
}

/// What an item and its earlier repeats say together, so that nothing has to walk through them all.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Lineage {
    pub first: ItemIndex,
    pub times_written: usize,
    /// The first that is a step of a spec.
    pub step: Option<ItemIndex>,
    /// The latest that has a mark, and the latest whose entry names its author.
    pub marked: Option<ItemIndex>,
    pub authored: Option<ItemIndex>,
    /// As the latest says that says anything.
    pub due: Option<NaiveDate>,
    pub priority: Option<u8>,
}

impl Lineage {
    pub fn of(index: ItemIndex, item: &Item, entry: &Entry, has_marks: bool) -> Self {
        Self {
            first: index,
            times_written: 1,
            step: (entry.kind == SPEC_KIND).then_some(index),
            marked: has_marks.then_some(index),
            authored: entry.author.is_some().then_some(index),
            due: item.planning.due,
            priority: item.planning.priority,
        }
    }

    pub fn after(self, earlier: Self) -> Self {
        Self {
            first: earlier.first,
            times_written: earlier.times_written + 1,
            step: earlier.step.or(self.step),
            marked: self.marked.or(earlier.marked),
            authored: self.authored.or(earlier.authored),
            due: self.due.or(earlier.due),
            priority: self.priority.or(earlier.priority),
        }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct TrackedItem {
    pub item: Item,
    pub span: Span,
    /// How many times its id has been written, this time included.
    pub occurrence: u32,
    /// How many ticks and `Closes:` lines say that it is done.
    pub statements: u32,
    /// Where it was written again inside its horizon, and where it was written before.
    pub next: Option<ItemIndex>,
    pub previous: Option<ItemIndex>,
    /// The last of its repeats.
    pub latest: ItemIndex,
    pub lineage: Lineage,
    /// Set by a mark that it is still open: that mark, and the later text that its writer saw.
    pub still_open: Option<(Verdict, Vec<Fingerprint>)>,
    /// As it stood at the end of its window; `None` for an item that the query is not about.
    pub verdict: Option<Verdict>,
    /// These two are set only for an item that is not closed.
    pub hold: Option<Box<Hold>>,
    pub lease: Lease,
}

/// Why an item cannot be started yet.
#[derive(Debug, Clone)]
pub(crate) struct Hold {
    pub is_blocked: bool,
    pub blocked_by: Vec<String>,
    pub until: Option<Timestamp>,
    pub reason: String,
}

impl TrackedItem {
    /// Whether it is the latest of its repeats, and only inference has spoken on it.
    pub fn is_undecided(&self) -> bool {
        self.inferred().is_some() && self.next.is_none()
    }

    /// The later text that someone has weighed, and found it still open.
    pub fn seen(&self) -> &[Fingerprint] {
        self.still_open.as_ref().map_or(&[], |(_, seen)| seen)
    }

    pub fn inferred(&self) -> Option<&Inferred> {
        self.verdict.as_ref()?.inferred.as_ref()
    }

    pub fn status(&self) -> Option<Status> {
        let status = self.status_while_live()?;
        Some(if self.span.live || status.is_closed() { status } else { Status::Expired })
    }

    pub fn status_while_live(&self) -> Option<Status> {
        Some(match &self.hold {
            Some(hold) if hold.is_blocked => Status::Blocked,
            Some(_) => Status::Deferred,
            None => self.verdict.as_ref()?.status,
        })
    }
}

impl Deref for TrackedItem {
    type Target = Item;

    fn deref(&self) -> &Item {
        &self.item
    }
}
