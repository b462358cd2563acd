//! What a word means to the matcher: its term, the cues that it gives, and its group of verbs.

use std::sync::{LazyLock, OnceLock};

use bitflags::bitflags;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::stem::{Language, german_infinitive, has_past_ending, stem_of};
use crate::{
    base::text,
    markdown::vocabulary::{
        actions::{GROUPS, IRREGULAR, Sort},
        cues, members,
    },
};

/// The letters in a root.
const ROOT: usize = 5;

/// A stem, as a hash that is the same on every platform.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub(crate) struct Term(#[serde(with = "postcard::fixint::le")] u64);

impl Term {
    /// FNV-1a, blind to the case of ASCII letters.
    pub fn of(text: &str) -> Self {
        Self(0xcbf2_9ce4_8422_2325).then(text)
    }

    pub fn then(self, text: &str) -> Self {
        let step = |hash: u64, byte: u8| {
            (hash ^ u64::from(byte.to_ascii_lowercase())).wrapping_mul(0x100_0000_01b3)
        };
        Self(text.bytes().fold(self.0, step))
    }

    pub fn of_char(c: char) -> Self {
        Self::of(c.encode_utf8(&mut [0; 4]))
    }

    pub fn of_number(number: usize) -> Self {
        Self(number as u64)
    }

    /// The term of a pair.
    pub fn before(self, next: Self) -> Self {
        Self((self.0.rotate_left(23) ^ next.0).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    pub fn short(self) -> u32 {
        (self.0.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
    }

    /// One of 64 bits, so that a set of terms has a signature to compare at a glance.
    pub fn bit(self) -> u64 {
        1 << (self.short() >> 26)
    }
}

/// Most are explained beside their lists in `vocabulary::cues`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Cues(u32);

bitflags! {
    impl Cues: u32 {
        const STOP = 1;
        const NEGATES = 1 << 1;
        const DENIES = 1 << 2;
        const PENDING = 1 << 3;
        const FINISHED = 1 << 4;
        const PAST = 1 << 5;
        const JOINS = 1 << 6;
        const BREAKS = 1 << 7;
        const CONDITION = 1 << 8;
        const HEDGES = 1 << 9;
        const INTO = 1 << 10;
        /// A verb as one writes it in a to-do list.
        const IMPERATIVE = 1 << 11;
        /// A verb of a language in which it need not come first.
        const FLOATS = 1 << 12;
        /// A number or name such as `12`, `6b` or `v1.2`.
        const ID = 1 << 13;
        /// Written in a script that has no spaces, and often no tense.
        const UNSPACED = 1 << 14;
        /// The second word of some cue of two.
        const ENDS_PAIR = 1 << 15;
        const EXPLAINS = 1 << 16;
        const ARTICLE = 1 << 17;
        /// The number of a pull request or issue.
        const TICKET = 1 << 18;
        /// The `PR` before such a number, which a later entry may leave out.
        const OPTIONAL = 1 << 19;
        const SUPPOSES = 1 << 20;
        const PRESENT = 1 << 21;
        /// Words that are no part of a subject.
        const GRAMMAR = Self::STOP.bits() | Self::NEGATES.bits() | Self::DENIES.bits() | Self::FINISHED.bits()
            | Self::JOINS.bits() | Self::BREAKS.bits() | Self::CONDITION.bits() | Self::HEDGES.bits() | Self::INTO.bits();
    }
}

/// A set of the groups in `vocabulary::actions`, a bit for each.
pub(crate) type Actions = u64;

pub(crate) fn actions_of(sort: Sort) -> Actions {
    static BY_SORT: LazyLock<[Actions; 5]> = LazyLock::new(|| {
        let mut by_sort = [0; 5];
        for (group, (sort, ..)) in GROUPS.iter().enumerate() {
            by_sort[*sort as usize] |= 1 << group;
        }
        by_sort
    });
    BY_SORT[sort as usize]
}

/// The groups that these English verbs are in.
pub(crate) fn groups_of(verbs: &[&str]) -> Actions {
    verbs.iter().fold(0, |all, verb| all | look_up(verb, Language::English).action)
}

#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct Word {
    pub term: Term,
    /// The start of a long stem, which related words share, also across languages.
    pub start_of_stem: Option<Term>,
    pub cues: Cues,
    pub action: Actions,
}

impl Word {
    pub fn root(&self) -> Term {
        self.start_of_stem.unwrap_or(self.term)
    }

    pub fn has(&self, cues: Cues) -> bool {
        self.cues.intersects(cues)
    }

    pub fn is_content(&self) -> bool {
        !self.has(Cues::GRAMMAR)
    }
}

/// The word lists, by the term of each word as it is written.
#[derive(Default)]
struct Tables {
    cues: FxHashMap<Term, Cues>,
    irregular: FxHashMap<Term, &'static str>,
    /// For each language, by stem.
    actions: [OnceLock<FxHashMap<Term, Actions>>; Language::ALL.len()],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut tables = Tables::default();
    let lists = [
        (cues::STOP, Cues::STOP),
        (cues::NEGATES, Cues::NEGATES),
        (cues::DENIES, Cues::DENIES),
        (cues::PENDING, Cues::PENDING),
        (cues::FINISHED, Cues::FINISHED),
        (cues::PAST, Cues::PAST | Cues::STOP),
        (cues::JOINS, Cues::JOINS),
        (cues::BREAKS, Cues::BREAKS),
        (cues::CONDITION, Cues::CONDITION),
        (cues::HEDGES, Cues::HEDGES),
        (cues::INTO, Cues::INTO),
        (cues::SUPPOSES, Cues::SUPPOSES),
        (cues::PRESENT, Cues::PRESENT | Cues::STOP),
        (cues::EXPLAINS, Cues::EXPLAINS),
        (cues::ARTICLES, Cues::ARTICLE),
    ];
    let mut give = |word: &str, cue: Cues| *tables.cues.entry(Term::of(word)).or_default() |= cue;
    for (list, cue) in lists {
        for phrase in members(list) {
            give(phrase, cue);
            if let Some((_, second)) = phrase.split_once(' ') {
                give(second, Cues::ENDS_PAIR);
            }
        }
    }
    for (_, english, others) in GROUPS {
        for (list, cue) in [(english, Cues::empty()), (others, Cues::FLOATS)] {
            members(list).for_each(|verb| give(verb, Cues::IMPERATIVE | cue));
        }
    }
    let forms = members(IRREGULAR).filter_map(|pair| pair.split_once(' '));
    tables.irregular.extend(forms.map(|(past, verb)| (Term::of(past), verb)));
    tables
});

fn action_of(term: Term, language: Language) -> Actions {
    let by_stem = TABLES.actions[language as usize].get_or_init(|| {
        let mut by_stem = FxHashMap::default();
        for (group, (_, english, others)) in GROUPS.iter().enumerate() {
            let english =
                members(english).flat_map(|verb| [(verb, Language::English), (verb, language)]);
            // In English, the stem of a foreign verb may be that of another word.
            let others =
                members(others).filter(|verb| language != Language::English || !verb.is_ascii());
            for (verb, language) in english.chain(others.map(|verb| (verb, language))) {
                let is_unspaced = verb.starts_with(text::is_unspaced);
                let term =
                    if is_unspaced { Term::of(verb) } else { Term::of(&stem_of(verb, language)) };
                by_stem.entry(term).or_insert(1 << group);
            }
        }
        by_stem
    });
    by_stem.get(&term).copied().unwrap_or(0)
}

/// The cues of a word or a pair of words, exactly as written.
pub(super) fn cues_of(written: Term) -> Cues {
    TABLES.cues.get(&written).copied().unwrap_or_default()
}

/// A listed word of a script without spaces.
pub(super) fn unspaced(written: Term, language: Language) -> Option<Word> {
    let cues = *TABLES.cues.get(&written)? | Cues::UNSPACED;
    Some(Word { term: written, start_of_stem: None, cues, action: action_of(written, language) })
}

/// Looks words up, and works out each distinct one once.
#[derive(Default)]
pub(crate) struct Lexicon {
    pub(super) language: Language,
    known: FxHashMap<Term, Word>,
}

impl Lexicon {
    pub fn new(language: Language) -> Self {
        Self { language, known: FxHashMap::default() }
    }

    #[inline]
    pub(super) fn word(&mut self, text: &str, written: Term) -> Word {
        *self.known.entry(written).or_insert_with(|| look_up(&text.to_lowercase(), self.language))
    }
}

fn look_up(word: &str, language: Language) -> Word {
    let written = Term::of(word);
    if word.contains(|c: char| c.is_ascii_digit()) {
        let term = Term::of(word.strip_prefix('v').unwrap_or(word));
        return Word { term, cues: Cues::ID, ..Word::default() };
    }
    let mut cues = cues_of(written);
    let irregular = TABLES.irregular.get(&written).map(|verb| (*verb).to_owned());
    let infinitive = irregular.or_else(|| {
        german_infinitive(word)
            .filter(|_| language == Language::German && !cues.contains(Cues::IMPERATIVE))
    });
    let stem = stem_of(infinitive.as_deref().unwrap_or(word), language);
    let term = Term::of(&stem);
    let start_of_stem = stem.char_indices().nth(ROOT).map(|(end, _)| Term::of(&stem[..end]));
    let action = action_of(term, language);
    if infinitive.is_some() || has_past_ending(word) {
        cues |= Cues::PAST;
    }
    Word { term, start_of_stem, cues, action }
}
