//! Every follow-up in a window with its verdict. Exact statements come first, inference last.

use rustc_hash::FxHashMap;

use super::{
    Evidence, Item, Status, Verdict, checklist, closes, extract, repeats,
    window::{Reach, Window},
};
use crate::{
    Timestamp,
    entry::Entry,
    horizon::{Horizon, Place},
    matcher::Matcher,
    parallel,
    view::View,
};

pub(crate) struct Board {
    pub window: Window,
    /// In the order of the timeline.
    pub items: Vec<Item>,
    /// One for each item.
    pub fates: Vec<Fate>,
}

/// What the rules make of one item.
#[derive(Debug, Clone)]
pub(crate) struct Fate {
    pub horizon: Horizon,
    pub expires: Option<Timestamp>,
    /// Whether its horizon has not ended.
    pub live: bool,
    /// The first slot past its horizon.
    pub window_end: usize,
    /// Where it was written again inside its horizon, and where it was written before.
    pub next: Option<usize>,
    pub previous: Option<usize>,
    /// The first of its repeats, and how many there are up to this one.
    pub first: usize,
    pub times_written: usize,
    /// As it stood at the end of its window; `None` for an item that the query is not about.
    pub verdict: Option<Verdict>,
}

impl Fate {
    pub fn status(&self) -> Option<Status> {
        let status = self.verdict.as_ref()?.status;
        Some(if self.live || status.is_closed() { status } else { Status::Expired })
    }
}

impl Board {
    pub fn read(view: &View, reach: &Reach) -> Self {
        let window = Window::read(view, reach);
        let slots: Vec<usize> = (0..window.timeline.slots.len()).collect();
        let per_slot = parallel::map(view.workspace.host, &slots, 64, |slot| {
            extract::items_of(&window.timeline, *slot)
        });
        let mut items: Vec<Item> = per_slot.into_iter().flatten().collect();
        checklist::remove_templates(&window.timeline, &mut items);

        let mut board = Self { window, items, fates: Vec::new() };
        board.set_horizons(view);
        board.link_repeats();
        board.judge(view);
        board
    }

    pub fn entry(&self, item: usize) -> &Entry {
        self.window.timeline.entry(self.items[item].slot)
    }

    /// The item and then its earlier repeats, newest first.
    pub fn with_earlier_repeats(&self, item: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(item), |item| self.fates[*item].previous)
    }

    fn set_horizons(&mut self, view: &View) {
        let (config, zone) = (&view.workspace.config, view.workspace.zone);
        let timeline = &self.window.timeline;
        let mut ends = FxHashMap::default();
        for item in &self.items {
            let entry = timeline.entry(item.slot);
            let horizon = config.horizon(&entry.kind, &entry.partition);
            let expires = horizon.last_day(entry.place()).map(|day| zone.end_of(day));
            let live = horizon.covers(entry.place(), self.window.present(item.slot));
            let is_inside = |slot: &usize| match expires {
                Some(expires) => timeline.slots[*slot].start.is_some_and(|start| start <= expires),
                None => {
                    let other = timeline.entry(*slot);
                    other.journal == entry.journal
                        && horizon.covers(entry.place(), Place { day: None, rank: other.rank })
                }
            };
            let window_end = if live {
                timeline.slots.len()
            } else {
                let last_inside =
                    || (0..timeline.slots.len()).rfind(is_inside).map_or(0, |last| last + 1);
                *ends
                    .entry((entry.journal, entry.rank, expires, horizon.clone()))
                    .or_insert_with(last_inside)
            };
            let window_end = window_end.max(item.slot + 1);
            self.fates.push(Fate {
                horizon,
                expires,
                live,
                window_end,
                next: None,
                previous: None,
                first: self.fates.len(),
                times_written: 1,
                verdict: None,
            });
        }
    }

    fn link_repeats(&mut self) {
        for (index, next) in repeats::next_repeats(&self.items).into_iter().enumerate() {
            // A task that was ticked off and is written again is new work.
            let is_carried = |next: &usize| {
                self.items[*next].slot < self.fates[index].window_end && !self.items[index].ticked
            };
            if let Some(next) = next.filter(is_carried) {
                self.fates[index].next = Some(next);
                self.fates[next].previous = Some(index);
            }
        }
    }

    fn unlink(&mut self, index: usize) {
        if let Some(next) = self.fates[index].next.take() {
            self.fates[next].previous = None;
        }
    }

    fn judge(&mut self, view: &View) {
        let closing_lines = closes::closing_lines(&self.window.timeline, &self.items);
        let mut wanted: Vec<bool> = self
            .items
            .iter()
            .map(|item| self.window.is_origin[self.window.timeline.slots[item.slot].entry])
            .collect();
        for (index, closing_line) in closing_lines.into_iter().enumerate() {
            let item = &self.items[index];
            let exact = if item.ticked {
                let line = Evidence::new(&self.entry(index).path, item.line, &item.text);
                Some(Verdict::new(Status::Done, Some(line), "It is ticked or struck through."))
            } else {
                closing_line.map(|line| {
                    Verdict::new(Status::Done, Some(line), "A later `Closes:` line names it.")
                })
            };
            if exact.is_some() {
                self.unlink(index);
            }
            if let Some(next) = self.fates[index].next {
                wanted[next] |= wanted[index];
                self.fates[next].first = self.fates[index].first;
                self.fates[next].times_written = self.fates[index].times_written + 1;
            }
            self.fates[index].verdict = exact.filter(|_| wanted[index]);
        }

        let needs_inference = |index: &usize| {
            wanted[*index]
                && self.fates[*index].verdict.is_none()
                && self.fates[*index].next.is_none()
        };
        let undecided: Vec<usize> = (0..self.items.len()).filter(needs_inference).collect();
        if !undecided.is_empty() {
            let matcher = Matcher::new(view.workspace.host, &self.window.timeline, &self.items);
            let verdicts = parallel::map(view.workspace.host, &undecided, 32, |index| {
                matcher.judge(*index, self.fates[*index].window_end)
            });
            for (index, verdict) in undecided.into_iter().zip(verdicts) {
                self.fates[index].verdict = Some(verdict);
            }
        }

        for index in (0..self.items.len()).rev().filter(|index| wanted[*index]) {
            if let Some(next) = self.fates[index].next {
                self.fates[index].verdict = self.fates[next].verdict.clone();
            }
        }
    }
}
