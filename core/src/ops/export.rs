//! Making a bundle of the whole project.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::Result,
    host::{Host, Output},
    journal::Workspace,
    query::Inputs,
    redaction, replay,
    time::{Edge, When},
};

/// Bundle the entries and the ledger into one file that opens without git
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ExportRequest {
    /// Where to write it (default: give it in the answer)
    pub file: Option<String>,
    /// Add the committed versions, for `known_at`. They hold text that has since been deleted
    #[cfg_attr(feature = "arguments", arg(long))]
    pub history: bool,
    /// Only the files with entries from this time on
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TIME"))]
    pub since: Option<When>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Exported {
    /// How many files it leaves out because git ignores them. A file that git would not commit has them.
    pub ignored: usize,
    /// How many files it holds as they are now, ledger files included.
    pub files: usize,
    /// How many committed versions of files it holds.
    pub versions: usize,
    pub path: Option<String>,
    /// The bundle as text, unless it was written to `path`.
    pub bundle: Option<String>,
}

impl ExportRequest {
    fn write(&self, host: &dyn Host, output: &mut Output) -> Result<Exported> {
        let since = self
            .since
            .as_ref()
            .map(|since| Workspace::open(host)?.bound(since, Edge::Start))
            .transpose()?;
        let is_private = self.file.as_ref().is_some_and(|file| !replay::would_commit(host, file));
        let coverage = replay::Coverage { history: self.history, ignored: is_private, since };
        let (bundle, ignored) = replay::write_bundle(host, &coverage, output)?;
        Ok(Exported {
            ignored,
            files: bundle.files.len(),
            versions: bundle.repositories.iter().map(|repository| repository.versions.len()).sum(),
            path: self.file.clone(),
            bundle: None,
        })
    }

    /// Writes the answer's `bundle` as it is made.
    pub fn stream(&self, host: &dyn Host, output: &mut Output) -> Result<Exported> {
        redaction::respecting(host, |host| self.write(host, output))
    }

    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Exported> {
        let (host, mut text, mut exported) = (inputs.host()?, String::new(), None);
        let mut write =
            |output: &mut Output| self.write(host, output).map(|all| exported = Some(all));
        match &self.file {
            Some(file) => {
                replay::check_replaceable(host, file, "bundle")?;
                host.replace_in_parts(file, &mut write)
            }
            None => write(&mut |part| {
                text += part;
                Ok(())
            }),
        }?;
        let exported = exported.expect("it was written");
        Ok(Exported { bundle: self.file.is_none().then_some(text), ..exported })
    }
}
