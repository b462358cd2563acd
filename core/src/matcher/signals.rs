//! What speaks for and against one later record having finished a follow-up.

use std::ops::Range;

use super::{
    index::{Overlap, StatementAddress},
    lexicon::actions_of,
    network::{Signal, flag},
    search::TaskSearch,
    statements::{Prominence, Statement},
    task::Words,
};
use crate::markdown::vocabulary::actions::Sort;

/// Where a follow-up stands. The default is for a line of a document, which has no place in the timeline.
#[derive(Default)]
pub(crate) struct Origin {
    pub end: Option<StatementAddress>,
    /// The records that may have been written before it.
    pub unordered: Vec<Range<usize>>,
    /// The commits of which one may have added it.
    pub adding: Vec<usize>,
}

impl Origin {
    pub(super) fn slot(&self) -> Option<usize> {
        Some(self.end?.slot as usize)
    }
}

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

    /// Weighs the first of the records.
    pub(super) fn candidate(&self, records: &[Vec<Overlap>]) -> Option<Candidate> {
        let (record, best) = (&records[0], self.best_statement(&records[0])?);
        let later = || records.iter().flatten().filter(|overlap| overlap.address > best.address);
        Some(Candidate {
            best,
            anywhere: self.affirmed(record, |statement| statement.prominence >= Prominence::Body),
            prominent: self
                .affirmed(record, |statement| statement.prominence >= Prominence::Heading),
            narrated: self.affirmed(record, Statement::narrates),
            contradiction: later().find(|later| self.contradicts(later)).map(|later| later.address),
        })
    }

    /// The first of the statements that affirm the most of the task.
    fn best_statement(&self, record: &[Overlap]) -> Option<Overlap> {
        let task = self.task;
        let strength = |overlap: &Overlap| {
            self.cover(overlap.affirmed, task.lead)
                + self.cover(overlap.affirmed, task.all())
                + 0.2 * f64::from(flag(self.prominence(overlap) > Prominence::Body))
                + 0.3 * f64::from(flag(self.reports(overlap)))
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

    /// How many of the task's words the record has and where, and what sort of task it is.
    pub(super) fn record_signals(&self, candidate: &Candidate, record: &[Overlap]) -> [Signal; 11] {
        let (task, &Candidate { best, anywhere, prominent, .. }) = (self.task, candidate);
        let title = self.affirmed(record, |statement| statement.prominence == Prominence::Title);
        let rarity = |words: Words| libm::log1p(self.mass(words)) as f32;
        let pairs = |lowest: Prominence| {
            let chosen = record.iter().filter(|overlap| self.prominence(overlap) >= lowest);
            chosen.fold(0, |all, overlap| all | overlap.pairs)
        };
        [
            ("all_in_statement", self.cover(best.affirmed, task.all()) as f32),
            ("lead_in_headings", self.cover(prominent, task.lead) as f32),
            ("all_in_record", self.cover(anywhere, task.all()) as f32),
            ("rare_in_title", rarity(title)),
            ("phrases_in_record", rarity(pairs(Prominence::Body))),
            ("phrases_in_summary", rarity(pairs(Prominence::Heading))),
            ("reported", flag(self.reports(&best))),
            ("called_finished", flag(self.index.statement(best.address).is_finished)),
            ("hedged", flag(task.is_hedged)),
            ("examines", flag(task.actions & actions_of(Sort::Examine) != 0)),
            ("delivers", flag(task.actions & actions_of(Sort::Deliver) != 0)),
        ]
    }
}

impl Candidate {
    /// The words in the statement or in the record's title, headings and summary.
    pub fn nearby(&self) -> Words {
        self.best.affirmed | self.prominent
    }
}
