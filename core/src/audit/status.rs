//! Evidence that something called open is done, or that something called resolved is not.

use std::{ops::Range, sync::LazyLock};

use super::claims::{Claim, ClaimId};
use crate::{
    base::{Arrange, text::fold},
    markdown::vocabulary::{
        actions::Sort,
        audit::{OVERTURNED, UNREAL},
    },
    matcher::{
        Actions, Lexicon, Origin, Overlap, Prominence, Statement, StatementAddress, StatementIndex,
        Task, TaskSearch,
        lexicon::{actions_of, groups_of},
    },
};

/// How many records are read for an id, a phrase or a resolved claim.
const RECORDS: usize = 12;
/// The share of a task's words that a record must have before the task's id is believed.
const SAME_WORK: f64 = 0.35;

fn search<'c>(
    index: &'c StatementIndex,
    task: &'c Task,
    newer: &Range<StatementAddress>,
) -> TaskSearch<'c> {
    TaskSearch::new(index, task, &(newer.start.slot as usize..newer.end.slot as usize))
}

/// The statements that finish an open claim or a part of it, strongest first.
pub(super) fn finishing(
    index: &StatementIndex,
    claim: &Claim,
    newer: Range<StatementAddress>,
) -> Vec<StatementAddress> {
    let whole = search(index, &claim.task, &newer);
    let by_predicate = || {
        let addresses =
            claim.predicate.iter().flat_map(|task| by_words(&search(index, task, &newer), &newer));
        addresses
            .filter(|address| {
                !whole.swaps_a_word(*address, index.overlap(*address, &claim.task).affirmed)
            })
            .collect()
    };
    let by_id = |label: &Option<ClaimId>, is_own| {
        label.iter().flat_map(|label| by_label(&whole, label, is_own, &newer)).collect()
    };
    let by_part = || {
        claim.parts.iter().flat_map(|part| by_title(&search(index, part, &newer), &newer)).collect()
    };
    let ways: [&dyn Fn() -> Vec<StatementAddress>; 5] = [
        &|| by_id(&claim.label, true),
        &|| by_words(&whole, &newer),
        &by_predicate,
        &|| by_id(&claim.group, false),
        &by_part,
    ];
    ways.iter().map(|way| way()).find(|addresses| !addresses.is_empty()).unwrap_or_default()
}

/// Whether a statement reports more than talk, a review or a test.
fn settles(statement: &Statement, task: &Task) -> bool {
    static SETTLING: LazyLock<Actions> = LazyLock::new(|| {
        actions_of(Sort::Change) | actions_of(Sort::Deliver) | groups_of(&["derive", "decide"])
    });
    statement.is_finished || statement.reported & (*SETTLING | task.actions) != 0
}

fn only_prepares(statement: &Statement, search: &TaskSearch) -> bool {
    statement.named & !search.task.any_actions & actions_of(Sort::Prepare) != 0
}

/// What would finish it if it were a follow-up.
fn by_words(search: &TaskSearch, newer: &Range<StatementAddress>) -> Vec<StatementAddress> {
    let task = search.task;
    let mut weighed = search.weigh(std::slice::from_ref(newer), &Origin::default());
    weighed.arrange_by_key(|one| std::cmp::Reverse(one.score));
    weighed.retain(|one| {
        let (best, statement) =
            (&one.candidate.best, search.index.statement(one.candidate.best.address));
        // "We derive the law": the present tense of a paper reports as well as a past.
        let is_in_present = task.verb != 0
            && task.main.count_ones() > 2
            && task.main & !best.affirmed == 0
            && statement.reported == 0
            && statement.named & !search.task.any_actions == 0
            && best.length <= 3 * task.main.count_ones() as usize;
        one.candidate.contradiction.is_none()
            && ((one.is_done() && settles(statement, task)) || is_in_present)
    });
    weighed.iter().map(|one| one.candidate.best.address).collect()
}

/// Reports on its id. Ids are used again, so the record must have some of its words too.
fn by_label(
    whole: &TaskSearch,
    ClaimId { task: label, last }: &ClaimId,
    is_own: bool,
    newer: &Range<StatementAddress>,
) -> Vec<StatementAddress> {
    let index = whole.index;
    let others = label
        .words
        .iter()
        .fold(whole.task.all(), |others, word| others & !whole.task.find(word.term));
    let reports_it = |overlap: &&Overlap| {
        let statement = index.statement(overlap.address);
        let is_first = index.records[overlap.address.slot as usize].mentions_of(statement)[0].term
            == label.words[0].term;
        // "B2: ..." heads the account of that work.
        let is_account = is_own
            && is_first
            && (statement.prominence > Prominence::Body
                || index
                    .text(overlap.address)
                    .split(' ')
                    .next()
                    .is_some_and(|id| id.contains(':')));
        // `P1-H` and a file named `p1-plan.md` are not `P1`.
        let is_in_prose = || {
            index
                .text(overlap.address)
                .split([' ', '\n', '–', '/', '('])
                .any(|word| fold(word) == *last)
        };
        overlap.is_phrase(label)
            && is_in_prose()
            && !only_prepares(statement, whole)
            && (statement.is_finished || is_account || (is_own && settles(statement, whole.task)))
    };
    let is_same_work = |address: &StatementAddress| {
        others == 0 || whole.cover(whole.affirmed_in(address.slot), others) >= SAME_WORK
    };
    let records = search(index, label, newer).records_alike(newer.clone(), RECORDS);
    records
        .iter()
        .filter_map(|record| record.iter().find(reports_it))
        .map(|overlap| overlap.address)
        .filter(is_same_work)
        .collect()
}

/// Entries that have a part of a bundle for a title, heading or summary, and report work on it.
fn by_title(search: &TaskSearch, newer: &Range<StatementAddress>) -> Vec<StatementAddress> {
    let (index, task) = (search.index, search.task);
    let titled = |record: &Vec<Overlap>| {
        let mut named = record
            .iter()
            .filter(|overlap| overlap.is_phrase(task))
            .map(|overlap| (overlap.address, index.statement(overlap.address)));
        let is_worked_on = record.iter().any(|overlap| {
            search.cover(overlap.affirmed, task.all()) >= 0.5
                && settles(index.statement(overlap.address), task)
        });
        let title = named.find(|(_, statement)| {
            (matches!(statement.prominence, Prominence::Title | Prominence::Heading)
                || (statement.prominence == Prominence::Summary
                    && statement.reported & groups_of(&["add", "fix"]) != 0))
                && !only_prepares(statement, search)
        });
        title.filter(|_| is_worked_on).map(|(address, _)| address)
    };
    search.records_alike(newer.clone(), RECORDS).iter().filter_map(titled).collect()
}

/// The statements that overturn a resolved claim, unless a later one settles it again.
pub(super) fn overturning(
    index: &StatementIndex,
    claim: &Claim,
    newer: Range<StatementAddress>,
) -> Vec<StatementAddress> {
    let (task, search) = (&claim.task, search(index, &claim.task, &newer));
    let subject = task.lead & !task.verb;
    let is_about_it = |overlap: &Overlap| {
        let named = overlap.affirmed | overlap.denied;
        (subject.count_ones() > 1 || subject & task.ids != 0 || overlap.length <= 3)
            && task.ids & subject & !named == 0
            && search.cover(named, subject) > 0.8
    };
    let mut mentions: Vec<Overlap> =
        search.records_alike(newer, RECORDS).into_iter().flatten().filter(is_about_it).collect();
    mentions.retain(|overlap| index.statement(overlap.address).prominence != Prominence::Plan);
    let (mut addresses, mut lexicon, mut tokens) =
        (Vec::new(), Lexicon::new(index.language), Vec::new());
    for overlap in mentions {
        let (statement, text) = (index.statement(overlap.address), index.text(overlap.address));
        let mut overturns = |clause: &str| {
            let folded = fold(clause);
            if !OVERTURNED.is_in(&folded) || UNREAL.is_in(&folded.replace("no longer", "")) {
                return false;
            }
            // The clause is about the subject, or has none of its own, as in "sector: falsified".
            lexicon.read(clause, &mut tokens);
            let words = tokens.iter().filter(|token| token.is_content());
            words.clone().count() <= 1
                || search.cover(words.fold(0, |all, word| all | task.find(word.term)), subject)
                    > 0.8
        };
        if !text.contains('?')
            && text
                .split([',', ':', '—', '('])
                .flat_map(|part| part.split(" but "))
                .any(&mut overturns)
        {
            addresses.insert(0, overlap.address);
        } else if overlap.affirmed != 0
            && (statement.reported & groups_of(&["fix"]) != 0)
            && addresses
                .first()
                .is_some_and(|last: &StatementAddress| last.slot < overlap.address.slot)
        {
            addresses.clear();
        }
    }
    addresses
}
