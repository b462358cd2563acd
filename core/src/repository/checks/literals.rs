//! Routes and values that the code once spelled as a line does.

use crate::repository::{Fault, examination::Examination, page::cues::SUPPOSED, state::Digest};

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

fn quoted(text: &str) -> Vec<String> {
    vec![format!("\"{text}\""), format!("'{text}'")]
}

impl Examination<'_> {
    fn lost_literal(&self, at: usize, literal: &str) -> Option<Fault> {
        let (line, era, usage) = (&self.lines[at], self.era(at), &self.usage);
        let terms = self.vocabulary.terms_in(literal);
        let rarest = terms.iter().min_by_key(|term| usage.departed.rows_with(**term).len())?;
        // Outside a span it may be plain English, unless the code had it as a string of its own.
        let spellings = match line.spans.iter().any(|span| span.contains(literal)) {
            true => vec![literal.to_owned()],
            false
                if literal.contains(|c: char| c.is_ascii_digit())
                    || literal.matches('-').count() > 1 =>
            {
                quoted(literal)
            }
            false => return None,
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
        // A route may be joined from a prefix and its end, or be the path of a file.
        let end = literal.rfind('/').filter(|_| literal.starts_with('/')).map(|at| &literal[at..]);
        let (needed, forms) = match end {
            Some(end) => {
                (self.vocabulary.terms_in(end), [quoted(end), vec![literal.to_owned()]].concat())
            }
            None => (terms, vec![literal.to_owned()]),
        };
        let is_kept = |digest: &Digest| {
            digest.path.contains(literal)
                || needed.iter().all(|term| digest.mentions(*term))
                    && forms.iter().any(|form| has(&digest.id, form))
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
}
