use fabricscope_scene::Size;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{Element, ResizeObserver};

/// Observes for as long as it lives.
struct SizeWatch {
    observer: ResizeObserver,
    _listener: Closure<dyn Fn()>,
}

impl Drop for SizeWatch {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Keeps `size` at that of an element on the screen.
pub fn watch_size(element: Element, size: RwSignal<Size>) {
    let observed = element.clone();
    let listener = Closure::<dyn Fn()>::new(move || {
        let rect = element.get_bounding_client_rect();
        size.set(Size { width: rect.width(), height: rect.height() });
    });
    if let Ok(observer) = ResizeObserver::new(listener.as_ref().unchecked_ref()) {
        observer.observe(&observed);
        StoredValue::new_local(SizeWatch { observer, _listener: listener });
    }
}
