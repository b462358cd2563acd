//! What a line spells as code does, and the code does not: routes, values, and the names of a list.

use crate::{
    base::{FindingKind, text::fold},
    repository::{
        Fault,
        examination::Examination,
        page::{
            Term,
            cues::{PLACEHOLDERS, SUPPOSED},
        },
        state::{Digest, quote},
    },
};

/// In bytes. Less may be a part of anything.
const SHORTEST: usize = 6;
/// How many of the lines that had a literal's rarest word are read.
const MOST_ROWS: usize = 200;

/// The words of a text that are joined from several, as `/api/users` or `gpt-4o`.
fn literals(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"_./:-".contains(c));
    let words = words.map(|word| word.trim_end_matches(['.', ':', '/', '-']));
    words.filter(|word| {
        word.len() >= SHORTEST
            && !word.starts_with('-')
            && !word.contains("://")
            && word[1..].contains(['.', '/', '-'])
    })
}

impl<'e> Examination<'e> {
    fn lost_literal(&self, at: usize, literal: &str) -> Option<Fault> {
        let (line, era, usage) = (&self.lines[at], self.era(at), &self.usage);
        let terms = self.vocabulary.terms_in(literal);
        let rarest = terms.iter().min_by_key(|term| usage.departed.rows_with(**term).len())?;
        // Outside a span it may be plain English, unless the code had it as a string of its own.
        let spellings = match line.spans.iter().any(|span| span.contains(literal)) {
            true => vec![literal.to_owned()],
            false => vec![format!("\"{literal}\""), format!("'{literal}'")],
        };
        let has = |id: &str, spelling: &str| {
            self.texts.get(id).is_some_and(|text| text.contains(spelling))
        };
        let (user, _) =
            usage.departed.rows_with(*rarest).take(MOST_ROWS).find(|(digest, row)| {
                terms.iter().all(|term| row.terms.contains(term) && digest.uses(*term))
                    && !digest.is_test()
                    && era.content(&digest.path, &self.layout) == Some(&digest.id)
                    && spellings.iter().any(|spelling| has(&digest.id, spelling))
            })?;
        let is_kept = |digest: &Digest| {
            terms.iter().all(|term| digest.mentions(*term)) && has(&digest.id, literal)
        };
        (!usage.present.digests.iter().any(is_kept)
            && !line.denies(literal)
            && !SUPPOSED.is_in(&line.beside(literal)))
        .then_some(())?;
        let loss =
            self.chronicle.ending_after(&user.path, Some(&user.id), |id| has(id, literal))?;
        Some(self.name_lost(at, literal, user, loss))
    }

    pub(super) fn missing_literal(&self, at: usize) -> Option<Fault> {
        let is_path = |literal: &&str| {
            self.names[at].iter().any(|named| {
                named.path().is_some() && literal.contains(named.written.trim_matches('/'))
            })
        };
        literals(self.lines[at].text)
            .filter(|literal| !is_path(literal))
            .find_map(|literal| self.lost_literal(at, literal))
    }

    /// The name with which an item or a row opens.
    fn defined_name(&self, at: usize) -> Option<&Term<'e>> {
        let (line, term) = (&self.lines[at], self.terms[at].first()?);
        (line.is_item()
            && term.is_name()
            && line.spells_out(term.written)
            && !line.before(term.written).contains(char::is_alphabetic))
        .then_some(term)
    }

    /// A name that no code has, in a list of names that it mostly does have.
    pub(super) fn stranger_in_list(&self, at: usize) -> Option<Fault> {
        let (line, term) = (&self.lines[at], self.defined_name(at)?);
        let is_known = |term: &&Term| self.usage.is_mentioned[term.id];
        let mut words =
            [Some(line), line.parent.map(|parent| &self.lines[parent])].into_iter().flatten();
        (!is_known(&term)
            && !self.is_in_plan(at)
            && !PLACEHOLDERS.is_in(&fold(term.written))
            && !words.any(|line| SUPPOSED.is_in(&line.worded)))
        .then_some(())?;
        let list = (0..self.lines.len()).filter(|other| self.lines[*other].parent == line.parent);
        let (known, unknown): (Vec<&Term>, Vec<&Term>) =
            list.filter_map(|other| self.defined_name(other)).partition(is_known);
        (known.len() >= unknown.len().max(2)).then_some(())?;
        let others: Vec<&str> = known.iter().take(4).map(|term| term.written).collect();
        let fault = self.fault(
            at,
            FindingKind::NameGone,
            format!("`{}` is nowhere in the code", term.written),
        );
        Some(fault.quoting(Some(quote(".", 1, &format!("has {}", others.join(", "))))))
    }
}
