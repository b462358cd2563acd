//! The same cases through every frontend. `tests/README.md` says how to add one.

mod case;
mod command;
mod exact;
mod frontends;
mod mcp;
mod project;
mod random;

use std::collections::BTreeSet;

use entry_core::ops;
use schemars::SchemaGenerator;

use crate::{
    case::Case,
    command::{Outcome, Run},
    frontends::Frontend,
};

fn operations() -> Vec<ops::Description> {
    ops::descriptions(&mut SchemaGenerator::default(), &mut SchemaGenerator::default())
}

#[test]
fn the_command_gives_the_recorded_answers() {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path("../cases");
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for case in Case::all() {
        let run = command::run(case);
        let mut transcript = String::new();
        for (step, answer) in run.case.steps.iter().zip(&run.outcome.answers) {
            let place = format!("{}: {} {}", run.case.name, step.call, step.request);
            let code = exact::at(answer, "/error/code");
            assert_eq!(
                code,
                step.error.as_ref().map(|code| format!("{code:?}")),
                "{place}: {answer}"
            );
            for (pointer, expected) in &step.expect {
                let found = exact::at(answer, pointer).map(|found| exact::canonical(&found));
                assert_eq!(
                    found,
                    Some(exact::canonical(expected)),
                    "{place}: {pointer} of {answer}"
                );
            }
            transcript +=
                &format!("> {} {}\n{}\n\n", step.call, step.request, exact::canonical(answer));
        }
        settings.bind(|| insta::assert_snapshot!(run.case.name.as_str(), transcript));
    }
}

/// Every frontend runs every case by its own methods, so one that lacks an operation fails.
#[test]
fn every_operation_has_a_case_in_which_it_succeeds() {
    let steps = Case::all().into_iter().flat_map(|case| case.steps);
    let covered: BTreeSet<_> =
        steps.filter(|step| step.error.is_none()).map(|step| step.call).collect();
    let mut missing = operations();
    missing.retain(|operation| !covered.contains(operation.name));
    let missing: Vec<_> = missing.iter().map(|operation| operation.name).collect();
    assert!(missing.is_empty(), "add a case to tests/cases for {missing:?}");
}

fn runs() -> Vec<Run> {
    let journals = std::env::var("RANDOM_JOURNALS").map_or(20, |count| count.parse().unwrap());
    Case::all().into_iter().chain((0..journals).map(random::case)).map(command::run).collect()
}

fn assert_agrees(frontend: &str, run: &Run, outcome: &Outcome) {
    let place = format!("{frontend} differs from the command in {}", run.case.name);
    assert_eq!(outcome.answers.len(), run.case.steps.len(), "{place}");
    for (index, step) in run.case.steps.iter().enumerate() {
        let answer = exact::canonical(&outcome.answers[index]);
        let expected = exact::canonical(&run.outcome.answers[index]);
        assert!(
            answer == expected,
            "{place}, at {} {}:\n{answer}\nThe command gave:\n{expected}",
            step.call,
            step.request
        );
    }
    assert_eq!(outcome.files, run.outcome.files, "{place}, in the files that it leaves");
}

#[test]
fn the_mcp_server_agrees() {
    let (mut steps, mut served) = (0, 0);
    for run in runs() {
        let (outcome, count) = mcp::run(&run);
        assert_agrees("MCP", &run, &outcome);
        (steps, served) = (steps + run.case.steps.len(), served + count);
    }
    assert!(2 * served > steps, "the server answered only {served} of {steps} steps");
}

#[test]
#[ignore = "needs the built packages and Chromium: run `scripts/test frontends`"]
fn the_packages_agree() {
    let mut runs = runs();
    for frontend in Frontend::ALL {
        if frontend == Frontend::Browser {
            runs = runs.into_iter().map(without_native_steps).collect();
        }
        let outcomes = frontend.run(&runs);
        assert_eq!(outcomes.len(), runs.len());
        for (run, outcome) in runs.iter().zip(&outcomes) {
            assert_agrees(&format!("{frontend:?}"), run, outcome);
        }
    }
    let answers = runs.iter().flat_map(|run| &run.outcome.answers);
    let errors = answers.clone().filter(|answer| answer.starts_with("{\"error\"")).count();
    println!("{} cases, {} answers, {errors} of them errors", runs.len(), answers.count());
}

fn without_native_steps(mut run: Run) -> Run {
    let count = run.case.steps.len();
    run.case.steps.retain(|step| !ops::NATIVE_ONLY.contains(&step.call.as_str()));
    if run.case.steps.len() < count { command::run(run.case) } else { run }
}
