//! Which later text finishes a follow-up, and which only looks as if it did.

use crate::sandbox::{Sandbox, assert_has, column};

const KEYS: &str = "Rotate the API keys";
const MOVE: &str = "Move the billing database from the old MySQL cluster to managed Postgres";

fn plan(task: &str) -> String {
    format!("# Sunday\n\n## Next\n- {task}\n")
}

fn status(task: &str, later: &str) -> String {
    let later =
        if later.starts_with("# ") { later.into() } else { format!("# Monday\n\n{later}\n") };
    let project = Sandbox::with(&[
        ("entries/2026/07/19/a.md", &plan(task)),
        ("entries/2026/07/20/a.md", &later),
    ]);
    let items = project.json(&["next", "entries/2026/07/19/a.md", "--all"]);
    column(&items["items"], "status").join(" ")
}

/// Checks every pair of a task and a later entry, and names all that fail.
#[track_caller]
fn expect(allowed: &[&str], cases: &[(&str, &str)]) {
    let judged = cases.iter().map(|(task, later)| (status(task, later), task, later));
    let wrong: Vec<_> = judged
        .filter(|(status, ..)| !allowed.contains(&status.as_str()))
        .map(|case| format!("{case:?}"))
        .collect();
    assert!(wrong.is_empty(), "not {allowed:?}:\n{}", wrong.join("\n"));
}

#[test]
fn a_plain_report_finishes_it_wherever_it_stands() {
    expect(
        &["done"],
        &[
            (KEYS, "Rotated the API keys."),
            (KEYS, "# Rotated the API keys"),
            (KEYS, "## Done\n- Rotate the API keys"),
            (KEYS, "## What I Did\n- Lunch\n- Rotated the API keys"),
            (KEYS, "- [x] Rotate the API keys"),
            (KEYS, "## Next\n- ~~Rotate the API keys~~"),
            (KEYS, "The API keys have been rotated."),
            (KEYS, "API key rotation is complete."),
            (KEYS, "Rotated the API keys. Will deploy tomorrow."),
            (KEYS, "Rotated the API keys, will deploy tomorrow."),
            ("Write the migration guide", "## Completed\n- Migration guide"),
            ("Open a PR for the cache fix", "Opened PR #44 for the cache fix."),
            (KEYS, "Finished rotating the API keys."),
            (KEYS, "Rotated the API keys with no downtime."),
            (KEYS, "Rotated the API keys, but did not update the docs."),
            (KEYS, "Rotated the API keys. Still need to tell the team."),
            (KEYS, "Rotated the API keys. Nothing failed."),
            (KEYS, "Rotated the API keys.\n\n## Next\n- Test the rotated API keys"),
            (KEYS, "# Plan for the week\n\nRotated the API keys."),
            ("Merge PR #12", "## Merged\n- PR #12"),
            ("Merge PR #12", "Merged PR12 into main."),
            ("Merge PR #12", "Merged #12."),
            ("Run stage 6b", "Ran stage 6b."),
            ("Fix the failing login test", "Fixed the failing login test."),
            ("Remove the pending jobs", "Deleted the pending jobs."),
            ("Write tests for the parser", "Added parser tests."),
            ("Defrost the freezer", "Defrosted the freezer."),
            ("Start the backfill job", "Started the backfill job."),
            ("Try the new linker", "Tried the new linker."),
            ("Finish the quarterly report", "Finished the quarterly report."),
            ("Investigate the memory leak", "Investigated the memory leak: it was the cache."),
            ("Fix the bug where login does not work", "Fixed the bug where login does not work."),
            ("Rotate the API keys before Friday", "Rotated the API keys."),
            ("Rotate the API keys and update the docs", "Rotated the API keys. Updated the docs."),
        ],
    );
}

#[test]
fn a_plain_report_finishes_it_in_other_languages() {
    expect(
        &["done"],
        &[
            ("API-Schlüssel rotieren", "API-Schlüssel rotiert."),
            ("Dokumentation schreiben", "Ich habe die Dokumentation geschrieben."),
            ("Den Keller aufräumen", "Keller aufgeräumt."),
            ("Rotar las claves de la API", "Roté las claves de la API."),
            ("Actualizar la documentación", "Documentación actualizada."),
            ("Migrar la base de datos", "Migramos la base de datos."),
            ("Renouveler les clés API", "J'ai renouvelé les clés API."),
            ("Mettre à jour la documentation", "Documentation mise à jour."),
            ("轮换 API 密钥", "已轮换 API 密钥。"),
            ("修复登录错误", "登录错误已修复。"),
            ("迁移数据库", "完成了数据库迁移。"),
            ("APIキーをローテーションする", "APIキーをローテーションした。"),
            ("ログインのバグを修正する", "## やったこと\n- ログインのバグを修正"),
            ("報告書を書く", "報告書を書いた。"),
            ("Atualizar a documentação", "A documentação foi atualizada."),
            ("Обновить документацию сервиса", "Обновил документацию сервиса."),
            ("로그인 오류 수정", "로그인 오류를 수정했다."),
        ],
    );
}

#[test]
fn what_is_denied_planned_or_pending_is_no_evidence() {
    expect(
        &["open"],
        &[
            (KEYS, "Did not rotate the API keys."),
            (KEYS, "I haven't rotated the API keys."),
            (KEYS, "## What I did not do\n- Rotated the API keys"),
            (KEYS, "API key rotation is still pending."),
            (KEYS, "Rotate the API keys: still pending."),
            (KEYS, "Still pending:\n- rotated API keys"),
            (KEYS, "Will rotate the API keys tomorrow."),
            (KEYS, "Nobody has rotated the API keys."),
            (KEYS, "The API keys are being rotated."),
            (KEYS, "The API keys are to be rotated on Friday."),
            (KEYS, "Once we have rotated the API keys, we can deploy."),
            ("READMEを更新する", "READMEを更新する。"),
            (KEYS, "Tried to rotate the API keys."),
            (KEYS, "Started rotating the API keys."),
            (KEYS, "Rotated the API keys, but it failed."),
            (KEYS, "Have we rotated the API keys?"),
            (KEYS, "Shipped the release without rotating the API keys."),
            (KEYS, "## Plan\n- Rotate the API keys"),
            (KEYS, "# Rotate the API keys\n\nCould not rotate the API keys."),
            (KEYS, "## Next\n- Tell the team that we rotated the API keys"),
            (KEYS, "```\nRotated the API keys.\n```"),
            ("Merge PR #12", "PR #12 is ready to merge."),
            ("Build the cache layer", "Cache layer: designed, not built."),
            ("API-Schlüssel rotieren", "API-Schlüssel noch nicht rotiert."),
            ("Rotar las claves", "No roté las claves."),
            ("Renouveler les clés", "Je n'ai pas renouvelé les clés."),
            ("迁移数据库", "数据库还没迁移。"),
            ("ログインのバグを修正する", "ログインのバグはまだ修正していない。"),
        ],
    );
}

#[test]
fn another_number_action_or_subject_is_no_evidence() {
    expect(
        &["open"],
        &[
            ("Merge PR #12", "Merged PR #21."),
            ("Merge PR #12", "Merged PR #21 and reviewed PR #12."),
            ("Merge PR #12", "Merged main into PR #12."),
            ("Implement stage 6b", "Implemented stage 6c."),
            (
                "Implement stage 6b of the streaming parser with recovery from bad input",
                "# Streaming parser\n\nImplemented stage 6c of the streaming parser with recovery from bad input.",
            ),
            ("Release v1.2.3", "Released v1.2.4."),
            ("Audit bucket A", "Audited bucket B."),
            (KEYS, "Discussed rotating the API keys."),
            (KEYS, "Wrote a script to rotate the API keys."),
            (KEYS, "Finished the plan for the API key rotation."),
            (KEYS, "The API keys are in the vault."),
            (KEYS, "Rotated the SSH keys."),
            (KEYS, "Updated the API docs."),
            ("Build the cache layer", "Designed the cache layer."),
            ("Write tests for the parser", "Wrote tests for the lexer."),
            ("Recalibrate the pressure sensor", "Ordered a pressure sensor."),
            ("Enable the nightly backup", "Disabled the nightly backup."),
        ],
    );
}

#[test]
fn half_of_the_work_does_not_hide_it() {
    expect(
        &["open", "likely_done"],
        &[
            ("Rotate the API keys and update the docs", "Rotated the API keys."),
            ("Rotate the API keys and the TLS certificates", "Rotated the API keys."),
            (
                "Add retries to the uploader, the downloader and the indexer",
                "Added retries to the uploader.",
            ),
            (
                "Deploy the billing service to production",
                "Deployed the billing service to staging.",
            ),
            (KEYS, "Rotated the API keys.\n\nReverted the API key rotation."),
            (MOVE, "The billing database on the old MySQL cluster is slow."),
            (MOVE, "Discussed moving the billing database from the old MySQL cluster to Postgres."),
            (MOVE, "Moved the orders database from the old MySQL cluster to managed Postgres."),
            (KEYS, "Rotated half of the API keys."),
        ],
    );
}

#[test]
fn direction_order_and_lookalikes_never_hide_it() {
    expect(
        &["open", "likely_done"],
        &[
            ("Turn on the feature flag", "Turned off the feature flag."),
            ("Scale up the worker pool", "Scaled down the worker pool."),
            ("Lock the release branch", "Unlocked the release branch."),
            ("Upgrade the database driver", "Downgraded the database driver."),
            ("Make the bucket private", "Made the bucket public."),
            ("Migrate from MySQL to Postgres", "Migrated from Postgres to MySQL."),
            ("Migrate from MySQL to Postgres", "Migrated to MySQL from Postgres."),
            ("Replace Redis with Valkey", "Replaced Valkey with Redis."),
            ("Merge develop into release", "Merged release into develop."),
            ("把数据从MySQL迁移到Postgres", "已把数据从Postgres迁移到MySQL。"),
            ("Fix the router", "Fixed the route."),
            ("Update the organization page", "Updated the organ page."),
            ("Read the vendor contract", "Read the vendor contract before Friday."),
            ("Set the billing alarm", "Set the billing alarm next."),
        ],
    );
    expect(
        &["open"],
        &[
            ("Sweep the leftover markers", "The leftover markers are still standing (by design)."),
            (
                "Add `update --all` and a button for it",
                "Fixed a truncated name in the update dialog.",
            ),
        ],
    );
    expect(&["done"], &[("Migrate from MySQL to Postgres", "Migrated to Postgres from MySQL.")]);
}

#[test]
fn a_generic_step_belongs_to_the_pull_request_of_its_entry() {
    const STEP: &str = "Reply to the review comments";
    for (number, status) in [(12, "done"), (21, "likely_done")] {
        let project = Sandbox::with(&[
            ("entries/2026/07/19/a.md", &format!("# Review of PR 12\n\n## Next\n- {STEP}\n")),
            (
                "entries/2026/07/20/a.md",
                &format!("# PR {number}\n\nReplied to the review comments.\n"),
            ),
        ]);
        assert_eq!(project.item(STEP, &[])["status"], status);
    }
}

#[test]
fn older_text_is_no_evidence() {
    let project = Sandbox::with(&[
        ("entries/2026/07/19/a.md", "Rotated the API keys.\n"),
        ("entries/2026/07/20/a.md", &format!("Rotated the API keys.\n\n## Next\n- {KEYS}\n")),
    ]);
    assert_eq!(project.item(KEYS, &[])["status"], "open");
}

#[test]
fn a_report_further_down_in_the_same_file_counts() {
    let day = format!("## Morning\n### Next\n- {KEYS}\n\n## Evening\nRotated the API keys.\n");
    assert_eq!(
        Sandbox::with(&[("entries/2026/07/20/a.md", &day)]).item(KEYS, &[])["status"],
        "done"
    );
}

#[test]
fn files_of_unknown_order_give_at_most_likely_done() {
    for other in ["entries/2026/07/20/a.md", "entries/2026/07/20/z.md"] {
        let project = Sandbox::with(&[
            ("entries/2026/07/20/m.md", &plan(KEYS)),
            (other, "Rotated the API keys.\n"),
        ]);
        project.files().iter().for_each(|path| project.set_mtime(path, "2026-07-20T09:00:00Z"));
        assert_eq!(project.item(KEYS, &[])["status"], "likely_done");
    }
}

#[test]
fn a_report_is_found_behind_many_entries_with_the_same_words() {
    let project = Sandbox::with(&[(
        "entries/2026/07/10/a.md",
        &format!("---\nkind: analysis\n---\n{}", plan(KEYS)),
    )]);
    for number in 0..300 {
        let text = format!(
            "# Note {number}\n\nRotated the logs. Indexed the cache keys. Measured the API.\n"
        );
        project.write(&format!("entries/2026/07/{}/{number}.md", 11 + number % 9), text);
    }
    project.write("entries/2026/07/17/keys.md", "Rotated the API keys.\n");
    let item = project.item(KEYS, &[]);
    assert_eq!(
        (&item["status"], &item["evidence"][0]["path"]),
        (&"done".into(), &"entries/2026/07/17/keys.md".into())
    );
}

#[test]
fn a_long_item_is_finished_by_the_next_entry_in_other_words() {
    let task = "**Thumbnail cache** — the gallery decodes every photo on each scroll; keep decoded thumbnails in an LRU cache keyed by path.";
    let later = "# Gallery thumbnail cache\n\nAdded an LRU cache of decoded thumbnails, so the gallery scrolls smoothly.";
    assert_eq!(status(task, later), "done");
}

#[test]
fn why_names_what_kept_a_close_match_from_counting() {
    let project = Sandbox::with(&[
        ("entries/2026/07/19/a.md", &plan("Merge the parser PR #12")),
        ("entries/2026/07/20/a.md", "# Merged the parser PR #21\n"),
    ]);
    let why = project.json(&["why", &project.id_of("Merge the parser PR #12")]);
    assert_has(&why["reasons"][0], "entries/2026/07/20/a.md:1, names another number");
}
