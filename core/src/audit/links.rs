//! Links to entries that are gone or have been superseded.

use super::{
    Finding, FindingKind,
    document::{Document, Form, Reference},
};
use crate::{
    base::{Evidence, Result, path},
    journal::{Entry, Partition, View, refers_to},
    query::Query,
    time::{Bound, path_date},
};

/// How many lines around a link may name the entry that took its place.
const NEARBY: u32 = 2;

/// Whether a path is where an entry would be. `entries/YYYY/MM/DD/slug.md` is not.
fn is_entry_path(view: &View, path: &str) -> bool {
    let mut inner = view
        .workspace
        .journals
        .iter()
        .filter_map(|journal| Some((journal, path::below(&journal.folder, path)?)));
    view.workspace.is_inside(path)
        && inner.any(|(journal, inner)| {
            path_date::date_in(inner, false).is_some()
                || (!journal.folder.is_empty() && inner.contains(|c: char| c.is_ascii_digit()))
        })
}

pub(super) fn findings(view: &Query, documents: &[&Document]) -> Result<Vec<Finding>> {
    let mut findings = Vec::new();
    let mut linked: Vec<(&Document, u32, String)> = Vec::new();
    for document in documents {
        for Reference { line, target, form } in &document.references {
            // People write paths from the root as often as from the document.
            let mut paths = vec![document.resolve(target), target.clone()];
            paths.dedup();
            if !paths.iter().any(|path| is_entry_path(view, path)) {
                continue;
            }
            let exists = |path: &&String| {
                view.workspace.is_inside(path) && !matches!(view.read(path), Ok(None))
            };
            if let Some(path) = paths.iter().find(exists) {
                linked.push((document, *line, path.clone()));
            } else if *form != Form::Mention && !view.workspace.host.is_ignored(&paths[0]) {
                let message = format!("it links to {target}, and there is no such entry");
                findings.push(Finding::new(
                    FindingKind::MissingEntry,
                    document.quote(*line),
                    message,
                ));
            }
        }
    }
    if linked.is_empty() {
        return Ok(findings);
    }
    let successors = successors(view, &linked)?;
    for (document, line, path) in &linked {
        let replaces = |later: &&Entry| {
            later.path != *path && later.supersedes.iter().any(|old| refers_to(old, path))
        };
        let Some(later) = successors.iter().rfind(replaces) else { continue };
        let names_it = |reference: &Reference| {
            reference.line.abs_diff(*line) <= NEARBY
                && [document.resolve(&reference.target), reference.target.clone()]
                    .contains(&later.path)
        };
        let says_so = document.line(*line).to_lowercase().contains("supersede");
        if !says_so && !document.references.iter().any(names_it) {
            let named = later
                .text
                .lines()
                .position(|text| text.contains(path::file_name(path)))
                .unwrap_or(0);
            let evidence = vec![Evidence::new(&later.path, named as u32 + 1, &later.title)];
            let message = format!("it links to {path}, which {} supersedes", later.path);
            findings.push(
                Finding::new(FindingKind::SupersededEntry, document.quote(*line), message)
                    .because(evidence, later.date),
            );
        }
    }
    // A link's text is often its path again.
    findings.dedup();
    Ok(findings)
}

/// The entries that supersede another, from the oldest linked one on. The search index knows them.
fn successors(view: &Query, linked: &[(&Document, u32, String)]) -> Result<Vec<Entry>> {
    let is_linked = |partition: &&Partition| {
        linked.iter().any(|(_, _, path)| {
            partition.may_hold(path)
                && partition.contents(view.files()).files.iter().any(|file| file.path == *path)
        })
    };
    let starts = view
        .catalog()
        .partitions
        .iter()
        .filter(is_linked)
        .map(|partition| view.start_of(partition));
    let Some(earliest) = starts.min() else { return Ok(Vec::new()) };
    let since = earliest.map(Bound::from);
    let paths = view.inputs.superseding(view, since.as_ref())?;
    let mut holders = view.partitions_between(since.as_ref(), &view.moment.at);
    holders.retain(|partition| paths.iter().any(|path| partition.may_hold(path)));
    let mut sources = view.sources(&holders);
    sources.retain(|source| paths.iter().any(|path| path == source.path));
    let mut entries = view.load(&sources).entries;
    entries.retain(|entry| {
        view.moment
            .at
            .compare(&entry.partition, entry.start_of(&entry.records[0], view.workspace.zone))
            .is_le()
    });
    Ok(entries)
}
