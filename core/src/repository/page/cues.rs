//! Words that say how a document means the things that it names.

use crate::markdown::vocabulary::Phrases;

pub static GRAMMAR: Phrases = Phrases::new(
    "the, an, and, or, of, to, in, on, at, by, for, from, with, as, is, are, be, it, its, this, that, these, those, not, no, if,
    when, all, any, each, can, will, do, does, has, have, you, your, we, our, use, uses, used, using, via, into, than, then, but,
    so, see, must, should, only, also, per, was, were, which, what, how",
);

/// The line knows that something is gone, or warns against it.
pub static RETIRED: Phrases = Phrases::new(
    "formerly, former, previously, used to, no longer, renamed, removed, deleted, replaced, replaces, retired, deprecated, legacy,
    obsolete, instead of, rather than, superseded, supersedes, migrated, moved, dropped, gone, old, archived, there is no,
    has no, not exist, t exist, do not use, don t use, never use, do not create, don t create, never create, reintroduce, recreate,
    ancien, supprimé, eliminado, removido, antiguo, entfernt, ehemals, удален, удалён, устарел, 已删除, 已移除, 废弃, 弃用, 旧, 不再, 削除, 廃止, 삭제, 제거",
);

/// What the line names need not exist: it is an example, is yet to be made, or is made by running something.
pub static SUPPOSED: Phrases = Phrases::new(
    "e g, eg, example, examples, for instance, such as, like, if, optional, optionally, create, creates, created, creating, add, adding,
    new, generate, generates, generated, output, outputs, write, writes, written, saved, saves, stored, copy, will, would, planned, future,
    todo, tbd, not yet, later, proposed, target, template, gitignored, ignored, untracked, local, runtime, not, never, no, don t, avoid,
    upstream, external, convention, conventions, naming, 例, 如, 生成, 创建, 新建, 作成, 예, 생성, например, ej, exemple, exemplo",
);

/// The same for a folder in a drawn tree.
pub static UNCOMMITTED: Phrases = Phrases::new(
    "e g, example, examples, if, optional, created, generated, output, outputs, will, planned, future, todo, tbd, not, later, proposed, new,
    gitignore, gitignored, ignored, untracked, local, runtime, cache, 予定, 将来, 예정, 计划, 可选, 自动生成, 自動生成",
);

/// Come just before a name that must not be used, or is not.
pub static DENIALS: &[&str] =
    &["no", "not", "without", "kein", "keine", "ohne", "pas de", "sans", "sin", "sem", "без"];

/// Before and after a path, say that it may or may not be there.
pub static CONDITIONS: Phrases = Phrases::new("if, when, falls, wenn, si, se, если, 如果, 若");
pub static EXISTING: Phrases =
    Phrases::new("exists, is present, existiert, vorhanden, existe, существует, 存在");

/// Mark an item or a row as not begun.
pub const UNBEGUN_MARKS: [char; 3] = ['⏳', '🔲', '⬜'];

/// Name the files of a folder that nobody counts among its things.
pub static COMPANIONS: Phrases = Phrases::new("readme, index, template, init, mod");

/// Follow a number of lines.
pub static LINES: Phrases =
    Phrases::new("lines, loc, zeilen, líneas, linhas, lignes, строк, строки, 行, 줄");

/// Stand for a name that the reader chooses.
pub static PLACEHOLDERS: Phrases = Phrases::new(
    "foo, bar, baz, my, your, some, example, sample, xxx, xx, x, nnn, nnnn, nn, n, yyyy, jjjj, aaaa, mm dd, name, path to, specific, feature, new, slug, file, filename",
);

/// Say that something does not exist at all.
pub static ABSENT: Phrases = Phrases::new(
    "to be created, to be added, to be written, once we add, once we have, once it exists, when we add, will be created, not exist yet,
    t exist yet, not yet created, not yet exist, à créer, por crear, a criar, 待创建",
);

/// Say that something is still to be made.
pub static LACKING: Phrases = Phrases::new(
    "planned, not yet, t yet, to be implemented, to be built, will be added, not implemented, coming soon, placeholder, stub, currently empty,
    待实现, 未実装",
);

/// Begin a rule for the reader, which no commit makes untrue.
pub static RULES: Phrases = Phrases::new(
    "always, never, do, don t, use, prefer, avoid, keep, make, ensure, follow, write, add, if, when, before, after, update, check, read, ask, no",
);

/// In a commit's subject.
pub static UPHEAVAL: Phrases = Phrases::new(
    "remove, removed, removes, delete, deleted, drop, dropped, replace, replaced, rename, renamed, migrate, migrated, move, moved, switch,
    refactor, rewrite, retire, split, merge into, consolidate, simplify, upgrade",
);

/// The same, before what a commit takes away.
pub static REMOVING: Phrases = Phrases::new(
    "remove, removed, removes, delete, deleted, drop, dropped, retire, replace, replaced, supprime, elimina, entferne",
);

/// May follow the name of what a commit takes away, and leave it the whole of that.
pub static AFTER_OBJECT: Phrases = Phrases::new(
    "from, with, and, in, for, as, by, to, entirely, completely, support, dependency, dependencies, library, package, module, service,
    integration, feature, command, provider, backend, code, usage, references, config, configuration",
);

/// A path in such a line may be the reader's to make, or another project's.
pub static NOT_KEPT: Phrases = Phrases::new(
    "copy, create, creates, put, generate, generates, generated, writes, save, sibling, other repo, another repo, separate repo, upstream",
);

/// Come before the number of a part of a plan.
pub static STAGES: Phrases = Phrases::new(
    "phase, milestone, sprint, stage, task, wave, iteration, epic, fase, etapa, étape, meilenstein, hito, этап, фаза, спринт",
);

/// Say that a stage is being worked on, or comes next.
pub static UNDER_WAY: Phrases = Phrases::new(
    "current, currently, in progress, wip, underway, working on, we are in, next, upcoming, not started, pending, aktuell, en curso, actual,
    atual, em andamento, en cours, текущая, текущий, в работе, 当前, 进行中, 現在, 進行中, 현재, 진행 중",
);

/// In a commit's subject, beside the words of `FINISHED`.
pub static FINISHING: Phrases =
    Phrases::new("complete, completes, completion, finish, finishes, finalize, close, closeout");

/// The keywords with which a commit closes an issue on GitHub and GitLab.
pub static CLOSING: Phrases =
    Phrases::new("close, closes, closed, fix, fixes, fixed, resolve, resolves, resolved");

/// A commit that names a stage in this way has not reached it.
pub static PLANNING: Phrases = Phrases::new(
    "plan, plans, planning, roadmap, spec, design, draft, prepare, defer, deferred, upcoming, next, backlog, not, incomplete, partial, partially",
);

/// Say that a project has no code to speak of.
pub static UNSTARTED: Phrases = Phrases::new(
    "no code yet, no code exists, no code has been, no application code, no source code, no source files, no implementation yet,
    planning stage, planning phase, design phase, pre implementation, clean slate, just starting, repository is empty, repo is empty,
    empty repository, empty repo, only a skeleton, only scaffolding, scaffold only",
);

/// Head, or say of a name, that it is still to be made.
pub static AWAITED: Phrases = Phrases::new(
    "planned, future, roadmap, upcoming, not yet, t yet, not implemented, not built, to be implemented, to be built, will be added, coming soon,
    todo, backlog, next steps, near term, short term, mid term, long term, geplant, pendiente, à venir, 将来, 予定, 未実装, 计划, 待实现, 예정, 미구현",
);

/// Follow a number of tests.
pub static TESTS: Phrases =
    Phrases::new("tests, test cases, specs, pruebas, testes, тестов, теста");
