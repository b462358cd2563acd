//! Getting a fact's value past the protocol library, which would round its numbers.

use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};
use tokio::io::{self, AsyncBufReadExt, AsyncRead, AsyncWriteExt, BufReader};

/// Holds the source text of a value that is not itself text.
const SOURCE: &str = "json";

#[derive(Deserialize)]
struct Message<'m> {
    #[serde(borrow)]
    params: Call<'m>,
}

#[derive(Deserialize)]
struct Call<'m> {
    #[serde(borrow)]
    arguments: Arguments<'m>,
}

#[derive(Deserialize)]
struct Arguments<'m> {
    #[serde(borrow)]
    value: &'m RawValue,
}

fn with_value_wrapped(line: &[u8]) -> Option<Vec<u8>> {
    let value = serde_json::from_slice::<Message>(line).ok()?.params.arguments.value.get();
    let start = value.as_ptr().addr() - line.as_ptr().addr();
    let wrapped = (!value.starts_with('"')).then(|| json!({ SOURCE: value }).to_string())?;
    Some([&line[..start], wrapped.as_bytes(), &line[start + value.len()..]].concat())
}

/// The source text of a value that `input` has wrapped.
pub fn source_of(value: &Value) -> Option<Value> {
    value.get(SOURCE).cloned()
}

/// Standard input, with the `value` of each call wrapped unless it is text.
pub fn input() -> impl AsyncRead {
    let (mut sink, input) = io::duplex(64 << 10);
    tokio::spawn(async move {
        let mut lines = BufReader::new(io::stdin()).split(b'\n');
        while let Some(line) = lines.next_segment().await? {
            sink.write_all(&with_value_wrapped(&line).unwrap_or(line)).await?;
            sink.write_all(b"\n").await?;
        }
        io::Result::Ok(())
    });
    input
}
