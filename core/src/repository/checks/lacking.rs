//! Things that a line calls missing or planned, and that exist.

use crate::{
    base::{
        FindingKind, path,
        text::{fold, has_phrase, shorten},
    },
    repository::{
        Fault,
        examination::Examination,
        named::Found,
        page::cues::{ABSENT, AWAITED, LACKING, UNBEGUN_MARKS},
        state::{Digest, Role, quote},
    },
};

/// In characters.
const NEARBY: usize = 70;

impl Examination<'_> {
    /// Whether a file or folder has come, or has grown to several times its size, since a line was written.
    fn has_filled(&self, at: usize, path: &str) -> bool {
        let (era, layout) = (self.era(at), &self.layout);
        let lines = |id: Option<&str>| {
            id.and_then(|id| self.texts.get(id)).map_or(0, |text| text.lines().count())
        };
        let has_content = |file: &&str| !path::file_name(file).starts_with(['.', '_']);
        let then =
            lines(era.content(path, layout)) + era.inside(path, layout).filter(has_content).count();
        let now = lines(self.eras[0].content(path, layout))
            + layout.inside(path).filter(has_content).count();
        now > 2 * then
    }

    /// The path that a line says is still to come, if it is there.
    fn awaited_path(&self, at: usize) -> Option<&str> {
        let line = &self.lines[at];
        self.names[at].iter().find_map(|named| {
            let Found::Present(path) = &named.found else { return None };
            let sentence =
                line.text.split(". ").find(|sentence| sentence.contains(named.written))?;
            // What is said of it stands close by, before the next path.
            let (before, after) = sentence.split_once(named.written)?;
            let after = after.trim_start_matches('`').split('`').next()?;
            let before = before.trim_end_matches('`').rsplit(['`', ',']).next()?;
            let after = fold(&shorten(after, NEARBY));
            let is_absent = ABSENT.is_in(&after)
                || ABSENT.is_in(&fold(before))
                || before.ends_with("once ")
                    && ["exists", "is added", "is implemented", "is written"]
                        .iter()
                        .any(|verb| after.starts_with(verb));
            (is_absent || LACKING.is_in(&after) && self.has_filled(at, path))
                .then_some(path.as_str())
        })
    }

    /// The folder beside the document that "No Alembic.", "no docs yet" or "once tests exist" denies.
    fn denied_folder(&self, at: usize) -> Option<String> {
        let text = self.lines[at].text.replace(['*', '`'], "");
        let mut clauses = text.split(['.', ',', ';', ':', '(', ')', '—', '|']).map(fold);
        clauses.find_map(|clause| {
            let words: Vec<&str> = clause.split(' ').collect();
            let (name, is_temporary) = match words[..] {
                [.., "no", name, "yet"]
                | [.., "no", name, _, "yet"]
                | ["once" | "when" | "until", name, "exist" | "exists"]
                | ["once", name, "is" | "are", "added" | "implemented" | "written"] => (name, true),
                ["no", name] | ["there", _, "no", name] => (name, false),
                _ => return None,
            };
            let own = path::parent(&self.place);
            let is_test = |digest: &&Digest| {
                name == "tests" && is_temporary && digest.is_test() && digest.path.starts_with(own)
            };
            let folder = path::join(own, name);
            // Else it may be a rule, such as "no scripts".
            let (first, rest) = name.split_at(name.ceil_char_boundary(1));
            let is_proper = text.contains(&format!("o {}{rest}", first.to_uppercase()));
            let is_denied = is_temporary || is_proper || !self.era(at).had(&folder, &self.layout);
            let folder = (is_denied && self.layout.paths.is_folder(&folder)).then_some(folder);
            folder.or_else(|| Some(self.usage.present.digests.iter().find(is_test)?.path.clone()))
        })
    }

    /// A name that was only planned, and that the code has gained.
    pub(super) fn arrived_name(&self, at: usize) -> Option<Fault> {
        let (line, usage) = (&self.lines[at], &self.usage);
        let is_in_plan = self.is_in_plan(at);
        self.terms[at].iter().find_map(|term| {
            let is_name =
                term.is_name() || line.spans.contains(&term.written) && term.written.contains('-');
            let is_new = usage.then[self.era_of[at]].files[term.id] == 0
                && usage.now.files[term.exact] > usage.now.test_files[term.exact];
            (is_name
                && is_new
                && !self.is_in_path(at, term)
                && (is_in_plan || AWAITED.is_in(&line.beside(term.written))))
            .then_some(())?;
            let (digest, _) = usage
                .present
                .rows_with(term.exact)
                .find(|(digest, _)| digest.uses(term.exact) && !digest.is_test())?;
            let proof =
                self.texts.cite(&digest.path, &digest.id, |text| text.contains(term.written))?;
            let message = format!("it calls `{}` planned, and the code has it", term.written);
            Some(self.fault(at, FindingKind::NowExists, message).quoting(Some(proof)))
        })
    }

    /// An item of one word that is marked as not begun, and has since got files of that name.
    pub(super) fn begun_item(&self, at: usize) -> Option<Fault> {
        let (line, term) = (&self.lines[at], self.terms[at].first()?);
        let rest = line.after(term.written).trim_start_matches([' ', '*']);
        let is_alone = rest.is_empty() || rest.starts_with(['|', '(']);
        let [then, now] =
            [&self.usage.then[self.era_of[at]], &self.usage.now].map(|tally| tally.files[term.id]);
        (line.is_item()
            && line.text.contains(UNBEGUN_MARKS)
            && !has_phrase(&line.folded, "in progress")
            && is_alone
            && term.written.len() > 3
            && now >= 3 * (then + 1))
            .then_some(())?;
        let name = term.written.to_lowercase();
        let is_named_for_it =
            |path: &&str| path.to_lowercase().contains(&name) && Role::of(path) == Role::Code;
        let file = self.layout.inside("").find(is_named_for_it)?;
        self.era(at).inside("", &self.layout).find(is_named_for_it).is_none().then_some(())?;
        let message =
            format!("it marks {} as not begun, and `{file}` has come since", term.written);
        let (first, _) = self.chronicle.changes_to(file).pop()?;
        Some(self.fault(at, FindingKind::NowExists, message).by(Some(first)))
    }

    pub(super) fn no_longer_lacking(&self, at: usize) -> Option<Fault> {
        let path = self.awaited_path(at).map(str::to_owned).or_else(|| self.denied_folder(at))?;
        let changes = self.chronicle.changes_to(&path);
        let later = changes.iter().rev().find(|(revision, _)| self.era(at).is_before(revision));
        let file = self.layout.inside(&path).next().unwrap_or(&path);
        let fault = self.fault(
            at,
            FindingKind::NowExists,
            format!("it calls something missing or planned, and `{path}` exists"),
        );
        Some(
            fault.by(later.or(changes.last()).map(|(revision, _)| *revision)).quoting(Some(quote(
                file,
                1,
                "is committed",
            ))),
        )
    }
}
