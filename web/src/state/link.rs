//! The line to a worker. Dropping it ends the worker, whatever that is doing.

use fabricscope_model::protocol::{Message, Reply, Request};
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker, WorkerOptions, WorkerType};

pub struct Link {
    worker: Worker,
    _listener: Closure<dyn Fn(Event)>,
}

/// The worker did not load, has crashed, or does not speak this build's protocol.
pub struct Broken;

impl Link {
    pub fn open(
        url: &str,
        hear: impl Fn(Result<Message<Reply>, Broken>) + 'static,
    ) -> Result<Self, Broken> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(url, &options).map_err(|_| Broken)?;
        let listener = Closure::<dyn Fn(Event)>::new(move |event: Event| {
            let message = event.dyn_ref::<MessageEvent>();
            let bytes = message.map(|message| Uint8Array::new(&message.data()).to_vec());
            hear(bytes.and_then(|bytes| postcard::from_bytes(&bytes).ok()).ok_or(Broken));
        });
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Ok(Self { worker, _listener: listener })
    }

    pub fn send(&self, request: &Message<Request>) -> Result<(), Broken> {
        let bytes = Uint8Array::from(&postcard::to_allocvec(request).map_err(|_| Broken)?[..]);
        let moved = Array::of1(&bytes.buffer());
        self.worker.post_message_with_transfer(&bytes, &moved).map_err(|_| Broken)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}
