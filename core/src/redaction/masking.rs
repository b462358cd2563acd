//! A host that gives no redacted text, from the work tree or from history.

use std::{ops::Deref, sync::Arc};

use super::record::{Redaction, in_force};
use crate::{
    base::{Forbidden, Result, limits::Limit, path},
    host::{
        Child, Commit, CommitRange, FileChange, Files, History, Holding, Host, Move, Repositories,
        Signature, Sources, Tree,
        wrapping::{passing_on_the_rest, unchanged},
    },
    journal::Settings,
    ledger,
    time::Timestamp,
};

/// The content of an entry or of a ledger's file, without the texts.
pub(crate) fn redacted(path: &str, content: Vec<u8>, forbidden: &Forbidden) -> Vec<u8> {
    if !forbidden.is_in(&content) {
        return content;
    }
    Redaction::redacted(path, &content, forbidden)
        .or_else(|| ledger::redacted(path, &content, forbidden))
        .unwrap_or_else(|| forbidden.out_of_bytes(&content))
}

/// A host, a history or a tree.
pub(crate) struct Masking<T> {
    inner: T,
    forbidden: Arc<Forbidden>,
}

/// Runs `work` on the host as its redactions leave it.
pub(crate) fn respecting<T>(
    host: &dyn Host,
    work: impl FnOnce(&dyn Host) -> Result<T>,
) -> Result<T> {
    // Settings that cannot be read are the operation's to report, or to write anew.
    let Ok(settings) = Settings::read(host, host) else { return work(host) };
    match in_force(host, &settings)? {
        forbidden if forbidden.texts().is_empty() => work(host),
        forbidden => work(&Masking::new(host, forbidden)),
    }
}

impl<T> Masking<T> {
    pub fn new(inner: T, forbidden: Forbidden) -> Self {
        Self { inner, forbidden: forbidden.into() }
    }

    fn also<U>(&self, inner: U) -> Masking<U> {
        Masking { inner, forbidden: self.forbidden.clone() }
    }
}

impl<T: Deref<Target: Files> + Sync> Files for Masking<T> {
    fn read(&self, path: &str, limit: Limit) -> Result<Option<Vec<u8>>> {
        let is_quoted =
            path::markdown_stem(path).is_some() || ledger::is_record_file(path::file_name(path));
        let mask =
            |content| if is_quoted { redacted(path, content, &self.forbidden) } else { content };
        Ok(self.inner.read(path, limit)?.map(mask))
    }

    unchanged! {
        list(folder: &str) -> Result<Option<Vec<Child>>>;
        has_folder(folder: &str) -> bool;
        has_file(file: &str) -> Result<bool>;
        beginning(path: &str) -> Result<Option<Vec<u8>>>;
        hash(path: &str) -> Option<String>;
        arrivals(paths: &[&str]) -> Vec<Option<Timestamp>>;
        signatures(paths: &[&str]) -> Vec<Option<Signature>>;
    }
}

impl History for Masking<Box<dyn History + '_>> {
    fn commits(&self, range: CommitRange) -> Result<Vec<Commit>> {
        let mask =
            |commit: Commit| Commit { message: self.forbidden.out_of(&commit.message), ..commit };
        Ok(self.inner.commits(range)?.into_iter().map(mask).collect())
    }

    fn tree(&self, commit: &str) -> Result<Tree> {
        Ok(Arc::new(self.also(self.inner.tree(commit)?)))
    }

    fn sources(&self) -> Option<Box<dyn Sources + '_>> {
        Some(Box::new(self.also(self.inner.sources()?)))
    }

    fn state(&self) -> Option<String> {
        Some(format!("{} {}", self.inner.state()?, self.forbidden.texts().len()))
    }

    unchanged! {
        key() -> String;
        reflog() -> Result<Vec<Move>>;
        written_here(journal: &str) -> Result<Vec<String>>;
        ancestry() -> Result<Vec<Move>>;
        line_dates(commit: Option<&str>, path: &str, lines: &[&str]) -> Option<Vec<Option<Timestamp>>>;
        rewritten_since(old: &str, new: &str) -> Option<Timestamp>;
        holding(is_in: &dyn Fn(&[u8]) -> bool) -> Result<Holding>;
        object(id: &str) -> Option<Vec<u8>>;
    }
}

impl Sources for Masking<Box<dyn Sources + '_>> {
    fn content(&self, id: &str, most: usize) -> Option<Vec<u8>> {
        Some(self.forbidden.out_of_bytes(&self.inner.content(id, most)?))
    }

    unchanged! {
        place(path: &str) -> Option<String>;
        difference(old: Option<&str>, new: &str, skipped: &[String]) -> Result<Vec<FileChange>>;
    }
}

impl<T: Deref<Target: Host> + Sync> Repositories for Masking<T> {
    fn history(&self, folder: &str) -> Result<Option<Box<dyn History + '_>>> {
        Ok(self.inner.history(folder)?.map(|history| Box::new(self.also(history)) as _))
    }

    unchanged! {
        is_ignored(path: &str) -> bool;
        ignored_among(paths: &[&str]) -> Vec<bool>;
        is_left_out(folder: &str) -> bool;
        shared_folders(journal: &str) -> Vec<String>;
    }
}

passing_on_the_rest!(impl[T: Deref<Target: Host> + Sync] Masking<T>);
