//! Records as the index holds them. A listing decodes a million, so the fields that every record
//! has lie at fixed places, and only the rare ones go through the general encoding.

use super::record::{Op, Record};
use crate::{base::ContentHash, cache, time::Timestamp};

/// Three times, the file, and then the position and two lengths.
const HEAD: usize = 4 * 8 + 3 * 4;

impl<'a> Record<'a> {
    pub(super) fn pack(&self, bytes: &mut Vec<u8>) {
        let is_plain_set = self.op == Op::Set
            && [self.agent, self.source, self.source_hash, self.note].iter().all(Option::is_none)
            && self.after.is_empty()
            && self.subject.is_none();
        let mut rare = Vec::new();
        if !is_plain_set {
            cache::encode(
                &(
                    self.op,
                    self.agent,
                    self.source,
                    self.source_hash,
                    self.note,
                    &self.after,
                    &self.subject,
                ),
                &mut rare,
            );
        }
        // JSON is never empty, so no length stands for no value.
        let value = self.value.unwrap_or_default();
        bytes.extend(
            [self.stamp, self.from, self.to].map(|time| time.micros().to_le_bytes()).as_flattened(),
        );
        bytes.extend(self.file.0);
        bytes.extend(
            [self.position, value.len() as u32, rare.len() as u32]
                .map(u32::to_le_bytes)
                .as_flattened(),
        );
        bytes.push(u8::from(self.dated));
        bytes.extend(value.as_bytes());
        bytes.extend(rare);
    }

    /// Adds some packed records. `None` if they are damaged.
    pub(super) fn unpack(mut bytes: &'a [u8], records: &mut Vec<Self>) -> Option<()> {
        while !bytes.is_empty() {
            let (head, rest) = bytes.split_first_chunk::<HEAD>()?;
            let (&[stamp, from, to, file], &[position, value_length, rare_length]) =
                (head[..32].as_chunks().0, head[32..].as_chunks().0)
            else {
                return None;
            };
            let time = |bytes| Timestamp::from_micros(i64::from_le_bytes(bytes));
            let (dated, rest) = rest.split_first()?;
            let (value, rest) = rest.split_at_checked(u32::from_le_bytes(value_length) as usize)?;
            let rare;
            (rare, bytes) = rest.split_at_checked(u32::from_le_bytes(rare_length) as usize)?;
            records.push(Self {
                stamp: time(stamp),
                file: ContentHash(file),
                position: u32::from_le_bytes(position),
                op: Op::Set,
                from: time(from),
                to: time(to),
                dated: *dated != 0,
                value: Some(str::from_utf8(value).ok()?).filter(|value| !value.is_empty()),
                agent: None,
                source: None,
                source_hash: None,
                note: None,
                after: Vec::new(),
                subject: None,
                is_elsewhere: false,
            });
            if !rare.is_empty() {
                let Self { op, agent, source, source_hash, note, after, subject, .. } =
                    records.last_mut()?;
                (*op, *agent, *source, *source_hash, *note, *after, *subject) =
                    postcard::from_bytes(rare).ok()?;
            }
        }
        Some(())
    }
}
