//! Sizes past which input is refused by name.

use super::error::{Code, Error, Result};

#[derive(Debug, Clone, Copy)]
pub struct Limit {
    pub bytes: usize,
    description: &'static str,
}

pub const ENTRY: Limit = Limit { bytes: 16 << 20, description: "16 MiB for an entry" };
pub const VALUE: Limit = Limit { bytes: 1 << 20, description: "1 MiB for a value" };
pub const KEY: Limit = Limit { bytes: 512, description: "512 bytes for a key or a name" };
/// For the files that `entry` writes itself, and for imports.
pub const BULK: Limit = Limit { bytes: 2047 << 20, description: "2 GiB for one file" };

/// How much of one entry is read for follow-ups and evidence. All of it is shown and searched.
pub(crate) const STUDIED_LINES: u32 = 50_000;
pub(crate) const STUDIED_BYTES: usize = 4 << 20;

/// How deep lists, folders and JSON values may nest.
pub const NESTING: usize = 128;

impl Limit {
    pub fn check(self, bytes: u64) -> Result<()> {
        if bytes > self.bytes as u64 {
            return Err(Error::new(
                Code::TooLarge,
                format!("over the limit of {}", self.description),
            ));
        }
        Ok(())
    }
}

/// How many of `total` things a `limit` lets through; none or zero lets all.
pub(crate) fn within_limit(total: usize, limit: Option<usize>) -> usize {
    limit.filter(|limit| *limit > 0).map_or(total, |limit| limit.min(total))
}
