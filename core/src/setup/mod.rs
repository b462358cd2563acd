//! Adding `entry` to a coding agent's settings, and taking it out again.
//!
//! Each editor takes a file's text and the program to run, or `None` to remove it. It gives the new
//! text, which is empty if nothing is left of the file.

mod json_settings;
mod toml_settings;

pub(crate) use self::{
    json_settings::{mcp_json, start_hook},
    toml_settings::codex_toml,
};

const SERVER: &str = "entry";
