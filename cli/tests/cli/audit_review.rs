//! The suspects of an audit, and what readers say of them.

use crate::{
    audit_repository::{audit, commit, written},
    sandbox::{Sandbox, assert_has, column},
};

const CACHE: &str = "`src/cache.py` currently keeps 3 kinds of sessions in memory.";
const RULE: &str = "Always be polite.";

fn moved() -> Sandbox {
    let project =
        written(&format!("{CACHE}\n\n{RULE}\n"), &[("src/cache.py", "sessions = memory()\n")]);
    commit(
        &project,
        5,
        "Move sessions from memory to Redis",
        &[("src/cache.py", "sessions = redis()\n")],
    );
    project
}

fn suspects(project: &Sandbox, field: &str) -> Vec<String> {
    column(&audit(project, &["--review"])["suspects"], field)
}

#[test]
fn a_suspect_shows_what_moved() {
    let project = moved();
    assert_eq!(suspects(&project, "text"), [CACHE]);
    let excerpts = column(&audit(&project, &["--review"])["suspects"][0]["excerpts"], "text");
    assert_has(excerpts.join("\n"), "Move sessions from memory to Redis");
    let plain = audit(&project, &[]);
    assert_eq!(
        (plain["suspects"].to_string(), plain["documents"][0]["suspects"].as_u64()),
        ("[]".into(), Some(1))
    );
}

#[test]
fn a_confirmed_line_sleeps_until_what_it_names_changes_again() {
    let project = moved();
    let id = suspects(&project, "id").remove(0);
    project.error(&["audit", "--confirm", &id, "00000000"], 1, "not_found");
    assert_eq!(suspects(&project, "text"), [CACHE]);
    project.on(6).ok(&["audit", "--confirm", &id]);
    commit(&project, 7, "Add a logo", &[("logo.py", "draw()\n")]);
    assert_eq!(suspects(&project, "text"), [""; 0]);
    assert_eq!(
        column(&audit(&project, &["--review", "--known-at", "2026-07-05"])["suspects"], "id"),
        [&*id]
    );
    commit(&project, 9, "Keep sessions on disk", &[("src/cache.py", "sessions = disk()\n")]);
    let excerpts =
        column(&audit(&project, &["--review"])["suspects"][0]["excerpts"], "text").join("\n");
    assert!(excerpts.contains("on disk") && !excerpts.contains("to Redis"), "{excerpts}");
}

#[test]
fn a_judge_confirms_a_line_or_makes_it_a_finding_or_is_not_asked_again() {
    for (verdict, suspect, findings) in
        [("true", false, 0), ("stale", false, 1), ("unsure", true, 0)]
    {
        let project = moved();
        let id = suspects(&project, "id").remove(0);
        let judged =
            audit(&project, &["--review", "--judge", &format!("echo '**{id}**: {verdict}'")]);
        assert_eq!(column(&judged["verdicts"], "verdict"), [verdict]);
        let again = audit(&project, &["--review", "--judge", "false"]);
        assert_eq!(again["suspects"][0].is_object(), suspect, "{verdict}");
        assert_eq!(again["documents"][0]["findings"], findings, "{verdict}");
    }
}

#[test]
fn a_judge_that_fails_or_talks_nonsense_changes_nothing() {
    let project = moved();
    for judge in ["false", "echo 00000000 true"] {
        project.error(&["audit", "--judge", judge], 1, "judge_failed");
    }
    project.env("ENTRY_JUDGE", "false").ok(&["audit"]);
    assert_eq!(project.git(&["status", "--short"]), "");
}

#[test]
fn an_entry_that_no_rule_understands_makes_a_suspect() {
    let project = written("Invoices are currently mailed by the nightly batch.\n", &[]);
    let entry = "# Billing\n\nInvoices now leave at once; the nightly batch only archives them.\n";
    commit(&project, 5, "Write", &[("entries/2026/07/05/billing.md", entry)]);
    let suspect = &audit(&project, &["--review"])["suspects"][0];
    assert_eq!(suspect["excerpts"][0]["path"], "entries/2026/07/05/billing.md");
    project.on(6).ok(&["audit", "--confirm", suspect["id"].as_str().unwrap()]);
    assert_eq!(suspects(&project, "text"), [""; 0]);
}

#[test]
fn the_brief_has_the_certain_findings_and_the_number_of_suspects() {
    let project = moved();
    commit(
        &project,
        6,
        "Add",
        &[("AGENTS.md", "Run `tools/a.sh`.\n"), ("tools/a.sh", "a\n"), ("entries/.keep", "\n")],
    );
    commit(&project, 7, "Drop", &[("tools/a.sh", "")]);
    let brief = project.ok(&["brief", "--receipt", "brief.json"]);
    assert_has(&brief, "`tools/a.sh` was deleted");
    assert_has(&brief, "under 1 line of");
    std::fs::remove_dir_all(project.path(".git")).unwrap();
    project.ok(&["replay", "brief.json"]);
}
