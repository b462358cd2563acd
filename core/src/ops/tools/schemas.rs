//! The tools' schemas, made from those of the requests. They are written into `generated.rs`, so that
//! the WASM package needs no code to make them.

use std::sync::LazyLock;

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::definitions::{ACTION, Definition, TOOLS};

static REQUESTS: LazyLock<Vec<(&str, Value)>> = LazyLock::new(|| {
    let settings =
        SchemaSettings::draft2020_12().with(|settings| settings.inline_subschemas = true);
    super::super::request_schemas(&mut settings.into_generator())
});

fn field_schema(operation: &str, field: &str) -> Option<&'static Value> {
    REQUESTS.iter().find(|(name, _)| *name == operation)?.1["properties"].get(field)
}

/// In few bytes: optional fields are simply not required.
fn schema(tool: &Definition, field: &str, is_strict: bool) -> Value {
    let mut schema =
        match tool.operations.iter().find_map(|operation| field_schema(operation, field)) {
            Some(full) => {
                let own = full["type"].as_array().map_or(&full["type"], |types| &types[0]);
                let said =
                    full["description"].as_str().map(|text| text.replace("; 0 for all", "").into());
                let parts = [
                    ("type", Some(own.clone())),
                    ("items", full.get("items").cloned()),
                    ("description", said),
                ];
                parts
                    .into_iter()
                    .filter_map(|(name, part)| Some((name, part.filter(|part| !part.is_null())?)))
                    .collect()
            }
            None if field == ACTION => json!({"type": "string", "enum": tool.operations}),
            None => json!({"type": "boolean"}),
        };
    if is_strict && !tool.required.contains(&field) {
        schema["type"] = match &schema["type"] {
            Value::Null => json!(["string", "number", "boolean", "null"]),
            own => json!([own, "null"]),
        };
    }
    schema
}

fn parameters(tool: &Definition, is_strict: bool) -> Value {
    let properties: Map<_, _> = tool
        .fields
        .iter()
        .map(|field| ((*field).to_owned(), schema(tool, field, is_strict)))
        .collect();
    let mut parameters =
        json!({"type": "object", "properties": properties, "required": tool.required});
    if is_strict {
        (parameters["required"], parameters["additionalProperties"]) =
            (tool.fields.into(), false.into());
    }
    parameters
}

/// The source of `generated.rs`.
pub fn tool_tables() -> String {
    let mut text = "/// For each tool, its plain and its strict schema.\npub const PARAMETERS: &[[&str; 2]] = &[\n".to_owned();
    for tool in &TOOLS {
        let [plain, strict] = [false, true].map(|is_strict| parameters(tool, is_strict));
        text += &format!("    [\n        r#\"{plain}\"#,\n        r#\"{strict}\"#,\n    ],\n");
    }
    text += "];\n\n/// The fields of each operation.\npub const FIELDS: &[(&str, &str)] = &[\n";
    for (name, request) in
        REQUESTS.iter().filter(|(name, _)| TOOLS.iter().any(|tool| tool.operations.contains(name)))
    {
        let fields = request["properties"].as_object().into_iter().flat_map(Map::keys);
        text += &format!(
            "    ({name:?}, {:?}),\n",
            Vec::from_iter(fields.map(String::as_str)).join(" ")
        );
    }
    text + "];\n"
}
