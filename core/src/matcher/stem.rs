//! One stem for the forms of a word. Entries are too short and too mixed to tell their language,
//! so the same steps serve all languages: it matters only that two forms come out alike.

use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use crate::markdown::vocabulary::actions::{FOREIGN_ENDINGS, INSEPARABLE, PAST_ENDINGS, SEPARABLE};

const SHORTEST_STEM: usize = 3;
/// Longer words are hashes and the like.
const LONGEST_WORD: usize = 40;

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
pub(super) fn stem(word: &str) -> String {
    if word.len() > LONGEST_WORD {
        return word.to_owned();
    }
    let is_accent = |c: &char| is_combining_mark(*c) && *c < '\u{370}';
    let stemmer = Stemmer::create(Algorithm::English);
    let mut stem = if word.is_ascii() {
        stemmer.stem(word).into_owned()
    } else {
        stemmer.stem(&word.nfd().filter(|c| !is_accent(c)).collect::<String>()).into_owned()
    };
    let fits =
        |ending: &&&str| stem.len() >= ending.len() + SHORTEST_STEM && stem.ends_with(**ending);
    if let Some(ending) = FOREIGN_ENDINGS.iter().find(fits) {
        stem.truncate(stem.len() - ending.len());
    }
    // Spanish respells a stem before `é`, and `-í` leaves its `i`.
    for (spelling, plain) in [("qu", "c"), ("gu", "g"), ("z", "c"), ("i", "")] {
        if stem.len() > SHORTEST_STEM + 1 && stem.ends_with(spelling) {
            stem.replace_range(stem.len() - spelling.len().., plain);
        }
    }
    stem
}
