//! Finding the few later records that may finish a task, at a cost that the window's size does not raise.

use std::ops::Range;

use super::{
    index::{Fingerprint, Overlap, StatementAddress, StatementIndex, Uses},
    task::{Task, Words, members},
};
use crate::base::Arrange;

/// How many uses of one word are read in one record.
const USES_IN_RECORD: usize = 12;

/// How many uses of a task's words are looked at for each passage that is wanted.
const GLANCES: usize = 40;

/// The task's words in each statement that has any, in the order of the timeline.
pub(super) struct Matches(Vec<(StatementAddress, Words)>);

impl Matches {
    pub fn in_record(&self, slot: u32) -> &[(StatementAddress, Words)] {
        let rest = &self.0[self.0.partition_point(|(address, _)| address.slot < slot)..];
        &rest[..rest.partition_point(|(address, _)| address.slot == slot)]
    }
}

/// A task, with what the text around it says of its words.
pub(crate) struct TaskSearch<'c> {
    pub index: &'c StatementIndex<'c>,
    pub task: &'c Task,
    uses: Vec<&'c Uses>,
    rarities: Vec<f64>,
    /// The same among statements, which tells words apart where the records are few.
    pub(super) weights: Vec<f32>,
    /// The fingerprints of statements that a reader has weighed already, and that no longer count.
    pub seen: &'c [Fingerprint],
}

impl<'c> TaskSearch<'c> {
    /// Rarity is counted over the slots in `background`.
    pub fn new(index: &'c StatementIndex, task: &'c Task, background: &Range<usize>) -> Self {
        let uses = index.uses(task);
        let records = index.telling(background.clone()).len();
        let rarities = uses.iter().map(|uses| uses.rarity(background, records)).collect();
        let all =
            libm::logf((index.before[background.end] - index.before[background.start] + 40) as f32);
        let addresses = StatementAddress::start_of(background.start)
            ..StatementAddress::start_of(background.end);
        let weight = |uses: &&Uses| {
            1.0 - libm::logf(uses.between(addresses.clone()).len().max(1) as f32) / all
        };
        Self { index, task, seen: &[], weights: uses.iter().map(weight).collect(), uses, rarities }
    }

    pub(super) fn is_seen(&self, address: StatementAddress) -> bool {
        !self.seen.is_empty() && self.seen.contains(&self.index.fingerprint(address))
    }

    /// How much a set of the task's words tells: 1 for each word that is used nowhere else.
    pub fn mass(&self, words: Words) -> f64 {
        members(words).map(|at| self.rarities[at]).sum()
    }

    /// The share of `whole` that is in `found`, rare words counting more.
    pub fn cover(&self, found: Words, whole: Words) -> f64 {
        if found & whole == 0 { 0.0 } else { self.mass(found & whole) / self.mass(whole) }
    }

    pub(super) fn weight(&self, words: Words) -> f32 {
        members(words).map(|at| self.weights[at] * self.weights[at]).sum()
    }

    pub(super) fn matches(&self, ranges: &[Range<StatementAddress>], most: usize) -> Matches {
        let mut glances = GLANCES * most;
        let lists = ranges.iter().flat_map(|range| {
            self.uses.iter().enumerate().map(|(at, uses)| (uses.between(range.clone()), at))
        });
        let mut lists: Vec<_> = lists.collect();
        lists.arrange_by_key(|(list, _)| list.len());
        let mut found = Vec::with_capacity(glances);
        // Where each word is common, a statement with all of them could lie between the glances.
        let lead = self.task.each(self.task.lead).fold(0, |bits, word| bits | word.root().bit());
        let rarest =
            lists.iter().find(|(list, at)| !list.is_empty() && self.task.lead >> at & 1 == 1);
        for address in rarest
            .iter()
            .filter(|(list, _)| list.len() > glances / 8)
            .flat_map(|(list, _)| list.iter().take(8 * glances))
        {
            if self.index.statement(*address).signature & lead == lead && found.len() < most {
                found.push((*address, self.index.overlap(*address, self.task).akin));
            }
        }
        for (list, at) in lists {
            // The nearest uses finish most items, and the latest have the last word.
            let taken = list.len().min(glances / 2);
            glances -= taken;
            let postings = list[..taken - taken / 4].iter().chain(&list[list.len() - taken / 4..]);
            found.extend(postings.map(|posting| (*posting, 1 << at)));
        }
        found.arrange_by_key(|(address, _)| *address);
        found.dedup_by(|(address, word), (kept, words)| {
            *words |= if address == kept { *word } else { 0 };
            address == kept
        });
        Matches(found)
    }

    /// The `most` statements with the rarest of the task's words, each with its likeness, in any order.
    pub(super) fn likest(&self, matches: &Matches, most: usize) -> Vec<(f32, StatementAddress)> {
        let likeness = |(address, words): &(StatementAddress, Words)| {
            let length = 1.0 + self.index.statement(*address).mentions.len() as f32 / 80.0;
            ((self.weight(*words) + self.weight(words & self.task.lead)) / length, *address)
        };
        let mut likest: Vec<_> = matches.0.iter().map(likeness).collect();
        if likest.len() > most {
            likest.arrange_around(most, |a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            likest.truncate(most);
        }
        likest
    }

    /// For the `most` records that look most like the task, in order, their statements that share words with it.
    pub fn records_alike(
        &self,
        addresses: Range<StatementAddress>,
        most: usize,
    ) -> Vec<Vec<Overlap>> {
        let mut likest: Vec<(f32, StatementAddress)> =
            self.likest(&self.matches(std::slice::from_ref(&addresses), 8 * most), 8 * most);
        likest.arrange_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let mut seeds: Vec<StatementAddress> = Vec::new();
        for (_, address) in likest {
            seeds.extend(
                (seeds.len() < most && seeds.iter().all(|seed| seed.slot != address.slot))
                    .then_some(address),
            );
        }
        self.gather(&seeds, 0..0, addresses)
    }

    /// The words of the task that a record affirms anywhere.
    pub fn affirmed_in(&self, slot: u32) -> Words {
        let record = StatementAddress::start_of(slot as usize)
            ..StatementAddress::start_of(slot as usize + 1);
        let overlaps = self.gather(&[], slot..slot + 1, record);
        overlaps.iter().flatten().fold(0, |all, overlap| all | overlap.affirmed)
    }

    pub(super) fn gather(
        &self,
        seeds: &[StatementAddress],
        next: impl Iterator<Item = u32>,
        addresses: Range<StatementAddress>,
    ) -> Vec<Vec<Overlap>> {
        let mut slots: Vec<u32> = seeds.iter().map(|seed| seed.slot).chain(next).collect();
        slots.arrange_by_key(|slot| *slot);
        slots.dedup();
        let mut found: Vec<StatementAddress> = Vec::with_capacity(64);
        let overlaps = |slot: u32| {
            let start = addresses.start.max(StatementAddress::start_of(slot as usize));
            found.clear();
            found.extend(seeds.iter().filter(|seed| seed.slot == slot));
            for uses in &self.uses {
                let nearest = uses.from(start).iter().take(USES_IN_RECORD).copied();
                found.extend(nearest.take_while(|address| address.slot == slot));
            }
            found.arrange_by_key(|address| *address);
            found.dedup();
            found.retain(|address| !self.is_seen(*address));
            found.iter().map(|address| self.index.overlap(*address, self.task)).collect::<Vec<_>>()
        };
        slots.into_iter().map(overlaps).filter(|overlaps| !overlaps.is_empty()).collect()
    }
}
