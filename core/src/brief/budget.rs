//! Fitting sections into a number of characters, the most useful lines first.

use serde::{Deserialize, Serialize};

use super::line::BriefLine;
use crate::base::text::shorten;

/// More lines of one sort than any sensible budget holds.
pub(crate) const MOST_LINES: usize = 200;

#[derive(Serialize, Deserialize)]
pub(crate) struct BriefSection {
    pub heading: String,
    /// What its lines are, and the command that lists them all, if there is one.
    pub noun: String,
    pub command: String,
    /// Sections get lines in proportion to this.
    pub weight: usize,
    /// How many there are; `None` if there are more than were counted.
    pub total: Option<usize>,
    /// The most useful first.
    pub lines: Vec<BriefLine>,
}

/// In UTF-16 units, the largest of the ways in which a client may count characters.
fn length(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

fn line(section: &BriefSection, at: usize) -> String {
    section.lines[at].after(section.lines[..at].last())
}

fn heading(section: &BriefSection) -> String {
    format!("\n{}:\n", section.heading)
}

/// `options` make the commands look at the same moment.
fn footer(sections: &[BriefSection], taken: &[usize], options: &str) -> String {
    let left_out = |(section, taken): (&BriefSection, &usize)| {
        let count = match section.total {
            Some(total) if total <= *taken => return None,
            _ if section.command.is_empty() => return None,
            Some(total) => (total - taken).to_string(),
            None => "further".to_owned(),
        };
        Some(format!("{count} {} (`entry {}{options}`)", section.noun, section.command))
    };
    let parts: Vec<String> = sections.iter().zip(taken).filter_map(left_out).collect();
    if parts.is_empty() { String::new() } else { format!("\nLeft out: {}.\n", parts.join(", ")) }
}

/// The text, and whether anything was left out of it.
pub(crate) fn fit(
    opening: &str,
    sections: &[BriefSection],
    options: &str,
    budget: usize,
) -> (String, bool) {
    let mut taken = vec![0; sections.len()];
    let mut is_full = vec![false; sections.len()];
    let mut used = length(opening);
    loop {
        let open = (0..sections.len())
            .filter(|index| !is_full[*index] && taken[*index] < sections[*index].lines.len());
        // Every section gets its first line before any gets a second.
        let Some(index) = open.min_by_key(|index| {
            (taken[*index] * 1000 / sections[*index].weight, usize::MAX - sections[*index].weight)
        }) else {
            break;
        };
        let section = &sections[index];
        let cost = length(&line(section, taken[index]))
            + if taken[index] == 0 { length(&heading(section)) } else { 0 };
        taken[index] += 1;
        if used + cost + length(&footer(sections, &taken, options)) <= budget {
            used += cost;
        } else {
            (taken[index], is_full[index]) = (taken[index] - 1, true);
        }
    }

    let mut text = opening.to_owned();
    for (section, taken) in sections.iter().zip(&taken).filter(|(_, taken)| **taken > 0) {
        text += &heading(section);
        text.extend((0..*taken).map(|at| line(section, at)));
    }
    let footer = footer(sections, &taken, options);
    text += &footer;
    if length(&text) > budget {
        let today = opening.split_inclusive(". ").next().unwrap_or_default();
        return (
            shorten(&format!("{today}The rest is left out: `entry brief` has it."), budget - 1)
                .into_owned()
                + "\n",
            true,
        );
    }
    (text, !footer.is_empty())
}
