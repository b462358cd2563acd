//! One stem for the forms of a word, by the language of its journal.

use rust_stemmers::{Algorithm, Stemmer};
use serde::{Deserialize, Serialize};

use crate::{
    base::text,
    journal::Timeline,
    markdown::vocabulary::{
        actions::{INSEPARABLE, PAST_ENDINGS, SEPARABLE},
        cues::LANGUAGE_SIGNS,
    },
};

/// Longer words are hashes and the like.
const LONGEST_WORD: usize = 40;
/// How many of the newest entries tell the language, and how many bytes of each.
const SAMPLED_ENTRIES: usize = 24;
const SAMPLED_BYTES: usize = 1024;

/// Of the words in Latin letters, in the order of `LANGUAGE_SIGNS`. Cyrillic is always Russian.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Language {
    #[default]
    English,
    German,
    Spanish,
    Portuguese,
    French,
}

impl Language {
    pub const ALL: [Self; 5] =
        [Self::English, Self::German, Self::Spanish, Self::Portuguese, Self::French];

    /// One for all entries, since a word must have the same stem in each, and one may be too short to tell.
    pub fn of(timeline: &Timeline) -> Self {
        let mut counts = [0; Self::ALL.len()];
        for entry in timeline
            .entries
            .iter()
            .rev()
            .filter(|entry| entry.commit.is_none() && entry.task_id().is_none())
            .take(SAMPLED_ENTRIES)
        {
            let sample = entry.text[..entry.text.floor_char_boundary(SAMPLED_BYTES)].to_lowercase();
            for (_, word) in text::words(&sample) {
                for (count, (words, letters)) in counts.iter_mut().zip(LANGUAGE_SIGNS) {
                    *count += usize::from(
                        words.contains(&word) || (!word.is_ascii() && word.contains(letters)),
                    );
                }
            }
        }
        // Journals in other languages hold much English.
        let weight = |language: &Self| {
            counts[*language as usize] * if *language == Self::English { 1 } else { 3 }
        };
        Self::ALL.into_iter().rev().max_by_key(weight).unwrap_or_default()
    }
}

/// The infinitive that a regular German participle would have: `aufgeräumt` gives `aufräumen`.
pub(super) fn german_infinitive(word: &str) -> Option<String> {
    let body = word.strip_suffix("et").or(word.strip_suffix('t')).filter(|body| body.len() > 4)?;
    let without_ge = |prefix: &&str| {
        let root = body.strip_prefix(prefix)?.strip_prefix("ge")?;
        Some(format!("{prefix}{root}en"))
    };
    SEPARABLE.iter().find_map(without_ge).or_else(|| {
        INSEPARABLE.iter().any(|prefix| body.starts_with(prefix)).then(|| format!("{body}en"))
    })
}

pub(super) fn has_past_ending(word: &str) -> bool {
    word.len() > 3
        && PAST_ENDINGS.iter().any(|ending| word.ends_with(ending))
        && !word.ends_with("eed")
}

/// The stem of a word in lower case.
pub(super) fn stem_of(word: &str, language: Language) -> String {
    let (algorithm, word) = match language {
        _ if word.len() > LONGEST_WORD => return word.to_owned(),
        _ if word.starts_with(|c| ('\u{400}'..'\u{500}').contains(&c)) => {
            (Algorithm::Russian, word.replace('ё', "е"))
        }
        _ if word.ends_with("ed") || word.ends_with("ing") => (Algorithm::English, word.to_owned()),
        Language::English => (Algorithm::English, word.to_owned()),
        // The stemmer knows nouns and adjectives, and few participles.
        Language::German => {
            (Algorithm::German, word.replace("iert", "ieren").replace("ierene", "ieren"))
        }
        Language::Spanish => (Algorithm::Spanish, word.to_owned()),
        Language::Portuguese => (Algorithm::Portuguese, word.to_owned()),
        Language::French => (Algorithm::French, word.to_owned()),
    };
    let stem = Stemmer::create(algorithm).stem(&word);
    if stem.is_ascii() { stem.into_owned() } else { text::unaccented(&stem) }
}
