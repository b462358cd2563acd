//! Connecting a coding agent to the journal.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::skill::{SKILL, is_skill};
use crate::{
    base::{Code, Error, Result, limits, text},
    host::Host,
    journal::{Settings, keep_reflogs},
    query::Inputs,
    setup,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Client {
    Claude,
    Codex,
}

/// Give a coding agent the skill, the MCP server and, in Claude Code, the start hook
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(deny_unknown_fields)]
pub struct SetupRequest {
    /// Claude Code or Codex
    pub client: Client,
    /// Say what would change, and change nothing
    #[cfg_attr(feature = "arguments", arg(long))]
    #[serde(default)]
    pub dry_run: bool,
    /// Take out what setup puts in
    #[cfg_attr(feature = "arguments", arg(long))]
    #[serde(default)]
    pub remove: bool,
    /// Replace or remove a skill that has been edited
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
    /// A skill that has been edited, and was left alone.
    Kept,
}

type Editor = fn(&str, Option<&str>) -> Result<String>;

fn skill(_: &str, program: Option<&str>) -> Result<String> {
    Ok(program.map_or("", |_| SKILL).to_owned())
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
        let files: &[(&str, &str, Editor)] = match self.client {
            Client::Claude => &[
                (".claude/skills/entry/SKILL.md", "skill", skill),
                (".mcp.json", "MCP server", setup::mcp_json),
                (".claude/settings.json", "start hook", setup::start_hook),
            ],
            Client::Codex => &[
                (".agents/skills/entry/SKILL.md", "skill", skill),
                (".codex/config.toml", "MCP server", setup::codex_toml),
            ],
        };
        let program = (!self.remove).then(|| self.program.as_deref().unwrap_or("entry"));

        // Every file is worked out before any is written, so that one bad file leaves all alone.
        let mut planned = Vec::new();
        for &(path, purpose, edit) in files {
            let refuse = |error: Error| {
                Error::invalid_input(format!("cannot edit {}: {error}", host.locate(path)))
                    .hint("Mend that file and try again; nothing was changed.")
            };
            let old = read_inside(host, path)?.map(text::decode).transpose().map_err(refuse)?;
            let new = edit(old.as_deref().unwrap_or_default(), program).map_err(refuse)?;
            let outcome = match &old {
                Some(old) if purpose == "skill" && !is_skill(old) && !self.force => Outcome::Kept,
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
