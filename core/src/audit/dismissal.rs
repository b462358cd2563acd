//! Findings that someone has reviewed, which stay away until there is new evidence.

use super::Finding;
use crate::{
    base::{Code, Error, Evidence, Json, Result, SHORTEST_ID},
    ledger::{Ledger, Line, Op, Space, Subject, Transaction},
    query::Query,
};

/// Not by its path or line, so that moving the evidence does not make it new.
fn fingerprint(evidence: &Evidence) -> String {
    blake3::hash(evidence.text.as_bytes()).to_hex()[..12].to_owned()
}

/// Takes out the findings whose evidence has all been seen, and says how many there were.
pub(crate) fn remove_dismissed(ledger: &Ledger, findings: &mut Vec<Finding>) -> Result<usize> {
    let total = findings.len();
    for finding in std::mem::take(findings) {
        let records = ledger.records(Space::Dismissals, &finding.id)?;
        let is_seen = |evidence: &Evidence| {
            let fingerprint = fingerprint(evidence);
            records
                .iter()
                .any(|record| record.value.is_some_and(|seen| seen.contains(&fingerprint)))
        };
        if records.is_empty() || !finding.evidence.iter().all(is_seen) {
            findings.push(finding);
        }
    }
    Ok(total - findings.len())
}

/// All the findings or suspects with the one id that starts so.
pub(crate) fn meant<'a, T>(
    all: &'a [T],
    id: fn(&T) -> &str,
    (prefix, noun): (&str, &str),
) -> Result<Vec<&'a T>> {
    let meant: Vec<&T> = all
        .iter()
        .filter(|one| prefix.len() >= SHORTEST_ID && id(one).starts_with(prefix))
        .collect();
    let Some(first) = meant.first() else {
        return Err(Error::new(Code::NotFound, format!("there is no {noun} `{prefix}`"))
            .hint("--confirm takes a suspect and --dismiss a finding, with the files and options of the audit that showed it."));
    };
    if meant.iter().any(|other| id(other) != id(first)) {
        return Err(Error::new(Code::Ambiguous, format!("several {noun}s start with `{prefix}`")));
    }
    Ok(meant)
}

/// Records the findings with these ids, or starts of ids, as dismissed: all of them or none.
pub(crate) fn dismiss(
    view: &Query,
    findings: &[Finding],
    prefixes: &[String],
    note: Option<&str>,
) -> Result<()> {
    let mut chosen: Vec<Vec<&Finding>> = Vec::new();
    for prefix in prefixes {
        let meant = meant(findings, |finding| &finding.id, (prefix, "finding"))?;
        if chosen.iter().all(|earlier| earlier[0].id != meant[0].id) {
            chosen.push(meant);
        }
    }
    let (mut transaction, ledger) =
        Transaction::begin(view.inputs.host()?, &view.workspace.folders(), None)?;
    for alike in chosen {
        let Finding { id, path, text, .. } = alike[0];
        let seen: Vec<String> =
            alike.iter().flat_map(|finding| &finding.evidence).map(fingerprint).collect();
        let line = Line {
            value: Some(Json::text(&seen.join(" "))),
            note: note.map(str::to_owned),
            item: Some(Box::new(Subject {
                path: path.clone(),
                text: text.clone(),
                ..Subject::default()
            })),
            ..Line::new(Op::Dismiss, id.as_str(), transaction.now)
        };
        transaction.push_after(line, &ledger.records(Space::Dismissals, id)?)?;
    }
    transaction.commit(false).map(drop)
}
