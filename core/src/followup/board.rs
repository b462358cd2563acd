//! Every follow-up in a window with its verdict. Exact statements come first, inference last.

use rustc_hash::FxHashMap;

use super::{
    Evidence, Item, Status, Verdict, checklist, closes, extract,
    marks::{self, Attempt, Claim, Marks},
    repeats,
    window::{Reach, Window},
};
use crate::{
    Result, Timestamp,
    entry::Entry,
    horizon::{Horizon, Place},
    ledger::{Op, Record},
    matcher::{Matcher, corpus::with_lexicon},
    parallel,
    view::View,
};

pub(crate) struct Board {
    pub window: Window,
    /// In the order of the timeline.
    pub items: Vec<Item>,
    /// One for each item.
    pub fates: Vec<Fate>,
    marks: Marks,
    /// The entry that the query names, which is read however old it is.
    named: Option<String>,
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

/// What the rules make of one item.
#[derive(Debug, Clone)]
pub(crate) struct Fate {
    pub span: Span,
    /// How many times its id has been written, this time included.
    pub occurrence: u32,
    /// How many ticks and `Closes:` lines say that it is done.
    pub statements: u32,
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
        Some(if self.span.live || status.is_closed() { status } else { Status::Expired })
    }
}

impl Span {
    fn outlasts(&self, other: &Self) -> bool {
        let length =
            |span: &Self| (span.live, span.window_end, !span.horizon.is_finite(), span.expires);
        length(self) > length(other)
    }
}

impl Board {
    pub fn read(view: &View, reach: &Reach) -> Result<Self> {
        let marks = Marks::open(view)?;
        let window = Window::read(view, reach, &marks.kept_sources(view)?);
        let slots: Vec<usize> = (0..window.timeline.slots.len()).collect();
        let per_slot = with_lexicon(view.workspace.host, &slots, |slot, lexicon| {
            extract::items_of(&window.timeline, *slot, lexicon)
        });
        let mut items: Vec<Item> = per_slot.into_iter().flatten().collect();
        checklist::remove_templates(&window.timeline, &mut items);

        let mut board =
            Self { window, items, fates: Vec::new(), marks, named: reach.named.clone() };
        board.apply_exact_statements(view)?;
        let wanted = board.link_repeats();
        board.infer(view, &wanted);
        Ok(board)
    }

    pub fn entry(&self, item: usize) -> &Entry {
        self.window.timeline.entry(self.items[item].slot)
    }

    /// The item and then its earlier repeats, newest first.
    pub fn with_earlier_repeats(&self, item: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(item), |item| self.fates[*item].previous)
    }

    /// The item and then its later repeats, oldest first.
    pub fn with_later_repeats(&self, item: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(item), |item| self.fates[*item].next)
    }

    /// Who holds an item and who has tried it, by the board's own marks or by fresher ones.
    pub fn lease(
        &self,
        item: usize,
        fresh: Option<&Marks>,
    ) -> Result<(Option<Claim>, Vec<Attempt>)> {
        let mut records = Vec::new();
        for repeat in self.with_earlier_repeats(item) {
            let journal = self.entry(repeat).journal;
            let marks =
                fresh.filter(|_| journal == self.entry(item).journal).unwrap_or(&self.marks);
            records.append(&mut marks.on(
                journal,
                &self.items[repeat].id,
                self.fates[repeat].occurrence,
            )?);
        }
        Ok(fresh.unwrap_or(&self.marks).lease(records))
    }

    /// An item's horizon, and whether the file that it waits for has changed.
    fn horizon(&self, view: &View, item: &Item) -> (Horizon, bool) {
        let (entry, config) = (self.window.timeline.entry(item.slot), &view.workspace.config);
        if let Some(kept) = self.marks.kept_item(entry, item) {
            return (kept.horizon.clone(), kept.ended);
        }
        let horizon = config.horizon(&entry.kind, &entry.partition);
        if horizon.is_finite() {
            return (horizon, false);
        }
        let by_glob = config
            .kind_by_path(&entry.path, view.workspace.journals[entry.journal].inner(&entry.path));
        match self.marks.kept_entry(entry) {
            Some(kept) => (horizon.clone(), kept.ended && kept.horizon == horizon),
            None if self.named.as_ref() == Some(&entry.path) => (horizon, false),
            None if by_glob
                .is_some_and(|kind| !config.horizon(kind, &entry.partition).is_finite()) =>
            {
                (horizon, false)
            }
            None => (config.longest_finite_horizon(&entry.partition), false),
        }
    }

    fn spans(&self, view: &View) -> Vec<Span> {
        let timeline = &self.window.timeline;
        let mut ends = FxHashMap::default();
        let span = |item: &Item| {
            let entry = timeline.entry(item.slot);
            let (horizon, ended) = self.horizon(view, item);
            let expires =
                horizon.last_day(entry.place()).map(|day| view.workspace.zone.end_of(day));
            let live = !ended && horizon.covers(entry.place(), self.window.present(item.slot));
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
            Span { horizon, expires, live, window_end: window_end.max(item.slot + 1) }
        };
        self.items.iter().map(span).collect()
    }

    fn apply_exact_statements(&mut self, view: &View) -> Result<()> {
        let closing_lines = closes::closing_lines(&self.window.timeline, &self.items);
        let mut occurrences = FxHashMap::default();
        let mut fates = Vec::with_capacity(self.items.len());
        for (index, (span, lines)) in self.spans(view).into_iter().zip(closing_lines).enumerate() {
            let (item, entry) = (&self.items[index], self.entry(index));
            let occurrence = *occurrences
                .entry((entry.journal, &item.id))
                .and_modify(|count| *count += 1)
                .or_insert(1);
            let tick = item.ticked.then(|| {
                Verdict::new(
                    Status::Done,
                    Some(Evidence::new(&entry.path, item.line, &item.text)),
                    "It is ticked or struck through.",
                )
            });
            let closed =
                |line| Verdict::new(Status::Done, Some(line), "A later `Closes:` line names it.");
            let mut statements: Vec<Verdict> =
                tick.into_iter().chain(lines.into_iter().map(closed)).collect();
            let count = statements.len() as u32;
            let verdict =
                match marks::ruling(&self.marks.on(entry.journal, &item.id, occurrence)?) {
                    Some(mark)
                        if mark.op == Op::Reopen
                            && mark.subject.as_ref().is_some_and(|seen| count > seen.overrules) =>
                    {
                        statements.pop()
                    }
                    Some(mark) => Some(marked(view, entry, mark)),
                    None => statements.into_iter().next(),
                };
            fates.push(Fate {
                span,
                occurrence,
                statements: count,
                next: None,
                previous: None,
                first: index,
                times_written: 1,
                verdict,
            });
        }
        self.fates = fates;
        Ok(())
    }

    /// Links each item to its next repeat, and says which items the query is about.
    fn link_repeats(&mut self) -> Vec<bool> {
        let is_origin =
            |item: &Item| self.window.is_origin[self.window.timeline.slots[item.slot].entry];
        let mut wanted: Vec<bool> = self
            .items
            .iter()
            .zip(&self.fates)
            .map(|(item, fate)| fate.span.live || is_origin(item))
            .collect();
        for (index, next) in repeats::next_repeats(&self.items).into_iter().enumerate() {
            let fate = &self.fates[index];
            // A task that was closed and is written again is new work.
            let is_closed = fate.verdict.as_ref().is_some_and(|verdict| verdict.status.is_closed());
            let Some(next) =
                next.filter(|next| !is_closed && self.items[*next].slot < fate.span.window_end)
            else {
                continue;
            };
            let (span, first, times_written) =
                (fate.span.clone(), fate.first, fate.times_written + 1);
            self.fates[index].next = Some(next);
            wanted[next] |= wanted[index];
            let repeat = &mut self.fates[next];
            (repeat.previous, repeat.first, repeat.times_written) =
                (Some(index), first, times_written);
            // Writing a task again must not make it expire sooner.
            if span.outlasts(&repeat.span) {
                repeat.span = span;
            }
        }
        wanted
    }

    fn infer(&mut self, view: &View, wanted: &[bool]) {
        let needs_inference = |index: &usize| {
            wanted[*index]
                && self.fates[*index].verdict.is_none()
                && self.fates[*index].next.is_none()
        };
        let undecided: Vec<usize> = (0..self.items.len()).filter(needs_inference).collect();
        if !undecided.is_empty() {
            let matcher = Matcher::new(view.workspace.host, &self.window.timeline, &self.items);
            let verdicts = parallel::map(view.workspace.host, &undecided, 32, |index| {
                matcher.judge(*index, self.fates[*index].span.window_end)
            });
            for (index, verdict) in undecided.into_iter().zip(verdicts) {
                self.fates[index].verdict = Some(verdict);
            }
        }
        for index in (0..self.items.len()).rev() {
            if !wanted[index] {
                self.fates[index].verdict = None;
            } else if let Some(next) = self.fates[index].next {
                self.fates[index].verdict = self.fates[next].verdict.clone();
            }
        }
    }
}

fn marked(view: &View, entry: &Entry, mark: &Record) -> Verdict {
    let (status, deed) = match mark.op {
        Op::Done => (Status::Done, "marked done"),
        Op::Drop => (Status::Dropped, "dropped"),
        _ => (Status::Open, "reopened"),
    };
    let by = mark.agent.map(|agent| format!(" by {agent}")).unwrap_or_default();
    let note = mark.note.map(|note| format!(": {note}")).unwrap_or_default();
    let when = view.workspace.zone.local(mark.from).format("%Y-%m-%d %H:%M");
    let statement = format!("{deed}{by} on {when}{note}");
    let path = mark.path(&view.workspace.journals[entry.journal].folder);
    Verdict::new(
        status,
        Some(Evidence::new(&path, mark.position + 2, &statement)),
        format!("It was {deed}, which no inference overrides."),
    )
}
