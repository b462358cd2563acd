//! Remembering files' first commits, so that history is walked only as far as it is new.

use std::collections::HashMap;

use entry_core::{Timestamp, host::Cache};
use gix::ObjectId;
use xxhash_rust::xxh3::xxh3_64;

/// When some files arrived, in the history of one commit, which can never change.
pub(crate) struct Memo {
    pub tip: ObjectId,
    /// By their path in the repository.
    pub arrivals: HashMap<String, Timestamp>,
}

impl Memo {
    /// A checksum on its own line; then the tip, and a time and a path for each file, NUL between.
    pub fn read(cache: &dyn Cache, name: &str) -> Option<Self> {
        let bytes = cache.read(name)?;
        let (checksum, text) = str::from_utf8((*bytes).as_ref()).ok()?.split_once('\n')?;
        let mut lines =
            (checksum.parse() == Ok(xxh3_64(text.as_bytes()))).then(|| text.split('\0'))?;
        let tip = lines.next()?.parse().ok()?;
        let arrival = |line: &str| {
            line.split_once(' ').and_then(|(micros, path)| {
                Some((path.to_owned(), Timestamp::from_micros(micros.parse().ok()?)))
            })
        };
        Some(Self { tip, arrivals: lines.map(arrival).collect::<Option<_>>()? })
    }

    pub fn write(&self, cache: &dyn Cache, name: &str) {
        let mut text = self.tip.to_string();
        text.extend(self.arrivals.iter().map(|(path, time)| format!("\0{} {path}", time.micros())));
        cache.write(name, format!("{}\n{text}", xxh3_64(text.as_bytes())).as_bytes());
    }
}
