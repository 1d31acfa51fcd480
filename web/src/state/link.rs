//! The line to an engine in a worker. Dropping it ends that engine, whatever it is doing.

use fabricscope_model::protocol::{Message, Reply, Request};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::host::{Connection, Host};

pub struct Link {
    connection: Connection,
    /// Whether its worker has stopped listening, and should be given no other line.
    pub is_stuck: bool,
    pub is_tensix: bool,
    _listener: Closure<dyn Fn(JsValue)>,
}

pub enum Broken {
    /// The engine did not load, has crashed, or does not speak this build's protocol.
    Crashed,
    /// Another engine's crash took down the worker that they shared.
    Lost,
}

impl Link {
    pub fn open(
        host: &Host,
        is_tensix: bool,
        hear: impl Fn(Result<Message<Reply>, Broken>) + 'static,
    ) -> Self {
        let listener = Closure::<dyn Fn(JsValue)>::new(move |message: JsValue| {
            hear(match message.as_string().as_deref() {
                Some("lost") => Err(Broken::Lost),
                Some(_) => Err(Broken::Crashed),
                None => postcard::from_bytes(&message.unchecked_into::<Uint8Array>().to_vec())
                    .map_err(|_| Broken::Crashed),
            });
        });
        let connection = host.connect(if is_tensix { "tensix" } else { "worker" }, &listener);
        Self { connection, is_stuck: false, is_tensix, _listener: listener }
    }

    pub fn send(&self, request: &Message<Request>) {
        self.connection.send(&postcard::to_allocvec(request).unwrap_or_default());
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.connection.close(self.is_stuck);
    }
}
