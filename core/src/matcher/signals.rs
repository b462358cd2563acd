//! What speaks for and against one later record having finished a follow-up.

use super::{
    ask::Words,
    corpus::{Overlap, Spot},
    lexicon::actions_of,
    search::Search,
    statements::Place,
    weights::{BIAS, WEIGHTS},
};
use crate::vocabulary::actions::Sort;

/// What is known of a follow-up apart from its words.
pub(crate) struct Origin {
    /// `None` for a line of a document, which has no place in the timeline.
    pub slot: Option<usize>,
    /// How many follow-ups its record has, and how many stand before it.
    pub siblings: usize,
    pub position: usize,
}

impl Origin {
    /// Gets no credit for standing first or alone.
    pub const ELSEWHERE: Self = Self { slot: None, siblings: 8, position: 7 };
}

/// How many records away any evidence is taken to be from a line of a document.
const FAR: usize = 8;

/// One later record, as far as it bears on a follow-up.
pub(crate) struct Candidate {
    /// The statement to quote.
    pub best: Overlap,
    /// The words that the record affirms anywhere, and in its title, headings and summary.
    pub anywhere: Words,
    pub prominent: Words,
    /// Those that it has in a heading or in a statement about the past.
    pub narrated: Words,
    /// A statement after the best one, here or in a later record, that calls the work undone.
    pub contradiction: Option<Spot>,
    pub signals: Vec<(&'static str, f64)>,
}

fn flag(holds: bool) -> f64 {
    f64::from(u8::from(holds))
}

impl Search<'_> {
    /// Whether a statement says that the ask's own action was carried out.
    pub(super) fn reports(&self, overlap: &Overlap) -> bool {
        let (ask, statement) = (self.ask, self.corpus.statement(overlap.spot));
        let is_other_action = statement.reported & !self.ask.any_actions != 0;
        match ask.actions {
            0 => statement.is_finished || statement.is_past,
            actions => {
                (statement.reported | statement.begun) & actions != 0
                    || (statement.is_finished
                        && (!is_other_action || statement.named & actions != 0))
            }
        }
    }

    /// How much of the ask a statement calls undone. A different task on the same subject does not.
    fn denial(&self, overlap: &Overlap) -> f64 {
        let wanted = self.corpus.statement(overlap.spot).wanted;
        let is_other_task = wanted != 0 && self.ask.actions != 0 && wanted & self.ask.actions == 0;
        self.cover(overlap.denied, self.ask.lead) * if is_other_task { 0.5 } else { 1.0 }
    }

    pub(super) fn candidates(&self, records: &[Vec<Overlap>], origin: &Origin) -> Vec<Candidate> {
        (0..records.len()).filter_map(|at| self.candidate(&records[at..], origin)).collect()
    }

    /// Weighs the first of the records.
    fn candidate(&self, records: &[Vec<Overlap>], origin: &Origin) -> Option<Candidate> {
        let (ask, record) = (self.ask, &records[0]);
        let place = |overlap: &Overlap| self.corpus.statement(overlap.spot).place;
        let strength = |overlap: &Overlap| {
            self.cover(overlap.affirmed, ask.lead)
                + self.cover(overlap.affirmed, ask.all())
                + 0.2 * flag(place(overlap) > Place::Body)
                + 0.3 * flag(self.reports(overlap))
        };
        let affirming = record
            .iter()
            .rev()
            .filter(|overlap| overlap.affirmed & !ask.verb != 0 || overlap.affirmed == ask.all());
        let (_, best) = affirming
            .map(|overlap| (strength(overlap), *overlap))
            .max_by(|a, b| a.0.total_cmp(&b.0))?;
        let statement = self.corpus.statement(best.spot);
        let union = |lowest: Place, of: fn(&Overlap) -> Words| {
            record
                .iter()
                .filter(|overlap| place(overlap) >= lowest)
                .fold(0, |all, overlap| all | of(overlap))
        };
        let affirmed = |overlap: &Overlap| overlap.affirmed;
        let (anywhere, prominent) = (union(Place::Body, affirmed), union(Place::Heading, affirmed));
        let (summary, title) = (union(Place::Summary, affirmed), union(Place::Title, affirmed));
        let most_denied = |overlaps: &mut dyn Iterator<Item = &Overlap>| {
            let denying = overlaps.filter(|overlap| overlap.denied != 0);
            denying
                .map(|overlap| (self.denial(overlap), overlap.spot))
                .max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let share = |found: Option<(f64, Spot)>| found.map_or(0.0, |(share, _)| share);
        let afterwards =
            most_denied(&mut records.iter().flatten().filter(|overlap| overlap.spot > best.spot));
        let distance =
            origin.slot.map_or(FAR, |slot| slot.abs_diff(best.spot.slot as usize).max(1)) as f64;
        let size = self.corpus.readings[best.spot.slot as usize].mentions.len() as f64;
        let weakest_part =
            ask.parts.iter().map(|part| self.cover(anywhere, *part)).fold(1.0, f64::min);
        let is_beside = |overlap: &&Overlap| {
            self.corpus.statement(overlap.spot).block.abs_diff(statement.block) <= 1
        };
        let passage =
            record.iter().filter(is_beside).fold(0, |all, overlap| all | overlap.affirmed);
        let narrates = |overlap: &&Overlap| {
            let statement = self.corpus.statement(overlap.spot);
            statement.is_past
                || statement.is_finished
                || statement.reported != 0
                || matches!(statement.place, Place::Heading | Place::Title)
        };
        let narrated =
            record.iter().filter(narrates).fold(0, |all, overlap| all | overlap.affirmed);
        let ids = ask.ids & ask.lead;
        // What speaks against is negative, so that no weight has to be.
        let signals = vec![
            ("lead_in_statement", self.cover(best.affirmed, ask.lead)),
            ("all_in_statement", self.cover(best.affirmed, ask.all())),
            ("lead_in_summary", self.cover(summary, ask.lead)),
            ("main_in_summary", self.cover(summary, ask.main)),
            ("lead_in_headings", self.cover(prominent, ask.lead)),
            ("lead_in_record", self.cover(anywhere, ask.lead)),
            ("all_in_record", self.cover(anywhere, ask.all())),
            ("rare_in_statement", libm::log1p(self.mass(best.affirmed))),
            ("rare_in_summary", libm::log1p(self.mass(summary))),
            ("rare_in_title", libm::log1p(self.mass(title))),
            ("phrases", libm::log1p(self.mass(union(Place::Body, |overlap| overlap.pairs)))),
            (
                "phrases_in_summary",
                libm::log1p(self.mass(union(Place::Heading, |overlap| overlap.pairs))),
            ),
            ("all_in_passage", self.cover(passage, ask.all())),
            ("focus", f64::from(best.affirmed.count_ones()) / (best.length as f64 + 2.0)),
            ("nearness", 1.0 / distance),
            ("distance", -libm::log(distance) / 3.0),
            ("record_size", -libm::log1p(size / 100.0) / 2.0),
            ("reported", flag(self.reports(&best))),
            ("same_action", flag(statement.named & ask.actions != 0)),
            ("finished", flag(statement.is_finished)),
            ("id_found", flag(ids & (best.affirmed | prominent) != 0)),
            ("id_missing", -flag(ids & !anywhere != 0)),
            ("part_missing", -(1.0 - weakest_part)),
            (
                "denied_here",
                -share(most_denied(
                    &mut record.iter().filter(|overlap| place(overlap) != Place::Plan),
                )),
            ),
            (
                "listed_again",
                -share(most_denied(
                    &mut record.iter().filter(|overlap| place(overlap) == Place::Plan),
                )),
            ),
            ("denied_afterwards", -share(afterwards)),
            ("hedged", -flag(ask.is_hedged)),
            ("conditional", -flag(ask.is_conditional)),
            ("watching", -flag(ask.actions & actions_of(Sort::Watch) != 0)),
            ("first_in_list", 1.0 / (origin.position + 1) as f64),
            ("alone_in_list", 1.0 / origin.siblings as f64),
        ];
        let contradicts = |overlap: &&Overlap| {
            overlap.spot > best.spot
                && self.denial(overlap) > 0.99
                && self.cover(overlap.denied, ask.main) > 0.6
                && overlap.length <= 2 * ask.main.count_ones() as usize + 2
        };
        let contradiction = records.iter().flatten().find(contradicts).map(|overlap| overlap.spot);
        Some(Candidate { best, anywhere, prominent, narrated, contradiction, signals })
    }
}

impl Candidate {
    /// The words in the statement or in the record's title, headings and summary.
    pub fn nearby(&self) -> Words {
        self.best.affirmed | self.prominent
    }

    /// The log-odds that it finished the follow-up, in thousandths.
    pub fn score(&self) -> i32 {
        let sum: f64 =
            self.signals.iter().zip(WEIGHTS).map(|((_, value), weight)| weight * value).sum();
        libm::round((BIAS + sum) * 1000.0) as i32
    }
}
