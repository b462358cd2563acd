//! Every operation, defined once: its request, its answer and its defaults.
//!
//! A request is at once the JSON that bindings send, the CLI's flags, and the source of the
//! generated Python, TypeScript and MCP types. Its doc comments are the help text for all of them.

mod check;
mod claim;
mod create;
mod fact_read;
mod fact_write;
mod init;
mod list;
mod mark;
mod next;
mod show;
mod skill;
mod why;

pub use check::*;
pub use claim::*;
pub use create::*;
pub use fact_read::*;
pub use fact_write::*;
pub use init::*;
pub use list::*;
pub use mark::*;
pub use next::*;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, de::DeserializeOwned};
pub use show::*;
pub use skill::*;
pub use why::*;

use crate::{Code, Error, Result, host::Host};

pub trait Operation: clap::Args + Serialize + DeserializeOwned + JsonSchema {
    type Answer: Serialize + JsonSchema;
    /// In snake case, as Python has it.
    const NAME: &'static str;

    #[doc(hidden)]
    fn perform(&self, host: &dyn Host) -> Result<Self::Answer>;
}

pub fn run<O: Operation>(host: &dyn Host, request: &O) -> Result<O::Answer> {
    crate::cache::retrying(host, || request.perform(host))
}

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

fn describe<O: Operation>(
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

/// Reads a request from JSON.
pub fn parse<O: Operation>(request: &str) -> Result<O> {
    serde_json::from_str(request).map_err(|cause| {
        let cause = cause.to_string();
        let cause = cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause);
        Error::new(Code::Usage, format!("{}: {cause}", O::NAME))
    })
}

/// An answer as the JSON that every frontend gives.
pub fn to_json(answer: &impl Serialize) -> Result<String> {
    serde_json::to_string(answer)
        .map_err(|cause| Error::new(Code::Io, format!("cannot write the answer as JSON: {cause}")))
}

macro_rules! operations {
    ($($access:ident $name:ident($request:ty) -> $answer:ty;)*) => {
        $(impl Operation for $request {
            type Answer = $answer;
            const NAME: &'static str = stringify!($name);

            fn perform(&self, host: &dyn Host) -> Result<$answer> {
                self.answer(host)
            }
        })*

        /// Runs an operation by name, from JSON to JSON.
        pub fn call(host: &dyn Host, name: &str, request: &str) -> Result<String> {
            match name {
                $(stringify!($name) => to_json(&run(host, &parse::<$request>(request)?)?),)*
                _ => Err(Error::new(Code::Usage, format!("there is no operation `{name}`"))),
            }
        }

        /// Every operation. The generators gather the definitions that the schemas refer to.
        pub fn descriptions(requests: &mut SchemaGenerator, answers: &mut SchemaGenerator) -> Vec<Description> {
            vec![$(describe::<$request>(stringify!($access) == "write", requests, answers)),*]
        }
    };
}

operations! {
    write init(InitRequest) -> Initialized;
    write create(CreateRequest) -> Created;
    write advance(AdvanceRequest) -> Advanced;
    write install_skill(InstallSkillRequest) -> InstalledSkill;
    read list(ListRequest) -> Listing;
    read show(ShowRequest) -> Shown;
    read next(NextRequest) -> Agenda;
    read why(WhyRequest) -> Explanation;
    write done(DoneRequest) -> Marked;
    write drop(DropRequest) -> Marked;
    write reopen(ReopenRequest) -> Marked;
    write keep(KeepRequest) -> Marked;
    write claim(ClaimRequest) -> Marked;
    write release(ReleaseRequest) -> Marked;
    write set_fact(SetFactRequest) -> Recorded;
    write retract_fact(RetractFactRequest) -> Recorded;
    read get_fact(GetFactRequest) -> Facts;
    read list_facts(ListFactsRequest) -> Facts;
    read fact_history(FactHistoryRequest) -> Facts;
    read diff_facts(DiffFactsRequest) -> FactDiff;
    write import_facts(ImportFactsRequest) -> Imported;
    read export_facts(ExportFactsRequest) -> ExportedFacts;
    write check(CheckRequest) -> Checked;
}

/// How many of `total` things a `limit` lets through; none or zero lets all.
pub(crate) fn within_limit(total: usize, limit: Option<usize>) -> usize {
    limit.filter(|limit| *limit > 0).map_or(total, |limit| limit.min(total))
}
