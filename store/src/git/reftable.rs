//! References and their logs in git's reftable format, which gix does not read.
//! The format is in git's `Documentation/technical/reftable`.

use std::{collections::BTreeMap, fs, io, path::Path};

use flate2::{Decompress, FlushDecompress};
use gix::ObjectId;

/// One move of a reference.
#[derive(Clone, Copy)]
pub(super) struct LogLine {
    pub previous: ObjectId,
    pub new: ObjectId,
    pub seconds: i64,
    /// Whether `git commit` made it, other than to end a merge or a cherry-pick.
    pub made_here: bool,
}

impl LogLine {
    pub fn new(previous: ObjectId, new: ObjectId, seconds: i64, message: &[u8]) -> Self {
        let openings = ["commit:", "commit (amend):", "commit (initial):"];
        let made_here = openings.iter().any(|opening| message.starts_with(opening.as_bytes()));
        Self { previous, new, seconds, made_here }
    }
}

pub(super) enum Target {
    Object(ObjectId),
    Reference(Vec<u8>),
}

#[derive(Default)]
pub(super) struct Tables {
    pub targets: BTreeMap<Vec<u8>, Target>,
    /// By the reference's name, a zero and a number that falls with time.
    pub logs: BTreeMap<Vec<u8>, LogLine>,
}

struct Reader<'b> {
    rest: &'b [u8],
    id_length: usize,
}

fn big_endian(bytes: &[u8]) -> usize {
    bytes.iter().fold(0, |number, byte| number << 8 | usize::from(*byte))
}

impl<'b> Reader<'b> {
    fn take(&mut self, length: usize) -> Option<&'b [u8]> {
        self.rest.split_off(..length)
    }

    fn number(&mut self) -> Option<usize> {
        let mut number = 0_usize;
        loop {
            let byte = self.take(1)?[0];
            number |= usize::from(byte & 0x7f);
            if byte < 0x80 {
                return Some(number);
            }
            number = number.checked_add(1)?.checked_mul(0x80)?;
        }
    }

    fn text(&mut self) -> Option<&'b [u8]> {
        let length = self.number()?;
        self.take(length)
    }

    fn id(&mut self) -> Option<ObjectId> {
        ObjectId::try_from(self.take(self.id_length)?).ok()
    }

    /// Turns the last key into the next, and gives its record's type.
    fn key(&mut self, key: &mut Vec<u8>) -> Option<usize> {
        let (shared, packed) = (self.number()?, self.number()?);
        key.truncate(shared);
        key.extend(self.take(packed >> 3)?);
        Some(packed & 7)
    }

    fn target(&mut self, sort: usize) -> Option<Option<Target>> {
        let _update = self.number()?;
        Some(match sort {
            0 => None,
            1 => Some(Target::Object(self.id()?)),
            // A tag, then what it leads to.
            2 => Some(Target::Object(self.id().and(self.id())?)),
            _ => Some(Target::Reference(self.text()?.to_vec())),
        })
    }

    fn log_line(&mut self) -> Option<LogLine> {
        let (previous, new, _name, _address) = (self.id()?, self.id()?, self.text()?, self.text()?);
        let (seconds, _zone) = (self.number()?.try_into().ok()?, self.take(2)?);
        Some(LogLine::new(previous, new, seconds, self.text()?))
    }
}

impl Tables {
    /// A folder's tables, the later over the earlier.
    pub fn read(folder: &Path) -> io::Result<Self> {
        let read = || {
            let mut tables = Self::default();
            for name in fs::read_to_string(folder.join("tables.list"))?.lines() {
                tables
                    .add(&fs::read(folder.join(name))?)
                    .ok_or_else(|| io::Error::other(format!("the reftable {name} is damaged")))?;
            }
            Ok(tables)
        };
        // Git may have merged some tables since the list was read.
        read().or_else(|_: io::Error| read())
    }

    pub fn add(&mut self, file: &[u8]) -> Option<()> {
        let (header, id_length) = match file.first_chunk::<28>()? {
            [b'R', b'E', b'F', b'T', 1, ..] => (24, 20),
            [b'R', b'E', b'F', b'T', 2, .., b's', b'h', b'a', b'1'] => (28, 20),
            [b'R', b'E', b'F', b'T', 2, .., b's', b'2', b'5', b'6'] => (28, 32),
            _ => return None,
        };
        // The footer repeats the header, and adds five positions and a checksum.
        let (blocks, footer) = file.split_at(file.len().checked_sub(header + 44)?);
        // The first block's length counts the file's header.
        let (mut start, mut skipped) = (0, header);
        while let Some([b'r', length @ ..]) =
            blocks.get(start + skipped..).and_then(<[u8]>::first_chunk::<4>)
        {
            let end = start + big_endian(length);
            self.add_block(blocks.get(start + skipped + 4..end)?, id_length, false)?;
            (start, skipped) =
                (end + blocks[end..].iter().take_while(|byte| **byte == 0).count(), 0);
        }
        start = big_endian(&footer[header + 24..header + 32]);
        skipped = if start == 0 { header } else { 0 };
        while let Some(([b'g', length @ ..], packed)) =
            blocks.get(start + skipped..).and_then(<[u8]>::split_first_chunk::<4>)
        {
            let (mut block, mut inflater) =
                (Vec::with_capacity(big_endian(length)), Decompress::new(true));
            inflater.decompress_vec(packed, &mut block, FlushDecompress::Finish).ok()?;
            self.add_block(&block, id_length, true)?;
            (start, skipped) = (start + skipped + 4 + inflater.total_in() as usize, 0);
        }
        Some(())
    }

    fn add_block(&mut self, block: &[u8], id_length: usize, is_log: bool) -> Option<()> {
        let (rest, restarts) = block.split_last_chunk::<2>()?;
        let mut reader =
            Reader { rest: &rest[..rest.len().checked_sub(3 * big_endian(restarts))?], id_length };
        let mut key = Vec::new();
        while !reader.rest.is_empty() {
            match reader.key(&mut key)? {
                0 if is_log => _ = self.logs.remove(&key),
                _ if is_log => _ = self.logs.insert(key.clone(), reader.log_line()?),
                sort => match reader.target(sort)? {
                    Some(target) => drop(self.targets.insert(key.clone(), target)),
                    None => drop(self.targets.remove(&key)),
                },
            }
        }
        Some(())
    }
}
