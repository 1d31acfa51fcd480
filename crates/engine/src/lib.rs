//! The workbench for JavaScript: one call that gives a report.

use fabricscope_model::Options;
use fabricscope_workbench::Files;
use serde::Serialize;
use serde_wasm_bindgen::{Serializer, from_value};
use wasm_bindgen::prelude::*;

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
