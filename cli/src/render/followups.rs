//! Follow-ups and their explanations.

use entry_core::{
    Agenda, Counts, Evidence, Excerpt, FollowUp, Mention, SHORT_ID, Status,
    ops::{Added, Explanation, Marked, Synced},
    text::{one_line, plural, shorten},
};

use super::{Page, Render, style};

const LONGEST_ITEM: usize = 240;
const LONGEST_QUOTE: usize = 160;
const MOST_MENTIONS: usize = 5;
const INDENT: &str = "           ";

/// Markdown's bold marks are noise in a terminal.
pub(super) fn readable(text: &str, most: usize) -> String {
    shorten(&text.replace("**", ""), most).into_owned()
}

pub(super) fn item(page: &mut Page, item: &FollowUp, most: usize) {
    page.hanging(
        &format!("  {}  ", style::name(&item.id[..SHORT_ID])),
        &style::plain(readable(&item.text, most)),
    );
    let mut facts = vec![format!("{}:{}", item.path, item.line), item.age.clone()];
    if let Some(carried) = &item.carried {
        facts.push(format!("written {} times since {}", carried.times, carried.since));
    }
    if item.kind != "journal" {
        facts.push(item.kind.clone());
    }
    facts.extend(item.author.as_ref().map(|author| format!("by {author}")));
    facts.extend(item.priority.map(|priority| format!("P{priority}")));
    facts.extend(item.due.map(|due| format!("due {due}")));
    page.hanging(INDENT, &style::dim(facts.join(" · ")));
    if let Some(reason) = &item.reason {
        page.hanging(INDENT, &style::notice(readable(reason, most)));
    }
    if let Some(claim) = &item.claim {
        let holder = claim.agent.as_ref().map(|agent| format!(" by {agent}")).unwrap_or_default();
        page.hanging(
            INDENT,
            &style::notice(format!("taken{holder} until {}", page.time(claim.until))),
        );
    }
    if let Some(last) = item.attempts.last() {
        let who = last.agent.as_ref().map(|agent| format!(" by {agent}")).unwrap_or_default();
        let earlier = if item.attempts.len() > 1 {
            format!(" ({} in all)", plural(item.attempts.len(), "attempt"))
        } else {
            String::new()
        };
        page.hanging(
            INDENT,
            &style::notice(format!(
                "tried{who} on {}{earlier}: {}",
                page.time(last.at),
                readable(&one_line(&last.note), most)
            )),
        );
    }
}

fn quote(page: &mut Page, lead: &str, evidence: &Evidence, most: usize) {
    let place = style::dim(format!("{}:{}", evidence.path, evidence.line));
    page.hanging(lead, &format!("“{}” {place}", style::plain(readable(&evidence.text, most))));
}

pub(super) fn item_with_evidence(page: &mut Page, listed: &FollowUp) {
    item(page, listed, LONGEST_ITEM);
    let is_elsewhere =
        |evidence: &&Evidence| (&evidence.path, evidence.line) != (&listed.path, listed.line);
    if let Some(evidence) = listed.evidence.first().filter(is_elsewhere) {
        quote(page, &format!("{INDENT}{} ", style::good("↳")), evidence, LONGEST_QUOTE);
    }
}

/// A line of a file, or a commit by its short id.
pub(super) fn place(path: &str, line: u32) -> String {
    match path.strip_prefix("commit:") {
        Some(id) => format!("commit:{id:.SHORT_ID$}:{line}").trim_end_matches(":1").to_owned(),
        None => format!("{path}:{line}"),
    }
}

pub(super) fn excerpts(page: &mut Page, excerpts: &[Excerpt]) {
    let mut last_path = None;
    for Excerpt { path, line, heading, text } in excerpts {
        let place = place(if last_path.replace(path) == Some(path) { "" } else { path }, *line);
        let heading = heading.as_ref().map(|heading| format!(" [{heading}]")).unwrap_or_default();
        page.hanging("    ", &format!("{} {}", style::dim(place + &heading), style::plain(text)));
    }
}

fn check_first(page: &mut Page, claimed: &FollowUp) {
    if !claimed.excerpts.is_empty() {
        page.line(style::dim("Before you start, see whether these lines show that it is done:"));
        excerpts(page, &claimed.excerpts);
    }
}

pub(super) fn heading(status: Status) -> String {
    match status {
        Status::Open => style::strong("Open"),
        Status::LikelyDone => style::notice("Likely done"),
        Status::Blocked => style::notice("Blocked"),
        Status::Deferred => style::dim("Deferred"),
        Status::Done => style::good("Done"),
        Status::Dropped => style::dim("Dropped"),
        Status::Expired => style::dim("Expired"),
    }
}

fn mention(page: &mut Page, heading: &str, items: &[Mention], total: usize) {
    if !items.is_empty() {
        page.gap();
        page.line(format!("{} {}", style::notice(heading), style::dim(format!("({total})"))));
    }
    for item in items.iter().take(MOST_MENTIONS) {
        let text = style::plain(readable(&item.text, LONGEST_QUOTE / 2));
        page.hanging(&format!("  {}  ", style::name(&item.id[..SHORT_ID])), &text);
    }
}

impl Render for Added {
    fn render(&self, page: &mut Page) {
        page.warn_if_ignored(self.ignored, &self.item.path);
        if page.session.global.quiet {
            return page.line(&self.id);
        }
        page.line(style::good("Added"));
        item(page, &self.item, LONGEST_ITEM);
    }
}

impl Render for Synced {
    fn render(&self, page: &mut Page) {
        page.confirm(match &self.remote {
            Some(remote) => style::plain(format!(
                "Received {} from {remote}, and sent {}.",
                plural(self.received, "mark"),
                self.sent
            )),
            None => "entry.toml names no `remote`, so marks travel only with commits.".into(),
        });
    }
}

impl Render for Agenda {
    fn render(&self, page: &mut Page) {
        page.warn_of(&self.warnings);
        page.commits(&self.commits);
        match (self.claimed, self.items.first()) {
            (Some(_), Some(claimed)) => {
                page.line(style::good("Claimed"));
                item(page, claimed, 8 * LONGEST_ITEM);
                return check_first(page, claimed);
            }
            (Some(_), None) => {
                let Counts { open, likely_done, blocked, deferred, .. } = self.counts;
                let others = [
                    (blocked, "blocked"),
                    (deferred, "deferred"),
                    (likely_done, "likely done, to review"),
                ];
                let others = others.iter().filter(|(count, _)| *count > 0);
                let others: String =
                    others.map(|(count, what)| format!(" {count} {what}.")).collect();
                return page.line(format!("Nothing to claim: {open} open, none free.{others}"));
            }
            (None, _) => {}
        }
        if let Some(pause) = &self.paused {
            page.line(style::notice(format!(
                "The newest entry is from {}, {}. This is what was open then.",
                pause.date, pause.age
            )));
        }
        let counts = &self.counts;
        let totals = [
            (Status::Open, counts.open),
            (Status::LikelyDone, counts.likely_done),
            (Status::Blocked, counts.blocked),
            (Status::Deferred, counts.deferred),
            (Status::Done, counts.done),
            (Status::Dropped, counts.dropped),
            (Status::Expired, counts.expired),
        ];
        for (status, total) in totals
            .into_iter()
            .filter(|(status, _)| self.items.iter().any(|item| item.status == *status))
        {
            let listed: Vec<_> = self.items.iter().filter(|item| item.status == status).collect();
            let count = match listed.len() {
                some if some < total => format!("({some} of {total})"),
                _ => format!("({total})"),
            };
            page.gap();
            page.line(format!("{} {}", heading(status), style::dim(count)));
            listed.into_iter().for_each(|listed| item_with_evidence(page, listed));
        }
        if counts.open + counts.likely_done + counts.blocked + counts.deferred > 0
            && self.items.is_empty()
        {
            page.line("None of the follow-ups is of that sort.");
        } else if let Some(survey) = &self.survey {
            page.line("No open follow-ups.");
            page.survey(survey, |newest| format!("next --all --at {newest}"));
        }
        page.omitted(self.omitted);
        mention(page, "Expiring today, unless kept", &self.expiring, counts.expiring);
        mention(page, "Lately expired", &self.expired, counts.expired);
        page.gap();
        let summary = totals
            .iter()
            .filter(|(_, total)| *total > 0)
            .map(|(status, total)| format!("{total} {status}"));
        let parts: Vec<String> =
            summary.chain([format!("as of {}", page.moment(self.at))]).collect();
        page.line(style::dim(parts.join(" · ")));
        if counts.to_review > 0 {
            let hidden = Some(counts.unconfirmed).filter(|count| *count > 0);
            let hidden = hidden
                .map(|count| format!(", with {count} that only inference calls done"))
                .unwrap_or_default();
            let command =
                page.command(&format!("review{}", page.clock_options(self.at, self.known_at)));
            page.line(format!(
                "{} {command}",
                style::dim(format!("{} to review{hidden}:", counts.to_review))
            ));
        }
        if let Some(since) = &self.expired_since {
            page.line(format!(
                "{} {}",
                style::dim("The expired ones:"),
                page.command(&format!(
                    "next --since {since}{}",
                    page.clock_options(self.at, self.known_at)
                ))
            ));
        }
    }

    fn is_negative(&self) -> bool {
        self.claimed == Some(false)
    }
}

impl Render for Marked {
    fn render(&self, page: &mut Page) {
        page.warn_if_ignored(self.ignored, &self.path);
        self.unsent.as_ref().inspect(|cause| page.session.warn(&style::plain(cause)));
        if page.session.global.quiet {
            return;
        }
        for marked in std::iter::once(&self.item).chain(&self.others) {
            let lasts = match (marked.status, marked.expires) {
                (Status::Done | Status::Dropped, _) => String::new(),
                (Status::Expired, _) => {
                    format!(" (its horizon, {}, counts from {})", marked.horizon, marked.partition)
                }
                (_, Some(expires)) => format!(" (through {})", page.zone().day_of(expires)),
                (_, None) => format!(" ({})", marked.horizon),
            };
            page.line(heading(marked.status) + &style::dim(lasts));
            item(page, marked, LONGEST_ITEM);
        }
        check_first(page, &self.item);
    }
}

impl Render for Explanation {
    fn render(&self, page: &mut Page) {
        page.commits(&self.commits);
        page.line(heading(self.item.status));
        item(page, &self.item, 8 * LONGEST_ITEM);
        page.gap();
        let label = |text: &str| style::strong(format!("{text:<11}"));
        let start =
            self.window.start.map_or_else(|| self.item.partition.clone(), |start| page.time(start));
        let others = plural(self.window.entries, "other entry");
        page.hanging(
            &label("Searched"),
            &style::plain(format!(
                "{start} to {}: {others}, horizon {}",
                page.moment(self.window.end),
                self.item.horizon
            )),
        );
        let first = |index: usize, text: &str| label(if index == 0 { text } else { "" });
        for (index, evidence) in self.item.evidence.iter().enumerate() {
            quote(page, &first(index, "Evidence"), evidence, 2 * LONGEST_ITEM);
        }
        for (index, reason) in self.reasons.iter().enumerate() {
            page.hanging(&first(index, "Because"), &style::plain(reason));
        }
        const MOST_REPEATS: usize = 10;
        for (index, repeat) in self.repeats.iter().take(MOST_REPEATS).enumerate() {
            quote(page, &first(index, "Repeats"), repeat, LONGEST_QUOTE / 2);
        }
        if self.repeats.len() > MOST_REPEATS {
            page.hanging(
                INDENT,
                &style::dim(format!("and {} more", self.repeats.len() - MOST_REPEATS)),
            );
        }
    }
}
