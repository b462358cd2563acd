//! `entry audit`: certain findings, the dates of lines, and what can be done about a finding.

use serde_json::Value;

use crate::sandbox::{Sandbox, assert_has, column};

const PORT: &str = "Postgres listens on 5432.\n";
const MOVED: &str = "# Pooling\n\nMoved Postgres to port 6432.\n";
const PIN: &str = "<!-- entry:fact db.port -->";

fn audit(project: &Sandbox, options: &[&str], status: i32) -> Value {
    project.run(&[&["--json", "audit"], options].concat()).exits(status).json()
}

fn places(answer: &Value) -> Vec<String> {
    let place = |finding: &Value| {
        format!("{}:{} {}", finding["path"], finding["line"], finding["kind"]).replace('"', "")
    };
    answer["findings"].as_array().unwrap().iter().map(place).collect()
}

fn commit(project: &Sandbox, day: u32, path: &str, text: &str) {
    project.write(path, text).git(&["add", "-A"]);
    project.on(day).git(&["commit", "-m", "Write"]);
}

/// A stale line of 5 July, and the entry of 10 July that makes it so.
fn stale() -> Sandbox {
    let project = Sandbox::repository();
    commit(&project, 5, "CLAUDE.md", PORT);
    commit(&project, 10, "entries/2026/07/10/pooling.md", MOVED);
    project
}

#[test]
fn a_finding_reads_like_a_diagnostic_and_fails_only_if_strict() {
    let project = stale();
    let shown = project.ok(&["audit"]);
    for part in [
        "`5432` became `6432`",
        "--> CLAUDE.md:1 · written 15 days ago",
        "::: entries/2026/07/10/pooling.md:3",
        "against 1 file, 1 later commit, 1 later entry",
        "The latest entry that it never mentions is “Pooling”",
    ] {
        assert!(shown.contains(part), "no `{part}` in {shown}");
    }
    assert_eq!(audit(&project, &["--strict"], 1)["findings"][0]["certain"], false);
    let annotation = project.ok(&["audit", "--format", "github"]);
    assert!(
        annotation.starts_with("::warning file=CLAUDE.md,line=1,")
            && annotation.lines().count() == 1,
        "{annotation}"
    );
}

#[test]
fn each_line_is_as_old_as_its_own_commit() {
    let project = stale();
    commit(&project, 15, "CLAUDE.md", &format!("# Notes\n\n{PORT}\nOur Postgres is on 5432.\n"));
    project.write("CLAUDE.md", project.read("CLAUDE.md") + "\nPostgres is at 5432.\n");
    assert_eq!(places(&audit(&project, &[], 0)), ["CLAUDE.md:3 value_changed"]);
    assert_eq!(places(&audit(&project, &["--since", "2026-07-01"], 0)).len(), 3);
    assert_eq!(places(&audit(&project, &["--at", "2026-07-09"], 0)), [""; 0]);
    assert_eq!(
        places(&audit(&project, &["--known-at", "2026-07-12"], 0)),
        ["CLAUDE.md:1 value_changed"]
    );
}

#[test]
fn an_audit_replays_from_its_receipt() {
    let project = stale();
    commit(
        &project,
        15,
        "CLAUDE.md",
        &format!("{PORT}\nOur Postgres is on 5432. See [why](entries/2026/07/10/pooling.md).\n"),
    );
    project.on(16).ok(&["create", "Better", "-c", "Text", "--supersedes", "pooling"]);
    assert_eq!(places(&audit(&project, &["--receipt", "audit.json"], 1)).len(), 2);
    project.ok(&["replay", "audit.json"]);
}

#[test]
fn imports_and_other_repositories_are_read() {
    let project = Sandbox::with(&[
        (
            "entry.toml",
            "documents = ['ROLE.md']\n[[journals]]\nname = 'own'\npath = 'entries'\n[[journals]]\nname = 'lab'\npath = '../lab/entries'\n",
        ),
        ("entries/.keep", ""),
        ("ROLE.md", "See @docs/db_notes.md, not `@CLAUDE.md` or @../outside.md.\n"),
        ("docs/db_notes.md", &format!("{PORT}\n@../ROLE.md\n")),
        ("CLAUDE.md", "Postgres is on 5432.\n"),
        ("../outside.md", "Postgres is at 5432.\n"),
        ("../lab/entries/2026/07/10/pooling.md", MOVED),
    ]);
    project.ok(&["trust"]);
    assert_eq!(
        places(&audit(&project, &["--since", "30d"], 0)),
        ["docs/db_notes.md:1 value_changed"]
    );
    project.error(&["audit", "gone.md"], 1, "not_found");
}

#[test]
fn a_dismissed_finding_returns_with_newer_evidence() {
    let project = stale();
    let id = column(&audit(&project, &[], 0)["findings"], "id").remove(0);
    project.error(&["audit", "--dismiss", &id, "--dismiss", "00000000"], 1, "not_found");
    assert_eq!(places(&audit(&project, &[], 0)).len(), 1);
    project.ok(&["audit", "--dismiss", &id, "--note", "That was staging"]);
    assert_eq!(audit(&project, &["--strict"], 0)["dismissed"], 1);
    project.write("entries/2026/07/18/again.md", "Moved Postgres to port 7432.\n");
    assert_has(&audit(&project, &["--strict"], 1)["findings"][0]["message"], "7432");
}

fn with_port(document: &str) -> Sandbox {
    let project = Sandbox::with(&[("CLAUDE.md", document), ("entries/.keep", "")]);
    project.on(1).ok(&["fact", "set", "db.port", "5432"]);
    project.on(10).ok(&["fact", "set", "db.port", "6432"]);
    project
}

#[test]
fn a_pinned_line_must_hold_the_value() {
    let lines = [
        format!("Port 5432 {PIN}"),
        format!("Port 64321 {PIN}"),
        "Owner: us <!-- entry:fact db.owner -->".into(),
        format!("Port `6432`. {PIN}"),
        format!("{PIN}\nAt localhost:6432"),
        format!("Write `{PIN}` to pin"),
        format!("```\n{PIN}\n```"),
    ];
    let project = with_port(&lines.join("\n\n"));
    let answer = audit(&project, &[], 1);
    assert_eq!(places(&answer), [1, 3, 5].map(|line| format!("CLAUDE.md:{line} pinned_fact")));
    let evidence = &answer["findings"][0]["evidence"][0];
    assert!(
        project.read(evidence["path"].as_str().unwrap()).lines().nth(1).unwrap().contains("6432")
    );
    assert!(
        project
            .ok(&["brief"])
            .contains("which this line lacks\" (since 2026-07-10, 10 days ago, CLAUDE.md:1)")
    );
}

#[test]
fn fix_rewrites_pinned_values_and_no_other_byte() {
    let text = |port: &str| {
        format!("\u{feff}Port {port}. {PIN}\r\n\r\nIt was 5432.\r\n\r\n5432 or 5432 {PIN}")
    };
    let project = with_port(&text("5432"));
    project.error(&["audit", "--fix", "--at", "yesterday"], 2, "usage");
    let answer = audit(&project, &["--fix"], 1);
    assert_eq!(
        (column(&answer["fixed"], "new"), places(&answer)),
        (vec!["6432".into()], vec!["CLAUDE.md:5 pinned_fact".into()])
    );
    assert_eq!(project.read("CLAUDE.md"), text("6432"));
}

#[test]
fn links_to_superseded_and_missing_entries_are_certain() {
    let (old, new) = ("entries/2026/07/01/old-plan.md", "entries/2026/07/10/new-plan.md");
    let lines = [
        format!("See [{old}]({old}#why)."),
        "See [it](entries/2026/07/02/gone.md).".into(),
        format!("See [the plan](./{new})."),
        "Files look like `entries/2026/01/01/example.md` or [this](entries/YYYY/MM/DD/slug.md)."
            .into(),
        format!("[Online](https://example.com/{old}) and [a page](docs/none.md)."),
        format!("{new} took the place of {old}."),
    ];
    let project = Sandbox::with(&[("CLAUDE.md", &lines.join("\n\n")), (old, "# Old plan\n")]);
    project.on(10).ok(&["create", "New plan", "-c", "Text", "--supersedes", old]);
    assert_eq!(
        places(&audit(&project, &[], 1)),
        ["CLAUDE.md:1 superseded_entry", "CLAUDE.md:3 missing_entry"]
    );
    assert_eq!(places(&audit(&project, &["--at", "2026-07-05"], 1)), ["CLAUDE.md:3 missing_entry"]);
}

#[test]
fn a_fact_whose_source_changed_is_certain() {
    let project = Sandbox::with(&[("db.conf", "port = 5432\n"), ("entries/.keep", "")]);
    project.ok(&["fact", "set", "db.port", "5432", "--source", "db.conf"]);
    project.write("db.conf", "port = 5432\r\n");
    assert_eq!(places(&audit(&project, &[], 0)), [""; 0]);
    project.write("db.conf", "port = 6432\n");
    assert_eq!(column(&audit(&project, &[], 1)["findings"], "kind"), ["source_changed"]);
    project.on(21).ok(&["fact", "set", "db.port", "6432", "--source", "db.conf"]);
    assert_eq!(places(&audit(&project.on(22), &[], 0)), [""; 0]);
}

#[test]
fn a_contested_fact_is_certain() {
    let project = Sandbox::with(&[("entries/.keep", "")]);
    let other = project.cd("../other");
    project.on(1).ok(&["fact", "set", "db.port", "5432"]);
    other.on(2).ok(&["fact", "set", "db.port", "6432"]);
    let answer = audit(project.copy_from(&other.root), &[], 1);
    assert_eq!(column(&answer["findings"], "kind"), ["contested_fact"]);
    assert_eq!(answer["findings"][0]["evidence"][0]["text"], "db.port = 5432");
}

#[cfg(unix)]
#[test]
fn a_link_to_another_document_is_audited_once() {
    let project = stale();
    std::os::unix::fs::symlink("CLAUDE.md", project.path("AGENTS.md")).unwrap();
    let answer = audit(&project, &[], 0);
    assert_eq!((places(&answer).len(), &answer["warnings"]), (1, &serde_json::json!([])));
}
