//! Writing entries: names, bodies, roots and races.

use std::{
    collections::BTreeSet,
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use crate::sandbox::{Sandbox, assert_has, column};

const DAY: &str = "entries/2026/07/20";

#[test]
fn awkward_titles_get_portable_names_and_stay_in_the_heading() {
    let long = "word ".repeat(60);
    for (title, stem, heading) in [
        ("🚀 🎉", "entry", "🚀 🎉"),
        ("!!! ???", "entry", "!!! ???"),
        (&long, &["word"; 24].join("-") as &str, long.trim()),
        ("CON", "con-entry", "CON"),
        ("nul.txt", "nultxt", "nul.txt"),
        ("a:b", "ab", "a:b"),
        ("two\nlines", "two-lines", "two lines"),
        (".hidden", "hidden", ".hidden"),
        ("हिन्दी भाषा", "हिन्दी-भाषा", "हिन्दी भाषा"),
        ("数据库 迁移", "数据库-迁移", "数据库 迁移"),
    ] {
        let project = Sandbox::new();
        project.ok(&["create", title]);
        let path = format!("{DAY}/{stem}.md");
        assert_eq!(project.files(), [path.as_str()]);
        assert_eq!(project.read(&path).lines().next().unwrap(), format!("# {heading}"));
        assert_eq!(column(&project.json(&["list"])["entries"], "title"), [heading]);
    }
}

#[test]
fn composed_and_decomposed_letters_give_one_name() {
    let project = Sandbox::new();
    for (composed, decomposed) in [("Caf\u{e9}", "Cafe\u{301}"), ("Le Caf\u{e9}", "Le Cafe\u{301}")]
    {
        project.ok(&["create", decomposed]);
        project.error(&["create", composed], 1, "already_exists");
    }
}

#[test]
fn no_name_leaves_the_partition() {
    let project = Sandbox::new();
    let absolute = project.path("escaped").display().to_string();
    for name in ["a/b", "../../out", "..\\..\\win", &absolute, ".."] {
        project.ok(&["create", name]);
    }
    let files = project.cd("..").files();
    assert_eq!(files.len(), 5);
    for file in files {
        assert_eq!(file.rsplit_once('/').unwrap().0, format!("project/{DAY}"));
    }
}

#[test]
fn an_entry_needs_a_name() {
    let project = Sandbox::new();
    for name in ["", "  ", ".md"] {
        project.error(&["create", name], 2, "usage");
    }
    assert!(project.files().is_empty());
}

#[test]
fn of_32_creates_of_one_title_one_wins() {
    let project = Sandbox::new();
    let runs = project
        .race((0..32).map(|n| project.command(&["create", "Race", "-c", &format!("<{n}>")])));
    let winners: Vec<usize> = (0..32).filter(|n| runs[*n].status == 0).collect();
    assert_eq!(winners.len(), 1);
    assert_eq!(runs.iter().filter(|run| run.status == 1).count(), 31);
    assert_eq!(project.files(), [format!("{DAY}/Race.md")]);
    assert_has(project.read(&project.files()[0]), &format!("<{}>", winners[0]));
}

#[test]
fn with_unique_all_32_land() {
    let project = Sandbox::new();
    let create = |n: i32| project.command(&["create", "A race", "--unique", "-c", &n.to_string()]);
    assert!(project.race((0..32).map(create)).iter().all(|run| run.status == 0));
    let body = |path: &String| project.read(path).lines().last().unwrap().parse().unwrap();
    assert_eq!(project.files().len(), 32);
    assert_eq!(project.files().iter().map(body).collect::<BTreeSet<i32>>(), (0..32).collect());
}

#[test]
fn a_subfolder_uses_the_projects_journal() {
    for marker in ["entry.toml", "entries/2026/07/19/a.md"] {
        let project = Sandbox::with(&[(marker, ""), ("src/deep/body.txt", "from below")]);
        project.cd("src/deep").ok(&["create", "here", "-f", "body.txt"]);
        project.cd("..").ok(&["-C", "project/src", "create", "there", "-f", "deep/body.txt"]);
        for name in ["here", "there"] {
            assert_has(project.read(&format!("{DAY}/{name}.md")), "from below");
        }
    }
}

#[test]
fn the_search_for_a_journal_stops_at_the_git_root() {
    let outer = Sandbox::with(&[("entry.toml", "")]);
    let inner = outer.cd("vendor");
    inner.git(&["init"]);
    inner.ok(&["create", "note"]);
    assert_eq!(outer.files(), ["entry.toml".to_owned(), format!("vendor/{DAY}/note.md")]);
}

#[test]
fn a_folder_named_memory_is_a_journal_only_if_it_has_dated_files() {
    let project = Sandbox::with(&[("entry.toml", ""), ("src/memory/allocator.md", "# Notes\n")]);
    assert_eq!(project.cd("src").json(&["create", "note"])["path"], format!("{DAY}/note.md"));
    assert!(project.path(DAY).is_dir());
}

#[test]
fn an_adopted_journal_keeps_its_layout() {
    for (old, new) in [
        ("memory/2026-06-01.md", "memory/2026-07-20-note.md"),
        ("journal/2026/06-01/a.md", "journal/2026/07-20/note.md"),
        ("journal/2026/06/2026-06-01-a.md", "journal/2026/07/2026-07-20-note.md"),
        ("journal/20260601_0930_a.md", "journal/20260720_1200_note.md"),
        ("journal/2026-0601/a.md", "journal/2026-0720/note.md"),
    ] {
        let project = Sandbox::with(&[(old, "# Old\n")]);
        project.cd("src").ok(&["init"]);
        assert_eq!(project.json(&["create", "note"])["path"], new);
        assert_eq!(project.listed(&[]), [old, new]);
        assert!(project.path("entry.toml").is_file() && !project.path("entries").exists());
    }
}

#[test]
fn init_records_the_zone_and_may_be_repeated() {
    let project = Sandbox::new().env("TZ", "Asia/Tokyo");
    project.ok(&["init"]);
    assert_eq!(project.read("entry.toml"), "timezone = \"Asia/Tokyo\"\n");
    assert!(project.path("entries").is_dir());
    let elsewhere = project.env("TZ", "UTC");
    assert_eq!(elsewhere.json(&["init"])["created"], false);
    elsewhere.error(&["init", "--by", "build"], 1, "already_exists");
    elsewhere.ok(&["create", "note"]);
    assert_has(project.read(&format!("{DAY}/note.md")), "21:00:00 +09:00");
}

#[test]
fn a_body_flag_never_waits_for_standard_input() {
    let project = Sandbox::new();
    for (name, body) in [("empty", ""), ("given", "x")] {
        let mut create = project.command(&["create", name, "-c", body]);
        let mut child = create.stdin(Stdio::piped()).spawn().unwrap();
        let _still_open = child.stdin.take();
        assert!(child.wait().unwrap().success());
    }
}

#[cfg(unix)]
#[test]
fn standard_input_may_be_closed() {
    let project = Sandbox::new();
    let mut shell = project.program("sh");
    shell.args(["-c", "\"$0\" create note <&-", env!("CARGO_BIN_EXE_entry")]);
    project.finished(shell.output().unwrap()).exits(0);
    assert_has(project.read(&format!("{DAY}/note.md")), "## Overview");
}

#[test]
fn a_silent_pipe_gets_a_note_and_is_read_to_its_end() {
    let project = Sandbox::new();
    let mut child = project.command(&["create", "slow"]).stdin(Stdio::piped()).spawn().unwrap();
    let mut note = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut note).unwrap();
    assert_has(note, "waiting for the body");
    child.stdin.take().unwrap().write_all(b"late body").unwrap();
    assert!(child.wait().unwrap().success());
    assert_has(project.read(&format!("{DAY}/slow.md")), "late body");
}

#[test]
fn a_bad_request_leaves_nothing_to_block_the_retry() {
    let project = Sandbox::new();
    project.write("latin1.txt", b"ok\ncaf\xe9\n").write("huge.txt", vec![b'a'; (16 << 20) + 1]);
    for (options, status, code, cause) in [
        (["-f", "missing.txt"], 1, "not_found", "missing.txt"),
        (["-f", "latin1.txt"], 1, "invalid_input", "latin1.txt: line 2 is not UTF-8"),
        (["-f", "huge.txt"], 1, "too_large", "16 MiB"),
        (["--kind", "analyses"], 2, "usage", "no kind `analyses`"),
        (["--at", "03/04/2026"], 2, "invalid_time", "ambiguous"),
        (["--supersedes", "nothing"], 1, "not_found", "no entry `nothing`"),
        (["--in", "4"], 1, "invalid_input", "filed by day"),
    ] {
        let error = project.error(&[&["create", "note"], &options[..]].concat(), status, code);
        assert_has(&error["message"], cause);
    }
    assert_has(project.pipe(b"\xff\xfe", &["create", "note"]).exits(1), "standard input");
    assert_eq!(project.files(), ["huge.txt", "latin1.txt"]);
    project.ok(&["create", "note"]);
}

#[test]
fn a_body_saved_on_windows_gives_the_same_entry() {
    let project = Sandbox::with(&[("a.txt", "one\n\ntwo\n"), ("b.txt", "\u{feff}one\r\n\r\ntwo")]);
    project.ok(&["create", "a", "Title", "-f", "a.txt"]);
    project.ok(&["create", "b", "Title", "-f", "b.txt"]);
    assert_eq!(project.read(&format!("{DAY}/a.md")), project.read(&format!("{DAY}/b.md")));
}

#[test]
fn kind_time_and_predecessor_are_written_and_read_back() {
    let project = Sandbox::new();
    project.ok(&["create", "old", "--at", "2026-07-01"]);
    project.ok(&[
        "create",
        "new",
        "--at",
        "2026-07-02 09:30",
        "--kind",
        "Analysis",
        "--supersedes",
        "old",
        "-c",
        "---\ntags: [db]\n---\nText",
    ]);
    insta::assert_snapshot!(project.read("entries/2026/07/02/new.md"), @r#"
    ---
    kind: analysis
    supersedes:
      - "entries/2026/07/01/old.md"
    tags: [db]
    ---

    # New

    **Date:** 2026-07-02
    **Time:** 09:30:00 +00:00

    Text
    "#);
    let entries = &project.json(&["list"])["entries"];
    assert_eq!(column(entries, "kind"), ["analysis", "journal"]);
    assert_eq!(column(entries, "time"), ["2026-07-02T09:30:00.000000Z", "null"]);
    assert_eq!(entries[0]["supersedes"][0], "entries/2026/07/01/old.md");
}

#[test]
fn a_second_install_keeps_local_edits_unless_forced() {
    let project = Sandbox::new();
    let path = ".claude/skills/entry/SKILL.md";
    project.ok(&["install-skill"]);
    let original = project.read(path);
    assert_eq!(project.json(&["install-skill"])["changed"], false);
    project.write(path, "my edits");
    assert_has(project.run(&["install-skill"]).exits(1), "--force");
    assert_eq!(project.read(path), "my edits");
    project.ok(&["install-skill", "--force"]);
    assert_eq!(project.read(path), original);
}
