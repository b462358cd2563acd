//! The tools. Each stands for a few operations, and takes its fields' schemas from theirs.

use super::arguments::Arguments;

/// The field that chooses among the operations of a tool that has no better way to tell.
pub const ACTION: &str = "action";

pub struct Definition {
    pub name: &'static str,
    pub description: &'static str,
    pub reads_only: bool,
    pub operations: &'static [&'static str],
    /// The only fields that it passes on, so that no tool can name a file to read or write.
    pub fields: &'static [&'static str],
    #[cfg_attr(not(feature = "arguments"), expect(dead_code, reason = "only its schema says it"))]
    pub required: &'static [&'static str],
    /// Picks the operation, and may change the arguments to suit it.
    pub route: fn(&mut Arguments) -> &'static str,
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

pub const TOOLS: [Definition; 10] = [
    Definition {
        name: "brief",
        description: "Today's date, the latest work, open follow-ups and current facts. Call it when you start.",
        reads_only: true,
        operations: &["brief"],
        fields: &["about", "budget", "at", "known_at"],
        required: &[],
        route: |arguments| {
            arguments.set("hook", "true");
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
        description: "Search the entries, best first. Without a query, list them, newest first. With `changed`, all that has arrived `since`.",
        reads_only: true,
        operations: &["search", "list", "changes"],
        fields: &[
            "query", "changed", "since", "until", "kind", "author", "limit", "at", "known_at",
        ],
        required: &[],
        route: |arguments| match (arguments.take("changed"), arguments.has("query")) {
            (_, true) => "search",
            (true, _) => "changes",
            _ => "list",
        },
    },
    Definition {
        name: "show",
        description: "Read one entry by `path`, or learn why a follow-up has its status by `id`.",
        reads_only: true,
        operations: &["show", "why"],
        fields: &["path", "id", "at", "known_at"],
        required: &[],
        route: |arguments| if arguments.has("id") { "why" } else { "show" },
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
            "on", "until", "at", "agent",
        ],
        required: &[ACTION],
        route: |arguments| match MARKS
            .iter()
            .find(|known| arguments.is_text(ACTION, known))
            .copied()
            .unwrap_or_default()
        {
            "claim" if !arguments.has("id") => {
                arguments.set("claim", "true");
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
            arguments.set("review", "true");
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
        route: |arguments| match (arguments.take("history"), arguments.has("key")) {
            (true, _) => "fact_history",
            (_, true) => "get_fact",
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
        route: |arguments| if arguments.take("retract") { "retract_fact" } else { "set_fact" },
    },
];

pub fn named(name: &str) -> Option<&'static Definition> {
    TOOLS.iter().find(|tool| tool.name == name)
}
