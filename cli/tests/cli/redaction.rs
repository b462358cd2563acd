//! A secret that has been redacted is in none of our files and none of our answers.

use std::fs;

use serde_json::Value;

use crate::{
    durability::Killer,
    sandbox::{Sandbox, assert_has, column},
};

/// It has no shape by which it could be recognised, and JSON must escape it.
const SECRET: &str = r#"zq"bluewren\41"#;
/// The part that every spelling has.
const CORE: &str = "bluewren";
const TELL: &str = "Tell Ops that [redacted] is void";
const PLAN: &str = "entries/2026/07/19/plan.md";

/// The secret in an entry, a fact, a claim, a mark, receipts, a bundle and a commit's message.
fn leaked() -> Sandbox {
    let project = Sandbox::repository().on(19);
    project.write("entry.toml", "receipts = true\n").write(
        PLAN,
        format!("# Plan\r\n\r\nThe door is blue.\r\n\r\n## Next\r\n- Change the code {SECRET}\r\n- Tell Ops that {SECRET} is void\r\n"),
    );
    project.commit();
    project.git(&["worktree", "add", "../tree"]);
    project.set("door", SECRET, &[]);
    project.set("port", "5432", &[]);
    let ids = column(&project.items(&[]), "id");
    project.ok(&["done", &ids[0], "--note", &format!("It was {SECRET}")]);
    project.ok(&["claim", &ids[1], "--agent", "ada"]);
    for read in [
        &["brief"][..],
        &["search", "code", "--receipt", "r.json"],
        &["export", "--history", "b.json"],
    ] {
        project.ok(read);
    }
    project.git(&["add", "--all"]);
    project.git(&["commit", "-m", &format!("Told Ops that {SECRET} is void")]);
    project.cd("../tree").ok(&["search", "code"]);
    project.on(20)
}

fn redact(project: &Sandbox) -> Value {
    project.pipe(format!("{SECRET}\r\n"), &["--json", "redact"]).exits(0).json()
}

/// Of the work tree, the cache and our folder in `.git`, the files that hold the secret.
fn holders(project: &Sandbox) -> Vec<String> {
    let folders = [project.path(""), project.cache(), project.path(".git/entry")];
    let files = folders.iter().filter(|folder| folder.exists()).flat_map(|folder| {
        project.cd(folder.to_str().unwrap()).files().into_iter().map(|file| folder.join(file))
    });
    let holds = |file: &_| String::from_utf8_lossy(&fs::read(file).unwrap()).contains(CORE);
    files.filter(holds).map(|file| file.display().to_string()).collect()
}

/// The reads that give the secret, now or at an earlier time.
fn telling(project: &Sandbox) -> Vec<String> {
    let reads = [
        "brief",
        "next --all",
        "review --all",
        "show plan",
        "search code",
        "fact list",
        "fact export",
        "changes --since 2026-07-01",
    ];
    let clocks = ["", " --known-at 2026-07-19", " --known-at 2026-07-20"];
    let timed = reads.iter().flat_map(|read| clocks.map(|clock| format!("{read}{clock}")));
    let tells = |read: &String| {
        let arguments: Vec<&str> = read.split(' ').chain(["--json"]).collect();
        project.run(&arguments).exits(0).stdout.contains(CORE)
    };
    timed.chain(["export --history", "replay r.json"].map(str::to_owned)).filter(tells).collect()
}

#[test]
fn it_is_gone_from_every_file_and_answer_and_all_else_stays() {
    let project = leaked();
    assert!(holders(&project).len() >= 9 && telling(&project).len() == 26);
    let answer = redact(&project);
    assert_eq!(holders(&project), [""; 0]);
    assert_eq!(telling(&project.on(21)), [""; 0]);
    assert_eq!(holders(&project), [""; 0]);
    assert!(!answer.to_string().contains(CORE));
    assert_eq!(answer["commits"].as_array().unwrap().len(), 2);
    assert_eq!(answer["commits"][0], project.git(&["rev-parse", "HEAD"]));

    assert_has(project.read(PLAN), "blue.\r\n\r\n## Next\r\n- Change the code [redacted]\r\n");
    assert_eq!(project.facts(), ["door=[redacted]", "port=5432"]);
    for clock in [&[][..], &["--known-at", "2026-07-19"]] {
        assert_eq!(project.item("Change the code [redacted]", clock)["status"], "done");
    }
    assert_eq!(project.on(19).item(TELL, &[])["claim"]["agent"], "ada");
    let receipts = project.files().into_iter().filter(|file| file.contains("/receipts/"));
    for receipt in receipts.chain(["r.json".into()]) {
        assert_eq!(project.json(&["replay", &receipt])["identical"], true, "{receipt}");
    }
    let bundle = entry_core::MemoryHost::from_bundle(&project.read("b.json")).unwrap();
    assert_has(entry_core::ops::call(&bundle, "list_facts", "{}").unwrap(), "5432");
    assert_eq!(project.json(&["check"])["ok"], true);
}

#[test]
fn it_ends_with_what_is_left_to_do() {
    let project = Sandbox::repository();
    project.write(PLAN, SECRET).write("deploy.sh", format!("\nCODE='{SECRET}'")).commit();
    let commit = project.git(&["rev-parse", "--short=10", "HEAD"]);
    insta::assert_snapshot!(project.pipe(SECRET, &["redact"]).to_string().replace(&commit, "COMMIT"), @"
    exit 0
    --- stdout
    Redacted in 1 place
      entries/2026/07/19/plan.md:1

    Yours to edit or rename, since it is also in
      deploy.sh:2

    Still in 1 commit
      COMMIT

    If the journal is in git, add all of it anew and commit, so that every clone keeps it out of its answers.
    If it is a credential, rotate it: whoever has seen it, or has a clone, still has it.
    ");
    assert_has(project.read("deploy.sh"), SECRET);
    assert_has(project.pipe("never written", &["redact"]).exits(0), "nothing");
    for refused in ["", "\n", "abc", "redact"] {
        project.pipe(refused, &["redact"]).exits(2);
    }
}

#[test]
fn a_repair_does_not_bring_it_back() {
    let project = leaked();
    redact(&project);
    project.git(&["add", "entries/ledger/redactions"]);
    project.git(&["commit", "-m", "Only the record"]);
    project.ledger().iter().for_each(|file| _ = project.write(file, "cut"));
    assert_eq!(project.json(&["check", "--repair"])["ok"], true);
    assert_eq!(project.facts(), ["door=[redacted]", "port=5432"]);
    assert_eq!(holders(&project), [""; 0]);
}

#[test]
fn a_merge_from_a_clone_that_has_it_shows_nothing_on_either_side() {
    let project = leaked();
    let other = project.on(19).git_clone("other").on(20).env("ENTRY_CACHE_DIR", "");
    other.write("entries/2026/07/20/more.md", format!("## Next\n- Paint over the code {SECRET}\n"));
    other.ok(&["drop", &other.id_of(&TELL.replace("[redacted]", SECRET))]);
    other.set("gate", SECRET, &[]);
    assert!(!telling(&other.on(21)).is_empty());
    other.commit();
    redact(&project);
    project.commit();

    project.on(21).git(&["pull", "--no-rebase", "../other", "HEAD"]);
    other.on(21).git(&["pull", "--no-rebase"]);
    for side in [project.on(22), other.on(22), project.on(19).git_clone("late").on(22)] {
        assert_eq!(telling(&side), [""; 0]);
        assert_eq!(side.item(TELL, &[])["status"], "dropped");
    }
    let project = project.on(22);
    assert_has(project.run(&["check"]).exits(1), "more.md:2");
    project.ok(&["redact", "--found"]);
    assert_eq!(holders(&project), [""; 0]);
    assert_eq!(project.json(&["check"])["ok"], true);
}

#[test]
fn it_stays_out_after_the_commits_are_rewritten() {
    let project = leaked();
    redact(&project);
    project.commit();
    project.git(&[
        "rebase",
        "--root",
        "--force-rebase",
        "--committer-date-is-author-date",
        "--signoff",
    ]);
    project.git(&["clone", "--no-local", "--single-branch", ".", "../fresh"]);
    assert_eq!(telling(&project.cd("../fresh").on(22)), [""; 0]);
}

#[test]
fn found_takes_every_credential_that_check_names_and_no_other_value() {
    let (project, body) = (Sandbox::repository(), "Q7mZ2kR9w".repeat(8));
    let [begin, end] = ["BEGIN", "END"].map(|edge| format!("-----{edge} PRIVATE KEY-----"));
    let key = format!("{begin}\n{CORE}{body}\n{body}{CORE}\n{end}");
    let token = format!("{}_{CORE}{body}", "ghp");
    project.write(PLAN, format!("Use {token} for now.\n")).write("entries/undated.md", &token);
    assert!(!project.ok(&["fact", "set", "--allow-secret", "key", "--", &key]).contains(CORE));
    project.ok(&["redact", "--found"]);
    assert_eq!(holders(&project), [""; 0]);
    assert_eq!(project.read(PLAN), "Use [redacted] for now.\n");
    assert_eq!(
        project.fact("key", &[]).unwrap(),
        format!("{begin}\n[redacted]\n[redacted]\n{end}")
    );
}

#[test]
fn a_text_that_is_also_part_of_a_time_damages_no_record() {
    let project = Sandbox::repository();
    project.set("pin", "2026-07-20", &[]);
    project.pipe("2026-07-20", &["redact"]).exits(0);
    assert_eq!(project.facts(), ["pin=[redacted]"]);
}

#[test]
fn a_killed_redaction_can_be_run_again_and_loses_nothing_else() {
    let project = Sandbox::repository().real_clock();
    for number in 0..12 {
        project
            .write(&format!("entries/2026-07-{:02}.md", number + 1), format!("{number} {SECRET}"));
        project.set(&format!("k{number:02}"), &format!("{number} {SECRET}"), &[]);
    }
    project.write("../secret", SECRET).commit();
    let command = || {
        project.git(&["reset", "--hard"]);
        project.git(&["clean", "-dfx"]);
        let mut command = project.command(&["redact"]);
        command.stdin(fs::File::open(project.path("../secret")).unwrap());
        command
    };
    let mut killer = Killer::timed_by(|| redact(&project).to_string());
    while killer.kills < 25 {
        killer.run(command());
        redact(&project);
        assert_eq!(holders(&project), [""; 0]);
        let kept = (0..12).map(|number| format!("k{number:02}={number} [redacted]"));
        assert_eq!(project.facts(), kept.collect::<Vec<_>>());
        assert_eq!(project.read("entries/2026-07-12.md"), "11 [redacted]");
        assert!(!project.ok(&["export", "--history"]).contains(CORE));
    }
}

#[test]
fn a_copy_that_was_staged_stays_out_of_the_past_once_it_is_committed() {
    let project = Sandbox::repository().on(19);
    project.write(PLAN, format!("The code is {SECRET}")).git(&["add", "--all"]);
    redact(&project);
    project.git(&["commit", "-m", "Plan"]);
    assert!(!project.on(21).ok(&["show", "plan", "--known-at", "2026-07-20"]).contains(CORE));
}

#[test]
fn a_text_that_names_a_field_or_a_day_damages_no_record() {
    let project = leaked();
    redact(&project);
    for text in ["sources", "2026-07-20"] {
        project.write("entries/2026/07/19/more.md", text).commit();
        project.pipe(text, &["redact"]).exits(0);
        assert_eq!(project.read("entries/2026/07/19/more.md"), "[redacted]");
    }
    assert!(column(&project.json(&["check"])["problems"], "path").is_empty());
    assert_eq!(telling(&project), [""; 0]);
}

#[test]
fn an_entry_that_is_named_after_the_text_is_listed() {
    let project = Sandbox::new().on(19);
    project.ok(&["create", "Leak of Blue_Wren41", "-c", "Found today."]);
    let answer = project.pipe("Blue_Wren41", &["--json", "redact"]).json();
    assert_eq!(column(&answer["elsewhere"], "path"), ["entries/2026/07/19/leak-of-[redacted].md"]);
}
