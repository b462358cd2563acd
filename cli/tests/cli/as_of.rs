//! `--as-of`: a present in the past, for backtests.

use crate::sandbox::{FINISHED, PLAN, Sandbox, TASK, assert_has, column};

const DAY_2: [&str; 2] = ["--as-of", "2026-07-02"];

#[test]
fn with_no_history_entries_count_from_their_dates_and_nothing_later_shows() {
    let backdated = Sandbox::repository();
    for project in [Sandbox::new(), backdated.clone()] {
        project
            .write("entries/2026-07-01.md", PLAN)
            .write("entries/2026-07-03.md", format!("{FINISHED}\nHindsight."));
        project.on(1).set("billing", "early", &[]);
        project.on(5).set("billing", "hindsight", &["--from", "2026-06-01", "--to", "forever"]);
        backdated.on(9).commit();
        for read in [
            "brief",
            "next --all",
            "search billing",
            "search absent",
            "fact list",
            "overview",
            "list --at 2026-07-09",
        ] {
            let answer = project
                .json(&read.split(' ').chain(DAY_2).collect::<Vec<_>>())
                .to_string()
                .to_lowercase();
            assert!(
                !answer.contains("hindsight") && !answer.contains("2026-07-03"),
                "{read}: {answer}"
            );
        }
        let brief = project.json(&[&["brief"][..], &DAY_2].concat());
        for part in ["It is Thursday 2026-07-02", "own dates", TASK, "early"] {
            assert_has(&brief["text"], part);
        }
        assert_eq!(column(&brief["commits"], "basis"), ["dates"]);
        assert_eq!(
            project.listed(&["--as-of", "2026-07-03", "--since", "yesterday"]),
            ["entries/2026-07-03.md"]
        );
        project.error(&[&["next", "--claim"][..], &DAY_2].concat(), 2, "usage");
    }
}

#[test]
fn where_git_has_an_entrys_history_that_decides() {
    let project = Sandbox::repository();
    project.write("entries/2026-07-01-plan.md", PLAN).on(1).commit();
    project
        .write("entries/2026-07-01-plan.md", "Edited.")
        .write("entries/2026-07-01-late.md", FINISHED)
        .on(9)
        .commit();
    let bases = || column(&project.json(&[&["list"][..], &DAY_2].concat())["commits"], "basis");
    assert_eq!(project.item(TASK, &DAY_2)["status"], "open");
    assert_eq!(bases(), ["reflog"]);

    project.write("entries/2026-07-02-uncommitted.md", FINISHED);
    assert_eq!(project.item(TASK, &DAY_2)["status"], "done");
    assert_eq!(bases(), ["reflog", "dates"]);
    project.ok(&[&["search", "billing", "--receipt", "r.json"][..], &DAY_2].concat());
    assert_eq!(project.json(&["replay", "r.json"])["identical"], true);
}
