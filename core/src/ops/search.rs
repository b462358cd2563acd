//! Searching entries and facts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Problem, Result, within_limit},
    fact::Fact,
    journal::{Checkout, Clocks, Filters, Selection, Survey},
    ledger::Space,
    query::{Inputs, Query},
    search::{Hit, Results, Search, SearchQuery},
    time::Timestamp,
};

/// Search entries for any of some words, best first, and facts for all of them
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct SearchRequest {
    /// Words, starts of words such as migr*, and phrases in double quotes
    pub query: String,
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub filters: Filters,
    /// The most hits to give; 0 for all
    #[cfg_attr(feature = "arguments", arg(short = 'n', long))]
    pub limit: Option<usize>,
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub clocks: Clocks,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Found {
    pub at: Timestamp,
    pub known_at: Timestamp,
    /// One for each entry.
    pub hits: Vec<Hit>,
    /// How many more the limit left out.
    pub omitted: usize,
    /// By key, the facts that hold and have every word in their key or value. None with a filter.
    pub facts: Vec<Fact>,
    /// Whether the limit left some out.
    pub more_facts: bool,
    /// For an earlier `known_at`, the commit from which each journal was read.
    pub commits: Vec<Checkout>,
    /// What the journal holds; given when nothing is found.
    pub survey: Option<Survey>,
    pub warnings: Vec<Problem>,
}

impl SearchRequest {
    /// At most one more than the limit.
    fn facts(&self, view: &Query, query: &SearchQuery) -> Result<Vec<Fact>> {
        if self.filters != Filters::default() {
            return Ok(Vec::new());
        }
        let ledger = view.facts()?;
        let mut facts = Vec::new();
        for key in ledger.keys_with_words(&query.word_starts())? {
            let fact = Fact::at(key, &ledger.records(Space::Facts, key)?, view.at());
            facts.extend(
                fact.filter(|fact| query.is_all_in(&format!("{key} {}", fact.value.plain()))),
            );
            if within_limit(facts.len(), self.limit) < facts.len() {
                break;
            }
        }
        Ok(facts)
    }

    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Found> {
        let query = SearchQuery::parse(&self.query)?;
        let view = Query::open(inputs, &self.clocks)?;
        let selection = Selection::of(&view.workspace, &self.filters)?;
        let search = Search { query, selection, limit: self.limit, at: view.moment.at.clone() };
        let Results { hits, statistics } = inputs.search(&view, &search)?;
        let mut facts = self.facts(&view, &search.query)?;
        let shown = within_limit(facts.len(), self.limit);
        let more_facts = !facts.split_off(shown).is_empty();
        Ok(Found {
            facts,
            more_facts,
            at: view.at(),
            known_at: view.moment.known_at_or_now(),
            omitted: statistics.matches.saturating_sub(hits.len()),
            hits,
            commits: view.commits()?,
            survey: statistics.survey,
            warnings: statistics.warnings,
        })
    }
}
