//! Grading later statements as reports that a task was done. `docs/matching.md` has the method.

mod grade;
pub(crate) mod index;
pub(crate) mod lexicon;
mod rules;
mod search;
mod signals;
pub(crate) mod statements;
mod stem;
pub(crate) mod task;
pub(crate) mod tokens;
mod weights;

pub(crate) use self::{
    grade::Weighed,
    index::{Overlap, StatementAddress, StatementIndex},
    lexicon::{Actions, Cues, Lexicon, Term},
    rules::Grade,
    search::TaskSearch,
    signals::{Candidate, Origin},
    statements::{Prominence, Statement},
    task::Task,
    tokens::Token,
};
