//! Instants and zones, dates as files hold them and as callers type them, partitions and horizons.

mod age;
mod bound;
pub(crate) mod clock;
mod horizon;
mod instant;
mod partition;
pub(crate) mod path_date;
pub(crate) mod spelled;
mod when;
pub(crate) mod written;
mod zone;

pub(crate) use self::{
    age::age_of_writing,
    bound::Bound,
    horizon::{Horizon, JournalPosition},
    instant::add_days,
    partition::{Counter, MARKER, PartitionId},
    path_date::NameHints,
    when::{Edge, Meaning, day_ahead, duration},
};
pub use self::{
    age::{age, age_of_day},
    instant::{DAY, HOUR, MINUTE, SECOND, Timestamp},
    when::When,
    zone::Zone,
};
