//! Running an operation on a host, with a receipt where one is asked for.

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    base::{Code, Error, Result, json, to_json},
    cache,
    host::Host,
    journal::{Clocks, Settings},
    query::{Inputs, Live},
    replay::{Destination, Request},
};

pub trait Operation: Clone + Serialize + DeserializeOwned + JsonSchema {
    type Answer: Serialize + JsonSchema;
    /// In snake case, as Python has it.
    const NAME: &'static str;

    /// The options that every read takes; `None` for any other operation.
    fn clocks_mut(&mut self) -> Option<&mut Clocks>;

    fn run(self, host: &dyn Host, caller: Caller) -> Result<Self::Answer>;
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
    serde_json::from_str(request)
        .map_err(|cause| Error::new(Code::Usage, json::without_position(&cause)).within(O::NAME))
}

/// Answers a request that may be a read, and saves that read's receipt if there is to be one.
pub(super) fn with_receipt<O: Operation>(
    host: &dyn Host,
    mut request: O,
    caller: Caller,
    answer: Answering<O>,
) -> Result<O::Answer> {
    let named = request.clocks_mut().and_then(|clocks| clocks.receipt.take());
    let clocks = request.clocks_mut().cloned();
    let destination = match &named {
        Some(file) => Destination::Named(file),
        None if clocks.is_some() && caller == Caller::Agent && saves_receipts(host)? => {
            Destination::Journal
        }
        None => return cache::retrying(host, || answer(&request, &Live(host))),
    };
    let asked = Request {
        operation: O::NAME,
        json: to_json(&request)?,
        clocks: clocks.unwrap_or_default(),
    };
    cache::retrying(host, || {
        let mut found = None;
        asked.record(host, &destination, &mut |inputs| {
            to_json(found.insert(answer(&request, inputs)?))
        })?;
        Ok(found.expect("a saved receipt has an answer"))
    })
}

/// Answers a write, after saving the receipt of the read on which it rests if there is to be one.
pub(super) fn with_grounds<O: Operation, R: Operation>(
    host: &dyn Host,
    request: &O,
    mut grounds: R,
    answer: Answering<O>,
) -> Result<O::Answer> {
    if grounds.clocks_mut().is_some_and(|clocks| clocks.receipt.is_some()) || saves_receipts(host)?
    {
        grounds.run(host, Caller::Agent)?;
    }
    cache::retrying(host, || answer(request, &Live(host)))
}

fn saves_receipts(host: &dyn Host) -> Result<bool> {
    Ok(Settings::read(host, host)?.config.receipts)
}
