//! The Tensix chip in the page's worker, and beside a script.

mod server;

use wasm_bindgen::prelude::*;

use crate::server::Server;

#[wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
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

/// A [`fabricscope_tensix::Device`].
#[wasm_bindgen]
#[derive(Default)]
pub struct Device {
    device: fabricscope_tensix::Device,
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl Device {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn call(&mut self, request: &str, bytes: &[u8]) -> String {
        let reply;
        (reply, self.bytes) = self.device.call(request, bytes);
        reply
    }

    /// Those that go with the last reply.
    #[wasm_bindgen(js_name = takeBytes)]
    pub fn take_bytes(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }
}

fn unreadable(_: postcard::Error) -> JsError {
    JsError::new("the page and the engine come from different builds")
}
