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
    obsolete, was, were, instead of, rather than, superseded, supersedes, migrated, moved, dropped, gone, old, archived, there is no,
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

/// Stand for a name that the reader chooses.
pub static PLACEHOLDERS: Phrases = Phrases::new(
    "foo, bar, baz, my, your, some, example, sample, xxx, xx, x, nnn, nnnn, nn, n, yyyy, name, path to, specific, feature, new, slug, file, filename",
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

/// A path in such a line may be the reader's to make, or another project's.
pub static NOT_KEPT: Phrases = Phrases::new(
    "copy, create, creates, put, generate, generates, generated, writes, save, sibling, other repo, another repo, separate repo, upstream",
);
