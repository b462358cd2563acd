//! One end of a stretch of event time.

use super::{
    instant::Timestamp,
    partition::{Counter, PartitionId},
};

/// If it names a counter, then counter partitions compare with it by number.
#[derive(Debug, Clone)]
pub(crate) struct Bound {
    pub instant: Timestamp,
    pub counter: Option<Counter>,
}

impl From<Timestamp> for Bound {
    fn from(instant: Timestamp) -> Self {
        Self { instant, counter: None }
    }
}

impl Bound {
    /// Where something written at `time` in `partition` stands against this bound.
    pub fn compare(&self, partition: &PartitionId, time: Option<Timestamp>) -> std::cmp::Ordering {
        match (partition, &self.counter) {
            (PartitionId::Counter(counter), Some(bound)) => counter.number.cmp(&bound.number),
            _ => time.map_or(std::cmp::Ordering::Equal, |time| time.cmp(&self.instant)),
        }
    }
}
