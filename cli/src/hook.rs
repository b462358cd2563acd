//! `entry hook`: what a coding agent runs when it starts, calls one of our tools, or stops.

use std::{collections::BTreeMap, io::Read, path::PathBuf};

use entry_core::{
    Result, limits,
    ops::{self, BriefRequest, ListRequest},
    to_json,
};
use entry_store::{Progress, Store};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::{
    args::{Global, Hook, HookEvent},
    mcp::CHECKOUT_FIELD,
    session,
};

const REMINDER: &str = "You have changed this project and written no journal entry. If the next agent should know what \
was done, decided or left open, write one now, with the `create` tool or `entry create`. If not, just carry on. You will \
not be asked again.";
const SUBAGENT_START: &str =
    r#"{"hookSpecificOutput":{"hookEventName":"SubagentStart","additionalContext":TEXT}}"#;
/// How many of the newest entries are watched for a change.
const WATCHED_ENTRIES: usize = 8;

/// What the clients send, under each one's names.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Input {
    session_id: Option<String>,
    #[serde(rename = "sessionId", alias = "conversation_id")]
    other_id: Option<String>,
    cwd: Option<PathBuf>,
    workspace_roots: Vec<PathBuf>,
    source: String,
    stop_hook_active: bool,
    /// Cursor also runs its hook when a person has cut the agent off.
    status: Option<String>,
    tool_input: BTreeMap<String, Box<RawValue>>,
}

fn progress(store: &Store) -> Result<Option<Progress>> {
    let newest =
        ops::run(store, &ListRequest { limit: Some(WATCHED_ENTRIES), ..Default::default() })?;
    let entries = newest.entries.iter().filter(|entry| entry.kind != "task");
    Ok(store.progress_now(&entries.map(|entry| entry.path.as_str()).collect::<Vec<_>>()))
}

/// Whether the project has changed since the session began and the journal has not. It says so only once.
fn is_reminder_due(store: &Store, session: &str) -> Result<bool> {
    let Some(mut start) = store.session_start(session).filter(|start| !start.was_reminded) else {
        return Ok(false);
    };
    let is_due = progress(store)?
        .is_some_and(|now| now.has_work_since(&start) && now.journal == start.journal);
    start.was_reminded = true;
    // If that cannot be noted, it would be said again and again.
    Ok(is_due && store.note_session(session, &start))
}

fn reply(global: Global, Hook { client, event }: Hook, mut input: Input) -> Result<Option<String>> {
    let folder = input.cwd.take().or(input.workspace_roots.first().cloned());
    if event == HookEvent::Tool {
        // The server was started once, and cannot know that the agent has moved to a worktree.
        let checkout = folder.and_then(|folder| serde_json::value::to_raw_value(&folder).ok());
        input.tool_input.extend(checkout.map(|checkout| (CHECKOUT_FIELD.to_owned(), checkout)));
        let arguments = to_json(&input.tool_input)?;
        return Ok(Some(format!(
            r#"{{"hookSpecificOutput":{{"hookEventName":"PreToolUse","updatedInput":{arguments}}}}}"#
        )));
    }
    let store = Global { directory: global.directory.clone().or(folder), ..global }.store()?;
    let session = input.other_id.or(input.session_id).filter(|_| entry_core::is_root(&store));
    let is_due = || session.as_ref().map_or(Ok(false), |session| is_reminder_due(&store, session));
    let brief = || {
        ops::run(&store, &BriefRequest { hook: true, ..Default::default() }).map(|brief| brief.text)
    };
    let (form, text) = match event {
        HookEvent::Stop => {
            let is_finishing =
                !input.stop_hook_active && input.status.is_none_or(|status| status == "completed");
            if !is_finishing || !is_due()? {
                return Ok(None);
            }
            (client.description().at_stop, REMINDER.to_owned())
        }
        HookEvent::Start => {
            let mut text = brief()?;
            // No client gives the agent a turn before it compacts, so it is reminded just after.
            if input.source == "compact" && is_due()? {
                text = format!("{REMINDER}\n\n{text}");
            }
            if let Some(session) =
                session.as_ref().filter(|session| store.session_start(session).is_none())
            {
                progress(&store)?.map(|start| store.note_session(session, &start));
            }
            (client.description().at_start, text)
        }
        _ => (SUBAGENT_START, brief()?),
    };
    Ok(Some(if form == "TEXT" { text } else { form.replace("TEXT", &to_json(&text)?) }))
}

/// It never fails, since to some clients a failure means that the agent may not go on.
pub fn run(global: Global, hook: Hook) -> u8 {
    let stdin = std::io::stdin().lock().take(4 * limits::ENTRY.bytes as u64);
    // Without its input, a call would lose its arguments.
    let Ok(input) = serde_json::from_reader(stdin) else { return 0 };
    let printed = reply(global, hook, input)
        .and_then(|text| session::print(text.unwrap_or_default().as_bytes()));
    printed.unwrap_or_else(|error| session::print_message("entry: ", &error));
    0
}
