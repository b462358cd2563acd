//! Facts and marks at `--known-at`: those that this checkout had then.

use std::fs;

use crate::sandbox::{PLAN, Sandbox, TASK, assert_has, column};

fn on(day: u32) -> [String; 2] {
    ["--known-at".into(), format!("2026-07-{day:02}")]
}

fn limit_on(checkout: &Sandbox, day: u32) -> Option<String> {
    checkout.fact("limit", &on(day).each_ref().map(String::as_str))
}

fn started() -> Sandbox {
    let project = Sandbox::repository();
    project.on(1).set("limit", "100", &[]);
    project.write("entries/2026/07/01/plan.md", PLAN).on(1).commit();
    project
}

#[test]
fn a_record_counts_from_when_it_arrived_and_by_its_stamp_only_if_asked() {
    for how in ["--no-rebase", "--squash"] {
        let ours = started();
        let theirs = ours.on(1).git_clone("theirs").on(2);
        theirs.set("limit", "60", &[]);
        theirs.ok(&["done", &theirs.id_of(TASK)]);
        theirs.commit();
        ours.on(5).git(&["pull", how, "../theirs", "main"]);
        ours.on(5).commit();
        assert_eq!([3, 5].map(|day| limit_on(&ours, day).unwrap()), ["100", "60"], "{how}");
        assert_eq!(limit_on(&theirs.on(9), 3).unwrap(), "60");
        assert_eq!(ours.item(TASK, &["--known-at", "2026-07-03"])["status"], "open");
        assert_eq!(ours.fact("limit", &["--known-at", "2026-07-03", "--by-stamp"]).unwrap(), "60");
        let changes = ours.json(&["changes", "--since", "2026-07-04"]);
        assert_eq!(column(&changes["facts"], "after"), ["60"]);
        assert_eq!(column(&changes["closed"], "text"), [TASK]);
        assert_eq!(column(&ours.json(&["fact", "diff", "2026-07-04"])["changes"], "after"), ["60"]);
        assert_eq!(limit_on(&ours.on(9).git_clone("late").on(20), 3).unwrap(), "60");
    }
}

#[test]
fn a_record_written_here_counts_from_its_stamp_until_it_leaves() {
    let project = started();
    project.on(3).set("limit", "60", &[]);
    assert_eq!(limit_on(&project, 3).unwrap(), "60");
    project.on(6).commit();
    project.on(9).git(&["revert", "HEAD"]);
    assert_eq!(
        [2, 3, 7, 9].map(|day| limit_on(&project, day).unwrap()),
        ["100", "60", "60", "100"]
    );
    let change = &project.json(&["changes", "--since", "2026-07-08"])["facts"][0];
    assert_eq!([&change["before"], &change["after"]], ["60", "100"]);
    project.ok(&["changes", "--since", "2026-07-08", "--receipt", "r.json"]);
    assert_eq!(project.json(&["replay", "r.json"])["identical"], true);
}

#[test]
fn a_record_of_an_older_release_goes_by_the_commit_that_brought_it() {
    let ours = Sandbox::repository();
    ours.at("2026-06-01T00:00:00Z").commit();
    let theirs = ours.at("2026-06-02T00:00:00Z").git_clone("theirs").on(20);
    ours.copy_from(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/ledger-v1")).on(9).commit();
    theirs.on(10).git(&["pull"]);
    let risk = |checkout: &Sandbox| checkout.fact("risk", &["--known-at", "2026-07-01"]);
    assert_eq!([risk(&ours), risk(&theirs)], [Some("low".into()), None]);
}

#[test]
fn what_is_lost_is_refused_with_its_cause() {
    let project = started();
    project.on(3).set("limit", "60", &[]);
    fs::remove_file(project.path(&project.ledger()[1])).unwrap();
    let ask = ["fact", "get", "limit", "--known-at", "2026-07-04"];
    assert_has(project.error(&ask, 1, "no_history"), "deleted without being committed");

    project.on(6).commit();
    project.git(&["reflog", "expire", "--expire=2026-07-05", "--all"]);
    let error = project.error(&ask, 1, "no_history");
    assert_has(&error["message"], "gap");
    assert_has(&error["hint"], "--by-stamp");
    assert_eq!(project.ok(&[&ask[..], &["--by-stamp"]].concat()), "100\n");
    assert_eq!(limit_on(&project, 7).unwrap(), "100");
}

#[test]
fn init_and_setup_keep_the_reflog_and_leave_a_choice_of_the_users_alone() {
    for command in [&["init"][..], &["setup", "claude", "--program", "entry"]] {
        let project = Sandbox::repository();
        project.git(&["config", "gc.reflogExpire", "1.year"]);
        assert_has(project.ok(command), "reflog");
        assert!(!project.ok(command).contains("reflog"));
        let setting = |key| project.git(&["config", "--get-all", key]);
        assert_eq!(
            ["gc.reflogExpire", "gc.reflogExpireUnreachable"].map(setting),
            ["1.year", "never"]
        );
    }
}

#[test]
fn facts_come_from_every_journal_and_a_write_follows_them_all() {
    let project = Sandbox::with(&[("app/.keep", ""), ("ops/.keep", "")]);
    let order = |[a, b]: [&str; 2]| {
        format!("journals = [{{name = '{a}', path = '{a}'}}, {{name = '{b}', path = '{b}'}}]")
    };
    project.write("entry.toml", order(["app", "ops"])).on(1).set("limit", "100", &[]);
    project.write("entry.toml", order(["ops", "app"]));
    assert_eq!(project.facts(), ["limit=100"]);
    assert_has(project.ok(&["brief"]), "limit");
    project.set("limit", "60", &[]);
    let fact = &project.json(&["search", "limit"])["facts"][0];
    assert!(fact["value"] == "60" && fact["contested"] == false);
}

#[test]
fn a_day_is_one_of_the_zone_that_the_project_had_then() {
    let project = started();
    project.write("entry.toml", "timezone = 'UTC'").on(2).commit();
    project.at("2026-07-03T20:00:00Z").set("limit", "60", &[]);
    project.write("entry.toml", "timezone = 'Asia/Tokyo'").on(9).commit();
    assert_eq!(limit_on(&project, 3).unwrap(), "60");
}

#[test]
fn todays_settings_serve_for_the_time_before_there_were_any() {
    let project = Sandbox::repository();
    project.write("docs/log/2026-07-01.md", PLAN).on(1).commit();
    project.ok(&["init", "docs/log"]);
    assert_eq!(project.listed(&["--known-at", "2026-07-02"]), ["docs/log/2026-07-01.md"]);
}

#[test]
fn the_order_of_an_objects_keys_is_no_change() {
    let project = Sandbox::new();
    project.on(1).set("limits", r#"{"a":[1,{"x":1,"y":2}],"b":2}"#, &["--json-value"]);
    project.on(3).set("limits", r#"{"b":2,"a":[1,{"y":2,"x":1}]}"#, &["--json-value"]);
    project.on(5).set("limits", r#"{"b":2,"a":[{"y":2,"x":1},1]}"#, &["--json-value"]);
    let changes =
        |since, until| column(&project.json(&["fact", "diff", since, until])["changes"], "key");
    assert!(changes("2026-07-02", "2026-07-04").is_empty());
    assert_eq!(changes("2026-07-04", "2026-07-06"), ["limits"]);
}

#[test]
fn an_item_kept_until_a_file_changes_was_live_before_it_did() {
    let project = started();
    project.write("auth.rs", "one").on(2).ok(&["keep", &project.id_of(TASK), "until:auth.rs"]);
    project.on(2).commit();
    project.write("auth.rs", "two").on(12).commit();
    let statuses =
        ["2026-07-11", "2026-07-13"].map(|day| project.item(TASK, &["--at", day])["status"].take());
    assert_eq!(statuses, ["open", "expired"]);
}

#[test]
fn a_record_that_a_soft_reset_leaves_in_the_work_tree_still_counts() {
    let project = started();
    project.on(2).set("limit", "60", &[]);
    project.on(2).commit();
    project.set_mtime(&project.ledger()[1], "2026-07-02T12:00:00Z");
    project.on(4).git(&["reset", "--soft", "HEAD~1"]);
    assert_eq!(limit_on(&project, 5).unwrap(), "60");
}

#[test]
fn a_discarded_record_spoils_only_the_time_before_it_went() {
    let project = started();
    project.at("2026-07-01T12:00:00.5Z").set("limit", "60", &[]);
    project.git(&["clean", "-fd"]);
    project.set_mtime("entries/ledger/2026/07/01", "2026-07-04T12:00:00Z");
    project.error(&["fact", "get", "limit", "--known-at", "2026-07-02"], 1, "no_history");
    assert_eq!(limit_on(&project, 5).unwrap(), "100");
}

#[test]
fn a_long_reflog_is_read_again_when_it_changes() {
    let project = started();
    project.on(3).set("limit", "60", &[]);
    project.on(3).commit();
    let log = project.read(".git/logs/HEAD");
    let (line, tip) = (log.lines().last().unwrap(), project.git(&["rev-parse", "HEAD"]));
    let first = project.git(&["rev-parse", "HEAD^"]);
    let back = line.replacen(&format!("{first} {tip}"), &format!("{tip} {first}"), 1);
    project.write(".git/logs/HEAD", format!("{log}{}", format!("{back}\n{line}\n").repeat(200)));
    let settled_limit = || {
        std::thread::sleep(std::time::Duration::from_millis(100));
        limit_on(&project, 7).unwrap()
    };
    assert_eq!([settled_limit(), settled_limit()], ["60", "60"]);
    let cached = project.program("find").arg(project.cache()).output().unwrap();
    assert_has(project.finished(cached).stdout, "-reflog-");
    project.on(6).git(&["revert", "HEAD"]);
    assert_eq!(settled_limit(), "100");
}
