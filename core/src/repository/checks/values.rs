//! Settings that had a line's value when it was written, and have another now.

use crate::{
    base::{FindingKind, text::shorten},
    repository::{
        Fault,
        examination::Examination,
        page::{Term, parts_of},
        state::{Digest, Row, quote},
    },
};

/// Say little about which setting is meant.
const VAGUE: &[&str] = &["default", "max", "min", "is", "ms", "seconds", "count", "num"];

/// What stands before a value in a line such as `timeout: 30`, and the last name in that.
fn assigned<'t>(text: &'t str, value: &str) -> Option<(&'t str, &'t str)> {
    text.match_indices(value).find_map(|(at, _)| {
        let (lead, rest) = (&text[..at], &text[at + value.len()..]);
        let bare = lead.trim_end_matches(['"', '\'', ' ']);
        let is_assignment = bare.ends_with([':', '=', '>']) || ["EXPOSE", "listen"].contains(&bare)
            // As in Gradle's `versionCode 40`.
            || bare.chars().all(char::is_alphabetic) && parts_of(bare).nth(1).is_some();
        let quote = lead.chars().next_back().filter(|last| matches!(last, '"' | '\''));
        let is_literal = value.starts_with(|c: char| c.is_ascii_digit())
            || ["true", "false"].contains(&&*value.to_lowercase());
        let is_whole = match quote {
            Some(quote) => rest.starts_with(quote),
            None => {
                rest.is_empty() && (is_literal || lead.ends_with(": "))
                    || is_literal && rest.starts_with([',', ';', ' ', '<', ')'])
            }
        };
        let owner = bare.split([':', '=']).next()?;
        let name = owner
            .split(|c: char| !c.is_ascii_alphanumeric() && !"_-".contains(c))
            .rfind(|word| !word.is_empty())?;
        (is_assignment && is_whole && lead.len() < 80).then_some((lead, name))
    })
}

/// The name and the number of `LIMIT = 1_000`, or of `LIMIT: u32 = 1000; // Per day`.
fn definition(text: &str) -> Option<(&str, f64)> {
    let (name, value) = text.split_once(" = ")?;
    let value = value.split([';', '#']).next()?.split("//").next()?;
    Some((name.split(':').next()?, value.trim().replace('_', "").parse().ok()?))
}

impl Examination<'_> {
    fn changed_in(&self, at: usize, value: &Term, (digest, row): (&Digest, &Row)) -> Option<Fault> {
        let (path, line) = (&digest.path, &self.lines[at]);
        // In a command, a version is an example.
        (!value.written.contains('.') || self.commands(at).is_empty()).then_some(())?;
        let (old, new) =
            (self.texts.get(&digest.id)?, self.texts.get(self.layout.files.get(path)?)?);
        let (lead, name) =
            assigned(old.lines().nth(row.number as usize - 1)?.trim(), value.written)?;
        let is_said = |word: &str| {
            self.vocabulary
                .id(word)
                .is_some_and(|id| self.terms[at].iter().any(|term| term.id == id))
        };
        let mut telling =
            parts_of(name).filter(|part| !VAGUE.contains(&&*part.to_lowercase())).peekable();
        let is_named = is_said(name) || telling.peek().is_some() && telling.all(is_said);
        let is_rare = value.written.len() >= 4
            && value.written.contains(|c: char| c.is_ascii_digit())
            && self.usage.now.files[value.id] == 0;
        (is_named || is_rare).then_some(())?;
        let alike = |text| {
            str::lines(text)
                .map(str::trim)
                .zip(1..)
                .filter(|(other, _)| other.starts_with(lead))
                .collect::<Vec<_>>()
        };
        let ([_], [(now, number)]) = (&alike(&old)[..], &alike(&new)[..]) else { return None };
        let current = now[lead.len()..].split(['"', '\'', ',', ';', ' ', '<', ')']).next()?;
        let is_same_sort = current.starts_with(|c: char| c.is_ascii_digit()) == value.is_number();
        let is_news = !current.is_empty()
            && !current.contains(['(', '$', '{'])
            && !line.text.contains(current)
            || current.len() < 3 && !is_said(current) && !current.is_empty();
        (is_same_sort && is_news).then_some(())?;
        let has_old = |id: &str| {
            self.texts
                .get(id)
                .is_some_and(|text| text.contains(&format!("{lead}{}", value.written)))
        };
        let proof = quote(path, *number, now);
        let current = if proof.text.contains(current) {
            shorten(current, 60)
        } else {
            "another value".into()
        };
        let message = format!("`{name}` in {path} is {current}, no longer {}", value.written);
        let fault = self.fault(at, FindingKind::OtherValue, message).quoting(Some(proof));
        Some(
            fault
                .by(self.chronicle.ending(path, has_old))
                .unless_in(path, &format!("{lead}{}", value.written)),
        )
    }

    /// A constant that the line spells out with a number, and that the code's one definition gives another.
    pub(super) fn misstated_constant(&self, at: usize) -> Option<Fault> {
        self.lines[at].spans.iter().find_map(|span| {
            let (name, said) = definition(span)?;
            let term = self.terms[at].iter().find(|term| term.written == name && term.is_name())?;
            let rows =
                self.usage.present.rows_with(term.exact).filter(|(digest, _)| !digest.is_test());
            let mut definitions = rows.take(40).filter_map(|(digest, row)| {
                let text = self.texts.get(&digest.id)?;
                let line = text.lines().nth(row.number as usize - 1)?;
                let (_, value) =
                    definition(&line[line.find(name)?..]).filter(|(own, _)| *own == name)?;
                Some((value, quote(&digest.path, row.number, line)))
            });
            let (value, proof) = definitions.next().filter(|_| definitions.next().is_none())?;
            (value != said).then_some(())?;
            let message = format!("`{name}` in {} is {value}, not {said}", proof.path);
            let fault =
                self.fault(at, FindingKind::OtherValue, message).unless_in(&proof.path, span);
            Some(fault.quoting(Some(proof)))
        })
    }

    pub(super) fn changed_value(&self, at: usize) -> Option<Fault> {
        let (era, terms) = (self.era(at), &self.terms[at]);
        let is_value = |term: &&Term| {
            let ends_span = |span: &&str| {
                span.trim_end_matches(['"', '\'']).ends_with(term.written) && !span.contains('/')
            };
            term.is_number() || self.lines[at].spans.iter().any(ends_span)
        };
        terms.iter().filter(is_value).find_map(|value| {
            let rows = self.usage.departed.rows_with(value.id).filter(|(digest, row)| {
                let has_more =
                    terms.iter().any(|term| term.id != value.id && row.terms.contains(&term.id));
                !digest.is_test()
                    && (has_more || self.usage.now.files[value.id] == 0)
                    && era.content(&digest.path, &self.layout) == Some(&digest.id)
            });
            rows.take(40).find_map(|row| self.changed_in(at, value, row))
        })
    }
}
