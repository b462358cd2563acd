//! Letting a project use the places outside it that its settings and links name.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{base::Result, journal::Settings, query::Inputs};

/// Allow this project the journals and documents that it names outside its repository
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
    pub revoked: bool,
}

impl TrustRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Trusted> {
        let host = inputs.host()?;
        if self.revoke {
            return Ok(Trusted { paths: host.trust(None)?, revoked: true });
        }
        let mut paths = Vec::new();
        // The settings may be a link, their journal lie outside, and its ledger be a link again.
        for _ in 0..3 {
            let untrusted = Settings::read(host, host)?.untrusted;
            if !untrusted.is_empty() {
                paths.append(&mut host.trust(Some(&untrusted))?);
            }
        }
        Ok(Trusted { paths, revoked: false })
    }
}
