//! Tests that drive the real binary. They are one crate, a module per topic, so that they link once.

mod compatibility;
mod sandbox;
