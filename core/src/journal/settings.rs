//! Which journals a project has, and all else that decides how its files are read.

use super::config::{self, Config};
use crate::{
    base::{Code, Error, Problem, ProblemKind, Result, limits, path},
    host::{ChildKind, Files, ReadHost},
    time::{Zone, path_date},
};

pub(crate) const DEFAULT_FOLDER: &str = "entries";
/// The folder in a journal that holds its facts and marks.
pub(crate) const LEDGER_FOLDER: &str = "ledger";

/// Stands for the folder of a journal that is not trusted, and is always empty: git cannot commit it.
pub(super) const NOWHERE: &str = ".git/entry/untrusted";

pub(crate) fn untrusted_journal() -> Error {
    Error::new(
        Code::Untrusted,
        "the journal or its ledger lies outside the project, and is not trusted",
    )
    .hint("`entry check` names the path. If it is yours, run `entry trust`.")
}

/// Other tools' folders, which are a journal only if they hold dated files.
const ADOPTED_FOLDERS: [&str; 2] = ["journal", "memory"];

#[derive(Debug, Clone, Hash)]
pub(crate) struct Journal {
    pub name: String,
    pub folder: String,
}

impl Journal {
    pub fn is_trusted(&self) -> bool {
        self.folder != NOWHERE
    }

    /// The part of a path that lies inside this journal.
    pub fn inner<'a>(&self, path: &'a str) -> &'a str {
        path::below(&self.folder, path).unwrap_or(path)
    }
}

/// The parser sees no other settings, so the hash of these is the key of whatever it is cached in.
#[derive(Debug, Hash)]
pub(crate) struct Settings {
    pub config: Config,
    /// Never empty. The first is written to.
    pub journals: Vec<Journal>,
    pub zone: Zone,
    /// What the project names outside itself without the user's consent. None of it is used.
    pub untrusted: Vec<String>,
}

impl Settings {
    /// The settings in `files`, which may be an earlier state of the project.
    pub fn read(host: &dyn ReadHost, files: &dyn Files) -> Result<Self> {
        let (environment, mut untrusted) = (host.environment(), Vec::new());
        // Every path that the project itself names passes here.
        let mut is_allowed = |path: &str| {
            let needs_trust = host.needs_trust(path);
            untrusted.extend(needs_trust.then(|| path.to_owned()));
            !needs_trust
        };
        let has_config = !environment.bare && is_allowed(config::FILE);
        let mut config = if has_config { Config::read(files)? } else { None }.unwrap_or_default();
        config
            .documents
            .iter_mut()
            .for_each(|documents| documents.retain(|path| is_allowed(&path::clean(path))));
        let journal =
            |name: &str, folder: &str| Journal { name: name.to_owned(), folder: folder.to_owned() };
        let mut journals = if environment.bare {
            vec![journal("journal", "")]
        } else if config.journals.is_empty() {
            let folder = unconfigured_folder(files).unwrap_or(DEFAULT_FOLDER);
            vec![journal(folder, folder)]
        } else {
            config.journals.iter().map(|named| journal(&named.name, &named.path)).collect()
        };
        for journal in &mut journals {
            if !is_allowed(&journal.folder)
                || !is_allowed(&path::join(&journal.folder, LEDGER_FOLDER))
            {
                journal.folder = NOWHERE.to_owned();
            }
        }
        Ok(Self { zone: config.timezone.unwrap_or(environment.zone), config, journals, untrusted })
    }

    pub fn trusted_journals(&self) -> impl Iterator<Item = &Journal> {
        self.journals.iter().filter(|journal| journal.is_trusted())
    }

    /// Those of the journals, in order. One that is not trusted has an empty one.
    pub fn folders(&self) -> Vec<&str> {
        self.journals.iter().map(|journal| journal.folder.as_str()).collect()
    }

    pub fn untrusted_problems(&self) -> impl Iterator<Item = Problem> {
        let message = "leads out of the project, so it was skipped; `entry trust` allows it";
        self.untrusted
            .iter()
            .map(move |path| Problem::new(ProblemKind::Untrusted, path, 1, message))
    }

    /// The journal of that name, as an index into `journals`.
    pub fn journal_named(&self, name: Option<&str>) -> Result<Option<usize>> {
        let Some(name) = name else { return Ok(None) };
        self.journals.iter().position(|journal| journal.name == name).map(Some).ok_or_else(|| {
            let names: Vec<&str> =
                self.journals.iter().map(|journal| journal.name.as_str()).collect();
            Error::new(Code::NotFound, format!("there is no journal named `{name}`"))
                .hint(format!("The journals are: {}.", names.join(", ")))
        })
    }
}

/// The zone in which a project's times are read and shown.
pub fn zone_of(host: &dyn ReadHost) -> Result<Zone> {
    Ok(Settings::read(host, host)?.zone)
}

/// Whether a folder is a project's root. Hosts ask this of each folder on the way up.
pub fn is_root(files: &dyn Files) -> bool {
    !matches!(files.read(config::FILE, limits::ENTRY), Ok(None))
        || unconfigured_folder(files).is_some()
}

fn unconfigured_folder(files: &dyn Files) -> Option<&'static str> {
    if files.has_folder(DEFAULT_FOLDER) {
        return Some(DEFAULT_FOLDER);
    }
    ADOPTED_FOLDERS.into_iter().find(|folder| has_dated_file(files, folder, "", 4))
}

fn has_dated_file(files: &dyn Files, journal: &str, inner: &str, levels: usize) -> bool {
    let children = files.list(&path::join(journal, inner)).ok().flatten().unwrap_or_default();
    children.iter().any(|child| {
        let inner = path::join(inner, &child.name);
        match child.kind {
            ChildKind::File => {
                path::markdown_stem(&inner).is_some() && path_date::date_in(&inner, false).is_some()
            }
            ChildKind::Folder => levels > 0 && has_dated_file(files, journal, &inner, levels - 1),
            ChildKind::Link => false,
        }
    })
}
