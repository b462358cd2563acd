//! Journals as people really keep them.

use crate::sandbox::{PLAN, Sandbox, TASK, assert_has, column};

const TODAY: &str = "entries/2026/07/20/a.md";

fn texts_in(entry: &str) -> Vec<String> {
    column(&Sandbox::with(&[(TODAY, entry)]).items(&["--all"]), "text")
}

#[test]
fn every_layout_is_read_without_configuration() {
    for (path, header) in [
        ("2026/07/02/a.md", ""),
        ("2026-07-02.md", ""),
        ("2026-7-2.md", ""),
        ("2026_07_02.md", ""),
        ("20260702.md", ""),
        ("2026-0702.md", ""),
        ("2026/07-02.md", ""),
        ("2026-07-02/a.md", ""),
        ("2026-7-2/a.md", ""),
        ("2026_07_02/a.md", ""),
        ("20260702/a.md", ""),
        ("2026-0702/a.md", ""),
        ("2026/07-02/a.md", ""),
        ("2026/07/02.md", ""),
        ("2026/07/2026-07-02.md", ""),
        ("2026-07/2026-07-02.md", ""),
        ("2026/2026-07-02.md", ""),
        ("2026/20260702.md", ""),
        ("2026-07/02-standup.md", ""),
        ("team/ops/standup-2026-07-02-notes.MD", ""),
        ("agent-1/2026-07-02.md", ""),
        ("2026-07-02/about-2026-01-01.md", ""),
        ("2026-07-02.md", "**Date:** 2026-01-01\n\n"),
        ("a.md", "---\ndate: 2026-07-02\n---\n"),
        ("a.md", "# Notes\n\n**Date:** 2026-07-02\n\n"),
        ("a.md", "# Notes of July 2, 2026\n\n"),
    ] {
        let project = Sandbox::with(&[(&format!("notes/{path}"), &format!("{header}{PLAN}"))]);
        let items = project.items(&["--journal", "notes", "--at", "2026-07-03"]);
        assert_eq!(column(&items, "date"), ["2026-07-02"], "{path}");
        assert_eq!(column(&items, "path"), [path]);
        assert_eq!(column(&items, "expires"), ["2026-07-05T23:59:59.999999Z"], "{path}");
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let clean = format!("---\nkind: analysis\n---\n# Café\n\n**Time:** 09:00\n\nText.\n\n{PLAN}");
    let project = Sandbox::with(&[(TODAY, &clean)]);
    let expected = project.items(&[]);
    assert_eq!(column(&expected, "line"), ["11"]);
    for variant in [
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace(' ', "\u{a0}"),
        clean.trim().into(),
    ] {
        assert_eq!(project.write(TODAY, variant).items(&[]), expected);
        assert_eq!(project.run(&["next"]).stderr, "");
    }
    let invalid: Vec<u8> = clean.bytes().map(|b| if b == b'.' { 0xff } else { b }).collect();
    assert_eq!(project.write(TODAY, invalid).items(&[]), expected);
    assert_has(project.run(&["next"]).stderr, "a.md:8: has bytes that are not UTF-8");
}

#[test]
fn a_heading_in_a_code_fence_is_no_section() {
    for fence in ["```", "~~~~"] {
        assert!(texts_in(&format!("# Template\n\n{fence}\n{PLAN}{fence}\n")).is_empty());
    }
}

#[test]
fn check_names_each_fault_and_the_rest_is_served() {
    let project = Sandbox::with(&[
        ("entries/2026/07/20/fence.md", "# A\n\n```sh\nls\n\n## Next\n- Rotate the signing keys\n"),
        (
            "entries/2026/07/20/merge.md",
            "## Next\n<<<<<<< HEAD\n- Renew the domain\n=======\n- Archive the wiki\n>>>>>>> topic\n",
        ),
        ("entries/2026/07/20/extra/deep.md", PLAN),
        ("entries/2026/13/45/lost.md", "# Lost\n"),
        ("entries/README.md", "# About\n"),
    ]);
    insta::assert_snapshot!(project.run(&["check"]));
    let mut texts = column(&project.items(&[]), "text");
    texts.sort();
    assert_eq!(texts, ["Archive the wiki", TASK, "Renew the domain", "Rotate the signing keys"]);
}

#[test]
fn undated_files_are_listed_by_check_and_are_no_damage() {
    let project = Sandbox::with(&[("entries/README.md", PLAN), ("entries/2026/07/20/a.png", "")]);
    assert_eq!(column(&project.json(&["check"])["problems"], "kind"), ["undated"]);
    assert!(project.listed(&[]).is_empty());
}

#[test]
fn follow_up_sections_have_many_names() {
    for opening in [
        "### Next steps (later)",
        "**Next:**",
        "Next:",
        "## 🔜 NEXT STEPS",
        "## 下一步",
        "## 明日の予定",
        "## Follow-ups",
        "## Remaining",
        "## Leftovers",
    ] {
        assert_eq!(texts_in(&format!("# Work\n\n{opening}\n- {TASK}\n")), [TASK], "{opening}");
    }
}

#[test]
fn placeholders_are_no_follow_ups() {
    for body in ["", "- None", "- [To be added]", "[[2026-07-21|Tomorrow's note]]"] {
        assert_eq!(texts_in(&format!("# Work\n\n## Next\n{body}\n\n## Related\n")), [""; 0]);
    }
    assert!(texts_in("# Work\n\n[Tomorrow's note](2026-07-21.md)\n").is_empty());
}

#[test]
fn the_same_checklist_in_every_file_is_a_template() {
    let project = Sandbox::new();
    for day in 14..=20 {
        let checklist = "## Checklist\n- [ ] Read the inbox\n- [ ] Update the status page\n";
        project.write(&format!("memory/2026-07-{day}.md"), format!("# Day {day}\n\n{checklist}"));
    }
    assert_eq!(project.items(&[]).to_string(), "[]");
}

#[test]
fn near_misses_are_no_evidence() {
    for (task, later) in [
        (TASK, "## What I did not do\n- Migrated the billing database to Postgres 16"),
        (TASK, "The billing database migration to Postgres 16 is still pending."),
        (TASK, "The billing database migration to Postgres 16 is ready to merge."),
        (TASK, "Billing database migration to Postgres 16: designed, not built."),
        ("Review and merge PR #12", "## Done\n- Reviewed and merged PR #21"),
        ("Finish stage 6b of the importer", "## Done\n- Finished stage 6c of the importer"),
    ] {
        let project = Sandbox::with(&[
            ("entries/2026/07/19/a.md", &format!("## Next\n- {task}\n")),
            (TODAY, later),
        ]);
        assert_eq!(project.item(task, &[])["status"], "open", "{later}");
    }
}

#[test]
fn an_entry_over_the_limit_is_named_and_the_others_are_served() {
    let project = Sandbox::with(&[(TODAY, PLAN)]);
    project.write("entries/2026/07/20/huge.md", vec![b'a'; (16 << 20) + 1]);
    let run = project.run(&["next"]).exits(0);
    assert_has(&run.stdout, TASK);
    assert_eq!(
        run.stderr,
        "warning: entries/2026/07/20/huge.md:1: over the limit of 16 MiB for an entry\n"
    );
    project.run(&["check"]).exits(1);
}

#[test]
fn deep_nesting_is_served() {
    let nested: String = (0..300).map(|depth| format!("{}- x\n", "  ".repeat(depth))).collect();
    let project = Sandbox::with(&[
        (TODAY, PLAN),
        ("entries/2026/07/20/lists.md", &nested),
        ("entries/2026/07/20/quotes.md", &">".repeat(50_000)),
    ]);
    assert_eq!(column(&project.items(&[]), "text"), [TASK]);
}

#[test]
fn reading_leaves_git_clean() {
    let project = Sandbox::repository();
    project.write(TODAY, PLAN).commit();
    for command in [&["next"][..], &["list"], &["show"], &["check"], &["why", &project.id_of(TASK)]]
    {
        project.ok(command);
    }
    assert_eq!(project.git(&["status", "--porcelain", "--ignored"]), "");
}

#[test]
fn list_filters_and_counts_what_it_leaves_out() {
    let project = Sandbox::new();
    for day in 1..=30 {
        let kind = if day % 10 == 0 { "analysis" } else { "journal" };
        project
            .write(&format!("entries/2026/06/{day:02}/a.md"), format!("---\nkind: {kind}\n---\n"));
    }
    assert_eq!(project.listed(&[]).len(), 30);
    assert_eq!(project.listed(&["--kind", "analysis", "--since", "2026-06-11"]).len(), 2);
    assert_eq!(project.listed(&["--since", "2026-06-10", "--until", "2026-06-12"]).len(), 3);
    let limited = project.json(&["list", "--limit", "2"]);
    assert_eq!(column(&limited["entries"], "date"), ["2026-06-30", "2026-06-29"]);
    assert_eq!(limited["omitted"], 28);
    assert_has(project.ok(&["list"]), "5 more not shown");
    assert_eq!(project.ok(&["list", "--limit", "0"]).lines().count(), 30);
}

#[test]
fn show_finds_an_entry_by_any_of_its_names() {
    let path = "entries/2026/07/19/my-finding.md";
    let project = Sandbox::with(&[(path, "# My Finding\n"), (TODAY, "# Newest\n")]);
    let (absolute, with_line) = (project.path(path).display().to_string(), format!("{path}:1"));
    for name in [path, &absolute, &with_line, "my-finding", "my-finding.md", "My Finding"] {
        assert_eq!(project.json(&["show", name])["path"], path);
    }
    assert_eq!(project.cd("entries/2026").json(&["show", "./07/19/my-finding.md"])["path"], path);
    assert_eq!(project.json(&["show"])["title"], "Newest");
    project.error(&["show", "entry.toml"], 1, "not_found");
    project.write("entries/2026/07/18/a.md", "").error(&["show", "a"], 1, "ambiguous");
}
