//! A frozen view, for programs that ask many questions and can do without later writes.

use std::sync::Arc;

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
    pub const OPERATIONS: &[&str] = &["get_fact", "list_facts", "search"];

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
        if !Self::OPERATIONS.contains(&name) {
            return Err(Error::new(Code::Usage, format!("a snapshot cannot answer `{name}`")));
        }
        cache::retrying(self.0.unfrozen().0, || super::answer_by_name(&self.0, name, request))
    }
}
