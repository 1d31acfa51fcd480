//! Gathers what a file needs, from the page or the worker, and saves it.

use std::io::{self, Write};
use std::ops::Range;

use fabricscope_export::{
    trace_request, write_npy, write_sweep_csv, write_symbol_csv, write_trace,
};
use fabricscope_model::{Answer, Area, Cycle, Question, SymbolInfo, Timeline, Values, with_commas};
use fabricscope_scene::{Shape, Size, Svg};
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::download;
use crate::state::App;
use crate::state::export::{ExportCommand, Picture};
use crate::views::grid;

/// A file is written on the page's own thread, so these keep that to about a second.
const MAX_TRACED_PE_CYCLES: u64 = 250_000;
const MAX_VALUES: u64 = 1_000_000;

#[derive(Clone, Copy)]
pub struct Saver {
    app: App,
    /// What has become of the last file, or why there is none.
    pub news: RwSignal<Option<Result<String, String>>>,
    /// A name, which outlasts a rebuild.
    symbol: RwSignal<Option<String>>,
    awaited: RwSignal<Option<Awaited>>,
}

/// What the worker has been asked for.
#[derive(Clone)]
enum Awaited {
    Trace(Question),
    Values { file: String, write: fn(&mut dyn Write, &Values) -> io::Result<()> },
}

/// The PEs in view or the Tensix core in focus, over the marked cycles or else all.
pub fn traced(app: App) -> (Area, Range<Cycle>) {
    let whole = || Cycle(0)..app.runner.last() + 1;
    let core = app.pe_in_focus().filter(|_| app.is_tensix.get());
    (
        core.map_or_else(|| app.camera().visible(app.fabric()), Area::of),
        app.dock.interval.get().unwrap_or_else(whole),
    )
}

pub fn shown_cycle(app: App, picture: Picture) -> Cycle {
    app.trial.twin.get().filter(|_| picture == Picture::OtherGrid).unwrap_or(app).own_cycle()
}

impl Saver {
    pub fn new(app: App) -> Self {
        let saver = Self {
            app,
            news: RwSignal::default(),
            symbol: RwSignal::default(),
            awaited: RwSignal::default(),
        };
        Effect::new(move || {
            app.runner.run.track();
            saver.awaited.set(None);
            saver.news.set(None);
        });
        Effect::new(move || {
            if let Some(command) = app.export.wanted.get() {
                app.export.wanted.set(None);
                if let Err(refusal) = untrack(|| saver.obey(command)) {
                    saver.news.set(Some(Err(refusal)));
                }
            }
        });
        let tracer = app.runner.ask(move || match saver.awaited.get()? {
            Awaited::Trace(question) => Some(question),
            Awaited::Values { .. } => None,
        });
        Effect::new(move || {
            if let Some(Answer::Timeline(timeline)) =
                tracer.latest.get().as_ref().map(|it| &it.answer)
            {
                untrack(|| saver.save_trace(timeline));
            }
        });
        Effect::new(move || {
            if let Some(values) = app.runner.values.get() {
                app.runner.values.set(None);
                let refusal =
                    "So many PEs cannot be run again. Their values can be saved in the last cycle.";
                match values {
                    Some(values) => untrack(|| saver.save_values(&values)),
                    None => saver.news.set(Some(Err(refusal.into()))),
                }
            }
        });
        saver
    }

    /// The chosen symbol's place among the plan's, or else that of the first that is not scenery.
    pub fn symbol_index(self) -> usize {
        let Some(run) = self.app.runner.run.get() else { return 0 };
        let (plan, lesson, name) = (&run.layout.plan, self.app.lesson(), self.symbol.get());
        let matters =
            |it: &SymbolInfo| !lesson.scenery.contains(&plan.kernels[usize::from(it.kernel)].name);
        let chosen = plan.symbols.iter().position(|it| Some(&it.name) == name.as_ref());
        chosen.or_else(|| plan.symbols.iter().position(matters)).unwrap_or_default()
    }

    fn obey(self, command: ExportCommand) -> Result<(), String> {
        let (app, theme) = (self.app, self.app.looks.theme());
        match command {
            ExportCommand::Svg(picture) => {
                let (name, (size, shapes)) = self.picture(picture)?;
                let title =
                    &format!("{} at cycle {}", app.lesson().title, shown_cycle(app, picture));
                let svg = Svg { shapes: &shapes, size, theme, title };
                self.save(name + ".svg", &|out| write!(out, "{svg}"));
            }
            ExportCommand::Png(picture) => {
                let (name, sheet) = self.picture(picture)?;
                let name = name + ".png";
                download::png(name.clone(), sheet, theme, move |saved| self.tell(&name, saved))
                    .map_err(|_| "The browser could not draw the picture.")?;
            }
            ExportCommand::Trace => {
                let (area, cycles) = traced(app);
                let request = trace_request(area, cycles, MAX_TRACED_PE_CYCLES).map_err(|why| {
                    format!("{why}. Zoom in, or mark an interval on the timeline.")
                })?;
                self.wait_for(Awaited::Trace(Question::Timeline(request)));
            }
            ExportCommand::ChooseSymbol(index) => {
                self.symbol.set(Some(self.symbol_at(index)?.name))
            }
            ExportCommand::Npy => self.ask_for_values("npy", write_npy)?,
            ExportCommand::Csv => self.ask_for_values("csv", write_symbol_csv)?,
            ExportCommand::Sweep => {
                let study = app.trial.study.read();
                let study = study.as_ref().ok_or("There is no sweep.")?;
                let name = format!("{}-sweep-{}.csv", app.lesson().id, study.axis.name());
                self.save(name, &|out| write_sweep_csv(out, &study.axis, &study.runs));
            }
        }
        Ok(())
    }

    /// With its file's name, but for the extension.
    fn picture(self, picture: Picture) -> Result<(String, (Size, Vec<Shape>)), String> {
        let app = self.app;
        let (name, sheet) = match picture {
            Picture::Grid => ("grid", Some(grid::sheet(app))),
            Picture::OtherGrid => ("other-grid", app.trial.twin.get().map(grid::sheet)),
            Picture::Timeline => ("timeline", app.dock.sheet()),
        };
        let name = format!("{}-{name}-{}", app.lesson().id, shown_cycle(app, picture));
        Ok((name, sheet.ok_or("That picture is not drawn yet.")?))
    }

    fn symbol_at(self, index: usize) -> Result<SymbolInfo, String> {
        let symbol =
            self.app.runner.run.get().and_then(|run| run.layout.plan.symbols.get(index).cloned());
        Ok(symbol.ok_or("This run has no symbols.")?)
    }

    fn ask_for_values(
        self,
        extension: &str,
        write: fn(&mut dyn Write, &Values) -> io::Result<()>,
    ) -> Result<(), String> {
        let SymbolInfo { name, shape, pes, .. } = self.symbol_at(self.symbol_index())?;
        let count =
            shape.iter().fold(u64::from(pes), |count, &(_, extent)| count * u64::from(extent));
        if count > MAX_VALUES {
            let [count, limit] = [count, MAX_VALUES].map(with_commas);
            return Err(format!(
                "{name} has {count} values, and the page saves up to {limit}. The command line has no such limit."
            ));
        }
        let cycle = self.app.own_cycle();
        self.wait_for(Awaited::Values { file: format!("{name}-{cycle}.{extension}"), write });
        self.app.runner.read(name, cycle);
        Ok(())
    }

    fn wait_for(self, awaited: Awaited) {
        self.awaited.set(Some(awaited));
        self.news.set(Some(Ok("Replaying the run…".into())));
    }

    fn save_trace(self, timeline: &Timeline) {
        if let Some((Awaited::Trace(_), run)) = self.awaited.get().zip(self.app.runner.run.get()) {
            let outcome = self.app.runner.outcome.get();
            let verdict = outcome.as_ref().map(|outcome| &outcome.verdict);
            let name = format!("{}-trace.json", self.app.lesson().id);
            self.save(name, &|out| write_trace(out, &run.layout.plan, timeline, verdict));
        }
    }

    fn save_values(self, values: &Values) {
        if let Some(Awaited::Values { file, write }) = self.awaited.get() {
            self.save(file, &|out| write(out, values));
        }
    }

    fn save(self, name: String, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        let mut bytes = Vec::new();
        let written = write(&mut bytes).map_err(|_| JsValue::NULL);
        self.awaited.set(None);
        self.tell(&name, written.and_then(|()| download::bytes(&name, &bytes)));
    }

    fn tell(self, name: &str, saved: Result<(), JsValue>) {
        let news = saved
            .map(|()| format!("Saved {name}."))
            .map_err(|_| format!("The browser could not save {name}."));
        self.news.try_set(Some(news));
    }
}
