//! Every follow-up in a window with its verdict. Exact statements come first, inference last.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::{
    Item, Status, Verdict, checklist, closes,
    holds::Dependencies,
    inference::Inference,
    lease::Lease,
    marks::{self, Marks},
    reading, repeats,
    tracked::{ItemIndex, Lineage, Span, TrackedItem},
    verdicts,
    window::{LOOK_BACK, Scope, Window},
};
use crate::{
    base::{Evidence, Result, SHORTEST_ID},
    journal::{Entry, View},
    ledger::{self, Op, Record},
    matcher::{Language, RecordStatements, StatementIndex},
    query::Query,
    time::{Horizon, JournalPosition, Timestamp},
};

pub(crate) struct Board {
    pub window: Window,
    /// In the order of the timeline.
    pub(super) items: Vec<TrackedItem>,
    pub language: Language,
    /// For each slot.
    statements: Vec<RecordStatements>,
    pub marks: Marks,
    /// The entry that the query names, which is read however old it is.
    named: Option<String>,
}

impl Index<ItemIndex> for Board {
    type Output = TrackedItem;

    fn index(&self, index: ItemIndex) -> &TrackedItem {
        &self.items[index.0]
    }
}

impl Board {
    pub fn read(view: &Query, scope: &Scope) -> Result<Self> {
        let mut marks = Marks::open(view)?;
        let window = Window::read(view, scope, &marks)?;
        marks.heed_reverts(view, &window.timeline)?;
        let language = Language::of(&window.timeline);
        let closed = closes::named_starts(&window.timeline);
        let is_named = |journal, id: &str| {
            marks.names(journal, id) || closed.contains(&id[..SHORTEST_ID]) || scope.asks_about(id)
        };
        let (mut items, mut statements) =
            reading::of(view, &window.timeline, language, (scope, &is_named));
        checklist::remove_templates(&window.timeline, scope.named.as_deref(), &mut items);
        for item in items.iter().filter(|item| !item.ticked) {
            statements[item.slot].note_listed(&item.blocks, item.start);
        }

        let next_repeats = repeats::next_repeats(&items);
        marks.know_repeats(
            next_repeats.iter().flatten().map(|next| items[*next].id.clone()).collect(),
        );
        let mut board = Self {
            window,
            language,
            statements,
            items: Vec::new(),
            marks,
            named: scope.named.clone(),
        };
        board.items = board.with_exact_statements(view, items)?;
        let wanted = board.link_repeats(view, next_repeats);
        board.infer(view, &wanted);
        board.doubt_what_others_rely_on(view)?;
        board.hold(view)?;
        Ok(board)
    }

    /// Inference alone must not end an agent's work, or let that start which needs it.
    fn doubt_what_others_rely_on(&mut self, view: &View) -> Result<()> {
        let is_guessed = |(_, item): &(ItemIndex, &TrackedItem)| {
            item.is_undecided() && item.status() == Some(Status::Done)
        };
        let guessed: Vec<ItemIndex> = self.iter().filter(is_guessed).map(|(at, _)| at).collect();
        if guessed.is_empty() {
            return Ok(());
        }
        let needed = self.dependencies(view, &self.marks).all_needed()?;
        for latest in guessed {
            if needed.contains(&latest) || self.own_lease(latest)?.claim.is_some() {
                for index in self.with_earlier_repeats(latest).collect::<Vec<_>>() {
                    let Some(verdict) = &mut self.items[index.0].verdict else { continue };
                    verdict.status = Status::LikelyDone;
                    verdict.reasons.push("It is claimed or needed, so that takes a mark.".into());
                }
            }
        }
        Ok(())
    }

    /// Notes for each item that is not closed what it waits for, and who has it.
    fn hold(&mut self, view: &View) -> Result<()> {
        let dependencies = self.dependencies(view, &self.marks);
        let is_open = |item: &TrackedItem| {
            item.verdict.as_ref().is_some_and(|verdict| !verdict.status.is_closed())
        };
        let mut standings = Vec::new();
        for (index, _) in self.iter().filter(|(_, item)| item.next.is_none() && is_open(item)) {
            standings.push((
                index,
                dependencies.hold(index)?.map(Box::new),
                self.own_lease(index)?,
            ));
        }
        for (latest, hold, lease) in standings {
            for index in self.with_earlier_repeats(latest).collect::<Vec<_>>() {
                let item = &mut self.items[index.0];
                item.span.live |= index == latest && lease.claim.is_some();
                item.hold = hold.clone().filter(|_| item.verdict.is_some());
            }
            self.items[latest.0].lease = lease;
        }
        Ok(())
    }

    /// Before this time, the same files and marks give the same board.
    pub fn lasts_until(&self, view: &View) -> Timestamp {
        self.window.next_beginning(view).min(self.marks.next_change())
    }

    /// Every item, in the order of the timeline.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (ItemIndex, &TrackedItem)> {
        self.items.iter().enumerate().map(|(index, item)| (ItemIndex(index), item))
    }

    /// Repeats are one task, whose marks and claims all meet on the latest.
    pub fn latest_repeat(&self, item: ItemIndex) -> ItemIndex {
        self[item].latest
    }

    pub fn entry(&self, item: ItemIndex) -> &Entry {
        self.window.timeline.entry(self[item].slot)
    }

    /// The item and then its earlier repeats, newest first.
    pub fn with_earlier_repeats(&self, item: ItemIndex) -> impl Iterator<Item = ItemIndex> {
        item.with_earlier(&self.items)
    }

    /// The item and then its later repeats, oldest first.
    pub fn with_later_repeats(&self, item: ItemIndex) -> impl Iterator<Item = ItemIndex> {
        item.with_later(&self.items)
    }

    /// By the board's own marks or by fresher ones.
    pub fn dependencies<'b>(&'b self, view: &'b View, marks: &'b Marks) -> Dependencies<'b> {
        Dependencies::new(view, &self.window.timeline, &self.items, marks)
    }

    /// Who holds an item and who has tried it, by the board's own marks or by fresher ones.
    pub fn lease(&self, item: ItemIndex, marks: &Marks) -> Result<Lease> {
        self.lease_on(&mut self.with_earlier_repeats(item), marks)
    }

    /// The same by the board's own marks.
    pub fn own_lease(&self, item: ItemIndex) -> Result<Lease> {
        let earlier = |marked: &ItemIndex| self[self[*marked].previous?].lineage.marked;
        self.lease_on(&mut std::iter::successors(self[item].lineage.marked, earlier), &self.marks)
    }

    fn lease_on(
        &self,
        repeats: &mut dyn Iterator<Item = ItemIndex>,
        marks: &Marks,
    ) -> Result<Lease> {
        let mut records = Vec::new();
        for repeat in repeats {
            records.append(&mut marks.on(
                self.entry(repeat).journal,
                &self[repeat],
                self[repeat].occurrence,
            )?);
        }
        ledger::put_in_order(&mut records);
        Ok(Lease::of(&records, marks.at()))
    }

    /// An item's horizon, and whether the file that it waits for has changed.
    fn horizon(&self, view: &View, item: &Item) -> (Horizon, bool) {
        let (entry, (given, ended)) =
            (self.window.timeline.entry(item.slot), self.given_horizon(view, item));
        let Some(from) = item.counts_from().filter(|_| given.is_finite()) else {
            return (given, ended);
        };
        let usual = view.workspace.config.horizon(&entry.kind, &entry.partition);
        let last = (!item.is_endless)
            .then(|| usual.last_day_from(from).or(given.last_day_from(from)))
            .flatten();
        let Some((written, last)) = entry.last_day.zip(last) else {
            return (Horizon::UntilDone, false);
        };
        let is_enough = match given.last_day(entry.last_position()) {
            Some(given) => given >= last,
            None => given.covers(entry.last_position(), self.window.present(item.slot)),
        };
        (if is_enough { given } else { Horizon::through(written, last) }, false)
    }

    /// The same by its kind and its marks alone.
    fn given_horizon(&self, view: &View, item: &Item) -> (Horizon, bool) {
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

    fn spans(&self, view: &View, items: &[Item]) -> Vec<Span> {
        let timeline = &self.window.timeline;
        let mut ends = FxHashMap::default();
        let span = |item: &Item| {
            let entry = timeline.entry(item.slot);
            let (horizon, ended) = self.horizon(view, item);
            let expires =
                horizon.last_day(entry.last_position()).map(|day| view.workspace.zone.end_of(day));
            let live =
                !ended && horizon.covers(entry.last_position(), self.window.present(item.slot));
            let is_inside = |slot: &usize| match expires {
                Some(expires) => timeline.slots[*slot].start.is_some_and(|start| start <= expires),
                None => {
                    let other = timeline.entry(*slot);
                    other.journal == entry.journal
                        && horizon.covers(
                            entry.last_position(),
                            JournalPosition { day: None, rank: other.rank },
                        )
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
        items.iter().map(span).collect()
    }

    fn with_exact_statements(&self, view: &View, items: Vec<Item>) -> Result<Vec<TrackedItem>> {
        let closing_lines = closes::closing_lines(&self.window.timeline, &items);
        let mut occurrences = FxHashMap::default();
        let mut tracked = Vec::with_capacity(items.len());
        for ((span, lines), item) in
            self.spans(view, &items).into_iter().zip(closing_lines).zip(items)
        {
            let entry = self.window.timeline.entry(item.slot);
            let occurrence = *occurrences
                .entry((entry.journal, item.id.clone()))
                .and_modify(|count| *count += 1)
                .or_insert(1);
            let tick = item.ticked.then(|| {
                let (status, reason) = match item.is_cancelled {
                    true => (Status::Dropped, "It is cancelled where it stands."),
                    false => (Status::Done, "It is ticked or struck through."),
                };
                Verdict::new(
                    status,
                    Some(Evidence::new(&entry.path, item.line, &item.text)),
                    reason,
                )
            });
            let closed =
                |line| Verdict::new(Status::Done, Some(line), "A later `Closes:` line names it.");
            let mut statements: Vec<Verdict> =
                tick.into_iter().chain(lines.into_iter().map(closed)).collect();
            let count = statements.len() as u32;
            let mut still_open = None;
            let (index, marks) =
                (ItemIndex(tracked.len()), self.marks.on(entry.journal, &item, occurrence)?);
            let verdict = match marks::ruling(&marks) {
                Some(mark)
                    if mark.op == Op::Reopen
                        && mark.subject.as_ref().is_some_and(|seen| count > seen.overrules) =>
                {
                    statements.pop()
                }
                Some(mark) if mark.op == Op::Reopen && mark.value.is_some() => {
                    let seen = mark.value.and_then(|seen| serde_json::from_str(seen).ok());
                    still_open = Some((marked(view, entry, mark), seen.unwrap_or_default()));
                    None
                }
                Some(mark) => Some(marked(view, entry, mark)),
                None => statements.into_iter().next(),
            };
            tracked.push(TrackedItem {
                lineage: Lineage::of(index, &item, entry, !marks.is_empty()),
                item,
                span,
                occurrence,
                statements: count,
                next: None,
                previous: None,
                latest: index,
                still_open,
                verdict,
                hold: None,
                lease: Lease::default(),
            });
        }
        Ok(tracked)
    }

    /// Links each item to its next repeat, and says which items the query is about.
    fn link_repeats(&mut self, view: &View, next_repeats: Vec<Option<usize>>) -> Vec<bool> {
        let is_origin =
            |item: &Item| self.window.is_origin[self.window.timeline.slots[item.slot].entry];
        let has_just_expired = |expires| {
            LOOK_BACK.last_day_from(view.workspace.zone.day_of(expires)) >= Some(view.today())
        };
        let is_wanted = |item: &TrackedItem| {
            item.span.live || is_origin(item) || item.span.expires.is_some_and(has_just_expired)
        };
        let mut wanted: Vec<bool> = self.items.iter().map(is_wanted).collect();
        for (index, next) in next_repeats.into_iter().enumerate() {
            let item = &self.items[index];
            // A task that was closed and is written again is new work.
            let is_closed = item.verdict.as_ref().is_some_and(|verdict| verdict.status.is_closed());
            let Some(next) =
                next.filter(|next| !is_closed && self.items[*next].slot < item.span.window_end)
            else {
                continue;
            };
            let (span, lineage) = (item.span.clone(), item.lineage);
            self.items[index].next = Some(ItemIndex(next));
            wanted[next] |= wanted[index];
            let repeat = &mut self.items[next];
            (repeat.previous, repeat.lineage) =
                (Some(ItemIndex(index)), repeat.lineage.after(lineage));
            // Writing a task again must not make it expire sooner.
            if span.outlasts(&repeat.span) {
                repeat.span = span;
            }
        }
        for index in (0..self.items.len()).rev() {
            if let Some(next) = self.items[index].next {
                self.items[index].latest = self[next].latest;
            }
        }
        wanted
    }

    /// It knows no item until it has learnt it.
    pub(super) fn inference(&self, view: &View) -> Inference<'_> {
        let index = StatementIndex::new(&self.window.timeline, self.language, &self.statements);
        Inference::new(view, index, &self.items)
    }

    fn infer(&mut self, view: &View, wanted: &[bool]) {
        let needs_inference = |(index, item): &(ItemIndex, &TrackedItem)| {
            wanted[index.0] && item.verdict.is_none() && item.next.is_none()
        };
        let undecided: Vec<ItemIndex> =
            self.iter().filter(needs_inference).map(|(index, _)| index).collect();
        if !undecided.is_empty() {
            let verdicts = verdicts::inferred(view, self.inference(view), &undecided);
            for (index, verdict) in undecided.into_iter().zip(verdicts) {
                let item = &mut self.items[index.0];
                let is_news =
                    verdict.inferred.as_ref().is_some_and(|inferred| inferred.score.is_some());
                let mark = item.still_open.as_ref().filter(|_| !is_news);
                item.verdict = Some(mark.map_or(verdict, |(mark, _)| mark.clone()));
            }
        }
        for index in (0..self.items.len()).rev() {
            if !wanted[index] {
                self.items[index].verdict = None;
            } else if let Some(next) = self.items[index].next {
                self.items[index].verdict = self[next].verdict.clone();
            }
        }
    }
}

fn marked(view: &View, entry: &Entry, mark: &Record) -> Verdict {
    let (status, deed) = match mark.op {
        Op::Done => (Status::Done, "marked done"),
        Op::Drop => (Status::Dropped, "dropped"),
        _ if mark.value.is_some() => (Status::Open, "found still open"),
        _ => (Status::Open, "reopened"),
    };
    let by = mark.agent.map(|agent| format!(" by {agent}")).unwrap_or_default();
    let note = mark.note.map(|note| format!(": {note}")).unwrap_or_default();
    let when = view.workspace.zone.local(mark.from).format("%Y-%m-%d %H:%M");
    let place = if mark.is_elsewhere { ", on a branch not merged yet" } else { "" };
    let statement = format!("{deed}{by} on {when}{place}{note}");
    let path = mark.path(&view.workspace.journals[entry.journal].folder);
    Verdict::new(
        status,
        Some(Evidence::new(&path, mark.position + 2, &statement)),
        format!(
            "It was {deed}{}, which no inference {}overrides.",
            if mark.is_elsewhere { by + place } else { String::new() },
            if mark.value.is_some() { "from the text of that time " } else { "" }
        ),
    )
}
