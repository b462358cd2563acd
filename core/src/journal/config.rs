//! `entry.toml`, and the kinds that exist without it.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::{
    base::{Code, Error, Result, limits, path, text},
    host::Files,
    time::{Counter, Horizon, PartitionId, Zone},
};

pub const FILE: &str = "entry.toml";
pub(crate) const DEFAULT_KIND: &str = "journal";
pub(crate) const SPEC_KIND: &str = "spec";
/// That of the files which `entry add` writes.
pub(crate) const TASK_KIND: &str = "task";
const BUILT_IN_KINDS: [&str; 5] = [DEFAULT_KIND, "research", "analysis", SPEC_KIND, TASK_KIND];

#[derive(Debug, Clone, Default, Hash, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    pub timezone: Option<Zone>,
    /// The counter that new entries are filed by, in place of the day.
    pub by: Option<String>,
    /// More headings that introduce follow-ups.
    pub sections: Vec<String>,
    /// Whether every brief, claim and MCP read saves a receipt.
    pub receipts: bool,
    /// The git remote that arbitrates claims between clones.
    pub remote: Option<String>,
    /// What `entry audit` checks, in place of the usual documents.
    pub documents: Option<Vec<String>>,
    pub journals: Vec<JournalConfig>,
    pub kinds: BTreeMap<String, KindConfig>,
}

#[derive(Debug, Clone, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct JournalConfig {
    pub name: String,
    pub path: String,
}

#[derive(Debug, Clone, Hash, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct KindConfig {
    pub horizon: Option<Horizon>,
    /// Globs; an entry that matches one has this kind unless it names its own.
    #[serde(default)]
    pub paths: Vec<String>,
}

pub(crate) fn invalid(message: impl std::fmt::Display) -> Error {
    Error::new(Code::InvalidConfig, format!("{FILE}: {message}"))
}

impl Config {
    pub fn read(files: &dyn Files) -> Result<Option<Self>> {
        let Some(bytes) = files.read(FILE, limits::ENTRY)? else { return Ok(None) };
        let source =
            str::from_utf8(&bytes).map_err(|cause| invalid(format!("not UTF-8 text: {cause}")))?;
        Self::parse(source).map(Some)
    }

    pub fn parse(source: &str) -> Result<Self> {
        let source = text::normalize_lines(source);
        let mut config: Self = toml::from_str(&source).map_err(|cause| {
            let before = source.get(..cause.span().unwrap_or_default().start).unwrap_or_default();
            invalid(format!("line {}: {}", before.matches('\n').count() + 1, cause.message()))
        })?;
        config.by = config.by.filter(|by| by != "day");
        config.sections = config.sections.iter().map(|name| text::fold(name)).collect();
        config.kinds =
            config.kinds.into_iter().map(|(name, kind)| (name.to_lowercase(), kind)).collect();
        for journal in &mut config.journals {
            journal.path = path::clean(&journal.path);
        }
        config.validate()?;
        Ok(config)
    }

    fn validate(&self) -> Result<()> {
        if let Some(by) = self.by.as_ref().filter(|by| !Counter::is_series(by)) {
            return Err(invalid(format!(
                "`by` must be one word, such as \"iteration\", not \"{by}\""
            )));
        }
        for (i, journal) in self.journals.iter().enumerate() {
            for other in &self.journals[..i] {
                if other.name == journal.name {
                    return Err(invalid(format!("two journals are named `{}`", journal.name)));
                }
                if other.path == journal.path {
                    return Err(invalid(format!("two journals have the path `{}`", journal.path)));
                }
            }
        }
        Ok(())
    }

    pub fn kind_names(&self) -> impl Iterator<Item = &str> {
        let extra =
            self.kinds.keys().map(String::as_str).filter(|name| !BUILT_IN_KINDS.contains(name));
        BUILT_IN_KINDS.into_iter().chain(extra)
    }

    pub fn check_kind(&self, kind: &str) -> Result<()> {
        if self.kind_names().any(|known| known == kind) {
            return Ok(());
        }
        let known: Vec<&str> = self.kind_names().collect();
        Err(Error::new(Code::Usage, format!("there is no kind `{kind}`"))
            .hint(format!("The kinds are {}. Add others to {FILE}.", known.join(", "))))
    }

    /// The kind that a glob gives to a file, matched from the root or from its journal.
    pub fn kind_by_path(&self, path: &str, inner_path: &str) -> Option<&str> {
        let matches =
            |glob: &String| [path, inner_path].iter().any(|path| fast_glob::glob_match(glob, path));
        self.kinds
            .iter()
            .find(|(_, kind)| kind.paths.iter().any(matches))
            .map(|(name, _)| name.as_str())
    }

    /// As long as a horizon can be without a mark or a glob, since no older file is opened.
    pub fn longest_finite_horizon(&self, partition: &PartitionId) -> Horizon {
        let days = |horizon: &Horizon| if let Horizon::Days(days) = horizon { *days } else { 0 };
        let finite =
            self.kind_names().map(|kind| self.horizon(kind, partition)).filter(Horizon::is_finite);
        finite.max_by_key(days).unwrap_or(Horizon::Days(0))
    }

    pub fn horizon(&self, kind: &str, partition: &PartitionId) -> Horizon {
        match (self.kinds.get(kind).and_then(|kind| kind.horizon.clone()), kind) {
            (Some(configured), _) => configured,
            (None, "analysis") => Horizon::Days(30),
            (None, SPEC_KIND) => Horizon::UntilDone,
            (None, DEFAULT_KIND | "research") if partition.day().is_some() => Horizon::Days(3),
            (None, DEFAULT_KIND | "research") => Horizon::Partitions(3),
            (None, _) => self.horizon(DEFAULT_KIND, partition),
        }
    }
}
