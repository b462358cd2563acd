//! Tests that drive the real binary. They are one crate, a module per topic, so that they link once.

mod compatibility;
mod config;
mod counters;
mod creating;
mod docs;
mod followups;
mod output;
mod reading;
mod sandbox;
mod time;
