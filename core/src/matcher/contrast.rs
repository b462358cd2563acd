//! Differences of a word or two that turn a report into one of other work.

use std::sync::OnceLock;

use super::{
    index::StatementAddress,
    lexicon::{Lexicon, Term},
    search::TaskSearch,
    stem::Language,
};
use crate::{
    base::text::{self, fold},
    markdown::vocabulary::{
        cues::{DIRECTIONS, OPPOSITES, PARTLY},
        members,
    },
};

/// How many words on each side of a word of direction are its arguments.
const ARGUMENT: usize = 3;
const NEGATING_PREFIXES: [&str; 6] = ["un", "dis", "de", "des", "dés", "non"];

/// Why a statement must not hide a task, however many words they share.
pub(super) fn between(search: &TaskSearch, address: StatementAddress) -> Option<&'static str> {
    let (task, statement) = (search.task.text.to_lowercase(), search.index.statement(address));
    let report = search.index.text(address).to_lowercase();
    let mut lexicon = Lexicon::new(search.index.language);
    let (folded_task, folded_report) = (fold(&task), fold(&report));
    let first_word = |folded: &str| Term::of(folded.split(' ').next().unwrap_or_default());
    let is_same_order =
        search.task.verb == 1 && first_word(&folded_task) == first_word(&folded_report);
    if task.is_empty() {
        None
    } else if has_opposite(&folded_task, &folded_report, &mut lexicon) {
        Some("may report the opposite")
    } else if DIRECTIONS.iter().any(|direction| is_swapped(&task, &report, direction, &mut lexicon))
    {
        Some("has the two sides the other way round")
    } else if PARTLY.is_in(&folded_report) && !PARTLY.is_in(&folded_task) && search.task.is_bare {
        Some("may report only a part of it")
    } else if search.task.is_bare
        && has_lookalike(search, &folded_task, &folded_report, &mut lexicon)
    {
        Some("has a word that only looks the same")
    } else if is_same_order
        && !statement.is_finished
        && !statement.is_order
        && folded_task.is_ascii()
    {
        // "Read", "set" and "put" are also their own past.
        Some("may only repeat the order")
    } else {
        None
    }
}

fn terms(text: &str, lexicon: &mut Lexicon) -> Vec<Term> {
    let mut tokens = Vec::new();
    lexicon.read(text, &mut tokens);
    tokens.iter().map(|token| token.term).collect()
}

fn has_opposite(task: &str, report: &str, lexicon: &mut Lexicon) -> bool {
    static LISTED: [OnceLock<Vec<[Vec<Term>; 2]>>; Language::ALL.len()] =
        [const { OnceLock::new() }; _];
    let (asked, reported) = (terms(task, lexicon), terms(report, lexicon));
    let differ = |[one, other]: &[Vec<Term>; 2]| {
        let only = |has: &[Term], own: &[Term], foreign: &[Term]| {
            own.iter().all(|term| has.contains(term))
                && !foreign.iter().all(|term| has.contains(term))
        };
        (only(&asked, one, other) && only(&reported, other, one))
            || (only(&asked, other, one) && only(&reported, one, other))
    };
    let listed = &LISTED[lexicon.language as usize];
    let mut pair = |(one, other): (&str, &str)| [terms(one, lexicon), terms(other, lexicon)];
    let listed = listed.get_or_init(|| {
        members(OPPOSITES).filter_map(|both| both.split_once(' ')).map(&mut pair).collect()
    });
    let words = task.split(' ').chain(report.split(' '));
    let mut prefixed = words.flat_map(|word| {
        NEGATING_PREFIXES.iter().filter_map(move |prefix| {
            Some((word, word.strip_prefix(prefix).filter(|rest| rest.len() > 2)?))
        })
    });
    listed.iter().any(differ) || prefixed.any(|words| differ(&pair(words)))
}

/// The terms just before and just after the first use of a word of direction.
fn arguments(text: &str, direction: &str, lexicon: &mut Lexicon) -> Option<[Vec<Term>; 2]> {
    let (before, after) = text.split_once(direction)?;
    let before =
        DIRECTIONS.iter().fold(before, |text, other| text.rsplit(other).next().unwrap_or(text));
    let after =
        DIRECTIONS.iter().fold(after, |text, other| text.split(other).next().unwrap_or(text));
    let mut content = |text: &str| {
        let mut tokens = Vec::new();
        lexicon.read(text, &mut tokens);
        tokens.iter().filter(|token| token.is_content()).map(|token| token.term).collect::<Vec<_>>()
    };
    let (mut before, mut after) = (content(before), content(after));
    before.drain(..before.len().saturating_sub(ARGUMENT));
    after.truncate(ARGUMENT);
    Some([before, after])
}

/// Whether a word that the task has on one side only is on the other side only in the report.
fn is_swapped(task: &str, report: &str, direction: &str, lexicon: &mut Lexicon) -> bool {
    if !task.contains(direction) || !report.contains(direction) {
        return false;
    }
    let Some((asked, reported)) =
        arguments(task, direction, lexicon).zip(arguments(report, direction, lexicon))
    else {
        return false;
    };
    let all_reported = terms(report, lexicon);
    let has_crossed = |from: usize, to: usize| {
        let is_only_at = |sides: &[Vec<Term>; 2], term: &Term, side: usize| {
            sides[side].contains(term) && !sides[1 - side].contains(term)
        };
        let has_moved =
            |term: &Term| is_only_at(&asked, term, from) && is_only_at(&reported, term, to);
        let has_left = |term: &Term| all_reported.contains(term) && !reported[to].contains(term);
        asked[from].iter().any(has_moved) && asked[to].iter().any(has_left)
    };
    has_crossed(0, 1) || has_crossed(1, 0)
}

/// Whether a word of the subject shares only its stem with the report, as "organ" and "organization".
fn has_lookalike(search: &TaskSearch, task: &str, report: &str, lexicon: &mut Lexicon) -> bool {
    /// The most letters in an ending that only inflects.
    const ENDING: usize = 3;
    let is_inflection = |one: &str, other: &str| {
        let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
        [one, other].iter().all(|word| word.chars().count() - shared <= ENDING)
    };
    let mut stemmed = |text| -> Vec<(&str, Term)> {
        let spelled = text::words(text)
            .map(|(_, word)| word)
            .filter(|word| !word.starts_with(text::is_unspaced));
        spelled.filter_map(|word| Some((word, *terms(word, lexicon).first()?))).collect()
    };
    let (asked, reported) = (stemmed(task), stemmed(report));
    asked
        .iter()
        .filter(|(_, term)| search.task.find(*term) & search.task.lead & !search.task.verb != 0)
        .any(|(word, term)| {
            let mut same_stem = reported.iter().filter(|(_, other)| other == term).peekable();
            same_stem.peek().is_some() && !same_stem.any(|(other, _)| is_inflection(word, other))
        })
}
