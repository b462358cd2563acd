//! Names that the code had when a line was written, and has lost.

use crate::{
    base::{FindingKind, text::fold},
    repository::{
        Fault,
        examination::Examination,
        named::Found,
        page::{Term, TermId, Zone, cues::REMOVING},
        state::{Digest, Revision},
    },
};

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
        let mut files = self.names[at].iter().filter_map(|named| match &named.found {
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
        let message =
            format!("`{}` is no longer in the code; it was last in {}", term.written, digest.path);
        Some(
            self.fault(at, FindingKind::NameGone, message)
                .by(Some(revision))
                .unless_in(&digest.path, term.written),
        )
    }

    fn lost_from_file(&self, at: usize, term: &Term) -> Option<Fault> {
        let (then, now) =
            self.own_file(at).filter(|_| term.is_name() && self.lines[at].zone != Zone::Sample)?;
        (then.uses(term.exact)
            && !now.mentions(term.exact)
            && self.texts.get(&then.id)?.contains(term.written))
        .then_some(())?;
        let message = format!("`{}` is no longer in {}", term.written, now.path);
        let fault =
            self.fault(at, FindingKind::NameGone, message).by(Some(self.loss(then, term.exact)?));
        Some(fault.unless_in(&now.path, term.written))
    }

    /// A plain word counts only if the commit that took it out says so.
    fn announced_loss(&self, at: usize, term: &Term) -> Option<Fault> {
        let own = self.own_file(at).filter(|(then, now)| {
            then.uses(term.id) && !now.mentions(term.id) && self.decline(at, term) >= 0.3
        });
        let is_nowhere = self.usage.now.files[term.id] == 0 && !self.usage.is_mentioned[term.id];
        (term.written.len() > 3 && !term.is_number() && (is_nowhere || own.is_some()))
            .then_some(())?;
        let mut users = own
            .map(|(then, _)| then)
            .into_iter()
            .chain(self.former_users(at, term.id).filter(|_| is_nowhere).take(4));
        users.find_map(|digest| {
            let revision = self.loss(digest, term.id)?;
            let subject = fold(revision.subject());
            let words: Vec<&str> = subject.split(' ').collect();
            let verb = words.iter().position(|word| REMOVING.is(word))?;
            words[verb + 1..]
                .iter()
                .take(2)
                .any(|word| self.vocabulary.id(word) == Some(term.id))
                .then_some(())?;
            let place = if is_nowhere { "the code" } else { &digest.path };
            let fault = self.fault(
                at,
                FindingKind::NameGone,
                format!("`{}` was removed from {place}", term.written),
            );
            Some(fault.by(Some(revision)).unless_in(&digest.path, term.written))
        })
    }

    pub(super) fn missing_symbol(&self, at: usize) -> Option<Fault> {
        let is_path = |term: &Term| {
            self.names[at]
                .iter()
                .any(|named| named.path().is_some() && named.written.contains(term.written))
        };
        let mut terms = self.terms[at].iter().filter(|term| !is_path(term));
        terms.find_map(|term| {
            self.lost_everywhere(at, term)
                .or_else(|| self.lost_from_file(at, term))
                .or_else(|| self.announced_loss(at, term))
        })
    }
}
