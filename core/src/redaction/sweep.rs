//! Finding every file in which a secret may lie, whether or not a query would read it.

use crate::{
    base::{Arrange, Result, limits, path, secret},
    host::{Child, ChildKind, ReadHost},
    ledger,
};

/// The files below a folder. No link is followed.
fn walk(host: &dyn ReadHost, top: &str, enters: &dyn Fn(&str) -> bool) -> Result<Vec<String>> {
    let (mut files, mut waiting) = (Vec::new(), vec![(top.to_owned(), 0)]);
    while let Some((folder, depth)) = waiting.pop() {
        for Child { name, kind } in host.list(&folder)?.unwrap_or_default() {
            let path = path::join(&folder, &name);
            match kind {
                _ if name == ".git" || name == "node_modules" => {}
                ChildKind::File => files.push(path),
                ChildKind::Folder if depth < limits::NESTING && enters(&path) => {
                    waiting.push((path, depth + 1))
                }
                _ => {}
            }
        }
    }
    files.arrange();
    Ok(files)
}

/// Whether a file is what a killed writer has left.
pub(crate) fn is_unfinished(file: &str) -> bool {
    let random = path::file_name(file).strip_prefix('.').and_then(|name| name.strip_suffix(".tmp"));
    random.is_some_and(|random| {
        random.len() == 6 && random.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}

/// A journal's Markdown and unfinished writes, all in its ledger, and the marks that its worktrees share.
pub(crate) fn journal_files(host: &dyn ReadHost, journal: &str) -> Result<Vec<String>> {
    let ledger = ledger::folder_of(journal);
    let mut files = walk(host, journal, &|folder| folder != ledger)?;
    files.retain(|file| path::markdown_stem(file).is_some() || is_unfinished(file));
    let shared = host.shared_folders(journal).into_iter().map(|shared| ledger::folder_of(&shared));
    for folder in [ledger].into_iter().chain(shared) {
        files.append(&mut walk(host, &folder, &|_| true)?);
    }
    files.arrange();
    files.dedup();
    Ok(files)
}

/// The project's files, but for those in folders that git ignores or that cannot be listed.
pub(crate) fn other_files(host: &dyn ReadHost) -> Result<Vec<String>> {
    walk(host, "", &|folder| host.list(folder).is_ok() && !host.is_ignored(folder))
}

/// The line of each of some offsets, which are in order.
pub(crate) fn lines_at(
    content: &[u8],
    offsets: impl Iterator<Item = usize>,
) -> impl Iterator<Item = u32> {
    offsets.scan((1, 0), |(line, counted), offset| {
        *line += memchr::memchr_iter(b'\n', &content[*counted..offset]).count() as u32;
        *counted = offset;
        Some(*line)
    })
}

/// The credentials that `check` names in a file. Each line of a private key is one.
pub(crate) fn credentials_in(content: &[u8]) -> Vec<String> {
    let text = String::from_utf8_lossy(content);
    let lines = |found: secret::Secret| {
        let unquoted = text[found.span].replace("\\n", " ").replace("\\r", " ");
        unquoted.split(['\\', ' ', '\t', '\r', '\n']).map(str::to_owned).collect::<Vec<_>>()
    };
    secret::find(&text).into_iter().flat_map(lines).collect()
}
