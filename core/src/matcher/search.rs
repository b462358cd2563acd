//! Finding the few later records that may finish an ask, at a cost that the window's size does not raise.

use std::{cmp::Reverse, ops::Range};

use super::{
    ask::{Ask, Words, members},
    corpus::{Corpus, Overlap, Spot, Uses},
};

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
    pub fn likest(&self, spots: Range<Spot>, most: usize) -> Vec<Spot> {
        let lead =
            self.ask.each(self.ask.lead).fold(0, |signature, word| signature | word.term.bit());
        let mut lists: Vec<_> = members(self.ask.main)
            .map(|at| self.uses[at].between(spots.clone()))
            .filter(|list| !list.is_empty())
            .collect();
        lists.sort_by_key(|list| list.len());
        let mut best: Vec<(Reverse<i32>, Spot)> = Vec::with_capacity(most + 1);
        let mut glances = GLANCES;
        for list in lists {
            // The nearest uses finish most items, and the latest have the last word.
            let taken = list.len().min(glances * 2 / 3);
            glances -= taken;
            for posting in list[..taken - taken / 4].iter().chain(&list[list.len() - taken / 4..]) {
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
                best.sort_unstable();
                best.truncate(most);
            }
        }
        best.into_iter().map(|(_, spot)| spot).collect()
    }

    /// For each record that is worth weighing, in order, its statements that share words with the ask.
    pub fn records(&self, spots: Range<Spot>, own_slot: usize) -> Vec<Vec<Overlap>> {
        let seeds = self.likest(spots.clone(), ALIKE);
        let next = (own_slot as u32 + 1..spots.end.slot).take(NEXT);
        let mut slots: Vec<u32> = seeds.iter().map(|seed| seed.slot).chain(next).collect();
        slots.sort_unstable();
        slots.dedup();
        let overlaps = |slot: u32| {
            let inside =
                spots.start.max(Spot::start_of(slot as usize))..Spot::start_of(slot as usize + 1);
            let uses = self
                .uses
                .iter()
                .flat_map(|uses| uses.between(inside.clone()).iter().take(USES_IN_RECORD));
            let mut found: Vec<Spot> = uses
                .map(|posting| posting.spot)
                .chain(seeds.iter().copied().filter(|seed| seed.slot == slot))
                .collect();
            found.sort_unstable();
            found.dedup();
            found.into_iter().map(|spot| self.corpus.overlap(spot, self.ask)).collect::<Vec<_>>()
        };
        slots.into_iter().map(overlaps).filter(|overlaps| !overlaps.is_empty()).collect()
    }
}
