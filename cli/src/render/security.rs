//! Trust and redaction.

use entry_core::{
    ops::{Place, Redacted, Trusted},
    text::plural,
};

use super::{Page, Render, style};

/// How many places or commits are listed.
const MOST: usize = 10;

impl Render for Trusted {
    fn render(&self, page: &mut Page) {
        if self.revoked {
            page.confirm("This project may no longer use anything outside it.");
        } else if self.paths.is_empty() && self.remotes.is_empty() {
            page.confirm("This project names nothing outside it that is not trusted already.");
        }
        for address in &self.remotes {
            page.confirm(style::plain(format!(
                "This project may now exchange marks with {address}"
            )));
        }
        for path in &self.paths {
            page.confirm(style::plain(format!("This project may now read and write {path}")));
        }
    }
}

fn list(page: &mut Page, heading: &str, rows: Vec<String>) {
    if !rows.is_empty() {
        page.gap();
        page.line(style::strong(heading));
    }
    rows.iter().take(MOST).for_each(|row| page.line(format!("  {}", style::plain(row))));
    if rows.len() > MOST {
        page.line(style::dim(format!("  and {} more; --json lists all", rows.len() - MOST)));
    }
}

impl Render for Redacted {
    fn render(&self, page: &mut Page) {
        if self.places.is_empty() && self.elsewhere.is_empty() && self.commits.is_empty() {
            return page.line("Found nothing to redact.");
        }
        let rows = |places: &[Place]| {
            places.iter().map(|Place { path, line }| format!("{path}:{line}")).collect()
        };
        list(
            page,
            &format!("Redacted in {}", plural(self.places.len(), "place")),
            rows(&self.places),
        );
        list(page, "Yours to edit or rename, since it is also in", rows(&self.elsewhere));
        let commits = self.commits.iter().map(|commit| format!("{commit:.10}")).collect();
        list(page, &format!("Still in {}", plural(self.commits.len(), "commit")), commits);
        page.gap();
        if !self.records.is_empty() {
            page.line("If the journal is in git, add all of it anew and commit, so that every clone keeps it out of its answers.");
        }
        page.line(style::notice(
            "If it is a credential, rotate it: whoever has seen it, or has a clone, still has it.",
        ));
    }
}
