//! One document beside one repository, with all that the checks look things up in.

use std::{cmp::Reverse, sync::Arc};

use rustc_hash::FxHashMap;

use super::{
    Baseline, Subject,
    manifest::Manifest,
    named::Named,
    page::{self, Line, MOST_LINES, Term, Vocabulary},
    state::{Chronicle, Era, Layout, Role, Texts, Usage},
};
use crate::{
    base::{Result, path, text::plural},
    cache,
    host::{CommitRange, History, ReadHost, Sources, Threads, parallel},
    time::{DAY, Timestamp},
};

/// At how many commits the repository is compared with its present.
const MOST_ERAS: usize = 32;
/// In a larger repository, no file's words are read.
const MOST_FILES: usize = 20_000;
/// How long before its oldest line a document may name what was gone already.
const LOOK_BACK: i64 = 365 * DAY;
/// How many lines a thread takes.
pub(super) const LINES_AT_A_TIME: usize = 16;

pub(crate) struct Examination<'e> {
    pub(super) threads: &'e dyn Threads,
    pub(super) place: String,
    pub(super) baselines: &'e [Baseline],
    pub(super) lines: Vec<Line<'e>>,
    pub(super) vocabulary: Vocabulary,
    /// These three have one member for each line.
    pub(super) terms: Vec<Vec<Term<'e>>>,
    pub(super) names: Vec<Vec<Named<'e>>>,
    pub(super) era_of: Vec<usize>,
    /// The first is the present.
    pub(super) eras: Vec<Era>,
    pub(super) layout: Layout,
    pub(super) chronicle: Chronicle,
    pub(super) texts: Texts<'e>,
    pub(super) usage: Usage,
    /// By the id of their content, those of the present and of the eras.
    pub(super) manifests: FxHashMap<String, Arc<Manifest>>,
    pub(super) manifest_paths: Vec<String>,
    pub(super) gaps: Vec<String>,
}

/// The commits at which most lines were written, newest first, and that of each line.
fn commits_of(chronicle: &Chronicle, baselines: &[Baseline]) -> (Vec<usize>, Vec<usize>) {
    let mut known: FxHashMap<&Baseline, (usize, usize)> = FxHashMap::default();
    let mut place = |baseline| {
        let found = known.entry(baseline).or_insert_with(|| (chronicle.at(baseline), 0));
        found.1 += 1;
        found.0
    };
    let own: Vec<usize> = baselines.iter().map(&mut place).collect();
    let mut commits: Vec<(usize, usize)> = known.into_values().collect();
    commits.sort_unstable_by_key(|(at, lines)| (Reverse(*lines), *at));
    let mut commits: Vec<usize> =
        commits.iter().take(MOST_ERAS).map(|(at, _)| *at).chain([0]).collect();
    commits.sort_unstable();
    commits.dedup();
    // The others count as written at the next of those.
    let era = |own: usize| commits.partition_point(|at| *at <= own) - 1;
    let eras = own.into_iter().map(era).collect();
    (commits, eras)
}

impl<'e> Examination<'e> {
    /// `None` if nothing is committed yet.
    pub fn of(
        (host, history, sources): (&'e dyn ReadHost, &dyn History, &'e dyn Sources),
        tip: Option<&str>,
        subject: &Subject<'e>,
        journals: &[&str],
    ) -> Result<Option<Self>> {
        let lines = page::lines_of(subject.text);
        let baselines = &subject.baselines[..lines.len()];
        let oldest = baselines.iter().filter_map(|baseline| baseline.time).min();
        let commits_since = |since| history.commits(CommitRange { tip, since, journals: &[] });
        let mut commits =
            commits_since(oldest.map_or(Timestamp::MIN, |oldest| oldest.plus(-LOOK_BACK)))?;
        if commits.is_empty() {
            commits = commits_since(Timestamp::MIN)?;
        }
        let (Some(tip), Some(place)) =
            (commits.first().map(|tip| tip.id.clone()), sources.place(subject.path))
        else {
            return Ok(None);
        };
        let skipped: Vec<String> =
            journals.iter().filter_map(|folder| sources.place(folder)).collect();
        let texts = Texts::new(sources);
        let layout = Layout::of(sources.difference(None, &tip, &skipped)?, &texts);
        let chronicle =
            Chronicle::of((host, sources), commits, (&layout, &skipped), &history.key());
        let (commits, era_of) = commits_of(&chronicle, baselines);
        let era = |at: &usize| {
            let commit = &chronicle.revisions[*at].commit;
            let changed = sources.difference(Some(&commit.id), &tip, &skipped).unwrap_or_default();
            let changed = changed.into_iter().map(|change| (change.path.clone(), change)).collect();
            Era { commit: commit.id.clone(), time: commit.committed, changed }
        };
        let eras = parallel::map(host, &commits, 2, era);

        let mut vocabulary = Vocabulary::default();
        let terms = lines.iter().map(|line| vocabulary.learn(line)).collect();
        let is_small = layout.files.len() <= MOST_FILES;
        let slot = is_small.then(|| cache::name("usage", (history.key(), &place)));
        let usage = Usage::of((host, &texts), (&layout, &eras), &vocabulary, slot);

        let present = layout.files.iter().map(|(path, id)| (path, Some(id)));
        let earlier = eras
            .iter()
            .flat_map(|era| &era.changed)
            .map(|(path, change)| (path, change.old.as_ref()));
        let (mut manifests, mut manifest_paths) = (FxHashMap::default(), Vec::new());
        let is_manifest = |path: &str| Manifest::is_one(path) && Role::of(path) != Role::Other;
        for (path, id) in present.chain(earlier).filter(|(path, _)| is_manifest(path)) {
            let Some(id) = id.filter(|id| !manifests.contains_key(*id)) else { continue };
            manifests.extend(texts.manifest(path, id).map(|manifest| (id.clone(), manifest)));
        }
        let ever = layout.files.keys().map(String::as_str).chain(chronicle.files());
        manifest_paths.extend(ever.filter(|path| is_manifest(path)).map(str::to_owned));
        // The nearest to the document is the one to quote.
        manifest_paths.sort_by_key(|other| {
            (
                path::below(path::parent(&place), other).is_none(),
                other.matches('/').count(),
                other.clone(),
            )
        });
        manifest_paths.dedup();

        let gaps = [
            (chronicle.unread > 0)
                .then(|| format!("{} not read", plural(chronicle.unread, "commit"))),
            (!is_small).then(|| format!("no names or values, in over {MOST_FILES} files")),
            (subject.baselines.len() > lines.len())
                .then(|| format!("only the first {MOST_LINES} lines")),
        ];
        let (names, gaps) = (Vec::new(), gaps.into_iter().flatten().collect());
        let mut examination = Self {
            threads: host,
            place,
            baselines,
            lines,
            vocabulary,
            terms,
            names,
            era_of,
            eras,
            layout,
            chronicle,
            texts,
            usage,
            manifests,
            manifest_paths,
            gaps,
        };
        examination.find_paths();
        Ok(Some(examination))
    }

    pub(super) fn era(&self, line: usize) -> &Era {
        &self.eras[self.era_of[line]]
    }

    /// The manifests of an era, each with its path and id.
    pub(super) fn manifests_of<'m>(
        &'m self,
        era: &'m Era,
    ) -> impl Iterator<Item = (&'m str, &'m str, &'m Manifest)> {
        self.manifest_paths.iter().filter_map(|path| {
            let id = era.content(path, &self.layout)?;
            Some((path.as_str(), id, &**self.manifests.get(id)?))
        })
    }
}
