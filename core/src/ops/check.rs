//! Looking through every file for what could be misread.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Problem, ProblemKind, Result},
    host::parallel,
    journal::{View, Workspace},
    ledger::verify,
    query::Inputs,
};

/// Look for damaged, misplaced and undated files, and verify the ledger
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct CheckRequest {
    /// Restore damaged ledger files from git, or set them aside
    #[cfg_attr(feature = "arguments", arg(long))]
    pub repair: bool,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Checked {
    /// False if any problem is damage.
    pub ok: bool,
    /// How many entries were read.
    pub entries: usize,
    /// How many ledger files were verified.
    pub ledger_files: usize,
    /// What `repair` did.
    pub repairs: Vec<String>,
    /// Damage first.
    pub problems: Vec<Problem>,
}

impl CheckRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Checked> {
        let host = inputs.host()?;
        let view = View::current(Workspace::open(host)?);
        let partitions: Vec<_> = view.catalog().partitions.iter().collect();
        let sources = view.sources(&partitions);
        let found = parallel::map(host, &sources, 16, |source| match view.entry(*source) {
            Ok(entry) => entry.map(|entry| entry.problems).unwrap_or_default(),
            Err(problem) => vec![problem],
        });
        let mut problems: Vec<Problem> =
            found.into_iter().flatten().chain(view.catalog().problems.iter().cloned()).collect();
        problems.extend(
            partitions
                .iter()
                .flat_map(|partition| partition.contents(host).problems.iter().cloned()),
        );
        problems.extend(view.workspace.untrusted_problems());
        let (mut ledger_files, mut repairs) = (0, Vec::new());
        for journal in &view.workspace.journals {
            if self.repair {
                repairs.append(&mut verify::repair(host, &journal.folder)?);
            }
            let mut findings = verify::verify(host, &journal.folder)?;
            ledger_files += findings.files;
            problems.append(&mut findings.problems);
            problems.append(&mut findings.secrets);
        }
        // The index may still hold what a damaged file once said, and would answer unlike a clone.
        if let Some(cache) = host
            .cache()
            .filter(|_| problems.iter().any(|problem| problem.kind == ProblemKind::DamagedLedger))
        {
            cache.discard();
        }
        problems.sort_by(|a, b| b.damage.cmp(&a.damage).then_with(|| a.cmp(b)));
        problems.dedup();
        Ok(Checked {
            ok: !problems.iter().any(|problem| problem.damage),
            entries: sources.len(),
            ledger_files,
            repairs,
            problems,
        })
    }
}
