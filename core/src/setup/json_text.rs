//! Editing JSON as text, so that everything around an edit stays byte for byte.

use std::ops::Range;

use serde::de::{MapAccess, Visitor};
use serde_json::value::RawValue;

/// A value inside a document that is known to be valid JSON.
#[derive(Debug, Clone, Copy)]
pub(super) struct Node<'d> {
    document: &'d str,
    pub text: &'d str,
}

struct Members;

impl<'de> Visitor<'de> for Members {
    type Value = Vec<(String, &'de RawValue)>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

impl<'d> Node<'d> {
    pub fn root(document: &'d str) -> Result<Self, serde_json::Error> {
        let value: &RawValue = serde_json::from_str(document.trim_start_matches('\u{feff}'))?;
        Ok(Self { document, text: value.get() })
    }

    /// The members of an object, or the items of an array under empty names.
    pub fn children(self) -> Vec<(String, Self)> {
        let members = || {
            serde::Deserializer::deserialize_map(
                &mut serde_json::Deserializer::from_str(self.text),
                Members,
            )
        };
        let items = |_| {
            serde_json::from_str::<Vec<&RawValue>>(self.text)
                .map(|items| items.into_iter().map(|item| (String::new(), item)).collect())
        };
        members()
            .or_else(items)
            .unwrap_or_default()
            .into_iter()
            .map(|(name, value)| (name, Self { text: value.get(), ..self }))
            .collect()
    }

    pub fn member(self, name: &str) -> Option<Self> {
        self.children().into_iter().rfind(|(key, _)| key == name).map(|(_, value)| value)
    }

    fn span(self) -> Range<usize> {
        let start = self.text.as_ptr().addr() - self.document.as_ptr().addr();
        start..start + self.text.len()
    }

    fn splice(self, span: Range<usize>, new: &str) -> String {
        [&self.document[..span.start], new, &self.document[span.end..]].concat()
    }

    /// The document with a last child added to this object or array. `child` is indented by tabs,
    /// which become the document's own indentation.
    pub fn with_child(self, child: &str) -> String {
        let Range { start, end } = self.span();
        let indent_at = |offset: usize| {
            let line = self.document[..offset].rsplit('\n').next().unwrap_or_default();
            &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
        };
        let step = self
            .document
            .lines()
            .map(|line| &line[..line.len() - line.trim_start().len()])
            .find(|indent| !indent.is_empty())
            .unwrap_or("  ");
        let newline = if self.document.contains("\r\n") { "\r\n" } else { "\n" };
        let outer = [newline, indent_at(start)].concat();
        let inner = [&outer, step].concat();
        let child = child.replace('\t', step).replace('\n', &inner);
        match self.children().last() {
            Some((_, last)) => {
                self.splice(last.span().end..last.span().end, &format!(",{inner}{child}"))
            }
            None => self.splice(start + 1..end - 1, &format!("{inner}{child}{outer}")),
        }
    }

    /// The document without one child of this object or array.
    pub fn without(self, child: Self) -> String {
        let ends: Vec<usize> = self.children().iter().map(|(_, other)| other.span().end).collect();
        let Range { start, end } = self.span();
        let child_end = child.span().end;
        let span = match ends.iter().rfind(|other| **other < child_end) {
            Some(previous_end) => *previous_end..child_end,
            None if ends.len() == 1 => start + 1..end - 1,
            None => {
                start + 1
                    ..child_end + self.document[child_end..].find(',').map_or(0, |comma| comma + 1)
            }
        };
        self.splice(span, "")
    }

    pub fn is(self, other: Self) -> bool {
        self.span() == other.span()
    }
}
