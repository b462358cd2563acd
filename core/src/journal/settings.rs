//! Which journals a project has, and all else that decides how its files are read.

use super::config::{self, Config};
use crate::{
    base::{Code, Error, Result, limits, path},
    host::{ChildKind, Environment, Files, ReadHost},
    time::{Zone, path_date},
};

pub(crate) const DEFAULT_FOLDER: &str = "entries";

/// Other tools' folders, which are a journal only if they hold dated files.
const ADOPTED_FOLDERS: [&str; 2] = ["journal", "memory"];

#[derive(Debug, Clone, Hash)]
pub(crate) struct Journal {
    pub name: String,
    pub folder: String,
}

impl Journal {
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
}

impl Settings {
    /// The settings in `files`, which may be an earlier state of the project.
    pub fn read(environment: &Environment, files: &dyn Files) -> Result<Self> {
        let config = if environment.bare { None } else { Config::read(files)? }.unwrap_or_default();
        let journal =
            |name: &str, folder: &str| Journal { name: name.to_owned(), folder: folder.to_owned() };
        let journals = if environment.bare {
            vec![journal("journal", "")]
        } else if config.journals.is_empty() {
            let folder = unconfigured_folder(files).unwrap_or(DEFAULT_FOLDER);
            vec![journal(folder, folder)]
        } else {
            config.journals.iter().map(|named| journal(&named.name, &named.path)).collect()
        };
        Ok(Self { zone: config.timezone.unwrap_or(environment.zone), config, journals })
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
    Ok(Settings::read(&host.environment(), host)?.zone)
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
