//! Evidence that something called open is done, or that something called resolved is not.

use std::{ops::Range, sync::LazyLock};

use super::claims::{Claim, Label};
use crate::{
    few,
    matcher::{
        Origin,
        ask::Ask,
        corpus::{Corpus, Overlap, Spot},
        lexicon::{Actions, Lexicon, actions_of, groups_of},
        search::Search,
        statements::{Place, Statement},
    },
    text::fold,
    vocabulary::{
        actions::Sort,
        audit::{OVERTURNED, UNREAL},
    },
};

/// How many records are read for an id, a phrase or a resolved claim.
const RECORDS: usize = 12;
/// The share of a task's words that a record must have before the task's id is believed.
const SAME_WORK: f64 = 0.35;

fn search<'c>(corpus: &'c Corpus, ask: &'c Ask, newer: &Range<Spot>) -> Search<'c> {
    Search::new(corpus, ask, &(newer.start.slot as usize..newer.end.slot as usize))
}

/// The statements that finish an open claim or a part of it, strongest first.
pub(super) fn finishing(corpus: &Corpus, claim: &Claim, newer: Range<Spot>) -> Vec<Spot> {
    let whole = search(corpus, &claim.ask, &newer);
    let by_predicate = || {
        let spots =
            claim.predicate.iter().flat_map(|ask| by_words(&search(corpus, ask, &newer), &newer));
        spots
            .filter(|spot| !whole.swaps_a_word(*spot, corpus.overlap(*spot, &claim.ask).affirmed))
            .collect()
    };
    let by_id = |label: &Option<Label>, is_own| {
        label.iter().flat_map(|label| by_label(&whole, label, is_own, &newer)).collect()
    };
    let by_part = || {
        claim
            .parts
            .iter()
            .flat_map(|part| by_title(&search(corpus, part, &newer), &newer))
            .collect()
    };
    let ways: [&dyn Fn() -> Vec<Spot>; 5] = [
        &|| by_id(&claim.label, true),
        &|| by_words(&whole, &newer),
        &by_predicate,
        &|| by_id(&claim.group, false),
        &by_part,
    ];
    ways.iter().map(|way| way()).find(|spots| !spots.is_empty()).unwrap_or_default()
}

/// Whether a statement reports more than talk, a review or a test.
fn settles(statement: &Statement, ask: &Ask) -> bool {
    static SETTLING: LazyLock<Actions> = LazyLock::new(|| {
        actions_of(Sort::Change) | actions_of(Sort::Deliver) | groups_of(&["derive", "decide"])
    });
    statement.is_finished || statement.reported & (*SETTLING | ask.actions) != 0
}

fn only_prepares(statement: &Statement, search: &Search) -> bool {
    statement.named & !search.ask.any_actions & actions_of(Sort::Prepare) != 0
}

/// What would finish it if it were a follow-up.
fn by_words(search: &Search, newer: &Range<Spot>) -> Vec<Spot> {
    let ask = search.ask;
    let mut weighed = search.weigh(&search.records(newer.clone(), None), &Origin::ELSEWHERE);
    few::sort_by_key(&mut weighed, |one| std::cmp::Reverse(one.score));
    weighed.retain(|one| {
        let (best, statement) =
            (&one.candidate.best, search.corpus.statement(one.candidate.best.spot));
        // "We derive the law": the present tense of a paper reports as well as a past.
        let is_in_present = ask.verb != 0
            && ask.main.count_ones() > 2
            && ask.main & !best.affirmed == 0
            && statement.reported == 0
            && statement.named & !search.ask.any_actions == 0
            && best.length <= 3 * ask.main.count_ones() as usize;
        one.candidate.contradiction.is_none()
            && ((one.is_done() && settles(statement, ask)) || is_in_present)
    });
    weighed.iter().map(|one| one.candidate.best.spot).collect()
}

/// Reports on its id. Ids are used again, so the record must have some of its words too.
fn by_label(
    whole: &Search,
    Label { ask: label, last }: &Label,
    is_own: bool,
    newer: &Range<Spot>,
) -> Vec<Spot> {
    let corpus = whole.corpus;
    let others = label
        .words
        .iter()
        .fold(whole.ask.all(), |others, word| others & !whole.ask.find(word.term));
    let reports_it = |overlap: &&Overlap| {
        let statement = corpus.statement(overlap.spot);
        let is_first = corpus.readings[overlap.spot.slot as usize].mentions_of(statement)[0].term
            == label.words[0].term;
        // "B2: ..." heads the account of that work.
        let is_account = is_own
            && is_first
            && (statement.place > Place::Body
                || corpus.text(overlap.spot).split(' ').next().is_some_and(|id| id.contains(':')));
        // `P1-H` and a file named `p1-plan.md` are not `P1`.
        let is_in_prose = || {
            corpus
                .text(overlap.spot)
                .split([' ', '\n', '–', '/', '('])
                .any(|word| fold(word) == *last)
        };
        overlap.is_phrase(label)
            && is_in_prose()
            && !only_prepares(statement, whole)
            && (statement.is_finished || is_account || (is_own && settles(statement, whole.ask)))
    };
    let is_same_work =
        |spot: &Spot| others == 0 || whole.cover(whole.affirmed_in(spot.slot), others) >= SAME_WORK;
    let records = search(corpus, label, newer).records_alike(newer.clone(), RECORDS);
    records
        .iter()
        .filter_map(|record| record.iter().find(reports_it))
        .map(|overlap| overlap.spot)
        .filter(is_same_work)
        .collect()
}

/// Entries that have a part of a bundle for a title, heading or summary, and report work on it.
fn by_title(search: &Search, newer: &Range<Spot>) -> Vec<Spot> {
    let (corpus, ask) = (search.corpus, search.ask);
    let titled = |record: &Vec<Overlap>| {
        let mut named = record
            .iter()
            .filter(|overlap| overlap.is_phrase(ask))
            .map(|overlap| (overlap.spot, corpus.statement(overlap.spot)));
        let is_worked_on = record.iter().any(|overlap| {
            search.cover(overlap.affirmed, ask.all()) >= 0.5
                && settles(corpus.statement(overlap.spot), ask)
        });
        let title = named.find(|(_, statement)| {
            (matches!(statement.place, Place::Title | Place::Heading)
                || (statement.place == Place::Summary
                    && statement.reported & groups_of(&["add", "fix"]) != 0))
                && !only_prepares(statement, search)
        });
        title.filter(|_| is_worked_on).map(|(spot, _)| spot)
    };
    search.records_alike(newer.clone(), RECORDS).iter().filter_map(titled).collect()
}

/// The statements that overturn a resolved claim, unless a later one settles it again.
pub(super) fn overturning(corpus: &Corpus, claim: &Claim, newer: Range<Spot>) -> Vec<Spot> {
    let (ask, search) = (&claim.ask, search(corpus, &claim.ask, &newer));
    let subject = ask.lead & !ask.verb;
    let is_about_it = |overlap: &Overlap| {
        let named = overlap.affirmed | overlap.denied;
        (subject.count_ones() > 1 || subject & ask.ids != 0 || overlap.length <= 3)
            && ask.ids & subject & !named == 0
            && search.cover(named, subject) > 0.8
    };
    let mut mentions: Vec<Overlap> =
        search.records_alike(newer, RECORDS).into_iter().flatten().filter(is_about_it).collect();
    mentions.retain(|overlap| corpus.statement(overlap.spot).place != Place::Plan);
    let (mut spots, mut lexicon, mut tokens) = (Vec::new(), Lexicon::default(), Vec::new());
    for overlap in mentions {
        let (statement, text) = (corpus.statement(overlap.spot), corpus.text(overlap.spot));
        let mut overturns = |clause: &str| {
            let folded = fold(clause);
            if !OVERTURNED.is_in(&folded) || UNREAL.is_in(&folded.replace("no longer", "")) {
                return false;
            }
            // The clause is about the subject, or has none of its own, as in "sector: falsified".
            lexicon.read(clause, &mut tokens);
            let words = tokens.iter().filter(|token| token.is_content());
            words.clone().count() <= 1
                || search.cover(words.fold(0, |all, word| all | ask.find(word.term)), subject) > 0.8
        };
        if !text.contains('?')
            && text
                .split([',', ':', '—', '('])
                .flat_map(|part| part.split(" but "))
                .any(&mut overturns)
        {
            spots.insert(0, overlap.spot);
        } else if overlap.affirmed != 0
            && (statement.reported & groups_of(&["fix"]) != 0)
            && spots.first().is_some_and(|last: &Spot| last.slot < overlap.spot.slot)
        {
            spots.clear();
        }
    }
    spots
}
