//! Running an operation on a host, with a receipt where one is asked for.

use schemars::JsonSchema;
use serde::{
    Serialize,
    de::{DeserializeOwned, value::MapDeserializer},
};

use crate::{
    base::{Code, Error, Result, json, to_json},
    cache,
    host::Host,
    journal::{Clocks, Settings},
    ledger::shared::Exchange,
    query::{Inputs, Live},
    replay::{Destination, Receipt, Replaying, Request},
};

pub trait Operation: Clone + Serialize + DeserializeOwned + JsonSchema {
    type Answer: Serialize + JsonSchema;
    /// In snake case, as Python has it.
    const NAME: &'static str;

    /// The options that every read takes; `None` for any other operation.
    fn clocks_mut(&mut self) -> Option<&mut Clocks>;

    fn run(self, host: &dyn Host, caller: Caller) -> Result<Self::Answer>;
}

/// What becomes of an answer when an operation is called by name.
pub trait Form {
    type Answer;

    fn of(answer: impl Serialize + Send + 'static) -> Result<Self::Answer>;
}

pub struct AsJson;

impl Form for AsJson {
    type Answer = String;

    fn of(answer: impl Serialize) -> Result<String> {
        to_json(&answer)
    }
}

/// Who reads the answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    Program,
    /// With `receipts = true`, whatever an agent acts on gets a receipt.
    Agent,
}

pub(super) type Answering<O> = fn(&O, &dyn Inputs) -> Result<<O as Operation>::Answer>;

/// Reads a request from JSON.
pub fn parse<O: Operation>(request: &str) -> Result<O> {
    // In two steps, so that the parser is not compiled again for each request.
    let read = |members: Vec<_>| O::deserialize(MapDeserializer::new(members.into_iter()));
    json::members(request).and_then(read).map_err(|cause| {
        let cause = json::without_position(&cause);
        let is_backtest = cause.starts_with("unknown field `as_of`");
        let cause = if is_backtest {
            "a journal that is seen as of another time can only be asked".into()
        } else {
            cause
        };
        Error::new(Code::Usage, cause).within(O::NAME)
    })
}

/// The same for inputs that are not live.
pub(super) fn asked<O: Operation>(request: &str) -> Result<O> {
    let mut request = parse::<O>(request)?;
    if request.clocks_mut().is_some_and(|clocks| clocks.receipt.is_some()) {
        return Err(
            Error::new(Code::Usage, "a snapshot saves no receipts").hint("Ask the journal itself.")
        );
    }
    Ok(request)
}

/// Where a request's receipt goes, if there is to be one. It takes the name out of the request.
fn destination<O: Operation>(
    host: &dyn Host,
    request: &mut O,
    caller: Caller,
) -> Result<Option<Destination>> {
    let Some(clocks) = request.clocks_mut() else { return Ok(None) };
    Ok(match clocks.receipt.take() {
        Some(file) => Some(Destination::Named(file)),
        None => (caller == Caller::Agent && Settings::read(host, host)?.config.receipts)
            .then_some(Destination::Journal),
    })
}

fn recorded<O: Operation>(
    host: &dyn Host,
    mut request: O,
    answer: Answering<O>,
) -> Result<(O::Answer, Receipt)> {
    let clocks = request.clocks_mut().cloned().unwrap_or_default();
    let asked = Request { operation: O::NAME, json: to_json(&request)?, clocks };
    cache::retrying(host, || {
        let mut found = None;
        let receipt =
            asked.record(host, &mut |inputs| to_json(found.insert(answer(&request, inputs)?)))?;
        Ok((found.expect("a receipt has an answer"), receipt))
    })
}

/// Answers a request that may be a read, and saves that read's receipt if there is to be one.
pub(super) fn with_receipt<O: Operation>(
    host: &dyn Host,
    mut request: O,
    caller: Caller,
    answer: Answering<O>,
) -> Result<O::Answer> {
    let Some(destination) = destination(host, &mut request, caller)? else {
        return cache::retrying(host, || answer(&request, &Live(host)));
    };
    let (answer, receipt) = recorded(host, request, answer)?;
    match (receipt.save(host, &destination), destination) {
        // An agent that starts with no brief is worse off than a journal that lacks a receipt.
        (Err(error), Destination::Journal) => {
            host.notice(&format!("no receipt was saved: {}", error.message))
        }
        (saved, _) => saved?,
    }
    Ok(answer)
}

/// The read on which a write rests.
pub(super) struct Grounds<R: Operation> {
    pub request: R,
    pub answer: Answering<R>,
    /// Whether the write chooses from what was read, and so must see nothing that came since.
    pub is_binding: bool,
    /// Whether the read must know what other clones have marked.
    pub needs_remote: bool,
}

/// Answers a write, after saving the receipt of the read on which it rests if there is to be one.
pub(super) fn with_grounds<O: Operation, R: Operation>(
    host: &dyn Host,
    request: &O,
    mut grounds: Grounds<R>,
    answer: Answering<O>,
) -> Result<O::Answer> {
    if grounds.needs_remote {
        let settings = Settings::read(host, host)?;
        for journal in settings.trusted_journals() {
            Exchange::open(host, &settings, &journal.folder)?
                .map_or(Ok(()), |mut exchange| exchange.fetch())?;
        }
    }
    if let Some(destination) = destination(host, &mut grounds.request, Caller::Agent)? {
        let (_, receipt) = recorded(host, grounds.request, grounds.answer)?;
        receipt.save(host, &destination)?;
        if grounds.is_binding {
            return answer(request, &Replaying::new(receipt.bundle, Some(host))?);
        }
    }
    cache::retrying(host, || answer(request, &Live(host)))
}
