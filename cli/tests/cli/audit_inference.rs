//! What `entry audit` infers from newer entries, and what it leaves alone.

use crate::sandbox::{Sandbox, column};

/// The kinds of the findings for a document, against one entry a day.
fn kinds(document: &str, entries: &[&str]) -> String {
    let project = Sandbox::with(&[("CLAUDE.md", &format!("# Project\n\n{document}\n"))]);
    for (day, text) in (10..).zip(entries) {
        let title = if text.starts_with("# ") { "" } else { "# Notes\n\n" };
        project.write(&format!("entries/2026/07/{day}/a.md"), format!("{title}{text}\n"));
    }
    column(&project.json(&["audit", "--since", "2026-07-01"])["findings"], "kind").join(" ")
}

#[track_caller]
fn expect(kind: &str, cases: &[(&str, &str)]) {
    let found = cases.iter().map(|(line, entry)| (kinds(line, &[entry]), line, entry));
    let wrong: Vec<String> =
        found.filter(|(found, ..)| found != kind).map(|case| format!("{case:?}")).collect();
    assert!(wrong.is_empty(), "not `{kind}`:\n{}", wrong.join("\n"));
}

const LAW: &str = "The programme has not yet derived the inverse-square law.";
const PORT: &str = "Postgres listens on 5432.";
const SECTOR: &str = "- Tensor sector: resolved";

#[test]
fn called_open_and_since_done() {
    expect(
        "now_done",
        &[
            (LAW, "Derived the inverse-square law from the lattice model."),
            (LAW, "We derive the inverse-square law."),
            (LAW, "# Inverse-square law derived\n\nIt follows from flux conservation."),
            ("Rate limiting is not implemented yet.", "Implemented rate limiting in the gateway."),
            ("- Tensor sector: unresolved", "Resolved the tensor sector."),
            ("| Piece | State |\n|-|-|\n| Dark mode | pending |", "Dark mode is done."),
            ("## TODO\n- Add CSV export", "Added CSV export."),
            (
                "- [ ] **B2.** Replace the old encoder in the pane module",
                "**B2:** the pane module has a new encoder.",
            ),
            (
                "Issue #17, the flaky upload test, is still open.",
                "Closed #17. The upload test was flaky over a race.",
            ),
            (
                "## Stage B\n- [ ] Move the shared types out of the emulator",
                "Stage B is complete. The shared types have their own module.",
            ),
            (
                "## Roadmap\n- Polish: mouse input, frame diffing, tab isolation",
                "# Frame diffing\n\nAdded diffing of cells to the renderer.",
            ),
            ("数据库迁移尚未完成。", "完成了数据库迁移。"),
        ],
    );
}

#[test]
fn called_resolved_and_since_overturned() {
    expect(
        "reopened",
        &[
            (SECTOR, "The tensor sector is falsified by the new data."),
            (SECTOR, "# Tensor sector falsified"),
            ("The login race is fixed.", "Reopened the login race: it still happens under load."),
            ("| Piece | State |\n|-|-|\n| CSV export | ✅ |", "CSV export no longer works."),
        ],
    );
    assert_eq!(
        kinds("The login race is fixed.", &["The login race is back.", "Fixed the login race."]),
        ""
    );
}

#[test]
fn changed_renamed_or_removed() {
    expect(
        "value_changed",
        &[
            (PORT, "Moved Postgres to port 6432."),
            (PORT, "Postgres now listens on 6432."),
            (
                "Connect to Postgres with the client on port 5432, as the admin user.",
                "Changed the Postgres port from 5432 to 6432.",
            ),
            ("The upload timeout is 30 seconds.", "Raised the upload timeout to 120 seconds."),
            ("We use Node 18.", "Upgraded Node to 20."),
            ("A failed upload is retried 3 times.", "Retries went from 3 to 5."),
        ],
    );
    expect(
        "renamed",
        &[
            ("Run `scripts/build.sh` first.", "Renamed `scripts/build.sh` to `scripts/make.sh`."),
            ("```sh\ngo run ./cmd/gateway\n```", "`cmd/gateway` was renamed to `cmd/server`."),
            ("Run `old_probe`.", "## Renamed\n- `old_gate` → `gate`, `old_probe` → `probe`"),
            ("Install with npm.", "Switched from npm to pnpm."),
            ("Call `old_probe`.", "Replaced `old_probe` with `probe`."),
            ("Billing is owned by Payments.", "Platform has taken over from Payments."),
        ],
    );
    expect(
        "removed",
        &[
            ("The codec is in `src/wire/`.", "Deleted `src/pty/` and `src/wire/`."),
            (
                "Run `cmd/smoke`.",
                "**Deleted** (58 files): `cmd/gateway` (the old one), `cmd/smoke`.",
            ),
            ("Call `load_config()` once.", "`load_config` was removed."),
        ],
    );
    assert_eq!(
        kinds(PORT, &["Moved Postgres to port 6432.", "Moved Postgres back to port 5432."]),
        ""
    );
}

#[test]
fn plans_denials_history_and_other_subjects_are_no_findings() {
    expect(
        "",
        &[
            (
                "- Open question: the origin of the mass gap",
                "The origin of the mass gap is still unresolved.",
            ),
            ("- Tensor sector: unresolved", "Reviewed the tensor sector."),
            (LAW, "We plan to derive the inverse-square law."),
            (LAW, "Tried to derive the inverse-square law."),
            (LAW, "## Next\n- Derive the inverse-square law"),
            (
                "The billing service has not yet moved to the new Postgres cluster.",
                "The search service moved to the new Postgres cluster.",
            ),
            (
                "- [ ] **B2.** Replace the old encoder in the pane module",
                "**B2:** booked the venue.",
            ),
            (
                "Issue #17, the flaky upload test, is still open.",
                "Closed #71. The upload test was flaky.",
            ),
            (SECTOR, "The tensor sector was not falsified."),
            (SECTOR, "The scalar sector is falsified."),
            (SECTOR, "The tensor sector holds, but the scalar model is falsified."),
            (SECTOR, "If the signal is real, the tensor sector would be falsified."),
            ("Call `load_config`.", "Replaced `load_config` to use `toml_edit`."),
            (PORT, "We should move Postgres to port 6432."),
            (PORT, "Planning to move Postgres to port 6432."),
            (PORT, "Moved Redis to port 6432."),
            (
                "Files get a `creation_time`.",
                "The preview is dropped, and `creation_time` is stamped.",
            ),
            ("The sync runs every 15 minutes.", "Moved the sync from 15 July to 1 August."),
            (PORT, "Moved the Postgres replica to port 6432."),
            (PORT, "Upgraded Postgres to 16."),
            (PORT, "Postgres now has 1200 tables."),
            ("Postgres listens on 6432.", "Moved Postgres from 5432 to 6432."),
            ("## History\nPostgres listens on 5432.", "Moved Postgres to port 6432."),
            ("On 2026-06-01 Postgres listens on 5432.", "Moved Postgres from 5432 to 6432."),
            ("The codec is in `src/wire/`.", "Removed the logging from `src/wire/`."),
            ("Call `load_config()` once.", "Removed `load_config` from the hot path."),
            ("Call `load_config()` once.", "Removed the `load_config` warning."),
            ("Call `load_config()` once.", "Data flows `load_config` → `serve_forever`."),
            ("Run `cmd/gateway2`.", "Deleted `cmd/gateway`."),
        ],
    );
}
