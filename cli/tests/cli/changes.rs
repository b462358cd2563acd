//! `entry changes`: what became known since a time.

use std::fs;

use crate::sandbox::{FINISHED, PLAN, Sandbox, TASK, column};

#[test]
fn entries_facts_and_closed_follow_ups() {
    let project = Sandbox::repository();
    project.write(
        "entries/2026/07/17/plan.md",
        format!("# Plan\n\n{PLAN}- Renew the domain\n- Archive the wiki\n"),
    );
    project
        .write("entries/2026/07/16/edited.md", "# Edited\n")
        .write("entries/2026/07/15/gone.md", "# Gone\n");
    project.on(17).set("risk", "low", &[]);
    project.on(17).ok(&["done", &project.id_of("Archive the wiki")]);
    project.on(17).commit();

    fs::remove_file(project.path("entries/2026/07/15/gone.md")).unwrap();
    project.write("entries/2026/07/16/edited.md", "# Edited\n\nMore.\n");
    project.write("entries/2026/07/10/backdated.md", "# Backdated\n");
    project.on(19).set("risk", "high", &["--from", "2026-07-17 12:00"]);
    project.on(19).ok(&["drop", &project.id_of("Renew the domain")]);
    project.on(19).commit();
    project.write("entries/2026/07/20/uncommitted.md", format!("# Billing\n\n{FINISHED}"));

    let since = ["changes", "--since", "2026-07-18"];
    let changes = project.json(&since);
    assert_eq!(column(&changes["entries"], "change"), ["added", "edited", "backdated", "removed"]);
    assert_eq!(column(&changes["facts"], "correction"), ["true"]);
    assert_eq!(column(&changes["closed"], "text"), ["Renew the domain", TASK]);
    let earlier = project.json(&[&since[..], &["--known-at", "2026-07-19"]].concat());
    assert_eq!(column(&earlier["closed"], "text"), ["Renew the domain"]);
    insta::assert_snapshot!(project.run(&since));
}

#[test]
fn nothing_changed_is_an_empty_answer_whatever_the_line_ends() {
    let (project, path) = (Sandbox::repository(), "entries/2026/07/17/plan.md");
    project.write(path, PLAN).on(17).commit();
    let changes =
        project.write(path, PLAN.replace('\n', "\r\n")).json(&["changes", "--since", "2d"]);
    for list in ["entries", "facts", "closed"] {
        assert_eq!(changes[list].to_string(), "[]");
    }
}

#[test]
fn outside_git_new_entries_are_told_by_their_dates() {
    let project = Sandbox::with(&[("memory/2026-07-01.md", ""), ("memory/2026-07-19.md", "")]);
    let changes = project.json(&["changes", "--since", "2026-07-18"]);
    assert_eq!(column(&changes["entries"], "path"), ["memory/2026-07-19.md"]);
    assert_eq!(changes["from_history"], false);
}
