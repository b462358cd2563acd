//! Runs a case through the `entry` command, whose answers the other frontends must match.

use std::{
    io::{Seek, Write},
    process::Command,
    sync::LazyLock,
};

use entry_core::Timestamp;
use tempfile::TempDir;

use crate::{
    case::{Case, Files},
    exact,
    project::{Project, isolate},
};

pub struct Outcome {
    /// For each step, the answer or `{"error": ...}`.
    pub answers: Vec<String>,
    /// The project after the last step.
    pub files: Files,
}

pub struct Run {
    /// With the references to earlier answers filled in.
    pub case: Case,
    /// Of a project in git, before the first step.
    pub bundle: Option<String>,
    pub outcome: Outcome,
}

/// A case's project, and the command to run in it.
pub struct Bench<'c> {
    pub case: &'c Case,
    pub project: Project,
    cache: TempDir,
}

impl<'c> Bench<'c> {
    pub fn of(case: &'c Case) -> Self {
        Self { case, project: Project::of(case), cache: TempDir::new().unwrap() }
    }

    pub fn command(&self, clock: Timestamp) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_entry-under-test"));
        isolate(&mut command, &self.cache)
            .current_dir(&self.project.root)
            .env("TZ", &self.case.timezone)
            .env("ENTRY_TEST_CLOCK", clock.to_string())
            .args(self.case.bare.then_some("--journal=."));
        command
    }

    pub fn answer(&self, clock: Timestamp, operation: &str, request: &str) -> String {
        static DEFINITION: LazyLock<clap::Command> = LazyLock::new(entry_cli::command);
        let mut fields = exact::members(request).unwrap();
        // No flag takes a secret.
        let piped =
            (operation == "redact").then(|| exact::string(fields.remove("text")?.get())).flatten();
        let arguments = arguments(&DEFINITION, operation, &serde_json::to_string(&fields).unwrap());
        let mut input = tempfile::tempfile().unwrap();
        input
            .write_all(piped.unwrap_or_default().as_bytes())
            .and_then(|()| input.rewind())
            .unwrap();
        let output =
            self.command(clock).arg("--json").args(&arguments).stdin(input).output().unwrap();
        let answer = self.project.without_root(str::from_utf8(&output.stdout).unwrap());
        assert!(
            exact::members(&answer).is_some(),
            "{}: {arguments:?} gave {output:?}",
            self.case.name
        );
        answer
    }
}

pub fn run(mut case: Case) -> Run {
    let bench = Bench::of(&case);
    let bundle = (!case.commits.is_empty())
        .then(|| bench.answer(case.clock, "export", r#"{"history": true}"#));
    let (mut requests, mut answers) = (Vec::new(), Vec::new());
    for (clock, step) in case.clocks().into_iter().zip(&case.steps) {
        let request = filled_in(&step.request, &answers);
        answers.push(bench.answer(clock, &step.call, &request));
        requests.push(request);
    }
    let outcome = Outcome { answers, files: bench.project.files() };
    case.steps.iter_mut().zip(requests).for_each(|(step, request)| step.request = request);
    Run { case, bundle, outcome }
}

/// A reference to something that an answer lacks stays as it is, and so asks for an unknown id.
fn filled_in(request: &str, answers: &[String]) -> String {
    let referred = |value: &str| {
        let reference = exact::string(value)?;
        let (step, pointer) = reference.strip_prefix('$')?.split_once('/')?;
        exact::at(&answers[step.parse::<usize>().ok()? - 1], &format!("/{pointer}"))
    };
    let fields = exact::members(request).unwrap_or_else(|| panic!("not a JSON object: {request}"));
    let values = fields.values().map(|value| value.get().trim_matches(['[', ']']));
    values.fold(request.to_owned(), |request, value| match referred(value) {
        Some(part) => request.replace(value, &part),
        None => request,
    })
}

/// `install_skill` is `entry install-skill`; `list_facts` and `fact_history` are under `entry fact`.
fn subcommands<'c>(entry: &'c clap::Command, operation: &str) -> Vec<&'c clap::Command> {
    if let Some(command) = entry.find_subcommand(operation.replace('_', "-")) {
        return vec![command];
    }
    let nested = |group: &str, name: &str| {
        let group = entry.find_subcommand(group.trim_end_matches('s'))?;
        Some(vec![group, group.find_subcommand(name)?])
    };
    operation
        .split_once('_')
        .and_then(|(first, second)| nested(second, first).or_else(|| nested(first, second)))
        .unwrap_or_else(|| panic!("the command lacks the operation `{operation}`"))
}

fn arguments(entry: &clap::Command, operation: &str, request: &str) -> Vec<String> {
    let commands = subcommands(entry, operation);
    let mut line: Vec<_> = commands.iter().map(|command| command.get_name().to_owned()).collect();
    let mut positional = vec!["--".to_owned()];
    let mut fields = exact::members(request).unwrap();
    let text = |json: &str| exact::string(json).unwrap_or_else(|| json.to_owned());
    for argument in commands.last().unwrap().get_arguments() {
        let Some(value) = fields.remove(argument.get_id().as_str()) else { continue };
        let value = value.get();
        if argument.get_id() == "value" {
            line.extend(exact::string(value).is_none().then(|| "--json-value".into()));
            positional.push(text(value));
            continue;
        }
        let values = match exact::items(value) {
            Some(items) => items.iter().map(|item| text(item.get())).collect(),
            None => vec![text(value)],
        };
        match argument.get_long() {
            None => positional.extend(values),
            Some(flag) if argument.get_action().takes_values() => {
                line.extend(values.iter().map(|value| format!("--{flag}={value}")));
            }
            Some(flag) => line.extend((value == "true").then(|| format!("--{flag}"))),
        }
    }
    assert!(fields.is_empty(), "the command has no flag for {:?} of `{operation}`", fields.keys());
    [line, positional].concat()
}
