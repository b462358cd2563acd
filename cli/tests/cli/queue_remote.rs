//! Claims and marks between clones, through a bare repository beside them.

use std::fs;

use crate::{
    queue::add,
    sandbox::{Sandbox, assert_has, column},
};

/// Trusting clones of a project, which share the remote `../hub`.
pub fn clones_of<const N: usize>(project: &Sandbox) -> [Sandbox; N] {
    project.write("entry.toml", "remote = 'origin'").commit();
    project.git(&["clone", "--bare", ".", "../hub"]);
    std::array::from_fn(|number| {
        project.git(&["clone", "../hub", &format!("../clone-{number}")]);
        let clone = project.cd(&format!("../clone-{number}"));
        clone.ok(&["trust"]);
        clone
    })
}

fn with_task<const N: usize>() -> (String, [Sandbox; N]) {
    let project = Sandbox::repository().on(1);
    (add(&project, "Renew the domain", &[]), clones_of(&project))
}

#[test]
fn of_several_clones_exactly_one_wins_and_no_branch_is_touched() {
    let (id, clones) = with_task::<5>();
    let branches = || clones[0].git(&["ls-remote", "--heads", "--tags", "origin"]);
    let before = branches();
    let claims = (0..).zip(&clones).map(|(number, clone)| {
        clone.command(&["claim", &id, "--json", "--agent", &format!("a{number}")])
    });
    let runs = clones[0].race(claims);
    assert_eq!(runs.iter().filter(|run| run.status == 0).count(), 1);
    assert!(runs.iter().all(|run| run.status == 0 || run.json()["error"]["code"] == "taken"));
    assert_eq!(branches(), before);
}

#[test]
fn a_clock_that_runs_ahead_wins_no_second_claim() {
    let (id, [ahead, behind]) = with_task();
    ahead.at("2026-07-02T12:05:00Z").ok(&["claim", &id, "--agent", "ada"]);
    behind.on(2).error(&["claim", &id, "--agent", "bob"], 1, "taken");
}

#[test]
fn a_read_uses_no_network_and_a_mark_counts_from_when_it_was_fetched() {
    let (id, [ours, theirs]) = with_task();
    theirs.on(2).ok(&["done", &id]);
    assert_eq!(ours.on(3).items(&[])[0]["status"], "open");
    assert_eq!(ours.on(5).json(&["sync"])["received"], 1);
    let status =
        |day: &str| ours.on(9).json(&["why", &id, "--known-at", day])["item"]["status"].take();
    assert_eq!(["2026-07-04", "2026-07-05"].map(status), ["open", "done"]);
    assert_eq!(ours.git(&["status", "--porcelain"]), "");
}

#[test]
fn in_an_outage_a_claim_fails_and_a_closing_mark_is_sent_later() {
    let (id, [ours, theirs]) = with_task();
    fs::rename(ours.path("../hub"), ours.path("../away")).unwrap();
    assert_has(ours.error(&["next", "--claim"], 1, "unreachable"), "origin");
    assert_has(ours.run(&["done", &id]).exits(0).stderr, "entry sync");
    fs::rename(ours.path("../away"), ours.path("../hub")).unwrap();
    assert_eq!(ours.json(&["sync"])["sent"], 1);
    theirs.run(&["next", "--claim"]).exits(1);
}

#[test]
fn a_remote_is_contacted_only_with_consent_to_its_address() {
    let (id, [ours]) = with_task();
    ours.git(&["worktree", "add", "../tree"]);
    ours.cd("../tree").ok(&["sync"]);
    ours.git(&["clone", "--bare", ".", "../other"]);
    ours.git(&["remote", "set-url", "--push", "origin", "../other"]);
    assert_has(ours.error(&["claim", &id], 1, "untrusted"), "../other");
    assert_has(&ours.json(&["done", &id])["unsent"], "not trusted");
    assert_eq!(ours.git(&["ls-remote", "../other", "refs/entry/*"]), "");

    ours.ok(&["trust"]);
    ours.ok(&["trust", "--revoke"]);
    ours.error(&["sync"], 1, "untrusted");
    for name in ["../hub", "--upload-pack=false"] {
        ours.write("entry.toml", format!("remote = '{name}'"));
        assert_has(
            ours.env("ENTRY_TRUST", "1").error(&["sync"], 1, "unreachable"),
            "none of that name",
        );
    }
}

#[test]
fn the_marks_of_an_entry_that_git_ignores_stay_here() {
    let (_, [ours]) = with_task();
    ours.write(".gitignore", "private.md")
        .write("entries/2026/07/01/private.md", "- [ ] Call the doctor");
    let id = ours.id_of("Call the doctor");
    ours.ok(&["claim", &id]);
    ours.ok(&["done", &id]);
    assert_eq!(ours.git(&["ls-remote", "origin", "refs/entry/*"]), "");
}

#[test]
fn a_remote_that_refuses_the_push_gives_no_claim() {
    let (id, [ours]) = with_task();
    ours.cd("../hub").git(&["config", "receive.hideRefs", "refs/entry"]);
    assert_has(ours.error(&["claim", &id], 1, "unreachable"), "hidden ref");
    assert_eq!(column(&ours.items(&["--ready"]), "id"), [id]);
}

#[test]
fn a_damaged_mark_on_the_remote_stops_nobody_and_a_lost_reference_is_filled_again() {
    let (id, [ours, theirs]) = with_task();
    theirs
        .write("entries/ledger/2026/07/01/20260701T120000.000000Z-0123456789abcdef.jsonl", "torn")
        .commit();
    theirs.git(&["push", "origin", "HEAD:refs/entry/marks"]);
    assert_has(ours.run(&["claim", &id, "--agent", "ada"]).exits(0).stderr, "skipped a mark");
    theirs.git(&["push", "origin", ":refs/entry/marks"]);
    ours.ok(&["sync"]);
    theirs.git(&["reset", "--hard", "HEAD~1"]);
    theirs.error(&["claim", &id, "--agent", "bob"], 1, "taken");
}
