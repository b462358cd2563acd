//! The operations that a snapshot answers, by name.

use super::{parse, to_json};
use crate::{Code, Error, Result, Snapshot};

macro_rules! frozen {
    ($($name:ident),*) => {
        impl Snapshot {
            pub const OPERATIONS: &[&str] = &[$(stringify!($name)),*];

            /// Runs an operation by name, from JSON to JSON.
            pub fn call(&self, name: &str, request: &str) -> Result<String> {
                match name {
                    $(stringify!($name) => to_json(&self.$name(&parse(request)?)?),)*
                    _ => Err(Error::new(Code::Usage, format!("a snapshot cannot answer `{name}`"))),
                }
            }
        }
    };
}

frozen!(get_fact, list_facts, search);
