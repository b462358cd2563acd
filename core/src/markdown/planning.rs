//! What a task's text says about when it is due, how urgent it is, and what must come first.

use std::ops::Range;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::vocabulary::planning::{DUE_AFTER, DUE_BEFORE, DUE_LABELS, NEEDS, STEP_WORDS};
use crate::{
    base::{
        SHORT_ID,
        text::{fold, words},
    },
    time::{day_ahead, spelled},
};

/// How many bytes of a task are read, and how many before a date for its cue.
const LONGEST: usize = 2000;
const CUE: usize = 24;
/// The most steps in a range such as `1-3`.
const LONGEST_RANGE: u32 = 100;

pub(crate) const LOWEST_PRIORITY: u8 = 3;
/// The rank of a task that names none.
pub(crate) const USUAL_PRIORITY: u8 = 2;

#[rustfmt::skip]
const PRIORITY_MARKS: [(&str, u8); 9] = [
    ("Urgent:", 0), ("🔺", 0), ("⏫", 1), ("[#A]", 1), ("🔼", 2), ("[#B]", 2), ("🔽", 3), ("⏬", 3), ("[#C]", 3),
];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Planning {
    pub due: Option<NaiveDate>,
    /// The latest day after that of its writing which it names.
    pub named: Option<NaiveDate>,
    pub priority: Option<u8>,
    /// The numbers of the steps that it needs.
    pub steps: Vec<u32>,
    /// The ids that it needs, or their starts.
    pub needs: Vec<String>,
}

impl Planning {
    pub fn of(text: &str, written_on: Option<NaiveDate>) -> Self {
        let text = &text[..text.floor_char_boundary(LONGEST)];
        // Code is quoted, not meant.
        let text = &text.split('`').step_by(2).collect::<Vec<_>>().join("`");
        let words: Vec<(usize, &str)> = words(text).collect();
        let mut planning = Self { priority: priority(text, &words), ..Self::default() };
        if let Some(written_on) = written_on {
            planning.read_days(text, &words, written_on);
        }
        for (index, (at, word)) in words.iter().enumerate() {
            if NEEDS.iter().any(|cue| cue.eq_ignore_ascii_case(word)) {
                planning.read_needs(text, *at, &words[index + 1..]);
            }
        }
        planning
    }

    fn read_days(&mut self, text: &str, words: &[(usize, &str)], written_on: NaiveDate) {
        // `sat` and `sun` are words too.
        let relative = words.windows(2).filter_map(|pair| {
            let ((_, cue), (at, word)) = (pair[0], pair[1]);
            let is_cue = ["by", "due"].iter().any(|known| known.eq_ignore_ascii_case(cue));
            (is_cue && word.len() > 3 && !text[at + word.len()..].starts_with(['\'', '’']))
                .then_some((at..at + word.len(), day_ahead(word, written_on)?))
        });
        let mut labelled = None;
        for (span, day) in spelled::days_in(text, written_on).into_iter().chain(relative) {
            self.named = self.named.max(Some(day).filter(|day| *day > written_on));
            if is_due(text, &span, day >= written_on) {
                self.due = Some(self.due.map_or(day, |other| other.min(day)));
                labelled = labelled.or(is_due(text, &span, false).then_some(day));
            }
        }
        self.due = labelled.or(self.due);
    }

    /// Reads `needs 1 and 3`, from the words after the cue at `start`.
    fn read_needs(&mut self, text: &str, start: usize, mut words: &[(usize, &str)]) {
        let mut skip = |list: &[&str]| {
            let is_there =
                words.first().is_some_and(|(_, word)| list.contains(&&*word.to_lowercase()));
            words = &words[usize::from(is_there)..];
            is_there
        };
        skip(&["on", "by", "for"]);
        let names_steps = skip(STEP_WORDS);
        let (mut steps, mut needs, mut end) = (Vec::new(), Vec::new(), start);
        for (at, word) in words {
            let gap = if end == start { "" } else { text[end..*at].trim() };
            let is_id = (SHORT_ID..=16).contains(&word.len())
                && word.bytes().all(|byte| byte.is_ascii_hexdigit());
            match word.parse::<u32>() {
                _ if !matches!(gap, "" | "," | "&" | "+" | "-" | "–" | ", #" | "#") => break,
                _ if is_id => needs.push(word.to_ascii_lowercase()),
                Ok(last) if matches!(gap, "-" | "–") => {
                    let first = steps.last().map_or(last, |first| first + 1);
                    steps.extend((first..=last).take(LONGEST_RANGE as usize));
                }
                Ok(step) => steps.push(step),
                _ if *word == "and" || STEP_WORDS.contains(word) => {}
                _ => break,
            }
            end = at + word.len();
        }
        // Else a number may count something, as in "needs 2 reviewers".
        let (before, after) = (
            text[..start].trim_end_matches([' ', '*', '_']),
            text[end..].trim_start_matches([' ', '*', '_']),
        );
        let is_apart = before.ends_with(['(', '[', ',', ';', '—', '-', '.', '\n'])
            && (after.trim_end_matches('.').is_empty() || after.starts_with([')', ']', ';', '\n']));
        if names_steps || is_apart {
            self.steps.append(&mut steps);
            self.needs.append(&mut needs);
        }
    }
}

/// A task without its closing `(needs 2)`, which changes when the steps are numbered anew.
pub(crate) fn without_steps(text: &str) -> &str {
    let aside = text.rfind(" (").filter(|_| text.trim_end_matches('.').ends_with(')'));
    let names_steps = |at: &usize| !Planning::of(&text[*at..], None).steps.is_empty();
    aside.filter(names_steps).map_or(text, |at| &text[..at])
}

/// A date in prose is no deadline once it has passed, as in "merged by 3 July".
fn is_due(text: &str, span: &Range<usize>, is_ahead: bool) -> bool {
    let before = &text[text.ceil_char_boundary(span.start.saturating_sub(CUE))..span.start];
    let folded = fold(before);
    let ends_with = |cue: &&str| {
        folded.strip_suffix(cue).is_some_and(|rest| {
            rest.is_empty() || rest.ends_with(' ') || !cue.is_ascii() && cue.len() > 5
        })
    };
    before.trim_end_matches([' ', '\u{fe0f}']).ends_with(['📅', '📆', '🗓'])
        || DUE_LABELS.iter().any(ends_with)
        || is_ahead
            && (DUE_BEFORE.iter().any(ends_with)
                || DUE_AFTER.iter().any(|cue| text[span.end..].trim_start().starts_with(cue)))
}

fn priority(text: &str, words: &[(usize, &str)]) -> Option<u8> {
    let labelled = words.windows(2).find_map(|pair| {
        let ((at, label), (_, value)) = (pair[0], pair[1]);
        let rest = text[at + label.len()..].trim_start_matches('*');
        (label.eq_ignore_ascii_case("priority") && rest.starts_with(':')).then_some(())?;
        match &*value.to_lowercase() {
            "highest" | "urgent" | "critical" => Some(0),
            "high" => Some(1),
            "medium" => Some(2),
            "low" | "lowest" => Some(3),
            number => number.parse().ok(),
        }
    });
    let marked =
        PRIORITY_MARKS.iter().filter(|(mark, _)| text.contains(mark)).map(|(_, rank)| *rank);
    let worded = words.iter().filter_map(|(at, word)| {
        let (before, rest) = (&text[..*at], &text[at + word.len()..]);
        let is_in_sentence = before.trim_end_matches(' ').ends_with(char::is_lowercase)
            && rest.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_lowercase));
        match word.as_bytes() {
            _ if is_in_sentence => None,
            b"URGENT" => Some(0),
            // `P1.2` and `P2-b` name phases.
            [b'P', digit @ b'0'..=b'4']
                if !rest.starts_with(['.', '-', '_', '/']) || rest.len() == 1 =>
            {
                Some(digit - b'0')
            }
            _ => None,
        }
    });
    labelled.or(marked.chain(worded).min()).map(|rank| rank.min(LOWEST_PRIORITY))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Planning {
        Planning::of(text, "2026-12-30".parse().ok())
    }

    #[test]
    fn a_deadline_in_many_notations() {
        for text in [
            "Renew it 📅 2027-01-08",
            "Renew it due:2027-01-08",
            "Renew it [due:: 2027-01-08]",
            "Renew it\nDEADLINE: <2027-01-08 Fri>",
            "Renew it by 8 January",
            "Renew it before Jan 8th, 2027.",
            "The certificate expires on January 8",
            "Bis zum 8. Januar verlängern",
            "Renovar antes del 8 de enero",
            "1月8日までに更新する",
            "Продлить до 8 января",
        ] {
            assert_eq!(read(text).due, "2027-01-08".parse().ok(), "{text}");
        }
        assert_eq!(read("Renew it by Friday").due, "2027-01-01".parse().ok());
        assert_eq!(read("Renew it, due 2026-12-01").due, "2026-12-01".parse().ok());
    }

    #[test]
    fn other_dates_are_only_named_and_other_numbers_are_none() {
        let named = read("Wait until 8 January, as agreed by 3 December");
        assert_eq!((named.due, named.named), (None, "2027-01-08".parse().ok()));
        for text in [
            "Retry 3 out of 4",
            "It may 2 times fail",
            "Run `at 2027-01-08`",
            "Plan for January 10:30",
            "By 03/04/2027",
            "Read the notes by Monday's host",
            "Remove the URGENT banner",
            "Chart P99 and P1 latency",
        ] {
            assert_eq!(read(text), Planning::default(), "{text}");
        }
    }

    #[test]
    fn a_label_wins_over_the_wording() {
        let labelled = read("URGENT: undo it by Friday\ndue:: 2027-03-01\npriority:: 3");
        assert_eq!((labelled.due, labelled.priority), ("2027-03-01".parse().ok(), Some(3)));
    }

    #[test]
    fn priorities() {
        for (text, rank) in [
            ("URGENT: renew", 0),
            ("[P0] Renew", 0),
            ("Renew ⏫", 1),
            ("[#A] Renew", 1),
            ("Renew\npriority:: 3", 3),
        ] {
            assert_eq!(read(text).priority, Some(rank), "{text}");
        }
        for text in
            ["Not urgent", "Finish P1.2", "Cut the P95 latency", "Raise the priority of jobs"]
        {
            assert_eq!(read(text).priority, None, "{text}");
        }
    }

    #[test]
    fn steps_are_told_from_counts() {
        for text in [
            "Test it (needs 1 and 2)",
            "Test it (depends on #1, #2)",
            "After steps 1-2, test it",
            "Test it, needs 1, 2.",
        ] {
            assert_eq!(read(text).steps, [1, 2], "{text}");
        }
        for text in ["Merge it (needs 2 reviews)", "Retry after 3", "It needs 2"] {
            assert!(read(text).steps.is_empty(), "{text}");
        }
        assert_eq!(read("Test it\nneeds:: a80428f, 1234567").needs, ["a80428f", "1234567"]);
    }
}
