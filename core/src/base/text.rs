//! Words, as matching and search both see them, and small pieces of wording.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark, is_nfc};

use super::error::{Error, Result};

/// Bytes as text, for input that is to be stored and so must not be guessed at.
pub fn decode(bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(|cause| {
        let valid = &cause.as_bytes()[..cause.utf8_error().valid_up_to()];
        let line = memchr::memchr_iter(b'\n', valid).count() + 1;
        Error::invalid_input(format!("line {line} is not UTF-8 text"))
            .hint("Save it as UTF-8 and try again.")
    })
}

/// Text without a byte order mark, and with every line ending as `\n`.
pub(crate) fn normalize_lines(text: &str) -> Cow<'_, str> {
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n").into()
    } else {
        text.into()
    }
}

pub(crate) fn nfc(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { text.into() } else { text.nfc().collect() }
}

/// Text with its ligatures and wide forms spelled out, and without Latin accents.
pub(crate) fn unaccented(text: &str) -> String {
    if text.is_ascii() {
        return text.to_owned();
    }
    text.nfkd().filter(|c| !('\u{300}'..='\u{36f}').contains(c)).nfc().collect()
}

/// Scripts that are written without spaces between words.
pub(crate) fn is_unspaced(c: char) -> bool {
    // Thai and Lao, Burmese, Khmer, then Japanese, Chinese and Korean.
    matches!(c as u32, 0x0E00..=0x0EFF | 0x1000..=0x109F | 0x1780..=0x17FF | 0x3040..=0x30FF | 0x3400..=0x9FFF | 0xAC00..=0xD7AF | 0xF900..=0xFAFF | 0x20000..=0x3FFFF)
        && c != '・'
}

pub(crate) fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || (!c.is_ascii() && is_combining_mark(c))
}

/// Runs of letters and digits with their offsets. A run is all CJK or has none.
pub(crate) fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut position = 0;
    std::iter::from_fn(move || {
        let start = position + text[position..].find(char::is_alphanumeric)?;
        let rest = &text[start..];
        let cjk = rest.starts_with(is_unspaced);
        let ends = |c: char| {
            if c.is_ascii() {
                cjk || !c.is_ascii_alphanumeric()
            } else {
                !is_word_char(c) || is_unspaced(c) != cjk
            }
        };
        position = start + rest.find(ends).unwrap_or(rest.len());
        Some((start, &text[start..position]))
    })
}

/// The words in lower case, one space apart, so that markup and punctuation do not matter.
pub(crate) fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    for (_, word) in words(&nfc(text)) {
        if !folded.is_empty() {
            folded.push(' ');
        }
        folded.push_str(word);
    }
    if folded.is_ascii() {
        folded.make_ascii_lowercase();
        folded
    } else {
        folded.to_lowercase()
    }
}

/// Whether folded text holds the phrase as whole words.
pub(crate) fn has_phrase(folded: &str, phrase: &str) -> bool {
    let edge = |c: Option<char>| c.is_none_or(|c| c == ' ' || is_unspaced(c));
    folded.contains(phrase)
        && folded.match_indices(phrase).any(|(i, _)| {
            edge(folded[..i].chars().next_back()) && edge(folded[i + phrase.len()..].chars().next())
        })
}

/// Whether folded text begins with the phrase as whole words.
pub(crate) fn starts_with_phrase(folded: &str, phrase: &str) -> bool {
    folded
        .strip_prefix(phrase)
        .is_some_and(|rest| !rest.starts_with(|c: char| c != ' ' && !is_unspaced(c)))
}

/// Text on one line, with single spaces.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// At most `most` characters, ending in `…` if some were cut.
pub fn shorten(text: &str, most: usize) -> Cow<'_, str> {
    let mut tail = text.char_indices().skip(most.saturating_sub(1));
    match (tail.next(), tail.next()) {
        (Some((end, _)), Some(_)) => format!("{}…", text[..end].trim_end()).into(),
        _ => text.into(),
    }
}

/// Characters that a terminal obeys or that reorder text, where others are only shown.
pub(crate) fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Characters that a model reads and a person does not see. The joiners that scripts and emoji need stay.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}'..='\u{2064}' | '\u{feff}' | '\u{e0000}'..='\u{e01ef}')
}

/// Text that a terminal shows and does not obey. Line breaks and tabs stay.
pub fn printable(text: &str) -> Cow<'_, str> {
    let obeyed = |c: char| is_control(c) && c != '\n' && c != '\t';
    if text.contains(|c| obeyed(c) || is_invisible(c)) {
        text.replace(is_invisible, "").replace(obeyed, "\u{fffd}").into()
    } else {
        text.into()
    }
}

/// `1 entry`, `2 entries`.
pub fn plural(count: usize, noun: &str) -> String {
    match noun.strip_suffix("ry") {
        _ if count == 1 => format!("1 {noun}"),
        Some(stem) => format!("{count} {stem}ries"),
        None => format!("{count} {noun}s"),
    }
}

/// Serialises a type through its `Display` and `FromStr`.
macro_rules! serde_as_text {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err(|error: $crate::base::Error| {
                    let hint = error.hint.map(|hint| format!(". {hint}")).unwrap_or_default();
                    serde::de::Error::custom(error.message + &hint)
                })
            }
        }
    };
}
pub(crate) use serde_as_text;

/// The first `count` lines, and the rest.
pub(crate) fn split_lines(text: &str, count: u32) -> (&str, &str) {
    let Some(last) = (count as usize).checked_sub(1) else { return ("", text) };
    let end = if last < text.len() {
        memchr::memchr_iter(b'\n', text.as_bytes()).nth(last)
    } else {
        None
    };
    text.split_at(end.map_or(text.len(), |end| end + 1))
}
