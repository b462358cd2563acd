//! Which of a document's words the versions of a file have, and in which lines.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Texts;
use crate::repository::page::{TermId, Vocabulary};

/// In bytes. A longer line is data.
const LONGEST_LINE: usize = 600;

const COMMENT_MARKS: &[&str] = &["//", "# ", "##", "* ", "/*", "-- ", "<!--", "; "];
#[rustfmt::skip]
const TEST_MARKS: &[&str] = &[
    "def test", "async def test", "#[test]", "#[tokio::test", "it(", "test(", "it.each", "test.each", "func Test", "func test", "@Test",
    "[Fact", "[Theory", "[Test]", "it \"", "it '", "test \"", "testWidgets(", "public function test",
];

type Terms = Arc<[TermId]>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Row {
    pub number: u32,
    pub terms: Terms,
    pub(super) hash: u64,
}

/// One version of a file of code.
#[derive(Serialize, Deserialize)]
pub(crate) struct Digest {
    pub path: String,
    pub id: String,
    /// Of an earlier version, only those that no file has now.
    pub rows: Vec<Row>,
    /// Sorted: the terms outside comments, and all.
    pub(super) used: Vec<TermId>,
    pub(super) mentioned: Vec<TermId>,
    pub tests: usize,
    /// Whether it is too large, missing or not text, so that nothing is known of it.
    is_unread: bool,
}

impl Digest {
    pub fn of(path: &str, id: &str, texts: &Texts, vocabulary: &Vocabulary) -> Self {
        Self::read((path, id), texts, vocabulary, &mut |line, _| {
            (vocabulary.terms_in(line).into(), true)
        })
    }

    /// `terms_of` gets each line with its hash, and also says whether it makes a row.
    fn read(
        (path, id): (&str, &str),
        texts: &Texts,
        vocabulary: &Vocabulary,
        terms_of: &mut dyn FnMut(&str, u64) -> (Terms, bool),
    ) -> Self {
        let (mut rows, mut tests) = (Vec::new(), 0);
        // For each term that it has, whether it is outside a comment.
        let mut found = vec![None; vocabulary.len()];
        vocabulary.terms_in(path).into_iter().for_each(|term| found[term] = Some(true));
        let text = texts.once(id);
        for (line, number) in text.as_deref().unwrap_or_default().lines().map(str::trim).zip(1..) {
            let Some(first) = line.bytes().next() else { continue };
            let starts = |marks: &[&str]| {
                marks.iter().any(|mark| mark.as_bytes()[0] == first && line.starts_with(mark))
            };
            tests += usize::from(starts(TEST_MARKS));
            let (hash, is_code) = (xxh3_64(line.as_bytes()), !starts(COMMENT_MARKS));
            let (terms, is_row) = terms_of(line, hash);
            terms.iter().for_each(|term| found[*term] = found[*term].max(Some(is_code)));
            if is_row && !terms.is_empty() && line.len() <= LONGEST_LINE {
                rows.push(Row { number, terms, hash });
            }
        }
        let from = |least| (0..found.len()).filter(|term| found[*term] >= Some(least)).collect();
        Self {
            path: path.to_owned(),
            id: id.to_owned(),
            rows,
            used: from(true),
            mentioned: from(false),
            tests,
            is_unread: text.is_none(),
        }
    }

    pub fn is_test(&self) -> bool {
        self.tests > 0 && (self.path.to_lowercase().contains("test") || self.path.contains("spec"))
    }

    pub fn uses(&self, term: TermId) -> bool {
        self.used.binary_search(&term).is_ok()
    }

    pub fn mentions(&self, term: TermId) -> bool {
        self.mentioned.binary_search(&term).is_ok()
    }
}

/// A file, with the ids of its content now and in the eras.
#[derive(Hash)]
pub(super) struct Lineage<'l> {
    pub path: &'l str,
    pub present: Option<&'l str>,
    pub earlier: Vec<&'l str>,
}

/// The digests of a `Lineage`, which depend on no other file.
#[derive(Serialize, Deserialize)]
pub(super) struct Versions {
    pub present: Option<Digest>,
    /// Each with the rows that the present one lacks.
    pub earlier: Vec<Digest>,
}

impl Versions {
    pub fn of(file: &Lineage, texts: &Texts, vocabulary: &Vocabulary) -> Self {
        let present = file.present.map(|id| Digest::of(file.path, id, texts, vocabulary));
        // A file that has outgrown the limit has not lost its words.
        if file.earlier.is_empty() || present.as_ref().is_some_and(|now| now.is_unread) {
            return Self { present, earlier: Vec::new() };
        }
        // Versions have most lines in common, which are read once.
        let rows = present.iter().flat_map(|now| &now.rows);
        let mut met: FxHashMap<u64, (Terms, bool)> =
            rows.map(|row| (row.hash, (row.terms.clone(), false))).collect();
        let mut terms_of = |line: &str, hash| {
            met.entry(hash).or_insert_with(|| (vocabulary.terms_in(line).into(), true)).clone()
        };
        let read = |id: &&str| Digest::read((file.path, id), texts, vocabulary, &mut terms_of);
        Self { earlier: file.earlier.iter().map(read).collect(), present }
    }

    /// If not, a clone may yet fetch what it lacks.
    pub fn is_whole(&self) -> bool {
        self.present.iter().chain(&self.earlier).all(|digest| !digest.is_unread)
    }
}
