//! Writes the Python and TypeScript methods and types, and the tools' schemas, from the core's operations.

mod api;
mod python;
mod typescript;

use std::{fs, io, path::PathBuf};

use crate::api::Api;

const NOTICE: &str = "Generated from core/src/ops by `cargo run -p entry-generate`. Do not edit.";

fn files() -> Vec<(PathBuf, String)> {
    let api = Api::of_core();
    let root = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..");
    vec![
        (
            root.join("core/src/ops/tools/generated.rs"),
            format!("// {NOTICE}\n\n{}", entry_core::ops::tool_tables()),
        ),
        (root.join("bindings-python/python/entry/answers.py"), python::answers(&api)),
        (root.join("bindings-python/python/entry/errors.py"), python::errors(&api)),
        (root.join("bindings-python/python/entry/_operations.py"), python::operations(&api)),
        (root.join("bindings-js/answers.ts"), typescript::answers(&api)),
        (root.join("bindings-js/operations.ts"), typescript::operations(&api)),
    ]
}

fn main() -> io::Result<()> {
    files().into_iter().try_for_each(|(path, text)| fs::write(path, text))
}

#[test]
fn generated_files_are_current() {
    for (path, text) in files() {
        let is_current = fs::read_to_string(&path).is_ok_and(|present| present == text);
        assert!(is_current, "{} is stale: run `cargo run -p entry-generate`", path.display());
    }
}
