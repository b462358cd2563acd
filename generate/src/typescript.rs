//! The methods and types that the Node and WASM packages share.

use crate::{
    NOTICE,
    api::{Api, Field, Method, Shape, Type, pascal_case, quoted},
};

pub fn answers(api: &Api) -> String {
    let mut text = format!("// {NOTICE}\n\nimport type * as values from \"./values.js\";\n");
    for definition in &api.definitions {
        let name = &definition.name;
        text += &format!("\n{}", comment("", &definition.doc));
        text += &match &definition.shape {
            Shape::Alias(of) => format!("export type {name} = {};\n", answered(of)),
            Shape::Record(fields) => {
                let line = |field: &Field| member(field, &field.name, answered(&field.of));
                format!(
                    "export interface {name} {{\n{}}}\n",
                    fields.iter().map(line).collect::<String>()
                )
            }
        };
    }
    text
}

pub fn operations(api: &Api) -> String {
    let options: String = api.methods.iter().map(options).collect();
    let [frozen, methods, native] = api.methods_as(method);
    format!(
        r#"// {NOTICE}

import type * as answers from "./answers.js";
import {{ Caller }} from "./caller.js";
import type * as values from "./values.js";
{options}
/** The operations that a snapshot answers too. */
export abstract class SnapshotOperations extends Caller {{{frozen}}}

/** A method for each operation. `Written` is what a package adds to the answer of a write. */
export abstract class Operations<Written = unknown> extends SnapshotOperations {{{methods}}}

/** With the operations that the WASM package leaves out. */
export abstract class NativeOperations<Written = unknown> extends Operations<Written> {{{native}}}
"#
    )
}

/// The parameters that must be given without a name, those that may be, and all that may be named.
fn split(method: &Method) -> (&[Field], &[Field], &[Field]) {
    let positional = &method.parameters[..method.positional];
    let (required, optional) =
        positional.split_at(positional.partition_point(|field| field.required));
    (required, optional, &method.parameters[required.len()..])
}

fn options(method: &Method) -> String {
    let (.., named) = split(method);
    let line = |field: &Field| {
        let or_absent = if field.required { "" } else { " | null | undefined" };
        member(field, &camel_case(&field.name), asked(field.of.without_null()) + or_absent)
    };
    let name = pascal_case(method.name);
    match named {
        [] => format!("\nexport type {name}Options = {{ [none: string]: never }};\n"),
        _ => format!(
            "\nexport interface {name}Options {{\n{}}}\n",
            named.iter().map(line).collect::<String>()
        ),
    }
}

fn method(method: &Method) -> String {
    let (required, optional, named) = split(method);
    let name = camel_case(method.name);
    let written = if method.writes { " & Written" } else { "" };
    let answer = format!("Promise<answers.{}{written}>", answered(&method.answer));
    let mark = if named.iter().any(|field| field.required) { "" } else { "?" };
    let mut text = String::from("\n");
    for count in required.len()..=method.positional {
        let parameters: String = (method.parameters[..count].iter())
            .map(|field| {
                let or_absent = if field.required { "" } else { " | undefined" };
                format!(
                    "{}: {}{or_absent}, ",
                    camel_case(&field.name),
                    asked(field.of.without_null())
                )
            })
            .collect();
        text += &comment("  ", &method.doc);
        text += &format!(
            "  {name}({parameters}options{mark}: {}Options): {answer};\n",
            pascal_case(method.name)
        );
    }
    let names = |fields: &[Field]| quoted(fields.iter().map(|field| &field.name), ", ");
    text + &format!(
        "  {name}(...given: unknown[]): Promise<unknown> {{
    return this.call({{ name: {:?}, writes: {}, required: [{}], optional: [{}] }}, given);
  }}\n",
        method.name,
        method.writes,
        names(required),
        names(optional)
    )
}

fn member(field: &Field, name: &str, of: String) -> String {
    format!(
        "{}  {name}{}: {of};\n",
        comment("  ", &field.doc),
        if field.required { "" } else { "?" }
    )
}

fn comment(indent: &str, doc: &str) -> String {
    if doc.is_empty() {
        String::new()
    } else {
        format!("{indent}/** {} */\n", doc.replace("*/", "*\\/"))
    }
}

fn camel_case(name: &str) -> String {
    name[..1].to_owned() + &pascal_case(name)[1..]
}

fn asked(of: &Type) -> String {
    match of {
        Type::When | Type::Instant | Type::Day => "values.When".into(),
        Type::List(item) => format!("ReadonlyArray<{}>", asked(item)),
        Type::Map(value) => format!("{{ readonly [key: string]: {} }}", asked(value)),
        other => answered(other),
    }
}

fn answered(of: &Type) -> String {
    match of {
        Type::Text | Type::When => "string".into(),
        Type::Integer | Type::Float => "number".into(),
        Type::Judge => "((prompt: string) => string | Promise<string>)".into(),
        Type::Boolean => "boolean".into(),
        Type::Instant => "values.Instant".into(),
        Type::Day => "values.Day".into(),
        Type::Json => "values.Json".into(),
        Type::Choice(words) => quoted(words, " | "),
        Type::Named(name) => name.clone(),
        Type::List(item) => format!("Array<{}>", answered(item)),
        Type::Map(value) => format!("{{ [key: string]: {} }}", answered(value)),
        Type::Nullable(inner) => format!("{} | null", answered(inner)),
    }
}
