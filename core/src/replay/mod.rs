//! Inputs that are not live: bundles, the host in memory, receipts and snapshots.

mod bundle;
mod excerpt;
mod export;
mod frozen;
mod memory;
mod receipt;
mod recorded_host;
mod recording;
mod replaying;
mod shelf;
mod tree;
mod versions;
mod walk;

pub use self::memory::{Change, MemoryHost};
pub(crate) use self::{
    bundle::{Bundle, check_replaceable, is_a, would_commit},
    export::{Coverage, write_bundle},
    frozen::Frozen,
    receipt::{Destination, ENGINE, Receipt, Request},
    replaying::Replaying,
    shelf::Shelf,
};
