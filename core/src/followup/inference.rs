//! The verdict that later text gives on a follow-up.

use std::cmp::Reverse;

use super::{
    Item, Status, Verdict,
    tracked::{ItemIndex, TrackedItem},
    window::LOOK_BACK,
};
use crate::{
    base::text::plural,
    host::Threads,
    journal::Timeline,
    matcher::{
        Candidate, Grade, Origin, Prominence, StatementAddress, StatementIndex, TaskSearch, Weighed,
    },
};

pub(crate) struct Inference<'a> {
    pub index: StatementIndex<'a>,
    items: &'a [TrackedItem],
}

impl<'a> Inference<'a> {
    pub fn new(host: &dyn Threads, timeline: &'a Timeline, items: &'a [TrackedItem]) -> Self {
        Self {
            index: StatementIndex::new(host, timeline, items.iter().map(|item| &item.task)),
            items,
        }
    }

    pub fn weigh(&self, ItemIndex(index): ItemIndex) -> Vec<Weighed> {
        let (item, timeline) = (&self.items[index], self.index.timeline);
        let (place, window_end) = (timeline.entry(item.slot).position(), item.span.window_end);
        let looked_back = timeline.slots[..item.slot].partition_point(|slot| {
            !LOOK_BACK.covers(timeline.entries[slot.entry].position(), place)
        });
        let search = TaskSearch::new(&self.index, &item.task, &(looked_back..window_end));

        let own = &self.index.records[item.slot].statements;
        let after_item =
            own.partition_point(|statement| (statement.block as usize) < item.blocks.end);
        let from = StatementAddress { slot: item.slot as u32, statement: after_item as u32 };
        let tied = timeline.slots[item.slot].tie.start..item.slot;
        let tied_end = tied.start
            + timeline.slots[tied.clone()]
                .partition_point(|slot| slot.entry != timeline.slots[item.slot].entry);
        let mut records = search.records(
            StatementAddress::start_of(tied.start)..StatementAddress::start_of(tied_end),
            Some(item.slot),
        );
        records
            .extend(search.records(from..StatementAddress::start_of(window_end), Some(item.slot)));

        let first = self.items.partition_point(|other| other.slot < item.slot);
        let siblings = self.items[first..].partition_point(|other| other.slot == item.slot);
        let origin = Origin { slot: Some(item.slot), siblings, position: index - first };
        search.weigh(&records, &origin)
    }

    /// The verdict on an item, from the text after it and inside its horizon.
    pub fn judge(&self, item: ItemIndex) -> Verdict {
        let weighed = self.weigh(item);
        let strongest = weighed.iter().max_by_key(|one| {
            (one.grade(), one.unbounded_grade(), one.score, Reverse(one.candidate.best.address))
        });
        let Some(strongest) = strongest.filter(|one| one.unbounded_grade() > Grade::Open) else {
            return Verdict::new(Status::Open, None, "No later text reports this work.");
        };
        let evidence = self.index.evidence(strongest.candidate.best.address);
        let limit = strongest.ceiling.filter(|(grade, _)| *grade < strongest.unbounded_grade());
        if let Some((Grade::Open, why)) = limit {
            let reason =
                format!("The closest later text, at {}:{}, {why}.", evidence.path, evidence.line);
            return Verdict::new(Status::Open, None, reason);
        }
        let status = if strongest.is_done() { Status::Done } else { Status::LikelyDone };
        let mut verdict =
            Verdict::new(status, Some(evidence), self.describe(&self.items[item.0], strongest));
        match limit {
            Some((_, why)) => {
                verdict.reasons.push(format!("That is not enough to hide it: the line {why}."))
            }
            None if status == Status::LikelyDone => {
                verdict.reasons.push("The match is too loose to hide it.".into())
            }
            None => {}
        }
        verdict
            .evidence
            .extend(strongest.candidate.contradiction.map(|address| self.index.evidence(address)));
        verdict
    }

    fn describe(&self, item: &Item, weighed: &Weighed) -> String {
        let Candidate { best, anywhere, .. } = &weighed.candidate;
        let record = match (best.address.slot as usize).saturating_sub(item.slot) {
            0 if best.address.slot as usize == item.slot => {
                "the same entry, further down,".to_owned()
            }
            0 => "an entry of the same day".to_owned(),
            1 => "the very next entry or record".to_owned(),
            distance => format!("an entry or record {distance} later"),
        };
        let place = match self.index.statement(best.address).prominence {
            Prominence::Title => "The title",
            Prominence::Summary => "The opening or summary",
            Prominence::Heading => "A heading",
            Prominence::Body | Prominence::Plan => "A line",
        };
        if weighed.is_plain {
            return format!("{place} of {record} reports the same action on the same subject.");
        }
        format!(
            "{place} of {record} has {} of its {}, outside any negated or pending clause; all of that text has {}.",
            best.affirmed.count_ones(),
            plural(item.task.words.len(), "key word"),
            anywhere.count_ones(),
        )
    }
}
