//! Exact statements about follow-ups: done, dropped, kept and claimed.

use std::collections::BTreeSet;

use crate::sandbox::{FINISHED, PLAN, Sandbox, TASK, assert_has, column};

const YESTERDAY: &str = "entries/2026/07/19/a.md";

fn planned() -> (Sandbox, String) {
    let project = Sandbox::with(&[(YESTERDAY, PLAN)]);
    let id = project.id_of(TASK)[..7].to_owned();
    (project, id)
}

#[test]
fn a_mark_beats_inference_and_changes_no_entry() {
    let (project, id) = planned();
    project.write("entries/2026/07/20/b.md", FINISHED);
    assert_eq!(project.item(TASK, &[])["status"], "done");
    for (mark, status) in
        [("reopen", "open"), ("drop", "dropped"), ("reopen", "open"), ("done", "done")]
    {
        project.ok(&[mark, &id]);
        assert_eq!(project.item(TASK, &[])["status"], status);
    }
    assert_eq!(project.read(YESTERDAY), PLAN);
    project.error(&["done", "0000000"], 1, "not_found");
}

#[test]
fn a_mark_counts_from_when_it_was_made() {
    let (project, id) = planned();
    project.ok(&["done", &id]);
    assert_eq!(project.item(TASK, &["--at", "2026-07-20 11:59"])["status"], "open");
    assert_eq!(project.item(TASK, &["--at", "2026-07-20 12:00"])["status"], "done");
}

#[test]
fn a_mark_closes_earlier_repeats_and_never_a_later_one() {
    let project =
        Sandbox::with(&[("entries/2026/07/01/a.md", PLAN), ("entries/2026/07/02/a.md", PLAN)]);
    project.on(2).ok(&["done", &project.id_of(TASK)]);
    for day in [3, 20] {
        project.on(day).ok(&["create", "again", "-c", PLAN]);
    }
    let statuses =
        |at| column(&project.items(&["--all", "--since", "2026-07-01", "--at", at]), "status");
    assert_eq!(statuses("2026-07-03"), ["open", "done", "done"]);
    assert_eq!(statuses("now"), ["open", "expired", "done", "done"]);
}

#[test]
fn work_written_again_on_the_day_of_its_mark_is_open() {
    let project = Sandbox::new();
    project.at("2026-07-20T09:00:00Z").ok(&["create", "morning", "-c", PLAN]);
    project.at("2026-07-20T10:00:00Z").ok(&["done", &project.id_of(TASK)]);
    project.at("2026-07-20T11:00:00Z").ok(&["create", "again", "-c", PLAN]);
    assert_eq!(column(&project.items(&["--all"]), "status"), ["open", "done"]);
    project.ok(&["done", &project.id_of(TASK)]);
    assert_eq!(column(&project.items(&["--all"]), "status"), ["done", "done"]);
}

#[test]
fn marks_survive_a_rename() {
    let (project, id) = planned();
    project.ok(&["keep", &id, "until-done"]);
    std::fs::rename(project.path(YESTERDAY), project.path("entries/2026/07/19/b.md")).unwrap();
    let next_year = project.at("2027-07-20T12:00:00Z");
    next_year.ok(&["create", "note"]);
    assert_eq!(column(&next_year.items(&[]), "path"), ["entries/2026/07/19/b.md"]);
}

#[test]
fn keep_lengthens_the_horizon_and_the_search_for_completion() {
    let (project, id) = planned();
    project.ok(&["keep", &id, "14d"]);
    assert_eq!(project.item(TASK, &[])["expires"], "2026-08-03T23:59:59.999999Z");
    project.on(30).ok(&["create", "note"]);
    assert_eq!(column(&project.on(30).items(&[]), "text"), [TASK]);
    assert_eq!(project.item(TASK, &["--at", "2026-08-04"])["status"], "expired");
    project.write("entries/2026/08/02/a.md", FINISHED);
    assert_eq!(project.item(TASK, &["--at", "2026-08-03"])["status"], "done");
    project.error(&["keep", &id, "soon"], 2, "usage");
}

#[test]
fn a_kept_item_stays_when_it_is_written_again() {
    let (project, id) = planned();
    project.ok(&["keep", &id, "30d"]);
    project.on(21).ok(&["create", "again", "-c", PLAN]);
    project.on(30).ok(&["create", "note"]);
    assert_eq!(column(&project.on(30).items(&[]), "text"), [TASK]);
    project.on(30).ok(&["done", &project.on(30).id_of(TASK)]);
    assert_eq!(project.on(30).items(&[]).to_string(), "[]");
}

#[test]
fn a_reopened_item_can_be_closed_by_a_new_line_but_not_by_an_old_one() {
    let (project, id) = planned();
    let closes = format!("Closes: {id}");
    project.at("2026-07-20T09:00:00Z").ok(&["create", "first", "-c", &closes]);
    project.at("2026-07-20T10:00:00Z").ok(&["reopen", &id]);
    assert_eq!(project.item(TASK, &[])["status"], "open");
    project.ok(&["create", "second", "-c", &closes]);
    assert_eq!(project.item(TASK, &[])["status"], "done");
}

#[test]
fn an_expired_item_can_be_kept_or_closed() {
    let project = Sandbox::with(&[("entries/2025/01/01/a.md", PLAN), (YESTERDAY, "# Recent\n")]);
    let id = project.id_of(TASK);
    project.ok(&["keep", &id, "until-done"]);
    assert_eq!(column(&project.items(&[]), "text"), [TASK]);
    project.ok(&["done", &id]);
    assert_eq!(project.item(TASK, &[])["status"], "done");
}

#[test]
fn an_item_can_last_until_a_file_changes() {
    let (project, id) = planned();
    project.write("db/schema.sql", "a\n").ok(&["keep", &id, "until:db/schema.sql"]);
    let later = project.at("2027-01-01T00:00:00Z");
    for (content, status) in [("a\n", "open"), ("a\r\n", "open"), ("b\n", "expired")] {
        assert_eq!(later.write("db/schema.sql", content).item(TASK, &[])["status"], status);
    }
    assert_has(project.run(&["keep", &id, "until:missing.sql"]).exits(1), "missing.sql");
}

#[test]
fn a_spec_lasts_until_it_is_done() {
    let project = Sandbox::new();
    project.ok(&[
        "create",
        "importer",
        "--kind",
        "spec",
        "-c",
        "1. Parse the header\n2. Write the rows",
    ]);
    let next_year = project.at("2027-07-20T12:00:00Z");
    next_year.ok(&["create", "note"]);
    assert_eq!(column(&next_year.items(&[]), "text"), ["Parse the header", "Write the rows"]);
    next_year.ok(&["done", &project.id_of("Parse the header")]);
    let path = "entries/2026/07/20/importer.md";
    project.write(path, project.read(path) + "3. Report the errors\n");
    assert_eq!(column(&next_year.items(&[]), "text"), ["Write the rows", "Report the errors"]);
}

#[test]
fn a_claim_holds_until_its_lease_ends() {
    let (project, id) = planned();
    project.ok(&["claim", &id, "--agent", "ada", "--for", "30m"]);
    let (before, after) = (project.at("2026-07-20T12:29:59Z"), project.at("2026-07-20T12:30:00Z"));
    assert_has(before.run(&["claim", &id, "--agent", "bob"]).exits(1), "ada");
    before.run(&["release", &id, "--agent", "bob"]).exits(1);
    assert_has(before.ok(&["next"]), "ada");
    assert!(after.item(TASK, &[])["claim"].is_null());
    after.ok(&["claim", &id, "--agent", "bob"]);
    after.ok(&["claim", &id, "--agent", "bob", "--for", "9h"]);
    assert_eq!(project.at("2026-07-20T20:00:00Z").item(TASK, &[])["claim"]["agent"], "bob");
}

#[test]
fn a_claim_follows_an_item_that_is_carried_forward() {
    let (project, id) = planned();
    project.ok(&["claim", &id, "--agent", "ada"]);
    let later = project.at("2026-07-20T12:10:00Z");
    later.ok(&["create", "again", "-c", PLAN]);
    later.run(&["claim", &later.id_of(TASK), "--agent", "bob"]).exits(1);
    later.run(&["next", "--claim", "--agent", "bob"]).exits(1);
}

#[test]
fn a_failed_attempt_is_shown_to_the_next_agent() {
    let (project, id) = planned();
    let (ada, bob) = (project.env("ENTRY_AGENT", "ada"), project.env("ENTRY_AGENT", "bob"));
    let runs = [
        ada.run(&["next", "--claim"]),
        bob.run(&["claim", &id]),
        bob.run(&["next", "--claim"]),
        ada.run(&["release", &id, "--note", "The replica is out of disk"]),
        bob.run(&["next"]),
        bob.run(&["keep", &id, "14d"]),
        bob.run(&["done", &id]),
        bob.run(&["claim", &id]),
    ];
    assert_has(&runs[4], "The replica is out of disk");
    insta::assert_snapshot!(runs.map(|run| run.to_string()).join("\n"));
}

#[test]
fn agents_that_ask_at_once_get_different_items() {
    let items = "## Next\n- Renew the domain\n- Archive the wiki\n- Rotate the keys\n";
    let project = Sandbox::with(&[(YESTERDAY, items)]);
    let ask = |n: u8| project.command(&["next", "--claim", "--json", "--agent", &format!("a{n}")]);
    let runs = project.race((0..8).map(ask));
    let won = runs.iter().filter(|run| run.status == 0);
    let ids: Vec<String> = won.flat_map(|run| column(&run.json()["items"], "id")).collect();
    assert_eq!((ids.len(), ids.iter().collect::<BTreeSet<_>>().len()), (3, 3));
}

#[test]
fn a_claim_goes_to_the_ledger_of_the_items_own_journal() {
    let settings =
        "journals = [{name = 'app', path = 'notes'}, {name = 'ops', path = '../ops/entries'}]";
    let project = Sandbox::with(&[("entry.toml", settings), ("notes/README.md", "")]);
    let ops = project.cd("../ops");
    ops.write(YESTERDAY, PLAN);
    project.ok(&["trust"]);
    project.ok(&["next", "--claim", "--agent", "ada"]);
    assert!(project.ledger().is_empty());
    ops.run(&["claim", &ops.id_of(TASK), "--agent", "bob"]).exits(1);
}
