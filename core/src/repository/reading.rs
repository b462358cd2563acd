//! Surveying a document: from the cache if nothing has changed, and with regard to the work tree.

use super::{Remedy, Subject, Survey, examination::Examination};
use crate::{
    base::{Result, limits},
    cache,
    host::{CommitRange, History, ReadHost},
    time::Timestamp,
};

/// The last commit on the line of first parents that had been made by a time.
fn commit_by(history: &dyn History, tip: Option<&str>, time: Timestamp) -> Result<Option<String>> {
    let commits = history.commits(CommitRange { tip, since: Timestamp::MIN, journals: &[] })?;
    let by_id: rustc_hash::FxHashMap<_, _> =
        commits.iter().map(|commit| (&commit.id, commit)).collect();
    let mut line = std::iter::successors(commits.first(), |commit| {
        by_id.get(commit.parents.first()?).copied()
    });
    Ok(line.find(|commit| commit.committed <= time).map(|commit| commit.id.clone()))
}

impl Remedy {
    fn is_made(&self, host: &dyn ReadHost, top: &str) -> bool {
        let own = |path: &str| crate::base::path::join(top, path);
        match self {
            Self::Exists(path) => {
                let path = own(path);
                host.has_folder(&path)
                    || host.has_file(&path).unwrap_or(false)
                    || host.is_ignored(&path)
            }
            Self::Holds { path, text, times } => {
                let content =
                    host.read(&own(path), limits::VALUE).ok().flatten().unwrap_or_default();
                memchr::memmem::find_iter(&content, text).count() > *times
            }
        }
    }
}

/// At the commit that is checked out, unless a commit or a time is given. `None` if there is none,
/// or the history has no sources. What lies in the folders of `journals` is left to other checks.
pub(crate) fn survey(
    (host, history): (&dyn ReadHost, &dyn History),
    (mut tip, at): (Option<String>, Option<Timestamp>),
    subject: &Subject,
    journals: &[&str],
) -> Result<Option<Survey>> {
    let Some(sources) = history.sources() else { return Ok(None) };
    if let Some(at) = at {
        let Some(commit) = commit_by(history, tip.as_deref(), at)? else { return Ok(None) };
        tip = Some(commit);
    }
    let slot = cache::name("survey", (history.key(), subject.path));
    let question =
        history.state().map(|state| (state, &tip, subject.text, subject.baselines, journals));
    let mut survey = cache::latest(host.cache(), &slot, question, || {
        let examination =
            Examination::of((host, history, &*sources), tip.as_deref(), subject, journals)?;
        // What a clone lacks may yet be fetched.
        let is_whole =
            examination.as_ref().is_some_and(|examination| examination.chronicle.is_whole);
        Ok((examination.map(|examination| examination.survey()), is_whole))
    })?;
    if let Some(survey) = survey.as_mut().filter(|_| tip.is_none()) {
        let top = survey.top(subject.path);
        survey
            .faults
            .retain(|fault| !fault.remedies.iter().any(|remedy| remedy.is_made(host, &top)));
    }
    Ok(survey)
}
