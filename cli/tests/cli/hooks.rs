//! `entry hook`. `tests/agents` runs it from the real clients.

use serde_json::{Value, json};

use crate::{
    mcp::Server,
    sandbox::{Sandbox, assert_has},
};

fn hook(project: &Sandbox, event: &str, mut input: Value) -> String {
    input["session_id"] = input.get("session_id").cloned().unwrap_or("one".into());
    project.pipe(input.to_string(), &["hook", "claude", event]).exits(0).stdout
}

fn started() -> Sandbox {
    let project = Sandbox::repository();
    project.write("entries/2026/07/19/a.md", "# Earlier\n").commit();
    project.write("dirty.rs", "from before");
    assert_has(hook(&project, "start", json!({})), "Earlier");
    project
}

#[test]
fn an_agent_that_changed_the_project_and_wrote_nothing_is_reminded_once() {
    let project = started();
    project.ok(&["fact", "set", "a", "b"]);
    assert_eq!(hook(&project, "stop", json!({})), "");
    project.write("new.rs", "work");
    assert_eq!(hook(&project, "stop", json!({"stop_hook_active": true})), "");
    assert_eq!(hook(&project, "stop", json!({"session_id": "unknown"})), "");
    assert_has(hook(&project, "stop", json!({})), r#""decision":"block""#);
    project.write("more.rs", "work");
    hook(&project, "start", json!({"source": "resume"}));
    assert_eq!(hook(&project, "stop", json!({})), "");
}

#[test]
fn a_commit_is_work_and_an_entry_ends_the_matter() {
    let (silent, diligent) = (started(), started());
    for project in [&silent, &diligent] {
        project.commit();
    }
    diligent.ok(&["create", "Did it", "-c", "Done."]);
    assert_has(hook(&silent, "start", json!({"source": "compact"})), "written no journal entry");
    assert_eq!([hook(&silent, "stop", json!({})), hook(&diligent, "stop", json!({}))], ["", ""]);
}

#[test]
fn it_never_fails() {
    let project = Sandbox::with(&[("entry.toml", "not toml")]);
    assert_eq!(hook(&project, "start", json!({})), "");
    assert_eq!(hook(&project, "stop", json!({"cwd": "/no/such/folder"})), "");
    assert_eq!(project.pipe("{", &["hook", "claude", "tool"]).exits(0).stdout, "");
}

#[test]
fn a_call_goes_to_the_agents_worktree_and_to_no_other_repository() {
    let (project, stranger) = (started(), started());
    project.git(&["worktree", "add", "-q", "../side"]);
    let mut server = Server::start(&project);
    for (folder, name) in [(project.path("../side"), "side"), (stranger.path(""), "stray")] {
        let reply = hook(
            &project,
            "tool",
            json!({"cwd": folder, "tool_input": {"name": name, "content": "Text"}}),
        );
        server.call(
            "create",
            serde_json::from_str::<Value>(&reply).unwrap()["hookSpecificOutput"]["updatedInput"]
                .take(),
        );
    }
    assert!(project.path("../side/entries/2026/07/20/side.md").exists());
    assert!(project.path("entries/2026/07/20/stray.md").exists());
}
