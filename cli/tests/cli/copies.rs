//! The copies that sync tools and editors leave behind.

use crate::sandbox::{Sandbox, assert_has, column};

const OPEN: &str = "- [ ] Order new cables\n";

fn with_copy(path: &str) -> Sandbox {
    Sandbox::with(&[
        ("entries/2026-07-20.md", "- [x] Order new cables\n"),
        (&format!("entries/{path}"), OPEN),
    ])
}

#[test]
fn a_conflict_copy_brings_no_work_back_and_is_named() {
    for copy in [
        "2026-07-20.sync-conflict-20260721-081500-ABCDEFG.md",
        "2026-07-20 (laptop's conflicted copy 2026-07-21).md",
        "2026-07-20 (Conflicted copy phone 202607210815).md",
        "2026-07-20_conflict-20260721-081500.md",
        "2026-07-20-DESKTOP-4F2K9.md",
    ] {
        let project = with_copy(copy);
        let next = project.json(&["next"]);
        assert_eq!(column(&next["items"], "text"), [""; 0], "{copy}");
        assert_eq!(column(&next["warnings"], "kind"), ["conflict_copy"]);
        assert_has(project.run(&["check"]).exits(1), copy);
    }
}

#[test]
fn a_backup_brings_no_work_back() {
    for copy in [
        "logseq/bak/journals/2026_07_20/2026-07-20T08_15_00.000Z.md",
        "backup/2026-07-20.md",
        ".stversions/2026-07-20.md",
        "2026-07-20.bak.md",
    ] {
        let project = with_copy(copy);
        assert_eq!(column(&project.items(&[]), "text"), [""; 0], "{copy}");
        project.run(&["check"]).exits(0);
    }
}

#[test]
fn a_file_that_copies_nothing_is_read() {
    for path in [
        "2026-07-20-merge-conflict.md",
        "backup/2026-07-20-restore-drill.md",
        "2026-07-19.sync-conflict-20260720-081500-ABCDEFG.md",
    ] {
        let project = with_copy(path);
        assert_eq!(project.listed(&[]).len(), 2, "{path}");
    }
}
