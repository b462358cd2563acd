//! A repository of two commits, in which every sort of manifest has the same content.

use entry_core::{
    Result, Timestamp,
    host::{Commit, CommitRange, FileChange, History, Holding, Move, Sources, Tree},
    time::DAY,
};

#[rustfmt::skip]
const FILES: [&str; 27] = [
    ".nvmrc", ".tool-versions", "CLAUDE.md", "Cargo.toml", "Gemfile", "Makefile", "Package.swift", "Pipfile", "Taskfile.yml", "a.csproj",
    "build.gradle", "composer.json", "global.json", "go.mod", "justfile", "libs.versions.toml", "mise.toml", "mix.exs", "package.json",
    "pnpm-workspace.yaml", "pom.xml", "pubspec.yaml", "pyproject.toml", "requirements.txt", "rust-toolchain.toml", "src/a.py",
    "src/b/c.ts",
];

/// The content before and after.
#[derive(Clone, Copy)]
pub struct Repository<'r>(pub [&'r [u8]; 2]);

impl Sources for Repository<'_> {
    fn place(&self, path: &str) -> Option<String> {
        Some(path.to_owned())
    }

    fn difference(&self, old: Option<&str>, new: &str, _: &[String]) -> Result<Vec<FileChange>> {
        let id = |commit: &str, path: &str| {
            (commit.starts_with('0') || path != "src/a.py").then(|| format!("{commit}{path}"))
        };
        let change = |path: &&str| FileChange {
            path: (*path).to_owned(),
            old: old.and_then(|old| id(old, path)),
            new: id(new, path),
            is_opaque: false,
        };
        Ok(FILES.iter().map(change).filter(|change| change.old != change.new).collect())
    }

    fn content(&self, id: &str, _: usize) -> Option<Vec<u8>> {
        Some(self.0[usize::from(id.starts_with('1'))].to_vec())
    }
}

impl History for Repository<'_> {
    fn commits(&self, _: CommitRange) -> Result<Vec<Commit>> {
        let id = |number: i64| number.to_string().repeat(40);
        let commit = |number: i64| Commit {
            id: id(number),
            parents: (0..number).map(id).collect(),
            authored: Timestamp::from_micros(number * DAY),
            committed: Timestamp::from_micros(number * DAY),
            message: String::from_utf8_lossy(self.0[1]).into_owned(),
            changes_journal: false,
        };
        Ok(vec![commit(1), commit(0)])
    }

    fn sources(&self) -> Option<Box<dyn Sources + '_>> {
        Some(Box::new(*self))
    }

    fn key(&self) -> String {
        String::new()
    }

    fn state(&self) -> Option<String> {
        None
    }

    fn reflog(&self) -> Result<Vec<Move>> {
        unreachable!("a survey does not ask for it")
    }

    fn written_here(&self, _: &str) -> Result<Vec<String>> {
        unreachable!("a survey does not ask for it")
    }

    fn ancestry(&self) -> Result<Vec<Move>> {
        unreachable!("a survey does not ask for it")
    }

    fn tree(&self, _: &str) -> Result<Tree> {
        unreachable!("a survey does not ask for it")
    }

    fn line_dates(&self, _: Option<&str>, _: &str, _: &[&str]) -> Option<Vec<Option<Timestamp>>> {
        None
    }

    fn rewritten_since(&self, _: &str, _: &str) -> Option<Timestamp> {
        None
    }

    fn holding(&self, _: &dyn Fn(&[u8]) -> bool) -> Result<Holding> {
        unreachable!("a survey does not ask for it")
    }

    fn object(&self, _: &str) -> Option<Vec<u8>> {
        None
    }
}
