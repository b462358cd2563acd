//! Tasks as Obsidian, Logseq and Org write them.

use crate::sandbox::{Sandbox, column};

const NOTE: &str = "entries/2026-07-20.md";

/// Each item of a note as `status: text`.
fn states(note: &str) -> Vec<String> {
    let items = Sandbox::with(&[(NOTE, note)]).items(&["--all"]);
    let rows = column(&items, "status").into_iter().zip(column(&items, "text"));
    rows.map(|(status, text)| format!("{status}: {text}")).collect()
}

#[test]
fn each_box_and_keyword_has_its_meaning() {
    let open = [
        "- [/]",
        "- [>]",
        "- [<]",
        "- [?]",
        "- [!]",
        "- TODO",
        "- DOING",
        "- NOW",
        "- LATER",
        "* WAITING",
        "** TODO",
        "## TODO",
    ];
    let done = ["- [X]", "- DONE", "** DONE"];
    let dropped = ["- [-]", "- CANCELED", "* CANCELLED"];
    for (markers, status) in [(&open[..], "open"), (&done, "done"), (&dropped, "dropped")] {
        for marker in markers {
            assert_eq!(
                states(&format!("A day.\n\n{marker} Book the venue\n")),
                [format!("{status}: Book the venue")],
                "{marker}"
            );
        }
    }
    assert_eq!(states("- [i] The venue seats 40\n"), [""; 0]);
}

#[test]
fn a_task_that_is_forwarded_or_cancelled_later_is_one_task() {
    let project = Sandbox::with(&[
        ("entries/2026-07-19.md", "- [>] Book the venue\n"),
        (NOTE, "- [ ] Book the venue\n"),
    ]);
    assert_eq!(column(&project.items(&[]), "path"), [NOTE]);
    project.write(NOTE, "- [-] Book the venue\n");
    assert_eq!(column(&project.items(&["--all"]), "status"), ["dropped"; 2]);
}

#[test]
fn an_open_subtask_outlives_the_tick_on_its_parent() {
    let found = states("- [x] Release it\n  - [x] Tag it\n  - [ ] Announce it\n");
    assert_eq!(found, ["done: Release it Tag it; Announce it", "open: Announce it"]);
}

#[test]
fn a_task_may_be_only_a_link() {
    for link in
        ["[[Quarterly report]]", "[the report](https://example.com/q3)", "<https://example.com/q3>"]
    {
        assert_eq!(states(&format!("- [ ] {link}\n")), [format!("open: {link}")]);
    }
}

#[test]
fn comments_hold_no_tasks_unless_they_are_never_closed() {
    for (start, end) in [("%%", "%%"), ("<!--", "-->"), ("A day. %%", "%%")] {
        let note = format!("{start}\n\n- [ ] Order cables\n\n{end}\n\n- [ ] Book the venue\n");
        assert_eq!(states(&note), ["open: Book the venue"], "{start}");
    }
    assert_eq!(states("%%\n\n- [ ] Order cables\n"), ["open: Order cables"]);
}

#[test]
fn what_a_plugin_adds_leaves_the_id_alone() {
    let id = |note: &str| column(&Sandbox::with(&[(NOTE, note)]).items(&["--all"]), "id");
    for line in [
        "- [x] Renew the domain ✅ 2026-07-20",
        "- [ ] Renew the domain #home 📅 2026-07-24 ^k3x9",
        "- [x] Renew the domain [completion:: 2026-07-20]",
        "- DONE Renew the domain\n  id:: 6650-ab\n  :LOGBOOK:\n  CLOCK: [2026-07-20 Mon 09:00]\n  :END:",
        "- TODO [#A] Renew the domain\n  SCHEDULED: <2026-07-24 Fri>",
    ] {
        assert_eq!(id(line), id("- [ ] Renew the domain"), "{line}");
    }
    let twins = id("- [ ] Fix the login #web\n- [ ] Fix the login #ios");
    assert_ne!(twins[0], twins[1]);
}

#[test]
fn an_id_made_of_the_whole_line_still_names_its_task() {
    // As version 0.2.0 gave it.
    let whole = "a9da63c5b0217bfe";
    let project = Sandbox::with(&[(NOTE, "## Next\n- [/] Renew the domain #home\n")]);
    assert_eq!(project.json(&["why", whole])["item"]["text"], "Renew the domain #home");
    project.write("entries/2026-07-20-02.md", format!("Closes: {}\n", &whole[..7]));
    assert_eq!(column(&project.items(&["--all"]), "status"), ["done"]);
}

#[test]
fn lines_that_were_pasted_with_a_terminals_colours_are_read_without_them() {
    let text = "\x1b[1;34m## Next\x1b[0m\n\x1b[32m- [ ] Paint the \x1b[1mshed\x1b[m\x1b[K\n";
    let project = Sandbox::with(&[("entries/2026/07/19/pasted.md", text)]);
    assert_eq!(column(&project.items(&[]), "text"), ["Paint the shed"]);
}
