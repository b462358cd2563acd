//! Small results, each under a hash of all that it depends on.

use rustc_hash::FxHashMap;
use serde::{Serialize, de::DeserializeOwned};

use super::stored::{for_speed, name, read_value, write_value};
use crate::host::ReadHost;

/// Fewer results than this are quicker to work out than to look up or save.
const WORTH_SAVING: usize = 16;
/// How many results stay that a query had no use for, since another sort of query may.
const SPARE: usize = 1024;

/// The result for each of `count` questions. `hashes` are needed only with a cache.
/// `compute` gives those that are not remembered, by their numbers.
pub(crate) fn memoized<T: Serialize + DeserializeOwned + Clone>(
    host: &dyn ReadHost,
    kind: &str,
    (count, hashes): (usize, &[u64]),
    compute: impl FnOnce(&[usize]) -> Vec<T>,
) -> Vec<T> {
    let mut missing: Vec<usize> = (0..count).collect();
    let Some(cache) = for_speed(host).filter(|_| count >= WORTH_SAVING) else {
        return compute(&missing);
    };
    let name = name(kind, ());
    let newest_first: Vec<(u64, T)> = read_value(cache, &name).unwrap_or_default();
    let mut known: FxHashMap<u64, &T> =
        newest_first.iter().map(|(hash, result)| (*hash, result)).collect();
    missing.retain(|number| !known.contains_key(&hashes[*number]));
    let mut computed = compute(&missing).into_iter();
    let result = |hash| known.get(hash).map(|known| (*known).clone()).or_else(|| computed.next());
    let results: Vec<T> = hashes.iter().filter_map(result).collect();
    if missing.len() >= WORTH_SAVING {
        for hash in hashes {
            known.remove(hash);
        }
        let spare = newest_first.iter().filter(|(hash, _)| known.contains_key(hash)).take(SPARE);
        let kept = hashes.iter().zip(&results).chain(spare.map(|(hash, result)| (hash, result)));
        write_value(cache, &name, &kept.collect::<Vec<_>>());
    }
    results
}
