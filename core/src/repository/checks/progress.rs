//! Lines that say how far the work has come, and that later commits have left behind.

use crate::{
    base::{
        FindingKind,
        text::{fold, plural},
    },
    markdown::vocabulary::{
        audit::{OPEN, OPEN_HEADINGS, RESOLVED},
        sections::FINISHED,
    },
    repository::{
        Fault,
        examination::Examination,
        page::{
            above,
            cues::{AWAITED, CLOSING, FINISHING, PLANNING, STAGES, UNDER_WAY, UNSTARTED},
        },
        state::{Revision, Role, quote},
    },
};

/// In words, from a stage to what is said of it.
const NEARBY: usize = 6;
/// In bytes, of a heading that names a sort of section.
const SHORT_NAME: usize = 70;
/// A stage that is further on than this belongs to another plan.
const FURTHEST: u32 = 3;
/// With fewer new files of code, a project has not begun.
const FEW_FILES: usize = 10;

/// A numbered part of a plan, as `Phase 2` or `Task 3.1`.
struct Stage {
    noun: String,
    number: Vec<u32>,
    /// The folded words around it.
    context: String,
}

impl Stage {
    fn all_in(text: &str) -> Vec<Self> {
        let words: Vec<&str> = text
            .split(|c: char| !c.is_alphanumeric() && c != '.')
            .map(|word| word.trim_matches('.'))
            .filter(|word| !word.is_empty())
            .collect();
        let stage = |at: usize| {
            let number =
                words[at].split('.').map(|part| part.parse().ok()).collect::<Option<_>>()?;
            let noun = Some(fold(words[at - 1])).filter(|noun| STAGES.is(noun))?;
            let around = &words[at.saturating_sub(NEARBY + 1)..words.len().min(at + NEARBY + 1)];
            Some(Self { noun, number, context: fold(&around.join(" ")) })
        };
        (1..words.len()).filter_map(stage).collect()
    }

    fn name(&self) -> String {
        let parts: Vec<String> = self.number.iter().map(u32::to_string).collect();
        format!("{} {}", self.noun, parts.join("."))
    }

    /// Whether a commit that speaks of another stage shows that this one is over.
    fn is_ended_by(&self, other: &Self) -> bool {
        let is_finished = FINISHING.is_in(&other.context) || FINISHED.is_in(&other.context);
        let is_later = (1..=FURTHEST).contains(&other.number[0].saturating_sub(self.number[0]));
        other.noun == self.noun
            && !PLANNING.is_in(&other.context)
            && (is_later || is_finished && other.number == self.number)
    }
}

/// The number of each issue of this repository that a text names, after the word before it.
fn issues_in(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices('#').filter_map(|(at, _)| {
        let (before, after) = (&text[..at], &text[at + 1..]);
        let number = after.split(|c: char| !c.is_ascii_alphanumeric()).next()?;
        let is_own = !before.ends_with(char::is_alphanumeric) && number.parse::<u32>().is_ok();
        is_own.then(|| (before.split_whitespace().next_back().unwrap_or_default(), number))
    })
}

impl Examination<'_> {
    /// Whether a line has an open box, or stands under a heading for what is still to be made.
    pub(super) fn is_in_plan(&self, at: usize) -> bool {
        let line = &self.lines[at];
        let mut names =
            above(&self.lines, line).take(2).filter(|outer| outer.text.len() < SHORT_NAME);
        line.text.contains("[ ]")
            || names.any(|name| AWAITED.is_in(&name.worded) || OPEN_HEADINGS.is_in(&name.worded))
    }

    pub(super) fn closed_issue(&self, at: usize) -> Option<Fault> {
        let line = &self.lines[at];
        issues_in(line.text).find_map(|(_, number)| {
            let context = line.beside(&format!("#{number}"));
            let is_open = self.is_in_plan(at) || OPEN.is_in(&context);
            (is_open && !RESOLVED.is_in(&context)).then_some(())?;
            let closes_it = |revision: &&Revision| {
                issues_in(&revision.commit.message)
                    .any(|(verb, other)| other == number && CLOSING.is(&fold(verb)))
            };
            let revision = self.era(at).later(&self.chronicle).find(closes_it)?;
            let message = format!("it calls #{number} open, and a later commit closes it");
            Some(self.fault(at, FindingKind::NowDone, message).by(Some(revision)))
        })
    }

    /// The furthest stage that a line names, if it calls that one current or still to come.
    fn open_stage(&self, at: usize) -> Option<Stage> {
        let text = self.lines[at].text;
        let stage = Stage::all_in(text).into_iter().max_by(|a, b| a.number.cmp(&b.number))?;
        let is_marked = text.contains("[ ]") || text.contains(['🔄', '🚧', '⏳']);
        (is_marked || UNDER_WAY.is_in(&stage.context)).then_some(stage)
    }

    pub(super) fn passed_stage(&self, at: usize) -> Option<Fault> {
        let stage = self.open_stage(at)?;
        let ends_it = |revision: &&Revision| {
            Stage::all_in(revision.subject()).iter().any(|other| stage.is_ended_by(other))
        };
        let revision = self.era(at).later(&self.chronicle).filter(ends_it).last()?;
        let message = format!("it calls {} open, and the work has gone past it", stage.name());
        Some(self.fault(at, FindingKind::NowDone, message).by(Some(revision)))
    }

    pub(super) fn begun_project(&self, at: usize) -> Option<Fault> {
        let line = &self.lines[at];
        (!line.is_record && UNSTARTED.is_in(&line.worded)).then_some(())?;
        let [then, now] = [self.era(at), &self.eras[0]].map(|era| {
            era.inside("", &self.layout).filter(|path| Role::of(path) == Role::Code).count()
        });
        (now >= 3 * then + FEW_FILES).then_some(())?;
        let message = format!("it says that work has not begun, and there are {now} files of code");
        let proof = format!("had {} when this was written, and has {now}", plural(then, "file"));
        Some(self.fault(at, FindingKind::NowExists, message).quoting(Some(quote(".", 1, &proof))))
    }
}
