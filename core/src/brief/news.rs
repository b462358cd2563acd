//! What has happened lately: the latest entries, and the commits since the last.

use rustc_hash::FxHashSet;

use super::{
    budget::BriefSection,
    gist,
    line::{BriefLine, name, quoted},
};
use crate::{
    base::{Result, text::fold},
    journal::{Entry, Timeline, View, commits},
    time::{DAY, Timestamp, add_days},
};

const MOST_ENTRIES: usize = 6;
const MOST_COMMITS: usize = 8;
/// How many of one file's records count as news, and of how many the habits are learnt.
const RECORDS_PER_ENTRY: usize = 2;
const COMPARED: usize = 24;

/// The slots of what people and agents wrote, newest first.
fn written(timeline: &Timeline) -> impl Iterator<Item = usize> {
    let is_written = |entry: &Entry| entry.commit.is_none() && entry.task_id().is_none();
    (0..timeline.slots.len()).rev().filter(move |slot| is_written(timeline.entry(*slot)))
}

/// How a text begins, without its numbers. Those that begin alike come from a template.
fn opening(text: &str) -> String {
    let folded = fold(&text[..text.floor_char_boundary(120)]);
    let words = folded.split(' ').filter(|word| !word.contains(|c: char| c.is_ascii_digit()));
    words.take(6).collect()
}

pub(crate) fn entries(view: &View, timeline: &Timeline) -> BriefSection {
    let slots: Vec<usize> = written(timeline).take(COMPARED).collect();
    let (mut seen, mut habits) = (FxHashSet::default(), FxHashSet::default());
    for (place, slot) in slots.iter().enumerate() {
        let (entry, record) = (timeline.entry(*slot), timeline.record(*slot));
        let is_first = slots[..place].iter().all(|other| timeline.entry(*other).path != entry.path);
        let texts = gist::ranked(entry, record).into_iter().take(4).map(|(_, text)| text);
        let own: FxHashSet<String> =
            texts.chain(is_first.then_some(&*entry.title)).map(opening).collect();
        habits.extend(own.into_iter().filter(|opening| !seen.insert(opening.clone())));
    }
    let is_telling = |text: &str| !opening(text).is_empty() && !habits.contains(&opening(text));
    let (mut taken, mut lines) = (vec![0; timeline.entries.len()], Vec::new());
    for slot in &slots {
        let (entry, record) = (timeline.entry(*slot), timeline.record(*slot));
        let taken = &mut taken[timeline.slots[*slot].entry];
        let ranked = gist::ranked(entry, record);
        // The newest is quoted even if it says what others said.
        let gist = ranked
            .iter()
            .find(|(_, text)| is_telling(text))
            .or(ranked.first().filter(|_| lines.is_empty()));
        let has_title =
            *taken == 0 && (is_telling(&entry.title) || gist.is_none() && lines.is_empty());
        let most = if lines.len() < 2 { 320 } else { 160 };
        let said = has_title
            .then(|| quoted(&entry.title, 110))
            .into_iter()
            .chain(gist.map(|(_, text)| quoted(text, most)));
        let said = said.collect::<Vec<_>>().join(": ");
        if !said.is_empty() && *taken < RECORDS_PER_ENTRY && lines.len() < MOST_ENTRIES {
            let mut line =
                BriefLine::of_entry(said, entry, record, gist.map_or(1, |(line, _)| *line));
            line.notes
                .extend(entry.supersedes.first().map(|old| format!("supersedes {}", name(old))));
            lines.push(line);
            *taken += 1;
        }
    }
    let has_older = lines.len() == MOST_ENTRIES
        || view.partitions_between(None, &view.moment.at).first().is_some_and(|oldest| {
            timeline
                .entries
                .iter()
                .all(|entry| entry.partition != oldest.id || entry.commit.is_some())
        });
    let total = (!has_older).then_some(lines.len());
    BriefSection {
        heading: "Latest entries".into(),
        noun: "older entries".into(),
        command: "list".into(),
        weight: 4,
        total,
        lines,
    }
}

/// Those that no entry can have told of, newest first. `next_change` is as for `commits::since`.
pub(crate) fn later_commits(
    view: &View,
    timeline: &Timeline,
    next_change: &mut Timestamp,
) -> Result<BriefSection> {
    let newest = written(timeline).next().and_then(|slot| timeline.slots[slot].start);
    let since = newest.unwrap_or(view.workspace.zone.start_of(add_days(view.today(), -7)));
    let mut later = commits::since(view, since, next_change)?;
    // An entry with no time of day may be as late as the commit that brings it.
    let is_untimed =
        written(timeline).next().is_some_and(|slot| timeline.record(slot).time.is_none());
    let brings_it = |entry: &Entry| {
        entry
            .commit
            .as_ref()
            .is_some_and(|commit| commit.changes_journal && commit.authored <= since.plus(DAY))
    };
    later.truncate(
        later.iter().position(|entry| is_untimed && brings_it(entry)).unwrap_or(later.len()),
    );
    later.retain(|entry| {
        !brings_it(entry) && entry.commit.as_ref().is_some_and(|commit| commit.parents.len() < 2)
    });
    let line = |entry: &Entry| {
        Some(BriefLine::of_commit(quoted(&entry.title, 110), entry.commit.as_ref()?))
    };
    let lines = later.iter().take(MOST_COMMITS).filter_map(line).collect();
    Ok(BriefSection {
        heading: "Commits since the last entry".into(),
        noun: "commits".into(),
        command: String::new(),
        weight: 3,
        total: Some(later.len()),
        lines,
    })
}
