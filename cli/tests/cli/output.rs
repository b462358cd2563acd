//! What a person sees, and what a script can rely on.

use std::io::Read;

use crate::sandbox::{PLAN, Sandbox, assert_has};

const TODAY: &str = "entries/2026/07/20/a.md";

fn small_journal() -> Sandbox {
    Sandbox::with(&[
        (
            "entries/2026/06/25/slow.md",
            "---\nkind: analysis\n---\n# 検索が遅い\n\n## Next\n- Add an index on `orders.day`\n",
        ),
        ("entries/2026/07/18/plan.md", &format!("# Billing plan\n\n{PLAN}- [x] Book the window\n")),
        (TODAY, "# Standup\n\n**Time:** 09:30\n\n## Next\n- Renew the domain\n"),
    ])
}

#[test]
fn next() {
    insta::assert_snapshot!(small_journal().run(&["next"]));
}

#[test]
fn list() {
    insta::assert_snapshot!(small_journal().run(&["list"]));
}

#[test]
fn show() {
    insta::assert_snapshot!(small_journal().run(&["show"]));
}

#[test]
fn an_empty_answer_says_what_was_read_and_what_to_try() {
    let project = small_journal();
    project.write("entries/README.md", "");
    let runs = [
        Sandbox::new().run(&["next"]),
        project.run(&["list", "--at", "2026-01-01"]),
        project.run(&["next", "--at", "2026-01-01"]),
    ];
    insta::assert_snapshot!(runs.map(|run| run.to_string()).join("\n"));
}

#[test]
fn errors_go_to_stderr_or_as_json_to_stdout() {
    let project = Sandbox::new();
    let runs = [
        project.run(&["show", "nothing"]),
        project.run(&["show", "nothing", "--json"]),
        project.run(&["next", "--at", "03/04/2026"]),
        project.run(&["list", "--limit", "many", "--json"]),
    ];
    insta::assert_snapshot!(runs.map(|run| run.to_string()).join("\n"));
    project.run(&["no-such-command"]).exits(2);
    project.run(&[]).exits(2);
}

#[test]
fn colour_is_for_terminals() {
    let project = small_journal();
    assert!(!project.ok(&["next"]).contains('\x1b'));
    assert!(project.env("CLICOLOR_FORCE", "1").ok(&["next"]).contains('\x1b'));
}

#[test]
fn journal_text_cannot_steer_a_terminal() {
    let codes = "\x1b]0;title\x07 \x1b[2J \u{9b}31m \u{202e} \x08";
    let entry =
        format!("---\nkind: k{codes}\n---\n# T {codes}\n\n## Next\n- Fix the {codes} parser\n");
    let project = Sandbox::with(&[(TODAY, &entry)]);
    if cfg!(unix) {
        project.write(&format!("entries/2026/07/20/{codes}.md"), format!("```\n{PLAN}"));
    }
    let id = project.items(&["a"])[0]["id"].as_str().unwrap().to_owned();
    let commands =
        [&["next"][..], &["list"], &["show", "a"], &["check"], &["why", &id], &["show", codes]];
    for command in commands {
        // Without forced colour, the stream itself would strip the codes and hide a leak.
        let text = project.env("CLICOLOR_FORCE", "1").run(command).to_string();
        assert_has(&text, "\u{fffd}");
        for code in ["\x1b]", "\x07", "\x1b[2J", "\u{9b}", "\u{202e}", "\x08"] {
            assert!(!text.contains(code), "{command:?} printed {code:?}");
        }
    }
}

#[test]
fn a_reader_may_stop_early() {
    let project = Sandbox::with(&[(TODAY, &"A line of the entry.\n".repeat(10_000))]);
    for command in [&["show"][..], &["show", "--json"]] {
        let mut child = project.command(command).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        assert_eq!(project.finished(child.wait_with_output().unwrap()).to_string(), "exit 0\n");
    }
}

#[test]
fn help_version_and_completions() {
    let project = Sandbox::new();
    assert_eq!(project.ok(&["--version"]), format!("entry {}\n", env!("CARGO_PKG_VERSION")));
    assert_has(project.ok(&["create", "--help"]), "Examples:");
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(project.ok(&["completions", shell]), "install-skill");
    }
}
