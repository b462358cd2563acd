//! Each stated limit, and awkward files, with the process held to little memory and time.
#![cfg(unix)]

use std::{fs, os::unix::fs::symlink};

use crate::sandbox::{PLAN, Run, Sandbox, TASK, assert_has, column};

const MIB: usize = 1 << 20;
const DAY: &str = "entries/2026/07/20";

/// The caps end a run that reads or recurses without bound; they are no measure of speed.
fn capped(project: &Sandbox, script: &str) -> Run {
    let script = format!("ulimit -d 400000 && ulimit -t 60 && {script}");
    let mut shell = project.program("sh");
    shell.args(["-c", &script]).env("entry", env!("CARGO_BIN_EXE_entry"));
    project.finished(shell.output().unwrap())
}

#[test]
fn an_endless_or_huge_entry_is_refused_by_name() {
    let project = Sandbox::with(&[(&format!("{DAY}/plan.md"), PLAN)]);
    fs::File::create(project.path(&format!("{DAY}/huge.md"))).unwrap().set_len(8 << 30).unwrap();
    for script in [
        "yes | $entry create a",
        "$entry create a -f /dev/zero",
        &format!("$entry create a -f {DAY}/huge.md"),
    ] {
        assert_has(capped(&project, script).exits(1).stderr, "16 MiB");
    }
    for command in ["next", "search billing"] {
        let run = capped(&project, &format!("$entry {command}")).exits(0);
        assert_has(run.stdout, "plan.md");
        assert_has(run.stderr, "huge.md:1: over the limit of 16 MiB");
    }
    assert_has(
        capped(&project, &format!("$entry fact import {DAY}/huge.md")).exits(1).stderr,
        "2 GiB",
    );
    assert_eq!(project.files().len(), 2);
}

#[test]
fn a_fact_at_each_limit_is_kept_and_one_past_it_is_refused() {
    let project = Sandbox::new();
    let text = |length: usize| format!("\"{}\"", "v".repeat(length));
    let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
    let import = |key: &str, value: &str| {
        project.write("rows.jsonl", format!("{{\"key\": \"{key}\", \"value\": {value}}}"));
        capped(&project, "$entry fact import rows.jsonl")
    };
    for (key, value, limit) in [
        ("k".repeat(513), text(1), "512 bytes"),
        ("k".into(), text(MIB + 1), "1 MiB"),
        ("k".into(), nested(129), "128 levels"),
        ("k".into(), nested(400_000), "128 levels"),
    ] {
        assert_has(import(&key, &value).exits(1).stderr, limit);
    }
    assert!(project.ledger().is_empty());
    for (key, value) in
        [("k".repeat(512), text(1)), ("long".into(), text(MIB)), ("deep".into(), nested(128))]
    {
        import(&key, &value).exits(0);
        assert_has(
            capped(&project, &format!("$entry fact get {key} --json --receipt r.json"))
                .exits(0)
                .stdout,
            &value,
        );
        capped(&project, "$entry replay r.json").exits(0);
    }
}

#[test]
fn deep_folders_and_settings_are_named() {
    let deep = format!("entries/{}2026-07-20.md", "a/".repeat(200));
    let project = Sandbox::with(&[(&deep, PLAN), (&format!("{DAY}/plan.md"), PLAN)]);
    assert_has(capped(&project, "$entry next").exits(0).stderr, "the limit of 128");
    project.write("entry.toml", format!("sections = {}", "[".repeat(100_000)));
    assert_has(capped(&project, "$entry next").exits(1).stderr, "entry.toml");
}

#[test]
fn link_loops_and_pipes_are_not_followed() {
    let project = Sandbox::with(&[(&format!("{DAY}/plan.md"), PLAN)]);
    project.set("a", "1", &[]);
    symlink("..", project.path(&format!("{DAY}/up"))).unwrap();
    symlink("loop.md", project.path(&format!("{DAY}/loop.md"))).unwrap();
    symlink(".", project.path("entries/ledger/2026/2026")).unwrap();
    capped(&project, &format!("mkfifo {DAY}/pipe.md")).exits(0);

    let next = capped(&project, "$entry next --json").exits(0).json();
    assert_eq!(column(&next["items"], "text"), [TASK]);
    assert_eq!(column(&next["warnings"], "kind"), ["link"; 3]);
    for command in [
        "search billing",
        "export",
        "check",
        "fact get a",
        &format!("fact set b 1 --source {DAY}/pipe.md"),
    ] {
        capped(&project, &format!("timeout 60 $entry {command}")).exits(0);
    }
    symlink("entry.toml", project.path("entry.toml")).unwrap();
    assert_has(capped(&project, "$entry next").exits(1).stderr, "cannot read entry.toml");
}

#[test]
fn an_import_waits_for_a_named_pipe() {
    let project = Sandbox::new();
    capped(
        &project,
        "mkfifo rows && { (sleep 1; echo 'key,value
a,1' >rows) & $entry fact import rows; }",
    )
    .exits(0);
    assert_eq!(project.fact("a", &[]).unwrap(), "1");
}

#[test]
fn an_unreadable_entry_is_named_and_the_others_are_served() {
    let project =
        Sandbox::with(&[(&format!("{DAY}/plan.md"), PLAN), (&format!("{DAY}/secret.md"), PLAN)]);
    // Permissions do not bind root, unless it gives up that right.
    let unprivileged = if project.is_root() {
        "setpriv --bounding-set -dac_override,-dac_read_search"
    } else {
        ""
    };
    for command in ["next", "list", "search billing"] {
        let run = capped(
            &project,
            &format!("chmod 0 {DAY}/secret.md && {unprivileged} $entry {command}"),
        )
        .exits(0);
        assert_has(run.stdout, "plan.md");
        assert_has(run.stderr, "secret.md: permission denied");
    }
}

#[test]
fn a_closed_or_full_output_is_no_crash() {
    let project = Sandbox::with(&[(&format!("{DAY}/plan.md"), &"word ".repeat(MIB / 5))]);
    for command in ["show", "show --json", "export"] {
        let run = capped(&project, &format!("($entry {command}; echo status $? >&2) | true"));
        assert_eq!(run.stderr, "status 0\n");
    }
    if cfg!(target_os = "linux") {
        assert_has(
            capped(&project, "$entry list >/dev/full").exits(1).stderr,
            "cannot write the output",
        );
    }
}

#[test]
fn what_lies_past_the_studied_part_of_an_entry_is_named_and_still_searched() {
    let text =
        format!("{PLAN}\n# Log\n```\n{}```\n- [ ] Grease the flange\n", "1\n".repeat(50_000));
    let project = Sandbox::with(&[(&format!("{DAY}/long.md"), &text)]);
    let next = project.json(&["next"]);
    assert_eq!(column(&next["items"], "text"), [TASK]);
    assert!(column(&next["warnings"], "kind").contains(&"too_long".to_owned()));
    assert_eq!(project.json(&["search", "flange"])["hits"][0]["line"], text.lines().count());
    assert_has(project.ok(&["show", "long", "--json"]), "flange");
}
