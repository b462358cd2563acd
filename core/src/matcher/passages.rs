//! Finding the later statements that bear on a task, the most telling first.

use std::ops::Range;

use super::{
    index::{Overlap, StatementAddress},
    network::{Network, Signal, flag},
    search::{Matches, TaskSearch},
    statements::{Prominence, Statement},
    task::{Words, members},
};
use crate::base::Arrange;
use crate::markdown::Shape;

/// How many records after the task's own offer their opening, and how many statements that is.
const NEXT_RECORDS: usize = 2;
const OPENING: usize = 2;

/// A statement that may bear on a task.
pub(crate) struct Passage {
    pub overlap: Overlap,
    pub signals: Vec<Signal>,
    /// The log-odds that a reader would cite it, for or against.
    pub relevance: f32,
}

pub(super) fn size(count: usize) -> f32 {
    libm::log1pf(count as f32) / 3.0
}

/// The task's words around a statement.
#[derive(Default)]
struct Surroundings {
    block: Words,
    nearby: Words,
    heading: Words,
    section: Words,
    title: Words,
    record: Words,
}

impl TaskSearch<'_> {
    fn share(&self, found: Words, whole: Words) -> f32 {
        if found & whole == 0 { 0.0 } else { self.weight(found & whole) / self.weight(whole) }
    }

    /// About `most` passages. `own` is where the task ends, if it stands in the timeline.
    pub fn passages(
        &self,
        ranges: &[Range<StatementAddress>],
        own: Option<StatementAddress>,
        most: usize,
    ) -> Vec<Passage> {
        let matches = self.matches(ranges, most);
        let likest = self.likest(&matches, most);
        let mut addresses: Vec<StatementAddress> =
            likest.iter().map(|(_, address)| *address).collect();
        // What a heading names is reported under it, and the next entry often takes up the work in other words.
        let below = |address: &StatementAddress| StatementAddress {
            statement: address.statement + 1,
            ..*address
        };
        let is_heading = |address: &&StatementAddress| {
            let statement = self.index.statement(**address);
            statement.heading == Some(statement.block)
        };
        addresses.extend(addresses.iter().filter(is_heading).map(below).collect::<Vec<_>>());
        let next =
            own.into_iter().flat_map(|own| self.index.telling(own.slot as usize + 1..usize::MAX));
        addresses.extend(next.take(NEXT_RECORDS).flat_map(|&slot| {
            (0..OPENING as u32).map(move |statement| StatementAddress { slot, statement })
        }));
        addresses.retain(|address| {
            ranges.iter().any(|range| range.contains(address))
                && (address.statement as usize)
                    < self.index.records[address.slot as usize].statements.len()
        });
        addresses.retain(|address| !self.is_seen(*address));
        addresses.arrange();
        addresses.dedup();

        let overlaps: Vec<Overlap> =
            addresses.iter().map(|address| self.index.overlap(*address, self.task)).collect();
        let best =
            overlaps.iter().map(|overlap| self.weight(overlap.akin)).fold(f32::EPSILON, f32::max);
        let (mut passages, mut best_before) = (Vec::with_capacity(overlaps.len()), 0.0);
        for overlap in overlaps {
            let weight = self.weight(overlap.akin);
            let mut signals = Vec::with_capacity(48);
            signals.extend([("beside_best", weight / best), ("best_before", best_before / best)]);
            signals.extend(self.word_signals(&overlap));
            signals.extend(self.signals_around(&overlap, &matches));
            signals.extend(self.statement_signals(&overlap));
            signals.extend(self.place_signals(overlap.address, own));
            passages.push(Passage {
                overlap,
                relevance: Network::relevance().score(&signals),
                signals,
            });
            best_before = if own.is_some_and(|own| overlap.address < own) {
                0.0
            } else {
                weight.max(best_before)
            };
        }
        passages.arrange_by(|a, b| b.relevance.total_cmp(&a.relevance));
        passages
    }

    fn word_signals(&self, overlap: &Overlap) -> [Signal; 12] {
        let (task, akin) = (self.task, overlap.akin);
        let rarest = members(akin).map(|at| self.weights[at]).fold(0.0, f32::max);
        [
            ("weight", libm::log1pf(self.weight(akin))),
            ("share", self.share(akin, task.all())),
            ("lead", self.share(akin, task.lead)),
            ("subject", self.share(akin, task.lead & !task.verb)),
            ("exact", self.share(overlap.affirmed | overlap.denied, akin)),
            ("denied", self.share(overlap.denied, akin)),
            ("rarest", rarest),
            ("phrases", libm::log1pf(self.weight(overlap.akin_pairs))),
            ("ids", libm::log1pf(self.weight(akin & task.ids))),
            ("ids_missing", self.share(!akin, task.ids & task.lead)),
            ("focus", akin.count_ones() as f32 / (overlap.length as f32 + 2.0)),
            ("task_size", size(task.words.len())),
        ]
    }

    fn signals_around(&self, overlap: &Overlap, matches: &Matches) -> [Signal; 7] {
        let (own, mut around) = (self.index.statement(overlap.address), Surroundings::default());
        for (address, words) in matches.in_record(overlap.address.slot) {
            let other = self.index.statement(*address);
            let given = |holds: bool| if holds { *words } else { 0 };
            around.block |= given(other.block == own.block);
            around.nearby |= given(other.block.abs_diff(own.block) <= 2);
            around.heading |= given(Some(other.block) == own.heading);
            around.section |= given(other.heading == own.heading);
            around.title |= given(other.prominence >= Prominence::Summary);
            around.record |= given(other.prominence != Prominence::Plan);
        }
        let share = |words: Words| self.share(words, self.task.all());
        [
            ("in_block", share(around.block)),
            ("nearby", share(around.nearby)),
            ("in_heading", libm::log1pf(self.weight(around.heading))),
            ("in_section", share(around.section)),
            ("in_summary", libm::log1pf(self.weight(around.title))),
            ("in_record", share(around.record)),
            ("lead_in_record", self.share(around.record, self.task.lead)),
        ]
    }

    fn statement_signals(&self, overlap: &Overlap) -> [Signal; 13] {
        let statement: &Statement = self.index.statement(overlap.address);
        let block = &self.index.timeline.entry(overlap.address.slot as usize).blocks
            [statement.block as usize];
        [
            ("plan", flag(statement.prominence == Prominence::Plan)),
            ("listed", flag(statement.is_listed)),
            ("heading", flag(block.is_heading())),
            ("summary", flag(statement.prominence == Prominence::Summary)),
            ("title", flag(statement.prominence == Prominence::Title)),
            ("row", flag(block.shape == Shape::TableRow)),
            ("nested", flag(block.depth > 1)),
            ("opens_block", flag(statement.span.start < 8)),
            ("past", flag(statement.is_past)),
            ("finished", flag(statement.is_finished)),
            ("reports", flag(self.reports(overlap))),
            ("same_action", flag(statement.named & self.task.any_actions != 0)),
            ("length", size(overlap.length)),
        ]
    }

    fn place_signals(
        &self,
        address: StatementAddress,
        own: Option<StatementAddress>,
    ) -> [Signal; 8] {
        /// How many records away any evidence is taken to be from a line of a document.
        const FAR: usize = 8;
        let (slot, slots) = (address.slot as usize, &self.index.timeline.slots);
        let own_slot = own.map(|own| own.slot as usize);
        let is_earlier = own.is_some_and(|own| address < own);
        let distance = own_slot.map_or(FAR, |own| self.index.distance(own, slot));
        [
            ("own_record", flag(distance == 0)),
            ("next_record", flag(distance == 1)),
            ("above", flag(is_earlier && distance == 0)),
            ("earlier", flag(is_earlier && distance > 0)),
            ("distance", size(distance)),
            ("own_file", flag(own_slot.is_some_and(|own| slots[own].entry == slots[slot].entry))),
            ("position", size(address.statement as usize)),
            ("record_size", size(self.index.records[slot].statements.len())),
        ]
    }
}
