//! Hits, changes, replays and exports.

use entry_core::{
    Hit, Json, Status,
    ops::{Changes, EntryChangeKind, Exported, Found, Replayed},
    text::{plural, shorten},
};

use super::{Page, Render, facts, followups, style};

const MOST_LATE_RECORDS: usize = 20;

fn highlighted(hit: &Hit) -> String {
    let characters: Vec<char> = hit.text.chars().collect();
    let part = |start: usize, end: usize| String::from_iter(&characters[start..end]);
    let (mut text, mut position) = (String::new(), 0);
    for highlight in &hit.highlights {
        text += &style::plain(part(position, highlight.start));
        text += &style::found(part(highlight.start, highlight.end));
        position = highlight.end;
    }
    text + &style::plain(part(position, characters.len()))
}

impl Render for Found {
    fn render(&self, page: &mut Page) {
        page.warn_of(&self.warnings);
        page.commits(&self.commits);
        for fact in &self.facts {
            let (key, value) = (style::name(&fact.key), facts::brief(Some(&fact.value)));
            let since = style::dim(format!("· fact from {}", page.boundary(fact.valid_from)));
            page.hanging("", &format!("{key} = {} {since}", style::plain(value)));
        }
        if self.more_facts {
            page.line(style::dim("More facts have these words; --limit 0 shows all."));
        }
        if let Some(survey) = self.survey.as_ref().filter(|_| self.facts.is_empty()) {
            page.line(format!("No entry has any of those words, as of {}.", page.moment(self.at)));
            return page.survey(survey, |newest| format!("list --at {newest}"));
        }
        for hit in &self.hits {
            page.gap();
            page.hanging(
                "",
                &format!(
                    "{} {}",
                    style::strong(shorten(&hit.title, 80)),
                    style::dim(format!("· {} · {}", hit.partition, hit.age))
                ),
            );
            page.line(format!("  {}", style::name(format!("{}:{}", hit.path, hit.line))));
            page.hanging("  ", &highlighted(hit));
            if let Some(later) = &hit.superseded_by {
                page.line(format!("  {}", style::notice(format!("superseded by {later}"))));
            }
        }
        page.omitted(self.omitted);
    }
}

impl Render for Changes {
    fn render(&self, page: &mut Page) {
        let span = format!("from {} to {}", page.time(self.since), page.moment(self.known_at));
        if self.entries.is_empty() && self.facts.is_empty() && self.closed.is_empty() {
            page.line(format!(
                "Nothing became known {span}. Try {}",
                page.command("changes --since 30d")
            ));
        } else {
            page.line(format!("What became known {span}"));
        }
        if !self.from_history {
            page.line(style::dim(
                "With no git history, edited and backdated entries cannot be seen.",
            ));
        }
        let heading = |page: &mut Page, title: &str, is_empty: bool| {
            if !is_empty {
                page.gap();
                page.line(style::strong(title));
            }
        };
        heading(page, "Entries", self.entries.is_empty());
        for change in &self.entries {
            let label = match change.change {
                EntryChangeKind::Added => style::good("added    "),
                EntryChangeKind::Backdated => style::notice("backdated"),
                EntryChangeKind::Edited => style::notice("edited   "),
                EntryChangeKind::Removed => style::bad("removed  "),
            };
            let place = style::dim(format!(
                "{}:{} · {}",
                change.entry.path, change.entry.line, change.entry.age
            ));
            page.hanging(
                &format!("  {label}  "),
                &format!("{}  {place}", style::plain(shorten(&change.entry.title, 80))),
            );
        }
        heading(page, "Facts", self.facts.is_empty());
        facts::changes(page, &self.facts);
        for (title, status) in
            [("Follow-ups done", Status::Done), ("Follow-ups dropped", Status::Dropped)]
        {
            let items: Vec<_> = self.closed.iter().filter(|item| item.status == status).collect();
            heading(page, title, items.is_empty());
            items.into_iter().for_each(|item| followups::item_with_evidence(page, item));
        }
        page.omitted(self.omitted);
    }
}

impl Render for Replayed {
    fn render(&self, page: &mut Page) {
        let read = style::plain(format!(
            "`{}` at {}, as known on {}",
            self.operation,
            page.moment(self.at),
            page.time(self.known_at)
        ));
        page.line(match (self.identical, self.altered) {
            (true, _) => {
                format!("{} {read} gives the same answer again.", style::good("Identical:"))
            }
            (_, true) => format!(
                "{} this receipt was changed after it was saved, so it proves nothing.",
                style::bad("Altered:")
            ),
            _ => format!("{} {read} now gives another answer.", style::bad("Different:")),
        });
        if self.redacted {
            page.line("Text has been redacted from it, so the agent saw more than it now holds.");
        }
        if !self.identical && self.engine != self.replayed_by {
            page.line(style::plain(format!(
                "It was saved by entry {}, and this is {}.",
                self.engine, self.replayed_by
            )));
        }
        let shown = |value: &Option<Json>| {
            value
                .as_ref()
                .map_or("(nothing)".into(), |value| shorten(value.source(), 200).into_owned())
        };
        for difference in &self.differences {
            page.line(format!("  {}", style::name(&difference.field)));
            page.line(format!("    {}", style::bad(format!("- {}", shown(&difference.stated)))));
            page.line(format!("    {}", style::good(format!("+ {}", shown(&difference.replayed)))));
        }
        if !self.late_records.is_empty() {
            page.gap();
            page.line(style::notice(format!(
                "{} stamped before it arrived only later:",
                plural(self.late_records.len(), "record")
            )));
        }
        for late in self.late_records.iter().take(MOST_LATE_RECORDS) {
            let value = late
                .value
                .as_ref()
                .map(|value| format!(" = {}", facts::brief(Some(value))))
                .unwrap_or_default();
            page.line(format!(
                "  {}  {}  {}",
                page.time(late.recorded_at),
                style::plain(format!("{} {}{value}", late.op, late.key)),
                style::dim(&late.path)
            ));
        }
        if self.late_records.len() > MOST_LATE_RECORDS {
            page.line(style::dim(format!(
                "  and {} more; --json lists all",
                self.late_records.len() - MOST_LATE_RECORDS
            )));
        }
    }

    fn is_negative(&self) -> bool {
        !self.identical
    }
}

impl Render for Exported {
    fn render(&self, page: &mut Page) {
        let path = page.locate(self.path.as_deref().unwrap_or_default());
        page.confirm(style::plain(format!(
            "Exported {} and {} to {path}",
            plural(self.files, "file"),
            plural(self.versions, "committed version")
        )));
    }
}
