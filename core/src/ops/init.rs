//! Starting a journal, and starting its next counter partition.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Code, Error, Result, path},
    journal::{DEFAULT_FOLDER, View, Workspace, config, layout},
    query::Inputs,
    time::{Counter, MARKER, Zone},
};

/// Start a journal, or adopt the one that the project has
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct InitRequest {
    /// File entries by a counter, such as `iteration` or `build`, in place of the day
    #[cfg_attr(feature = "arguments", arg(long, value_name = "COUNTER"))]
    pub by: Option<String>,
    /// The zone in which the journal's days begin (default: the machine's)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "ZONE"))]
    pub timezone: Option<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Initialized {
    /// The journal's folder.
    pub path: String,
    pub timezone: String,
    pub by: Option<String>,
    /// False if `entry.toml` was there already.
    pub created: bool,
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
        let folder = &workspace.journals[0].folder;
        let mut settings = format!("timezone = \"{}\"\n", zone.unwrap_or(workspace.zone));
        if let Some(by) = by {
            settings += &format!("by = \"{by}\"\n");
        }
        if folder != DEFAULT_FOLDER {
            settings += &format!("\n[[journals]]\nname = \"{folder}\"\npath = \"{folder}\"\n");
        }
        host.create_folder(folder)?;
        let created = host.create(config::FILE, settings.as_bytes())?;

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
        Ok(Initialized {
            path: folder.clone(),
            timezone: configured.zone.to_string(),
            by: configured.config.by.clone(),
            created,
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
