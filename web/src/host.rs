//! What the glue does for a scope. `web/glue/host.ts` has the other side, and its contracts.

use fabricscope_lesson::{Data, Program};
use js_sys::{Array, Error, Promise, Uint8Array};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    pub type Host;
    #[wasm_bindgen(method)]
    pub fn connect(this: &Host, machine: &str, hear: &Closure<dyn Fn(JsValue)>) -> Connection;
    #[wasm_bindgen(method)]
    pub fn moved(this: &Host, view: &str);
    #[wasm_bindgen(method)]
    pub fn edited(this: &Host, variant: &str, files: Option<Array>);
    #[wasm_bindgen(method, js_name = openEditor)]
    pub fn open_editor(this: &Host, parent: &JsValue, hooks: &JsValue) -> Promise;
    #[wasm_bindgen(method, js_name = tensixTools)]
    pub fn tensix_tools(this: &Host) -> Promise;

    #[wasm_bindgen(method)]
    pub fn place(this: &Host) -> String;

    /// Only for the page.
    #[wasm_bindgen(method)]
    pub fn tools(this: &Host) -> Promise;
    #[wasm_bindgen(method)]
    pub fn themed(this: &Host, is_dark: Option<bool>);
    #[wasm_bindgen(method)]
    pub fn presents(this: &Host, is_presenting: bool);
    #[wasm_bindgen(method)]
    pub fn reached(this: &Host, step: &str);
    #[wasm_bindgen(method)]
    pub fn solved(this: &Host, step: &str);
    #[wasm_bindgen(method, js_name = hasSolved)]
    pub fn has_solved(this: &Host, step: &str) -> bool;

    /// Only for a demo.
    #[wasm_bindgen(method)]
    pub fn stands(this: &Host, cycle: u32, is_settled: bool, is_playing: bool, is_at_end: bool);
    #[wasm_bindgen(method)]
    pub fn concluded(this: &Host, kind: &str, cycle: u32, message: &str);

    pub type Connection;
    #[wasm_bindgen(method)]
    pub fn send(this: &Connection, request: &[u8]);
    #[wasm_bindgen(method)]
    pub fn close(this: &Connection, is_stuck: bool);

    #[derive(Clone)]
    pub type Tools;
    #[wasm_bindgen(method)]
    pub fn link(this: &Tools) -> Promise;
    #[wasm_bindgen(method)]
    pub fn snippet(this: &Tools, is_frame: bool, panes: &str, flags: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn copy(this: &Tools, text: &str) -> Promise;
    #[wasm_bindgen(method, js_name = saveHtml)]
    pub fn save_html(this: &Tools, panes: &str, flags: &str) -> Promise;
    #[wasm_bindgen(method, js_name = saveZip)]
    pub fn save_zip(this: &Tools) -> Promise;
    #[wasm_bindgen(method)]
    pub fn pick(this: &Tools, is_folder: bool) -> Promise;
    #[wasm_bindgen(method)]
    pub fn projects(this: &Tools) -> Promise;
    #[wasm_bindgen(method)]
    pub fn templates(this: &Tools) -> Promise;
    #[wasm_bindgen(method)]
    pub fn create(this: &Tools, template: Option<&str>) -> Promise;
    #[wasm_bindgen(method)]
    pub fn rename(this: &Tools, title: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn discard(this: &Tools, place: &str) -> Promise;
    #[wasm_bindgen(method, js_name = openUrl)]
    pub fn open_url(this: &Tools, url: &str) -> Promise;
    #[wasm_bindgen(method, getter)]
    pub fn class(this: &Tools) -> Class;

    #[derive(Clone)]
    pub type TensixTools;
    #[wasm_bindgen(method)]
    pub fn run(this: &TensixTools, files: &Array, script: &str, hear: &JsValue) -> Promise;
    #[wasm_bindgen(method)]
    pub fn stop(this: &TensixTools);

    pub type Class;
    #[wasm_bindgen(method)]
    pub fn outline(this: &Class) -> Promise;
    #[wasm_bindgen(method)]
    pub fn add(this: &Class, words: JsValue, trappings: JsValue) -> Promise;
    #[wasm_bindgen(method)]
    pub fn reword(this: &Class, index: usize, words: JsValue) -> Promise;
    #[wasm_bindgen(method)]
    pub fn raise(this: &Class, index: usize) -> Promise;
    #[wasm_bindgen(method)]
    pub fn remove(this: &Class, index: usize) -> Promise;
    #[wasm_bindgen(method, js_name = rename)]
    pub fn retitle(this: &Class, title: &str) -> Promise;
    #[wasm_bindgen(method)]
    pub fn present(this: &Class) -> Promise;
    #[wasm_bindgen(method, js_name = saveZip)]
    pub fn save_folder(this: &Class) -> Promise;
    #[wasm_bindgen(method)]
    pub fn begin(this: &Class) -> Promise;
}

pub fn message_of(error: &JsValue) -> String {
    error.unchecked_ref::<Error>().message().into()
}

/// Pairs of a name and its text or bytes.
pub fn entries(program: &Program) -> Array {
    let entries = Array::new();
    for file in &program.files {
        entries.push(&Array::of2(&file.name.as_str().into(), &file.text.as_str().into()));
    }
    for data in &program.data {
        entries.push(&Array::of2(&data.name().into(), &Uint8Array::from(&data.bytes[..])));
    }
    entries
}

/// Writes such pairs over a program. One with `null` removes its file.
pub fn overlay(mut program: Program, entries: &Array) -> Result<Program, String> {
    for entry in entries.iter() {
        let entry: Array = entry.unchecked_into();
        let (name, content) = (entry.get(0).as_string().unwrap_or_default(), entry.get(1));
        match (content.as_string(), Data::symbol_in(&name)) {
            (Some(text), _) => program.write(&name, text),
            _ if content.is_null() => program.remove(&name),
            (None, Some(symbol)) => {
                let bytes = content.unchecked_into::<Uint8Array>().to_vec();
                program.load(Data { symbol: symbol.to_owned(), bytes });
            }
            (None, None) => return Err("A data file must be named `load/SYMBOL.bin`.".to_owned()),
        }
    }
    program.check().map(|()| program)
}

pub fn plain(value: &impl serde::Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_or_default()
}

pub fn encoded(text: &str) -> String {
    js_sys::encode_uri_component(text).into()
}
