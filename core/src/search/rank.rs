//! Scoring. Only what counts at the moment asked for goes into a score.

use std::{cmp::Reverse, ops::ControlFlow};

use serde::{Deserialize, Serialize};

use super::{
    build::{self, Indexed, term_key},
    index::{PartSummary, Texts, WordIndex},
    postings,
    query::{Clause, SearchQuery},
    terms::Form,
};
use crate::{
    base::{Arrange, Problem, Result, text::split_lines, within_limit},
    cache::table,
    host::{Threads, parallel},
    journal::{Selection, Survey},
    time::Bound,
};

/// BM25's usual constants: how fast repeats stop counting, and how much length counts against.
const K1: f64 = 1.2;
const B: f64 = 0.75;
/// Scores are whole millionths, so that every platform ranks alike.
pub(super) const UNIT: f64 = 1e6;

/// What a ranking takes from the entries that are not among its hits.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Statistics {
    entries: u64,
    words: u64,
    /// For each clause, how many entries have it in any form; then for each, as it was typed.
    frequencies: Vec<u64>,
    pub matches: usize,
    pub warnings: Vec<Problem>,
    pub survey: Option<Survey>,
}

/// What a caller searches for.
pub(crate) struct Search {
    pub query: SearchQuery,
    pub selection: Selection,
    pub limit: Option<usize>,
    pub at: Bound,
}

/// Files, each with how often something stands in it.
type Occurrences = Vec<(u32, u32)>;

pub(super) struct Ranking<'c> {
    pub index: &'c WordIndex,
    pub search: &'c Search,
    /// For each table, whether each part counts.
    eligible: Vec<Vec<bool>>,
    /// For each file, the words in its eligible parts.
    lengths: Vec<u32>,
    /// For each of `Statistics::frequencies`, how rare that is.
    pub weights: Vec<f64>,
    /// Files and their scores, best first.
    pub best: Vec<(u32, u64)>,
    pub statistics: Statistics,
}

impl<'c> Ranking<'c> {
    /// `whole` are the statistics of a larger set of entries, of which the index has the best.
    pub fn of(
        threads: &dyn Threads,
        index: &'c WordIndex,
        search: &'c Search,
        texts: &Texts,
        whole: Option<&Statistics>,
    ) -> Result<Self> {
        let mut ranking = Self::of_eligible_parts(index, search);
        let clauses = search.query.clauses.iter();
        let (mut found, mut as_typed): (Vec<Occurrences>, Vec<Occurrences>) = clauses
            .map(|clause| ranking.entries_with(threads, clause, texts))
            .collect::<Result<_>>()?;
        found.append(&mut as_typed);
        ranking.statistics = whole.cloned().unwrap_or_else(|| Statistics {
            entries: ranking.lengths.iter().filter(|length| **length > 0).count() as u64,
            words: ranking.lengths.iter().map(|length| u64::from(*length)).sum(),
            frequencies: found.iter().map(|entries| entries.len() as u64).collect(),
            warnings: index.warnings.clone(),
            ..Statistics::default()
        });
        ranking.weights =
            (0..found.len()).map(|clause| ranking.statistics.rarity(clause)).collect();
        let scores = ranking.scores(&found);
        if whole.is_none() {
            ranking.statistics.matches = scores.len();
            let today = index.zone.day_of(search.at.instant);
            ranking.statistics.survey = scores.is_empty().then(|| index.survey.seen_from(today));
        }
        ranking.best = ranking.best_of(scores)?;
        Ok(ranking)
    }

    fn of_eligible_parts(index: &'c WordIndex, search: &'c Search) -> Self {
        let mut lengths = vec![0u32; index.files.len()];
        let mut counts = |part: &PartSummary| {
            let Some(file) = index.files.get(part.file as usize) else { return false };
            let ((journal, partition), (kind, author)) =
                (index.partition_of(part.file), &index.sorts[file.sort as usize]);
            let counts = search.at.compare(partition, part.start).is_le()
                && search.selection.admits(
                    *journal,
                    partition,
                    (kind, author.as_deref()),
                    part.start,
                );
            lengths[part.file as usize] += if counts { part.words } else { 0 };
            counts
        };
        let eligible =
            index.parts.iter().map(|parts| parts.iter().map(&mut counts).collect()).collect();
        let (weights, best, statistics) = Default::default();
        Self { index, search, eligible, lengths, weights, best, statistics }
    }

    /// Each file that has any clause, with its score.
    fn scores(&self, found: &[Occurrences]) -> Vec<(u32, u64)> {
        let per_word =
            K1 * B * self.statistics.entries as f64 / self.statistics.words.max(1) as f64;
        // For each file, its sum by BM25 and the weight of the clauses that it has.
        let mut sums = vec![(0.0, 0.0); self.lengths.len()];
        for (entries, weight) in found.iter().zip(&self.weights) {
            for &(file, count) in entries {
                let (count, length) = (f64::from(count), f64::from(self.lengths[file as usize]));
                let (sum, covered) = &mut sums[file as usize];
                *sum += weight * count * (K1 + 1.0) / (count + K1 * (1.0 - B) + per_word * length);
                *covered += weight;
            }
        }
        // Each clause went in twice. Scaling by how much of the query an entry has keeps one that
        // repeats a single word from passing one that has them all.
        let scale = UNIT / 2.0 / self.weights.iter().sum::<f64>();
        let score = |(file, (sum, covered)): (u32, (f64, f64))| {
            (sum > 0.0).then(|| (file, ((sum * covered * scale).round() as u64).max(1)))
        };
        (0..).zip(sums).filter_map(score).collect()
    }

    /// As many as the limit lets through, best first. Of equal scores the newer comes first.
    fn best_of(&self, mut scores: Vec<(u32, u64)>) -> Result<Vec<(u32, u64)>> {
        let shown = within_limit(scores.len(), self.search.limit);
        if shown < scores.len() {
            scores.arrange_around(shown - 1, |a, b| b.1.cmp(&a.1));
            let cutoff = scores[shown - 1].1;
            scores.retain(|(_, score)| *score >= cutoff);
        }
        let mut keyed = Vec::with_capacity(scores.len());
        for (file, score) in scores {
            let indexed = self.index.indexed(file)?;
            keyed.push(Reverse((score, indexed.start(), indexed.path, file)));
        }
        keyed.arrange();
        Ok(keyed.into_iter().take(shown).map(|Reverse((score, .., file))| (file, score)).collect())
    }
}

impl Statistics {
    fn rarity(&self, clause: usize) -> f64 {
        let frequency = self.frequencies.get(clause).copied().unwrap_or(0).min(self.entries) as f64;
        libm::log(1.0 + (self.entries as f64 - frequency + 0.5) / (frequency + 0.5))
    }
}

fn once_per_file(mut found: Occurrences) -> Occurrences {
    // It is a few ascending runs, which a stable sort merges in linear time.
    found.arrange_by_key(|(file, _)| *file);
    found.dedup_by(|(file, count), (kept, total)| {
        *total += if file == kept { *count } else { 0 };
        file == kept
    });
    found
}

impl Ranking<'_> {
    /// The files in whose eligible parts a word stands: in any form, and in this one.
    fn entries_with_word(&self, word: &Form, is_start: bool) -> Result<(Occurrences, Occurrences)> {
        let (mut any_form, mut this_form) = (Occurrences::new(), Occurrences::new());
        let (tables, own_key) = (&self.index.tables, term_key(&word.0));
        let family = term_key(word.family());
        // A stem can be shorter than what was typed, as `run` is than `runni`. Only its first letter is sure.
        let initial = term_key(&word.0[..word.0.ceil_char_boundary(1)]);
        table::scan(tables, if is_start { &initial } else { &family }, |key, locations| {
            if !key.starts_with(&family) && !word.starts_word_of(key) {
                return Ok(ControlFlow::Continue(()));
            }
            let start = any_form.len();
            for location in locations {
                let (parts, eligible) =
                    (&self.index.parts[location.table], &self.eligible[location.table]);
                let postings = postings::decode(location.read(tables)?);
                let counted = postings.filter(|(part, _)| eligible.get(*part) == Some(&true));
                any_form.extend(counted.map(|(part, count)| (parts[part].file, count)));
            }
            if key == own_key {
                this_form = any_form[start..].to_vec();
            }
            Ok(ControlFlow::Continue(()))
        })?;
        Ok((once_per_file(any_form), once_per_file(this_form)))
    }

    /// The files that have a clause: in any form, and as typed. A phrase has only one form.
    fn entries_with(
        &self,
        threads: &dyn Threads,
        clause: &Clause,
        texts: &Texts,
    ) -> Result<(Occurrences, Occurrences)> {
        let (mut entries, as_typed) = self.entries_with_word(&clause.keys[0], clause.is_start)?;
        if !clause.is_phrase {
            return Ok((entries, as_typed));
        }
        for key in &clause.keys[1..] {
            let mut has_key = vec![false; self.index.files.len()];
            self.entries_with_word(key, false)?
                .0
                .into_iter()
                .for_each(|(file, _)| has_key[file as usize] = true);
            entries.retain(|(file, _)| has_key[*file as usize]);
        }
        let phrase = SearchQuery { clauses: vec![clause.clone()] };
        let count = |(file, _): &(u32, u32)| {
            let indexed = self.index.indexed(*file)?;
            let text = self.index.text_of(*file, indexed.path, texts);
            Ok((
                *file,
                self.eligible_parts(*file, &indexed, &text)
                    .map(|(_, text)| phrase.occurrences(text).len() as u32)
                    .sum(),
            ))
        };
        let counted = parallel::map(threads, &entries, 64, count).into_iter();
        let entries: Occurrences =
            counted.filter(|counted| !matches!(counted, Ok((_, 0)))).collect::<Result<_>>()?;
        Ok((entries.clone(), entries))
    }

    pub fn eligible_parts<'t>(
        &self,
        file: u32,
        indexed: &'t Indexed,
        mut rest: &'t str,
    ) -> impl Iterator<Item = (&'t build::Part, &'t str)> {
        let eligible = &self.eligible[self.index.files[file as usize].table as usize]
            [indexed.first_part as usize..];
        indexed.parts.iter().zip(eligible).filter_map(move |(part, eligible)| {
            let text;
            (text, rest) = split_lines(rest, part.lines.end - part.lines.start);
            eligible.then_some((part, text))
        })
    }
}
