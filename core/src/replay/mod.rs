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
mod tree;
mod versions;
mod walk;

pub use self::memory::{Change, MemoryHost};
pub(crate) use self::{
    bundle::{Bundle, is_a, save, would_commit},
    export::{Coverage, gather},
    frozen::Frozen,
    receipt::{Destination, ENGINE, Receipt, Request},
    replaying::Replaying,
};
