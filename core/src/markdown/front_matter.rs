//! The settings between the `---` lines that open a file.

/// The text between the `---` lines that open a file.
pub(super) fn text_of(text: &str) -> Option<&str> {
    Some(split(text)?.0)
}

pub(crate) fn split(text: &str) -> Option<(&str, &str)> {
    let (opening, rest) = text.trim_start_matches('\u{feff}').split_once('\n')?;
    if opening.trim_end() != "---" {
        return None;
    }
    let mut length = 0;
    for line in rest.split_inclusive('\n') {
        if matches!(line.trim_end(), "---" | "...") {
            return Some((&rest[..length], &rest[length + line.len()..]));
        }
        // Without a key at the start, the opening line was a horizontal rule.
        if length == 0 && !line.contains(':') && !line.trim().is_empty() {
            return None;
        }
        length += line.len();
    }
    None
}

/// The value, or list of values, of a top-level key. Read line by line, because front matter as
/// people type it (`title: Fix: the cache`) is often not valid YAML.
pub(crate) fn values(text: &str, key: &str) -> Vec<String> {
    let mut lines = text_of(text).unwrap_or_default().lines();
    let value = lines.find_map(|line| {
        line.split_once(':').filter(|(name, _)| name.trim_end().eq_ignore_ascii_case(key))
    });
    let values: Vec<&str> = match value.map(|(_, value)| value.trim()) {
        None => Vec::new(),
        Some("") => lines.map_while(|line| line.trim_start().strip_prefix("- ")).collect(),
        Some(list) if list.starts_with('[') && list.ends_with(']') => {
            list[1..list.len() - 1].split(',').collect()
        }
        Some(value) => vec![value],
    };
    let unquote = |value: &str| {
        let bare = || {
            value.split(" #").next().unwrap_or_default().trim().trim_matches(['"', '\'']).to_owned()
        };
        serde_json::from_str(value).unwrap_or_else(|_| bare())
    };
    values.into_iter().map(unquote).filter(|value: &String| !value.is_empty()).collect()
}
