//! The store and the command line for Node. Requests, answers and errors cross as JSON.

use std::{ffi::OsString, panic::AssertUnwindSafe, path::Path, sync::Arc};

use entry_core::{Code, Error, Snapshot, ops};
use entry_store::Store;
use napi::{
    Env, Task,
    bindgen_prelude::{AsyncTask, ToNapiValue, TypeName},
};
use napi_derive::napi;

fn thrown(error: Error) -> napi::Error {
    napi::Error::from_reason(entry_core::to_json(&error).unwrap_or(error.message))
}

/// Work for Node's pool of threads.
pub struct Job<T>(Box<dyn Fn() -> entry_core::Result<T> + Send>);

fn job<T>(work: impl Fn() -> entry_core::Result<T> + Send + 'static) -> AsyncTask<Job<T>>
where
    Job<T>: Task,
{
    AsyncTask::new(Job(Box::new(work)))
}

impl<T: ToNapiValue + TypeName + Send + 'static> Task for Job<T> {
    type Output = T;
    type JsValue = T;

    fn compute(&mut self) -> napi::Result<T> {
        // A panic on that pool would end the whole process.
        std::panic::catch_unwind(AssertUnwindSafe(&self.0))
            .unwrap_or_else(|_| Err(Error::new(Code::Io, "entry failed; the cause is on stderr")))
            .map_err(thrown)
    }

    fn resolve(&mut self, _: Env, output: T) -> napi::Result<T> {
        Ok(output)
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
    pub fn call(&self, operation: String, request: String) -> AsyncTask<Job<String>> {
        let store = self.0.clone();
        job(move || ops::call(&*store, &operation, &request))
    }

    #[napi]
    pub fn snapshot(&self) -> AsyncTask<Job<Frozen>> {
        let store = self.0.clone();
        job(move || Ok(Frozen(Snapshot::new(store.clone())?.into())))
    }
}

#[napi]
pub struct Frozen(Arc<Snapshot>);

#[napi]
impl Frozen {
    #[napi(getter)]
    pub fn taken_at(&self) -> String {
        self.0.taken_at().to_string()
    }

    #[napi]
    pub fn call(&self, operation: String, request: String) -> AsyncTask<Job<String>> {
        let snapshot = self.0.clone();
        job(move || snapshot.call(&operation, &request))
    }
}

/// Runs the `entry` command and gives its exit status.
#[napi]
pub fn run_command(arguments: Vec<String>) -> u8 {
    entry_cli::run(arguments.into_iter().map(OsString::from).collect())
}
