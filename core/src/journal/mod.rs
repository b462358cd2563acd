//! A project's settings, its catalog of partitions, and its entries as seen on both clocks.

mod catalog;
mod clocks;
pub(crate) mod config;
pub(crate) mod digests;
mod entry;
pub(crate) mod layout;
mod listings;
mod lookup;
mod past;
mod selection;
mod settings;
mod timeline;
mod view;
mod workspace;

pub(crate) use self::{
    catalog::{LEDGER_FOLDER, Partition, is_visible},
    entry::{Entry, EntryFile},
    lookup::refers_to,
    past::TooEarly,
    selection::Selection,
    settings::{DEFAULT_FOLDER, Journal, Settings},
    timeline::Timeline,
    view::{Moment, View},
    workspace::{Workspace, check_stays_in, source_path},
};
pub use self::{
    clocks::{Clocks, clock_options},
    past::Checkout,
    selection::{Filters, Survey},
    settings::{is_root, zone_of},
};
