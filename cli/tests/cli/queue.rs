//! Adding, ordering, blocking and deferring, in one repository.

use std::fs;

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has, column};

pub fn add(project: &Sandbox, text: &str, options: &[&str]) -> String {
    project.json(&[&["add", text], options].concat())["id"].as_str().unwrap().to_owned()
}

fn texts(project: &Sandbox, options: &[&str]) -> Vec<String> {
    column(&project.items(options), "text")
}

fn status(project: &Sandbox, text: &str) -> String {
    let items = project.items(&[]);
    let item = items.as_array().unwrap().iter().find(|item| item["text"] == text);
    item.map_or("unlisted", |item| item["status"].as_str().unwrap()).to_owned()
}

/// Entries on every day, so that nothing counts as a pause.
fn diary() -> Sandbox {
    let project = Sandbox::repository();
    for day in 1..=31 {
        project.write(&format!("entries/2026/07/{day:02}/day.md"), "A quiet day.");
    }
    project
}

fn planned(lines: &str) -> Sandbox {
    let project = diary().on(1);
    project.write("entries/2026/07/01/plan.md", lines);
    project
}

#[test]
fn a_task_is_plain_markdown_and_lasts_until_it_is_done() {
    let project = diary().on(1);
    let options = ["--due", "friday", "--priority", "1", "--agent", "ada"];
    let id = add(&project, "Renew the domain", &options);
    let path = format!("entries/2026/07/01/renew-the-domain-{id}.md");
    assert_has(project.read(&path), "- [ ] Renew the domain\n  due:: 2026-07-03\n  priority:: 1\n");
    let item = &project.on(31).items(&[])[0];
    assert_eq!(
        [&item["due"], &item["priority"], &item["author"]],
        [&json!("2026-07-03"), &json!(1), &json!("ada")]
    );

    project.write(&path, project.read(&path).replace("the domain", "both domains"));
    assert_eq!(project.on(31).id_of("Renew both domains"), id);
    project.write(&path, project.read(&path).replace("[ ]", "[x]"));
    assert!(texts(&project.on(31), &[]).is_empty());
}

#[test]
fn a_closed_task_is_counted_can_be_reopened_and_hides_nothing_beside_it() {
    let project = diary().on(1);
    let ids = [(); 2].map(|()| add(&project, "Run the backup", &[]));
    project.ok(&["done", &ids[0]]);
    assert_eq!(column(&project.items(&[]), "id"), [ids[1].clone()]);
    assert_eq!(project.json(&["next"])["counts"]["done"], 1);
    let path = format!("entries/2026/07/01/run-the-backup-{}.md", ids[0]);
    project.write(&path, project.read(&path) + "- [ ] Test a restore\n");
    assert_eq!(status(&project, "Test a restore"), "open");
    project.on(30).ok(&["reopen", &ids[0][..7]]);
    assert_eq!(texts(&project.on(31), &[]), ["Run the backup"; 2]);
}

#[test]
fn what_would_be_no_task_is_refused_and_nothing_is_written() {
    let project = Sandbox::new();
    for arguments in [&[" "][..], &["TBD"], &["Ship it ✅"], &["Ship it", "--priority", "4"]] {
        project.error(&[&["add"], arguments].concat(), 2, "usage");
    }
    project.error(&["add", "Ship it", "--due", "03/04/2027"], 2, "invalid_time");
    project.error(&["add", "Ship it", "--after", "abcdef0"], 1, "not_found");
    assert!(project.files().is_empty());
    add(&project, "# Ship\n- it: *now*", &[]);
    assert_eq!(texts(&project, &[]), ["# Ship - it: *now*"]);
}

#[test]
fn the_order_is_priority_due_date_specs_as_written_and_then_the_newest() {
    let project = diary();
    project.on(1).ok(&[
        "create",
        "Spec",
        "--kind",
        "spec",
        "-c",
        "1. Dig the hole\n2. Plant the tree",
    ]);
    project.on(2).write(
        "entries/2026/07/02/notes.md",
        "## Next\n- Maybe add a logo\n- Sweep the yard 🔽\n- Pay the rent by 20 July\n- File the taxes 📅 2026-07-10\n- URGENT: replace the certificate",
    );
    add(&project.on(3), "Water the plants", &[]);
    let order = ["URGENT", "File", "Pay", "Dig", "Plant", "Water", "Maybe", "Sweep"];
    let listed = texts(&project.on(3), &[]);
    assert!(listed.iter().zip(order).all(|(text, start)| text.starts_with(start)), "{listed:?}");
    let claimed: Vec<_> = order.iter().flat_map(|_| texts(&project.on(3), &["--claim"])).collect();
    assert_eq!(claimed, listed);
}

#[test]
fn a_date_in_the_text_moves_the_horizon_and_an_overdue_item_stays() {
    let project = planned(
        "## Next\n- Call the bank on 12 July\n- Renew the certificate, which expires on 9 July\n- Tidy the desk",
    );
    assert_eq!(texts(&project.on(15), &[]).len(), 2);
    let later = project.on(16).json(&["next"]);
    assert_eq!(column(&later["items"], "due"), ["2026-07-09"]);
    assert_eq!(column(&later["expired"], "text"), ["Call the bank on 12 July"]);
    project.write("entries/2028/01/01/day.md", "A year on.");
    assert_eq!(texts(&project.at("2028-01-01T12:00:00Z"), &[]).len(), 1);
}

#[test]
fn a_dated_item_that_was_created_outlasts_any_number_of_later_entries() {
    let project = Sandbox::new();
    project.on(1).ok(&["create", "Plan", "-c", "## Next\n- Renew the lease 📅 2027-03-01"]);
    for number in 0..2100 {
        project.write(&format!("entries/2026/08/01/{number}.md"), "Nothing new.");
    }
    project
        .write("entries/2026/12/01/day.md", "A quiet day.")
        .write("entries/2026/11/01/day.md", "A quiet day.");
    assert_eq!(texts(&project.at("2026-12-01T12:00:00Z"), &[]).len(), 1);
}

#[test]
fn work_that_is_about_to_expire_or_has_is_named() {
    let project = planned("## Next\n- Tidy the desk");
    assert_has(project.on(4).ok(&["next"]), "Expiring today");
    for command in ["next", "brief"] {
        assert_has(project.on(5).ok(&[command]), "Tidy the desk");
    }
}

#[test]
fn a_step_waits_for_those_that_it_needs_however_long_they_take() {
    let project = planned("## Next\n1. Dig the hole\n1. Buy a tree\n1. Plant it (needs 1 and 2)");
    let (later, plant) = (project.on(20), "Plant it (needs 1 and 2)");
    let [dig, buy] = ["Dig the hole", "Buy a tree"].map(|text| later.id_of(text));
    assert_eq!(later.item(plant, &[])["blocked_by"], json!([dig, buy]));
    later.error(&["claim", &later.id_of(plant)], 1, "blocked");
    later.ok(&["done", &dig]);
    assert_eq!(texts(&later, &["--ready"]), ["Buy a tree"]);
    later.ok(&["drop", &buy]);
    assert_eq!(texts(&project.on(31), &["--ready"]), [plant]);
    assert_eq!(project.on(31).item(plant, &["--at", "2026-07-19"])["status"], "blocked");
}

#[test]
fn a_task_waits_for_an_item_that_is_ticked_long_after() {
    let project = planned("- [ ] Dig the hole");
    add(&project, "Plant the tree", &["--after", &project.id_of("Dig the hole")]);
    assert_eq!(texts(&project.on(20), &["--ready"]), ["Dig the hole"]);
    project.write("entries/2026/07/01/plan.md", "- [x] Dig the hole");
    assert_eq!(texts(&project.on(20), &["--ready"]), ["Plant the tree"]);
    fs::remove_file(project.path("entries/2026/07/01/plan.md")).unwrap();
    assert_has(&project.on(20).items(&[])[0]["reason"], "not in this checkout");
}

#[test]
fn a_blocked_item_says_why_does_not_expire_and_is_freed_by_unblock() {
    let project =
        planned("## Next\n- Tidy the desk\n\n## Blocked\n- The move to the new office\n- None");
    let [desk, office] =
        ["Tidy the desk", "The move to the new office"].map(|text| project.id_of(text));
    project.ok(&["claim", &desk, "--agent", "ada", "--for", "30d"]);
    project.ok(&["block", &desk, "--note", "no key", "--agent", "ada"]);
    project.commit();
    let later = project.on(20);
    assert_eq!(
        column(&later.items(&[]), "reason"),
        ["blocked by ada: no key", "listed as blocked"]
    );
    assert_has(later.run(&["next", "--claim"]).exits(1), "2 blocked");
    later.ok(&["unblock", &desk]);
    later.ok(&["unblock", &office]);
    assert_eq!(texts(&later, &["--ready"]).len(), 2);
    assert_eq!(later.items(&["--known-at", "2026-07-10"])[0]["status"], "blocked");
    assert!(
        project.ledger().iter().any(|file| project.read(file).starts_with(r#"{"entry_ledger":2"#))
    );
}

#[test]
fn a_cycle_is_refused() {
    let project = Sandbox::new();
    let first = add(&project, "Dig the hole", &[]);
    let second = add(&project, "Plant the tree", &["--after", &first]);
    let third = add(&project, "Pick the apples", &[]);
    project.ok(&["block", &third, "--on", &second]);
    for needed in [&first, &third] {
        assert_has(project.error(&["block", &first, "--on", needed], 1, "invalid_input"), "cycle");
    }
    assert_eq!(texts(&project, &["--ready"]), ["Dig the hole"]);
}

#[test]
fn a_deferred_item_comes_back_with_a_whole_horizon() {
    let project = planned("## Next\n- Tidy the desk");
    let id = project.id_of("Tidy the desk");
    project.error(&["defer", &id, "yesterday"], 2, "invalid_time");
    for (time, until) in
        [("tomorrow", "02T00"), ("3d", "04T12"), ("Wednesday", "08T00"), ("20 July", "20T00")]
    {
        assert_has(&project.json(&["defer", &id, time])["item"]["deferred_until"], until);
    }
    let statuses = [19, 20, 23, 24].map(|day| status(&project.on(day), "Tidy the desk"));
    assert_eq!(statuses, ["deferred", "open", "open", "unlisted"]);
}

#[test]
fn keep_counts_from_now_and_a_claim_outlasts_the_horizon() {
    let project = planned("## Next\n- Tidy the desk\n- Paint the shed");
    assert_has(
        &project.on(3).json(&["keep", &project.id_of("Tidy the desk"), "7d"])["item"]["expires"],
        "07-10",
    );
    project.on(4).ok(&[
        "claim",
        &project.id_of("Paint the shed"),
        "--for",
        "20d",
        "--agent",
        "ada",
    ]);
    assert_eq!(texts(&project.on(23), &["--mine", "--agent", "ada"]), ["Paint the shed"]);
    assert!(texts(&project.on(23), &["--mine", "--agent", "bob"]).is_empty());
}

#[test]
fn an_agent_gets_what_it_gave_back_only_when_nothing_else_is_ready() {
    let project = planned("## Next\n- Tidy the desk\n- Paint the shed");
    let ada = project.env("ENTRY_AGENT", "ada");
    assert_eq!(texts(&ada, &["--claim"]), ["Tidy the desk"]);
    ada.ok(&["release", &project.id_of("Tidy the desk")]);
    assert_eq!(
        [(); 2].map(|()| texts(&ada, &["--claim"]).remove(0)),
        ["Paint the shed", "Tidy the desk"]
    );
    ada.ok(&["next", "--mine", "--receipt", "r.json"]);
    assert_eq!(project.json(&["replay", "r.json"])["identical"], true);
}

#[test]
fn entries_record_their_author_by_which_reads_can_filter() {
    let project = Sandbox::new();
    project.ok(&["create", "One", "--agent", "ada", "-c", "## Next\n- Paint the shed"]);
    project.env("ENTRY_AGENT", "bob").ok(&["create", "Two", "-c", "## Next\n- Paint the door"]);
    assert_eq!(project.listed(&["--author", "bob"]), ["entries/2026/07/20/Two.md"]);
    assert_eq!(
        column(&project.json(&["search", "paint", "--author", "ada"])["hits"], "title"),
        ["One"]
    );
    assert_eq!(texts(&project, &["--author", "ada"]), ["Paint the shed"]);
}

#[test]
fn every_mark_is_seen_at_once_in_the_other_worktrees_until_it_is_reverted() {
    let project = planned("## Next\n- Tidy the desk\n- Paint the shed");
    project.commit();
    project.git(&["worktree", "add", "../tree"]);
    let (tree, desk) = (project.cd("../tree").on(2), project.id_of("Tidy the desk"));
    tree.ok(&["done", &desk, "--agent", "ada"]);
    tree.commit();
    tree.ok(&["block", &project.id_of("Paint the shed")]);
    let main = project.on(3);
    assert_eq!(column(&main.items(&[]), "status"), ["blocked"]);
    assert_has(main.ok(&["why", &desk]), "by ada, on a branch not merged yet");
    assert_eq!(main.json(&["check"])["ok"], true);

    main.git(&["merge", "tree"]);
    assert!(!main.ok(&["why", &desk]).contains("not merged"));
    main.git(&["revert", "HEAD"]);
    assert_eq!(texts(&project.on(4), &["--ready", "--receipt", "r.json"]), ["Tidy the desk"]);
    assert_eq!(project.json(&["replay", "r.json"])["identical"], true);
    assert_eq!(texts(&project.on(4), &["--claim"]), ["Tidy the desk"]);
}

#[test]
fn a_mark_on_a_repeat_reaches_the_worktrees_that_lack_that_repeat() {
    let project = planned("## Next\n- Tidy the desk");
    project.commit();
    project.git(&["worktree", "add", "../tree"]);
    let tree = project.cd("../tree").on(2);
    tree.ok(&["create", "More", "-c", "## Next\n- Tidy the desk"]);
    let id = column(&tree.items(&["--claim", "--agent", "ada"]), "id").remove(0);
    project.on(2).run(&["next", "--claim"]).exits(1);
    tree.ok(&["done", &id]);
    assert!(texts(&project.on(3), &[]).is_empty());
    assert_eq!(tree.json(&["next"])["counts"]["done"], 1);
}

#[test]
fn a_damaged_shared_mark_is_named_and_repaired() {
    let project = Sandbox::repository();
    project.ok(&["done", &add(&project, "Tidy the desk", &[])]);
    let shared = project.cd(".git/entry/claims");
    shared.write(&shared.files()[0], "torn");
    project.error(&["next"], 1, "damaged_ledger");
    project.run(&["check"]).exits(1);
    assert_has(project.ok(&["check", "--repair"]), "restored");
    assert_eq!(project.json(&["next"])["counts"]["done"], 1);
}

#[test]
fn inference_alone_ends_neither_a_claim_nor_a_wait() {
    let project = diary().on(1);
    let needed = add(&project, "Rewrite the billing module", &[]);
    add(&project, "Ship to customers", &["--after", &needed]);
    let claimed = add(&project, "Rotate the signing keys", &[]);
    add(&project, "Upgrade the search cluster", &[]);
    project.ok(&["claim", &claimed, "--agent", "a", "--for", "3d"]);
    let report =
        "Rewrote the billing module. Rotated the signing keys. Upgraded the search cluster.";
    let project = project.on(2);
    project.ok(&["create", "log", "-c", report]);
    assert_eq!(status(&project, "Upgrade the search cluster"), "unlisted");
    assert_eq!(status(&project, "Rewrite the billing module"), "likely_done");
    assert_eq!(status(&project, "Rotate the signing keys"), "likely_done");
    assert_eq!(status(&project, "Ship to customers"), "blocked");
}

#[test]
fn a_step_stays_done_when_the_steps_are_numbered_anew() {
    let project = planned("## Next\n1. Snapshot the volume\n2. Wipe the disk (needs 1)\n");
    for id in column(&project.items(&[]), "id") {
        project.ok(&["done", &id]);
    }
    let renumbered =
        "## Next\n1. Warn the users\n2. Snapshot the volume\n3. Wipe the disk (needs 2)\n";
    project.write("entries/2026/07/01/plan.md", renumbered);
    assert_eq!(texts(&project, &[]), ["Warn the users"]);
}
