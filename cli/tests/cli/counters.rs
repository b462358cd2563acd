//! Journals filed by a counter in place of the day.

use crate::sandbox::{PLAN, Sandbox, TASK, assert_has};

#[test]
fn advance_survives_a_clone() {
    let project = Sandbox::repository();
    project.ok(&["init", "--by", "iteration"]);
    assert_eq!(project.json(&["create", "first"])["path"], "entries/iteration-1/first.md");
    project.ok(&["advance"]);
    assert_eq!(project.json(&["advance"])["partition"], "iteration-3");
    project.commit();
    let clone = project.git_clone("clone");
    assert_eq!(clone.json(&["create", "later"])["path"], "entries/iteration-3/later.md");
}

#[test]
fn counters_order_as_numbers() {
    let project = Sandbox::new();
    project.ok(&["init", "--by", "build"]);
    for number in ["100", "build-9", "42"] {
        project.ok(&["create", "log", "--in", number]);
    }
    let paths = [9, 42, 100].map(|number| format!("entries/build-{number}/log.md"));
    assert_eq!(project.listed(&[]), paths);
    assert_eq!(project.listed(&["--at", "build-42"]), paths[..2]);
    assert_eq!(project.listed(&["--since", "build-42"]), paths[1..]);
}

#[test]
fn a_horizon_counts_the_partitions_that_exist() {
    let project = Sandbox::new();
    project.ok(&["init", "--by", "build"]);
    project.ok(&["create", "plan", "-c", PLAN]);
    let next_year = project.at("2027-07-20T12:00:00Z");
    for (number, status) in [("10", "open"), ("20", "open"), ("30", "open"), ("31", "expired")] {
        next_year.ok(&["create", "log", "--in", number]);
        assert_eq!(next_year.item(TASK, &[])["status"], status, "{number}");
    }
    assert_eq!(next_year.item(TASK, &["--at", "build-30"])["status"], "open");
    assert_eq!(next_year.item(TASK, &["--at", "2026-12-01"])["status"], "open");
}

#[test]
fn an_unconfigured_counter_journal_is_followed() {
    let project = Sandbox::with(&[("entries/sprint-007/a.md", PLAN)]);
    assert_eq!(project.json(&["create", "b"])["path"], "entries/sprint-007/b.md");
    assert_eq!(project.json(&["advance"])["partition"], "sprint-8");
}

#[test]
fn parallel_advances_each_get_a_partition() {
    let project = Sandbox::new();
    project.ok(&["init", "--by", "run"]);
    let runs = project.race((0..8).map(|_| project.command(&["advance"])));
    assert!(runs.iter().all(|run| run.status == 0));
    assert_eq!(project.json(&["advance"])["partition"], "run-10");
}

#[test]
fn a_day_journal_cannot_advance() {
    assert_has(Sandbox::new().run(&["advance"]).exits(1), "entry init --by iteration");
}
