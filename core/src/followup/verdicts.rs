//! Judging again only the items whose evidence has changed.

use std::ops::Range;

use super::{Verdict, inference::Inference, tracked::ItemIndex};
use crate::{
    cache::{self, hash_of},
    host::parallel,
    journal::View,
    matcher::{RecordStatements, StatementAddress},
};

impl Inference<'_> {
    /// All the slots that a verdict on an item looks at.
    fn reach(&self, item: ItemIndex) -> Range<usize> {
        let background = self.background(item);
        let starts = self.evidence(item).into_iter().map(|range| range.start.slot as usize);
        starts.fold(background.start, usize::min)..background.end
    }

    /// For each slot, a hash of its record and of which statements there are follow-ups.
    fn prints(&self) -> Vec<u64> {
        let timeline = self.index.timeline;
        let print = |(slot, record): (usize, &RecordStatements)| {
            let listed: Vec<u8> =
                record.statements.iter().map(|one| one.is_listed.into()).collect();
            hash_of((timeline.entry(slot).digest, timeline.slots[slot].record, listed))
        };
        self.index.records.iter().enumerate().map(print).collect()
    }

    /// For each item, a hash of all that `judge` looks at. Slots count from the start of its reach,
    /// so that it stays the same as the window moves on.
    fn grounds(&self, view: &View, items: &[ItemIndex]) -> Vec<u64> {
        let prints = self.prints();
        // Running sums over the pairs of neighbours give the hash of any stretch at once.
        let mut sums = vec![0u64];
        for pair in prints.windows(2) {
            sums.push(sums[sums.len() - 1].wrapping_add(hash_of(pair)));
        }
        let shared = hash_of((&view.workspace.settings, self.index.language));
        let grounds = |index: &ItemIndex| {
            let (item, reach, origin) =
                (&self.items[index.0], self.reach(*index), self.origin(*index));
            let records =
                (prints[reach.start], sums[reach.end - 1].wrapping_sub(sums[reach.start]));
            let place = |slot: usize| slot.wrapping_sub(reach.start);
            let address = |at: StatementAddress| (place(at.slot as usize), at.statement);
            let evidence =
                self.evidence(*index).into_iter().map(|all| address(all.start)..address(all.end));
            let unordered =
                origin.unordered.iter().map(|slots| place(slots.start)..place(slots.end));
            let places = (
                place(self.background(*index).start),
                Vec::from_iter(evidence),
                Vec::from_iter(unordered),
                Vec::from_iter(origin.adding.iter().copied().map(place)),
            );
            hash_of((shared, records, places, &item.task.text, item.seen()))
        };
        items.iter().map(grounds).collect()
    }
}

/// The verdict that later text gives on each item.
pub(super) fn inferred(view: &View, mut inference: Inference, items: &[ItemIndex]) -> Vec<Verdict> {
    let host = view.workspace.host;
    let starts: Vec<usize> = items.iter().map(|item| inference.reach(*item).start).collect();
    let grounds =
        cache::for_speed(host).map(|_| inference.grounds(view, items)).unwrap_or_default();
    let judge = |missing: &[usize]| {
        let Some(first) = missing.iter().map(|number| starts[*number]).min() else {
            return Vec::new();
        };
        inference.learn(&Vec::from_iter(missing.iter().map(|number| items[*number])), first);
        parallel::map(host, missing, 16, |number| {
            moved(inference.judge(items[*number]), |slot| slot - starts[*number])
        })
    };
    let verdicts = cache::memoized(host, "verdicts", (items.len(), &grounds), judge);
    verdicts
        .into_iter()
        .zip(starts)
        .map(|(verdict, start)| moved(verdict, |slot| slot + start))
        .collect()
}

fn moved(mut verdict: Verdict, to: impl Fn(usize) -> usize) -> Verdict {
    let slots = verdict.inferred.iter_mut().flat_map(|inferred| &mut inferred.finishing);
    slots.for_each(|slot| *slot = to(*slot));
    verdict
}
