//! Code that playing a lesson does not need. The build moves whatever is reached only through these
//! macros into a chunk of the given name, which is fetched when it is first used.

use std::pin::Pin;
use std::sync::OnceLock;

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_split_helpers::SplitLoaderError;

use crate::state::{App, Attempt};

pub type Pane = fn(App) -> AnyView;
type Driver = fn(App);
pub type Fetch<F> = Pin<Box<dyn Future<Output = Result<F, SplitLoaderError>>>>;

/// `fetch!(chunk, function, fn(A) -> B).await` gives the function, unless the network fails.
macro_rules! fetch {
    ($chunk:ident, $function:path, $signature:ty) => {{
        #[wasm_split_helpers::wasm_split($chunk, fallible)]
        fn $chunk() -> Result<$signature, wasm_split_helpers::SplitLoaderError> {
            Ok($function)
        }
        Box::pin($chunk()) as $crate::on_demand::Fetch<$signature>
    }};
}

/// `lazy!(chunk, pane, app)` stands for `pane(app)`. A chunk may hold several panes, but its name
/// must not be that of one.
macro_rules! lazy {
    ($chunk:ident, $pane:path, $app:expr) => {{
        use $crate::on_demand::{Pane, fetch, show};
        static FETCHED: std::sync::OnceLock<Pane> = std::sync::OnceLock::new();
        show($app, &FETCHED, || fetch!($chunk, $pane, Pane))
    }};
}

pub(crate) use {fetch, lazy};

pub fn show(app: App, fetched: &'static OnceLock<Pane>, fetch: fn() -> Fetch<Pane>) -> AnyView {
    if let Some(pane) = fetched.get() {
        return pane(app);
    }
    let has_failed = RwSignal::new(false);
    let start = move || {
        spawn_local(async move {
            let outcome = fetch().await.map(|pane| fetched.set(pane));
            has_failed.try_set(outcome.is_err());
        });
    };
    start();
    let content = move || match (has_failed.get(), fetched.get()) {
        (_, Some(pane)) => pane(app),
        (false, None) => view! { <div class="note fetching">"Loading…"</div> }.into_any(),
        (true, None) => view! {
            <div class="note unfetched" role="alert">
                "This part of the page could not be fetched. If that lasts, reload the page. "
                <button class="link" on:click=move |_| start()>"Try again"</button>
            </div>
        }
        .into_any(),
    };
    content.into_any()
}

/// Fetches a function and calls it, once, when it is first `wanted`. It may set up effects. A
/// failure counts as one of the engine's, so the reader is told and can try again.
pub fn once(app: App, wanted: fn(App) -> bool, fetch: fn() -> Fetch<Driver>) {
    let (fetched, attempt) = (RwSignal::new(None::<Driver>), app.runner.attempt);
    // The end of a build would wipe out the news of a failure during it.
    let is_ready = move || !matches!(attempt.get(), Attempt::Building | Attempt::Crashed);
    Effect::new(move || match fetched.get() {
        Some(function) => untrack(|| function(app)),
        None if wanted(app) && is_ready() => spawn_local(async move {
            match (fetch().await, fetched.try_get_untracked()) {
                (Ok(function), Some(None)) => fetched.set(Some(function)),
                (Err(_), Some(None)) => attempt.set(Attempt::Crashed),
                _ => {}
            }
        }),
        None => {}
    });
}

/// Carries out a command once its code has come, if the app is still there.
pub fn obey_later<C: 'static>(app: App, command: C, fetch: Fetch<fn(App, C)>) {
    spawn_local(async move {
        if let Some(carry_out) = fetch.await.ok().filter(|_| !app.step.is_disposed()) {
            untrack(|| carry_out(app, command));
        }
    });
}
