//! Numbers of tests, lines and files, which were right when they were written.

use crate::{
    base::{FindingKind, path, text::fold},
    repository::{
        Fault,
        examination::Examination,
        named::{Found, Named},
        page::cues::{COMPANIONS, LINES, TESTS},
        state::quote,
    },
};

#[rustfmt::skip]
const NUMBERS: &[&str] = &["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];

/// How many times one number is the other.
fn ratio(a: usize, b: usize) -> f32 {
    a.max(b) as f32 / a.min(b).max(1) as f32
}

/// Each number of a line that a word follows, with the next two words.
pub(super) fn counted(text: &str) -> Vec<(usize, String)> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let count = |at: usize| {
        let word = words[at].trim_matches(['(', '*', '~', '`']).replace(',', "").to_lowercase();
        let number =
            word.parse().ok().or_else(|| NUMBERS.iter().position(|number| *number == word))?;
        let rest = words[at + 1..words.len().min(at + 3)].join(" ").to_lowercase();
        (rest.starts_with(char::is_alphabetic) && number > 1).then_some((number, rest))
    };
    (0..words.len()).filter_map(count).collect()
}

/// How many names there are in a folder, and how many files below it.
fn sizes<'p>(folder: &str, files: impl Iterator<Item = &'p str>) -> [usize; 2] {
    let mut names: Vec<&str> =
        files.filter_map(|file| path::below(folder, file)?.split('/').next()).collect();
    names.retain(|name| !name.starts_with('.'));
    let files = names.len();
    names.sort_unstable();
    names.dedup();
    [names.len(), files]
}

impl Examination<'_> {
    /// A file or folder that had tests when a line was written, with their number then and now.
    fn tests_in<'n>(&self, at: usize, named: &'n Named) -> Option<(&'n str, usize, usize)> {
        let (Found::Present(place) | Found::Elsewhere(place)) = &named.found else { return None };
        let [then, now] = [self.era(at), &self.eras[0]].map(|era| {
            let files = era.inside(place, &self.layout).chain([place.as_str()]);
            let digests =
                files.filter_map(|path| self.usage.file(path, era.content(path, &self.layout)));
            digests.map(|digest| digest.tests).sum()
        });
        (then > 0).then_some((place, then, now))
    }

    /// As in "`agents/`: 10 agents", where the folder holds a few more or fewer.
    pub(super) fn miscounted_folder(&self, at: usize) -> Option<Fault> {
        let [named] = &self.names[at][..] else { return None };
        let Found::Present(folder) = &named.found else { return None };
        let rest = self.lines[at].after(named.written);
        let rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '~');
        let (said, noun) = counted(rest).into_iter().next()?;
        // So few letters also hold across languages.
        let own = path::file_name(folder).to_lowercase();
        let is_of_files = noun.starts_with("files") || noun.starts_with(own.get(..3)?);
        // The files that an uncommitted line counts may be uncommitted too.
        let is_committed = self.baselines[at].time.is_some();
        (is_of_files && is_committed && said > 4 && rest.starts_with(&format!("{said} ")))
            .then_some(())?;
        let counting = |is_counted: &dyn Fn(&&str) -> bool| {
            sizes(folder, self.layout.inside(folder).filter(is_counted))
        };
        let ways = [
            counting(&|_| true),
            counting(&|path| !COMPANIONS.is_in(&fold(path::file_name(path)))),
            counting(&|path| path::parent(path) != folder),
        ];
        let now = ways[0][0];
        (ratio(said, now) < 1.3 && !ways.as_flattened().contains(&said)).then_some(())?;
        let message = format!("it says {said}, and {folder} has {now}");
        let proof = quote(folder, 1, &format!("has {now} files and folders"));
        Some(self.fault(at, FindingKind::OtherCount, message).quoting(Some(proof)))
    }

    pub(super) fn changed_count(&self, at: usize) -> Option<Fault> {
        let (era, layout) = (self.era(at), &self.layout);
        counted(self.lines[at].text).into_iter().find_map(|(said, noun)| {
            let (place, what, then, now) = if TESTS.is_in(&fold(&noun)) {
                let whole = (".", self.usage.then[self.era_of[at]].tests, self.usage.now.tests);
                // Of several places, a number is about the last before it.
                let before = self.lines[at].before(&format!("{said} "));
                let mut places = self.names[at]
                    .iter()
                    .filter(|named| self.names[at].len() == 1 || before.contains(named.written));
                let own = places.next_back().and_then(|named| self.tests_in(at, named));
                let own = own.filter(|(_, then, _)| said < 20 || ratio(said, *then) < 1.3);
                let (place, then, now) = own.or((said >= 20).then_some(whole))?;
                let has_moved = ratio(then, now) > 1.15 && ratio(said, now) > 1.15;
                (ratio(said, then) < 1.3 && has_moved).then_some((place, "tests", then, now))?
            } else if LINES.begins(&fold(&noun)) {
                let (then, now) = self.own_file(at)?;
                let length = |id: &str| Some(self.texts.get(id)?.lines().count());
                let (place, then, now) = (now.path.as_str(), length(&then.id)?, length(&now.id)?);
                // People round a length, and do not mind a little growth.
                (ratio(said, then) < 1.3 && ratio(said, now) > 1.5)
                    .then_some((place, "lines", then, now))?
            } else {
                self.names[at].iter().find_map(|named| {
                    let Found::Present(folder) = &named.found else { return None };
                    let then = sizes(folder, era.inside(folder, layout));
                    let now = sizes(folder, layout.inside(folder));
                    let own = path::file_name(folder).to_lowercase();
                    // A folder often has an index or a template beside the things that are counted.
                    let is_of_files = noun.contains("files")
                        || own.len() > 2
                            && noun
                                .split(' ')
                                .any(|word| word.starts_with(own.trim_end_matches(['s', 'y'])));
                    let was_right = |size: &usize| {
                        *size == said || is_of_files && (said..=said + 2).contains(size)
                    };
                    let is_far_off = is_of_files
                        && self.names[at].len() == 1
                        && now.iter().all(|now| *now > said + 2 && ratio(said, *now) > 1.5);
                    let way = then
                        .iter()
                        .position(was_right)
                        .or(is_far_off.then_some(0))
                        .filter(|_| said > 2)?;
                    let is_exact =
                        is_of_files && then[way] == said && !self.lines[at].text.contains('~');
                    let is_off = is_exact && now[way] != said
                        || ratio(said, now[way]) > 1.15
                            && (is_far_off || ratio(then[way], now[way]) > 1.15);
                    is_off.then_some((folder.as_str(), "files", then[way], now[way]))
                })?
            };
            let whole = if place == "." { "the repository" } else { place };
            let about = if what == "tests" { "about " } else { "" };
            let message = format!("it says {said}, and {whole} has {about}{now} {what}");
            let proof =
                quote(place, 1, &format!("had {then} {what} when this was written, and has {now}"));
            Some(self.fault(at, FindingKind::OtherCount, message).quoting(Some(proof)))
        })
    }
}
