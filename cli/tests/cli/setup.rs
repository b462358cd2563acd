//! `entry setup`.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has, column};

const SETTINGS: &str = ".claude/settings.json";
const SKILL: &str = ".claude/skills/entry/SKILL.md";
const CODEX: &str = ".codex/config.toml";

fn parsed(project: &Sandbox, path: &str) -> Value {
    serde_json::from_str(project.read(path).trim_start_matches('\u{feff}')).unwrap()
}

#[test]
fn claude_gets_the_skill_the_server_and_the_hook_once() {
    let project = Sandbox::new();
    let outcomes = |options: &[&str]| {
        column(&project.json(&[&["setup", "claude"], options].concat())["files"], "outcome")
    };
    assert_eq!(outcomes(&["--dry-run"]), ["created"; 4]);
    assert!(project.files().is_empty());

    assert_eq!(outcomes(&[]), ["created"; 4]);
    assert_eq!(
        parsed(&project, ".mcp.json"),
        json!({"mcpServers": {"entry": {"command": "entry", "args": ["mcp"]}}})
    );
    let hook = json!({"type": "command", "command": "entry hook claude start", "timeout": 30});
    assert_eq!(parsed(&project, SETTINGS)["hooks"]["SessionStart"], json!([{"hooks": [hook]}]));
    assert_eq!(parsed(&project, SETTINGS)["permissions"]["allow"], json!(["mcp__entry"]));
    assert!(project.read(SKILL).starts_with("---\nname: entry\ndescription: "));

    assert_eq!(outcomes(&[]), ["unchanged"; 4]);
    assert_eq!(outcomes(&["--remove"]), ["removed"; 4]);
    assert!(project.files().is_empty());
}

#[test]
fn existing_settings_keep_every_byte() {
    for settings in [
        "{\n    \"z\": 1.10,\n    \"big\": 123456789012345678901234567890,\n    \"a\": \"\\u00e9\"\n}\n",
        "\u{feff}{\r\n\t\"hooks\": {\r\n\t\t\"Notification\": []\r\n\t}\r\n}",
        "{\n \"hooks\":{\n  \"SessionStart\":[\n   {\"hooks\":[{\"command\":\"date\"}]}\n  ]\n },\n \"model\":\"x\"\n}",
    ] {
        let servers = "{\n  \"mcpServers\": {\n    \"other\": {\"command\": \"other\"}\n  }\n}\n";
        let project = Sandbox::with(&[(SETTINGS, settings), (".mcp.json", servers)]);
        project.ok(&["setup", "claude"]);
        let merged = parsed(&project, SETTINGS);
        assert_eq!(
            merged["hooks"]["SessionStart"].as_array().unwrap().last().unwrap()["hooks"][0]["command"],
            "entry hook claude start"
        );
        assert_eq!(parsed(&project, ".mcp.json")["mcpServers"].as_object().unwrap().len(), 2);
        project.ok(&["setup", "claude", "--remove"]);
        assert_eq!(
            (project.read(SETTINGS).as_str(), project.read(".mcp.json").as_str()),
            (settings, servers)
        );
    }
}

#[test]
fn removing_leaves_a_hook_that_shares_the_group() {
    let settings = r#"{"hooks":{"SessionStart":[{"matcher":"startup","hooks":[{"command":"/opt/bin/entry brief --budget 900"}, {"command":"date"}]}]}}"#;
    let project = Sandbox::with(&[(SETTINGS, settings)]);
    project.ok(&["setup", "claude"]);
    assert!(!project.read(SETTINGS).contains("claude start"));
    project.ok(&["setup", "claude", "--remove"]);
    assert_eq!(
        parsed(&project, SETTINGS)["hooks"]["SessionStart"],
        json!([{"matcher": "startup", "hooks": [{"command": "date"}]}])
    );
}

#[test]
fn a_file_that_cannot_be_parsed_stops_everything() {
    for (client, path, content) in [
        ("claude", SETTINGS, "{\"a\": 1,}"),
        ("claude", SETTINGS, "{\"hooks\": []}"),
        ("claude", ".mcp.json", "[]"),
        ("codex", CODEX, "model = "),
        ("codex", CODEX, "mcp_servers = 3\n"),
    ] {
        let project = Sandbox::with(&[(path, content)]);
        assert_has(project.error(&["setup", client], 1, "invalid_input"), path);
        assert_eq!(
            (project.files(), project.read(path)),
            (vec![path.to_owned()], content.to_owned())
        );
    }
}

#[test]
fn codex_gets_the_skill_and_the_server() {
    let config = "# Mine\nmodel = \"x\"\n\n[mcp_servers.other]\ncommand = \"other\"\n";
    let project = Sandbox::with(&[(CODEX, config)]);
    project.ok(&["setup", "codex"]);
    project.ok(&["setup", "codex"]);
    assert_eq!(
        project.read(CODEX),
        format!("{config}\n[mcp_servers.entry]\ncommand = \"entry\"\nargs = [\"mcp\"]\n")
    );
    assert_has(project.read(".agents/skills/entry/SKILL.md"), "entry claim");
    project.ok(&["setup", "codex", "--remove"]);
    assert_eq!((project.files(), project.read(CODEX).as_str()), (vec![CODEX.to_owned()], config));
}

#[test]
fn codex_settings_may_be_written_in_any_of_the_forms_of_toml() {
    for config in [
        "mcp_servers = { other = { command = \"other\" } }\n",
        "mcp_servers.other.command = \"other\"\n",
        "\u{feff}model = \"x\" # Mine\r\n\r\n[mcp_servers.other]\r\ncommand = 'other'\r\n",
    ] {
        let project = Sandbox::with(&[(CODEX, config)]);
        project.ok(&["setup", "codex"]);
        assert_has(project.read(CODEX), "args = [\"mcp\"]");
        project.ok(&["setup", "codex", "--remove"]);
        assert_eq!(project.read(CODEX), config);
    }
    let project = Sandbox::with(&[(CODEX, "# Mine\n[mcp_servers.\"entry\"]\ncommand = 'entry'\n")]);
    project.ok(&["setup", "codex", "--remove"]);
    assert_eq!(project.read(CODEX), "# Mine\n");
}

#[test]
fn an_edited_skill_survives_unless_forced() {
    let project = Sandbox::with(&[(SKILL, "Mine")]);
    project.ok(&["setup", "claude"]);
    project.ok(&["setup", "claude", "--remove"]);
    assert_eq!(project.read(SKILL), "Mine");
    project.ok(&["setup", "claude", "--force"]);
    assert_has(project.read(SKILL), "name: entry");
}

#[test]
fn a_plain_brief_hook_gives_way_to_the_new_one() {
    let old = r#"{"hooks":{"SessionStart":[{"matcher":"startup|resume","hooks":[{"command":"entry brief"}]}]}}"#;
    let project = Sandbox::with(&[(SETTINGS, old)]);
    project.ok(&["setup", "claude", "--program", "/my tools/memory"]);
    let hook = json!({"type": "command", "command": "'/my tools/memory' hook claude start", "timeout": 30});
    assert_eq!(parsed(&project, SETTINGS)["hooks"]["SessionStart"], json!([{"hooks": [hook]}]));
    assert_eq!(parsed(&project, SETTINGS)["enabledMcpjsonServers"], json!(["entry"]));
    project.ok(&["setup", "claude", "--remove"]);
    assert!(project.files().is_empty());
}

#[test]
fn with_no_name_it_takes_the_clients_in_use_from_the_top_and_says_what_to_approve() {
    let project = Sandbox::with(&[("src/a.rs", "")]);
    project.git(&["init", "-q"]);
    project.error(&["setup"], 1, "not_found");
    project.write("GEMINI.md", "").write(".cursorrules", "");
    let shown = project.cd("src").ok(&["setup"]);
    assert!(
        shown.contains("Gemini CLI: trust")
            && shown.contains("Cursor: trust")
            && !shown.contains("Codex"),
        "{shown}"
    );
    assert_eq!(parsed(&project, ".cursor/hooks.json")["version"], 1);
}

#[test]
fn every_client_is_set_up_once_and_a_shared_file_goes_with_the_last() {
    let (project, clients) =
        (Sandbox::new(), ["claude", "codex", "gemini", "copilot", "opencode", "cursor"]);
    for client in clients {
        project.ok(&["setup", client]);
        assert!(
            column(&project.json(&["setup", client])["files"], "outcome")
                .iter()
                .all(|outcome| outcome == "unchanged")
        );
    }
    project.ok(&["setup", "claude", "--remove"]);
    assert_has(project.read(".mcp.json"), "entry");
    clients.iter().for_each(|client| drop(project.ok(&["setup", client, "--remove"])));
    assert_eq!(project.files(), [""; 0]);
}
