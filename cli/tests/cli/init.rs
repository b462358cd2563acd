//! Finding and adopting the notes that a project has.

use crate::sandbox::{PLAN, Sandbox, TASK, assert_has, column};

fn project() -> Sandbox {
    Sandbox::with(&[
        ("README.md", "# App\n"),
        ("docs/sessions/2026-07/2026-07-19-billing.md", PLAN),
        ("docs/sessions/README.md", "How we log.\n"),
        (".agents/devlog/one.md", "Date: 2026-06-01\n"),
        ("docs/plans/2026-05-01-a.md", "A\n"),
        ("docs/plans/2026-05-02-b.md", "B\n"),
        ("docs/plans/2026-05-03-c.md", "C\n"),
        ("node_modules/other/journal/2026-07-20.md", "D\n"),
        ("site/_posts/2026-07-20-hello.md", "E\n"),
    ])
}

#[test]
fn init_adopts_the_journals_and_names_other_dated_notes() {
    let project = project();
    insta::assert_snapshot!(project.run(&["init", "--timezone", "UTC"]));
    assert_eq!(column(&project.items(&[]), "text"), [TASK]);
    assert_eq!(
        project.json(&["create", "today"])["path"],
        "docs/sessions/2026-07/2026-07-20-today.md"
    );
    assert!(!project.path("entries").exists());
}

#[test]
fn a_named_folder_is_added_after_those_that_are_read() {
    let project = project();
    assert_eq!(column(&project.json(&["init", "docs/plans"])["found"], "entries"), ["3"]);
    for _ in 0..2 {
        let again = project.cd("docs").json(&["init", "sessions"]);
        assert_eq!(again["path"], "docs/plans");
        assert_eq!(column(&again["found"], "path"), ["docs/plans", "docs/sessions"]);
    }
}

#[test]
fn the_facts_of_a_project_stay_when_notes_are_adopted() {
    for arguments in [&["init"][..], &["init", "docs/sessions"]] {
        let project = project();
        project.set("port", "8080", &[]);
        project.ok(arguments);
        assert_eq!(project.fact("port", &[]).as_deref(), Some("8080"));
        assert_eq!(column(&project.items(&[]), "text"), [TASK]);
    }
}

#[test]
fn a_folder_of_daily_notes_is_its_own_journal() {
    let vault = Sandbox::with(&[
        ("2026-07-18.md", "A\n"),
        ("2026-07-19.md", PLAN),
        ("2026-07-20.md", "C\n"),
    ]);
    assert_has(vault.ok(&["init"]), "Reading 3 entries in .");
    assert_eq!(column(&vault.items(&[]), "text"), [TASK]);
}

#[test]
fn a_file_is_refused_as_a_folder_and_nothing_is_written() {
    let project = project();
    project.run(&["init", "README.md"]).exits(1);
    assert!(!project.path("entry.toml").exists());
}

#[test]
fn a_single_log_is_found_and_an_editors_backups_are_not() {
    let project = Sandbox::with(&[
        ("docs/devlog.md", "## 2026-07-18\n\nOne.\n\n## 2026-07-19\n\nTwo.\n"),
        ("logseq/bak/journals/2026_07_19/2026-07-19T10_00_00.000Z.md", PLAN),
    ]);
    assert_eq!(column(&project.json(&["init"])["found"], "path"), ["docs"]);
    assert_has(project.ok(&["list"]), "docs/devlog.md:5");
    assert_eq!(project.json(&["show", "docs/devlog.md:3"])["date"], "2026-07-18");
}
