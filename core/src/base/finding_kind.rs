//! The ways in which a line of a document goes stale.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

// The place of each is part of the ids that dismissals are stored under.
/// How a line has gone stale.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    PinnedFact,
    SupersededEntry,
    MissingEntry,
    SourceChanged,
    ContestedFact,
    NowDone,
    Reopened,
    Renamed,
    Removed,
    ValueChanged,
    PathGone,
    PathRenamed,
    PathUnknown,
    ScriptGone,
    ScriptUnknown,
    DependencyGone,
    OtherVersion,
    NameGone,
    OtherValue,
    OtherCount,
    NowExists,
    JudgedStale,
}

impl FindingKind {
    pub(crate) fn is_certain(self) -> bool {
        use FindingKind::*;
        matches!(
            self,
            PinnedFact
                | SupersededEntry
                | MissingEntry
                | SourceChanged
                | ContestedFact
                | PathGone
                | PathRenamed
                | ScriptGone
        )
    }
}
