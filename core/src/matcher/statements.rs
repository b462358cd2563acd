//! A record as statements: what each one says happened, and what it says did not.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{
    lexicon::{Actions, Cues, Lexicon, Term},
    stem::Language,
    task::verb_of,
    tokens::{Pause, Token, clauses, cues_in, sentences},
};
use crate::{
    base::text::fold,
    host::{Threads, parallel},
    journal::{Entry, Timeline},
    markdown::{
        Block, EntryRecord, Section, Shape, TaskState, tick,
        vocabulary::sections::{FINISHED, INTENT, SUMMARY, TICKS, WORK_DONE},
    },
};

/// The most words in one statement, which bounds the cost of looking at it.
const LONGEST: usize = 96;
/// How many blocks of prose open a record.
const OPENING_BLOCKS: usize = 3;
/// The most words in a heading or label that names a sort of section.
const LONGEST_NAME: usize = 5;

/// Where in its record a statement stands.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Prominence {
    /// Among remaining, planned or undone work.
    Plan,
    #[default]
    Body,
    Heading,
    /// In the opening lines or a summary.
    Summary,
    Title,
}

/// One use of a term.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Mention {
    pub term: Term,
    pub root: Term,
    pub is_denied: bool,
    pub is_id: bool,
}

/// A sentence, or the part of one that has a verb of its own.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Statement {
    pub block: u32,
    /// The block of the nearest heading above it, or its own if it is one.
    pub heading: Option<u32>,
    pub line: u32,
    /// Where it stands in its block's text.
    pub span: Range<u32>,
    /// Its part of `RecordStatements::mentions`.
    pub mentions: Range<u32>,
    /// A bit for each of its roots.
    pub signature: u64,
    pub prominence: Prominence,
    /// The verbs that it affirms in any form, and those in the past.
    pub named: Actions,
    pub reported: Actions,
    /// "Started" and "tried" finish only an item that asks for no more.
    pub begun: Actions,
    /// The verb of what it says is still to do.
    pub wanted: Actions,
    pub is_past: bool,
    /// Whether it, its tick or its heading says "done".
    pub is_finished: bool,
    /// Whether it is part of a follow-up that is not ticked.
    pub is_listed: bool,
    /// Whether it is worded as an order and counts as a report, as the message of a commit does.
    pub is_order: bool,
}

impl Statement {
    /// A commit reports in the imperative, by its first verb after any prefix such as `fix:`.
    fn read_as_commit(&mut self, block: &[Token]) {
        let own = &block[block.partition_point(|token| token.start < self.span.start)..];
        let own = &own[..own.partition_point(|token| token.start < self.span.end)];
        let prefix = own.iter().take(4).position(|token| token.pause == Pause::Dash).unwrap_or(0);
        let verbs = [own.first(), own.get(prefix)]
            .into_iter()
            .flatten()
            .fold(0, |all, token| all | token.action);
        if self.reported == 0 && verbs & self.named != 0 {
            (self.reported, self.is_past, self.is_order) = (verbs & self.named, true, true);
        }
    }

    /// Whether it is about the past, or heads an account of it.
    pub fn narrates(&self) -> bool {
        self.is_past
            || self.is_finished
            || self.reported != 0
            || matches!(self.prominence, Prominence::Heading | Prominence::Title)
    }
}

/// The statements of one record.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct RecordStatements {
    pub statements: Vec<Statement>,
    pub mentions: Vec<Mention>,
    /// The pull request or issue that its title names.
    pub ticket: Option<Term>,
}

/// What a heading, a label or a list's parent says of the text under it.
#[derive(Debug, Clone, Copy, Default)]
struct Setting {
    prominence: Prominence,
    is_finished: bool,
    reported: Actions,
}

impl Setting {
    fn under(mut self, name: &str, tokens: &[Token]) -> Self {
        let words = tokens.partition_point(|token| (token.start as usize) < name.len());
        if words > LONGEST_NAME || self.prominence == Prominence::Plan {
            return self;
        }
        let (folded, tokens) = (fold(name), &tokens[..words]);
        let subject =
            tokens.iter().filter(|token| token.is_content() && !token.has(Cues::PENDING)).count();
        let is_denied = cues_in(tokens).intersects(Cues::DENIES | Cues::PENDING);
        if (is_denied && subject <= 1)
            || (INTENT.is_in(&folded) && subject <= 2 && !FINISHED.is_in(&folded))
        {
            self.prominence = Prominence::Plan;
        } else if !is_denied
            && (FINISHED.is_in(&folded) || WORK_DONE.is_in(&folded))
            && subject <= 2
        {
            (self.prominence, self.is_finished) = (Prominence::Summary, true);
        } else if SUMMARY.is_in(&folded) {
            self.prominence = Prominence::Summary;
        }
        if !is_denied && subject <= 2 {
            self.reported |= tokens
                .iter()
                .filter(|token| token.has(Cues::PAST))
                .fold(0, |all, token| all | token.action);
        }
        self
    }
}

impl RecordStatements {
    /// One for each slot.
    pub fn of_all(host: &dyn Threads, timeline: &Timeline, language: Language) -> Vec<Self> {
        parallel::with_state(
            host,
            &timeline.slots,
            || Lexicon::new(language),
            |slot, lexicon| {
                let entry = &timeline.entries[slot.entry];
                Self::of(entry, &entry.records[slot.record], lexicon)
            },
        )
    }

    pub fn of(entry: &Entry, record: &EntryRecord, lexicon: &mut Lexicon) -> Self {
        let range = record.blocks.clone();
        if entry.task_id().is_some() {
            return Self::default();
        }
        let bytes: usize = entry.blocks[range.clone()].iter().map(|block| block.text.len()).sum();
        let mut reading = Self {
            statements: Vec::with_capacity(bytes / 64),
            mentions: Vec::with_capacity(bytes / 8),
            ticket: None,
        };
        let mut tokens = Vec::new();
        // Headings rank by their level, and below them blocks by how deep they are nested.
        let mut settings: Vec<(usize, Setting)> = Vec::new();
        let is_revert = entry.commit.is_some()
            && entry.title.starts_with("Revert \"")
            && !entry.title.starts_with("Revert \"Revert");
        let (mut opening, mut heading) = (OPENING_BLOCKS, None);
        for (index, block) in range.clone().zip(&entry.blocks[range.clone()]) {
            if matches!(block.shape, Shape::Code | Shape::TableHead) {
                continue;
            }
            lexicon.read(&block.text, &mut tokens);
            let rank = match block.shape {
                Shape::Heading(level) => usize::from(level),
                _ => 8 + usize::from(block.depth),
            };
            settings.truncate(settings.partition_point(|(outer, _)| *outer < rank));
            let outer = settings.last().map_or_else(Setting::default, |(_, setting)| *setting);
            let is_title = (block.is_heading() || entry.commit.is_some()) && index == range.start
                || (rank == 1 && opening == OPENING_BLOCKS);
            let label = block.label();
            let name = if block.is_heading() {
                Some(block.text.as_str())
            } else {
                label.map(|label| label.name)
            };
            let inner = name.map_or(outer, |name| outer.under(name, &tokens));
            let mut own = if block.is_heading() { outer } else { inner };
            if block.is_heading() || label.is_some_and(|label| label.value.is_empty()) {
                settings.push((
                    rank,
                    if is_title && rank == 1 {
                        Setting { prominence: Prominence::Body, ..inner }
                    } else {
                        inner
                    },
                ));
            }
            if is_title {
                reading.ticket =
                    tokens.iter().find(|token| token.has(Cues::TICKET)).map(|token| token.term);
            }
            let is_prose = !block.is_heading() && label.is_none_or(|label| label.value.len() > 60);
            own.prominence = match own.prominence {
                Prominence::Plan => Prominence::Plan,
                _ if is_revert => Prominence::Plan,
                _ if is_title => Prominence::Title,
                Prominence::Body if block.is_heading() => Prominence::Heading,
                Prominence::Body if is_prose && opening > 0 => Prominence::Summary,
                prominence => prominence,
            };
            opening = opening.saturating_sub(usize::from(is_prose));
            heading = block.is_heading().then_some(index as u32).or(heading);
            let first = reading.statements.len();
            reading.read_block(index, block, &tokens, with_ticks(own, block));
            for statement in &mut reading.statements[first..] {
                statement.heading = heading;
                if entry.commit.is_some() {
                    statement.read_as_commit(&tokens);
                }
            }
        }
        reading
    }

    fn read_block(&mut self, index: usize, block: &Block, tokens: &[Token], setting: Setting) {
        let (mut line, mut counted) = (block.line, 0);
        let mut rest = tokens;
        for sentence in sentences(tokens).flat_map(|sentence| sentence.chunks(LONGEST)) {
            rest = &rest[sentence.len()..];
            let end = rest.first().map_or(block.text.len(), |next| next.start as usize);
            let start = sentence[0].start as usize;
            line +=
                memchr::memchr_iter(b'\n', &block.text.as_bytes()[counted..start]).count() as u32;
            counted = start;
            // A question reports nothing.
            let is_question = block.text[start..end].trim_end().ends_with(['?', '？']);
            let is_retracted = sentences(&rest[..rest.len().min(LONGEST)])
                .next()
                .is_some_and(|next| is_bare_denial(next) && !has_verb(next));
            let denied = if setting.prominence == Prominence::Plan || is_question || is_retracted {
                u128::MAX
            } else {
                denials(sentence)
            };
            let blank = Statement {
                block: index as u32,
                line,
                span: start as u32..end as u32,
                prominence: setting.prominence,
                reported: setting.reported,
                named: setting.reported,
                is_finished: setting.is_finished,
                ..Statement::default()
            };
            let mut from = 0;
            for to in (1..=sentence.len())
                .filter(|to| *to == sentence.len() || opens_report(sentence, *to))
            {
                self.push(blank.clone(), &sentence[from..to], denied >> from);
                from = to;
            }
        }
    }

    fn push(&mut self, mut statement: Statement, tokens: &[Token], denied: u128) {
        let first = self.mentions.len() as u32;
        let is_present = cues_in(tokens) & (Cues::PRESENT | Cues::PAST) == Cues::PRESENT;
        for (at, token) in tokens.iter().enumerate() {
            let is_denied = denied >> at & 1 == 1;
            if token.is_content() {
                self.mentions.push(Mention {
                    term: token.term,
                    root: token.root(),
                    is_denied,
                    is_id: token.has(Cues::ID),
                });
                statement.signature |= token.root().bit();
            }
            if !is_denied {
                let is_past = token.has(Cues::PAST) || (token.has(Cues::UNSPACED) && !is_present);
                statement.named |= token.action;
                statement.reported |= if is_past { token.action } else { 0 };
                statement.is_past |= is_past;
                statement.is_finished |= token.has(Cues::FINISHED);
            }
        }
        if denied & 1 == 1 {
            statement.wanted =
                clauses(tokens).next().and_then(verb_of).map_or(0, |verb| verb.action);
        }
        let mut markers = tokens.iter().filter(|token| token.has(Cues::DENIES | Cues::NEGATES));
        if let (Some(only), None) = (markers.next(), markers.next())
            && only.has(Cues::PAST)
            && statement.prominence != Prominence::Plan
        {
            statement.begun = only.action;
        }
        statement.mentions = first..self.mentions.len() as u32;
        if !statement.mentions.is_empty() {
            self.statements.push(statement);
        }
    }

    /// Notes that some blocks are a follow-up, from an offset in the first.
    pub fn note_listed(&mut self, blocks: &Range<usize>, start: usize) {
        let first = self.statements.partition_point(|one| {
            (one.block as usize, one.span.end as usize) <= (blocks.start, start)
        });
        let inside =
            self.statements[first..].iter_mut().take_while(|one| (one.block as usize) < blocks.end);
        inside.for_each(|statement| statement.is_listed = true);
    }

    pub fn mentions_of(&self, statement: &Statement) -> &[Mention] {
        &self.mentions[statement.mentions.start as usize..statement.mentions.end as usize]
    }
}

/// A tick makes a report of any line, and an empty box or a follow-up section makes a plan of it.
fn with_ticks(setting: Setting, block: &Block) -> Setting {
    let is_open =
        block.state.is_some_and(|state| state != TaskState::Done) || tick::is_waiting(block);
    let is_planned = block.section != Section::Body || setting.prominence == Prominence::Plan;
    let is_ticked = if is_planned {
        tick::own_text(block, &block.text).1
    } else {
        block.state == Some(TaskState::Done)
            || (!block.text.is_ascii() && block.text.contains(TICKS))
    };
    if is_ticked {
        Setting {
            prominence: setting.prominence.max(Prominence::Body),
            is_finished: true,
            ..setting
        }
    } else if is_open || is_planned {
        Setting { prominence: Prominence::Plan, ..Setting::default() }
    } else {
        setting
    }
}

/// Whether a second report begins here, as in "merged 21 and reviewed 12".
fn opens_report(sentence: &[Token], at: usize) -> bool {
    let is_report = |token: &Token| token.action != 0 && token.has(Cues::PAST);
    let is_subject = |token: &Token| token.is_content() && token.action == 0;
    (sentence[at].pause == Pause::Comma || sentence[at - 1].has(Cues::JOINS | Cues::BREAKS))
        && is_report(&sentence[at])
        && sentence[..at].iter().any(is_report)
        && sentence[..at].iter().any(is_subject)
        && sentence[at..].iter().any(is_subject)
}

fn has_verb(clause: &[Token]) -> bool {
    clause.iter().any(|token| token.action != 0 && token.is_content())
}

/// Whether it has no subject of its own, like "not yet" or "but it failed", and so denies what came before.
fn is_bare_denial(clause: &[Token]) -> bool {
    let subject = clause
        .iter()
        .filter(|token| token.is_content() && !token.has(Cues::PENDING) && token.action == 0);
    cues_in(clause).intersects(Cues::DENIES | Cues::PENDING)
        && !clause[0].has(Cues::NEGATES)
        && subject.count() == 0
}

/// A bit for each word of a sentence that stands in a negated, planned or pending clause.
fn denials(sentence: &[Token]) -> u128 {
    if !cues_in(sentence)
        .intersects(Cues::DENIES | Cues::PENDING | Cues::NEGATES | Cues::CONDITION | Cues::HEDGES)
    {
        return 0;
    }
    let span = |from: usize, to: usize| (1u128 << to) - (1u128 << from);
    let (mut denied, mut start, mut previous, mut runs_on) = (0, 0, 0, false);
    for clause in clauses(sentence) {
        let end = start + clause.len();
        let first = |cues: Cues| clause.iter().position(|token| token.has(cues));
        let report = clause.iter().position(|token| {
            (token.has(Cues::FINISHED) || (token.has(Cues::PAST) && token.action != 0))
                && !token.has(Cues::UNSPACED)
        });
        let opening =
            clause.iter().position(|token| !token.has(Cues::STOP | Cues::JOINS | Cues::BREAKS));
        let marker = first(Cues::DENIES | Cues::PENDING | Cues::HEDGES);
        // "Removed the pending jobs" reports work; "did not remove" does not.
        let opens_with_report = report.is_some()
            && report == opening
            && marker
                != report
                    .map(|at| at + 1)
                    .filter(|at| clause.get(*at).is_some_and(|next| next.has(Cues::DENIES)));
        let is_supposed =
            clause[0].has(Cues::SUPPOSES) || (clause[0].has(Cues::CONDITION) && report.is_none());
        // A denial carries over a list: "no hook, test or gate".
        runs_on &= clause[0].pause == Pause::Comma
            && (report.is_none() || clause[0].term == Term::of("or"))
            && !clause[0].has(Cues::BREAKS);
        let from = if is_supposed || runs_on || (marker.is_some() && !opens_with_report) {
            Some(0)
        } else {
            first(Cues::NEGATES | Cues::DENIES)
        };
        if let Some(from) = from {
            // "Rotated the keys, will deploy tomorrow" takes nothing back.
            let is_next_step = has_verb(clause)
                && sentence[previous..start]
                    .iter()
                    .any(|token| token.action != 0 && token.has(Cues::PAST));
            let is_bare = is_bare_denial(clause) && !opens_with_report && !is_next_step;
            denied |= span(if is_bare { previous } else { start + from }, end);
            runs_on = !is_supposed;
            if is_bare
                && sentence.get(end).is_some_and(|next| next.pause == Pause::Dash)
                && start == 0
            {
                return u128::MAX;
            }
        }
        (previous, start) = (start, end);
    }
    denied
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sentence with its denied words left out.
    fn affirmed(sentence: &str) -> String {
        let mut tokens = Vec::new();
        Lexicon::default().read(sentence, &mut tokens);
        let denied = denials(&tokens);
        let words = crate::base::text::words(sentence).enumerate();
        words
            .filter(|(at, _)| denied >> at & 1 == 0)
            .map(|(_, (_, word))| word)
            .collect::<Vec<_>>()
            .join(" ")
    }

    #[test]
    fn a_denial_covers_its_clause_and_no_more() {
        for (sentence, expected) in [
            ("Rotated the keys, will deploy tomorrow", "Rotated the keys"),
            ("Removed the pending jobs", "Removed the pending jobs"),
            ("Did not remove the jobs", ""),
            ("Shipped it with no hook, test or gate", "Shipped it with"),
            ("Ran the migration, but it failed", ""),
        ] {
            assert_eq!(affirmed(sentence), expected);
        }
    }
}
