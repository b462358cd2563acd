//! The repository as it is and as it was: its files, its commits, and where a document's words are used.

mod chronicle;
mod digest;
mod era;
mod layout;
mod renames;
mod usage;

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

pub(super) use self::{
    chronicle::{Chronicle, Revision},
    digest::{Digest, Row},
    era::Era,
    layout::{Layout, Paths, Role, is_foreign},
    usage::{Shelf, Usage},
};
use crate::{
    base::{Evidence, secret},
    host::{Sources, parallel::locked},
    repository::manifest::Manifest,
};

/// In bytes. A larger file is data or generated.
const LARGEST_FILE: usize = 512 << 10;

/// The contents of files, by id.
pub(super) struct Texts<'s> {
    pub sources: &'s dyn Sources,
    kept: Kept<str>,
    manifests: Kept<Manifest>,
}

type Kept<T> = Mutex<FxHashMap<String, Option<Arc<T>>>>;

/// The lock is not held while reading, so that other threads can read too.
fn kept<T: ?Sized>(
    all: &Kept<T>,
    key: &str,
    read: impl FnOnce() -> Option<Arc<T>>,
) -> Option<Arc<T>> {
    if let Some(known) = locked(all).get(key) {
        return known.clone();
    }
    let value = read();
    locked(all).insert(key.to_owned(), value.clone());
    value
}

impl<'s> Texts<'s> {
    pub fn new(sources: &'s dyn Sources) -> Self {
        Self { sources, kept: Kept::default(), manifests: Kept::default() }
    }

    /// `None` for a file that is large, missing or not text.
    pub fn once(&self, id: &str) -> Option<String> {
        let bytes = self.sources.content(id, LARGEST_FILE).filter(|bytes| !bytes.contains(&0))?;
        Some(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
    }

    /// The same for a file that may be asked for again.
    pub fn get(&self, id: &str) -> Option<Arc<str>> {
        kept(&self.kept, id, || self.once(id).map(Arc::from))
    }

    pub fn manifest(&self, path: &str, id: &str) -> Option<Arc<Manifest>> {
        kept(&self.manifests, &[id, path].concat(), || {
            Manifest::parse(path, &self.get(id)?).map(Arc::new)
        })
    }

    /// The first line of a file that is wanted.
    pub fn cite(&self, path: &str, id: &str, is_wanted: impl Fn(&str) -> bool) -> Option<Evidence> {
        let text = self.get(id)?;
        let (line, number) = text.lines().zip(1..).find(|(line, _)| is_wanted(line))?;
        Some(quote(path, number, line))
    }
}

pub(super) fn quote(path: &str, line: u32, text: &str) -> Evidence {
    Evidence::new(path, line, &secret::mask(text.trim()))
}
