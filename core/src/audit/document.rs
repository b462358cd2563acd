//! The documents to audit: their lines, pins, links and imports, and when each line was written.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::{
    base::{Code, Error, Evidence, Problem, ProblemKind, Result, path, text},
    journal::{View, config, source_path},
    markdown::defects,
    query::Query,
    time::Timestamp,
};

const USUAL: [&str; 4] = ["CLAUDE.md", "AGENTS.md", "MEMORY.md", "README.md"];
const PIN: &str = "entry:fact ";

pub(crate) struct Document {
    pub path: String,
    /// With every line ending as `\n`.
    pub text: String,
    starts: Vec<usize>,
    /// A line and the key that it is pinned to.
    pub pins: Vec<(u32, String)>,
    pub references: Vec<Reference>,
}

/// The path of a Markdown file, as a line gives it.
pub(crate) struct Reference {
    pub line: u32,
    pub target: String,
    pub form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    Link,
    /// `@path`, which makes the file a part of the document.
    Import,
    /// In running text or a code span, where it may be only an example.
    Mention,
}

/// The named documents, else the configured or usual ones, and all that they import.
pub(crate) fn open(
    view: &View,
    named: &[String],
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Document>> {
    let configured = view.workspace.config.documents.as_deref();
    let mut paths: Vec<String> = match (named, configured) {
        ([], None) => USUAL.map(str::to_owned).into(),
        ([], Some(paths)) | (paths, _) => paths.iter().map(|name| path::clean(name)).collect(),
    };
    let given = paths.len();
    let mut documents: Vec<Document> = Vec::new();
    let mut next = 0;
    while let Some(path) = paths.get(next).cloned() {
        let is_named = next < given && !named.is_empty();
        let is_configured = next < given && configured.is_some();
        next += 1;
        if paths[..next - 1].contains(&path)
            || !(is_named || view.workspace.is_inside(&path) || is_configured)
        {
            continue;
        }
        match view.read(&path) {
            Ok(Some(bytes)) => {
                let document = Document::parse(path, &bytes, warnings);
                // One document is often a link to another, or its copy.
                if is_named || documents.iter().all(|other| other.text != document.text) {
                    let imports = document
                        .references
                        .iter()
                        .filter(|reference| reference.form == Form::Import);
                    paths.extend(imports.map(|import| document.resolve(&import.target)));
                    documents.push(document);
                }
            }
            Ok(None) if is_named => {
                return Err(Error::new(Code::NotFound, format!("there is no file {path}")));
            }
            Ok(None) if is_configured => {
                let message = "it is one of the `documents`, and does not exist".to_owned();
                warnings.push(Problem::new(
                    ProblemKind::Unreadable,
                    &path,
                    1,
                    format!("{}: {message}", config::FILE),
                ));
            }
            Ok(None) => {}
            Err(problem) if is_named => {
                return Err(Error::new(Code::Io, problem.message).within(&path));
            }
            Err(problem) => warnings.push(problem),
        }
    }
    Ok(documents)
}

impl Document {
    pub(super) fn parse(path: String, bytes: &[u8], warnings: &mut Vec<Problem>) -> Self {
        let text = text::normalize_lines(&defects::decode(bytes, &path, warnings)).into_owned();
        let starts = [0]
            .into_iter()
            .chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1))
            .collect();
        let mut document = Self { path, text, starts, pins: Vec::new(), references: Vec::new() };
        let (mut pins, mut references, mut is_in_code) = (Vec::new(), Vec::new(), false);
        // Markdown cuts running text at each `_`, so neighbouring pieces are joined again.
        let mut prose: Vec<(Range<usize>, bool)> = Vec::new();
        for (event, range) in Parser::new(&document.text).into_offset_iter() {
            let line = document.line_at(range.start);
            match event {
                Event::Start(Tag::CodeBlock(_)) => is_in_code = true,
                Event::End(TagEnd::CodeBlock) => is_in_code = false,
                Event::Html(html) | Event::InlineHtml(html) => {
                    pins.extend(keys_in(&html).map(|key| (line, key)))
                }
                Event::Start(Tag::Link { dest_url, .. }) => {
                    references.extend(Reference::of(line, &dest_url, Form::Link))
                }
                Event::Code(_) => prose.push((range, true)),
                Event::Text(_) if !is_in_code => match prose.last_mut() {
                    Some((last, false)) if last.end == range.start => last.end = range.end,
                    _ => prose.push((range, false)),
                },
                _ => {}
            }
        }
        for (range, is_code) in prose {
            let line = document.line_at(range.start);
            for word in document.text[range].split([' ', '`', '(', ')', '[', ']', '"']) {
                let word = word.trim_end_matches(['.', ',', ';', ':']);
                references.extend(match word.strip_prefix('@').filter(|_| !is_code) {
                    Some(import) => Reference::of(line, import, Form::Import),
                    None => Reference::of(line, word, Form::Mention),
                });
            }
        }
        (document.pins, document.references) = (pins, references);
        document
    }

    fn line_at(&self, offset: usize) -> u32 {
        self.starts.partition_point(|start| *start <= offset) as u32
    }

    /// The text of a line; empty past either end.
    pub fn line(&self, line: u32) -> &str {
        let start = (line as usize).checked_sub(1).and_then(|index| self.starts.get(index));
        start.and_then(|start| self.text[*start..].split('\n').next()).unwrap_or_default()
    }

    pub fn quote(&self, line: u32) -> Evidence {
        Evidence::new(&self.path, line, self.line(line))
    }

    /// A path that counts from the document's folder, as one that counts from the root.
    pub fn resolve(&self, target: &str) -> String {
        path::clean(&match target.strip_prefix('/') {
            Some(from_root) => from_root.to_owned(),
            None => path::join(path::parent(&self.path), target),
        })
    }

    /// When each line was written: by git, else when the file arrived. An uncommitted line is new.
    pub fn line_dates(
        &self,
        view: &Query,
        warnings: &mut Vec<Problem>,
    ) -> Result<Vec<Option<Timestamp>>> {
        let lines: Vec<&str> = self.text.split('\n').collect();
        let Some(committed) = view.inputs.line_dates(view, &self.path, &lines)? else {
            return Ok(vec![view.files().arrivals(&[&self.path])[0]; lines.len()]);
        };
        let is_lost = |date: &Option<Timestamp>| *date == Some(Timestamp::MIN);
        if let Some(first) = committed.iter().position(is_lost) {
            let lines = text::plural(committed.iter().filter(|date| is_lost(date)).count(), "line");
            let message = format!(
                "this clone is shallow, partial or damaged, so the age of {lines} is unknown and no entry was held against that; use --since, or fetch the whole history"
            );
            warnings.push(Problem::new(
                ProblemKind::NoHistory,
                &self.path,
                first as u32 + 1,
                message,
            ));
        }
        let known = |date: Option<_>| {
            date.filter(|_| !is_lost(&date)).or(Some(view.moment.known_at_or_now()))
        };
        Ok(committed.into_iter().map(known).collect())
    }
}

/// The keys of the pins in a piece of HTML.
fn keys_in(html: &str) -> impl Iterator<Item = String> {
    let comments = html.split("<!--").skip(1).filter_map(|rest| Some(rest.split_once("-->")?.0));
    let keys = comments.filter_map(|comment| Some(comment.trim_start().strip_prefix(PIN)?.trim()));
    keys.filter(|key| !key.is_empty()).map(|key| text::nfc(key).into_owned())
}

impl Reference {
    fn of(line: u32, written: &str, form: Form) -> Option<Self> {
        if written.contains("://") || !written.contains('.') {
            return None;
        }
        let written =
            percent_encoding::percent_decode_str(written.split('?').next()?).decode_utf8().ok()?;
        let target = source_path(&written);
        path::markdown_stem(&target).is_some().then_some(Self { line, target, form })
    }
}
