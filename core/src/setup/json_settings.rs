//! Claude Code's JSON files, edited so that the rest of each keeps its formatting.

use jsonc_parser::{
    ParseOptions,
    cst::{CstNode, CstObject, CstRootNode},
    json,
};
use serde::de::IgnoredAny;

use super::SERVER;
use crate::base::{Error, Result, without_bom};

/// `change` says whether it has changed anything.
fn edit(text: &str, change: impl FnOnce(&CstObject) -> Result<bool>) -> Result<String> {
    let (bom, body) = text.split_at(text.len() - without_bom(text.as_bytes()).len());
    let body = if body.trim().is_empty() { "{}\n" } else { body };
    let invalid = |cause: &dyn std::error::Error| {
        Error::invalid_input(format!("it is not valid JSON: {cause}"))
    };
    // The editor would take comments and stray commas, which the agent refuses.
    serde_json::from_str::<IgnoredAny>(body).map_err(|cause| invalid(&cause))?;
    let document =
        CstRootNode::parse(body, &ParseOptions::default()).map_err(|cause| invalid(&cause))?;
    let root =
        document.object_value().ok_or_else(|| Error::invalid_input("it is not a JSON object"))?;
    Ok(match change(&root)? {
        false => text.to_owned(),
        true if root.properties().is_empty() => String::new(),
        true => format!("{bom}{document}"),
    })
}

fn wrong_type(name: &str, wanted: &str) -> Error {
    Error::invalid_input(format!("its `{name}` is not {wanted}"))
}

/// Removes a member or an item, and with it whatever holds nothing else.
fn remove(node: CstNode) {
    let is_needed = |other: &CstNode| {
        other
            .as_object_prop()
            .is_none_or(|member| member.decoded_name().as_deref() != Some("matcher"))
    };
    let holds_others = |parent: &CstNode| {
        parent.as_object_prop().is_none()
            && parent
                .children_exclude_trivia_and_tokens()
                .iter()
                .filter(|child| is_needed(child))
                .count()
                > 1
    };
    match node.parent().map(CstNode::from) {
        Some(parent)
            if !holds_others(&parent) && parent.parent().is_some_and(|above| !above.is_root()) =>
        {
            remove(parent)
        }
        _ => node.remove(),
    }
}

/// `.mcp.json`.
pub(crate) fn mcp_json(text: &str, program: Option<&str>) -> Result<String> {
    edit(text, |root| {
        match (root.object_value("mcpServers").and_then(|servers| servers.get(SERVER)), program) {
            (None, Some(program)) => {
                let servers = root.object_value_or_create("mcpServers");
                servers
                    .ok_or_else(|| wrong_type("mcpServers", "an object"))?
                    .append(SERVER, json!({"command": program, "args": ["mcp"]}));
            }
            (Some(server), None) => remove(server.into()),
            _ => return Ok(false),
        }
        Ok(true)
    })
}

/// Whether a shell command does nothing but run `entry brief`, by whatever path or launcher.
fn is_brief(command: &str) -> bool {
    let words: Vec<&str> =
        command.split_whitespace().map(|word| word.trim_matches(['"', '\''])).collect();
    let is_entry =
        |word: &str| matches!(word.rsplit(['/', '\\']).next(), Some("entry" | "entry.exe"));
    !command.contains(['&', ';', '|'])
        && words.windows(2).any(|pair| is_entry(pair[0]) && pair[1] == "brief")
}

fn brief_hooks(root: &CstObject) -> Vec<CstNode> {
    let groups = root.object_value("hooks").and_then(|events| events.array_value("SessionStart"));
    let hooks_of = |group: CstNode| Some(group.as_object()?.array_value("hooks")?.elements());
    let command_of = |hook: &CstNode| {
        hook.as_object()?.get("command")?.value()?.as_string_lit()?.decoded_value().ok()
    };
    let hooks = groups.iter().flat_map(|groups| groups.elements()).filter_map(hooks_of).flatten();
    hooks.filter(|hook| command_of(hook).is_some_and(|command| is_brief(&command))).collect()
}

/// `.claude/settings.json`.
pub(crate) fn start_hook(text: &str, program: Option<&str>) -> Result<String> {
    edit(text, |root| {
        match (&brief_hooks(root)[..], program) {
            ([], Some(program)) => {
                let command = format!("{} brief", shell_words::quote(program));
                let events = root
                    .object_value_or_create("hooks")
                    .ok_or_else(|| wrong_type("hooks", "an object"))?;
                let groups = events
                    .array_value_or_create("SessionStart")
                    .ok_or_else(|| wrong_type("SessionStart", "an array"))?;
                groups.append(json!({
                    "matcher": "startup|resume|clear|compact",
                    "hooks": [{"type": "command", "command": command, "timeout": 10}]
                }));
            }
            (hooks @ [_, ..], None) => hooks.iter().cloned().for_each(remove),
            _ => return Ok(false),
        }
        Ok(true)
    })
}
