//! The manifests that are programs or plain lists, of which each declaration is one line.

use super::{Manifest, Runner};

/// The lines that begin in the first column.
fn unindented(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with([' ', '\t', '#']))
}

fn strings(line: &str) -> impl Iterator<Item = &str> {
    line.split(['"', '\'']).skip(1).step_by(2)
}

fn uncommented<'t>(text: &'t str, mark: &str) -> impl Iterator<Item = &'t str> {
    text.lines().map(str::trim).filter(move |line| !line.starts_with(mark))
}

fn has_digit(text: &&str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
}

pub(super) fn make(text: &str, manifest: &mut Manifest) -> Option<()> {
    let mut is_whole = true;
    for line in unindented(text) {
        is_whole &= !line.trim_start_matches(['-', 's']).starts_with("include ")
            && !line.contains("$(eval");
        let rule = line.split_once(':').filter(|(targets, rest)| {
            !targets.contains('=') && !rest.trim_start_matches(':').starts_with('=')
        });
        for target in rule.into_iter().flat_map(|(targets, _)| targets.split_whitespace()) {
            if target.contains(['%', '$']) || target == ".DEFAULT" {
                is_whole &= target.contains(['/', '.']) && target != ".DEFAULT";
            } else if !target.starts_with('.') {
                manifest.scripts.push((Runner::Make, target.to_owned()));
            }
        }
    }
    manifest.lists_all_of = is_whole.then_some(Runner::Make);
    Some(())
}

pub(super) fn just(text: &str, manifest: &mut Manifest) -> Option<()> {
    manifest.lists_all_of = Some(Runner::Just);
    for line in unindented(text) {
        let mut words = line.trim_start_matches('@').split([' ', ':']);
        let name = match words.next()?.trim_end_matches('?') {
            "import" | "mod" => manifest.lists_all_of.take().and(None),
            "alias" => words.next(),
            name => Some(name).filter(|_| line.contains(':') && !line.contains(":=")),
        };
        manifest.scripts.extend(name.map(|name| (Runner::Just, name.to_owned())));
    }
    Some(())
}

pub(super) fn go(text: &str, manifest: &mut Manifest) -> Option<()> {
    for line in text.lines().filter(|line| !line.contains("// indirect")) {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["go", version] => manifest.language("go", version)?,
            ["require", module, version, ..] | [module, version, ..]
                if module.contains('/') && version.starts_with('v') =>
            {
                let major = version.split('.').next()?;
                manifest.package(module.trim_end_matches(&format!("/{major}")), version);
            }
            _ => {}
        }
    }
    Some(())
}

pub(super) fn ruby(text: &str, manifest: &mut Manifest) -> Option<()> {
    for line in text.lines().map(str::trim) {
        let (call, mut strings) = (line.split([' ', '(']).next()?, strings(line));
        let Some(first) = strings.next() else { continue };
        if call == "ruby" || call.ends_with("required_ruby_version") {
            manifest.language("ruby", first);
        } else if call == "gem" || call.ends_with("_dependency") {
            manifest.package(first, strings.next().filter(has_digit).unwrap_or_default());
        }
    }
    Some(())
}

pub(super) fn gradle(text: &str, manifest: &mut Manifest) -> Option<()> {
    for line in uncommented(text, "//") {
        let strings: Vec<&str> = strings(line).collect();
        match (
            strings.first().map(|first| first.split(':').collect::<Vec<_>>()).as_deref(),
            strings.get(1),
        ) {
            (Some([plugin]), Some(version)) if line.contains(" version ") => {
                manifest.package(plugin, version)
            }
            (Some([group, name, version @ ..]), _) if group.contains('.') => {
                manifest.package(name, version.first().unwrap_or(&""));
            }
            _ => {}
        }
    }
    Some(())
}

pub(super) fn swift(text: &str, manifest: &mut Manifest) -> Option<()> {
    if let Some(version) = text.lines().find_map(|line| line.split("swift-tools-version:").nth(1)) {
        manifest.language("swift", &format!(">={}", version.trim()));
    }
    for call in uncommented(text, "//").collect::<String>().split(".package(").skip(1) {
        let mut strings = strings(call.split(')').next()?).skip_while(|text| !text.contains('/'));
        let Some(source) = strings.next() else { continue };
        let name = source.trim_end_matches('/').trim_end_matches(".git").rsplit('/').next()?;
        manifest
            .package(name, strings.next().filter(|text| text.contains('.')).unwrap_or_default());
    }
    Some(())
}

pub(super) fn mix(text: &str, manifest: &mut Manifest) -> Option<()> {
    let code: String = uncommented(text, "#").collect();
    if let Some(version) = code.split("elixir:").nth(1).and_then(|rest| strings(rest).next()) {
        manifest.language("elixir", version);
    }
    for (name, rest) in code.split("{:").skip(1).filter_map(|tuple| tuple.split_once(',')) {
        let rest = rest.trim_start();
        if rest.starts_with('"') {
            strings(rest)
                .take(1)
                .filter(has_digit)
                .for_each(|wanted| manifest.package(name, wanted));
        } else if ["git", "path:", "in_umbrella:"].iter().any(|source| rest.starts_with(source)) {
            manifest.package(name, "");
        }
    }
    Some(())
}

pub(super) fn tool_versions(text: &str, manifest: &mut Manifest) -> Option<()> {
    for line in text.lines() {
        let mut words = line.split('#').next()?.split_whitespace();
        let Some(tool) = words.next() else { continue };
        words.try_for_each(|version| manifest.pin(tool, version))?;
    }
    Some(())
}

pub(super) fn requirements(text: &str, manifest: &mut Manifest) -> Option<()> {
    text.lines().for_each(|line| manifest.requirement(line));
    Some(())
}
