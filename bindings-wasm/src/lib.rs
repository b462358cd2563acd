//! The core on files in memory. Requests, answers and errors cross to JavaScript as JSON.

use entry_core::{Change, Error, MemoryHost, host::Environment, ops};
use wasm_bindgen::prelude::*;

fn thrown(error: Error) -> String {
    entry_core::to_json(&error).unwrap_or(error.message)
}

#[wasm_bindgen]
pub struct Engine(MemoryHost);

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new(now: &str, zone: &str, bare: bool, agent: Option<String>) -> Result<Self, String> {
        let environment =
            Environment::new(now.parse().map_err(thrown)?, zone.parse().map_err(thrown)?);
        Ok(Self(MemoryHost::new(Environment { bare, agent, ..environment })))
    }

    #[wasm_bindgen(js_name = fromBundle)]
    pub fn from_bundle(bundle: Vec<u8>) -> Result<Self, String> {
        let text = entry_core::text::decode(bundle).map_err(thrown)?;
        MemoryHost::from_bundle(&text).map(Self).map_err(thrown)
    }

    pub fn insert(
        &self,
        path: &str,
        content: &[u8],
        arrived: Option<String>,
    ) -> Result<(), String> {
        let arrived = arrived.map(|time| time.parse()).transpose().map_err(thrown)?;
        self.0.insert(path, content, arrived);
        Ok(())
    }

    pub fn call(
        &self,
        now: Option<String>,
        operation: &str,
        request: &str,
    ) -> Result<String, String> {
        if let Some(now) = now {
            self.0.set_now(now.parse().map_err(thrown)?);
        }
        ops::call(&self.0, operation, request).map_err(thrown)
    }

    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&self) -> Vec<FileChange> {
        self.0.take_changes().into_iter().map(FileChange).collect()
    }
}

#[wasm_bindgen]
pub struct FileChange(Change);

#[wasm_bindgen]
impl FileChange {
    pub fn path(&self) -> String {
        self.0.path.clone()
    }

    pub fn content(&self) -> Option<Vec<u8>> {
        self.0.content.as_deref().map(<[u8]>::to_vec)
    }
}
