//! The hash that names a file's content.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::error::{Error, Result};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ContentHash(pub [u8; 8]);

pub(crate) fn without_bom(content: &[u8]) -> &[u8] {
    content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content)
}

impl ContentHash {
    /// Line endings and a byte order mark do not count, since editors and checkouts change them.
    pub fn of(content: &[u8]) -> Self {
        let content = without_bom(content).trim_ascii_end();
        let mut hasher = blake3::Hasher::new();
        let mut start = 0;
        for carriage_return in memchr::memmem::find_iter(content, b"\r\n") {
            hasher.update(&content[start..carriage_return]);
            start = carriage_return + 1;
        }
        let mut hash = Self::default();
        hasher.update(&content[start..]).finalize_xof().fill(&mut hash.0);
        hash
    }
}

impl fmt::Display for ContentHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", u64::from_be_bytes(self.0))
    }
}

impl FromStr for ContentHash {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = u64::from_str_radix(text, 16).ok().filter(|_| text.len() == 16);
        number
            .map(|number| Self(number.to_be_bytes()))
            .ok_or_else(|| Error::invalid_input(format!("`{text}` is not a record id")))
    }
}

impl Serialize for ContentHash {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for ContentHash {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
        } else {
            Deserialize::deserialize(deserializer).map(Self)
        }
    }
}
