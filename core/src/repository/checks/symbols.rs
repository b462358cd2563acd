//! Names that the code once had, and has lost.

use rustc_hash::FxHashMap;

use crate::{
    base::{FindingKind, text::fold},
    repository::{
        Fault,
        examination::Examination,
        named::{Found, Named},
        page::{
            Term, TermId, Zone,
            cues::{AFTER_OBJECT, REMOVING},
        },
        state::{Digest, Revision, Role},
    },
};

/// How many files of a commit are searched for the name that it removes.
const MOST_CHANGES: usize = 40;

type Removals<'c> = FxHashMap<TermId, &'c Revision>;

impl Examination<'_> {
    /// The versions of its own time of the code that used a term when a line was written, and has changed.
    pub(super) fn former_users(&self, at: usize, term: TermId) -> impl Iterator<Item = &Digest> {
        let versions = self
            .era(at)
            .changed
            .iter()
            .filter_map(|(path, change)| self.usage.file(path, change.old.as_deref()));
        versions.filter(move |digest| digest.uses(term))
    }

    /// The commit that took a term out of a file, given a version that uses it.
    pub(super) fn loss(&self, user: &Digest, term: TermId) -> Option<&Revision> {
        let uses = |id: &str| Digest::of(&user.path, id, &self.texts, &self.vocabulary).uses(term);
        self.chronicle.ending_after(&user.path, Some(&user.id), uses)
    }

    /// The code file that a line is about, if it names just one, as it was and as it is.
    pub(super) fn own_file(&self, at: usize) -> Option<(&Digest, &Digest)> {
        self.only_file(at, |_| true)
    }

    /// The same for the file of a name, in a line that says "`name` in `file`".
    fn file_of(&self, at: usize, term: &Term) -> Option<(&Digest, &Digest)> {
        let text = self.lines[at].text.replace(['`', '*'], "").replace("()", "");
        self.only_file(at, |named| text.contains(&format!("{} in {}", term.written, named.written)))
    }

    fn only_file(
        &self,
        at: usize,
        is_wanted: impl Fn(&&Named) -> bool,
    ) -> Option<(&Digest, &Digest)> {
        let mut files =
            self.names[at].iter().filter(is_wanted).filter_map(|named| match &named.found {
                Found::Present(path) | Found::Elsewhere(path) => {
                    Some((path, self.layout.files.get(path)?))
                }
                _ => None,
            });
        let (path, id) = files.next().filter(|_| files.next().is_none())?;
        let now = self.usage.file(path, Some(id))?;
        Some((self.usage.file(path, self.era(at).content(path, &self.layout))?, now))
    }

    fn lost_everywhere(&self, at: usize, term: &Term) -> Option<Fault> {
        let (then, now) = (&self.usage.then[self.era_of[at]], &self.usage.now);
        // A test may linger, or check that it is gone.
        let is_lost = match then.files[term.exact] > then.test_files[term.exact] {
            true => now.files[term.exact] == now.test_files[term.exact],
            false => then.files[term.exact] > 0 && now.files[term.exact] == 0,
        };
        let is_plain = self.lines[at].spans.contains(&term.written) && term.written.contains('-');
        ((term.is_name() || is_plain) && is_lost).then_some(())?;
        let has_it = |digest: &&Digest| {
            self.texts.get(&digest.id).is_some_and(|text| {
                text.contains(term.written) || digest.path.contains(term.written)
            })
        };
        let losses = self
            .former_users(at, term.exact)
            .take(8)
            .filter(has_it)
            .filter_map(|digest| Some((digest, self.loss(digest, term.exact)?)));
        let (digest, revision) = losses.max_by_key(|(_, revision)| revision.commit.committed)?;
        Some(self.name_lost(at, term.written, digest, revision))
    }

    pub(super) fn name_lost(&self, at: usize, name: &str, user: &Digest, loss: &Revision) -> Fault {
        let message = format!("`{name}` is no longer in the code; it was last in {}", user.path);
        self.fault(at, FindingKind::NameGone, message).by(Some(loss)).unless_in(&user.path, name)
    }

    fn lost_from_file(&self, at: usize, term: &Term) -> Option<Fault> {
        let line = &self.lines[at];
        (term.is_name() && line.zone != Zone::Sample || line.spells_out(term.written))
            .then_some(())?;
        let (then, now) = self.own_file(at).or_else(|| self.file_of(at, term))?;
        (then.uses(term.exact)
            && !now.mentions(term.exact)
            && self.texts.get(&then.id)?.contains(term.written))
        .then_some(())?;
        let message = format!("`{}` is no longer in {}", term.written, now.path);
        let fault =
            self.fault(at, FindingKind::NameGone, message).by(Some(self.loss(then, term.exact)?));
        Some(fault.unless_in(&now.path, term.written))
    }

    /// A plain word counts only if the commit that took it out of the line's file says so.
    fn announced_loss(&self, at: usize, term: &Term) -> Option<Fault> {
        let (then, _) = self.own_file(at).filter(|(then, now)| {
            then.uses(term.id) && !now.mentions(term.id) && self.decline(at, term) >= 0.3
        })?;
        let revision = self.loss(then, term.id)?;
        self.announces_removal(revision).any(|id| id == term.id).then_some(())?;
        let message = format!("`{}` was removed from {}", term.written, then.path);
        let fault = self.fault(at, FindingKind::NameGone, message);
        Some(fault.by(Some(revision)).unless_in(&then.path, term.written))
    }

    /// The terms that a commit's subject says it takes away: "Redis" in "Drop Redis support", but
    /// not in "Drop the Redis retry".
    fn announces_removal(&self, revision: &Revision) -> impl Iterator<Item = TermId> {
        let words = revision.subject().split_whitespace();
        let words: Vec<&str> = words.skip_while(|word| !REMOVING.is(&fold(word))).take(4).collect();
        (1..words.len().min(3)).filter_map(move |at| {
            let bare = words[at].trim_matches(|c: char| !c.is_alphanumeric());
            let is_whole = words[at].ends_with([',', ';', '.'])
                || words.get(at + 1).is_none_or(|next| {
                    !next.starts_with(char::is_alphabetic) || AFTER_OBJECT.is(&fold(next))
                });
            self.vocabulary.id(bare).filter(|_| is_whole)
        })
    }

    /// For each term that no code has, the newest commit that says it removes it.
    pub(super) fn removals(&self) -> Removals<'_> {
        let mut removals = Removals::default();
        for revision in self.chronicle.revisions.iter().filter(|_| self.usage.code_files > 0) {
            for term in self.announces_removal(revision).filter(|id| self.usage.now.files[*id] == 0)
            {
                removals.entry(term).or_insert(revision);
            }
        }
        removals
    }

    /// The commit may be older than the line, or the name may have come and gone since.
    fn announced_absence(&self, at: usize, term: &Term, removals: &Removals) -> Option<Fault> {
        let is_proper = term.is_in_span || term.written.contains(|c: char| c.is_ascii_uppercase());
        let revision = removals.get(&term.id).filter(|_| is_proper)?;
        let code = revision.changes.iter().filter(|change| Role::of(&change.path) == Role::Code);
        let user = code.take(MOST_CHANGES).find(|change| {
            let old = change.old.as_deref();
            old.is_some_and(|id| {
                Digest::of(&change.path, id, &self.texts, &self.vocabulary).uses(term.id)
            })
        })?;
        let message = format!("`{}` was removed from the code", term.written);
        let fault = self.fault(at, FindingKind::NameGone, message);
        Some(fault.by(Some(revision)).unless_in(&user.path, term.written))
    }

    /// Whether a term is part of a path that the repository has or had.
    pub(super) fn is_in_path(&self, at: usize, term: &Term) -> bool {
        self.names[at]
            .iter()
            .any(|named| named.path().is_some() && named.written.contains(term.written))
    }

    pub(super) fn missing_symbol(&self, at: usize, removals: &Removals) -> Option<Fault> {
        let lost = |term: &Term| {
            self.lost_everywhere(at, term).or_else(|| self.lost_from_file(at, term)).or_else(|| {
                (term.written.len() > 3 && !term.is_number()).then_some(())?;
                self.announced_loss(at, term).or_else(|| self.announced_absence(at, term, removals))
            })
        };
        let mut terms = self.terms[at].iter().filter(|term| !self.is_in_path(at, term));
        terms.find_map(|term| lost(term).filter(|_| !self.lines[at].denies(term.written)))
    }
}
