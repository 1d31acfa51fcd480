//! The chip's picture and panes, put together.

use std::sync::Arc;

use fabricscope_lesson::{DEFAULT_SPEED, Panel};
use fabricscope_model::Pe;
use fabricscope_model::tensix::Noc;
use fabricscope_scene::tensix::{ChipScene, noc_name};
use fabricscope_scene::{Point, Shape};
use js_sys::futures::JsFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;

use super::{core, host, patterns, strip, toolbar};
use crate::command::Command;
use crate::state::tensix::reel::Reel;
use crate::state::tensix::script::{Script, Stage};
use crate::state::tensix::survey::Survey;
use crate::state::tensix::{Kit, Part};
use crate::state::{App, Attempt};
use crate::views::inspector::tab;
use crate::views::language::{FETCHED, Language};
use crate::views::widgets::{group, span};

/// A command takes over a thousand cycles to reach its cores.
const CHIP_SPEED: u32 = 1024;

#[derive(Clone, Copy)]
struct Chip {
    app: App,
    reel: Reel,
    script: Script,
    survey: Survey,
}

pub fn assemble(app: App) {
    // The optimiser would otherwise call it directly, and so pull it out of this chunk.
    _ = FETCHED.set(std::hint::black_box(language));
    let chip =
        Chip { app, reel: Reel::new(app), script: Script::new(app), survey: Survey::new(app) };
    if app.clock.get().speed == DEFAULT_SPEED {
        app.run(Command::SetSpeed(CHIP_SPEED));
    }
    let tools = app.host().tensix_tools();
    spawn_local(async move {
        match JsFuture::from(tools).await {
            Ok(tools) => {
                chip.script.tools.try_set_value(Some(tools.unchecked_into()));
                app.kit.try_set(Some(Arc::new(chip)));
            }
            Err(_) => _ = app.runner.attempt.try_set(Attempt::Crashed),
        }
    });
}

fn language(ending: &str) -> Option<Language> {
    let of = |name, reference, highlight| Some(Language { name, reference, highlight });
    match ending {
        "cpp" | "h" | "hpp" => of("C++", "cpp", fabricscope_cpp::highlight),
        "py" => of("Python", "komorebi", fabricscope_assist::highlight_python),
        "toml" => of("TOML", "tensix", fabricscope_assist::highlight_toml),
        _ => None,
    }
}

/// How a view's `isolate` names a NoC.
pub fn isolating(noc: Noc) -> String {
    noc_name(noc).to_ascii_lowercase().replace(' ', "")
}

impl Chip {
    fn look<T>(self, read: impl FnOnce(ChipScene) -> T) -> Option<T> {
        let Self { app, reel, .. } = self;
        let run = app.runner.run.get().filter(|run| run.layout.plan.is_tensix)?;
        let (frame, outcome) = (reel.frame.get(), app.runner.outcome.get());
        let isolated = app.focus.isolated.get();
        Some(read(ChipScene {
            view: frame.as_ref().map(|frame| &*frame.view),
            time: frame.as_ref().map_or(0.0, |frame| frame.time),
            hop_cycles: run.layout.plan.hop_cycles,
            camera: app.camera(),
            selection: app.selection(),
            isolated: Noc::ALL.into_iter().find(|&noc| Some(isolating(noc)) == isolated),
            shows_heat: app.explain.heat.get().is_some(),
            verdict: outcome.as_ref().and_then(|it| it.verdict_at(app.cycle.get())),
        }))
    }

    fn tabs(self) -> AnyView {
        let app = self.app;
        let name = move || app.pe_in_focus().map_or("Core".to_owned(), |core| app.name_of(core));
        let others = [
            (Panel::Why, "Why"),
            (Panel::Host, "Host"),
            (Panel::Listing, "Listing"),
            (Panel::Checks, "Checks"),
            (Panel::Rows, "Rows"),
            (Panel::WhatIf, "What if"),
        ];
        let others = others.map(|(panel, name)| tab(app, panel, span("", name)));
        group("tabs", [tab(app, Panel::Pe, name.into_any())].into_iter().chain(others).collect())
    }
}

impl Kit for Chip {
    fn is_drawn(&self) -> bool {
        self.reel.has_playhead()
    }

    fn shapes(&self) -> Vec<Shape> {
        self.look(|scene| scene.shapes()).unwrap_or_default()
    }

    fn tooltip(&self, pixel: Point) -> Option<Vec<String>> {
        self.look(|scene| scene.tooltip(pixel))?
    }

    fn core_under(&self, pixel: Point) -> Option<Pe> {
        self.look(|scene| scene.core_under(pixel))?
    }

    fn script_failure(&self) -> Option<String> {
        let Stage::Failed(failure) = self.script.stage.get() else { return None };
        let is_shown = self.app.runner.is_replaying() || !self.script.has_host_file();
        let first_line = failure.message.lines().next()?.to_owned();
        (is_shown && !self.script.is_outdated()).then_some(first_line)
    }

    fn pane(&self, part: Part) -> AnyView {
        let Self { app, reel, script, survey } = *self;
        match part {
            Part::Toolbar => (toolbar::toolbar(app), strip::strip(app, reel)).into_any(),
            Part::FileAction => host::file_action(app, script),
            Part::Tabs => self.tabs(),
            Part::Panel if app.focus.panel.get() == Panel::Host => host::host(app, script),
            Part::Panel => core::core(app, reel),
            Part::Patterns => patterns::patterns(app, survey),
        }
    }
}
