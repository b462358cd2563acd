//! Writers that wait for each other, and that may not write to `.git`.

use std::{fs, os::unix::process::CommandExt, process::Command};

use crate::sandbox::{PLAN, Sandbox, assert_has, column};

#[test]
fn behind_a_stuck_writer_a_command_says_for_whom_it_waits_and_gives_up() {
    let project = Sandbox::repository();
    project.write(".git/entry.lock", "process 7 of ada");
    let lock = fs::File::open(project.path(".git/entry.lock")).unwrap();
    lock.lock().unwrap();
    let commands = [&["fact", "set", "a", "1"][..], &["fact", "list", "--known-at", "1h"]];
    for run in project.race(commands.into_iter().map(|command| project.command(command))) {
        let said = run.exits(1).stderr;
        assert_has(&said, "warning: waiting for process 7 of ada");
        assert_has(&said, "error: gave up after 10 s");
    }
    lock.unlock().unwrap();
    assert!(project.facts().is_empty());
}

#[test]
fn with_a_read_only_git_folder_worktrees_still_exclude_each_other() {
    let project = Sandbox::repository();
    project.write("entries/2026/07/20/plan.md", PLAN).on(1).commit();
    project.on(1).git(&["worktree", "add", "../tree"]);
    let shell = |script: &str| {
        assert!(
            project
                .program("sh")
                .args(["-c", script, env!("CARGO_BIN_EXE_entry")])
                .status()
                .unwrap()
                .success()
        );
    };
    // Permissions do not bind root.
    let owner = if project.is_root() { "chown -R 65534 .." } else { "true" };
    shell(&format!("cp \"$0\" ../entry && {owner} && chmod -R a-w .git"));
    let entry = |checkout: &Sandbox, arguments: &[&str]| -> Command {
        let mut entry = checkout.program(project.path("../entry"));
        entry.args(arguments).arg("--json");
        if project.is_root() {
            entry.uid(65534);
        }
        entry
    };
    let checkouts = [project.clone(), project.cd("../tree")];
    let claims =
        checkouts.iter().cycle().take(8).map(|checkout| entry(checkout, &["next", "--claim"]));
    let won = project.race(claims).into_iter().filter(|run| run.json()["claimed"] == true).count();
    let set = project.finished(entry(&project.on(3), &["fact", "set", "a", "1"]).output().unwrap());
    shell("chmod -R u+w .git && chown -R $(id -u) ..");
    assert_eq!((won, set.status), (1, 0));
    project.on(9).commit();
    assert!(!project.git(&["ls-files"]).contains(".local"));
    assert_eq!(project.fact("a", &["--known-at", "2026-07-04"]).unwrap(), "1");
}

#[test]
fn an_empty_git_folder_is_no_repository() {
    let project = Sandbox::new();
    project.cd(".git");
    project.set("a", "1", &[]);
    assert_eq!(project.fact("a", &["--known-at", "today"]).unwrap(), "1");
    assert!(project.cd(".git").files().is_empty());
}

#[test]
fn a_brief_is_given_though_its_receipt_cannot_be_saved() {
    let project = Sandbox::with(&[
        ("entry.toml", "receipts = true"),
        ("entries/2026-07-20.md", PLAN),
        ("entries/ledger/receipts", ""),
    ]);
    let run = project.run(&["brief", "--hook"]).exits(0);
    assert_has(run.stdout, "billing");
    assert_has(run.stderr, "no receipt was saved");
    project.run(&["next", "--claim"]).exits(1);
}

#[test]
fn check_names_and_removes_what_a_killed_write_has_left() {
    let project = Sandbox::with(&[("entries/2026/07/20/.a1B2c3.tmp", "Half")]);
    assert_eq!(column(&project.json(&["check"])["problems"], "kind"), ["unfinished"]);
    project.ok(&["check", "--repair"]);
    assert!(!project.path("entries/2026/07/20/.a1B2c3.tmp").exists());
}

#[test]
fn a_damaged_file_is_named_though_the_cache_has_it() {
    let project = Sandbox::new();
    (0..30).for_each(|number| _ = project.set(&format!("k{number}"), "v", &[]));
    assert_eq!(project.facts().len(), 30);
    project.write(&project.ledger()[3], "cut");
    project.error(&["fact", "list"], 1, "damaged_ledger");
}
