//! Audit findings, as a compiler's diagnostics or as annotations for GitHub.

use entry_core::{
    AuditedDocument, Evidence, Finding,
    ops::Audit,
    path,
    text::{plural, printable, shorten},
};

use super::{
    Page, Render,
    followups::{excerpts, place, readable},
    pad, review, style, widest,
};

const LONGEST_LINE: usize = 240;

/// An audit to be printed as GitHub Actions workflow commands.
#[derive(serde::Serialize)]
#[serde(transparent)]
pub struct Annotations {
    pub audit: Audit,
    /// The path of the project in its repository, from whose top GitHub counts.
    #[serde(skip)]
    pub project: String,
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
    page.hanging("   | ", &style::plain(shorten(&finding.text, LONGEST_LINE)));
    for Evidence { path, line, text } in &finding.evidence {
        page.line(format!("  ::: {}", style::plain(place(path, *line))));
        page.hanging("   | ", &style::dim(text));
    }
}

/// What a document was held against.
fn grounds(document: &AuditedDocument) -> String {
    let repository = document.repository.as_ref().map_or("no repository".to_owned(), |found| {
        let gaps: String = found.gaps.iter().map(|gap| format!(" ({gap})")).collect();
        format!(
            "{}, {}{gaps}",
            plural(found.files, "file"),
            plural(found.newer_commits, "later commit")
        )
    });
    match document.entries {
        0 => repository,
        count => format!("{repository}, {}", plural(count, "later entry")),
    }
}

fn standing(page: &mut Page, document: &AuditedDocument) {
    let AuditedDocument { path, lines, repository, .. } = document;
    let written = document
        .mostly_written
        .map(|time| format!(", mostly written by {}", page.zone().day_of(time)));
    let checked = match repository {
        None if document.entries == 0 => {
            "Nothing was there to check it against: no commit, and no later entry.".to_owned()
        }
        None => format!(
            "Checked against {}; it is in no repository.",
            plural(document.entries, "later entry")
        ),
        Some(found) => format!(
            "Checked against {}, with {} looked up.",
            grounds(document),
            plural(found.checked, "name")
        ),
    };
    page.hanging(
        "",
        &style::dim(format!(
            "{path}: {}{}. {checked}",
            plural(*lines, "line"),
            written.unwrap_or_default()
        )),
    );
    if let Some(entry) = &document.unmentioned {
        page.hanging(
            "",
            &style::dim(format!(
                "The latest entry that it never mentions is “{}” ({}).",
                entry.title, entry.path
            )),
        );
    }
}

/// Stalest first.
fn table(page: &mut Page, documents: &[AuditedDocument]) {
    let mut documents: Vec<&AuditedDocument> = documents.iter().collect();
    documents.sort_by_key(|document| {
        (std::cmp::Reverse((document.findings, document.suspects)), document.mostly_written)
    });
    let width = widest(documents.iter().map(|document| document.path.as_str()).chain(["Document"]));
    page.line(style::dim(format!(
        "{}  Findings  Suspects  Lines  Written     Checked against",
        pad("Document", width)
    )));
    for document @ AuditedDocument { path, findings, suspects, lines, .. } in documents {
        let written = document
            .mostly_written
            .map(|time| page.zone().day_of(time).to_string())
            .unwrap_or_default();
        let row = format!(
            "{}  {findings:>8}  {suspects:>8}  {lines:>5}  {written:10}  {}",
            pad(path, width),
            grounds(document)
        );
        page.line(style::plain(row));
    }
}

impl Render for Audit {
    fn render(&self, page: &mut Page) {
        page.warn_of(&self.warnings);
        if let Some(question) = &self.question {
            return page.data(&question.prompt);
        }
        page.commits(&self.commits);
        review::verdicts(page, &self.verdicts);
        for fix in &self.fixed {
            let change = format!(
                "{}: {} is {}, was {}",
                place(&fix.path, fix.line),
                if fix.key == "path" { "the path".to_owned() } else { format!("`{}`", fix.key) },
                fix.new,
                fix.old
            );
            page.confirm(format!("{} {}", style::good("Fixed"), style::plain(change)));
        }
        self.findings.iter().for_each(|finding| diagnostic(page, finding));
        page.omitted(self.omitted);
        for suspect in &self.suspects {
            page.gap();
            let lead = format!("{}[{}]: ", style::notice("suspect"), style::name(&suspect.id));
            page.line(lead + &style::plain(place(&suspect.path, suspect.line)));
            page.hanging("   | ", &style::plain(readable(&suspect.text, 2 * LONGEST_LINE)));
            excerpts(page, &suspect.excerpts);
        }
        let suspects: usize = self.documents.iter().map(|document| document.suspects).sum();
        page.omitted(if self.suspects.is_empty() { 0 } else { suspects - self.suspects.len() });
        page.gap();
        match &self.documents[..] {
            [] => page.line(format!(
                "There is no document to audit. Name one with {}",
                page.command("audit FILE")
            )),
            [document] => standing(page, document),
            documents => table(page, documents),
        }
        let mut total = format!(
            "{} · {}",
            plural(self.findings.len() + self.omitted, "finding"),
            plural(suspects, "suspect")
        );
        total.extend((self.dismissed > 0).then(|| format!(" · {} dismissed", self.dismissed)));
        page.line(style::dim(format!("{total} · as of {}", page.time(self.at))));
        let is_unread =
            |document: &AuditedDocument| document.entries == 0 && document.repository.is_none();
        let advice = [
            (
                !self.findings.is_empty(),
                "Correct each line, or hide a wrong finding with",
                "--dismiss ID",
            ),
            (self.findings.iter().any(|finding| finding.fixable), "To apply the renames:", "--fix"),
            (
                self.suspects.is_empty() && suspects > 0,
                "To see the suspects, with what has changed:",
                "--review",
            ),
            (
                !self.suspects.is_empty(),
                "Correct each suspect, or record that it holds with",
                "--confirm ID...",
            ),
            (
                self.since.is_none() && self.documents.iter().any(is_unread),
                "To hold them against older entries too, try",
                "--since 30d",
            ),
        ];
        for (_, advice, option) in advice.into_iter().filter(|(is_apt, ..)| *is_apt) {
            page.line(format!("{advice} {}", page.command(&format!("audit {option}"))));
        }
    }

    fn is_negative(&self) -> bool {
        self.failed && self.question.is_none()
    }
}

fn escaped(text: &str) -> String {
    printable(text).replace('%', "%25").replace('\n', "%0A")
}

impl Render for Annotations {
    fn render(&self, page: &mut Page) {
        page.warn_of(&self.audit.warnings);
        for finding in &self.audit.findings {
            let level = if finding.certain { "error" } else { "warning" };
            let document =
                self.audit.documents.iter().find(|document| document.path == finding.path);
            let place_in_repository =
                document.and_then(|document| Some(document.repository.as_ref()?.place.clone()));
            let file = place_in_repository
                .unwrap_or_else(|| path::clean(&path::join(&self.project, &finding.path)));
            let file = escaped(&file).replace(':', "%3A").replace(',', "%2C");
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
        self.audit.failed
    }
}
