//! Connecting a coding agent to the journal.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::skill::{SKILL, is_skill};
use crate::{
    base::{Code, Error, Result, limits, text, to_json},
    host::Host,
    journal::{Settings, keep_reflogs},
    query::Inputs,
    setup::{self, Content},
};

pub use crate::setup::Client;

/// Give coding agents the skill, the MCP server and the hooks
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct SetupRequest {
    /// Which (default: those that the project uses)
    #[serde(default)]
    pub client: Option<Client>,
    /// Say what would change, and change nothing
    #[cfg_attr(feature = "arguments", arg(long))]
    #[serde(default)]
    pub dry_run: bool,
    /// Take out what setup puts in
    #[cfg_attr(feature = "arguments", arg(long))]
    #[serde(default)]
    pub remove: bool,
    /// Replace or remove a skill or plugin that has been edited
    #[cfg_attr(feature = "arguments", arg(long))]
    #[serde(default)]
    pub force: bool,
    /// The program for the agent to run (default: `entry`, from its PATH)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "PATH"))]
    pub program: Option<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct SetUp {
    pub dry_run: bool,
    pub files: Vec<SetupFile>,
    /// Whether it has told git never to expire this repository's reflog, on which `known_at` rests.
    pub kept_reflog: bool,
    /// What the user must still allow in each client.
    pub approvals: Vec<String>,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct SetupFile {
    pub path: String,
    /// What it holds for the agent.
    pub purpose: String,
    pub outcome: Outcome,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Created,
    Updated,
    Removed,
    Unchanged,
    /// A skill or plugin that has been edited, and was left alone.
    Kept,
}

/// Those of which the project has a sign.
fn in_use(host: &dyn Host) -> Vec<Client> {
    let is_there = |sign: &&str| host.has_folder(sign) || host.has_file(sign).unwrap_or(false);
    Client::ALL
        .into_iter()
        .filter(|client| client.description().signs.iter().any(is_there))
        .collect()
}

/// A file's new text, which is empty if nothing is left of it.
fn edited(content: Content, old: &str, program: Option<&str>) -> Result<String> {
    match (content, program) {
        (Content::Json(templates), _) => setup::merged(old, templates, program),
        (Content::CodexToml, _) => setup::codex_toml(old, program),
        (_, None) => Ok(String::new()),
        (Content::Skill, _) => Ok(SKILL.to_owned()),
        (Content::Script(script), Some(program)) => {
            Ok(script.replacen("\"entry\"", &to_json(&program)?, 1))
        }
    }
}

/// For a file that is all ours, whether someone has changed it.
fn is_edited(content: Content, old: &str) -> bool {
    let fixed_lines = |text| str::lines(text).filter(|line| !line.starts_with("const program = "));
    match content {
        Content::Skill => !is_skill(old),
        Content::Script(script) => !fixed_lines(old).eq(fixed_lines(script)),
        Content::Json(_) | Content::CodexToml => false,
    }
}

impl SetupRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<SetUp> {
        let host = inputs.host()?;
        if host.environment().bare {
            return Err(Error::new(
                Code::Usage,
                "an agent is set up in a project, not in a bare journal",
            )
            .hint("Leave out --journal."));
        }
        let clients = self.client.map_or_else(|| in_use(host), |client| vec![client]);
        if clients.is_empty() {
            return Err(Error::new(Code::NotFound, "the project shows no sign of a coding agent")
                .hint(
                    "Name one: entry setup claude, codex, gemini, copilot, opencode or cursor.",
                ));
        }
        let mut files: Vec<_> =
            clients.iter().flat_map(|client| client.description().files).collect();
        // Clients share some files, which stay while one that is not being removed has hooks.
        let is_hooked = |client: &Client| {
            let has_hooks = |(path, ..): &(&str, _, _)| {
                read_inside(host, path).ok().flatten().is_some_and(|bytes| {
                    let text = String::from_utf8_lossy(&bytes);
                    text.contains(" hook ") && text.contains("entry") || text.contains("\"hook\"")
                })
            };
            self.remove
                && !clients.contains(client)
                && client
                    .description()
                    .files
                    .iter()
                    .filter(|file| file.1.contains("hooks"))
                    .any(has_hooks)
        };
        let others: Vec<_> = Client::ALL
            .into_iter()
            .filter(is_hooked)
            .flat_map(|client| client.description().files)
            .collect();
        let mut paths: Vec<&str> = others.iter().map(|(path, ..)| *path).collect();
        files.retain(|(path, ..)| {
            !paths.contains(path) && {
                paths.push(path);
                true
            }
        });
        let program = (!self.remove).then(|| self.program.as_deref().unwrap_or("entry"));

        // Every file is worked out before any is written, so that one bad file leaves all alone.
        let mut planned = Vec::new();
        for &(path, purpose, content) in files {
            let refuse = |error: Error| {
                Error::invalid_input(format!("cannot edit {}: {error}", host.locate(path)))
                    .hint("Mend that file and try again; nothing was changed.")
            };
            let old = read_inside(host, path)?.map(text::decode).transpose().map_err(refuse)?;
            let new =
                edited(content, old.as_deref().unwrap_or_default(), program).map_err(refuse)?;
            let outcome = match &old {
                Some(old) if is_edited(content, old) && !self.force => Outcome::Kept,
                Some(old) if *old == new || (is_skill(old) && !self.remove) => Outcome::Unchanged,
                Some(_) if new.is_empty() => Outcome::Removed,
                Some(_) => Outcome::Updated,
                None if new.is_empty() => Outcome::Unchanged,
                None => Outcome::Created,
            };
            planned.push((
                SetupFile { path: path.to_owned(), purpose: purpose.to_owned(), outcome },
                new,
            ));
        }
        for (file, content) in planned.iter().filter(|_| !self.dry_run) {
            match file.outcome {
                Outcome::Created | Outcome::Updated => {
                    host.replace(&file.path, content.as_bytes())?
                }
                Outcome::Removed => host.remove(&file.path)?,
                Outcome::Unchanged | Outcome::Kept => {}
            }
        }
        Ok(SetUp {
            dry_run: self.dry_run,
            approvals: clients
                .iter()
                .filter(|_| !self.remove)
                .flat_map(|client| client.description().approvals)
                .map(|text| (*text).to_owned())
                .collect(),
            kept_reflog: !self.dry_run
                && !self.remove
                && Settings::read(host, host).is_ok_and(|settings| keep_reflogs(host, &settings)),
            files: planned.into_iter().map(|(file, _)| file).collect(),
        })
    }
}

/// An agent's settings, unless a link in the project would have them read and written elsewhere.
fn read_inside(host: &dyn Host, path: &str) -> Result<Option<Vec<u8>>> {
    if host.needs_trust(path) {
        let message = format!(
            "{} is or lies in a link that leads out of the project, so nothing was written",
            host.locate(path)
        );
        return Err(Error::new(Code::Untrusted, message)
            .hint("If that is meant, run it with ENTRY_TRUST=1."));
    }
    host.read(path, limits::ENTRY)
}
