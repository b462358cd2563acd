//! The records that one query looked at, which a receipt holds in place of the whole ledger.

use std::{
    collections::BTreeMap,
    sync::{Mutex, PoisonError},
};

use serde::{Deserialize, Serialize};

use super::{FileId, Line, Record, file::Header};
use crate::{
    Code, Error, Json, Result, Timestamp,
    cache::table::{Table, TableBuilder},
};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Excerpt {
    file: FileId,
    position: u32,
    /// As in a ledger file, and always with its stamp.
    line: Json,
}

#[derive(Debug, Default)]
pub(crate) struct Excerpts(Mutex<BTreeMap<(FileId, u32), Json>>);

impl Excerpts {
    pub fn note(&self, key: &str, records: &[Record]) {
        let mut noted = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        for record in records {
            let line = || {
                Json::stored(
                    &serde_json::to_string(&Line::of(key, record)).expect("a line is JSON"),
                )
            };
            noted.entry((record.file, record.position)).or_insert_with(line);
        }
    }

    pub fn take(&self) -> Vec<Excerpt> {
        let noted = std::mem::take(&mut *self.0.lock().unwrap_or_else(PoisonError::into_inner));
        noted.into_iter().map(|((file, position), line)| Excerpt { file, position, line }).collect()
    }
}

pub(super) fn table_of(excerpts: &[Excerpt]) -> Result<Table> {
    let header = Header::new(Timestamp::MIN, None);
    let mut values: BTreeMap<String, Vec<u8>> = BTreeMap::new();
    for excerpt in excerpts {
        let invalid = |cause: String| {
            Error::new(
                Code::InvalidInput,
                format!("the receipt holds a record that is not valid: {cause}"),
            )
        };
        let line = Line::parse(excerpt.line.source()).map_err(invalid)?;
        line.record(&header, excerpt.file, excerpt.position)
            .pack(values.entry(line.op.space().index_key(&line.key)).or_default());
    }
    let mut table = TableBuilder::new();
    values.iter().for_each(|(key, value)| table.insert(key, |bytes| bytes.extend(value)));
    Ok(table.finish())
}
