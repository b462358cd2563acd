//! A project's settings and files, as they are now or as they were.

use std::{ops::Deref, sync::Arc};

use super::{
    config,
    eras::EarlierSettings,
    past::{Past, States, WithoutHistory},
    settings::{Journal, NOWHERE, Settings, untrusted_journal},
};
use crate::{
    base::{Code, Error, Result, limits, path},
    host::{Files, Host, LFS_POINTER, ReadHost, Then},
    time::Timestamp,
};

#[derive(Clone)]
pub(crate) struct Workspace<'h> {
    pub host: &'h dyn ReadHost,
    pub settings: Arc<Settings>,
    pub now: Timestamp,
    /// Set if its files are those of an earlier system time.
    pub past: Option<Arc<Past<'h>>>,
    /// The first configured journal that has no folder.
    missing: Option<usize>,
    earlier: Option<&'h dyn EarlierSettings>,
}

impl Deref for Workspace<'_> {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.settings
    }
}

impl<'h> Workspace<'h> {
    pub fn new(host: &'h dyn ReadHost, settings: Arc<Settings>, now: Timestamp) -> Self {
        Self { host, settings, now, past: None, missing: None, earlier: None }
    }

    pub fn remembering(self, earlier: &'h dyn EarlierSettings) -> Self {
        Self { earlier: Some(earlier), ..self }
    }

    pub(super) fn settings_at(&self, then: Then) -> Result<Arc<Settings>> {
        match self.earlier {
            Some(earlier) => earlier.at(self.host, &self.settings, then),
            None => States::new(self.host, then).settings(&self.settings),
        }
    }

    /// A missing journal is no error yet, since its past can still be asked about.
    pub fn read(host: &'h dyn ReadHost) -> Result<Self> {
        let environment = host.environment();
        let settings = Settings::read(host, host)?;
        let is_left_out = |journal: &&Journal| {
            !host.has_folder(&journal.folder) && host.is_left_out(&journal.folder)
        };
        if let Some(Journal { folder, .. }) = settings.trusted_journals().find(is_left_out) {
            return Err(Error::new(
                Code::NotFound,
                format!(
                    "the journal {folder} is committed, but this sparse checkout leaves it out"
                ),
            )
            .hint(format!("Add it with `git sparse-checkout add {folder}`.")));
        }
        let missing = settings
            .journals
            .iter()
            .take(settings.config.journals.len())
            .position(|journal| journal.is_trusted() && !host.has_folder(&journal.folder));
        Ok(Self { missing, ..Self::new(host, settings.into(), environment.now) })
    }

    pub fn open(host: &'h dyn ReadHost) -> Result<Self> {
        Self::read(host)?.with_all_journals()
    }

    pub fn with_all_journals(self) -> Result<Self> {
        let Some(journal) = self.missing.map(|missing| &self.journals[missing]) else {
            return Ok(self);
        };
        let (name, folder) = (&journal.name, self.host.locate(&journal.folder));
        Err(config::invalid(format!(
            "the journal `{name}` is missing: there is no folder {folder}"
        ))
        .hint("Create or check out that folder, or correct its path."))
    }

    /// The workspace, settings included, as git had it then.
    pub fn as_known(&self, then: Then, without_history: WithoutHistory) -> Result<Self> {
        let (settings, past) = Past::read(self.host, &self.settings, then, without_history)?;
        Ok(Self { past: Some(past.into()), ..Self::new(self.host, settings, self.now) })
    }

    pub fn files(&self) -> &dyn Files {
        self.past.as_deref().map_or(self.host, |past| past)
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

    /// The hash of the file that a source names, if that is a file of the project.
    pub fn source_hash(&self, source: &str) -> Option<String> {
        let path = source_path(source);
        (!source.contains("://") && self.is_inside(&path)).then(|| self.files().hash(&path))?
    }

    /// Whether a file of the work tree only stands for content that git LFS has not fetched.
    pub fn is_pointer(&self, source: &str) -> bool {
        let path = source_path(source);
        let content = self.is_inside(&path).then(|| self.files().read(&path, limits::KEY));
        matches!(content, Some(Ok(Some(content))) if content.starts_with(LFS_POINTER.as_bytes()))
    }
}

/// The path in a source such as `docs/ports.md:12` or `docs/ports.md#db`.
pub(crate) fn source_path(source: &str) -> String {
    let source = source.split('#').next().unwrap_or_default();
    let is_lines = |lines: &str| lines.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    path::clean(
        source
            .rsplit_once(':')
            .filter(|(_, lines)| is_lines(lines))
            .map_or(source, |(path, _)| path),
    )
}

/// Stops git from expiring the reflogs on which answers about the past rest. Says whether it had to.
pub(crate) fn keep_reflogs(host: &dyn Host, settings: &Settings) -> bool {
    let folders = settings.trusted_journals().map(|journal| journal.folder.as_str()).chain([""]);
    folders.filter(|folder| host.keep_reflog(folder)).count() > 0
}

/// Refuses a write that a link would take out of its journal, where no query would find it.
pub(crate) fn check_stays_in(host: &dyn ReadHost, journal: &str, folder: &str) -> Result<()> {
    if journal == NOWHERE {
        return Err(untrusted_journal());
    }
    if host.leads_out_of(journal, folder) {
        return Err(Error::invalid_input(format!(
            "{} is or lies in a link that leads out of the journal, so nothing was written",
            host.locate(folder)
        ))
        .hint(
            "Make it a real folder, or name the place that it leads to as a journal in entry.toml.",
        ));
    }
    Ok(())
}
