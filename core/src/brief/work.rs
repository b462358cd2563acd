//! The follow-ups: what is ready, what waits, and what has just expired.

use super::{
    budget::BriefSection,
    gist::prose_words,
    line::{BriefLine, name, quoted},
};
use crate::{
    base::{Arrange, SHORT_ID, text::words},
    followup::{Agenda, FollowUp, Mention, Status},
    journal::{Timeline, View},
    markdown::{Section, Shape},
    time::Timestamp,
};

/// Of those that only `review` can settle, so many are named.
const MOST_LIKELY_DONE: usize = 3;
const MOST_EXPIRED: usize = 5;
/// A follow-up with fewer words says little without its heading.
const TERSE: usize = 5;

/// Whether it is a row of figures, such as `Tests: 412 passed, 3 skipped (97%)`.
fn is_figures(item: &FollowUp) -> bool {
    let numbers = words(&item.text)
        .filter(|(_, word)| word.starts_with(|c: char| c.is_ascii_digit()))
        .count();
    let is_plain = item.due.is_none()
        && item.priority.is_none()
        && item.claim.is_none()
        && item.horizon != "until-done";
    is_plain && item.text.contains([':', '|']) && numbers >= 3 && numbers >= prose_words(&item.text)
}

/// The heading over an item, unless it only says that work follows.
fn topic<'t>(timeline: &'t Timeline, item: &FollowUp) -> Option<&'t str> {
    let blocks = timeline
        .entries
        .iter()
        .filter(|entry| entry.path == item.path)
        .flat_map(|entry| &entry.blocks);
    let heading = blocks
        .take_while(|block| block.line < item.line)
        .filter(|block| block.is_heading() || block.is_subheading())
        .last()?;
    (heading.section != Section::PlanHead && heading.shape != Shape::Heading(1))
        .then_some(&heading.text)
}

fn follow_up(
    view: &View,
    timeline: &Timeline,
    item: &FollowUp,
    time: Option<Timestamp>,
) -> BriefLine {
    let local = |time| view.workspace.zone.local(time).format("%Y-%m-%d %H:%M");
    let by = |agent: &Option<String>| {
        agent.as_ref().map(|agent| format!(" by {}", name(agent))).unwrap_or_default()
    };
    let is_doubtful = item.status == Status::LikelyDone;
    let said = format!(
        "{} {}",
        &item.id[..SHORT_ID],
        quoted(&item.text, if is_doubtful { 110 } else { 200 })
    );
    let notes = [
        topic(timeline, item)
            .filter(|_| prose_words(&item.text) < TERSE)
            .map(|topic| format!("under {}", quoted(topic, 50))),
        item.priority.map(|priority| format!("P{priority}")),
        item.due.map(|due| {
            format!("{} {due}", if due < view.today() { "OVERDUE since" } else { "due" })
        }),
        item.reason.as_ref().map(|reason| quoted(reason, 160)),
        (item.expires == Some(view.workspace.zone.end_of(view.today())))
            .then(|| "expires today".to_owned()),
        item.carried
            .as_ref()
            .filter(|carried| carried.times > 2)
            .map(|carried| format!("written {} times since {}", carried.times, carried.since)),
        item.claim
            .as_ref()
            .map(|claim| format!("TAKEN{} until {}", by(&claim.agent), local(claim.until))),
        item.attempts.last().map(|tried| {
            format!(
                "tried{} on {}: {}",
                by(&tried.agent),
                local(tried.at),
                quoted(&tried.note, 140)
            )
        }),
    ];
    let mut line = BriefLine::of_follow_up(said, item, time);
    line.notes.extend(notes.into_iter().flatten());
    line
}

/// `times` say when each item was written.
pub(crate) fn follow_ups(
    view: &View,
    timeline: &Timeline,
    agenda: &Agenda,
    times: &[Option<Timestamp>],
) -> [BriefSection; 4] {
    let lines = |statuses: &[Status], most: usize| {
        let mut items: Vec<_> = agenda.items.iter().zip(times).collect();
        items.retain(|(item, _)| statuses.contains(&item.status) && !is_figures(item));
        items.arrange_by_key(|(item, _)| item.due.is_none_or(|due| due > view.today()));
        items
            .into_iter()
            .take(most)
            .map(|(item, time)| follow_up(view, timeline, item, *time))
            .collect()
    };
    let mention = |item: &Mention| {
        let said = format!("{} {}", &item.id[..SHORT_ID], quoted(&item.text, 140));
        BriefLine::new(said, name(&item.path), Some(item.line))
    };
    let section =
        |heading: &str, (noun, command): (&str, &str), weight, total, lines| BriefSection {
            heading: heading.to_owned(),
            noun: noun.to_owned(),
            command: command.to_owned(),
            weight,
            total: Some(total),
            lines,
        };
    let open = if agenda.paused.is_some() {
        "Follow-ups that were open at the newest entry"
    } else {
        "Open follow-ups"
    };
    let (counts, since) = (&agenda.counts, agenda.expired_since.as_deref().unwrap_or_default());
    [
        section(
            open,
            ("open follow-ups", "next"),
            12,
            counts.open,
            lines(&[Status::Open], usize::MAX),
        ),
        section(
            "Blocked or deferred",
            ("blocked or deferred", "next"),
            3,
            counts.blocked + counts.deferred,
            lines(&[Status::Blocked, Status::Deferred], usize::MAX),
        ),
        section(
            "Likely done, not yet confirmed",
            ("", ""),
            1,
            counts.likely_done,
            lines(&[Status::LikelyDone], MOST_LIKELY_DONE),
        ),
        section(
            "Lately expired unfinished",
            ("expired", &format!("next --since {since}")),
            2,
            counts.expired,
            agenda.expired.iter().take(MOST_EXPIRED).map(mention).collect(),
        ),
    ]
}
