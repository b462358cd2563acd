//! Paths that are gone, have been renamed, or never were.

use crate::{
    base::{FindingKind, path, text::fold},
    repository::{
        Fault, Remedy,
        examination::Examination,
        named::{Found, Manner, Named},
        page::{
            above,
            cues::{CONDITIONS, EXISTING, NOT_KEPT, PLACEHOLDERS, SUPPOSED, UNCOMMITTED},
        },
        state::quote,
    },
};

/// The files that tell agents about their own repository. A README may speak of its reader's.
const AGENT_FILES: &[&str] =
    &["CLAUDE", "AGENT", "GEMINI", "copilot-instructions", ".claude/rules/"];

/// The way from a folder to a path.
fn relative(folder: &str, path: &str) -> String {
    match path::below(folder, path) {
        Some(inner) => inner.to_owned(),
        None => format!("../{}", relative(path::parent(folder), path)),
    }
}

impl Examination<'_> {
    pub(super) fn is_for_agents(&self) -> bool {
        AGENT_FILES.iter().any(|name| self.place.contains(name))
    }

    /// Whether the code has all the words of a file's name, as for one that it writes itself.
    fn is_made_by_code(&self, name: &str) -> bool {
        let terms = self.vocabulary.terms_in(name);
        let rarest = terms.iter().min_by_key(|term| self.usage.present.rows_with(**term).len());
        let rows = rarest.into_iter().flat_map(|term| self.usage.present.rows_with(*term));
        let mut rows = rows.filter(|(digest, row)| {
            digest.uses(terms[0]) && terms.iter().all(|term| row.terms.contains(term))
        });
        rows.any(|(digest, row)| {
            let text = self.texts.get(&digest.id).unwrap_or_default();
            let line = text.lines().nth(row.number as usize - 1).unwrap_or_default();
            line.contains(name) && line.contains(['"', '\'', '`'])
        })
    }

    /// Whether a path once was there, or is written with a folder that is.
    fn is_rooted(&self, named: &Named) -> bool {
        match &named.found {
            Found::Unknown(Some(path)) => {
                named.written.trim_end_matches('/').contains('/')
                    && self.layout.paths.is_folder(path::parent(path))
            }
            found => matches!(found, Found::Gone(_)),
        }
    }

    /// Whether a path that never was is meant as one that is.
    pub(super) fn is_expected(&self, at: usize, named: &Named) -> bool {
        let (line, name) = (&self.lines[at], path::file_name(named.written.trim_end_matches('/')));
        let has_known_extension = name.rsplit_once('.').is_some_and(|(stem, extension)| {
            !stem.is_empty()
                && self.layout.files.keys().any(|path| path.rsplit('.').next() == Some(extension))
        });
        let is_shaped = match named.manner {
            Manner::Drawn | Manner::Command => true,
            Manner::Link => has_known_extension,
            Manner::Span => {
                has_known_extension
                    || named.written.ends_with('/') && name.len() + 1 < named.written.len()
            }
            Manner::Prose | Manner::Argument => {
                has_known_extension && named.written.contains(['/', '_'])
            }
        };
        // The more of a path is real, the less do the far words of a long line bear on it.
        let own =
            if self.is_rooted(named) { line.beside(named.written) } else { line.worded.clone() };
        // In a tree, "creates" and "output" say what a file does.
        let cues = if named.manner == Manner::Drawn && !named.written.contains('.') {
            &UNCOMMITTED
        } else {
            &SUPPOSED
        };
        let outer = above(&self.lines, line).take(1).map(|outer| &outer.worded);
        is_shaped
            && !named.written.contains(['[', '('])
            && !PLACEHOLDERS.is_in(&fold(named.written))
            && ![&own].into_iter().chain(outer).any(|words| cues.is_in(words))
    }

    /// Whether most of the paths near a line are this repository's, and not those of something else.
    fn is_among_known_paths(&self, at: usize) -> bool {
        let block = self.lines[at].block;
        let near = (0..self.lines.len()).filter(|other| match block {
            Some(_) if self.names[at][0].manner == Manner::Drawn => {
                self.lines[*other].block == block
            }
            _ => true,
        });
        let near = near.flat_map(|other| self.names[other].iter().map(move |named| (other, named)));
        let (mut known, mut unknown) = (0, 0);
        for (other, named) in near {
            known += usize::from(named.path().is_some());
            unknown += usize::from(
                matches!(named.found, Found::Unknown(_)) && self.is_expected(other, named),
            );
        }
        known >= 3 * unknown
    }

    fn gone(&self, at: usize, named: &Named, former: &str) -> Option<Fault> {
        let removal = self.chronicle.removal(former)?;
        let (written, tail) = (named.written, path::clean(named.written.trim_start_matches('/')));
        let renamed = self.chronicle.renamed(former, &self.layout, &self.texts);
        let is_old_news = !self.era(at).had(former, &self.layout);
        let is_doubtful = is_old_news
            && (!self.is_expected(at, named) && named.manner != Manner::Argument)
            || renamed.is_none()
                && named.manner != Manner::Argument
                && !self.chronicle.former.is_folder(former)
                && self.is_made_by_code(path::file_name(former));
        let beside = self.lines[at].beside(written);
        let is_doubtful = is_doubtful || NOT_KEPT.is_in(&beside);
        let is_optional =
            CONDITIONS.is_in(&beside) && EXISTING.begins(&fold(self.lines[at].after(written)));
        let new_name = renamed.as_deref().map(path::file_name).filter(|new| !former.contains(new));
        let knows_of_it = new_name.is_some_and(|new| {
            self.names[at].iter().any(|other| path::file_name(other.written) == new)
        });
        if is_doubtful && is_old_news || knows_of_it || is_optional {
            return None;
        }
        let what = if former == tail {
            format!("`{written}`")
        } else if former.ends_with(&tail) {
            format!("`{former}`")
        } else {
            format!("`{former}`, which `{written}` needs,")
        };
        let mut fault = match &renamed {
            Some(new) => self.fault(at, FindingKind::PathRenamed, format!("{what} is now `{new}`")),
            None if is_doubtful => {
                self.fault(at, FindingKind::PathUnknown, format!("{what} is no longer committed"))
            }
            None => self.fault(at, FindingKind::PathGone, format!("{what} was deleted")),
        };
        // The new name counts from the same folder as the old.
        fault.rename = renamed.as_deref().and_then(|new| {
            let from_document = relative(path::parent(&self.place), new);
            let new = match former.strip_suffix(&tail) {
                _ if named.manner == Manner::Link && !written.starts_with('/')
                    || tail.starts_with("..") =>
                {
                    &from_document
                }
                base => new.strip_prefix(base?)?,
            };
            let fits = named.manner != Manner::Drawn || path::parent(new) == path::parent(&tail);
            (fits && written.contains(&tail))
                .then(|| (written.to_owned(), written.replacen(&tail, new, 1)))
        });
        fault.remedies.push(Remedy::Exists(former.to_owned()));
        Some(fault.by(Some(removal)))
    }

    fn unknown(&self, at: usize, named: &Named, expected: &str) -> Option<Fault> {
        let (name, line) = (path::file_name(expected), &self.lines[at]);
        let is_under_unknown = line.parent.is_some_and(|parent| {
            named.manner == Manner::Drawn
                && self.lines[parent].block == line.block
                && self.names[parent].iter().all(|outer| outer.path().is_none())
        });
        let is_top = named.manner == Manner::Drawn
            && line.parent.is_none_or(|parent| self.lines[parent].block != line.block);
        // A bare name in the middle of a sentence may be a file of anything.
        let is_passing = named.manner == Manner::Span
            && !named.written.contains('/')
            && line.before(named.written).contains(char::is_alphabetic);
        // A folder's name alone is a word that any code may have.
        let with_parent = path::join(path::file_name(path::parent(expected)), name);
        let spelled = match named.manner {
            _ if !named.written.ends_with('/') => name,
            Manner::Drawn => &with_parent,
            _ => named.written.trim_matches('/'),
        };
        let is_meant = (self.is_for_agents() || named.manner == Manner::Link)
            && !is_under_unknown
            && !is_top
            && self.is_expected(at, named)
            && !is_passing
            && (self.is_rooted(named) || self.is_among_known_paths(at))
            && !self.is_made_by_code(spelled);
        is_meant.then_some(())?;
        let mut folders = std::iter::successors(Some(expected), |path| Some(path::parent(path)));
        let folder = folders.find(|path| self.layout.paths.has(path))?;
        let children = self
            .layout
            .inside(folder)
            .filter_map(|path| path::below(folder, path)?.split('/').next());
        let mut children: Vec<&str> = children.collect();
        children.dedup();
        let shared =
            |child: &&str| child.bytes().zip(name.bytes()).take_while(|(a, b)| a == b).count();
        children.sort_by_key(|child| std::cmp::Reverse(shared(child)));
        let listing = format!(
            "has {}{}",
            children[..children.len().min(6)].join(", "),
            if children.len() > 6 { ", …" } else { "" }
        );
        let message = format!("`{}` is not in the repository", named.written);
        let mut fault = self.fault(at, FindingKind::PathUnknown, message);
        fault.remedies.push(Remedy::Exists(expected.to_owned()));
        Some(fault.quoting(Some(quote(if folder.is_empty() { "." } else { folder }, 1, &listing))))
    }

    fn misplaced(&self, at: usize, named: &Named, like: &str) -> Option<Fault> {
        let is_astray = |other: &&Named| {
            other.manner == Manner::Link && matches!(other.found, Found::Elsewhere(_))
        };
        let is_meant = match named.manner {
            // One such link may lead to another checkout; several show that the document has moved.
            Manner::Link => self.names.iter().flatten().filter(is_astray).nth(1).is_some(),
            Manner::Span => {
                self.is_for_agents() && !SUPPOSED.is_in(&self.lines[at].beside(named.written))
            }
            _ => false,
        };
        (is_meant && path::file_name(named.written).contains('.')).then_some(())?;
        let message = format!("`{}` is not in the repository, but `{like}` is", named.written);
        let mut fault = self.fault(at, FindingKind::PathUnknown, message);
        let places = [path::parent(&self.place), ""]
            .map(|base| path::clean(&path::join(base, named.written)));
        fault.remedies.extend(places.map(Remedy::Exists));
        Some(fault.quoting(Some(quote(like, 1, "is committed"))))
    }

    pub(super) fn missing_paths(&self, at: usize) -> Vec<Fault> {
        let fault = |named: &Named| match &named.found {
            Found::Gone(former) => self.gone(at, named, former),
            Found::Unknown(Some(expected)) => self.unknown(at, named, expected),
            Found::Elsewhere(like) => self.misplaced(at, named, like),
            _ => None,
        };
        self.names[at].iter().filter_map(fault).collect()
    }
}
