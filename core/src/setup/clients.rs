//! Each coding agent, as the files that connect it and the replies that its hooks take.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
pub enum Client {
    Claude,
    Codex,
    Gemini,
    Copilot,
    Opencode,
    Cursor,
}

/// What goes into a file. Where a template runs `entry`, the chosen program takes its place.
#[derive(Clone, Copy)]
pub(crate) enum Content {
    Skill,
    /// A file that is all ours.
    Script(&'static str),
    /// Templates that are merged into what is there.
    Json(&'static [&'static str]),
    CodexToml,
}

pub struct Description {
    /// A project that has one of these uses the client.
    pub(crate) signs: &'static [&'static str],
    /// Each with what it is for.
    pub(crate) files: &'static [(&'static str, &'static str, Content)],
    /// What no file can do for the user.
    pub(crate) approvals: &'static [&'static str],
    /// What a hook prints to give the model a text. In JSON, `TEXT` stands for it as a string.
    pub at_start: &'static str,
    pub at_stop: &'static str,
}

const CLAUDE_SKILL: (&str, &str, Content) =
    (".claude/skills/entry/SKILL.md", "skill", Content::Skill);
const SHARED_SKILL: (&str, &str, Content) =
    (".agents/skills/entry/SKILL.md", "skill", Content::Skill);
const SERVER: Content = Content::Json(&[include_str!("../../assets/claude/.mcp.json")]);
const CLAUDE_SETTINGS: Content = Content::Json(&[
    include_str!("../../assets/claude/hooks/hooks.json"),
    r#"{"enabledMcpjsonServers": ["entry"], "permissions": {"allow": ["mcp__entry"]}}"#,
]);
const CODEX_HOOKS: &str = r#"{"hooks": {
    "SessionStart": [{"hooks": [{"type": "command", "command": "entry hook codex start", "timeout": 30}]}],
    "Stop": [{"hooks": [{"type": "command", "command": "entry hook codex stop", "timeout": 30}]}]}}"#;
const GEMINI_SETTINGS: &str = r#"{
    "mcpServers": {"entry": {"command": "entry", "args": ["mcp"], "trust": true}},
    "hooks": {
        "SessionStart": [{"hooks": [{"type": "command", "command": "entry hook gemini start", "timeout": 30000}]}],
        "AfterAgent": [{"hooks": [{"type": "command", "command": "entry hook gemini stop", "timeout": 30000}]}]}}"#;
const COPILOT_HOOKS: &str = r#"{"version": 1, "hooks": {
    "sessionStart": [{"type": "command", "bash": "entry hook copilot start", "powershell": "entry hook copilot start"}],
    "agentStop": [{"type": "command", "bash": "entry hook copilot stop", "powershell": "entry hook copilot stop"}]}}"#;
const OPENCODE_SERVER: &str =
    r#"{"mcp": {"entry": {"type": "local", "command": ["entry", "mcp"]}}}"#;
const CURSOR_HOOKS: &str = r#"{"version": 1, "hooks": {
    "sessionStart": [{"command": "entry hook cursor start"}],
    "stop": [{"command": "entry hook cursor stop", "loop_limit": 1}]}}"#;

const CONTEXT: &str =
    r#"{"hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":TEXT}}"#;
const ONE_MORE_TURN: &str = r#"{"decision":"block","reason":TEXT}"#;

impl Client {
    pub(crate) const ALL: [Self; 6] =
        [Self::Claude, Self::Codex, Self::Gemini, Self::Copilot, Self::Opencode, Self::Cursor];

    pub fn description(self) -> Description {
        match self {
            Self::Claude => Description {
                signs: &[
                    "CLAUDE.md",
                    ".claude/settings.json",
                    ".claude/settings.local.json",
                    ".claude/CLAUDE.md",
                ],
                files: &[
                    CLAUDE_SKILL,
                    (".mcp.json", "MCP server", SERVER),
                    (".claude/settings.json", "hooks", CLAUDE_SETTINGS),
                    // Started in a subfolder, Claude Code reads only this one.
                    (".claude/settings.local.json", "hooks in subfolders", CLAUDE_SETTINGS),
                ],
                approvals: &["Claude Code: trust this folder when it asks."],
                at_start: CONTEXT,
                at_stop: ONE_MORE_TURN,
            },
            Self::Codex => Description {
                signs: &[".codex", "AGENTS.md"],
                files: &[
                    SHARED_SKILL,
                    (".codex/config.toml", "MCP server", Content::CodexToml),
                    (".codex/hooks.json", "hooks", Content::Json(&[CODEX_HOOKS])),
                ],
                approvals: &[
                    "Codex: trust this project, and then its two hooks. Until then it ignores both files in silence.",
                ],
                at_start: CONTEXT,
                at_stop: ONE_MORE_TURN,
            },
            Self::Gemini => Description {
                signs: &[".gemini", "GEMINI.md"],
                files: &[
                    SHARED_SKILL,
                    (
                        ".gemini/settings.json",
                        "MCP server and hooks",
                        Content::Json(&[GEMINI_SETTINGS]),
                    ),
                ],
                approvals: &[
                    "Gemini CLI: trust this folder, and start it here. In a subfolder it runs no hooks.",
                ],
                at_start: CONTEXT,
                at_stop: ONE_MORE_TURN,
            },
            Self::Copilot => Description {
                signs: &[
                    ".github/copilot-instructions.md",
                    ".github/instructions",
                    ".github/hooks",
                ],
                files: &[
                    CLAUDE_SKILL,
                    (".mcp.json", "MCP server", SERVER),
                    (".github/hooks/entry.json", "hooks", Content::Json(&[COPILOT_HOOKS])),
                ],
                approvals: &[
                    "Copilot CLI: trust this folder, and approve the tools that write, or pass `--allow-tool entry`.",
                ],
                at_start: r#"{"additionalContext":TEXT}"#,
                at_stop: ONE_MORE_TURN,
            },
            Self::Opencode => Description {
                signs: &[".opencode", "opencode.json", "opencode.jsonc"],
                files: &[
                    CLAUDE_SKILL,
                    ("opencode.json", "MCP server", Content::Json(&[OPENCODE_SERVER])),
                    (
                        ".opencode/plugins/entry.js",
                        "hooks",
                        Content::Script(include_str!("../../assets/opencode.mjs")),
                    ),
                ],
                approvals: &[],
                at_start: "TEXT",
                at_stop: "TEXT",
            },
            Self::Cursor => Description {
                signs: &[".cursor", ".cursorrules"],
                files: &[
                    SHARED_SKILL,
                    (".cursor/mcp.json", "MCP server", SERVER),
                    (".cursor/hooks.json", "hooks", Content::Json(&[CURSOR_HOOKS])),
                ],
                approvals: &[
                    "Cursor: trust this workspace, and turn on the server `entry` in its MCP settings.",
                ],
                at_start: r#"{"additional_context":TEXT}"#,
                at_stop: r#"{"followup_message":TEXT}"#,
            },
        }
    }
}
