//! `entry audit` on what a document spells as its code does.

use crate::audit_repository::{NONE, after};

#[test]
fn a_route_or_a_value_that_the_code_has_lost_is_found() {
    let document = "Post to `/api/analyze`.\n\nAsk `/api/health`.\n\nIt embeds with mini-embed-text.\n\nIt is read-only.\n";
    let then = "route('/api/analyze')\nroute('/api/health')\nembed('mini-embed-text')\nmode('read-only')\n";
    let now = "route('/api/jobs', analyze)\nroute('/api/health')\nembed('large')\n";
    assert_eq!(
        after(document, &[("app.py", then)], &[("app.py", now)]),
        ["1 name_gone", "5 name_gone"]
    );
    assert_eq!(after(document, &[("app.py", then)], &[("app.py", now), ("more.py", then)]), NONE);
}

#[test]
fn a_name_that_a_line_forbids_may_go() {
    let (then, now) = ([("app.js", "allow('unsafe-eval')\n")], [("app.js", "allow()\n")]);
    assert_eq!(
        after("No `unsafe-eval`.\n\nIt needs `unsafe-eval`.\n", &then, &now),
        ["3 name_gone"]
    );
}

#[test]
fn what_an_agent_was_allowed_to_run_is_no_code() {
    let then = [(".claude/settings.local.json", "[\"tsc --noEmit\"]\n"), ("app.ts", "a\n")];
    assert_eq!(after("Check with `tsc --noEmit`.\n", &then, &[(then[0].0, "")]), NONE);
}

#[test]
fn a_plain_name_is_looked_for_in_the_file_of_its_line() {
    let document = "- `store.go` has `Save()` and `Load()`\n- `store.go` keeps the load\n";
    let then = [("store.go", "Save()\nLoad()\n"), ("main.go", "Load()\n")];
    assert_eq!(after(document, &then, &[("store.go", "Save()\nOpen()\n")]), ["1 name_gone"]);
}

#[test]
fn a_route_may_be_put_together_or_be_a_file() {
    let (document, then) = ("Ask `/api/users`.\n", [("app.py", "route('/api/users')\n")]);
    assert_eq!(after(document, &then, &[("app.py", "prefix('/api')\nroute('/users')\n")]), NONE);
    assert_eq!(
        after(document, &then, &[("app.py", "a\n"), ("app/api/users/route.ts", "b\n")]),
        NONE
    );
    assert_eq!(after(document, &then, &[("app.py", "a\n")]), ["1 name_gone"]);
}

#[test]
fn a_setting_needs_no_equals_sign() {
    let (then, now) =
        ([("build.gradle", "versionCode 40\n")], [("build.gradle", "versionCode 41\n")]);
    assert_eq!(after("The versionCode is 40.\n", &then, &now), ["1 other_value"]);
}
