//! Subcommands that a shell script of the repository does not have.

use crate::{
    base::{FindingKind, text::fold},
    repository::{
        Fault,
        examination::Examination,
        page::cues::{PLACEHOLDERS, SUPPOSED},
        state::quote,
    },
};

/// In lines, how far around a command others are looked for.
const NEARBY: usize = 100;
const MOST_QUOTED: usize = 12;

fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && word.chars().all(|c| c.is_ascii_lowercase() || "-_:".contains(c))
}

/// The words that a script's `case` names. `None` if it hands the others on.
fn arms(script: &str) -> Option<Vec<&str>> {
    let mut defaults = script.split("*)").skip(1).filter_map(|rest| rest.split(";;").next());
    let patterns = script.lines().filter_map(|line| Some(line.split_once(')')?.0));
    let words =
        patterns.flat_map(|pattern| pattern.split('|')).map(|word| word.trim().trim_matches('"'));
    (!defaults.any(|arm| arm.contains("$@"))).then(|| words.filter(|word| is_name(word)).collect())
}

impl<'e> Examination<'e> {
    /// The path of each script that a line runs, with the word that follows it.
    fn subcommands(&self, at: usize) -> impl Iterator<Item = (&str, &'e str)> {
        let commands =
            if self.lines[at].text.contains("./") { self.commands(at) } else { Vec::new() };
        commands.into_iter().filter_map(move |command| {
            let [script, name, ..] = command.words[..] else { return None };
            let named = self.names[at].iter().find(|named| named.written == script)?;
            Some((named.path()?, name)).filter(|_| is_name(name))
        })
    }

    /// A word that a script lacks, though its `case` has others that the document gives it.
    pub(super) fn missing_subcommand(&self, at: usize) -> Option<Fault> {
        self.subcommands(at).find_map(|(path, name)| {
            let text = self.texts.get(self.layout.files.get(path)?)?;
            let is_supposed =
                PLACEHOLDERS.is_in(&fold(name)) || SUPPOSED.is_in(&self.lines[at].beside(name));
            let arms = (!text.contains(name) && !is_supposed).then(|| arms(&text))??;
            let nearby = at.saturating_sub(NEARBY)..self.lines.len().min(at + NEARBY);
            let others = nearby.flat_map(|other| self.subcommands(other));
            let mut known = others.filter(|(own, name)| *own == path && arms.contains(name));
            let first = known.next()?;
            known.any(|other| other != first).then_some(())?;
            let message = format!("the script `{path}` has no command `{name}`");
            let proof = format!("has {}", arms[..arms.len().min(MOST_QUOTED)].join(", "));
            let fault = self.fault(at, FindingKind::ScriptUnknown, message);
            Some(fault.quoting(Some(quote(path, 1, &proof))).unless_in(path, name))
        })
    }
}
