//! Telling a task from a placeholder or a remark that stands among tasks. In doubt it is a task.

use crate::{
    base::text::fold,
    markdown::{
        Label,
        vocabulary::{
            actions::Sort,
            sections::{NOTHING, PLACEHOLDERS, REMARK_LABELS, TICKS},
        },
    },
    matcher::{
        Cues, Term, Token,
        lexicon::actions_of,
        task::{is_prohibition, verb_of},
        tokens::{clauses, cues_in, sentences},
    },
};

/// Whether the text only holds a place: "None", "[To be added]", a link to tomorrow's note.
pub(super) fn is_placeholder(text: &str, folded: &str) -> bool {
    let first_sentence = text.split(['.', '—', '(', ';', '。']).next().unwrap_or_default();
    let first_sentence = first_sentence.split(" - ").next().unwrap_or_default();
    let is_enclosed = |(open, close): (char, char)| {
        text.starts_with(open) && text.ends_with(close) && text.matches(open).count() <= 2
    };
    let is_day_link = (text.contains("[[") || text.contains("]("))
        && ["tomorrow", "yesterday"]
            .iter()
            .any(|day| folded.trim_start_matches(|c: char| !c.is_alphabetic()).starts_with(day));
    !text.contains(char::is_alphabetic)
        || (first_sentence.len() < 40 && PLACEHOLDERS.is(&fold(first_sentence)))
        || [('[', ']'), ('<', '>'), ('{', '}')].into_iter().any(is_enclosed)
        || (NOTHING.begins(folded)
            && !text.contains([';', ','])
            && first_sentence.len() + 1 >= text.len())
        || is_day_link
}

fn asks_for_work(sentence: &[Token]) -> bool {
    let is_order = |clause: &[Token]| {
        verb_of(clause).is_some_and(|verb| {
            !verb.has(Cues::FLOATS)
                || !cues_in(clause).intersects(Cues::PAST | Cues::FINISHED)
                || verb.term == clause[0].term
        })
    };
    cues_in(sentence).intersects(Cues::DENIES | Cues::PENDING | Cues::HEDGES | Cues::CONDITION)
        || clauses(sentence).any(is_order)
}

/// Whether a clause says that something happened: "index created", "updated the docs", "all done".
fn reports_work(clause: &[Token]) -> bool {
    let is_report = |(at, token): (usize, &Token)| {
        // Before a noun, a participle only describes it: "stale generated files".
        let is_predicate = clause.get(at + 1).is_none_or(|next| !next.is_content());
        is_predicate && (token.has(Cues::FINISHED) || (token.has(Cues::PAST) && token.action != 0))
    };
    // An unknown verb may open a task: "Keep the keys rotated".
    let opens_with_order = !clause[0].has(Cues::PAST)
        && clause
            .get(1)
            .is_some_and(|second| second.has(Cues::ARTICLE) || clause[0].has(Cues::FINISHED));
    // "Renewed by Friday" sets a date.
    let has_deadline = clause.iter().any(|token| token.term == Term::of("by"));
    let explains = clause[..clause.len() - 1].iter().skip(1).any(|token| token.has(Cues::EXPLAINS));
    let is_reported = !has_deadline
        && !clause[0].has(Cues::STOP | Cues::BREAKS)
        && clause.iter().enumerate().any(is_report);
    !opens_with_order && (explains || is_reported)
}

/// Whether the text reports, forbids or annotates, and asks for nothing.
pub(super) fn is_remark(text: &str, tokens: &[Token]) -> bool {
    let Some(first) = sentences(tokens).next() else { return false };
    let is_field = Label::of(text).is_some_and(|label| {
        let name = fold(label.name);
        name.split(' ').count() <= 3
            && name.rsplit(' ').next().is_some_and(|last| REMARK_LABELS.is(last))
    });
    // "Do not touch it" and "no work remains", but not "no tests yet" or "don't forget".
    let says_none = is_prohibition(first) && first.iter().any(|token| token.has(Cues::DENIES));
    let is_ticked_inside = text.split(". ").next().is_some_and(|sentence| sentence.contains(TICKS));
    let only_waits =
        |sentence: &[Token]| says_none && sentence[0].action & actions_of(Sort::Watch) != 0;
    let is_statement =
        is_field || says_none || is_ticked_inside || clauses(first).take(2).any(reports_work);
    is_statement
        && !text.contains(['?', '？'])
        && !sentences(tokens)
            .filter(|sentence| !is_prohibition(sentence) && !only_waits(sentence))
            .any(asks_for_work)
}
