//! Reads a teacher's lesson folder in the browser, as the build reads the site's own. It is a module
//! of its own, so that no other visit fetches the parsers of TOML and Markdown.

use fabricscope_lesson::{MANIFEST_FILE, describe_mistake};
use fabricscope_source::Sources;
use wasm_bindgen::prelude::*;

/// The paths of the files that a lesson needs beside its manifest.
#[wasm_bindgen(js_name = listedFiles)]
pub fn listed_files(manifest: &str) -> Result<Vec<String>, String> {
    let sources = Sources::from_iter([(MANIFEST_FILE, manifest)]);
    fabricscope_lesson::listed_files(&sources).map_err(|error| describe_mistake(&error, &sources))
}

#[wasm_bindgen(getter_with_clone)]
pub struct Read {
    pub title: String,
    /// The lesson, as the page takes it.
    pub bytes: Vec<u8>,
}

#[wasm_bindgen(js_name = readLesson)]
pub fn read_lesson(id: &str, names: Vec<String>, texts: Vec<String>) -> Result<Read, String> {
    let sources: Sources = names.into_iter().zip(texts).collect();
    let lesson = fabricscope_lesson::read_lesson(id, &sources)
        .map_err(|error| describe_mistake(&error, &sources))?;
    let bytes = postcard::to_allocvec(&lesson).map_err(|error| error.to_string())?;
    Ok(Read { title: lesson.title, bytes })
}
