//! A host that notes what a query looked at, so that its answer can be given again while all that stands.

use std::{collections::BTreeMap, sync::Mutex};

use serde::{Deserialize, Serialize};

use crate::{
    base::{
        Arrange, Result,
        limits::{self, Limit},
        path,
    },
    cache,
    host::{
        Child, Files, History, Host, ReadHost, Repositories, Signature,
        parallel::locked,
        wrapping::{passing_on_the_rest, unchanged},
    },
    ledger::is_record_file,
    time::Timestamp,
};

/// A query that reads more has built the ledger's index, and the next one will leave a smaller footprint.
const MOST_RECORD_FILES: usize = 64;

/// A question to the host whose answer is quick to get again.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Question {
    Missing(String),
    HasFolder(String),
    Repository(String),
    SharedFolders(String),
}

impl Question {
    fn ask(&self, host: &dyn ReadHost) -> Option<String> {
        Some(match self {
            Self::Missing(path) => host.read(path, limits::KEY).ok()?.is_none().to_string(),
            Self::HasFolder(folder) => host.has_folder(folder).to_string(),
            Self::Repository(folder) => match host.history(folder).ok()? {
                Some(history) => history.key() + &history.state()?,
                None => String::new(),
            },
            Self::SharedFolders(journal) => host.shared_folders(journal).join("\n"),
        })
    }
}

/// With `None` anywhere, a change could go unnoticed.
#[derive(Default)]
struct Noted {
    answers: BTreeMap<Question, Option<String>>,
    signed: Vec<(String, Option<Signature>)>,
    record_files: usize,
}

pub(super) struct Watching<'h> {
    inner: &'h dyn Host,
    noted: Mutex<Noted>,
}

/// All that a query looked at, as it was before the query looked.
#[derive(Serialize, Deserialize)]
pub(super) struct Footprint<'f> {
    answers: Vec<(Question, String)>,
    /// Folders come first, since nearly every write changes one.
    #[serde(borrow)]
    signed: [Vec<(&'f str, [u8; 8])>; 2],
}

impl Footprint<'_> {
    pub fn stands(&self, host: &dyn ReadHost) -> bool {
        let is_unchanged = |signed: &Vec<(&str, [u8; 8])>| {
            let paths: Vec<&str> = signed.iter().map(|(path, _)| *path).collect();
            let now = cache::signed(host, host, &paths).into_iter().map(|(_, now)| now);
            now.eq(signed.iter().map(|(_, then)| Some(Signature::from_le_bytes(*then))))
        };
        self.signed.iter().all(is_unchanged)
            && self
                .answers
                .iter()
                .all(|(question, answer)| question.ask(host).as_ref() == Some(answer))
    }
}

impl<'h> Watching<'h> {
    pub fn new(inner: &'h dyn Host) -> Self {
        Self { inner, noted: Mutex::default() }
    }

    /// What `keep` makes of the footprint, if every change to it would show.
    pub fn finish<U>(self, keep: impl FnOnce(Footprint) -> U) -> Option<U> {
        let Noted { answers, mut signed, record_files } = std::mem::take(&mut *locked(&self.noted));
        (record_files <= MOST_RECORD_FILES).then_some(())?;
        signed.arrange();
        signed.dedup();
        let answers = answers.into_iter().map(|(question, answer)| Some((question, answer?)));
        let mut footprint =
            Footprint { answers: answers.collect::<Option<_>>()?, signed: Default::default() };
        for (path, signature) in &signed {
            let is_file =
                path::markdown_stem(path).is_some() || is_record_file(path::file_name(path));
            footprint.signed[usize::from(is_file)].push((path, (*signature)?.to_le_bytes()));
        }
        Some(keep(footprint))
    }

    fn note(&self, question: Question) {
        if !locked(&self.noted).answers.contains_key(&question) {
            let answer = question.ask(self.inner);
            locked(&self.noted).answers.insert(question, answer);
        }
    }

    fn look<U>(&self, path: &str, look: impl FnOnce() -> Result<Option<U>>) -> Result<Option<U>> {
        let signature = self.inner.signatures(&[path])[0];
        let found = look();
        let mut noted = locked(&self.noted);
        noted.record_files += usize::from(is_record_file(path::file_name(path)));
        match &found {
            Ok(None) => drop(
                noted.answers.insert(Question::Missing(path.to_owned()), Some(true.to_string())),
            ),
            found => noted.signed.push((path.to_owned(), signature.filter(|_| found.is_ok()))),
        }
        found
    }
}

impl Files for Watching<'_> {
    fn list(&self, folder: &str) -> Result<Option<Vec<Child>>> {
        self.look(folder, || self.inner.list(folder))
    }

    fn has_folder(&self, folder: &str) -> bool {
        self.note(Question::HasFolder(folder.to_owned()));
        self.inner.has_folder(folder)
    }

    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        self.look(path, || self.inner.read(path, limit))
    }

    fn hash(&self, path: &str) -> Option<String> {
        self.look(path, || Ok(self.inner.hash(path))).ok()?
    }

    fn arrivals(&self, paths: &[&str]) -> Vec<Option<Timestamp>> {
        self.note(Question::Repository(String::new()));
        self.signatures(paths);
        self.inner.arrivals(paths)
    }

    fn signatures(&self, paths: &[&str]) -> Vec<Option<Signature>> {
        let signatures = self.inner.signatures(paths);
        let signed: Vec<_> =
            paths.iter().map(|path| (*path).to_owned()).zip(signatures.iter().copied()).collect();
        locked(&self.noted).signed.extend(signed);
        signatures
    }
}

impl Repositories for Watching<'_> {
    fn history(&self, folder: &str) -> Result<Option<Box<dyn History + '_>>> {
        self.note(Question::Repository(folder.to_owned()));
        self.inner.history(folder)
    }

    fn shared_folders(&self, journal: &str) -> Vec<String> {
        self.note(Question::SharedFolders(journal.to_owned()));
        self.inner.shared_folders(journal)
    }

    unchanged! {
        is_ignored(path: &str) -> bool;
        is_left_out(folder: &str) -> bool;
    }
}

passing_on_the_rest!(impl['h] Watching<'h>);
