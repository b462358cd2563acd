//! What entries say was renamed, removed or given a new value, and the claims that this outdates.

use chrono::NaiveDate;
use rustc_hash::FxHashMap;

use super::{
    FindingKind,
    claims::Claim,
    pieces::{Piece, pieces},
};
use crate::{
    base::Arrange,
    markdown::vocabulary::audit::BECOMES,
    matcher::{
        Actions, Cues, Lexicon, Prominence, StatementAddress, StatementIndex, Term, Token,
        lexicon::groups_of,
    },
    time::spelled,
};

/// One thing that a statement says has changed.
#[derive(Debug)]
pub(super) struct Change {
    pub kind: FindingKind,
    pub address: StatementAddress,
    /// Empty if only the new value is given.
    pub old: String,
    pub new: String,
    /// The words that say whose name or value it is, and those around the value.
    subject: Vec<Term>,
    label: Vec<Term>,
    unit: Option<Term>,
}

/// The changes that a corpus reports, oldest first, by a term that any claim about them has.
#[derive(Default)]
pub(super) struct Changes {
    all: Vec<Change>,
    by_term: FxHashMap<Term, Vec<usize>>,
    /// The latest statement that brings each name back.
    restored: FxHashMap<String, StatementAddress>,
}

struct Verbs {
    renaming: Actions,
    removing: Actions,
    changing: Actions,
    restoring: Actions,
}

fn bare(name: &str) -> &str {
    name.trim_start_matches("./").trim_end_matches("()").trim_end_matches('/')
}

/// The names in a list at the start of some pieces, and what follows them.
fn leading_names<'p, 't>(
    mut rest: impl Iterator<Item = &'p Piece<'t>>,
) -> (Vec<&'p Piece<'t>>, Option<&'p Piece<'t>>) {
    let mut names = Vec::new();
    let next = rest.find(|piece| {
        names.extend(piece.is_name().then_some(*piece));
        !(piece.is_name()
            || piece.is(&[
                "the", "and", "old", "unused", "obsolete", "was", "were", "is", "has", "have",
                "been",
            ]))
    });
    (names, next)
}

impl Changes {
    pub fn of(index: &StatementIndex, lexicon: &mut Lexicon) -> Self {
        let renaming = groups_of(&["rename", "move"]);
        let verbs = Verbs {
            renaming,
            removing: groups_of(&["remove"]),
            changing: renaming | groups_of(&["update", "increase", "reduce", "configure"]),
            restoring: groups_of(&["restore"]),
        };
        let (mut changes, mut tokens) = (Self::default(), Vec::new());
        for (slot, reading) in (0..).zip(index.records) {
            for (number, statement) in (0..).zip(&reading.statements) {
                let address = StatementAddress { slot, statement: number };
                let mentions = reading.mentions_of(statement);
                let says_now = || {
                    mentions.iter().any(|mention| mention.is_id && !mention.is_denied)
                        && index.text(address).contains(" now ")
                        || [" went from ", " over from "]
                            .iter()
                            .any(|cue| index.text(address).contains(cue))
                };
                if statement.prominence != Prominence::Plan
                    && (statement.reported & (verbs.changing | verbs.removing | verbs.restoring)
                        != 0
                        || says_now())
                {
                    lexicon.read(index.text(address), &mut tokens);
                    let is_verb = |token: &Token| {
                        token.has(Cues::PAST)
                            && token.action & (verbs.changing | verbs.removing) != 0
                    };
                    let has_verb = tokens.iter().any(is_verb);
                    changes.read(
                        address,
                        &pieces(index.text(address), lexicon),
                        (statement.reported, has_verb),
                        &verbs,
                    );
                }
            }
        }
        changes
    }

    fn read(
        &mut self,
        address: StatementAddress,
        pieces: &[Piece],
        (reported, has_verb): (Actions, bool),
        verbs: &Verbs,
    ) {
        // A heading such as "Renamed" or "Deleted" may carry the verb.
        if reported & groups_of(&["rename"]) != 0
            && (!has_verb || pieces.iter().any(|piece| piece.is(&["renamed"])))
        {
            for pair in pieces
                .windows(3)
                .filter(|pair| pair[0].is_name() && pair[1].is(&BECOMES[3..]) && pair[2].is_name())
            {
                self.add(FindingKind::Renamed, address, (Some(&pair[0]), Some(&pair[2])), &[], &[]);
            }
        } else if !has_verb && reported == verbs.removing {
            let end =
                pieces.iter().position(|piece| piece.is_last).map_or(pieces.len(), |last| last + 1);
            self.read_removal(address, &[], &pieces[..end]);
        }
        let mut start = 0;
        for (at, verb) in pieces.iter().enumerate() {
            let (before, after) = (&pieces[start..at], &pieces[at + 1..]);
            let after = if verb.is_last && at > 0 {
                &[]
            } else {
                &after[..after
                    .iter()
                    .position(|piece| piece.is_last)
                    .map_or(after.len(), |last| last + 1)]
            };
            if verb.reports(reported & verbs.removing) {
                // What follows "is dropped, and" is another clause.
                let is_passive = before
                    .last()
                    .is_some_and(|last| last.is(&["is", "are", "was", "were", "been"]));
                self.read_removal(
                    address,
                    before,
                    if is_passive && verb.has_comma { &[] } else { after },
                );
            } else if let ([subject @ .., took], [from, old, role @ ..]) = (before, after)
                && verb.is(&["over"])
                && from.is(&["from"])
                && took.is(&["took", "taken", "takes"])
                && let Some(new) = subject.iter().rfind(|piece| !piece.is_grammar())
            {
                self.add(FindingKind::Renamed, address, (Some(old), Some(new)), role, &[]);
            } else if verb.reports(reported & verbs.restoring) {
                self.restored.extend(
                    before
                        .iter()
                        .chain(after)
                        .filter(|piece| piece.is_name())
                        .map(|name| (bare(name.text).to_owned(), address)),
                );
            } else if verb.reports(reported & verbs.changing) || verb.is(&["now", "went"]) {
                self.read_change(address, verb, (before, after), verb.reports(verbs.renaming));
            }
            if verb.is_last || verb.is(&["but", "so", "then"]) {
                start = at + 1;
            }
        }
    }

    /// "Deleted `a` and `b`" and "`a` was removed", but not "removed `a` from b" or "the `a` import".
    fn read_removal(&mut self, address: StatementAddress, before: &[Piece], after: &[Piece]) {
        let (mut names, next) = leading_names(after.iter());
        let is_whole = |next: Option<&Piece>| {
            next.is_none_or(|next| {
                (next.is_grammar() && !next.is(&["from", "in", "on", "of", "for"]))
                    || next.is(&[
                        "script",
                        "file",
                        "module",
                        "package",
                        "directory",
                        "folder",
                        "command",
                        "flag",
                        "feature",
                        "entirely",
                    ])
            })
        };
        if names.is_empty()
            && after.first().is_none_or(|next| next.is_grammar() && !next.is(&["the", "a", "all"]))
            && is_whole(after.first())
        {
            let (subjects, further) = leading_names(before.iter().rev());
            names =
                if further.is_some_and(|word| word.is_grammar()) { Vec::new() } else { subjects };
        } else if !is_whole(next) && !names.last().is_some_and(|last| last.has_comma) {
            names.pop();
            names.retain(|_| !next.is_some_and(Piece::is_grammar));
        }
        for name in names.into_iter().filter(|name| !name.text.contains(' ')) {
            self.add(FindingKind::Removed, address, (Some(name), None), &[], &[]);
        }
    }

    /// "Renamed a to b", "a was moved to b", "changed the port from 1 to 2", "the port is now 2".
    fn read_change(
        &mut self,
        address: StatementAddress,
        verb: &Piece,
        (before, after): (&[Piece], &[Piece]),
        is_renaming: bool,
    ) {
        let linked = after.iter().position(|piece| {
            piece.is(&BECOMES[3..])
                || piece.is(if verb.is(&["replaced"]) { &BECOMES[1..3] } else { &BECOMES[..1] })
        });
        let Some((object, target)) = linked
            .map(|at| (&after[..at], &after[at + 1..]))
            .or(verb.is(&["now"]).then_some((&[], after)))
        else {
            return;
        };
        let from = object.iter().position(|piece| piece.is(&["from"]));
        let (owner, source) = object.split_at(from.unwrap_or(object.len()));
        let owner = if owner.iter().all(Piece::is_grammar) { before } else { owner };
        let content =
            |pieces: &'_ [Piece<'_>]| pieces.iter().filter(|piece| !piece.is_grammar()).count();
        if let Some(at) = target.iter().take(4).position(Piece::is_value) {
            let around = &target[at.saturating_sub(1)..target.len().min(at + 2)];
            let around: Vec<&str> = around.iter().map(|piece| piece.text).collect();
            // One day of a month is not the other's new value, whatever their numbers.
            if !spelled::days_in(&around.join(" "), NaiveDate::default()).is_empty() {
                return;
            }
            let old = source.iter().chain(owner.last()).find(|piece| piece.is_value());
            let unit = target
                .get(at + 1)
                .filter(|_| !target[at].has_comma)
                .and_then(|unit| unit.terms().next());
            let change = self.add(
                FindingKind::ValueChanged,
                address,
                (old, Some(&target[at])),
                owner,
                &target[..at],
            );
            if let Some(change) = change {
                change.unit = unit;
                // After "now" comes any verb, which the claim must have too.
                if linked.is_none() {
                    change.subject.append(&mut change.label);
                }
            }
            return;
        }
        let named = target.iter().take(3).find(|piece| piece.is_name());
        let Some(new) =
            named.or(target.iter().find(|piece| !piece.is_grammar())).filter(|_| is_renaming)
        else {
            return;
        };
        let is_rename = verb.reports(groups_of(&["rename"]));
        if let Some(old) = source.last().filter(|_| content(source) == 1) {
            self.add(FindingKind::Renamed, address, (Some(old), Some(new)), owner, &[]);
        } else if let Some(old) =
            owner.iter().rfind(|piece| !piece.is_grammar()).filter(|_| source.is_empty())
        {
            // Moving a function to another file leaves its name true.
            let is_same_sort =
                old.is_name() && new.is_name() && old.text.contains('/') == new.text.contains('/');
            let is_replaced = verb.is(&["replaced"]) && content(owner) == 1;
            if (is_rename && (old.is_name() || content(owner) == 1))
                || is_replaced
                || (is_same_sort && old.text.contains('/') && content(owner) == 1)
            {
                // "Help texts rebranded a to b" leaves the other uses alone.
                let scope = if verb.is(&["renamed", "moved", "replaced"]) || object.is_empty() {
                    &[]
                } else {
                    before
                };
                self.add(FindingKind::Renamed, address, (Some(old), Some(new)), scope, &[]);
            }
        }
    }

    fn add(
        &mut self,
        kind: FindingKind,
        address: StatementAddress,
        (old, new): (Option<&Piece>, Option<&Piece>),
        owner: &[Piece],
        label: &[Piece],
    ) -> Option<&mut Change> {
        let terms = |pieces: &[Piece]| {
            pieces
                .iter()
                .filter(|piece| !piece.is_value())
                .flat_map(Piece::terms)
                .collect::<Vec<_>>()
        };
        let (subject, label) = (terms(owner), terms(label));
        let key = if kind == FindingKind::ValueChanged {
            subject.first().copied()
        } else {
            old?.terms().last()
        };
        self.by_term.entry(key?).or_default().push(self.all.len());
        let text = |piece: Option<&Piece>| piece.map_or("", |piece| bare(piece.text)).to_owned();
        self.all.push(Change {
            kind,
            address,
            old: text(old),
            new: text(new),
            subject,
            label,
            unit: None,
        });
        self.all.last_mut()
    }

    /// The latest change from `from` on that outdates a claim, and the words of the claim that it is about.
    pub fn outdating<'c>(
        &self,
        claim: &'c Claim,
        from: StatementAddress,
        lexicon: &mut Lexicon,
    ) -> Vec<(&Change, &'c str)> {
        let mut indices: Vec<usize> = claim
            .tokens
            .iter()
            .filter_map(|token| self.by_term.get(&token.term))
            .flatten()
            .copied()
            .collect();
        indices.arrange();
        indices.dedup();
        let pieces = if indices.is_empty() { Vec::new() } else { pieces(&claim.text, lexicon) };
        let mut found: Vec<(&Change, &str)> = Vec::new();
        for change in indices
            .into_iter()
            .map(|index| &self.all[index])
            .filter(|change| change.address >= from)
        {
            let stale = if change.kind == FindingKind::ValueChanged {
                change.stale_value(claim, &pieces)
            } else {
                change.stale_name(claim)
            };
            let is_news = change.new.is_empty() || place_of(&change.new, &claim.text).is_none();
            // A change back to what the line says makes it true again.
            found.retain(|(earlier, _)| {
                is_news
                    || earlier.kind != change.kind
                    || (stale.is_none() && earlier.old != change.new)
            });
            if let Some(stale) = stale.filter(|_| {
                is_news
                    && self
                        .restored
                        .get(&change.old)
                        .is_none_or(|address| *address < change.address)
            }) {
                found.retain(|(_, earlier)| *earlier != stale);
                found.push((change, stale));
            }
        }
        found
    }
}

/// Where text has a name whole: `gateway` is not in `gateway2` or `old-gateway`.
fn place_of<'t>(name: &str, text: &'t str) -> Option<&'t str> {
    let continues = |c: char| c.is_alphanumeric() || matches!(c, '_' | '-');
    let is_whole = |&(at, _): &(usize, &str)| {
        let (before, after) = (&text[..at], &text[at + name.len()..]);
        !before.ends_with(continues)
            && !(before.trim_end_matches("./").ends_with(['/', '.']))
            && !after.starts_with(continues)
            && !after.strip_prefix('.').is_some_and(|rest| rest.starts_with(continues))
    };
    text.match_indices(name).find(is_whole).map(|(_, found)| found)
}

impl Change {
    fn is_about(&self, claim: &Claim) -> bool {
        2 * self.subject.iter().filter(|term| claim.task.find(**term) != 0).count()
            >= self.subject.len()
    }

    fn stale_name<'c>(&self, claim: &'c Claim) -> Option<&'c str> {
        place_of(&self.old, &claim.text).filter(|_| self.is_about(claim))
    }

    fn stale_value<'c>(&self, claim: &Claim, pieces: &[Piece<'c>]) -> Option<&'c str> {
        let has = |term: &Term| claim.task.find(*term) != 0;
        let mut values = pieces.iter().enumerate().filter(|(_, piece)| piece.is_value());
        if !self.old.is_empty() && self.is_about(claim) {
            let named = values.clone().find(|(_, value)| value.text == self.old);
            if named.is_some() {
                return named.map(|(_, value)| value.text);
            }
        }
        // With no old value to go by, the line must be about little else, and the values alike.
        let ((at, value), None) = (values.next()?, values.next()) else { return None };
        let is_named = |term: &Term| self.subject.contains(term) || self.label.contains(term);
        let unnamed =
            pieces[..at].iter().flat_map(Piece::terms).filter(|term| !is_named(term)).count();
        let digits = |value: &str| {
            value
                .split('.')
                .next()
                .unwrap_or_default()
                .matches(|c: char| c.is_ascii_digit())
                .count()
        };
        let (old, new) = (digits(value.text), digits(&self.new));
        let unit = pieces
            .get(at + 1)
            .filter(|_| !value.is_last && !value.has_comma)
            .and_then(|unit| unit.terms().next());
        let is_alike = value.text.contains('.') == self.new.contains('.')
            && old.abs_diff(new) <= 1
            && (unit == self.unit || (self.unit.is_none() && old == new && old > 3));
        let most_unnamed = if old == new && old > 3 { 2 } else { 1 };
        (self.subject.iter().all(has) && is_alike && unnamed <= most_unnamed).then_some(value.text)
    }
}
