//! What speaks for and against one later record having finished a follow-up.

use super::{
    index::{Overlap, StatementAddress},
    lexicon::actions_of,
    search::TaskSearch,
    statements::{Prominence, Statement},
    task::Words,
    weights::{BIAS, WEIGHTS},
};
use crate::markdown::vocabulary::actions::Sort;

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
    pub contradiction: Option<StatementAddress>,
    pub signals: Vec<Signal>,
}

type Signal = (&'static str, f64);

fn flag(holds: bool) -> f64 {
    f64::from(u8::from(holds))
}

impl TaskSearch<'_> {
    /// Whether a statement says that the task's own action was carried out.
    pub(super) fn reports(&self, overlap: &Overlap) -> bool {
        let (task, statement) = (self.task, self.index.statement(overlap.address));
        let is_other_action = statement.reported & !self.task.any_actions != 0;
        match task.actions {
            0 => statement.is_finished || statement.is_past,
            actions => {
                (statement.reported | statement.begun) & actions != 0
                    || (statement.is_finished
                        && (!is_other_action || statement.named & actions != 0))
            }
        }
    }

    /// How much of the task a statement calls undone. A different task on the same subject does not.
    fn denial(&self, overlap: &Overlap) -> f64 {
        let wanted = self.index.statement(overlap.address).wanted;
        let is_other_task =
            wanted != 0 && self.task.actions != 0 && wanted & self.task.actions == 0;
        self.cover(overlap.denied, self.task.lead) * if is_other_task { 0.5 } else { 1.0 }
    }

    pub(super) fn candidates(&self, records: &[Vec<Overlap>], origin: &Origin) -> Vec<Candidate> {
        (0..records.len()).filter_map(|at| self.candidate(&records[at..], origin)).collect()
    }

    /// Weighs the first of the records.
    fn candidate(&self, records: &[Vec<Overlap>], origin: &Origin) -> Option<Candidate> {
        let (record, best) = (&records[0], self.best_statement(&records[0])?);
        let later = || records.iter().flatten().filter(|overlap| overlap.address > best.address);
        let mut candidate = Candidate {
            best,
            anywhere: self.affirmed(record, |statement| statement.prominence >= Prominence::Body),
            prominent: self
                .affirmed(record, |statement| statement.prominence >= Prominence::Heading),
            narrated: self.affirmed(record, Statement::narrates),
            contradiction: later().find(|later| self.contradicts(later)).map(|later| later.address),
            signals: Vec::with_capacity(WEIGHTS.len()),
        };
        // What speaks against is negative, so that no weight has to be.
        candidate.signals.extend(self.word_signals(&candidate, record));
        candidate.signals.extend(self.statement_signals(&candidate, origin));
        candidate.signals.extend(self.denial_signals(record, later()));
        candidate.signals.extend(self.task_signals(origin));
        Some(candidate)
    }

    /// The first of the statements that affirm the most of the task.
    fn best_statement(&self, record: &[Overlap]) -> Option<Overlap> {
        let task = self.task;
        let strength = |overlap: &Overlap| {
            self.cover(overlap.affirmed, task.lead)
                + self.cover(overlap.affirmed, task.all())
                + 0.2 * flag(self.prominence(overlap) > Prominence::Body)
                + 0.3 * flag(self.reports(overlap))
        };
        let affirming = record
            .iter()
            .rev()
            .filter(|overlap| overlap.affirmed & !task.verb != 0 || overlap.affirmed == task.all());
        let strongest = affirming
            .map(|overlap| (strength(overlap), *overlap))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        strongest.map(|(_, best)| best)
    }

    fn prominence(&self, overlap: &Overlap) -> Prominence {
        self.index.statement(overlap.address).prominence
    }

    /// The task's words that the chosen statements of a record affirm.
    fn affirmed(&self, record: &[Overlap], is_chosen: impl Fn(&Statement) -> bool) -> Words {
        let chosen =
            record.iter().filter(|overlap| is_chosen(self.index.statement(overlap.address)));
        chosen.fold(0, |all, overlap| all | overlap.affirmed)
    }

    /// Whether a statement is little more than the task, called undone.
    fn contradicts(&self, overlap: &Overlap) -> bool {
        self.denial(overlap) > 0.99
            && self.cover(overlap.denied, self.task.main) > 0.6
            && overlap.length <= 2 * self.task.main.count_ones() as usize + 2
    }

    /// How many of the task's words the record has, how rare they are, and where they stand.
    fn word_signals(&self, candidate: &Candidate, record: &[Overlap]) -> [Signal; 13] {
        let (task, &Candidate { best, anywhere, prominent, .. }) = (self.task, candidate);
        let summary =
            self.affirmed(record, |statement| statement.prominence >= Prominence::Summary);
        let title = self.affirmed(record, |statement| statement.prominence == Prominence::Title);
        let block = self.index.statement(best.address).block;
        let passage = self.affirmed(record, |statement| statement.block.abs_diff(block) <= 1);
        let rarity = |words: Words| libm::log1p(self.mass(words));
        let pairs = |lowest: Prominence| {
            let chosen = record.iter().filter(|overlap| self.prominence(overlap) >= lowest);
            chosen.fold(0, |all, overlap| all | overlap.pairs)
        };
        [
            ("lead_in_statement", self.cover(best.affirmed, task.lead)),
            ("all_in_statement", self.cover(best.affirmed, task.all())),
            ("lead_in_summary", self.cover(summary, task.lead)),
            ("main_in_summary", self.cover(summary, task.main)),
            ("lead_in_headings", self.cover(prominent, task.lead)),
            ("lead_in_record", self.cover(anywhere, task.lead)),
            ("all_in_record", self.cover(anywhere, task.all())),
            ("rare_in_statement", rarity(best.affirmed)),
            ("rare_in_summary", rarity(summary)),
            ("rare_in_title", rarity(title)),
            ("phrases", rarity(pairs(Prominence::Body))),
            ("phrases_in_summary", rarity(pairs(Prominence::Heading))),
            ("all_in_passage", self.cover(passage, task.all())),
        ]
    }

    /// What the best statement says, and how far from the task it stands.
    fn statement_signals(&self, candidate: &Candidate, origin: &Origin) -> [Signal; 10] {
        let (task, &Candidate { best, anywhere, .. }) = (self.task, candidate);
        let (statement, slot) = (self.index.statement(best.address), best.address.slot as usize);
        let distance = origin.slot.map_or(FAR, |own| own.abs_diff(slot).max(1)) as f64;
        let size = self.index.records[slot].mentions.len() as f64;
        let weakest_part =
            task.parts.iter().map(|part| self.cover(anywhere, *part)).fold(1.0, f64::min);
        let ids = task.ids & task.lead;
        [
            ("focus", f64::from(best.affirmed.count_ones()) / (best.length as f64 + 2.0)),
            ("nearness", 1.0 / distance),
            ("distance", -libm::log(distance) / 3.0),
            ("record_size", -libm::log1p(size / 100.0) / 2.0),
            ("reported", flag(self.reports(&best))),
            ("same_action", flag(statement.named & task.actions != 0)),
            ("finished", flag(statement.is_finished)),
            ("id_found", flag(ids & candidate.nearby() != 0)),
            ("id_missing", -flag(ids & !anywhere != 0)),
            ("part_missing", -(1.0 - weakest_part)),
        ]
    }

    fn denial_signals<'o>(
        &self,
        record: &[Overlap],
        later: impl Iterator<Item = &'o Overlap>,
    ) -> [Signal; 3] {
        let strongest = |most: f64, overlap: &Overlap| most.max(self.denial(overlap));
        let is_plan = |overlap: &&Overlap| self.prominence(overlap) == Prominence::Plan;
        [
            (
                "denied_here",
                -record.iter().filter(|overlap| !is_plan(overlap)).fold(0.0, strongest),
            ),
            ("listed_again", -record.iter().filter(is_plan).fold(0.0, strongest)),
            ("denied_afterwards", -later.fold(0.0, strongest)),
        ]
    }

    /// How likely the task is to be done soon, whatever was written later.
    fn task_signals(&self, origin: &Origin) -> [Signal; 5] {
        [
            ("hedged", -flag(self.task.is_hedged)),
            ("conditional", -flag(self.task.is_conditional)),
            ("watching", -flag(self.task.actions & actions_of(Sort::Watch) != 0)),
            ("first_in_list", 1.0 / (origin.position + 1) as f64),
            ("alone_in_list", 1.0 / origin.siblings as f64),
        ]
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
