//! What an agent reads when it starts, as lines that each carry a date, an age and a source.

pub(crate) mod budget;
pub(crate) mod focus;
mod gist;
mod lessons;
mod line;
mod news;
mod story;
mod work;

use self::{
    budget::{BriefSection, MOST_LINES},
    line::{BriefLine, quoted},
};
pub(crate) use self::{line::name, story::Story};
use crate::{
    audit::{self, Finding},
    base::{Arrange, FindingKind, Result},
    fact::Fact,
    ledger::{self, Space},
    query::Query,
    time,
};

/// What `entry audit` is certain of, and how many lines it doubts. Contested facts are marked where the facts are listed.
pub(crate) fn stale_lines(view: &Query) -> Result<(BriefSection, usize)> {
    let (mut findings, suspects) = audit::at_a_glance(view, MOST_LINES)?;
    findings.retain(|finding| finding.kind != FindingKind::ContestedFact);
    let line = |finding: &Finding| {
        let since = finding.stale_since.map_or_else(
            || format!("as of {}, today", view.today()),
            |day| format!("since {day}, {}", time::age_of_day(day, view.today())),
        );
        let source = format!("{since}, {}", name(&finding.path));
        BriefLine::new(quoted(&finding.message, 240), source, Some(finding.line))
    };
    let section = BriefSection {
        heading: "No longer true".into(),
        noun: "findings".into(),
        command: "audit".into(),
        weight: 6,
        total: Some(findings.len()),
        lines: findings.iter().take(MOST_LINES).map(line).collect(),
    };
    Ok((section, suspects))
}

/// The facts that hold: those written lately, then the others by key. A large ledger is not read whole.
pub(crate) fn facts(view: &Query) -> Result<BriefSection> {
    let zone = view.workspace.zone;
    let ledger = view.facts()?;
    let mut facts = ledger
        .first(Space::Facts, MOST_LINES + 1, |key, records| Fact::at(key, records, view.at()))?;
    let total = Some(facts.len()).filter(|total| *total <= MOST_LINES);
    if total.is_none() {
        for journal in view.workspace.folders() {
            for key in ledger::arrival::latest_fact_keys(view.files(), journal)? {
                facts.extend(Fact::at(&key, &ledger.records(Space::Facts, &key)?, view.at()));
            }
        }
    }
    facts.arrange_by(|a, b| {
        (b.contested, b.recorded_at, &a.key).cmp(&(a.contested, a.recorded_at, &b.key))
    });
    facts.dedup_by(|a, b| a.key == b.key);
    let line = |fact: &Fact| {
        let until =
            fact.valid_to.map(|to| format!(" until {}", zone.day_of(to))).unwrap_or_default();
        let source = fact.source.as_deref().map_or_else(|| format!("record {}", fact.id), name);
        let age = time::age(fact.recorded_at, view.moment.known_at_or_now(), zone);
        let mut line = BriefLine::new(
            format!("{} = {}", name(&fact.key), quoted(&fact.value.plain(), 160)),
            format!("since {}{until}, recorded {age}, {source}", zone.day_of(fact.valid_from)),
            None,
        );
        let rival = fact.rivals.last().map(|rival| {
            rival.value.as_ref().map_or("no value".into(), |value| quoted(&value.plain(), 80))
        });
        line.notes.extend(rival.map(|rival| format!("CONTESTED: a parallel write gave {rival}")));
        line
    };
    Ok(BriefSection {
        heading: "Current facts".into(),
        noun: "facts".into(),
        command: "fact list".into(),
        weight: 9,
        total,
        lines: facts.iter().map(line).collect(),
    })
}
