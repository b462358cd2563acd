//! What 0.2.0 stored still opens, whole. Never regenerate the fixtures: they stand for users' data.

use entry_core::{MemoryHost, ops};
use serde_json::Value;

use crate::sandbox::{Sandbox, assert_has, column};

fn stored() -> Sandbox {
    let project = Sandbox::new().at("2026-07-03T09:00:00Z");
    project.copy_from(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/stored-0.2.0"));
    project
}

fn parsed(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn every_receipt_is_intact_and_shows_its_answer() {
    let project = stored();
    for name in ["next", "search", "facts", "audit", "past"] {
        let file = format!("{name}.receipt.json");
        let replayed = project.run(&["replay", &file, "--json"]).json();
        assert_eq!(replayed["altered"], false, "{name}");
        assert_eq!(replayed["answer"], parsed(&project.read(&file))["answer"]);
        if replayed["identical"] != true {
            let versions =
                format!("saved by entry 0.2.0, and this is {}", env!("CARGO_PKG_VERSION"));
            assert_has(project.run(&["replay", &file]), &versions);
            assert_eq!(name, "next", "only the reading of follow-ups has changed");
        }
    }
}

#[test]
fn the_bundle_opens_with_its_history() {
    let bundle = MemoryHost::from_bundle(&stored().read("bundle.json")).unwrap();
    let call = |operation, request| parsed(&ops::call(&bundle, operation, request).unwrap());
    assert_eq!(column(&call("list", "{}")["entries"], "title"), ["Kiln moves", "Kiln schedule"]);
    assert_eq!(
        column(&call("list", r#"{"known_at": "2026-07-01"}"#)["entries"], "title"),
        ["Kiln schedule"]
    );
    assert_eq!(
        column(&call("fact_history", r#"{"key": "kiln.peak"}"#)["facts"], "value"),
        ["1220", "1240"]
    );
    assert_eq!(call("check", "{}")["ok"], true);
}

#[test]
fn every_mark_still_applies_to_its_line() {
    let project = stored().cd("project");
    let marked = [
        ("Order the glaze", "done"),
        ("Rebuild the shelves", "done"),
        ("Label the jars", "done"),
        ("Sweep the floor", "dropped"),
        ("Photograph the bowls", "dropped"),
        ("Calibrate the thermocouple", "open"),
    ];
    let items = project.items(&["--all"]);
    let item = |text: &str| {
        items
            .as_array()
            .unwrap()
            .iter()
            .find(|item| item["text"].as_str().unwrap().contains(text))
            .unwrap()
    };
    for (text, status) in marked.into_iter().chain([("Wash the batts", "done")]) {
        assert_eq!(item(text)["status"], status, "{text}");
    }
    assert_eq!(
        (&item("Calibrate")["horizon"], &item("Calibrate")["claim"]["agent"]),
        (&"14d".into(), &"potter".into())
    );
}
