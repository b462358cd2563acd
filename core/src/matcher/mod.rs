//! Inferring from later text that a follow-up was finished. `docs/matching.md` has the method.

pub(crate) mod ask;
pub(crate) mod corpus;
pub mod fitting;
pub(crate) mod lexicon;
mod rules;
pub(crate) mod search;
mod signals;
pub(crate) mod statements;
mod stem;
pub(crate) mod tokens;
mod weights;

use std::cmp::Reverse;

pub(crate) use self::signals::Origin;
use self::{
    corpus::{Corpus, Overlap, Spot},
    rules::{Ceiling, Grade},
    search::Search,
    signals::Candidate,
    statements::Place,
};
use crate::{
    followup::{Item, Status, Verdict, window::LOOK_BACK},
    host::Host,
    text::plural,
    timeline::Timeline,
};

pub(crate) struct Matcher<'a> {
    corpus: Corpus<'a>,
    items: &'a [Item],
}

/// A candidate, and what the rules and the weights make of it.
pub(crate) struct Weighed {
    pub candidate: Candidate,
    is_plain: bool,
    ceiling: Option<Ceiling>,
    pub score: i32,
}

impl Weighed {
    pub fn is_done(&self) -> bool {
        self.grade() == Grade::Done
    }

    fn unbounded_grade(&self) -> Grade {
        match self.score {
            _ if self.is_plain => Grade::Done,
            weights::DONE.. => Grade::Done,
            weights::LIKELY.. => Grade::Likely,
            _ => Grade::Open,
        }
    }

    fn grade(&self) -> Grade {
        self.unbounded_grade().min(self.ceiling.map_or(Grade::Done, |(grade, _)| grade))
    }
}

impl Search<'_> {
    pub fn weigh(&self, records: &[Vec<Overlap>], origin: &Origin) -> Vec<Weighed> {
        let weighed = |candidate: Candidate| Weighed {
            is_plain: self.is_plain_report(&candidate),
            ceiling: self.ceiling(&candidate, origin),
            score: candidate.score(),
            candidate,
        };
        self.candidates(records, origin).into_iter().map(weighed).collect()
    }
}

impl<'a> Matcher<'a> {
    pub fn new(host: &dyn Host, timeline: &'a Timeline, items: &'a [Item]) -> Self {
        Self { corpus: Corpus::new(host, timeline, items.iter().map(|item| &item.ask)), items }
    }

    fn weigh(&self, index: usize, window_end: usize) -> Vec<Weighed> {
        let (item, timeline) = (&self.items[index], self.corpus.timeline);
        let place = timeline.entry(item.slot).place();
        let looked_back = timeline.slots[..item.slot]
            .partition_point(|slot| !LOOK_BACK.covers(timeline.entries[slot.entry].place(), place));
        let search = Search::new(&self.corpus, &item.ask, &(looked_back..window_end));

        let own = &self.corpus.readings[item.slot].statements;
        let after_item =
            own.partition_point(|statement| (statement.block as usize) < item.blocks.end);
        let from = Spot { slot: item.slot as u32, statement: after_item as u32 };
        let tied = timeline.slots[item.slot].tie.start..item.slot;
        let tied_end = tied.start
            + timeline.slots[tied.clone()]
                .partition_point(|slot| slot.entry != timeline.slots[item.slot].entry);
        let mut records =
            search.records(Spot::start_of(tied.start)..Spot::start_of(tied_end), Some(item.slot));
        records.extend(search.records(from..Spot::start_of(window_end), Some(item.slot)));

        let first = self.items.partition_point(|other| other.slot < item.slot);
        let siblings = self.items[first..].partition_point(|other| other.slot == item.slot);
        let origin = Origin { slot: Some(item.slot), siblings, position: index - first };
        search.weigh(&records, &origin)
    }

    /// The verdict on an item, from the text after it and before the slot `window_end`.
    pub fn judge(&self, item: usize, window_end: usize) -> Verdict {
        let weighed = self.weigh(item, window_end);
        let strongest = weighed.iter().max_by_key(|one| {
            (one.grade(), one.unbounded_grade(), one.score, Reverse(one.candidate.best.spot))
        });
        let Some(strongest) = strongest.filter(|one| one.unbounded_grade() > Grade::Open) else {
            return Verdict::new(Status::Open, None, "No later text reports this work.");
        };
        let evidence = self.corpus.evidence(strongest.candidate.best.spot);
        let limit = strongest.ceiling.filter(|(grade, _)| *grade < strongest.unbounded_grade());
        if let Some((Grade::Open, why)) = limit {
            let reason =
                format!("The closest later text, at {}:{}, {why}.", evidence.path, evidence.line);
            return Verdict::new(Status::Open, None, reason);
        }
        let status = if strongest.is_done() { Status::Done } else { Status::LikelyDone };
        let mut verdict =
            Verdict::new(status, Some(evidence), self.describe(&self.items[item], strongest));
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
            .extend(strongest.candidate.contradiction.map(|spot| self.corpus.evidence(spot)));
        verdict
    }

    fn describe(&self, item: &Item, weighed: &Weighed) -> String {
        let Candidate { best, anywhere, .. } = &weighed.candidate;
        let record = match (best.spot.slot as usize).saturating_sub(item.slot) {
            0 if best.spot.slot as usize == item.slot => "the same entry, further down,".to_owned(),
            0 => "an entry of the same day".to_owned(),
            1 => "the very next entry or record".to_owned(),
            distance => format!("an entry or record {distance} later"),
        };
        let place = match self.corpus.statement(best.spot).place {
            Place::Title => "The title",
            Place::Summary => "The opening or summary",
            Place::Heading => "A heading",
            Place::Body | Place::Plan => "A line",
        };
        if weighed.is_plain {
            return format!("{place} of {record} reports the same action on the same subject.");
        }
        format!(
            "{place} of {record} has {} of its {}, outside any negated or pending clause; all of that text has {}.",
            best.affirmed.count_ones(),
            plural(item.ask.words.len(), "key word"),
            anywhere.count_ones(),
        )
    }
}
