//! Whatever state the cache is in, the files decide.

use std::{fs, path::PathBuf, thread, time::Duration};

use crate::{
    audit_repository::{audit, commit, found, written},
    sandbox::{Sandbox, column},
};

const READS: [&[&str]; 6] = [
    &["search", "pump valve7 \"was replaced\""],
    &["search", "pump valve7", "--known-at", "2026-07-19"],
    &["fact", "list"],
    &["fact", "get", "k7"],
    &["next"],
    &["changes", "--since", "yesterday"],
];

/// Large enough for every index to be saved.
fn warm_project() -> Sandbox {
    let project = Sandbox::repository();
    for n in 0..40 {
        let text = format!("# Pump {n}\n\nValve{n} was replaced. {}\n", "pump ".repeat(n % 7));
        project.write(&format!("entries/2026/07/{:02}/e{n}.md", 1 + n % 18), text);
    }
    let rows: String = (0..200).map(|n| format!("k{n},{}\n", "v".repeat(400))).collect();
    project.on(18).pipe(format!("key,value\n{rows}"), &["fact", "import", "-"]).exits(0);
    project.on(18).commit();
    // A file is trusted to be unchanged only once it is older than a tick of the file system's clock.
    thread::sleep(Duration::from_millis(100));
    answers(&project);
    assert!(cache_files(&project).len() >= 6);
    project
}

fn answers(project: &Sandbox) -> [String; 6] {
    READS.map(|read| project.ok(&[read, &["--json"]].concat()))
}

fn cache_files(project: &Sandbox) -> Vec<PathBuf> {
    let cache = project.cd(&project.cache().to_string_lossy());
    cache.files().iter().map(|file| cache.path(file)).collect()
}

/// A cache folder that cannot be created, since a file is in its way.
fn without_cache(project: &Sandbox) -> Sandbox {
    let blocked = project.write("../blocked", "").path("../blocked/cache");
    project.env("ENTRY_CACHE_DIR", &blocked.to_string_lossy())
}

#[test]
fn warm_cold_cut_or_corrupt_every_answer_is_the_same() {
    let project = warm_project();
    let expected = answers(&without_cache(&project));
    assert_eq!(answers(&project), expected);
    let damages: [fn(&mut Vec<u8>); 4] = [
        |bytes| bytes.clear(),
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| bytes.iter_mut().skip(20).step_by(500).for_each(|byte| *byte ^= 1),
        |bytes| *bytes.last_mut().unwrap() ^= 1,
    ];
    // Damage to an index's list of tables would hide damage to the tables, so each has its turn.
    for (damage, tables) in damages.iter().flat_map(|damage| [(damage, true), (damage, false)]) {
        for file in cache_files(&project).iter().filter(|file| file.extension().is_some() == tables)
        {
            let mut bytes = fs::read(file).unwrap();
            damage(&mut bytes);
            fs::write(file, bytes).unwrap();
        }
        assert_eq!(answers(&project), expected);
    }
    fs::remove_dir_all(project.cache()).unwrap();
    assert_eq!(answers(&project), expected);
}

#[cfg(unix)]
#[test]
fn a_read_only_cache_may_be_stale_and_damaged() {
    let project = warm_project();
    project.write("entries/2026/07/08/e7.md", "# Rewritten\n\nThe pump is fine.\n");
    let expected = answers(&without_cache(&project));
    let check = || {
        let reads = READS.map(|read| [read, &["--json"]].concat());
        let runs = project.run_read_only(&reads.each_ref().map(Vec::as_slice));
        assert_eq!(runs.into_iter().map(|run| run.exits(0).stdout).collect::<Vec<_>>(), expected);
    };
    check();
    for file in cache_files(&project).iter().filter(|file| file.extension().is_some()) {
        let mut bytes = fs::read(file).unwrap();
        bytes.iter_mut().skip(20).step_by(500).for_each(|byte| *byte ^= 1);
        fs::write(file, bytes).unwrap();
    }
    check();
}

#[test]
fn processes_may_build_and_delete_the_cache_at_once() {
    let project = warm_project();
    let expected = answers(&project);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..3 {
                    let _ = fs::remove_dir_all(project.cache());
                    assert_eq!(answers(&project), expected);
                }
            });
        }
    });
}

#[test]
fn every_way_of_changing_a_file_is_seen() {
    let (project, path) = (warm_project(), "entries/2026/07/08/e7.md");
    let has = |word| !column(&project.json(&["search", word])["hits"], "path").is_empty();
    let (original, mtime) = (project.read(path), project.path(path).metadata().unwrap().modified());

    // The same size, in place, and with its mtime put back.
    project.write(path, original.replace("Valve7", "Gasket"));
    let file = fs::File::options().write(true).open(project.path(path)).unwrap();
    file.set_modified(mtime.unwrap()).unwrap();
    assert!(has("gasket") && !has("valve7"));
    thread::sleep(Duration::from_millis(100));
    assert!(has("gasket") && !has("valve7"));

    project.write("saved.tmp", original.replace("Valve7", "Piston"));
    fs::rename(project.path("saved.tmp"), project.path(path)).unwrap();
    assert!(has("piston") && !has("gasket"));

    project.git(&["rm", "--force", path]);
    assert!(!has("piston"));
    project.git(&["checkout", "HEAD", "--", path]);
    project.files().iter().for_each(|file| project.set_mtime(file, "2030-01-01T00:00:00Z"));
    assert_eq!(answers(&project), answers(&without_cache(&project)));

    project.write("entry.toml", "timezone = 'Asia/Tokyo'\nkinds.research.paths = ['**/e7.md']");
    assert_eq!(answers(&project), answers(&without_cache(&project)));
}

#[test]
fn the_cache_stays_out_of_the_work_tree() {
    let project = warm_project().env("ENTRY_CACHE_DIR", "");
    answers(&project);
    assert!(project.path(".git/entry/cache").is_dir());
    assert_eq!(project.git(&["status", "--porcelain", "--ignored"]), "");
}

#[test]
fn remembered_listings_see_every_new_file() {
    let project = Sandbox::new();
    for day in 0..300 {
        project.write(
            &format!("entries/2025/{:02}/{:02}/note.md", 1 + day / 25, 1 + day % 25),
            "Some text",
        );
    }
    project.write("entries/2025/01/02/extra/picture.png", "");
    // A folder that changed a moment ago is never remembered.
    thread::sleep(Duration::from_millis(200));
    let hits = || project.json(&["search", "text"])["hits"].as_array().unwrap().len();
    assert_eq!([hits(), hits()], [300, 300]);
    project.write("entries/2025/01/01/second.md", "More text");
    project.write("entries/2025/01/02/extra/third.md", "More text");
    assert_eq!(hits(), 302);
    std::fs::remove_file(project.path("entries/2025/03/03/note.md")).unwrap();
    assert_eq!(hits(), 301);
}

#[test]
fn every_setting_of_the_parser_keys_the_index() {
    let project = warm_project();
    project.write(
        "entries/2026/07/20/day.md",
        "# Day\n\n## 09:00 Start\n\n## Bucket B\n\n### 23:00 Grease the flange\n",
    );
    for n in 0..20 {
        project.write(&format!("entries/2026/07/19/{n}.md"), "More");
    }
    thread::sleep(Duration::from_millis(100));
    let hits = || project.json(&["search", "flange"])["hits"].as_array().unwrap().len();
    assert_eq!(hits(), 0);
    // Under a heading for follow-ups, a time is a plan and starts no record.
    project.write("entry.toml", "sections = ['Bucket B']");
    assert_eq!(hits(), 1);
}

/// `next` keeps its answer, so each kind of change must end that, and so must the passing of time.
#[test]
fn a_remembered_agenda_is_never_given_once_it_would_differ() {
    let project = Sandbox::repository().on(19);
    let plan = "entries/2026/07/19/plan.md";
    project.write(plan, "## Next\n- Paint the shed\n- Tidy the desk\n- Call the bank").commit();
    project.write("entries/2026/05/01/old.md", "Nothing is left.");
    project.write("entries/2026/07/20/soon.md", "**Time:** 12:20\n\n- [ ] Feed the cat");
    project.git(&["worktree", "add", "../tree"]);
    let ids = column(&project.items(&[]), "id");
    let minute = |minute: u32| project.at(&format!("2026-07-20T12:{minute:02}:00Z"));
    let commit =
        |at: u32, message: String| minute(at).git(&["commit", "--allow-empty", "-m", &message]);
    let changes: [&dyn Fn(); 9] = [
        &|| drop(minute(0).ok(&["claim", &ids[0], "--for", "10m"])),
        &|| drop(minute(0).cd("../tree").ok(&["defer", &ids[1], "30m"])),
        &|| drop(commit(40, format!("Closes: {}", ids[2]))),
        &|| drop(commit(0, format!("Closes: {}", ids[0]))),
        &|| _ = project.write("entries/2026/05/01/old.md", "- [ ] Renew it 📅 2026-06-01"),
        &|| _ = project.write("entries/2026/07/18/new.md", "**Time:** 12:00\n\n- [ ] Sweep up"),
        &|| _ = project.write(plan, project.read(plan).replace("- Tidy", "- [x] Tidy")),
        &|| _ = project.write("entry.toml", "[kinds.journal]\nhorizon = '1d'"),
        &|| fs::remove_dir_all(project.path("entries/2026/05")).unwrap(),
    ];
    let uncached = |project: &Sandbox| {
        let folder = tempfile::tempdir().unwrap();
        project.env("ENTRY_CACHE_DIR", folder.path().to_str().unwrap()).json(&["next"])
    };
    for change in changes {
        change();
        // A file that has only just changed is never relied on.
        thread::sleep(Duration::from_millis(100));
        for at in [1, 5, 15, 25, 35, 45, 1] {
            assert_eq!(minute(at).json(&["next"]), uncached(&minute(at)), "at 12:{at}");
        }
    }
    let names = project.cd(project.cache().to_str().unwrap()).files();
    assert!(names.iter().any(|name| name.contains("-answer-")), "{names:?}");
}

#[test]
fn an_audit_follows_commits_and_edits_through_the_code_that_it_has_read() {
    let code: Vec<_> =
        (0..80).map(|n| (format!("src/m{n}.py"), format!("def job_{n}x(): ...\n"))).collect();
    let files: Vec<(&str, &str)> = code.iter().map(|(path, text)| (&**path, &**text)).collect();
    let project = written("Call `job_1x`.\n\nThen `job_2x`.\n", &files);
    let changes: [(_, &[&str]); 4] = [
        (("src/m1.py", "def other(): ...\n"), &["1 name_gone"]),
        (("src/m3.py", "def job_1x(): ...\n"), &[]),
        (("CLAUDE.md", "Start with `job_4x`.\n\nCall `job_1x`.\n\nThen `job_2x`.\n"), &[]),
        (("src/m4.py", "def other(): ...\n"), &["1 name_gone"]),
    ];
    assert!(found(&project).is_empty());
    for (day, (change, expected)) in (2..).zip(changes) {
        assert!(cache_files(&project).iter().any(|file| file.to_string_lossy().contains("usage")));
        commit(&project, day, "Change it", &[change]);
        assert_eq!(found(&project), expected);
        let warm = audit(&project, &["--review"]);
        fs::remove_dir_all(project.cache()).unwrap();
        assert_eq!(audit(&project, &["--review"]), warm);
    }
}
