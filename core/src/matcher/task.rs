//! What a follow-up asks for: its action, its subject, and the words around them.

use serde::{Deserialize, Serialize};

use super::{
    lexicon::{Actions, Cues, Term, Word},
    tokens::{Pause, Token, clauses, cues_in, sentences},
};

/// A set of a task's words, a bit for each.
pub(crate) type Words = u32;

/// The most words in a terse task, and in a bare one.
const TERSE: usize = 6;
const BARE: usize = 12;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Task {
    /// Distinct, in written order, without prohibitions.
    pub words: Vec<Word>,
    /// The first clause that names the work.
    pub lead: Words,
    /// The sentence of the lead, without its conditions.
    pub main: Words,
    /// The verb of the lead, and its groups.
    pub verb: Words,
    pub actions: Actions,
    /// The groups of all its words, verbs or not.
    pub any_actions: Actions,
    /// One for each further thing to do, as in "and update the docs".
    pub parts: Vec<Words>,
    pub ids: Words,
    pub signature: u64,
    /// Whether it has a known verb, or opens like "Defrost the freezer".
    pub is_order: bool,
    pub is_hedged: bool,
    pub is_conditional: bool,
    /// Whether it is worded as something that has happened, and gives no order.
    pub is_statement: bool,
    /// Whether it is so short that every word of it counts.
    pub is_terse: bool,
    /// Whether it is terse, or one order with nothing said about it.
    pub is_bare: bool,
    /// Empty for a part of a sentence.
    pub text: String,
}

/// "Do not touch it" and "no work remains" ask for nothing.
pub(crate) fn is_prohibition(sentence: &[Token]) -> bool {
    match sentence {
        [first, second, third, ..] if [Term::of("do"), Term::of("don")].contains(&first.term) => {
            second.has(Cues::DENIES) && third.term != Term::of("forget")
        }
        [first, ..] => first.has(Cues::NEGATES),
        [] => false,
    }
}

/// The verb that says what to do, if the clause has one.
pub(crate) fn verb_of(clause: &[Token]) -> Option<&Token> {
    let opening =
        clause.iter().position(|token| token.is_content() && !token.has(Cues::PENDING))?;
    let is_announced = |at: usize| {
        clause[..at]
            .iter()
            .rev()
            .take(8)
            .take_while(|before| !before.is_content())
            .any(|before| before.has(Cues::DENIES | Cues::HEDGES))
    };
    let is_verb = |(at, token): &(usize, &Token)| {
        token.action != 0
            && ((*at == opening && token.has(Cues::IMPERATIVE))
                || token.has(Cues::FLOATS)
                || is_announced(*at))
    };
    let mut verbs = clause.iter().enumerate().filter(is_verb).map(|(_, token)| token);
    let first = verbs.next()?;
    // Where the verb does not come first, it comes last.
    Some(if first.has(Cues::FLOATS) && first.term != clause[opening].term {
        verbs.next_back().unwrap_or(first)
    } else {
        first
    })
}

impl Task {
    /// With its text, against which a report can be checked word for word.
    pub fn written(text: &str, tokens: &[Token]) -> Self {
        Self { text: text.to_owned(), ..Self::of(tokens) }
    }

    pub fn of(tokens: &[Token]) -> Self {
        let mut task = Self::default();
        // "Keep the flag off; write the docs" asks for the docs.
        let is_wish =
            |sentence: &[Token]| !is_prohibition(sentence) && sentence[0].term != Term::of("keep");
        let has_wish = sentences(tokens).any(is_wish);
        for sentence in sentences(tokens).filter(|sentence| !has_wish || is_wish(sentence)) {
            if task.words.len() == Words::BITS as usize {
                break;
            }
            task.take(sentence);
        }
        if task.lead == 0 {
            (task.lead, task.main) = (task.all(), task.all());
        }
        let has_happened = |token: &Token| {
            token.has(Cues::FINISHED) || (token.has(Cues::PAST) && token.action != 0)
        };
        task.is_order = task.verb != 0
            || tokens.first().is_some_and(|first| first.term == Term::of("finish"))
            || tokens.get(1).is_some_and(|second| second.has(Cues::ARTICLE));
        task.is_statement = task.verb == 0 && tokens.iter().any(has_happened);
        // Pairs of characters overlap, so two of them make about one word.
        let halves =
            |token: &Token| if token.has(Cues::UNSPACED) && token.action == 0 { 1 } else { 2 };
        let length =
            tokens.iter().filter(|token| token.is_content()).map(halves).sum::<usize>().div_ceil(2);
        task.is_terse = length <= TERSE;
        task.is_bare = task.is_terse
            || (length <= BARE
                && task.verb != 0
                && task.lead == task.all()
                && sentences(tokens).count() == 1);
        task
    }

    fn take(&mut self, sentence: &[Token]) {
        let is_first = self.main.count_ones() < 2 && self.verb == 0;
        for clause in clauses(sentence) {
            let words = self.add(clause);
            if clause[0].has(Cues::CONDITION) {
                self.is_conditional |= is_first;
                continue;
            }
            let verb = verb_of(clause);
            let opens_part = clause[0].pause != Pause::Dash && !clause[0].has(Cues::BREAKS);
            if is_first {
                self.is_hedged |= cues_in(clause).contains(Cues::HEDGES);
                self.main |= words;
                let lists_more = clause[0].pause == Pause::Comma
                    && verb.is_none()
                    && self.lead | words == self.main
                    && !clause[0].has(Cues::BREAKS);
                let is_lead = self.lead.count_ones() < 2 || (lists_more && self.verb != 0);
                if is_lead {
                    self.lead |= words;
                }
                if let Some(verb) =
                    verb.filter(|_| self.verb == 0 && (is_lead || clause[0].pause == Pause::Dash))
                {
                    (self.verb, self.actions) = (self.find(verb.term), verb.action);
                }
            }
            if opens_part && self.verb != 0 {
                for part in clause.chunk_by(|_, next| !next.has(Cues::JOINS)) {
                    let is_task = verb_of(part).is_some_and(|verb| verb.has(Cues::IMPERATIVE));
                    let words = self.add(part);
                    if is_task && words & self.verb == 0 && self.parts.len() < Words::BITS as usize
                    {
                        self.parts.push(words);
                    }
                }
            }
        }
    }

    fn add(&mut self, tokens: &[Token]) -> Words {
        let mut added = 0;
        for token in tokens.iter().filter(|token| token.is_content()) {
            let is_filler =
                token.has(Cues::OPTIONAL) || (token.has(Cues::PENDING) && self.words.is_empty());
            if self.find(token.term) == 0 && self.words.len() < Words::BITS as usize && !is_filler {
                self.ids |= Words::from(token.has(Cues::ID)) << self.words.len();
                self.any_actions |= token.action;
                self.signature |= token.root().bit();
                self.words.push(token.word);
            }
            added |= self.find(token.term);
        }
        added
    }

    /// The set that holds this term alone, or none.
    pub fn find(&self, term: Term) -> Words {
        self.words.iter().position(|word| word.term == term).map_or(0, |at| 1 << at)
    }

    /// The words that have this root.
    pub fn akin_to(&self, root: Term) -> Words {
        self.words
            .iter()
            .enumerate()
            .fold(0, |akin, (at, word)| akin | Words::from(word.root() == root) << at)
    }

    pub fn all(&self) -> Words {
        ((1u64 << self.words.len()) - 1) as Words
    }

    pub fn each(&self, set: Words) -> impl Iterator<Item = &Word> {
        members(set).map(|at| &self.words[at])
    }
}

/// The positions of the words in a set.
pub(crate) fn members(mut set: Words) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(at)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::matcher::lexicon::{Lexicon, groups_of};

    fn task(text: &str) -> Task {
        let mut tokens = Vec::new();
        Lexicon::default().read(text, &mut tokens);
        Task::of(&tokens)
    }

    #[test]
    fn the_verb_is_found_wherever_the_language_puts_it() {
        for text in ["Rotate the keys", "We should rotate the keys", "轮换密钥"] {
            assert_eq!(task(text).actions, groups_of(&["rotate"]), "{text}");
        }
    }

    #[test]
    fn a_condition_is_no_part_of_the_work() {
        let task = task("Delete the bucket once billing agrees");
        assert!(task.is_conditional);
        assert_eq!((task.main.count_ones(), task.words.len()), (2, 4));
    }

    #[test]
    fn each_further_order_is_a_part_and_a_prohibition_is_none() {
        assert_eq!(task("Fix the parser and update the docs").parts.len(), 1);
        assert_eq!(task("Do not touch the cache. Fix the parser").words.len(), 2);
    }
}
