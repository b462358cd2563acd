//! The statements of a timeline, indexed by the terms that someone asks about.

use std::{cmp::Ordering, ops::Range};

use rustc_hash::FxHashMap;

use super::{
    ask::{Ask, Words},
    lexicon::{Lexicon, Term},
    statements::{Reading, Statement},
};
use crate::{followup::Evidence, host::Host, parallel, timeline::Timeline};

/// A statement's place in the timeline.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Spot {
    pub slot: u32,
    pub statement: u32,
}

/// As one number, which a binary search compares without a branch.
impl Ord for Spot {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |spot: &Self| u64::from(spot.slot) << 32 | u64::from(spot.statement);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Spot {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Spot {
    pub fn start_of(slot: usize) -> Self {
        Self { slot: slot as u32, statement: 0 }
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Posting {
    pub spot: Spot,
    /// That of its statement.
    pub signature: u64,
}

/// Where a term is used, in the order of the timeline.
#[derive(Debug, Default)]
pub(crate) struct Uses {
    postings: Vec<Posting>,
    slots: Vec<u32>,
}

impl Uses {
    pub fn from(&self, start: Spot) -> &[Posting] {
        &self.postings[self.postings.partition_point(|posting| posting.spot < start)..]
    }

    pub fn between(&self, spots: Range<Spot>) -> &[Posting] {
        let rest = self.from(spots.start);
        &rest[..rest.partition_point(|posting| posting.spot < spots.end)]
    }

    /// From 0 for a term in every record to 1 for a term in one. Few records tell little.
    pub fn rarity(&self, slots: &Range<usize>) -> f64 {
        let before = |slot: usize| self.slots.partition_point(|used| (*used as usize) < slot);
        let (using, all) = ((before(slots.end) - before(slots.start)).max(1), slots.len() + 8);
        libm::log(all as f64 / using as f64) / libm::log(all as f64)
    }
}

pub(crate) struct Corpus<'t> {
    pub timeline: &'t Timeline,
    /// One for each slot.
    pub readings: Vec<Reading>,
    uses: FxHashMap<Term, Uses>,
}

/// Maps `items` in one stretch for each thread, so that a lexicon meets each word many times.
pub(crate) fn with_lexicon<T: Sync, U: Send>(
    host: &dyn Host,
    items: &[T],
    work: impl Fn(&T, &mut Lexicon) -> U + Sync,
) -> Vec<U> {
    let stretches: Vec<&[T]> =
        items.chunks(items.len().div_ceil(host.threads().max(1)).max(32)).collect();
    let done = parallel::map(host, &stretches, 1, |stretch| {
        let mut lexicon = Lexicon::default();
        stretch.iter().map(|item| work(item, &mut lexicon)).collect::<Vec<U>>()
    });
    done.into_iter().flatten().collect()
}

impl<'t> Corpus<'t> {
    pub fn new<'a>(
        host: &dyn Host,
        timeline: &'t Timeline,
        asks: impl Iterator<Item = &'a Ask>,
    ) -> Self {
        let slots: Vec<usize> = (0..timeline.slots.len()).collect();
        let readings =
            with_lexicon(host, &slots, |slot, lexicon| Reading::of(timeline, *slot, lexicon));
        let mut uses: FxHashMap<Term, Uses> =
            asks.flat_map(|ask| &ask.words).map(|word| (word.term, Uses::default())).collect();
        for (slot, reading) in (0..).zip(&readings) {
            for (index, statement) in (0..).zip(&reading.statements) {
                let spot = Spot { slot, statement: index };
                for mention in reading.mentions_of(statement) {
                    let Some(uses) = uses.get_mut(&mention.term) else { continue };
                    if uses.postings.last().is_none_or(|last| last.spot != spot) {
                        uses.postings.push(Posting { spot, signature: statement.signature });
                    }
                    if uses.slots.last() != Some(&slot) {
                        uses.slots.push(slot);
                    }
                }
            }
        }
        Self { timeline, readings, uses }
    }

    /// The uses of each word of an ask that the corpus was made for.
    pub fn uses(&self, ask: &Ask) -> Vec<&Uses> {
        ask.words.iter().map(|word| &self.uses[&word.term]).collect()
    }

    pub fn statement(&self, spot: Spot) -> &Statement {
        &self.readings[spot.slot as usize].statements[spot.statement as usize]
    }

    /// How a statement and an ask overlap.
    pub fn overlap(&self, spot: Spot, ask: &Ask) -> Overlap {
        let statement = self.statement(spot);
        let mentions = self.readings[spot.slot as usize].mentions_of(statement);
        let mut overlap = Overlap {
            spot,
            affirmed: 0,
            denied: 0,
            pairs: 0,
            length: mentions.len(),
            has_other_id: false,
        };
        let mut previous: Words = 0;
        for mention in mentions {
            let word =
                if mention.term.bit() & ask.signature == 0 { 0 } else { ask.find(mention.term) };
            if mention.is_denied {
                overlap.denied |= word;
            } else {
                overlap.affirmed |= word;
                overlap.pairs |= word & previous << 1;
                overlap.has_other_id |= mention.is_id && word == 0;
            }
            previous = word;
        }
        if statement.begun & ask.actions != 0 {
            overlap.affirmed |= std::mem::take(&mut overlap.denied);
        }
        // "Done: the migration guide" needs no verb.
        let is_implied = statement.is_finished
            && statement.named & !ask.any_actions == 0
            && overlap.affirmed | ask.verb == ask.all();
        if is_implied || (statement.reported | statement.begun) & ask.actions != 0 {
            overlap.affirmed |= ask.verb;
        }
        overlap
    }

    /// The words of a statement as they were written.
    pub fn text(&self, spot: Spot) -> &'t str {
        let statement = self.statement(spot);
        let text = &self.timeline.entry(spot.slot as usize).blocks[statement.block as usize].text;
        // Marks such as `**` stand before the first word, and those of the next sentence after the last.
        let is_mark = |c: char| matches!(c, '*' | '`' | '"' | '(' | '[' | '#' | '~' | '_');
        let start = text[..statement.span.start as usize].trim_end_matches(is_mark).len();
        let end = statement.span.end as usize;
        if end == text.len() { &text[start..] } else { text[start..end].trim_end_matches(is_mark) }
    }

    pub fn evidence(&self, spot: Spot) -> Evidence {
        Evidence::new(
            &self.timeline.entry(spot.slot as usize).path,
            self.statement(spot).line,
            self.text(spot),
        )
    }
}

impl Overlap {
    /// Whether the statement affirms all the words of the ask, side by side and in their order.
    pub fn is_phrase(&self, ask: &Ask) -> bool {
        self.affirmed == ask.all() && self.pairs | 1 == ask.all()
    }
}

/// The words of an ask that one statement repeats.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Overlap {
    pub spot: Spot,
    pub affirmed: Words,
    pub denied: Words,
    /// Those that follow the same word in both.
    pub pairs: Words,
    /// How many terms the statement has.
    pub length: usize,
    pub has_other_id: bool,
}
