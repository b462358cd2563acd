//! Versions as rows for a database or a spreadsheet.

use std::borrow::Cow;

use super::Fact;
use crate::Timestamp;

pub(crate) const CSV_HEADER: &str = "key,value,value_type,valid_from,valid_to,known_from,known_to,recorded_at,source,source_hash,agent,id,contested\n";

/// By its shape, since the tables for parsing floats would add 10 kB to the WASM package.
fn is_number(cell: &str) -> bool {
    let is_integer = |text: &str| {
        let digits = text.strip_prefix(['+', '-']).unwrap_or(text);
        !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
    };
    let (mantissa, exponent) = cell.split_once(['e', 'E']).unwrap_or((cell, "0"));
    is_integer(&mantissa.replacen('.', "", 1)) && is_integer(exponent) && !cell.ends_with('.')
}

fn needs_guard(cell: &str) -> bool {
    cell.trim_start_matches(['\'', ' ']).starts_with(['=', '+', '-', '@', '\t', '\r'])
        && !is_number(cell)
}

/// A cell that a spreadsheet shows and does not run as a formula.
fn guard(cell: &str) -> Cow<'_, str> {
    if needs_guard(cell) { format!("'{cell}").into() } else { cell.into() }
}

pub(super) fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}

pub(crate) fn csv_rows(facts: &[Fact]) -> String {
    let mut rows = String::new();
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
        rows += &cells.map(|cell| quoted(guard(cell))).join(",");
        rows.push('\n');
    }
    rows
}

/// Not the csv crate's writer, which would bring the float tables into the WASM package.
fn quoted(cell: Cow<'_, str>) -> Cow<'_, str> {
    if cell.contains([',', '"', '\r', '\n']) {
        format!("\"{}\"", cell.replace('"', "\"\"")).into()
    } else {
        cell
    }
}

pub(crate) fn json_rows(facts: &[Fact]) -> String {
    facts.iter().map(|fact| serde_json::to_string(fact).expect("a fact is JSON") + "\n").collect()
}
