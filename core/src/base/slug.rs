//! File names for new entries: visible, portable, and never outside their folder.

use super::text::{is_control, is_word_char, nfc, one_line};

const MAX_BYTES: usize = 120;
const FALLBACK: &str = "entry";

/// The file name, without `.md`, for what a user typed.
///
/// ```
/// use entry_core::slug::file_stem;
/// assert_eq!(file_stem("CI/CD fix"), "cicd-fix");
/// assert_eq!(file_stem("Release_1.2.md"), "Release_1.2");
/// ```
pub fn file_stem(name: &str) -> String {
    let name = nfc(without_extension(name));
    if is_safe(&name) { name.into_owned() } else { slugify(&name) }
}

/// The heading for an entry that was given a name and no title.
pub(crate) fn title_from(name: &str) -> String {
    let name = nfc(without_extension(name));
    if !is_safe(&name) {
        return one_line(&name.replace(is_control, " "));
    }
    let capitalized = name.split(['-', '_']).map(|word| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + rest
    });
    one_line(&capitalized.collect::<Vec<_>>().join(" "))
}

/// `stem-2`, `stem-3` and so on, still within the length limit.
pub(crate) fn numbered(stem: &str, number: u32) -> String {
    let suffix = format!("-{number}");
    format!("{}{suffix}", cut(stem, MAX_BYTES - suffix.len()))
}

fn without_extension(name: &str) -> &str {
    let name = name.trim();
    name.strip_suffix(".md").or(name.strip_suffix(".MD")).unwrap_or(name)
}

fn is_safe(name: &str) -> bool {
    let forbidden = |c: char| c.is_whitespace() || is_control(c) || "<>:\"/\\|?*".contains(c);
    name.len() <= MAX_BYTES
        && name.contains(char::is_alphanumeric)
        && !name.contains(forbidden)
        && !name.starts_with(['.', '-'])
        && !name.ends_with('.')
        && !is_reserved(name)
}

/// Windows keeps these for devices, whatever the extension.
fn is_reserved(name: &str) -> bool {
    let base = name.split('.').next().unwrap_or_default().to_lowercase();
    let port = base.strip_prefix("com").or(base.strip_prefix("lpt"));
    matches!(base.as_str(), "con" | "prn" | "aux" | "nul" | "conin$" | "conout$")
        || port.is_some_and(|port| port.chars().count() == 1 && port.starts_with(char::is_numeric))
}

pub(crate) fn slugify(name: &str) -> String {
    let mut slug = String::new();
    let mut in_word = false;
    for c in name.to_lowercase().chars() {
        // A mark belongs to a letter; after an emoji it is an invisible selector.
        in_word = c.is_alphanumeric() || (in_word && is_word_char(c));
        if in_word {
            slug.push(c);
        } else if (c.is_whitespace() || c == '_' || c == '-')
            && !slug.is_empty()
            && !slug.ends_with('-')
        {
            slug.push('-');
        }
    }
    match cut(&nfc(&slug), MAX_BYTES) {
        "" => FALLBACK.to_owned(),
        slug if is_reserved(slug) => format!("{slug}-{FALLBACK}"),
        slug => slug.to_owned(),
    }
}

fn cut(slug: &str, bytes: usize) -> &str {
    slug[..slug.floor_char_boundary(bytes)].trim_end_matches('-')
}
