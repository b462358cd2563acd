//! The part of the brief that comes from the entries, their marks and the commits.

use serde::{Deserialize, Serialize};

use super::{
    budget::{BriefSection, MOST_LINES},
    lessons::lessons,
    news, work,
};
use crate::{
    base::{Problem, Result},
    followup::{AgendaFilter, Board, Choice, Counts, Pause, Scope},
    matcher::Language,
    query::{Lasting, Query, recalled},
};

#[derive(Serialize, Deserialize)]
pub(crate) struct Story {
    /// The latest entries and the commits since, then the follow-ups and the lessons.
    pub sections: Vec<BriefSection>,
    pub language: Language,
    pub is_empty: bool,
    /// How many commits no entry tells of.
    pub later_commits: usize,
    pub counts: Counts,
    pub paused: Option<Pause>,
    pub warnings: Vec<Problem>,
}

impl Story {
    pub fn of(view: &Query, is_present: bool) -> Result<Self> {
        let mut story = if is_present && view.inputs.live().is_some() {
            recalled(view.inputs, "story", |inputs| Self::compute(&Query::current(inputs)?))?
        } else {
            Self::compute(view)?.answer
        };
        let lines = story.sections.iter_mut().flat_map(|section| &mut section.lines);
        lines.for_each(|line| line.age(view.at(), view.workspace.zone));
        Ok(story)
    }

    fn compute(view: &Query) -> Result<Lasting<Self>> {
        let (scope, limit) = (Scope::usual(), Some(2 * MOST_LINES));
        let board = Board::read(view, &scope)?;
        let mut choice = Choice::of(view, &board, &scope, &AgendaFilter::default());
        choice.put_guesses_last(&board);
        let times = board.times(&choice.listed, limit);
        let agenda = choice.into_agenda(view, &board, limit)?;
        let (timeline, mut until) = (&board.window.timeline, board.lasts_until(view));
        let commits = news::later_commits(view, timeline, &mut until)?;
        let later_commits = commits.total.unwrap_or(0);
        let mut sections = vec![news::entries(view, timeline), commits];
        sections.extend(work::follow_ups(view, timeline, &agenda, &times));
        sections.push(lessons(view)?);
        let answer = Self {
            sections,
            language: board.language,
            is_empty: timeline.slots.is_empty(),
            later_commits,
            counts: agenda.counts,
            paused: agenda.paused,
            warnings: agenda.warnings,
        };
        Ok(Lasting { answer, from: view.at(), until })
    }
}
