//! The verdict that later text gives on a follow-up.

use std::{cmp::Reverse, ops::Range};

use rustc_hash::FxHashMap;

use super::{
    Inferred, Item, Status, Verdict,
    tracked::{ItemIndex, TrackedItem},
    window::LOOK_BACK,
};
use crate::{
    journal::View,
    matcher::{
        Grade, Origin, Passage, Prominence, StatementAddress, StatementIndex, TaskSearch, Weighed,
    },
    time::{SECOND, Timestamp},
};

pub(crate) struct Inference<'a> {
    pub index: StatementIndex<'a>,
    pub items: &'a [TrackedItem],
    /// The slots of the commits.
    commits: Vec<usize>,
    /// When the file of each record arrived that has no time, on a day with commits.
    arrivals: FxHashMap<usize, Option<Timestamp>>,
}

impl<'a> Inference<'a> {
    pub fn new(view: &View, index: StatementIndex<'a>, items: &'a [TrackedItem]) -> Self {
        let timeline = index.timeline;
        let commits: Vec<usize> = (0..timeline.slots.len())
            .filter(|slot| timeline.entry(*slot).commit.is_some())
            .collect();
        let has_commits = |day| commits.iter().any(|slot| timeline.entry(*slot).date == day);
        let mut untimed: Vec<usize> = items
            .iter()
            .map(|item| item.slot)
            .filter(|slot| timeline.record(*slot).time.is_none())
            .collect();
        untimed.dedup();
        untimed.retain(|slot| has_commits(timeline.entry(*slot).date));
        let paths: Vec<&str> =
            untimed.iter().map(|slot| timeline.entry(*slot).path.as_str()).collect();
        let arrivals = if paths.is_empty() { Vec::new() } else { view.files().arrivals(&paths) };
        Self { index, items, commits, arrivals: untimed.into_iter().zip(arrivals).collect() }
    }

    /// Makes it ready for some items, which need nothing before a slot.
    pub fn learn(&mut self, items: &[ItemIndex], first_slot: usize) {
        self.index.learn(&mut items.iter().map(|item| &self.items[item.0].task), first_slot);
    }

    /// The slots among which the rarity of an item's words is counted.
    pub fn background(&self, item: ItemIndex) -> Range<usize> {
        let (item, timeline) = (&self.items[item.0], self.index.timeline);
        let place = timeline.entry(item.slot).position();
        let looked_back = timeline.slots[..item.slot].partition_point(|slot| {
            !LOOK_BACK.covers(timeline.entries[slot.entry].position(), place)
        });
        looked_back..item.span.window_end
    }

    fn search(&self, item: ItemIndex) -> TaskSearch<'_> {
        TaskSearch::new(&self.index, &self.items[item.0].task, &self.background(item))
    }

    /// The statements of an item.
    pub fn extent(&self, item: ItemIndex) -> Range<StatementAddress> {
        let item = &self.items[item.0];
        let own = &self.index.records[item.slot].statements;
        let address = |block: usize| StatementAddress {
            slot: item.slot as u32,
            statement: own.partition_point(|statement| (statement.block as usize) < block) as u32,
        };
        address(item.blocks.start)..address(item.blocks.end)
    }

    /// The passages that a reader should see. They may come from the item's own file and day too, since
    /// files are edited in place, and only a guess orders those that have no times.
    pub fn passages(&self, index: ItemIndex, most: usize) -> Vec<Passage> {
        let (item, timeline, extent) =
            (&self.items[index.0], self.index.timeline, self.extent(index));
        let own = timeline.entry(item.slot);
        let may_be_later = |slot: &usize| {
            let is_untimed =
                timeline.record(*slot).time.is_none() || timeline.record(item.slot).time.is_none();
            timeline.entry(*slot).partition == own.partition && is_untimed
        };
        let earlier = self.index.telling(0..item.slot).iter().rev().map(|slot| *slot as usize);
        let first = earlier.take_while(may_be_later).last().unwrap_or(item.slot);
        let start_of = StatementAddress::start_of;
        self.search(index).passages(
            &[start_of(first)..extent.start, extent.end..start_of(item.span.window_end)],
            Some(extent.end),
            most,
        )
    }

    /// The commits that sort before an item only because its entry has no time.
    fn commits_of_its_day(&self, slot: usize) -> &[usize] {
        let (timeline, earlier) = (
            self.index.timeline,
            &self.commits[..self.commits.partition_point(|commit| *commit < slot)],
        );
        let is_before = |commit: &usize| timeline.slots[*commit].start < timeline.slots[slot].start;
        if self.arrivals.contains_key(&slot) {
            &earlier[earlier.partition_point(is_before)..]
        } else {
            &[]
        }
    }

    /// The records before and after one that only their paths put there.
    fn tied_files(&self, slot: usize) -> [Range<usize>; 2] {
        let slots = &self.index.timeline.slots;
        let (tie, entry) = (&slots[slot].tie, slots[slot].entry);
        let first_own =
            tie.start + slots[tie.start..slot].partition_point(|other| other.entry != entry);
        let after_own = slot + slots[slot..tie.end].partition_point(|other| other.entry == entry);
        [tie.start..first_own, after_own..tie.end]
    }

    pub fn origin(&self, index: ItemIndex) -> Origin {
        let (slot, timeline) = (self.items[index.0].slot, self.index.timeline);
        let arrived = self.arrivals.get(&slot).copied().flatten();
        let may_be_first = |commit: &&usize| {
            arrived
                .is_none_or(|arrived| timeline.slots[**commit].start <= Some(arrived.plus(SECOND)))
        };
        let changes_journal = |commit: &&usize| {
            timeline.entry(**commit).commit.as_ref().is_some_and(|commit| commit.changes_journal)
        };
        let same_day = self.commits_of_its_day(slot);
        let mut adding: Vec<usize> = same_day.iter().filter(changes_journal).copied().collect();
        if adding.is_empty() {
            adding.extend(
                self.commits[self.commits.partition_point(|commit| *commit < slot)..]
                    .iter()
                    .find(changes_journal),
            );
        }
        let unordered = same_day.iter().filter(may_be_first).map(|commit| *commit..commit + 1);
        Origin {
            end: Some(self.extent(index).end),
            unordered: unordered.chain(self.tied_files(slot)).collect(),
            adding,
        }
    }

    /// The statements that can be evidence for an item, in order.
    pub fn evidence(&self, index: ItemIndex) -> Vec<Range<StatementAddress>> {
        let (item, start_of) = (&self.items[index.0], StatementAddress::start_of);
        let [tied, _] = self.tied_files(item.slot);
        let commits = self
            .commits_of_its_day(item.slot)
            .chunk_by(|a, b| a + 1 == *b)
            .map(|run| run[0]..run[run.len() - 1] + 1);
        let earlier = commits
            .chain([tied])
            .filter(|slots| !slots.is_empty())
            .map(|slots| start_of(slots.start)..start_of(slots.end));
        earlier.chain([self.extent(index).end..start_of(item.span.window_end)]).collect()
    }

    pub fn weigh(&self, index: ItemIndex) -> Vec<Weighed> {
        let mut search = self.search(index);
        search.seen = self.items[index.0].seen();
        search.weigh(&self.evidence(index), &self.origin(index))
    }

    /// The verdict on an item, from the text after it and inside its horizon.
    pub fn judge(&self, item: ItemIndex) -> Verdict {
        let weighed = self.weigh(item);
        let rank = |one: &Weighed| one.score + if one.is_plain { 10_000 } else { 0 };
        let score = weighed.iter().filter(|one| one.is_telling()).map(rank).max();
        let finishing = weighed.iter().filter(|one| one.seems_to_finish());
        let finishing = finishing.map(|one| one.candidate.best.address.slot as usize).collect();
        Verdict { inferred: Some(Inferred { score, finishing }), ..self.verdict(item, &weighed) }
    }

    fn verdict(&self, item: ItemIndex, weighed: &[Weighed]) -> Verdict {
        let strongest = weighed.iter().max_by_key(|one| {
            (one.grade(), one.unbounded_grade(), one.score, Reverse(one.candidate.best.address))
        });
        let Some(strongest) = strongest.filter(|one| one.unbounded_grade() > Grade::Open) else {
            return Verdict::new(Status::Open, None, "No later text reports this work.");
        };
        let evidence = self.index.evidence(strongest.candidate.best.address);
        let limit = strongest.ceiling.filter(|(grade, _)| *grade < strongest.unbounded_grade());
        if let Some((Grade::Open, why)) = limit {
            let reason =
                format!("The closest later text, at {}:{}, {why}.", evidence.path, evidence.line);
            return Verdict::new(Status::Open, None, reason);
        }
        let status = if strongest.is_done() { Status::Done } else { Status::LikelyDone };
        let mut verdict =
            Verdict::new(status, Some(evidence), self.describe(&self.items[item.0], strongest));
        match limit {
            Some((_, why)) => {
                verdict.reasons.push(format!("That is not enough to hide it: the line {why}."))
            }
            None if status == Status::LikelyDone => {
                verdict.reasons.push("The match is too loose to hide it.".into())
            }
            None => {}
        }
        verdict
            .evidence
            .extend(strongest.candidate.contradiction.map(|address| self.index.evidence(address)));
        verdict
    }

    fn describe(&self, item: &Item, weighed: &Weighed) -> String {
        let (best, timeline) = (&weighed.candidate.best, self.index.timeline);
        let (slot, own) = (best.address.slot as usize, timeline.entry(item.slot));
        let entry = timeline.entry(slot);
        let source = match entry.date.filter(|_| entry.date != own.date) {
            _ if entry.commit.is_some() => "A commit message".to_owned(),
            _ if timeline.slots[slot].entry == timeline.slots[item.slot].entry => {
                "A line further down in its entry".to_owned()
            }
            _ if slot > item.slot && self.index.distance(item.slot, slot) == 1 => {
                "The next entry".to_owned()
            }
            Some(day) => format!("An entry of {day}"),
            None => "Another entry of that day".to_owned(),
        };
        let deed = match self.index.statement(best.address) {
            _ if weighed.is_plain => "says that this was done",
            statement if statement.is_finished || statement.is_past => {
                "reports work that sounds like this"
            }
            statement if statement.prominence >= Prominence::Heading => "is about this subject",
            _ => "speaks of the same things",
        };
        format!("{source} {deed}.")
    }
}
