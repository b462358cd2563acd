//! One statement in the ledger, as queries see it.

use std::{
    fmt::{self, Write},
    str::FromStr,
};

use serde::{Deserialize, Serialize};

use crate::{Code, Error, Timestamp};

/// The content hash that names a ledger file.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FileId(pub [u8; 8]);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Op {
    Set,
    Retract,
    Done,
    Drop,
    Reopen,
    Claim,
    Release,
    Keep,
    Dismiss,
}

/// Keys of different spaces have nothing to do with each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Space {
    Facts,
    Marks,
    /// Apart from the other marks, because every follow-up query reads all of them.
    Horizons,
    Dismissals,
}

impl Op {
    pub fn space(self) -> Space {
        match self {
            Self::Set | Self::Retract => Space::Facts,
            Self::Done | Self::Drop | Self::Reopen | Self::Claim | Self::Release => Space::Marks,
            Self::Keep => Space::Horizons,
            Self::Dismiss => Space::Dismissals,
        }
    }
}

impl Space {
    /// A key as the index holds it.
    pub fn index_key(self, key: &str) -> String {
        let prefix = match self {
            Self::Facts => "f",
            Self::Marks => "m",
            Self::Horizons => "k",
            Self::Dismissals => "a",
        };
        [prefix, key].concat()
    }
}

/// What a mark is about, so that the ledger can be read without the entry.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Subject {
    pub partition: String,
    pub path: String,
    pub text: String,
    /// Which occurrence of the id it is, from 1. The mark applies to no later one.
    pub occurrence: u32,
    /// For `reopen`, how many ticks and `Closes:` lines it overrules.
    pub overrules: u32,
}

#[derive(Debug, Clone)]
pub(crate) struct Record<'a> {
    pub stamp: Timestamp,
    pub file: FileId,
    /// Its position in the file, from 0.
    pub position: u32,
    pub op: Op,
    pub from: Timestamp,
    /// `Timestamp::MAX` for no end.
    pub to: Timestamp,
    /// Whether the writer chose `from`.
    pub dated: bool,
    /// JSON: a fact's value, a horizon, or the agent whose claim is released.
    pub value: Option<&'a str>,
    pub agent: Option<&'a str>,
    pub source: Option<&'a str>,
    pub source_hash: Option<&'a str>,
    pub note: Option<&'a str>,
    /// The files with the latest records of its key that its writer saw.
    pub after: Vec<FileId>,
    pub subject: Option<Box<Subject>>,
}

impl Record<'_> {
    /// Records take effect in this order.
    pub fn order(&self) -> (Timestamp, FileId, u32) {
        (self.stamp, self.file, self.position)
    }

    /// Where the file of a mark lies, which always has the mark's own stamp.
    pub fn path(&self, journal: &str) -> String {
        crate::path::join(&super::folder_of(journal), &super::file::name(self.stamp, self.file))
    }

    pub fn id(&self) -> String {
        self.file.record_id(self.position)
    }
}

impl FileId {
    pub fn record_id(self, position: u32) -> String {
        let mut id = String::with_capacity(24);
        id.extend(self.digits().map(char::from));
        if position > 0 {
            let _ = write!(id, "-{position}");
        }
        id
    }

    fn digits(self) -> [u8; 16] {
        let number = u64::from_be_bytes(self.0);
        std::array::from_fn(|place| b"0123456789abcdef"[(number >> (60 - 4 * place)) as usize & 15])
    }
}

impl fmt::Display for FileId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digits().into_iter().try_for_each(|digit| f.write_char(digit.into()))
    }
}

impl FromStr for FileId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16);
        number
            .map(|number| Self(number.to_be_bytes()))
            .ok_or_else(|| Error::new(Code::InvalidInput, format!("`{text}` is not a record id")))
    }
}

impl Serialize for FileId {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for FileId {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
        } else {
            Deserialize::deserialize(deserializer).map(Self)
        }
    }
}
