//! For each term, the parts that hold it: pairs of the gap from the last such part and a count.

use rustc_hash::FxHashMap;

use crate::base::Arrange;

use super::terms::{Form, tokens};

fn push_number(bytes: &mut Vec<u8>, mut number: u32) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

/// Each part's number and how often it holds the term.
pub(super) fn decode(bytes: &[u8]) -> impl Iterator<Item = (usize, u32)> {
    let mut bytes = bytes.iter();
    let mut number = move || {
        let mut number = 0;
        for shift in [0, 7, 14, 21, 28] {
            let byte = *bytes.next()?;
            number |= u32::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                break;
            }
        }
        Some(number)
    };
    let mut part = 0;
    std::iter::from_fn(move || {
        part += number()? as usize;
        Some((part, number()?))
    })
}

/// A word of up to 12 bytes as a number, which is far quicker to look up than text.
type Packed = [u32; 3];

fn packed(word: &str) -> Option<Packed> {
    let number = (word.len() <= size_of::<Packed>())
        .then(|| word.bytes().fold(0, |number, byte| number << 8 | u128::from(byte)))?;
    Some([number as u32, (number >> 32) as u32, (number >> 64) as u32])
}

/// Gathers the terms of one part after another. It appends to one array and sorts at the end,
/// since a list for each term would miss the processor's cache on nearly every word.
#[derive(Default)]
pub(super) struct Postings {
    /// Words as they are written, so that each is stemmed once.
    short_words: FxHashMap<Packed, u32>,
    long_words: FxHashMap<Box<str>, u32>,
    terms: FxHashMap<String, u32>,
    /// A term and its count, for each part in turn.
    counts: Vec<(u32, u32)>,
    /// Where each part ends in `counts`.
    part_ends: Vec<u32>,
    /// For each term, one past its latest place in `counts`.
    latest: Vec<u32>,
}

impl Postings {
    pub fn part_count(&self) -> u32 {
        self.part_ends.len() as u32
    }

    /// Adds text as the next part, and gives its length in words.
    pub fn add_part(&mut self, text: &str) -> u32 {
        let mut length = 0;
        let mut words = Vec::with_capacity(text.len() / 5);
        tokens(text, |token| {
            length += 1;
            words.push((packed(token.word), token.word));
            words.extend(token.pair.map(|pair| (packed(pair), pair)));
        });
        // Lookups in a loop of their own overlap their waits for memory.
        let known =
            |(packed, _): &(Option<Packed>, &str)| self.short_words.get(packed.as_ref()?).copied();
        let known: Vec<Option<u32>> = words.iter().map(known).collect();
        let start = self.counts.len() as u32;
        for (known, (packed, word)) in known.into_iter().zip(words) {
            let term = known.unwrap_or_else(|| self.term_of(packed, word));
            let latest = &mut self.latest[term as usize];
            if *latest <= start {
                self.counts.push((term, 0));
                *latest = self.counts.len() as u32;
            }
            self.counts[*latest as usize - 1].1 += 1;
        }
        self.part_ends.push(self.counts.len() as u32);
        length
    }

    fn term_of(&mut self, packed: Option<Packed>, word: &str) -> u32 {
        let mut new_term = || {
            let next = self.terms.len() as u32;
            let term = *self.terms.entry(Form::of(word).0).or_insert(next);
            self.latest.resize(self.terms.len(), 0);
            term
        };
        match packed {
            Some(packed) => *self.short_words.entry(packed).or_insert_with(new_term),
            None => self
                .long_words
                .get(word)
                .copied()
                .unwrap_or_else(|| *self.long_words.entry(word.into()).or_insert(new_term())),
        }
    }

    /// Hands over each term, in order, with its encoded list.
    pub fn finish(self, mut take: impl FnMut(&str, &[u8])) {
        let mut ends = vec![0u32; self.terms.len()];
        self.counts.iter().for_each(|(term, _)| ends[*term as usize] += 1);
        let mut total = 0;
        ends.iter_mut().for_each(|end| total += std::mem::replace(end, total));
        let starts = ends.clone();
        let mut by_term = vec![(0, 0); self.counts.len()];
        let mut part_start = 0;
        for (part, part_end) in (0..).zip(self.part_ends) {
            for (term, count) in &self.counts
                [std::mem::replace(&mut part_start, part_end) as usize..part_end as usize]
            {
                let end = &mut ends[*term as usize];
                by_term[*end as usize] = (part, *count);
                *end += 1;
            }
        }

        let mut terms: Vec<(String, u32)> = self.terms.into_iter().collect();
        terms.arrange_unstably();
        let mut bytes = Vec::new();
        for (term, index) in terms {
            let mut last_part = 0;
            bytes.clear();
            for (part, count) in
                &by_term[starts[index as usize] as usize..ends[index as usize] as usize]
            {
                push_number(&mut bytes, part - std::mem::replace(&mut last_part, *part));
                push_number(&mut bytes, *count);
            }
            take(&term, &bytes);
        }
    }
}
