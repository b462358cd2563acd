//! The ledger under parallel writers, crashes, damage and a failing disk.

use std::{
    collections::BTreeSet,
    fs,
    process::Command,
    thread,
    time::{Duration, Instant},
};

use crate::sandbox::{Run, Sandbox, assert_has, column};

#[test]
fn thirty_two_processes_with_fifty_writes_each_lose_none() {
    let project = Sandbox::repository().real_clock();
    // Every fifth write goes to a key that all the writers fight over.
    let key = |writer, n| if n % 5 == 0 { "shared".into() } else { format!("k{writer}.{n}") };
    thread::scope(|scope| {
        for writer in 0..32 {
            let project = &project;
            scope.spawn(move || {
                for n in 0..50 {
                    project.set(&key(writer, n), &format!("{writer}.{n}"), &["--to", "forever"]);
                }
            });
        }
    });
    let facts: BTreeSet<String> = project.facts().into_iter().collect();
    let shared = &project.json(&["fact", "history", "shared"])["facts"];
    let versions: BTreeSet<String> = column(shared, "value").into_iter().collect();
    for (writer, n) in (0..32).flat_map(|writer| (0..50).map(move |n| (writer, n))) {
        let value = format!("{writer}.{n}");
        assert!(
            versions.contains(&value) || facts.contains(&format!("k{value}={value}")),
            "{value}"
        );
    }
    assert_eq!(project.ledger().len(), 1600);
    assert!(!column(shared, "contested").contains(&"true".into()));
    assert_eq!(project.json(&["check"])["ok"], true);
}

/// Kills commands at random moments. It aims later after a kill and earlier after a finish, so that
/// on any machine the moments gather around the write.
pub struct Killer {
    aim: Duration,
    rng: fastrand::Rng,
    pub kills: usize,
}

impl Killer {
    pub fn timed_by(command: impl FnOnce() -> String) -> Self {
        let started = Instant::now();
        command();
        Self { aim: started.elapsed(), rng: fastrand::Rng::with_seed(1), kills: 0 }
    }

    /// Whether the command had acknowledged its write.
    pub fn run(&mut self, mut command: Command) -> bool {
        let mut child = command.spawn().unwrap();
        thread::sleep(self.aim.mul_f64(0.5 + self.rng.f64()));
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr);
        assert!(!stderr.contains("error") && !stderr.contains("panicked"), "{stderr}");
        let finished = output.status.success();
        self.kills += usize::from(!finished);
        self.aim = self.aim.mul_f64(if finished { 0.9 } else { 1.05 });
        finished || !output.stdout.is_empty()
    }
}

#[test]
fn two_hundred_killed_writers_lose_no_acknowledged_write() {
    let project = Sandbox::repository().real_clock();
    let mut killer = Killer::timed_by(|| project.set("first", "v", &[]));
    let (mut attempts, mut acknowledged) = (0, Vec::new());
    while killer.kills < 200 {
        attempts += 1;
        if killer.run(project.command(&["fact", "set", &format!("k{attempts}"), "v"])) {
            acknowledged.push(format!("k{attempts}=v"));
        }
    }
    project.set("last", "v", &[]);
    let facts = project.facts();
    assert!(!acknowledged.is_empty() && acknowledged.iter().all(|fact| facts.contains(fact)));
    assert_eq!(project.json(&["check"])["problems"].to_string(), "[]");
    project.commit();
    assert!(!project.git(&["ls-files"]).contains(".tmp"));
}

#[test]
fn a_killed_import_lands_whole_or_not_at_all() {
    let rows: String = (0..1000).map(|n| format!("k{n},{n}\n")).collect();
    let fresh = || Sandbox::with(&[("rows.csv", &format!("key,value\n{rows}"))]);
    let import = ["fact", "import", "rows.csv"];
    let mut killer = Killer::timed_by(|| fresh().ok(&import));
    while killer.kills < 20 {
        let project = fresh();
        let acknowledged = killer.run(project.command(&import));
        let landed = project.facts().len();
        assert!(landed == 1000 || (landed == 0 && !acknowledged), "{landed} rows landed");
    }
}

fn damages() -> [fn(&str) -> String; 4] {
    [
        |text| text[..text.len() / 2].to_owned(),
        |text| format!("{}\n", text.lines().next().unwrap()),
        |_| String::new(),
        |text| text.replace("5432", "5433"),
    ]
}

#[test]
fn a_damaged_file_is_named_and_repaired_from_git() {
    for damage in damages() {
        let project = Sandbox::repository();
        project.set("port", "5432", &[]);
        project.commit();
        let (path, clone) = (&project.ledger()[0], project.git_clone("clone"));
        for checkout in [&project, &clone] {
            checkout.write(path, damage(&checkout.read(path)));
            assert_has(checkout.run(&["check"]).exits(1), path);
        }
        // The cache may vouch for a file that it has seen, but no answer may be a different one.
        let cached = project.run(&["fact", "get", "port"]).to_string();
        assert!(cached.contains(path) || cached.contains("5432"), "{cached}");
        let uncached = clone.env("ENTRY_CACHE_DIR", &clone.path("../empty").to_string_lossy());
        let error = uncached.run(&["fact", "get", "port"]).exits(1);
        assert_has(&error, path);
        assert_has(&error, "--repair");

        // Even the damage may have been committed.
        clone.commit();
        for checkout in [&project, &clone] {
            checkout.ok(&["check", "--repair"]);
            assert_eq!(checkout.facts(), ["port=5432"]);
            checkout.ok(&["check"]);
        }
    }
}

#[test]
fn without_git_a_damaged_file_is_set_aside() {
    for damage in damages() {
        let project = Sandbox::new();
        project.on(1).set("port", "5432", &[]);
        project.on(2).set("host", "db1", &[]);
        assert_eq!(project.facts().len(), 2);
        let path = &project.ledger()[0];
        let damaged = damage(&project.read(path));
        assert_has(project.write(path, &damaged).ok(&["check", "--repair"]), path);
        assert_eq!(project.facts(), ["host=db1"]);
        assert!(project.files().iter().any(|file| project.read(file) == damaged && file != path));
        project.set("port", "1", &[]);
        project.ok(&["check"]);
    }
}

#[test]
fn check_reports_a_record_whose_predecessor_is_gone() {
    let project = Sandbox::new();
    project.on(1).set("port", "1", &[]);
    project.on(2).set("port", "2", &[]);
    let ledger = project.ledger();
    fs::remove_file(project.path(&ledger[0])).unwrap();
    assert_has(project.run(&["check"]), &ledger[1]);
    assert_eq!(project.fact("port", &["--at", "2026-07-01"]), None);
}

fn assert_refused(run: Run, cause: &str) {
    assert_has(&run.exits(1).stderr, cause);
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_can_be_read_and_refuses_writes() {
    let project = Sandbox::new();
    project.set("k", "v", &[]);
    let [get, set, create] = project.run_read_only(&[
        &["fact", "get", "k"],
        &["fact", "set", "k", "w"],
        &["create", "a"],
    ]);
    assert_eq!(get.exits(0).stderr, "");
    assert_refused(set, "permission denied");
    assert_refused(create, "permission denied");
    assert_eq!(project.facts(), ["k=v"]);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_midway_leaves_nothing() {
    let project = Sandbox::new();
    project.set("k", "v", &[]);
    let (before, large) = (project.files(), "x".repeat(50_000));
    for command in [["fact", "set", "k"], ["create", "note", "-c"]] {
        let mut shell = project.program("sh");
        shell.args([
            "-c",
            "trap '' XFSZ; ulimit -f 8; exec \"$0\" \"$@\"",
            env!("CARGO_BIN_EXE_entry"),
        ]);
        let run = project.finished(shell.args(command).arg(&large).output().unwrap());
        assert_refused(run, "file too large");
    }
    assert_eq!(project.files(), before);
    assert_eq!(project.facts(), ["k=v"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_gives_a_clear_error() {
    let project = Sandbox::new();
    // A disk of 64 kB that only this shell sees.
    let on_small_disk = |script: &str| {
        let script = format!("mount -t tmpfs -o size=64k none . && cd \"$PWD\" && {{ {script}; }}");
        let mut shell = project.program("unshare");
        shell.args([
            "--map-root-user",
            "--mount",
            "sh",
            "-c",
            &script,
            env!("CARGO_BIN_EXE_entry"),
        ]);
        shell.output().ok().map(|output| project.finished(output))
    };
    if on_small_disk("true").is_none_or(|run| run.status != 0) {
        return eprintln!("Skipped: this system allows no private mounts.");
    }
    let run = on_small_disk(
        r#""$0" -q fact set k kept; cat /dev/zero >filler 2>/dev/null
        "$0" fact set k lost; echo "exit $?"; "$0" fact get k; rm filler; "$0" check"#,
    );
    let run = run.unwrap().exits(0);
    assert_has(&run.stderr, "no space left on device");
    assert_has(&run.stdout, "exit 1");
    assert!(run.stdout.contains("kept") && !run.stdout.contains("lost"), "{run}");
}
