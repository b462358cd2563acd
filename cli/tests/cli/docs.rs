//! The manual says what the program does.

use std::{env, fmt::Write, fs, path::Path};

use clap::{Arg, Command};

use crate::sandbox::{Sandbox, assert_has};

const REPOSITORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn row(argument: &Arg) -> String {
    let flags = [
        argument.get_short().map(|short| format!("-{short}")),
        argument.get_long().map(|long| format!("--{long}")),
    ];
    let mut usage = flags.into_iter().flatten().collect::<Vec<_>>().join(", ");
    if argument.get_action().takes_values() {
        usage += &format!(" {}", argument.get_value_names().unwrap().join(" "));
    }
    let mut help = argument.get_help().map(ToString::to_string).unwrap_or_default();
    let choices = argument.get_possible_values();
    if argument.get_action().takes_values() && !choices.is_empty() {
        let names: Vec<&str> = choices.iter().map(|choice| choice.get_name()).collect();
        help += &format!(" ({})", names.join(", "));
    }
    format!("| `{}` | {} |\n", usage.trim(), help.trim().replace('|', "\\|"))
}

fn describe(command: &Command, name: &str, page: &mut String) {
    writeln!(page, "\n## `{name}`\n\n{}.", command.get_about().unwrap()).unwrap();
    let is_own = |arg: &&Arg| name == "entry" || !(arg.is_global_set() || arg.get_id() == "help");
    let rows: String = command.get_arguments().filter(is_own).map(row).collect();
    if !rows.is_empty() {
        write!(page, "\n| Argument | Meaning |\n|---|---|\n{rows}").unwrap();
    }
    if let Some(examples) = command.get_after_help() {
        writeln!(page, "\n```text\n{examples}\n```").unwrap();
    }
    for child in command.get_subcommands().filter(|child| child.get_name() != "help") {
        describe(child, &format!("{name} {}", child.get_name()), page);
    }
}

#[test]
fn the_command_reference_is_current() {
    const REGENERATE: &str = "ENTRY_REGENERATE=1 cargo test -p entry-cli --test cli docs";
    let mut page = format!(
        "# Command reference\n\n<!-- Generated from the program's help by `{REGENERATE}`. -->\n\n\
         Exit status 0 means fine, 1 a negative answer or a failure, and 2 wrong usage. With `--json`,\n\
         an error is `{{\"error\": {{\"code\", \"message\", \"hint\"}}}}` on standard output. The options of\n\
         `entry` itself work with every command.\n"
    );
    describe(&entry_cli::command(), "entry", &mut page);
    let path = Path::new(REPOSITORY).join("docs/cli.md");
    if env::var_os("ENTRY_REGENERATE").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page, "docs/cli.md is stale; run `{REGENERATE}`");
}

#[test]
fn the_readme_shows_what_its_example_prints() {
    let project = Sandbox::new();
    project.cd("examples/journal").copy_from(format!("{REPOSITORY}/examples/journal"));
    let ask = |verb, day| project.ok(&["--journal", "examples/journal", verb, "--at", day]);
    for verb in ["next", "review"] {
        let printed = ask(verb, "2026-07-14");
        let start: Vec<&str> =
            printed.lines().take(if verb == "next" { usize::MAX } else { 5 }).collect();
        assert_has(
            fs::read_to_string(format!("{REPOSITORY}/README.md")).unwrap(),
            &start.join("\n"),
        );
    }
    assert_has(ask("next", "2026-07-13"), "Migrate the billing database");
    assert!(!ask("next", "2026-07-14").contains("Migrate the billing database"));
}
