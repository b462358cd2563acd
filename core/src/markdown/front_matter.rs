//! The settings that open a file: YAML between `---` lines, or TOML between `+++` lines.

use saphyr_parser::{Event, Parser, ScalarStyle};
use toml::de::{DeTable, DeValue};

/// Top-level keys, each with its value or list of values.
type Fields = Vec<(String, Vec<String>)>;

#[derive(Debug, Default)]
pub(crate) struct FrontMatter {
    fields: Fields,
    /// How many lines it takes, with those around it.
    pub lines: u32,
}

/// The YAML that opens a file, and the rest.
pub(crate) fn split(text: &str) -> Option<(&str, &str)> {
    between(text, &["---", "..."], ':')
}

/// The YAML or TOML that opens a file.
pub(super) fn text_of(text: &str) -> Option<&str> {
    Some(split(text).or_else(|| between(text, &["+++"], '='))?.0)
}

fn between<'t>(text: &'t str, fences: &[&str], assigns: char) -> Option<(&'t str, &'t str)> {
    let (opening, rest) = text.trim_start_matches('\u{feff}').split_once('\n')?;
    if opening.trim_end() != fences[0] {
        return None;
    }
    // Without a key at the start, the opening line was a horizontal rule.
    let first = rest
        .lines()
        .skip_while(|line| line.trim().is_empty())
        .find(|line| !line.starts_with('#'))?;
    if !first.contains(assigns) && !fences.contains(&first.trim_end()) {
        return None;
    }
    let mut length = 0;
    for line in rest.split_inclusive('\n') {
        if fences.contains(&line.trim_end()) {
            return Some((&rest[..length], &rest[length + line.len()..]));
        }
        length += line.len();
    }
    None
}

impl FrontMatter {
    pub fn of(text: &str) -> Self {
        let Some(source) = text_of(text) else { return Self::default() };
        let fields = match split(text) {
            Some(_) => yaml(source).unwrap_or_else(|| line_by_line(source, ':')),
            None => toml(source).unwrap_or_else(|| line_by_line(source, '=')),
        };
        Self { fields, lines: source.lines().count() as u32 + 2 }
    }

    pub fn values(&self, key: &str) -> &[String] {
        let field = self.fields.iter().find(|(name, _)| name.eq_ignore_ascii_case(key));
        field.map_or(&[], |(_, values)| values)
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        self.values(key).iter().map(|value| value.trim()).find(|value| !value.is_empty())
    }

    /// Each key with its first value.
    pub(super) fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.fields
            .iter()
            .filter_map(|(key, values)| Some((key.as_str(), values.first()?.as_str())))
    }
}

fn yaml(source: &str) -> Option<Fields> {
    let mut fields = Fields::new();
    let (mut depth, mut in_list, mut is_key) = (0, false, true);
    for event in Parser::new_from_str(source) {
        match event.ok()?.0 {
            Event::Scalar(..) if depth == 0 => return None,
            Event::Scalar(key, ..) if depth == 1 && is_key => fields.push((key.into(), Vec::new())),
            Event::Scalar(value, ScalarStyle::Plain, ..)
                if matches!(&*value, "" | "~" | "null") => {}
            Event::Scalar(value, ..) if depth == 1 || (depth == 2 && in_list) => {
                fields.last_mut()?.1.push(value.into())
            }
            Event::Alias(_) => {}
            Event::MappingEnd | Event::SequenceEnd => depth -= 1,
            start @ (Event::MappingStart(..) | Event::SequenceStart(..)) => {
                depth += 1;
                in_list =
                    if depth == 2 { matches!(start, Event::SequenceStart(..)) } else { in_list };
                continue;
            }
            _ => continue,
        }
        // Keys and values take turns, and one of them has just ended.
        is_key ^= depth == 1;
    }
    Some(fields)
}

fn toml(source: &str) -> Option<Fields> {
    fn texts(value: &DeValue) -> Vec<String> {
        match value {
            DeValue::String(text) => vec![text.to_string()],
            DeValue::Integer(number) => vec![number.as_str().to_owned()],
            DeValue::Datetime(time) => vec![time.to_string()],
            DeValue::Array(values) => {
                values.iter().flat_map(|value| texts(value.get_ref())).collect()
            }
            _ => Vec::new(),
        }
    }
    let table = DeTable::parse(source).ok()?.into_inner();
    Some(
        table
            .iter()
            .map(|(key, value)| (key.get_ref().to_string(), texts(value.get_ref())))
            .collect(),
    )
}

/// For front matter that does not parse, such as `title: Fix: the cache`.
fn line_by_line(source: &str, assigns: char) -> Fields {
    let unquoted = |value: &str| {
        let bare = |value: &str| value.split(" #").next().unwrap_or_default().trim().to_owned();
        let quoted = ['"', '\'']
            .iter()
            .find_map(|quote| value.trim().strip_prefix(*quote)?.rsplit_once(*quote));
        quoted.map_or_else(|| bare(value), |(inner, _)| inner.to_owned())
    };
    let mut fields = Fields::new();
    for line in source.lines() {
        if let (Some(value), Some((_, values))) =
            (line.trim_start().strip_prefix("- "), fields.last_mut())
        {
            values.push(unquoted(value));
        } else if let Some((key, value)) = line.split_once(assigns) {
            let values =
                match value.trim().strip_prefix('[').and_then(|list| list.strip_suffix(']')) {
                    Some(list) => list.split(',').map(unquoted).collect(),
                    None => Some(unquoted(value))
                        .into_iter()
                        .filter(|value| !value.is_empty())
                        .collect(),
                };
            fields.push((key.trim_end().to_owned(), values));
        }
    }
    fields.retain(|(key, _)| !key.starts_with([' ', '\t', '#']));
    fields
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_read_as_its_format_says() {
        for text in [
            "---\ntitle: 'Fix bug #12 today' # why\n---\n",
            "---\n# comment\ntitle: >\n  Fix bug #12\n  today\n---\n",
            "---\nsource:\n  title: Other\ntags: [a, {b: c}]\nempty:\ntitle: \"Fix bug \\x2312 today\"\n---\n",
            "+++\ntitle = 'Fix bug #12 today'\n[source]\ntitle = 'Other'\n+++\n",
            "---\nsummary: not: YAML\nsource:\n  title: Other\ntitle: 'Fix bug #12 today'\n---\n",
        ] {
            assert_eq!(FrontMatter::of(text).value("title"), Some("Fix bug #12 today"), "{text}");
        }
    }

    #[test]
    fn a_list_has_either_form() {
        for list in ["[a.md, 'b.md']", "\n  - a.md\n  - b.md", "\n- a.md\n- b.md\nnot: valid: YAML"]
        {
            let front_matter = FrontMatter::of(&format!("---\nsupersedes: {list}\n---\n"));
            assert_eq!(front_matter.values("supersedes"), ["a.md", "b.md"], "{list}");
        }
    }

    #[test]
    fn rules_around_a_heading_are_no_front_matter() {
        assert_eq!(FrontMatter::of("---\n# Monday\n\nNote: it rained\n---\n").lines, 0);
    }
}
