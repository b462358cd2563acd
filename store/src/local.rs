//! What a checkout keeps about a journal and git does not carry: which files it wrote, and the marks
//! that its worktrees share. It lies in git's folder or, where that is read-only, beside the ledger.

use std::{
    fs::{self, OpenOptions},
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

use crate::{git::Repository, write};

/// Inside a journal. It tells git to ignore all in it.
const BESIDE_LEDGER: &str = "ledger/.local";
const WRITTEN: &str = "written";

pub(crate) struct Local {
    repository: Repository,
    /// As the repository names it.
    journal: String,
}

impl Local {
    /// `None` outside git.
    pub fn of(journal: &Path) -> Option<Self> {
        let repository = Repository::holding(journal)?;
        Some(Self { journal: repository.relative(journal)?, repository })
    }

    /// `None` if a link, which could have been committed, would lead elsewhere.
    fn beside_ledger(&self, work_dir: &Path, name: &str) -> Option<PathBuf> {
        let folder = work_dir.join(&self.journal).join(BESIDE_LEDGER);
        let path = folder.join(name);
        let mut own_part = path.ancestors().take_while(|part| part.starts_with(&folder));
        own_part.all(|part| !part.is_symlink()).then_some(path)
    }

    fn written_in_git(&self) -> PathBuf {
        self.repository.git_dir.join("entry/journals").join(&self.journal).join(WRITTEN)
    }

    fn marks_in_git(&self) -> PathBuf {
        self.repository.common_dir.join("entry/claims").join(&self.journal)
    }

    fn in_either(
        &self,
        in_git: PathBuf,
        name: &str,
        write: impl Fn(&Path) -> io::Result<()>,
    ) -> io::Result<()> {
        write(&in_git).or_else(|cause| {
            let beside = |name| self.beside_ledger(&self.repository.work_dir, name);
            let (ignore, path) = beside(".gitignore").zip(beside(name)).ok_or(cause)?;
            write::publish(&ignore, b"*\n", write::Existing::Keep)?;
            write(&path)
        })
    }

    pub fn note_written(&self, name: &str) -> io::Result<()> {
        self.in_either(self.written_in_git(), WRITTEN, |list| {
            write::create_folders(list.parent().unwrap_or(list))?;
            // The line break comes first, so that a line which was cut short spoils no other.
            OpenOptions::new()
                .create(true)
                .append(true)
                .open(list)?
                .write_all(format!("\n{name}").as_bytes())
        })
    }

    pub fn written(&self) -> io::Result<Vec<String>> {
        let mut names = Vec::new();
        for list in [self.written_in_git()]
            .into_iter()
            .chain(self.beside_ledger(&self.repository.work_dir, WRITTEN))
        {
            match fs::read(list) {
                Ok(list) => names
                    .extend(String::from_utf8_lossy(&list).split_whitespace().map(str::to_owned)),
                Err(cause)
                    if matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {}
                Err(cause) => return Err(cause),
            }
        }
        Ok(names)
    }

    pub fn share(&self, name: &str, content: &[u8]) -> io::Result<()> {
        let name = format!("ledger/{name}");
        self.in_either(self.marks_in_git().join(&name), &name, |file| {
            write::publish(file, content, write::Existing::Keep).map(drop)
        })
    }

    /// Those that exist.
    pub fn shared_folders(&self) -> impl Iterator<Item = PathBuf> {
        let beside =
            |work_dir: PathBuf| Some(self.beside_ledger(&work_dir, "ledger")?.parent()?.to_owned());
        let others = self.repository.work_dirs().filter_map(beside);
        [self.marks_in_git()]
            .into_iter()
            .chain(others)
            .filter(|folder| folder.join("ledger").is_dir())
    }
}
