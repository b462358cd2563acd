//! Setting, retracting and importing facts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Code, Error, Json, Result, limits, secret, text},
    fact::{
        self, Fact,
        import::Import,
        range::{End, KeyState},
    },
    host::Host,
    journal::Workspace,
    ledger::{Ledger, Line, Op, Space, Transaction},
    query::Inputs,
    time::{Edge, Timestamp, When},
};

/// Record that a key has a value over a range of time
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct SetFactRequest {
    /// A name such as db.port
    pub key: String,
    /// Text, or any JSON
    #[cfg_attr(feature = "arguments", arg(allow_negative_numbers = true))]
    pub value: Json,
    /// Read a text value as JSON
    #[cfg_attr(feature = "arguments", arg(long))]
    #[serde(default)]
    pub json_value: bool,
    /// When it became true (default: now)
    #[cfg_attr(feature = "arguments", arg(long = "from", value_name = "TIME"))]
    pub valid_from: Option<When>,
    /// When it stops being true: a time, `next` (the next change) or `forever`
    #[cfg_attr(feature = "arguments", arg(long = "to", value_name = "TIME"))]
    pub valid_to: Option<When>,
    /// Where it comes from: a file of the project, a link or any text
    #[cfg_attr(feature = "arguments", arg(long, value_name = "REF"))]
    pub source: Option<String>,
    /// Who is writing (default: $ENTRY_AGENT)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub agent: Option<String>,
    /// Store it even if it looks like a credential; answers still mask it
    #[cfg_attr(feature = "arguments", arg(long))]
    #[serde(default)]
    pub allow_secret: bool,
}

/// Record that a key has no value over a range of time
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct RetractFactRequest {
    pub key: String,
    /// From when it has no value (default: now)
    #[cfg_attr(feature = "arguments", arg(long = "from", value_name = "TIME"))]
    pub valid_from: Option<When>,
    /// Until when: a time, `next` (the next change) or `forever`
    #[cfg_attr(feature = "arguments", arg(long = "to", value_name = "TIME"))]
    pub valid_to: Option<When>,
    /// Why: a file of the project, a link or any text
    #[cfg_attr(feature = "arguments", arg(long, value_name = "REF"))]
    pub source: Option<String>,
    /// Who is writing (default: $ENTRY_AGENT)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub agent: Option<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Recorded {
    pub id: String,
    pub recorded_at: Timestamp,
    pub key: String,
    /// `null` for a retraction.
    pub value: Option<Json>,
    pub valid_from: Timestamp,
    pub valid_to: Option<Timestamp>,
    /// What had been believed about that range.
    pub replaced: Vec<Fact>,
    /// The ledger file that was written.
    pub path: String,
    /// Whether git ignores that path, so that it would never be committed.
    pub ignored: bool,
}

impl SetFactRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Recorded> {
        fact::check_value(&self.value)?;
        let parsed = self
            .value
            .as_text()
            .filter(|_| self.json_value)
            .map(|text| Json::parse(&text))
            .transpose()?;
        parsed.iter().try_for_each(fact::check_value)?;
        let Self { key, valid_from, valid_to, source, agent, .. } = self.clone();
        RetractFactRequest { key, valid_from, valid_to, source, agent }.record(
            inputs.host()?,
            Some(parsed.as_ref().unwrap_or(&self.value)),
            self.allow_secret,
        )
    }
}

impl RetractFactRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Recorded> {
        self.record(inputs.host()?, None, false)
    }

    fn record(
        &self,
        host: &dyn Host,
        value: Option<&Json>,
        allows_secret: bool,
    ) -> Result<Recorded> {
        let workspace = Workspace::open(host)?;
        let key = fact::clean_key(&self.key)?;
        let given_from = self
            .valid_from
            .as_ref()
            .map(|from| workspace.instant(from, Edge::Start))
            .transpose()?;
        let end = End::parse(&workspace, self.valid_to.as_ref())?;
        let source = self.source.clone().filter(|source| !source.trim().is_empty());
        limits::VALUE
            .check(source.as_ref().map_or(0, String::len) as u64)
            .map_err(|error| error.within("the source"))?;
        let source_hash = source.as_ref().and_then(|source| workspace.source_hash(source));

        let (mut transaction, ledger) =
            Transaction::begin(host, &workspace.folders(), self.agent.as_deref())?;
        transaction.allows_secret = allows_secret;
        let records = ledger.records(Space::Facts, &key)?;
        if value.is_none() && records.is_empty() {
            return Err(Error::new(Code::NotFound, format!("there is no fact `{key}` to retract"))
                .hint("`entry fact list` shows the keys."));
        }
        let state = KeyState::new(&records, transaction.now);
        let from = given_from.unwrap_or(transaction.now);
        let to = state.end(from, end, value).map_err(|error| error.within(&key))?;
        let op = if value.is_some() { Op::Set } else { Op::Retract };
        let line = Line {
            value: value.cloned(),
            to: to.as_end(),
            dated: given_from.is_some(),
            source,
            source_hash,
            ..Line::new(op, key.clone(), from)
        };
        transaction.push_after(line, &records)?;
        let written = transaction.commit(false)?;

        let closed = state
            .valid_times
            .within(from, to)
            .map(|version| fact::valid_time::Version { known_to: written.stamp, ..version });
        Ok(Recorded {
            id: written.id.to_string(),
            recorded_at: written.stamp,
            value: value.map(|value| value.with_texts(|text| secret::mask(text).into_owned())),
            valid_from: from,
            valid_to: to.as_end(),
            replaced: closed
                .filter_map(|version| Fact::of(&key, &records, &version, &[]))
                .collect(),
            key: key.into_owned(),
            path: written.path,
            ignored: written.ignored,
        })
    }
}

/// Import facts from CSV or JSON Lines; all rows land or none
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct ImportFactsRequest {
    /// A file with the columns key, value, valid_from, valid_to and source
    pub file: Option<String>,
    /// The rows themselves, in place of a file
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TEXT", conflicts_with = "file"))]
    pub content: Option<String>,
    /// Take each row's stamp from its `recorded_at`; only for keys that have no records yet
    #[cfg_attr(feature = "arguments", arg(long))]
    pub keep_recorded_at: bool,
    /// Who is writing (default: $ENTRY_AGENT)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub agent: Option<String>,
    /// Store it even if it looks like a credential; answers still mask it
    #[cfg_attr(feature = "arguments", arg(long))]
    #[serde(default)]
    pub allow_secret: bool,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Imported {
    /// `null`, like `recorded_at` and `path`, if there were no rows.
    pub id: Option<String>,
    pub recorded_at: Option<Timestamp>,
    pub path: Option<String>,
    pub rows: usize,
    pub keys: usize,
    /// Rows with a `known_to`, which are no longer believed; `keep_recorded_at` imports them too.
    pub skipped: usize,
    pub ignored_columns: Vec<String>,
    /// Whether git ignores the path, so that it would never be committed.
    pub ignored: bool,
}

impl ImportFactsRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Imported> {
        let host = inputs.host()?;
        let workspace = Workspace::open(host)?;
        let name = self.file.as_deref().unwrap_or("the input");
        let within = |error: Error| Error {
            hint: error.hint.clone().or(Some("Nothing was imported.".into())),
            ..error.within(name)
        };
        let mut import = match (&self.file, &self.content) {
            (Some(file), None) => {
                let bytes = host.read(file, limits::BULK)?.ok_or_else(|| {
                    Error::new(Code::NotFound, format!("there is no file {}", host.locate(file)))
                })?;
                text::decode(bytes)
                    .and_then(|content| Import::read(&workspace, &content, self.keep_recorded_at))
            }
            (None, Some(content)) => Import::read(&workspace, content, self.keep_recorded_at),
            _ => {
                return Err(Error::new(
                    Code::Usage,
                    "an import needs either a file or its content",
                )
                .hint("For example: entry fact import facts.csv"));
            }
        }
        .map_err(within)?;
        let ignored_columns = std::mem::take(&mut import.ignored_columns);
        let nothing = Imported {
            id: None,
            recorded_at: None,
            path: None,
            rows: import.rows,
            keys: import.key_count(),
            skipped: import.skipped,
            ignored_columns,
            ignored: false,
        };
        if import.rows == 0 {
            return Ok(nothing);
        }

        let journals = workspace.folders();
        let (mut transaction, ledger) = Transaction::begin(host, &journals, self.agent.as_deref())?;
        transaction.allows_secret = self.allow_secret;
        import
            .write(&workspace, &mut transaction, &ledger, self.keep_recorded_at)
            .map_err(within)?;
        let written = transaction.commit(false)?;
        // Indexing now spares the first query the wait. The rows have landed whatever comes of it.
        if host.cache().is_some() {
            let _ = Ledger::present(host, &journals);
        }
        Ok(Imported {
            id: Some(written.id.to_string()),
            recorded_at: Some(written.stamp),
            path: Some(written.path),
            ignored: written.ignored,
            ..nothing
        })
    }
}
