//! Getting a call's arguments past the protocol library, which would round their numbers.

use std::{collections::BTreeMap, path::PathBuf};

use rmcp::model::JsonObject;
use serde::Deserialize;
use serde_json::{json, value::RawValue};
use tokio::io::{self, AsyncBufReadExt, AsyncRead, AsyncWriteExt, BufReader};

use super::CHECKOUT_FIELD;

/// Holds the source text of the arguments.
const SOURCE: &str = "json";

#[derive(Deserialize)]
struct Message<'m> {
    #[serde(borrow)]
    params: Call<'m>,
}

#[derive(Deserialize)]
struct Call<'m> {
    #[serde(borrow)]
    arguments: &'m RawValue,
}

fn with_arguments_wrapped(line: &[u8]) -> Option<Vec<u8>> {
    let source = serde_json::from_slice::<Message>(line).ok()?.params.arguments.get();
    let start = source.as_ptr().addr() - line.as_ptr().addr();
    let wrapped = source.starts_with('{').then(|| json!({ SOURCE: source }).to_string())?;
    Some([&line[..start], wrapped.as_bytes(), &line[start + source.len()..]].concat())
}

/// The source text of arguments that `input` has wrapped, and the checkout that a hook has added to them.
pub fn source_of(arguments: Option<JsonObject>) -> (String, Option<PathBuf>) {
    let source =
        arguments.as_ref().and_then(|wrapped| wrapped.get(SOURCE)?.as_str()).unwrap_or("{}");
    let mut members: BTreeMap<String, &RawValue> = serde_json::from_str(source).unwrap_or_default();
    let checkout =
        members.remove(CHECKOUT_FIELD).and_then(|folder| serde_json::from_str(folder.get()).ok());
    (entry_core::to_json(&members).unwrap_or_default(), checkout)
}

/// Standard input, with the arguments of each call wrapped.
pub fn input() -> impl AsyncRead {
    let (mut sink, input) = io::duplex(64 << 10);
    tokio::spawn(async move {
        let mut lines = BufReader::new(io::stdin()).split(b'\n');
        while let Some(line) = lines.next_segment().await? {
            sink.write_all(&with_arguments_wrapped(&line).unwrap_or(line)).await?;
            sink.write_all(b"\n").await?;
        }
        io::Result::Ok(())
    });
    input
}
