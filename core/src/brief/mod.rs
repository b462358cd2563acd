//! What an agent reads when it starts, as lines that each carry a date, an age and a source.

pub(crate) mod budget;
mod gist;

use rustc_hash::FxHashSet;

use self::budget::BriefSection;
use crate::{
    audit::{self, Finding},
    base::{
        Arrange, FindingKind, Result, SHORT_ID,
        text::{one_line, printable, shorten},
    },
    fact::Fact,
    followup::{Agenda, Board, FollowUp, Mention, Status},
    journal::{Entry, View},
    ledger::{self, Space},
    query::Query,
    time,
};

/// More lines of one sort than any sensible budget holds.
pub(crate) const MOST_LINES: usize = 200;
/// How many of one file's records count as news.
const RECORDS_PER_ENTRY: usize = 3;

/// Journal text as data: on one line, in quotes that it cannot close.
pub(crate) fn quoted(text: &str, most: usize) -> String {
    let text = one_line(&shorten(text, 2 * most).replace("**", ""));
    format!("\"{}\"", printable(&shorten(&text, most)).replace('\\', "\\\\").replace('"', "\\\""))
}

/// A name from the journal that is shown bare if it is plainly just a name.
pub(crate) fn name(text: &str) -> String {
    let is_plain =
        text.len() <= 200 && text.chars().all(|c| c.is_alphanumeric() || "/._-:#@+".contains(c));
    if is_plain { text.to_owned() } else { quoted(text, 200) }
}

pub(crate) fn entries(view: &View, board: &Board) -> BriefSection {
    let timeline = &board.window.timeline;
    let mut taken = vec![0; timeline.entries.len()];
    let mut lines = Vec::new();
    let is_news = |entry: &Entry| entry.commit.is_none() && entry.task_id().is_none();
    let mut gists = FxHashSet::default();
    for slot in (0..timeline.slots.len()).rev().filter(|slot| is_news(timeline.entry(*slot))) {
        let (entry, record) = (timeline.entry(slot), timeline.record(slot));
        let taken = &mut taken[timeline.slots[slot].entry];
        let gist = gist::of(entry, record)
            .filter(|(_, gist)| *taken < RECORDS_PER_ENTRY && gists.insert(*gist));
        // Records with nothing to quote say no more than their file's title did.
        if gist.is_none() && *taken > 0 {
            continue;
        }
        // A title that only repeats the date says nothing.
        let title = (*taken == 0 && (gist.is_none() || entry.title.contains(char::is_alphabetic)))
            .then(|| quoted(&entry.title, 110));
        let most = if lines.len() < 2 { 360 } else { 180 };
        let said: Vec<String> =
            title.into_iter().chain(gist.map(|(_, gist)| quoted(gist, most))).collect();
        let replaces = entry
            .supersedes
            .first()
            .map(|old| format!("; supersedes {}", name(old)))
            .unwrap_or_default();
        let line = gist.map_or(1, |(line, _)| line);
        lines.push(format!(
            "- {} ({}, {}, {}:{line}{replaces})",
            said.join(": "),
            entry.partition,
            view.age(entry, record),
            name(&entry.path)
        ));
        *taken += 1;
        if lines.len() == MOST_LINES / 10 {
            break;
        }
    }
    let has_older = lines.len() == MOST_LINES / 10
        || view.partitions_between(None, &view.moment.at).first().is_some_and(|oldest| {
            timeline
                .entries
                .iter()
                .all(|entry| entry.partition != oldest.id || entry.commit.is_some())
        });
    BriefSection {
        heading: "Latest entries".into(),
        noun: "older entries",
        command: "list",
        weight: 4,
        total: (!has_older).then_some(lines.len()),
        lines,
    }
}

fn follow_up(view: &View, item: &FollowUp) -> String {
    let local = |time| view.workspace.zone.local(time).format("%Y-%m-%d %H:%M");
    let by = |agent: &Option<String>| {
        agent.as_ref().map(|agent| format!(" by {}", name(agent))).unwrap_or_default()
    };
    let mut line = format!(
        "- {} {} ({}, {}, {}:{}",
        &item.id[..SHORT_ID],
        quoted(&item.text, 220),
        item.partition,
        item.age,
        name(&item.path),
        item.line
    );
    line.extend(item.priority.map(|priority| format!("; P{priority}")));
    line.extend(item.due.map(|due| {
        format!("; {} {due}", if due < view.today() { "OVERDUE since" } else { "due" })
    }));
    line.extend(item.reason.as_ref().map(|reason| format!("; {}", quoted(reason, 160))));
    line.extend(
        (item.expires == Some(view.workspace.zone.end_of(view.today())))
            .then_some("; expires today"),
    );
    line.extend(
        item.carried
            .as_ref()
            .map(|carried| format!("; written {} times since {}", carried.times, carried.since)),
    );
    line.extend(
        item.claim
            .as_ref()
            .map(|claim| format!("; TAKEN{} until {}", by(&claim.agent), local(claim.until))),
    );
    line.extend(item.attempts.last().map(|tried| {
        format!("; tried{} on {}: {}", by(&tried.agent), local(tried.at), quoted(&tried.note, 140))
    }));
    let evidence = item.evidence.first().filter(|_| item.status == Status::LikelyDone);
    line.extend(evidence.map(|found| {
        format!(
            "; seemingly finished by {} at {}:{}",
            quoted(&found.text, 120),
            name(&found.path),
            found.line
        )
    }));
    line + ")"
}

pub(crate) fn follow_ups(view: &View, agenda: &Agenda) -> [BriefSection; 4] {
    let lines = |statuses: &[Status]| {
        agenda
            .items
            .iter()
            .filter(|item| statuses.contains(&item.status))
            .map(|item| follow_up(view, item))
            .collect()
    };
    let mention = |item: &Mention| {
        format!(
            "- {} {} ({}:{})",
            &item.id[..SHORT_ID],
            quoted(&item.text, 120),
            name(&item.path),
            item.line
        )
    };
    let heading = if agenda.paused.is_some() {
        "Follow-ups that were open at the newest entry"
    } else {
        "Open follow-ups"
    };
    let (open, likely_done) = (Some(agenda.counts.open), Some(agenda.counts.likely_done));
    [
        BriefSection {
            heading: heading.into(),
            noun: "open follow-ups",
            command: "next",
            weight: 9,
            total: open,
            lines: lines(&[Status::Open]),
        },
        BriefSection {
            heading: "Likely done, not yet confirmed".into(),
            noun: "likely done",
            command: "review",
            weight: 2,
            total: likely_done,
            lines: lines(&[Status::LikelyDone]),
        },
        BriefSection {
            heading: "Blocked or deferred".into(),
            noun: "blocked or deferred",
            command: "next",
            weight: 2,
            total: Some(agenda.counts.blocked + agenda.counts.deferred),
            lines: lines(&[Status::Blocked, Status::Deferred]),
        },
        BriefSection {
            heading: "Lately expired unfinished".into(),
            noun: "expired",
            command: "next",
            weight: 1,
            total: Some(agenda.counts.expired),
            lines: agenda.expired.iter().map(mention).collect(),
        },
    ]
}

/// What `entry audit` is certain of, and how many lines it doubts. Contested facts are marked where the facts are listed.
pub(crate) fn stale_lines(view: &Query) -> Result<(BriefSection, usize)> {
    let (mut findings, suspects) = audit::at_a_glance(view, MOST_LINES)?;
    findings.retain(|finding| finding.kind != FindingKind::ContestedFact);
    let line = |finding: &Finding| {
        let since = finding.stale_since.map_or_else(
            || format!("as of {}, today", view.today()),
            |day| format!("since {day}, {}", time::age_of_day(day, view.today())),
        );
        format!(
            "- {} ({since}, {}:{})",
            quoted(&finding.message, 240),
            name(&finding.path),
            finding.line
        )
    };
    let section = BriefSection {
        heading: "No longer true".into(),
        noun: "findings",
        command: "audit",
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
        let mut line = format!(
            "- {} = {} (since {}{until}, recorded {}, {source}",
            name(&fact.key),
            quoted(&fact.value.plain(), 160),
            zone.day_of(fact.valid_from),
            time::age(fact.recorded_at, view.moment.known_at_or_now(), zone)
        );
        let rival = fact.rivals.last().map(|rival| {
            rival.value.as_ref().map_or("no value".into(), |value| quoted(&value.plain(), 80))
        });
        line.extend(rival.map(|rival| format!("; CONTESTED: a parallel write gave {rival}")));
        line + ")"
    };
    Ok(BriefSection {
        heading: "Current facts".into(),
        noun: "facts",
        command: "fact list",
        weight: 9,
        total,
        lines: facts.iter().map(line).collect(),
    })
}
