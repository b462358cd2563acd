//! The store and the command line for Node. Requests, answers and errors cross as JSON.

use std::{ffi::OsString, panic::AssertUnwindSafe, path::Path, sync::Arc};

use entry_core::{Code, Error, Snapshot, ops};
use entry_store::Store;
use napi::{
    Env,
    bindgen_prelude::{Object, ToNapiValue},
};
use napi_derive::napi;

fn thrown(error: Error) -> napi::Error {
    napi::Error::from_reason(entry_core::to_json(&error).unwrap_or(error.message))
}

/// A promise of some work. That may wait for a lock, so it stays off the four threads of Node's own file calls.
fn job<T: ToNapiValue + Send + 'static>(
    env: &Env,
    work: impl FnOnce() -> entry_core::Result<T> + Send + 'static,
) -> napi::Result<Object<'_>> {
    let (deferred, promise) = env.create_deferred()?;
    let settle = move || {
        let result = std::panic::catch_unwind(AssertUnwindSafe(work))
            .unwrap_or_else(|_| Err(Error::new(Code::Io, "entry failed; the cause is on stderr")));
        deferred.resolve(move |_| result.map_err(thrown));
    };
    blocking::unblock(settle).detach();
    Ok(promise)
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
    pub fn call<'e>(
        &self,
        env: &'e Env,
        operation: String,
        request: String,
    ) -> napi::Result<Object<'e>> {
        let store = self.0.clone();
        job(env, move || ops::call(&*store, &operation, &request))
    }

    #[napi]
    pub fn snapshot<'e>(&self, env: &'e Env) -> napi::Result<Object<'e>> {
        let store = self.0.clone();
        job(env, move || Ok(Frozen(Snapshot::new(store.clone())?.into())))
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
    pub fn call<'e>(
        &self,
        env: &'e Env,
        operation: String,
        request: String,
    ) -> napi::Result<Object<'e>> {
        let snapshot = self.0.clone();
        job(env, move || snapshot.call(&operation, &request))
    }
}

/// Runs the `entry` command and gives its exit status.
#[napi]
pub fn run_command(arguments: Vec<String>) -> u8 {
    entry_cli::run(arguments.into_iter().map(OsString::from).collect())
}
