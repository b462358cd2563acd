//! The statements of a timeline, indexed by the terms that someone asks about.

use std::{cmp::Ordering, ops::Range};

use rustc_hash::FxHashMap;

use super::{
    lexicon::Term,
    statements::{RecordStatements, Statement},
    stem::Language,
    task::{Task, Words},
};
use crate::{
    base::{Evidence, text::fold},
    journal::Timeline,
};

/// Stands for a statement in the ledger, wherever in its partition it is moved. It must never change.
pub(crate) type Fingerprint = u32;

/// A statement's place in the timeline.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct StatementAddress {
    pub slot: u32,
    pub statement: u32,
}

/// As one number, which a binary search compares without a branch.
impl Ord for StatementAddress {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |address: &Self| u64::from(address.slot) << 32 | u64::from(address.statement);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for StatementAddress {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl StatementAddress {
    pub fn start_of(slot: usize) -> Self {
        Self { slot: slot as u32, statement: 0 }
    }
}

/// Where a term is used, in the order of the timeline.
#[derive(Debug, Default)]
pub(crate) struct Uses {
    postings: Vec<StatementAddress>,
    slots: Vec<u32>,
}

impl Uses {
    pub fn from(&self, start: StatementAddress) -> &[StatementAddress] {
        &self.postings[self.postings.partition_point(|posting| *posting < start)..]
    }

    pub fn between(&self, addresses: Range<StatementAddress>) -> &[StatementAddress] {
        let rest = self.from(addresses.start);
        &rest[..rest.partition_point(|posting| *posting < addresses.end)]
    }

    /// From 0 for a term in every record to 1 for a term in one. Few records tell little.
    pub fn rarity(&self, slots: &Range<usize>, records: usize) -> f64 {
        let before = |slot: usize| self.slots.partition_point(|used| (*used as usize) < slot);
        let (using, all) = ((before(slots.end) - before(slots.start)).max(1), records + 8);
        libm::log(all as f64 / using as f64) / libm::log(all as f64)
    }
}

pub(crate) struct StatementIndex<'t> {
    pub timeline: &'t Timeline,
    pub language: Language,
    /// One for each slot.
    pub records: &'t [RecordStatements],
    /// For each slot and the end, how many statements come before.
    pub before: Vec<usize>,
    /// The slots that can be evidence. Distances count these, since a query may leave tasks out.
    telling: Vec<u32>,
    /// By root.
    uses: FxHashMap<Term, Uses>,
}

impl<'t> StatementIndex<'t> {
    /// It has no words until `learn` names them.
    pub fn new(
        timeline: &'t Timeline,
        language: Language,
        records: &'t [RecordStatements],
    ) -> Self {
        let mut before = vec![0];
        for record in records {
            before.push(before[before.len() - 1] + record.statements.len());
        }
        let telling = (0..records.len() as u32)
            .filter(|slot| timeline.entry(*slot as usize).task_id().is_none());
        let uses = FxHashMap::default();
        Self { timeline, language, records, before, telling: telling.collect(), uses }
    }

    /// Finds the uses of the words of some tasks, from a slot on.
    pub fn learn(&mut self, tasks: &mut dyn Iterator<Item = &Task>, first_slot: usize) {
        let roots = tasks.flat_map(|task| &task.words).map(|word| word.root());
        self.uses = roots.map(|root| (root, Uses::default())).collect();
        for (slot, reading) in (0..).zip(self.records).skip(first_slot) {
            for (index, statement) in (0..).zip(&reading.statements) {
                let address = StatementAddress { slot, statement: index };
                for mention in reading.mentions_of(statement) {
                    let Some(uses) = self.uses.get_mut(&mention.root) else { continue };
                    if uses.postings.last().is_none_or(|last| *last != address) {
                        uses.postings.push(address);
                    }
                    if uses.slots.last() != Some(&slot) {
                        uses.slots.push(slot);
                    }
                }
            }
        }
    }

    /// The slots in a range that can be evidence.
    pub fn telling(&self, slots: Range<usize>) -> &[u32] {
        let before = |slot: usize| self.telling.partition_point(|other| (*other as usize) < slot);
        &self.telling[before(slots.start)..before(slots.end)]
    }

    /// How many records lie from one slot to another.
    pub fn distance(&self, from: usize, to: usize) -> usize {
        self.telling(if from <= to { from + 1..to + 1 } else { to..from }).len()
    }

    /// The uses of each word of a task that has been learnt.
    pub fn uses(&self, task: &Task) -> Vec<&Uses> {
        task.words.iter().map(|word| &self.uses[&word.root()]).collect()
    }

    pub fn statement(&self, address: StatementAddress) -> &Statement {
        &self.records[address.slot as usize].statements[address.statement as usize]
    }

    /// How a statement and a task overlap.
    pub fn overlap(&self, address: StatementAddress, task: &Task) -> Overlap {
        let statement = self.statement(address);
        let mentions = self.records[address.slot as usize].mentions_of(statement);
        let mut overlap = Overlap {
            address,
            affirmed: 0,
            denied: 0,
            pairs: 0,
            akin: 0,
            akin_pairs: 0,
            length: mentions.len(),
            has_other_id: false,
        };
        let (mut previous, mut previous_akin): (Words, Words) = (0, 0);
        for mention in mentions {
            let akin = if mention.root.bit() & task.signature == 0 {
                0
            } else {
                task.akin_to(mention.root)
            };
            let word = if akin == 0 { 0 } else { task.find(mention.term) };
            overlap.akin |= akin;
            overlap.akin_pairs |= akin & previous_akin << 1;
            previous_akin = akin;
            if mention.is_denied {
                overlap.denied |= word;
            } else {
                overlap.affirmed |= word;
                overlap.pairs |= word & previous << 1;
                overlap.has_other_id |= mention.is_id && word == 0;
            }
            previous = word;
        }
        if statement.begun & task.actions != 0 {
            overlap.affirmed |= std::mem::take(&mut overlap.denied);
        }
        // "Done: the migration guide" needs no verb.
        let is_implied = statement.is_finished
            && statement.named & !task.any_actions == 0
            && overlap.affirmed | task.verb == task.all();
        if is_implied || (statement.reported | statement.begun) & task.actions != 0 {
            overlap.affirmed |= task.verb;
        }
        overlap
    }

    /// The words of a statement as they were written.
    pub fn text(&self, address: StatementAddress) -> &'t str {
        let statement = self.statement(address);
        let text =
            &self.timeline.entry(address.slot as usize).blocks[statement.block as usize].text;
        // Marks such as `**` stand before the first word, and those of the next sentence after the last.
        let is_mark = |c: char| matches!(c, '*' | '`' | '"' | '(' | '[' | '#' | '~' | '_');
        let start = text[..statement.span.start as usize].trim_end_matches(is_mark).len();
        let end = statement.span.end as usize;
        if end == text.len() { &text[start..] } else { text[start..end].trim_end_matches(is_mark) }
    }

    pub fn fingerprint(&self, address: StatementAddress) -> Fingerprint {
        let partition = &self.timeline.entry(address.slot as usize).partition;
        Term::of(&partition.to_string()).then(&fold(self.text(address))).short()
    }

    pub fn evidence(&self, address: StatementAddress) -> Evidence {
        Evidence::new(
            &self.timeline.entry(address.slot as usize).path,
            self.statement(address).line,
            self.text(address),
        )
    }
}

impl Overlap {
    /// Whether the statement affirms all the words of the task, side by side and in their order.
    pub fn is_phrase(&self, task: &Task) -> bool {
        self.affirmed == task.all() && self.pairs | 1 == task.all()
    }
}

/// The words of a task that one statement repeats.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Overlap {
    pub address: StatementAddress,
    pub affirmed: Words,
    pub denied: Words,
    /// Those that follow the same word in both.
    pub pairs: Words,
    /// The same two by roots, affirmed or denied.
    pub akin: Words,
    pub akin_pairs: Words,
    /// How many terms the statement has.
    pub length: usize,
    pub has_other_id: bool,
}
