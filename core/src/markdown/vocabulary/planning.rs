//! The words around deadlines and dependencies.

use super::Phrases;

/// Before a date, these make it a deadline even if it has passed.
pub const DUE_LABELS: &[&str] =
    &["due", "due on", "due by", "due date", "deadline", "frist", "fällig", "截止", "期限", "마감"];

/// The same for a date to come.
#[rustfmt::skip]
pub const DUE_BEFORE: &[&str] = &[
    "by", "by the", "before", "before the", "no later than", "expires", "expires on", "bis", "bis zum", "antes del", "antes de",
    "para el", "até", "avant le", "d ici le", "до",
];

/// The same after the date.
pub const DUE_AFTER: &[&str] = &["まで", "之前", "前", "까지"];

/// Introduce what must be done first.
pub const NEEDS: &[&str] = &["needs", "after", "requires", "depends", "blocked", "waits"];

pub const STEP_WORDS: &[&str] = &["step", "steps", "task", "tasks", "item", "items"];

/// Head work that cannot go on. `Blockers` are what holds it up, which someone can act on.
pub static BLOCKED: Phrases = Phrases::new(
    "blocked, blocked items, blocked tasks, blocked work, blocked waiting, blocked on others, on hold, waiting on others,
    blockiert, bloqueado, bloqueados, bloqueadas, bloqué, bloqués, заблокировано, ブロック中, 已阻塞, 차단됨",
);
