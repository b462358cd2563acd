//! A large file of which only the parts are read that are asked for. A memory map would do the same,
//! but ends the process if the file is cut short.

use std::{fs::File, io, ops::Range, sync::OnceLock};

use elsa::sync::FrozenMap;
use entry_core::host::Stored;

const PAGE: usize = 32 << 10;
/// A page reaches this far into the next, so that any short range lies in one.
const OVERLAP: usize = 4 << 10;

pub(crate) struct Paged {
    file: File,
    size: usize,
    pages: Vec<OnceLock<Option<Vec<u8>>>>,
    long_ranges: FrozenMap<Range<usize>, Vec<u8>>,
}

impl Paged {
    pub fn new(file: File, size: usize) -> Self {
        let pages = vec![OnceLock::new(); size / PAGE + 1];
        Self { file, size, pages, long_ranges: FrozenMap::new() }
    }
}

#[cfg(unix)]
fn fill(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

#[cfg(windows)]
fn fill(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    let count = std::os::windows::fs::FileExt::seek_read(file, bytes, offset)?;
    if count == bytes.len() { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

impl Stored for Paged {
    fn size(&self) -> usize {
        self.size
    }

    fn part(&self, range: Range<usize>) -> Option<&[u8]> {
        let start = range.start / PAGE * PAGE;
        let page = start..self.size.min(start.checked_add(PAGE + OVERLAP)?);
        if range.end <= page.end {
            let bytes = self.pages.get(start / PAGE)?.get_or_init(|| self.copy(page));
            return bytes.as_ref()?.get(range.start - start..range.end.checked_sub(start)?);
        }
        self.long_ranges
            .get(&range)
            .or_else(|| Some(self.long_ranges.insert(range.clone(), self.copy(range)?)))
    }

    fn copy(&self, range: Range<usize>) -> Option<Vec<u8>> {
        let mut bytes = (range.end <= self.size).then(|| vec![0; range.len()])?;
        fill(&self.file, &mut bytes, range.start as u64).ok().map(|()| bytes)
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn it_gives_any_range_and_survives_a_file_that_is_cut() {
        let content: Vec<u8> = (0..5 * PAGE).map(|at| (at % 251) as u8).collect();
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&content).unwrap();
        let paged = Paged::new(file.try_clone().unwrap(), content.len());
        for range in [0..9, PAGE - 3..PAGE + 3, 7..2 * PAGE, 5 * PAGE..5 * PAGE] {
            assert_eq!(paged.part(range.clone()), Some(&content[range]));
        }
        assert_eq!(paged.part(5 * PAGE - 1..5 * PAGE + 1), None);
        file.set_len(0).unwrap();
        assert_eq!(paged.part(3 * PAGE..3 * PAGE + 1), None);
    }
}
