//! Dependencies that were dropped, and versions that the manifests give otherwise.

use rustc_hash::FxHashMap;

use crate::{
    base::{
        FindingKind,
        text::{fold, has_phrase},
    },
    repository::{
        Fault,
        examination::Examination,
        manifest::{OWN_VERSION, Package},
        page::{Zone, cues::SUPPOSED},
    },
};

/// Of these, a minor version is a new language.
const BY_MINOR: &[&str] = &["python", "go", "ruby", "php", "rust", "elixir"];

/// The same for `Next.js` and `next`, and for `SQLite` and `sqlite3`.
fn key(name: &str) -> String {
    let key: String =
        name.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_lowercase();
    key.strip_suffix("js").filter(|rest| rest.len() > 2).unwrap_or(&key).to_owned()
}

/// What people call a package: by its whole name, else by its last part, its scope or its family.
fn keys(name: &str) -> Vec<String> {
    let (scope, last) = name.rsplit_once('/').unwrap_or(("", name));
    let is_main = ["core", "framework", "kit", "client", "cli"].contains(&last);
    let family = ["-starter-parent", "-bom", "-jupiter", "css"]
        .iter()
        .find_map(|ending| last.strip_suffix(ending));
    let short = if is_main && !scope.is_empty() { scope } else { last };
    let mut keys: Vec<String> = [name]
        .into_iter()
        .chain((scope != "@types").then_some(short))
        .chain(family)
        .map(key)
        .collect();
    keys.dedup();
    keys
}

/// The numbers of the first version in a text.
fn numbers(text: &str) -> Vec<u32> {
    let start = text.trim_start_matches(['^', '~', '>', '=', 'v', ' ', '(']);
    let end = start.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(start.len());
    start[..end].split('.').map_while(|number| number.parse().ok()).collect()
}

struct Declaration<'m> {
    path: &'m str,
    id: &'m str,
    package: &'m Package,
}

/// For each era, the packages by what they are called.
pub(super) struct Declared<'m> {
    examination: &'m Examination<'m>,
    eras: Vec<FxHashMap<String, Vec<Declaration<'m>>>>,
}

/// The words of a line that can be part of a package's name or version.
fn words(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric() && !"._-/@+".contains(c));
    words
        .map(|word| word.trim_end_matches(['.', '-', '/']))
        .filter(|word| word.contains(char::is_alphanumeric))
        .collect()
}

impl<'m> Declared<'m> {
    pub fn of(examination: &'m Examination<'m>) -> Self {
        let by_key = |era| {
            let mut declared: FxHashMap<_, Vec<_>> = FxHashMap::default();
            for (path, id, manifest) in examination.manifests_of(era) {
                for package in &manifest.packages {
                    for key in keys(&package.name) {
                        declared.entry(key).or_default().push(Declaration { path, id, package });
                    }
                }
            }
            // Beside `react` itself, nobody calls `@testing-library/react` so.
            for (called, all) in &mut declared {
                let is_whole = |one: &Declaration| key(&one.package.name) == *called;
                if all.iter().any(is_whole) {
                    all.retain(is_whole);
                }
            }
            declared
        };
        Self { examination, eras: examination.eras.iter().map(by_key).collect() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.eras[0].contains_key(&key(name))
    }

    pub fn dropped(&self, at: usize) -> Option<Fault> {
        let examination = self.examination;
        let (line, then) = (&examination.lines[at], &self.eras[examination.era_of[at]]);
        let words = words(line.text);
        // `@vercel/blob` is called Vercel Blob.
        let pairs = words.windows(2).map(|pair| pair.join(" "));
        let pairs: Vec<String> = pairs.filter(|pair| line.text.contains(pair)).collect();
        let names = pairs.iter().map(String::as_str).chain(words.iter().copied());
        names.filter(|word| !self.has(word)).find_map(|word| {
            let Declaration { path, package, .. } = then.get(&key(word))?.first()?;
            let term =
                examination.vocabulary.id(word.rsplit(['/', ' ']).next()?.split('.').next()?)?;
            let (before, now) = (
                examination.usage.then[examination.era_of[at]].files[term],
                examination.usage.now.files[term],
            );
            let is_marked =
                word.contains(|c: char| !c.is_ascii_lowercase()) || line.spans.contains(&word);
            let is_kept = self.eras[0].keys().any(|other| other.starts_with(&key(word)));
            let manifest = examination.layout.files.get(*path);
            let is_unread = manifest.is_some_and(|id| !examination.manifests.contains_key(id));
            // A script that still runs it gets it through another package.
            let is_run = manifest.and_then(|id| examination.manifests.get(id)).is_some_and(|now| {
                now.scripts.iter().any(|(_, name)| has_phrase(&fold(name), &fold(word)))
            });
            // A word that the code still uses as much is meant as a word, or comes another way.
            (!package.is_language
                && package.name != OWN_VERSION
                && !line.denies(word)
                && !is_kept
                && !is_unread
                && !is_run
                && is_marked
                && (now == 0 || now < before && now <= 3.max(before / 4)))
            .then_some(())?;
            let has_it = |id: &str| {
                examination.texts.manifest(path, id).is_some_and(|manifest| {
                    manifest.packages.iter().any(|one| one.name == package.name)
                })
            };
            let message = format!("the dependency `{}` was removed from {path}", package.name);
            let fault = examination.fault(at, FindingKind::DependencyGone, message);
            Some(
                fault
                    .by(Some(examination.chronicle.ending(path, has_it)?))
                    .unless_in(path, &package.name),
            )
        })
    }

    pub fn other_version(&self, at: usize) -> Option<Fault> {
        let examination = self.examination;
        let line = &examination.lines[at];
        (line.zone != Zone::Sample && !SUPPOSED.is_in(&line.worded) || !line.spans.is_empty())
            .then_some(())?;
        let words = words(line.text);
        (1..words.len()).find_map(|place| {
            let (written, said) = (words[place], numbers(words[place]));
            let is_version = written
                .trim_end_matches(['+', 'x'])
                .ends_with(|c: char| c.is_ascii_digit() || c == '.');
            let start = written.as_ptr().addr() - line.text.as_ptr().addr();
            let end = words[place - 1].as_ptr().addr() - line.text.as_ptr().addr()
                + words[place - 1].len();
            let gap = line.text[end..start].replace(['*', '`', ' '], "");
            let is_joined = ["", ">=", "==", "^", "~", ":", "|", "≥"].contains(&gap.as_str());
            (is_version
                && is_joined
                && said.first().is_some_and(|major| *major < 200)
                && said != [0])
            .then_some(())?;
            let name = (1..=place.min(2))
                .rev()
                .map(|count| words[place - count..place].join(" "))
                .find(|name| self.has(name))?;
            let is_floor = written.ends_with('+') || gap.contains(['>', '≥']);
            let with_versions = |era: usize| {
                let all = self.eras[era].get(&key(&name)).into_iter().flatten();
                all.map(|one| (one, numbers(&one.package.version)))
                    .filter(|(_, numbers)| !numbers.is_empty())
            };
            let was_exact = with_versions(examination.era_of[at])
                .any(|(_, then)| then.starts_with(&said) && said.len() > 1);
            let was_copied = was_exact && said.len() > 2;
            let is_own = key(&name) == OWN_VERSION;
            // "Version: 2.1" heads a line about the project itself.
            (!is_own
                || said.len() > 1 && place <= 2 && words[0].len() < 9 && line.zone == Zone::Prose)
                .then_some(())?;
            // A lower number may be that of a client for the thing, and not of the thing.
            let was_so = with_versions(examination.era_of[at]).any(|(_, then)| then[0] == said[0]);
            let conflicts = |(one, declared): &(&Declaration, Vec<u32>)| {
                let by_minor = BY_MINOR.contains(&&*key(&name)) || said[0] == 0;
                let places = if was_exact && !is_floor || is_own || said.len() > 2 {
                    3
                } else if by_minor {
                    2
                } else {
                    1
                }
                .min(said.len())
                .min(declared.len());
                let (said, declared) = (&said[..places], &declared[..places]);
                let is_open = one.package.version.contains(['>', '|'])
                    || one.package.is_language && by_minor && said > declared;
                match (is_floor, is_open) {
                    (true, _) if was_copied => said != declared,
                    (true, _) => one.package.is_language && said < declared,
                    (false, true) => said < declared,
                    (false, false) => {
                        said < declared || said > declared && (was_so || one.package.is_language)
                    }
                }
            };
            // What developers install says nothing about the least that will do.
            let bearing = || {
                with_versions(0)
                    .filter(|(one, _)| !(one.package.is_pinned && is_floor) || was_copied)
            };
            let (Declaration { path, id, package }, declared) = bearing().next()?;
            bearing().all(|one| conflicts(&one)).then_some(())?;
            let version = declared.iter().map(u32::to_string).collect::<Vec<_>>().join(".");
            let has_both = |text: &str| {
                text.contains(&version)
                    && text.to_lowercase().contains(&package.name.to_lowercase())
            };
            let proof = examination
                .texts
                .cite(path, id, has_both)
                .or_else(|| examination.texts.cite(path, id, |text| text.contains(&version)));
            let message = format!("{path} has {name} {}, not {written}", package.version);
            Some(
                examination
                    .fault(at, FindingKind::OtherVersion, message)
                    .quoting(proof)
                    .unless_in(path, written.trim_matches(['v', '+'])),
            )
        })
    }
}
