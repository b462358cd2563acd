//! Facts from and to files.

use std::sync::{Arc, Mutex};

use entry_core::ops::{self, ImportFactsRequest};
use entry_store::Store;

use crate::sandbox::{Sandbox, assert_has};

const CLEAN: &str = "key,value,valid_from,valid_to,source
rate,\"1,5\",2026-01-01,2026-02-01,ledger book
rate,2,2026-02-01,,
city,Zürich,2026-01-01T09:00:00+01:00,,
";

fn export_after_import(content: impl AsRef<[u8]>) -> Vec<[String; 5]> {
    let project = Sandbox::new();
    project.write("rows.csv", content).ok(&["fact", "import", "rows.csv"]);
    assert_eq!(project.ledger().len(), 1);
    windows(&project)
}

fn windows(project: &Sandbox) -> Vec<[String; 5]> {
    let fields = ["key", "value", "valid_from", "valid_to", "source"];
    let row = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
    let exported = project.ok(&["fact", "export"]);
    exported.lines().map(row).map(|row| fields.map(|field| row[field].to_string())).collect()
}

#[test]
fn files_as_people_save_them_give_the_same_facts() {
    let expected = export_after_import(CLEAN);
    assert_eq!(expected.len(), 3);
    let separated = |by: &str| CLEAN.replace(',', by).replace(&format!("\"1{by}5\""), "1,5");
    let json_lines = r#"{"key": "rate", "value": "1,5", "valid_from": "2026-01-01", "valid_to": "2026-02-01", "source": "ledger book"}

{"key": "rate", "value": "2", "valid_from": "2026-02-01", "valid_to": null}
{"key": "city", "value": "Zürich", "valid_from": "2026-01-01T08:00:00Z"}"#;
    for variant in [
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace('\n', "\r\n"),
        format!("\n{}", CLEAN.replace('\n', "\n\n,,,,\n")),
        CLEAN.replace("key,value,valid_from", "Key, VALUE ,Valid From"),
        separated(";"),
        separated("\t"),
        json_lines.to_owned(),
        format!("\u{feff}{}", json_lines.replace('\n', "\r\n")),
    ] {
        assert_eq!(export_after_import(&variant), expected, "{variant}");
    }
}

#[test]
fn a_bad_row_is_named_by_its_line_and_nothing_lands() {
    let project = Sandbox::new();
    let huge = format!("key,value\na,1\nb,{}\n", "x".repeat((1 << 20) + 1));
    for (content, line, cause) in [
        ("key,value,valid_from\na,\"two\nlines\",2026-01-01\n\nb,2,03/04/2026\n", 5, "ambiguous"),
        ("key,value,valid_from\r\na,1,2026-01-01\r\n\r\nb,2,2026-02-30\r\n", 4, "calendar"),
        ("key,value\na,1\n,2\n", 3, "key"),
        ("key,value\na,1\nb,2,3\n", 3, "cells"),
        ("key,value\na,\"never closed\nb,2\n", 2, "quote"),
        ("name,amount\na,1\n", 1, "key"),
        ("{\"key\":\"a\",\"value\":1}\n\n{\"key\":\"b\",\"val", 3, "JSON"),
        ("{\"key\":\"a\",\"value\":1}\n{\"key\":\"b\"}\n", 2, "value"),
        (&huge, 3, "1 MiB"),
    ] {
        let run = project.write("rows", content).run(&["fact", "import", "rows"]).exits(1);
        assert_has(&run.stderr, &format!("line {line}"));
        assert_has(&run.stderr, cause);
        assert!(project.ledger().is_empty());
    }
}

#[test]
fn rows_out_of_order_each_hold_in_their_own_time() {
    let project = Sandbox::new();
    let rows = "key,value,valid_from\nrate,march,2026-03-01\nrate,january,2026-01-01\n";
    project.pipe(rows, &["fact", "import", "-"]).exits(0);
    assert_eq!(project.fact("rate", &["--at", "2026-02-01"]).unwrap(), "january");
    assert_eq!(project.fact("rate", &[]).unwrap(), "march");
}

#[test]
fn an_export_moves_a_ledger_with_both_clocks() {
    let project = Sandbox::new();
    project.on(1).set("risk", "low", &["--from", "2026-06-01"]);
    project.on(3).set("risk", "high", &["--from", "2026-06-10", "--to", "2026-06-20"]);
    project.on(5).ok(&["fact", "retract", "risk", "--from", "2026-06-25"]);
    project.on(5).set("formula", "=1+1", &[]);
    project.on(5).set("negative", "-5", &[]);
    project.on(5).set("quoted", "'=a,\"b\"\nc", &[]);
    for format in ["jsonl", "csv"] {
        let rows = project.ok(&["fact", "export", "--format", format]);
        let (moved, copied) = (Sandbox::new(), Sandbox::new());
        moved.pipe(&rows, &["fact", "import", "-", "--keep-recorded-at"]).exits(0);
        copied.pipe(&rows, &["fact", "import", "-"]).exits(0);
        for at in ["2026-06-05", "2026-06-15", "2026-06-22", "2026-06-30"] {
            for known_at in ["2026-06-30", "2026-07-02", "2026-07-04", "2026-07-06"] {
                let clocks = ["--at", at, "--known-at", known_at];
                assert_eq!(
                    moved.fact("risk", &clocks),
                    project.fact("risk", &clocks),
                    "{clocks:?}"
                );
            }
            assert_eq!(copied.fact("risk", &["--at", at]), project.fact("risk", &["--at", at]));
        }
        assert_eq!(moved.facts(), project.facts());
        assert_eq!(copied.fact("risk", &["--at", "2026-06-05", "--known-at", "2026-07-06"]), None);
        let again = moved.pipe(&rows, &["fact", "import", "-", "--keep-recorded-at"]);
        assert_has(again.exits(1).stderr, "only for new keys");
        let other = "key,value,recorded_at\nother,1,2026-01-01\n";
        moved.pipe(other, &["fact", "import", "-", "--keep-recorded-at"]).exits(0);
    }
}

#[test]
fn a_csv_cell_is_never_a_formula() {
    let project = Sandbox::new();
    project.set("@key", "=1+1", &["--source", "+source"]);
    let exported = project.ok(&["fact", "export", "--format", "csv"]);
    let mut cells = exported.lines().flat_map(|line| line.split(','));
    assert!(
        !cells.any(|cell| cell.trim_start_matches('"').starts_with(['=', '+', '@'])),
        "{exported}"
    );
}

/// The command shows progress only after a delay, which a test cannot count on; this is what it hears.
#[test]
fn an_import_reports_its_progress() {
    let (project, heard) = (Sandbox::with(&[("entry.toml", "")]), Arc::new(Mutex::new(Vec::new())));
    let log = heard.clone();
    let listener = Arc::new(move |_: &str, done, total| log.lock().unwrap().push((done, total)));
    let store = Store::discover(&project.root).unwrap().with_progress(listener);
    let rows: String = (0..200).map(|n| format!("k{n},{n}\n")).collect();
    let content = Some(format!("key,value\n{rows}"));
    ops::run(&store, &ImportFactsRequest { content, ..Default::default() }).unwrap();
    let heard = heard.lock().unwrap();
    assert!(heard.iter().filter(|(done, total)| done < total).count() > 50, "{heard:?}");
    assert!(heard.last().is_some_and(|(done, total)| done == total));
}
