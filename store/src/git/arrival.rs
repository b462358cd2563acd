//! The commit that first brought a file.

use std::collections::{BTreeMap, HashMap};

use entry_core::{Timestamp, cache, path};
use gix::{Commit, ObjectId, Repository};

use super::{GitHistory, history::instant};

/// So few files, or commits to walk, are not worth remembering.
const FEW: usize = 8;

/// A commit, and when files of its history arrived. That never changes, so history is walked only
/// as far as it is new.
type Memo = (Vec<u8>, HashMap<String, Timestamp>);

/// The files of one folder that are still being followed back: their names, and their places
/// in the answer.
#[derive(Clone)]
struct Followed<'p> {
    folder: &'p str,
    /// The folder's tree in the commit that has been reached.
    tree: Option<ObjectId>,
    files: Vec<(&'p str, usize)>,
}

/// The subfolders of trees, by id. Most commits change few folders, so most lookups end here.
struct Trees<'r> {
    repository: &'r Repository,
    subfolders: HashMap<ObjectId, HashMap<Vec<u8>, ObjectId>>,
}

impl Trees<'_> {
    const MOST: usize = 512;

    fn subfolder(&mut self, tree: ObjectId, name: &str) -> Option<ObjectId> {
        if self.subfolders.len() > Self::MOST {
            self.subfolders.clear();
        }
        let read = || {
            let Ok(tree) = self.repository.find_tree(tree) else { return HashMap::new() };
            let folders = tree.iter().flatten().filter(|child| child.mode().is_tree());
            folders.map(|child| (child.filename().to_vec(), child.object_id())).collect()
        };
        self.subfolders.entry(tree).or_insert_with(read).get(name.as_bytes()).copied()
    }

    /// Takes the files that a folder's tree has. They are in order of name, as git keeps files.
    fn take_named<'p>(
        &self,
        tree: ObjectId,
        files: &mut Vec<(&'p str, usize)>,
    ) -> Vec<(&'p str, usize)> {
        let Ok(tree) = self.repository.find_tree(tree) else { return Vec::new() };
        let mut names = tree
            .iter()
            .flatten()
            .filter(|child| !child.mode().is_tree())
            .map(|child| child.inner.filename)
            .peekable();
        let has = |(name, _): &mut (&str, usize)| {
            while names.next_if(|other| *other < *name).is_some() {}
            names.peek().is_some_and(|other| *other == *name)
        };
        files.extract_if(.., has).collect()
    }

    /// Takes from each folder the files that the commit with the tree `top` has.
    fn take_present<'p>(
        &mut self,
        top: ObjectId,
        folders: &mut Vec<Followed<'p>>,
    ) -> Vec<Followed<'p>> {
        let mut present = Vec::new();
        for followed in folders.iter_mut() {
            let Some(tree) = followed
                .folder
                .split('/')
                .filter(|name| !name.is_empty())
                .try_fold(top, |tree, name| self.subfolder(tree, name))
            else {
                continue;
            };
            let files: Vec<_> = if followed.tree == Some(tree) {
                std::mem::take(&mut followed.files)
            } else {
                self.take_named(tree, &mut followed.files)
            };
            present.extend((!files.is_empty()).then_some(Followed {
                folder: followed.folder,
                tree: Some(tree),
                files,
            }));
        }
        folders.retain(|followed| !followed.files.is_empty());
        present
    }
}

impl GitHistory {
    /// When each file of a commit was first committed; `None` for one that the commit lacks.
    /// Queries of one `purpose` ask about much the same files, and share what they remember.
    pub fn first_commits(
        &self,
        tip: ObjectId,
        paths: &[&str],
        purpose: &str,
    ) -> Vec<Option<Timestamp>> {
        let mut by_folder: BTreeMap<&str, Vec<(&str, usize)>> = BTreeMap::new();
        for (place, path) in paths.iter().enumerate() {
            by_folder.entry(path::parent(path)).or_default().push((path::file_name(path), place));
        }
        by_folder.values_mut().for_each(|files| files.sort_unstable());
        let inside: Vec<_> = by_folder
            .into_iter()
            .filter_map(|(folder, files)| {
                Some((self.location.relative(&self.root.join(folder))?, files))
            })
            .collect();
        let mut wanted = inside
            .iter()
            .map(|(folder, files)| Followed { folder, tree: None, files: files.clone() })
            .collect();

        let repository = self.repository.to_thread_local();
        let mut trees = Trees { repository: &repository, subfolders: HashMap::new() };
        let mut step_to = |id: ObjectId, folders: &mut _| {
            let commit = repository.find_commit(id).ok()?;
            let present = trees.take_present(commit.tree_id().ok()?.detach(), folders);
            (!present.is_empty()).then_some((commit, present))
        };
        let mut arrivals = vec![None; paths.len()];
        let memo_name = cache::name("arrivals", (purpose, &self.location.git_dir));
        let cache = self.cache.as_deref().filter(|_| paths.len() > FEW);
        let memo = cache.and_then(|cache| cache::read_value::<Memo>(cache, &memo_name));
        let mut steps = 0;
        let mut ranks = HashMap::new();
        let mut stack: Vec<_> = step_to(tip, &mut wanted).into_iter().collect();
        while let Some((commit, mut folders)) = stack.pop() {
            steps += 1;
            if let Some((_, known)) = memo.as_ref().filter(|(tip, _)| tip == commit.id.as_bytes()) {
                for Followed { folder, files, .. } in &mut folders {
                    files.retain(|(name, place)| {
                        arrivals[*place] = known.get(&format!("{folder}/{name}")).copied();
                        arrivals[*place].is_none()
                    });
                }
                folders.retain(|followed| !followed.files.is_empty());
            }
            for parent in commit.parent_ids() {
                stack.extend(step_to(parent.detach(), &mut folders));
            }
            let time = if folders.is_empty() { None } else { time_of(&commit, &mut ranks) };
            folders
                .iter()
                .flat_map(|followed| &followed.files)
                .for_each(|(_, place)| arrivals[*place] = time);
        }
        if let Some(cache) = cache.filter(|_| steps > FEW) {
            let files = inside.iter().flat_map(|(folder, files)| {
                files.iter().map(move |(name, place)| (format!("{folder}/{name}"), *place))
            });
            let mut known = memo.filter(|(other, _)| other == tip.as_bytes()).unwrap_or_default().1;
            known.extend(files.filter_map(|(path, place)| Some((path, arrivals[place]?))));
            cache::write_value(cache, &memo_name, &(tip.as_bytes(), known));
        }
        arrivals
    }
}

/// Git keeps whole seconds, so each ancestor of the same second adds a microsecond.
fn time_of(commit: &Commit, ranks: &mut HashMap<ObjectId, i64>) -> Option<Timestamp> {
    let seconds = commit.time().ok()?.seconds;
    let parent = |commit: &Commit<'_>| commit.parent_ids().next().map(|parent| parent.detach());
    let mut unranked = Vec::new();
    let mut next = Some(commit.id);
    while let Some(id) = next.filter(|id| !ranks.contains_key(id)) {
        let found = commit
            .repo()
            .find_commit(id)
            .ok()
            .filter(|found| found.time().is_ok_and(|time| time.seconds == seconds));
        unranked.extend(found.is_some().then_some(id));
        next = found.as_ref().and_then(parent);
    }
    let is_same_second = |id: &ObjectId| {
        commit
            .repo()
            .find_commit(*id)
            .is_ok_and(|found| found.time().is_ok_and(|time| time.seconds == seconds))
    };
    let first = next.filter(is_same_second).map_or(0, |ranked| ranks[&ranked] + 1);
    ranks.extend(unranked.into_iter().rev().zip(first..));
    Some(instant(seconds).plus(ranks[&commit.id]))
}
