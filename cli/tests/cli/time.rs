//! Times as they are typed and written, and the order that follows from them.

use crate::sandbox::{FINISHED, PLAN, Sandbox, TASK, assert_has};

fn timed(time: &str, body: &str) -> String {
    format!("# Work\n\n**Time:** {time}\n\n{body}")
}

#[test]
fn work_finished_after_midnight_is_done_whatever_the_mtimes() {
    for (evening, morning) in [
        ("2026/07/13", "2026/07/14"),
        ("2026/06/30", "2026/07/01"),
        ("2025/12/31", "2026/01/01"),
        ("2024/02/28", "2024/02/29"),
        ("2024/02/29", "2024/03/01"),
        // In this zone the clocks skip 00:05 on 8 March, and repeat it on 1 November.
        ("2026/03/07", "2026/03/08"),
        ("2026/10/31", "2026/11/01"),
    ] {
        let (plan, done) = (format!("entries/{evening}/z.md"), format!("entries/{morning}/a.md"));
        let project =
            Sandbox::with(&[(&plan, &timed("23:55", PLAN)), (&done, &timed("00:05", FINISHED))])
                .env("TZ", "America/Havana")
                .at(&format!("{}T18:00:00Z", morning.replace('/', "-")));
        project.set_mtime(&done, "2001-01-01T00:00:00Z");
        let item = project.item(TASK, &[]);
        assert_eq!(item["status"], "done", "{evening}");
        assert_eq!(item["evidence"][0]["path"], done);
        assert_eq!(project.items(&[]).to_string(), "[]");
        assert_eq!(project.item(TASK, &["--at", &evening.replace('/', "-")])["status"], "open");
    }
}

#[test]
fn iteration_10_follows_iteration_9() {
    let project = Sandbox::with(&[
        ("entries/iteration-9/a.md", PLAN),
        ("entries/iteration-10/a.md", FINISHED),
    ]);
    project.set_mtime("entries/iteration-10/a.md", "2001-01-01T00:00:00Z");
    assert_eq!(project.item(TASK, &[])["status"], "done");
    assert_eq!(project.item(TASK, &["--at", "iteration-9"])["status"], "open");
}

#[test]
fn completion_is_searched_over_exactly_the_horizon() {
    for (kind, finished, status) in [
        ("analysis", "06/08", "done"),
        ("analysis", "07/01", "done"),
        ("analysis", "07/02", "expired"),
        ("journal", "06/04", "done"),
        ("journal", "06/05", "expired"),
        ("research", "06/05", "expired"),
    ] {
        let project = Sandbox::with(&[
            ("entries/2026/06/01/plan.md", &format!("---\nkind: {kind}\n---\n{PLAN}")),
            (&format!("entries/2026/{finished}/done.md"), &timed("23:59", FINISHED)),
        ]);
        assert_eq!(project.item(TASK, &[])["status"], status, "{kind} {finished}");
    }
}

#[test]
fn older_text_finishes_nothing() {
    for earlier in ["entries/2026/07/19/z.md", "entries/2026/07/20/z.md"] {
        let project = Sandbox::with(&[
            ("entries/2026/07/20/a.md", &timed("10:00", PLAN)),
            (earlier, &timed("09:00", FINISHED)),
        ]);
        assert_eq!(project.item(TASK, &[])["status"], "open");
    }
}

#[test]
fn written_offsets_interleave_writers_in_different_zones() {
    let (tokyo, seattle) = ("entries/2026/01/02/tokyo.md", "entries/2026/01/01/seattle.md");
    for zone in ["UTC", "Asia/Tokyo", "America/Los_Angeles"] {
        let project = Sandbox::with(&[
            (tokyo, &timed("01:00 +09:00", PLAN)),
            (seattle, &timed("20:00 -08:00", FINISHED)),
        ]);
        let project = project.env("TZ", zone).at("2026-01-02T12:00:00Z");
        assert_eq!(project.listed(&[]), [tokyo, seattle]);
        assert_eq!(project.item(TASK, &[])["status"], "done", "{zone}");
        assert_eq!(project.listed(&["--at", "2026-01-01T16:00:00Z"]), [tokyo]);
    }
}

#[test]
fn the_written_time_orders_files_of_one_day() {
    let files = [
        ("memory/2026-06-10-0130-z.md", "# In the name\n"),
        ("memory/2026-06-10.md", "# Log\n\n## 02:30 Woke up\n"),
        ("memory/2026-06-10-meta.md", "---\ndate: 2026-06-10T03:00:00Z\n---\n"),
        ("memory/2026-06-10-four.md", "# Four\n\n**Time:** 04:00\n"),
        ("memory/2026-06-10-range.md", "# Range\n\nTime: 09:00-09:05 UTC\n"),
        ("memory/2026-06-10-evening.md", "# Evening\n\nTime: 1:15 PM\n"),
        ("memory/2026-06-10-session-2.md", "# Untimed\n"),
        ("memory/2026-06-10-session-10.md", "# Untimed\n"),
        ("memory/2026-06-11.md", "# Next day\n\nTime: 00:00\n"),
    ];
    assert_eq!(Sandbox::with(&files).listed(&[]), files.map(|(path, _)| path));
}

#[test]
fn untimed_files_go_by_arrival_and_then_count_both_ways() {
    let (done, plan) = ("entries/2026/07/20/done.md", "entries/2026/07/20/plan.md");
    let project = Sandbox::with(&[(done, FINISHED), (plan, PLAN)]);
    project.set_mtime(plan, "2026-07-20T09:00:00Z");
    for (finished, status) in [("10:00", "done"), ("08:00", "open"), ("09:00", "likely_done")] {
        project.set_mtime(done, &format!("2026-07-20T{finished}:00Z"));
        assert_eq!(project.item(TASK, &[])["status"], status);
    }
}

#[test]
fn records_of_one_file_go_by_their_times() {
    let log = format!(
        "# Log\n\n## 11:00 Third\n#{FINISHED}\n## 10:00 Second\n#{PLAN}\n## 09:00 First\nCoffee.\n"
    );
    let project = Sandbox::with(&[("memory/2026-07-20.md", &log)]);
    assert_eq!(project.item(TASK, &[])["status"], "done");
    assert_eq!(project.item(TASK, &["--at", "2026-07-20 10:30"])["status"], "open");
    assert!(!project.ok(&["show", "--at", "2026-07-20 10:30"]).contains("Migrated"));
}

#[test]
fn a_date_is_the_same_day_in_every_zone() {
    let project = Sandbox::with(&[("entries/2026/07/10/a.md", PLAN)]);
    for zone in ["Pacific/Kiritimati", "Pacific/Pago_Pago", "<+14>-14"] {
        let project = project.env("TZ", zone);
        let listing = project.json(&["list", "--since", "2026-07-10", "--until", "2026-07-10"]);
        assert_eq!(listing["entries"][0]["date"], "2026-07-10");
        assert!(project.listed(&["--at", "2026-07-09"]).is_empty());
        assert!(project.listed(&["--since", "2026-07-11"]).is_empty());
        assert_eq!(project.item(TASK, &["--at", "2026-07-13"])["status"], "open");
        assert_eq!(project.item(TASK, &["--at", "2026-07-14"])["status"], "expired");
    }
}

#[test]
fn every_form_of_time_is_echoed_as_an_instant() {
    let project = Sandbox::new().env("TZ", "Europe/Berlin");
    for (typed, instant) in [
        ("2026-07-13T09:30:00.000001+09:00", "2026-07-13T00:30:00.000001Z"),
        ("2026-07-13T00:00Z", "2026-07-13T00:00:00.000000Z"),
        ("2026-07-13", "2026-07-13T21:59:59.999999Z"),
        ("2026-07-13 09:30", "2026-07-13T07:30:00.000000Z"),
        ("2026-01-13T09:30:15", "2026-01-13T08:30:15.000000Z"),
        // A typed time is never a range, and any offset is one.
        ("2026-07-13T03:00-08:00", "2026-07-13T11:00:00.000000Z"),
        ("2026-07-13 03:00-08", "2026-07-13T11:00:00.000000Z"),
        ("13 Jul 2026 09:30", "2026-07-13T07:30:00.000000Z"),
        ("today", "2026-07-20T21:59:59.999999Z"),
        ("Yesterday", "2026-07-19T21:59:59.999999Z"),
        ("3d", "2026-07-17T12:00:00.000000Z"),
        ("2h", "2026-07-20T10:00:00.000000Z"),
    ] {
        let answer = project.json(&["list", "--at", typed]);
        assert_eq!(answer["at"], instant, "{typed}");
        assert_eq!(answer["known_at"], "2026-07-20T12:00:00.000000Z");
    }
    let future = project.json(&["list", "--known-at", "2030-01-01"]);
    assert_eq!(future["known_at"], "2026-07-20T12:00:00.000000Z");
}

#[test]
fn a_doubtful_time_is_refused_with_its_cause() {
    let project = Sandbox::new().env("TZ", "Europe/Berlin");
    for (typed, cause) in [
        ("03/04/2026", "either way round"),
        ("2026-03-29 02:30", "daylight saving skips it"),
        ("2026-10-25 02:30", "daylight saving repeats it"),
        ("2026-02-30", "not a day of the calendar"),
        ("2026-07-13 25:00", "not a time"),
        ("2026-07-13 09:00 - 10:00", "not a time"),
        ("iteration-7", "neither a time nor a partition"),
        ("soon", "not a time"),
        ("", "not a time"),
    ] {
        assert_has(&project.error(&["next", "--at", typed], 2, "invalid_time")["message"], cause);
    }
}

#[test]
fn the_ends_of_time_are_answered() {
    let project = Sandbox::with(&[("entries/2026/07/10/a.md", PLAN)]).env("TZ", "Asia/Tokyo");
    for (at, entries) in [("0001-01-01", 0), ("9999-12-31", 1), ("99999999d", 0)] {
        assert_eq!(project.listed(&["--at", at]).len(), entries);
        project.ok(&["next", "--at", at]);
    }
}

#[cfg(unix)]
#[test]
fn a_zone_given_as_a_rule_or_a_file_keeps_its_daylight_saving() {
    let (project, rule) = (Sandbox::new(), "CET-1CEST,M3.5.0,M10.5.0/3");
    project.write("localtime", format!("TZif2\n{rule}\n")).write("zoneinfo/Europe/Berlin", "");
    let files = ["localtime", "zoneinfo/Europe/Berlin"]
        .map(|file| format!(":{}", project.path(file).display()));
    for zone in [rule, &files[0], &files[1]] {
        let at = |time| project.env("TZ", zone).json(&["list", "--at", time])["at"].take();
        assert_eq!(
            [at("2026-01-13 12:00"), at("2026-07-13 12:00")],
            ["2026-01-13T11:00:00.000000Z", "2026-07-13T10:00:00.000000Z"]
        );
    }
}
