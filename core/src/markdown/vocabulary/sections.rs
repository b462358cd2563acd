//! What headings and labels announce.

use super::Phrases;

/// Introduce remaining work when they are the whole of a heading, or of one of its parts.
pub static PLAN_NAMES: Phrases = Phrases::new(
    "open, todo, todos, to do, to dos, todo list, to do list, follow up, followup, tomorrow, backlog, later, pending,
    defer, deferred, still open, still to do, still pending, still needed, up next, what s next, whats next, what next,
    what remains, what s left, what is left, unfinished, unresolved, not yet done, to be done, coming up, upcoming,
    resume here, pick up here, parking lot, offen, noch offen, morgen, als nächstes, ausstehend, mañana, pendiente,
    por hacer, siguiente, demain, la suite, suite, ensuite, 次, 明日, 明天, 課題, 宿題, やること, 接下来, 下次, 待定, 다음, 할 일,
    pendente, pendentes, amanhã, дальше, далее, осталось, сделать, завтра",
);

/// Introduce remaining work wherever they stand in a short heading.
pub static PLAN_PHRASES: Phrases = Phrases::new(
    "next step, next steps, next action, next actions, next session, next move, next moves, next task, next tasks,
    next priorities, action items, follow ups, followups, follow up items, follow up tasks, follow up work,
    follow up actions, follow up needed, follow up required, leftovers, loose ends, carry forward, carry over, carryover,
    carried forward, carried over, open items, open questions, open issues, open tasks, open threads, open loops,
    open todos, future work, remaining work, remaining tasks, remaining items, work remaining, unfinished work,
    pending items, pending tasks, pending work, pending actions, deferred items, deferred work, for tomorrow,
    tomorrow s plan, tomorrow s plans, tomorrow s tasks, tomorrow s priorities, tomorrow s focus, tomorrow s goals,
    nächste schritte, nächster schritt, nächste aufgaben, nächste sitzung, nächste session, weitere schritte,
    offene punkte, offene aufgaben, offene fragen, zu erledigen, zu tun, für morgen,
    próximos pasos, siguientes pasos, pasos siguientes, próximo paso, siguiente paso, próxima tarea, siguiente fase, pendientes,
    próximas acciones, próxima sesión, para mañana, próximos passos, pendências, prossimi passi,
    prochaines étapes, prochaine étape, étapes suivantes, prochaines actions, prochaine session, à faire,
    points ouverts, questions ouvertes, pour demain,
    下一步, 下步, 待办, 待辦, 后续, 後續, 明日计划, 明天计划, 明日計劃, 明日計畫, 下次计划, 遗留, 遺留, 待完成, 暂缓, 暫緩, 待处理, 待處理, 待解决, 待跟进,
    行动项, 行動項, アクションアイテム, 액션 아이템, puntos de acción, itens de ação,
    明日の予定, 明日のタスク, 明日の目標, 次のステップ, 次のアクション, 次のタスク, 次の作業, 次の予定, 次にやること, 次やること, 明日やること,
    ネクストアクション, ネクストステップ, 残タスク, 残作業, 残課題, 残件, 未完了タスク, 今後の, 次回, 持ち越し, 申し送り, 引き継ぎ事項,
    próximo passo, próximas etapas, próxima tarefa, próxima sessão, para amanhã, a fazer, itens em aberto, perguntas em aberto,
    다음 단계, 다음 작업, 남은 작업, 다음 할 일, 남은 일, 후속 작업, 향후 계획, 내일 할 일, 해야 할 일, 다음 세션,
    следующие шаги, следующий шаг, следующий этап, что дальше, что осталось, открытые вопросы, на завтра, следующая сессия",
);

/// Introduce remaining work when a short heading begins with them.
pub static PLAN_OPENERS: Phrases = Phrases::new(
    "next, remaining, outstanding, left to, left for, deferred from, deferred to, deferred until, deferred for,
    pending for, pending from, pendente para, pendiente para, pendiente de",
);

/// Say when something happened, though they begin like a heading of remaining work.
pub static LATER_DAYS: Phrases = Phrases::new("next day, next morning");

/// Begin like a heading of remaining work, and are something else.
pub static FALSE_OPENERS: Phrases = Phrases::new(
    "next js, next run, next review, next meeting, next check, next update, remaining concerns, remaining risk,
    remaining risks, remaining time, remaining budget, remaining tokens",
);

/// Make a heading about work that is over.
pub static FINISHED: Phrases = Phrases::new(
    "completed, done, resolved, closed, finished, addressed, implemented, erledigt, erledigte, abgeschlossen, hecho,
    completado, completadas, realizado, fait, terminé, terminées, réalisé, 已完成, 完了, 完成,
    concluído, concluídas, feito, выполнено, выполненные, сделано, 완료",
);

/// Headings of work that was not done.
pub static UNDONE: Phrases = Phrases::new(
    "did not, didn t, not done, not yet, not implemented, not started, not completed, not finished, out of scope,
    non goals, skipped, blocked, blockers, left alone, won t do, to be done, 未完成, 待完成, 未完了, 未着手, 没做, やらなかった, できなかった,
    nicht erledigt, nicht gemacht, no hecho, sin hacer, non fait, pas fait",
);

/// Head the work that was done, beside `FINISHED`.
pub static WORK_DONE: Phrases = Phrases::new(
    "what i did, what we did, what changed, what shipped, what landed, what was built, accomplished, accomplishments,
    achievements, shipped, delivered, changes made, actions taken, was ich gemacht habe, lo que hice, ce que j ai fait,
    やったこと, 実施内容, 実施した, 成果, 做了什么, 완료, qué se hizo, lo que se hizo, trabajo realizado, cambios realizados, logros, o que foi feito,
    o que fiz, entregas, realizado, was wurde gemacht, umgesetzt, ce qui a été fait, что сделано, что сделали, что изменилось, выполненная работа,
    한 일, 한 것, 작업 내용, 수행한, 변경 사항, 구현 내용",
);

/// Head the gist of an entry.
pub static SUMMARY: Phrases = Phrases::new(
    "summary, overview, outcome, outcomes, result, results, tl dr, tldr, work log, worked on, changes, progress,
    highlights, zusammenfassung, ergebnis, resumen, resultado, résumé, résultat, bilan,
    概要, まとめ, 作業内容, 結果, 总结, 總結, 摘要, 今日工作, 进展, 進捗, resumo, resultados, итог, итоги, результат, резюме, 요약, 결과, 개요",
);

/// Head what is only meant, feared or under way, when a short heading ends in them or is one.
pub static INTENT: Phrases = Phrases::new(
    "plan, plans, planned, goal, goals, agenda, idea, ideas, proposal, proposals, proposed, recommendation,
    recommendations, suggestions, options, alternatives, risks, questions, roadmap, in progress, wip, ongoing, doing,
    waiting, reminder, reminders, criteria, priorities, future, ziele, ideen, geplant, objetivos, en curso, objectifs,
    idées, en cours, 予定, 目標, 計画, 進行中, 计划, 目标, 进行中, 建议,
    objetivo, plano, em andamento, цель, цели, план, идеи, риски, в работе, 목표, 계획, 진행 중, 예정",
);

/// Head boxes that someone means to tick off, however often they are copied.
pub static TASK_LISTS: Phrases = Phrases::new(
    "task, tasks, priorities, goals, in progress, aufgaben, tareas, tâches, タスク, 任务, 任務",
);

/// Head boxes that are gone through every time.
pub static ROUTINES: Phrases = Phrases::new(
    "checklist, checklists, protocol, compliance, routine, routines, habits, session start, session end, end of session,
    criteria, definition of done, checkliste, チェックリスト, 習慣, 检查清单, 习惯",
);

/// Head boxes of which one is to be chosen.
pub static CHOICES: Phrases = Phrases::new(
    "decision, verdict, choice, choose one, pick one, select one, type, type of change, severity, priority",
);

/// Make a short item a title for the tasks in it.
pub static GROUP_NAMES: Phrases = Phrases::new(
    "priority, immediate, short term, medium term, long term, this week, next week, optional, later, priorität, kurzfristig,
    langfristig, prioridad, plazo, prioridade, prazo, priorité, terme, приоритет, 优先级, 優先度, 短期, 中期, 长期, 長期, 우선순위, 단기, 장기",
);

/// Begin a subheading that gives background to follow-ups.
pub static ASIDES: Phrases = Phrases::new(
    "context, background, assessment, references, related, links, artifacts, deliverables, files, new files,
    modified files, what was, known limitations, lessons, current state",
);

/// Labels of a remark that stands among follow-ups.
pub static REMARK_LABELS: Phrases = Phrases::new(
    "status, outcome, result, verdict, confidence, note, rationale, reason, impact, context, evidence, estimate,
    effort, owner, priority, readiness, position, duration, fyi, updated, generated, author, branch, hinweis, nota,
    remarque, 备注, 備考, 状态",
);

/// Items that hold a place and no task, when they are the whole of the first sentence.
pub static PLACEHOLDERS: Phrases = Phrases::new(
    "none, nothing, n a, na, nil, null, tbd, tba, todo, to be added, to be determined, to be filled, none yet, nothing yet,
    none for now, nothing for now, none at this time, none at the moment, none currently, none required, none needed,
    none identified, none today, nothing pending, nothing remaining, none remaining, nothing remains, nothing left, nothing else, nothing further, nothing outstanding,
    nothing open, nothing to do, no follow ups, no follow up, no follow up needed, no follow ups needed,
    no follow up required, no next steps, no open items, no blockers, no action needed, no action required,
    no further action, no further action needed, no further action required, all done, done,
    无, 無, 暂无, 暫無, 没有, なし, 特になし, ありません, 特にありません, 없음, keine, nichts, ninguno, ninguna, nada, aucun, aucune, rien,
    ras, néant, rien à signaler, nenhum, nenhuma, нет, ничего, 해당 없음",
);

/// Begin a sentence that says there is no task.
pub static NOTHING: Phrases = Phrases::new(
    "none new, none for, none in, none from, none that, nothing new, nothing for, ninguno, nenhum pendente, nenhum por, 특별히 없",
);

/// Say that an item or a row is finished, when they stand apart at its start or end.
pub static TICK_WORDS: Phrases =
    Phrases::new("done, completed, finished, erledigt, hecho, fait, 完了, 済, 済み, 已完成, 完成");

/// Stand in a table's cell where a tick will come.
pub static UNTICKED_CELLS: Phrases = Phrases::new(
    "todo, to do, open, pending, not started, in progress, offen, pendiente, à faire, 未着手, 待办",
);

/// Mark an item as finished where it stands.
pub const TICKS: &[char] = &['✅', '✔', '✓', '☑'];

/// Mark an item as waiting, where a tick will come.
pub const WAITING_MARKS: &[char] = &['⏳', '⬜', '🔲', '🚧', '🔄', '❌', '⏸'];
