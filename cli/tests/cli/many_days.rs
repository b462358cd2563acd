//! One file that holds many days.

use crate::sandbox::{Sandbox, assert_has, column};

const LOG: &str = "entries/log.md";
const OLD: &str = "## 2026-07-18\n\nMet the vendor.\n\n- [ ] Order new cables\n\n";
const NEW: &str = "## 2026-07-20\n\nOrdered the new cables.\n\n";

#[test]
fn each_dated_heading_starts_an_entry_in_either_order() {
    for (text, lines) in
        [(format!("# Log\n\n{OLD}{NEW}"), ["9", "1"]), (format!("# Log\n\n{NEW}{OLD}"), ["1", "7"])]
    {
        let project = Sandbox::with(&[(LOG, &text)]);
        let entries = &project.json(&["list"])["entries"];
        assert_eq!(column(entries, "date"), ["2026-07-20", "2026-07-18"]);
        assert_eq!(column(entries, "line"), lines);

        let line = text.lines().position(|line| line.contains("[ ]")).unwrap() + 1;
        assert_eq!(project.items(&["--at", "2026-07-19"])[0]["line"], line);
        assert_eq!(column(&project.items(&["--all"]), "status"), ["done"]);
        let hits = &project.json(&["search", "\"new cables\"", "--at", "2026-07-19"])["hits"];
        assert_eq!(column(hits, "line"), [line.to_string()]);

        assert_eq!(project.json(&["show", "log.md"])["text"], text);
        let earlier = project.json(&["show", "log.md", "--at", "2026-07-19"])["text"].take();
        assert_eq!(earlier.as_str().unwrap().lines().nth(line - 1), Some("- [ ] Order new cables"));
        assert!(!earlier.to_string().contains("Ordered"));
    }
}

#[test]
fn headings_are_dated_as_changelogs_decision_logs_and_monthly_files_do_it() {
    for (name, older, newer) in [
        ("CHANGELOG.md", "## [1.1.0] - 2026-07-03", "## [1.2.0] - 2026-07-14"),
        ("decisions.md", "### Use Postgres (July 3, 2026)", "### Drop Redis (July 14, 2026)"),
        ("export.md", "# 03.07.2026", "# 14.07.2026"),
        ("diary.md", "**Friday, 3 July 2026**", "**Tuesday, 14 July 2026**"),
        ("2026-07.md", "## July 3", "## 7月14日"),
    ] {
        let text = format!("{older}\n\nOne.\n\n#### Plan for 2026-07-30\n\n{newer}\n\nTwo.\n");
        let project = Sandbox::with(&[(&format!("entries/{name}"), &text)]);
        assert_eq!(
            column(&project.on(31).json(&["list"])["entries"], "date"),
            ["2026-07-14", "2026-07-03"],
            "{name}"
        );
    }
}

#[test]
fn a_heading_that_only_mentions_a_day_starts_nothing() {
    let text = "# Review\n\nDate: 2026-07-19\n\n## The outage of 2026-07-01\n\nIt was DNS.\n";
    assert_eq!(
        column(&Sandbox::with(&[(LOG, text)]).json(&["list"])["entries"], "date"),
        ["2026-07-19"]
    );
}

#[test]
fn an_ambiguous_heading_is_named_by_its_line() {
    let project = Sandbox::with(&[(LOG, "Notes\n\n## 03/07/2026\n\nOne.\n")]);
    assert_has(project.run(&["check"]).exits(1), "log.md:3: `03/07/2026` can be");
}

#[test]
fn a_new_day_on_top_is_one_change_and_keeps_the_marks() {
    let project = Sandbox::repository();
    let top = "# Log\n\n- [ ] Paint the shed\n\n";
    project.write(LOG, format!("{top}{OLD}"));
    project.on(18).commit();
    project.on(18).ok(&["done", &project.id_of("Paint the shed")]);
    project.write(LOG, format!("{top}{NEW}{OLD}"));
    assert_eq!(project.item("Paint the shed", &[])["status"], "done");
    assert_eq!(project.json(&["changes"])["entries"][0]["change"], "added");
}

#[test]
fn a_repeated_title_starts_a_record() {
    let text = "# Session 1\n\nDate: 2026-07-20\nTime: 09:00\n\nBegan.\n\n# Session 2\n\n- [ ] Order new cables\n\n# Session 3\n\n- [ ] Paint the shed\n";
    let project = Sandbox::with(&[("entries/2026-07-20.md", text)]);
    assert_eq!(column(&project.items(&[]), "text"), ["Paint the shed", "Order new cables"]);
}

#[test]
fn a_later_heading_in_a_file_with_a_day_in_its_name_is_pointed_out() {
    let project = Sandbox::with(&[(
        "entries/2026-07-01.md",
        "Began.\n\n## 2026-07-20\n\n- [ ] Paint the shed\n",
    )]);
    assert_eq!(column(&project.json(&["next"])["warnings"], "kind"), ["other_day"]);
}
