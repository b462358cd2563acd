//! Follow-ups with the lines from which to judge them.

use entry_core::{
    Opinion, SHORT_ID, Status,
    ops::{Judged, Review},
    text::plural,
};

use super::{
    Page, Render,
    followups::{excerpts, heading, item, readable},
    style,
};

const LONGEST_ITEM: usize = 600;

pub(super) fn verdicts(page: &mut Page, verdicts: &[Judged]) {
    for judged in verdicts {
        let verdict = match judged.verdict {
            Opinion::Done => style::good("done  "),
            Opinion::True => style::good("true  "),
            Opinion::Open => style::strong("open  "),
            Opinion::Stale => style::bad("stale "),
            Opinion::Unsure => style::notice("unsure"),
        };
        let lead = format!(
            "{verdict}  {}  ",
            style::name(
                &judged.id
                    [..if judged.id.len() > 2 * SHORT_ID { SHORT_ID } else { judged.id.len() }]
            )
        );
        page.hanging(&lead, &style::plain(readable(&judged.text, 120)));
    }
}

impl Render for Review {
    fn render(&self, page: &mut Page) {
        page.warn_of(&self.warnings);
        if let Some(question) = &self.question {
            return page.data(&question.prompt);
        }
        page.commits(&self.commits);
        verdicts(page, &self.verdicts);
        let left = self.items.len() + self.omitted;
        page.gap();
        if left == 0 {
            return page.line("Nothing to review.");
        } else if !self.verdicts.is_empty() {
            return page.line(format!(
                "{} left: {}",
                plural(left, "follow-up"),
                page.command("review")
            ));
        }
        for listed in &self.items {
            page.gap();
            let basis =
                if listed.inferred && listed.status == Status::Done { " by inference" } else { "" };
            page.line(heading(listed.status) + &style::dim(basis));
            item(page, listed, LONGEST_ITEM);
            excerpts(page, &listed.excerpts);
        }
        page.omitted(self.omitted);
        page.gap();
        page.line(format!(
            "Settle them with {}, or still-open in place of done.",
            page.command("done ID...")
        ));
    }
}
