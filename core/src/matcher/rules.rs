//! What holds whatever the weights say: plain reports finish an item, and some matches never do.

use super::{
    contrast,
    index::StatementAddress,
    lexicon::actions_of,
    search::TaskSearch,
    signals::{Candidate, Origin},
    statements::Prominence,
    task::{Words, members},
};
use crate::markdown::vocabulary::actions::Sort;

/// How far text can settle a follow-up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Grade {
    Open,
    Likely,
    Done,
}

/// The most that a candidate can give, and why it is no more.
pub(crate) type Ceiling = (Grade, &'static str);

impl TaskSearch<'_> {
    /// Whether one statement reports the action with every word of the subject.
    pub(super) fn is_plain_report(&self, candidate: &Candidate) -> bool {
        let (task, best) = (self.task, &candidate.best);
        let named = if task.verb != 0 && task.lead.count_ones() > 2 && task.lead & task.verb != 0 {
            task.lead
        } else {
            task.main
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

    pub(super) fn names_subject(&self, candidate: &Candidate) -> bool {
        let subject = self.task.lead & !self.task.verb;
        self.task.is_bare && subject != 0 && subject & !candidate.best.affirmed == 0
    }

    pub(super) fn ceiling(
        &self,
        candidate: &Candidate,
        origin: &Origin,
        is_plain: bool,
    ) -> Option<Ceiling> {
        let (address, task) = (candidate.best.address, self.task);
        let is_adding = origin.adding.contains(&(address.slot as usize));
        if is_adding && (!is_plain || self.index.statement(address).is_order) {
            return Some((Grade::Open, "is in the commit that wrote it down"));
        }
        // Only a short order is plain enough to say that a line is about something else.
        let grade = if task.is_bare && task.is_order { Grade::Open } else { Grade::Likely };
        let veto = self.veto(candidate).map(|why| (grade, why));
        let doubt =
            || self.doubt(candidate, origin, is_plain).or_else(|| contrast::between(self, address));
        veto.or_else(|| Some((Grade::Likely, doubt()?)))
    }

    /// Why a candidate is about something else.
    fn veto(&self, candidate: &Candidate) -> Option<&'static str> {
        let (task, best) = (self.task, &candidate.best);
        let (is_reported, nearby) = (self.reports(best), candidate.nearby());
        let ids = task.ids & task.lead;
        if best.has_other_id && ids & !best.affirmed != 0 && (task.is_bare || ids & nearby == 0) {
            Some("names another number")
        } else if self.only_prepares(candidate) {
            Some("only prepares the work")
        } else if task.is_terse && !is_reported && !self.is_named_in_title(candidate) {
            Some("does not report this action")
        } else if task.is_terse && self.swaps_a_word(best.address, nearby) {
            Some("is about something else")
        } else if nearby.count_ones() < task.all().count_ones().min(2)
            || (task.is_terse && self.cover(nearby, task.lead) < 0.5)
        {
            Some("shares too little with it")
        } else if candidate.contradiction.is_some() && !is_reported {
            Some("is followed by text that calls it undone")
        } else {
            None
        }
    }

    /// Why a candidate cannot hide an item.
    fn doubt(
        &self,
        candidate: &Candidate,
        origin: &Origin,
        is_plain: bool,
    ) -> Option<&'static str> {
        let (task, best) = (self.task, &candidate.best);
        let is_reported = self.reports(best);
        let changes = actions_of(Sort::Change);
        let is_akin = task.actions & changes != 0
            && self.index.statement(best.address).reported & changes != 0;
        let needs_its_verb = (task.is_bare && !is_akin && !self.is_named_in_title(candidate))
            || (task.actions & actions_of(Sort::Watch) != 0 && task.parts.is_empty())
            || (task.actions & actions_of(Sort::Deliver) != 0
                && candidate.anywhere & task.verb == 0);
        let least_of_part = if task.is_bare { 0.6 } else { 0.2 };
        if candidate.contradiction.is_some() {
            Some("is followed by text that calls it undone")
        } else if origin.slot() == Some(best.address.slot as usize)
            && !is_plain
            && !self.index.statement(best.address).is_finished
        {
            Some("stands in the same entry")
        } else if !is_reported && (task.is_terse || needs_its_verb) {
            Some("names the work without saying that it is done")
        } else if (task.is_terse && (task.lead & !candidate.nearby() != 0 || task.words.len() < 2))
            || (task.is_bare && self.swaps_a_word(best.address, candidate.nearby()))
        {
            Some("does not name all of it")
        } else if !task.is_terse
            && !is_plain
            && (candidate.narrated.count_ones() < 2
                || self.cover(candidate.anywhere, task.all()) < 0.25)
        {
            Some("shares words with it, and reports little of it")
        } else if task.is_bare && task.ids == 0 && self.is_other_ticket(best.address, origin) {
            Some("is in an entry about another pull request or issue")
        } else if task
            .parts
            .iter()
            .any(|part| self.cover(candidate.anywhere, *part) < least_of_part)
        {
            Some("reports only a part of it")
        } else if origin.unordered.iter().any(|slots| slots.contains(&(best.address.slot as usize)))
        {
            Some("may have been written first")
        } else {
            None
        }
    }

    /// A step such as "reply to the comments" takes its subject from its own entry's title.
    fn is_other_ticket(&self, address: StatementAddress, origin: &Origin) -> bool {
        let ticket = |slot: usize| self.index.records[slot].ticket;
        origin
            .slot()
            .and_then(ticket)
            .zip(ticket(address.slot as usize))
            .is_some_and(|(own, other)| own != other)
    }

    /// Whether the statement plans, discusses or looks into what is to be done.
    fn only_prepares(&self, candidate: &Candidate) -> bool {
        let (task, statement) = (self.task, self.index.statement(candidate.best.address));
        let (preparing, examining) = (actions_of(Sort::Prepare), actions_of(Sort::Examine));
        let does_nothing_else = statement.reported != 0 && statement.reported & !preparing == 0;
        statement.named & !self.task.any_actions & preparing != 0
            && statement.reported & task.actions == 0
            && (task.is_bare || (does_nothing_else && task.actions & !(preparing | examining) != 0))
    }

    /// Whether the title is the item's subject, with no verb to say what became of it.
    fn is_named_in_title(&self, candidate: &Candidate) -> bool {
        let statement = self.index.statement(candidate.best.address);
        let subject = self.task.lead & !self.task.verb;
        statement.prominence == Prominence::Title
            && statement.reported == 0
            && self.cover(candidate.nearby(), subject) > 0.7
    }

    /// Whether the statement has another word where the task has one that the record lacks:
    /// "the production keys" for "the staging keys".
    pub fn swaps_a_word(&self, address: StatementAddress, found: Words) -> bool {
        let task = self.task;
        let mentions =
            self.index.records[address.slot as usize].mentions_of(self.index.statement(address));
        let missing = task.lead & !task.verb & !found;
        mentions.windows(2).any(|pair| {
            let (first, second) = (task.find(pair[0].term), task.find(pair[1].term));
            members(missing).any(|at| {
                (first << 1 == 1 << at && second == 0) || (second >> 1 == 1 << at && first == 0)
            })
        })
    }
}
