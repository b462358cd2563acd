//! How what is believed differs between two states of a ledger.

use schemars::JsonSchema;
use serde::Serialize;

use super::valid_time::ValidTimeMap;
use crate::{
    base::{Arrange, Json, Result},
    host::Threads,
    ledger::{Ledger, Record, Space},
    time::Timestamp,
};

/// A stretch of valid time about which the belief changed.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct FactChange {
    pub key: String,
    pub valid_from: Timestamp,
    pub valid_to: Option<Timestamp>,
    /// `null` for no value, as is `after`.
    pub before: Option<Json>,
    pub after: Option<Json>,
    pub recorded_at: Timestamp,
    /// Whether it changes what had been believed about a time before it was recorded.
    pub correction: bool,
    pub agent: Option<String>,
    pub source: Option<String>,
}

impl FactChange {
    /// Of the keys with a prefix, in their order.
    pub(crate) fn between(
        threads: &dyn Threads,
        then: &Ledger,
        now: &Ledger,
        prefix: &str,
    ) -> Result<Vec<Self>> {
        let changed = |key: &str, after: &[Record], found: &mut Vec<Result<Self>>| match then
            .records(Space::Facts, key)
        {
            Ok(before) => found.extend(Self::of_key(key, &before, after).into_iter().map(Ok)),
            Err(error) => found.push(Err(error)),
        };
        let gone = |key: &str, before: &[Record], found: &mut Vec<Result<Self>>| match now
            .records(Space::Facts, key)
        {
            Ok(after) if after.is_empty() => {
                found.extend(Self::of_key(key, before, &[]).into_iter().map(Ok))
            }
            after => found.extend(after.err().map(Err)),
        };
        let mut changes = now.collect(threads, (Space::Facts, prefix), changed)?;
        changes.append(&mut then.collect(threads, (Space::Facts, prefix), gone)?);
        let mut changes = changes.into_iter().collect::<Result<Vec<_>>>()?;
        changes.arrange_by(|a, b| a.key.cmp(&b.key));
        Ok(changes)
    }

    fn of_key(key: &str, before: &[Record], after: &[Record]) -> Vec<Self> {
        if before.iter().map(Record::order).eq(after.iter().map(Record::order)) {
            return Vec::new();
        }
        let (old_times, new_times) = (ValidTimeMap::of(before), ValidTimeMap::of(after));
        let (mut changes, mut from) = (Vec::new(), Timestamp::MIN);
        while from < Timestamp::MAX {
            let to = old_times.next_change(from).min(new_times.next_change(from));
            let old = old_times.at(from).map(|version| &before[version.record]);
            let new = new_times.at(from).map(|version| &after[version.record]);
            let (was, is) = (old.and_then(|old| old.value), new.and_then(|new| new.value));
            // With no new record, the old one was taken out of the ledger.
            if let Some(record) = new.or(old).filter(|_| !Json::is_same(was, is)) {
                changes.push(Self {
                    key: key.to_owned(),
                    valid_from: from,
                    valid_to: to.as_end(),
                    before: was.map(Json::stored),
                    after: is.map(Json::stored),
                    recorded_at: record.stamp,
                    correction: was.is_some() && record.dated && from < record.stamp,
                    agent: record.agent.map(str::to_owned),
                    source: record.source.map(str::to_owned),
                });
            }
            from = to;
        }
        changes
    }
}
