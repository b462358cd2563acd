//! Paths as results show them: relative to the root, with `/`. The root itself is the empty path.

pub fn join(folder: &str, name: &str) -> String {
    match (folder, name) {
        ("", only) | (only, "") => only.to_owned(),
        _ => [folder, "/", name].concat(),
    }
}

/// Byte by byte, which for a short name is quicker than a general search.
fn last_slash(path: &str) -> Option<usize> {
    path.bytes().rposition(|byte| byte == b'/')
}

pub fn file_name(path: &str) -> &str {
    &path[last_slash(path).map_or(0, |slash| slash + 1)..]
}

pub fn parent(path: &str) -> &str {
    &path[..last_slash(path).unwrap_or(0)]
}

/// Its parent and its file name.
pub(crate) fn split(path: &str) -> (&str, &str) {
    last_slash(path).map_or(("", path), |slash| (&path[..slash], &path[slash + 1..]))
}

/// The part of `path` inside `folder`.
pub fn below<'a>(folder: &str, path: &'a str) -> Option<&'a str> {
    match path.strip_prefix(folder)? {
        rest if folder.is_empty() || rest.is_empty() => Some(rest),
        rest => rest.strip_prefix('/'),
    }
}

/// The same path with `/`, and without `.` or any `..` that can be resolved.
pub fn clean(path: &str) -> String {
    let mut parts: Vec<&str> = Vec::new();
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    [if path.starts_with('/') { "/" } else { "" }, &parts.join("/")].concat()
}

/// The file name without its extension, if it is a Markdown file.
pub fn markdown_stem(path: &str) -> Option<&str> {
    let (stem, extension) = file_name(path).rsplit_once('.')?;
    ["md", "markdown"].iter().any(|known| extension.eq_ignore_ascii_case(known)).then_some(stem)
}
