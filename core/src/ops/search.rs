//! Searching entries.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Problem, Result},
    journal::{Checkout, Clocks, Filters, Selection, Survey, View},
    query::Inputs,
    search::{Hit, Results, Search, SearchQuery},
    time::Timestamp,
};

/// Search entries for any of some words, best first
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct SearchRequest {
    /// Words, and phrases in double quotes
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
    /// For an earlier `known_at`, the commit from which each journal was read.
    pub commits: Vec<Checkout>,
    /// What the journal holds; given when nothing is found.
    pub survey: Option<Survey>,
    pub warnings: Vec<Problem>,
}

impl SearchRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Found> {
        let query = SearchQuery::parse(&self.query)?;
        let view = View::open(inputs.workspace()?, &self.clocks)?;
        let selection = Selection::of(&view.workspace, &self.filters)?;
        let search = Search { query, selection, limit: self.limit, at: view.moment.at.clone() };
        let Results { hits, statistics } = inputs.search(&view, &search)?;
        Ok(Found {
            at: view.at(),
            known_at: view.moment.known_at_or_now(),
            omitted: statistics.matches.saturating_sub(hits.len()),
            hits,
            commits: view.commits(),
            survey: statistics.survey,
            warnings: statistics.warnings,
        })
    }
}
