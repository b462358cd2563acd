//! A document with the age of each line, and with what its repository shows.

use super::{Finding, FindingKind, Fix, document::Document, suspects::Lead, verdicts::Verdicts};
use crate::{
    base::{Evidence, Excerpt, Problem, Result, limits, path},
    followup::judge::Opinion,
    journal::Timeline,
    query::Query,
    repository::{Baseline, Doubt, Fault, Subject, Survey},
    time::{Bound, Timestamp},
};

pub(crate) struct Held {
    pub document: Document,
    /// When each line was written, as `Document::line_dates` has it.
    pub dates: Vec<Option<Timestamp>>,
    /// Overrules those.
    since: Option<Bound>,
    pub baselines: Vec<Baseline>,
    pub survey: Option<Survey>,
}

impl Held {
    pub fn new(
        view: &Query,
        document: Document,
        since: Option<&Bound>,
        warnings: &mut Vec<Problem>,
    ) -> Result<Self> {
        let dates = document.line_dates(view, warnings)?;
        Ok(Self { document, dates, since: since.cloned(), baselines: Vec::new(), survey: None })
    }

    /// Holds it against its repository, with confirmed lines as new as their confirmations.
    pub fn survey(&mut self, view: &Query, verdicts: &Verdicts) -> Result<()> {
        let baseline = |(date, line): (&Option<Timestamp>, u32)| {
            let time = self.since.as_ref().map(|since| since.instant).or(*date);
            let mut verdicts = verdicts.on(&self.document, line);
            match verdicts
                .find(|verdict| verdict.opinion == Opinion::True && Some(verdict.time) >= time)
            {
                Some(verdict) => {
                    Baseline { time: Some(verdict.time), confirmed: Some(verdict.detail.clone()) }
                }
                None => Baseline { time, confirmed: None },
            }
        };
        self.baselines = self.dates.iter().zip(1..).map(baseline).collect();
        self.survey = view.inputs.survey(view, &self.subject())?;
        Ok(())
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject { path: &self.document.path, text: &self.document.text, baselines: &self.baselines }
    }

    /// From when entries count against a line.
    pub fn bound(&self, line: u32) -> Option<Bound> {
        let baseline =
            self.baselines.get(line as usize - 1).filter(|_| !self.document.is_foreign)?;
        let since = self.since.clone().filter(|_| baseline.confirmed.is_none());
        since.or(baseline.time.map(Bound::from))
    }

    /// The first slot after which everything is newer than some lines; the end if one's age is unknown.
    pub fn first_newer(&self, timeline: &Timeline, lines: impl Iterator<Item = u32>) -> usize {
        let first = |bound: Bound| {
            // An untimed entry of a line's own day may be older than the line.
            timeline.slots.partition_point(|slot| {
                bound.compare(&timeline.entries[slot.entry].partition, slot.start).is_lt()
            })
        };
        lines
            .map(|line| self.bound(line).map_or(timeline.slots.len(), first))
            .max()
            .unwrap_or(timeline.slots.len())
    }

    pub fn lines(&self) -> impl Iterator<Item = u32> {
        (1..)
            .zip(self.document.text.split('\n'))
            .filter(|(_, text)| !text.trim().is_empty())
            .map(|(line, _)| line)
    }

    /// A path of the repository as answers give it.
    fn own_path(&self, survey: &Survey, path: &str) -> String {
        let own = || path::clean(&path::join(&survey.top(&self.document.path), path));
        Some(if path.starts_with("commit:") { path.to_owned() } else { own() })
            .filter(|path| !path.is_empty())
            .unwrap_or(".".into())
    }

    /// Those of the repository, and the lines that a judge has called stale.
    pub fn findings(&self, view: &Query, verdicts: &Verdicts) -> Vec<Finding> {
        let day = |time: Timestamp| view.workspace.zone.day_of(time);
        let mut findings = Vec::new();
        if let Some(survey) = &self.survey {
            for Fault { line, kind, message, evidence, since, rename, .. } in &survey.faults {
                let own = |proof: &Evidence| Evidence {
                    path: self.own_path(survey, &proof.path),
                    ..proof.clone()
                };
                let finding = Finding {
                    fixable: rename.is_some(),
                    ..Finding::new(*kind, self.document.quote(*line), message.clone())
                };
                findings.push(finding.because(evidence.iter().map(own).collect(), since.map(day)));
            }
        }
        for line in self.lines() {
            let latest = verdicts
                .on(&self.document, line)
                .find(|verdict| verdict.opinion != Opinion::Unsure);
            if let Some(verdict) = latest.filter(|verdict| verdict.opinion == Opinion::Stale) {
                let message = format!(
                    "{} found it stale, by {}",
                    verdict.agent.as_deref().unwrap_or("a judge"),
                    verdict.detail
                );
                let finding =
                    Finding::new(FindingKind::JudgedStale, self.document.quote(line), message);
                findings.push(finding.because(Vec::new(), Some(day(verdict.time))));
            }
        }
        findings
    }

    pub fn leads(&self) -> Vec<Lead> {
        let Some(survey) = &self.survey else { return Vec::new() };
        let own = |excerpt: &Excerpt| Excerpt {
            path: self.own_path(survey, &excerpt.path),
            ..excerpt.clone()
        };
        let lead = |Doubt { line, odds, excerpts }: &Doubt| Lead {
            place: self.document.quote(*line),
            odds: *odds,
            excerpts: excerpts.iter().map(own).collect(),
        };
        survey.doubts.iter().map(lead).collect()
    }

    /// Puts each new path where its line has the old one, and changes no other byte.
    pub fn apply_renames(
        &mut self,
        view: &Query,
        is_wanted: impl Fn(&Finding) -> bool,
    ) -> Result<Vec<Fix>> {
        let (host, path, mut fixes) = (view.inputs.host()?, &self.document.path, Vec::new());
        let bytes = host.read(path, limits::ENTRY)?.unwrap_or_default();
        let mut lines: Vec<Vec<u8>> =
            bytes.split_inclusive(|byte| *byte == b'\n').map(<[u8]>::to_vec).collect();
        for fault in self.survey.iter().flat_map(|survey| &survey.faults) {
            let finding = Finding::new(fault.kind, self.document.quote(fault.line), String::new());
            let Some(((old, new), bytes)) =
                fault.rename.clone().zip(lines.get_mut(fault.line as usize - 1))
            else {
                continue;
            };
            let fixed =
                str::from_utf8(bytes).ok().and_then(|text| with_path_replaced(text, &old, &new));
            if let Some(fixed) = fixed.filter(|_| is_wanted(&finding)) {
                *bytes = fixed.into_bytes();
                fixes.push(Fix {
                    path: path.clone(),
                    line: fault.line,
                    key: "path".into(),
                    old,
                    new,
                });
            }
        }
        if !fixes.is_empty() {
            host.replace(path, &lines.concat())?;
        }
        // A link to a document that has just been fixed has changed with it.
        self.document.reread(&lines.concat());
        Ok(fixes)
    }
}

/// `None` if the path stands nowhere by itself, or the new one could be read as more than a path.
fn with_path_replaced(text: &str, old: &str, new: &str) -> Option<String> {
    let is_inner = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-' | '/' | '.');
    let (mut fixed, mut end) = (String::new(), 0);
    for (at, _) in text.match_indices(old) {
        let after = text[at + old.len()..].trim_start_matches('.');
        if !text[..at].ends_with(is_inner) && !after.starts_with(is_inner) {
            fixed.extend([&text[end..at], new]);
            end = at + old.len();
        }
    }
    (end > 0 && new.chars().all(is_inner)).then(|| fixed + &text[end..])
}
