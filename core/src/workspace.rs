//! A project's journals and settings.

use std::sync::Arc;

use crate::{
    Code, Error, Result, Timestamp, Zone,
    config::{self, Config},
    history::Past,
    host::{ChildKind, Files, Host},
    partition::Counter,
    path,
    when::{Edge, Meaning, When},
    written,
};

pub(crate) const DEFAULT_FOLDER: &str = "entries";
/// Other tools' folders, which are a journal only if they hold dated files.
const ADOPTED_FOLDERS: [&str; 2] = ["journal", "memory"];

#[derive(Debug, Clone)]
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

#[derive(Clone)]
pub(crate) struct Workspace<'h> {
    pub host: &'h dyn Host,
    pub config: Config,
    /// Never empty. The first is written to.
    pub journals: Vec<Journal>,
    pub zone: Zone,
    pub now: Timestamp,
    /// Set if its files are those of an earlier system time.
    pub past: Option<Arc<Past>>,
}

/// Whether a folder is a project's root. Hosts ask this of each folder on the way up.
pub fn is_root(files: &dyn Files) -> bool {
    !matches!(files.read(config::FILE, crate::limits::ENTRY), Ok(None))
        || unconfigured_folder(files).is_some()
}

/// The zone in which a project's times are read and shown.
pub fn zone_of(host: &dyn Host) -> Result<Zone> {
    Ok(Workspace::from_files(host, host)?.zone)
}

/// Refuses a write that a link would take out of its journal, where no query would find it.
pub(crate) fn check_stays_in(host: &dyn Host, journal: &str, folder: &str) -> Result<()> {
    if host.leads_out_of(journal, folder) {
        return Err(Error::new(
            Code::InvalidInput,
            format!(
                "{} is or lies in a link that leads out of the journal, so nothing was written",
                host.locate(folder)
            ),
        )
        .hint(
            "Make it a real folder, or name the place that it leads to as a journal in entry.toml.",
        ));
    }
    Ok(())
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
                path::markdown_stem(&inner).is_some() && written::first_date(&inner).is_some()
            }
            ChildKind::Folder => levels > 0 && has_dated_file(files, journal, &inner, levels - 1),
            ChildKind::Link => false,
        }
    })
}

impl<'h> Workspace<'h> {
    pub fn open(host: &'h dyn Host) -> Result<Self> {
        let workspace = Self::from_files(host, host)?;
        workspace.check_journals_exist()?;
        Ok(workspace)
    }

    pub fn check_journals_exist(&self) -> Result<()> {
        let host = self.host;
        for journal in self.journals.iter().take(self.config.journals.len()) {
            if !host.has_folder(&journal.folder) {
                let missing = format!(
                    "the journal `{}` is missing: there is no folder {}",
                    journal.name,
                    host.locate(&journal.folder)
                );
                return Err(config::invalid(missing)
                    .hint("Create or check out that folder, or correct its path."));
            }
        }
        Ok(())
    }

    /// The workspace that `files` describe, which may be an earlier state of the host's own.
    pub fn from_files(host: &'h dyn Host, files: &dyn Files) -> Result<Self> {
        let environment = host.environment();
        let config = if environment.bare { None } else { Config::read(files)? }.unwrap_or_default();
        let journal =
            |name: &str, folder: &str| Journal { name: name.to_owned(), folder: folder.to_owned() };
        let journals = if environment.bare {
            vec![journal("journal", "")]
        } else if config.journals.is_empty() {
            let folder = unconfigured_folder(files).unwrap_or(DEFAULT_FOLDER);
            vec![journal(folder, folder)]
        } else {
            config
                .journals
                .iter()
                .map(|configured| journal(&configured.name, &configured.path))
                .collect()
        };
        let zone = config.timezone.unwrap_or(environment.zone);
        Ok(Self { host, config, journals, zone, now: environment.now, past: None })
    }

    pub fn files(&self) -> &dyn Files {
        self.past.as_deref().map_or(self.host, |past| past)
    }

    /// Differs between workspaces that would parse one file differently.
    pub fn fingerprint(&self) -> String {
        let folders: Vec<&str> =
            self.journals.iter().map(|journal| journal.folder.as_str()).collect();
        let globs: Vec<_> =
            self.config.kinds.iter().map(|(name, kind)| (name, &kind.paths)).collect();
        format!("{} {folders:?} {globs:?} {:?}", self.zone, self.config.by)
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

    /// Whether a cleaned path lies in the project or in one of its journals.
    pub fn is_inside(&self, path: &str) -> bool {
        let stays = |path: &str| {
            !path.starts_with(['/', '\\'])
                && path.split('/').all(|part| part != ".." && !part.contains(':'))
        };
        let holds = |folder: &str| {
            path::below(folder, path).is_some_and(stays) && !self.host.leads_out_of(folder, path)
        };
        holds("") || self.journals.iter().any(|journal| holds(&journal.folder))
    }

    /// The instant that a caller's time means.
    pub fn instant(&self, when: &When, edge: Edge) -> Result<Timestamp> {
        Ok(self.bound(when, edge)?.instant)
    }

    pub fn bound(&self, when: &When, edge: Edge) -> Result<Bound> {
        Bound::of(when, edge, self.now, self.zone, || Ok(self.clone()))
    }
}

/// One end of a stretch of event time. Counter partitions compare by number when it names one.
#[derive(Debug, Clone)]
pub(crate) struct Bound {
    pub instant: Timestamp,
    pub counter: Option<Counter>,
}

impl Bound {
    /// Only the name of a counter partition needs the workspace.
    pub fn of<'h>(
        when: &When,
        edge: Edge,
        now: Timestamp,
        zone: Zone,
        workspace: impl FnOnce() -> Result<Workspace<'h>>,
    ) -> Result<Self> {
        Ok(match (when.meaning(now, zone)?, edge) {
            (Meaning::Instant(instant), _) => instant.into(),
            (Meaning::Day(day), Edge::Start) => zone.start_of(day).into(),
            (Meaning::Day(day), Edge::End) => zone.end_of(day).into(),
            (Meaning::Partition(counter), _) => {
                let instant = crate::view::View::current(workspace()?)?.edge_of(&counter, edge)?;
                Self { instant, counter: Some(counter) }
            }
        })
    }
}

impl From<Timestamp> for Bound {
    fn from(instant: Timestamp) -> Self {
        Self { instant, counter: None }
    }
}
