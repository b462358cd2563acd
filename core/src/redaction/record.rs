//! The record of a redaction. It says where git has each text, so a clone knows the text exactly as
//! long as it has the history in which the text could be met.

use memchr::memmem;
use serde::{Deserialize, Serialize};

use crate::{
    base::{
        Code, ContentHash, Error, Forbidden, Result, forbidden::escaped, limits, path, to_json,
        without_bom,
    },
    cache::REDACTIONS,
    host::{Cache, Files, History, Host, ReadHost, recent_commits},
    journal::{Settings, check_stays_in},
    ledger,
    time::Timestamp,
};

const VERSION: u64 = 1;
const FOLDER: &str = "redactions";
/// How many of the oldest objects with a text are named, and as many of the newest. A squash keeps
/// only the newest, and a clone that is behind has only the oldest.
const SOURCES: usize = 4;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Redaction {
    entry_redaction: u64,
    stamp: Timestamp,
    agent: Option<String>,
    /// Each `PATH:LINE` that was changed.
    places: Vec<String>,
    /// For each text, some of the objects that hold it.
    sources: Vec<Vec<Source>>,
}

/// A stretch of a git object.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Source {
    object: String,
    offset: usize,
    length: usize,
    /// How many times it is quoted as a JSON string there.
    quoted: u8,
}

impl Source {
    fn of(text: &str, object: &str, content: &[u8]) -> Option<Self> {
        let spellings = std::iter::successors(Some(text.to_owned()), |text| Some(escaped(text)));
        (0..=2).zip(spellings).find_map(|(quoted, spelling)| {
            let offset = memmem::find(content, spelling.as_bytes())?;
            Some(Self { object: object.to_owned(), offset, length: spelling.len(), quoted })
        })
    }

    fn text(&self, history: &dyn History) -> Option<String> {
        let content = history.object(&self.object)?;
        let spelling = str::from_utf8(content.get(self.offset..)?.get(..self.length)?).ok()?;
        let unquote = |text: String, _| serde_json::from_str(&format!("\"{text}\"")).ok();
        (0..self.quoted).try_fold(spelling.to_owned(), unquote)
    }
}

fn folder_of(journal: &str) -> String {
    path::join(&ledger::folder_of(journal), FOLDER)
}

impl Redaction {
    pub fn new(host: &dyn ReadHost, places: Vec<String>) -> Self {
        let environment = host.environment();
        let (stamp, agent) = (environment.now, environment.agent);
        Self { entry_redaction: VERSION, stamp, agent, places, sources: Vec::new() }
    }

    /// Notes where some of a repository's objects, oldest first, hold the texts.
    pub fn note_sources(&mut self, texts: &[&String], history: &dyn History, objects: &[String]) {
        let mut all = vec![Vec::new(); texts.len()];
        for object in objects {
            let content = history.object(object).unwrap_or_default();
            for (text, sources) in texts.iter().zip(&mut all) {
                sources.extend(Source::of(text, object, &content));
                if sources.len() > 2 * SOURCES {
                    sources.remove(SOURCES);
                }
            }
        }
        self.sources.extend(all.into_iter().filter(|sources| !sources.is_empty()));
    }

    /// Gives its path, or `None` if it has nothing to say.
    pub fn save(&self, host: &dyn Host, journal: &str) -> Result<Option<String>> {
        if self.places.is_empty() && self.sources.is_empty() {
            return Ok(None);
        }
        let (content, folder) = (to_json(self)? + "\n", folder_of(journal));
        let time = self.stamp.utc().format("%Y%m%dT%H%M%S%.6fZ");
        let file =
            path::join(&folder, &format!("{time}-{}.jsonl", ContentHash::of(content.as_bytes())));
        check_stays_in(host, journal, &folder)?;
        ledger::keep_in_git(host, journal)?;
        host.create(&file, content.as_bytes())?;
        Ok(Some(file))
    }

    /// If a file is such a record, the same without the texts in what a user wrote.
    pub(super) fn redacted(file: &str, content: &[u8], forbidden: &Forbidden) -> Option<Vec<u8>> {
        (path::file_name(path::parent(file)) == FOLDER).then_some(())?;
        let mut record: Self = serde_json::from_slice(without_bom(content)).ok()?;
        for text in record.places.iter_mut().chain(&mut record.agent) {
            *text = forbidden.out_of(text);
        }
        Some((to_json(&record).ok()? + "\n").into_bytes())
    }

    /// A record that cannot be read stops every query, since its text would be shown.
    fn read(files: &dyn Files, file: &str) -> Result<Self> {
        let content = files.read(file, limits::BULK)?.unwrap_or_default();
        match serde_json::from_slice::<Self>(without_bom(&content)) {
            Ok(record) if record.entry_redaction <= VERSION => Ok(record),
            Ok(_) => Err(Error::new(
                Code::NewerFormat,
                format!("{file} has a newer format than this entry reads"),
            )
            .hint("Upgrade entry.")),
            Err(cause) => Err(Error::new(
                Code::DamagedLedger,
                format!("the redaction {file} is damaged: {cause}"),
            )
            .hint("`entry check --repair` restores it from git. If you delete it, the past shows its text again.")),
        }
    }
}

/// Restores each damaged record that git has whole. Says what it did.
pub(crate) fn repair(host: &dyn Host, journal: &str) -> Result<Vec<String>> {
    let (folder, mut done) = (folder_of(journal), Vec::new());
    for name in ledger::record_names(host, &folder)? {
        let file = path::join(&folder, &name);
        let is_damaged =
            Redaction::read(host, &file).is_err_and(|error| error.code == Code::DamagedLedger);
        let Some(history) = is_damaged.then(|| host.history(journal).ok()?).flatten() else {
            continue;
        };
        let mut trees =
            recent_commits(history.as_ref()).filter_map(|commit| history.tree(&commit).ok());
        if let Some(tree) = trees.find(|tree| Redaction::read(tree.as_ref(), &file).is_ok()) {
            host.replace(&file, &tree.read(&file, limits::BULK)?.unwrap_or_default())?;
            done.push(format!("restored {file} from git"));
        }
    }
    Ok(done)
}

/// The texts that the journals' redactions name and that their repositories still have.
/// A cache that was filled under others is discarded.
pub(crate) fn in_force(host: &dyn ReadHost, settings: &Settings) -> Result<Forbidden> {
    let (mut texts, mut mark) = (Vec::new(), String::new());
    for journal in settings.trusted_journals() {
        let folder = folder_of(&journal.folder);
        let names = ledger::record_names(host, &folder)?;
        if names.is_empty() {
            continue;
        }
        let histories = [journal.folder.as_str(), ""].map(|folder| host.history(folder));
        let histories = histories.into_iter().collect::<Result<Vec<_>>>()?;
        for name in names {
            for sources in Redaction::read(host, &path::join(&folder, &name))?.sources {
                let in_history =
                    |history: &dyn History| sources.iter().find_map(|source| source.text(history));
                texts.extend(
                    histories.iter().flatten().find_map(|history| in_history(history.as_ref())),
                );
            }
            mark += &format!("{name} {}\n", texts.len());
        }
    }
    let is_stale = |cache: &&dyn Cache| {
        cache.read(REDACTIONS).map_or(!mark.is_empty(), |old| old.whole() != Some(mark.as_bytes()))
    };
    if let Some(cache) = host.cache().filter(is_stale) {
        cache.discard();
        cache.write(REDACTIONS, mark.as_bytes());
    }
    Ok(Forbidden::new(texts))
}
