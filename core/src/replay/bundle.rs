//! A bundle: a project's journals, their versions and their ledgers in one JSON document.
//! `docs/replay.md` states the format.

use std::{borrow::Cow, collections::BTreeMap, sync::Arc};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::{
    excerpt::{self, Excerpt},
    tree::Content,
};
use crate::{
    base::{
        Code, Error, Forbidden, Result, forbidden::edit_text, json, path, secret, to_json,
        without_bom,
    },
    host::{Commit, CommitRange, Environment, Host, Move, Output},
    ledger,
    query::LineDates,
    redaction,
    repository::Survey,
    search::Statistics,
    time::{Timestamp, Zone},
};

const VERSION: u64 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Bundle {
    pub entry_bundle: u64,
    /// When it was made.
    pub now: Timestamp,
    /// The zone to use if the settings name none.
    pub timezone: Zone,
    pub bare: bool,
    /// In a receipt, who asked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    pub files: Vec<BundledFile>,
    /// Folders that exist though no file here lies in them.
    pub folders: Vec<String>,
    /// The paths that git ignores, of those that were asked about.
    pub ignored: Vec<String>,
    /// The paths that needed a consent which was not given.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub untrusted: Vec<String>,
    pub repositories: Vec<BundledRepository>,
    /// Each distinct content once.
    pub contents: Vec<StoredContent>,
    /// In a receipt: what stands in for the inputs that are too large to hold.
    #[serde(rename = "testimony", default, skip_serializing_if = "Option::is_none")]
    pub recorded: Option<RecordedInputs>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct BundledFile {
    pub path: String,
    /// An index into `contents`.
    pub content: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub arrived: Option<Timestamp>,
}

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct BundledRepository {
    /// The journals' folders that it holds, and `""` if it holds the root.
    pub folders: Vec<String>,
    pub ancestry: Vec<Move>,
    pub reflog: Vec<Move>,
    pub versions: Vec<BundledVersion>,
    /// By the folder of their journal, the ledger's files that this checkout wrote.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub written: BTreeMap<String, Vec<String>>,
    #[serde(flatten)]
    pub log: Log,
}

/// The commits whose messages can be evidence.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Log {
    /// The one that is checked out.
    #[serde(skip_serializing_if = "Option::is_none")]
    head: Option<String>,
    /// By id.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) commits: BTreeMap<String, Commit>,
}

impl Log {
    pub fn has(&self, commit: &str) -> bool {
        self.commits.contains_key(commit)
    }

    /// Keeps what a history gave for a range.
    pub fn note(&mut self, range: CommitRange, commits: &[Commit]) {
        if let (None, Some(head)) = (range.tip, commits.first()) {
            self.head = Some(head.id.clone());
        }
        self.commits.extend(commits.iter().map(|commit| {
            (
                commit.id.clone(),
                Commit { message: secret::mask(&commit.message).into_owned(), ..commit.clone() },
            )
        }));
    }

    pub fn commits_in(&self, range: CommitRange) -> Vec<Commit> {
        let mut waiting = Vec::from_iter(range.tip.or(self.head.as_deref()));
        let (mut found, mut met) = (Vec::new(), FxHashSet::default());
        while let Some(id) = waiting.pop() {
            let is_wanted = |commit: &&Commit| commit.committed >= range.since && met.insert(id);
            if let Some(commit) = self.commits.get(id).filter(is_wanted) {
                waiting.extend(commit.parents.iter().map(String::as_str));
                found.push(commit.clone());
            }
        }
        found
    }
}

/// A file as it was in the steps `first..end` of `ancestry` followed by `reflog`.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct BundledVersion {
    pub file: BundledFile,
    pub first: usize,
    pub end: usize,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum StoredContent {
    Text(String),
    /// A file that is not UTF-8.
    Bytes(Vec<u8>),
    /// Of a file that is only watched for changes.
    Hash(String),
    /// Why it could not be read.
    Unreadable(String),
    Link,
    /// In a receipt of the journal: the name of the file that holds it.
    Shelved(String),
}

/// The parts of a receipt's inputs that came from indexes.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct RecordedInputs {
    /// The records that were looked at, under `excerpt::name`.
    pub ledgers: BTreeMap<String, Vec<Excerpt>>,
    /// Only receipts of entry 0.2 have any. It is part of their digest.
    shared: BTreeMap<String, String>,
    pub search: Option<Statistics>,
    /// For each audited document, when its lines were committed.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub line_dates: BTreeMap<String, LineDates>,
    /// For each, what its repository showed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub surveys: Vec<(String, Survey)>,
    /// The files that globs matched.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub matches: Vec<String>,
}

/// Numbers contents, and hands each on the first time that it is met.
pub(crate) struct Contents<'c> {
    numbers: FxHashMap<blake3::Hash, usize>,
    take: &'c mut dyn FnMut(StoredContent) -> Result<()>,
}

impl<'c> Contents<'c> {
    pub fn new(take: &'c mut dyn FnMut(StoredContent) -> Result<()>) -> Self {
        Self { numbers: FxHashMap::default(), take }
    }

    pub fn file(
        &mut self,
        path: &str,
        content: StoredContent,
        arrived: Option<Timestamp>,
    ) -> Result<BundledFile> {
        let next = self.numbers.len();
        let number = *self.numbers.entry(content.hash()).or_insert(next);
        if number == next {
            (self.take)(content)?;
        }
        Ok(BundledFile { path: path.to_owned(), content: number, arrived })
    }
}

impl StoredContent {
    /// What reading a file gave; `None` if it is not there.
    pub fn of(read: Result<Option<Vec<u8>>>) -> Option<Self> {
        Some(match read.transpose()?.map(String::from_utf8) {
            Ok(Ok(text)) => Self::Text(match secret::mask(&text) {
                Cow::Owned(masked) => masked,
                Cow::Borrowed(_) => text,
            }),
            Ok(Err(not_text)) => {
                Self::Bytes(edit_text(not_text.as_bytes(), |text| secret::mask(text).into_owned()))
            }
            Err(error) => Self::Unreadable(error.cause),
        })
    }

    fn hash(&self) -> blake3::Hash {
        let (sort, bytes) = match self {
            Self::Text(text) => (0, text.as_bytes()),
            Self::Bytes(bytes) => (1, &bytes[..]),
            Self::Hash(hash) => (2, hash.as_bytes()),
            Self::Unreadable(cause) => (3, cause.as_bytes()),
            Self::Shelved(name) => (4, name.as_bytes()),
            Self::Link => (5, &[][..]),
        };
        blake3::Hasher::new().update(&[sort]).update(bytes).finalize()
    }

    /// As JSON, without a second copy of a long text.
    pub fn write(&self, output: &mut Output) -> Result<()> {
        let Self::Text(text) = self else { return output(&to_json(self)?) };
        output("{\"text\":\"")?;
        let mut rest = text.as_str();
        while !rest.is_empty() {
            let part;
            (part, rest) = rest.split_at(rest.floor_char_boundary(1 << 20));
            let quoted = to_json(&part)?;
            output(&quoted[1..quoted.len() - 1])?;
        }
        output("\"}")
    }

    pub fn into_memory(self) -> Content {
        match self {
            Self::Text(text) => Content::of(Arc::from(text.into_bytes())),
            Self::Bytes(bytes) => Content::of(Arc::from(bytes)),
            Self::Unreadable(cause) | Self::Shelved(cause) => Content::Unreadable(cause),
            Self::Hash(hash) => Content::Hash(hash),
            Self::Link => Content::Link,
        }
    }
}

impl Bundle {
    pub fn new(environment: &Environment) -> Self {
        Self {
            entry_bundle: VERSION,
            now: environment.now,
            timezone: environment.zone,
            bare: environment.bare,
            agent: None,
            files: Vec::new(),
            folders: Vec::new(),
            ignored: Vec::new(),
            untrusted: Vec::new(),
            repositories: Vec::new(),
            contents: Vec::new(),
            recorded: None,
        }
    }

    /// A file or ledger whose text it holds and that git ignores.
    pub fn first_ignored(&self, host: &dyn Host) -> Option<String> {
        let has_text = |file: &&BundledFile| {
            matches!(
                self.contents.get(file.content),
                Some(StoredContent::Text(_) | StoredContent::Bytes(_))
            )
        };
        let ledgers = self
            .recorded
            .iter()
            .flat_map(|recorded| &recorded.ledgers)
            .filter(|(_, records)| !records.is_empty());
        let ledgers: Vec<String> = ledgers
            .flat_map(|(name, _)| excerpt::journals_in(name))
            .map(ledger::folder_of)
            .collect();
        let paths: Vec<&str> = self
            .files
            .iter()
            .filter(has_text)
            .map(|file| &file.path)
            .chain(&ledgers)
            .map(String::as_str)
            .collect();
        paths
            .iter()
            .zip(host.ignored_among(&paths))
            .find(|(_, is_ignored)| *is_ignored)
            .map(|(path, _)| (*path).to_owned())
    }

    pub fn redact(&mut self, forbidden: &Forbidden) {
        let versions = self.repositories.iter().flat_map(|repository| &repository.versions);
        for file in self.files.iter().chain(versions.map(|version| &version.file)) {
            let without = |bytes: &[u8]| redaction::redacted(&file.path, bytes.to_vec(), forbidden);
            match self.contents.get_mut(file.content) {
                Some(StoredContent::Text(text)) => {
                    *text = String::from_utf8_lossy(&without(text.as_bytes())).into_owned()
                }
                Some(StoredContent::Bytes(bytes)) => *bytes = without(bytes),
                _ => {}
            }
        }
        for commit in
            self.repositories.iter_mut().flat_map(|repository| repository.log.commits.values_mut())
        {
            commit.message = forbidden.out_of(&commit.message);
        }
        let ledgers = self.recorded.iter_mut().flat_map(|recorded| recorded.ledgers.values_mut());
        ledgers.flatten().for_each(|excerpt| excerpt.redact(forbidden));
    }

    pub fn parse(text: &str) -> Result<Self> {
        parse_versioned(text, "bundle", VERSION, |bundle: &Self| bundle.entry_bundle)
    }
}

pub(crate) fn would_commit(host: &dyn Host, file: &str) -> bool {
    !matches!(host.history(path::parent(file)), Ok(None)) && !host.is_ignored(file)
}

/// Whether a file is a `bundle` or a `receipt`, as `name` says.
pub(crate) fn is_a(name: &str, content: &[u8]) -> bool {
    let fields = without_bom(content).strip_prefix(b"{").unwrap_or_default();
    fields.trim_ascii_start().starts_with(format!("\"entry_{name}\"").as_bytes())
}

/// A bundle or a receipt, as `name` says, may replace another of its sort and nothing else.
pub(crate) fn check_replaceable(host: &dyn Host, file: &str, name: &str) -> Result<()> {
    let is_other = |present: Vec<u8>| !present.is_empty() && !is_a(name, &present);
    if host.beginning(file)?.is_some_and(is_other) {
        let message =
            format!("{} exists and is not a {name}, so it was left alone", host.locate(file));
        return Err(Error::new(Code::AlreadyExists, message));
    }
    Ok(())
}

/// Reads a document whose field `entry_<name>` holds its format version.
pub(crate) fn parse_versioned<T: DeserializeOwned>(
    text: &str,
    name: &str,
    known: u64,
    version_of: fn(&T) -> u64,
) -> Result<T> {
    let text = text.trim_start_matches('\u{feff}');
    let parsed = serde_json::from_str::<T>(text);
    let named_version = || {
        let (field, members) = (format!("entry_{name}"), json::members(text).ok()?);
        members.iter().find(|(name, _)| *name == field)?.1.get().parse().ok()
    };
    if let Some(version) = parsed
        .as_ref()
        .ok()
        .map(version_of)
        .or_else(named_version)
        .filter(|version| *version > known)
    {
        let message = format!(
            "this {name} has format version {version}, which is newer than the version {known} that this entry reads"
        );
        return Err(Error::new(Code::NewerFormat, message).hint("Upgrade entry."));
    }
    parsed.map_err(|cause| {
        Error::invalid_input(format!("this is not a whole {name} of entry: {cause}"))
    })
}
