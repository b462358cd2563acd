//! What `entry next` and `entry why` make of entries alone, with no marks.

use crate::sandbox::{FINISHED, PLAN, Sandbox, TASK, assert_has, column};

const YESTERDAY: &str = "entries/2026/07/19/a.md";
const TODAY: &str = "entries/2026/07/20/a.md";

#[test]
fn json_has_the_promised_fields() {
    let project = Sandbox::with(&[(YESTERDAY, PLAN), (TODAY, FINISHED)]);
    let item = project.item(TASK, &[]);
    let promised = serde_json::json!({
        "text": TASK, "path": YESTERDAY, "line": 2, "status": "done", "kind": "journal",
        "journal": "entries", "expires": "2026-07-22T23:59:59.999999Z",
    });
    for (field, value) in promised.as_object().unwrap() {
        assert_eq!(&item[field], value);
    }
    assert_eq!(column(&item["evidence"], "line"), ["2"]);
    assert_has(&item["evidence"][0]["text"], "Migrated the billing database");
}

#[test]
fn an_id_survives_renames_edits_and_its_tick() {
    let project = Sandbox::with(&[(YESTERDAY, &format!("## Next\n- [ ] {TASK}\n"))]);
    // Ids are stored in entries and ledgers, so this one may never change.
    let id = project.id_of(TASK);
    assert_eq!(id, "9ddba10c69ad7d31");
    std::fs::remove_file(project.path(YESTERDAY)).unwrap();
    for ticked in [format!("[x] {TASK}"), format!("~~{TASK}~~")] {
        project.write("entries/2026/07/19/b.md", format!("# New\n\n## Next\n* {ticked}\n"));
        let item = project.item(TASK, &[]);
        assert_eq!((&item["id"], &item["status"]), (&id.as_str().into(), &"done".into()));
    }
}

#[test]
fn a_later_closes_line_finishes_an_item() {
    let project = Sandbox::with(&[(YESTERDAY, PLAN)]);
    let id = &project.id_of(TASK)[..7];
    for (body, status) in [
        (format!("Closes: {id}"), "done"),
        (format!("Some words.\n**Closes:** `abcdef0`, `{id}`"), "done"),
        (format!("- closes: {}", id.to_uppercase()), "done"),
        (format!("```\nCloses: {id}\n```"), "open"),
        (format!("We may look at {id}."), "open"),
    ] {
        assert_eq!(project.write(TODAY, &body).item(TASK, &[])["status"], status, "{body}");
    }
    project.write("entries/2026/07/18/a.md", format!("Closes: {id}"));
    assert_eq!(project.item(TASK, &[])["status"], "open");
}

#[test]
fn a_repeated_item_is_listed_once_and_closed_by_a_later_tick() {
    let project = Sandbox::with(&[(YESTERDAY, PLAN), (TODAY, PLAN)]);
    assert_eq!(column(&project.items(&[]), "path"), [TODAY]);
    assert_eq!(column(&project.items(&["--all"]), "status"), ["open", "open"]);
    project.write(TODAY, format!("## Next\n- [x] {TASK}\n"));
    assert_eq!(column(&project.items(&["--all"]), "status"), ["done", "done"]);
}

#[test]
fn a_spec_lists_its_numbered_items_in_written_order() {
    let spec = "---\nkind: spec\n---\n# Importer\n\n1. Parse the header\n   - with quotes\n2. Write the rows\n";
    let project = Sandbox::with(&[("entries/2026/01/05/importer.md", spec), (TODAY, PLAN)]);
    let items = project.items(&["importer"]);
    assert_eq!(column(&items, "line"), ["6", "8"]);
    assert_eq!(column(&items, "status"), ["open", "open"]);
}

#[test]
fn expired_items_are_counted_with_the_command_that_shows_them() {
    let project = Sandbox::with(&[
        ("entries/2026/07/16/a.md", PLAN),
        ("entries/2026/07/17/a.md", "## Next\n- Renew the domain\n"),
    ]);
    let run = project.run(&["next"]);
    insta::assert_snapshot!(run);
    let suggested: Vec<&str> =
        run.stdout.rsplit("entry ").next().unwrap().split_whitespace().collect();
    assert_has(project.ok(&suggested), TASK);
}

#[test]
fn after_a_pause_next_shows_what_was_open_then() {
    let project = Sandbox::with(&[
        ("entries/2026/03/01/a.md", "## Next\n- Renew the domain\n"),
        ("entries/2026/03/09/a.md", PLAN),
        ("entries/2026/03/10/a.md", "Read about bees.\n"),
    ]);
    insta::assert_snapshot!(project.run(&["next"]));
    assert_eq!(project.items(&["--all"]).to_string(), "[]");
}

#[test]
fn why_shows_the_window_and_the_evidence() {
    let project =
        Sandbox::with(&[("entries/2026/07/18/a.md", PLAN), (YESTERDAY, "# Other work\n")]);
    let id = project.id_of(TASK);
    project.write(TODAY, format!("# Billing\n\nCloses: {}\n", &id[..7]));
    insta::assert_snapshot!(project.run(&["why", &id[..7]]));
    assert_eq!(project.json(&["why", &id, "--at", "yesterday"])["item"]["status"], "open");
    assert_eq!(project.at("2030-01-01T00:00:00Z").json(&["why", &id])["item"]["status"], "done");
    project.error(&["why", "0000000"], 1, "not_found");
}

fn many_items(count: usize) -> Sandbox {
    let items: String =
        (0..count).map(|n| format!("- Repair pump {n} at site {}\n", n * 7)).collect();
    Sandbox::with(&[(TODAY, &format!("## Next\n{items}"))])
}

#[test]
fn an_ambiguous_prefix_is_refused() {
    let project = many_items(800);
    let mut ids = column(&project.items(&[]), "id");
    ids.sort();
    let pair = ids.windows(2).find(|pair| pair[0][..4] == pair[1][..4]).unwrap();
    project.error(&["why", &pair[0][..4]], 1, "ambiguous");
}

#[test]
fn sixteen_thousand_open_items_give_a_bounded_page() {
    let page = many_items(16_000).ok(&["next"]);
    assert!(page.lines().count() < 70, "{page}");
    assert_has(page, "15975 more not shown");
}
