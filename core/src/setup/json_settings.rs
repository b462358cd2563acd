//! A client's JSON files, edited so that the rest of each keeps its formatting.

use jsonc_parser::{
    ParseOptions,
    cst::{CstInputValue, CstNode, CstObject, CstRootNode},
};
use serde::de::IgnoredAny;
use serde_json::Value;

use super::SERVER;
use crate::base::{Error, Result, without_bom};

/// `change` says whether it has changed anything.
fn edit(text: &str, change: impl FnOnce(&CstObject) -> Result<bool>) -> Result<String> {
    let (bom, body) = text.split_at(text.len() - without_bom(text.as_bytes()).len());
    let body = if body.trim().is_empty() { "{}\n" } else { body };
    let invalid = |cause: &dyn std::error::Error| {
        Error::invalid_input(format!("it is not valid JSON: {cause}"))
    };
    // The editor would take comments and stray commas, which the agent refuses.
    serde_json::from_str::<IgnoredAny>(body).map_err(|cause| invalid(&cause))?;
    let document =
        CstRootNode::parse(body, &ParseOptions::default()).map_err(|cause| invalid(&cause))?;
    let root =
        document.object_value().ok_or_else(|| Error::invalid_input("it is not a JSON object"))?;
    Ok(match change(&root)? {
        false => text.to_owned(),
        true if root
            .properties()
            .iter()
            .all(|member| member.decoded_name().as_deref() == Some("version")) =>
        {
            String::new()
        }
        true => format!("{bom}{document}"),
    })
}

fn wrong_type(name: &str, wanted: &str) -> Error {
    Error::invalid_input(format!("its `{name}` is not {wanted}"))
}

/// Removes a member or an item, and with it whatever holds nothing else.
fn remove(node: CstNode) {
    let is_needed = |other: &CstNode| {
        other
            .as_object_prop()
            .is_none_or(|member| member.decoded_name().as_deref() != Some("matcher"))
    };
    let holds_others = |parent: &CstNode| {
        parent.as_object_prop().is_none()
            && parent
                .children_exclude_trivia_and_tokens()
                .iter()
                .filter(|child| is_needed(child))
                .count()
                > 1
    };
    match node.parent().map(CstNode::from) {
        Some(parent)
            if !holds_others(&parent) && parent.parent().is_some_and(|above| !above.is_root()) =>
        {
            remove(parent)
        }
        _ => node.remove(),
    }
}

/// A template's value, with the program in each command.
fn input(value: &Value, is_command: bool, program: &str) -> CstInputValue {
    match value {
        Value::String(text) => CstInputValue::String(match text.strip_prefix("entry hook ") {
            Some(rest) => format!("{} hook {rest}", shell_words::quote(program)),
            None if is_command && text == "entry" => program.to_owned(),
            None => text.clone(),
        }),
        Value::Array(items) => CstInputValue::Array(
            items.iter().map(|item| input(item, is_command, program)).collect(),
        ),
        Value::Object(members) => {
            let member = |(name, value): (&String, _)| {
                (name.clone(), input(value, name == "command", program))
            };
            CstInputValue::Object(members.iter().map(member).collect())
        }
        Value::Bool(flag) => CstInputValue::Bool(*flag),
        other => CstInputValue::Number(other.to_string()),
    }
}

fn text_of(node: &CstNode) -> Option<String> {
    node.as_string_lit()?.decoded_value().ok()
}

/// The arguments of a hook that does nothing but run `entry brief` or `entry hook`, by whatever path or launcher.
fn own_arguments(hook: &CstNode) -> Option<Vec<String>> {
    let hook = hook.as_object()?;
    let command = text_of(&hook.get("command").or(hook.get("bash"))?.value()?)?;
    let is_entry =
        |word: &str| matches!(word.rsplit(['/', '\\']).next(), Some("entry" | "entry.exe"));
    let words: Vec<&str> =
        command.split_whitespace().map(|word| word.trim_matches(['"', '\''])).collect();
    // A program of another name is known by how it is called.
    let is_own = |at: &usize| match words[*at..] {
        ["hook", _, "start" | "subagent" | "tool" | "stop"] => true,
        ["brief", ..] => is_entry(words[at - 1]),
        _ => false,
    };
    let start = (1..words.len()).find(is_own).filter(|_| !command.contains(['&', ';', '|']))?;
    Some(words[start..].iter().map(|word| (*word).to_owned()).collect())
}

/// The items of a list, or of the groups in it, that stand for a template's item.
fn matching(items: Vec<CstNode>, wanted: &Value) -> Vec<CstNode> {
    let ungrouped = |item: CstNode| {
        let group = item.as_object().and_then(|group| group.array_value("hooks"));
        group.map_or_else(|| vec![item], |hooks| hooks.elements())
    };
    let stands_for_it = |item: &CstNode| match wanted.as_str() {
        Some(text) => text_of(item).as_deref() == Some(text),
        None => own_arguments(item).is_some(),
    };
    items.into_iter().flat_map(ungrouped).filter(stands_for_it).collect()
}

/// Adds what an object lacks of a template, and says whether there was any.
fn add(object: &CstObject, template: &Value, program: &str) -> Result<bool> {
    let mut has_changed = false;
    for (name, wanted) in template.as_object().into_iter().flatten() {
        match wanted {
            _ if object.get(name).is_none() => {
                object.append(name, input(wanted, false, program));
                has_changed = true;
            }
            Value::Object(_) if name != SERVER => {
                let inner =
                    object.object_value(name).ok_or_else(|| wrong_type(name, "an object"))?;
                has_changed |= add(&inner, wanted, program)?;
            }
            Value::Array(items) => {
                let list = object.array_value(name).ok_or_else(|| wrong_type(name, "an array"))?;
                for item in items {
                    // A plain `entry brief` gives way. One that someone has given options stays.
                    let is_plain = |hook: &CstNode| {
                        own_arguments(hook).is_some_and(|words| words == ["brief"])
                    };
                    let present = matching(list.elements(), item);
                    if present.iter().all(is_plain) {
                        list.append(input(item, false, program));
                        present.into_iter().for_each(remove);
                        has_changed = true;
                    }
                }
            }
            _ => {}
        }
    }
    Ok(has_changed)
}

/// The members and items of an object that a template stands for.
fn own_parts(object: &CstObject, template: &Value) -> Vec<CstNode> {
    let parts = |(name, wanted): (&String, &Value)| {
        Some(match wanted {
            Value::Object(_) if name == SERVER => vec![object.get(name)?.into()],
            Value::Object(_) => own_parts(&object.object_value(name)?, wanted),
            Value::Array(items) => {
                let list = object.array_value(name)?;
                items.iter().flat_map(|item| matching(list.elements(), item)).collect()
            }
            _ => Vec::new(),
        })
    };
    template.as_object().into_iter().flatten().filter_map(parts).flatten().collect()
}

pub(crate) fn merged(text: &str, templates: &[&str], program: Option<&str>) -> Result<String> {
    edit(text, |root| {
        let mut has_changed = false;
        for template in templates {
            let template: Value = serde_json::from_str(template).expect("the templates are JSON");
            has_changed |= match program {
                Some(program) => add(root, &template, program)?,
                None => own_parts(root, &template).into_iter().map(remove).count() > 0,
            };
        }
        Ok(has_changed)
    })
}
