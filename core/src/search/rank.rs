//! Scoring. Only what counts at the moment asked for goes into a score.

use std::{borrow::Cow, cmp::Reverse, ops::ControlFlow};

use serde::{Deserialize, Serialize};

use super::{
    Corpus, Query,
    build::{self, Indexed, split_lines, term_key},
    corpus::Slot,
    postings,
    query::Clause,
    snippet,
    terms::Form,
};
use crate::{
    Result, Survey, Timestamp,
    cache::table,
    lookup,
    ops::{Hit, within_limit},
    parallel::{self, Threads},
    problem::Problem,
    selection::Selection,
    time,
    workspace::Bound,
};

/// BM25's usual constants: how fast repeats stop counting, and how much length counts against.
const K1: f64 = 1.2;
const B: f64 = 0.75;
/// Scores are whole millionths, so that every platform ranks alike.
const UNIT: f64 = 1e6;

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

/// Files, each with how often something stands in it.
type Occurrences = Vec<(u32, u32)>;

/// Gives the text of a file of the corpus, by its number and path.
pub(crate) type Texts<'t> = dyn Fn(u32, &str) -> Cow<'t, str> + Sync + 't;

pub(crate) struct Ranking<'c> {
    corpus: &'c Corpus,
    query: &'c Query,
    at: &'c Bound,
    /// For each table, whether each part counts.
    eligible: Vec<Vec<bool>>,
    weights: Vec<f64>,
    /// Files and their scores, best first.
    best: Vec<(u32, u64)>,
    pub statistics: Statistics,
}

impl Corpus {
    /// `given` statistics stand in for the entries that a receipt does not hold.
    pub(crate) fn rank<'c>(
        &'c self,
        threads: &dyn Threads,
        (query, limit): (&'c Query, Option<usize>),
        (selection, at): (&Selection, &'c Bound),
        texts: &Texts,
        given: Option<&Statistics>,
    ) -> Result<Ranking<'c>> {
        let mut lengths = vec![0u32; self.files.len()];
        let mut counts = |slot: &Slot| {
            let Some(file) = self.files.get(slot.file as usize) else { return false };
            let (journal, partition) = &self.shelves[file.shelf as usize];
            let counts = at.compare(partition, slot.start).is_le()
                && selection.admits(
                    *journal,
                    partition,
                    &self.kinds[file.kind as usize],
                    slot.start,
                );
            lengths[slot.file as usize] += if counts { slot.words } else { 0 };
            counts
        };
        let eligible =
            self.slots.iter().map(|slots| slots.iter().map(&mut counts).collect()).collect();
        let mut ranking = Ranking {
            corpus: self,
            query,
            at,
            eligible,
            weights: Vec::new(),
            best: Vec::new(),
            statistics: Statistics::default(),
        };

        let (mut found, mut as_typed): (Vec<Occurrences>, Vec<Occurrences>) = query
            .clauses
            .iter()
            .map(|clause| ranking.entries_with(threads, clause, texts))
            .collect::<Result<_>>()?;
        found.append(&mut as_typed);
        ranking.statistics = given.cloned().unwrap_or_else(|| Statistics {
            entries: lengths.iter().filter(|length| **length > 0).count() as u64,
            words: lengths.iter().map(|length| u64::from(*length)).sum(),
            frequencies: found.iter().map(|entries| entries.len() as u64).collect(),
            ..Statistics::default()
        });
        let Statistics { entries, words, ref frequencies, .. } = ranking.statistics;
        let rarity = |clause: usize| {
            let frequency = frequencies.get(clause).copied().unwrap_or(0).min(entries) as f64;
            libm::log(1.0 + (entries as f64 - frequency + 0.5) / (frequency + 0.5))
        };
        ranking.weights = (0..found.len()).map(rarity).collect();

        let per_word = K1 * B * entries as f64 / words.max(1) as f64;
        // For each file, its sum by BM25 and the weight of the clauses that it has.
        let mut sums = vec![(0.0, 0.0); self.files.len()];
        for (entries, weight) in found.iter().zip(&ranking.weights) {
            for &(file, count) in entries {
                let (count, length) = (f64::from(count), f64::from(lengths[file as usize]));
                let (sum, covered) = &mut sums[file as usize];
                *sum += weight * count * (K1 + 1.0) / (count + K1 * (1.0 - B) + per_word * length);
                *covered += weight;
            }
        }
        // Each clause went in twice. Scaling by how much of the query an entry has keeps one that
        // repeats a single word from passing one that has them all.
        let scale = UNIT / 2.0 / ranking.weights.iter().sum::<f64>();
        let score = |(file, (sum, covered)): (u32, (f64, f64))| {
            (sum > 0.0).then(|| (file, ((sum * covered * scale).round() as u64).max(1)))
        };
        let mut best: Vec<(u32, u64)> = (0..).zip(sums).filter_map(score).collect();
        ranking.statistics.matches = given.map_or(best.len(), |given| given.matches);
        let shown = within_limit(best.len(), limit);
        if shown < best.len() {
            let cutoff =
                best.select_nth_unstable_by_key(shown - 1, |(_, score)| Reverse(*score)).1.1;
            best.retain(|(_, score)| *score >= cutoff);
        }
        // Of equal scores the newer comes first.
        let keyed = |(file, score)| {
            self.indexed(file).map(|indexed| {
                (
                    Reverse((
                        score,
                        indexed.parts.first().and_then(|part| part.start),
                        indexed.path,
                    )),
                    file,
                )
            })
        };
        let mut keyed = best.into_iter().map(keyed).collect::<Result<Vec<_>>>()?;
        keyed.sort_unstable();
        ranking.best = keyed
            .into_iter()
            .take(shown)
            .map(|(Reverse((score, ..)), file)| (file, score))
            .collect();
        Ok(ranking)
    }
}

fn once_per_file(mut found: Occurrences) -> Occurrences {
    // It is a few ascending runs, which a stable sort merges in linear time.
    found.sort_by_key(|(file, _)| *file);
    found.dedup_by(|(file, count), (kept, total)| {
        *total += if file == kept { *count } else { 0 };
        file == kept
    });
    found
}

impl Ranking<'_> {
    /// The files in whose eligible parts a word stands: in any form, and in this one.
    fn entries_with_word(&self, word: &Form) -> Result<(Occurrences, Occurrences)> {
        let (mut any_form, mut this_form) = (Occurrences::new(), Occurrences::new());
        let (tables, own_key) = (&self.corpus.tables, term_key(&word.0));
        table::scan(tables, &term_key(word.family()), |key, locations| {
            let start = any_form.len();
            for location in locations {
                let (slots, eligible) =
                    (&self.corpus.slots[location.table], &self.eligible[location.table]);
                let postings = postings::decode(location.read(tables)?);
                let counted = postings.filter(|(part, _)| eligible.get(*part) == Some(&true));
                any_form.extend(counted.map(|(part, count)| (slots[part].file, count)));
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
        let (mut entries, as_typed) = self.entries_with_word(&clause.keys[0])?;
        if !clause.is_phrase {
            return Ok((entries, as_typed));
        }
        for key in &clause.keys[1..] {
            let mut has_key = vec![false; self.corpus.files.len()];
            self.entries_with_word(key)?
                .0
                .into_iter()
                .for_each(|(file, _)| has_key[file as usize] = true);
            entries.retain(|(file, _)| has_key[*file as usize]);
        }
        let phrase = Query { clauses: vec![clause.clone()] };
        let count = |(file, _): &(u32, u32)| {
            let indexed = self.corpus.indexed(*file)?;
            let text = texts(*file, indexed.path);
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

    fn eligible_parts<'t>(
        &self,
        file: u32,
        indexed: &'t Indexed,
        mut rest: &'t str,
    ) -> impl Iterator<Item = (&'t build::Part, &'t str)> {
        let eligible = &self.eligible[self.corpus.files[file as usize].table as usize]
            [indexed.first_part as usize..];
        indexed.parts.iter().zip(eligible).filter_map(move |(part, eligible)| {
            let text;
            (text, rest) = split_lines(rest, part.lines.end - part.lines.start);
            eligible.then_some((part, text))
        })
    }

    /// The entries that count at `at` and name another as replaced, oldest first.
    fn superseding(&self) -> Result<Vec<(Option<Timestamp>, u32, Indexed<'_>)>> {
        let mut found = Vec::new();
        for file in &self.corpus.superseding {
            let indexed = self.corpus.indexed(*file)?;
            let start = indexed.parts.first().and_then(|part| part.start);
            if self
                .at
                .compare(
                    &self.corpus.shelves[self.corpus.files[*file as usize].shelf as usize].1,
                    start,
                )
                .is_le()
            {
                found.push((start, *file, indexed));
            }
        }
        found.sort_unstable_by_key(|(start, _, indexed)| (*start, indexed.path));
        Ok(found)
    }

    pub fn hits(&self, threads: &dyn Threads, texts: &Texts) -> Result<Vec<Hit>> {
        let corpus = self.corpus;
        let superseding = self.superseding()?;
        let mut by_name: rustc_hash::FxHashMap<&str, Vec<(&str, u32, &str)>> = Default::default();
        for (_, file, later) in &superseding {
            later.supersedes.iter().for_each(|reference| {
                by_name
                    .entry(crate::path::file_name(reference))
                    .or_default()
                    .push((reference, *file, later.path))
            });
        }
        let hit = |&(file, score): &(u32, u64)| {
            let indexed = corpus.indexed(file)?;
            let (journal, partition) = &corpus.shelves[corpus.files[file as usize].shelf as usize];
            let text = texts(file, indexed.path);
            let (part, snippet) = snippet::best(
                self.query,
                &self.weights[..self.query.clauses.len()],
                self.eligible_parts(file, &indexed, &text),
            );
            let mut naming =
                by_name.get(crate::path::file_name(indexed.path)).into_iter().flatten();
            let later = naming.rfind(|(reference, other, _)| {
                *other != file && lookup::refers_to(reference, indexed.path)
            });
            // A receipt has to hold the entry that says so.
            later.inspect(|(_, other, path)| drop(texts(*other, path)));
            let written = part.and_then(|part| part.start.filter(|_| part.timed));
            Ok(Hit {
                path: indexed.path.to_owned(),
                line: snippet.line,
                text: snippet.text,
                highlights: snippet.highlights,
                score: score as f64 / UNIT,
                title: indexed.title.to_owned(),
                date: indexed.day(),
                age: time::age_of_writing(written, indexed.day(), self.at.instant, corpus.zone)
                    .unwrap_or_else(|| partition.to_string()),
                partition: partition.to_string(),
                kind: indexed.kind.to_owned(),
                journal: corpus.journals[*journal].clone(),
                superseded_by: later.map(|(_, _, path)| (*path).to_owned()),
            })
        };
        parallel::map(threads, &self.best, 64, hit).into_iter().collect()
    }
}
