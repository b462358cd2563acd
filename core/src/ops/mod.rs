//! Every operation, defined once: its request, its answer and its defaults.
//!
//! A request is at once the JSON that bindings send, the CLI's flags, and the source of the
//! generated Python, TypeScript and MCP types. Its doc comments are the help text for all of them.

mod audit;
mod brief;
mod changes;
mod check;
mod claim;
mod create;
mod fact_read;
mod fact_write;
mod frozen;
mod init;
mod list;
mod mark;
mod next;
mod overview;
mod replay;
mod search;
mod setup;
mod show;
mod skill;
mod why;

pub use audit::*;
pub use brief::*;
pub use changes::*;
pub use check::*;
pub use claim::*;
pub use create::*;
pub use fact_read::*;
pub use fact_write::*;
pub use init::*;
pub use list::*;
pub use mark::*;
pub use next::*;
pub use overview::*;
pub use replay::*;
use schemars::{JsonSchema, Schema, SchemaGenerator};
pub use search::*;
use serde::{Serialize, de::DeserializeOwned};
pub use setup::*;
pub use show::*;
pub use skill::*;
pub use why::*;

use crate::{
    Clocks, Code, Error, Result, cache,
    host::Host,
    receipt::{self, Destination},
    workspace::Workspace,
};

pub trait Operation: Clone + clap::Args + Serialize + DeserializeOwned + JsonSchema {
    type Answer: Serialize + JsonSchema;
    /// In snake case, as Python has it.
    const NAME: &'static str;
    /// Whether an agent acts on it directly, so that `receipts = true` saves its receipt.
    const DECIDES: bool;

    /// The options that every read takes; `None` for any other operation.
    fn clocks(&self) -> Option<&Clocks>;

    fn clocks_mut(&mut self) -> Option<&mut Clocks>;

    /// For a read that has been asked to write as well, the read alone.
    #[doc(hidden)]
    fn reading_only(&self) -> Option<Self>;

    #[doc(hidden)]
    fn perform(&self, host: &dyn Host) -> Result<Self::Answer>;
}

pub fn run<O: Operation>(host: &dyn Host, request: &O) -> Result<O::Answer> {
    run_with_receipts(host, request, false)
}

/// As `run`, and saves the receipt of any read if `entry.toml` asks for receipts.
pub fn run_recorded<O: Operation>(host: &dyn Host, request: &O) -> Result<O::Answer> {
    run_with_receipts(host, request, true)
}

/// Runs an operation by name, from JSON to JSON.
pub fn call(host: &dyn Host, name: &str, request: &str) -> Result<String> {
    call_by_name(host, name, request, false)
}

/// Is to `call` what `run_recorded` is to `run`.
pub fn call_recorded(host: &dyn Host, name: &str, request: &str) -> Result<String> {
    call_by_name(host, name, request, true)
}

fn run_with_receipts<O: Operation>(
    host: &dyn Host,
    request: &O,
    recorded: bool,
) -> Result<O::Answer> {
    let if_configured = recorded || O::DECIDES || request.reading_only().is_some();
    let Some(clocks) = request.clocks() else {
        return cache::retrying(host, || request.perform(host));
    };
    let destination = match host.testimony().is_none().then_some(clocks) {
        Some(Clocks { receipt: Some(file), .. }) => Some(Destination::Named(file)),
        Some(_) if if_configured && Workspace::from_files(host, host)?.config.receipts => {
            Some(Destination::Journal)
        }
        _ => None,
    };
    cache::retrying(host, || match (&destination, request.reading_only()) {
        (None, _) => request.perform(host),
        (Some(destination), None) => receipt::perform(host, request, destination),
        (Some(destination), Some(reading)) => {
            receipt::perform(host, &reading, destination).and_then(|_| request.perform(host))
        }
    })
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
    serde_json::from_str(request)
        .map_err(|cause| Error::new(Code::Usage, without_position(&cause)).within(O::NAME))
}

/// For JSON that the caller never saw as text.
pub(crate) fn without_position(cause: &serde_json::Error) -> String {
    let cause = cause.to_string();
    cause.rsplit_once(" at line ").map_or(cause.as_str(), |(cause, _)| cause).to_owned()
}

/// An answer as the JSON that every frontend gives.
pub fn to_json(answer: &impl Serialize) -> Result<String> {
    serde_json::to_string(answer)
        .map_err(|cause| Error::new(Code::Io, format!("cannot write the answer as JSON: {cause}")))
}

macro_rules! clocks {
    (write, $clocks:expr) => {
        None
    };
    (other, $clocks:expr) => {
        None
    };
    ($read:ident, $clocks:expr) => {
        Some($clocks)
    };
}

/// Each line starts with `write`, `read`, `decide` (a read that an agent acts on) or `other`.
macro_rules! operations {
    ($($access:ident $name:ident($request:ty) -> $answer:ty $(, reading $reading:ident)?;)*) => {
        $(impl Operation for $request {
            type Answer = $answer;
            const NAME: &'static str = stringify!($name);
            const DECIDES: bool = matches!(stringify!($access).as_bytes(), b"decide");

            fn clocks(&self) -> Option<&Clocks> {
                clocks!($access, &self.clocks)
            }

            fn clocks_mut(&mut self) -> Option<&mut Clocks> {
                clocks!($access, &mut self.clocks)
            }

            fn reading_only(&self) -> Option<Self> {
                None$(.or(self.$reading()))?
            }

            fn perform(&self, host: &dyn Host) -> Result<$answer> {
                self.answer(host)
            }
        })*

        fn call_by_name(host: &dyn Host, name: &str, request: &str, recorded: bool) -> Result<String> {
            match name {
                $(stringify!($name) => to_json(&run_with_receipts(host, &parse::<$request>(request)?, recorded)?),)*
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
    read next(NextRequest) -> Agenda, reading listing;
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
    decide brief(BriefRequest) -> Brief;
    write setup(SetupRequest) -> SetUp;
    read search(SearchRequest) -> Found;
    read audit(AuditRequest) -> Audit, reading checking;
    read changes(ChangesRequest) -> Changes;
    read overview(OverviewRequest) -> Overview;
    other replay(ReplayRequest) -> Replayed;
    other export(ExportRequest) -> Exported;
    write check(CheckRequest) -> Checked;
}

/// How many of `total` things a `limit` lets through; none or zero lets all.
pub(crate) fn within_limit(total: usize, limit: Option<usize>) -> usize {
    limit.filter(|limit| *limit > 0).map_or(total, |limit| limit.min(total))
}
