//! JSON, TOML and YAML as one kind of tree.

use saphyr_parser::{Event, Parser};
use serde_json::Value;

use crate::base::limits;

pub(super) fn json(text: &str) -> Option<Value> {
    jsonc_parser::parse_to_serde_value(text, &Default::default()).ok()
}

pub(super) fn toml(text: &str) -> Option<Value> {
    toml::from_str(text).ok()
}

/// Every scalar is a string, and an alias is null.
pub(super) fn yaml(text: &str) -> Option<Value> {
    let mut open: Vec<Vec<Value>> = vec![Vec::new()];
    for event in Parser::new_from_str(text) {
        let value = match event.ok()?.0 {
            Event::MappingStart(..) | Event::SequenceStart(..) => {
                (open.len() < limits::NESTING).then(|| open.push(Vec::new()))?;
                continue;
            }
            Event::MappingEnd => {
                let mut members = open.pop()?.into_iter();
                let pair = || {
                    Some((members.next()?.as_str().unwrap_or_default().to_owned(), members.next()?))
                };
                Value::Object(std::iter::from_fn(pair).collect())
            }
            Event::SequenceEnd => open.pop()?.into(),
            Event::Scalar(scalar, ..) => scalar.into(),
            Event::Alias(_) => Value::Null,
            _ => continue,
        };
        open.last_mut()?.push(value);
    }
    open.pop()?.into_iter().next()
}

/// The keys and values of the table at a pointer such as `/tool/poetry`.
pub(super) fn members<'v>(
    tree: &'v Value,
    pointer: &str,
) -> impl Iterator<Item = (&'v String, &'v Value)> + use<'v> {
    tree.pointer(pointer).and_then(Value::as_object).into_iter().flatten()
}
