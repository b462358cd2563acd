//! Weighing the brief toward one task.

use std::cmp::Reverse;

use super::{
    budget::BriefSection,
    line::{BriefLine, quoted},
};
use crate::{
    base::{Arrange, Result},
    journal::{Filters, Selection},
    matcher::{Language, Lexicon, Term},
    query::Query,
    search::{Hit, Search, SearchQuery},
};

const MOST_HITS: usize = 6;

/// The entries of any age that have most of its words.
pub(crate) fn on_the_task(view: &Query, task: &str) -> Result<BriefSection> {
    let selection = Selection::of(&view.workspace, &Filters::default())?;
    let query = SearchQuery::parse(&task.replace(['"', '*'], " "))?;
    let search = Search { query, selection, limit: Some(MOST_HITS), at: view.moment.at.clone() };
    let hits = view.inputs.search(view, &search)?.hits;
    let least = hits.first().map_or(0.0, |best| best.score / 3.0);
    let line = |hit: &Hit| BriefLine::of_hit(quoted(&hit.text, 240), hit);
    let lines = hits
        .iter()
        .filter(|hit| hit.superseded_by.is_none() && hit.score >= least)
        .map(line)
        .collect();
    Ok(BriefSection {
        heading: "On this task".into(),
        noun: String::new(),
        command: String::new(),
        weight: 8,
        total: None,
        lines,
    })
}

/// Puts first in each section the lines that share most words with it.
pub(crate) fn reorder(sections: &mut [BriefSection], task: &str, language: Language) {
    let (mut lexicon, mut tokens) = (Lexicon::new(language), Vec::new());
    let mut terms_of = |text: &str| -> Vec<Term> {
        lexicon.read(&text.replace(['.', '_'], " "), &mut tokens);
        tokens.iter().filter(|token| token.is_content()).map(|token| token.term).collect()
    };
    let wanted = terms_of(task);
    for section in sections {
        let mut weighed: Vec<(usize, BriefLine)> = Vec::new();
        for line in section.lines.drain(..) {
            let own = terms_of(&line.said);
            weighed.push((wanted.iter().filter(|term| own.contains(term)).count(), line));
        }
        weighed.arrange_by_key(|(shared, _)| Reverse(*shared));
        section.lines.extend(weighed.into_iter().map(|(_, line)| line));
    }
}
