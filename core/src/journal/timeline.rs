//! The one total order of everything written in the journals.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{entry::Entry, view::View};
use crate::{
    base::Arrange,
    markdown::EntryRecord,
    time::{PartitionId, Timestamp},
};

/// A record's place in the order, as far as what is written decides it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
struct SortKey<'e> {
    instant: Timestamp,
    partition: &'e PartitionId,
    untimed: bool,
    /// Differs from `instant` only where a counter's number overrules the clock.
    written: Option<Timestamp>,
    sequence: u64,
    arrived: Option<Timestamp>,
}

/// One record in the order.
#[derive(Debug, Clone)]
pub(crate) struct Slot {
    pub entry: usize,
    pub record: usize,
    /// From when it counts; unknown for an undated entry in a counter partition.
    pub start: Option<Timestamp>,
    /// The slots, itself among them, whose files only their paths put in order.
    pub tie: Range<usize>,
}

/// The records that count at a view's event time, oldest first.
#[derive(Debug, Default)]
pub(crate) struct Timeline {
    pub entries: Vec<Entry>,
    pub slots: Vec<Slot>,
}

impl Timeline {
    pub fn new(view: &View, entries: Vec<Entry>) -> Self {
        let zone = view.workspace.zone;
        let mut slots = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            for (record, written) in entry.records.iter().enumerate() {
                let start = entry.start_of(written, zone);
                if view.moment.at.compare(&entry.partition, start).is_le() {
                    slots.push(Slot { entry: index, record, start, tie: 0..0 });
                }
            }
        }
        let mut keyed: Vec<(SortKey, Slot)> =
            sort_keys(view, &entries, &slots).into_iter().zip(slots).collect();
        let sort = |keyed: &mut [(SortKey, Slot)]| {
            let position = |slot: &Slot| {
                let entry = &entries[slot.entry];
                // Without its ending, `notes` comes before `notes-2`.
                (entry.path.rsplit_once('.'), entry.first_line(), slot.record)
            };
            keyed
                .arrange_by(|a, b| a.0.cmp(&b.0).then_with(|| position(&a.1).cmp(&position(&b.1))));
        };
        sort(&mut keyed);

        let is_tie = |group: &&mut [(SortKey, Slot)]| {
            group.iter().any(|(_, slot)| {
                slot.entry != group[0].1.entry && entries[slot.entry].commit.is_none()
            })
        };
        let mut tied: Vec<_> =
            keyed.chunk_by_mut(|a, b| a.0 == b.0).filter(is_tie).flatten().collect();
        if !tied.is_empty() {
            let paths: Vec<&str> =
                tied.iter().map(|(_, slot)| entries[slot.entry].path.as_str()).collect();
            for ((key, _), arrived) in tied.iter_mut().zip(view.files().arrivals(&paths)) {
                key.arrived = arrived;
            }
            sort(&mut keyed);
        }

        let mut slots = Vec::with_capacity(keyed.len());
        for group in keyed.chunk_by(|a, b| a.0 == b.0) {
            let tie = slots.len()..slots.len() + group.len();
            slots.extend(group.iter().map(|(_, slot)| Slot { tie: tie.clone(), ..*slot }));
        }
        Self { entries, slots }
    }

    pub fn entry(&self, slot: usize) -> &Entry {
        &self.entries[self.slots[slot].entry]
    }

    pub fn record(&self, slot: usize) -> &EntryRecord {
        &self.entry(slot).records[self.slots[slot].record]
    }

    /// Whether nothing but their paths says which of two slots came first.
    pub fn is_tie(&self, a: usize, b: usize) -> bool {
        self.slots[a].tie.contains(&b) && self.slots[a].entry != self.slots[b].entry
    }
}

fn sort_keys<'e>(view: &View, entries: &'e [Entry], slots: &[Slot]) -> Vec<SortKey<'e>> {
    let zone = view.workspace.zone;
    // Days are shared by all journals; each journal counts for itself.
    let partition = |entry: &'e Entry| {
        (entry.partition.day().is_none().then_some(entry.journal), &entry.partition)
    };
    let mut ends: FxHashMap<_, Timestamp> = FxHashMap::default();
    for slot in slots {
        let entry = &entries[slot.entry];
        let end = ends.entry(partition(entry)).or_insert_with(|| {
            entry.partition.day().map_or(Timestamp::MIN, |day| zone.end_of(day))
        });
        *end = slot.start.map_or(*end, |start| start.max(*end));
    }
    // A counter begins no earlier than the one before it ends, whatever its entries say.
    let mut counters: Vec<_> =
        ends.keys().filter(|(journal, _)| journal.is_some()).copied().collect();
    counters.arrange();
    let before_sequel = times_before_sequels(entries);
    let mut floors = FxHashMap::default();
    for pair in counters.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        let floor = ends[&pair[0]];
        floors.insert(pair[1], floor);
        ends.entry(pair[1]).and_modify(|end| *end = floor.max(*end));
    }
    let key = |slot: &Slot| {
        let entry = &entries[slot.entry];
        let time = entry.records[slot.record].time.or(before_sequel[slot.entry]);
        let floor = floors.get(&partition(entry)).copied().unwrap_or(Timestamp::MIN);
        SortKey {
            instant: time.map_or_else(|| ends[&partition(entry)], |time| time.max(floor)),
            partition: &entry.partition,
            untimed: time.is_none(),
            written: slot.start,
            sequence: entry.sequence,
            arrived: None,
        }
    };
    slots.iter().map(key).collect()
}

/// For each entry, the earliest time in the files that continue it, as `notes-2.md` does `notes.md`.
fn times_before_sequels(entries: &[Entry]) -> Vec<Option<Timestamp>> {
    let mut order: Vec<usize> = (0..entries.len()).collect();
    let series = |index: &usize| {
        (&entries[*index].partition, &entries[*index].path[..entries[*index].series])
    };
    let number = |index: &usize| (entries[*index].path.len(), &entries[*index].path);
    order.arrange_by_key(|index| (series(index), number(index)));
    let mut times = vec![None; entries.len()];
    for pair in order.windows(2).rev().filter(|pair| series(&pair[0]) == series(&pair[1])) {
        times[pair[0]] = entries[pair[1]].records[0].time.or(times[pair[1]]);
    }
    times
}
