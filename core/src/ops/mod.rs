//! Every operation, defined once: its request, its answer and its defaults.
//!
//! A request is at once the JSON that bindings send, the CLI's flags, and the source of the
//! generated Python, TypeScript and MCP types. Its doc comments are the help text for all of them.

mod add;
mod audit;
mod brief;
mod changes;
mod check;
mod claim;
mod create;
#[cfg(feature = "arguments")]
mod description;
mod dispatch;
mod export;
mod fact_read;
mod fact_write;
mod hold;
mod init;
mod list;
mod mark;
mod next;
mod overview;
mod redact;
mod replay;
mod review;
mod search;
#[cfg(feature = "setup")]
mod setup;
mod show;
mod skill;
mod snapshot;
mod sync;
mod tools;
mod trust;
mod why;

use crate::{
    base::{Code, Error, Result, to_json},
    followup::Agenda,
    host::Host,
    journal::Clocks,
    query::Inputs,
    redaction,
};

pub use add::*;
pub use audit::*;
pub use brief::*;
pub use changes::*;
pub use check::*;
pub use claim::*;
pub use create::*;
pub use export::*;
pub use fact_read::*;
pub use fact_write::*;
pub use hold::*;
pub use init::*;
pub use list::*;
pub use mark::*;
pub use next::*;
pub use overview::*;
pub use redact::*;
pub use replay::*;
pub use review::*;
pub use search::*;
#[cfg(feature = "setup")]
pub use setup::*;
pub use show::*;
pub use skill::*;
pub use sync::*;
pub use tools::*;
pub use trust::*;
pub use why::*;

#[cfg(feature = "arguments")]
pub use self::description::Description;
pub use self::{
    dispatch::{AsJson, Caller, Form, Operation, parse},
    snapshot::Snapshot,
};

pub fn run<O: Operation>(host: &dyn Host, request: &O) -> Result<O::Answer> {
    request.clone().run(host, Caller::Program)
}

/// Runs an operation by name, from JSON to JSON.
pub fn call(host: &dyn Host, name: &str, request: &str) -> Result<String> {
    call_as::<AsJson>(Caller::Program, host, name, request)
}

fn unknown(name: &str) -> Error {
    Error::new(Code::Usage, format!("there is no operation `{name}`"))
}

macro_rules! clocks {
    (write, $clocks:expr) => {
        None
    };
    (other, $clocks:expr) => {
        None
    };
    (mend, $clocks:expr) => {
        None
    };
    ($read:ident, $clocks:expr) => {
        Some($clocks)
    };
}

/// Each line starts with `write`, `mend` (a write that is not kept from redacted text), `read`, `decide` (a read
/// that an agent acts on) or `other`.
/// After `on` comes the method that gives the read on which a request that writes rests.
macro_rules! operations {
    ($($(#[$only:meta])? $access:ident $name:ident($request:ty) -> $answer:ty $(, on $grounds:ident)?;)*) => {
        $($(#[$only])? impl Operation for $request {
            type Answer = $answer;
            const NAME: &'static str = stringify!($name);

            fn clocks_mut(&mut self) -> Option<&mut Clocks> {
                clocks!($access, &mut self.clocks)
            }

            fn run(self, host: &dyn Host, caller: Caller) -> Result<$answer> {
                let caller = if stringify!($access) == "decide" { Caller::Agent } else { caller };
                let run = |host: &dyn Host| {
                    $(if let Some(grounds) = self.$grounds() {
                        return dispatch::with_grounds(host, &self, grounds, Self::answer);
                    })?
                    dispatch::with_receipt(host, self, caller, Self::answer)
                };
                if stringify!($access) == "mend" { run(host) } else { redaction::respecting(host, run) }
            }
        })*

        /// As `call`, for a caller that may be an agent, or that wants the answer in another form.
        pub fn call_as<F: Form>(caller: Caller, host: &dyn Host, name: &str, request: &str) -> Result<F::Answer> {
            match name {
                $($(#[$only])? stringify!($name) => F::of(parse::<$request>(request)?.run(host, caller)?),)*
                _ => Err(unknown(name)),
            }
        }

        /// Answers from inputs that are not live.
        fn answer_by_name(inputs: &dyn Inputs, name: &str, request: &str) -> Result<String> {
            match name {
                $($(#[$only])? stringify!($name) => to_json(&dispatch::asked::<$request>(request)?.answer(inputs)?),)*
                _ => Err(unknown(name)),
            }
        }

        #[cfg(feature = "arguments")]
        fn request_schemas(generator: &mut schemars::SchemaGenerator) -> Vec<(&'static str, serde_json::Value)> {
            vec![$($(#[$only])? (stringify!($name), <$request as schemars::JsonSchema>::json_schema(generator).to_value())),*]
        }

        /// Every operation. The generators gather the definitions that the schemas refer to.
        #[cfg(feature = "arguments")]
        pub fn descriptions(requests: &mut schemars::SchemaGenerator, answers: &mut schemars::SchemaGenerator) -> Vec<Description> {
            vec![$($(#[$only])? description::describe::<$request>(matches!(stringify!($access), "write" | "mend"), requests, answers)),*]
        }
    };
}

/// The operations that the WASM package leaves out.
pub const NATIVE_ONLY: &[&str] = &["setup"];

operations! {
    write init(InitRequest) -> Initialized;
    write create(CreateRequest) -> Created;
    write add(AddRequest) -> Added;
    write advance(AdvanceRequest) -> Advanced;
    write install_skill(InstallSkillRequest) -> InstalledSkill;
    read list(ListRequest) -> Listing;
    read show(ShowRequest) -> Shown;
    read next(NextRequest) -> Agenda, on listing;
    read why(WhyRequest) -> Explanation;
    write done(DoneRequest) -> Marked;
    write drop(DropRequest) -> Marked;
    write reopen(ReopenRequest) -> Marked;
    write still_open(StillOpenRequest) -> Marked;
    read review(ReviewRequest) -> Review;
    write record_verdicts(RecordVerdictsRequest) -> Review;
    write keep(KeepRequest) -> Marked;
    write claim(ClaimRequest) -> Marked, on grounds;
    write release(ReleaseRequest) -> Marked;
    write block(BlockRequest) -> Marked;
    write unblock(UnblockRequest) -> Marked;
    write defer(DeferRequest) -> Marked;
    write sync(SyncRequest) -> Synced;
    write set_fact(SetFactRequest) -> Recorded;
    write retract_fact(RetractFactRequest) -> Recorded;
    read get_fact(GetFactRequest) -> Facts;
    read list_facts(ListFactsRequest) -> Facts;
    read fact_history(FactHistoryRequest) -> Facts;
    read diff_facts(DiffFactsRequest) -> FactDiff;
    write import_facts(ImportFactsRequest) -> Imported;
    read export_facts(ExportFactsRequest) -> ExportedFacts;
    decide brief(BriefRequest) -> Brief;
    #[cfg(feature = "setup")]
    write setup(SetupRequest) -> SetUp;
    other list_tools(ListToolsRequest) -> ToolList;
    mend call_tool(CallToolRequest) -> ToolReply;
    read search(SearchRequest) -> Found;
    read audit(AuditRequest) -> Audit, on checking;
    read changes(ChangesRequest) -> Changes;
    read overview(OverviewRequest) -> Overview;
    other replay(ReplayRequest) -> Replayed;
    other export(ExportRequest) -> Exported;
    write trust(TrustRequest) -> Trusted;
    mend redact(RedactRequest) -> Redacted;
    mend check(CheckRequest) -> Checked;
}
