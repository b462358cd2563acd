//! Runs cases through a package, by way of its driver in `tests/drivers`.

use std::{
    fs::{self, File},
    path::Path,
    process::{Command, Stdio},
};

use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    case::Files,
    command::{Outcome, Run},
    operations,
    project::{Project, isolate},
};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Frontend {
    Python,
    Node,
    Browser,
}

/// What a driver prints for each case. Only the browser has files to report.
#[derive(Deserialize)]
struct Report {
    answers: Vec<String>,
    files: Option<Files>,
}

impl Frontend {
    /// The browser comes last, since it runs the cases without some steps.
    pub const ALL: [Self; 3] = [Self::Python, Self::Node, Self::Browser];

    pub fn run(self, runs: &[Run]) -> Vec<Outcome> {
        let projects: Vec<_> = runs.iter().map(|run| Project::of(&run.case)).collect();
        let plans: Value =
            runs.iter().zip(&projects).map(|(run, project)| plan(run, project)).collect();
        let (scratch, cache) = (TempDir::new().unwrap(), TempDir::new().unwrap());
        let input = scratch.path().join("plans.json");
        fs::write(&input, plans.to_string()).unwrap();

        let (program, driver) = match self {
            Self::Python => ("python3", "tests/drivers/python.py"),
            Self::Node => ("node", "tests/drivers/node.mjs"),
            Self::Browser => ("node", "tests/drivers/browser.mjs"),
        };
        let output = isolate(&mut Command::new(program), &cache)
            .arg(driver)
            .current_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(".."))
            .env("PYTHONPATH", "bindings-python/python")
            .stdin(File::open(input).unwrap())
            .stderr(Stdio::inherit())
            .output()
            .unwrap();
        assert!(output.status.success(), "{driver} failed");

        let reports: Vec<Report> = serde_json::from_slice(&output.stdout).unwrap();
        let outcome = |(report, project): (Report, &Project)| Outcome {
            answers: report.answers.iter().map(|answer| project.without_root(answer)).collect(),
            files: report.files.unwrap_or_else(|| project.files()),
        };
        reports.into_iter().zip(&projects).map(outcome).collect()
    }
}

fn plan(Run { case, bundle, .. }: &Run, project: &Project) -> Value {
    let operations = operations();
    let steps = case.steps.iter().zip(case.clocks()).map(|(step, clock)| {
        let operation = operations.iter().find(|operation| operation.name == step.call).unwrap();
        json!({"call": step.call, "request": step.request, "clock": clock, "positional": operation.positional})
    });
    json!({
        "root": project.root,
        "files": project.files(),
        "bundle": bundle,
        "clock": case.clock,
        "timezone": case.timezone,
        "bare": case.bare,
        "steps": steps.collect::<Value>(),
    })
}
