//! What the rules and the networks together make of the records that may finish a task.

use std::ops::Range;

use super::{
    index::StatementAddress,
    network::{Network, Signal},
    passages::Passage,
    rules::{Ceiling, Grade},
    search::TaskSearch,
    signals::{Candidate, Origin},
    statements::Prominence,
    thresholds,
};

/// How many passages are looked at for a verdict, and how many of their records are weighed.
const PASSAGES: usize = 12;
const RECORDS: usize = 3;
/// The score from which a reader should look, though the task stays open.
const WORTH_A_LOOK: i32 = -1500;

/// Of a passage's signals, those that help a verdict on authors who were left out.
const PASSAGE_SIGNALS: [&str; 9] = [
    "beside_best",
    "weight",
    "focus",
    "listed",
    "reports",
    "own_record",
    "own_file",
    "position",
    "record_size",
];

/// A candidate, and what the rules and the networks make of it.
pub(crate) struct Weighed {
    pub candidate: Candidate,
    pub is_plain: bool,
    /// Whether one statement has all that a short task is about, whatever it says of it.
    names_subject: bool,
    pub ceiling: Option<Ceiling>,
    pub signals: Vec<Signal>,
    /// The log-odds that it finished the task, in thousandths.
    pub score: i32,
}

impl Weighed {
    pub fn is_done(&self) -> bool {
        self.grade() == Grade::Done
    }

    /// Whether a reader might find that it finishes the task.
    pub fn is_telling(&self) -> bool {
        self.grade() > Grade::Open || self.names_subject || self.score >= WORTH_A_LOOK
    }

    /// The same by a stricter measure, for the writer of the record.
    pub fn seems_to_finish(&self) -> bool {
        self.grade() > Grade::Open || self.names_subject
    }

    pub fn unbounded_grade(&self) -> Grade {
        match self.score {
            _ if self.is_plain => Grade::Done,
            thresholds::DONE.. => Grade::Done,
            thresholds::LIKELY.. => Grade::Likely,
            _ => Grade::Open,
        }
    }

    pub fn grade(&self) -> Grade {
        self.unbounded_grade().min(self.ceiling.map_or(Grade::Done, |(grade, _)| grade))
    }
}

/// The log of the summed odds of some passages, which is low for none.
fn total<'p>(passages: impl Iterator<Item = &'p Passage>) -> f32 {
    libm::logf(0.01 + passages.map(|passage| libm::expf(passage.relevance)).sum::<f32>()) / 3.0
}

impl TaskSearch<'_> {
    fn affirms(&self, passage: &Passage) -> bool {
        let statement = self.index.statement(passage.overlap.address);
        statement.prominence != Prominence::Plan && passage.overlap.affirmed != 0
    }

    pub fn weigh(&self, ranges: &[Range<StatementAddress>], origin: &Origin) -> Vec<Weighed> {
        let passages = self.passages(ranges, origin.end, PASSAGES);
        let (affirming, others): (Vec<&Passage>, Vec<&Passage>) =
            passages.iter().partition(|passage| self.affirms(passage));
        let mut best: Vec<&Passage> = Vec::new();
        // A report with every word is weighed, however far away it is.
        let is_whole = |passage: &&&Passage| {
            self.task.lead & !passage.overlap.affirmed == 0 && self.reports(&passage.overlap)
        };
        for passage in affirming.iter().find(is_whole).into_iter().chain(&affirming) {
            let is_new =
                best.iter().all(|other| other.overlap.address.slot != passage.overlap.address.slot);
            best.extend((is_new && best.len() < RECORDS).then_some(passage));
        }
        let denying = || others.iter().copied().filter(|passage| passage.overlap.denied != 0);
        let seeds: Vec<StatementAddress> = best
            .iter()
            .copied()
            .chain(denying().take(RECORDS))
            .map(|passage| passage.overlap.address)
            .collect();
        let in_range = |range: &Range<StatementAddress>| {
            let inside: Vec<_> =
                seeds.iter().copied().filter(|seed| range.contains(seed)).collect();
            self.gather(&inside, 0..0, range.clone())
        };
        let records: Vec<_> = ranges.iter().flat_map(in_range).collect();
        let weighed = |passage: &&Passage| {
            let address = passage.overlap.address;
            let at = records.iter().position(|record| record[0].address.slot == address.slot)?;
            let candidate = self.candidate(&records[at..])?;
            let is_plain = self.is_plain_report(&candidate);
            let mut signals = self.record_signals(&candidate, &records[at]).to_vec();
            signals
                .extend(passage.signals.iter().filter(|(name, _)| PASSAGE_SIGNALS.contains(name)));
            let in_record = affirming
                .iter()
                .copied()
                .filter(|other| other.overlap.address.slot == address.slot);
            signals.extend([
                ("relevance", passage.relevance / 3.0),
                ("record_relevance", total(in_record)),
                ("all_relevance", total(affirming.iter().copied())),
                ("denials_after", total(denying().filter(|other| other.overlap.address > address))),
            ]);
            let score = libm::roundf(1000.0 * Network::completion().score(&signals)) as i32;
            let names_subject = self.names_subject(&candidate);
            // The rules cost more than the network, and matter only where there is something to limit.
            let is_close = is_plain || names_subject || score >= WORTH_A_LOOK;
            let ceiling = is_close.then(|| self.ceiling(&candidate, origin, is_plain)).flatten();
            Some(Weighed { is_plain, names_subject, ceiling, signals, score, candidate })
        };
        best.iter().filter_map(weighed).collect()
    }
}
