//! What plugins and editors add to a task's line, which does not make it another task.

use super::vocabulary::PREPOSITIONS;
use crate::time::written;

/// Marks of Obsidian Tasks before a date on which something happened.
const HISTORY_MARKS: [char; 3] = ['✅', '❌', '➕'];
/// The same before a date to come.
const PLANNING_MARKS: [char; 6] = ['📅', '📆', '🗓', '⏳', '⌛', '🛫'];
const PRIORITIES: [char; 5] = ['🔺', '⏫', '🔼', '🔽', '⏬'];

/// What is cut from the start of some text, if it is metadata there: the rest.
type Cut = fn(&str) -> Option<&str>;

fn after_date(text: &str) -> Option<&str> {
    Some(written::leading_date(text.trim_start_matches([' ', '\u{fe0f}']))?.1)
}

fn after_word(text: &str) -> &str {
    let text = text.trim_start();
    &text[text.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(text.len())..]
}

fn enclosed<'t>(text: &'t str, opener: &str, closer: &str) -> Option<&'t str> {
    let inside = text.strip_prefix(opener)?;
    let end = inside[..inside.floor_char_boundary(400)].find(closer)?;
    Some(&inside[end + closer.len()..])
}

/// A field of Dataview, such as `[due:: 2026-07-24]`: its key, and the rest.
fn field(text: &str) -> Option<(&str, &str)> {
    let rest = enclosed(text, "[", "]").or_else(|| enclosed(text, "(", ")"))?;
    let (key, _) = text[1..text.len() - rest.len()].split_once("::")?;
    (text[1 + key.len()..].starts_with(":: ") && !key.contains(' ')).then_some((key, rest))
}

fn history(text: &str) -> Option<&str> {
    let is_history =
        |(key, _): &(&str, &str)| ["completion", "created", "cancelled", "id"].contains(key);
    let block_id = || {
        let id = text.strip_prefix('^').filter(|id| id.len() <= 40)?;
        id.chars().all(|c| c.is_ascii_alphanumeric() || c == '-').then_some("")
    };
    let enclosures =
        [("%%", "%%"), ("<!--", "-->"), ("@done(", ")"), ("@completed(", ")"), ("CLOSED: [", "]")];
    text.strip_prefix(HISTORY_MARKS)
        .and_then(after_date)
        .or_else(|| text.strip_prefix('🆔').map(after_word))
        .or_else(|| enclosures.iter().find_map(|(opener, closer)| enclosed(text, opener, closer)))
        .or_else(|| field(text).filter(is_history).map(|(_, rest)| rest))
        .or_else(block_id)
}

fn planning(text: &str) -> Option<&str> {
    let enclosures = [("SCHEDULED: <", ">"), ("DEADLINE: <", ">"), ("[#", "]"), ("@{", "}")];
    let recurrence = |rule| str::trim_start_matches(rule, |c: char| c.is_ascii() && c != '#');
    text.strip_prefix(PLANNING_MARKS)
        .or_else(|| text.strip_prefix("due:"))
        .and_then(after_date)
        .or_else(|| text.strip_prefix(PRIORITIES).map(|rest| rest.trim_start_matches('\u{fe0f}')))
        .or_else(|| text.strip_prefix('🔁').map(recurrence))
        .or_else(|| enclosures.iter().find_map(|(opener, closer)| enclosed(text, opener, closer)))
        .or_else(|| field(text).map(|(_, rest)| rest))
}

/// The words of a text, one space apart, without what `cut` finds at the start of any.
fn without(mut text: &str, cut: Cut) -> String {
    let mut kept = String::with_capacity(text.len());
    while let rest @ [_, ..] = text.trim_start().as_bytes() {
        text = &text[text.len() - rest.len()..];
        let may_be_metadata =
            !rest[0].is_ascii_alphanumeric() || matches!(rest[0], b'C' | b'D' | b'S' | b'd');
        let rest = may_be_metadata.then(|| cut(text)).flatten().unwrap_or_else(|| {
            let rest = after_word(text);
            kept.extend([if kept.is_empty() { "" } else { " " }, &text[..text.len() - rest.len()]]);
            rest
        });
        text = rest;
    }
    kept
}

/// A property of Logseq, or a line in a drawer of Org.
pub(crate) fn is_property(line: &str) -> bool {
    let is_key = |key: &str| {
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
    };
    line.starts_with("CLOCK: [")
        || line.split_once(":: ").is_some_and(|(key, _)| is_key(key))
        || line
            .strip_prefix(':')
            .and_then(|rest| rest.split_once(':'))
            .is_some_and(|(key, _)| is_key(key) && !key.contains(char::is_lowercase))
}

/// A task's text on one line, without what only records its history: done dates, ids, comments.
pub(crate) fn without_history(text: &str) -> String {
    if !text.contains("::")
        && !text.contains("\n:")
        && !text.starts_with(':')
        && !text.starts_with("CLOCK")
    {
        return without(text, history);
    }
    without(&text.lines().filter(|line| !is_property(line)).collect::<Vec<_>>().join(" "), history)
}

/// Whether a plugin has written the day on which the task was done.
pub(crate) fn has_done_date(text: &str) -> bool {
    text.contains("@done(")
        || text.match_indices('✅').any(|(at, mark)| after_date(&text[at + mark.len()..]).is_some())
}

/// The same without due dates and priorities.
pub(crate) fn without_planning(text: &str) -> String {
    without(text, planning)
}

/// The same without the tags at its ends. In "post it in #general", the tag is a word.
pub(crate) fn without_tags(mut text: &str) -> &str {
    let is_tag = |word: &str| {
        let is_org = word.len() > 2 && word.starts_with(':') && word.ends_with(':');
        is_org || word.strip_prefix('#').is_some_and(|name| name.starts_with(char::is_alphabetic))
    };
    while let Some((rest, _)) = text.rsplit_once(' ').filter(|(rest, last)| {
        is_tag(last)
            && !rest.rsplit(' ').next().is_some_and(|before| PREPOSITIONS.contains(&before))
    }) {
        text = rest;
    }
    while let Some((_, rest)) = text.split_once(' ').filter(|(first, _)| is_tag(first)) {
        text = rest;
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bare(text: &str) -> String {
        without_tags(&without_planning(&without_history(text))).to_owned()
    }

    #[test]
    fn what_plugins_add_is_cut() {
        for text in [
            "Renew it ✅ 2026-07-10",
            "#task Renew it #home ⏫ 🔁 every week 📅 2026-07-12 ➕ 2026-07-01 ^a1b2c3",
            "Renew it [due:: 2026-07-12] (completion:: 2026-07-10) 🆔 x1y2",
            "[#A] Renew it :home:web:\nSCHEDULED: <2026-07-12 Sun>\nid:: 6650-ab\n:LOGBOOK:\nCLOCK: [2026-07-10 Fri 09:00]\n:END:",
            "Renew it %% ask first %% <!-- or not -->",
        ] {
            assert_eq!(bare(text), "Renew it", "{text}");
        }
    }

    #[test]
    fn the_same_signs_in_a_sentence_stay() {
        for text in
            ["Post it in #general", "Merge #12", "Use (std::fs) for 2^10 files", "Ship 2026-07-10"]
        {
            assert_eq!(bare(text), text);
        }
    }
}
