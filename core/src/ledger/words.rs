//! The part of the ledger's index that leads from a word to the keys of the facts that have held it.

use std::ops::ControlFlow;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Ledger,
    record::{Record, Space},
};
use crate::{
    base::{Arrange, Json, Result, text},
    cache::{
        damaged,
        table::{self, TableBuilder},
    },
};

/// Sorts after the prefix of every `Space`.
const PREFIX: &str = "w";
/// In bytes. The start of a longer word is enough to find it.
const LONGEST_WORD: usize = 24;
/// Shorter numbers are in too many facts to be worth a list.
const FEWEST_DIGITS: usize = 4;

/// The forms under which the words of a text are listed. A script without spaces goes by character.
fn forms(text: &str, mut visit: impl FnMut(&str)) {
    for (_, word) in text::words(text) {
        if word.starts_with(text::is_unspaced) {
            word.chars().for_each(|c| visit(c.encode_utf8(&mut [0; 4])));
        } else if word.len() >= FEWEST_DIGITS || !word.bytes().all(|byte| byte.is_ascii_digit()) {
            let is_plain =
                word.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
            let plain = if is_plain { word } else { &text::unaccented(&word.to_lowercase()) };
            visit(&plain[..plain.floor_char_boundary(LONGEST_WORD)]);
        }
    }
}

/// Adds keys with their packed records to a table, in order, and then the words of the facts.
pub(super) fn fill<'k>(table: &mut TableBuilder, pairs: &[(&'k str, &[u8])]) -> Result<()> {
    let mut holders: FxHashMap<String, Vec<&'k str>> = FxHashMap::default();
    let (facts, mut records) = (Space::Facts.index_key(""), Vec::<Record>::new());
    for values in pairs.chunk_by(|a, b| a.0 == b.0) {
        table
            .insert(values[0].0, |bytes| values.iter().for_each(|(_, value)| bytes.extend(*value)));
        let Some(key) = values[0].0.strip_prefix(&facts) else { continue };
        let mut note = |form: &str| match holders.get_mut(form) {
            Some(keys) => keys.extend((keys.last() != Some(&key)).then_some(key)),
            None => drop(holders.insert(form.to_owned(), vec![key])),
        };
        forms(key, &mut note);
        super::decode(values.iter().map(|(_, value)| Ok(*value)), &mut records)?;
        for value in records.iter().filter_map(|record| record.value) {
            forms(&Json::stored(value).plain(), &mut note);
        }
    }
    let mut holders = Vec::from_iter(holders);
    holders.arrange_by(|a, b| a.0.cmp(&b.0));
    for (form, keys) in holders {
        table.insert(&[PREFIX, &form].concat(), |bytes| bytes.extend(keys.join("\n").bytes()));
    }
    Ok(())
}

impl Ledger {
    /// In order, the keys of the facts that have had, for each word of `starts`, one that starts so.
    pub fn keys_with_words(&self, starts: &str) -> Result<Vec<&str>> {
        let mut wanted = Vec::new();
        forms(starts, |form| wanted.push([PREFIX, form].concat()));
        let mut lists = Vec::new();
        for prefix in &wanted {
            let mut found = Vec::new();
            table::scan(&self.tables, prefix, |_, locations| {
                found.extend_from_slice(locations);
                Ok(ControlFlow::Continue(()))
            })?;
            if found.is_empty() {
                return Ok(Vec::new());
            }
            lists.push(found);
        }
        let mut common: Option<FxHashSet<&str>> = None;
        for locations in lists {
            let mut keys = FxHashSet::default();
            for location in locations {
                let listed = str::from_utf8(location.read(&self.tables)?).map_err(|_| damaged())?;
                keys.extend(
                    listed
                        .lines()
                        .filter(|key| common.as_ref().is_none_or(|common| common.contains(key))),
                );
            }
            common = Some(keys);
        }
        let mut keys = Vec::from_iter(common.unwrap_or_default());
        keys.arrange();
        Ok(keys)
    }
}
