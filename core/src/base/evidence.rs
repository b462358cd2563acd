//! A quoted line, and the ids by which answers refer to things.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::text;

/// How many characters of an id are shown.
pub const SHORT_ID: usize = 7;
/// How many digits a whole one has.
pub(crate) const ITEM_ID: usize = 16;
/// How few characters of an id are accepted.
pub(crate) const SHORTEST_ID: usize = 4;

/// A line that bears on a verdict.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Evidence {
    pub path: String,
    pub line: u32,
    pub text: String,
}

impl Evidence {
    const LONGEST: usize = 400;

    pub(crate) fn new(path: &str, line: u32, quote: &str) -> Self {
        let quote = text::one_line(&text::shorten(quote, Self::LONGEST));
        Self { path: path.to_owned(), line, text: quote }
    }
}

/// A line or sentence that a reader needs for a verdict.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Excerpt {
    /// A file, or `commit:HASH`.
    pub path: String,
    pub line: u32,
    /// The nearest heading above it, or for a line of code or a commit, what it shows.
    pub heading: Option<String>,
    pub text: String,
}
