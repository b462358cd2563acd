//! Entries at `--known-at`: read as the branch held them then.

use crate::sandbox::{FINISHED, PLAN, Sandbox, TASK, assert_has, column};

const PLANNED: &str = "entries/2026/07/01/plan.md";
const LATE: &str = "entries/2026/07/02/late.md";
const DAY_3: [&str; 2] = ["--known-at", "2026-07-03"];

fn started() -> Sandbox {
    let project = Sandbox::repository();
    project.write(PLANNED, PLAN).on(1).commit();
    project
}

/// A clone in which the plan was finished on day 2.
fn finished_elsewhere(project: &Sandbox) -> Sandbox {
    let theirs = project.on(1).git_clone("theirs");
    theirs.write(LATE, FINISHED).on(2).commit();
    theirs
}

#[test]
fn backdated_edited_and_deleted_entries_stay_out_of_a_replay() {
    let project = started();
    let id = project.id_of(TASK);
    project.git(&["mv", PLANNED, "entries/2026/07/01/renamed.md"]);
    project.write("entries/2026/07/01/renamed.md", "# Rewritten\n").write(LATE, FINISHED);
    project.on(9).commit();
    project.write("entries/2026/07/02/uncommitted.md", PLAN);

    assert_eq!(project.listed(&DAY_3), [PLANNED]);
    assert_eq!(project.listed(&["--at", "2026-07-03"]).len(), 3);
    assert_eq!(project.listed(&["--known-at", "1h"]).len(), 2);
    let read = |command: &[&str]| project.json(&[command, &DAY_3].concat());
    assert_eq!(read(&["show", PLANNED])["text"], PLAN);
    assert_eq!(column(&read(&["next"])["items"], "status"), ["open"]);
    assert_eq!(read(&["why", &id])["item"]["status"], "open");
    assert_eq!(column(&read(&["search", "billing"])["hits"], "path"), [PLANNED]);
}

#[test]
fn a_commit_counts_from_when_this_branch_got_it() {
    for join in ["--ff-only", "--no-ff", "--rebase", "the other way round"] {
        let project = started();
        let theirs = finished_elsewhere(&project);
        let mut expected = vec![PLANNED];
        if join != "--ff-only" {
            expected.push("entries/2026/07/02/own.md");
            project.write(expected[1], "# Own\n").on(2).commit();
        }
        let before = project.on(4).json(&[&["next"][..], &DAY_3].concat());
        if join.starts_with("--") {
            project.on(9).git(&["-c", "pull.rebase=false", "pull", join, "../theirs", "main"]);
        } else {
            theirs.on(8).git(&["pull", "--no-rebase"]);
            project.on(9).git(&["pull", "--ff-only", "../theirs", "main"]);
        }
        project.on(10).git(&["commit", "--amend", "--message", "Reworded"]);
        assert_eq!(project.listed(&DAY_3), expected, "{join}");
        assert_eq!(project.json(&[&["next"][..], &DAY_3].concat()), before, "{join}");
        assert_eq!(project.item(TASK, &["--known-at", "2026-07-09"])["status"], "done");
    }
}

#[test]
fn a_fresh_clone_goes_by_first_parent_commit_times() {
    let project = started();
    let first = project.git(&["rev-parse", "HEAD"]);
    finished_elsewhere(&project);
    project.on(9).git(&["pull", "--no-rebase", "--no-ff", "../theirs", "main"]);
    let clone = project.on(15).git_clone("clone");
    assert_eq!(clone.listed(&DAY_3), [PLANNED]);
    assert_eq!(clone.listed(&["--known-at", "2026-07-09"]), [PLANNED, LATE]);
    for (checkout, basis) in [(&project, "reflog"), (&clone, "first_parent")] {
        let answer = checkout.json(&[&["list"][..], &DAY_3].concat()).to_string();
        assert_has(&answer, &first);
        assert_has(&answer, basis);
    }
}

#[test]
fn settings_marks_and_watched_files_are_replayed_too() {
    let project = started();
    let id = project.id_of(TASK);
    project.write("entry.toml", "kinds.journal.horizon = '1d'").write("schema.sql", "a");
    project.on(2).commit();
    project.on(4).ok(&["keep", &id, "until:schema.sql"]);
    project.write("entry.toml", "").write("schema.sql", "b").on(6).commit();
    project.on(8).ok(&["done", &id]);
    for (day, status) in [(1, "open"), (3, "expired"), (5, "open"), (7, "expired"), (9, "done")] {
        let known_at = format!("2026-07-0{day}");
        assert_eq!(project.item(TASK, &["--known-at", &known_at])["status"], status, "{day}");
    }
}

#[test]
fn a_later_configuration_does_not_reach_into_a_replay() {
    let project = started();
    let replay = ["list", "--known-at", "2026-07-03T00:00:00Z"];
    let before = project.json(&replay);
    for settings in ["timezone = 'Asia/Tokyo'", "journals = [{name = 'n', path = 'notes'}]"] {
        project.write("entry.toml", settings).on(9).commit();
        assert_eq!(project.json(&replay), before, "{settings}");
    }
}

#[test]
fn journals_in_several_repositories_are_read_at_one_instant() {
    let project = started();
    let ops = project.cd("../ops");
    ops.git(&["init"]);
    ops.write("log/2026-07-01.md", "# Start\n").on(1).commit();
    let settings =
        "journals = [{name = 'app', path = 'entries'}, {name = 'ops', path = '../ops/log'}]";
    project.write("entry.toml", settings).on(2).commit();
    ops.write("log/2026-07-02.md", FINISHED).on(4).commit();
    project.ok(&["trust"]);
    assert_eq!(project.item(TASK, &DAY_3)["status"], "open");
    assert_eq!(project.listed(&DAY_3).len(), 2);
    assert_eq!(project.item(TASK, &["--known-at", "2026-07-04"])["status"], "done");
}

#[test]
fn a_project_or_journal_may_lie_deep_in_its_repository() {
    let repository = Sandbox::repository();
    let project = repository.cd("services/api");
    project.write(PLANNED, PLAN).on(1).commit();
    project.write(LATE, FINISHED).on(9).commit();
    assert_eq!(project.listed(&DAY_3), [PLANNED]);
    let bare = [&["--journal", "services/api/entries"][..], &DAY_3].concat();
    assert_eq!(repository.listed(&bare), ["2026/07/01/plan.md"]);
}

#[test]
fn untimed_entries_go_by_their_first_commit() {
    let (project, done) = (started(), "entries/2026/07/01/done.md");
    project.write(done, FINISHED).at("2026-07-01T13:00:00Z").commit();
    project.write(PLANNED, format!("{PLAN}\n")).on(2).commit();
    let clone = project.git_clone("clone");
    for checkout in [project, clone] {
        checkout.set_mtime(done, "2001-01-01T00:00:00Z");
        assert_eq!(checkout.listed(&[]), [PLANNED, done]);
        assert_eq!(checkout.item(TASK, &[])["status"], "done");
    }
}

#[test]
fn without_history_the_error_points_to_at() {
    let (no_git, empty) = (Sandbox::new(), Sandbox::repository());
    let ignored = Sandbox::repository();
    ignored.write(".gitignore", "entries/\n").on(1).commit();
    let too_young = Sandbox::repository();
    too_young.write(PLANNED, PLAN).on(5).commit();
    for project in [no_git, empty, ignored, too_young] {
        project.write(PLANNED, PLAN).on(2).set("k", "v", &[]);
        for command in [&["list"][..], &["next"], &["show"], &["search", "billing"]] {
            assert_has(
                &project.error(&[command, &DAY_3].concat(), 1, "no_history")["hint"],
                "--at",
            );
            project.ok(command);
        }
        assert_eq!(project.fact("k", &DAY_3).unwrap(), "v");
    }
}

#[test]
fn a_shallow_clone_answers_as_far_back_as_it_reaches() {
    let project = started();
    project.write(LATE, FINISHED).on(9).commit();
    project.on(15).git(&["clone", "--no-local", "--depth=1", ".", "../shallow"]);
    let shallow = project.cd("../shallow");
    assert_eq!(shallow.listed(&["--known-at", "2026-07-10"]), [PLANNED, LATE]);
    assert_has(shallow.error(&[&["list"][..], &DAY_3].concat(), 1, "no_history"), "shallow");
}

#[test]
fn a_detached_head_and_a_worktree_work() {
    let project = started();
    project.write(LATE, FINISHED).on(9).commit();
    project.on(10).git(&["worktree", "add", "../tree"]);
    let tree = project.cd("../tree");
    tree.write("entries/2026/07/11/tree.md", "").on(11).commit();
    project.on(12).git(&["checkout", "--detach"]);
    for (checkout, latest) in [(project, 2), (tree, 3)] {
        assert_eq!(checkout.listed(&DAY_3), [PLANNED]);
        assert_eq!(checkout.listed(&["--known-at", "2026-07-13"]).len(), latest);
    }
}

#[test]
fn no_git_program_is_needed() {
    let project = started();
    project.git(&["repack", "-a", "-d"]);
    project.git(&["pack-refs", "--all"]);
    assert_eq!(project.env("PATH", "").listed(&DAY_3), [PLANNED]);
}
