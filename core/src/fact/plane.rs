//! One key's records as versions: rectangles that tile valid time by system time.

use std::collections::BTreeMap;

use crate::{Timestamp, ledger::Record};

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
pub(crate) struct Plane(BTreeMap<Timestamp, Version>);

impl Plane {
    pub fn of(records: &[Record]) -> Self {
        Self::of_some(records, 0..records.len())
    }

    pub fn of_some(records: &[Record], indexes: impl Iterator<Item = usize>) -> Self {
        let mut plane = Self::default();
        indexes.for_each(|index| plane.apply(Version::whole(index, &records[index]), |_| {}));
        plane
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
    let (mut plane, mut versions) = (Plane::default(), Vec::new());
    for (index, record) in records.iter().enumerate() {
        plane.apply(Version::whole(index, record), |closed| versions.push(closed));
    }
    versions.extend(plane.versions());
    versions.retain(|version| version.known_from < version.known_to);
    versions.sort_unstable_by_key(|version| (version.known_from, version.from));
    versions
}
