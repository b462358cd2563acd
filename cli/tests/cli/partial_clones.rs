//! Repositories that lack a part of their history say so, and never answer as though there were none.

use std::fs;

use crate::sandbox::{PLAN, Sandbox, assert_has, column};

const PLANNED: &str = "entries/2026/07/01/plan.md";
const DAY_3: [&str; 2] = ["--known-at", "2026-07-03"];

fn edited() -> Sandbox {
    let project = Sandbox::repository();
    project.write(PLANNED, PLAN).write("CLAUDE.md", "The port is 5432.\n").on(1).commit();
    project
        .write(PLANNED, "Edited.\n")
        .write("CLAUDE.md", "The port is 5432.\nMore.\n")
        .on(9)
        .commit();
    project.git(&["config", "uploadpack.allowFilter", "true"]);
    project
}

fn cloned(option: &str) -> Sandbox {
    let project = edited();
    project.on(10).git(&["clone", "--no-local", option, ".", "../clone"]);
    project.cd("../clone")
}

fn remove_object(project: &Sandbox, name: &str) {
    let id = project.git(&["rev-parse", name]);
    fs::remove_file(project.path(&format!(".git/objects/{}/{}", &id[..2], &id[2..]))).unwrap();
}

#[test]
fn a_missing_object_is_an_error_for_every_read_that_needs_it() {
    let (no_tree, no_commit) = (edited(), edited());
    remove_object(&no_tree, "HEAD~:entries/2026");
    remove_object(&no_commit, "HEAD~");
    for project in [cloned("--filter=blob:none"), cloned("--filter=tree:0"), no_tree, no_commit] {
        for read in [&["next"][..], &["list"], &["search", "billing"], &["brief"], &["show"]] {
            project.error(&[read, &DAY_3].concat(), 1, "no_history");
        }
        project.error(&["export", "--history"], 1, "no_history");
        assert_eq!(project.listed(&[]), [PLANNED]);
    }
}

#[test]
fn an_audit_says_which_lines_it_could_not_date() {
    for project in [cloned("--depth=1"), cloned("--filter=blob:none")] {
        assert_eq!(column(&project.json(&["audit"])["warnings"], "kind"), ["no_history"]);
        project.run(&["audit", "--strict"]).exits(1);
        assert!(
            column(&project.json(&["audit", "--since", "2026-07-01"])["warnings"], "kind")
                .is_empty()
        );
    }
    assert!(column(&edited().json(&["audit"])["warnings"], "kind").is_empty());
}

#[test]
fn a_sparse_checkout_names_the_journal_that_it_leaves_out() {
    assert_has(
        cloned("--sparse").error(&["brief"], 1, "not_found"),
        "git sparse-checkout add entries",
    );
}

#[test]
fn a_pointer_of_git_lfs_is_no_change_of_a_source() {
    let (project, id) = (Sandbox::repository(), "ab".repeat(32));
    project.write("prices.csv", "1.5").on(1).set("rate", "1.5", &["--source", "prices.csv"]);
    let pointer = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{id}\nsize 3\n");
    project.write("prices.csv", pointer).on(1).commit();
    let findings =
        |clocks: &[&str]| column(&project.json(&[&["audit"], clocks].concat())["findings"], "kind");
    assert!(findings(&[]).is_empty());
    assert_has(project.error(&[&["audit"][..], &DAY_3].concat(), 1, "no_history"), "LFS");
    project.write(&format!(".git/lfs/objects/ab/ab/{id}"), "1.5");
    assert!(findings(&DAY_3).is_empty());
}
