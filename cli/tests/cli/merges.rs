//! Ledgers that diverge and meet again, through real git.

use crate::sandbox::{PLAN, Sandbox, TASK, assert_has, column};

fn started() -> Sandbox {
    let project = Sandbox::repository();
    project.write("entries/2026/07/19/plan.md", PLAN).on(1).set("base", "0", &[]);
    project.commit();
    project
}

fn answers(project: &Sandbox) -> [String; 3] {
    let reads =
        [&["fact", "export"][..], &["fact", "list", "--json"], &["next", "--all", "--json"]];
    reads.map(|read| project.on(21).ok(read))
}

#[test]
fn diverged_checkouts_join_with_no_conflict_and_no_loss() {
    for checkout in ["clone", "worktree", "branch"] {
        for join in ["merge", "rebase", "squash"] {
            let ours = started();
            let theirs = match checkout {
                "clone" => ours.git_clone("theirs"),
                "worktree" => {
                    ours.git(&["worktree", "add", "--detach", "../theirs"]);
                    ours.cd("../theirs")
                }
                _ => ours.clone(),
            };
            // Both sides write in the same microsecond, and once the very same fact.
            let write = |side: &Sandbox, name: &str| {
                for key in [name, "base"] {
                    side.set(key, name, &[]);
                    side.commit();
                }
                side.set("same", "1", &[]);
            };
            theirs.git(&["checkout", "-b", "topic"]);
            write(&theirs, "theirs");
            theirs.ok(&["drop", &theirs.id_of(TASK)]);
            theirs.commit();
            ours.git(&["checkout", "main"]);
            write(&ours, "ours");
            ours.commit();

            if checkout == "clone" {
                ours.git(&["fetch", "../theirs", "topic:topic"]);
            }
            match join {
                "squash" => ours.git(&["merge", "--squash", "topic"]),
                _ => ours.git(&[join, "topic"]),
            };
            ours.commit();
            let joined = answers(&ours);
            assert_eq!(
                ours.facts()[1..],
                ["ours=ours", "same=1", "theirs=theirs"],
                "{checkout} {join}"
            );
            let contested = column(&ours.json(&["fact", "list"])["facts"], "contested");
            assert_eq!(contested, ["true", "false", "false", "false"]);
            assert_eq!(ours.item(TASK, &[])["status"], "dropped");
            ours.ok(&["check"]);

            theirs.git(&["checkout", "topic"]);
            theirs.git(&["pull", "--no-rebase", "../project", "main"]);
            assert_eq!(answers(&theirs), joined, "{checkout} {join}");
        }
    }
}

#[test]
fn two_copies_of_a_folder_join_by_copying() {
    let (ours, theirs) = (Sandbox::new(), Sandbox::new());
    ours.on(1).set("base", "0", &[]);
    theirs.copy_from(&ours.root);
    ours.on(2).set("ours", "1", &[]);
    theirs.on(2).set("theirs", "2", &[]);
    theirs.copy_from(&ours.root);
    ours.copy_from(&theirs.root);
    assert_eq!(ours.facts(), ["base=0", "ours=1", "theirs=2"]);
    assert_eq!(answers(&ours), answers(&theirs));
    assert_eq!(column(&ours.json(&["fact", "history", "base"])["facts"], "value"), ["0"]);
}

fn pull(ours: &Sandbox, theirs: &Sandbox) {
    ours.commit();
    theirs.commit();
    ours.git(&["pull", "--no-rebase", &theirs.root.to_string_lossy(), "main"]);
}

#[test]
fn a_disagreement_is_contested_until_someone_sets_it_again() {
    let ours = started();
    let theirs = ours.git_clone("theirs");
    ours.on(2).set("port", "5432", &[]);
    theirs.on(3).set("port", "6543", &[]);
    ours.on(2).set("apart", "january", &["--from", "2026-01-01", "--to", "2026-02-01"]);
    theirs.on(3).set("apart", "february", &["--from", "2026-02-01"]);
    pull(&ours, &theirs);

    let contested = |key, known_at| {
        ours.json(&["fact", "get", key, "--known-at", known_at, "--by-stamp"])["facts"][0]["contested"]
            == true
    };
    assert_eq!(ours.fact("port", &[]).unwrap(), "6543");
    assert_has(ours.ok(&["fact", "get", "port", "--json"]), "\"5432\"");
    assert_has(ours.run(&["fact", "get", "port"]), "5432");
    assert!(
        contested("port", "now") && !contested("port", "2026-07-02") && !contested("apart", "now")
    );
    ours.on(5).set("port", "6543", &[]);
    assert!(!contested("port", "now") && contested("port", "2026-07-04"));
}

#[test]
fn after_a_write_from_2099_everyones_next_write_shows_at_once() {
    let ours = started();
    let theirs = ours.git_clone("theirs");
    theirs.at("2099-01-01T00:00:00Z").set("base", "future", &[]);
    theirs.at("2099-01-01T00:00:00Z").ok(&["done", &theirs.id_of(TASK)]);
    pull(&ours, &theirs);
    ours.set("base", "present", &[]);
    ours.set("other", "1", &[]);
    assert_eq!(ours.facts(), ["base=present", "other=1"]);
    ours.ok(&["reopen", &ours.id_of(TASK)]);
    assert_eq!(ours.item(TASK, &[])["status"], "open");
    ours.ok(&["drop", &ours.id_of(TASK)]);
    assert_eq!(ours.item(TASK, &[])["status"], "dropped");
}

#[test]
fn line_end_conversion_is_no_damage() {
    let ours = started();
    ours.ok(&["done", &ours.id_of(TASK)]);
    ours.commit();
    ours.git(&["clone", "--config", "core.autocrlf=true", ".", "../windows"]);
    let windows = ours.cd("../windows");
    for path in windows.ledger() {
        windows.write(&path, ours.read(&path).replace('\n', "\r\n"));
    }
    assert_has(windows.read("entries/2026/07/19/plan.md"), "\r\n");
    assert_eq!(windows.json(&["check"])["problems"].to_string(), "[]");
    assert_eq!(answers(&windows), answers(&ours));
}

#[test]
fn a_checkout_takes_its_facts_with_it() {
    let project = started();
    project.git(&["checkout", "-b", "topic"]);
    project.on(1).set("base", "1", &[]);
    project.commit();
    for (branch, fact) in [("main", "base=0"), ("topic", "base=1"), ("main", "base=0")] {
        project.git(&["checkout", branch]);
        assert_eq!(project.facts(), [fact]);
    }
    assert_eq!(project.git(&["status", "--porcelain", "--ignored"]), "");
}

#[test]
fn of_eight_claimers_exactly_one_wins() {
    for in_worktrees in [false, true] {
        let project = started();
        let id = project.id_of(TASK);
        let checkouts: Vec<Sandbox> = (0..8)
            .map(|n| {
                let folder = if in_worktrees { format!("../tree{n}") } else { ".".into() };
                if in_worktrees {
                    project.git(&["worktree", "add", &folder]);
                }
                project.cd(&folder).env("ENTRY_AGENT", &format!("agent{n}"))
            })
            .collect();
        let runs = project.race(checkouts.iter().map(|checkout| checkout.command(&["claim", &id])));
        let winner = runs.iter().position(|run| run.status == 0).unwrap();
        assert_eq!(runs.iter().filter(|run| run.status == 1).count(), 7);
        for checkout in checkouts.iter().chain([&project]) {
            assert_has(&checkout.item(TASK, &[])["claim"], &format!("agent{winner}"));
        }
        checkouts[winner].ok(&["release", &id]);
        checkouts[(winner + 1) % 8].ok(&["claim", &id]);
    }
}

#[test]
fn work_finished_in_one_worktree_is_not_handed_out_in_another() {
    let project = started();
    project.git(&["worktree", "add", "../tree"]);
    let (tree, id) = (project.cd("../tree").env("ENTRY_AGENT", "ada"), project.id_of(TASK));
    tree.ok(&["claim", &id]);
    tree.ok(&["done", &id]);
    project.run(&["next", "--claim", "--agent", "bob"]).exits(1);
}

#[test]
fn across_clones_the_earliest_claim_wins() {
    let ours = started();
    let (theirs, id) = (ours.git_clone("theirs"), ours.id_of(TASK));
    ours.at("2026-07-20T11:30:00Z").ok(&["claim", &id, "--agent", "late"]);
    theirs.at("2026-07-20T11:20:00Z").ok(&["claim", &id, "--agent", "early"]);
    pull(&ours, &theirs);
    pull(&theirs, &ours);
    for side in [ours, theirs] {
        assert_eq!(side.item(TASK, &[])["claim"]["agent"], "early");
        side.run(&["claim", &id, "--agent", "late"]).exits(1);
    }
}
