//! Dates and times as people put them in paths, front matter and headers.

use crate::sandbox::{Sandbox, assert_has, column};

/// The dates of some files with one text, oldest first.
fn dates(paths: &[&str], text: &str) -> Vec<String> {
    let project = Sandbox::new().on(31);
    for path in paths {
        project.write(&format!("entries/{path}"), text);
    }
    column(&project.json(&["list"])["entries"], "date").into_iter().rev().collect()
}

#[test]
fn a_name_with_one_reading_dates_its_file() {
    for path in [
        "24-07-2026.md",
        "07_24_2026 standup.md",
        "July 24th, 2026.md",
        "24. Juli 2026.md",
        "2026/07-July/24.md",
        "2026/07/07-24 Fri.md",
        "2026-07-20/2026-07-24.md",
        "sprint-2026-07-13/notes 2026-07-24.md",
    ] {
        assert_eq!(dates(&[path], "A day.\n"), ["2026-07-24"], "{path}");
    }
}

#[test]
fn neighbours_a_folder_or_a_header_settle_day_and_month() {
    assert_eq!(
        dates(&["03-07-2026.md", "24-07-2026.md"], "A day.\n"),
        ["2026-07-03", "2026-07-24"]
    );
    assert_eq!(
        dates(&["03-07-2026.md", "07-24-2026.md"], "A day.\n"),
        ["2026-03-07", "2026-07-24"]
    );
    assert_eq!(dates(&["2026-07/03-07-2026.md"], "A day.\n"), ["2026-07-03"]);
    assert_eq!(dates(&["03-07-2026.md"], "Date: 2026-03-07\n"), ["2026-03-07"]);
    let by_day = ["2026/07/07-24-hour-outage.md", "2026/07/08-calm.md"];
    assert_eq!(dates(&by_day, "A day.\n"), ["2026-07-07", "2026-07-08"]);
}

#[test]
fn an_ambiguous_date_is_named_with_both_readings() {
    let project = Sandbox::with(&[("entries/03-07-2026.md", "- [ ] Order cables\n")]);
    let warning = &project.json(&["next"])["warnings"][0];
    assert_eq!(warning["kind"], "ambiguous_date");
    assert_has(&warning["message"], "can be 2026-07-03 or 2026-03-07");
    project.run(&["check"]).exits(1);
}

#[test]
fn a_count_is_no_day_and_a_title_does_not_redate_an_entry() {
    assert_eq!(dates(&["2026/07/3-things-learned.md"], "Date: 2026-07-19\n"), ["2026-07-19"]);
    assert_eq!(dates(&["2026/07/20/2026-07-24-launch-plan.md"], "A day.\n"), ["2026-07-20"]);
}

#[test]
fn the_tasks_of_a_weekly_note_last_from_its_sunday() {
    let project = Sandbox::with(&[
        ("entries/2026-W28.md", "- [ ] Order cables\n"),
        ("entries/2026-07-14.md", "A day.\n"),
    ]);
    assert_eq!(column(&project.on(15).items(&[]), "date"), ["2026-07-06"]);
    assert_eq!(column(&project.on(16).items(&[]), "date"), [""; 0]);
}

#[test]
fn front_matter_and_headers_give_the_time() {
    for (text, time) in [
        (
            "---\nsource:\n  date: 2020-01-05\n# when\ndate: '2026-07-10 14:30' # local\n---\n",
            "14:30:00",
        ),
        ("+++\ndate = 2026-07-10T16:30:00+02:00\n+++\n", "14:30:00"),
        ("---\ncreated: 1783693800000\n---\n", "14:30:00"),
        ("---\ncreated: 1783693800\n---\n", "14:30:00"),
        ("# Session: 2026-07-10 21:30:00 Asia/Jakarta\n", "14:30:00"),
        ("# 会议\n\n时间：2026年7月10日 下午2:30\n", "14:30:00"),
    ] {
        let listed = Sandbox::with(&[("entries/note.md", text)]).json(&["list"]);
        assert_eq!(listed["entries"][0]["time"], format!("2026-07-10T{time}.000000Z"), "{text}");
    }
}

#[test]
fn a_file_comes_before_its_numbered_sequels_timed_or_not() {
    for sequel in ["Later.\n", "Time: 15:00\n"] {
        let names = ["2026-07-20-10.md", "2026-07-20-02.md", "2026-07-20.md"];
        let project = Sandbox::new().on(21);
        for name in names {
            project.write(
                &format!("entries/{name}"),
                if name == names[2] { "Early.\n" } else { sequel },
            );
        }
        assert_eq!(
            column(&project.json(&["list"])["entries"], "path"),
            names.map(|name| format!("entries/{name}"))
        );
    }
}

#[test]
fn entries_prepared_for_later_days_do_not_end_a_pause() {
    let project = Sandbox::with(&[
        ("entries/2026-07-01.md", "- [ ] Order cables\n"),
        ("entries/2026-07-12.md", "# Sunday\n\n## Tasks\n- [ ]\n"),
        ("entries/2026-07-19.md", "The fair, all day.\n"),
        ("entries/2026-07-25.md", "Back from leave.\n"),
    ]);
    assert_eq!(column(&project.items(&[]), "text"), [""; 0]);
    project.set_mtime("entries/2026-07-19.md", "2026-07-01T10:00:00Z");
    assert_eq!(column(&project.items(&[]), "text"), ["Order cables"]);
    assert_eq!(project.json(&["next"])["paused"]["date"], "2026-07-01");
}
