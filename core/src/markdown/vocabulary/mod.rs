//! Every word list, as folded text: lower case, with one space for any punctuation.

pub(crate) mod actions;
pub(crate) mod audit;
pub(crate) mod concepts;
pub(crate) mod cues;
pub(crate) mod lessons;
pub(crate) mod planning;
pub(crate) mod sections;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::base::text::{is_unspaced, starts_with_phrase, unaccented};

/// Labels whose value says when an entry or record was written.
#[rustfmt::skip]
pub const TIME_LABELS: &[&str] = &[
    "date", "time", "datetime", "date time", "timestamp", "created", "created at", "started", "start", "start time",
    "session date", "written", "datum", "zeit", "uhrzeit", "fecha", "hora", "heure", "日期", "时间", "時間", "日付", "日時", "時刻",
    "date created", "creation date", "createdat", "data", "дата", "время", "날짜", "일시", "작성일", "시간", "作成日",
];

pub const DURATION_UNITS: &[&str] = &["min", "mins", "minutes", "hours", "hrs", "elapsed"];

/// Headings and labels under which an entry says what it is about.
#[rustfmt::skip]
pub const SUMMARY_NAMES: &[&str] = &[
    "summary", "overview", "outcome", "objective", "goal", "tl dr", "tldr", "what changed", "what i did", "result",
    "zusammenfassung", "resumen", "résumé", "概要", "摘要", "总结", "まとめ",
];

/// The members of a list that is written with commas between them.
pub(crate) fn members(list: &'static str) -> impl Iterator<Item = &'static str> {
    list.split(',').map(str::trim).filter(|member| !member.is_empty())
}

/// A list of phrases to look for in folded text, indexed on first use.
pub(crate) struct Phrases {
    list: &'static str,
    by_start: OnceLock<FxHashMap<String, Vec<String>>>,
}

/// The first word, or the first character in a script without spaces.
fn start_of(text: &str) -> &str {
    match text.chars().next().filter(|first| is_unspaced(*first)) {
        Some(first) => &text[..first.len_utf8()],
        None => &text[..text.bytes().position(|byte| byte == b' ').unwrap_or(text.len())],
    }
}

impl Phrases {
    pub const fn new(list: &'static str) -> Self {
        Self { list, by_start: OnceLock::new() }
    }

    fn starting_like(&self, text: &str) -> &[String] {
        let index = self.by_start.get_or_init(|| {
            let mut index: FxHashMap<_, Vec<_>> = FxHashMap::default();
            // People leave accents out.
            let bare = members(self.list).filter(|phrase| !phrase.is_ascii()).map(unaccented);
            for phrase in members(self.list).map(str::to_owned).chain(bare) {
                index.entry(start_of(&phrase).to_owned()).or_default().push(phrase);
            }
            index
        });
        index.get(start_of(text)).map_or(&[], Vec::as_slice)
    }

    /// Whether the text is one of the phrases.
    pub fn is(&self, folded: &str) -> bool {
        self.starting_like(folded).iter().any(|phrase| phrase == folded)
    }

    /// Whether the text begins with one of them.
    pub fn begins(&self, folded: &str) -> bool {
        self.starting_like(folded).iter().any(|phrase| starts_with_phrase(folded, phrase))
    }

    /// Whether one of them stands anywhere in the text.
    pub fn is_in(&self, folded: &str) -> bool {
        let mut rest = folded;
        while !rest.is_empty() {
            if self.begins(rest) {
                return true;
            }
            rest = rest[start_of(rest).len()..].trim_start_matches(' ');
        }
        false
    }
}

/// Before a date in a heading, these make it a day to come and not the day of writing.
pub static LOOKS_AHEAD: Phrases = Phrases::new(
    "due, deadline, by, until, before, for, target, tomorrow, bis, frist, hasta, para, até, pour, до, 截止, 期限, 마감",
);

/// After these, a tag is part of the sentence.
pub const PREPOSITIONS: &[&str] =
    &["in", "to", "on", "at", "from", "for", "of", "with", "and", "or", "the", "en", "à", "в"];
