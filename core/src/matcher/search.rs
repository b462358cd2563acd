//! Finding the few later records that may finish a task, at a cost that the window's size does not raise.

use std::{cmp::Reverse, ops::Range};

use super::{
    index::{Overlap, StatementAddress, StatementIndex, Uses},
    task::{Task, Words, members},
};

/// How many uses of a task's rarest words are glanced at.
const GLANCES: usize = 768;
/// How many records are weighed for their likeness, and how many for coming next.
const ALIKE: usize = 5;
const NEXT: usize = 2;
/// How many uses of one word are read in one record.
const USES_IN_RECORD: usize = 12;

/// A task, with what the text around it says of its words.
pub(crate) struct TaskSearch<'c> {
    pub index: &'c StatementIndex<'c>,
    pub task: &'c Task,
    uses: Vec<&'c Uses>,
    rarities: Vec<f64>,
}

impl<'c> TaskSearch<'c> {
    /// Rarity is counted over the slots in `background`.
    pub fn new(index: &'c StatementIndex, task: &'c Task, background: &Range<usize>) -> Self {
        let uses = index.uses(task);
        let rarities = uses.iter().map(|uses| uses.rarity(background)).collect();
        Self { index, task, uses, rarities }
    }

    /// How much a set of the task's words tells: 1 for each word that is used nowhere else.
    pub fn mass(&self, words: Words) -> f64 {
        members(words).map(|at| self.rarities[at]).sum()
    }

    /// The share of `whole` that is in `found`, rare words counting more.
    pub fn cover(&self, found: Words, whole: Words) -> f64 {
        if found & whole == 0 { 0.0 } else { self.mass(found & whole) / self.mass(whole) }
    }

    /// The statements that look most like the task, the best of each record, best first.
    fn likest(&self, addresses: Range<StatementAddress>, most: usize) -> Vec<StatementAddress> {
        let lead =
            self.task.each(self.task.lead).fold(0, |signature, word| signature | word.term.bit());
        let mut lists: Vec<_> = members(self.task.main)
            .map(|at| self.uses[at].between(addresses.clone()))
            .filter(|list| !list.is_empty())
            .collect();
        lists.sort_by_key(|list| list.len());
        let mut best: Vec<(Reverse<i32>, StatementAddress)> = Vec::with_capacity(most + 1);
        let mut glances = GLANCES;
        // One word in common with a long task is chance.
        let is_long = self.task.words.len() > 3;
        for list in lists {
            // The nearest uses finish most items, and the latest have the last word.
            let taken = list.len().min(glances * 2 / 3);
            glances -= taken;
            for posting in list[..taken - taken / 4].iter().chain(&list[list.len() - taken / 4..]) {
                let common = posting.signature & self.task.signature;
                if is_long && common.is_power_of_two() {
                    continue;
                }
                let shared = |signature: u64| (posting.signature & signature).count_ones() as i32;
                // A long statement shares bits by chance.
                let found = (
                    Reverse(16 * shared(lead) + 8 * shared(self.task.signature) - shared(u64::MAX)),
                    posting.address,
                );
                if best.len() == most && found >= best[most - 1] {
                    continue;
                }
                match best.iter_mut().find(|(_, address)| address.slot == posting.address.slot) {
                    Some(rival) => *rival = found.min(*rival),
                    None => best.push(found),
                }
                best.sort_by_key(|found| *found);
                best.truncate(most);
            }
        }
        let is_alike = |address: &StatementAddress| {
            let overlap = self.index.overlap(*address, self.task);
            !is_long || (overlap.affirmed | overlap.denied).count_ones() > 1
        };
        best.into_iter().map(|(_, address)| address).filter(is_alike).collect()
    }

    /// For each record that is worth weighing, in order, its statements that share words with the task.
    pub fn records(
        &self,
        addresses: Range<StatementAddress>,
        own_slot: Option<usize>,
    ) -> Vec<Vec<Overlap>> {
        let next = own_slot.map_or(0..0, |own| own as u32 + 1..addresses.end.slot).take(NEXT);
        self.gather(&self.likest(addresses.clone(), ALIKE), next, addresses)
    }

    /// The same for the `most` records that look most like the task.
    pub fn records_alike(
        &self,
        addresses: Range<StatementAddress>,
        most: usize,
    ) -> Vec<Vec<Overlap>> {
        self.gather(&self.likest(addresses.clone(), most), 0..0, addresses)
    }

    /// The words of the task that a record affirms anywhere.
    pub fn affirmed_in(&self, slot: u32) -> Words {
        let record = StatementAddress::start_of(slot as usize)
            ..StatementAddress::start_of(slot as usize + 1);
        let overlaps = self.gather(&[], slot..slot + 1, record);
        overlaps.iter().flatten().fold(0, |all, overlap| all | overlap.affirmed)
    }

    fn gather(
        &self,
        seeds: &[StatementAddress],
        next: impl Iterator<Item = u32>,
        addresses: Range<StatementAddress>,
    ) -> Vec<Vec<Overlap>> {
        let mut slots: Vec<u32> = seeds.iter().map(|seed| seed.slot).chain(next).collect();
        slots.sort_by_key(|slot| *slot);
        slots.dedup();
        let mut found: Vec<StatementAddress> = Vec::with_capacity(64);
        let overlaps = |slot: u32| {
            let start = addresses.start.max(StatementAddress::start_of(slot as usize));
            found.clear();
            found.extend(seeds.iter().filter(|seed| seed.slot == slot));
            for uses in &self.uses {
                let nearest =
                    uses.from(start).iter().take(USES_IN_RECORD).map(|posting| posting.address);
                found.extend(nearest.take_while(|address| address.slot == slot));
            }
            found.sort_by_key(|address| *address);
            found.dedup();
            found.iter().map(|address| self.index.overlap(*address, self.task)).collect::<Vec<_>>()
        };
        slots.into_iter().map(overlaps).filter(|overlaps| !overlaps.is_empty()).collect()
    }
}
