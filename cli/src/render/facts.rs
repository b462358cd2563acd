//! Facts, their changes and their timelines.

use entry_core::{
    Fact, FactChange, Json, Timestamp,
    ops::{ExportedFacts, FactDiff, Facts, Imported, Recorded},
    text::{one_line, plural, shorten},
    time::age,
};
use serde::Serialize;

use super::{Page, Render, pad, style, widest};

const LONGEST_VALUE: usize = 48;
const MOST_REPLACED: usize = 8;
/// Columns for the bars of a history.
const CHART_WIDTH: usize = 28;

/// The answer of `fact get`. The same JSON as a listing, shown another way.
#[derive(Serialize)]
#[serde(transparent)]
pub struct OneFact<'a>(pub Facts, #[serde(skip)] pub &'a str);

#[derive(Serialize)]
#[serde(transparent)]
pub struct Timeline<'a>(pub Facts, #[serde(skip)] pub &'a str);

pub(super) fn brief(value: Option<&Json>) -> String {
    value.map_or_else(
        || "(no value)".into(),
        |value| one_line(&shorten(&value.plain(), LONGEST_VALUE)),
    )
}

fn range(page: &Page, from: Timestamp, to: Option<Timestamp>) -> String {
    match to {
        Some(to) => format!("{} to {}", page.boundary(from), page.boundary(to)),
        None => format!("from {}", page.boundary(from)),
    }
}

fn provenance(agent: &Option<String>, source: &Option<String>) -> String {
    let agent = agent.iter().map(|agent| format!(" · by {agent}"));
    agent
        .chain(source.iter().map(|source| format!(" · {}", one_line(&shorten(source, 80)))))
        .collect()
}

fn contest(page: &Page, fact: &Fact) -> Option<String> {
    let rivals: Vec<String> = fact
        .rivals
        .iter()
        .map(|rival| {
            format!(
                "{} ({}{})",
                brief(rival.value.as_ref()),
                range(page, rival.valid_from, rival.valid_to),
                provenance(&rival.agent, &None)
            )
        })
        .collect();
    fact.contested.then(|| {
        format!(
            "{} is contested: a parallel write gave {}. Set it again to settle it.",
            fact.key,
            rivals.join(" and ")
        )
    })
}

fn as_of(page: &Page, facts: &Facts) -> String {
    let known = if page.is_replay(facts.known_at) {
        format!(", as known on {}", page.time(facts.known_at))
    } else {
        String::new()
    };
    format!("at {}{known}", page.moment(facts.at))
}

impl Render for Recorded {
    fn render(&self, page: &mut Page) {
        let deed = match &self.value {
            Some(value) => {
                format!("Set {} = {}", style::name(&self.key), style::strong(brief(Some(value))))
            }
            None => format!("Retracted {}", style::name(&self.key)),
        };
        let recorded = style::dim(format!("(record {}, known from {})", self.id, self.recorded_at));
        page.confirm(format!("{deed}, {} {recorded}", range(page, self.valid_from, self.valid_to)));
        for old in self.replaced.iter().take(MOST_REPLACED) {
            page.confirm(style::plain(format!(
                "  replaced {}, {}",
                brief(Some(&old.value)),
                range(page, old.valid_from, old.valid_to)
            )));
        }
        if self.replaced.len() > MOST_REPLACED {
            page.confirm(style::dim(format!("  and {} more", self.replaced.len() - MOST_REPLACED)));
        }
        page.warn_if_ignored(self.ignored, &self.path);
    }
}

impl Render for OneFact<'_> {
    /// Only the value goes to stdout, for `$(entry fact get KEY)`.
    fn render(&self, page: &mut Page) {
        let Some(fact) = self.0.facts.first() else {
            let history = page.command(&format!("fact history {}", shell_words::quote(self.1)));
            return page.remark(&format!(
                "{} has no value {}. See {history}",
                style::name(self.1),
                as_of(page, &self.0)
            ));
        };
        page.line(style::plain(fact.value.plain()));
        if page.is_terminal() {
            let recorded = age(fact.recorded_at, self.0.known_at, page.zone());
            page.line(style::dim(format!(
                "{} · recorded {recorded}{}",
                range(page, fact.valid_from, fact.valid_to),
                provenance(&fact.agent, &fact.source)
            )));
        }
        contest(page, fact).inspect(|contest| page.warn(contest));
    }

    fn is_negative(&self) -> bool {
        self.0.facts.is_empty()
    }
}

impl Render for Facts {
    fn render(&self, page: &mut Page) {
        if self.facts.is_empty() {
            page.line(format!("No facts hold {}.", as_of(page, self)));
            return page.line(format!(
                "{} shows every version; {} records one.",
                page.command("fact export"),
                page.command("fact set KEY VALUE")
            ));
        }
        let values: Vec<String> = self.facts.iter().map(|fact| brief(Some(&fact.value))).collect();
        let key_width = widest(self.facts.iter().map(|fact| fact.key.as_str())).min(LONGEST_VALUE);
        let value_width = widest(values.iter().map(String::as_str));
        for (fact, value) in self.facts.iter().zip(&values) {
            let details = format!(
                "{} ({}){}",
                range(page, fact.valid_from, fact.valid_to),
                age(fact.valid_from, self.at, page.zone()),
                provenance(&fact.agent, &fact.source)
            );
            page.line(format!(
                "{}  {}  {}",
                style::name(pad(&fact.key, key_width)),
                style::plain(pad(value, value_width)),
                style::dim(details)
            ));
            if let Some(contest) = contest(page, fact) {
                page.hanging("  ", &style::notice(contest));
            }
        }
        page.omitted(self.omitted);
        page.gap();
        page.line(style::dim(as_of(page, self)));
    }
}

impl Render for Timeline<'_> {
    fn render(&self, page: &mut Page) {
        let Self(Facts { facts, omitted, known_at, .. }, key) = self;
        if facts.is_empty() {
            return page.line(format!(
                "{} has no versions. {} shows the keys.",
                style::name(key),
                page.command("fact list")
            ));
        }
        // Changes are spaced evenly, so that a short version is as visible as a long one.
        let mut edges: Vec<Timestamp> = facts
            .iter()
            .flat_map(|fact| [Some(fact.valid_from), fact.valid_to])
            .flatten()
            .collect();
        edges.sort_unstable();
        edges.dedup();
        let column = |time: Timestamp| {
            edges.partition_point(|edge| *edge < time) * CHART_WIDTH / edges.len()
        };
        let values: Vec<String> = facts.iter().map(|fact| brief(Some(&fact.value))).collect();
        let value_width = widest(values.iter().map(String::as_str)).max("value".len());

        page.line(format!(
            "{} {}",
            style::name(key),
            style::dim(format!("· {} · {}", plural(facts.len() + omitted, "version"), page.zone()))
        ));
        page.gap();
        page.line(style::dim(format!(
            "{:16}  {:CHART_WIDTH$}  {}  valid",
            "known from",
            "valid time →",
            pad("value", value_width)
        )));
        let mut last_known = None;
        for (fact, value) in facts.iter().zip(&values) {
            let start = column(fact.valid_from);
            let length = fact.valid_to.map_or(CHART_WIDTH, column).saturating_sub(start).max(1);
            let (fill, paint): (_, fn(String) -> String) =
                if fact.known_to.is_none() { ("━", style::good) } else { ("┄", style::dim) };
            let bar = format!(
                "{}{}{}",
                " ".repeat(start),
                fill.repeat(length - 1),
                if fact.valid_to.is_none() { "▶" } else { fill }
            );
            let known = if last_known.replace(fact.known_from) == Some(fact.known_from) {
                String::new()
            } else {
                page.time(fact.known_from)
            };
            let replaced = fact
                .known_to
                .map(|to| format!(" · believed until {}", page.time(to)))
                .unwrap_or_default();
            let details = style::dim(replaced + &provenance(&fact.agent, &fact.source));
            page.line(format!(
                "{known:16}  {}  {}  {}{details}",
                paint(pad(&bar, CHART_WIDTH)),
                paint(pad(value, value_width)),
                range(page, fact.valid_from, fact.valid_to)
            ));
        }
        page.omitted(*omitted);
        page.gap();
        page.line(style::dim(format!("━ believed on {}   ┄ since replaced", page.time(*known_at))));
        facts
            .last()
            .and_then(|fact| contest(page, fact))
            .inspect(|contest| page.line(style::notice(contest)));
    }
}

pub(super) fn changes(page: &mut Page, changes: &[FactChange]) {
    let key_width = widest(changes.iter().map(|change| change.key.as_str())).min(LONGEST_VALUE);
    for change in changes {
        let correction = if change.correction { " · a correction" } else { "" };
        let details = format!(
            "{}{correction}{}",
            range(page, change.valid_from, change.valid_to),
            provenance(&change.agent, &change.source)
        );
        let (before, after) = (
            style::plain(brief(change.before.as_ref())),
            style::strong(brief(change.after.as_ref())),
        );
        page.line(format!(
            "  {}  {before} → {after}  {}",
            style::name(pad(&change.key, key_width)),
            style::dim(details)
        ));
    }
}

impl Render for FactDiff {
    fn render(&self, page: &mut Page) {
        let count = plural(self.changes.len() + self.omitted, "change");
        page.line(format!(
            "{count} in what was known, from {} to {}",
            page.time(self.since),
            page.moment(self.known_at)
        ));
        changes(page, &self.changes);
        page.omitted(self.omitted);
    }
}

impl Render for Imported {
    fn render(&self, page: &mut Page) {
        let record =
            self.id.as_ref().map(|id| style::dim(format!(" (record {id})"))).unwrap_or_default();
        page.confirm(format!(
            "Imported {} for {}{record}",
            plural(self.rows, "row"),
            plural(self.keys, "key")
        ));
        if self.skipped > 0 {
            page.warn(&format!("skipped {} with a known_to, no longer believed; --keep-recorded-at imports history", plural(self.skipped, "row")));
        }
        if !self.ignored_columns.is_empty() {
            page.warn(&format!("ignored these columns: {}", self.ignored_columns.join(", ")));
        }
        page.warn_if_ignored(self.ignored, self.path.as_deref().unwrap_or_default());
    }
}

impl Render for ExportedFacts {
    fn render(&self, page: &mut Page) {
        page.data(&self.content);
    }
}
