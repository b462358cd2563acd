//! Every word list, as folded text: lower case, with one space for any punctuation.

/// Labels whose value says when an entry or record was written.
#[rustfmt::skip]
pub const TIME_LABELS: &[&str] = &[
    "date", "time", "datetime", "date time", "timestamp", "created", "created at", "started", "start", "start time",
    "session date", "written", "datum", "zeit", "uhrzeit", "fecha", "hora", "heure", "日期", "时间", "時間", "日付", "日時", "時刻",
];

pub const DURATION_UNITS: &[&str] = &["min", "mins", "minutes", "hours", "hrs", "elapsed"];

/// Introduce remaining work when they are the whole of a heading, or of one of its parts.
#[rustfmt::skip]
pub const PLAN_NAMES: &[&str] = &[
    "open", "todo", "todos", "to do", "to dos", "todo list", "follow up", "followup", "tomorrow", "backlog", "later",
    "pending", "deferred", "still open", "still to do", "up next", "what s next", "whats next", "what remains", "what s left",
    "offen", "morgen", "mañana", "demain", "la suite", "次", "明日", "明天",
];

/// Introduce remaining work wherever they stand in a short heading.
#[rustfmt::skip]
pub const PLAN_PHRASES: &[&str] = &[
    "next step", "next steps", "next action", "next actions", "next session", "next move", "next moves", "next tasks",
    "action items", "follow ups", "followups", "follow up items", "follow up tasks", "follow up work", "follow up actions",
    "leftovers", "loose ends", "carry forward", "carry over", "carryover", "carried forward", "carried over",
    "open items", "open questions", "open issues", "open tasks", "open threads", "open loops", "future work",
    "pending items", "pending tasks", "pending work", "deferred items", "for tomorrow", "tomorrow s plan", "plan for tomorrow",
    "nächste schritte", "nächster schritt", "offene punkte", "offene aufgaben", "zu erledigen",
    "próximos pasos", "proximos pasos", "siguientes pasos", "próximo paso", "siguiente paso", "pendientes",
    "prochaines étapes", "prochaine étape", "étapes suivantes", "à faire",
    "下一步", "待办", "待辦", "后续", "後續", "明日计划", "明天计划", "遗留", "待完成",
    "明日の予定", "次のステップ", "次のアクション", "次にやること", "明日やること", "残タスク", "残作業", "今後の", "次回",
];

/// Introduce remaining work when a short heading begins with them.
pub const PLAN_OPENERS: &[&str] = &["next", "remaining", "outstanding", "left to", "left for"];

/// Make a heading about follow-ups that are over.
pub const FINISHED_IN_HEADING: &[&str] =
    &["completed", "done", "resolved", "closed", "finished", "addressed", "implemented"];

/// Headings of work that was not done.
#[rustfmt::skip]
pub const UNDONE_PHRASES: &[&str] = &[
    "did not", "didn t", "not done", "not yet", "not implemented", "not started", "out of scope", "non goals", "skipped",
    "blocked", "blockers", "left alone", "won t do", "未完成", "未完了", "やらなかった", "nicht erledigt",
];

/// Items that hold a place and no task, when they are the whole of the first sentence.
#[rustfmt::skip]
pub const PLACEHOLDERS: &[&str] = &[
    "none", "nothing", "n a", "na", "nil", "null", "tbd", "tba", "todo", "to be added", "to be determined", "none yet", "nothing yet",
    "none for now", "nothing for now", "none at this time", "none required", "none needed", "nothing pending", "nothing left",
    "nothing to do", "no follow ups", "no follow up", "no next steps", "no action needed", "no action required",
    "no further action", "no further action needed", "no further action required", "all done", "done",
    "无", "無", "暂无", "なし", "特になし", "keine", "nichts", "ninguno", "nada", "aucun", "aucune", "rien",
];

/// Mark an item as finished where it stands.
pub const TICKS: &[char] = &['✅', '✔', '✓', '☑'];

/// Say that a clause is about work which has not happened.
#[rustfmt::skip]
pub const NOT_DONE: &[&str] = &[
    "not", "no", "never", "t", "cannot", "without", "pending", "still", "yet", "todo", "ready to", "ready for", "will", "would",
    "should", "need to", "needs", "plan to", "planned", "planning", "going to", "deferred", "postponed", "blocked", "waiting",
    "remains", "remaining", "tried", "trying", "attempted", "failed to", "started", "in progress", "next", "tomorrow",
    "未", "没", "尚", "まだ", "ない", "予定", "nicht", "pas", "todavía",
];

#[rustfmt::skip]
pub const STOP_WORDS: &[&str] = &[
    "a", "an", "and", "are", "as", "at", "be", "by", "for", "from", "if", "in", "into", "is", "it", "its", "of", "on", "or", "our",
    "s", "so", "that", "the", "then", "this", "to", "was", "we", "were", "with", "i", "all", "also", "has", "have", "now",
];

/// Past forms that a stemmer does not bring back to their verb.
#[rustfmt::skip]
pub const IRREGULAR_VERBS: &[(&str, &str)] = &[
    ("wrote", "write"), ("written", "write"), ("ran", "run"), ("built", "build"), ("made", "make"), ("sent", "send"),
    ("found", "find"), ("took", "take"), ("got", "get"), ("rewrote", "rewrite"), ("rebuilt", "rebuild"), ("added", "add"),
];

/// Headings and labels under which an entry says what it is about.
#[rustfmt::skip]
pub const SUMMARY_NAMES: &[&str] = &[
    "summary", "overview", "outcome", "objective", "goal", "tl dr", "tldr", "what changed", "what i did", "result",
    "zusammenfassung", "resumen", "résumé", "概要", "摘要", "总结", "まとめ",
];
