//! The later lines that bear on a follow-up, cut to what a reader needs for a verdict.

use crate::{
    base::{
        Excerpt,
        text::{self, fold, one_line, shorten},
    },
    journal::Entry,
    markdown::{Block, Shape},
};

/// In characters of text and headings.
const BUDGET: usize = 1500;
/// The first excerpts get more room than the others, for their text and for their heading.
const LEADING: usize = 3;
const LONG: (usize, usize) = (190, 48);
const SHORT: (usize, usize) = (96, 28);
/// What is left of the budget is not worth an excerpt.
const LEAST: usize = 40;

#[derive(Default)]
pub(crate) struct Excerpts {
    pub taken: Vec<Excerpt>,
    /// The folded text of each, since a line that is carried forward need be read only once.
    said: Vec<String>,
    spent: usize,
}

/// Without the marks that only style it.
fn plain(text: &str) -> String {
    one_line(&text.replace("**", "").replace('`', ""))
}

/// The stretch of a text, of at most so many characters, that has the most of the task's words.
fn most_telling(text: &str, task: &str, most: usize) -> String {
    let is_shared = |word: &str| {
        let start = word.to_lowercase().chars().take(5).collect::<String>();
        start.len() > 2 && task.contains(&start)
    };
    let shared: Vec<usize> =
        text::words(text).filter(|(_, word)| is_shared(word)).map(|(at, _)| at).take(64).collect();
    let count_from = |start: usize| {
        let end = text[start..]
            .char_indices()
            .nth(most * 3 / 4)
            .map_or(text.len(), |(end, _)| start + end);
        shared.iter().filter(|at| (start..end).contains(at)).count()
    };
    let best = shared.iter().rev().max_by_key(|at| count_from(**at)).copied().unwrap_or(0);
    // The opening says what happened, so it is given up only for much.
    if text.chars().nth(most).is_none() || 2 * count_from(0) >= count_from(best) {
        return shorten(text, most).into_owned();
    }
    let lead = text[..best].char_indices().nth_back(most / 5).map_or(0, |(at, _)| at);
    let start = text[lead..best].find(' ').map_or(lead, |space| lead + space + 1);
    shorten(&format!("…{}", &text[start..]), most).into_owned()
}

impl Excerpts {
    pub fn is_full(&self) -> bool {
        self.spent + LEAST > BUDGET
    }

    /// Adds a sentence of a block, if there is room and it says something new. `task` is folded.
    pub fn add(&mut self, entry: &Entry, block: usize, line: u32, sentence: &str, task: &str) {
        let own = &entry.blocks[block];
        let state = own.state.map_or("", |state| state.as_box());
        let (text, folded) = (format!("{state}{}", plain(sentence)), fold(sentence) + state);
        let is_taken = |other: &Excerpt| other.line == line && other.path == entry.path;
        if self.is_full()
            || self.said.contains(&folded)
            || self.taken.iter().filter(|other| is_taken(other)).count() > 1
        {
            return;
        }
        let is_above = |other: &&Block| match (other.shape, own.shape) {
            (Shape::Heading(outer), Shape::Heading(level)) => outer < level,
            _ => other.is_heading() || (other.is_subheading() && !own.is_heading()),
        };
        let (longest, longest_heading) = if self.taken.len() < LEADING { LONG } else { SHORT };
        let room = BUDGET - self.spent;
        let heading = entry.blocks[..block].iter().rev().find(is_above);
        let heading = heading.map(|heading| {
            shorten(&plain(&heading.text), longest_heading.min(room / 3)).into_owned()
        });
        let heading_length = heading.as_ref().map_or(0, |heading| heading.chars().count());
        let text = most_telling(&text, task, longest.min(room - heading_length));
        self.spent += heading_length + text.chars().count();
        self.said.push(folded);
        self.taken.push(Excerpt { path: entry.path.clone(), line, heading, text });
    }
}
