//! What a project can reach outside itself, and what it shares of files that git ignores.

use std::os::unix::fs::symlink;

use serde_json::json;

use crate::{
    mcp::Server,
    sandbox::{Sandbox, assert_has, column},
};

const CANARY: &str = "canary";
const READS: [&[&str]; 9] = [
    &["brief", "--hook"],
    &["next", "--all"],
    &["review", "--all"],
    &["list"],
    &["show"],
    &["search", "door"],
    &["fact", "list"],
    &["audit"],
    &["export", "--history"],
];

/// A project beside a folder with a private journal, ledger, document and settings.
fn project() -> Sandbox {
    let project = Sandbox::repository();
    let private = project.cd("../private");
    private.write(
        "entries/2026-07-20.md",
        format!("# The door {CANARY}\n\n- [ ] Change the door code {CANARY}\n"),
    );
    private.write("CLAUDE.md", format!("The door code is {CANARY}. <!-- entry:fact door -->\n"));
    private.write("settings.toml", format!("{CANARY} = 1\n"));
    private.set("door", CANARY, &[]);
    project.write("own/2026-07-19.md", "# Ours\n\nThe door is blue.\n");
    project
}

fn leaks(project: &Sandbox) -> bool {
    let answers = READS.iter().map(|read| project.run(read).to_string());
    let mut server = Server::start(project);
    let tools = ["brief", "next", "review", "show", "facts"].map(|tool| (tool, json!({})));
    let calls = tools.into_iter().chain([("search", json!({"query": "door"}))]);
    let answers = answers.chain(calls.map(|(tool, arguments)| {
        server.ask("tools/call", json!({"name": tool, "arguments": arguments})).to_string()
    }));
    let is_ours = |path: &String| path.starts_with("own/") || path.starts_with("notes/");
    let written = project.files().into_iter().filter(|path| {
        is_ours(path) && !project.path(path).is_symlink() && !path.starts_with("own/ledger/20")
    });
    answers.chain(written.map(|path| project.read(&path))).any(|text| text.contains(CANARY))
}

const OWN: &str = "receipts = true\n[[journals]]\nname = 'own'\npath = 'own'\n";

#[test]
fn no_setting_or_link_reaches_outside_until_it_is_trusted() {
    type Plant = fn(&Sandbox);
    let plants: [Plant; 4] = [
        |project| {
            _ = project.write(
                "entry.toml",
                format!("{OWN}[[journals]]\nname = 'b'\npath = '../private/entries'\n"),
            )
        },
        |project| {
            symlink("../private/entries", project.path("linked")).unwrap();
            project
                .write("entry.toml", format!("{OWN}[[journals]]\nname = 'b'\npath = 'linked'\n"));
        },
        |project| {
            symlink("../../private/entries/ledger", project.path("own/ledger")).unwrap();
            project.write("entry.toml", OWN.replace("receipts = true", ""));
        },
        |project| symlink("../private/settings.toml", project.path("entry.toml")).unwrap(),
    ];
    for (number, plant) in plants.into_iter().enumerate() {
        let project = project();
        plant(&project);
        assert!(!leaks(&project), "{number}");
        assert_has(project.run(&["next"]), "entry trust");
        assert!(leaks(&project.env("ENTRY_TRUST", "1")), "{number}");
    }
}

#[test]
fn no_argument_of_a_tool_reaches_outside() {
    let project = project();
    project.write("entry.toml", OWN);
    symlink("../../private/entries/2026-07-20.md", project.path("own/2026-07-20.md")).unwrap();
    let mut server = Server::start(&project);
    let whole = project.path("../private/entries/2026-07-20.md");
    for path in ["../private/entries/2026-07-20.md", whole.to_str().unwrap(), "own/2026-07-20.md"] {
        for tool in ["show", "next"] {
            assert!(!server.call(tool, json!({"path": path})).to_string().contains(CANARY));
        }
    }
    assert_has(server.call("show", json!({"path": "own/2026-07-19.md"})), "blue");
}

#[test]
fn a_document_outside_is_not_audited_on_the_projects_word() {
    let project = project();
    project.write("entry.toml", format!("documents = ['../private/CLAUDE.md']\n{OWN}"));
    assert_eq!(column(&project.json(&["audit"])["documents"], "path"), [""; 0]);
    assert!(!leaks(&project));
    assert_eq!(
        project.run(&["--json", "audit", "../private/CLAUDE.md", "--since", "1d"]).json()["documents"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
}

#[test]
fn consent_is_for_those_places_and_that_project_and_can_be_taken_back() {
    let project = project();
    let settings = |path| format!("[[journals]]\nname = 'b'\npath = '{path}'\n");
    project.write("entry.toml", settings("../private/entries"));
    for write in
        [&["create", "x", "-c", "y"][..], &["fact", "set", "a", "b"], &["fact", "get", "door"]]
    {
        project.error(write, 1, "untrusted");
    }
    assert_has(project.ok(&["trust"]), "private/entries");
    assert_eq!(project.fact("door", &[]).as_deref(), Some(CANARY));

    let other = project.cd("../other");
    other.write("entry.toml", settings("../private/entries"));
    assert!(!leaks(&other));
    project.write("entry.toml", settings("../private"));
    assert!(!leaks(&project));
    project.write("entry.toml", settings("../private/entries")).ok(&["trust", "--revoke"]);
    assert!(!leaks(&project));
}

#[test]
fn settings_of_the_past_need_consent_too() {
    let project = project();
    project.cd("../private").git(&["init"]);
    project.cd("../private").on(20).commit();
    project
        .write(
            "entry.toml",
            format!("{OWN}[[journals]]\nname = 'b'\npath = '../private/entries'\n"),
        )
        .on(20)
        .commit();
    project.write("entry.toml", OWN).on(22).commit();
    assert!(!project.on(23).ok(&["brief", "--known-at", "2026-07-21"]).contains(CANARY));
}

#[test]
fn nothing_that_git_would_commit_holds_text_that_it_ignores() {
    let project = Sandbox::repository();
    project.write("entry.toml", "receipts = true\n").write(".gitignore", "private-*\n");
    project
        .write("entries/2026/07/20/a.md", "Hello.\n")
        .write("entries/2026/07/20/private-b.md", CANARY);
    assert_has(project.ok(&["brief"]), CANARY);
    project.error(&["next", "--receipt", "receipt.json"], 2, "usage");
    assert_eq!(project.json(&["export", "bundle.json"])["ignored"], 1);
    project.ok(&["export", "private-bundle.json"]);
    assert_has(project.read("private-bundle.json"), CANARY);
    project.git(&["add", "--all"]);
    assert!(!project.git(&["diff", "--cached"]).contains(CANARY));
}

#[test]
fn a_bundle_holds_deleted_and_old_text_only_if_asked() {
    let project = Sandbox::repository();
    project
        .write("entries/2026-07-01.md", "Long ago.\n")
        .write("entries/2026-07-19.md", CANARY)
        .on(19)
        .commit();
    project.write("entries/2026-07-19.md", "Gone.\n").commit();
    assert!(!project.ok(&["export"]).contains(CANARY));
    let narrowed = project.ok(&["export", "--history", "--since", "2026-07-10"]);
    assert!(narrowed.contains(CANARY) && !narrowed.contains("Long ago"));
}
