//! `entry.toml`: several journals, kinds and sections.

use crate::sandbox::{FINISHED, PLAN, Sandbox, TASK, assert_has, column};

const TWO_JOURNALS: &str = r#"
[[journals]]
name = "app"
path = "notes"

[[journals]]
name = "ops"
path = "../ops/log"
"#;

#[test]
fn one_journal_finishes_the_work_of_another() {
    let project = Sandbox::with(&[
        ("entry.toml", TWO_JOURNALS),
        ("notes/2026/07/18/plan.md", PLAN),
        ("../ops/log/2026-07-19.md", FINISHED),
    ]);
    project.ok(&["trust"]);
    let item = project.item(TASK, &["--from-journal", "app"]);
    assert_eq!((&item["status"], &item["journal"]), (&"done".into(), &"app".into()));
    assert_eq!(item["evidence"][0]["path"], "../ops/log/2026-07-19.md");
    assert_eq!(column(&project.json(&["list"])["entries"], "journal"), ["ops", "app"]);
    assert_eq!(project.listed(&["--from-journal", "ops"]), ["../ops/log/2026-07-19.md"]);
    assert_eq!(project.json(&["show", "../ops/log/2026-07-19.md"])["journal"], "ops");
    assert_eq!(project.json(&["create", "new"])["path"], "notes/2026/07/20/new.md");
    assert_has(
        &project.error(&["list", "--from-journal", "x"], 1, "not_found")["hint"],
        "app, ops",
    );
}

#[test]
fn mistakes_are_named() {
    for (settings, cause) in [
        ("\ntime_zone = \"UTC\"", "line 2: unknown field `time_zone`"),
        ("timezone = \"Mars/Olympus\"", "`Mars/Olympus` is not a time zone"),
        ("timezone = UTC", "line 1"),
        ("by = \"two words\"", "`by` must be one word"),
        ("[kinds.rfc]\nhorizon = \"soon\"", "`soon` is not a horizon"),
        ("[kinds.rfc]\nhorizons = \"3d\"", "unknown field `horizons`"),
        (TWO_JOURNALS, "the journal `app` is missing"),
        (&TWO_JOURNALS.replace("\"ops\"", "\"app\""), "two journals are named `app`"),
    ] {
        let project = Sandbox::with(&[("entry.toml", settings)]);
        for command in [&["next"][..], &["create", "note"]] {
            assert_has(&project.error(command, 1, "invalid_config")["message"], cause);
        }
        assert_eq!(project.files(), ["entry.toml"]);
    }
}

#[test]
fn a_file_saved_on_windows_is_read() {
    let project = Sandbox::with(&[("entry.toml", "\u{feff}timezone = \"Asia/Tokyo\"\r\n")]);
    assert_eq!(project.json(&["list", "--at", "today"])["at"], "2026-07-20T14:59:59.999999Z");
}

#[test]
fn a_bare_journal_ignores_configuration() {
    let project = Sandbox::with(&[("entry.toml", "broken"), ("2026-07-20.md", PLAN)]);
    assert_eq!(project.listed(&["--journal", "."]), ["2026-07-20.md"]);
    project.error(&["--journal", "missing", "list"], 1, "not_found");
}

#[test]
fn kinds_set_horizons_by_name_or_by_glob() {
    let settings = r#"
        kinds.journal.horizon = "1d"
        kinds.incident.horizon = "2w"
        kinds.rfc = { horizon = "until-done", paths = ["**/rfc-*.md"] }
    "#;
    let project = Sandbox::with(&[
        ("entry.toml", settings),
        ("entries/2020/01/01/rfc-auth.md", "## Next\n- Retire basic auth\n"),
        ("entries/2026/07/06/a.md", "---\nkind: incident\n---\n## Next\n- Add a disk alarm\n"),
        ("entries/2026/07/18/a.md", "## Next\n- Renew the domain\n"),
        ("entries/2026/07/19/a.md", PLAN),
    ]);
    let items = project.items(&[]);
    assert_eq!(column(&items, "text"), [TASK, "Add a disk alarm", "Retire basic auth"]);
    assert_eq!(column(&items, "horizon"), ["1d", "14d", "until-done"]);
    assert_eq!(column(&project.items(&["--kind", "rfc"]), "text"), ["Retire basic auth"]);
}

#[test]
fn more_section_names_can_be_added() {
    let project =
        Sandbox::with(&[("entries/2026/07/20/a.md", &format!("## Bucket B\n- {TASK}\n"))]);
    assert_eq!(project.items(&[]).to_string(), "[]");
    project.write("entry.toml", "sections = [\"Bucket B\"]");
    assert_eq!(column(&project.items(&[]), "text"), [TASK]);
}
