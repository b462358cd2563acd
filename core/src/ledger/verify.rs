//! Reading every ledger file in full, and repairing the damaged ones.

use rustc_hash::FxHashSet;

pub(crate) use super::listing::paths;
use super::{
    file::{self, EXTENSION},
    folder_of,
    listing::{self, SET_ASIDE},
    record::FileId,
};
use crate::{
    base::{Code, ContentHash, Problem, ProblemKind, Result, limits, path},
    host::{Access, Files, Host, Tree, parallel, recent_commits},
};

#[derive(Default)]
pub(crate) struct Findings {
    pub files: usize,
    pub problems: Vec<Problem>,
    /// The files that records name and that are nowhere.
    missing: Vec<FileId>,
}

/// The files that a file's records name as their predecessors, with the line that names each.
fn predecessors(path: &str, content: &[u8]) -> Result<Vec<(FileId, u32)>> {
    let file = file::verify(path, content)?;
    let mut named = Vec::new();
    for position in 0..file.lines.len() {
        named.extend(file.line(position)?.after.into_iter().map(|id| (id, position as u32 + 2)));
    }
    Ok(named)
}

pub(crate) fn verify(host: &dyn Host, journal: &str) -> Result<Findings> {
    let ledger = folder_of(journal);
    let paths = paths(host, &ledger)?;
    let set_aside = listing::names(host, &path::join(&ledger, SET_ASIDE))?;
    let mut accounted: FxHashSet<FileId> =
        paths.iter().chain(&set_aside).filter_map(|path| file::id_in(path)).collect();
    let read = parallel::map(host, &paths, 64, |path| {
        predecessors(path, &host.read(path, limits::BULK)?.unwrap_or_default())
    });
    let mut findings = Findings { files: paths.len(), ..Findings::default() };
    for (path, named) in paths.iter().zip(read) {
        let mut report = |kind, line, message: String| {
            findings.problems.push(Problem::new(kind, path, line, message))
        };
        match named {
            Ok(named) => {
                for (id, line) in named.into_iter().filter(|(id, _)| accounted.insert(*id)) {
                    report(
                        ProblemKind::MissingRecord,
                        line,
                        format!("follows the record {id}, whose file is gone"),
                    );
                    findings.missing.push(id);
                }
            }
            Err(error) if error.code == Code::DamagedLedger => {
                report(ProblemKind::DamagedLedger, 1, format!("is damaged: {}", error.cause));
            }
            Err(error) => report(ProblemKind::Unreadable, 1, error.cause),
        }
    }
    Ok(findings)
}

/// Restores each damaged or missing file from git, or else sets it aside. Says what it did.
pub(crate) fn repair(host: &dyn Host, journal: &str) -> Result<Vec<String>> {
    let ledger = folder_of(journal);
    if verify(host, journal)?.problems.is_empty() {
        return Ok(Vec::new());
    }
    let _lock = host.lock(&ledger, Access::Write)?;
    let history = host.history(journal).ok().flatten();
    let commits: Vec<String> =
        history.iter().flat_map(|history| recent_commits(history.as_ref())).collect();
    let trees = || commits.iter().filter_map(|commit| history.as_ref()?.tree(commit).ok());
    let good_copy = |tree: &dyn Files, path: &str| {
        tree.read(path, limits::BULK).ok()?.filter(|content| predecessors(path, content).is_ok())
    };
    let aside = |name: &str| path::join(&path::join(&ledger, SET_ASIDE), name);

    let mut done = Vec::new();
    for Problem { path, kind, .. } in verify(host, journal)?.problems {
        if kind == ProblemKind::MissingRecord {
            continue;
        }
        if let Some(content) = trees().find_map(|tree| good_copy(tree.as_ref(), &path)) {
            host.replace(&path, &content)?;
            done.push(format!("restored {path} from git"));
        } else if kind == ProblemKind::DamagedLedger {
            let content = host.read(&path, limits::BULK)?.unwrap_or_default();
            let mut target = aside(path::file_name(&path));
            if !host.create(&target, &content)? {
                target =
                    aside(&format!("{}-{}", ContentHash::of(&content), path::file_name(&path)));
                host.create(&target, &content)?;
            }
            host.remove(&path)?;
            done.push(format!("set {path} aside as {target}; its records no longer count"));
        }
    }
    // A restored file can name another that is gone.
    while let missing @ [_, ..] = &verify(host, journal)?.missing[..] {
        for id in missing {
            let in_tree = |tree: Tree| {
                let path = paths(tree.as_ref(), &ledger)
                    .ok()?
                    .into_iter()
                    .find(|path| file::id_in(path) == Some(*id))?;
                Some((good_copy(tree.as_ref(), &path)?, path))
            };
            if let Some((content, path)) = trees().find_map(in_tree) {
                host.replace(&path, &content)?;
                done.push(format!("restored {path} from git"));
            } else {
                let note = aside(&format!("missing-{id}{EXTENSION}"));
                host.create(&note, b"")?;
                done.push(format!("git has no copy of the record {id}; {note} notes the loss"));
            }
        }
    }
    Ok(done)
}
