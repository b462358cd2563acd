//! Entries, and the commands that make them.

use entry_core::{
    FollowUp, ProblemKind, SHORT_ID,
    ops::{Advanced, Checked, Created, Initialized, InstalledSkill, Listing, Overview, Shown},
    text::{plural, shorten},
};

use super::{Page, Render, pad, style, widest};

const LONGEST_TITLE: usize = 60;
const LONGEST_FOLLOW_UP: usize = 100;
const MOST_FOLLOW_UPS: usize = 10;
const MOST_PARTITIONS: usize = 30;
const MOST_PROBLEMS: usize = 100;

impl Render for Initialized {
    fn render(&self, page: &mut Page) {
        let state = if self.created { "Initialized" } else { "Already initialized:" };
        let by = self.by.as_deref().unwrap_or("day");
        page.confirm(style::plain(format!(
            "{state} {} (by {by}, in {})",
            page.locate(&self.path),
            self.timezone
        )));
        page.say_if_reflog_kept(self.kept_reflog);
        for notes in &self.found {
            let folder = if notes.path.is_empty() { "." } else { &notes.path };
            let mut line = format!("{} in {folder}", plural(notes.entries, "entry"));
            if let Some((first, last)) = notes.first.zip(notes.last) {
                line += &if first == last {
                    format!(", of {first}")
                } else {
                    format!(", from {first} to {last}")
                };
            }
            if !notes.adopted {
                let command = page.command(&format!("init {}", shell_words::quote(folder)));
                page.confirm(format!(
                    "Also found {}. To read them too: {command}",
                    style::plain(line)
                ));
            } else if notes.undated > 0 {
                let undated = plural(notes.undated, "file");
                page.confirm(format!(
                    "Reading {}; {} lists {undated} with no date",
                    style::plain(line),
                    page.command("check")
                ));
            } else {
                page.confirm(style::plain(format!("Reading {line}")));
            }
        }
    }
}

impl Render for Created {
    fn render(&self, page: &mut Page) {
        page.confirm(style::plain(format!("Created {}", page.locate(&self.path))));
        page.warn_if_ignored(self.ignored, &self.path);
        let line = |item: &FollowUp| {
            format!("  {}  {}", &item.id[..SHORT_ID], shorten(&item.text, LONGEST_FOLLOW_UP))
        };
        let mut lines = Vec::new();
        let lasts = |item: &FollowUp| {
            item.expires.map_or_else(
                || item.horizon.clone(),
                |end| format!("through {}", page.zone().day_of(end)),
            )
        };
        let shown = &self.follow_ups[..self.follow_ups.len().min(MOST_FOLLOW_UPS)];
        if let Some(first) = shown.first().map(lasts) {
            let is_uniform = self.follow_ups.iter().all(|item| lasts(item) == first);
            let span = |item, is_shown| {
                if is_shown { format!(" ({})", lasts(item)) } else { String::new() }
            };
            lines.push(format!(
                "It leaves {}{}:",
                plural(self.follow_ups.len(), "follow-up"),
                span(&shown[0], is_uniform)
            ));
            lines.extend(shown.iter().map(|item| line(item) + &span(item, !is_uniform)));
        }
        if !self.may_close.is_empty() {
            lines.push(format!(
                "It seems to finish these. For those that it does, run `{} done ID...`:",
                page.session.program()
            ));
            lines.extend(self.may_close.iter().take(MOST_FOLLOW_UPS).map(line));
        }
        // Scripts take the path from the standard output.
        lines.iter().for_each(|line| page.remark(line));
    }
}

impl Render for Advanced {
    fn render(&self, page: &mut Page) {
        page.confirm(style::plain(format!(
            "Advanced to {} ({})",
            self.partition,
            page.locate(&self.path)
        )));
        page.warn_if_ignored(self.ignored, &self.path);
    }
}

impl Render for InstalledSkill {
    fn render(&self, page: &mut Page) {
        let state = if self.changed { "Installed" } else { "Already installed:" };
        page.confirm(style::plain(format!("{state} {}", page.locate(&self.path))));
    }
}

impl Render for Listing {
    fn render(&self, page: &mut Page) {
        page.warn_of(&self.warnings);
        page.commits(&self.commits);
        if let Some(survey) = &self.survey {
            page.line(format!("No entries match, as of {}.", page.moment(self.at)));
            return page.survey(survey, |newest| format!("list --at {newest}"));
        }
        let titles: Vec<_> =
            self.entries.iter().map(|entry| shorten(&entry.title, LONGEST_TITLE)).collect();
        let partition_width = widest(self.entries.iter().map(|entry| entry.partition.as_str()));
        let age_width = widest(self.entries.iter().map(|entry| entry.age.as_str()));
        let title_width = widest(titles.iter().map(AsRef::as_ref));
        for (entry, title) in self.entries.iter().zip(&titles) {
            page.line(format!(
                "{}  {}  {}  {}",
                style::name(pad(&entry.partition, partition_width)),
                style::dim(pad(&entry.age, age_width)),
                style::plain(pad(title, title_width)),
                style::dim(format!("{}:{}", entry.path, entry.line)),
            ));
        }
        page.omitted(self.omitted);
    }
}

impl Render for Overview {
    fn render(&self, page: &mut Page) {
        page.commits(&self.commits);
        let earlier = self.partitions.len().saturating_sub(MOST_PARTITIONS);
        if earlier > 0 {
            page.line(style::dim(format!("{earlier} earlier not shown; --json lists all.")));
        }
        let width = widest(self.partitions.iter().map(|count| count.partition.as_str()));
        for count in &self.partitions[earlier..] {
            page.line(format!("{}  {}", style::name(pad(&count.partition, width)), count.entries));
        }
        page.gap();
        page.line(format!(
            "{} in {}, as of {}",
            plural(self.partitions.iter().map(|count| count.entries).sum(), "entry"),
            plural(self.partitions.len(), "partition"),
            page.moment(self.at)
        ));
        if let Some(extent) = &self.extent {
            page.line(format!(
                "Knowledge changed at {}; facts have had {}",
                plural(extent.moments.len(), "moment"),
                plural(extent.keys.len(), "key")
            ));
        }
    }
}

impl Render for Shown {
    fn render(&self, page: &mut Page) {
        page.warn_of(&self.warnings);
        page.commits(&self.commits);
        page.line(style::dim(format!(
            "{}:{} · {} · {}",
            self.entry.path, self.entry.line, self.entry.age, self.entry.kind
        )));
        page.gap();
        page.line(style::plain(self.text.trim_end()));
    }
}

impl Render for Checked {
    fn render(&self, page: &mut Page) {
        for repair in &self.repairs {
            page.hanging(&format!("{}  ", style::good("repair")), &style::plain(repair));
        }
        for problem in self.problems.iter().take(MOST_PROBLEMS) {
            let label = if problem.damage { style::bad("damage") } else { style::notice("note  ") };
            page.hanging(
                &format!("{label}  "),
                &style::plain(format!("{}:{}: {}", problem.path, problem.line, problem.message)),
            );
        }
        if self.problems.len() > MOST_PROBLEMS {
            page.line(style::dim(format!(
                "{} more not shown; --json lists all.",
                self.problems.len() - MOST_PROBLEMS
            )));
        }
        page.gap();
        let damaged = self.problems.iter().filter(|problem| problem.damage).count();
        let outcome = if self.ok {
            style::good("no damage")
        } else {
            style::bad(format!("damage in {}", plural(damaged, "place")))
        };
        let ledger = if self.ledger_files > 0 {
            format!(" and {}", plural(self.ledger_files, "ledger file"))
        } else {
            String::new()
        };
        page.confirm(format!("Checked {}{ledger}: {outcome}.", plural(self.entries, "entry")));
        if self.problems.iter().any(|problem| {
            matches!(problem.kind, ProblemKind::DamagedLedger | ProblemKind::MissingRecord)
        }) {
            page.line(format!(
                "{} restores ledger files from git or sets them aside.",
                page.command("check --repair")
            ));
        }
    }

    fn is_negative(&self) -> bool {
        !self.ok
    }
}
