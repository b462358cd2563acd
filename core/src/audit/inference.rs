//! Holding a document's claims against the entries that are newer than each of them.

use super::{
    Finding, FindingKind,
    changes::Changes,
    claims::{self, Claim, Stance},
    document::Document,
    status,
};
use crate::{
    host::parallel,
    journal::{Timeline, View},
    matcher::{Language, Lexicon, StatementAddress, StatementIndex},
    time::{Bound, Timestamp},
};

/// How many statements a finding quotes.
const MOST_EVIDENCE: usize = 3;

/// From when entries count against each line of a document.
pub(crate) struct Ages<'a> {
    /// Overrules the dates of the lines.
    pub since: Option<&'a Bound>,
    pub lines: &'a [Option<Timestamp>],
}

impl Ages<'_> {
    /// The first slot after which everything is newer than the lines; the end if their age is unknown.
    pub fn first_newer(&self, timeline: &Timeline, lines: impl Iterator<Item = u32>) -> usize {
        let written =
            || lines.filter_map(|line| *self.lines.get(line as usize - 1)?).max().map(Bound::from);
        let Some(bound) = self.since.cloned().or_else(written) else { return timeline.slots.len() };
        timeline.slots.partition_point(|slot| {
            let entry = &timeline.entries[slot.entry];
            // An untimed entry of a line's own day may be older than the line.
            bound.compare(&entry.partition, slot.start).is_lt()
        })
    }
}

pub(crate) fn findings(
    view: &View,
    timeline: &Timeline,
    documents: &[(&Document, Ages)],
) -> Vec<Finding> {
    let (host, language) = (view.workspace.host, Language::of(timeline));
    let mut lexicon = Lexicon::new(language);
    let mut claims: Vec<(&Document, StatementAddress, Claim)> = Vec::new();
    for (document, ages) in documents {
        for claim in claims::of(document, &view.workspace.config.sections, &mut lexicon) {
            let last = claim.line + claim.text.trim_end().matches('\n').count() as u32;
            let first = ages.first_newer(timeline, claim.line..last + 1);
            claims.extend((first < timeline.slots.len()).then_some((
                *document,
                StatementAddress::start_of(first),
                claim,
            )));
        }
    }
    if claims.is_empty() {
        return Vec::new();
    }
    let tasks = claims.iter().flat_map(|(_, _, claim)| claim.tasks());
    let index = StatementIndex::new(host, timeline, language, tasks);
    let finding =
        |document: &Document, kind, line, message: String, addresses: &[StatementAddress]| {
            let date = timeline.entry(addresses.first()?.slot as usize).date;
            // The latest is always quoted, so that it can end a dismissal.
            let mut quoted = addresses[..addresses.len().min(MOST_EVIDENCE - 1)].to_vec();
            quoted.extend(addresses.iter().max().filter(|latest| !quoted.contains(latest)));
            let evidence = quoted.into_iter().map(|address| index.evidence(address)).collect();
            Some(Finding::new(kind, document.quote(line), message).because(evidence, date))
        };

    let by_status = parallel::map(host, &claims, 64, |(document, from, claim)| {
        let newer = *from..StatementAddress::start_of(timeline.slots.len());
        let (kind, message, addresses) = match claim.stance {
            Stance::Open => (
                FindingKind::NowDone,
                "it is called open, and a newer entry reports it done",
                status::finishing(&index, claim, newer),
            ),
            Stance::Resolved => (
                FindingKind::Reopened,
                "it is called settled, and a newer entry overturns that",
                status::overturning(&index, claim, newer),
            ),
            Stance::Describes => return None,
        };
        finding(document, kind, claim.line, message.to_owned(), &addresses)
    });
    let mut findings: Vec<Finding> = by_status.into_iter().flatten().collect();

    let changes = Changes::of(&index, &mut lexicon);
    for (document, from, claim) in
        claims.iter().filter(|(_, _, claim)| claim.stance == Stance::Describes)
    {
        for (change, stale) in changes.outdating(claim, *from, &mut lexicon) {
            let offset = stale.as_ptr().addr() - claim.text.as_ptr().addr();
            let line = claim.line + claim.text[..offset].matches('\n').count() as u32;
            let message = match change.kind {
                FindingKind::Removed => format!("a newer entry says that `{stale}` was removed"),
                _ => format!("a newer entry says that `{stale}` became `{}`", change.new),
            };
            findings.extend(finding(document, change.kind, line, message, &[change.address]));
        }
    }
    findings
}
