//! Adding `entry` to a coding agent's settings, and taking it out again.
//!
//! Each function takes a file's text and gives the new text, or why the file cannot be edited.

mod json_text;

use self::json_text::Node;
use crate::Json;

pub(crate) type Edit = Result<String, String>;

const SERVER: &str = "entry";
const TOML_HEADER: &str = "[mcp_servers.entry]";

fn parse(text: &str) -> Result<Node<'_>, String> {
    let root = Node::root(text).map_err(|cause| format!("it is not valid JSON: {cause}"))?;
    if root.text.starts_with('{') { Ok(root) } else { Err("it is not a JSON object".into()) }
}

fn or_empty(text: &str) -> &str {
    if text.trim_start_matches('\u{feff}').trim().is_empty() { "{}\n" } else { text }
}

/// Adds a child to the object or array at a path of members, making those that are missing.
fn add(text: &str, path: &[(&str, &str)], child: &str) -> Edit {
    let mut node = parse(text)?;
    for (name, empty) in path {
        match node.member(name) {
            Some(inner) if inner.text.starts_with(&empty[..1]) => node = inner,
            Some(_) => {
                return Err(format!(
                    "its `{name}` is not {}",
                    if *empty == "[]" { "an array" } else { "an object" }
                ));
            }
            None => return add(&node.with_child(&format!("\"{name}\": {empty}")), path, child),
        }
    }
    Ok(node.with_child(child))
}

/// Removes the last node of a chain from the root, and each before it that would be left empty.
fn remove(chain: &[Node]) -> String {
    let has_others = |pair: &&[Node]| {
        pair[0].children().iter().any(|(name, other)| !other.is(pair[1]) && name != "matcher")
    };
    chain.windows(2).rfind(has_others).map_or_else(String::new, |pair| pair[0].without(pair[1]))
}

fn server(root: Node<'_>) -> Option<[Node<'_>; 3]> {
    let servers = root.member("mcpServers")?;
    Some([root, servers, servers.member(SERVER)?])
}

/// Claude Code's `.mcp.json`.
pub(crate) fn mcp_json(text: &str, program: Option<&str>) -> Edit {
    Ok(match (server(parse(or_empty(text))?), program) {
        (None, Some(program)) => {
            let server = format!(
                "\"{SERVER}\": {{\n\t\"command\": {},\n\t\"args\": [\"mcp\"]\n}}",
                Json::text(program).source()
            );
            add(or_empty(text), &[("mcpServers", "{}")], &server)?
        }
        (Some(chain), None) => remove(&chain),
        _ => text.to_owned(),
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

fn hook(root: Node<'_>) -> Option<[Node<'_>; 6]> {
    let events = root.member("hooks")?;
    let groups = events.member("SessionStart")?;
    groups.children().into_iter().find_map(|(_, group)| {
        let hooks = group.member("hooks")?;
        let runs_brief = |hook: &Node| {
            hook.member("command")
                .is_some_and(|command| is_brief(&Json::stored(command.text).plain()))
        };
        Some([
            root,
            events,
            groups,
            group,
            hooks,
            hooks.children().into_iter().map(|(_, hook)| hook).find(runs_brief)?,
        ])
    })
}

/// Claude Code's `.claude/settings.json`.
pub(crate) fn start_hook(text: &str, program: Option<&str>) -> Edit {
    Ok(match (hook(parse(or_empty(text))?), program) {
        (None, Some(program)) => {
            let is_plain = program.chars().all(|c| c.is_alphanumeric() || "/._-".contains(c));
            let program = if is_plain {
                program.to_owned()
            } else {
                format!("'{}'", program.replace('\'', r"'\''"))
            };
            let command = Json::text(&format!("{program} brief"));
            let hook = format!(
                "{{ \"type\": \"command\", \"command\": {}, \"timeout\": 10 }}",
                command.source()
            );
            let group = format!(
                "{{\n\t\"matcher\": \"startup|resume|clear|compact\",\n\t\"hooks\": [{hook}]\n}}"
            );
            add(or_empty(text), &[("hooks", "{}"), ("SessionStart", "[]")], &group)?
        }
        (Some(chain), None) => start_hook(&remove(&chain), None)?,
        _ => text.to_owned(),
    })
}

/// Codex's `.codex/config.toml`.
pub(crate) fn codex_toml(text: &str, program: Option<&str>) -> Edit {
    let has_server = |text: &str| {
        let settings = toml::de::DeTable::parse(text.trim_start_matches('\u{feff}'))
            .map_err(|cause| format!("it is not valid TOML: {}", cause.message()))?;
        Ok::<_, String>(
            settings
                .get_ref()
                .get("mcp_servers")
                .is_some_and(|servers| servers.get_ref().get(SERVER).is_some()),
        )
    };
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let edited = match (has_server(text)?, program) {
        (false, Some(program)) => {
            let gap = newline.repeat(if text.is_empty() {
                0
            } else {
                1 + usize::from(!text.ends_with('\n'))
            });
            format!(
                "{text}{gap}{TOML_HEADER}{newline}command = {}{newline}args = [\"mcp\"]{newline}",
                Json::text(program).source()
            )
        }
        (true, None) => without_table(text),
        _ => return Ok(text.to_owned()),
    };
    if has_server(&edited) == Ok(program.is_some()) {
        Ok(edited)
    } else {
        Err("its `mcp_servers` are written inline, which has to be edited by hand".into())
    }
}

/// The text without our table and its subtables. Comments stay, since they may be about what follows.
fn without_table(text: &str) -> String {
    let mut kept: Vec<&str> = Vec::new();
    let mut is_ours = false;
    for line in text.split_inclusive('\n') {
        let content = line.trim().trim_start_matches('\u{feff}');
        if content.starts_with('[') {
            is_ours = content.starts_with(TOML_HEADER)
                || content.starts_with(&TOML_HEADER.replace(']', "."));
            kept.pop_if(|blank| is_ours && blank.trim().is_empty());
        }
        if !is_ours || content.is_empty() || content.starts_with('#') {
            kept.push(line);
        }
    }
    kept.concat()
}
