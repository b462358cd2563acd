//! What has happened to a line's subject since it was written.

use rustc_hash::FxHashMap;

use crate::{
    base::text::fold,
    repository::{
        examination::Examination,
        named::Found,
        page::{Term, TermId, cues::UPHEAVAL},
        state::{Digest, Revision, Role, Row, Shelf},
    },
};

/// A term that is in more rows than this finds none by itself.
const MOST_ROWS: usize = 400;

/// A row of a file, with the weight of the line's terms in it.
#[derive(Clone, Copy)]
pub(super) struct Echo<'e> {
    pub weight: f32,
    pub digest: &'e Digest,
    pub row: &'e Row,
}

/// A commit, with the weight of the line's terms in its message.
#[derive(Clone, Copy)]
pub(super) struct Report<'e> {
    pub weight: f32,
    pub revision: &'e Revision,
    pub is_upheaval: bool,
}

#[derive(Default)]
pub(super) struct Churn<'e> {
    /// The later commits that change what the line names, newest first.
    pub commits: Vec<&'e Revision>,
    /// The share of a folder's files that were added, and that were removed.
    pub added: f32,
    pub removed: f32,
}

/// The terms of each commit's subject, and of its whole message.
pub(super) struct Messages {
    terms: Vec<[Vec<TermId>; 2]>,
    by_term: FxHashMap<TermId, Vec<usize>>,
}

impl Messages {
    pub fn of(examination: &Examination) -> Self {
        let oldest = examination.eras.last().expect("the present is an era");
        let read = |revision: &Revision| {
            [revision.subject(), &revision.commit.message]
                .map(|text| examination.vocabulary.terms_in(text))
        };
        let terms: Vec<_> = oldest.later(&examination.chronicle).map(read).collect();
        let mut by_term: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (at, [_, all]) in terms.iter().enumerate() {
            all.iter().for_each(|term| by_term.entry(*term).or_default().push(at));
        }
        Self { terms, by_term }
    }
}

fn rarity(uses: usize, all: usize) -> f32 {
    1.0 - libm::log1pf(uses as f32) / libm::log1pf((all.max(uses) + 20) as f32)
}

impl<'e> Examination<'e> {
    /// From 0 for a term that all the code has, to 1.
    pub(super) fn rarity(&self, at: usize, term: TermId) -> f32 {
        rarity(
            self.usage.now.files[term].max(self.usage.then[self.era_of[at]].files[term]),
            self.usage.code_files,
        )
    }

    /// The share of the files that used a term and no longer do, with some doubt where they were few.
    pub(super) fn decline(&self, at: usize, term: &Term) -> f32 {
        let then = self.usage.then[self.era_of[at]].files[term.id];
        then.saturating_sub(self.usage.now.files[term.id]) as f32 / (then as f32 + 1.0)
    }

    fn likest<'s>(
        &self,
        at: usize,
        shelf: &'s Shelf,
        is_wanted: impl Fn(&Digest) -> bool,
    ) -> Option<Echo<'s>> {
        let weights: Vec<(TermId, f32)> =
            self.terms[at].iter().map(|term| (term.id, self.rarity(at, term.id))).collect();
        let rows = weights
            .iter()
            .map(|(term, _)| shelf.rows_with(*term))
            .filter(|rows| rows.len() <= MOST_ROWS);
        let echo = |(digest, row): (&'s Digest, &'s Row)| {
            let shared = weights.iter().filter(|(term, _)| row.terms.binary_search(term).is_ok());
            Echo { weight: shared.map(|(_, weight)| weight).sum(), digest, row }
        };
        let echoes = rows.flatten().filter(|(_, row)| row.terms.len() > 1).map(echo);
        echoes.fold(None, |best: Option<Echo>, next| {
            if best.is_none_or(|best| next.weight > best.weight) && is_wanted(next.digest) {
                Some(next)
            } else {
                best
            }
        })
    }

    /// The row most like a line of those that have gone since it was written, and of those that stand.
    pub(super) fn echoes(&self, at: usize) -> [Option<Echo<'_>>; 2] {
        let era = self.era(at);
        let is_of_its_time = |digest: &Digest| {
            era.changed
                .get(&digest.path)
                .is_some_and(|change| change.old.as_ref() == Some(&digest.id))
        };
        [
            self.likest(at, &self.usage.departed, is_of_its_time),
            self.likest(at, &self.usage.present, |_| true),
        ]
    }

    /// The later commits that speak of a line's terms, likest first.
    pub(super) fn reports(&self, at: usize, messages: &Messages) -> Vec<Report<'_>> {
        let later = self.era(at).later(&self.chronicle).count();
        let mut weights: FxHashMap<usize, f32> = FxHashMap::default();
        for term in self.terms[at].iter().filter(|term| term.written.len() > 2) {
            let commits = messages.by_term.get(&term.id).map_or(&[][..], Vec::as_slice);
            let weight =
                rarity(commits.len(), messages.terms.len()) * (0.3 + self.rarity(at, term.id));
            for commit in commits.iter().filter(|commit| **commit < later) {
                let is_in_subject = messages.terms[*commit][0].contains(&term.id);
                *weights.entry(*commit).or_default() +=
                    if is_in_subject { weight } else { weight / 4.0 };
            }
        }
        let mut weights: Vec<(usize, f32)> = weights.into_iter().collect();
        weights.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        let report = |(commit, weight): (usize, f32)| {
            let revision = &self.chronicle.revisions[commit];
            Report { weight, revision, is_upheaval: UPHEAVAL.is_in(&fold(revision.subject())) }
        };
        weights.into_iter().take(8).map(report).collect()
    }

    /// Of the files that a line names, and of its folders.
    pub(super) fn churn(&self, at: usize) -> [Churn<'_>; 2] {
        let (era, mut churns) = (self.era(at), [Churn::default(), Churn::default()]);
        for named in &self.names[at] {
            let (Found::Present(path) | Found::Elsewhere(path)) = &named.found else { continue };
            if path.is_empty() || *path == self.place || Role::of(path) == Role::Prose {
                continue;
            }
            let churn = &mut churns[usize::from(self.layout.paths.is_folder(path))];
            let changes = self.chronicle.changes_to(path).into_iter().map(|(revision, _)| revision);
            let mut commits: Vec<&Revision> =
                changes.take_while(|revision| era.is_before(revision)).collect();
            commits.dedup_by_key(|revision| &revision.commit.id);
            if commits.len() > churn.commits.len() {
                churn.commits = commits;
            }
            let (then, now) =
                (era.inside(path, &self.layout).count(), self.layout.inside(path).count());
            let share = |count: usize, whole: usize| count as f32 / (whole as f32 + 1.0);
            churn.added = churn.added.max(share(
                era.changes_inside(path).filter(|change| change.old.is_none()).count(),
                now,
            ));
            churn.removed = churn.removed.max(share(
                era.changes_inside(path).filter(|change| change.new.is_none()).count(),
                then,
            ));
        }
        churns
    }
}
