//! Facts on two clocks, one command at a time.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has, column};

fn values_at<const N: usize>(project: &Sandbox, key: &str, times: [&str; N]) -> [String; N] {
    times.map(|at| project.fact(key, &["--at", at]).unwrap_or("-".into()))
}

#[test]
fn a_backdated_correction_leaves_what_was_known_untouched() {
    let project = Sandbox::new();
    project.on(1).set("risk", "low", &[]);
    let replay = |project: Sandbox| {
        let reads = [&["get", "risk"][..], &["history", "risk"], &["list"], &["export"]];
        reads.map(|read| {
            let arguments = [&["fact"], read, &["--known-at", "2026-07-02"]].concat();
            (project.ok(&arguments), project.json(&arguments))
        })
    };
    let before = replay(project.on(3));
    project.on(4).set("risk", "high", &["--from", "2026-06-01", "--to", "forever"]);
    project.on(4).set("other", "new", &["--from", "2026-06-01"]);
    assert_eq!(replay(project.on(5)), before);
    assert_eq!(project.fact("risk", &["--known-at", "2026-07-02"]).unwrap(), "low");
    assert_eq!(project.fact("risk", &["--at", "2026-07-02"]).unwrap(), "high");
    assert_eq!(project.fact("risk", &[]).unwrap(), "high");
}

#[test]
fn answers_have_the_promised_fields() {
    let project = Sandbox::new().env("ENTRY_AGENT", "ada");
    let recorded = project.on(2).json(&["fact", "set", "k", "v", "--source", "the standup"]);
    assert!(recorded["id"].is_string());
    let fact = &project.json(&["fact", "get", "k"])["facts"][0];
    let promised = json!({
        "key": "k", "value": "v", "source": "the standup", "agent": "ada", "contested": false,
        "valid_from": "2026-07-02T12:00:00.000000Z", "valid_to": null,
        "known_from": recorded["recorded_at"], "known_to": null, "id": recorded["id"],
    });
    for (field, value) in promised.as_object().unwrap() {
        assert_eq!(fact.get(field), Some(value), "{field}");
    }
}

#[test]
fn months_written_out_of_order_each_hold() {
    let project = Sandbox::new();
    project.set("rate", "march", &["--from", "2026-03-01"]);
    project.set("rate", "january", &["--from", "2026-01-01", "--to", "next"]);
    project.set("rate", "february", &["--from", "2026-02-01", "--to", "next"]);
    assert_eq!(
        values_at(
            &project,
            "rate",
            ["2025-12-31", "2026-01-31", "2026-02-28", "2026-03-01", "now"]
        ),
        ["-", "january", "february", "march", "march"]
    );
}

#[test]
fn wiping_out_a_dated_later_change_must_be_asked_for() {
    let project = Sandbox::new();
    project.set("rate", "march", &["--from", "2026-03-01"]);
    insta::assert_snapshot!(project.run(&[
        "fact",
        "set",
        "rate",
        "january",
        "--from",
        "2026-01-01"
    ]));
    assert_eq!(project.ledger().len(), 1);

    // A change that merely took the time of its writing is corrected without a question.
    project.on(10).set("risk", "low", &[]);
    assert_has(project.ok(&["fact", "set", "risk", "high", "--from", "2026-07-01"]), "low");
    assert_eq!(project.fact("risk", &[]).unwrap(), "high");

    project.set("price", "12", &["--from", "2027-01-01"]);
    assert_has(project.run(&["fact", "set", "price", "10"]).stderr, "--to next");
}

#[test]
fn times_in_any_zone_compare_as_instants() {
    let project = Sandbox::new();
    project.set("k", "tokyo", &["--from", "2026-03-01T09:00+09:00"]);
    project.set("k", "utc", &["--from", "2026-03-01T00:00Z"]);
    assert_eq!(values_at(&project, "k", ["2026-02-28", "2026-03-01T00:00Z"]), ["-", "utc"]);
    project.set("k", "bare", &["--from", "2026-03-01", "--to", "2026-03-02"]);
    let times = ["2026-02-28T16:00-08:00", "2026-03-01", "2026-03-02T09:00+09:00"];
    assert_eq!(values_at(&project, "k", times), ["bare", "bare", "utc"]);
}

#[test]
fn both_clocks_are_half_open() {
    let project = Sandbox::new();
    let times = ["01T11:59:59.999999", "01T12:00:00", "01T12:00:00.000001"];
    let times = times.map(|time| format!("2026-07-{time}Z"));
    project.at("2026-06-01T00:00:00Z").set("k", "old", &[]);
    project.on(1).set("k", "new", &[]);
    for (time, value) in times.iter().zip(["old", "new", "new"]) {
        assert_eq!(project.fact("k", &["--at", time]).unwrap(), value);
        assert_eq!(project.fact("k", &["--at", "now", "--known-at", time]).unwrap(), value);
    }
}

#[test]
fn keys_are_independent() {
    let project = Sandbox::new();
    for key in ["a.port", "b.port", "a.port2", "A.port"] {
        project.on(1).set(key, "1", &[]);
    }
    project.on(2).set("a.port", "2", &[]);
    assert_eq!(project.facts(), ["A.port=1", "a.port=2", "a.port2=1", "b.port=1"]);
    assert_eq!(
        column(&project.json(&["fact", "list", "a."])["facts"], "key"),
        ["a.port", "a.port2"]
    );
}

#[test]
fn a_retraction_cuts_a_hole() {
    let project = Sandbox::new();
    project.on(1).set("k", "v", &["--from", "2026-01-01"]);
    project.on(2).ok(&["fact", "retract", "k", "--from", "2026-02-01", "--to", "2026-03-01"]);
    assert_eq!(
        values_at(&project, "k", ["2026-01-31", "2026-02-01", "2026-03-01"]),
        ["v", "-", "v"]
    );
    project.on(3).ok(&["fact", "retract", "k"]);
    assert_eq!(project.fact("k", &[]), None);
    assert_eq!(
        project.fact("k", &["--at", "2026-02-10", "--known-at", "2026-07-01"]).unwrap(),
        "v"
    );
}

#[test]
fn a_clock_that_steps_back_loses_no_write() {
    let project = Sandbox::new();
    let first = project.on(10).set("k", "first", &["--from", "2026-01-01"]);
    let second = project.on(5).set("k", "second", &["--from", "2026-01-01"]);
    assert!(second > first);
    assert_eq!(project.on(5).fact("k", &[]).unwrap(), "second");
}

#[test]
fn a_clock_set_to_2099_drags_no_other_key_along() {
    let project = Sandbox::new();
    project.at("2099-01-01T00:00:00Z").set("k", "future", &[]);
    assert_eq!(project.set("other", "v", &[]), "2026-07-20T12:00:00.000000Z");
    project.set("k", "present", &[]);
    assert_eq!(project.facts(), ["k=present", "other=v"]);
}

#[test]
fn values_come_back_as_they_were_given() {
    let project = Sandbox::new();
    for text in ["", " 007 ", "-5", "true", "two\nlines", "\"quoted\"", "日本語 🚀"] {
        project.set("k", text, &[]);
        assert_eq!(project.json(&["fact", "get", "k"])["facts"][0]["value"], text);
    }
    for value in ["null", "12345678901234567890123", "1.10", r#"{"b":[1,true],"a":{}}"#] {
        project.set("k", value, &["--json-value"]);
        assert_has(project.ok(&["fact", "get", "k", "--json"]), &format!("\"value\":{value},"));
    }
}

#[test]
fn a_source_file_is_pinned_by_a_hash_that_ignores_line_ends() {
    let project = Sandbox::with(&[("entry.toml", "")]);
    let hashes = ["a\nb\n", "a\r\nb\r\n", "a\nc\n"].map(|content| {
        project.write("src/db.toml", content).cd("src").set("k", "v", &["--source", "db.toml"]);
        let fact = &project.json(&["fact", "get", "k"])["facts"][0];
        assert_eq!(fact["source"], "src/db.toml");
        fact["source_hash"].as_str().unwrap().to_owned()
    });
    assert!(hashes[0] == hashes[1] && hashes[0] != hashes[2]);
}

#[test]
fn bad_writes_are_refused_by_name() {
    let project = Sandbox::new();
    let (long_key, deep) = ("k".repeat(513), "[".repeat(129) + &"]".repeat(129));
    for (arguments, cause) in [
        (&[&long_key, "v"][..], "512 bytes"),
        (&["", "v"], "key"),
        (&["k", &deep, "--json-value"], "128"),
        (&["k", "{oops", "--json-value"], "JSON"),
        (&["k", "v", "--from", "2026-02-01", "--to", "2026-02-01"], "2026-02-01"),
        (&["k", "v", "--from", "03/04/2026"], "ambiguous"),
        (&["k", "v", "--known-at", "2026-01-01"], "--known-at"),
    ] {
        let run = project.run(&[&["fact", "set"], arguments].concat());
        assert_ne!(run.status, 0);
        assert_has(run.stderr, cause);
    }
    assert!(project.ledger().is_empty());
    project.ok(&["fact", "set", &long_key[1..], &deep[1..deep.len() - 1], "--json-value"]);
    assert_eq!(project.json(&["check"])["ok"], true);
}

#[test]
fn values_cannot_steer_a_terminal() {
    let project = Sandbox::new().env("CLICOLOR_FORCE", "1");
    let codes = "\x1b]0;title\x07\x1b[2J";
    let set = ["set", "k", codes, "--source", codes, "--agent", codes];
    let reads =
        [&set[..], &set, &["get", "k"], &["list"], &["history", "k"], &["diff", "2026-01-01"]];
    for command in reads {
        let text = project.run(&[&["fact"], command].concat()).exits(0).to_string();
        assert!(!text.contains("\x1b]") && !text.contains("\x1b[2J"), "{command:?}");
    }
}

#[test]
fn a_write_that_git_ignores_says_so() {
    let project = Sandbox::repository();
    project.write(".gitignore", "*.jsonl\nbuild*/\n");
    assert_eq!(project.run(&["fact", "set", "k", "v"]).stderr, "");
    project.commit();
    assert_eq!(project.git_clone("clone").facts(), ["k=v"]);
    project.ok(&["init", "--by", "build"]);
    assert_has(project.run(&["create", "log"]).stderr, "git ignores");
    project.write(".gitignore", "entries/\n");
    assert_has(project.run(&["fact", "set", "k", "w"]).stderr, "git ignores");
}

#[test]
fn a_correction_as_a_person_sees_it() {
    let project = Sandbox::new().env("ENTRY_AGENT", "ada");
    project.on(1).set("db.port", "5432", &[]);
    project.on(1).set("risk", "low", &["--from", "2026-06-01", "--source", "first review"]);
    let correct = ["set", "risk", "high", "--from", "2026-06-15", "--to", "2026-07-05"];
    let commands = [
        &correct[..],
        &["get", "risk"],
        &["get", "nothing"],
        &["list"],
        &["history", "risk"],
        &["diff", "2026-07-02"],
    ];
    let runs = commands.map(|command| project.run(&[&["fact"], command].concat()).to_string());
    insta::assert_snapshot!(runs.join("\n"));
}

#[test]
fn diff_takes_its_times_as_words_or_flags_and_defaults_to_a_day() {
    let project = Sandbox::new();
    for (day, value) in [(10, "low"), (15, "mid"), (20, "high")] {
        project.on(day).set("risk", value, &["--from", "2026-07-01"]);
    }
    let after = |times: &[&str]| {
        column(&project.json(&[&["fact", "diff"], times].concat())["changes"], "after")
    };
    assert_eq!(after(&["2026-07-12", "2026-07-16"]), ["mid"]);
    assert_eq!(after(&["--since", "2026-07-12", "--until", "2026-07-16"]), ["mid"]);
    assert_eq!(after(&[]), ["high"]);
}
