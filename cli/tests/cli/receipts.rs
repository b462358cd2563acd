//! Receipts and bundles: answers that outlive the files they came from.

use std::fs;

use crate::sandbox::{FINISHED, PLAN, Sandbox, TASK, assert_has, column};

const PLANNED: &str = "entries/2026/07/19/plan.md";

/// Committed and uncommitted text, facts and marks.
fn busy() -> Sandbox {
    let project = Sandbox::repository();
    project.write("entries/2026/01/05/old.md", "# Old\n\nA private remark about billing.\n");
    project.write("entries/2026/07/18/a.md", "## Next\n- Renew the domain\n").on(18).commit();
    project.on(18).set("risk", "low", &[]);
    project.on(19).set("risk", "high", &[]);
    project.write(PLANNED, PLAN).ok(&["claim", &project.id_of(TASK), "--agent", "ada"]);
    project.at("2026-07-20T13:00:00Z")
}

#[test]
fn every_read_replays_after_all_that_it_read_is_gone() {
    let project = busy();
    let id = project.id_of(TASK);
    let reads = [
        &["list"][..],
        &["list", "--limit", "1"],
        &["list", "--known-at", "yesterday"],
        &["show", "plan"],
        &["next"],
        &["next", "--all", "--known-at", "2026-07-18"],
        &["why", &id],
        &["search", "billing \"the domain\"", "--limit", "1"],
        &["search", "giraffe"],
        &["changes", "--since", "2026-07-19"],
        &["fact", "get", "risk"],
        &["fact", "list", "--known-at", "2026-07-18"],
        &["fact", "history", "risk"],
        &["fact", "diff", "2026-07-19"],
        &["fact", "export"],
    ];
    let receipt = |number: usize| format!("../{number}.json");
    let mut answers = Vec::new();
    for (number, read) in reads.iter().enumerate() {
        answers.push(project.json(&[*read, &["--receipt", &receipt(number)]].concat()));
        assert_eq!(answers[number], project.json(read), "{read:?}");
    }
    let replay_all = |place: Sandbox| {
        for (number, answer) in answers.iter().enumerate() {
            let later = place.at("2031-01-01T00:00:00Z").env("TZ", "Asia/Tokyo");
            assert_eq!(&later.json(&["replay", &receipt(number)])["answer"], answer);
        }
    };
    project.write(PLANNED, FINISHED).set("risk", "none", &["--from", "2026-01-01"]);
    replay_all(project.clone());
    let elsewhere = project.cd("../elsewhere");
    fs::remove_dir_all(&project.root).unwrap();
    replay_all(elsewhere);
}

#[test]
fn an_altered_receipt_fails() {
    let project = busy();
    project.ok(&["next", "--receipt", "r.json"]);
    let receipt = project.read("r.json");
    let last = receipt.rfind("Postgres 16").unwrap();
    for altered in [
        receipt.replacen("\"open\"", "\"done\"", 1),
        format!("{}Postgres 17{}", &receipt[..last], &receipt[last + 11..]),
        receipt.replace("Renew the domain", "Renew the lease"),
        receipt.replacen("\"at\":\"2026", "\"at\":\"2025", 1),
        receipt[..receipt.len() / 2].to_owned(),
    ] {
        assert_ne!(altered, receipt);
        project.write("altered.json", altered).run(&["replay", "altered.json"]).exits(1);
    }
    project.write("altered.json", receipt.replacen("\"open\"", "\"done\"", 1));
    let runs = ["r.json", "altered.json"].map(|file| project.run(&["replay", file]).to_string());
    insta::assert_snapshot!(runs.join("\n").replace(env!("CARGO_PKG_VERSION"), "[VERSION]"));
    project.write("windows.json", format!("\u{feff}{}", receipt.replace('\n', "\r\n")));
    project.ok(&["replay", "windows.json"]);
}

#[test]
fn a_replay_lists_the_records_that_arrived_late() {
    let project = busy();
    project.commit();
    let theirs = project.git_clone("theirs");
    theirs.at("2026-07-20T08:00:00Z").set("risk", "critical", &[]);
    theirs.on(21).set("risk", "later", &[]);
    theirs.commit();
    project.ok(&["fact", "get", "risk", "--receipt", "../r.json"]);
    project.git(&["pull", "../theirs", "main"]);
    let replayed = project.on(22).json(&["replay", "../r.json"]);
    assert_eq!(column(&replayed["answer"]["facts"], "value"), ["high"]);
    assert_eq!(column(&replayed["late_records"], "recorded_at"), ["2026-07-20T08:00:00.000000Z"]);
}

#[test]
fn a_search_receipt_holds_its_hits_and_no_other_text() {
    let project = busy();
    project.ok(&["search", "billing database", "--limit", "1", "--receipt", "r.json"]);
    assert!(!project.read("r.json").contains("private remark"));
}

#[test]
fn with_receipts_on_a_claim_saves_one() {
    let project = busy();
    project.write("entry.toml", "receipts = true").ok(&["next", "--claim", "--agent", "bob"]);
    let files = project.files();
    let receipts: Vec<&String> = files.iter().filter(|path| path.contains("receipts/")).collect();
    assert_eq!(receipts.len(), 1);
    assert_has(project.json(&["replay", receipts[0]]), "Renew the domain");
    assert_eq!(project.json(&["check"])["problems"].to_string(), "[]");
}

#[test]
fn neither_a_receipt_nor_a_bundle_replaces_another_sort_of_file() {
    let project = busy();
    for (command, file) in [(["next", "--receipt"], "r.json"), (["export", "--output"], "b.json")] {
        project.error(&[&command[..], &[PLANNED]].concat(), 1, "already_exists");
        project.ok(&[&command[..], &[file]].concat());
        project.ok(&[&command[..], &[file]].concat());
    }
    assert_eq!(project.read(PLANNED), PLAN);
}

#[test]
fn a_bundle_gives_the_answers_of_its_project() {
    let project = busy();
    let bundle =
        entry_core::MemoryHost::from_bundle(&project.ok(&["export", "--history"])).unwrap();
    for (command, operation, request) in [
        (&["next"][..], "next", "{}"),
        (&["search", "billing"], "search", r#"{"query": "billing"}"#),
        (&["changes", "--since", "yesterday"], "changes", r#"{"since": "yesterday"}"#),
        (&["fact", "history", "risk"], "fact_history", r#"{"key": "risk"}"#),
        (&["check"], "check", "{}"),
    ] {
        let answer = entry_core::ops::call(&bundle, operation, request).unwrap();
        assert_eq!(answer.parse::<serde_json::Value>().unwrap(), project.json(command));
    }
}

#[test]
fn a_watched_file_is_held_only_as_its_hash() {
    let project = Sandbox::repository();
    project.write("secrets.env", "TOKEN=hunter2\n");
    project.on(10).ok(&["create", "plan", "-c", PLAN]);
    project.on(10).ok(&["keep", &project.on(10).id_of(TASK), "until:secrets.env"]);
    project.on(10).set("token.owner", "ops", &["--source", "secrets.env"]);
    project.on(10).commit();

    assert!(!project.ok(&["export"]).contains("hunter2"));
    for (receipt, clocks) in [("now.json", &[][..]), ("then.json", &["--known-at", "2026-07-19"])] {
        assert_has(project.ok(&[&["brief", "--receipt", receipt], clocks].concat()), TASK);
        assert!(!project.read(receipt).contains("hunter2"));
        project.ok(&["replay", receipt]);
    }
}

#[test]
fn an_audit_that_cites_the_ledger_replays() {
    let project = Sandbox::with(&[("CLAUDE.md", "The port is 1. <!-- entry:fact port -->")]);
    project.set("port", "2", &[]);
    project.run(&["audit", "--receipt", "audit.json"]).exits(1);
    assert_eq!(project.json(&["replay", "audit.json"])["identical"], true);
}

fn with_long_entries() -> Sandbox {
    let project = Sandbox::repository();
    for number in 0..20 {
        let text = format!(
            "Run {number} used the code bluewren-{number:02}. {}",
            "It went well. ".repeat(300)
        );
        project.write(&format!("entries/2026/07/19/run-{number}.md"), text);
    }
    project.write("entry.toml", "receipts = true");
    project
}

fn receipts_of(project: &Sandbox) -> Vec<String> {
    project.files().into_iter().filter(|file| file.contains("/receipts/")).collect()
}

#[test]
fn receipts_of_the_journal_hold_each_content_once() {
    let project = with_long_entries();
    let size = || project.files().iter().map(|file| project.read(file).len()).sum::<usize>();
    let added = |minute: u32| {
        let before = size();
        project.at(&format!("2026-07-20T12:{minute:02}:00Z")).ok(&["brief"]);
        size() - before
    };
    project.ok(&["fact", "set", "risk", "low"]);
    assert!(added(0) > 80_000);
    let files = project.files().len();
    assert!(added(1) < 4000);
    assert_eq!(project.files().len(), files + 1);
    project.write("entries/2026/07/19/run-3.md", "Nothing after all.");
    assert!(added(2) < 8000);
    assert_eq!(receipts_of(&project).len(), 3);
    for receipt in receipts_of(&project) {
        assert_eq!(project.json(&["replay", &receipt])["identical"], true);
    }
}

#[test]
fn a_copy_of_a_receipt_needs_nothing_and_a_changed_or_lost_input_shows() {
    let project = with_long_entries();
    project.ok(&["brief"]);
    let (receipt, elsewhere) = (receipts_of(&project).remove(0), project.cd("../elsewhere"));
    project.ok(&["replay", &receipt, "--to-file", "../elsewhere/whole.json"]);
    elsewhere.ok(&["replay", project.path(&receipt).to_str().unwrap()]);
    elsewhere.write("bare.json", project.read(&receipt));
    assert_has(elsewhere.error(&["replay", "bare.json"], 1, "not_found"), "--to-file");

    let holds_it =
        |file: &String| file.contains("/contents/") && project.read(file).contains("bluewren-07");
    let input = project.files().into_iter().find(holds_it).unwrap();
    project.write(&input, project.read(&input).replace("bluewren", "redrobin"));
    assert_has(project.run(&["replay", &receipt]).exits(1).stdout, "Altered");
    std::fs::remove_file(project.path(&input)).unwrap();
    assert_has(project.error(&["replay", &receipt], 1, "not_found"), &input);
    assert_eq!(elsewhere.json(&["replay", "whole.json"])["identical"], true);
}

#[test]
fn redaction_reaches_the_inputs_that_receipts_share() {
    let project = with_long_entries();
    project.ok(&["brief"]);
    project.on(21).ok(&["brief"]);
    project.pipe("bluewren-07", &["redact"]).exits(0);
    assert!(project.files().iter().all(|file| !project.read(file).contains("bluewren-07")));
    for receipt in receipts_of(&project) {
        let replayed = project.json(&["replay", &receipt]);
        assert_eq!([&replayed["identical"], &replayed["redacted"]], [true, true]);
    }
}

#[test]
fn the_inputs_of_a_receipt_that_git_ignores_are_ignored_too() {
    for pattern in ["receipts/", "run-7.md"] {
        let project = with_long_entries();
        project.write(".gitignore", pattern).ok(&["brief"]);
        assert!(project.files().iter().any(|file| file.contains("/contents/")));
        assert!(!project.git(&["status", "--porcelain", "-uall"]).contains("ledger/"), "{pattern}");
    }
}
