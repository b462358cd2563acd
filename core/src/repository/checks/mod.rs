//! The checks. Each looks at one line, and gives the faults that it can prove.

mod counts;
mod doubt;
mod lacking;
mod literals;
mod movement;
mod naming;
mod packages;
mod paths;
mod progress;
mod scripts;
mod subcommands;
mod symbols;
mod values;
mod weights;

use super::{
    Fault, Remedy, Survey,
    examination::{Examination, LINES_AT_A_TIME},
    page::{Zone, cues::RETIRED},
    state::Revision,
};
use crate::{
    base::{Evidence, FindingKind, SHORT_ID},
    host::parallel,
};

impl Examination<'_> {
    /// Whether a line speaks of the present, and not of what it knows to be gone.
    fn is_asserted(&self, at: usize) -> bool {
        let line = &self.lines[at];
        let introduction = line.parent.map(|parent| &self.lines[parent]).filter(|parent| {
            matches!(parent.zone, Zone::Heading(2..))
                || parent.text.trim_end_matches('*').ends_with(':')
        });
        !line.is_record
            && [line].into_iter().chain(introduction).all(|line| !RETIRED.is_in(&line.worded))
    }

    fn fault(&self, at: usize, kind: FindingKind, message: String) -> Fault {
        let (line, evidence, remedies) = (self.lines[at].number, Vec::new(), Vec::new());
        Fault { line, kind, message, evidence, since: None, rename: None, remedies }
    }
}

impl Fault {
    fn by(mut self, revision: Option<&Revision>) -> Self {
        if let Some(revision) = revision {
            self.message += &format!(" (commit {:.SHORT_ID$})", revision.commit.id);
            self.evidence.push(revision.cite());
            self.since = Some(revision.commit.committed);
        }
        self
    }

    fn quoting(mut self, evidence: Option<Evidence>) -> Self {
        self.evidence.extend(evidence);
        self
    }

    fn unless_in(mut self, path: &str, text: &str) -> Self {
        self.remedies.push(Remedy::Holds {
            path: path.to_owned(),
            text: text.to_owned(),
            times: 0,
        });
        self
    }
}

/// The faults in order, and how many things were looked up.
fn faults(examination: &Examination) -> (Vec<Fault>, usize) {
    let (packages, removals) = (packages::Declared::of(examination), examination.removals());
    let check = |&at: &usize| {
        // "There is no code yet" has the words of a line that knows what is gone.
        let unstarted = examination.begun_project(at);
        if unstarted.is_some() || !examination.is_asserted(at) {
            return (Vec::from_iter(unstarted), 0);
        }
        let terms = &examination.terms[at];
        let checked = examination.names[at].len()
            + examination.calls(at).len()
            + terms.iter().filter(|term| term.is_name() || packages.has(term.written)).count();
        // The numbers in a ticked item are those of its day.
        let is_report =
            ["[x]", "~~", "✅"].iter().any(|tick| examination.lines[at].text.contains(tick));
        let mut found = examination.missing_paths(at);
        found.extend(examination.missing_scripts(at));
        // These read a line as saying how things stand.
        let standing = || {
            (examination.changed_value(at))
                .or_else(|| examination.misstated_constant(at))
                .or_else(|| examination.changed_count(at))
                .or_else(|| examination.miscounted_folder(at))
                .or_else(|| examination.arrived_name(at))
                .or_else(|| examination.begun_item(at))
                .or_else(|| examination.closed_issue(at))
        };
        if found.is_empty() {
            found.extend(
                (packages.dropped(at))
                    .or_else(|| packages.other_version(at))
                    .or_else(|| examination.missing_symbol(at, &removals))
                    .or_else(|| (!is_report).then(standing).flatten())
                    .or_else(|| examination.no_longer_lacking(at))
                    .or_else(|| examination.passed_stage(at))
                    .or_else(|| examination.missing_subcommand(at))
                    .or_else(|| examination.missing_literal(at)),
            );
        }
        (found, checked)
    };
    let lines = Vec::from_iter(0..examination.lines.len());
    let found = parallel::map(examination.threads, &lines, LINES_AT_A_TIME, check);
    let checked = found.iter().map(|(_, checked)| checked).sum();
    let mut faults: Vec<Fault> = found.into_iter().flat_map(|(faults, _)| faults).collect();
    for remedy in faults.iter_mut().flat_map(|fault| &mut fault.remedies) {
        if let Remedy::Holds { path, text, times } = remedy {
            let content =
                examination.layout.files.get(path).and_then(|id| examination.texts.get(id));
            *times = content.map_or(0, |content| content.matches(&**text).count());
        }
    }
    (faults, checked)
}

impl Examination<'_> {
    pub(super) fn survey(&self) -> Survey {
        let (faults, checked) = faults(self);
        let written = (0..self.lines.len()).filter(|at| !self.lines[*at].folded.is_empty());
        let mut eras: Vec<usize> = written.map(|at| self.era_of[at]).collect();
        eras.sort_unstable();
        let middle = &self.eras[eras.get(eras.len() / 2).copied().unwrap_or(0)];
        Survey {
            place: self.place.clone(),
            commit: self.eras[0].commit.clone(),
            files: self.layout.files.len(),
            newer_commits: middle.later(&self.chronicle).count(),
            checked,
            gaps: self.gaps.clone(),
            doubts: doubt::doubts(self, &faults),
            faults,
        }
    }
}
