//! What the rules and the weights together make of a candidate.

use super::{
    index::Overlap,
    rules::{Ceiling, Grade},
    search::TaskSearch,
    signals::{Candidate, Origin},
    weights,
};

/// A candidate, and what the rules and the weights make of it.
pub(crate) struct Weighed {
    pub candidate: Candidate,
    pub is_plain: bool,
    pub ceiling: Option<Ceiling>,
    pub score: i32,
}

impl Weighed {
    pub fn is_done(&self) -> bool {
        self.grade() == Grade::Done
    }

    pub fn unbounded_grade(&self) -> Grade {
        match self.score {
            _ if self.is_plain => Grade::Done,
            weights::DONE.. => Grade::Done,
            weights::LIKELY.. => Grade::Likely,
            _ => Grade::Open,
        }
    }

    pub fn grade(&self) -> Grade {
        self.unbounded_grade().min(self.ceiling.map_or(Grade::Done, |(grade, _)| grade))
    }
}

impl TaskSearch<'_> {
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
