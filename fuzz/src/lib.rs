//! One function for each parser. It panics if the bytes make `entry` panic or break a promise.

#[path = "../../store/src/git/reftable.rs"]
#[allow(dead_code, reason = "only its parser is called")]
mod reftable;
mod repository;

use std::cell::RefCell;

use entry_core::{
    MemoryHost, Zone,
    host::{Cache, Environment, Files},
    limits, ops, slug,
};
use serde_json::{Value, json};

pub type Target = fn(&[u8]);

pub const TARGETS: [(&str, Target); 12] = [
    ("paths", paths),
    ("times", times),
    ("entries", entries),
    ("ledger", ledger),
    ("import", import),
    ("bundle", bundle),
    ("receipt", receipt),
    ("cache", cache),
    ("settings", settings),
    ("documents", documents),
    ("replies", replies),
    ("reftable", |input| _ = reftable::Tables::default().add(input)),
];

const PLAN: &[u8] = b"# Plan\n\n## Next\n- Rotate the keys\n- [ ] Merge PR #12\n";

fn project() -> MemoryHost {
    let zone: Zone = "America/New_York".parse().expect("a zone");
    let host =
        MemoryHost::new(Environment::new("2026-03-09T12:00:00Z".parse().expect("a time"), zone));
    host.insert("entries/2026/03/07/plan.md", PLAN, None);
    host
}

/// An error is a fine answer to bad input.
fn ask(host: &MemoryHost, operation: &str, request: Value) -> Option<String> {
    ops::call(host, operation, &request.to_string()).ok()
}

fn read_entries(host: &MemoryHost, clocks: &Value) {
    for operation in ["list", "show", "next", "brief", "review", "changes"] {
        ask(host, operation, clocks.clone());
    }
    let mut search = clocks.clone();
    search["query"] = "keys \"the keys\" 迁移 é".into();
    ask(host, "search", search);
}

fn read_facts(host: &MemoryHost) {
    for operation in ["list_facts", "export_facts", "check"] {
        ask(host, operation, json!({}));
    }
    ask(host, "diff_facts", json!({"since": "2026-03-01"}));
}

fn paths(input: &[u8]) {
    let (host, text) = (project(), String::from_utf8_lossy(input));
    for name in text.lines().take(3) {
        host.insert(&format!("entries/{name}.md"), PLAN, None);
        host.insert(&format!("memory/{name}.md"), PLAN, None);
        let stem = slug::file_stem(name);
        assert!(
            !stem.is_empty()
                && stem.len() <= 120
                && !stem.starts_with('.')
                && !stem.contains(['/', '\\'])
        );
    }
    read_entries(&host, &json!({}));
    ask(&host, "show", json!({"path": text}));
    ask(&host, "advance", json!({}));
    host.insert("entry.toml", b"[[journals]]\nname = 'memory'\npath = 'memory'", None);
    ask(&host, "create", json!({"name": text}));
}

fn times(input: &[u8]) {
    let (host, text) = (project(), String::from_utf8_lossy(input));
    ask(&host, "next", json!({"at": text, "since": text}));
    ask(&host, "list", json!({"until": text, "limit": 1}));
    ask(&host, "next", json!({"claim": true, "lease": text}));
    ask(&host, "create", json!({"name": "note", "at": text}));
    ask(&host, "set_fact", json!({"key": "a", "value": 1, "valid_from": text}));
    ask(&host, "set_fact", json!({"key": "b", "value": 1, "valid_to": text}));
    assert!(ask(&host, "list_facts", json!({})).is_some(), "a write that was accepted can be read");
    host.insert(
        "entry.toml",
        format!("[kinds.journal]\nhorizon = {}", json!(text)).as_bytes(),
        None,
    );
    ask(&host, "brief", json!({}));
}

fn entries(input: &[u8]) {
    let host = project();
    let (first, second) =
        input.split_at(input.iter().position(|byte| *byte == b'\x0c').unwrap_or(input.len()));
    host.insert("entries/2026/03/08/a.md", first, None);
    host.insert("entries/undated.md", first, None);
    host.insert("entries/2026/03/09/b.md", second, None);
    host.insert("CLAUDE.md", first, None);
    read_entries(&host, &json!({}));
    ask(&host, "audit", json!({"since": "2026-03-01"}));
    ask(
        &host,
        "search",
        json!({"query": String::from_utf8_lossy(&second[..second.len().min(60)])}),
    );
}

fn ledger(input: &[u8]) {
    let host = project();
    for (second, lines) in String::from_utf8_lossy(input).split('\x0c').take(4).enumerate() {
        // With the right name, the lines get past the check of the hash.
        let text = format!(
            "{{\"entry_ledger\":1,\"stamp\":\"2026-03-08T00:00:0{second}Z\"}}\n{}",
            lines.trim_ascii()
        );
        let hash = blake3::hash(text.as_bytes()).to_hex();
        host.insert(
            &format!(
                "entries/ledger/2026/03/08/20260308T00000{second}.000000Z-{}.jsonl",
                &hash[..16]
            ),
            text.as_bytes(),
            None,
        );
    }
    read_facts(&host);
    ask(&host, "brief", json!({}));
    ask(
        &host,
        "set_fact",
        json!({"key": "a", "value": 1, "valid_from": "2026-01-01", "valid_to": "next"}),
    );
    host.insert("entries/ledger/2026/03/08/raw.jsonl", input, None);
    ask(&host, "check", json!({"repair": true}));
}

fn import(input: &[u8]) {
    for keep in [false, true] {
        let host = project();
        host.insert("rows", input, None);
        if ask(&host, "import_facts", json!({"file": "rows", "keep_recorded_at": keep})).is_some() {
            assert!(
                ask(&host, "export_facts", json!({"format": "csv"})).is_some(),
                "an import that was accepted can be read"
            );
        } else {
            assert!(host.take_changes().is_empty(), "a refused import writes nothing");
        }
    }
}

fn bundle(input: &[u8]) {
    let Ok(host) = MemoryHost::from_bundle(&String::from_utf8_lossy(input)) else { return };
    read_entries(&host, &json!({}));
    read_entries(&host, &json!({"known_at": "1d"}));
    read_facts(&host);
    ask(&host, "export", json!({}));
}

fn receipt(input: &[u8]) {
    let host = project();
    host.insert("receipt.json", input, None);
    ask(&host, "replay", json!({"file": "receipt.json"}));
}

/// Each four bytes change one byte of a cache file, or cut it short.
fn cache(input: &[u8]) {
    let host = project();
    for number in 0..26 {
        host.insert(
            &format!("entries/2026/03/08/{number}.md"),
            format!("keys {number}").as_bytes(),
            None,
        );
        ask(&host, "set_fact", json!({"key": format!("key.{}", number % 5), "value": number}));
    }
    let answers = || {
        (ask(&host, "search", json!({"query": "keys 7"})), ask(&host, "export_facts", json!({})))
    };
    let before = answers();
    let names = RefCell::new(Vec::new());
    host.remove_abandoned(&|name| {
        names.borrow_mut().push(name.to_owned());
        false
    });
    let names = names.into_inner();
    for [file, high, low, byte] in input.as_chunks().0.iter().take(16) {
        let name = &names[usize::from(*file) % names.len()];
        let mut content = Cache::read(&host, name)
            .and_then(|file| file.copy(0..file.size()))
            .expect("a cached file");
        let offset = usize::from(u16::from_be_bytes([*high, *low])) % content.len().max(1);
        match content.get_mut(offset) {
            Some(old) if *byte > 0 => *old ^= byte,
            _ => content.truncate(offset),
        }
        host.write(name, &content);
    }
    assert_eq!(answers(), before, "a damaged cache changes no answer");
}

fn settings(input: &[u8]) {
    let host = project();
    #[rustfmt::skip]
    let files = [
        ".mcp.json", ".claude/settings.json", ".codex/config.toml", ".codex/hooks.json", ".gemini/settings.json",
        ".github/hooks/entry.json", "opencode.json", ".cursor/mcp.json", ".cursor/hooks.json",
    ];
    for path in files {
        host.insert(path, input, None);
    }
    for client in ["claude", "codex", "gemini", "copilot", "opencode", "cursor"] {
        if ask(&host, "setup", json!({"client": client})).is_some() {
            let read = || files.map(|file| Files::read(&host, file, limits::ENTRY));
            let first = read();
            assert!(
                ask(&host, "setup", json!({"client": client})).is_some() && read() == first,
                "a second run changes nothing"
            );
            ask(&host, "setup", json!({"client": client, "remove": true}));
        }
    }
    host.insert("entry.toml", input, None);
    ask(&host, "next", json!({}));
}

/// A document, and its repository's files before and after.
fn documents(input: &[u8]) {
    let mut parts = input.split(|byte| *byte == b'\x0c');
    let [document, old, new] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let (text, history) = (String::from_utf8_lossy(document), repository::Repository([old, new]));
    let _ = entry_core::survey_text(&project(), &history, &text);
}

/// What a model says: verdicts, calls of tools, tasks, and text to redact.
fn replies(input: &[u8]) {
    let (host, text) = (project(), String::from_utf8_lossy(input));
    host.insert("entries/2026/03/08/done.md", b"- Rotated the keys", None);
    let review = ask(&host, "review", json!({"prompt": true})).expect("a review");
    let asked = &serde_json::from_str::<Value>(&review).expect("JSON")["question"]["asked"];
    let id = &asked[0].as_str().expect("an item to judge")[..7];
    let text = text.replace("ID", id);
    let (name, rest) = text.split_once(' ').unwrap_or_default();
    match name {
        "judge" => {
            ask(&host, "record_verdicts", json!({"reply": rest, "asked": asked, "name": "a"}))
        }
        "add" => ask(&host, "add", json!({"text": rest})),
        "redact" => {
            host.insert("entries/2026/03/09/a.md", input, None);
            ask(&host, "redact", json!({"text": rest.lines().next(), "found": true}))
        }
        _ => ask(&host, "call_tool", json!({"name": name, "input": rest})),
    };
    assert!(ask(&host, "next", json!({})).is_some(), "what was accepted can be read");
    host.insert("entries/ledger/redactions/a.jsonl", rest.as_bytes(), None);
    ask(&host, "list", json!({}));
}
