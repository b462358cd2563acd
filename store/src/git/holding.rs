//! Looking for some text in all that a repository can reach.

use std::collections::{HashMap, HashSet};

use entry_core::{Result, host::Holding, limits};
use gix::{ObjectId, Repository, object::tree::EntryKind};

use super::{git_error, refs::tips};

struct Search<'s> {
    repository: &'s Repository,
    is_in: &'s dyn Fn(&[u8]) -> bool,
    /// For each tree and file that has been looked at, whether it holds the text.
    known: HashMap<ObjectId, bool>,
    objects: Vec<String>,
}

impl Search<'_> {
    /// A partial clone lacks some objects, and so does not hold their text.
    fn holds(&mut self, id: ObjectId, depth: usize) -> bool {
        if let Some(known) = self.known.get(&id) {
            return *known;
        }
        let repository = self.repository;
        let holds = match repository.find_object(id) {
            Ok(object) if object.kind.is_tree() => {
                let tree = object.into_tree();
                let children = tree.iter().flatten().filter(|_| depth < limits::NESTING);
                let own = children.filter(|child| child.mode().kind() != EntryKind::Commit);
                own.fold(false, |holds, child| self.holds(child.object_id(), depth + 1) | holds)
            }
            Ok(object) => self.note(&object),
            Err(_) => false,
        };
        self.known.insert(id, holds);
        holds
    }

    fn note(&mut self, object: &gix::Object) -> bool {
        let holds = (self.is_in)(&object.data);
        self.objects.extend(holds.then(|| object.id.to_string()));
        holds
    }
}

pub(super) fn holding(repository: &Repository, is_in: &dyn Fn(&[u8]) -> bool) -> Result<Holding> {
    let mut waiting: Vec<_> = tips(repository)?.into_iter().map(|tip| (tip, false)).collect();
    let (mut met, mut commits) = (HashSet::new(), Vec::new());
    // Parents come first, which orders the commits of one second.
    while let Some((id, follows_parents)) = waiting.pop() {
        let is_due = follows_parents || met.insert(id);
        let Some(commit) = is_due.then(|| repository.find_commit(id).ok()).flatten() else {
            continue;
        };
        if follows_parents {
            let time = commit.time().map_err(git_error)?.seconds;
            commits.push((time, id, commit.tree_id().map_err(git_error)?.detach()));
        } else {
            waiting.push((id, true));
            waiting.extend(commit.parent_ids().map(|parent| (parent.detach(), false)));
        }
    }
    commits.sort_by_key(|(time, ..)| *time);
    let mut search = Search { repository, is_in, known: HashMap::new(), objects: Vec::new() };
    commits.retain(|(_, id, tree)| search.holds(*tree, 0) | search.holds(*id, 0));
    for staged in repository.index_or_empty().map_err(git_error)?.entries() {
        search.holds(staged.id, 0);
    }
    let commits = commits.iter().rev().map(|(_, id, _)| id.to_string()).collect();
    Ok(Holding { commits, objects: search.objects })
}
