//! `entry search`.

use crate::sandbox::{Sandbox, assert_has, column};

fn journal() -> Sandbox {
    Sandbox::with(&[
        (
            "entries/2026/07/01/pool.md",
            "# Pool\n\nThe connection pool ran dry.\n\nWe are migrating the\nbilling database tonight.\n",
        ),
        (
            "entries/2026/07/02/swim.md",
            "---\nkind: research\n---\n# Outing\n\nThe pool had no connection to the sea.\n",
        ),
        ("entries/2026/07/03/zh.md", "# 记录\n\n数据库迁移失败了\n"),
        (
            "entries/2026/07/04/cafe.md",
            "# Lunch\n\nMet at the Cafe\u{301} about `retry_limit` and PR #4821.\n",
        ),
    ])
}

fn found(project: &Sandbox, arguments: &[&str]) -> Vec<String> {
    let hits = &project.json(&[&["search"], arguments].concat())["hits"];
    let places = column(hits, "path").into_iter().zip(column(hits, "line"));
    places.map(|(path, line)| format!("{}:{line}", path.rsplit('/').next().unwrap())).collect()
}

#[test]
fn words_stems_phrases_and_cjk() {
    let project = journal();
    for (query, hits) in [
        ("migrations", &["pool.md:5"][..]),
        ("SEA nonsense", &["swim.md:6"]),
        ("\"connection pool\"", &["pool.md:3"]),
        ("\"migrating the billing\"", &["pool.md:5"]),
        ("\"pool connection\"", &[]),
        ("迁移", &["zh.md:3"]),
        ("库", &["zh.md:3"]),
        ("\"移迁\"", &[]),
        ("caf\u{e9}", &["cafe.md:3"]),
        ("retry_limit", &["cafe.md:3"]),
        ("#4821", &["cafe.md:3"]),
        ("\"sea", &["swim.md:6"]),
    ] {
        assert_eq!(found(&project, &[query]), hits, "{query}");
    }
    for query in ["", "!!!"] {
        project.error(&["search", query], 2, "usage");
    }
}

#[test]
fn filters_and_limits() {
    let project = journal();
    for (options, hits) in [
        (&[][..], &["pool.md:3", "swim.md:6"][..]),
        (&["--limit", "1"], &["pool.md:3"]),
        (&["--limit", "0"], &["pool.md:3", "swim.md:6"]),
        (&["--since", "2026-07-02"], &["swim.md:6"]),
        (&["--until", "2026-07-01"], &["pool.md:3"]),
        (&["--at", "2026-07-01"], &["pool.md:3"]),
        (&["--kind", "research"], &["swim.md:6"]),
    ] {
        assert_eq!(
            found(&project, &[&["connection pool dry"], options].concat()),
            hits,
            "{options:?}"
        );
    }
}

#[test]
fn rare_words_and_short_entries_rank_higher() {
    let project = Sandbox::new();
    let long = format!("zebra {}", "filler ".repeat(50));
    let texts = ["deploy", "deploy", "deploy", "deploy", "deploy", "zebra", &long];
    for (day, text) in (11..).zip(texts) {
        project.write(&format!("memory/2026-07-{day}.md"), text);
    }
    assert_eq!(found(&project, &["deploy zebra"])[0], "2026-07-16.md:1");
    assert_eq!(found(&project, &["zebra"]), ["2026-07-16.md:1", "2026-07-17.md:1"]);
}

#[test]
fn the_typed_form_and_the_whole_query_rank_higher() {
    let project = Sandbox::new();
    let texts =
        ["the organization met", "the organs played", "pump valve seal ring", "pump pump pump"];
    for (day, text) in (11..).zip(texts) {
        project.write(&format!("memory/2026-07-{day}.md"), text);
    }
    assert_eq!(found(&project, &["organization"]), ["2026-07-11.md:1", "2026-07-12.md:1"]);
    assert_eq!(found(&project, &["organs"]), ["2026-07-12.md:1", "2026-07-11.md:1"]);
    project.write("memory/2026-07-15.md", "valve").write("memory/2026-07-16.md", "valve");
    assert_eq!(found(&project, &["pump valve"])[0], "2026-07-13.md:1");
}

#[test]
fn scores_use_nothing_from_after_the_moment() {
    let project = journal();
    let log = "# Log\n\n## 09:00 Morning\nThe pool is fine.\n";
    project.write("entries/2026/07/05/log.md", log);
    let search = ["search", "pool connection", "--at", "2026-07-05 10:00"];
    let before = project.json(&search);
    assert_eq!(column(&before["hits"], "score").len(), 3);
    project.write(
        "entries/2026/07/05/log.md",
        format!("{log}\n## 15:00 Afternoon\nPool, pool, connection.\n"),
    );
    project.ok(&["create", "pool again", "-c", "pool pool pool", "--supersedes", "pool"]);
    assert_eq!(project.json(&search), before);
}

#[test]
fn a_hit_shows_its_age_and_what_supersedes_it() {
    let project = journal();
    project.ok(&["create", "Correction", "-c", "It was a leak.", "--supersedes", "pool"]);
    assert_has(project.ok(&["search", "dry", "--until", "2026-07-02"]), "Correction.md");
    let runs = [["search", "connection pool"], ["search", "giraffe"]]
        .map(|search| project.run(&search).to_string());
    insta::assert_snapshot!(runs.join("\n"));
}

#[test]
fn a_snippet_is_short_highlighted_and_inert() {
    let line = format!("{0} needle \x1b[2J {0}", "hay ".repeat(5000));
    let project = Sandbox::with(&[("memory/2026-07-20.md", &line)]);
    let page = project.env("CLICOLOR_FORCE", "1").ok(&["search", "needles"]);
    assert!(page.len() < 1000 && !page.contains("\x1b[2J"), "{page:?}");
    assert_has(page, "mneedle\x1b[0m");
}

#[test]
fn a_word_is_found_in_scripts_without_spaces_and_its_letters_alone_are_not() {
    for (sentence, word, other) in [
        ("วันนี้แก้ไขฐานข้อมูลแล้ว", "ฐานข้อมูล", "ข้อความ"),
        ("ມື້ນີ້ແກ້ໄຂຖານຂໍ້ມູນແລ້ວ", "ຖານຂໍ້ມູນ", "ຂໍ້ຄວາມ"),
        ("ថ្ងៃនេះបានកែមូលដ្ឋានទិន្នន័យ", "ទិន្នន័យ", "មូលហេតុ"),
    ] {
        let project = Sandbox::with(&[("entries/2026-07-20.md", sentence)]);
        assert_eq!(column(&project.json(&["search", word])["hits"], "text"), [sentence]);
        assert_eq!(column(&project.json(&["search", other])["hits"], "text"), [""; 0]);
    }
}

#[test]
fn facts_are_found_by_key_and_value_on_both_clocks() {
    let project = Sandbox::repository();
    project.write("entries/2026-07-01.md", "A day.\n").on(1).commit();
    project.on(10).set("billing.database", "Postgres 15", &[]);
    project.on(10).set("billing.queues", "Redis", &[]);
    project.on(15).set("billing.database", "SQLite", &[]);
    let keys = |arguments: &[&str]| {
        column(&project.json(&[&["search"], arguments].concat())["facts"], "key")
    };
    assert_eq!(keys(&["billing"]), ["billing.database", "billing.queues"]);
    assert_eq!(keys(&["Queue redis"]), ["billing.queues"]);
    assert_eq!(keys(&["postgres"]), [""; 0]);
    assert_eq!(keys(&["postgres", "--at", "2026-07-12"]), ["billing.database"]);
    assert_eq!(keys(&["sqlite", "--known-at", "2026-07-12"]), [""; 0]);
    assert_eq!(project.json(&["search", "billing", "-n", "1"])["more_facts"], true);
    assert_has(project.ok(&["search", "sqlite"]), "billing.database = SQLite");
}
