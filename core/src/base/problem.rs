//! Something wrong with one file, which does not stop the others from being served.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::error::Error;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum ProblemKind {
    Unreadable,
    DamagedLedger,
    MissingRecord,
    ConflictMarkers,
    UnclosedFence,
    TooLong,
    Secret,
    Untrusted,
    NoHistory,
    Unfinished,
    ImpossibleDate,
    AmbiguousDate,
    ConflictCopy,
    InvalidBytes,
    UnknownKind,
    ExtraFolder,
    Link,
    Backup,
    OtherDay,
    Undated,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Problem {
    pub path: String,
    pub line: u32,
    pub kind: ProblemKind,
    /// Whether something may be lost or misread until a person mends it.
    pub damage: bool,
    pub message: String,
}

impl Problem {
    pub(crate) fn new(
        kind: ProblemKind,
        path: &str,
        line: u32,
        message: impl Into<String>,
    ) -> Self {
        use ProblemKind::*;
        let damage = !matches!(
            kind,
            InvalidBytes
                | UnknownKind
                | ExtraFolder
                | Link
                | Untrusted
                | NoHistory
                | Unfinished
                | Backup
                | OtherDay
                | Undated
        );
        Self { path: path.to_owned(), line, kind, damage, message: message.into() }
    }

    pub(crate) fn unreadable(path: &str, error: Error) -> Self {
        Self::new(ProblemKind::Unreadable, path, 1, error.cause)
    }
}
