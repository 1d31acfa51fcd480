//! The workbench for JavaScript: one call that gives a report, and a server for the page's worker.

mod server;

use fabricscope_model::Options;
use fabricscope_workbench::Files;
use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;

use crate::server::Server;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

/// Builds, runs and checks a project. The report holds the values of the symbols in `get`.
#[wasm_bindgen]
pub fn run(files: JsValue, options: JsValue, get: Vec<String>) -> Result<JsValue, JsValue> {
    let files: Files = from_value(files)?;
    let options: Options = from_value(options)?;
    let report = fabricscope_workbench::run(&files, &options, &get);
    Ok(report.serialize(&Serializer::json_compatible())?)
}

/// Speaks [`fabricscope_model::protocol`], in postcard's encoding.
#[wasm_bindgen]
#[derive(Default)]
pub struct Endpoint(Server);

#[wasm_bindgen]
impl Endpoint {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes note of a request, and returns at once.
    pub fn receive(&mut self, request: &[u8]) -> Result<(), JsError> {
        self.0.receive(postcard::from_bytes(request).map_err(unreadable)?);
        Ok(())
    }

    pub fn busy(&self) -> bool {
        self.0.is_busy()
    }

    /// Does one slice of work, which may give a reply.
    pub fn step(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        self.0.step().map(|reply| postcard::to_allocvec(&reply).map_err(unreadable)).transpose()
    }
}

fn unreadable(_: postcard::Error) -> JsError {
    JsError::new("the page and the engine come from different builds")
}
