//! Scripts and make targets that no manifest has.

use std::sync::Arc;

use crate::{
    base::{FindingKind, path, text::fold},
    repository::{
        Fault,
        examination::Examination,
        manifest::Manifest,
        page::{
            Call, Runner, Zone,
            cues::{PLACEHOLDERS, SUPPOSED},
        },
        state::quote,
    },
};

const USUAL_SCRIPTS: &[&str] =
    &["build", "dev", "lint", "format", "typecheck", "check", "deploy", "release"];

impl<'e> Examination<'e> {
    pub(super) fn calls(&self, at: usize) -> Vec<Call<'e>> {
        let line = &self.lines[at];
        let mut calls: Vec<Call> =
            self.commands(at).iter().filter_map(|command| command.call()).collect();
        // Only a script is named like `test:unit`.
        let words = line.text.split(|c: char| !c.is_ascii_alphanumeric() && !":-_".contains(c));
        for name in
            words.filter(|word| word.trim_matches(':').contains(':') && line.zone != Zone::Sample)
        {
            if calls.iter().all(|call| call.name != name) {
                calls.push(Call { runner: Runner::Node, name, is_explicit: false });
            }
        }
        calls
    }

    fn is_runnable(&self, call: &Call) -> bool {
        self.manifests_of(&self.eras[0]).any(|(_, _, manifest)| {
            // A package may bring a program of its own name.
            let is_program = !call.is_explicit
                && manifest.packages.iter().any(|package| package.name == call.name);
            is_program || manifest.has_script(call.runner, call.name)
        })
    }

    fn missing_script(&self, at: usize, Call { runner, name, is_explicit }: Call) -> Option<Fault> {
        let removal = self.manifest_paths.iter().filter_map(|path| {
            let has_it = |id: &str| {
                self.texts.get(id).is_some_and(|text| text.contains(name))
                    && self.texts.manifest(path, id).is_some_and(|all| all.has_script(runner, name))
            };
            Some((path, self.chronicle.ending(path, has_it)?))
        });
        let noun = match runner {
            Runner::Make | Runner::CargoTarget => "target",
            Runner::Extra => "extra",
            _ => "script",
        };
        let is_unread = |path: &String| {
            let own = path::file_name(path).to_lowercase();
            let may_include =
                ["make", ".mk", "just", "taskfile"].iter().any(|name| own.contains(name));
            let is_open = |manifest: &Manifest| {
                may_include && runner != Runner::Node && manifest.lists_all_of.is_none()
            };
            self.layout
                .files
                .get(path)
                .is_some_and(|id| self.manifests.get(id).map(Arc::as_ref).is_none_or(is_open))
        };
        if let Some((path, revision)) =
            removal.max_by_key(|(_, revision)| revision.commit.committed)
        {
            let message = format!("the {noun} `{name}` was removed from {path}");
            // Else it may be the program of a package, too.
            let is_script = is_explicit || USUAL_SCRIPTS.contains(&name) || name.contains(':');
            let kind = if is_script { FindingKind::ScriptGone } else { FindingKind::ScriptUnknown };
            let fault = self.fault(at, kind, message).by(Some(revision));
            let was_there = self
                .manifests_of(self.era(at))
                .any(|(_, _, manifest)| manifest.has_script(runner, name));
            return ((is_explicit || was_there) && !is_unread(path))
                .then(|| fault.unless_in(path, name));
        }
        let mut lists = self
            .manifests_of(&self.eras[0])
            .filter(|(_, _, manifest)| manifest.scripts.iter().any(|(own, _)| *own == runner));
        let (path, _, manifest) = lists.next()?;
        let is_meant = is_explicit
            && manifest.lists_all_of.is_some()
            && lists.all(|(_, _, other)| other.lists_all_of.is_some())
            && !self.manifest_paths.iter().any(is_unread)
            && self.is_for_agents()
            && !PLACEHOLDERS.is_in(&fold(name))
            && !SUPPOSED.is_in(&self.lines[at].worded);
        let own = manifest.scripts.iter().filter(|(own, _)| *own == runner);
        let names: Vec<&str> = own.map(|(_, name)| name.as_str()).collect();
        let fault =
            self.fault(at, FindingKind::ScriptUnknown, format!("there is no {noun} `{name}`"));
        is_meant.then(|| {
            fault
                .quoting(Some(quote(path, 1, &format!("has {}", names.join(", ")))))
                .unless_in(path, name)
        })
    }

    pub(super) fn missing_scripts(&self, at: usize) -> Vec<Fault> {
        let calls = self.calls(at).into_iter().filter(|call| !self.is_runnable(call));
        calls.filter_map(|call| self.missing_script(at, call)).collect()
    }
}
