//! One statement in the ledger, as queries see it.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::{
    base::{ContentHash, ITEM_ID},
    time::Timestamp,
};

/// A ledger file is named by its content.
pub(crate) type FileId = ContentHash;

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
    Block,
    Unblock,
    Defer,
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
            Self::Block | Self::Unblock | Self::Defer => Space::Marks,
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

/// A follow-up's id, which is the key of its marks. Ids are stored, so what goes into one must never change.
pub(crate) fn item_id(partition: &impl Display, text: &str) -> String {
    blake3::hash(format!("{partition}\n{text}").as_bytes()).to_hex()[..ITEM_ID].to_owned()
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
    /// JSON: a fact's value, a horizon, the agent whose claim is released, or the id that is waited for.
    pub value: Option<&'a str>,
    pub agent: Option<&'a str>,
    pub source: Option<&'a str>,
    pub source_hash: Option<&'a str>,
    pub note: Option<&'a str>,
    /// The files with the latest records of its key that its writer saw.
    pub after: Vec<FileId>,
    pub subject: Option<Box<Subject>>,
    /// Set for a mark that only another branch, worktree or clone has in its ledger.
    pub is_elsewhere: bool,
}

impl Record<'_> {
    /// Records take effect in this order.
    pub fn order(&self) -> (Timestamp, FileId, u32) {
        (self.stamp, self.file, self.position)
    }

    pub fn id(&self) -> String {
        match self.position {
            0 => self.file.to_string(),
            position => format!("{}-{position}", self.file),
        }
    }
}
