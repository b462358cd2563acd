//! Full-text search: BM25 over the entries that count at a moment.

mod build;
mod corpus;
mod postings;
mod query;
mod rank;
mod snippet;
mod terms;

pub use self::snippet::Highlight;
pub(crate) use self::{corpus::Corpus, query::Query, rank::Statistics, terms::searchable};
