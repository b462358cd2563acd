//! The manifests that are written in JSON, TOML, YAML or XML.

use roxmltree::{Document, Node};
use serde_json::Value;

use super::{
    Manifest, OWN_VERSION, Runner,
    tree::{self, members},
};

fn version_of(wanted: &Value) -> &str {
    wanted.as_str().or(wanted["version"].as_str()).unwrap_or_default()
}

impl Manifest {
    fn scripts_at(&mut self, runner: Runner, tree: &Value, pointer: &str) {
        self.scripts.extend(members(tree, pointer).map(|(name, _)| (runner, name.clone())));
    }

    fn packages_at(&mut self, tree: &Value, pointers: &[&str]) {
        for (name, wanted) in pointers.iter().flat_map(|pointer| members(tree, pointer)) {
            let version = version_of(wanted);
            match name.as_str() {
                "node" | "php" | "python" => drop(self.language(name, version)),
                _ => self.package(name, version),
            }
        }
    }

    fn own_version_at(&mut self, tree: &Value, pointer: &str) {
        if let Some(version) = tree.pointer(pointer).and_then(Value::as_str) {
            self.package(OWN_VERSION, version);
        }
    }

    fn language_at(&mut self, name: &str, tree: &Value, pointer: &str) {
        tree.pointer(pointer).and_then(|version| self.language(name, version.as_str()?));
    }
}

pub(super) fn node(text: &str, manifest: &mut Manifest) -> Option<()> {
    let tree = tree::json(text)?;
    manifest.lists_all_of = Some(Runner::Node);
    manifest.scripts_at(Runner::Node, &tree, "/scripts");
    manifest.scripts_at(Runner::Node, &tree, "/tasks");
    manifest.own_version_at(&tree, "/version");
    manifest.packages_at(
        &tree,
        &[
            "/dependencies",
            "/devDependencies",
            "/peerDependencies",
            "/optionalDependencies",
            "/engines",
        ],
    );
    if let Some((name, version)) =
        tree["packageManager"].as_str().and_then(|named| named.split_once('@'))
    {
        manifest.package(name, version.split('+').next()?);
    }
    Some(())
}

pub(super) fn pnpm_catalog(text: &str, manifest: &mut Manifest) -> Option<()> {
    tree::yaml(text).map(|tree| manifest.packages_at(&tree, &["/catalog"]))
}

pub(super) fn composer(text: &str, manifest: &mut Manifest) -> Option<()> {
    let tree = tree::json(text)?;
    manifest.lists_all_of = Some(Runner::Composer);
    manifest.scripts_at(Runner::Composer, &tree, "/scripts");
    manifest.packages_at(&tree, &["/require", "/require-dev"]);
    Some(())
}

pub(super) fn cargo(text: &str, manifest: &mut Manifest) -> Option<()> {
    let tree = tree::toml(text)?;
    let targets =
        [&tree["package"]].into_iter().chain(tree["bin"].as_array().into_iter().flatten());
    let names = targets.filter_map(|target| target["name"].as_str());
    manifest.scripts.extend(names.map(|name| (Runner::CargoTarget, name.to_owned())));
    for table in [&tree, &tree["workspace"]]
        .into_iter()
        .chain(members(&tree, "/target").map(|(_, table)| table))
    {
        manifest.packages_at(table, &["/dependencies", "/dev-dependencies", "/build-dependencies"]);
        manifest.own_version_at(table, "/package/version");
        manifest.language_at("rust", table, "/package/rust-version");
    }
    Some(())
}

pub(super) fn pyproject(text: &str, manifest: &mut Manifest) -> Option<()> {
    let tree = tree::toml(text)?;
    for pointer in ["/project/scripts", "/tool/poetry/scripts", "/tool/pdm/scripts"] {
        manifest.scripts_at(Runner::Python, &tree, pointer);
    }
    for pointer in ["/project/optional-dependencies", "/tool/poetry/extras"] {
        manifest.scripts_at(Runner::Extra, &tree, pointer);
    }
    manifest.lists_all_of = Some(Runner::Extra);
    let groups = members(&tree, "/project/optional-dependencies")
        .chain(members(&tree, "/dependency-groups"));
    let lists = [&tree["project"]["dependencies"], &tree["tool"]["uv"]["dev-dependencies"]];
    let lists = lists.into_iter().chain(groups.map(|(_, list)| list)).filter_map(Value::as_array);
    lists.flatten().filter_map(Value::as_str).for_each(|wanted| manifest.requirement(wanted));
    let poetry = &tree["tool"]["poetry"];
    for table in [poetry].into_iter().chain(members(poetry, "/group").map(|(_, group)| group)) {
        manifest.packages_at(table, &["/dependencies", "/dev-dependencies"]);
    }
    manifest.own_version_at(&tree, "/project/version");
    manifest.language_at("python", &tree, "/project/requires-python");
    Some(())
}

pub(super) fn pipfile(text: &str, manifest: &mut Manifest) -> Option<()> {
    let tree = tree::toml(text)?;
    manifest.packages_at(&tree, &["/packages", "/dev-packages"]);
    manifest.language_at("python", &tree, "/requires/python_version");
    Some(())
}

pub(super) fn mise(text: &str, manifest: &mut Manifest) -> Option<()> {
    for (name, wanted) in members(&tree::toml(text)?, "/tools") {
        // Its source may stand before it, as in `npm:prettier`.
        let tool = name.rsplit(':').next()?;
        for one in wanted.as_array().map_or(std::slice::from_ref(wanted), Vec::as_slice) {
            manifest.pin(tool, version_of(one));
        }
    }
    Some(())
}

pub(super) fn rust_toolchain(text: &str, manifest: &mut Manifest) -> Option<()> {
    manifest.pin("rust", tree::toml(text)?["toolchain"]["channel"].as_str().unwrap_or_default())
}

pub(super) fn gradle_catalog(text: &str, manifest: &mut Manifest) -> Option<()> {
    tree::toml(text).map(|tree| manifest.packages_at(&tree, &["/versions", "/libraries"]))
}

pub(super) fn pubspec(text: &str, manifest: &mut Manifest) -> Option<()> {
    tree::yaml(text)
        .map(|tree| manifest.packages_at(&tree, &["/dependencies", "/dev_dependencies"]))
}

pub(super) fn taskfile(text: &str, manifest: &mut Manifest) -> Option<()> {
    let tree = tree::yaml(text)?;
    manifest.lists_all_of =
        (tree["includes"].is_null() && !text.contains("aliases")).then_some(Runner::Task);
    manifest.scripts_at(Runner::Task, &tree, "/tasks");
    Some(())
}

pub(super) fn dotnet_sdk(text: &str, manifest: &mut Manifest) -> Option<()> {
    tree::json(text).map(|tree| manifest.language_at("netsdk", &tree, "/sdk/version"))
}

fn child_text<'x>(node: Node<'x, '_>, name: &str) -> Option<&'x str> {
    node.children().find(|child| child.tag_name().name() == name)?.text()
}

pub(super) fn maven(text: &str, manifest: &mut Manifest) -> Option<()> {
    let document = Document::parse(text).ok()?;
    let properties = document.descendants().find(|node| node.tag_name().name() == "properties");
    let expanded = |value| match str::strip_prefix(value, "${") {
        Some(name) => child_text(properties?, name.trim_end_matches('}')),
        None => Some(value),
    };
    for node in document.descendants() {
        match (node.tag_name().name(), child_text(node, "artifactId")) {
            ("dependency" | "plugin" | "parent", Some(name)) => {
                manifest.package(
                    name,
                    child_text(node, "version").and_then(expanded).unwrap_or_default(),
                );
            }
            ("java.version" | "maven.compiler.release" | "maven.compiler.source", _) => {
                node.text()
                    .and_then(expanded)
                    .and_then(|version| manifest.language("java", version));
            }
            _ => {}
        }
    }
    Some(())
}

pub(super) fn msbuild(text: &str, manifest: &mut Manifest) -> Option<()> {
    for node in Document::parse(text).ok()?.descendants() {
        match (node.tag_name().name(), node.attribute("Include")) {
            ("PackageReference" | "PackageVersion", Some(name)) => {
                manifest.package(name, node.attribute("Version").unwrap_or_default());
            }
            ("TargetFramework" | "TargetFrameworks", _) => {
                let frameworks = node.text().unwrap_or_default().split(';');
                for version in
                    frameworks.filter_map(|one| one.strip_prefix("net")?.split('-').next())
                {
                    manifest.language("net", version);
                }
            }
            _ => {}
        }
    }
    Some(())
}
