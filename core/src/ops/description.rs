//! Operations as data, for the generators of bindings and tools.

use schemars::{Schema, SchemaGenerator};

use super::dispatch::Operation;

/// What a generator of bindings needs to know about an operation.
#[derive(Debug, Clone)]
pub struct Description {
    pub name: &'static str,
    pub writes: bool,
    /// The request's fields that the CLI takes without a flag, in order.
    pub positional: Vec<String>,
    pub request: Schema,
    pub answer: Schema,
}

pub(super) fn describe<O: Operation + clap::Args>(
    writes: bool,
    requests: &mut SchemaGenerator,
    answers: &mut SchemaGenerator,
) -> Description {
    let command = O::augment_args(clap::Command::new(O::NAME));
    Description {
        name: O::NAME,
        writes,
        positional: command
            .get_positionals()
            .map(|argument| argument.get_id().to_string())
            .collect(),
        request: O::json_schema(requests),
        answer: answers.subschema_for::<O::Answer>(),
    }
}
