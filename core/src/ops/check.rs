//! Looking through every file for what could be misread.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Arrange, Forbidden, Problem, ProblemKind, Result, limits, secret},
    host::{Access, Host, parallel},
    journal::{Settings, View, Workspace},
    ledger::{self, shared, verify},
    query::Inputs,
    redaction::{self, Masking},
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

fn secrets_in(host: &dyn Host, file: &str, forbidden: &Forbidden) -> Vec<Problem> {
    let content = host.read(file, limits::BULK).ok().flatten().unwrap_or_default();
    let text = String::from_utf8_lossy(&content);
    let credentials = secret::find(&text)
        .into_iter()
        .map(|found| (found.span.start, format!("seems to hold {}", found.kind)));
    // A time or the name of a field may match, and is no leak.
    let is_back = forbidden.is_in(&content)
        && redaction::redacted(file, content.clone(), forbidden) != content;
    let redacted = forbidden
        .offsets_in(text.as_bytes())
        .filter(|_| is_back)
        .map(|offset| (offset, "holds text that was redacted".to_owned()));
    let mut found: Vec<(usize, String)> = credentials.chain(redacted).collect();
    found.arrange();
    found.dedup_by_key(|(offset, _)| *offset);
    let lines = redaction::lines_at(text.as_bytes(), found.iter().map(|(offset, _)| *offset));
    let problem = |(line, (_, what)): (u32, &(usize, String))| {
        let message = format!("{what}, which answers mask; `entry redact --found` removes it");
        Problem::new(ProblemKind::Secret, file, line, message)
    };
    lines.zip(&found).map(problem).collect()
}

impl CheckRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Checked> {
        let unmasked = inputs.host()?;
        let (settings, mut repairs) = (Settings::read(unmasked, unmasked)?, Vec::new());
        for journal in settings.trusted_journals().filter(|_| self.repair) {
            repairs.append(&mut redaction::repair(unmasked, &journal.folder)?);
        }
        let forbidden = redaction::in_force(unmasked, &settings)?;
        let host: &dyn Host = &Masking::new(unmasked, forbidden.clone());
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
        let mut ledger_files = 0;
        for journal in &view.workspace.journals {
            if self.repair {
                repairs.append(&mut verify::repair(host, &journal.folder)?);
            }
            let mut findings = verify::verify(host, &journal.folder)?;
            ledger_files += findings.files;
            problems.append(&mut findings.problems);
            problems.append(&mut shared::verify(
                host,
                &journal.folder,
                self.repair.then_some(&mut repairs),
            )?);
            let files = redaction::journal_files(host, &journal.folder).unwrap_or_default();
            for file in files.iter().filter(|file| redaction::is_unfinished(file)) {
                if self.repair {
                    let _lock = host.lock(&ledger::folder_of(&journal.folder), Access::Write)?;
                    repairs.extend(
                        host.remove(file)
                            .ok()
                            .map(|()| format!("removed {file}, an unfinished write")),
                    );
                } else {
                    let message =
                        "is left from a write that was killed; `entry check --repair` removes it";
                    problems.push(Problem::new(ProblemKind::Unfinished, file, 1, message));
                }
            }
            let secrets =
                parallel::map(host, &files, 64, |file| secrets_in(unmasked, file, &forbidden));
            problems.extend(secrets.into_iter().flatten());
        }
        // The index may still hold what a damaged file once said, and would answer unlike a clone.
        if let Some(cache) = host
            .cache()
            .filter(|_| problems.iter().any(|problem| problem.kind == ProblemKind::DamagedLedger))
        {
            cache.discard();
        }
        problems.arrange_by(|a, b| b.damage.cmp(&a.damage).then_with(|| a.cmp(b)));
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
