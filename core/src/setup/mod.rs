//! Adding `entry` to a coding agent's settings, and taking it out again.
//!
//! Each editor takes a file's text and the program to run, or `None` to remove it. It gives the new
//! text, which is empty if nothing is left of the file.

mod clients;
mod json_settings;
mod toml_settings;

pub use self::clients::Client;
pub(crate) use self::{clients::Content, json_settings::merged, toml_settings::codex_toml};

const SERVER: &str = "entry";
