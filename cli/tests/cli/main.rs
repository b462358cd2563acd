//! Tests that drive the real binary. They are one crate, a module per topic, so that they link once.

mod as_of;
mod audit;
mod audit_inference;
mod audit_repository;
mod audit_review;
mod bitemporal;
mod brief;
mod cache;
mod changes;
mod commits;
mod compatibility;
mod config;
mod copies;
mod counters;
mod creating;
mod dates;
mod docs;
mod durability;
mod facts;
mod followups;
mod imports;
mod init;
#[cfg(unix)]
mod judge;
mod known_records;
mod ledger_format;
mod limits;
#[cfg(unix)]
mod locks;
mod many_days;
mod marks;
mod matching;
mod matching_extraction;
mod mcp;
mod merges;
mod output;
mod partial_clones;
mod queue;
mod queue_remote;
mod queue_simulation;
mod random_histories;
mod random_team;
mod reading;
mod receipts;
mod redaction;
mod replay;
mod review;
mod sandbox;
mod search;
mod secrets;
mod setup;
mod stored;
mod task_states;
mod time;
#[cfg(unix)]
mod trust;
