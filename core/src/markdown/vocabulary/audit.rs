//! What a standing document claims, and what overturns it.

use super::Phrases;

/// Call something open.
pub static OPEN: Phrases = Phrases::new(
    "not yet, t yet, yet to, pending, todo, tbd, wip, in progress, unresolved, unsolved, unimplemented, untested,
    unproven, unfinished, remaining, remains open, remain open, remains to, is open, are open, still open, status open,
    open question, open problem, open issue, known issue, known bug, deferred, planned, coming soon, is blocked,
    blocked on, blocked by, is broken, still broken, still need, still needs, is missing, current focus, in flight, up next, next up,
    noch nicht, offen, ausstehend, todavía no, aún no, pendiente, pas encore, en attente,
    尚未, 还没, 未完成, 未解决, 未实现, 待办, まだ, 未実装, 未対応, 未解決",
);

/// Are the whole value of a label or a cell that calls its subject open.
pub static OPEN_STATES: Phrases =
    Phrases::new("open, blocked, broken, failing, missing, unknown, not started");

/// Head a list of open work, beside the headings of follow-ups.
pub static OPEN_HEADINGS: Phrases = Phrases::new(
    "roadmap, planned, known issues, known bugs, in progress, current focus, current task, current tasks, active tasks,
    current work, blockers, open problems",
);

/// Call something settled.
pub static RESOLVED: Phrases = Phrases::new(
    "resolved, solved, fixed, done, complete, completed, closed, confirmed, verified, validated, proven, proved, derived,
    established, settled, shipped, works, passing, passes, stable, gelöst, behoben, erledigt, resuelto, résolu,
    已解决, 已修复, 已完成, 解決済み, 完了",
);

/// Say that something settled is so no longer.
pub static OVERTURNED: Phrases = Phrases::new(
    "falsified, falsifies, refuted, refutes, disproved, disproven, invalidated, retracted, ruled out, reopened, re opened,
    regressed, reverted, rolled back, is back, came back, broken again, broke again, fails again, failing again,
    is wrong, was wrong, no longer works, no longer holds, widerlegt, wieder offen, refutado, reabierto, réfuté, rouvert,
    证伪, 推翻, 重新打开, 再発, 反証",
);

/// Make a statement a denial, a wish or a supposition.
pub static UNREAL: Phrases = Phrases::new(
    "not, t, no, never, nothing, if, whether, unless, would, could, might, may, will, should, can, to be, plan, risk,
    nicht, pas, 没, 未, ない",
);

/// Carry the state of a claim, and are no part of its subject.
pub const STATE_WORDS: &str = "open unresolved unsolved unproven question problem known issue status state currently
    soon coming step resolved solved fixed confirmed verified validated proven derived established settled shipped works
    passing stable gelöst behoben resuelto résolu";

/// Head a record of the past, which newer entries do not make stale.
pub static HISTORY: Phrases = Phrases::new(
    "history, historical, changelog, change log, release notes, archive, archived, timeline, past, previously,
    example, examples, verlauf, historial, historique, 历史, 歷史, 履歴, 変更履歴",
);

/// Show that a line knows of a change already.
pub static HINDSIGHT: Phrases = Phrases::new(
    "formerly, previously, used to, no longer, renamed, removed, deleted, replaced, retired, deprecated, legacy, was, were,
    instead of, do not use, don t use, never use",
);

/// Stand between an old name or value and the new one.
pub const BECOMES: &[&str] = &["to", "with", "by", "→", "->", "=>", "⇒"];

/// Say how far the work has come, which is soon out of date.
pub static STANDING: Phrases = Phrases::new(
    "currently, current, now, yet, so far, in progress, wip, next, upcoming, planned, todo, pending, deferred, future, stub, placeholder,
    status, phase, milestone, sprint, roadmap, known issues, once, still, working on, remaining, later, term, out of scope, missing, backlog, 将来, 予定, 当前, 目前, 阶段, 現在, 현재, 진행, сейчас,
    actuellement, actualmente, atualmente",
);
