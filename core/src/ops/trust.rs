//! Letting a project use the places outside it that its settings and links name.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{base::Result, journal::Settings, query::Inputs};

/// Allow this project the journals and documents that it names outside its repository, and its remote
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct TrustRequest {
    /// Take back all that was allowed
    #[cfg_attr(feature = "arguments", arg(long))]
    pub revoke: bool,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Trusted {
    /// The places that are now allowed and were not before, with links resolved.
    pub paths: Vec<String>,
    /// The same for the addresses of the remote.
    pub remotes: Vec<String>,
    pub revoked: bool,
}

impl TrustRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Trusted> {
        let host = inputs.host()?;
        if self.revoke {
            return Ok(Trusted { paths: host.trust(None)?, remotes: Vec::new(), revoked: true });
        }
        let mut paths = Vec::new();
        // The settings may be a link, their journal lie outside, and its ledger be a link again.
        for _ in 0..3 {
            let untrusted = Settings::read(host, host)?.untrusted;
            if !untrusted.is_empty() {
                paths.append(&mut host.trust(Some(&untrusted))?);
            }
        }
        let (settings, mut remotes) = (Settings::read(host, host)?, Vec::new());
        if let Some(name) = &settings.config.remote {
            for journal in settings.trusted_journals() {
                remotes.append(&mut host.trust_remote(&journal.folder, name)?);
            }
        }
        Ok(Trusted { paths, remotes, revoked: false })
    }
}
