//! A piece of text as the recognizer sees it: its words, and the concepts that they belong to.

use std::{ops::Range, sync::LazyLock};

use rustc_hash::FxHashMap;

use crate::{
    base::text::{self, is_unspaced},
    markdown::vocabulary::{
        actions::GROUPS,
        concepts::{CONCEPTS, ORDER},
        members,
    },
    matcher::Term,
};

/// The letters of a word that stand for all its forms.
const STEM: usize = 6;
/// The most letters in an ending, and the fewest before it.
const ENDING: usize = 5;
const BEFORE_ENDING: usize = 2;
/// How many words of a sentence are read.
const MOST_WORDS: usize = 60;

/// A set of `CONCEPTS`, a bit for each.
pub(super) type Concepts = u64;

#[derive(Debug, Clone, Copy, Default)]
struct Listed {
    concepts: Concepts,
    /// Whether a longer member begins this way.
    goes_on: bool,
}

static LISTED: LazyLock<FxHashMap<Term, Listed>> = LazyLock::new(|| {
    let mut listed: FxHashMap<Term, Listed> = FxHashMap::default();
    let verbs =
        GROUPS.iter().flat_map(|(_, english, others)| [(ORDER, *english), (ORDER, *others)]);
    let concepts = CONCEPTS.iter().enumerate().map(|(index, list)| (1 << index, *list));
    for (concept, list) in concepts.chain(verbs) {
        for member in members(list) {
            let mut key = Term::default();
            let mut step = |piece: Term| {
                listed.entry(key).or_default().goes_on = true;
                key = key.before(piece);
            };
            if member.starts_with(is_unspaced) {
                member.chars().for_each(|c| step(Term::of_char(c)));
            } else if member.starts_with('*') {
                step(Term::of(member));
            } else {
                member.split(' ').for_each(|word| step(Term::of(&text::unaccented(word))));
            }
            listed.entry(key).or_default().concepts |= concept;
        }
    }
    listed
});

fn listed(key: Term) -> Listed {
    LISTED.get(&key).copied().unwrap_or_default()
}

/// A word, a symbol, or one character of a script without spaces.
#[derive(Debug, Clone, Copy)]
struct Piece {
    plain: Term,
    stem: Term,
    /// Those that its start or its ending gives.
    concepts: Concepts,
    is_word: bool,
    is_unspaced: bool,
}

impl Piece {
    fn symbol(term: Term) -> Self {
        Self { plain: term, stem: term, concepts: 0, is_word: false, is_unspaced: false }
    }

    fn word(written: &str) -> Self {
        if written.starts_with(|c: char| c.is_ascii_digit()) || written.len() > 40 {
            return Self::symbol(Term::of("0"));
        }
        let lower = written.to_lowercase();
        let plain = text::unaccented(&lower);
        let of = |pattern: Term| listed(Term::default().before(pattern)).concepts;
        let ends = plain.char_indices().map(|(at, c)| at + c.len_utf8());
        let starts = ends.clone().skip(2).map(|end| of(Term::of(&plain[..end]).then("*")));
        let endings = lower.char_indices().skip(BEFORE_ENDING).map(|(at, _)| &lower[at..]);
        let endings =
            endings.filter(|ending| ending.chars().count() <= ENDING && !lower.ends_with("eed"));
        let endings = endings.map(|ending| of(Term::of("*").then(ending)));
        Self {
            plain: Term::of(&plain),
            stem: Term::of(&plain[..ends.take(STEM).last().unwrap_or(0)]),
            concepts: starts.chain(endings).fold(0, |all, concepts| all | concepts),
            is_word: true,
            is_unspaced: false,
        }
    }
}

#[derive(Debug, Clone, Default)]
pub(super) struct Wording {
    /// Its part of `Reader::stems`.
    pub stems: Range<usize>,
    pub concepts: Concepts,
    /// The concepts of its first word, and of its last.
    pub opening: Concepts,
    pub closing: Concepts,
    pub first_word: Term,
    /// In words; two characters of a script without spaces make one.
    pub length: usize,
}

/// Reads text, and works out each distinct word once.
#[derive(Default)]
pub(crate) struct Reader {
    known: FxHashMap<Term, Piece>,
    pieces: Vec<Piece>,
    pub(super) stems: Vec<Term>,
}

impl Reader {
    fn cut(&mut self, text: &str) {
        self.pieces.clear();
        for (index, part) in text.split('`').enumerate() {
            if index % 2 == 1 {
                self.pieces.push(Piece { is_word: true, ..Piece::symbol(Term::of("`")) });
                continue;
            }
            let mut end = 0;
            for (start, word) in text::words(part).chain([(part.len(), "")]) {
                let gap = &part[end..start];
                let symbols = gap
                    .chars()
                    .filter(|c| ('\u{2190}'..'\u{2c00}').contains(c) || *c > '\u{1f000}');
                self.pieces.extend(symbols.map(|c| Piece::symbol(Term::of_char(c))));
                end = start + word.len();
                if self.pieces.len() >= 2 * MOST_WORDS {
                    return;
                } else if word.starts_with(is_unspaced) {
                    let piece = |c| Piece {
                        is_word: true,
                        is_unspaced: true,
                        ..Piece::symbol(Term::of_char(c))
                    };
                    self.pieces.extend(word.chars().take(2 * MOST_WORDS).map(piece));
                } else if matches!(gap, "_" | "/" | ".") && start > 1 {
                    // The parts of a name or a path are no words.
                    self.pieces.pop();
                    self.pieces.push(Piece { is_word: true, ..Piece::symbol(Term::of("`")) });
                } else if !word.is_empty() {
                    self.pieces.push(
                        *self.known.entry(Term::of(word)).or_insert_with(|| Piece::word(word)),
                    );
                }
            }
        }
    }

    pub(super) fn read(&mut self, text: &str) -> Wording {
        self.cut(text);
        let pieces = &self.pieces;
        let first = pieces.iter().position(|piece| piece.is_word);
        let last = pieces.iter().rposition(|piece| piece.is_word);
        let mut wording = Wording { stems: self.stems.len()..0, ..Wording::default() };
        let mut halves = 0;
        for (start, piece) in pieces.iter().enumerate() {
            let (mut key, mut found) = (Term::default(), piece.concepts);
            wording.closing |= if Some(start) == last { found } else { 0 };
            for (end, next) in pieces.iter().enumerate().skip(start) {
                key = key.before(next.plain);
                let Listed { concepts, goes_on } = listed(key);
                found |= concepts;
                wording.closing |= if Some(end) == last { concepts } else { 0 };
                if !goes_on {
                    break;
                }
            }
            let pair = pieces.get(start + 1).filter(|next| piece.is_unspaced && next.is_unspaced);
            let stem = pair.map_or(piece.stem, |next| piece.stem.before(next.stem));
            if Some(start) == first {
                (wording.opening, wording.first_word) =
                    (found, if pair.is_some() { stem } else { piece.plain });
            }
            wording.concepts |= found;
            halves += if piece.is_unspaced { 1 } else { 2 * usize::from(piece.is_word) };
            self.stems.push(stem);
        }
        (wording.stems.end, wording.length) = (self.stems.len(), halves.div_ceil(2));
        wording
    }
}

/// The sentences of a block, without ends inside code or brackets.
pub(super) fn sentences(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    let (mut in_code, mut brackets) = (false, 0u32);
    for (at, c) in text.char_indices() {
        match c {
            '`' => in_code = !in_code,
            '(' | '（' if !in_code => brackets += 1,
            ')' | '）' if !in_code => brackets = brackets.saturating_sub(1),
            '.' | '!' | '?' | ';' | '。' | '！' | '？' | '；' | '\n'
                if !in_code && brackets == 0 && at >= start + 8 =>
            {
                let rest = text[at + c.len_utf8()..].trim_start_matches(['*', '_', '"', '”']);
                let next = rest.trim_start();
                let is_end = match c {
                    '\n' => next.starts_with(|c: char| c > '\u{2190}' && !c.is_alphabetic()),
                    '.' => next.len() < rest.len() && !next.starts_with(char::is_lowercase),
                    _ => next.len() < rest.len() || !c.is_ascii(),
                };
                if is_end && !next.is_empty() {
                    found.push(start..text.len() - rest.len());
                    start = text.len() - next.len();
                }
            }
            _ => {}
        }
    }
    found.push(start..text.len());
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::markdown::vocabulary::concepts::PAST;

    #[test]
    fn words_of_one_meaning_share_a_concept() {
        let mut reader = Reader::default();
        let next = reader.read("next").concepts;
        for text in
            ["Nächste Schritte", "Proximos pasos", "Следующие шаги", "다음 단계", "下一步", "⏭️"]
        {
            assert_ne!(reader.read(text).concepts & next, 0, "{text}");
        }
        assert_eq!(reader.read("`next` and next.config").concepts & next, 0);
        assert_ne!(reader.read("Corrigé le cache").opening & PAST, 0);
    }

    #[test]
    fn a_sentence_does_not_end_in_code_or_after_an_abbreviation() {
        let text = "Ran `a. B` twice, e.g. at noon. **It works.** 还需部署。好";
        let cut: Vec<&str> = sentences(text).into_iter().map(|range| &text[range]).collect();
        assert_eq!(cut, ["Ran `a. B` twice, e.g. at noon.", "**It works.**", "还需部署。", "好"]);
    }
}
