//! Imports in the core run one way, as `docs/architecture.md` shows.
#![allow(clippy::disallowed_methods, reason = "this test reads the source")]

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
};

use syn::{ItemMod, ItemUse, UseTree, visit::Visit};

/// A folder may import from the rows before its own.
const LAYERS: &[&[&str]] = &[
    &["base"],
    &["time"],
    &["host"],
    &["cache", "markdown"],
    &["journal"],
    &["ledger", "matcher", "repository", "search"],
    &["fact", "query", "redaction"],
    &["followup"],
    &["audit", "setup"],
    &["brief", "replay"],
    &["ops"],
];

type Module = Vec<String>;

/// Collects the paths into the crate that one file names, each from the crate's root.
struct Imports {
    module: Module,
    found: Vec<Module>,
}

impl Imports {
    fn add(&mut self, path: Module) {
        let mut full = self.module.clone();
        for (place, name) in path.into_iter().enumerate() {
            match name.as_str() {
                "crate" => full.clear(),
                "super" => drop(full.pop()),
                "self" => {}
                _ if place == 0 => return,
                _ => full.push(name),
            }
        }
        self.found.push(full);
    }

    fn add_tree(&mut self, path: &[String], tree: &UseTree) {
        let with = |name: &syn::Ident| [path, &[name.to_string()]].concat();
        match tree {
            UseTree::Path(step) => self.add_tree(&with(&step.ident), &step.tree),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_tree(path, tree)),
            UseTree::Name(name) => self.add(with(&name.ident)),
            UseTree::Rename(name) => self.add(with(&name.ident)),
            UseTree::Glob(_) => self.add(path.to_vec()),
        }
    }
}

impl Visit<'_> for Imports {
    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            self.add(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        }
        syn::visit::visit_path(self, path);
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        self.module.push(item.ident.to_string());
        syn::visit::visit_item_mod(self, item);
        self.module.pop();
    }
}

/// Each import that runs the wrong way, and each file that imports itself by way of its siblings.
fn faults(files: &BTreeMap<Module, String>) -> Vec<String> {
    let row = |folder: &str| LAYERS.iter().position(|row| row.contains(&folder));
    let mut faults = Vec::new();
    let mut siblings: BTreeMap<&Module, BTreeSet<&Module>> = BTreeMap::new();
    for (module, source) in files {
        let own = row(&module[0]).unwrap_or_else(|| panic!("{module:?} is in no layer"));
        let mut imports = Imports { module: module.clone(), found: Vec::new() };
        imports.visit_file(&syn::parse_file(source).unwrap());
        for path in imports.found {
            let folder = path.first().map_or("", String::as_str);
            if folder != module[0] && row(folder).is_none_or(|other| other >= own) {
                faults.push(format!("{} imports {}", module.join("::"), path.join("::")));
            }
            // A folder's `mod.rs` names all of its files, and so is left out.
            let target = files.keys().rfind(|other| path.starts_with(other));
            let is_sibling =
                |other: &&Module| !other.starts_with(module) && !module.starts_with(other);
            siblings.entry(module).or_default().extend(target.filter(is_sibling));
        }
    }
    while let Some(leaf) =
        siblings.iter().find(|(_, used)| used.iter().all(|other| !siblings.contains_key(other)))
    {
        let leaf = *leaf.0;
        siblings.remove(leaf);
    }
    faults.extend(
        siblings.keys().map(|module| format!("{} is in or above a cycle", module.join("::"))),
    );
    faults
}

fn read_folder(folder: &Path, module: &Module, files: &mut BTreeMap<Module, String>) {
    for path in fs::read_dir(folder).unwrap().map(|child| child.unwrap().path()) {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let inner = if name == "mod" { module.clone() } else { [&module[..], &[name]].concat() };
        if path.is_dir() {
            read_folder(&path, &inner, files);
        } else if inner != ["lib"] && path.extension().is_some_and(|extension| extension == "rs") {
            files.insert(inner, fs::read_to_string(path).unwrap());
        }
    }
}

#[test]
fn imports_run_one_way() {
    let mut files = BTreeMap::new();
    read_folder(&PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("src"), &Vec::new(), &mut files);
    assert!(files.len() > 100);
    assert_eq!(faults(&files), [""; 0]);
}

#[test]
fn a_wrong_import_is_found_however_it_is_written() {
    let faults = |files: &[(&str, &str)]| {
        let file = |(module, source): &(&str, &str)| {
            (module.split('/').map(String::from).collect(), source.to_string())
        };
        faults(&files.iter().map(file).collect())
    };
    assert!(faults(&[("ledger/file", "use crate::{base::Error, ledger::Op};")]).is_empty());
    for source in [
        "use crate::{base::Error, fact::{self, Fact}};",
        "use crate::matcher::*;",
        "use crate::Fact;",
        "fn f() -> Vec<super::super::ops::Facts> {}",
    ] {
        assert!(!faults(&[("ledger/file", source)]).is_empty(), "{source}");
    }
    assert_eq!(faults(&[("host/a", "use super::b::B;"), ("host/b", "use super::a::A;")]).len(), 2);
}
