//! The store and the command line for Node. Requests, answers and errors cross as JSON.

use std::{ffi::OsString, panic::AssertUnwindSafe, path::Path, sync::Arc};

use entry_core::{Code, Error, ops};
use entry_store::Store;
use napi::{Env, Task, bindgen_prelude::AsyncTask};
use napi_derive::napi;

fn thrown(error: Error) -> napi::Error {
    napi::Error::from_reason(ops::to_json(&error).unwrap_or(error.message))
}

type Work<T> = Box<dyn Fn() -> entry_core::Result<T> + Send>;

/// Runs on Node's pool of threads, where a panic would end the process.
fn guarded<T>(work: &Work<T>) -> napi::Result<T> {
    std::panic::catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(Error::new(Code::Io, "entry failed; the cause is on stderr")))
        .map_err(thrown)
}

pub struct Call(Work<String>);

impl Task for Call {
    type Output = String;
    type JsValue = String;

    fn compute(&mut self) -> napi::Result<String> {
        guarded(&self.0)
    }

    fn resolve(&mut self, _: Env, answer: String) -> napi::Result<String> {
        Ok(answer)
    }
}

#[napi]
pub struct Engine(Arc<Store>);

#[napi]
impl Engine {
    #[napi(constructor)]
    pub fn new(folder: String, bare: bool) -> napi::Result<Self> {
        let open = if bare { Store::bare } else { Store::discover };
        open(Path::new(&folder)).map(|store| Self(Arc::new(store))).map_err(thrown)
    }

    #[napi(getter)]
    pub fn root(&self) -> String {
        self.0.root().to_string_lossy().into_owned()
    }

    #[napi]
    pub fn call(&self, operation: String, request: String) -> AsyncTask<Call> {
        let store = self.0.clone();
        AsyncTask::new(Call(Box::new(move || ops::call(&*store, &operation, &request))))
    }
}

/// Runs the `entry` command and gives its exit status.
#[napi]
pub fn run_command(arguments: Vec<String>) -> u8 {
    entry_cli::run(arguments.into_iter().map(OsString::from).collect())
}
