//! The workbench in the page's worker.

mod server;

use fabricscope_workbench::{Session, start_atlas};
use wasm_bindgen::prelude::*;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use crate::server::{Equipment, Server};

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub struct Studies(Equipment);

#[wasm_bindgen(js_name = fetchStudies)]
pub async fn fetch_studies() -> Result<Studies, JsError> {
    studies().await.map_err(|_| JsError::new("a part of the engine could not be fetched"))
}

#[wasm_split(studies, fallible)]
fn studies() -> Result<Studies, SplitLoaderError> {
    Ok(Studies(Equipment { ask: Session::ask, start_atlas }))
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

    /// Whether a question or a run waits for [`Endpoint::equip`].
    #[wasm_bindgen(js_name = lacksStudies)]
    pub fn lacks_studies(&self) -> bool {
        self.0.lacks_equipment()
    }

    pub fn equip(&mut self, studies: &Studies) {
        self.0.equip(studies.0);
    }

    /// Does one slice of work, which may give a reply.
    pub fn step(&mut self) -> Result<Option<Vec<u8>>, JsError> {
        self.0.step().map(|reply| postcard::to_allocvec(&reply).map_err(unreadable)).transpose()
    }
}

fn unreadable(_: postcard::Error) -> JsError {
    JsError::new("the page and the engine come from different builds")
}
