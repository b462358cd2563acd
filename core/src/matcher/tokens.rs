//! Text as a row of words, with the pauses between them.

use super::{
    lexicon::{Cues, Lexicon, Term, Word, cues_of, unspaced},
    stem::Language,
};
use crate::{
    base::text,
    markdown::vocabulary::cues::{NUMBERED, PARTICLES, TICKETS},
};

/// The most characters in a listed word of a script without spaces.
const LONGEST_UNSPACED: usize = 4;

/// The most ids that a range stands for.
const LONGEST_RANGE: u32 = 12;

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
        Some(letter) if letter.is_ascii_alphabetic() => true,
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

/// A word as it is written, with what stands before it.
#[derive(Clone, Copy)]
struct Spelling<'t> {
    text: &'t str,
    gap: &'t str,
    /// The word before it, as written.
    previous: Term,
}

impl Lexicon {
    /// Replaces the contents of `tokens` by the words of the text.
    pub fn read(&mut self, text: &str, tokens: &mut Vec<Token>) {
        tokens.clear();
        let (mut end, mut previous) = (0, Term::default());
        for (start, written) in text::words(text).flat_map(humps) {
            let (gap, first_new) = (&text[end..start], tokens.len());
            end = start + written.len();
            let token = |word| Token { word, pause: Pause::None, start: start as u32 };
            if written.starts_with(text::is_unspaced) {
                read_unspaced(without_particle(written), self.language, &mut |word| {
                    tokens.push(token(word))
                });
            } else {
                let spelling = Spelling { text: uncontracted(written, gap), gap, previous };
                let term = Term::of(spelling.text);
                let word = self.word(spelling.text, term);
                if !word.has(Cues::ID) {
                    let word =
                        in_context(word, spelling, is_in_name(text.as_bytes(), start, end), tokens);
                    tokens.push(token(word));
                } else if let Some(last) =
                    tokens.last_mut().filter(|last| gap == "." && last.has(Cues::ID))
                {
                    last.word.term = last.term.then(".").then(spelling.text);
                    continue;
                } else {
                    self.read_id(token(word), spelling, tokens);
                    if let Some(ids) = ids_between(written, gap.ends_with('#'), &text[end..]) {
                        let mut between = Vec::new();
                        self.read(&ids, &mut between);
                        tokens.extend(between.iter().map(|id| token(id.word)));
                    }
                }
                previous = term;
            }
            if let Some(first) = tokens.get_mut(first_new).filter(|_| gap != " ") {
                first.pause = pause_in(gap);
            }
        }
    }

    /// Gives `PR 12`, `#12` and `pr12` one term, and `phase 2` and `phase2` another.
    fn read_id(&mut self, mut id: Token, spelling: Spelling, tokens: &mut Vec<Token>) {
        let Spelling { text, gap, mut previous } = spelling;
        let (name, number) = text.split_at(text.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
        if is_among(Term::of(name), NUMBERED) || is_among(Term::of(name), TICKETS) {
            tokens.push(Token { word: self.word(name, Term::of(name)), ..id });
            (previous, id.word.term) = (Term::of(name), Term::of(number));
        }
        let is_adjacent = !name.is_empty() || matches!(gap, " " | "-" | " #" | "#");
        if id.term == Term::of(number) && number.bytes().all(|byte| byte.is_ascii_digit()) {
            if let Some(last) =
                tokens.last_mut().filter(|_| is_adjacent && is_among(previous, TICKETS))
            {
                last.word.cues = Cues::OPTIONAL;
                id.word = as_ticket(id.word);
            } else if is_adjacent && is_among(previous, NUMBERED) {
                id.word.term = previous.then(number);
            } else if gap.ends_with('#') {
                id.word = as_ticket(id.word);
            }
        }
        let before = tokens
            .iter()
            .rev()
            .take_while(|before| !before.is_content() || before.has(Cues::OPTIONAL));
        if before.take(2).any(|before| before.has(Cues::INTO)) {
            id.word.term = id.term.then(" into");
        }
        tokens.push(id);
    }
}

fn uncontracted<'t>(word: &'t str, gap: &str) -> &'t str {
    match (gap, word) {
        ("'" | "’", "t") => "not",
        ("'" | "’", "ll") => "will",
        _ => word,
    }
}

/// What a word means where it stands. The second of a cue of two words changes the first too.
fn in_context(word: Word, spelling: Spelling, is_in_name: bool, tokens: &mut [Token]) -> Word {
    let Spelling { text, gap, previous } = spelling;
    let is_letter_id = matches!(text.as_bytes(), [b'A'..=b'H' | b'J'..=b'Z'])
        && matches!(gap, " " | "-")
        && tokens.last().is_some_and(|last| last.is_content());
    if text == "May" {
        return Word { cues: Cues::empty(), ..word };
    } else if is_letter_id {
        return Word { cues: Cues::ID, ..word };
    } else if is_in_name && previous != Term::of("re") {
        // Only a prefix, as in `re-ran`, leaves a verb a verb.
        return Word { cues: word.cues & Cues::STOP, action: 0, ..word };
    } else if !is_in_name && word.has(Cues::ENDS_PAIR) && gap == " " {
        let pair = cues_of(previous.then(" ").then(text));
        if let Some(first) = tokens.last_mut().filter(|_| !pair.is_empty()) {
            first.word = Word { cues: pair, action: 0, ..first.word };
            return Word { cues: Cues::STOP, action: 0, ..word };
        }
    }
    word
}

fn is_hiragana(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{309f}')
}

fn is_katakana(c: char) -> bool {
    matches!(c, '\u{30a0}'..='\u{30ff}')
}

/// `ProgramCard` as two words, which prose may write apart. `GitHub` and `MySQL` stay whole.
fn humps((mut start, mut word): (usize, &str)) -> impl Iterator<Item = (usize, &str)> {
    const SHORTEST: usize = 4;
    std::iter::from_fn(move || {
        let bytes = word.as_bytes();
        let is_hump = |at: &usize| {
            bytes[*at].is_ascii_uppercase()
                && bytes[at - 1].is_ascii_lowercase()
                && bytes[at + 1..at + SHORTEST].iter().all(u8::is_ascii_lowercase)
        };
        let end =
            (SHORTEST..=word.len().saturating_sub(SHORTEST)).find(is_hump).unwrap_or(word.len());
        let part = (start, &word[..end]);
        (start, word) = (start + end, &word[end..]);
        (end > 0).then_some(part)
    })
}

fn without_particle(word: &str) -> &str {
    let bare = PARTICLES.iter().find_map(|particle| word.strip_suffix(particle));
    bare.filter(|bare| bare.chars().nth(1).is_some() || bare.is_empty()).unwrap_or(word)
}

/// The ids between the ends of a range such as `#67-#71` or `T1–T5`, given what follows its start.
fn ids_between(first: &str, is_ticket: bool, rest: &str) -> Option<String> {
    let (name, number) = first.split_at(first.find(|c: char| c.is_ascii_digit())?);
    let other = ["-", "–", "~", "〜", "..", "…"].iter().find_map(|dash| rest.strip_prefix(dash))?;
    let (_, last) = text::words(other).next().filter(|(at, _)| *at <= 1)?;
    // `3-5` is as often a count or a part of a date.
    let is_range =
        is_ticket || !rest.starts_with('-') || (!name.is_empty() && last.starts_with(name));
    let (from, to): (u32, u32) =
        (number.parse().ok()?, last.trim_start_matches(name).parse().ok()?);
    let (mark, width) = (if is_ticket { "#" } else { "" }, number.len());
    (is_range && to <= from.saturating_add(LONGEST_RANGE))
        .then(|| (from + 1..=to).map(|id| format!("{mark}{name}{id:0width$} ")).collect())
}

/// Listed words and loan words stand whole, hiragana is grammar, and the rest goes in pairs.
fn read_unspaced(run: &str, language: Language, push: &mut dyn FnMut(Word)) {
    let plain = |text: &str| Word { term: Term::of(text), cues: Cues::UNSPACED, ..Word::default() };
    let (mut at, mut unlisted) = (0, 0);
    loop {
        let rest = &run[at..];
        let first = rest.chars().next();
        let listed =
            |length: usize| Some((length, Some(unspaced(Term::of(&rest[..length]), language)?)));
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

#[cfg(test)]
mod tests {
    use super::*;

    fn tokens(text: &str) -> Vec<Token> {
        let mut tokens = Vec::new();
        Lexicon::default().read(text, &mut tokens);
        tokens
    }

    fn terms(text: &str) -> Vec<Term> {
        let is_subject = |token: &Token| token.is_content() && !token.has(Cues::OPTIONAL);
        tokens(text).into_iter().filter(is_subject).map(|token| token.term).collect()
    }

    #[test]
    fn spellings_of_one_thing_share_their_terms() {
        for (one, other) in [
            ("PR 12", "#12"),
            ("pr12", "issue #12"),
            ("phase 2", "Phase2"),
            ("v1.2", "1.2"),
            ("wrote the tests", "write a test"),
        ] {
            assert_eq!(terms(one), terms(other), "{one}");
        }
        for (one, other) in [("#12", "12"), ("1.2", "1.3"), ("merge into #5", "merge #5")] {
            assert_ne!(terms(one), terms(other), "{one}");
        }
    }

    #[test]
    fn a_word_inside_a_name_gives_no_cue() {
        assert!(cues_in(&tokens("it isn't done")).contains(Cues::DENIES));
        assert!(cues_in(&tokens("pending jobs")).contains(Cues::PENDING));
        assert!(!cues_in(&tokens("pending_jobs")).contains(Cues::PENDING));
    }

    #[test]
    fn punctuation_cuts_sentences_and_clauses() {
        let tokens = tokens("Edit .gitignore, then run it. 完成。Wait");
        let counts: Vec<usize> =
            sentences(&tokens).map(|sentence| clauses(sentence).count()).collect();
        assert_eq!(counts, [2, 1, 1]);
    }
}
