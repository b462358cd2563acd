//! Grading later statements as reports that a task was done. `docs/matching.md` has the method.

mod contrast;
mod grade;
pub(crate) mod index;
pub(crate) mod lexicon;
mod network;
mod passages;
mod rules;
mod search;
mod signals;
pub(crate) mod statements;
mod stem;
pub(crate) mod task;
mod thresholds;
pub(crate) mod tokens;

pub(crate) use self::{
    grade::Weighed,
    index::{Fingerprint, Overlap, StatementAddress, StatementIndex},
    lexicon::{Actions, Cues, Lexicon, Term},
    passages::Passage,
    rules::Grade,
    search::TaskSearch,
    signals::Origin,
    statements::{Prominence, RecordStatements, Statement},
    stem::Language,
    task::Task,
    tokens::Token,
};
