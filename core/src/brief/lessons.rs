//! Decisions and dead ends, which outlast the follow-ups of their day.

use serde::{Deserialize, Serialize};

use super::{
    budget::BriefSection,
    gist::prose_words,
    line::{BriefLine, quoted},
};
use crate::{
    base::{
        Arrange, Result,
        text::{fold, shorten},
    },
    journal::{Entry, EntryFile, View, refers_to},
    markdown::{
        Block, EntryRecord, Section, Shape,
        vocabulary::lessons::{LESSON_NAMES, LESSONS, REASONS, UNDECIDED},
    },
    query::Query,
};

/// Files are looked at so many at a time, newest first, until there are enough lessons.
const BATCH: usize = 200;
const MOST_BATCHES: usize = 5;
const ENOUGH: usize = 16;
const PER_ENTRY: usize = 2;
const LONGEST: usize = 220;

#[derive(Default, Serialize, Deserialize)]
struct Note {
    has_lessons: bool,
    supersedes: Vec<String>,
}

/// The blocks of an entry that hold one, each with its text. Those that give a reason come first.
fn lessons_of(entry: &Entry) -> Vec<(usize, String)> {
    let is_name = |name: &str| {
        name.len() < 60 && LESSON_NAMES.is_in(&fold(name)) && !UNDECIDED.is_in(&fold(name))
    };
    let (mut level, mut topic, mut found) = (None, None::<&Block>, Vec::new());
    for (at, block) in entry.blocks.iter().enumerate() {
        if let Shape::Heading(own) = block.shape {
            level = level.filter(|outer| own > *outer);
            topic = level.and(Some(block));
            level = level.or(is_name(&block.text).then_some(own));
            continue;
        }
        let is_prose =
            matches!(block.shape, Shape::Paragraph | Shape::Item { .. } | Shape::TableRow);
        let is_named = level.is_some() && block.depth < 2
            || block.label().is_some_and(|label| is_name(label.name));
        let is_lesson = || is_named || LESSONS.is_in(&fold(&shorten(&block.text, LONGEST)));
        let is_whole = !block.text.trim_end_matches('*').ends_with([':', '：', '?'])
            && prose_words(&block.text) >= 5;
        if is_prose
            && block.section != Section::Plan
            && block.state.is_none()
            && is_whole
            && is_lesson()
        {
            let topic = topic.take().map(|topic| format!("{}: ", topic.text)).unwrap_or_default();
            found.push((at, topic + block.text.trim_matches(['|', ' '])));
        }
    }
    found.arrange_by_key(|(_, text)| !REASONS.is_in(&fold(&shorten(text, LONGEST))));
    found
}

fn note(view: &View, source: EntryFile) -> Option<Vec<u8>> {
    let entry = view.entry(source).ok()??;
    let note = Note { has_lessons: !lessons_of(&entry).is_empty(), supersedes: entry.supersedes };
    let is_empty = !note.has_lessons && note.supersedes.is_empty();
    if is_empty { Some(Vec::new()) } else { postcard::to_stdvec(&note).ok() }
}

/// The partitions that are read reach past the moment that is asked about.
fn is_written(view: &View, entry: &Entry, record: &EntryRecord) -> bool {
    view.moment.at.compare(&entry.partition, entry.start_of(record, view.workspace.zone)).is_le()
}

pub(crate) fn lessons(view: &Query) -> Result<BriefSection> {
    let (mut lines, mut replaced) = (Vec::<BriefLine>::new(), Vec::<String>::new());
    let mut partitions = view.partitions_between(None, &view.moment.at).into_iter().rev();
    for batch in 0..MOST_BATCHES {
        let mut sources = Vec::new();
        while let Some(partition) =
            (sources.len() < BATCH && lines.len() < ENOUGH).then(|| partitions.next()).flatten()
        {
            sources.extend(view.sources(&[partition]).into_iter().rev().take(MOST_BATCHES * BATCH));
        }
        if sources.is_empty() {
            break;
        }
        let notes = view.inputs.synopses(view, &format!("lessons {batch}"), &sources, note)?;
        let notes: Vec<Note> =
            notes.iter().map(|note| postcard::from_bytes(note).unwrap_or_default()).collect();
        for (source, _) in
            sources.iter().zip(&notes).filter(|(_, note)| !note.supersedes.is_empty())
        {
            let entry = view.entry(*source).ok().flatten();
            let entry = entry.filter(|entry| is_written(view, entry, &entry.records[0]));
            replaced.extend(entry.into_iter().flat_map(|entry| entry.supersedes));
        }
        for (source, _) in sources.iter().zip(notes).filter(|(_, note)| note.has_lessons) {
            let is_wanted =
                lines.len() < ENOUGH && !replaced.iter().any(|old| refers_to(old, source.path));
            let Some(Ok(Some(entry))) = is_wanted.then(|| view.entry(*source)) else { continue };
            for (at, text) in lessons_of(&entry).into_iter().take(PER_ENTRY) {
                let record = entry
                    .records
                    .iter()
                    .find(|record| record.blocks.contains(&at))
                    .unwrap_or(&entry.records[0]);
                let said = quoted(&text, LONGEST);
                if is_written(view, &entry, record) && lines.iter().all(|line| line.said != said) {
                    lines.push(BriefLine::of_entry(said, &entry, record, entry.blocks[at].line));
                }
            }
        }
    }
    Ok(BriefSection {
        heading: "Decisions and dead ends".into(),
        noun: String::new(),
        command: String::new(),
        weight: 5,
        total: None,
        lines,
    })
}
