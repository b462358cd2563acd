//! A sentence as people name things in it: by words and code spans, each kept as it is spelled.

use crate::{
    markdown::vocabulary::audit::BECOMES,
    matcher::{Actions, Cues, Lexicon, Term, Token},
};

/// A word, or a code span, with the punctuation around it taken off.
#[derive(Debug, Clone)]
pub(super) struct Piece<'t> {
    pub text: &'t str,
    pub is_code: bool,
    /// Whether a mark after it ends the phrase. A comma may only go on to the next of a list.
    pub is_last: bool,
    pub has_comma: bool,
    words: Vec<Token>,
}

pub(super) fn pieces<'t>(text: &'t str, lexicon: &mut Lexicon) -> Vec<Piece<'t>> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut depth = 0usize;
    for (index, part) in text.split('`').enumerate() {
        let is_code = index % 2 == 1;
        for raw in part
            .split(|c: char| !is_code && c.is_whitespace())
            .flat_map(|raw| raw.split_inclusive('→'))
        {
            let text = if is_code {
                raw
            } else {
                raw.trim_start_matches(['*', '(', '"', '['])
                    .trim_end_matches(['*', ')', '"', ']', '.', ',', ';', ':'])
            };
            // What stands in brackets only explains.
            let (opened, closed) =
                if is_code { (0, 0) } else { (raw.matches('(').count(), raw.matches(')').count()) };
            let is_aside = depth > 0 || (!is_code && raw.starts_with('('));
            depth = (depth + opened).saturating_sub(closed);
            if !is_code && depth == 0 && raw.starts_with(['—', '|']) {
                pieces.last_mut().into_iter().for_each(|last| last.is_last = true);
            }
            if !is_aside
                && ((text.contains(char::is_alphanumeric) && text != "back")
                    || BECOMES.contains(&text))
            {
                let mut words = Vec::new();
                lexicon.read(text, &mut words);
                pieces.push(Piece { text, is_code, is_last: false, has_comma: false, words });
            }
            if let Some(last) = pieces.last_mut().filter(|_| !is_code && depth == 0) {
                let marks = raw.trim_end_matches('*');
                last.is_last |= marks.ends_with(['.', ';', ':']);
                last.has_comma |= marks.ends_with([',', '+', '/']);
            }
        }
    }
    pieces
}

impl Piece<'_> {
    pub fn is(&self, words: &[&str]) -> bool {
        !self.is_code && words.iter().any(|word| word.eq_ignore_ascii_case(self.text))
    }

    pub fn is_grammar(&self) -> bool {
        !self.is_code && !self.words.iter().any(|word| word.is_content())
    }

    pub fn reports(&self, actions: Actions) -> bool {
        !self.is_code
            && matches!(self.words[..], [word] if word.action & actions != 0 && word.has(Cues::PAST))
    }

    /// Whether it looks like the name of a file, function or flag.
    pub fn is_name(&self) -> bool {
        let inner = self.text.get(1..).unwrap_or_default();
        let is_compound = inner.contains(['_', '/', '.'])
            || (inner.contains(char::is_uppercase) && inner.contains(char::is_lowercase));
        self.text.len() > 3
            && self.text.contains(char::is_alphabetic)
            && !self.is_value()
            && (is_compound || self.is_code)
    }

    pub fn is_value(&self) -> bool {
        self.text.trim_start_matches(['v', '$', ':']).starts_with(|c: char| c.is_ascii_digit())
    }

    pub fn terms(&self) -> impl Iterator<Item = Term> {
        self.words.iter().filter(|word| word.is_content()).map(|word| word.term)
    }
}
