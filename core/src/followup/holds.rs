//! Why a follow-up cannot be started yet: it is blocked, needs another, or is deferred.

use rustc_hash::FxHashMap;

use super::{
    marks::Marks,
    tracked::{Hold, ItemIndex, TrackedItem},
};
use crate::{
    base::{Arrange, Json, Result, SHORT_ID, text::one_line},
    journal::{Timeline, View},
    ledger::{Op, Record},
    time::Timestamp,
};

/// What its text and its marks say, before anything that it needs is looked up.
#[derive(Default)]
struct Waits {
    needs: Vec<String>,
    /// Why it is blocked by no other item.
    cause: Option<String>,
    until: Option<Timestamp>,
    note: Option<String>,
}

impl Waits {
    fn heed(&mut self, mark: &Record) {
        match (mark.op, mark.value) {
            (Op::Block, Some(id)) => self.needs.push(Json::stored(id).plain().into_owned()),
            (Op::Block, None) => {
                self.cause = Some(
                    mark.agent
                        .map_or("marked as blocked".into(), |agent| format!("blocked by {agent}")),
                )
            }
            (Op::Defer, _) => self.until = Some(mark.to),
            (Op::Unblock, _) => *self = Self::default(),
            _ => return,
        }
        self.note = mark.note.filter(|_| mark.op != Op::Unblock).map(one_line);
    }
}

/// Finds what an item needs.
pub(crate) struct Dependencies<'b> {
    timeline: &'b Timeline,
    items: &'b [TrackedItem],
    view: &'b View<'b>,
    marks: &'b Marks,
    /// In order, and of one id the latest first.
    by_id: Vec<(&'b str, ItemIndex)>,
}

/// A follow-up that is needed and not closed.
enum Needed {
    Here(ItemIndex),
    /// Its entry is on another branch, or has been deleted.
    Missing(String),
}

impl<'b> Dependencies<'b> {
    pub(super) fn new(
        view: &'b View,
        timeline: &'b Timeline,
        items: &'b [TrackedItem],
        marks: &'b Marks,
    ) -> Self {
        let judged = items.iter().enumerate().filter(|(_, item)| item.verdict.is_some());
        let mut by_id: Vec<_> = judged
            .rev()
            .flat_map(|(index, item)| item.ids().map(move |id| (id, ItemIndex(index))))
            .collect();
        by_id.arrange_by_key(|(id, _)| *id);
        Self { timeline, items, view, marks, by_id }
    }

    fn waits(&self, index: ItemIndex) -> Result<Waits> {
        let mut waits = Waits::default();
        for repeat in index.with_earlier(self.items).collect::<Vec<_>>().into_iter().rev() {
            let item = &self.items[repeat.0];
            waits.needs.extend(item.planning.needs.iter().cloned());
            if repeat == index && item.is_blocked {
                waits.cause = Some("listed as blocked".into());
            }
            let marks =
                self.marks.on(self.timeline.entry(item.slot).journal, item, item.occurrence)?;
            marks.iter().for_each(|mark| waits.heed(mark));
        }
        Ok(waits)
    }

    /// The latest repeat of the item whose id starts so.
    fn named(&self, start: &str) -> Option<ItemIndex> {
        let (_, index) = self
            .by_id
            .get(self.by_id.partition_point(|(id, _)| *id < start))
            .filter(|(id, _)| id.starts_with(start))?;
        Some(self.items[index.0].latest)
    }

    /// The items that an unclosed one needs.
    pub(super) fn all_needed(&self) -> Result<Vec<ItemIndex>> {
        let mut needed = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            if item.next.is_none() && item.status().is_some_and(|status| !status.is_closed()) {
                let needs = self.waits(ItemIndex(index))?.needs;
                needed.extend(needs.iter().filter_map(|id| self.named(id)));
            }
        }
        Ok(needed)
    }

    fn unclosed(&self, start: &str) -> Result<Option<Needed>> {
        if let Some(index) = self.named(start) {
            let is_closed = self.items[index.0].status().is_some_and(|status| status.is_closed());
            return Ok((!is_closed).then_some(Needed::Here(index)));
        }
        // A mark keeps what is needed. If its entry is here and was not read, nothing in it is open.
        for journal in 0..self.view.workspace.journals.len() {
            if let Some(kept) = self.marks.kept.get(&(journal, start.to_owned()))
                && self.marks.closing(journal, start)?.is_none()
                && !self.view.files().has_file(&kept.path)?
            {
                return Ok(Some(Needed::Missing(start.to_owned())));
            }
        }
        Ok(None)
    }

    pub fn hold(&self, index: ItemIndex) -> Result<Option<Hold>> {
        let Waits { needs, cause, until, note } = self.waits(index)?;
        let (mut blocked_by, mut reasons) = (Vec::new(), Vec::new());
        for needed in needs.iter().map(|id| self.unclosed(id)).filter_map(Result::transpose) {
            let (id, remark) = match needed? {
                Needed::Here(other) => (self.items[other.0].id.clone(), ""),
                Needed::Missing(id) => (id, ", which is not in this checkout"),
            };
            if !blocked_by.contains(&id) && id != self.items[index.0].id {
                reasons.push(format!("needs {id:.SHORT_ID$}{remark}"));
                blocked_by.push(id);
            }
        }
        reasons.extend(cause);
        let (is_blocked, until) =
            (!reasons.is_empty(), until.filter(|until| *until > self.marks.at()));
        reasons.extend(until.map(|until| {
            let time = self.view.workspace.zone.local(until).format("%Y-%m-%d %H:%M").to_string();
            format!("deferred until {}", time.trim_end_matches(" 00:00"))
        }));
        let note = note.map(|note| format!(": {note}")).unwrap_or_default();
        Ok((!reasons.is_empty()).then(|| Hold {
            is_blocked,
            blocked_by,
            until,
            reason: reasons.join("; ") + &note,
        }))
    }

    /// The items by which one needs another, from the first to the last, if it does.
    pub fn chain(&self, first: ItemIndex, last: ItemIndex) -> Result<Option<Vec<ItemIndex>>> {
        let (mut reached_from, mut waiting) = (FxHashMap::from_iter([(first, None)]), vec![first]);
        while let Some(index) = waiting.pop() {
            if index == last {
                let mut chain: Vec<_> =
                    std::iter::successors(Some(last), |index| reached_from[index]).collect();
                chain.reverse();
                return Ok(Some(chain));
            }
            for id in self.waits(index)?.needs {
                if let Some(Needed::Here(other)) = self.unclosed(&id)?
                    && !reached_from.contains_key(&other)
                {
                    reached_from.insert(other, Some(index));
                    waiting.push(other);
                }
            }
        }
        Ok(None)
    }
}
