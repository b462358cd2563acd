//! Something wrong with one file, which does not stop the others from being served.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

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
    ImpossibleDate,
    InvalidBytes,
    UnknownKind,
    ExtraFolder,
    Link,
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
        let damage = !matches!(kind, InvalidBytes | UnknownKind | ExtraFolder | Link | Undated);
        // An error about a file begins with its path, which a problem shows by itself.
        let message = message.into();
        let message = message.strip_prefix(&format!("{path}: ")).unwrap_or(&message).to_owned();
        Self { path: path.to_owned(), line, kind, damage, message }
    }
}
