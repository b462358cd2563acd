//! A follow-up as answers show it.

use chrono::NaiveDate;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Status,
    board::Board,
    lease::{Attempt, Claim, Lease},
    tracked::ItemIndex,
};
use crate::{
    base::{Evidence, Excerpt, Result, within_limit},
    journal::View,
    time::{Timestamp, Zone, age_of_writing},
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FollowUp {
    pub id: String,
    pub text: String,
    pub path: String,
    pub line: u32,
    pub status: Status,
    pub kind: String,
    pub journal: String,
    pub partition: String,
    /// The day on which it was written.
    pub date: Option<NaiveDate>,
    /// How long before `at` it was written, in words.
    pub age: String,
    /// Such as `3d`, `3p` (partitions) or `until-done`.
    pub horizon: String,
    /// Its last instant, if its horizon counts days.
    pub expires: Option<Timestamp>,
    /// Who wrote its entry.
    pub author: Option<String>,
    pub due: Option<NaiveDate>,
    /// From 0, the most urgent, to 3. One that has none ranks as 2.
    pub priority: Option<u8>,
    /// The ids of the unclosed follow-ups that it needs.
    pub blocked_by: Vec<String>,
    pub deferred_until: Option<Timestamp>,
    /// Why it is blocked or deferred.
    pub reason: Option<String>,
    /// Set while an agent holds it.
    pub claim: Option<Claim>,
    /// The notes of agents that gave it back, oldest first.
    pub attempts: Vec<Attempt>,
    /// Set if it had been written before and was carried forward.
    pub carried: Option<Carried>,
    /// The lines that finish it or seem to, strongest first.
    pub evidence: Vec<Evidence>,
    /// Whether its status rests on later text alone, with no tick, mark or `Closes:` line.
    pub inferred: bool,
    /// In a review and with a claim: the lines that bear on it, the most telling first.
    pub excerpts: Vec<Excerpt>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Carried {
    /// How often it has been written, this time included.
    pub times: usize,
    /// The partition in which it was first written.
    pub since: String,
}

impl FollowUp {
    /// Brings the ages of some up to a later time of the same day, given when each was written.
    pub(crate) fn age_all(
        items: &mut [Self],
        times: &[Option<Timestamp>],
        at: Timestamp,
        zone: Zone,
    ) {
        for (item, time) in items.iter_mut().zip(times) {
            item.age = age_of_writing(*time, item.date, at, zone)
                .unwrap_or_else(|| item.partition.clone());
        }
    }
}

impl Board {
    /// The time that each of the first listed items has.
    pub(crate) fn times(
        &self,
        listed: &[(ItemIndex, Status)],
        limit: Option<usize>,
    ) -> Vec<Option<Timestamp>> {
        let shown = &listed[..within_limit(listed.len(), limit)];
        shown.iter().map(|(index, _)| self.window.timeline.record(self[*index].slot).time).collect()
    }

    /// Who wrote the latest of an item's repeats, of those that say.
    pub(crate) fn author(&self, index: ItemIndex) -> Option<&str> {
        self.entry(self[index].lineage.authored?).author.as_deref()
    }

    pub(crate) fn report(&self, view: &View, index: ItemIndex, status: Status) -> Result<FollowUp> {
        let Lease { claim, attempts, .. } = self.own_lease(index)?;
        let (item, entry) = (&self[index], self.entry(index));
        let carried = Some(Carried {
            times: item.lineage.times_written,
            since: self.entry(item.lineage.first).partition.to_string(),
        });
        Ok(FollowUp {
            claim,
            attempts,
            author: self.author(index).map(str::to_owned),
            due: item.lineage.due,
            priority: item.lineage.priority,
            blocked_by: item.hold.iter().flat_map(|hold| hold.blocked_by.clone()).collect(),
            deferred_until: item.hold.as_ref().and_then(|hold| hold.until),
            reason: item.hold.as_ref().map(|hold| hold.reason.clone()),
            inferred: item.inferred().is_some(),
            excerpts: Vec::new(),
            id: item.id.clone(),
            text: item.text.clone(),
            path: entry.path.clone(),
            line: item.line,
            status,
            kind: entry.kind.clone(),
            journal: view.journal_name(entry.journal),
            partition: entry.partition.to_string(),
            date: entry.date,
            age: view.age(entry, self.window.timeline.record(item.slot)),
            horizon: item.span.horizon.to_string(),
            expires: item.span.expires,
            carried: carried.filter(|carried| carried.times > 1),
            evidence: item
                .verdict
                .as_ref()
                .map(|verdict| verdict.evidence.clone())
                .unwrap_or_default(),
        })
    }
}
