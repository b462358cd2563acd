//! Answers as text for a person.

mod agents;
pub mod audit;
mod entries;
pub mod facts;
mod followups;
mod review;
mod search;
mod security;
pub mod style;

use entry_core::{
    Basis, Checkout, Problem, Survey, Timestamp, Zone,
    host::ReadHost,
    text::{plural, printable},
};
use unicode_width::UnicodeWidthStr;

use crate::session::Session;

const MOST_WARNINGS: usize = 5;

pub trait Render {
    fn render(&self, page: &mut Page);

    /// Whether the answer is a no, which exits with 1.
    fn is_negative(&self) -> bool {
        false
    }
}

/// What is to be printed. Its methods take text that has been through `style`.
pub struct Page<'s> {
    session: &'s Session,
    text: String,
    warnings: String,
    /// Whether the text is to be written as it is, with no colour to take out.
    pub is_data: bool,
    /// The terminal's width. Text for a pipe is not wrapped, so that it can be searched.
    width: Option<usize>,
}

impl<'s> Page<'s> {
    pub fn new(session: &'s Session) -> Self {
        let width = terminal_size::terminal_size_of(std::io::stdout())
            .map(|(width, _)| usize::from(width.0).clamp(40, 120));
        Self { session, text: String::new(), warnings: String::new(), is_data: false, width }
    }

    /// The text for stdout and for stderr.
    pub fn finish(self) -> (String, String) {
        (self.text, self.warnings)
    }

    pub fn line(&mut self, text: impl AsRef<str>) {
        self.text.extend([text.as_ref(), "\n"]);
    }

    /// One blank line between parts, and none at the top.
    pub fn gap(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    /// A confirmation, which `--quiet` leaves out.
    pub fn confirm(&mut self, text: impl AsRef<str>) {
        if !self.session.global.quiet {
            self.line(text);
        }
    }

    /// Text after a lead, with its further lines aligned under its first.
    pub fn hanging(&mut self, lead: &str, text: &str) {
        let indent = " ".repeat(textwrap::core::display_width(lead));
        let options = textwrap::Options::new(self.width.unwrap_or(usize::MAX / 4))
            .initial_indent(lead)
            .subsequent_indent(&indent)
            .break_words(false)
            .word_splitter(textwrap::WordSplitter::NoHyphenation)
            .word_separator(textwrap::WordSeparator::AsciiSpace);
        self.line(textwrap::fill(text, options));
    }

    /// Text for a program: exact in a pipe, and harmless on a terminal.
    pub fn data(&mut self, text: &str) {
        self.text += &if self.is_terminal() { printable(text) } else { text.into() };
        self.is_data = true;
    }

    pub fn is_terminal(&self) -> bool {
        self.width.is_some()
    }

    /// A line for stderr.
    pub fn remark(&mut self, text: &str) {
        self.warnings.extend([text, "\n"]);
    }

    pub fn warn(&mut self, text: &str) {
        self.warnings += &format!("{} {}\n", style::notice("warning:"), printable(text));
    }

    pub fn warn_of(&mut self, problems: &[Problem]) {
        for problem in problems.iter().take(MOST_WARNINGS) {
            self.warn(&format!("{}:{}: {}", problem.path, problem.line, problem.message));
        }
        if problems.len() > MOST_WARNINGS {
            self.warn(&format!(
                "and {} more; `entry check` lists them",
                problems.len() - MOST_WARNINGS
            ));
        }
    }

    pub fn warn_if_ignored(&mut self, ignored: bool, path: &str) {
        if ignored {
            self.warn(&format!(
                "git ignores {path}, so it will not be committed; see `git check-ignore -v`"
            ));
        }
    }

    pub fn say_if_reflog_kept(&mut self, kept: bool) {
        if kept {
            self.confirm("Told git never to expire the reflog here (gc.reflogExpire), so that --known-at stays exact");
        }
    }

    /// A command to suggest, on the same journal.
    pub fn command(&self, arguments: &str) -> String {
        style::name(format!("{} {arguments}", self.session.program()))
    }

    /// The options that make a suggested command look at the same moment.
    pub fn clock_options(&self, at: Timestamp, known_at: Timestamp) -> String {
        entry_core::clock_options(self.zone(), at, known_at, self.is_replay(known_at))
    }

    /// Says which commits a replay read, and what chose them.
    pub fn commits(&mut self, commits: &[Checkout]) {
        for Checkout { journal, commit, basis, since } in commits {
            let held = format!("at commit {commit:.10}, held from {}", self.time(*since));
            let state = match basis {
                Basis::Reflog => format!("{held} by the reflog"),
                Basis::FirstParent => format!("{held} by first-parent commit time"),
                Basis::Dates => {
                    "by the dates of the entries that git has no history for".to_owned()
                }
            };
            self.line(style::dim(format!("As known then: {journal} {state}")));
        }
        self.gap();
    }

    pub fn omitted(&mut self, count: usize) {
        if count > 0 {
            self.gap();
            self.line(style::dim(format!("{count} more not shown; --limit 0 shows all.")));
        }
    }

    /// Says what the journal holds, after an empty answer.
    pub fn survey(&mut self, survey: &Survey, suggest: impl FnOnce(&str) -> String) {
        // No journal is trusted, as a warning says.
        if survey.folders.is_empty() {
            return;
        }
        let folders: Vec<String> =
            survey.folders.iter().map(|folder| self.locate(folder)).collect();
        let mut read =
            format!("Read {} in {}", plural(survey.partitions, "partition"), folders.join(", "));
        if survey.undated > 0 {
            read += &format!("; skipped {} with no date", plural(survey.undated, "file"));
        }
        self.line(style::dim(read + "."));
        let advice = match &survey.newest {
            Some(newest) => {
                let age =
                    survey.newest_age.as_ref().map(|age| format!(" ({age})")).unwrap_or_default();
                format!(
                    "The newest entry is from {newest}{age}. Try {}",
                    self.command(&suggest(newest))
                )
            }
            None => format!(
                "There are no entries yet. Write one with {}",
                self.command("create \"My Finding\"")
            ),
        };
        self.line(advice);
    }

    pub fn locate(&self, path: &str) -> String {
        self.session.store.locate(path)
    }

    /// An instant to the minute, in the journal's zone.
    pub fn time(&self, time: Timestamp) -> String {
        self.session.zone().local(time).format("%Y-%m-%d %H:%M").to_string()
    }

    /// One end of a range: a day alone if it starts one.
    pub fn boundary(&self, time: Timestamp) -> String {
        let day = self.zone().day_of(time);
        if time == self.zone().start_of(day) { day.to_string() } else { self.time(time) }
    }

    pub fn zone(&self) -> Zone {
        self.session.zone()
    }

    /// Whether an answer is for a system time before this run.
    pub fn is_replay(&self, known_at: Timestamp) -> bool {
        known_at < self.session.started
    }

    /// The moment that an answer is for.
    pub fn moment(&self, at: Timestamp) -> String {
        format!("{} {}", self.time(at), self.session.zone())
    }
}

/// Text padded to a width in terminal columns.
fn pad(text: &str, width: usize) -> String {
    format!("{text}{}", " ".repeat(width.saturating_sub(text.width())))
}

fn widest<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    texts.map(UnicodeWidthStr::width).max().unwrap_or(0)
}
