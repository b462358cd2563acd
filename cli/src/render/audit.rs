//! Audit findings, as a compiler's diagnostics or as annotations for GitHub.

use entry_core::{
    Evidence, Finding,
    ops::{Audit, AuditedDocument},
    text::{plural, printable},
};

use super::{Page, Render, style};

/// An audit to be printed as GitHub Actions workflow commands.
#[derive(serde::Serialize)]
#[serde(transparent)]
pub struct Annotations(pub Audit);

fn place(path: &str, line: u32) -> String {
    format!("{path}:{line}")
}

fn diagnostic(page: &mut Page, finding: &Finding) {
    let level = if finding.certain { style::bad("error") } else { style::notice("warning") };
    page.gap();
    page.hanging(
        &format!("{level}[{}]: ", style::name(&finding.id)),
        &style::strong(&finding.message),
    );
    let age = finding.age.as_ref().map(|age| format!(" · written {age}")).unwrap_or_default();
    page.line(format!(
        "  --> {}{}",
        style::plain(place(&finding.path, finding.line)),
        style::dim(age)
    ));
    page.hanging("   | ", &style::plain(&finding.text));
    for Evidence { path, line, text } in &finding.evidence {
        page.line(format!("  ::: {}", style::plain(place(path, *line))));
        page.hanging("   | ", &style::dim(text));
    }
}

fn standing(document: &AuditedDocument) -> String {
    let AuditedDocument { path, newer_entries, .. } = document;
    let newer = match newer_entries {
        0 => "no entry is newer".to_owned(),
        1 => "1 entry is newer".to_owned(),
        count => format!("{count} entries are newer"),
    };
    let unmentioned = document.unmentioned.as_ref().map(|entry| {
        format!("; the latest that it never mentions is “{}” ({})", entry.title, entry.path)
    });
    format!("{path}: {newer}{}.", unmentioned.unwrap_or_default())
}

impl Render for Audit {
    fn render(&self, page: &mut Page) {
        page.warn_of(&self.warnings);
        page.commits(&self.commits);
        for fix in &self.fixed {
            let change = format!(
                "{}: `{}` is {}, was {}",
                place(&fix.path, fix.line),
                fix.key,
                fix.new,
                fix.old
            );
            page.confirm(format!("{} {}", style::good("Fixed"), style::plain(change)));
        }
        self.findings.iter().for_each(|finding| diagnostic(page, finding));
        page.omitted(self.omitted);
        page.gap();
        self.documents.iter().for_each(|document| page.line(style::dim(standing(document))));
        if self.documents.is_empty() {
            page.line(format!(
                "There is no document to audit. Name one with {}",
                page.command("audit FILE")
            ));
        } else if self.since.is_none()
            && self.findings.is_empty()
            && self.documents.iter().all(|document| document.newer_entries == 0)
        {
            page.line(format!(
                "To hold them against older entries too, try {}",
                page.command("audit --since 30d")
            ));
        }
        let mut total = plural(self.findings.len() + self.omitted, "finding");
        total.extend((self.dismissed > 0).then(|| format!(" · {} dismissed", self.dismissed)));
        page.line(style::dim(format!("{total} · as of {}", page.time(self.at))));
        if !self.findings.is_empty() {
            page.line(format!(
                "Correct each line, or hide a wrong finding with {}",
                page.command("audit --dismiss ID")
            ));
        }
    }

    fn is_negative(&self) -> bool {
        self.failed
    }
}

fn escaped(text: &str) -> String {
    printable(text).replace('%', "%25").replace('\n', "%0A")
}

impl Render for Annotations {
    fn render(&self, page: &mut Page) {
        page.warn_of(&self.0.warnings);
        for finding in &self.0.findings {
            let level = if finding.certain { "error" } else { "warning" };
            let file = escaped(&finding.path).replace(':', "%3A").replace(',', "%2C");
            let quotes = finding.evidence.iter().map(|evidence| {
                format!("\n{}: {}", place(&evidence.path, evidence.line), evidence.text)
            });
            let message =
                escaped(&quotes.fold(finding.message.clone(), |message, quote| message + &quote));
            page.data(&format!(
                "::{level} file={file},line={},title=entry audit {}::{message}\n",
                finding.line, finding.id
            ));
        }
    }

    fn is_negative(&self) -> bool {
        self.0.failed
    }
}
