//! A document to audit: its lines, pins, links and imports, and when each line was written.

use std::ops::Range;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::{
    base::{Evidence, Problem, ProblemKind, Result, path, text},
    journal::source_path,
    markdown::defects,
    query::Query,
    time::Timestamp,
};

/// What an import may end in, besides Markdown and nothing. Programs and settings are no documents.
const TEXT_EXTENSIONS: &[&str] = &["txt", "text", "rst", "mdx", "mdc", "adoc", "org"];
const PIN: &str = "entry:fact ";

pub(crate) struct Document {
    pub path: String,
    /// With every line ending as `\n`.
    pub text: String,
    starts: Vec<usize>,
    /// Whether it belongs to another project, on which this one's journal has no bearing.
    pub is_foreign: bool,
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

impl Document {
    pub(super) fn parse(path: String, bytes: &[u8], warnings: &mut Vec<Problem>) -> Self {
        let text = text::normalize_lines(&defects::decode(bytes, &path, warnings)).into_owned();
        let starts = [0]
            .into_iter()
            .chain(memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1))
            .collect();
        let mut document = Self {
            path,
            text,
            starts,
            is_foreign: false,
            pins: Vec::new(),
            references: Vec::new(),
        };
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

    /// Takes what its file holds after a fix.
    pub(super) fn reread(&mut self, content: &[u8]) {
        *self = Self {
            is_foreign: self.is_foreign,
            ..Self::parse(self.path.clone(), content, &mut Vec::new())
        };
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

    /// When each line was written: by git, else when the file arrived. `None` for a line that is
    /// not committed yet, or whose age is unknown.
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
        Ok(committed.into_iter().map(|date| date.filter(|_| !is_lost(&date))).collect())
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
        if written.contains("://") || (form != Form::Import && !written.contains('.')) {
            return None;
        }
        let written =
            percent_encoding::percent_decode_str(written.split('?').next()?).decode_utf8().ok()?;
        let target = source_path(&written);
        let name = path::file_name(&target);
        let is_text = name
            .rsplit_once('.')
            .map_or(!name.is_empty(), |(_, end)| TEXT_EXTENSIONS.contains(&end));
        (path::markdown_stem(name).is_some() || form == Form::Import && is_text).then_some(Self {
            line,
            target,
            form,
        })
    }
}
