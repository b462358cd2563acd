//! Codex's `.codex/config.toml`, edited so that the rest of it keeps its formatting.

use toml_edit::{Array, DocumentMut, Item, Table, TomlError, value};

use super::SERVER;
use crate::base::{Error, Result, text, without_bom};

const SERVERS: &str = "mcp_servers";

pub(crate) fn codex_toml(text: &str, program: Option<&str>) -> Result<String> {
    let (bom, body) = text.split_at(text.len() - without_bom(text.as_bytes()).len());
    let mut document: DocumentMut = body.parse().map_err(|cause: TomlError| {
        Error::invalid_input(format!("it is not valid TOML: {}", cause.message()))
    })?;
    let mut no_servers = Table::new();
    no_servers.set_implicit(true);
    let servers = document.entry(SERVERS).or_insert(no_servers.into()).as_table_like_mut();
    let servers =
        servers.ok_or_else(|| Error::invalid_input(format!("its `{SERVERS}` is not a table")))?;
    let mut comments = String::new();
    match (servers.contains_key(SERVER), program) {
        (false, Some(program)) => {
            let server = [("command", value(program)), ("args", value(Array::from_iter(["mcp"])))];
            servers.insert(SERVER, Item::Table(Table::from_iter(server)));
        }
        (true, None) => {
            // The comments above the table may be about anything, so they stay.
            let above = |server: Item| {
                Some(server.as_table()?.decor().prefix()?.as_str()?.trim_end().to_owned())
            };
            comments.extend(
                servers
                    .remove(SERVER)
                    .and_then(above)
                    .filter(|above| !above.is_empty())
                    .map(|above| above + "\n"),
            );
        }
        _ => return Ok(text.to_owned()),
    }
    // The editor writes every line ending as `\n`.
    let edited = format!("{document}{comments}");
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    Ok([bom, &text::normalize_lines(&edited).replace('\n', newline)].concat())
}
