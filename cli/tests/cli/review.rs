//! Excerpts for a reader, and the verdicts that the reader gives.

use crate::sandbox::{Sandbox, assert_has, column};

pub const KEYS: &str = "Rotate the API keys";
pub const OUTBOX: &str = "Add the outbox table";
const REPORT: &str = "entries/2026/07/19/b.md";

/// One item that inference closes, one that a reader must judge, and one with no evidence.
pub fn project() -> Sandbox {
    Sandbox::with(&[
        (
            "entries/2026/07/18/a.md",
            &format!("# Saturday\n\n## Next\n- {KEYS}\n- {OUTBOX}\n- Paint the shed\n"),
        ),
        (
            REPORT,
            "# Sunday\n\n## Security\n\nRotated the API keys.\n\n## Billing\n\nOutbox table is in.\n",
        ),
    ])
}

pub fn to_review(project: &Sandbox) -> Vec<String> {
    column(&project.json(&["review"])["items"], "text")
}

#[test]
fn review_lists_what_has_evidence_with_its_lines() {
    let project = project();
    insta::assert_snapshot!(project.run(&["review"]));
    let first = &project.json(&["review"])["items"][0];
    assert_eq!(
        first["excerpts"][0],
        serde_json::json!({"path": REPORT, "line": 5, "heading": "Security", "text": "Rotated the API keys."})
    );
    assert_eq!(project.json(&["review", "--all"])["items"].as_array().unwrap().len(), 3);
    assert_eq!(project.json(&["review", "-n", "1"])["omitted"], 1);
}

#[test]
fn what_only_inference_closed_is_counted_until_it_is_judged() {
    let project = project();
    assert_has(
        project.ok(&["next"]),
        "2 to review, with 1 that only inference calls done: entry review",
    );
    assert_has(
        project.ok(&["brief"]),
        "may have finished 2 follow-ups (1 of them not listed here)",
    );
    let marked = project.json(&["done", &project.id_of(KEYS), &project.id_of(OUTBOX)]);
    assert_eq!(column(&marked["others"], "status"), ["done"]);
    assert_eq!(project.ledger().len(), 1);
    assert_eq!(project.json(&["next"])["counts"]["unconfirmed"], 0);
    assert_has(project.ok(&["review"]), "Nothing to review.");
}

#[test]
fn one_unknown_id_marks_none() {
    let project = project();
    project.error(&["done", &project.id_of(KEYS), "ffffffff"], 1, "not_found");
    assert_eq!(project.ledger().len(), 0);
}

#[test]
fn still_open_holds_until_something_new_bears_on_it() {
    let project = project();
    project.ok(&["still-open", &project.id_of(KEYS), &project.id_of(OUTBOX)]);
    assert_eq!(project.item(KEYS, &[])["status"], "open");

    let moved =
        format!("# Sunday\n\nLunch was late.\n{}", project.read(REPORT).replace("# Sunday", ""));
    project.write(REPORT, moved).write("entries/2026/07/20/c.md", "Watered the ferns.\n");
    assert_eq!(to_review(&project), [""; 0]);

    project.write(
        REPORT,
        project.read(REPORT) + "\nThis time we rotated the API keys in production.\n",
    );
    let review = project.json(&["review"]);
    assert_eq!(column(&review["items"], "text"), [KEYS]);
    assert_has(&review["items"][0]["excerpts"][0]["text"], "This time");
}

#[test]
fn excerpts_keep_to_their_budget_and_show_what_speaks_against() {
    let project = project();
    let padding =
        "The API keys were discussed at length in the meeting about rotation policy number";
    let report: String =
        (0..80).map(|number| format!("## Meeting {number}\n\n{padding} {number}.\n\n")).collect();
    project.write(REPORT, report).write("entries/2026/07/20/c.md", format!("## Next\n- {KEYS}\n"));
    let review = project.json(&["review", "--all"]);
    let first = review["items"]
        .as_array()
        .unwrap()
        .iter()
        .find(|item| item["text"] == KEYS && item["date"] == "2026-07-18");
    let excerpts = &first.unwrap()["excerpts"];
    let length: usize = ["text", "heading"]
        .iter()
        .flat_map(|field| column(excerpts, field))
        .map(|text| text.chars().count())
        .sum();
    assert!((1000..=1500).contains(&length), "{length}");
    assert!(column(excerpts, "path")[..3].contains(&"entries/2026/07/20/c.md".to_owned()));
}

#[test]
fn an_id_inside_a_range_is_found() {
    let project = Sandbox::with(&[
        ("entries/2026/07/18/a.md", "## Next\n- Land #69\n"),
        (REPORT, "Lunch.\n\nThe weather held.\n\nA quiet day.\n\nGot #67-#71 through.\n"),
    ]);
    assert_eq!(project.json(&["review"])["items"][0]["excerpts"][0]["line"], 7);
}

#[test]
fn a_claim_comes_with_the_excerpts() {
    let project = project();
    let claimed = project.json(&["next", "--claim"]);
    assert_eq!(claimed["items"][0]["text"], OUTBOX);
    assert_eq!(claimed["items"][0]["excerpts"][0]["text"], "Outbox table is in.");
}

#[test]
fn create_says_what_the_entry_leaves_and_may_close() {
    let tasks = [OUTBOX, "Write the dispatcher", "Email Acme"];
    let plan = format!("## Next\n- Paint the shed\n- {}\n", tasks.join("\n- "));
    let project = Sandbox::with(&[("entries/2026/07/19/a.md", &plan)]);
    let body = "Outbox table is in. The dispatcher is working. Wrote to Acme.\n\n## Next\n- Load-test it\n";
    let created = project.json(&["create", "Outbox", "-c", body]);
    assert_eq!(column(&created["follow_ups"], "id"), [project.id_of("Load-test it")]);
    assert_eq!(created["follow_ups"][0]["expires"], "2026-07-23T23:59:59.999999Z");
    for mut found in [column(&created["may_close"], "text"), to_review(&project)] {
        found.sort();
        assert_eq!(found, [OUTBOX, "Email Acme", "Write the dispatcher"]);
    }
}
