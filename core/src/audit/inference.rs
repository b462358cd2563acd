//! Holding a document's claims against the entries that are newer than each of them.

use super::{
    Finding, FindingKind,
    changes::Changes,
    claims::{self, Claim, Stance},
    document::Document,
    held::Held,
    status,
    suspects::Lead,
};
use crate::{
    base::{Arrange, text::fold},
    followup::Excerpts,
    host::parallel,
    journal::{Timeline, View},
    markdown::vocabulary::audit::STANDING,
    matcher::{Language, Lexicon, RecordStatements, StatementAddress, StatementIndex, TaskSearch},
};

/// How many statements a finding quotes.
const MOST_EVIDENCE: usize = 3;

/// How many passages are ranked for a line, and how many of them are shown.
const PASSAGES: usize = 12;
const SHOWN: usize = 4;
/// The relevance, in log-odds, under which a passage casts no doubt.
const LEAST_RELEVANCE: f32 = -3.0;

/// The later statements that bear most on a claim.
fn lead(
    index: &StatementIndex,
    document: &Document,
    from: StatementAddress,
    claim: &Claim,
) -> Option<Lead> {
    let slots = index.timeline.slots.len();
    let newer = from..StatementAddress::start_of(slots);
    let mut passages = TaskSearch::new(index, &claim.task, &(0..slots)).passages(
        std::slice::from_ref(&newer),
        None,
        PASSAGES,
    );
    passages.retain(|passage| {
        passage.relevance >= LEAST_RELEVANCE && passage.overlap.akin.count_ones() > 1
    });
    let (mut excerpts, folded) = (Excerpts::default(), fold(&claim.text));
    for address in passages.iter().take(SHOWN).map(|passage| passage.overlap.address) {
        let (entry, statement) =
            (index.timeline.entry(address.slot as usize), index.statement(address));
        excerpts.add(entry, statement.block as usize, statement.line, index.text(address), &folded);
    }
    let is_passing = claim.stance == Stance::Open || STANDING.is_in(&folded);
    let odds = passages.first()?.relevance / 2.0 - if is_passing { 2.0 } else { 3.5 };
    Some(Lead {
        place: document.quote(claim.line),
        odds: (odds * 100.0) as i32,
        excerpts: excerpts.taken,
    })
}

/// What the rules infer, and what they leave to a reader.
pub(crate) fn findings(
    view: &View,
    timeline: &Timeline,
    held: &[Held],
) -> (Vec<Finding>, Vec<Lead>) {
    if timeline.slots.is_empty() {
        return Default::default();
    }
    let (host, language) = (view.workspace.host, Language::of(timeline));
    let mut lexicon = Lexicon::new(language);
    let mut claims: Vec<(&Document, StatementAddress, Claim)> = Vec::new();
    for held @ Held { document, .. } in held {
        for claim in claims::of(document, &view.workspace.config.sections, &mut lexicon) {
            let last = claim.line + claim.text.trim_end().matches('\n').count() as u32;
            let first = held.first_newer(timeline, claim.line..last + 1);
            claims.extend((first < timeline.slots.len()).then_some((
                document,
                StatementAddress::start_of(first),
                claim,
            )));
        }
    }
    if claims.is_empty() {
        return Default::default();
    }
    let records = RecordStatements::of_all(host, timeline, language);
    let mut index = StatementIndex::new(timeline, language, &records);
    index.learn(&mut claims.iter().flat_map(|(_, _, claim)| claim.tasks()), 0);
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
    let leads = parallel::map(host, &claims, 64, |(document, from, claim)| {
        lead(&index, document, *from, claim)
    });
    let mut leads: Vec<Lead> = leads.into_iter().flatten().collect();
    leads.arrange_by(|a, b| {
        (&a.place.path, a.place.line, b.odds).cmp(&(&b.place.path, b.place.line, a.odds))
    });
    leads.dedup_by(|a, b| a.place == b.place);
    (findings, leads)
}
