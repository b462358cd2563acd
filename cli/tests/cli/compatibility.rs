//! What scripts written for the Python tool `entry` 0.1.1 rely on.

use crate::sandbox::{Sandbox, assert_has};

const DAY: &str = "entries/2026/07/20";
const HEADER: &str = "**Date:** 2026-07-20\n**Time:** 12:00:00 +00:00\n\n";
const SECTIONS: &str = "## Overview\n\n## Details\n\n## Next Steps\n\n## Related\n";

fn body_of(project: &Sandbox, name: &str) -> String {
    project.read(&format!("{DAY}/{name}.md")).split_once(HEADER).unwrap().1.to_owned()
}

#[test]
fn a_title_gives_a_dated_file_and_its_absolute_path() {
    let project = Sandbox::new();
    insta::assert_snapshot!(project.run(&["create", "My Finding"]), @"
    exit 0
    --- stdout
    Created [TMP]/project/entries/2026/07/20/my-finding.md
    ");
    assert_eq!(
        project.read(&format!("{DAY}/my-finding.md")),
        format!("# My Finding\n\n{HEADER}{SECTIONS}")
    );
}

#[test]
fn the_date_is_local() {
    let project = Sandbox::new().env("TZ", "Pacific/Kiritimati");
    project.ok(&["create", "late"]);
    assert_has(
        project.read("entries/2026/07/21/late.md"),
        "**Date:** 2026-07-21\n**Time:** 02:00:00 +14:00\n",
    );
}

#[test]
fn names_and_titles() {
    for (arguments, file, title) in [
        (&["my-finding", "A Title"][..], "my-finding.md", "A Title"),
        (&["my-finding.md", "A Title"], "my-finding.md", "A Title"),
        (&["my-finding"], "my-finding.md", "My Finding"),
        (&["my_finding.md"], "my_finding.md", "My Finding"),
        (&["CI/CD fix"], "cicd-fix.md", "CI/CD fix"),
        (&["What's  new_in - v1.2?"], "whats-new-in-v12.md", "What's new_in - v1.2?"),
        (&["Release_1.2", "Notes"], "Release_1.2.md", "Notes"),
    ] {
        let project = Sandbox::new();
        project.ok(&[&["create"], arguments].concat());
        let path = format!("{DAY}/{file}");
        assert_eq!(project.files(), [path.as_str()]);
        assert!(project.read(&path).starts_with(&format!("# {title}\n\n")), "{arguments:?}");
    }
}

#[test]
fn the_body_replaces_the_empty_sections() {
    let project = Sandbox::with(&[("notes.txt", "from the file\n")]);
    project.ok(&["create", "flag", "-c", "- from the flag"]);
    project.pipe("from the dash\n", &["create", "dash", "-c", "-"]).exits(0);
    project.ok(&["create", "file", "-f", "notes.txt"]);
    project.pipe("from the pipe\n", &["create", "pipe"]).exits(0);
    project.pipe("", &["create", "empty"]).exits(0);
    project.pipe("piped", &["create", "all", "-c", "typed", "-f", "notes.txt"]).exits(0);
    for (name, body) in [
        ("flag", "- from the flag\n"),
        ("dash", "from the dash\n"),
        ("file", "from the file\n"),
        ("pipe", "from the pipe\n"),
        ("empty", SECTIONS),
        ("all", "from the file\n"),
    ] {
        assert_eq!(body_of(&project, name), body);
    }
}

#[cfg(unix)]
#[test]
fn the_editor_may_have_arguments() {
    let project = Sandbox::with(&[("my editor.sh", "echo \"edited with $1\" >> \"$2\"\n")]);
    project.env("EDITOR", "sh 'my editor.sh' --wait").ok(&["create", "note", "-c", "x", "-e"]);
    assert_eq!(body_of(&project, "note"), "x\nedited with --wait\n");
}

#[test]
fn a_missing_editor_leaves_the_entry() {
    let project = Sandbox::new().env("EDITOR", "no-such-editor");
    let run = project.run(&["create", "note", "-c", "kept", "-e"]).exits(1);
    assert_has(run.stderr, "no-such-editor");
    assert_eq!(body_of(&project, "note"), "kept\n");
}

#[test]
fn quiet_prints_nothing() {
    let project = Sandbox::new();
    for command in [&["-q", "init"][..], &["-q", "create", "note"], &["-q", "install-skill"]] {
        assert_eq!(project.run(command).to_string(), "exit 0\n");
    }
    assert_eq!(
        project.files(),
        [".claude/skills/entry/SKILL.md", "entries/2026/07/20/note.md", "entry.toml"]
    );
}

#[test]
fn the_skill_can_go_elsewhere() {
    let project = Sandbox::new();
    project.ok(&["install-skill", "--skill-dir", "skills"]);
    assert_has(project.read("skills/entry/SKILL.md"), "name: entry");
}

#[test]
fn a_taken_name_changes_nothing() {
    let project = Sandbox::new();
    project.ok(&["create", "note", "-c", "first"]);
    insta::assert_snapshot!(project.run(&["create", "note", "-c", "second"]), @"
    exit 1
    --- stderr
    File already exists: [TMP]/project/entries/2026/07/20/note.md
    hint: Choose another name, or pass --unique to take the next free one.
    ");
    assert_eq!(body_of(&project, "note"), "first\n");
    assert_eq!(project.files().len(), 1);
}
