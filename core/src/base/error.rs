//! The one error type that every frontend passes on unchanged.

use std::fmt;

use schemars::JsonSchema;
use serde::Serialize;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, as a name that programs can rely on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    Usage,
    InvalidTime,
    InvalidInput,
    InvalidConfig,
    NotFound,
    AlreadyExists,
    Ambiguous,
    TooLarge,
    /// Another agent has claimed the follow-up.
    Taken,
    /// The follow-up is done or dropped.
    Closed,
    /// The follow-up is blocked or deferred.
    Blocked,
    /// The remote that arbitrates claims did not answer, or refused.
    Unreachable,
    /// The judge failed, took too long or gave no verdict.
    JudgeFailed,
    /// The text holds a credential.
    Secret,
    /// It would reach outside the project, and `entry trust` has not allowed that.
    Untrusted,
    /// Another process has held the ledger for too long.
    Busy,
    NoHistory,
    DamagedLedger,
    DamagedCache,
    NewerFormat,
    Io,
}

impl Code {
    /// Whether the caller's own arguments are at fault.
    pub fn is_usage(self) -> bool {
        matches!(self, Self::Usage | Self::InvalidTime)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Error {
    pub code: Code,
    /// Names the cause.
    pub message: String,
    /// What to do about it.
    pub hint: Option<String>,
    /// The message without the places that `within` put before it.
    #[serde(skip)]
    pub cause: String,
}

impl Error {
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { code, cause: message.clone(), message, hint: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    /// Says where the cause lies, such as a file and line.
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    pub(crate) fn invalid_input(message: impl Into<String>) -> Self {
        Self::new(Code::InvalidInput, message)
    }

    /// `{"error": ...}`, which stands in place of an answer.
    pub fn to_json_answer(&self) -> String {
        serde_json::json!({ "error": self }).to_string()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
