//! Commit messages as evidence.

use crate::sandbox::{Sandbox, column};

const KEYS: &str = "Rotate the API keys";

/// A repository in which the task was written and committed on the 18th, with this message.
fn project(message: &str) -> Sandbox {
    let project = Sandbox::repository();
    project.write("entries/2026/07/18/a.md", format!("# Saturday\n\n## Next\n- {KEYS}\n"));
    project.git(&["add", "--all"]);
    commit(&project.on(18), message);
    project
}

fn commit(project: &Sandbox, message: &str) -> String {
    project.git(&["commit", "--allow-empty", "-m", message]);
    format!("commit:{}", project.git(&["rev-parse", "HEAD"]).trim())
}

#[test]
fn closes_in_a_message_is_exact_even_on_the_same_day() {
    let project = project("Notes");
    let message = format!(
        "Tidy up\n\nSigned-off-by: A <a@example.com>\nCloses: {}",
        &project.id_of(KEYS)[..7]
    );
    let path = commit(&project.at("2026-07-18T15:00:00Z"), &message);
    let item = project.item(KEYS, &[]);
    assert_eq!((&item["status"], &item["inferred"]), (&"done".into(), &false.into()));
    assert_eq!(column(&item["evidence"], "path"), [path]);
}

#[test]
fn a_message_is_weighed_like_an_entry_on_both_clocks() {
    let project = project("Notes");
    let path = commit(&project.on(19), "chore: rotate the API keys");
    assert_eq!(project.item(KEYS, &[])["status"], "done");
    assert_eq!(project.json(&["review"])["items"][0]["excerpts"][0]["path"], path);
    for clock in ["--at", "--known-at"] {
        assert_eq!(project.item(KEYS, &[clock, "2026-07-19T11:00:00Z"])["status"], "open");
    }
    assert_eq!(
        column(&project.json(&["--journal", "entries", "next"])["items"], "status"),
        ["open"]
    );
    assert_eq!(project.listed(&[]).len(), 1);
}

#[test]
fn a_commit_of_another_branch_is_no_evidence() {
    let project = project("Notes");
    project.on(19).git(&["switch", "-c", "other"]);
    commit(&project.on(19), KEYS);
    project.on(19).git(&["switch", "-"]);
    assert_eq!(project.item(KEYS, &[])["status"], "open");
}

#[test]
fn the_commit_that_adds_an_item_counts_only_if_it_reports_the_work() {
    for message in [KEYS, "notes: rotate the API keys", "Add a follow-up to rotate the API keys"] {
        assert_eq!(project(message).item(KEYS, &[])["status"], "open", "{message}");
    }
    assert_ne!(project("Rotated the API keys").item(KEYS, &[])["status"], "open");
}

#[test]
fn a_message_leaves_no_follow_ups_and_a_receipt_holds_it() {
    let project = project("Notes");
    commit(&project.on(19), "Rotate the API keys\n\nNext steps:\n- [ ] Paint the shed");
    assert_eq!(column(&project.items(&["--all", "--receipt", "receipt.json"]), "status"), ["done"]);
    std::fs::remove_dir_all(project.path(".git")).unwrap();
    assert_eq!(project.json(&["replay", "receipt.json"])["identical"], true);
}

#[test]
fn a_reverted_commit_closes_nothing() {
    for exact in [false, true] {
        let project = project("Notes");
        let closes =
            if exact { format!("\n\nCloses: {}", project.id_of(KEYS)) } else { String::new() };
        project.write("keys", "new").git(&["add", "--all"]);
        commit(&project.on(19), &format!("{KEYS}{closes}"));
        for (hour, status) in [(13, "open"), (14, "done")] {
            project.at(&format!("2026-07-19T{hour}:00:00Z")).git(&["revert", "--no-edit", "HEAD"]);
            assert_eq!(project.item(KEYS, &[])["status"], status);
        }
    }
}

#[test]
fn a_commit_that_prepares_or_does_a_part_hides_nothing() {
    for message in [
        "Prepare to rotate the API keys",
        "Add a test for rotate API keys",
        "Rotate the API keys (part 1 of 3)",
        "Rotate the API keys in dev only",
    ] {
        let project = project("Notes");
        commit(&project.on(19), message);
        assert_ne!(project.item(KEYS, &[])["status"], "done", "{message}");
    }
}
