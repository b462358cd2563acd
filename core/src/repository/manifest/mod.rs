//! The scripts, dependencies and versions that a project declares.

mod lines;
mod structured;
mod tree;

use super::page::Runner;
use crate::base::path;

/// The name under which a project's own version is among its packages.
pub(super) const OWN_VERSION: &str = "version";

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Package {
    /// With its scope or group, and for a language its usual name, such as `python`.
    pub name: String,
    /// As written, such as `^18.2` or `>=3.11`. May be empty.
    pub version: String,
    pub is_language: bool,
    /// Whether it is the version that developers install, and not the least that the project needs.
    pub is_pinned: bool,
}

#[derive(Debug, Default)]
pub(super) struct Manifest {
    pub scripts: Vec<(Runner, String)>,
    /// Set if it is a list of scripts that has no others, from rules or other files.
    pub lists_all_of: Option<Runner>,
    pub packages: Vec<Package>,
}

type Reader = fn(&str, &mut Manifest) -> Option<()>;

fn reader(path: &str) -> Option<Reader> {
    let name = path::file_name(path);
    let extension = name.rsplit('.').next().unwrap_or_default();
    Some(match (name, extension) {
        ("package.json" | "deno.json" | "deno.jsonc", _) => structured::node,
        ("pnpm-workspace.yaml", _) => structured::pnpm_catalog,
        ("composer.json", _) => structured::composer,
        ("Cargo.toml", _) => structured::cargo,
        ("pyproject.toml", _) => structured::pyproject,
        ("Pipfile", _) => structured::pipfile,
        ("mise.toml" | ".mise.toml", _) => structured::mise,
        ("rust-toolchain.toml", _) => structured::rust_toolchain,
        ("libs.versions.toml", _) => structured::gradle_catalog,
        ("pubspec.yaml", _) => structured::pubspec,
        ("Taskfile.yml" | "Taskfile.yaml", _) => structured::taskfile,
        ("global.json", _) => structured::dotnet_sdk,
        ("pom.xml", _) => structured::maven,
        ("Directory.Packages.props", _) | (_, "csproj" | "fsproj") => structured::msbuild,
        ("Makefile" | "makefile" | "GNUmakefile", _) | (_, "mk") => lines::make,
        ("justfile" | "Justfile" | ".justfile", _) => lines::just,
        ("go.mod", _) => lines::go,
        ("Gemfile", _) | (_, "gemspec") => lines::ruby,
        ("build.gradle" | "build.gradle.kts", _) => lines::gradle,
        ("Package.swift", _) => lines::swift,
        ("mix.exs", _) => lines::mix,
        (".tool-versions", _) => lines::tool_versions,
        (_, "txt") if path.contains("requirements") => lines::requirements,
        (".nvmrc" | ".node-version", _) => |text, manifest| manifest.pin("node", text),
        (".python-version", _) => |text, manifest| manifest.pin("python", text),
        (".ruby-version", _) => |text, manifest| manifest.pin("ruby", text),
        _ => return None,
    })
}

impl Manifest {
    pub fn is_one(path: &str) -> bool {
        reader(path).is_some()
    }

    /// `None` if it does not parse, and so says nothing.
    pub fn parse(path: &str, text: &str) -> Option<Self> {
        let mut manifest = Self::default();
        reader(path)?(text, &mut manifest).map(|()| manifest)
    }

    pub fn has_script(&self, runner: Runner, name: &str) -> bool {
        self.scripts.iter().any(|(own, script)| *own == runner && script == name)
    }

    fn package(&mut self, name: &str, version: &str) {
        let (name, version) = (name.to_owned(), version.trim().to_owned());
        self.packages.push(Package { name, version, is_language: false, is_pinned: false });
    }

    fn language(&mut self, name: &str, version: &str) -> Option<()> {
        self.package(name, version);
        self.packages.last_mut().map(|package| package.is_language = true)
    }

    fn pin(&mut self, tool: &str, version: &str) -> Option<()> {
        self.language(if tool == "golang" { "go" } else { tool }, version);
        self.packages.last_mut().map(|package| package.is_pinned = true)
    }

    /// One such as `httpx[http2] >=0.27 ; python_version > "3.9"`.
    fn requirement(&mut self, text: &str) {
        let text = text.split([';', '#']).next().unwrap_or(text).trim();
        let end = text.find(|c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c));
        let (name, rest) = text.split_at(end.unwrap_or(text.len()));
        if name.starts_with(char::is_alphanumeric) && !rest.starts_with([':', '+']) {
            self.package(name, rest.rsplit(']').next().unwrap_or(rest));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn declared(path: &str, text: &str) -> String {
        let Manifest { scripts, packages, .. } = Manifest::parse(path, text).unwrap();
        let packages = packages.iter().map(|one| format!("{}={}", one.name, one.version));
        scripts.into_iter().map(|(_, name)| name).chain(packages).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_ecosystem_gives_its_scripts_and_packages() {
        for (path, text, expected) in [
            (
                "package.json",
                r#"{"scripts": {"a:b": "x"}, "devDependencies": {"vite": "^5"}, "engines": {"node": ">=20"}}"#,
                "a:b vite=^5 node=>=20",
            ),
            ("deno.jsonc", "{\n// Tasks\n\"tasks\": {\"dev\": \"x\",}}", "dev"),
            (
                "composer.json",
                r#"{"scripts": {"lint": "x"}, "require": {"php": "^8.2"}}"#,
                "lint php=^8.2",
            ),
            (
                "Cargo.toml",
                "[package]\nname = 'a'\nrust-version = '1.80'\n[dependencies]\nb = { version = '2' }",
                "a b=2 rust=1.80",
            ),
            (
                "pyproject.toml",
                "[project]\nrequires-python = '>=3.11'\ndependencies = ['a[x]>=2 ; os_name']\nscripts.b = 'c'",
                "b a=>=2 python=>=3.11",
            ),
            (
                "pubspec.yaml",
                "dependencies:\n  dio: ^5.0.0\n  flutter:\n    sdk: flutter",
                "dio=^5.0.0 flutter=",
            ),
            ("Taskfile.yml", "version: 3\ntasks:\n  build:\n    cmds: [make]", "build"),
            (
                "pom.xml",
                "<project><properties><v>6.1</v></properties><dependency><artifactId>a</artifactId><version>${v}</version></dependency></project>",
                "a=6.1",
            ),
            (
                "a.csproj",
                r#"<Project><TargetFramework>net8.0</TargetFramework><PackageReference Include="A" Version="1"/></Project>"#,
                "net=8.0 A=1",
            ),
            ("Makefile", ".PHONY: a\nX := 1\na b: c\n\techo d: e\n", "a b"),
            (
                "justfile",
                "set shell := ['x']\nalias t := test\n@test name='a:b': lint\n  x: y",
                "t test",
            ),
            (
                "go.mod",
                "module m\ngo 1.24\nrequire (\n a.io/b/v2 v2.1.0\n a.io/c v1.0.0 // indirect\n)",
                "go=1.24 a.io/b=v2.1.0",
            ),
            (
                "Gemfile",
                "ruby '3.3.0'\ngem \"rails\", \"~> 8.0\"\n# gem 'a'\ngem 'pg', require: 'x'",
                "ruby=3.3.0 rails=~> 8.0 pg=",
            ),
            (
                "build.gradle.kts",
                "implementation(\"a.b:c:1.2\")\nid(\"x.y\") version \"3\"",
                "c=1.2 x.y=3",
            ),
            ("requirements-dev.txt", "-r a.txt\nruff==0.5 # lint\n", "ruff===0.5"),
            (
                "Pipfile",
                "[packages]\na = '>=2'\n[dev-packages]\nb = { version = '*' }\n[requires]\npython_version = '3.12'",
                "a=>=2 b=* python=3.12",
            ),
            (
                "mise.toml",
                "[tools]\n'npm:a' = { version = '3' }\npython = ['3.12', '3.11']",
                "a=3 python=3.12 python=3.11",
            ),
            (".tool-versions", "# Tools\ngolang 1.24.1 1.23 # CI\n", "go=1.24.1 go=1.23"),
            ("rust-toolchain.toml", "[toolchain]\nchannel = '1.85'", "rust=1.85"),
            (
                "Package.swift",
                "// swift-tools-version: 5.9\n// .package(url: \"a/b\")\n.package(\n  url: \"https://a.io/b/C.git\",\n  .upToNextMajor(from: \"2.1.0\")),\n.package(name: \"D\", path: \"../D\"),\n.target(name: \"1\")",
                "swift=>=5.9 C=2.1.0 D=",
            ),
            (
                "mix.exs",
                "elixir: \"~> 1.17\",\n[{:a, \"~> 1.7\", only: :dev}, {:b, github: \"c/b\"}]\n# {:c, \"1\"}\n{:ok, \"done\"}",
                "elixir=~> 1.17 a=~> 1.7 b=",
            ),
        ] {
            assert_eq!(declared(path, text), expected, "{path}");
        }
    }

    #[test]
    fn a_makefile_with_rules_or_includes_may_have_any_target() {
        let lists_all = |text| Manifest::parse("Makefile", text).unwrap().lists_all_of.is_some();
        assert_eq!(
            ["a:", "include b.mk\na:", "test-%:", "$(ALL):"].map(lists_all),
            [true, false, false, false]
        );
    }
}
