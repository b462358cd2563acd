//! Exchanging marks with the other clones.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{base::Result, journal::Workspace, ledger::shared::Exchange, query::Inputs};

/// Fetch the marks of other clones from the remote in entry.toml, and send those made here
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct SyncRequest {}

#[derive(Debug, Clone, Default, Serialize, JsonSchema)]
pub struct Synced {
    /// Null if entry.toml names none, so that nothing was done.
    pub remote: Option<String>,
    /// How many writes came, and how many went.
    pub received: usize,
    pub sent: usize,
}

impl SyncRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Synced> {
        let host = inputs.host()?;
        let workspace = Workspace::open(host)?;
        let mut synced = Synced { remote: workspace.config.remote.clone(), ..Synced::default() };
        for journal in workspace.trusted_journals() {
            if let Some(mut exchange) = Exchange::open(host, &workspace, &journal.folder)? {
                exchange.fetch()?;
                exchange.send()?;
                synced.received += exchange.received;
                synced.sent += exchange.sent;
            }
        }
        Ok(synced)
    }
}
