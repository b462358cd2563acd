//! Installing the skill that teaches an agent to use the journal.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    base::{Code, Error, Result, limits, path, text},
    query::Inputs,
};

pub(super) const SKILL: &str = include_str!("../../assets/claude/skills/entry/SKILL.md");

pub(super) fn is_skill(text: &str) -> bool {
    text::normalize_lines(text) == SKILL
}

/// Install the skill that teaches an agent to use entry
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct InstallSkillRequest {
    /// The folder of skills (default: .claude/skills)
    #[cfg_attr(feature = "arguments", arg(long, value_name = "DIR"))]
    pub skill_dir: Option<String>,
    /// Replace a skill that has been edited
    #[cfg_attr(feature = "arguments", arg(long))]
    pub force: bool,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct InstalledSkill {
    pub path: String,
    /// False if the same skill was there already.
    pub changed: bool,
}

impl InstallSkillRequest {
    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<InstalledSkill> {
        let host = inputs.host()?;
        let folder = path::clean(self.skill_dir.as_deref().unwrap_or(".claude/skills"));
        let path = path::join(
            &folder,
            if path::file_name(&folder) == "entry" { "SKILL.md" } else { "entry/SKILL.md" },
        );
        let present = host.read(&path, limits::ENTRY)?;
        let changed =
            present.as_ref().is_none_or(|bytes| !is_skill(&String::from_utf8_lossy(bytes)));
        if changed && present.is_some() && !self.force {
            return Err(Error::new(
                Code::AlreadyExists,
                format!(
                    "{} differs from this version's skill and was left alone",
                    host.locate(&path)
                ),
            )
            .hint("Pass --force to replace it."));
        }
        if changed {
            host.replace(&path, SKILL.as_bytes())?;
        }
        Ok(InstalledSkill { path, changed })
    }
}
