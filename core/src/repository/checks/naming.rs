//! The paths that each line names, resolved as its reader would.

use crate::{
    base::path,
    repository::{
        examination::Examination,
        named::{Found, Manner, Named},
        page::{Command, Line, Zone, above},
        state::{Paths, is_foreign},
    },
};

const AGENT_COMMANDS: &str = ".claude/commands";

/// The part of a word that can be a path, without a line number, an anchor or a pattern.
fn path_in(word: &str, is_surely_one: bool) -> Option<&str> {
    let word = word
        .trim_start_matches("**")
        .trim_start_matches(['"', '\''])
        .trim_end_matches(['.', ',', ';', '!', '?', '"', '\'']);
    let word = word
        .strip_prefix("@/")
        .or(word.strip_prefix('@').filter(|_| word.contains('.')))
        .unwrap_or(word);
    if word.contains("://") || word.starts_with(['~', '$', '-', '@', '%']) {
        return None;
    }
    let word = word.split([':', '#']).next()?.trim_end_matches("**");
    let pattern =
        [word.find(['*', '<', '{', '$', '…']), word.find("...")].into_iter().flatten().min();
    let word = pattern.map_or(Some(word), |at| Some(&word[..=word[..at].rfind('/')?]))?;
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "._-/+@[]()".contains(c));
    let has_extension =
        word.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
    let is_shaped = is_surely_one || word.contains('/') || has_extension;
    (is_plain && is_shaped && word.contains(char::is_alphabetic)).then_some(word)
}

fn prose_words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |c: char| !c.is_ascii_graphic() || "()[]|,".contains(c);
    text.split('`').step_by(2).flat_map(move |piece| piece.split(is_gap))
}

impl<'e> Examination<'e> {
    pub(super) fn commands(&self, at: usize) -> Vec<Command<'e>> {
        let line = &self.lines[at];
        let spans = line.spans.iter().copied().filter(|span| Command::is_one(span));
        spans
            .chain((line.zone == Zone::Shell).then_some(line.text))
            .flat_map(Command::all_in)
            .collect()
    }

    fn written_paths(&self, at: usize) -> Vec<(&'e str, Manner)> {
        let line: &Line<'e> = &self.lines[at];
        let mut written = Vec::new();
        let mut take = |word, manner, is_sure| {
            written.extend(path_in(word, is_sure).map(|path| (path, manner)))
        };
        if let Some((_, name)) = line.branch().filter(|_| line.zone == Zone::Drawing) {
            take(name, Manner::Drawn, false);
        }
        for command in self.commands(at) {
            command.inputs().for_each(|word| {
                take(word, Manner::Argument, command.words[0] == "cd" && word != "cd")
            });
        }
        line.links.iter().for_each(|link| take(link, Manner::Link, true));
        line.spans.iter().for_each(|span| take(span, Manner::Span, false));
        // An item that opens with a file's name in bold is about that file; `three.js` is a library.
        let opening = line.text.trim_start_matches([' ', '-', '*']).split_once("**");
        if let Some((name, _)) =
            opening.filter(|(name, _)| line.is_item() && !name.ends_with(".js"))
        {
            take(name, Manner::Span, false);
        }
        let prose = match line.zone {
            Zone::Prose | Zone::Heading(_) => line.text,
            Zone::Shell => line.text.split_once("# ").map_or("", |(_, comment)| comment),
            Zone::Drawing | Zone::Sample => "",
        };
        prose_words(prose).for_each(|word| take(word, Manner::Prose, false));
        let mut seen = Vec::new();
        written.retain(|(path, _)| {
            !seen.contains(path) && {
                seen.push(*path);
                true
            }
        });
        written
    }

    /// The folders from which a line's paths may count, likeliest first.
    fn bases(&self, at: usize, earlier: &[Named], manner: Manner) -> Vec<String> {
        let (line, own) = (&self.lines[at], path::parent(&self.place));
        let folder = |named: &Named| {
            let path = named.path().filter(|_| !matches!(named.found, Found::Elsewhere(_)))?;
            let is_folder =
                self.layout.paths.is_folder(path) || self.chronicle.former.is_folder(path);
            Some(if is_folder { path } else { path::parent(path) }.to_owned())
        };
        let names_of = |other: &Line| &self.names[other.number as usize - 1];
        let branch = above(&self.lines, line)
            .find(|parent| parent.block == line.block && manner == Manner::Drawn);
        let outer = branch.and_then(|parent| Some((parent, names_of(parent).first()?)));
        if let Some((branch, named)) = outer
            && let Some(parent) = folder(named)
        {
            // The top of a tree may be the project's own name, which some folder also has.
            let is_top = branch.parent.is_none_or(|over| self.lines[over].block != line.block);
            let is_guess = is_top
                && parent != named.written.trim_matches('/')
                && !named.written.trim_matches('/').contains('/');
            return if is_guess { vec![parent, own.to_owned()] } else { vec![parent] };
        }
        let has_entered = manner == Manner::Argument && line.text.contains("cd ");
        let first_argument = earlier.iter().find(|named| named.manner == Manner::Argument);
        if let Some(entered) = first_argument.filter(|_| has_entered).and_then(folder) {
            return vec![entered];
        }
        let entered = line
            .block
            .filter(|_| line.zone == Zone::Shell)
            .map_or(&[][..], |first| &self.lines[first..at]);
        let entered = entered.iter().rev().filter(|other| other.text.contains("cd "));
        let outer = entered
            .chain(above(&self.lines, line))
            .flat_map(|other| names_of(other).iter().take(3));
        let near =
            earlier.iter().rev().chain(outer).filter_map(folder).filter(|_| manner != Manner::Link);
        near.take(8).chain([own.to_owned(), String::new()]).collect()
    }

    fn resolve(&self, at: usize, written: &str, manner: Manner, bases: &[String]) -> Found {
        let (layout, former, era) = (&self.layout, &self.chronicle.former, self.era(at));
        let tail = path::clean(written.trim_start_matches('/'));
        let exact: Vec<String> =
            bases.iter().map(|base| path::clean(&path::join(base, &tail))).collect();
        if let Some(path) = exact.iter().find(|path| layout.paths.has(path)) {
            return Found::Present(path.clone());
        }
        let is_outside = tail.starts_with("..") && exact.iter().all(|path| path.starts_with(".."));
        // A document that has moved up may still link from where it was.
        let inner = tail.trim_start_matches("../");
        if is_outside
            && manner == Manner::Link
            && inner.contains('/')
            && let [only] = layout.paths.ending_in(inner)[..]
        {
            return Found::Elsewhere(only.to_owned());
        }
        if is_outside || exact.iter().any(|path| !path.starts_with("..") && layout.is_unseen(path))
        {
            return Found::Unseen;
        }
        let had = |path: &str| era.had(path, layout);
        let gone = exact.iter().find(|path| former.has(path));
        let mut alike = layout.paths.ending_in(&tail);
        alike.retain(|path| {
            !is_foreign(path) || had(path) && gone.is_none() || former.ending_in(&tail).is_empty()
        });
        let nearest = alike.iter().min_by_key(|path| {
            (!bases.iter().any(|base| !base.is_empty() && path.starts_with(base)), path.len())
        });
        // A leading slash more often starts an address than a path.
        let is_address = written.starts_with('/')
            && manner != Manner::Link
            && !(written.ends_with('/') && gone.is_some());
        let gone = gone.filter(|_| !is_address);
        let is_placed = manner == Manner::Drawn && bases.len() == 1;
        let is_exact = written.contains('/')
            || matches!(manner, Manner::Drawn | Manner::Argument | Manner::Link);
        // What stood beside it then is not what became of it.
        let had_twin = alike.iter().any(|path| had(path));
        // Among twins, a bare name is the one beside the document, or in the folder that its line or heading names.
        let is_meant = |gone: &str| {
            let headings = above(&self.lines, &self.lines[at])
                .filter(|line| matches!(line.zone, Zone::Heading(_)));
            let named = headings
                .flat_map(|line| &self.names[line.number as usize - 1])
                .filter_map(Named::path);
            let own = [path::parent(&self.place), &bases[0]];
            named.chain(own).any(|folder| folder == path::parent(gone))
        };
        match (gone, nearest) {
            (Some(gone), None) => return Found::Gone(gone.clone()),
            (Some(gone), Some(path)) => {
                let is_gone = match had(gone) {
                    true if former.is_folder(gone) => is_exact && !had_twin,
                    true => is_exact || had_twin && is_meant(gone),
                    false => manner == Manner::Argument,
                };
                return match (is_gone || is_placed, had(gone)) {
                    (true, _) => Found::Gone(gone.clone()),
                    (false, true) => Found::Elsewhere((*path).to_owned()),
                    (false, false) => Found::Present((*path).to_owned()),
                };
            }
            (None, Some(path)) if is_placed && !path.starts_with(&bases[0]) => {}
            (None, Some(path)) => return Found::Present((*path).to_owned()),
            (None, None) if is_address => return Found::Unseen,
            (None, None) => {}
        }
        let first = tail.split('/').next().unwrap_or_default();
        let mut packages =
            self.manifests_of(&self.eras[0]).flat_map(|(_, _, manifest)| &manifest.packages);
        if manner == Manner::Span
            && packages.any(|package| package.name == first.trim_end_matches(".js"))
        {
            return Found::Unseen;
        }
        let mut removed = former.ending_in(&tail);
        removed.retain(|path| {
            !is_foreign(path)
                && path.ends_with(&tail)
                && (manner != Manner::Drawn || tail.contains('/'))
        });
        if let Some(path) = removed.iter().min_by_key(|path| (!had(path), path.len())) {
            return if layout.is_unseen(path) {
                Found::Unseen
            } else {
                Found::Gone((*path).to_owned())
            };
        }
        // The folder of an example may be gone, though the example never was there.
        let folders = exact.iter().flat_map(|path| {
            let own = path.len().saturating_sub(tail.len());
            path.match_indices('/')
                .filter(move |(slash, _)| *slash > own)
                .map(|(slash, _)| &path[..slash])
        });
        let is_lost = |folder: &&str| {
            had(folder)
                && former.has(folder)
                && layout.paths.ending_in(path::file_name(folder)).is_empty()
        };
        if let Some(folder) = folders.into_iter().find(is_lost) {
            return Found::Gone(folder.to_owned());
        }
        let has_all_parts = |other: &&str| {
            let mut parts = other.split('/');
            tail.split('/').all(|part| parts.any(|own| own == part))
        };
        let ends_so = || layout.inside("").any(|path| path.ends_with(&tail));
        // `_test.go` and `.spec.ts` stand for many.
        if tail.starts_with(['.', '_']) && !is_placed && ends_so() {
            return Found::Unseen;
        }
        if let Some(path) =
            layout.paths.namesakes(&tail).find(|path| has_all_parts(path) && !is_placed)
        {
            return Found::Elsewhere(path.to_owned());
        }
        let is_anchored = |base: &&String| {
            first == tail || layout.paths.is_folder(&path::clean(&path::join(base, first)))
        };
        Found::Unknown(
            bases.iter().find(is_anchored).map(|base| path::clean(&path::join(base, &tail))),
        )
    }

    /// A command of an agent, such as `/review`, is a file too.
    fn agent_command(&self, word: &'e str) -> Option<Named<'e>> {
        let name =
            word.strip_prefix('/').filter(|name| name.len() > 2 && !name.contains(['/', '.']))?;
        let (own, paths) = (name.strip_prefix("project:"), &self.layout.paths);
        let name = own.unwrap_or(name).replace(':', "/");
        let is_command = |path: &&str| {
            path.contains("skills/")
                || path.ends_with(".md") && (path.contains("commands/") || path.contains("claude/"))
        };
        let find =
            |paths: &Paths| paths.ending_in(&name).into_iter().find(is_command).map(str::to_owned);
        let found = match (find(paths), find(&self.chronicle.former)) {
            (Some(path), _) => Found::Present(path),
            (None, Some(path)) if !self.layout.is_unseen(&path) => Found::Gone(path),
            _ if own.is_some() && paths.has(AGENT_COMMANDS) => {
                Found::Unknown(Some(format!("{AGENT_COMMANDS}/{name}.md")))
            }
            _ => return None,
        };
        Some(Named { written: word, manner: Manner::Command, found })
    }

    pub(in crate::repository) fn find_paths(&mut self) {
        for at in 0..self.lines.len() {
            let line = &self.lines[at];
            let starts = line.spans.iter().copied().chain(line.block.map(|_| line.text));
            let mut names: Vec<Named> = starts
                .filter_map(|text| self.agent_command(text.split_whitespace().next()?))
                .collect();
            for (written, manner) in self.written_paths(at).into_iter().take(40) {
                let decoded = percent_encoding::percent_decode_str(written).decode_utf8_lossy();
                let found = self.resolve(at, &decoded, manner, &self.bases(at, &names, manner));
                if names.iter().all(|named| {
                    named.manner != Manner::Command || !named.written.starts_with(written)
                }) {
                    names.push(Named { written, manner, found });
                }
            }
            self.names.push(names);
        }
    }
}
