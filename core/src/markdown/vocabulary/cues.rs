//! Small words that say how to take the words around them. Two words may form one cue.

use super::Phrases;

/// Say nothing about which work is meant.
pub const STOP: &str = "a, an, are, as, at, be, been, being, by, for, from, in, is, it, its, of, on, or, our, s, the, this,
    these, those, to, was, we, were, with, i, me, my, you, your, they, them, their, he, she, all, also, has, have, had,
    now, do, does, up, out, any, some, each, both, only, just, more, very, there, here, via, per, over, about, again,
    today, yesterday, please, make sure, remember, properly, e, g, etc, ve, re, d, m, am, got, get, can, one, what, how,
    whether, than, such, own, too, off, already, asap, soon, md, morning, afternoon,
    der, die, das, den, dem, des, ein, eine, einen, einem, einer, ich, wir, habe, haben, hat, ist, sind, wurde, wurden,
    worden, von, vom, zu, zum, zur, mit, für, auf, im, aus, bei, heute, gestern, jetzt, alle, auch,
    el, la, los, las, un, una, unos, de, del, al, en, con, por, para, se, ha, han, hemos, es, fue, fueron, está, están,
    hoy, ayer, ya, su, sus, lo, le, les, l, une, du, au, aux, j, je, ai, nous, avons, ont, été, est, sont, dans, sur, pour,
    avec, ce, ces, aujourd, hui, hier, n, ne,
    o, os, um, uma, da, dos, em, na, nas, nos, ao, com, foi, foram, é, são, já, hoje, ontem,
    в, на, с, со, по, к, из, за, для, от, у, о, об, это, как, был, была, было, были, уже, сегодня, вчера, мы, я, все,
    的, 把, 将, 在, 是, 对, 给, 到, 个, 我, 我们, 今天, 昨天, 进行, 一下, 今日, 本日, 昨日, 行";

/// Deny what follows them in their clause.
pub const NEGATES: &str = "no, never, without, instead of, rather than, except, nor, neither, nothing, nobody, none, avoid, how to, how the, how we,
    ohne, kein, keine, keinen, statt, sin, sans, aucun, aucune, sem, nenhum, без, нет, 不, 无需";

/// Say that their whole clause has not happened.
pub const DENIES: &str = "not, never, cannot, unable, will, would, should, shall, must, could, might, may, need, needs, requires,
    ready to, ready for, plan to, plans to, planned to, planning, going to, want, wants, wanted to, intend, hope, have to,
    has to, yet to, to be, can be, being, about to, meant to, supposed to, decided to, agreed to, decided against, asked, forgot, forgotten,
    tried, trying, attempted, attempting, failed to, started, starting, began, begun, working on, work on, continuing,
    in progress, underway, wip, halfway, half, partly, partially, almost, nearly, todo, tbd, tomorrow, next week, postponed,
    skipped, reverted, rolled back, abandoned, cancelled, canceled, scheduled for, on hold, waiting, awaiting, awaits,
    remains, remain, recommend, recommended, worth, untested, unimplemented, unresolved, unfinished, undone, incomplete,
    unverified, unmerged, uncommitted, lacks,
    nicht, nie, muss, müssen, soll, sollen, sollte, sollten, werde, werden, wird, geplant, verschoben, versucht, begonnen,
    angefangen, ausstehend, steht noch, morgen, bereit, todavía, aún, falta, faltan, pendiente, pendientes, hay que, tengo que,
    debe, debemos, voy, vamos, mañana, intenté, intentamos, empecé, pospuesto, listo para, pas, jamais, faut, doit, dois,
    devons, devrait, vais, allons, demain, reste, prévu, prévue, en attente, en cours, essayé, commencé, prêt, prête,
    não, ainda, precisa, precisamos, pendente, pendentes, amanhã, adiado, tentei, em andamento,
    не, нужно, надо, необходимо, будет, будем, завтра, осталось, предстоит, отложено, планируем, пытался,
    아직, 예정, 필요, 않, 못, 미완, 미구현, 미적용, 보류, 대기, 진행중, 내일, 해야,
    未, 没, 沒, 尚未, 还没, 还要, 还需, 仍, 待, 需要, 需, 打算, 准备, 準備, 计划, 将要, 将会, 明天, 无法, 無法, 不能, 正在, 进行中, 尝试, 暂缓, 推迟, 应该,
    まだ, ない, なかった, ません, 予定, 必要, たい, べき, つもり, 明日, 保留, 延期, 途中, 作業中, 進行中, 対応中, 検討中, 見送, 着手, できず, せず";

/// Like `DENIES`, but they may also just describe a thing, as in "removed the pending jobs".
pub const PENDING: &str =
    "pending, still, yet, remaining, outstanding, deferred, blocked, next, later, future, planned,
    failed, failing, fails, broken, missing, needed, required, is open, still open, left,
    noch, offen, fehlgeschlagen, falló, encore, échoué, falhou, ещё, еще, пока, 실패, 失败, 失敗";

/// Say that work is over, whatever it was.
pub const FINISHED: &str = "done, did, complete, completed, finished, finish, landed, executed, handled, addressed,
    resolved, closed, accomplished, finalized, finalised, succeeded, successful, successfully, wrapped up, took care,
    erledigt, abgeschlossen, fertig, durchgeführt, hecho, hecha, completado, completada, completé, terminado, terminada,
    fait, faite, terminé, terminée, terminés, effectué, effectuée, feito, feita, concluído, concluída,
    finalizado, готово, сделано, сделал, выполнено, выполнен, выполнена, завершено, завершён, завершена, закрыт, закрыто, 完成, 完毕, 搞定, 完了, 済, 実施, 終了, 완료";

/// Put their clause in the past, in languages whose verbs do not show it.
pub const PAST: &str = "了, 已, 已经, 已經, した, しました, ました, った, いた, えた, せた, めた, れた, きた, んだ, 했, 었, 았, 였, 됨, 됐";

/// Keep such a clause out of the past.
pub const PRESENT: &str = "する, します";

pub const ARTICLES: &str = "the, a, an, all, it, les, la, le, el, los, las";

pub const JOINS: &str = "and, then, plus, und, dann, y, luego, et, puis, e, depois, и, затем, 및, 和, 并, 並, 并且, 然后, 与, 及";

/// Begin another clause.
pub const BREAKS: &str = "but, however, though, although, while, whereas, because, since, so, where, which, that, who,
    aber, weil, damit, dass, pero, porque, que, mais, parce, qui, mas, но, однако, потому, что, чтобы, 但, 但是, 因为, 所以, ため, ので, けど, しかし";

/// Begin a clause that says when, and not what.
pub const CONDITION: &str =
    "if, when, once, before, after, unless, until, wenn, falls, bevor, nachdem, sobald, si, cuando,
    antes, después, quand, avant, après, quando, após, если, когда, после, 如果, 若";

/// Begin a condition that has not come about, whatever its tense.
pub const SUPPOSES: &str = "if, once, unless, until, wenn, falls, sobald, si, если, 如果, 若";

/// Make a follow-up a wish.
pub const HEDGES: &str = "consider, optional, optionally, maybe, perhaps, possibly, eventually, someday, could, might, may,
    worth, cosmetic, ideally, future, evtl, eventuell, vielleicht, quizás, considerar, envisager, éventuellement, talvez, opcional, возможно,
    考虑, 可选, 可能, できれば";

/// Make the number after them a destination: merging into 53 does not merge 53.
pub const INTO: &str = "into, onto";

/// Say how things are now, which asks for nothing.
pub const EXPLAINS: &str =
    "now, enables, allows, provides, ensures, supports, by design, as designed, as intended";

/// Mean the same as `#` before a number.
pub const TICKETS: &[&str] = &["pr", "mr", "issue", "ticket"];

/// Make a name of the number after them, with or without a space.
pub const NUMBERED: &[&str] = &["phase", "stage", "step", "part", "chapter", "session"];

/// Common words and letters that only English, German, Spanish, Portuguese and French have.
#[rustfmt::skip]
pub const LANGUAGE_SIGNS: [(&[&str], &[char]); 5] = [
    (&["the", "and", "with", "of", "to", "is", "was"], &[]),
    (&["der", "die", "das", "den", "und", "nicht", "mit", "ich"], &['ä', 'ö', 'ü', 'ß']),
    (&["el", "los", "las", "del", "con", "y", "la", "una"], &['ñ', 'ó']),
    (&["da", "dos", "em", "uma", "foi", "ao"], &['ã', 'õ']),
    (&["les", "des", "et", "du", "pour", "avec", "une", "le", "ai"], &['è', 'à', 'ù', 'î']),
];

/// Pairs of words that ask for opposite things. `un`, `dis` and `de` make more.
pub const OPPOSITES: &str = "on off, up down, in out, start stop, enable disable, add remove, add delete, add drop, create delete,
    open close, show hide, allow block, allow deny, allow forbid, accept reject, approve reject, grant revoke, increase decrease, increase reduce,
    raise lower, upgrade downgrade, upload download, import export, encrypt decrypt, encode decode, attach detach, include exclude,
    push pull, pause resume, before after, min max, minimum maximum, public private, true false, left right, first last, old new,
    input output, read write, inbound outbound, internal external, client server, ein aus, an aus, 开启 关闭, 启用 禁用, 有効 無効";

/// Limit what a report covers.
pub static PARTLY: Phrases = Phrases::new(
    "only, part 1, part one, first part, first half, first step, first pass, partial, some of, most of, so far, except, nur, teilweise, solo, sólo,
    parcial, apenas, seulement, partiel, только, частично, 部分, 一部, 일부",
);

/// Stand between what is given up and what is taken, so that the order of the two matters.
pub const DIRECTIONS: &[&str] = &[
    " to ",
    " into ",
    " from ",
    " with ",
    " for ",
    " by ",
    " over ",
    " than ",
    " before ",
    " after ",
    " instead of ",
    " on ",
    " onto ",
    "→",
    "->",
    " zu ",
    " nach ",
    " auf ",
    " von ",
    " durch ",
    " a ",
    " de ",
    " por ",
    " para ",
    " vers ",
    " par ",
    " на ",
    " в ",
    " с ",
    " из ",
    "到",
    "为",
    "成",
    "から",
    "へ",
    "에서",
    "로 ",
];

/// End a Korean word, and are no part of it.
pub const PARTICLES: &[&str] =
    &["에서", "으로", "을", "를", "이", "가", "은", "는", "의", "에", "로", "와", "과", "도"];

/// Openings that say outright that work is left.
pub static STILL_TO_DO: Phrases = Phrases::new(
    "still need to, still have to, we still need to, we still have to, i still need to, i still have to, still to do,
    wir müssen noch, ich muss noch, noch zu tun, todavía falta, aún falta, todavía hay que, ainda falta, ainda precisamos, ainda preciso,
    il reste à, il faut encore, ещё нужно, еще нужно, осталось сделать, 还需要, 仍需",
);

/// Say the same anywhere in a sentence.
pub static STILL_PENDING: Phrases = Phrases::new(
    "remain pending, remains pending, still pending, still outstanding, remain outstanding, remains outstanding, remains to be done,
    steht noch aus, sigue pendiente, queda pendiente, ainda pendente, continua pendente, reste à faire",
);
