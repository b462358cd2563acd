//! The tools. Each stands for a few operations, and takes its fields' schemas from theirs.

use std::sync::Arc;

use entry_core::ops;
use rmcp::{
    model::{JsonObject, Tool, ToolAnnotations},
    schemars::generate::SchemaSettings,
};
use serde_json::{Value, json};

use super::exact;

/// The field that chooses among the operations of a tool that has no better way to tell.
pub const ACTION: &str = "action";

pub struct Definition {
    pub name: &'static str,
    description: &'static str,
    pub reads_only: bool,
    pub operations: &'static [&'static str],
    /// The only fields that it passes on, so that no tool can name a file to read or write.
    pub fields: &'static [&'static str],
    required: &'static [&'static str],
    /// Picks the operation, and may change the arguments to suit it.
    pub route: fn(&mut JsonObject) -> &'static str,
}

const MARKS: &[&str] = &[
    "claim",
    "release",
    "done",
    "still_open",
    "drop",
    "reopen",
    "keep",
    "add",
    "block",
    "unblock",
    "defer",
    "sync",
];

fn take_action(arguments: &mut JsonObject, actions: &'static [&'static str]) -> &'static str {
    let action = arguments.remove(ACTION);
    actions
        .iter()
        .find(|known| action.as_ref().is_some_and(|action| action == **known))
        .copied()
        .unwrap_or_default()
}

const TOOLS: [Definition; 10] = [
    Definition {
        name: "brief",
        description: "Today's date, the latest work, open follow-ups and current facts. Call it when you start.",
        reads_only: true,
        operations: &["brief"],
        fields: &["budget", "at", "known_at"],
        required: &[],
        route: |arguments| {
            arguments.insert("hook".into(), true.into());
            "brief"
        },
    },
    Definition {
        name: "next",
        description: "The follow-ups that are still to do, the most urgent first. If counts.to_review is not 0, call `review`.",
        reads_only: true,
        operations: &["next"],
        fields: &[
            "path", "all", "ready", "mine", "agent", "author", "since", "limit", "at", "known_at",
        ],
        required: &[],
        route: |_| "next",
    },
    Definition {
        name: "review",
        description: "Follow-ups that later text may have finished, each with excerpts. Read them, then `mark` the ids done or still_open.",
        reads_only: true,
        operations: &["review"],
        fields: &["limit", "at", "known_at"],
        required: &[],
        route: |_| "review",
    },
    Definition {
        name: "search",
        description: "Search the entries, best first. Without a query, list them, newest first.",
        reads_only: true,
        operations: &["search", "list"],
        fields: &["query", "since", "until", "kind", "author", "limit", "at", "known_at"],
        required: &[],
        route: |arguments| if arguments.contains_key("query") { "search" } else { "list" },
    },
    Definition {
        name: "show",
        description: "Read one entry by `path`, or learn why a follow-up has its status by `id`.",
        reads_only: true,
        operations: &["show", "why"],
        fields: &["path", "id", "at", "known_at"],
        required: &[],
        route: |arguments| if arguments.contains_key("id") { "why" } else { "show" },
    },
    Definition {
        name: "create",
        description: "Write a dated entry after finishing or deciding something. A line `Closes: ID` in it closes a follow-up. `mark` done those of `may_close` that you finished.",
        reads_only: false,
        operations: &["create"],
        fields: &["name", "content", "kind", "supersedes", "unique", "at", "agent"],
        required: &["name", "content"],
        route: |_| "create",
    },
    Definition {
        name: "mark",
        description: "Change the queue. add: a task from `text`. claim: take one, or with no id the first that is ready. release: give it back. block: hold it, `on` another or with a note. unblock. defer: hold it `until`. done, still_open, drop, reopen: settle `id` and any `more`. keep: extend its horizon. sync: with other clones.",
        reads_only: false,
        operations: MARKS,
        fields: &[
            ACTION, "id", "more", "note", "lease", "horizon", "text", "due", "priority", "after",
            "on", "until", "agent",
        ],
        required: &[ACTION],
        route: |arguments| match take_action(arguments, MARKS) {
            "claim" if !arguments.contains_key("id") => {
                arguments.insert("claim".into(), true.into());
                "next"
            }
            action => action,
        },
    },
    Definition {
        name: "audit",
        description: "Lines of CLAUDE.md and the like that are no longer true, and suspects. Edit each, or `confirm` a suspect that holds.",
        reads_only: false,
        operations: &["audit"],
        fields: &["confirm", "limit"],
        required: &[],
        route: |arguments| {
            arguments.insert("review".into(), true.into());
            "audit"
        },
    },
    Definition {
        name: "facts",
        description: "The value of one `key`, or all facts under a `prefix`. `at` asks what was true then; `known_at` asks what was believed then. `history` gives every version of a key.",
        reads_only: true,
        operations: &["get_fact", "list_facts", "fact_history"],
        fields: &["key", "prefix", "history", "limit", "at", "known_at"],
        required: &[],
        route: |arguments| match arguments.remove("history") {
            Some(Value::Bool(true)) => "fact_history",
            _ if arguments.contains_key("key") => {
                arguments.remove("limit");
                "get_fact"
            }
            _ => "list_facts",
        },
    },
    Definition {
        name: "set_fact",
        description: "Record a value that can change, such as a port or an owner. Correct the past with `valid_from`; nothing is overwritten. `retract` records that there is no value.",
        reads_only: false,
        operations: &["set_fact", "retract_fact"],
        fields: &["key", "value", "retract", "valid_from", "valid_to", "source", "agent"],
        required: &["key"],
        route: |arguments| {
            if let Some(source) = arguments.get("value").and_then(exact::source_of) {
                arguments.extend([("value".into(), source), ("json_value".into(), true.into())]);
            }
            if arguments.remove("retract") == Some(true.into()) {
                "retract_fact"
            } else {
                "set_fact"
            }
        },
    },
];

pub fn named(name: &str) -> Option<&'static Definition> {
    TOOLS.iter().find(|tool| tool.name == name)
}

/// A field's schema in few bytes: optional fields are simply not required.
fn compact(schema: &Value) -> Value {
    let types = schema["type"].as_array().map_or(&schema["type"], |types| &types[0]);
    let description =
        schema["description"].as_str().map(|text| text.replace("; 0 for all", "").into());
    let parts = [
        ("type", Some(types.clone())),
        ("items", schema.get("items").cloned()),
        ("description", description),
    ];
    parts
        .into_iter()
        .filter_map(|(name, value)| Some((name, value.filter(|value| !value.is_null())?)))
        .collect()
}

pub fn described() -> Vec<Tool> {
    let generator = || {
        SchemaSettings::draft2020_12()
            .with(|settings| settings.inline_subschemas = true)
            .into_generator()
    };
    let operations = ops::descriptions(&mut generator(), &mut generator());
    let describe = |tool: &Definition| {
        let schema_of = |field: &str| {
            let requests = tool
                .operations
                .iter()
                .filter_map(|name| operations.iter().find(|operation| operation.name == *name));
            match requests
                .filter_map(|operation| operation.request.get("properties")?.get(field))
                .next()
            {
                Some(schema) => compact(schema),
                None if field == ACTION => json!({"type": "string", "enum": tool.operations}),
                None => json!({"type": "boolean"}),
            }
        };
        let properties: JsonObject =
            tool.fields.iter().map(|field| ((*field).to_owned(), schema_of(field))).collect();
        let schema = JsonObject::from_iter([
            ("type".into(), "object".into()),
            ("properties".into(), properties.into()),
            ("required".into(), tool.required.into()),
        ]);
        let hints = ToolAnnotations::new().read_only(tool.reads_only).open_world(false);
        Tool::new(tool.name, tool.description, Arc::new(schema)).annotate(if tool.reads_only {
            hints
        } else {
            hints.destructive(false)
        })
    };
    TOOLS.iter().map(describe).collect()
}
