//! Full-text search: BM25 over the entries that count at a moment.

mod build;
mod hit;
mod index;
mod postings;
mod query;
mod rank;
mod resident;
mod snippet;
mod terms;

pub use self::{hit::Hit, snippet::Highlight};
pub(crate) use self::{
    hit::{Results, searched_text},
    index::WordIndex,
    query::SearchQuery,
    rank::{Search, Statistics},
};
