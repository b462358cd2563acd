//! The terms under which words are indexed and looked up.

use std::{borrow::Cow, ops::Range};

use rust_stemmers::{Algorithm, Stemmer};

use crate::{
    base::text::{self, is_unspaced},
    markdown::front_matter,
};

/// Longer runs are data such as base64, and their start is enough to find them.
const LONGEST_WORD: usize = 80;

/// A word in lower case and without Latin accents.
pub(super) fn plain(word: &str) -> String {
    if word.starts_with(is_unspaced) {
        return word.to_owned();
    }
    let word = &word[..word.floor_char_boundary(LONGEST_WORD)];
    if word.is_ascii() { word.to_ascii_lowercase() } else { text::unaccented(&word.to_lowercase()) }
}

/// What all forms of a word have in common.
pub(super) fn term_of(word: &str) -> String {
    let plain = plain(word);
    if plain.bytes().all(|byte| byte.is_ascii_lowercase())
        && let Cow::Owned(stem) = Stemmer::create(Algorithm::English).stem(&plain)
    {
        return stem;
    }
    plain
}

/// The index holds each form of a word apart, after its term, so that one prefix finds them all.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Form(pub String);

impl Form {
    const SEPARATOR: char = '\0';

    pub fn of(word: &str) -> Self {
        Self(format!("{}{}{}", term_of(word), Self::SEPARATOR, plain(word)))
    }

    pub fn word(&self) -> &str {
        &self.0[self.family().len()..]
    }

    /// Whether a key of the index is that of a word which starts with this one.
    pub fn starts_word_of(&self, key: &str) -> bool {
        key.split_once(Self::SEPARATOR).is_some_and(|(_, word)| word.starts_with(self.word()))
    }

    /// What every form of the same word starts with.
    pub fn family(&self) -> &str {
        self.0.split_inclusive(Self::SEPARATOR).next().unwrap_or_default()
    }
}

/// One word, or one character of a script without spaces.
pub(super) struct Token<'t> {
    pub span: Range<usize>,
    pub word: &'t str,
    /// For such a character, itself with the next. Pairs are what such words are found by.
    pub pair: Option<&'t str>,
}

pub(super) fn tokens<'t>(text: &'t str, mut visit: impl FnMut(Token<'t>)) {
    for (start, word) in text::words(text) {
        if word.as_bytes()[0].is_ascii() || !word.starts_with(is_unspaced) {
            visit(Token { span: start..start + word.len(), word, pair: None });
            continue;
        }
        let mut characters =
            word.char_indices().map(|(offset, c)| offset..offset + c.len_utf8()).peekable();
        while let Some(one) = characters.next() {
            let pair = characters.peek().map(|next| &word[one.start..next.end]);
            visit(Token { span: start + one.start..start + one.end, word: &word[one], pair });
        }
    }
}

/// An entry's text as it is searched. The paths that it supersedes are other entries' words.
pub(crate) fn searchable(text: &str) -> Cow<'_, str> {
    let front_matter = front_matter::split(text).map(|(front_matter, _)| front_matter);
    let Some(end) = front_matter
        .filter(|lines| lines.contains("supersedes"))
        .map(|lines| lines.lines().count())
    else {
        return text::nfc(text);
    };
    let mut in_list = false;
    let blank_references = |(index, line): (usize, &'_ str)| {
        in_list = index <= end
            && (line.starts_with("supersedes") || (in_list && line.starts_with([' ', '-'])));
        if in_list { "\n".to_owned() } else { text::nfc(line).into_owned() }
    };
    text.split_inclusive('\n').enumerate().map(blank_references).collect()
}
