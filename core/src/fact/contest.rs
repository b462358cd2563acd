//! Finding values that were written for one key without knowledge of each other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::valid_time::ValidTimeMap;
use crate::{
    base::{Arrange, Json},
    ledger::{self, FileId, Record},
};

/// The records that disagree about some stretch of time, in order. Empty if there is no contest.
pub(crate) fn contenders(records: &[Record]) -> Vec<usize> {
    let follows =
        |pair: &[Record]| pair[0].file == pair[1].file || pair[1].after.contains(&pair[0].file);
    if records.windows(2).all(follows) {
        return Vec::new();
    }
    let heads = ledger::heads(records);
    if heads.len() < 2 {
        return Vec::new();
    }
    let mut first_records: FxHashMap<FileId, usize> = FxHashMap::default();
    for (index, record) in records.iter().enumerate() {
        first_records.entry(record.file).or_insert(index);
    }
    let sides: Vec<(FxHashSet<FileId>, ValidTimeMap)> = heads
        .into_iter()
        .map(|head| {
            let seen = seen_from(head, records, &first_records);
            let valid_times = ValidTimeMap::of_some(
                records,
                (0..records.len()).filter(|index| seen.contains(&records[*index].file)),
            );
            (seen, valid_times)
        })
        .collect();

    let mut contenders = Vec::new();
    for (index, (our_files, ours)) in sides.iter().enumerate() {
        for (their_files, theirs) in &sides[..index] {
            for our in
                ours.versions().filter(|our| !their_files.contains(&records[our.record].file))
            {
                let disagrees = |their: &Record| {
                    !our_files.contains(&their.file)
                        && !Json::is_same(their.value, records[our.record].value)
                };
                for their in theirs
                    .within(our.from, our.to)
                    .filter(|their| disagrees(&records[their.record]))
                {
                    contenders.extend([our.record, their.record]);
                }
            }
        }
    }
    contenders.arrange();
    contenders.dedup();
    contenders
}

/// The files that the writer of `head` had, itself included.
fn seen_from(
    head: FileId,
    records: &[Record],
    first_records: &FxHashMap<FileId, usize>,
) -> FxHashSet<FileId> {
    let mut seen = FxHashSet::from_iter([head]);
    let mut queue = vec![first_records[&head]];
    while let Some(index) = queue.pop() {
        for file in &records[index].after {
            match first_records.get(file) {
                Some(earlier) if seen.insert(*file) => queue.push(*earlier),
                Some(_) => {}
                // A lost file breaks the chain, which is no reason to suspect a contest.
                None => seen.extend(records[..index].iter().map(|record| record.file)),
            }
        }
    }
    seen
}
