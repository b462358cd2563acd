//! Asking about facts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Result, text, within_limit},
    cache,
    fact::{self, Fact, FactChange, export},
    host::{Host, Output},
    journal::{Clocks, Moment},
    ledger::{Ledger, Record, Space},
    query::{Inputs, Live, Query},
    redaction,
    time::{Timestamp, When},
};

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
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct GetFactRequest {
    pub key: String,
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub clocks: Clocks,
}

impl GetFactRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Facts> {
        let view = Query::of_facts(inputs, &self.clocks)?;
        let (moment, ledger) = (&view.moment, view.facts()?);
        let key = fact::clean_key(&self.key)?;
        let records = ledger.records(Space::Facts, &key)?;
        Ok(Facts::new(
            moment,
            Fact::at(&key, &records, moment.at.instant).into_iter().collect(),
            None,
        ))
    }
}

/// List the facts that hold, by key
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ListFactsRequest {
    /// Only keys that start with this
    pub prefix: Option<String>,
    /// The most facts to give; 0 for all
    #[cfg_attr(feature = "arguments", arg(short = 'n', long))]
    pub limit: Option<usize>,
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub clocks: Clocks,
}

fn prefix_of(prefix: &Option<String>) -> std::borrow::Cow<'_, str> {
    text::nfc(prefix.as_deref().unwrap_or_default())
}

impl ListFactsRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Facts> {
        let view = Query::of_facts(inputs, &self.clocks)?;
        let (moment, ledger) = (&view.moment, view.facts()?);
        let current = |key: &str, records: &[Record], facts: &mut Vec<Fact>| {
            facts.extend(Fact::at(key, records, moment.at.instant))
        };
        Ok(Facts::new(
            moment,
            ledger.collect(
                view.workspace.host,
                (Space::Facts, &prefix_of(&self.prefix)),
                current,
            )?,
            self.limit,
        ))
    }
}

/// Give every version of a key, in the order in which they became known; with `at`, those about that time
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct FactHistoryRequest {
    pub key: String,
    /// The most versions to give, keeping the latest; 0 for all
    #[cfg_attr(feature = "arguments", arg(short = 'n', long))]
    pub limit: Option<usize>,
    #[cfg_attr(feature = "arguments", command(flatten))]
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
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Facts> {
        let view = Query::of_facts(inputs, &self.clocks)?;
        let (moment, ledger) = (&view.moment, view.facts()?);
        let key = fact::clean_key(&self.key)?;
        let mut facts = versions(&key, &ledger.records(Space::Facts, &key)?, &self.clocks, moment);
        facts.reverse();
        let mut latest = Facts::new(moment, facts, self.limit);
        latest.facts.reverse();
        Ok(latest)
    }
}

/// Compare what was known at two times
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct DiffFactsRequest {
    /// The earlier known-at time (default: 24 hours before the later)
    pub since: Option<When>,
    /// The later known-at time (default: `known_at`, or now)
    pub until: Option<When>,
    /// Only keys that start with this
    #[cfg_attr(feature = "arguments", arg(long))]
    pub prefix: Option<String>,
    /// The most changes to give; 0 for all
    #[cfg_attr(feature = "arguments", arg(short = 'n', long))]
    pub limit: Option<usize>,
    #[cfg_attr(feature = "arguments", command(flatten))]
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

impl DiffFactsRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<FactDiff> {
        let clocks = Clocks {
            known_at: self.until.clone().or(self.clocks.known_at.clone()),
            ..self.clocks.clone()
        };
        let view = Query::of_facts(inputs, &clocks)?;
        let (moment, ledger) = (&view.moment, view.facts()?);
        let since = moment.start_of_comparison(&view.workspace, self.since.as_ref())?;
        let then = Query::of_facts(inputs, &clocks.earlier(since))?;
        let mut changes = FactChange::between(
            view.workspace.host,
            then.facts()?,
            ledger,
            &prefix_of(&self.prefix),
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

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum RowFormat {
    #[default]
    Jsonl,
    Csv,
}

/// Write every version of every fact as rows, with both ranges
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ExportFactsRequest {
    /// Only keys that start with this
    pub prefix: Option<String>,
    /// JSON Lines (the default) or CSV
    #[cfg_attr(feature = "arguments", arg(long))]
    pub format: Option<RowFormat>,
    #[cfg_attr(feature = "arguments", command(flatten))]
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
    /// How many keys' rows are held at a time.
    const KEYS_AT_ONCE: usize = 4096;

    /// Gives how many rows it wrote.
    fn write(&self, view: &Query, ledger: &Ledger, output: &mut Output) -> Result<usize> {
        let is_csv = self.format.unwrap_or_default() == RowFormat::Csv;
        let rows = |key: &str, records: &[Record], parts: &mut Vec<(usize, String)>| {
            let facts = versions(key, records, &self.clocks, &view.moment);
            parts.push((
                facts.len(),
                if is_csv { export::csv_rows(&facts) } else { export::json_rows(&facts) },
            ));
        };
        output(if is_csv { export::CSV_HEADER } else { "" })?;
        let prefix = prefix_of(&self.prefix);
        let (keys, mut count) = ((Space::Facts, &*prefix), 0);
        ledger.in_parts(view.workspace.host, (keys, Self::KEYS_AT_ONCE), rows, &mut |parts| {
            count += parts.iter().map(|(rows, _)| rows).sum::<usize>();
            parts.iter().try_for_each(|(_, text)| output(text))
        })?;
        Ok(count)
    }

    /// Writes the answer's `content` as it is made. It saves no receipt.
    pub fn stream(&self, host: &dyn Host, output: &mut Output) -> Result<()> {
        redaction::respecting(host, |host| {
            let inputs = Live(host);
            // Verified first, since what has been written cannot be taken back.
            let (view, ledger) = cache::retrying(host, || {
                let view = Query::of_facts(&inputs, &self.clocks)?;
                let ledger = view.facts()?.in_memory()?;
                Ok((view, ledger))
            })?;
            self.write(&view, &ledger, output).map(drop)
        })
    }

    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<ExportedFacts> {
        let (view, mut content) = (Query::of_facts(inputs, &self.clocks)?, String::new());
        let rows = self.write(&view, view.facts()?, &mut |part| {
            content += part;
            Ok(())
        })?;
        Ok(ExportedFacts { at: view.at(), known_at: view.moment.known_at_or_now(), rows, content })
    }
}
