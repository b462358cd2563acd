//! Asking about facts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::within_limit;
use crate::{
    Json, Result, Timestamp,
    fact::{self, Fact, export, plane::Plane},
    host::Host,
    ledger::{Ledger, Record, Space},
    moment::{Clocks, Moment},
    parallel::Threads,
    text,
    when::When,
    workspace::Workspace,
};

/// The moment of a read, and the ledger that facts are written to.
fn open<'h>(host: &'h dyn Host, clocks: &Clocks) -> Result<(Workspace<'h>, Moment, Ledger)> {
    let workspace = Workspace::open(host)?;
    let moment = Moment::of(&workspace, clocks)?;
    let ledger = Ledger::open(host, &workspace.journals[0].folder, moment.known_at)?;
    Ok((workspace, moment, ledger))
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Facts {
    pub at: Timestamp,
    pub known_at: Timestamp,
    pub facts: Vec<Fact>,
    /// How many more the limit left out.
    pub omitted: usize,
}

impl Facts {
    fn new(moment: &Moment, mut facts: Vec<Fact>, limit: Option<usize>) -> Self {
        let total = facts.len();
        facts.truncate(within_limit(total, limit));
        Self {
            at: moment.at.instant,
            known_at: moment.known_at_or_now(),
            omitted: total - facts.len(),
            facts,
        }
    }
}

/// Give a key's value. With none, `facts` is empty and the command exits with 1
#[derive(Debug, Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct GetFactRequest {
    pub key: String,
    #[command(flatten)]
    #[serde(flatten)]
    pub clocks: Clocks,
}

impl GetFactRequest {
    pub(super) fn answer(&self, host: &dyn Host) -> Result<Facts> {
        let (_, moment, ledger) = open(host, &self.clocks)?;
        self.answer_in(&ledger, &moment)
    }

    pub(crate) fn answer_in(&self, ledger: &Ledger, moment: &Moment) -> Result<Facts> {
        let key = fact::clean_key(&self.key)?;
        let records = ledger.records(Space::Facts, &key, moment.known_at)?;
        Ok(Facts::new(
            moment,
            Fact::at(&key, &records, moment.at.instant).into_iter().collect(),
            None,
        ))
    }
}

/// List the facts that hold, by key
#[derive(Debug, Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ListFactsRequest {
    /// Only keys that start with this
    pub prefix: Option<String>,
    /// The most facts to give; 0 for all
    #[arg(short = 'n', long)]
    pub limit: Option<usize>,
    #[command(flatten)]
    #[serde(flatten)]
    pub clocks: Clocks,
}

fn prefix_of(prefix: &Option<String>) -> std::borrow::Cow<'_, str> {
    text::nfc(prefix.as_deref().unwrap_or_default())
}

impl ListFactsRequest {
    pub(super) fn answer(&self, host: &dyn Host) -> Result<Facts> {
        let (_, moment, ledger) = open(host, &self.clocks)?;
        self.answer_in(host, &ledger, &moment)
    }

    pub(crate) fn answer_in(
        &self,
        threads: &dyn Threads,
        ledger: &Ledger,
        moment: &Moment,
    ) -> Result<Facts> {
        let current = |key: &str, records: &[Record], facts: &mut Vec<Fact>| {
            facts.extend(Fact::at(key, records, moment.at.instant))
        };
        Ok(Facts::new(
            moment,
            ledger.collect(
                threads,
                (Space::Facts, &prefix_of(&self.prefix)),
                moment.known_at,
                current,
            )?,
            self.limit,
        ))
    }
}

/// Give every version of a key, in the order in which they became known; with `at`, those about that time
#[derive(Debug, Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FactHistoryRequest {
    pub key: String,
    /// The most versions to give, keeping the latest; 0 for all
    #[arg(short = 'n', long)]
    pub limit: Option<usize>,
    #[command(flatten)]
    #[serde(flatten)]
    pub clocks: Clocks,
}

/// Every version, or only those about `at` if the caller named that time.
fn versions(key: &str, records: &[Record], clocks: &Clocks, moment: &Moment) -> Vec<Fact> {
    let mut facts = Fact::all(key, records);
    let at = moment.at.instant;
    facts.retain(|fact| {
        clocks.at.is_none() || (fact.valid_from <= at && fact.valid_to.is_none_or(|to| at < to))
    });
    facts
}

impl FactHistoryRequest {
    pub(super) fn answer(&self, host: &dyn Host) -> Result<Facts> {
        let (_, moment, ledger) = open(host, &self.clocks)?;
        let key = fact::clean_key(&self.key)?;
        let mut facts = versions(
            &key,
            &ledger.records(Space::Facts, &key, moment.known_at)?,
            &self.clocks,
            &moment,
        );
        facts.reverse();
        let mut latest = Facts::new(&moment, facts, self.limit);
        latest.facts.reverse();
        Ok(latest)
    }
}

/// Compare what was known at two times
#[derive(Debug, Clone, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DiffFactsRequest {
    /// The earlier known-at time (default: 24 hours before the later)
    pub since: Option<When>,
    /// The later known-at time (default: `known_at`, or now)
    pub until: Option<When>,
    /// Only keys that start with this
    #[arg(long)]
    pub prefix: Option<String>,
    /// The most changes to give; 0 for all
    #[arg(short = 'n', long)]
    pub limit: Option<usize>,
    #[command(flatten)]
    #[serde(flatten)]
    pub clocks: Clocks,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct FactDiff {
    pub at: Timestamp,
    pub known_at: Timestamp,
    pub since: Timestamp,
    /// For all of valid time, unless `at` was given.
    pub changes: Vec<FactChange>,
    /// How many more the limit left out.
    pub omitted: usize,
}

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
        let before = Plane::of(&records[..known]);
        for new in Plane::of_some(records, known..records.len()).versions() {
            let record = &records[new.record];
            let mut from = new.from;
            while from < new.to {
                let to = before.next_change(from).min(new.to);
                let old = before.at(from).and_then(|old| records[old.record].value);
                if old != record.value {
                    changes.push(Self {
                        key: key.to_owned(),
                        valid_from: from,
                        valid_to: fact::end(to),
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

impl DiffFactsRequest {
    pub(super) fn answer(&self, host: &dyn Host) -> Result<FactDiff> {
        let clocks = Clocks {
            known_at: self.until.clone().or(self.clocks.known_at.clone()),
            ..self.clocks.clone()
        };
        let (workspace, moment, ledger) = open(host, &clocks)?;
        let since = moment.start_of_comparison(&workspace, self.since.as_ref())?;
        let changed = |key: &str, records: &[Record], changes: &mut Vec<FactChange>| {
            FactChange::since(since, key, records, changes)
        };
        let mut changes = ledger.collect(
            host,
            (Space::Facts, &prefix_of(&self.prefix)),
            moment.known_at,
            changed,
        )?;
        let at = moment.at.instant;
        changes.retain(|change| {
            clocks.at.is_none()
                || (change.valid_from <= at && change.valid_to.is_none_or(|to| at < to))
        });
        let total = changes.len();
        changes.truncate(within_limit(total, self.limit));
        Ok(FactDiff {
            at,
            known_at: moment.known_at_or_now(),
            since,
            omitted: total - changes.len(),
            changes,
        })
    }
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum RowFormat {
    #[default]
    Jsonl,
    Csv,
}

/// Write every version of every fact as rows, with both ranges
#[derive(Debug, Clone, Default, clap::Args, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ExportFactsRequest {
    /// Only keys that start with this
    pub prefix: Option<String>,
    /// JSON Lines (the default) or CSV
    #[arg(long)]
    pub format: Option<RowFormat>,
    #[command(flatten)]
    #[serde(flatten)]
    pub clocks: Clocks,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ExportedFacts {
    pub at: Timestamp,
    pub known_at: Timestamp,
    pub rows: usize,
    pub content: String,
}

impl ExportFactsRequest {
    pub(super) fn answer(&self, host: &dyn Host) -> Result<ExportedFacts> {
        let (_, moment, ledger) = open(host, &self.clocks)?;
        let is_csv = self.format.unwrap_or_default() == RowFormat::Csv;
        let rows = |key: &str, records: &[Record], parts: &mut Vec<(usize, String)>| {
            let facts = versions(key, records, &self.clocks, &moment);
            parts.push((
                facts.len(),
                if is_csv { export::csv_rows(&facts) } else { export::json_rows(&facts) },
            ));
        };
        let parts = ledger.collect(
            host,
            (Space::Facts, &prefix_of(&self.prefix)),
            moment.known_at,
            rows,
        )?;
        let rows = parts.iter().map(|(rows, _)| rows).sum();
        let mut content = String::from(if is_csv { export::CSV_HEADER } else { "" });
        content.extend(parts.into_iter().map(|(_, text)| text));
        Ok(ExportedFacts {
            at: moment.at.instant,
            known_at: moment.known_at_or_now(),
            rows,
            content,
        })
    }
}
