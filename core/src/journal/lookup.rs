//! Finding the entry that a caller names.

use super::{entry::EntryFile, view::View};
use crate::base::{Code, Error, Result, path, slug};

impl View<'_> {
    /// Every entry of a file: one, or one for each day that it holds.
    pub fn entries_in(&self, path: &str) -> Vec<EntryFile<'_>> {
        let holders: Vec<_> =
            self.catalog().partitions.iter().filter(|partition| partition.may_hold(path)).collect();
        self.sources(&holders).into_iter().filter(|source| source.path == path).collect()
    }

    /// The entry with this path, or the only one whose path ends this way.
    pub fn find(&self, name: &str) -> Result<EntryFile<'_>> {
        let host = self.workspace.host;
        // Answers show `path:line`, and that is what gets pasted.
        let with_line = name.rsplit_once(':').filter(|(_, line)| line.parse::<u32>().is_ok());
        let name = with_line
            .and_then(|(file, _)| path::markdown_stem(file).and(Some(file)))
            .unwrap_or(name);
        let cleaned = path::clean(name);
        let root = path::clean(&host.locate(""));
        let wanted = path::below(&root, &cleaned).unwrap_or(&cleaned);
        if let Some(exact) = self.entries_in(wanted).pop() {
            return Ok(exact);
        }

        let tail = wanted.trim_start_matches("../");
        let endings =
            [format!("/{tail}"), format!("/{tail}.md"), format!("/{}.md", slug::file_stem(name))];
        let endings = &endings[..if name.contains('/') { 2 } else { 3 }];
        let is_named = |source: &EntryFile| {
            let full = format!("/{}", source.path);
            // A path typed from outside the root has the entry's own path as its ending.
            endings.iter().any(|ending| full.ends_with(ending))
                || (endings[0].ends_with(&full) && host.environment().bare)
        };
        let all = self.sources(&self.partitions_between(None, &self.moment.at));
        let mut named: Vec<_> = all.into_iter().filter(is_named).collect();
        // A file of many days is listed once for each.
        named.dedup_by_key(|source| source.path);
        match named[..] {
            [only] => Ok(only),
            [] => Err(Error::new(Code::NotFound, format!("there is no entry `{name}`"))
                .hint("`entry list` shows the entries and their paths.")),
            ref several => {
                let newest: Vec<&str> =
                    several.iter().rev().take(3).map(|source| source.path).collect();
                Err(Error::new(
                    Code::Ambiguous,
                    format!("{} entries are named `{name}`", several.len()),
                )
                .hint(format!("Give the path, such as {}.", newest.join(" or "))))
            }
        }
    }
}

/// Whether a path written in an entry names this file. The two may count from different roots,
/// as when a journal lies in another repository or is read as a bare folder.
pub(crate) fn refers_to(reference: &str, path: &str) -> bool {
    let reference = path::clean(reference);
    let ends_with = |long: &str, short: &str| {
        long.strip_suffix(short).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
    };
    ends_with(path, &reference) || ends_with(&reference, path)
}
