//! Colours. Every function makes its text safe for a terminal first; a pipe gets no colour.

use std::fmt::Display;

use anstyle::{AnsiColor, Style};
use entry_core::text::printable;

fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{}{style:#}", printable(&text.to_string()))
}

pub fn plain(text: impl Display) -> String {
    paint(Style::new(), text)
}

pub fn strong(text: impl Display) -> String {
    paint(Style::new().bold(), text)
}

pub fn dim(text: impl Display) -> String {
    paint(Style::new().dimmed(), text)
}

/// For an id, a key or a command: something to type.
pub fn name(text: impl Display) -> String {
    paint(AnsiColor::Cyan.on_default(), text)
}

pub fn good(text: impl Display) -> String {
    paint(AnsiColor::Green.on_default(), text)
}

pub fn notice(text: impl Display) -> String {
    paint(AnsiColor::Yellow.on_default(), text)
}

/// For the words that a search found.
pub fn found(text: impl Display) -> String {
    paint(AnsiColor::Yellow.on_default().bold(), text)
}

pub fn bad(text: impl Display) -> String {
    paint(AnsiColor::Red.on_default().bold(), text)
}
