//! Tests that drive the real binary. They are one crate, a module per topic, so that they link once.

mod bitemporal;
mod brief;
mod cache;
mod changes;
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
mod random_histories;
mod reading;
mod receipts;
mod replay;
mod sandbox;
mod search;
mod setup;
mod time;
