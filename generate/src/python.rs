//! The typed modules of the Python package.

use crate::{
    NOTICE,
    api::{Api, Field, Method, Shape, Type, pascal_case, quoted},
};

const KEYWORDS: [&str; 10] =
    ["as", "class", "for", "from", "global", "if", "import", "in", "is", "with"];

/// How the names of the text parameters end that also take a `Path`.
const PATHS: [&str; 8] =
    ["path", "paths", "file", "files", "dir", "source", "supersedes", "receipt"];

pub fn answers(api: &Api) -> String {
    let names = quoted(api.definitions.iter().map(|definition| &definition.name), ",\n    ");
    let mut text = format!(
        r#"# {NOTICE}
"""The answers that operations give, with the field names of the command's JSON."""

import datetime as dt
import typing

from ._record import Record

__all__ = [
    {names},
]
"#
    );
    for definition in &api.definitions {
        let name = &definition.name;
        match &definition.shape {
            Shape::Alias(of) => {
                text += &format!("\n\n{name}: typing.TypeAlias = {}\n", answered(of));
                text += &docstring("", &definition.doc);
            }
            Shape::Record(fields) => {
                text += &format!("\n\nclass {name}(Record):\n");
                text += &docstring("    ", &definition.doc);
                let names: Vec<String> = fields.iter().map(name_of).collect();
                text += &format!("    __slots__ = ({},)\n", quoted(&names, ", "));
                for field in fields {
                    let is_optional =
                        !field.required && !matches!(field.of, Type::Nullable(_) | Type::Json);
                    let or_none = if is_optional { " | None" } else { "" };
                    text += &format!("    {}: {}{or_none}\n", name_of(field), answered(&field.of));
                    text += &docstring("    ", &field.doc);
                }
            }
        }
    }
    text
}

pub fn errors(api: &Api) -> String {
    let class = |code: &String| format!("{}Error", pascal_case(code));
    let classes: Vec<_> = api.error_codes().iter().map(class).collect();
    let mut text = format!(
        r#"# {NOTICE}
"""One exception for each error code."""

from ._error import EntryError

__all__ = [
    {},
]
"#,
        quoted(&classes, ",\n    ")
    );
    for (code, class) in api.error_codes().iter().zip(classes) {
        text += &format!("\n\nclass {class}(EntryError):\n    code = {code:?}\n");
    }
    text
}

pub fn operations(api: &Api) -> String {
    let [frozen, methods, native] = api.methods_as(method);
    format!(
        r#"# {NOTICE}
"""A method for each operation. `None` leaves a parameter to its default in the core."""

import typing
from collections import abc

from . import answers
from ._caller import Caller, Json, PathText, When


class SnapshotOperations(Caller):{frozen}

class Operations(SnapshotOperations):{methods}{native}"#
    )
}

fn method(method: &Method) -> String {
    let answer = format!("answers.{}", answered(&method.answer));
    let mut text = format!("\n    def {}(\n        self,\n", method.name);
    let mut doc = method.doc.clone() + "\n";
    for (place, field) in method.parameters.iter().enumerate() {
        if place == method.positional {
            text += "        *,\n";
        }
        let is_path = PATHS.iter().any(|ending| field.name.ends_with(ending));
        let of = asked(field.of.without_null(), is_path);
        let default = if field.required { "" } else { " | None = None" };
        text += &format!("        {}: {of}{default},\n", name_of(field));
        if !field.doc.is_empty() {
            doc += &format!("\n        :param {}: {}", name_of(field), field.doc);
        }
    }
    text += &format!("    ) -> {answer}:\n{}", docstring("        ", &(doc + "\n        ")));
    let given = |required| {
        let fields = method.parameters.iter().filter(|field| field.required == required);
        let pair = |field: &Field| format!("{:?}: {}", field.name, name_of(field));
        fields.map(pair).collect::<Vec<_>>().join(", ")
    };
    text + &format!(
        "        return self._call(
            {answer},
            {:?},
            {{{}}},
            {{{}}},
        )\n",
        method.name,
        given(true),
        given(false)
    )
}

fn name_of(field: &Field) -> String {
    field.name.clone() + if KEYWORDS.contains(&field.name.as_str()) { "_" } else { "" }
}

fn docstring(indent: &str, doc: &str) -> String {
    if doc.is_empty() {
        return String::new();
    }
    let doc = doc.replace('\\', "\\\\");
    let space = if doc.ends_with('"') { " " } else { "" };
    format!("{indent}\"\"\"{doc}{space}\"\"\"\n")
}

fn asked(of: &Type, is_path: bool) -> String {
    match of {
        Type::Text if is_path => "PathText".into(),
        Type::Json => "Json".into(),
        Type::When | Type::Instant | Type::Day => "When".into(),
        Type::List(item) => format!("abc.Sequence[{}]", asked(item, is_path)),
        Type::Map(value) => format!("abc.Mapping[str, {}]", asked(value, is_path)),
        other => answered(other),
    }
}

fn answered(of: &Type) -> String {
    match of {
        Type::Text | Type::When => "str".into(),
        Type::Judge => "abc.Callable[[str], str]".into(),
        Type::Integer => "int".into(),
        Type::Float => "float".into(),
        Type::Boolean => "bool".into(),
        Type::Instant => "dt.datetime".into(),
        Type::Day => "dt.date".into(),
        Type::Json => "typing.Any".into(),
        Type::Choice(words) => format!("typing.Literal[{}]", quoted(words, ", ")),
        Type::Named(name) => name.clone(),
        Type::List(item) => format!("list[{}]", answered(item)),
        Type::Map(value) => format!("dict[str, {}]", answered(value)),
        Type::Nullable(inner) => format!("{} | None", answered(inner)),
    }
}
