//! What introduces a decision or a dead end.

use super::Phrases;

/// In a heading or label.
pub static LESSON_NAMES: Phrases = Phrases::new(
    "decision, decisions, decided, dead end, dead ends, t work, not work, failed approaches, failed attempts, rejected, ruled out,
    lesson, lessons, gotcha, gotchas, pitfalls, entscheidung, entscheidungen, decisiones, decisões, décision, décisions, решения,
    决策, 决定, 教训, 踩坑, 決定, 判断, 결정, 교훈",
);

/// There, these say that it is still to be taken.
pub static UNDECIDED: Phrases =
    Phrases::new("open, pending, needed, to make, required, next, awaiting, 待");

/// Anywhere in a passage.
pub static LESSONS: Phrases = Phrases::new(
    "we decided, i decided, decided to, decided against, we chose, i chose, opted for, opted to, ruled out, a dead end, gave up on,
    did not work, didn t work, did not help, didn t help, made it worse",
);

/// A lesson with one of these says why, or what else was possible.
pub static REASONS: Phrases = Phrases::new(
    "because, since, instead of, rather than, over, not, never, so that, to avoid, otherwise, weil, porque, parce que, потому что, 因为, 而不是, ため, 때문",
);
