//! Every release must read the ledgers of earlier ones, and refuse those of later ones.

use crate::sandbox::{Sandbox, assert_has, column};

/// Never regenerate this folder: it stands for the ledgers that users have.
fn version_1() -> Sandbox {
    let project = Sandbox::new().at("2026-07-05T13:00:00Z");
    project.copy_from(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/ledger-v1"));
    project
}

#[test]
fn the_facts_of_version_1_are_read() {
    let project = version_1();
    assert_eq!(project.json(&["check"])["problems"].to_string(), "[]");
    assert_eq!(project.facts(), ["city=Zürich", r#"limits={"rps":50}"#, "port=6543", "risk=high"]);
    let contested = column(&project.json(&["fact", "list"])["facts"], "contested");
    assert_eq!(contested, ["false", "false", "true", "false"]);
    assert_eq!(project.fact("risk", &["--known-at", "2026-07-01"]).unwrap(), "low");
    assert_eq!(project.fact("risk", &["--at", "2026-06-22"]), None);
    assert_eq!(project.fact("city", &["--at", "2026-01-15"]).unwrap(), "Bern");
}

#[test]
fn the_marks_of_version_1_are_read() {
    let items = version_1().items(&["--all", "--since", "2026-07-01"]);
    assert_eq!(column(&items, "status"), ["done", "dropped", "open", "expired"]);
    assert_eq!(items[2]["horizon"], "14d");
    assert_eq!(items[2]["claim"]["agent"], "bob");
    assert_eq!(column(&items[2]["attempts"], "note"), ["needs the staging key"]);
}

#[test]
fn a_write_gives_the_documented_file() {
    let project = Sandbox::new().env("ENTRY_AGENT", "ada").on(1);
    project.set("risk", "low", &["--from", "2026-06-01", "--source", "first review"]);
    let (path, manual) = (&project.ledger()[0], include_str!("../../../docs/ledger.md"));
    let released = version_1()
        .read(&version_1().ledger().into_iter().find(|file| file.contains("T120000")).unwrap());
    assert_eq!(project.read(path).replace(r#","noted":true"#, ""), released);
    assert_has(manual, path);
    assert_has(manual, &project.read(path));
}

#[test]
fn a_newer_version_is_refused_by_name_and_not_repaired_away() {
    let (project, path) = (version_1(), "entries/ledger/2026/07/05/named-another-way.jsonl");
    project.write(path, "{\"entry_ledger\":3}\n");
    for command in [&["fact", "list"][..], &["fact", "set", "k", "v"], &["next"]] {
        let error = project.error(command, 1, "newer_format");
        assert_has(&error["message"], &format!("{path} has format version 3"));
    }
    assert_has(project.run(&["check", "--repair"]).exits(1), "version 2");
    assert!(project.path(path).exists());
}
