//! The MCP server's limits. `tests/mcp` drives it with the official clients.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Stdio},
};

use serde_json::{Value, json};

use crate::sandbox::{PLAN, Sandbox, TASK, assert_has};

pub struct Server(Child, BufReader<ChildStdout>);

impl Server {
    pub fn start(project: &Sandbox) -> Self {
        let mut child =
            project.command(&["mcp"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let replies = BufReader::new(child.stdout.take().unwrap());
        let mut server = Self(child, replies);
        let client = json!({"name": "test", "version": "1"});
        server.ask(
            "initialize",
            json!({"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}),
        );
        server.send(json!({"jsonrpc": "2.0", "method": "notifications/initialized"}));
        server
    }

    fn send(&mut self, message: Value) {
        writeln!(self.0.stdin.as_ref().unwrap(), "{message}").unwrap();
    }

    pub fn ask(&mut self, method: &str, params: Value) -> Value {
        self.send(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}));
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        serde_json::from_str::<Value>(&line).unwrap()["result"].take()
    }

    pub fn call(&mut self, tool: &str, arguments: Value) -> Value {
        let result = self.ask("tools/call", json!({"name": tool, "arguments": arguments}));
        let text = result["content"][0]["text"].as_str().unwrap();
        assert!(text.len() <= 24_000);
        let answer: Value = serde_json::from_str(text).unwrap();
        assert_eq!(result["isError"] == true, answer.get("error").is_some());
        answer
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        assert!(self.0.wait().unwrap().success() || std::thread::panicking());
    }
}

#[test]
fn has_a_few_small_tools_with_honest_hints() {
    let project = Sandbox::new();
    let tools = Server::start(&project).ask("tools/list", json!({}))["tools"].take();
    assert!(tools.to_string().len() <= 10_000, "{} bytes", tools.to_string().len());
    let writes = |tool: &&Value| tool["annotations"]["readOnlyHint"] == false;
    let writers: Vec<&Value> =
        tools.as_array().unwrap().iter().filter(writes).map(|tool| &tool["name"]).collect();
    assert_eq!(writers, ["create", "mark", "audit", "set_fact"]);
    insta::assert_snapshot!(serde_json::to_string_pretty(&tools).unwrap());
}

#[test]
fn sees_files_come_change_and_go() {
    let project = Sandbox::new();
    let mut server = Server::start(&project);
    let path = "entries/2026/07/20/plan.md";
    assert_eq!(server.call("next", json!({}))["items"], json!([]));
    project.write(path, PLAN);
    assert_eq!(server.call("next", json!({"at": null}))["items"][0]["text"], TASK);
    project.write(path, PLAN.replace("billing", "payroll"));
    assert_eq!(server.call("search", json!({"query": "payroll"}))["hits"][0]["path"], path);
    std::fs::remove_file(project.path(path)).unwrap();
    assert_eq!(server.call("search", json!({"query": "payroll"}))["hits"], json!([]));
}

#[test]
fn replies_are_bounded_and_say_what_they_left_out() {
    let items: String = (0..16_000).map(|n| format!("- Review module {n}\n")).collect();
    let project = Sandbox::with(&[("entries/2026/07/20/plan.md", &format!("## Next\n{items}"))]);
    project.set("big", &format!("[{}0]", "{\"a\":1},".repeat(9000)), &["--json-value"]);
    let mut server = Server::start(&project);
    for arguments in [json!({}), json!({"limit": 0})] {
        let next = server.call("next", arguments);
        assert_eq!(
            next["items"].as_array().unwrap().len() as u64 + next["omitted"].as_u64().unwrap(),
            16_000
        );
    }
    assert_has(&server.call("show", json!({}))["shortened"], "Cut to fit");
    assert_has(&server.call("facts", json!({"key": "big"}))["shortened"], "Cut to fit");
}

#[test]
fn errors_say_what_to_do() {
    let project = Sandbox::new();
    let mut server = Server::start(&project);
    assert_has(server.call("mark", json!({"action": "finish"})), "one of: claim");
    assert_has(server.call("next", json!({"receipt": "out.json"})), "Its fields are: path");
    assert_has(server.call("mark", json!({"action": "done"})), "missing field `id`");
    assert!(project.files().is_empty());
}

#[cfg(unix)]
#[test]
fn stays_inside_the_project() {
    let outside = Sandbox::with(&[("2026-07-20-secret.md", "hunter2")]);
    let secret = outside.path("2026-07-20-secret.md");
    let project = Sandbox::with(&[("entries/2026/07/19/plan.md", PLAN)]);
    std::os::unix::fs::symlink(outside.path(""), project.path("entries/2026/07/20")).unwrap();
    std::os::unix::fs::symlink(&secret, project.path("link.md")).unwrap();
    let mut server = Server::start(&project);

    assert_eq!(server.call("show", json!({"path": secret}))["error"]["code"], "not_found");
    assert_eq!(server.call("search", json!({"query": "hunter2"}))["hits"], json!([]));
    assert_has(
        server.call("create", json!({"name": "note", "content": "x"})),
        "leads out of the journal",
    );
    for source in [json!(secret), json!("link.md")] {
        server.call("set_fact", json!({"key": "k", "value": 1, "source": source}));
        assert_eq!(
            server.call("facts", json!({"key": "k"}))["facts"][0]["source_hash"],
            Value::Null
        );
    }
    assert_eq!(outside.files(), ["2026-07-20-secret.md"]);
}

#[test]
fn takes_what_a_strict_or_careless_client_sends_and_answers_compactly() {
    let items: String = (0..13).map(|n| format!("- Review module {n}\n")).collect();
    let project = Sandbox::with(&[("entries/2026/07/20/plan.md", &format!("## Next\n{items}"))]);
    let mut server = Server::start(&project);
    assert!(server.call("next", json!({})).to_string().len() < 2200);
    let next = server.call("next", json!({"limit": 5.0, "path": "", "all": false, "at": null}));
    assert_eq!(next["items"].as_array().unwrap().len(), 5);
    let claimed =
        server.call("mark", json!({"action": "claim", "id": "", "more": [], "note": "Mine"}));
    assert_eq!((&claimed["claimed"], &claimed["unused"]), (&json!(true), &json!(["note"])));
    let done = json!({"action": "done", "id": claimed["items"][0]["id"], "at": "2026-07-20T11:00:00Z", "lease": null});
    assert_eq!(server.call("mark", done)["item"]["status"], "done");
    for value in [json!(false), json!(""), json!(0)] {
        server.call("set_fact", json!({"key": "a", "value": value, "retract": null}));
        assert_eq!(
            server.call("facts", json!({"key": "a", "limit": 1}))["facts"][0]["value"],
            value
        );
    }
    server.call("set_fact", json!({"key": "a", "value": null, "retract": true}));
    assert_eq!(server.call("facts", json!({"key": "a"}))["facts"], json!([]));
    assert_eq!(server.call("search", json!({"changed": true}))["entries"][0]["change"], "added");
}

/// A server keeps its index in memory, so each way of changing what it holds must end that.
#[cfg(unix)]
#[test]
fn search_is_never_stale() {
    use std::fs;

    let (project, day) = (Sandbox::new(), "entries/2026/07/19");
    project.write(&format!("{day}/a.md"), "The pump");
    let mut server = Server::start(&project);
    let mut hits =
        || server.call("search", json!({"query": "pump"}))["hits"].as_array().unwrap().len();
    let rename = |from: &str, to: &str| fs::rename(project.path(from), project.path(to)).unwrap();
    let changes: [(&dyn Fn(), usize); 9] = [
        (&|| {}, 1),
        (&|| _ = project.write("entries/2025/01/02/deep/b.md", "A pump"), 2),
        (&|| _ = project.write("entries/2025/01/02/deep/b.md", "A pipe"), 1),
        (&|| rename(day, "aside"), 0),
        (&|| rename("aside", day), 1),
        (
            &|| {
                rename("entries", "old");
                project.write(&format!("{day}/c.md"), "A pipe");
            },
            0,
        ),
        (&|| _ = project.write("entry.toml", "[[journals]]\nname = 'old'\npath = 'old'"), 1),
        (
            &|| {
                fs::hard_link(
                    project.write("twin", "A pump").path("twin"),
                    project.path("old/2026/07/19/d.md"),
                )
                .unwrap()
            },
            2,
        ),
        (&|| _ = project.write("twin", "A pipe"), 1),
    ];
    for (number, (change, expected)) in changes.iter().enumerate() {
        change();
        assert_eq!([hits(), hits()], [*expected; 2], "change {number}");
    }
}
