//! Starting a journal, and starting its next counter partition.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Code, Error, Result, limits, path, text, to_json},
    host::Host,
    journal::{
        DEFAULT_FOLDER, DatedNotes, Journal, View, Workspace,
        config::{self, Config},
        discovery, keep_reflogs, layout, untrusted_journal,
    },
    query::Inputs,
    time::{Counter, MARKER, Zone},
};

/// Adopt the dated notes that the project has, or start a journal
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct InitRequest {
    /// The journal's folder (default: wherever dated notes are found, else `entries`)
    pub folder: Option<String>,
    /// File entries by a counter, such as `iteration` or `build`, in place of the day
    #[cfg_attr(feature = "arguments", arg(long, value_name = "COUNTER"))]
    pub by: Option<String>,
    /// The zone in which the journal's days begin (default: the machine's)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "ZONE"))]
    pub timezone: Option<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Initialized {
    /// The folder of the journal that is written to.
    pub path: String,
    pub timezone: String,
    pub by: Option<String>,
    /// False if `entry.toml` was there already.
    pub created: bool,
    /// Whether it has told git never to expire this repository's reflog, on which `known_at` rests.
    pub kept_reflog: bool,
    /// The journals that have entries, then the other folders of dated notes.
    pub found: Vec<DatedNotes>,
}

/// The folders that a project without settings should have as journals, the one to write to first.
fn chosen(workspace: &Workspace, found: &[DatedNotes]) -> Vec<String> {
    let usual = &workspace.journals[0].folder;
    // It has been written to so far, so it stays the first.
    let mut folders = Vec::from_iter(workspace.host.has_folder(usual).then(|| usual.clone()));
    let named =
        found.iter().filter(|notes| notes.is_named_like_a_journal() && notes.path != *usual);
    folders.extend(named.map(|notes| notes.path.clone()));
    if folders.is_empty() {
        let has_code =
            ["src", "lib", "tests"].iter().any(|folder| workspace.host.has_folder(folder));
        // A journal at the root is walked whole by every query, so the root must be mostly notes.
        let may_be_taken = |notes: &&DatedNotes| {
            !notes.path.is_empty() || (notes.entries > notes.undated && !has_code)
        };
        let largest = found.iter().filter(may_be_taken).max_by_key(|notes| notes.entries);
        folders.push(largest.map_or(usual, |notes| &notes.path).clone());
    }
    folders
}

/// `[[journals]]` tables for some folders, each named after its last part unless that is taken.
fn journal_tables(folders: &[String], mut taken: Vec<String>) -> Result<String> {
    let mut tables = String::new();
    for folder in folders {
        let path = if folder.is_empty() { "." } else { folder };
        let short = if folder.is_empty() { "notes" } else { path::file_name(folder) };
        let name =
            if taken.iter().any(|name| name == short) { &format!("./{path}") } else { short };
        tables +=
            &format!("\n[[journals]]\nname = {}\npath = {}\n", to_json(&name)?, to_json(&path)?);
        taken.push(name.to_owned());
    }
    Ok(tables)
}

/// Adds a journal to the settings that exist, after those that they have.
fn add_journal(host: &dyn Host, workspace: &Workspace, folder: &str) -> Result<()> {
    if workspace.journals.iter().any(|journal| journal.folder == folder) {
        return Ok(());
    }
    let (named, usual) = (&workspace.config.journals, &workspace.journals[0].folder);
    let unnamed = (named.is_empty() && host.has_folder(usual)).then(|| usual.clone());
    let folders: Vec<String> = unnamed.into_iter().chain([folder.to_owned()]).collect();
    let mut settings = text::decode(host.read(config::FILE, limits::ENTRY)?.unwrap_or_default())?;
    let tables =
        journal_tables(&folders, named.iter().map(|journal| journal.name.clone()).collect())?;
    let tables = if settings.ends_with('\n') { tables } else { format!("\n{tables}") };
    settings += &if settings.contains("\r\n") { tables.replace('\n', "\r\n") } else { tables };
    Config::parse(&settings)
        .map_err(|error| error.hint(format!("Add `{folder}` to its journals by hand.")))?;
    host.replace(config::FILE, settings.as_bytes())
}

impl InitRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Initialized> {
        let host = inputs.host()?;
        if host.environment().bare {
            return Err(Error::new(
                Code::Usage,
                "a folder that is read as a bare journal takes no configuration",
            )
            .hint("Leave out --journal, or use -C DIR to start a project there."));
        }
        let workspace = Workspace::open(host)?;
        let by = self.by.as_deref().filter(|by| *by != "day");
        if let Some(by) = by.filter(|by| !Counter::is_series(by)) {
            return Err(Error::new(
                Code::Usage,
                format!("a counter is named by a word, such as `iteration`, not `{by}`"),
            ));
        }
        let zone: Option<Zone> = self.timezone.as_deref().map(str::parse).transpose()?;
        if !workspace.untrusted.is_empty() && workspace.config.journals.is_empty() {
            return Err(untrusted_journal());
        }
        let asked = self.folder.as_deref().map(path::clean);
        let is_searched = asked.is_none() && by.is_none();
        let discovered =
            if is_searched { discovery::find(host, workspace.zone) } else { Vec::new() };
        let mut folders = chosen(&workspace, &discovered);
        if let Some(asked) = &asked {
            host.create_folder(asked).map_err(|error| match path::markdown_stem(asked) {
                Some(_) => error.hint("A journal is a folder. Name the one that holds this file."),
                None => error,
            })?;
            if host.needs_trust(asked) {
                // The user has typed it.
                host.trust(Some(std::slice::from_ref(asked)))?;
            }
            folders.retain(|usual| usual != asked && workspace.host.has_folder(usual));
            folders.push(asked.clone());
        }
        let mut settings = format!("timezone = \"{}\"\n", zone.unwrap_or(workspace.zone));
        if let Some(by) = by {
            settings += &format!("by = \"{by}\"\n");
        }
        if folders != [DEFAULT_FOLDER] {
            settings += &journal_tables(&folders, Vec::new())?;
        }
        let created = host.create(config::FILE, settings.as_bytes())?;
        match &asked {
            Some(asked) if !created => add_journal(host, &workspace, asked)?,
            _ if !workspace.journals[0].is_trusted() => {}
            _ if created => host.create_folder(&folders[0])?,
            _ => host.create_folder(&workspace.journals[0].folder)?,
        }

        let view = View::current(Workspace::open(host)?);
        let configured = &view.workspace;
        if (self.by.is_some() && configured.config.by.as_deref() != by)
            || zone.is_some_and(|zone| zone != configured.zone)
        {
            return Err(Error::new(
                Code::AlreadyExists,
                format!("{} exists already, with other settings", host.locate(config::FILE)),
            )
            .hint("Edit that file to change them."));
        }
        if let Some(counter) = layout::current_counter(&view).filter(|_| by.is_some()) {
            layout::begin(host, &view, &counter)?;
        }
        let of_journal = |journal: &Journal| DatedNotes {
            adopted: true,
            ..DatedNotes::in_folder(host, &journal.folder, configured.zone)
        };
        let is_other = |notes: &DatedNotes| {
            configured.journals.iter().all(|journal| {
                path::below(&journal.folder, &notes.path).is_none() && journal.folder != notes.path
            })
        };
        let journals = configured
            .trusted_journals()
            .map(of_journal)
            .filter(|notes| notes.entries + notes.undated > 0);
        Ok(Initialized {
            found: journals.chain(discovered.into_iter().filter(is_other)).collect(),
            path: configured.journals[0].folder.clone(),
            timezone: configured.zone.to_string(),
            by: configured.config.by.clone(),
            created,
            kept_reflog: keep_reflogs(host, configured),
        })
    }
}

/// Start the next partition of a counter journal
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct AdvanceRequest {}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Advanced {
    pub partition: String,
    pub path: String,
    /// Whether git ignores that path, so that it would never be committed.
    pub ignored: bool,
}

impl AdvanceRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Advanced> {
        let host = inputs.host()?;
        let view = View::current(Workspace::open(host)?);
        let mut counter = layout::current_counter(&view).ok_or_else(layout::not_counted)?;
        // The present partition must exist to count toward horizons, even if it stayed empty.
        layout::begin(host, &view, &counter)?;
        loop {
            counter.number = counter.number.checked_add(1).ok_or_else(|| {
                Error::new(Code::TooLarge, format!("there is no number after {counter}"))
            })?;
            if layout::begin(host, &view, &counter)? {
                let path = layout::counter_folder(&view, &counter);
                let ignored = host.is_ignored(&path::join(&path, MARKER));
                return Ok(Advanced { partition: counter.to_string(), path, ignored });
            }
        }
    }
}
