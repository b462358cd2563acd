//! The marks that the worktrees of a repository share, and their exchange with other clones.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{
    Ledger, file, folder_of, index,
    known::{Known, Standing},
    listing,
    record::{FileId, Space},
};
use crate::{
    base::{Arrange, Code, Error, Problem, ProblemKind, Result, limits, path},
    host::{Files, Host, ReadHost, Remote},
    journal::Settings,
    time::{DAY, Timestamp},
};

/// Beside the shared marks: for each fetch, a file that is named after its time and lists what came.
const ARRIVED: &str = "arrived";
/// How often a push is repeated that failed though nobody seems to have come first.
const RETRIES: usize = 2;
/// How often a push may lose to another clone.
const MOST_LOSSES: usize = 100;

fn ids_in(files: &dyn Files, journal: &str) -> Result<Vec<FileId>> {
    Ok(listing::paths(files, &folder_of(journal))?
        .iter()
        .filter_map(|path| file::id_in(path))
        .collect())
}

/// Those that were here at a time, without the ones in some commits.
pub(crate) fn marks(
    host: &dyn ReadHost,
    journal: &str,
    known_at: Option<Timestamp>,
    without: &[String],
) -> Result<Ledger> {
    let (folders, mut files) = (host.shared_folders(journal), FxHashMap::default());
    let mut ledger = Ledger::default();
    for folder in &folders {
        ledger.tables.append(&mut index::of_copies(host, &folder_of(folder))?);
    }
    if let Some(time) = known_at {
        for folder in folders.iter().map(|folder| path::join(&folder_of(folder), ARRIVED)) {
            let lists = host.list(&folder)?.unwrap_or_default().into_iter();
            let mut times: Vec<i64> = lists.filter_map(|list| list.name.parse().ok()).collect();
            // For what came long before, its stamp says as much.
            times.retain(|arrived| *arrived > time.plus(-DAY).micros());
            times.arrange();
            for arrived in times {
                let list = host.read(&path::join(&folder, &arrived.to_string()), limits::BULK)?;
                let standing =
                    if arrived > time.micros() { Standing::Absent } else { Standing::Arrived };
                let names =
                    String::from_utf8_lossy(list.as_deref().unwrap_or_default()).into_owned();
                files.extend(names.lines().filter_map(file::id_in).map(|id| (id, standing)));
            }
        }
    }
    if let Some(history) =
        (!without.is_empty()).then(|| host.history(journal)).transpose()?.flatten()
    {
        // A commit may be one of another journal's repository.
        for tree in without.iter().filter_map(|commit| history.tree(commit).ok()) {
            files.extend(
                ids_in(tree.as_ref(), journal)?.into_iter().map(|id| (id, Standing::Absent)),
            );
        }
    }
    let time = known_at.unwrap_or(Timestamp::MAX);
    let known = Known { time, files: files.into(), others: Standing::Written };
    Ok(Ledger { known: (known_at.is_some() || !without.is_empty()).then_some(known), ..ledger })
}

/// Names the shared marks that are damaged. With `repairs`, each is replaced by this checkout's
/// own copy or removed, and named there.
pub(crate) fn verify(
    host: &dyn Host,
    journal: &str,
    mut repairs: Option<&mut Vec<String>>,
) -> Result<Vec<Problem>> {
    let sound = |path: &str| {
        let content = host.read(path, limits::BULK)?.unwrap_or_default();
        file::name_of_sound(path, &content).map(|_| content)
    };
    let mut problems = Vec::new();
    for ledger in host.shared_folders(journal).iter().map(|folder| folder_of(folder)) {
        for path in listing::paths(host, &ledger)? {
            let Some(error) = sound(&path).err().filter(|error| error.code == Code::DamagedLedger)
            else {
                continue;
            };
            let own =
                path::join(&folder_of(journal), path::below(&ledger, &path).unwrap_or_default());
            match (repairs.as_mut(), sound(&own)) {
                (None, _) => problems.push(Problem::new(
                    ProblemKind::DamagedLedger,
                    &path,
                    1,
                    format!("is damaged: {}", error.cause),
                )),
                (Some(done), Ok(content)) => {
                    host.replace(&path, &content)?;
                    done.push(format!("restored {path} from {own}"));
                }
                (Some(done), Err(_)) => {
                    host.remove(&path)?;
                    done.push(format!(
                        "removed {path}; its mark counts again once its branch is merged"
                    ));
                }
            }
        }
    }
    Ok(problems)
}

/// One journal's turn with the remote.
pub(crate) struct Exchange<'h> {
    host: &'h dyn Host,
    journal: &'h str,
    remote: Box<dyn Remote + 'h>,
    /// The remote's commit. All its marks have been taken in.
    last: Option<String>,
    /// The paths of the shared marks that it lacks.
    unsent: Vec<String>,
    failures: usize,
    losses: usize,
    /// How many files have come and gone.
    pub received: usize,
    pub sent: usize,
}

/// Whether a file holds only marks, and if so whether git would let every item of theirs be seen.
fn is_public_mark(host: &dyn Host, path: &str, content: &[u8]) -> Result<bool> {
    let file = file::verify(path, content)?;
    let mut entries = Vec::new();
    for position in 0..file.lines.len() {
        let line = file.line(position)?;
        if line.op.space() == Space::Facts {
            return Ok(false);
        }
        entries.extend(line.item.map(|item| item.path));
    }
    Ok(!host.ignored_among(&entries.iter().map(String::as_str).collect::<Vec<_>>()).contains(&true))
}

impl<'h> Exchange<'h> {
    /// `None` if the settings name no remote. It uses no network yet.
    pub fn open(host: &'h dyn Host, settings: &Settings, journal: &'h str) -> Result<Option<Self>> {
        let Some(name) = &settings.config.remote else { return Ok(None) };
        let remote = host.remote(journal, name)?;
        let (last, unsent, failures, losses, received, sent) = Default::default();
        let mut exchange =
            Self { host, journal, remote, last, unsent, failures, losses, received, sent };
        exchange.take_in()?;
        Ok(Some(exchange))
    }

    pub fn fetch(&mut self) -> Result<()> {
        self.remote.fetch()?;
        self.take_in()
    }

    /// Shares the marks of the remote's last commit.
    fn take_in(&mut self) -> Result<()> {
        let (host, ledger) = (self.host, folder_of(self.journal));
        self.last = self.remote.last()?;
        self.unsent.clear();
        for folder in host.shared_folders(self.journal) {
            self.unsent.append(&mut listing::paths(host, &folder_of(&folder))?);
        }
        let (Some(last), Some(history)) = (&self.last, host.history(self.journal)?) else {
            return Ok(());
        };
        let tree = history.tree(last)?;
        let mut theirs = listing::paths(tree.as_ref(), &ledger)?;
        let names =
            |paths: &[String]| paths.iter().map(|path| path::file_name(path).to_owned()).collect();
        let (here, there): (FxHashSet<String>, FxHashSet<String>) =
            (names(&self.unsent), names(&theirs));
        self.unsent.retain(|path| !there.contains(path::file_name(path)));
        theirs.retain(|path| !here.contains(path::file_name(path)));

        let mut new = Vec::new();
        for path in theirs {
            let content = tree.read(&path, limits::ENTRY).map(Option::unwrap_or_default);
            match content.and_then(|content| Ok((file::name_of_sound(&path, &content)?, content))) {
                Ok(file) => new.push(file),
                Err(error) if error.code == Code::NewerFormat => return Err(error),
                Err(error) => {
                    host.notice(&format!("skipped a mark on the remote: {}", error.message))
                }
            }
        }
        if !new.is_empty() {
            let mut list: Vec<&str> = new.iter().map(|(name, _)| name.as_str()).collect();
            list.push("");
            let now = host.environment().now.micros();
            host.share(self.journal, &format!("{ARRIVED}/{now}"), list.join("\n").as_bytes())?;
        }
        self.received += new.len();
        new.iter().try_for_each(|(name, content)| host.share(self.journal, name, content))
    }

    /// Sends all that is unsent, and with it a file that is not written yet. If another clone came
    /// first, nothing is sent, its marks are taken in, and the answer is `false`.
    pub fn offer(&mut self, draft: Option<(String, &[u8])>) -> Result<bool> {
        let (ledger, mut files) = (folder_of(self.journal), Vec::new());
        for path in &self.unsent {
            let content = self.host.read(path, limits::ENTRY)?.unwrap_or_default();
            files.push((file::name_of_sound(path, &content)?, content));
        }
        files.extend(draft.map(|(name, content)| (name, content.to_owned())));
        files.iter_mut().for_each(|(name, _)| *name = path::join(&ledger, name));
        files.retain(|(path, content)| is_public_mark(self.host, path, content) == Ok(true));
        if files.is_empty() {
            return Ok(true);
        }
        let Err(refusal) = self.remote.push(self.last.as_deref(), &files) else {
            self.sent += files.len();
            return Ok(true);
        };
        let tried = self.last.clone();
        self.fetch()?;
        *if self.last == tried { &mut self.failures } else { &mut self.losses } += 1;
        if self.losses > MOST_LOSSES {
            return Err(Error::new(
                Code::Busy,
                format!("other clones came first {MOST_LOSSES} times in a row"),
            )
            .hint("Nothing was changed. Try again."));
        }
        if self.failures > RETRIES { Err(refusal) } else { Ok(false) }
    }

    pub fn send(&mut self) -> Result<()> {
        while !self.offer(None)? {}
        Ok(())
    }
}
