//! Lines that are pinned to a fact, and so must hold its value.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Finding, FindingKind, document::Document, facts::cite};
use crate::{
    base::{
        Arrange, Json, Result, limits,
        text::{self, is_unspaced},
    },
    fact::Fact,
    journal::View,
    ledger::{Ledger, Record, Space},
    query::Query,
};

/// A pinned value or a renamed path that was rewritten.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Fix {
    pub path: String,
    pub line: u32,
    /// The fact, or `path`.
    pub key: String,
    pub old: String,
    pub new: String,
}

/// Where a value stands whole in a line, outside comments: 5432 is not in 54321, nor 1.2 in 1.2.3.
fn places_of(value: &str, line: &str) -> Vec<Range<usize>> {
    let (value, line) = (value.to_ascii_lowercase(), line.to_ascii_lowercase());
    let is_spelled = |c: char| c.is_alphanumeric() && !is_unspaced(c);
    let runs_on =
        |edge: Option<char>, beyond: &mut dyn Iterator<Item = char>| match (edge, beyond.next()) {
            (Some(edge), Some('.' | ',')) => {
                edge.is_ascii_digit() && beyond.next().is_some_and(|c| c.is_ascii_digit())
            }
            // A unit or a `v` may touch a number.
            (Some(edge), Some(next)) if edge.is_ascii_digit() => next.is_ascii_digit(),
            (Some(edge), Some(next)) => is_spelled(edge) && is_spelled(next),
            _ => false,
        };
    let is_whole = |place: &Range<usize>| {
        let before = &line[..place.start];
        before.rfind("<!--") <= before.rfind("-->")
            && !runs_on(value.chars().next(), &mut before.chars().rev())
            && !runs_on(value.chars().next_back(), &mut line[place.end..].chars())
    };
    line.match_indices(&value)
        .map(|(at, _)| at..at + value.len())
        .filter(is_whole)
        .take(2)
        .collect()
}

fn holds(line: &str, value: &str) -> bool {
    let value = text::one_line(&text::nfc(value));
    value.is_empty() || !places_of(&value, &text::one_line(&text::nfc(line))).is_empty()
}

/// The lines that a pin is about: its own, or its neighbours if it stands alone.
fn lines_of(document: &Document, pin: u32) -> Vec<u32> {
    let has_text = |line: &u32| {
        let mut parts = document.line(*line).split("<!--");
        let outside = parts
            .next()
            .into_iter()
            .chain(parts.filter_map(|part| Some(part.split_once("-->")?.1)));
        outside.into_iter().any(|part| part.contains(char::is_alphanumeric))
    };
    let neighbours = [(pin + 1..pin + 3).find(has_text), Some(pin - 1).filter(has_text)];
    let mut neighbours: Vec<u32> = neighbours.into_iter().flatten().collect();
    neighbours.arrange_by_key(|line| line.abs_diff(pin));
    if has_text(&pin) || neighbours.is_empty() { vec![pin] } else { neighbours }
}

/// A pin whose line lacks the value.
struct Broken<'l> {
    line: u32,
    key: &'l str,
    fact: Option<Fact>,
    records: Vec<Record<'l>>,
}

fn broken<'l>(view: &View, ledger: &'l Ledger, document: &'l Document) -> Result<Vec<Broken<'l>>> {
    let mut broken = Vec::new();
    for (pin, key) in &document.pins {
        let records = ledger.records(Space::Facts, key)?;
        let (fact, lines) = (Fact::at(key, &records, view.at()), lines_of(document, *pin));
        let is_held =
            |fact: &Fact| lines.iter().any(|line| holds(document.line(*line), &fact.value.plain()));
        if !fact.as_ref().is_some_and(is_held) {
            broken.push(Broken { line: lines[0], key, fact, records });
        }
    }
    Ok(broken)
}

pub(super) fn findings(view: &View, ledger: &Ledger, document: &Document) -> Result<Vec<Finding>> {
    let finding = |Broken { line, key, fact, records }| {
        let (message, record) = match &fact {
            Some(fact) => (
                format!(
                    "the fact `{key}` is {}, which this line lacks",
                    text::shorten(&text::one_line(&fact.value.plain()), 80)
                ),
                records.iter().find(|record| record.id() == fact.id),
            ),
            None => (
                format!("this line is pinned to the fact `{key}`, which has no value"),
                records.last(),
            ),
        };
        Finding::new(FindingKind::PinnedFact, document.quote(line), message).because(
            record.map(|record| cite(view, key, record)).into_iter().collect(),
            record.map(|record| view.workspace.zone.day_of(record.from)),
        )
    };
    Ok(broken(view, ledger, document)?.into_iter().map(finding).collect())
}

/// Puts each fact's value where its line has an earlier one, and changes no other byte. A line
/// that leaves any doubt about the place is left as it is.
pub(crate) fn fix(view: &Query, ledger: &Ledger, document: &mut Document) -> Result<Vec<Fix>> {
    let broken = broken(view, ledger, document)?;
    let host = view.inputs.host()?;
    let Some(bytes) = host.read(&document.path, limits::ENTRY)?.filter(|_| !broken.is_empty())
    else {
        return Ok(Vec::new());
    };
    let mut lines: Vec<Vec<u8>> =
        bytes.split_inclusive(|byte| *byte == b'\n').map(<[u8]>::to_vec).collect();
    let mut fixes = Vec::new();
    for Broken { line, key, fact, records } in broken {
        let new = fact.filter(|fact| !fact.contested).map(|fact| fact.value.plain().into_owned());
        let Some(new) = new.filter(|new| !new.contains(text::is_control) && !new.contains("<!--"))
        else {
            continue;
        };
        let is_touched = |fixes: &[Fix]| fixes.last().is_some_and(|fix| fix.line == line);
        let Some(bytes) = lines.get_mut(line as usize - 1) else { continue };
        let Some(written) = str::from_utf8(bytes)
            .ok()
            .filter(|written| is_touched(&fixes) || written.contains(document.line(line)))
        else {
            continue;
        };
        let earlier = records
            .iter()
            .filter_map(|record| Some(Json::stored(record.value?).plain().into_owned()));
        let places: Vec<Range<usize>> = earlier
            .filter(|old| !old.is_empty())
            .flat_map(|old| places_of(&old, written))
            .collect();
        let Some(place) = places.first().filter(|first| places.iter().all(|other| other == *first))
        else {
            continue;
        };
        let fixed = [&written[..place.start], &new, &written[place.end..]].concat();
        if !breaks_another_pin(view, ledger, document, line, &fixed)? {
            let (path, old) = (document.path.clone(), written[place.clone()].to_owned());
            fixes.push(Fix { path, line, key: key.to_owned(), old, new });
            *bytes = fixed.into_bytes();
        }
    }
    if !fixes.is_empty() {
        let content = lines.concat();
        host.replace(&document.path, &content)?;
        document.reread(&content);
    }
    Ok(fixes)
}

fn breaks_another_pin(
    view: &View,
    ledger: &Ledger,
    document: &Document,
    line: u32,
    fixed: &str,
) -> Result<bool> {
    for (_, key) in document.pins.iter().filter(|(pin, _)| pin.abs_diff(line) <= 2) {
        let fact = Fact::at(key, &ledger.records(Space::Facts, key)?, view.at());
        if fact.is_some_and(|fact| {
            holds(document.line(line), &fact.value.plain()) && !holds(fixed, &fact.value.plain())
        }) {
            return Ok(true);
        }
    }
    Ok(false)
}
