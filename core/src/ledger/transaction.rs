//! Adding one file to the ledger, under its lock.

use super::{
    Ledger,
    file::{self, Header, Line},
    folder_of, heads,
    record::{FileId, Op, Record},
};
use crate::{
    base::{Code, ContentHash, Error, Result, limits, path, secret},
    host::{Access, Guard, Host},
    journal::check_stays_in,
    time::Timestamp,
};

/// Undoes the `*.jsonl` that many projects ignore, and hides the lock and unfinished writes.
pub(crate) fn keep_in_git(host: &dyn Host, journal: &str) -> Result<()> {
    let file = path::join(&folder_of(journal), ".gitignore");
    host.create(&file, b"!*.jsonl\n.*.tmp\n.lock\n").map(drop)
}

/// A write in progress. While it lives, no other writer in the repository can start.
pub(crate) struct Transaction<'h> {
    host: &'h dyn Host,
    journal: String,
    /// Read after the lock was taken.
    pub now: Timestamp,
    pub agent: Option<String>,
    pub allows_secret: bool,
    /// The first line's stamp, which becomes the file's.
    stamp: Option<Timestamp>,
    content: Vec<u8>,
    _lock: Guard,
}

pub(crate) struct Written {
    pub id: FileId,
    pub stamp: Timestamp,
    pub path: String,
    /// Whether git ignores that path.
    pub ignored: bool,
}

impl<'h> Transaction<'h> {
    /// Takes the lock of the first of some journals, which is written to, and then reads them all.
    pub fn begin(
        host: &'h dyn Host,
        journals: &[&str],
        agent: Option<&str>,
    ) -> Result<(Self, Ledger)> {
        let journal = journals[0];
        let folder = folder_of(journal);
        check_stays_in(host, journal, &folder)?;
        let _lock = host.lock(&folder, Access::Write)?;
        let ledger = Ledger::present(host, journals)?;
        let environment = host.environment();
        let agent = environment.agent_or(agent)?;
        Ok((
            Self {
                host,
                journal: journal.to_owned(),
                now: environment.now,
                agent,
                allows_secret: false,
                stamp: None,
                content: Vec::new(),
                _lock,
            },
            ledger,
        ))
    }

    /// The stamp for a key's next record: now, or just after its last if the clock is behind that.
    pub fn stamp_after(&self, earlier: &[Record]) -> Timestamp {
        earlier.last().map_or(self.now, |last| self.now.max(last.stamp.plus(1)))
    }

    /// Adds the first line for a key, given that key's records so far.
    pub fn push_after(&mut self, mut line: Line, earlier: &[Record]) -> Result<()> {
        line.stamp = Some(self.stamp_after(earlier));
        line.after = heads(earlier);
        self.push(line)
    }

    /// Makes the file's stamp the present, whatever the stamps of its lines.
    pub fn stamp_now(&mut self) -> Result<()> {
        self.start(self.now, Op::Set)
    }

    fn start(&mut self, stamp: Timestamp, op: Op) -> Result<()> {
        self.stamp = Some(stamp);
        self.append(&Header::new(stamp, self.agent.clone()).fit_for(op))
    }

    /// Adds a line that has its stamp.
    pub fn push(&mut self, mut line: Line) -> Result<()> {
        if self.stamp.is_none() {
            self.start(line.stamp.unwrap_or(self.now), line.op)?;
        }
        line.stamp = line.stamp.filter(|stamp| Some(*stamp) != self.stamp);
        self.append(&line)
    }

    fn append(&mut self, line: &impl serde::Serialize) -> Result<()> {
        let start = self.content.len();
        serde_json::to_writer(&mut self.content, line)
            .map_err(|cause| Error::new(Code::Io, format!("cannot encode a record: {cause}")))?;
        if !self.allows_secret {
            secret::refuse(&String::from_utf8_lossy(&self.content[start..]))?;
        }
        self.content.push(b'\n');
        limits::BULK.check(self.content.len() as u64).map_err(|error| error.within("this write"))
    }

    /// The path in the ledger and the content of the file that `commit` would write.
    pub fn draft(&self) -> (String, &[u8]) {
        (file::name(self.stamp.unwrap_or(self.now), ContentHash::of(&self.content)), &self.content)
    }

    /// Publishes the lines as one file. A `shared` one is also shown to the repository's other worktrees.
    pub fn commit(self, shared: bool) -> Result<Written> {
        let (id, stamp) = (ContentHash::of(&self.content), self.stamp.unwrap_or(self.now));
        let name = file::name(stamp, id);
        let folder = folder_of(&self.journal);
        let path = path::join(&folder, &name);
        check_stays_in(self.host, &folder, path::parent(&path))?;
        keep_in_git(self.host, &self.journal)?;
        self.host.create(&path, &self.content)?;
        self.host.note_written(&self.journal, &name);
        if shared {
            self.host.share(&self.journal, &name, &self.content)?;
        }
        let host = self.host;
        drop(self);
        Ok(Written { id, stamp, ignored: host.is_ignored(&path), path })
    }
}
