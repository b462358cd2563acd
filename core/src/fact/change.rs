//! What later records changed about a key.

use schemars::JsonSchema;
use serde::Serialize;

use super::valid_time::ValidTimeMap;
use crate::{base::Json, ledger::Record, time::Timestamp};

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
    /// What the records after `since` changed.
    pub(crate) fn since(since: Timestamp, key: &str, records: &[Record], changes: &mut Vec<Self>) {
        let known = records.partition_point(|record| record.stamp <= since);
        if known == records.len() {
            return;
        }
        let before = ValidTimeMap::of(&records[..known]);
        for new in ValidTimeMap::of_some(records, known..records.len()).versions() {
            let record = &records[new.record];
            let mut from = new.from;
            while from < new.to {
                let to = before.next_change(from).min(new.to);
                let old = before.at(from).and_then(|old| records[old.record].value);
                if old != record.value {
                    changes.push(Self {
                        key: key.to_owned(),
                        valid_from: from,
                        valid_to: to.as_end(),
                        before: old.map(Json::stored),
                        after: record.value.map(Json::stored),
                        recorded_at: record.stamp,
                        correction: old.is_some() && record.dated && from < record.stamp,
                        agent: record.agent.map(str::to_owned),
                        source: record.source.map(str::to_owned),
                    });
                }
                from = to;
            }
        }
    }
}
