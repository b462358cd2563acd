//! Tests that drive the real binary. They are one crate, a module per topic, so that they link once.

mod bitemporal;
mod brief;
mod compatibility;
mod config;
mod counters;
mod creating;
mod docs;
mod durability;
mod facts;
mod followups;
mod imports;
mod ledger_format;
mod marks;
mod mcp;
mod merges;
mod output;
mod reading;
mod sandbox;
mod setup;
mod time;
