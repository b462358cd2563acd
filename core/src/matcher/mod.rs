//! Inferring from later text that a follow-up was finished.

use rust_stemmers::{Algorithm, Stemmer};
use rustc_hash::FxHashMap;

use crate::{
    entry::{blocks::Shape, outline::Section},
    followup::{Evidence, Item, Status, Verdict},
    host::Host,
    parallel,
    text::{fold, has_phrase, is_cjk},
    timeline::Timeline,
    vocabulary::{IRREGULAR_VERBS, NOT_DONE, STOP_WORDS},
};

/// The shares of an item's words that a statement must repeat.
const DONE: f64 = 0.8;
const LIKELY: f64 = 0.55;
/// How many statements are looked at for each word, which keeps the cost linear.
const NEAREST: usize = 64;

/// A sentence that reports work.
struct Statement {
    slot: usize,
    block: usize,
    terms: Vec<String>,
}

pub(crate) struct Matcher<'a> {
    timeline: &'a Timeline,
    items: &'a [Item],
    statements: Vec<Statement>,
    postings: FxHashMap<String, Vec<usize>>,
}

fn terms(folded: &str) -> Vec<String> {
    let stemmer = Stemmer::create(Algorithm::English);
    let mut terms = Vec::new();
    for word in folded.split(' ').filter(|word| !word.is_empty() && !STOP_WORDS.contains(word)) {
        if word.starts_with(is_cjk) {
            terms.extend(
                word.chars().zip(word.chars().skip(1)).map(|(a, b)| String::from_iter([a, b])),
            );
        } else {
            let word = IRREGULAR_VERBS
                .iter()
                .find(|(past, _)| *past == word)
                .map_or(word, |(_, verb)| verb);
            terms.push(stemmer.stem(word).into_owned());
        }
    }
    terms
}

fn sentences(text: &str) -> impl Iterator<Item = &str> {
    text.split(['。', ';', '；']).flat_map(|part| part.split(". "))
}

fn statements_of(timeline: &Timeline, slot: usize) -> Vec<Statement> {
    let mut statements = Vec::new();
    for index in timeline.record(slot).blocks.clone() {
        let block = &timeline.entry(slot).blocks[index];
        if block.section != Section::Body
            || block.shape == Shape::Code
            || block.checkbox == Some(false)
        {
            continue;
        }
        let reports = sentences(&block.text)
            .map(fold)
            .filter(|sentence| !NOT_DONE.iter().any(|phrase| has_phrase(sentence, phrase)));
        statements.extend(reports.map(|sentence| Statement {
            slot,
            block: index,
            terms: terms(&sentence),
        }));
    }
    statements
}

impl<'a> Matcher<'a> {
    pub fn new(host: &dyn Host, timeline: &'a Timeline, items: &'a [Item]) -> Self {
        let slots: Vec<usize> = (0..timeline.slots.len()).collect();
        let statements: Vec<Statement> =
            parallel::map(host, &slots, 16, |slot| statements_of(timeline, *slot))
                .into_iter()
                .flatten()
                .collect();
        let mut postings: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (index, statement) in statements.iter().enumerate() {
            for term in &statement.terms {
                postings.entry(term.clone()).or_default().push(index);
            }
        }
        Self { timeline, items, statements, postings }
    }

    /// The verdict on an item, from the text after it and before the slot `window_end`.
    pub fn judge(&self, item: usize, window_end: usize) -> Verdict {
        let item = &self.items[item];
        let wanted = terms(&fold(sentences(&item.text).next().unwrap_or_default()));
        let first = self
            .statements
            .partition_point(|statement| statement.slot < self.timeline.slots[item.slot].tie.start);
        let is_later = |statement: &Statement| {
            statement.slot < window_end
                && (statement.slot > item.slot || self.timeline.is_tie(item.slot, statement.slot))
        };
        let mut candidates: Vec<usize> = Vec::new();
        for postings in wanted.iter().filter_map(|term| self.postings.get(term)) {
            let from_window = &postings[postings.partition_point(|index| *index < first)..];
            candidates.extend(
                from_window
                    .iter()
                    .take(NEAREST)
                    .filter(|index| is_later(&self.statements[**index])),
            );
        }
        candidates.sort_unstable();
        candidates.dedup();

        let share = |statement: &Statement| {
            let has = |term: &&String| statement.terms.contains(term);
            // The action and every identifier must match: PR 21 does not finish PR 12.
            let mut essential = wanted
                .iter()
                .enumerate()
                .filter(|(i, term)| *i == 0 || term.contains(|c: char| c.is_ascii_digit()));
            if essential.all(|(_, term)| has(&term)) {
                wanted.iter().filter(has).count() as f64 / wanted.len() as f64
            } else {
                0.0
            }
        };
        let scored = candidates
            .iter()
            .rev()
            .map(|index| (share(&self.statements[*index]), &self.statements[*index]));
        let Some((share, statement)) =
            scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(share, _)| *share >= LIKELY)
        else {
            return Verdict::new(Status::Open, None, "No later text reports this work.");
        };
        let entry = self.timeline.entry(statement.slot);
        let block = &entry.blocks[statement.block];
        let is_tie = self.timeline.is_tie(item.slot, statement.slot);
        let status = if share >= DONE && wanted.len() > 1 && !is_tie {
            Status::Done
        } else {
            Status::LikelyDone
        };
        let reason = format!(
            "A later statement has the same action and {:.0}% of its words.",
            share * 100.0
        );
        let mut verdict =
            Verdict::new(status, Some(Evidence::new(&entry.path, block.line, &block.text)), reason);
        if is_tie {
            verdict.reasons.push("Nothing says which of the two files was written first.".into());
        }
        verdict
    }
}
