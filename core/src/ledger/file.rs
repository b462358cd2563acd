//! The ledger's file format, which `docs/ledger.md` states.

use std::borrow::Cow;

use chrono::NaiveDateTime;
use serde::{Deserialize, Deserializer, Serialize};

use super::{
    folder_of,
    record::{FileId, Op, Record, Space, Subject, item_id},
};
use crate::{
    base::{
        Code, ContentHash, Error, Forbidden, Json, Result, path,
        secret::{self, MASK},
        to_json, without_bom,
    },
    time::Timestamp,
};

const VERSION: u64 = 1;
/// That of a file which a reader of version 1 would take for damaged: one with `masked` or a newer `op`.
const LATEST_VERSION: u64 = 2;
pub(super) const EXTENSION: &str = ".jsonl";

/// A file's first line.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct Header {
    entry_ledger: u64,
    pub stamp: Timestamp,
    pub agent: Option<String>,
    /// Whether its writer notes its own files, so that a checkout which has no note did not write it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub noted: bool,
    /// If text was taken out of its records: their hash, which its name then is not.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    masked: Option<FileId>,
}

/// Each further line.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Line<'a> {
    pub op: Op,
    #[serde(borrow)]
    pub key: Cow<'a, str>,
    #[serde(
        default,
        skip_serializing_if = "Option::is_none",
        deserialize_with = "null_is_a_value"
    )]
    pub value: Option<Json>,
    pub from: Timestamp,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<Timestamp>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub dated: bool,
    /// Given where it differs from the header's, as is `agent`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stamp: Option<Timestamp>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_hash: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub item: Option<Box<Subject>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub after: Vec<FileId>,
}

fn null_is_a_value<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Json>, D::Error> {
    Json::deserialize(deserializer).map(Some)
}

impl Header {
    pub fn new(stamp: Timestamp, agent: Option<String>) -> Self {
        Self { entry_ledger: VERSION, stamp, agent, noted: true, masked: None }
    }

    /// The same for a file that starts with this operation.
    pub fn fit_for(self, op: Op) -> Self {
        let is_newer = matches!(op, Op::Block | Op::Unblock | Op::Defer);
        Self { entry_ledger: if is_newer { LATEST_VERSION } else { VERSION }, ..self }
    }
}

impl<'a> Line<'a> {
    pub fn new(op: Op, key: impl Into<Cow<'a, str>>, from: Timestamp) -> Self {
        let key = key.into();
        let (source, source_hash, note) = (None, None, None);
        Self {
            op,
            key,
            value: None,
            from,
            to: None,
            dated: false,
            stamp: None,
            agent: None,
            source,
            source_hash,
            note,
            item: None,
            after: Vec::new(),
        }
    }

    pub fn parse(text: &'a str) -> Result<Self, String> {
        let mut line: Self = serde_json::from_str(text).map_err(|cause| cause.to_string())?;
        if line.to.unwrap_or(Timestamp::MAX) <= line.from {
            return Err("its range is empty".into());
        }
        if line.op == Op::Set && line.value.is_none() {
            return Err("it sets no value".into());
        }
        line.follow_its_item();
        Ok(line)
    }

    /// A follow-up that had text taken out has a new id, and keeps its marks.
    fn follow_its_item(&mut self) {
        let item = self.item.as_ref().filter(|item| item.text.contains(MASK));
        if let Some(item) = item.filter(|_| self.op.space() != Space::Dismissals) {
            self.key = item_id(&item.partition, &item.text).into();
        }
    }

    fn without(mut self, forbidden: &Forbidden) -> Self {
        let item = self.item.as_mut().map(|item| &mut item.text);
        let texts = [self.agent.as_mut(), self.source.as_mut(), self.note.as_mut(), item];
        texts.into_iter().flatten().for_each(|text| *text = forbidden.out_of(text));
        self.value = self.value.map(|value| forbidden.out_of_json(&value));
        if self.op.space() == Space::Facts {
            self.key = forbidden.out_of(&self.key).into();
        }
        self.follow_its_item();
        self
    }

    /// A line of a file, with the texts taken out of all that a user wrote in it.
    pub fn redacted(text: &str, forbidden: &Forbidden) -> String {
        let line = forbidden.is_in(text.as_bytes()).then(|| Line::parse(text));
        match line.map(|line| to_json(&line.ok()?.without(forbidden)).ok()) {
            Some(line) => line.unwrap_or_else(|| forbidden.out_of(text)),
            None => text.to_owned(),
        }
    }

    /// The line that says all of a record, with nothing left to a header.
    pub fn of(key: &'a str, record: &Record) -> Self {
        let owned = |text: Option<&str>| text.map(str::to_owned);
        Self {
            value: record.value.map(Json::stored),
            to: record.to.as_end(),
            dated: record.dated,
            stamp: Some(record.stamp),
            agent: owned(record.agent),
            source: owned(record.source),
            source_hash: owned(record.source_hash),
            note: owned(record.note),
            item: record.subject.clone(),
            after: record.after.clone(),
            ..Self::new(record.op, key, record.from)
        }
    }

    pub(super) fn record<'r>(
        &'r self,
        header: &'r Header,
        file: FileId,
        position: u32,
    ) -> Record<'r> {
        Record {
            stamp: self.stamp.unwrap_or(header.stamp),
            file,
            position,
            op: self.op,
            from: self.from,
            to: self.to.unwrap_or(Timestamp::MAX),
            dated: self.dated,
            value: self.value.as_ref().map(Json::source),
            agent: self.agent.as_deref().or(header.agent.as_deref()),
            source: self.source.as_deref(),
            source_hash: self.source_hash.as_deref(),
            note: self.note.as_deref(),
            after: self.after.clone(),
            subject: self.item.clone(),
            is_elsewhere: false,
        }
    }
}

/// A file's path inside the ledger.
pub(super) fn name(stamp: Timestamp, id: FileId) -> String {
    format!("{}-{id}{EXTENSION}", stamp.utc().format("%Y/%m/%d/%Y%m%dT%H%M%S%.6fZ"))
}

pub(super) fn stamp_in(path: &str) -> Option<Timestamp> {
    let (stamp, _) =
        NaiveDateTime::parse_and_remainder(path::file_name(path), "%Y%m%dT%H%M%S%.6fZ").ok()?;
    Some(stamp.and_utc().into())
}

/// The hash in a file's name.
pub(super) fn id_in(path: &str) -> Option<FileId> {
    path.strip_suffix(EXTENSION)?.rsplit_once('-')?.1.parse().ok()
}

pub(super) fn damaged_file(path: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(Code::DamagedLedger, cause.to_string())
        .within(format!("the ledger file {path} is damaged"))
        .hint("`entry check --repair` restores it from git or sets it aside.")
}

/// A file that matches its name, with its lines not yet parsed.
pub(super) struct Verified<'a> {
    pub path: &'a str,
    pub id: FileId,
    pub header: Header,
    pub lines: Vec<Cow<'a, str>>,
}

/// The file with any credential masked.
pub(super) fn verify<'a>(path: &'a str, content: &'a [u8]) -> Result<Verified<'a>> {
    let mut file = verify_as_written(path, content)?;
    for line in &mut file.lines {
        if let Cow::Owned(masked) = secret::mask(line) {
            *line = masked.into();
        }
    }
    Ok(file)
}

pub(super) fn verify_as_written<'a>(path: &'a str, content: &'a [u8]) -> Result<Verified<'a>> {
    #[derive(Deserialize)]
    struct AnyVersion {
        entry_ledger: u64,
    }
    let text = str::from_utf8(without_bom(content))
        .map_err(|_| damaged_file(path, "it is not UTF-8 text"))?;
    let mut lines = text.trim_end().lines();
    let first = lines.next().unwrap_or_default();
    // Asked first, since a later version may name or hash its files another way.
    if let Ok(AnyVersion { entry_ledger: version }) = serde_json::from_str(first)
        && version > LATEST_VERSION
    {
        let message = format!(
            "the ledger file {path} has format version {version}, which is newer than the version {LATEST_VERSION} that this entry reads"
        );
        return Err(Error::new(Code::NewerFormat, message).hint("Upgrade entry."));
    }
    let masked = serde_json::from_str::<Header>(first).ok().and_then(|header| header.masked);
    let is_masked = masked
        .is_some_and(|hash| hash == ContentHash::of(text[first.len()..].trim_start().as_bytes()));
    let id = id_in(path).filter(|_| is_masked).unwrap_or_else(|| ContentHash::of(content));
    if id_in(path) != Some(id) {
        return Err(damaged_file(
            path,
            "its content does not match its name, so it was cut, edited or renamed",
        ));
    }
    let header: Header = serde_json::from_str(first)
        .map_err(|cause| damaged_file(path, format!("line 1: {cause}")))?;
    if path::file_name(&name(header.stamp, id)) != path::file_name(path) {
        return Err(damaged_file(path, "its stamp does not match its name"));
    }
    Ok(Verified { path, id, header, lines: lines.map(Cow::Borrowed).collect() })
}

/// A whole file with its credentials masked.
pub(crate) fn masked(path: &str, content: Vec<u8>) -> Vec<u8> {
    let has_secret = |file: &Verified| file.lines.iter().any(|line| matches!(line, Cow::Owned(_)));
    let edited = verify(path, &content).ok().filter(has_secret).map(Verified::into_edited);
    edited.unwrap_or(content)
}

/// A whole file without some texts; `None` if it is no sound file of a ledger.
pub(crate) fn redacted(path: &str, content: &[u8], forbidden: &Forbidden) -> Option<Vec<u8>> {
    let mut file = verify_as_written(path, content).ok()?;
    let (agent, lines) = (file.header.agent.clone(), std::mem::take(&mut file.lines));
    file.header.agent = agent.as_deref().map(|agent| forbidden.out_of(agent));
    file.lines = lines.iter().map(|line| Line::redacted(line, forbidden).into()).collect();
    let is_same = file.header.agent == agent && file.lines == lines;
    Some(if is_same { content.to_owned() } else { file.into_edited() })
}

impl Verified<'_> {
    /// Content that still opens under the file's name, so that its records keep their ids.
    fn into_edited(self) -> Vec<u8> {
        let records = self.lines.join("\n");
        let masked = Some(ContentHash::of(records.as_bytes()));
        let header = Header { entry_ledger: LATEST_VERSION, masked, ..self.header };
        format!("{}\n{records}\n", to_json(&header).unwrap_or_default()).into_bytes()
    }

    pub fn line(&self, position: usize) -> Result<Line<'_>> {
        Line::parse(&self.lines[position])
            .map_err(|cause| damaged_file(self.path, format!("line {}: {cause}", position + 2)))
    }
}

impl Record<'_> {
    /// Where the file of a mark lies, which always has the mark's own stamp.
    pub fn path(&self, journal: &str) -> String {
        path::join(&folder_of(journal), &name(self.stamp, self.file))
    }
}

/// Where a file belongs inside a ledger, once all its lines have been read.
pub(super) fn name_of_sound(path: &str, content: &[u8]) -> Result<String> {
    let file = verify_as_written(path, content)?;
    (0..file.lines.len()).try_for_each(|position| file.line(position).map(drop))?;
    Ok(name(file.header.stamp, file.id))
}
