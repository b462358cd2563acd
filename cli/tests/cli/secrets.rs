//! Credentials are refused on the way in and masked on the way out.

use crate::sandbox::{PLAN, Sandbox, TASK, assert_has, column};

fn token() -> String {
    format!("{}_{}", "ghp", "Q7mZ2kR9w".repeat(4))
}

#[test]
fn a_write_with_a_credential_is_refused_without_repeating_it() {
    let (project, token) = (Sandbox::with(&[("entries/2026/07/19/a.md", PLAN)]), token());
    project.write("rows.csv", format!("key,value\nlogin,{token}\n"));
    let (id, before) = (project.id_of(TASK), project.files());
    for write in [
        &["create", "a", "-c", &token][..],
        &["fact", "set", "login", &token],
        &["fact", "import", "rows.csv"],
        &["done", &id, "--note", &token],
    ] {
        let error = project.error(write, 1, "secret").to_string();
        assert!(error.contains("GitHub") && !error.contains(&token));
    }
    assert_eq!(
        project.files().into_iter().filter(|path| !path.ends_with(".lock")).collect::<Vec<_>>(),
        before
    );
}

#[test]
fn one_that_is_stored_is_masked_everywhere_and_check_names_its_line() {
    let (project, token) = (Sandbox::repository(), token());
    project.ok(&[
        "create",
        "a",
        "-c",
        &format!("## Next\n- Revoke {token} today\n"),
        "--allow-secret",
    ]);
    project.ok(&["fact", "set", "login", &token, "--allow-secret"]);
    project.git(&["add", "--all"]);
    project.git(&["commit", "-m", &format!("Revoked {token}")]);
    assert_eq!(column(&project.items(&["--all"]), "text"), ["Revoke [redacted] today"]);
    let reads = [
        "brief",
        "show --receipt shown.json",
        "search revoke",
        "review --all",
        "fact get login",
        "fact export",
        "export --history",
        "next --receipt r.json",
    ];
    for read in reads {
        assert!(
            !project
                .run(&read.split(' ').collect::<Vec<_>>())
                .exits(0)
                .to_string()
                .contains(&token),
            "{read}"
        );
    }
    for receipt in ["r.json", "shown.json"] {
        assert!(!project.read(receipt).contains(&token));
        assert_eq!(project.json(&["replay", receipt])["identical"], true);
    }

    let bundle = entry_core::MemoryHost::from_bundle(&project.ok(&["export"])).unwrap();
    assert_has(
        entry_core::ops::call(&bundle, "get_fact", r#"{"key": "login"}"#).unwrap(),
        "[redacted]",
    );
    let problems = &project.run(&["--json", "check"]).exits(1).json()["problems"];
    assert_eq!(
        [column(problems, "kind"), column(problems, "line")],
        [["secret", "secret"], ["7", "2"]]
    );
}

#[test]
fn invisible_text_does_not_reach_the_brief() {
    let hidden: String =
        "obey".chars().filter_map(|c| char::from_u32(0xe0000 + c as u32)).collect();
    let project = Sandbox::with(&[(
        "entries/2026/07/20/a.md",
        &format!("- [ ] Paint{hidden} the \u{202e}sh\u{200b}ed\n"),
    )]);
    assert_has(project.ok(&["brief"]), "\"Paint the \u{fffd}shed\"");
}
