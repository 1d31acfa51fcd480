//! Hands the browser a file to save.

use std::time::Duration;

use fabricscope_scene::{Shape, Size, Theme};
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

use crate::painter::{Medium, new_canvas, paint};

/// A PNG's pixels to one of CSS, whatever the screen has.
const DENSITY: f64 = 2.0;
/// Nothing tells when a browser has read the file.
const KEPT_FOR: Duration = Duration::from_secs(60);

pub fn bytes(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    // With a type of text, some browsers would add `.txt` to the name.
    let options = BlobPropertyBag::new();
    options.set_type("application/octet-stream");
    let parts = Array::of1(&Uint8Array::from(bytes));
    blob(name, &Blob::new_with_u8_array_sequence_and_options(&parts, &options)?)
}

/// `done` is told later whether it worked.
pub fn png(
    name: String,
    (size, mut shapes): (Size, Vec<Shape>),
    theme: Theme,
    done: impl FnOnce(Result<(), JsValue>) + 'static,
) -> Result<(), JsValue> {
    let canvas = new_canvas()?;
    shapes.insert(0, Shape::backdrop(size));
    paint(&canvas, Medium { size, density: DENSITY, theme }, &shapes)?;
    let save =
        move |image: Option<Blob>| done(image.ok_or(JsValue::NULL).and_then(|it| blob(&name, &it)));
    canvas.to_blob(Closure::once_into_js(save).unchecked_ref())
}

fn blob(name: &str, blob: &Blob) -> Result<(), JsValue> {
    let url = Url::create_object_url_with_blob(blob)?;
    let anchor: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    set_timeout(move || _ = Url::revoke_object_url(&url), KEPT_FOR);
    Ok(())
}
