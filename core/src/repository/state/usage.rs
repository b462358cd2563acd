//! Which lines of which files have a document's words, now and when it was written.

use rustc_hash::FxHashSet;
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

pub(crate) struct Row {
    pub number: u32,
    pub terms: Vec<TermId>,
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
        let (mut rows, mut tests) = (Vec::new(), 0);
        let mut used = vocabulary.terms_in(path);
        let mut mentioned = used.clone();
        let text = texts.once(id);
        for (line, number) in text.as_deref().unwrap_or_default().lines().map(str::trim).zip(1..) {
            let starts = |marks: &[&str]| marks.iter().any(|mark| line.starts_with(mark));
            tests += usize::from(starts(TEST_MARKS));
            let terms = vocabulary.terms_in(line);
            mentioned.extend(&terms);
            if !starts(COMMENT_MARKS) {
                used.extend(&terms);
            }
            if !terms.is_empty() && line.len() <= LONGEST_LINE {
                rows.push(Row { number, terms, hash: xxh3_64(line.as_bytes()) });
            }
        }
        for terms in [&mut used, &mut mentioned] {
            terms.sort_unstable();
            terms.dedup();
            terms.shrink_to_fit();
        }

        Self {
            path: path.to_owned(),
            id: id.to_owned(),
            rows,
            used,
            mentioned,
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
        let read = |mut files: Vec<(&str, &str)>, finish: &(dyn Fn(&mut Digest) + Sync)| {
            files.retain(|(path, _)| Role::of(path) == Role::Code && is_read);
            files.sort_unstable();
            files.dedup();
            let digests = parallel::map(threads, &files, 16, |(path, id)| {
                let mut digest = Digest::of(path, id, texts, vocabulary);
                finish(&mut digest);
                digest
            });
            Shelf::of(digests, vocabulary.len())
        };
        let files = layout.files.iter().map(|(path, id)| (path.as_str(), id.as_str()));
        let present = read(files.collect(), &|_| {});
        // A file that has outgrown the limit has not lost its words.
        let unread: FxHashSet<&str> =
            present.digests.iter().filter(|now| now.is_unread).map(|now| &*now.path).collect();
        let changes = eras.iter().flat_map(|era| era.changed.values());
        let earlier: Vec<(&str, &str)> = changes
            .filter(|change| !change.is_opaque && !unread.contains(&*change.path))
            .filter_map(|change| Some((&*change.path, change.old.as_deref()?)))
            .collect();
        let standing: FxHashSet<u64> =
            present.digests.iter().flat_map(|digest| &digest.rows).map(|row| row.hash).collect();
        let departed =
            read(earlier, &|digest| digest.rows.retain(|row| !standing.contains(&row.hash)));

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
