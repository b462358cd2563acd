//! One key's records as versions: rectangles that tile valid time by system time.

use std::collections::BTreeMap;

use crate::{base::Arrange, ledger::Record, time::Timestamp};

/// What is left of one record's range. `Timestamp::MAX` is an open end.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Version {
    /// An index into the key's records.
    pub record: usize,
    pub from: Timestamp,
    pub to: Timestamp,
    pub known_from: Timestamp,
    pub known_to: Timestamp,
}

impl Version {
    fn whole(index: usize, record: &Record) -> Self {
        Self {
            record: index,
            from: record.from,
            to: record.to,
            known_from: record.stamp,
            known_to: Timestamp::MAX,
        }
    }

    pub fn covers(&self, at: Timestamp) -> bool {
        self.from <= at && at < self.to
    }
}

/// The versions that are believed after some records, retractions among them.
#[derive(Debug, Clone, Default)]
pub(crate) struct ValidTimeMap(BTreeMap<Timestamp, Version>);

impl ValidTimeMap {
    pub fn of(records: &[Record]) -> Self {
        Self::of_some(records, 0..records.len())
    }

    pub fn of_some(records: &[Record], indexes: impl Iterator<Item = usize>) -> Self {
        let mut valid_times = Self::default();
        indexes.for_each(|index| valid_times.apply(Version::whole(index, &records[index]), |_| {}));
        valid_times
    }

    /// As SQL's `FOR PORTION OF`: each overlapped version is closed, and its ends are new versions.
    fn apply(&mut self, new: Version, mut closed: impl FnMut(Version)) {
        while let Some((_, &old)) =
            self.0.range(..new.to).next_back().filter(|(_, old)| old.to > new.from)
        {
            self.0.remove(&old.from);
            closed(Version { known_to: new.known_from, ..old });
            let rest = Version { known_from: new.known_from, ..old };
            if old.from < new.from {
                self.0.insert(old.from, Version { to: new.from, ..rest });
            }
            if new.to < old.to {
                self.0.insert(new.to, Version { from: new.to, ..rest });
            }
        }
        self.0.insert(new.from, new);
    }

    pub fn versions(&self) -> impl Iterator<Item = &Version> {
        self.0.values()
    }

    /// The versions that reach into a range, cut down to it.
    pub fn within(&self, from: Timestamp, to: Timestamp) -> impl Iterator<Item = Version> {
        let first = self.at(from).map_or(from, |version| version.from);
        self.0.range(first..to.max(first)).map(move |(_, version)| Version {
            from: version.from.max(from),
            to: version.to.min(to),
            ..*version
        })
    }

    pub fn at(&self, at: Timestamp) -> Option<&Version> {
        self.0
            .range(..=at)
            .next_back()
            .map(|(_, version)| version)
            .filter(|version| version.covers(at))
    }

    /// The first start or end of a version after `time`.
    pub fn next_change(&self, time: Timestamp) -> Timestamp {
        let next_start = || self.0.range(time..).next().map_or(Timestamp::MAX, |(start, _)| *start);
        self.at(time).map_or_else(next_start, |version| version.to)
    }
}

/// The version that is believed about one instant. The same as `Plane::at`, without the others.
pub(crate) fn version_at(records: &[Record], at: Timestamp) -> Option<Version> {
    let index = records.iter().rposition(|record| record.from <= at && at < record.to)?;
    let mut version = Version::whole(index, &records[index]);
    for later in &records[index + 1..] {
        if later.from < version.to && version.from < later.to {
            version.known_from = later.stamp;
            if later.from > at { version.to = later.from } else { version.from = later.to }
        }
    }
    Some(version)
}

/// Every version that was ever believed, by when it became known and then by valid time.
pub(crate) fn all_versions(records: &[Record]) -> Vec<Version> {
    let (mut valid_times, mut versions) = (ValidTimeMap::default(), Vec::new());
    for (index, record) in records.iter().enumerate() {
        valid_times.apply(Version::whole(index, record), |closed| versions.push(closed));
    }
    versions.extend(valid_times.versions());
    versions.retain(|version| version.known_from < version.known_to);
    versions.arrange_by_key(|version| (version.known_from, version.from));
    versions
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::ledger::{FileId, Op};

    fn time(micros: i64) -> Timestamp {
        Timestamp::from_micros(micros)
    }

    /// One record for each range, stamped 100, 101 and so on.
    fn records(ranges: &[(i64, i64)]) -> Vec<Record<'static>> {
        let record = |(stamp, &(from, to)): (i64, &(i64, i64))| Record {
            stamp: time(stamp),
            file: FileId::default(),
            position: 0,
            op: Op::Set,
            from: time(from),
            to: time(to),
            dated: true,
            value: Some("1"),
            agent: None,
            source: None,
            source_hash: None,
            note: None,
            after: Vec::new(),
            subject: None,
            is_elsewhere: false,
        };
        (100..).zip(ranges).map(record).collect()
    }

    fn shape(version: &Version) -> (usize, i64, i64, i64) {
        (version.record, version.from.micros(), version.to.micros(), version.known_from.micros())
    }

    #[test]
    fn a_write_inside_a_range_leaves_both_ends_as_new_versions() {
        let records = records(&[(0, 10), (3, 5)]);
        let believed: Vec<_> = ValidTimeMap::of(&records).versions().map(shape).collect();
        assert_eq!(believed, [(0, 0, 3, 101), (1, 3, 5, 101), (0, 5, 10, 101)]);
        let first = all_versions(&records)[0];
        assert_eq!((shape(&first), first.known_to), ((0, 0, 10, 100), time(101)));
    }

    #[test]
    fn ranges_that_touch_do_not_cut_each_other() {
        let map = ValidTimeMap::of(&records(&[(0, 5), (5, 10), (12, 14)]));
        assert_eq!(map.at(time(4)).map(shape), Some((0, 0, 5, 100)));
        assert_eq!(map.at(time(10)), None);
        assert_eq!(
            [4, 10, 14].map(|at| map.next_change(time(at))),
            [time(5), time(12), Timestamp::MAX]
        );
        let cut: Vec<_> = map.within(time(4), time(6)).map(|version| shape(&version)).collect();
        assert_eq!(cut, [(0, 4, 5, 100), (1, 5, 6, 101)]);
    }

    proptest! {
        #[test]
        fn the_shortcut_agrees_with_the_map(ranges in prop::collection::vec((0..20_i64, 1..10_i64), 0..8), at in 0..30_i64) {
            let ranges: Vec<_> = ranges.into_iter().map(|(from, length)| (from, from + length)).collect();
            let records = records(&ranges);
            prop_assert_eq!(version_at(&records, time(at)), ValidTimeMap::of(&records).at(time(at)).copied());
        }
    }
}
