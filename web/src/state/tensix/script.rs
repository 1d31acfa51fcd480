//! A run of the project's Python script, whose commands the chip then replays.

use std::sync::Arc;

use fabricscope_lesson::{Panel, Program};
use fabricscope_model::Cycle;
use js_sys::futures::JsFuture;
use js_sys::{Reflect, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::host::{TensixTools, entries};
use crate::state::App;
use crate::state::playback::Aim;

#[derive(Clone, Default, PartialEq)]
pub enum Stage {
    #[default]
    NotRun,
    Running,
    Stopped,
    Ended,
    Failed(Failure),
}

#[derive(Clone, PartialEq, Deserialize)]
pub struct Failure {
    pub message: String,
    pub file: Option<String>,
    pub line: Option<u32>,
}

#[derive(Clone, Copy)]
pub struct Script {
    app: App,
    pub tools: StoredValue<Option<TensixTools>, LocalStorage>,
    pub stage: RwSignal<Stage>,
    pub output: RwSignal<String>,
    /// The program as it was when it last ran.
    ran: RwSignal<Option<Arc<Program>>>,
    /// Counts the starts and stops, so that the end of an earlier run is ignored.
    turn: StoredValue<u32>,
}

impl Script {
    pub fn new(app: App) -> Self {
        let (stage, output, ran, turn) = Default::default();
        let script = Self { app, tools: StoredValue::new_local(None), stage, output, ran, turn };
        on_cleanup(move || script.halt());
        script
    }

    /// The open file if it is a script, or else the project's first.
    pub fn name(self) -> Option<String> {
        let names = [self.app.open_name()].into_iter().chain(self.app.program().names());
        names.into_iter().find(|name| name.ends_with(".py"))
    }

    /// Whether the project also has commands that need no Python.
    pub fn has_host_file(self) -> bool {
        self.app.program().text("host.toml").is_some()
    }

    pub fn is_outdated(self) -> bool {
        self.ran.get().is_some_and(|ran| ran != self.app.program())
    }

    /// Only a reader's click may call this, since a link's script is a stranger's.
    pub fn run(self) {
        let (Some(name), Some(tools)) = (self.name(), self.tools.get_value()) else { return };
        self.halt();
        let (program, turn) = (self.app.program(), self.turn.get_value());
        self.ran.set(Some(program.clone()));
        self.output.set(String::new());
        self.stage.set(Stage::Running);
        self.app.show_panel(Panel::Host);
        spawn_local(async move {
            let hear = Closure::<dyn Fn(String)>::new(move |text: String| {
                self.output.try_update(|output| *output += &text);
            });
            let ending = JsFuture::from(tools.run(&entries(&program), &name, hear.as_ref())).await;
            if self.turn.try_get_value() == Some(turn) {
                untrack(|| self.end(&ending.unwrap_or_default()));
            }
        });
    }

    pub fn stop(self) {
        self.halt();
        self.stage.set(Stage::Stopped);
    }

    /// Goes back to the commands of `host.toml`.
    pub fn leave(self) {
        self.app.choose(self.app.runner.settings.get());
    }

    fn halt(self) {
        self.turn.try_update_value(|turn| *turn += 1);
        self.tools.try_get_value().flatten().inspect(|tools| tools.stop());
    }

    fn end(self, ending: &JsValue) {
        let field = |name: &str| Reflect::get(ending, &name.into()).unwrap_or_default();
        let failure = serde_wasm_bindgen::from_value(field("error")).ok();
        self.stage.set(failure.map_or(Stage::Ended, Stage::Failed));
        // Its lines would be those of another text.
        let recording =
            field("recording").dyn_into::<Uint8Array>().ok().filter(|_| !self.is_outdated());
        if let Some(recording) = recording {
            self.app.complaint.set(None);
            self.app.aim.set(Aim::Cycle(Cycle(0)));
            self.app.runner.replay(Some(Arc::new(recording.to_vec())));
        }
    }
}
