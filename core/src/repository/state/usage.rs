//! Which lines of which files have a document's words, now and when it was written.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::xxh3_64;

use super::{Era, Layout, Role, Texts};
use crate::{
    host::{Threads, parallel},
    repository::page::{TermId, Vocabulary},
};

/// In bytes. A longer line is data.
const LONGEST_LINE: usize = 600;

const COMMENT_MARKS: &[&str] = &["//", "# ", "##", "* ", "/*", "-- ", "<!--", "; "];
#[rustfmt::skip]
const TEST_MARKS: &[&str] = &[
    "def test", "async def test", "#[test]", "#[tokio::test", "it(", "test(", "it.each", "test.each", "func Test", "func test", "@Test",
    "[Fact", "[Theory", "[Test]", "it \"", "it '", "test \"", "testWidgets(", "public function test",
];

type Terms = Arc<[TermId]>;

pub(crate) struct Row {
    pub number: u32,
    pub terms: Terms,
    hash: u64,
}

/// One version of a file of code.
pub(crate) struct Digest {
    pub path: String,
    pub id: String,

    /// Of an earlier version, only those that no file has now.
    pub rows: Vec<Row>,
    /// Sorted: the terms outside comments, and all.
    used: Vec<TermId>,
    mentioned: Vec<TermId>,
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

    /// The earlier versions of one file. They have most lines in common, which are read once.
    fn of_earlier(
        versions: &[(&str, &str)],
        (now, standing): (Option<&Digest>, &FxHashSet<u64>),
        texts: &Texts,
        vocabulary: &Vocabulary,
    ) -> Vec<Self> {
        let rows = now.iter().flat_map(|now| &now.rows);
        let mut met: FxHashMap<u64, (Terms, bool)> =
            rows.map(|row| (row.hash, (row.terms.clone(), false))).collect();
        let mut terms_of = |line: &str, hash| {
            let read = || (vocabulary.terms_in(line).into(), !standing.contains(&hash));
            met.entry(hash).or_insert_with(read).clone()
        };
        versions.iter().map(|file| Self::read(*file, texts, vocabulary, &mut terms_of)).collect()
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

/// Files, with the rows that have each term.
pub(crate) struct Shelf {
    pub digests: Vec<Digest>,
    postings: Vec<Vec<(u32, u32)>>,
}

impl Shelf {
    fn of(digests: Vec<Digest>, terms: usize) -> Self {
        let mut postings = vec![Vec::new(); terms];
        for (digest, file) in digests.iter().zip(0..) {
            for (row, place) in digest.rows.iter().zip(0..) {
                row.terms.iter().for_each(|term| postings[*term].push((file, place)));
            }
        }
        Self { digests, postings }
    }

    pub fn rows_with(&self, term: TermId) -> impl ExactSizeIterator<Item = (&Digest, &Row)> {
        self.postings[term].iter().map(|(file, row)| {
            let digest = &self.digests[*file as usize];
            (digest, &digest.rows[*row as usize])
        })
    }

    fn find(&self, path: &str, id: &str) -> Option<&Digest> {
        let found =
            self.digests.binary_search_by(|digest| (&*digest.path, &*digest.id).cmp(&(path, id)));
        Some(&self.digests[found.ok()?])
    }
}

/// What the code has at one time.
#[derive(Clone)]
pub(crate) struct Tally {
    /// For each term, how many files use it.
    pub files: Vec<usize>,
    /// How many of those are tests.
    pub test_files: Vec<usize>,
    pub tests: usize,
}

impl Tally {
    fn add(&mut self, digest: Option<&Digest>, step: isize) {
        let Some(digest) = digest else { return };
        self.tests = self.tests.saturating_add_signed(step * digest.tests as isize);
        let test_step = if digest.is_test() { step } else { 0 };
        for term in &digest.used {
            self.files[*term] = self.files[*term].saturating_add_signed(step);
            self.test_files[*term] = self.test_files[*term].saturating_add_signed(test_step);
        }
    }
}

pub(crate) struct Usage {
    pub present: Shelf,
    pub departed: Shelf,
    pub now: Tally,
    /// For each era.
    pub then: Vec<Tally>,
    /// For each term, whether any code has it, if only in a comment.
    pub is_mentioned: Vec<bool>,
    pub code_files: usize,
}

impl Usage {
    /// Unless `is_read`, no file is.
    pub fn of(
        (threads, texts): (&dyn Threads, &Texts),
        (layout, eras): (&Layout, &[Era]),
        vocabulary: &Vocabulary,
        is_read: bool,
    ) -> Self {
        let is_code = |(path, _): &(&str, &str)| is_read && Role::of(path) == Role::Code;
        let files = layout.files.iter().map(|(path, id)| (path.as_str(), id.as_str()));
        let digests = parallel::map(threads, &Vec::from_iter(files.filter(is_code)), 16, |file| {
            Digest::of(file.0, file.1, texts, vocabulary)
        });
        let present = Shelf::of(digests, vocabulary.len());
        // A file that has outgrown the limit has not lost its words.
        let unread: FxHashSet<&str> =
            present.digests.iter().filter(|now| now.is_unread).map(|now| &*now.path).collect();
        let changes = eras.iter().flat_map(|era| era.changed.values());
        let mut earlier: Vec<(&str, &str)> = changes
            .filter(|change| !change.is_opaque && !unread.contains(&*change.path))
            .filter_map(|change| Some((&*change.path, change.old.as_deref()?)))
            .filter(is_code)
            .collect();
        earlier.sort_unstable();
        earlier.dedup();
        let standing: FxHashSet<u64> =
            present.digests.iter().flat_map(|digest| &digest.rows).map(|row| row.hash).collect();
        let by_path = Vec::from_iter(earlier.chunk_by(|a, b| a.0 == b.0));
        let digests = parallel::map(threads, &by_path, 4, |versions| {
            let path = versions[0].0;
            let now = layout.files.get(path).and_then(|id| present.find(path, id));
            Digest::of_earlier(versions, (now, &standing), texts, vocabulary)
        });
        let departed = Shelf::of(digests.into_iter().flatten().collect(), vocabulary.len());

        let mut now = Tally {
            files: vec![0; vocabulary.len()],
            test_files: vec![0; vocabulary.len()],
            tests: 0,
        };
        let (mut is_mentioned, mut code_files) = (vec![false; vocabulary.len()], 0);
        for digest in &present.digests {
            now.add(Some(digest), 1);
            digest.mentioned.iter().for_each(|term| is_mentioned[*term] = true);
            code_files += 1;
        }
        let then = |era: &Era| {
            let mut tally = now.clone();
            for (path, change) in &era.changed {
                tally.add(change.new.as_ref().and_then(|id| present.find(path, id)), -1);
                tally.add(change.old.as_ref().and_then(|id| departed.find(path, id)), 1);
            }
            tally
        };
        let then = eras.iter().map(then).collect();
        Self { present, departed, now, then, is_mentioned, code_files }
    }

    pub fn file(&self, path: &str, id: Option<&str>) -> Option<&Digest> {
        self.present.find(path, id?).or_else(|| self.departed.find(path, id?))
    }
}
