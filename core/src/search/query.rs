//! What a search asks for, and finding it in text.

use std::ops::Range;

use super::terms::{Form, plain, term_of, tokens};
use crate::base::{Code, Error, Result, limits, text};

const MOST_CLAUSES: usize = 256;
const QUOTES: [char; 5] = ['"', '“', '”', '「', '」'];

/// A word, a pair of CJK characters, or a quoted phrase. An entry needs only one to be a hit.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Clause {
    /// The terms of its tokens, which must follow each other.
    sequence: Vec<String>,
    /// The words, as typed, that every entry with it has in some form.
    pub keys: Vec<Form>,
    /// Whether the index cannot tell alone, since it holds no positions.
    pub is_phrase: bool,
    /// Whether it is a word with `*` after it, which every word that starts so also fits.
    pub is_start: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct SearchQuery {
    pub(super) clauses: Vec<Clause>,
}

impl SearchQuery {
    pub fn parse(query: &str) -> Result<Self> {
        limits::VALUE.check(query.len() as u64).map_err(|error| error.within("the query"))?;
        let mut clauses: Vec<Clause> = Vec::new();
        for Part { text: part, is_phrase, is_start } in parts(&text::nfc(query)) {
            let mut loose: Vec<Clause> = Vec::new();
            let mut sequence = Vec::new();
            let mut in_pair = false;
            tokens(part, |token| {
                let term = term_of(token.word);
                sequence.push(term.clone());
                match token.pair {
                    Some(pair) => loose.push(Clause {
                        sequence: pair.chars().map(String::from).collect(),
                        keys: vec![Form::of(pair)],
                        is_phrase: false,
                        is_start: false,
                    }),
                    None if in_pair => {}
                    None => loose.push(Clause {
                        sequence: vec![term],
                        keys: vec![Form::of(token.word)],
                        is_phrase: false,
                        is_start: is_start && !token.word.starts_with(text::is_unspaced),
                    }),
                }
                in_pair = token.pair.is_some();
            });
            if loose.len() + clauses.len() > MOST_CLAUSES {
                return Err(Error::new(
                    Code::TooLarge,
                    format!("the query is over the limit of {MOST_CLAUSES} words"),
                ));
            }
            if is_phrase && loose.len() > 1 {
                loose = vec![Clause {
                    sequence,
                    keys: loose.into_iter().flat_map(|clause| clause.keys).collect(),
                    is_phrase: true,
                    is_start: false,
                }];
            }
            for clause in loose {
                if !clauses.contains(&clause) {
                    clauses.push(clause);
                }
            }
        }
        if clauses.is_empty() {
            return Err(Error::new(Code::Usage, "the query has no word to search for")
                .hint("For example: entry search 'timeout \"connection pool\"'"));
        }
        Ok(Self { clauses })
    }

    /// A text with the start of each word, in a form that every inflection shares.
    pub fn word_starts(&self) -> String {
        let start = |term: &String| {
            // The stemmer respells the last letter, as in `happi`.
            let is_stemmed = term.len() > 3 && term.bytes().all(|byte| byte.is_ascii_lowercase());
            format!("{} ", &term[..term.len() - usize::from(is_stemmed)])
        };
        self.clauses.iter().flat_map(|clause| &clause.sequence).map(start).collect()
    }

    /// Whether a text has every word and phrase.
    pub fn is_all_in(&self, text: &str) -> bool {
        let found = self.occurrences(&text::nfc(text));
        (0..self.clauses.len()).all(|clause| found.iter().any(|(other, _)| *other == clause))
    }

    /// Each place where a clause stands in the text, with the clause's index, by where it ends.
    pub(super) fn occurrences(&self, text: &str) -> Vec<(usize, Range<usize>)> {
        // Stemming leaves the start of a word alone, which rules most words out at no cost.
        let mut initials = [false; 256];
        let terms = || self.clauses.iter().flat_map(|clause| &clause.sequence);
        terms().for_each(|term| initials[usize::from(term.bytes().next().unwrap_or(0))] = true);
        let may_match = |word: &str| {
            let shares_start = |term: &String| {
                let kept = if term.len() > 3 { term.len() - 3 } else { 1 };
                term.bytes().zip(word.bytes()).take(kept).all(|(a, b)| a == b.to_ascii_lowercase())
            };
            !word.is_ascii()
                || (initials[usize::from(word.as_bytes()[0].to_ascii_lowercase())]
                    && terms().any(shares_start))
        };
        let mut found = Vec::new();
        // The tokens since the last that no clause could hold, with where each starts.
        let mut run: Vec<(String, usize)> = Vec::new();
        tokens(text, |token| {
            if !may_match(token.word) {
                return run.clear();
            }
            if run.len() > 4 * MOST_CLAUSES {
                run.drain(..2 * MOST_CLAUSES);
            }
            run.push((term_of(token.word), token.span.start));
            for (index, clause) in self.clauses.iter().enumerate() {
                let Some(tail) =
                    run.len().checked_sub(clause.sequence.len()).map(|first| &run[first..])
                else {
                    continue;
                };
                if tail.iter().map(|(term, _)| term).eq(&clause.sequence)
                    || (clause.is_start && plain(token.word).starts_with(clause.keys[0].word()))
                {
                    found.push((index, tail[0].1..token.span.end));
                }
            }
        });
        found
    }
}

struct Part<'q> {
    text: &'q str,
    is_phrase: bool,
    is_start: bool,
}

/// A word in Thai, Lao, Khmer or Burmese is a phrase, since a pair of its letters says as little as in English.
fn parts(query: &str) -> Vec<Part<'_>> {
    let is_spelled = |word: &str| word.starts_with(|c| text::is_unspaced(c) && c < '\u{3000}');
    let mut parts = Vec::new();
    for (index, part) in query.split(QUOTES).enumerate() {
        if index % 2 == 1 {
            parts.push(Part { text: part, is_phrase: true, is_start: false });
        } else {
            parts.extend(text::words(part).map(|(start, word)| Part {
                text: word,
                is_phrase: is_spelled(word),
                // Stars in pairs are the emphasis of pasted Markdown.
                is_start: part[start + word.len()..].split(' ').next() == Some("*")
                    && !part[..start].ends_with('*'),
            }));
        }
    }
    parts
}
