//! Runs a case through the MCP server. The command takes the steps that no tool stands for.

use std::{
    collections::BTreeMap,
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use entry_core::Timestamp;
use serde_json::{Value, json, value::RawValue};

use crate::{
    case::Step,
    command::{Bench, Outcome, Run},
    exact,
};

/// The most rows that a tool gives.
const HIGHEST_LIMIT: &str = "200";

/// The tool for a step, and its arguments as JSON by name.
fn tool_call(step: &Step) -> Option<(&str, BTreeMap<String, String>)> {
    let fields = exact::members(&step.request)?;
    let mut arguments: BTreeMap<_, _> =
        fields.into_iter().map(|(name, value)| (name, value.get().to_owned())).collect();
    let claims = arguments.remove("claim").is_some_and(|claim| claim == "true");
    let (tool, more) = match step.call.as_str() {
        "next" if claims => ("mark", Some(("action", exact::quote("claim")))),
        same @ ("brief" | "next" | "review" | "search" | "show" | "create" | "set_fact") => {
            (same, None)
        }
        "list" => ("search", None),
        "why" => ("show", None),
        "get_fact" | "list_facts" => ("facts", None),
        "fact_history" => ("facts", Some(("history", "true".into()))),
        "retract_fact" => ("set_fact", Some(("retract", "true".into()))),
        mark @ ("claim" | "release" | "done" | "still_open" | "drop" | "reopen" | "keep") => {
            ("mark", Some(("action", exact::quote(mark))))
        }
        _ => return None,
    };
    arguments.extend(more.map(|(name, value)| (name.to_owned(), value)));
    if ["next", "search", "facts"].contains(&tool) {
        arguments.entry("limit".into()).or_insert(HIGHEST_LIMIT.into());
    }
    Some((tool, arguments))
}

/// Starts a server, since its clock cannot be moved, and gives the result of one request.
fn ask(bench: &Bench, clock: Timestamp, method: &str, parameters: &str) -> Value {
    let mut server = bench
        .command(clock)
        .arg("mcp")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let hello = json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}});
    let mut input = server.stdin.take().unwrap();
    for message in [
        format!(r#""id":1,"method":"initialize","params":{hello}"#),
        r#""method":"notifications/initialized""#.to_owned(),
        format!(r#""id":2,"method":"{method}","params":{}"#, parameters.replace('\n', " ")),
    ] {
        writeln!(input, r#"{{"jsonrpc":"2.0",{message}}}"#).unwrap();
    }
    let reply = BufReader::new(server.stdout.take().unwrap()).lines().nth(1).unwrap().unwrap();
    drop(input);
    server.wait().unwrap();
    serde_json::from_str::<Value>(&reply).unwrap()["result"].take()
}

/// Whether a reply is an answer without some members that are empty, or that others imply.
fn is_abridged(reply: &str, answer: &str) -> bool {
    const IMPLIED: [&str; 6] = ["kind", "journal", "partition", "date", "horizon", "expires"];
    let items = |json| serde_json::from_str::<Vec<&RawValue>>(json).ok();
    match (exact::members(reply).zip(exact::members(answer)), items(reply).zip(items(answer))) {
        (Some((kept, all)), _) => {
            kept.keys().all(|name| all.contains_key(name))
                && all.iter().all(|(name, whole)| match kept.get(name) {
                    Some(part) => is_abridged(part.get(), whole.get()),
                    None => {
                        matches!(whole.get(), "null" | "false" | "0" | "[]") && name != "value"
                            || all.contains_key("blocked_by") && IMPLIED.contains(&name.as_str())
                    }
                })
        }
        (_, Some((kept, all))) => {
            kept.len() == all.len()
                && kept.iter().zip(all).all(|(part, whole)| is_abridged(part.get(), whole.get()))
        }
        _ => exact::canonical(reply) == exact::canonical(answer),
    }
}

/// The outcome, and how many of its answers came from the server.
pub fn run(Run { case, outcome: expected, .. }: &Run) -> (Outcome, usize) {
    let bench = Bench::of(case);
    let listed = ask(&bench, case.clock, "tools/list", "{}");
    let takes = |(tool, arguments): &(&str, BTreeMap<String, String>)| {
        let tool = listed["tools"]
            .as_array()
            .unwrap()
            .iter()
            .find(|other| other["name"] == *tool)
            .unwrap();
        arguments.keys().all(|name| tool["inputSchema"]["properties"].get(name).is_some())
    };
    let (mut answers, mut served) = (Vec::new(), 0);
    for ((step, clock), expected) in case.steps.iter().zip(case.clocks()).zip(&expected.answers) {
        // A longer reply is cut on purpose.
        let Some((tool, arguments)) =
            tool_call(step).filter(|call| takes(call) && expected.len() < 24_000)
        else {
            answers.push(bench.answer(clock, &step.call, &step.request));
            continue;
        };
        let members: Vec<_> =
            arguments.iter().map(|(name, value)| format!("{name:?}:{value}")).collect();
        let call = format!(r#"{{"name":"{tool}","arguments":{{{}}}}}"#, members.join(","));
        let result = ask(&bench, clock, "tools/call", &call);
        let reply = result["content"][0]["text"].as_str().unwrap();
        served += 1;
        answers.push(if tool == "brief" && result["isError"] != true {
            // The tool gives the text alone.
            expected.replace(&exact::at(expected, "/text").unwrap(), &exact::quote(reply))
        } else {
            let reply = bench.project.without_root(reply);
            if is_abridged(&reply, expected) { expected.clone() } else { reply }
        });
    }
    (Outcome { answers, files: bench.project.files() }, served)
}
