//! Which lines of which files have a document's words, now and when it was written.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Digest, Era, Layout, Role, Row, Texts,
    digest::{Lineage, Versions},
};
use crate::{
    cache,
    host::{ReadHost, parallel},
    repository::page::{TermId, Vocabulary},
};

/// So many are quicker to read again than all are to write.
const FEW_VERSIONS: usize = 64;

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

/// The files of code, by their paths.
fn lineages<'l>(layout: &'l Layout, eras: &'l [Era]) -> Vec<Lineage<'l>> {
    let mut earlier: BTreeMap<&str, BTreeSet<&str>> =
        layout.files.keys().map(|path| (path.as_str(), BTreeSet::new())).collect();
    for change in
        eras.iter().flat_map(|era| era.changed.values()).filter(|change| !change.is_opaque)
    {
        earlier.entry(&change.path).or_default().extend(change.old.as_deref());
    }
    let lineage = |(path, earlier): (&'l str, BTreeSet<&'l str>)| Lineage {
        path,
        present: layout.files.get(path).map(String::as_str),
        earlier: Vec::from_iter(earlier),
    };
    earlier.into_iter().filter(|(path, _)| Role::of(path) == Role::Code).map(lineage).collect()
}

/// Reads only the files that have changed since `slot` was filled for these words.
fn read_all(
    (host, texts): (&dyn ReadHost, &Texts),
    files: &[Lineage],
    vocabulary: &Vocabulary,
    slot: &str,
) -> Vec<Versions> {
    let words = vocabulary.fingerprint();
    let keys: Vec<u64> = files.iter().map(|file| cache::hash_of((words, file))).collect();
    let mut known: FxHashMap<u64, Versions> =
        host.cache().and_then(|cache| cache::read_value(cache, slot)).unwrap_or_default();
    let new: Vec<_> = keys.iter().zip(files).filter(|(key, _)| !known.contains_key(key)).collect();
    let read =
        parallel::map(host, &new, 8, |(key, file)| (**key, Versions::of(file, texts, vocabulary)));
    let whole = read.iter().map(|(_, versions)| versions).filter(|versions| versions.is_whole());
    let is_worth_keeping =
        whole.map(|versions| 1 + versions.earlier.len()).sum::<usize>() > FEW_VERSIONS;
    known.extend(read);
    let all: Vec<Versions> = keys.iter().filter_map(|key| known.remove(key)).collect();
    if let Some(cache) = host.cache().filter(|_| is_worth_keeping) {
        let kept: FxHashMap<_, _> =
            keys.iter().zip(&all).filter(|(_, versions)| versions.is_whole()).collect();
        cache::write_value(cache, slot, &kept);
    }
    all
}

impl Usage {
    /// `slot` names the document's place in the cache. With none, no file is read.
    pub fn of(
        reading: (&dyn ReadHost, &Texts),
        (layout, eras): (&Layout, &[Era]),
        vocabulary: &Vocabulary,
        slot: Option<String>,
    ) -> Self {
        let all = slot.map(|slot| read_all(reading, &lineages(layout, eras), vocabulary, &slot));
        let (mut present, mut departed) = (Vec::new(), Vec::new());
        for versions in all.into_iter().flatten() {
            present.extend(versions.present);
            departed.extend(versions.earlier);
        }
        let standing: FxHashSet<u64> =
            present.iter().flat_map(|digest| &digest.rows).map(|row| row.hash).collect();
        departed
            .iter_mut()
            .for_each(|digest| digest.rows.retain(|row| !standing.contains(&row.hash)));
        let [present, departed] =
            [present, departed].map(|digests| Shelf::of(digests, vocabulary.len()));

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
