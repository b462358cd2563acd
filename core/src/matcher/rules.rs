//! What holds whatever the weights say: plain reports finish an item, and some matches never do.

use super::{
    ask::{Words, members},
    corpus::Spot,
    lexicon::actions_of,
    search::Search,
    signals::{Candidate, Origin},
    statements::Place,
};
use crate::vocabulary::actions::Sort;

/// How far text can settle a follow-up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    Open,
    Likely,
    Done,
}

/// The most that a candidate can give, and why it is no more.
pub(super) type Ceiling = (Grade, &'static str);

impl Search<'_> {
    /// Whether one statement reports the action with every word of the subject.
    pub(super) fn is_plain_report(&self, candidate: &Candidate) -> bool {
        let (ask, best) = (self.ask, &candidate.best);
        let named = if ask.verb != 0 && ask.lead.count_ones() > 2 && ask.lead & ask.verb != 0 {
            ask.lead
        } else {
            ask.main
        };
        let is_focused = best.length <= 4 * named.count_ones() as usize + 2;
        // Words that stand in every entry tell something only if the statement has no others.
        let is_telling = self.mass(named) > 0.7
            || (named.count_ones() > 2 && best.length <= named.count_ones() as usize + 1);
        named & !best.affirmed == 0
            && named.count_ones() > 1
            && self.reports(best)
            && is_focused
            && is_telling
    }

    pub(super) fn ceiling(&self, candidate: &Candidate, origin: &Origin) -> Option<Ceiling> {
        let veto = self.veto(candidate, origin).map(|why| (Grade::Open, why));
        veto.or_else(|| Some((Grade::Likely, self.doubt(candidate, origin)?)))
    }

    /// Why a candidate is no evidence at all.
    fn veto(&self, candidate: &Candidate, origin: &Origin) -> Option<&'static str> {
        let (ask, best) = (self.ask, &candidate.best);
        let (is_reported, nearby) = (self.reports(best), candidate.nearby());
        let ids = ask.ids & ask.lead;
        if origin.slot == Some(best.spot.slot as usize) && !self.is_plain_report(candidate) {
            Some("stands in the same record")
        } else if best.has_other_id
            && ids & !best.affirmed != 0
            && (ask.is_bare || ids & nearby == 0)
        {
            Some("names another number")
        } else if self.only_prepares(candidate) {
            Some("only prepares the work")
        } else if ask.is_terse && !is_reported && !self.is_named_in_title(candidate) {
            Some("does not report this action")
        } else if ask.is_terse && self.swaps_a_word(best.spot, nearby) {
            Some("is about something else")
        } else if nearby.count_ones() < ask.all().count_ones().min(2)
            || (ask.is_terse && self.cover(nearby, ask.lead) < 0.5)
        {
            Some("shares too little with it")
        } else if candidate.contradiction.is_some() && !is_reported {
            Some("is followed by text that calls it undone")
        } else {
            None
        }
    }

    /// Why a candidate cannot hide an item.
    fn doubt(&self, candidate: &Candidate, origin: &Origin) -> Option<&'static str> {
        let (ask, best) = (self.ask, &candidate.best);
        let is_reported = self.reports(best);
        let changes = actions_of(Sort::Change);
        let is_akin =
            ask.actions & changes != 0 && self.corpus.statement(best.spot).reported & changes != 0;
        let needs_its_verb = (ask.is_bare && !is_akin && !self.is_named_in_title(candidate))
            || (ask.actions & actions_of(Sort::Watch) != 0 && ask.parts.is_empty())
            || (ask.actions & actions_of(Sort::Deliver) != 0 && candidate.anywhere & ask.verb == 0);
        let least_of_part = if ask.is_bare { 0.6 } else { 0.2 };
        if candidate.contradiction.is_some() {
            Some("is followed by text that calls it undone")
        } else if !is_reported && (ask.is_terse || needs_its_verb) {
            Some("names the work without saying that it is done")
        } else if (ask.is_terse && (ask.lead & !candidate.nearby() != 0 || ask.words.len() < 2))
            || (ask.is_bare && self.swaps_a_word(best.spot, candidate.nearby()))
        {
            Some("does not name all of it")
        } else if !ask.is_terse
            && !self.is_plain_report(candidate)
            && (candidate.narrated.count_ones() < 2
                || self.cover(candidate.anywhere, ask.all()) < 0.25)
        {
            Some("shares words with it, and reports little of it")
        } else if ask.is_bare && ask.ids == 0 && self.is_other_ticket(best.spot, origin) {
            Some("is in an entry about another pull request or issue")
        } else if ask.parts.iter().any(|part| self.cover(candidate.anywhere, *part) < least_of_part)
        {
            Some("reports only a part of it")
        } else if origin
            .slot
            .is_some_and(|slot| self.corpus.timeline.is_tie(slot, best.spot.slot as usize))
        {
            Some("is in a file that may have been written first")
        } else {
            None
        }
    }

    /// A step such as "reply to the comments" takes its subject from its own entry's title.
    fn is_other_ticket(&self, spot: Spot, origin: &Origin) -> bool {
        let ticket = |slot: usize| self.corpus.readings[slot].ticket;
        origin
            .slot
            .and_then(ticket)
            .zip(ticket(spot.slot as usize))
            .is_some_and(|(own, other)| own != other)
    }

    /// Whether the statement plans, discusses or looks into what is to be done.
    fn only_prepares(&self, candidate: &Candidate) -> bool {
        let (ask, statement) = (self.ask, self.corpus.statement(candidate.best.spot));
        let (preparing, examining) = (actions_of(Sort::Prepare), actions_of(Sort::Examine));
        let does_nothing_else = statement.reported != 0 && statement.reported & !preparing == 0;
        statement.named & !self.ask.any_actions & preparing != 0
            && statement.reported & ask.actions == 0
            && (ask.is_bare || (does_nothing_else && ask.actions & !(preparing | examining) != 0))
    }

    /// Whether the title is the item's subject, with no verb to say what became of it.
    fn is_named_in_title(&self, candidate: &Candidate) -> bool {
        let statement = self.corpus.statement(candidate.best.spot);
        let subject = self.ask.lead & !self.ask.verb;
        statement.place == Place::Title
            && statement.reported == 0
            && self.cover(candidate.nearby(), subject) > 0.7
    }

    /// Whether the statement has another word where the ask has one that the record lacks:
    /// "the production keys" for "the staging keys".
    pub fn swaps_a_word(&self, spot: Spot, found: Words) -> bool {
        let ask = self.ask;
        let mentions =
            self.corpus.readings[spot.slot as usize].mentions_of(self.corpus.statement(spot));
        let missing = ask.lead & !ask.verb & !found;
        mentions.windows(2).any(|pair| {
            let (first, second) = (ask.find(pair[0].term), ask.find(pair[1].term));
            members(missing).any(|at| {
                (first << 1 == 1 << at && second == 0) || (second >> 1 == 1 << at && first == 0)
            })
        })
    }
}
