//! Text as a row of words, with the pauses between them.

use super::lexicon::{Cues, Lexicon, Term, Word, cues_of, unspaced};
use crate::{
    text,
    vocabulary::cues::{NUMBERED, TICKETS},
};

/// The most characters in a listed word of a script without spaces.
const LONGEST_UNSPACED: usize = 4;

/// What stands before a word.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Pause {
    None,
    Comma,
    /// Also a colon, a bracket or a table's bar.
    Dash,
    Stop,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Token {
    pub word: Word,
    pub pause: Pause,
    /// Its offset in the text.
    pub start: u32,
}

impl std::ops::Deref for Token {
    type Target = Word;

    fn deref(&self) -> &Word {
        &self.word
    }
}

fn pause_in(gap: &str) -> Pause {
    let is_spaced = gap.contains([' ', '\n']);
    let pause = |c: char| match c {
        // Not the dot of `.gitignore` or `./run`.
        '.' if gap.split_once('.').is_some_and(|(_, rest)| rest.contains([' ', '\n'])) => {
            Pause::Stop
        }
        '!' | '?' | ';' if is_spaced => Pause::Stop,
        '。' | '；' | '！' | '？' => Pause::Stop,
        ':' | '(' | ')' | '|' if is_spaced => Pause::Dash,
        '-' if gap.contains(" - ") || gap.contains(" -- ") => Pause::Dash,
        '—' | '：' | '（' | '）' => Pause::Dash,
        ',' | '–' if is_spaced => Pause::Comma,
        '，' | '、' => Pause::Comma,
        _ => Pause::None,
    };
    gap.chars().map(pause).max().unwrap_or(Pause::None)
}

/// Whether the word at this place is part of a name, as in `pending_jobs` or `no-op`.
fn is_in_name(text: &[u8], start: usize, end: usize) -> bool {
    let binds = |mark: Option<&u8>, beyond: Option<&u8>| match mark {
        Some(b'`') => true,
        Some(b'_' | b'-' | b'.') => beyond.is_some_and(u8::is_ascii_alphanumeric),
        _ => false,
    };
    binds(text.get(end), text.get(end + 1))
        || binds(text.get(start.wrapping_sub(1)), text.get(start.wrapping_sub(2)))
}

fn as_ticket(number: Word) -> Word {
    Word { term: number.term.then("#"), cues: number.cues | Cues::TICKET, ..number }
}

fn is_among(written: Term, words: &[&str]) -> bool {
    words.iter().any(|word| Term::of(word) == written)
}

impl Lexicon {
    /// Replaces the contents of `tokens` by the words of the text.
    pub fn read(&mut self, text: &str, tokens: &mut Vec<Token>) {
        tokens.clear();
        let (mut end, mut previous) = (0, Term::default());
        for (start, mut spelling) in text::words(text) {
            let gap = &text[end..start];
            end = start + spelling.len();
            let mut pause = if gap == " " { Pause::None } else { pause_in(gap) };
            let mut push = |word: Word, tokens: &mut Vec<Token>| {
                tokens.push(Token { word, pause, start: start as u32 });
                pause = Pause::None;
            };
            if spelling.starts_with(text::is_cjk) {
                read_unspaced(spelling, &mut |word| push(word, tokens));
                continue;
            }
            if matches!(gap, "'" | "’") {
                spelling = match spelling {
                    "t" => "not",
                    "ll" => "will",
                    other => other,
                };
            }
            let written = Term::of(spelling);
            let mut word = self.word(spelling, written);
            let is_letter = || {
                matches!(spelling.as_bytes(), [b'A'..=b'H' | b'J'..=b'Z'])
                    && matches!(gap, " " | "-")
                    && tokens.last().is_some_and(|last| last.is_content())
            };
            if word.has(Cues::ID) {
                if let Some(last) =
                    tokens.last_mut().filter(|last| gap == "." && last.has(Cues::ID))
                {
                    last.word.term = last.term.then(".").then(spelling);
                    continue;
                }
                let (name, number) =
                    spelling.split_at(spelling.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
                if is_among(Term::of(name), NUMBERED) || is_among(Term::of(name), TICKETS) {
                    push(self.word(name, Term::of(name)), tokens);
                    (previous, word.term) = (Term::of(name), Term::of(number));
                }
                let is_adjacent = !name.is_empty() || matches!(gap, " " | "-" | " #" | "#");
                if word.term == Term::of(number) && number.bytes().all(|byte| byte.is_ascii_digit())
                {
                    if let Some(last) =
                        tokens.last_mut().filter(|_| is_adjacent && is_among(previous, TICKETS))
                    {
                        last.word.cues = Cues::OPTIONAL;
                        word = as_ticket(word);
                    } else if is_adjacent && is_among(previous, NUMBERED) {
                        word.term = previous.then(number);
                    } else if gap.ends_with('#') {
                        word = as_ticket(word);
                    }
                }
                if tokens
                    .iter()
                    .rev()
                    .take_while(|before| !before.is_content() || before.has(Cues::OPTIONAL))
                    .take(2)
                    .any(|before| before.has(Cues::INTO))
                {
                    word.term = word.term.then(" into");
                }
            } else if spelling == "May" {
                word.cues = Cues::empty();
            } else if is_letter() {
                word.cues = Cues::ID;
            } else if is_in_name(text.as_bytes(), start, end) {
                // A verb keeps its force after a prefix, as in `re-ran`.
                if previous != Term::of("re") {
                    (word.cues, word.action) = (word.cues & Cues::STOP, 0);
                }
            } else if word.has(Cues::ENDS_PAIR) && gap == " " {
                let pair = cues_of(previous.then(" ").then(spelling));
                if let Some(first) = tokens.last_mut().filter(|_| !pair.is_empty()) {
                    first.word = Word { cues: pair, action: 0, ..first.word };
                    word = Word { cues: Cues::STOP, action: 0, ..word };
                }
            }
            previous = written;
            push(word, tokens);
        }
    }
}

fn is_hiragana(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{309f}')
}

fn is_katakana(c: char) -> bool {
    matches!(c, '\u{30a0}'..='\u{30ff}')
}

/// Listed words and loan words stand whole, hiragana is grammar, and the rest goes in pairs.
fn read_unspaced(run: &str, push: &mut dyn FnMut(Word)) {
    let plain = |text: &str| Word { term: Term::of(text), cues: Cues::UNSPACED, action: 0 };
    let (mut at, mut unlisted) = (0, 0);
    loop {
        let rest = &run[at..];
        let first = rest.chars().next();
        let listed = |length: usize| Some((length, Some(unspaced(Term::of(&rest[..length]))?)));
        let piece = match first {
            None => Some((0, None)),
            Some(first) if is_katakana(first) => {
                let length = rest.find(|c| !is_katakana(c)).unwrap_or(rest.len());
                listed(length).or(Some((length, Some(plain(&rest[..length])))))
            }
            Some(first) => {
                let ends =
                    rest.char_indices().take(LONGEST_UNSPACED).map(|(at, c)| at + c.len_utf8());
                ends.filter_map(listed)
                    .last()
                    .or(is_hiragana(first).then_some((first.len_utf8(), None)))
            }
        };
        let Some((length, word)) = piece else {
            at += first.map_or(0, char::len_utf8);
            continue;
        };
        let span = &run[unlisted..at];
        let ends = span.char_indices().map(|(at, c)| at + c.len_utf8());
        if span.chars().count() == 1 {
            push(plain(span));
        }
        span.char_indices()
            .zip(ends.skip(1))
            .for_each(|((start, _), end)| push(plain(&span[start..end])));
        word.into_iter().for_each(&mut *push);
        if length == 0 {
            return;
        }
        at += length;
        unlisted = at;
    }
}

pub(crate) fn sentences(tokens: &[Token]) -> impl Iterator<Item = &[Token]> {
    tokens.chunk_by(|_, next| next.pause != Pause::Stop)
}

pub(crate) fn clauses(sentence: &[Token]) -> impl Iterator<Item = &[Token]> {
    sentence
        .chunk_by(|_, next| next.pause == Pause::None && !next.has(Cues::BREAKS | Cues::CONDITION))
}

/// Every cue that any of the words gives.
pub(crate) fn cues_in(tokens: &[Token]) -> Cues {
    tokens.iter().fold(Cues::empty(), |cues, token| cues | token.cues)
}
