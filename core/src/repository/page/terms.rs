//! The words, names and numbers of a document, as they are looked for in code.

use std::{collections::BTreeMap, hash::Hasher};

use rustc_hash::{FxHashMap, FxHasher};
use xxhash_rust::xxh3::xxh3_64;

use super::{Line, Zone, cues::GRAMMAR};
use crate::cache;

pub(crate) type TermId = usize;

/// One use of a term in the document.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Term<'d> {
    pub id: TermId,
    /// For a name in code, the term of this very spelling.
    pub exact: TermId,
    pub written: &'d str,
    pub is_in_span: bool,
}

impl Term<'_> {
    pub fn is_number(&self) -> bool {
        self.written.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether it is spelled as only a program's names are: `snake_case` or `camelCase`.
    pub fn is_name(&self) -> bool {
        !self.is_number()
            && !self.written.contains('-')
            && self.written.len() > 4
            && parts_of(self.written).nth(1).is_some()
    }
}

/// The same for `session_start`, `sessionStart` and `session-starts`.
fn key(word: &str) -> u64 {
    let (word, mut hasher) =
        (word.strip_suffix('s').filter(|rest| rest.len() > 2).unwrap_or(word), FxHasher::default());
    for byte in word.bytes().filter(|byte| !matches!(byte, b'_' | b'-')) {
        hasher.write_u8(byte.to_ascii_lowercase());
    }
    hasher.finish()
}

/// The words of a name.
pub(crate) fn parts_of(name: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut start) = (name.as_bytes(), 0);
    let is_edge = move |at: usize| {
        !bytes[at].is_ascii_alphanumeric()
            || bytes[at].is_ascii_uppercase() && bytes[at - 1].is_ascii_lowercase()
    };
    std::iter::from_fn(move || {
        let first = (start..bytes.len()).find(|at| bytes[*at].is_ascii_alphanumeric())?;
        start = (first + 1..bytes.len()).find(|at| is_edge(*at)).unwrap_or(bytes.len());
        Some(&name[first..start])
    })
}

/// Each version and name, and each hyphenated compound both whole and in pieces.
fn each_word<'t>(text: &'t str, mut take: impl FnMut(&'t str)) {
    let (bytes, mut end) = (text.as_bytes(), 0);
    let is_inner = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
    while let Some(start) = (end..bytes.len()).find(|at| bytes[*at].is_ascii_alphanumeric()) {
        end = (start..bytes.len()).find(|at| !is_inner(bytes[*at])).unwrap_or(bytes.len());
        let run = text[start..end].trim_end_matches(['.', '-']);
        let number = run.strip_prefix('v').unwrap_or(run);
        if !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
            take(number);
            continue;
        }
        for compound in run.split('.').filter(|compound| !compound.is_empty()) {
            take(compound);
            if compound.contains('-') {
                compound.split('-').filter(|piece| !piece.is_empty()).for_each(&mut take);
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Vocabulary(FxHashMap<u64, TermId>);

impl Vocabulary {
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The same only if every term has the same id.
    pub fn fingerprint(&self) -> u64 {
        cache::hash_of(BTreeMap::from_iter(&self.0))
    }

    /// Takes in the terms of a line, and gives each once.
    pub fn learn<'d>(&mut self, line: &Line<'d>) -> Vec<Term<'d>> {
        let mut terms: Vec<Term> = Vec::new();
        let words = line
            .text
            .split_whitespace()
            .filter(|word| !word.contains("://") || word.contains("localhost"));
        let pieces =
            line.spans.iter().map(|span| (*span, true)).chain(words.map(|word| (word, false)));
        for (piece, is_in_span) in pieces {
            each_word(piece, |written| {
                let is_plain =
                    written.len() < 2 && !written.starts_with(|c: char| c.is_ascii_digit());
                if is_plain || GRAMMAR.is(&written.to_ascii_lowercase()) {
                    return;
                }
                let next = self.0.len();
                let id = *self.0.entry(key(written)).or_insert(next);
                if terms.iter().all(|term| term.id != id) {
                    let mut term = Term { id, exact: id, written, is_in_span };
                    // In prose, people spell `TypeScript` and `xUnit` as they like.
                    if term.is_name() && (is_in_span || line.zone == Zone::Sample) {
                        let next = self.0.len();
                        term.exact = *self.0.entry(xxh3_64(written.as_bytes())).or_insert(next);
                    }
                    terms.push(term);
                }
            });
        }
        terms
    }

    pub fn id(&self, word: &str) -> Option<TermId> {
        self.0.get(&key(word)).copied()
    }

    /// Sorted. A name in code also has the words that it is made of.
    pub fn terms_in(&self, text: &str) -> Vec<TermId> {
        let mut terms = Vec::new();
        each_word(text, |word| {
            if let Some(id) = self.id(word) {
                terms.push(id);
                terms.extend(self.0.get(&xxh3_64(word.as_bytes())));
            }
            if !word.contains(['.', '-']) {
                terms.extend(
                    parts_of(word)
                        .filter(|part| part.len() < word.len())
                        .filter_map(|part| self.id(part)),
                );
            }
        });
        terms.sort_unstable();
        terms.dedup();
        terms
    }
}
