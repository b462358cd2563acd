//! A project's settings, its catalog of partitions, and its entries as seen on both clocks.

mod by_date;
mod catalog;
mod clocks;
pub(crate) mod commits;
pub(crate) mod config;
mod contents;
mod copies;
pub(crate) mod digests;
pub(crate) mod discovery;
mod entry;
mod eras;
pub(crate) mod layout;
mod listings;
mod lookup;
mod parsed;
mod past;
mod scan;
mod selection;
mod settings;
mod stretch;
mod timeline;
mod view;
mod workspace;

pub(crate) use self::{
    catalog::{Catalog, Partition},
    contents::is_visible,
    entry::{Entry, EntryFile, task_id_in},
    eras::Eras,
    lookup::refers_to,
    past::WithoutHistory,
    selection::{Selection, is_by},
    settings::{DEFAULT_FOLDER, Journal, LEDGER_FOLDER, Settings, untrusted_journal},
    stretch::Stretch,
    timeline::Timeline,
    view::{Moment, View},
    workspace::{Workspace, check_stays_in, keep_reflogs, source_path},
};
pub use self::{
    clocks::{Clocks, clock_options},
    discovery::DatedNotes,
    past::Checkout,
    selection::{Filters, Survey},
    settings::{is_root, zone_of},
};
