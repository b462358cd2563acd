//! `entry audit` against a repository that has no journal.

use serde_json::Value;

use crate::sandbox::{Sandbox, assert_has, column};

pub type Files<'f> = &'f [(&'f str, &'f str)];

/// An empty text deletes a file.
pub fn commit(project: &Sandbox, day: u32, subject: &str, files: Files) {
    for (path, text) in files {
        if text.is_empty() {
            project.git(&["rm", "-rq", path]);
        } else {
            project.write(path, text);
        }
    }
    project.git(&["add", "-A"]);
    project.on(day).git(&["commit", "-m", subject]);
}

pub fn written(document: &str, files: Files) -> Sandbox {
    let project = Sandbox::new();
    project.git(&["init", "-q"]);
    commit(&project, 1, "Start", &[&[("CLAUDE.md", document)], files].concat());
    project
}

pub fn audit(project: &Sandbox, options: &[&str]) -> Value {
    project.run(&[&["--json", "audit"], options].concat()).json()
}

pub fn found(project: &Sandbox) -> Vec<String> {
    let place =
        |finding: &Value| format!("{} {}", finding["line"], finding["kind"].as_str().unwrap());
    let mut found: Vec<String> =
        audit(project, &[])["findings"].as_array().unwrap().iter().map(place).collect();
    found.sort();
    found
}

pub fn after(document: &str, then: Files, change: Files) -> Vec<String> {
    let project = written(document, then);
    commit(&project, 5, "Change it", change);
    found(&project)
}

pub const CODE: &str = "fn first() {}\nfn second() {}\nfn third() {}\n";
pub const NONE: [&str; 0] = [];

#[test]
fn a_deleted_path_is_certain_and_quotes_its_commit() {
    let project =
        written("Start in `src/old.rs`.\n", &[("src/old.rs", CODE), ("src/lib.rs", "//\n")]);
    commit(&project, 5, "Drop the old parser", &[("src/old.rs", "")]);
    let shown = project.run(&["audit"]).exits(1).stdout;
    for part in
        ["`src/old.rs` was deleted", "Drop the old parser", "against 2 files, 1 later commit"]
    {
        assert_has(shown.split_whitespace().collect::<Vec<_>>().join(" "), part);
    }
    assert_eq!(audit(&project, &["--at", "2026-07-03"])["findings"], serde_json::json!([]));
    assert_eq!(audit(&project, &["--known-at", "2026-07-03"])["failed"], false);
    assert_eq!(audit(&project, &["--known-at", "2026-07-06"])["failed"], true);
    project.write("src/old.rs", CODE);
    assert_eq!(found(&project), NONE);
    assert_eq!(project.git(&["status", "--short"]).trim(), "?? src/old.rs");
}

#[test]
fn a_path_is_resolved_as_its_reader_would() {
    let document = "\
## The server (`server/`)
- `main.py` starts it, and `util.py` helps.

```
app/
├── web/
│   └── main.py
└── server/
    ├── main.py
    └── util.py
```

```sh
cd web && python main.py
```
";
    let files =
        [("server/main.py", "a = 1\n"), ("server/util.py", "b = 1\n"), ("web/main.py", "c = 1\n")];
    assert_eq!(after(document, &files, &[("server/main.py", "")]), ["2 path_gone", "9 path_gone"]);
    assert_eq!(
        after(document, &files, &[("web/main.py", ""), ("web/a.py", "d\n")]),
        ["14 path_gone", "7 path_gone"]
    );
}

#[test]
fn what_need_not_exist_is_left_alone() {
    let document = "\
Start in `src/lib.rs`, `src/a.rs`, `src/b.rs` or `src/c.rs`.
Builds land in `dist/app.rs`.

`src/old.rs` was removed.

Name a module `src/my_feature.rs`, e.g. `src/billing.rs`.

The server answers on `/api/users` and keeps `src/state.rs` up to date.

The parser is `src/parser.rs`.

## History
- `src/old.rs` came first.
";
    let writer = "const STATE: &str = \"src/state.rs\";\n";
    let files = [
        (".gitignore", "dist/\n"),
        ("src/old.rs", CODE),
        ("src/lib.rs", writer),
        ("src/a.rs", "a"),
        ("src/b.rs", "b"),
        ("src/c.rs", "c"),
    ];
    let document = document.replace("Start in", "Start in `src/`, `.gitignore` or");
    assert_eq!(after(&document, &files, &[("src/old.rs", "")]), ["10 path_unknown"]);
}

#[test]
fn a_path_that_may_be_there_is_not_missed() {
    let document = "If `SETUP.md` exists, follow it.\n\nIf no key exists, read `SETUP.md`.\n\nFalls `SETUP.md` existiert, lies es.\n";
    assert_eq!(after(document, &[("SETUP.md", CODE)], &[("SETUP.md", "")]), ["3 path_gone"]);
}

#[test]
fn a_path_that_is_somewhere_else_says_where() {
    let files = [
        ("web/pages/admin.html", CODE),
        ("docs/plans/api.md", "Plan\n"),
        ("docs/plans/db.md", "Plan\n"),
    ];
    let project = written(
        "Open `web/admin.html`.\n\nNever create `web/admin.html`.\n\nUse `web/admin`.\n",
        &files,
    );
    assert_eq!(found(&project), ["1 path_unknown"]);
    assert_has(project.run(&["audit"]).stdout, "`web/pages/admin.html`");
    project.write("web/admin.html", CODE);
    assert_eq!(found(&project), NONE);

    let link = "See [the plan](../plans/api.md).\n";
    assert_eq!(found(&written(link, &files)), NONE);
    let links = format!("{link}\nAnd [this one](../plans/db.md).\n");
    assert_eq!(found(&written(&links, &files)), ["1 path_unknown", "3 path_unknown"]);
}

#[test]
fn a_shell_script_has_the_commands_of_its_case() {
    let document =
        "Run `./do test`, or `./do lint`.\n\nThen `./do verify`.\n\nNever run `./do reset`.\n";
    let found_with = |script: &str| found(&written(document, &[("do", script)]));
    let arms = "case $1 in\n  test | t) pytest ;;\n  lint) ruff check ;;\n";
    assert_eq!(found_with(&format!("{arms}esac\n")), ["3 script_unknown"]);
    assert_eq!(found_with(&format!("{arms}  *) tool \"$@\" ;;\nesac\n")), NONE);
    assert_eq!(found_with("# To test or lint\nexec tool \"$1\"\n"), NONE);
}

#[test]
fn a_number_that_opens_a_folders_description_counts_it() {
    let names: Vec<String> = (0..6)
        .map(|number| format!("guides/{number}.md"))
        .chain(["guides/README.md".into()])
        .collect();
    let files: Vec<(&str, &str)> = names.iter().map(|name| (name.as_str(), "Text\n")).collect();
    let document = "- `guides/`: 8 guias\n- `guides/`: 6 guias\n- `guides/`: ~8 guias\n- `guides/`: 8 topics\n";
    assert_eq!(found(&written(document, &files)), ["1 other_count"]);
}

#[test]
fn an_item_that_has_got_files_has_begun() {
    let document = "- ⏳ Billing\n- ⏳ Reports\n- ⏳ Billing refunds\n- ⏳ Billing (in progress)\n";
    let now = [("billing/api.py", "a\n"), ("billing/tax.py", "b\n"), ("billing/pay.py", "c\n")];
    assert_eq!(after(document, &[("app.py", "d\n")], &now), ["1 now_exists"]);
}

#[test]
fn fix_applies_a_rename_and_changes_no_other_byte() {
    let document =
        "\u{feff}See `src/a.rs`, [it](src/a.rs#L1), not `web/src/a.rs`.\r\nAll in `lib/`.\r\n";
    let project =
        written(document, &[("src/a.rs", CODE), ("web/src/a.rs", "x\n"), ("lib/c.rs", "y\n")]);
    project.git(&["mv", "src/a.rs", "src/b.rs"]);
    project.git(&["mv", "lib", "core"]);
    commit(&project, 5, "Rename", &[]);
    assert_eq!(found(&project), ["1 path_renamed", "2 path_renamed"]);
    assert_eq!(column(&project.json(&["audit", "--fix"])["fixed"], "new"), ["src/b.rs", "core/"]);
    let fixed =
        "\u{feff}See `src/b.rs`, [it](src/b.rs#L1), not `web/src/a.rs`.\r\nAll in `core/`.\r\n";
    assert_eq!(project.read("CLAUDE.md"), fixed);
}

#[test]
fn scripts_and_targets_are_read_from_the_manifests() {
    let document = "Run `npm run lint`.\n\n```sh\nmake docs\nmake test\npnpm test\nnpm run deploy\n```\nWe make docs by hand.\n";
    let then = [
        ("package.json", r#"{"scripts": {"lint": "a", "test": "b"}}"#),
        ("Makefile", "docs:\n\ta\ntest:\n\tb\n"),
    ];
    let now = [("package.json", r#"{"scripts": {"test": "b"}}"#), ("Makefile", "test:\n\tb\n")];
    assert_eq!(
        after(document, &then, &now),
        ["1 script_gone", "4 script_gone", "7 script_unknown"]
    );
    assert_eq!(
        after(
            document,
            &then,
            &[("Makefile", "include other.mk\ntest:\n"), ("package.json", "{ broken")]
        ),
        NONE
    );
}

#[test]
fn dependencies_and_versions_are_too() {
    let document = "Dates go through Moment.\n\nThe UI is React 18.\n\nNode 18+ is enough.\n\nTypeScript 5+ and Postgres 16.\n\nNo Lodash.\n";
    let package = |rest: &str| format!(r#"{{"dependencies": {{"postgres": "^3", {rest}}}"#);
    let then = package(
        r#""moment": "2", "lodash": "4", "react": "^18.2", "typescript": "5"}, "engines": {"node": ">=18"}"#,
    );
    let now = package(r#""react": "^19.0", "typescript": "6"}, "engines": {"node": ">=20"}"#);
    let found = after(document, &[("package.json", &then)], &[("package.json", &now)]);
    assert_eq!(found, ["1 dependency_gone", "3 other_version", "5 other_version"]);
}

#[test]
fn a_pinned_tool_says_what_is_used_and_not_what_is_needed() {
    let document = "It runs on Node 18.\n\nIt needs Node 18+.\n";
    let pinned = ("mise.toml", "[tools]\nnode = '22'\n");
    assert_eq!(found(&written(document, &[pinned])), ["1 other_version"]);
    let needed = ("package.json", r#"{"engines": {"node": ">=20"}}"#);
    let project = written(document, &[pinned, needed, (".nvmrc", "22\n")]);
    assert_eq!(found(&project), ["1 other_version", "3 other_version"]);
}

#[test]
fn names_and_settings_are_followed_through_the_code() {
    let document = "Call `load_config` first.\n\nThen `run_jobs`.\n\nThe server listens on port 8080.\n\n`MAX_JOBS` is 4.\n\nOutside, `os.get_cwd` helps.\n";
    let then = "PORT = 8080\nMAX_JOBS = 4\ndef load_config(): ...\ndef run_jobs(): ...\n";
    let now = "PORT = 9090\nMAX_JOBS = 4\n# load_config is gone\ndef run_jobs(): ...\n";
    assert_eq!(
        after(document, &[("app.py", then)], &[("app.py", now)]),
        ["1 name_gone", "5 other_value"]
    );
}

#[test]
fn what_is_called_missing_or_counted_is_looked_for() {
    let tests = |count| "def test_it(): ...\n".repeat(count);
    let document =
        "No Alembic.\n\nThe `cli/` is planned.\n\nThere are 20 tests.\n\nNo scripts, please.\n";
    let now = [("alembic/env.py", "a\n"), ("cli/main.py", "b\n"), ("test_a.py", &tests(40))];
    let found = after(document, &[("test_a.py", &tests(20)), ("scripts/a", "c\n")], &now);
    assert_eq!(found, ["1 now_exists", "3 now_exists", "5 other_count"]);
}

#[test]
fn only_the_words_beside_a_path_make_it_a_supposition() {
    let document = "\
| Task | Read |
|---|---|
| Whoever writes code | `docs/style.md` |
| Releases | create `docs/notes.md` |

- **cli.py** has the commands.
- **three.js** draws.
- Do it as `webpack.py` does.

```
app/
└── lib/
    ├── pdf/     # creates invoices
    ├── cache/   # generated
";
    // A path that never was counts only among many that are real.
    let paths: Vec<String> = (0..20).map(|number| format!("lib/m{number}.py")).collect();
    let drawn: String = paths.iter().map(|path| format!("    ├── {}\n", &path[4..])).collect();
    let mut files: Vec<_> = paths.iter().map(|path| (path.as_str(), "kind = 'pdf'\n")).collect();
    files.extend([("lib/b.js", CODE), ("docs/a.md", "A\n")]);
    let project = written(&format!("{document}{drawn}```\n"), &files);
    assert_eq!(found(&project), ["13 path_unknown", "3 path_unknown", "6 path_unknown"]);
}

#[test]
fn a_package_is_known_by_its_own_name_first() {
    let document = "React 18 draws it.\n\nVercel Blob stores it.\n\nRector tidies it.\n";
    let package = |more: &str| {
        format!(
            r#"{{"scripts": {{"ci:rector": "x"}}, "dependencies": {{"react": "19", "@xyflow/react": "12"{more}}}}}"#
        )
    };
    let then = package(r#", "@vercel/blob": "1", "rector": "1""#);
    let found = after(document, &[("package.json", &then)], &[("package.json", &package(""))]);
    assert_eq!(found, ["1 other_version", "3 dependency_gone"]);
}

#[test]
fn an_extra_must_be_declared() {
    let document =
        "```sh\npip install -e .[dev]\nuv sync --extra docs\npip install -e '.[docs]'\n```\n";
    let manifest = "[project.optional-dependencies]\ndocs = []\n[dependency-groups]\ndev = []\n";
    assert_eq!(found(&written(document, &[("pyproject.toml", manifest)])), ["2 script_unknown"]);
}

#[test]
fn a_commit_may_say_what_it_removes() {
    let project = written("Sessions live in Memcached.\n\nThe Retry policy is strict.\n", &[]);
    commit(&project, 2, "Add stores", &[("app.py", "import memcached, retry\n")]);
    commit(&project, 3, "Remove retry logging", &[("app.py", "import memcached\n")]);
    commit(&project, 5, "Drop memcached support", &[("app.py", "import os\n")]);
    assert_eq!(found(&project), ["1 name_gone"]);
}

#[test]
fn a_name_is_looked_for_in_the_file_that_it_is_said_to_be_in() {
    let document = "See `load_config` in `a.py` and `run_jobs` in `b.py`.\n\n`MAX_JOBS = 4` and no more.\n\n`MIN_JOBS = 1_000` at least.\n";
    let limits = "MAX_JOBS: int = 8  # Per core\nMIN_JOBS = 1000\n";
    let then =
        [("a.py", "def load_config(): ...\n"), ("b.py", "def run_jobs(): ...\n"), ("c.py", limits)];
    let now = [("a.py", "import b\n"), ("b.py", "def run_jobs(): ...\ndef load_config(): ...\n")];
    assert_eq!(after(document, &then, &now), ["1 name_gone", "3 other_value"]);
}

#[test]
fn a_number_counts_what_is_named_before_it() {
    let document = "\
- `entity/` has 3 mapped entities.
- `big.py` has ~100 lines.
- `api/` (5 tests) and `web/` (8 tests).
- `web/` (8 tests).
";
    let (tests, lines) =
        (|count| "def test_it(): ...\n".repeat(count), |count| "a = 1\n".repeat(count));
    let then = [
        ("entity/a.py", CODE),
        ("entity/b.py", CODE),
        ("entity/c.py", CODE),
        ("big.py", &lines(104)),
        ("api/test_a.py", &tests(5)),
        ("web/test_a.py", &tests(8)),
    ];
    let now = [("entity/d.py", CODE), ("big.py", &lines(200)), ("api/test_b.py", &tests(4))];
    assert_eq!(after(document, &then, &now), ["1 other_count", "2 other_count", "3 other_count"]);
}

#[test]
fn later_commits_show_how_far_the_work_has_come() {
    let document = "\
Phase 1 is complete, and we are currently in Phase 2.

Phase 1 chose the database.

- [ ] Milestone 3
- [ ] Sprint 4

## Roadmap
- Shortcuts (#41)
- Themes (#4), like other/repo#41
- `ThemePicker`
- `FontPicker`
";
    let project = written(document, &[("app.py", "a = 1\n")]);
    commit(&project, 2, "Plan milestone 4, start sprint 4", &[("b.py", "b = 1\n")]);
    assert_eq!(found(&project), NONE);
    commit(
        &project,
        3,
        "Complete phase 2\n\nCloses #41, see #4",
        &[("c.py", "class ThemePicker: ...\n")],
    );
    assert_eq!(found(&project), ["1 now_done", "11 now_exists", "9 now_done"]);
}

#[test]
fn a_project_that_has_grown_is_not_at_its_start() {
    let project = written("There is no code yet.\n", &[]);
    let paths: Vec<String> = (0..10).map(|number| format!("src/{number}.rs")).collect();
    let files: Vec<_> = paths.iter().map(|path| (path.as_str(), CODE)).collect();
    commit(&project, 2, "Try it", &files[..2]);
    assert_eq!(found(&project), NONE);
    commit(&project, 3, "Build it", &files[2..]);
    assert_eq!(found(&project), ["1 now_exists"]);
}

#[test]
fn a_line_keeps_its_age_when_its_file_is_renamed() {
    let project = written("Call `load_config` first.\n", &[("app.py", "def load_config(): ...\n")]);
    commit(&project, 3, "Rework", &[("app.py", "def read(): ...\n")]);
    project.git(&["mv", "CLAUDE.md", "AGENTS.md"]);
    commit(&project, 5, "Serve all agents", &[]);
    assert_eq!(found(&project), ["1 name_gone"]);
}

#[test]
fn every_file_that_an_agent_loads_is_read() {
    let names = [
        "GEMINI.md",
        "CLAUDE.local.md",
        ".claude/CLAUDE.md",
        ".claude/rules/db/sql.md",
        "web/AGENTS.md",
        "docs/notes.txt",
    ];
    let project = written(
        "@docs/notes.txt, @package.json\n",
        &[("package.json", "{}"), (".gitignore", "out/\n")],
    );
    for name in names.iter().chain(&["node_modules/a/CLAUDE.md", "out/CLAUDE.md", "docs/other.md"])
    {
        project.write(name, name);
    }
    assert_eq!(column(&audit(&project, &[])["documents"], "path")[1..], names);
    project.write("entry.toml", "documents = ['docs/*.md', '**/AGENTS.md']\n");
    assert_eq!(
        column(&audit(&project, &[])["documents"], "path"),
        ["docs/other.md", "web/AGENTS.md"]
    );
}

#[test]
fn several_repositories_give_a_table_with_the_stalest_first() {
    let (fresh, stale) =
        (written("See `a.rs`.\n", &[("a.rs", CODE)]), written("See `a.rs`.\n", &[("a.rs", CODE)]));
    commit(&stale, 5, "Drop it", &[("a.rs", "")]);
    let folders = [&fresh, &stale].map(|project| project.path("").display().to_string());
    let shown = Sandbox::new().run(&["audit", &folders[0], &folders[1]]).exits(1).stdout;
    let id = column(&audit(&Sandbox::new(), &[&folders[1]])["findings"], "id").remove(0);
    Sandbox::new().error(&["audit", &folders[1], "--dismiss", &id], 2, "usage");
    let rows = shown.lines().skip_while(|line| !line.starts_with("Document")).skip(1).take(2);
    assert_eq!(
        rows.map(|row| row.split_whitespace().nth(1).unwrap()).collect::<Vec<_>>(),
        ["1", "0"]
    );
}

#[test]
fn annotations_count_from_the_top_of_the_repository() {
    let project = written("Hello.\n", &[("app/AGENTS.md", "See `a.rs`.\n"), ("app/a.rs", CODE)]);
    commit(&project, 5, "Drop it", &[("app/a.rs", "")]);
    project.write("app/entries/.keep", "").write("src/a.rs", "");
    project.cd("src").run(&["audit"]).exits(1);
    let shown = project.cd("app").run(&["audit", "--format", "github"]).exits(1).stdout;
    assert!(shown.starts_with("::error file=app/AGENTS.md,line=1,"), "{shown}");
}

#[test]
fn a_document_with_nothing_to_hold_it_against_says_so() {
    let shown = Sandbox::with(&[("CLAUDE.md", "See `a.rs`.\n")]).ok(&["audit"]);
    assert_has(
        shown.split_whitespace().collect::<Vec<_>>().join(" "),
        "Nothing was there to check it against",
    );
}

#[test]
fn a_quoted_line_of_code_is_masked() {
    let token = format!("ghp_{}", "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6");
    let project =
        written("`ACCESS_TOKEN` is `none`.\n", &[("app.py", "ACCESS_TOKEN = \"none\"\n")]);
    commit(
        &project,
        5,
        &format!("Use {token}"),
        &[("app.py", &format!("ACCESS_TOKEN = \"{token}\"\n"))],
    );
    let answer = audit(&project, &["--review", "--receipt", "receipt.json"]);
    assert_eq!(answer["findings"][0]["kind"], "other_value");
    assert!(!(answer.to_string() + &project.read("receipt.json")).contains(&token[4..]));
}

#[test]
fn fix_reaches_copies_and_relative_links_and_takes_no_stranger_for_a_rename() {
    let document = "See `docs/a.md`, `a/empty.json` and `.env.local`.\n";
    let files = [
        ("AGENTS.md", document),
        ("web/AGENTS.md", "[It](../docs/a.md)\n"),
        ("docs/a.md", CODE),
        ("a/empty.json", "{}"),
        (".env.local", "DATABASE_ADDRESS=localhost\n"),
    ];
    let project = written(document, &files);
    project.git(&["mv", "docs/a.md", "docs/b.md"]);
    project.git(&["mv", ".env.local", ".env.example"]);
    commit(&project, 5, "Tidy", &[("a/empty.json", ""), ("b/other.json", "{}")]);
    audit(&project, &["--fix"]);
    for name in ["CLAUDE.md", "AGENTS.md"] {
        assert_eq!(project.read(name), document.replace("a.md", "b.md"));
    }
    assert_eq!(project.read("web/AGENTS.md"), "[It](../docs/b.md)\n");
}

#[test]
fn what_may_still_be_true_is_not_certain() {
    let document =
        "Copy the sample to `config/local.json`.\n\nRun `just serve`, `yarn tsc` or `npm start`.\n";
    let then = [
        ("config/local.json", "{}"),
        ("justfile", "serve:\n  a\n"),
        ("package.json", r#"{"scripts": {"tsc": "tsc", "start": "node server.js"}}"#),
    ];
    let project = written(document, &then);
    commit(
        &project,
        5,
        "Tidy",
        &[("config/local.json", ""), ("justfile", "import 'x.just'\n"), ("package.json", "{}")],
    );
    assert_eq!(audit(&project, &[])["failed"], false);
}

#[test]
fn a_file_that_outgrows_the_limit_has_not_lost_its_names() {
    let (document, code) = ("Call `load_config` first.\n", "fn load_config() {}\n");
    let grown = format!("{code}{}", "// More.\n".repeat(70_000));
    assert_eq!(after(document, &[("src/lib.rs", code)], &[("src/lib.rs", &grown)]), NONE);
}

#[test]
fn the_commit_that_took_a_name_out_is_found_among_many() {
    let project =
        written("Call `load_config` first.\n", &[("src/lib.rs", "fn load_config() {}\n")]);
    for step in 0..50 {
        let code = format!("fn {}() {{ {step} }}\n", if step < 7 { "load_config" } else { "run" });
        project.write("src/lib.rs", code);
        project.at(&format!("2026-07-05T10:{step:02}:00Z")).git(&[
            "commit",
            "-am",
            &format!("Step {step}"),
        ]);
    }
    assert_has(&audit(&project, &[])["findings"][0]["evidence"], "Step 7");
}
