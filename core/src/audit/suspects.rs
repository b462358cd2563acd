//! The lines that a reader should check, from all that casts doubt on them.

use std::cmp::Reverse;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Finding, verdicts};
use crate::{
    base::{Arrange, Evidence, Excerpt},
    followup::judge::Matter,
};

/// A line whose subject has changed since it was written.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Suspect {
    /// Stays the same while the line's text does.
    pub id: String,
    pub path: String,
    pub line: u32,
    pub text: String,
    /// The commits, changed lines and entries that bear on it.
    pub excerpts: Vec<Excerpt>,
}

impl<'m> From<&'m Suspect> for Matter<'m> {
    fn from(suspect: &'m Suspect) -> Self {
        let Suspect { id, path, line, text, excerpts } = suspect;
        Self { id, place: (path, *line), text, excerpts }
    }
}

/// One reason to doubt a line.
pub(crate) struct Lead {
    pub place: Evidence,
    /// The log-odds that it is stale, in hundredths.
    pub odds: i32,
    pub excerpts: Vec<Excerpt>,
}

/// How much likelier a line is stale when both the repository and the journal doubt it.
const AGREEMENT: i32 = 50;
const MOST_EXCERPTS: usize = 8;

/// Most suspicious first, without the lines that have a finding.
pub(crate) fn ranked(mut leads: Vec<Lead>, findings: &[Finding]) -> Vec<Suspect> {
    leads.retain(|Lead { place, .. }| {
        !findings.iter().any(|finding| finding.line == place.line && finding.path == place.path)
    });
    leads.arrange_by(|a, b| {
        (&a.place.path, a.place.line, b.odds).cmp(&(&b.place.path, b.place.line, a.odds))
    });
    leads.dedup_by(|weaker, kept| {
        let is_same = weaker.place == kept.place;
        if is_same {
            kept.odds += AGREEMENT;
            kept.excerpts.truncate(MOST_EXCERPTS - weaker.excerpts.len().min(MOST_EXCERPTS / 2));
            kept.excerpts.extend(weaker.excerpts.drain(..).take(MOST_EXCERPTS / 2));
        }
        is_same
    });
    leads.arrange_by_key(|lead| Reverse(lead.odds));
    let suspect = |Lead { place, excerpts, .. }| {
        let (id, Evidence { path, line, text }) = (verdicts::id_of(&place), place);
        Suspect { id, path, line, text, excerpts }
    };
    leads.into_iter().map(suspect).collect()
}
