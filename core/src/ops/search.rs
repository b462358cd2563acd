//! Searching entries.

use std::borrow::Cow;

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Checkout, Highlight, Result, Timestamp,
    bundle::witness::Witness,
    host::{Files, Host},
    limits,
    moment::{Clocks, Moment},
    problem::Problem,
    search::{Corpus, Query, Statistics, searchable},
    selection::{Filters, Selection, Survey},
    text,
    view::View,
};

/// Search entries for any of some words, best first
#[derive(Debug, Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SearchRequest {
    /// Words, and phrases in double quotes
    pub query: String,
    #[command(flatten)]
    #[serde(flatten)]
    pub filters: Filters,
    /// The most hits to give; 0 for all
    #[arg(short = 'n', long)]
    pub limit: Option<usize>,
    #[command(flatten)]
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

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Hit {
    pub path: String,
    /// The line that has the most of the query.
    pub line: u32,
    pub text: String,
    pub highlights: Vec<Highlight>,
    pub score: f64,
    pub title: String,
    pub date: Option<NaiveDate>,
    /// How long before `at` it was written, in words.
    pub age: String,
    pub partition: String,
    pub kind: String,
    pub journal: String,
    /// The latest entry that replaces this one.
    pub superseded_by: Option<String>,
}

/// A file's text as it was indexed; empty if it can no longer be read.
pub(crate) fn searched_text(files: &dyn Files, path: &str) -> String {
    let bytes = files.read(path, limits::ENTRY).ok().flatten().unwrap_or_default();
    searchable(&text::normalize_lines(&crate::entry::text_of(&bytes))).into_owned()
}

impl Found {
    pub(crate) fn new(
        moment: &Moment,
        hits: Vec<Hit>,
        statistics: Statistics,
        commits: Vec<Checkout>,
    ) -> Self {
        let Statistics { matches, warnings, survey, .. } = statistics;
        Self {
            at: moment.at.instant,
            known_at: moment.known_at_or_now(),
            omitted: matches.saturating_sub(hits.len()),
            hits,
            commits,
            survey,
            warnings,
        }
    }
}

impl SearchRequest {
    pub(super) fn answer(&self, host: &dyn Host) -> Result<Found> {
        let query = Query::parse(&self.query)?;
        let view = View::open(host, &self.clocks)?;
        let selection = Selection::of(&view.workspace, &self.filters)?;
        let given = host.testimony().and_then(|testimony| testimony.search.as_ref());
        let texts = |_, path: &str| Cow::Owned(searched_text(view.files(), path));

        // Later entries are read too, since one of them may supersede a hit.
        let corpus = Witness::unobserved(host, || {
            Corpus::open(&view, &view.shelves_between(selection.since(), &view.moment.at))
        })?;
        let mut ranking = Witness::unobserved(host, || {
            corpus.rank(host, (&query, self.limit), (&selection, &view.moment.at), &texts, given)
        })?;
        let hits = ranking.hits(host, &texts)?;
        if given.is_none() {
            ranking.statistics.warnings.clone_from(&corpus.warnings);
            ranking.statistics.survey = hits.is_empty().then(|| Survey::of(&view));
        }
        host.witness().inspect(|witness| witness.note_search(&ranking.statistics));
        Ok(Found::new(&view.moment, hits, ranking.statistics, view.commits()))
    }
}
