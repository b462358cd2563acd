//! A frozen view, for programs that ask many questions and can do without later writes.

use std::sync::Arc;

use super::{
    dispatch::{AsJson, Form, Operation, asked},
    fact_read::{GetFactRequest, ListFactsRequest},
    search::SearchRequest,
};
use crate::{
    base::{Code, Error, Result},
    cache,
    host::Host,
    journal::Settings,
    redaction::{self, Masking},
    replay::Frozen,
    time::Timestamp,
};

/// The facts and entries as they were when it was taken, held in memory. That moment is its "now".
pub struct Snapshot(Frozen);

impl Snapshot {
    pub const OPERATIONS: &[&str] =
        &[GetFactRequest::NAME, ListFactsRequest::NAME, SearchRequest::NAME];

    pub fn new(host: Arc<dyn Host + Send>) -> Result<Self> {
        let forbidden = redaction::in_force(&*host, &Settings::read(&*host, &*host)?)?;
        let host: Arc<dyn Host + Send> = Arc::new(Masking::new(host, forbidden));
        cache::retrying(&*host, || Frozen::new(&host)).map(Self)
    }

    pub fn taken_at(&self) -> Timestamp {
        self.0.now
    }

    /// Runs an operation by name, from JSON to JSON.
    pub fn call(&self, name: &str, request: &str) -> Result<String> {
        self.call_as::<AsJson>(name, request)
    }

    pub fn call_as<F: Form>(&self, name: &str, request: &str) -> Result<F::Answer> {
        let inputs = &self.0;
        cache::retrying(inputs.unfrozen().0, || match name {
            GetFactRequest::NAME => F::of(asked::<GetFactRequest>(request)?.answer(inputs)?),
            ListFactsRequest::NAME => F::of(asked::<ListFactsRequest>(request)?.answer(inputs)?),
            SearchRequest::NAME => F::of(asked::<SearchRequest>(request)?.answer(inputs)?),
            _ => Err(Error::new(Code::Usage, format!("a snapshot cannot answer `{name}`"))),
        })
    }
}
