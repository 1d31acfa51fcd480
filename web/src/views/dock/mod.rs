//! The strip along the bottom: the transport, and what it can open.

mod transport;

use leptos::prelude::*;

use super::timing::timing;
use crate::on_demand::lazy;
use crate::state::App;

pub fn dock(app: App) -> AnyView {
    view! {
        <section class="dock" aria-label="Time">
            {transport::transport(app)}
            {move || app.dock.timing.get().then(|| lazy!(charts, timing, app))}
        </section>
    }
    .into_any()
}
