//! The workbench for JavaScript: a run as a report, or as a picture.

use fabricscope_model::{Cycle, Options};
use fabricscope_scene::{Size, Theme};
use fabricscope_workbench::{Files, Picture};
use serde::{Deserialize, Serialize};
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
    let report = fabricscope_machines::run(&files, &options, &get);
    Ok(report.serialize(&Serializer::json_compatible())?)
}

#[derive(Deserialize)]
struct View {
    cycle: Cycle,
    width: f64,
    height: f64,
    dark: bool,
    scenery: Vec<String>,
}

/// The grid as SVG. A program that is rejected has none.
#[wasm_bindgen]
pub fn picture(files: JsValue, options: JsValue, view: JsValue) -> Result<String, JsValue> {
    let (files, options): (Files, Options) = (from_value(files)?, from_value(options)?);
    let View { cycle, width, height, dark, scenery } = from_value(view)?;
    let (size, theme) = (Size { width, height }, if dark { Theme::Dark } else { Theme::Light });
    let picture = Picture { cycle, area: None, size, theme, scenery: &scenery };
    let svg = fabricscope_machines::picture(&files, &options, &picture);
    Ok(svg.map_err(|it| JsError::new(&it.verdict.message))?)
}
