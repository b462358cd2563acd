//! A follow-up with what the rules make of it.

use std::ops::Deref;

use super::{Inferred, Item, Status, Verdict, lease::Lease};
use crate::{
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
    /// The first of its repeats, and how many there are up to this one.
    pub first: ItemIndex,
    pub times_written: usize,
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
