//! The manifests that are programs or plain lists, of which each declaration is one line.

use super::{Manifest, Runner};

/// The lines that begin in the first column.
fn unindented(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| !line.starts_with([' ', '\t', '#']))
}

fn strings(line: &str) -> impl Iterator<Item = &str> {
    line.split(['"', '\'']).skip(1).step_by(2)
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
            let version =
                strings.next().filter(|version| version.contains(|c: char| c.is_ascii_digit()));
            manifest.package(first, version.unwrap_or_default());
        }
    }
    Some(())
}

pub(super) fn gradle(text: &str, manifest: &mut Manifest) -> Option<()> {
    for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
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

pub(super) fn requirements(text: &str, manifest: &mut Manifest) -> Option<()> {
    text.lines().for_each(|line| manifest.requirement(line));
    Some(())
}
