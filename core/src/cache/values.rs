//! A large value for each file, of which a query fetches only those that it asks for.

use std::hash::Hash;

use serde::{Serialize, de::DeserializeOwned};

use super::{
    file_index::{FileIndex, IndexKind, Outdated, Signed},
    stored::{encode, for_speed},
    table::TableBuilder,
};
use crate::{
    base::Arrange,
    host::{Progress, ReadHost, parallel},
};

/// The values of more files than this would take gigabytes.
const MOST_FILES: usize = 1 << 15;
/// Fewer new files than this are quicker to read again than to save.
const WORTH_SAVING: usize = 3;

/// How the values of some files, given by number, are worked out and judged.
pub(crate) trait Values: Sync {
    type Value: Serialize + DeserializeOwned + Send + Sync;
    const NAME: &'static str;

    fn compute(&self, files: &[usize]) -> Vec<Self::Value>;

    fn is_worth_keeping(&self, file: usize, value: &Self::Value) -> bool;

    /// Whether a kept value still serves, as far as that depends on more than its file.
    fn serves(&self, _file: usize, _value: &Self::Value) -> bool {
        true
    }
}

/// The value of each of `count` files. `key` is all else that the values depend on.
pub(crate) fn values<'p, V: Values>(
    host: &dyn ReadHost,
    key: impl Hash,
    (count, sign): (usize, impl FnOnce() -> Vec<Signed<'p>>),
    values: &V,
) -> Vec<V::Value> {
    let numbers: Vec<usize> = (0..count).collect();
    if for_speed(host).is_none() || !(WORTH_SAVING..=MOST_FILES).contains(&count) {
        return values.compute(&numbers);
    }
    let files = sign();
    let kind = IndexKind { name: V::NAME, outdated: Outdated::Passing, loose_files: 0 };
    let mut index = FileIndex::open(host, &kind, key, &files);
    let key_of = |file: usize| ["v", files[file].0].concat();
    let kept = parallel::map(host, &numbers, 32, |file| {
        let table = &index.tables[index.location(*file)?.0];
        let value = table.decoded(&key_of(*file), |bytes| postcard::from_bytes(bytes).ok());
        value.filter(|value| values.serves(*file, value))
    });
    let missing: Vec<usize> = numbers.into_iter().filter(|file| kept[*file].is_none()).collect();
    let mut computed = values.compute(&missing).into_iter();
    let all: Vec<V::Value> =
        kept.into_iter().filter_map(|kept| kept.or_else(|| computed.next())).collect();

    let is_savable =
        |file: &usize| files[*file].1.is_some() && values.is_worth_keeping(*file, &all[*file]);
    if missing.iter().copied().filter(is_savable).count() >= WORTH_SAVING {
        missing.iter().for_each(|file| index.forget(*file));
        let build = |batch: &[usize], table: &mut TableBuilder, _: &Progress| {
            let mut saved: Vec<usize> = batch.iter().copied().filter(is_savable).collect();
            saved.arrange_by_key(|file| files[*file].0);
            saved.dedup_by_key(|file| files[*file].0);
            for file in saved {
                table.insert(&key_of(file), |bytes| encode(&all[file], bytes));
            }
            Ok(batch.iter().map(|file| is_savable(file).then(Vec::new)).collect())
        };
        // A failure only leaves them unsaved.
        let _ = index.complete(V::NAME, build);
    }
    all
}
