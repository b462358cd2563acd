//! Facts on two clocks.

mod change;
pub(crate) mod contest;
pub(crate) mod export;
pub(crate) mod import;
pub(crate) mod range;
mod rows;
pub(crate) mod valid_time;

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::Serialize;

pub use self::change::FactChange;

use self::valid_time::Version;
use crate::{
    base::{Code, Error, Json, Result, limits, text},
    ledger::Record,
    time::Timestamp,
};

/// One version of a fact. Both ranges include their start and not their end; `null` is no end.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Fact {
    pub key: String,
    pub value: Json,
    pub valid_from: Timestamp,
    pub valid_to: Option<Timestamp>,
    /// Since when this value has been believed for exactly this range.
    pub known_from: Timestamp,
    pub known_to: Option<Timestamp>,
    pub source: Option<String>,
    /// The hash that the source had, if it is a file.
    pub source_hash: Option<String>,
    pub agent: Option<String>,
    /// The record that gave the value.
    pub id: String,
    /// That record's stamp. Earlier than `known_from` if a later write cut the range.
    pub recorded_at: Timestamp,
    /// Whether two writers gave this key different values without seeing each other.
    pub contested: bool,
    /// The other records of that contest.
    pub rivals: Vec<Rival>,
}

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Rival {
    pub id: String,
    /// `null` for a retraction.
    pub value: Option<Json>,
    pub valid_from: Timestamp,
    pub valid_to: Option<Timestamp>,
    pub recorded_at: Timestamp,
    pub agent: Option<String>,
}

impl Fact {
    /// `None` for a retraction.
    pub(crate) fn of(
        key: &str,
        records: &[Record],
        version: &Version,
        contenders: &[usize],
    ) -> Option<Self> {
        let record = &records[version.record];
        let rival = |record: &Record| Rival {
            id: record.id(),
            value: record.value.map(Json::stored),
            valid_from: record.from,
            valid_to: record.to.as_end(),
            recorded_at: record.stamp,
            agent: record.agent.map(str::to_owned),
        };
        Some(Self {
            value: Json::stored(record.value?),
            key: key.to_owned(),
            valid_from: version.from,
            valid_to: version.to.as_end(),
            known_from: version.known_from,
            known_to: version.known_to.as_end(),
            source: record.source.map(str::to_owned),
            source_hash: record.source_hash.map(str::to_owned),
            agent: record.agent.map(str::to_owned),
            id: record.id(),
            recorded_at: record.stamp,
            contested: !contenders.is_empty(),
            rivals: contenders
                .iter()
                .filter(|index| **index != version.record)
                .map(|index| rival(&records[*index]))
                .collect(),
        })
    }

    /// What a key's records say about one instant.
    pub(crate) fn at(key: &str, records: &[Record], at: Timestamp) -> Option<Self> {
        Self::of(key, records, &valid_time::version_at(records, at)?, &contest::contenders(records))
    }

    /// Every version that a key has had.
    pub(crate) fn all(key: &str, records: &[Record]) -> Vec<Self> {
        let contenders = contest::contenders(records);
        valid_time::all_versions(records)
            .iter()
            .filter_map(|version| Self::of(key, records, version, &contenders))
            .collect()
    }
}

/// A key as it is stored.
pub(crate) fn clean_key(key: &str) -> Result<Cow<'_, str>> {
    limits::KEY.check(key.len() as u64).map_err(|error| error.within("the key"))?;
    match key.trim() {
        "" => Err(Error::invalid_input("the key is empty")),
        key if key.contains(text::is_control) => {
            Err(Error::invalid_input(format!("the key {key:?} holds a control character")))
        }
        key => Ok(text::nfc(key)),
    }
}

pub(crate) fn check_value(value: &Json) -> Result<()> {
    if value.source().len() > limits::NESTING && value.depth() > limits::NESTING {
        return Err(Error::new(
            Code::TooLarge,
            format!("the value is over the limit of {} levels of nesting", limits::NESTING),
        ));
    }
    limits::VALUE.check(value.plain().len() as u64).map_err(|error| error.within("the value"))
}
