//! Facts that can no longer be trusted: contested ones, and those whose source has changed.

use rustc_hash::FxHashMap;

use super::{Finding, FindingKind};
use crate::{
    base::{Evidence, Json, Result},
    fact::Fact,
    host::Files,
    journal::{View, source_path},
    ledger::{self, Ledger, Record, Space},
};

/// A record's line in the ledger.
pub(super) fn cite(view: &View, key: &str, record: &Record) -> Evidence {
    let text = match record.value {
        Some(value) => format!("{key} = {}", Json::stored(value).plain()),
        None => format!("{key} was retracted"),
    };
    let journal = &view.workspace.journals[0].folder;
    let mut files = view.workspace.trusted_journals().map(|journal| record.path(&journal.folder));
    let is_in = |files: &dyn Files, file: &str| files.has_file(file).unwrap_or(false);
    // A row of an import may have another stamp than the one that names its file.
    if let Some(file) =
        files.find(|file| is_in(view.workspace.host, file) || is_in(view.files(), file))
    {
        Evidence::new(&file, record.position + 2, &text)
    } else {
        Evidence::new(&ledger::folder_of(journal), 1, &format!("{text} (record {})", record.id()))
    }
}

pub(super) fn findings(view: &View, ledger: &Ledger, most: usize) -> Result<Vec<Finding>> {
    let workspace = &view.workspace;
    let suspect = |key: &str, records: &[Record]| {
        Fact::at(key, records, view.at())
            .filter(|fact| fact.contested || fact.source_hash.is_some())
    };
    let suspects: Vec<Fact> = if most == usize::MAX {
        ledger.collect(workspace.host, (Space::Facts, ""), |key, records, found| {
            found.extend(suspect(key, records))
        })?
    } else {
        ledger
            .first(Space::Facts, most, |key, records| Some(suspect(key, records)))?
            .into_iter()
            .flatten()
            .collect()
    };

    let mut hashes: FxHashMap<String, Option<String>> = FxHashMap::default();
    let mut findings = Vec::new();
    for fact in suspects {
        let key = &fact.key;
        let source = source_path(fact.source.as_deref().unwrap_or_default());
        // A value that has been replaced since says nothing about its source as it is now.
        let is_current = fact.valid_to.is_none_or(|to| to > view.moment.known_at_or_now());
        let changed = fact.source_hash.as_ref().filter(|_| is_current).and_then(|then| {
            let now =
                hashes.entry(source.clone()).or_insert_with(|| workspace.source_hash(&source));
            match now {
                Some(now) => (now != then && !workspace.is_pointer(&source))
                    .then(|| format!("Its hash was {then}, and is {now}.")),
                // A clone or an old commit lacks a file that git ignores, and may lack an uncommitted one.
                None if workspace.past.is_some() || workspace.host.is_ignored(&source) => None,
                None => Some("The file is gone.".to_owned()),
            }
        });
        if changed.is_none() && !fact.contested {
            continue;
        }
        let records = ledger.records(Space::Facts, key)?;
        let cited =
            |id: &String| Some(cite(view, key, records.iter().find(|record| record.id() == *id)?));
        let Some(place) = cited(&fact.id) else { continue };
        let day = Some(workspace.zone.day_of(fact.recorded_at));
        if fact.contested {
            let message = format!(
                "the fact `{key}` is contested: two writers set it without seeing each other"
            );
            let rivals = fact.rivals.iter().filter_map(|rival| cited(&rival.id)).collect();
            findings.push(
                Finding::new(FindingKind::ContestedFact, place.clone(), message)
                    .because(rivals, day),
            );
        }
        if let Some(change) = changed {
            let message =
                format!("the source of the fact `{key}` has changed since it was recorded");
            let evidence = vec![Evidence::new(&source, 1, &change)];
            findings.push(
                Finding::new(FindingKind::SourceChanged, place, message).because(evidence, None),
            );
        }
    }
    Ok(findings)
}
