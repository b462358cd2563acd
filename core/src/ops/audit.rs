//! Checking standing documents against the repository and the journal.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{dispatch::Grounds, review::Judged};
use crate::{
    audit::{
        self, Finding, Fix, Suspect, dismissal,
        held::Held,
        inference, pins, selection,
        standing::AuditedDocument,
        suspects,
        verdicts::{self, Given, LINES, Verdicts},
    },
    base::{Arrange, Code, Error, Evidence, Problem, Result, within_limit},
    followup::judge::{self, Matter, Opinion, Question},
    journal::{Checkout, Clocks, Timeline, View},
    query::{Inputs, Query},
    time::{self, Edge, Timestamp, When},
};

/// How many suspects are put to a judge at once, unless the caller says otherwise.
const ONE_PROMPT: usize = 25;

/// Find the lines of CLAUDE.md and other standing documents that are no longer true
#[derive(Debug, Clone, Default, Serialize, Deserialize, JsonSchema)]
#[cfg_attr(feature = "arguments", derive(clap::Args))]
#[serde(default, deny_unknown_fields)]
pub struct AuditRequest {
    /// Documents, or folders that have some (default: those in entry.toml, else all that agents load, and README.md)
    #[cfg_attr(feature = "arguments", arg(value_name = "FILE"))]
    pub files: Vec<String>,
    /// Hold every line against all from this time on, whatever its own date
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TIME"))]
    pub since: Option<When>,
    /// Fail on inferred findings too
    #[cfg_attr(feature = "arguments", arg(long))]
    pub strict: bool,
    /// Rewrite renamed paths and pinned values, and nothing else
    #[cfg_attr(feature = "arguments", arg(long))]
    pub fix: bool,
    /// Hide this finding until there is newer evidence
    #[cfg_attr(feature = "arguments", arg(long, value_name = "ID"))]
    pub dismiss: Vec<String>,
    /// Add the suspects: lines whose subject has changed, with what changed
    #[cfg_attr(feature = "arguments", arg(long))]
    pub review: bool,
    /// Record that these suspects are still true
    #[cfg_attr(feature = "arguments", arg(long, value_name = "ID", num_args = 1..))]
    pub confirm: Vec<String>,
    /// Give the prompt that a judge of the suspects would get
    #[cfg_attr(feature = "arguments", arg(long))]
    pub prompt: bool,
    /// Record a judge's reply to that: lines of `ID true`, `ID stale` or `ID unsure`
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TEXT", allow_hyphen_values = true))]
    pub reply: Option<String>,
    /// With a reply: as the question gave them
    #[cfg_attr(feature = "arguments", arg(long, value_name = "ITEM"))]
    pub asked: Vec<String>,
    /// With a reply: the judge's name
    #[cfg_attr(feature = "arguments", arg(long, value_name = "NAME"))]
    pub name: Option<String>,
    /// Why it is dismissed or confirmed
    #[cfg_attr(feature = "arguments", arg(long, value_name = "TEXT"))]
    pub note: Option<String>,
    /// The most findings to give, and the most suspects; 0 for all
    #[cfg_attr(feature = "arguments", arg(short = 'n', long))]
    pub limit: Option<usize>,
    #[cfg_attr(feature = "arguments", command(flatten))]
    #[serde(flatten)]
    pub clocks: Clocks,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Audit {
    pub at: Timestamp,
    pub known_at: Timestamp,
    /// From when entries counted against every line, if the request said.
    pub since: Option<Timestamp>,
    /// For an earlier `known_at`, the commit from which each journal was read.
    pub commits: Vec<Checkout>,
    /// The certain ones first, then by document and line.
    pub findings: Vec<Finding>,
    /// How many more the limit left out.
    pub omitted: usize,
    /// How many are hidden because someone dismissed them.
    pub dismissed: usize,
    /// Whether there is a certain finding, or with `strict` any.
    pub failed: bool,
    pub fixed: Vec<Fix>,
    /// With `review`, most suspicious first. Each document has their whole number.
    pub suspects: Vec<Suspect>,
    /// Set if a prompt was asked for and there is something to ask.
    pub question: Option<Question>,
    /// What has just been confirmed or judged.
    pub verdicts: Vec<Judged>,
    pub documents: Vec<AuditedDocument>,
    pub warnings: Vec<Problem>,
}

/// One pass over the documents.
struct Inspection {
    held: Vec<Held>,
    verdicts: Verdicts,
    timeline: Timeline,
    /// With the dismissed ones.
    findings: Vec<Finding>,
    suspects: Vec<Suspect>,
    /// Whether the age of some lines is unknown.
    is_blind: bool,
    warnings: Vec<Problem>,
}

impl AuditRequest {
    fn writes(&self) -> bool {
        self.fix || self.reply.is_some() || !self.dismiss.is_empty() || !self.confirm.is_empty()
    }

    /// The request without its writes.
    fn reading(&self) -> Self {
        let (dismiss, confirm) = Default::default();
        Self { fix: false, dismiss, confirm, reply: None, note: None, ..self.clone() }
    }

    pub(super) fn checking(&self) -> Option<Grounds<Self>> {
        let request = self.writes().then(|| self.reading())?;
        Some(Grounds { request, answer: Self::answer, is_binding: false, needs_remote: false })
    }

    fn hold(&self, view: &Query, warnings: &mut Vec<Problem>) -> Result<(Vec<Held>, bool)> {
        let since = self
            .since
            .as_ref()
            .map(|since| view.workspace.bound(since, Edge::Start))
            .transpose()?;
        let mut undated = Vec::new();
        let mut documents = selection::open(view, &self.files, warnings)?;
        let is_recording = self.prompt
            || self.reply.is_some()
            || !self.dismiss.is_empty()
            || !self.confirm.is_empty();
        if let Some(foreign) = documents.iter().find(|document| document.is_foreign && is_recording)
        {
            let message = format!(
                "{} belongs to another project, whose own ledger keeps what is said of it",
                foreign.path
            );
            return Err(Error::new(Code::Usage, message).hint("Run `entry -C FOLDER audit` there."));
        }
        if !self.fix {
            selection::drop_copies(&mut documents, |document| document, &self.files);
        }
        let documents = documents.into_iter();
        let held =
            documents.map(|document| Held::new(view, document, since.as_ref(), &mut undated));
        let held = held.collect::<Result<_>>()?;
        // `since` takes the place of the dates.
        undated.retain(|_| since.is_none());
        let is_blind = !undated.is_empty();
        warnings.append(&mut undated);
        Ok((held, is_blind))
    }

    /// With `fixed`, it first rewrites what it can.
    fn inspect(&self, view: &Query, mut fixed: Option<&mut Vec<Fix>>) -> Result<Inspection> {
        let (ledger, mut warnings) = (view.facts()?, Vec::new());
        let verdicts = Verdicts::of(view, ledger)?;
        // The dates are taken before any fix, which would make a file outside git look new.
        let (mut held, is_blind) = self.hold(view, &mut warnings)?;
        for held in &mut held {
            held.survey(view, &verdicts)?;
            if let Some(fixed) = &mut fixed {
                let mut wanted = held.findings(view, &verdicts);
                dismissal::remove_dismissed(ledger, &mut wanted)?;
                fixed.extend(held.apply_renames(view, |finding| {
                    wanted.iter().any(|other| other.id == finding.id)
                })?);
                if !held.document.is_foreign {
                    fixed.extend(pins::fix(view, ledger, &mut held.document)?);
                }
                held.survey(view, &verdicts)?;
            }
        }
        selection::drop_copies(&mut held, |held| &held.document, &self.files);
        let timeline = newer_entries(view, &held, &mut warnings);
        let (mut inferred, mut leads) = inference::findings(view, &timeline, &held);
        let mut findings = audit::exact(view, ledger, &held, usize::MAX)?;
        findings.extend(held.iter().flat_map(|held| held.findings(view, &verdicts)));
        findings.append(&mut inferred);
        let place =
            |finding: &Finding| held.iter().position(|held| held.document.path == finding.path);
        findings.arrange_by_key(|finding| {
            (!finding.certain, place(finding).unwrap_or(usize::MAX), finding.line)
        });
        findings.dedup_by(|a, b| !b.certain && (&a.path, a.line) == (&b.path, b.line));
        for finding in &mut findings {
            let date = place(finding).and_then(|at| held[at].dates.get(finding.line as usize - 1));
            finding.written = date.map(|date| date.unwrap_or(view.moment.known_at_or_now()));
            let written = finding.written.filter(|written| *written <= view.at());
            finding.age = written.map(|written| time::age(written, view.at(), view.workspace.zone));
        }
        leads.extend(held.iter().flat_map(Held::leads));
        let suspects = suspects::ranked(leads, &findings);
        Ok(Inspection { held, verdicts, timeline, findings, suspects, is_blind, warnings })
    }

    /// Records what the caller and the judge have said.
    fn record(&self, view: &Query, found: &Inspection) -> Result<Vec<Judged>> {
        let mut said: Vec<(&Suspect, Opinion)> = Vec::new();
        for prefix in &self.confirm {
            said.push((
                dismissal::meant(&found.suspects, |suspect| &suspect.id, (prefix, "suspect"))?[0],
                Opinion::True,
            ));
        }
        if let Some(reply) = &self.reply {
            let opinions = judge::opinions(&LINES, reply, &self.asked)?;
            // Someone may have edited a line, or committed more, while the judge was thinking.
            let asked = found.suspects.iter().filter(|suspect| {
                self.asked.contains(&judge::ticket(&suspect.id, &suspect.excerpts))
            });
            said.extend(
                asked.filter_map(|suspect| Some((suspect, *opinions.get(suspect.id.as_str())?))),
            );
        }
        if !self.dismiss.is_empty() {
            dismissal::dismiss(view, &found.findings, &self.dismiss, self.note.as_deref())?;
        }
        let given = |&(suspect, opinion): &(&Suspect, Opinion)| {
            let Suspect { id, path, line, text, excerpts } = suspect;
            let survey = found
                .held
                .iter()
                .find(|held| held.document.path == *path)
                .and_then(|held| held.survey.as_ref());
            let detail = match opinion {
                Opinion::True => survey.map(|survey| survey.commit.clone()).unwrap_or_default(),
                Opinion::Stale => {
                    excerpts.first().map(|one| format!("“{}”", one.text)).unwrap_or_default()
                }
                _ => judge::ticket(id, excerpts),
            };
            Given {
                place: Evidence { path: path.clone(), line: *line, text: text.clone() },
                opinion,
                detail,
            }
        };
        if !said.is_empty() {
            let judge = self
                .reply
                .as_ref()
                .map(|_| judge::agent(self.name.as_deref().unwrap_or("unnamed")));
            verdicts::record(
                view,
                &said.iter().map(given).collect::<Vec<_>>(),
                judge.as_deref(),
                self.note.as_deref(),
            )?;
        }
        let judged = |(suspect, verdict): (&Suspect, Opinion)| Judged {
            id: suspect.id.clone(),
            text: suspect.text.clone(),
            verdict,
        };
        Ok(said.into_iter().map(judged).collect())
    }

    pub(super) fn answer(&self, inputs: &dyn Inputs) -> Result<Audit> {
        if (self.writes() || self.prompt) && !self.clocks.is_present() {
            return Err(Error::new(
                Code::Usage,
                "--fix, --dismiss, --confirm and a judge change the present, and take no --at or --known-at",
            ));
        }
        if self.note.is_some() && self.dismiss.is_empty() && self.confirm.is_empty() {
            return Err(Error::new(
                Code::Usage,
                "--note gives a reason, and needs --dismiss or --confirm",
            ));
        }
        if self.prompt && self.writes() {
            return self.reading().answer(inputs);
        }
        let (mut view, mut fixed) = (Query::open(inputs, &self.clocks)?, Vec::new());
        let mut found = self.inspect(&view, self.fix.then_some(&mut fixed))?;
        let verdicts = self.record(&view, &found)?;
        if !verdicts.is_empty() || !self.dismiss.is_empty() {
            view = Query::current(inputs)?;
            found = self.inspect(&view, None)?;
        }
        let Inspection { held, timeline, mut findings, mut suspects, .. } = found;
        let dismissed = dismissal::remove_dismissed(view.facts()?, &mut findings)?;
        let documents = held
            .iter()
            .map(|held| AuditedDocument::of(&view, held, &timeline, (&findings, &suspects)))
            .collect();
        let failed = self.strict && found.is_blind
            || findings.iter().any(|finding| finding.certain || self.strict);
        let omitted = findings.drain(within_limit(findings.len(), self.limit)..).count();
        suspects.retain(|suspect| {
            if self.prompt { !found.verdicts.was_unsure(suspect) } else { self.review }
        });
        suspects.truncate(within_limit(
            suspects.len(),
            self.limit.or(self.prompt.then_some(ONE_PROMPT)),
        ));
        let matters: Vec<Matter> =
            suspects.iter().filter(|_| self.prompt).map(Matter::from).collect();
        Ok(Audit {
            at: view.at(),
            known_at: view.moment.known_at_or_now(),
            since: self
                .since
                .as_ref()
                .map(|since| view.workspace.instant(since, Edge::Start))
                .transpose()?,
            commits: view.commits()?,
            question: (!matters.is_empty()).then(|| Question::about(&LINES, &matters)),
            omitted,
            findings,
            dismissed,
            failed,
            fixed,
            suspects,
            verdicts,
            documents,
            warnings: found.warnings,
        })
    }
}

/// A document that lies in the journal is no evidence against itself.
fn newer_entries(view: &View, held: &[Held], warnings: &mut Vec<Problem>) -> Timeline {
    let bounds = held.iter().flat_map(|held| held.lines().filter_map(|line| held.bound(line)));
    let Some(since) = bounds.min_by_key(|bound| bound.instant) else { return Timeline::default() };
    let partitions = view.partitions_between(Some(&since), &view.moment.at);
    let mut sources = view.sources(&partitions);
    sources.retain(|source| held.iter().all(|held| held.document.path != source.path));
    let loaded = view.load(&sources);
    warnings.extend(view.warnings(&partitions, loaded.warnings));
    Timeline::new(view, loaded.entries)
}
