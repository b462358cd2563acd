//! Finding the few later records that may finish an ask, at a cost that the window's size does not raise.

use std::{cmp::Reverse, ops::Range};

use super::{
    ask::{Ask, Words, members},
    corpus::{Corpus, Overlap, Spot, Uses},
};
use crate::few;

/// How many uses of an ask's rarest words are glanced at.
const GLANCES: usize = 768;
/// How many records are weighed for their likeness, and how many for coming next.
const ALIKE: usize = 5;
const NEXT: usize = 2;
/// How many uses of one word are read in one record.
const USES_IN_RECORD: usize = 12;

/// An ask, with what the text around it says of its words.
pub(crate) struct Search<'c> {
    pub corpus: &'c Corpus<'c>,
    pub ask: &'c Ask,
    uses: Vec<&'c Uses>,
    rarities: Vec<f64>,
}

impl<'c> Search<'c> {
    /// Rarity is counted over the slots in `background`.
    pub fn new(corpus: &'c Corpus, ask: &'c Ask, background: &Range<usize>) -> Self {
        let uses = corpus.uses(ask);
        let rarities = uses.iter().map(|uses| uses.rarity(background)).collect();
        Self { corpus, ask, uses, rarities }
    }

    /// How much a set of the ask's words tells: 1 for each word that is used nowhere else.
    pub fn mass(&self, words: Words) -> f64 {
        members(words).map(|at| self.rarities[at]).sum()
    }

    /// The share of `whole` that is in `found`, rare words counting more.
    pub fn cover(&self, found: Words, whole: Words) -> f64 {
        if found & whole == 0 { 0.0 } else { self.mass(found & whole) / self.mass(whole) }
    }

    /// The statements that look most like the ask, the best of each record, best first.
    fn likest(&self, spots: Range<Spot>, most: usize) -> Vec<Spot> {
        let lead =
            self.ask.each(self.ask.lead).fold(0, |signature, word| signature | word.term.bit());
        let mut lists: Vec<_> = members(self.ask.main)
            .map(|at| self.uses[at].between(spots.clone()))
            .filter(|list| !list.is_empty())
            .collect();
        few::sort_by_key(&mut lists, |list| list.len());
        let mut best: Vec<(Reverse<i32>, Spot)> = Vec::with_capacity(most + 1);
        let mut glances = GLANCES;
        // One word in common with a long ask is chance.
        let is_long = self.ask.words.len() > 3;
        for list in lists {
            // The nearest uses finish most items, and the latest have the last word.
            let taken = list.len().min(glances * 2 / 3);
            glances -= taken;
            for posting in list[..taken - taken / 4].iter().chain(&list[list.len() - taken / 4..]) {
                let common = posting.signature & self.ask.signature;
                if is_long && common.is_power_of_two() {
                    continue;
                }
                let shared = |signature: u64| (posting.signature & signature).count_ones() as i32;
                // A long statement shares bits by chance.
                let found = (
                    Reverse(16 * shared(lead) + 8 * shared(self.ask.signature) - shared(u64::MAX)),
                    posting.spot,
                );
                if best.len() == most && found >= best[most - 1] {
                    continue;
                }
                match best.iter_mut().find(|(_, spot)| spot.slot == posting.spot.slot) {
                    Some(rival) => *rival = found.min(*rival),
                    None => best.push(found),
                }
                few::sort_by_key(&mut best, |found| *found);
                best.truncate(most);
            }
        }
        let is_alike = |spot: &Spot| {
            let overlap = self.corpus.overlap(*spot, self.ask);
            !is_long || (overlap.affirmed | overlap.denied).count_ones() > 1
        };
        best.into_iter().map(|(_, spot)| spot).filter(is_alike).collect()
    }

    /// For each record that is worth weighing, in order, its statements that share words with the ask.
    pub fn records(&self, spots: Range<Spot>, own_slot: Option<usize>) -> Vec<Vec<Overlap>> {
        let next = own_slot.map_or(0..0, |own| own as u32 + 1..spots.end.slot).take(NEXT);
        self.gather(&self.likest(spots.clone(), ALIKE), next, spots)
    }

    /// The same for the `most` records that look most like the ask.
    pub fn records_alike(&self, spots: Range<Spot>, most: usize) -> Vec<Vec<Overlap>> {
        self.gather(&self.likest(spots.clone(), most), 0..0, spots)
    }

    /// The words of the ask that a record affirms anywhere.
    pub fn affirmed_in(&self, slot: u32) -> Words {
        let record = Spot::start_of(slot as usize)..Spot::start_of(slot as usize + 1);
        let overlaps = self.gather(&[], slot..slot + 1, record);
        overlaps.iter().flatten().fold(0, |all, overlap| all | overlap.affirmed)
    }

    fn gather(
        &self,
        seeds: &[Spot],
        next: impl Iterator<Item = u32>,
        spots: Range<Spot>,
    ) -> Vec<Vec<Overlap>> {
        let mut slots: Vec<u32> = seeds.iter().map(|seed| seed.slot).chain(next).collect();
        few::sort_by_key(&mut slots, |slot| *slot);
        slots.dedup();
        let mut found: Vec<Spot> = Vec::with_capacity(64);
        let overlaps = |slot: u32| {
            let start = spots.start.max(Spot::start_of(slot as usize));
            found.clear();
            found.extend(seeds.iter().filter(|seed| seed.slot == slot));
            for uses in &self.uses {
                let nearest =
                    uses.from(start).iter().take(USES_IN_RECORD).map(|posting| posting.spot);
                found.extend(nearest.take_while(|spot| spot.slot == slot));
            }
            few::sort_by_key(&mut found, |spot| *spot);
            found.dedup();
            found.iter().map(|spot| self.corpus.overlap(*spot, self.ask)).collect::<Vec<_>>()
        };
        slots.into_iter().map(overlaps).filter(|overlaps| !overlaps.is_empty()).collect()
    }
}
