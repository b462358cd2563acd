//! What the page may ask: reads and marks, and nothing that names a file to read or write.

use std::collections::BTreeMap;

use entry_core::{Code, Error, Result, ops};
use entry_store::Store;
use serde::de::IgnoredAny;

/// Each operation, with the fields that it takes beside the clocks.
const ALLOWED: &[(&str, &[&str])] = &[
    ("overview", &["extent"]),
    ("list", &["since", "until", "limit"]),
    ("search", &["query", "since", "until", "limit"]),
    ("show", &["path"]),
    ("next", &["all", "since"]),
    ("why", &["id"]),
    ("review", &["limit"]),
    ("audit", &["review", "confirm", "note"]),
    ("get_fact", &["key"]),
    ("list_facts", &["limit"]),
    ("fact_history", &["key", "limit"]),
    ("diff_facts", &["prefix", "since", "until"]),
    ("done", &["id", "note"]),
    ("still_open", &["id", "note"]),
    ("reopen", &["id", "note"]),
    ("drop", &["id", "note"]),
    ("defer", &["id", "until", "note"]),
];
const CLOCKS: [&str; 2] = ["at", "known_at"];

pub(super) fn answer(store: &Store, name: &str, request: &[u8]) -> Result<String> {
    let refused =
        |what: &str| Error::new(Code::Usage, format!("the viewer does not take `{what}`"));
    let (_, allowed) =
        ALLOWED.iter().find(|(other, _)| *other == name).ok_or_else(|| refused(name))?;
    let request = String::from_utf8_lossy(request);
    let fields: BTreeMap<String, IgnoredAny> = serde_json::from_str(&request)
        .map_err(|cause| Error::new(Code::Usage, format!("the request is no object: {cause}")))?;
    let is_allowed = |field: &str| allowed.contains(&field) || CLOCKS.contains(&field);
    match fields.keys().find(|field| !is_allowed(field)) {
        Some(field) => Err(refused(field)),
        None => ops::call(store, name, &request),
    }
}
