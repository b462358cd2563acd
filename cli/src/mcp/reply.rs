//! Answering a tool call, within a size that a model's context can take.

use entry_core::{
    Code, Error, Result,
    ops::{self, BriefRequest},
    text::{printable, shorten},
};
use entry_store::Store;
use rmcp::model::JsonObject;
use serde_json::Value;

use super::tools::{ACTION, Definition};

/// In bytes. Clients warn at about 10,000 tokens.
const LONGEST_REPLY: usize = 24_000;
const DEFAULT_LIMIT: u64 = 20;
/// So many items with their excerpts fit in a reply.
const REVIEW_LIMIT: u64 = 6;
const HIGHEST_LIMIT: u64 = 200;

pub fn to_call(store: &Store, tool: &Definition, mut arguments: JsonObject) -> Result<String> {
    // Some models fill every field, with null for those that they do not mean.
    arguments.retain(|name, value| !value.is_null() || name == "value");
    if let Some(unknown) = arguments.keys().find(|name| !tool.fields.contains(&name.as_str())) {
        return Err(Error::new(Code::Usage, format!("`{}` has no field `{unknown}`", tool.name))
            .hint(format!("Its fields are: {}.", tool.fields.join(", "))));
    }
    if tool.fields.contains(&"limit") && arguments.get("limit").is_none_or(Value::is_u64) {
        let asked = arguments.get("limit").and_then(Value::as_u64).unwrap_or(
            if ["review", "audit"].contains(&tool.name) { REVIEW_LIMIT } else { DEFAULT_LIMIT },
        );
        arguments.insert(
            "limit".into(),
            if asked == 0 { HIGHEST_LIMIT } else { asked.min(HIGHEST_LIMIT) }.into(),
        );
    }
    let operation = (tool.route)(&mut arguments);
    if operation.is_empty() {
        return Err(Error::new(
            Code::Usage,
            format!("`{ACTION}` must be one of: {}", tool.operations.join(", ")),
        ));
    }
    let request = entry_core::to_json(&arguments)?;
    if operation == "brief" {
        return Ok(ops::run(store, &ops::parse::<BriefRequest>(&request)?)?.text);
    }
    Ok(bounded(
        printable(&ops::call_as(ops::Caller::Agent, store, operation, &request)?).into_owned(),
    ))
}

pub fn to_error(error: &Error) -> String {
    bounded(error.to_json_answer())
}

/// The JSON itself if it is short enough. Else with its lists and texts cut, and a word on that.
fn bounded(json: String) -> String {
    if json.len() <= LONGEST_REPLY {
        return json;
    }
    let mut answer: Value =
        serde_json::from_str(&json).unwrap_or_else(|_| JsonObject::new().into());
    answer["shortened"] = "Cut to fit. Narrow the request, or read the file at `path`.".into();
    let mut most = LONGEST_REPLY;
    loop {
        most = most * 3 / 4;
        let (text_length, list_length) = (most.max(80), (most / 100).max(1));
        let dropped: usize = answer
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(name, _)| *name != "warnings")
            .filter_map(|(_, list)| Some(list.as_array()?.len().saturating_sub(list_length)))
            .sum();
        if let Some(omitted) = answer.get("omitted").and_then(Value::as_u64) {
            answer["omitted"] = (omitted + dropped as u64).into();
        }
        cut(&mut answer, text_length, list_length);
        let text = answer.to_string();
        if text.len() <= LONGEST_REPLY || most == 0 {
            return text;
        }
    }
}

fn cut(value: &mut Value, text_length: usize, list_length: usize) {
    match value {
        Value::String(text) => *text = shorten(text, text_length).into_owned(),
        Value::Array(items) => {
            items.truncate(list_length);
            items.iter_mut().for_each(|item| cut(item, text_length, list_length));
        }
        Value::Object(fields) => {
            for (name, field) in fields {
                // A fact's value can be an object of any size, which is cut as its text.
                if name == "value" && !field.is_string() && field.to_string().len() > text_length {
                    *field = field.to_string().into();
                }
                cut(field, text_length, list_length);
            }
        }
        _ => {}
    }
}
