//! Versions as rows for a database or a spreadsheet.

use std::borrow::Cow;

use super::Fact;
use crate::time::Timestamp;

pub(crate) const CSV_HEADER: &str = "key,value,value_type,valid_from,valid_to,known_from,known_to,recorded_at,source,source_hash,agent,id,contested\n";

fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@', '\t', '\r'])
        && !cell.parse::<f64>().is_ok_and(f64::is_finite)
}

/// A cell that a spreadsheet shows and does not run as a formula.
fn guard(cell: &str) -> Cow<'_, str> {
    if needs_guard(cell) { format!("'{cell}").into() } else { cell.into() }
}

pub(super) fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}

pub(crate) fn csv_rows(facts: &[Fact]) -> String {
    let mut rows = csv::WriterBuilder::new().buffer_capacity(1024).from_writer(Vec::new());
    for fact in facts {
        let time = |time: Option<Timestamp>| time.map(|time| time.to_string()).unwrap_or_default();
        let cells: [&str; 13] = [
            &fact.key,
            &fact.value.plain(),
            if fact.value.as_text().is_some() { "text" } else { "json" },
            &time(Some(fact.valid_from)),
            &time(fact.valid_to),
            &time(Some(fact.known_from)),
            &time(fact.known_to),
            &time(Some(fact.recorded_at)),
            fact.source.as_deref().unwrap_or_default(),
            fact.source_hash.as_deref().unwrap_or_default(),
            fact.agent.as_deref().unwrap_or_default(),
            &fact.id,
            if fact.contested { "true" } else { "false" },
        ];
        rows.write_record(cells.map(guard).iter().map(|cell| cell.as_bytes()))
            .expect("memory takes every write");
    }
    String::from_utf8_lossy(&rows.into_inner().expect("memory takes every write")).into_owned()
}

pub(crate) fn json_rows(facts: &[Fact]) -> String {
    facts.iter().map(|fact| serde_json::to_string(fact).expect("a fact is JSON") + "\n").collect()
}
