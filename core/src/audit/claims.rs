//! What a document says about the present, sentence by sentence.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::document::Document;
use crate::{
    base::text::{self, fold},
    markdown::{
        Block, Section, Shape, TaskState, blocks_of, tick,
        vocabulary::{
            audit::{
                HINDSIGHT, HISTORY, OPEN, OPEN_HEADINGS, OPEN_STATES, RESOLVED, STATE_WORDS, UNREAL,
            },
            sections::TICKS,
        },
    },
    matcher::{
        Cues, Lexicon, Task, Term, Token,
        lexicon::groups_of,
        task::is_prohibition,
        tokens::{Pause, cues_in, sentences},
    },
    time::written::is_dated,
};

/// The most words in a sentence whose subject can be told from the rest.
const LONGEST_SENTENCE: usize = 40;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Stance {
    /// A task, or a sentence that calls something open.
    Open,
    Resolved,
    /// Says how things are.
    Describes,
}

#[derive(Clone)]
pub(super) struct ClaimId {
    pub task: Task,
    /// What stands after its last space, folded.
    pub last: String,
}

pub(super) struct Claim {
    pub stance: Stance,
    /// The line on which it starts.
    pub line: u32,
    pub text: String,
    pub tokens: Vec<Token>,
    /// Its subject, without the words that give its state.
    pub task: Task,
    /// What follows "not yet", where that says enough without the sentence's subject.
    pub predicate: Option<Task>,
    /// Its id, such as `B2` or `#17`, and that of the heading over it, such as `Stage B`.
    pub label: Option<ClaimId>,
    pub group: Option<ClaimId>,
    /// The things that it lists, if it is a bundle of several.
    pub parts: Vec<Task>,
}

pub(super) fn of(document: &Document, sections: &[String], lexicon: &mut Lexicon) -> Vec<Claim> {
    let mut tokens = Vec::new();
    lexicon.read(STATE_WORDS, &mut tokens);
    let mut reader = Reader {
        group: None,
        lists_open_work: false,
        state_words: tokens.iter().map(|token| token.term).collect(),
    };
    let mut claims = Vec::new();
    let mut history_level = None;
    for block in blocks_of(&document.text, sections) {
        if let Shape::Heading(level) = block.shape {
            let is_history = level > 1
                && (HISTORY.is_in(&fold(&text::shorten(&block.text, 80))) || is_dated(&block.text));
            history_level =
                history_level.filter(|outer| level > *outer).or(is_history.then_some(level));
        }
        let is_pinned =
            document.pins.iter().any(|(line, _)| (block.line..=block.end_line).contains(line));
        if history_level.is_none() && block.shape != Shape::TableHead && !is_pinned {
            lexicon.read(&block.text, &mut tokens);
            reader.read(&block, &tokens, &mut claims);
            if block.is_heading() {
                reader.lists_open_work = OPEN_HEADINGS.is(&fold(&block.text));
                reader.group = label_in(&block.text, &tokens[..tokens.len().min(3)]);
            }
        }
    }
    claims
}

struct Reader {
    state_words: FxHashSet<Term>,
    group: Option<ClaimId>,
    /// Whether the last heading is one such as "Roadmap" or "Known issues".
    lists_open_work: bool,
}

impl Reader {
    fn read(&self, block: &Block, tokens: &[Token], claims: &mut Vec<Claim>) {
        let is_ticked = block.shape != Shape::Code && tick::own_text(block, &block.text).1;
        let is_planned = (block.section == Section::Plan
            || (self.lists_open_work && block.is_item()))
            && !block.is_heading()
            && block.shape != Shape::Code;
        let is_task = !is_ticked
            && (block.state == Some(TaskState::Open) || is_planned || tick::is_waiting(block));
        if is_task && !is_prohibition(tokens) {
            claims.push(self.claim(Stance::Open, block, 0..block.text.len(), tokens, block.line));
        }
        let (mut rest, mut line, mut counted) = (tokens, block.line, 0);
        for sentence in sentences(tokens) {
            rest = &rest[sentence.len()..];
            let start = if counted == 0 && sentence.len() + rest.len() == tokens.len() {
                0
            } else {
                sentence[0].start as usize
            };
            let start =
                block.text[..start].trim_end_matches(['`', '*', '.', '/']).len().max(counted);
            let span = start..rest.first().map_or(block.text.len(), |next| next.start as usize);
            line += block.text[counted..start].matches('\n').count() as u32;
            counted = start;
            let text = &block.text[span.clone()];
            let folded = fold(text);
            let is_short = sentence.len() <= LONGEST_SENTENCE && block.shape != Shape::Code;
            let state = text
                .trim_end_matches(['|', ' '])
                .rsplit([':', '|', '—'])
                .next()
                .map(fold)
                .unwrap_or_default();
            let calls_open = OPEN.is_in(&folded)
                || OPEN_STATES.is(&state)
                || denies_an_action(sentence)
                || (folded.starts_with("next ") && folded.contains(" is "));
            let is_rule =
                is_prohibition(sentence) || cues_in(&sentence[..1]).contains(Cues::CONDITION);
            let calls_resolved = (RESOLVED.is_in(&folded) || text.contains(TICKS) || is_ticked)
                && !UNREAL.is_in(&folded);
            let mut push =
                |stance| claims.push(self.claim(stance, block, span.clone(), sentence, line));
            if is_short && calls_open && !is_rule && !is_ticked && !is_dated(text) {
                push(Stance::Open);
            } else if is_short && calls_resolved && !is_task {
                push(Stance::Resolved);
            }
            if !is_task && block.state.is_none() && !HINDSIGHT.is_in(&folded) && !is_dated(text) {
                push(Stance::Describes);
            }
        }
    }

    fn claim(
        &self,
        stance: Stance,
        block: &Block,
        span: Range<usize>,
        tokens: &[Token],
        line: u32,
    ) -> Claim {
        let is_state = |token: &Token| {
            let is_announced = stance == Stance::Open
                && token.action != 0
                && token.has(Cues::PAST | Cues::IMPERATIVE)
                && token.term != Term::of("open");
            stance != Stance::Describes
                && (token.has(Cues::PENDING)
                    || (self.state_words.contains(&token.term) && !is_announced))
        };
        let mut subject = tokens.to_vec();
        subject
            .iter_mut()
            .filter(|token| is_state(token))
            .for_each(|token| token.word.cues = Cues::STOP);
        let marker = subject
            .iter()
            .position(|token| token.has(Cues::DENIES))
            .filter(|_| stance == Stance::Open);
        let predicate = marker
            .map(|marker| Task::of(&subject[marker..]))
            .filter(|task| task.verb != 0 && task.lead.count_ones() > 3);
        let is_open = stance == Stance::Open;
        let opening = if tokens.len() > LONGEST_SENTENCE || block.state.is_some() {
            &tokens[..tokens.len().min(3)]
        } else {
            tokens
        };
        let parts = if is_open && block.state.is_none() {
            listed(&subject[..subject.len().min(2 * LONGEST_SENTENCE)])
        } else {
            Vec::new()
        };
        Claim {
            stance,
            line,
            text: block.text[span].to_owned(),
            task: Task::of(&subject),
            predicate,
            label: label_in(&block.text, opening).filter(|_| is_open),
            group: self.group.clone().filter(|_| is_open && block.state.is_some()),
            parts,
            tokens: tokens.to_vec(),
        }
    }
}

/// The short things that stand between commas, if there are three or more.
fn listed(tokens: &[Token]) -> Vec<Task> {
    let phrases: Vec<&[Token]> = tokens.chunk_by(|_, next| next.pause == Pause::None).collect();
    let has_comma =
        |at: usize| phrases.get(at).is_some_and(|phrase| phrase[0].pause == Pause::Comma);
    if (0..phrases.len()).filter(|at| has_comma(*at)).count() < 2 {
        return Vec::new();
    }
    let is_open = |at: &usize| {
        !cues_in(phrases[*at])
            .intersects(Cues::FINISHED | Cues::PAST | Cues::CONDITION | Cues::NEGATES)
    };
    let tasks = (0..phrases.len())
        .filter(|at| has_comma(*at) || has_comma(at + 1))
        .filter(is_open)
        .map(|at| Task::of(phrases[at]));
    tasks.filter(|task| task.is_terse && (task.all() & !task.ids).count_ones() > 1).collect()
}

/// The first name with a number or letter: `B2`, `CE-1D`, `#17`, `Stage B`. A bare number is none.
fn label_in(text: &str, tokens: &[Token]) -> Option<ClaimId> {
    let is_joined = |token: &Token| text[..token.start as usize].ends_with('-');
    let mut words = tokens.chunk_by(|_, next| {
        is_joined(next)
            || (next.has(Cues::ID) && next.pause == Pause::None && is_letter(text, next))
    });
    let is_label = |word: &&[Token]| {
        let (before, written) = text.split_at(word[0].start as usize);
        let is_quantity = word[0].term
            == Term::of(
                written
                    .split(|c: char| !c.is_ascii_alphanumeric() && c != '.')
                    .next()
                    .unwrap_or_default()
                    .trim_end_matches('.'),
            )
            && written.starts_with(|c: char| c.is_ascii_digit());
        cues_in(word).contains(Cues::ID)
            && word.len() <= 3
            && !is_quantity
            && !before.ends_with(['`', '/', '_', '.'])
    };
    let word = words.find(is_label)?;
    let end = word.last()?.start as usize;
    let start = text[..end].trim_end_matches(|c: char| c.is_alphanumeric() || c == '-').len();
    let last =
        text[start..].split(|c: char| !c.is_alphanumeric() && !matches!(c, '-' | '.')).next()?;
    Some(ClaimId { task: Task::of(word), last: fold(last) })
}

fn is_letter(text: &str, token: &Token) -> bool {
    let mut written = text[token.start as usize..].chars();
    written.next().is_some_and(char::is_alphabetic)
        && written.next().is_none_or(|next| !next.is_alphanumeric())
}

impl Claim {
    /// Everything that it will look for.
    pub fn tasks(&self) -> impl Iterator<Item = &Task> {
        let labels = self.label.iter().chain(&self.group).map(|label| &label.task);
        [&self.task].into_iter().chain(&self.predicate).chain(labels).chain(&self.parts)
    }
}

/// "Is not implemented", and "has no tests yet".
fn denies_an_action(sentence: &[Token]) -> bool {
    let Some(not) =
        sentence.iter().position(|token| [Term::of("not"), Term::of("no")].contains(&token.term))
    else {
        return false;
    };
    let verb = sentence[not..].iter().find(|token| token.is_content());
    let is_built =
        |verb: &Token| verb.has(Cues::PAST) && verb.action & groups_of(&["add", "fix"]) != 0;
    verb.is_some_and(is_built) || sentence[not..].iter().any(|token| token.term == Term::of("yet"))
}
