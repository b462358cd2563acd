//! The best entries as an answer shows them.

use std::borrow::Cow;

use chrono::NaiveDate;
use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::Serialize;

use super::{
    index::{Texts, WordIndex},
    rank::{Ranking, Search, Statistics, UNIT},
    snippet::{self, Highlight},
    terms::searchable,
};
use crate::{
    base::{Arrange, Result, limits, path, text},
    host::{Files, Threads, parallel},
    journal::{View, refers_to},
    markdown::text_of,
    time,
};

#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Hit {
    pub path: String,
    /// The line that has the most of the query.
    pub line: u32,
    pub text: String,
    pub highlights: Vec<Highlight>,
    pub score: f64,
    pub title: String,
    pub date: Option<NaiveDate>,
    /// How long before `at` it was written, in words.
    pub age: String,
    pub partition: String,
    pub kind: String,
    pub author: Option<String>,
    pub journal: String,
    /// The latest entry that replaces this one.
    pub superseded_by: Option<String>,
}

pub(crate) struct Results {
    pub hits: Vec<Hit>,
    pub statistics: Statistics,
}

/// For each file name, the references to it, oldest first, each with the path of the entry that makes it.
type Successors<'i> = FxHashMap<&'i str, Vec<(&'i str, &'i str)>>;

/// A file's text as it was indexed; empty if it can no longer be read.
pub(crate) fn searched_text(files: &dyn Files, path: &str) -> String {
    let bytes = files.read(path, limits::ENTRY).ok().flatten().unwrap_or_default();
    searchable(&text::normalize_lines(&text_of(&bytes))).into_owned()
}

impl Search {
    /// Searches the view's files. `whole` is as for `Ranking::of`.
    pub fn in_view(&self, view: &View, whole: Option<&Statistics>) -> Result<Results> {
        let index = WordIndex::kept(view, self.selection.since())?;
        let texts = |_, path: &str| Cow::Owned(searched_text(view.files(), path));
        self.in_index(view.workspace.host, &index, &texts, whole)
    }

    pub fn in_index(
        &self,
        threads: &dyn Threads,
        index: &WordIndex,
        texts: &Texts,
        whole: Option<&Statistics>,
    ) -> Result<Results> {
        let ranking = Ranking::of(threads, index, self, texts, whole)?;
        let successors = ranking.successors()?;
        let hits = parallel::map(threads, &ranking.best, 64, |&(file, score)| {
            ranking.hit(file, score, texts, &successors)
        });
        Ok(Results {
            hits: hits.into_iter().collect::<Result<_>>()?,
            statistics: ranking.statistics,
        })
    }
}

impl<'i> Ranking<'i> {
    fn successors(&self) -> Result<Successors<'i>> {
        let mut entries = Vec::new();
        for file in &self.index.superseding {
            let indexed = self.index.indexed(*file)?;
            let counts =
                self.search.at.compare(&self.index.partition_of(*file).1, indexed.start()).is_le();
            entries.extend(counts.then_some(indexed));
        }
        entries.arrange_by_key(|indexed| (indexed.start(), indexed.path));
        let mut successors = Successors::default();
        for later in entries {
            for reference in later.supersedes {
                successors
                    .entry(path::file_name(reference))
                    .or_default()
                    .push((reference, later.path));
            }
        }
        Ok(successors)
    }

    fn hit(&self, file: u32, score: u64, texts: &Texts, successors: &Successors) -> Result<Hit> {
        let (indexed, Search { query, at, .. }) = (self.index.indexed(file)?, self.search);
        let (journal, partition) = self.index.partition_of(file);
        let text = self.index.text_of(file, indexed.path, texts);
        let parts = self.eligible_parts(file, &indexed, &text);
        let (part, snippet) = snippet::best(query, &self.weights[..query.clauses.len()], parts);
        let mut naming = successors.get(path::file_name(indexed.path)).into_iter().flatten();
        let later = naming.rfind(|(reference, later)| {
            *later != indexed.path && refers_to(reference, indexed.path)
        });
        let written = part.and_then(|part| part.start.filter(|_| part.timed));
        Ok(Hit {
            path: indexed.path.to_owned(),
            line: snippet.line,
            text: snippet.text,
            highlights: snippet.highlights,
            score: score as f64 / UNIT,
            title: indexed.title.to_owned(),
            date: indexed.day(),
            age: time::age_of_writing(written, indexed.day(), at.instant, self.index.zone)
                .unwrap_or_else(|| partition.to_string()),
            partition: partition.to_string(),
            kind: indexed.kind.to_owned(),
            author: indexed.author.map(str::to_owned),
            journal: self.index.journals[*journal].clone(),
            superseded_by: later.map(|(_, later)| (*later).to_owned()),
        })
    }
}
