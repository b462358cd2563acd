//! Which documents are audited.

use super::document::{Document, Form};
use crate::{
    base::{Code, Error, Problem, ProblemKind, Result, path},
    journal::config,
    query::Query,
};

/// What agents load by themselves, and what they read first.
#[rustfmt::skip]
const USUAL: [&str; 8] = [
    "CLAUDE.md", "AGENTS.md", "MEMORY.md", "README.md", "GEMINI.md", "CLAUDE.local.md", ".claude/CLAUDE.md", ".github/copilot-instructions.md",
];
const USUAL_GLOBS: [&str; 2] =
    [".claude/rules/**/*.md", "**/{CLAUDE,CLAUDE.local,AGENTS,GEMINI}.md"];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    Named,
    Configured,
    /// In a folder that the caller names, outside the project.
    Foreign,
    Found,
}

fn usual(view: &Query, folder: &str) -> Vec<String> {
    let globs = USUAL_GLOBS.map(|glob| path::join(folder, glob));
    USUAL
        .iter()
        .map(|name| path::join(folder, name))
        .chain(view.inputs.matching(view, &globs))
        .collect()
}

fn wanted(view: &Query, named: &[String]) -> Vec<(String, Origin)> {
    let (workspace, mut wanted) = (&view.workspace, Vec::new());
    let mut add =
        |paths: Vec<String>, origin| wanted.extend(paths.into_iter().map(|path| (path, origin)));
    match (named, &workspace.config.documents) {
        ([], None) => add(usual(view, ""), Origin::Found),
        ([], Some(configured)) => {
            for path in configured.iter().map(|name| path::clean(name)) {
                match path.contains(['*', '?', '{']) {
                    true => match view.inputs.matching(view, std::slice::from_ref(&path)) {
                        // As a path that does not exist, it gets a warning.
                        none if none.is_empty() => add(vec![path], Origin::Configured),
                        found => add(found, Origin::Configured),
                    },
                    false => add(vec![path], Origin::Configured),
                }
            }
        }
        _ => {
            for path in named.iter().map(|name| path::clean(name)) {
                if path::markdown_stem(&path).is_some() || !view.files().has_folder(&path) {
                    add(vec![path], Origin::Named);
                } else if workspace.is_inside(&path)
                    && !view.files().has_folder(&path::join(&path, ".git"))
                    || path.is_empty()
                {
                    add(usual(view, &path), Origin::Found);
                } else {
                    let mut paths = usual(view, &path);
                    paths.retain(|inner| !workspace.host.leads_out_of(&path, inner));
                    add(paths, Origin::Foreign);
                }
            }
        }
    }
    wanted
}

/// The named documents and those of named folders, else the configured or usual ones, and all that they import.
pub(crate) fn open(
    view: &Query,
    named: &[String],
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Document>> {
    let (mut wanted, mut next) = (wanted(view, named), 0);
    let mut documents: Vec<Document> = Vec::new();
    while let Some((path, origin)) = wanted.get(next).cloned() {
        let is_repeated = wanted[..next].iter().any(|(earlier, _)| *earlier == path);
        next += 1;
        if is_repeated || origin == Origin::Found && !view.workspace.is_inside(&path) {
            continue;
        }
        match (view.read(&path), origin) {
            (Ok(Some(bytes)), _) => {
                let mut document = Document::parse(path, &bytes, warnings);
                document.is_foreign = origin == Origin::Foreign;
                let imports = document
                    .references
                    .iter()
                    .filter(|reference| reference.form == Form::Import && !document.is_foreign);
                let imports = imports.map(|import| document.resolve(&import.target));
                wanted.extend(
                    imports
                        .filter(|path| !view.files().has_folder(path))
                        .map(|path| (path, Origin::Found)),
                );
                documents.push(document);
            }
            (Ok(None), Origin::Named) => {
                return Err(Error::new(Code::NotFound, format!("there is no file {path}")));
            }
            (Ok(None), Origin::Configured) => {
                let message =
                    format!("{}: it is one of the `documents`, and does not exist", config::FILE);
                warnings.push(Problem::new(ProblemKind::Unreadable, &path, 1, message));
            }
            (Ok(None), _) => {}
            (Err(problem), Origin::Named) => {
                return Err(Error::new(Code::Io, problem.message).within(&path));
            }
            (Err(problem), _) => warnings.push(problem),
        }
    }
    Ok(documents)
}

/// One document is often a link to the one beside it, or its copy. Those that the caller names all stay.
pub(crate) fn drop_copies<T>(all: &mut Vec<T>, document: fn(&T) -> &Document, named: &[String]) {
    for one in std::mem::take(all) {
        let own = document(&one);
        let is_original = |other: &Document| {
            other.text == own.text && path::parent(&other.path) == path::parent(&own.path)
        };
        if named.contains(&own.path) || !all.iter().map(document).any(is_original) {
            all.push(one);
        }
    }
}
