//! What the reader is looking at, apart from the time.

use fabricscope_lesson::{Panel, Showing, View};
use fabricscope_model::{Area, Pe};
use fabricscope_scene::{Camera, Point, Size};
use leptos::prelude::*;

use crate::command::Line;

#[derive(Clone, Copy, Default)]
pub struct Focus {
    pub selection: RwSignal<Option<Pe>>,
    /// A color's name, which outlasts a rebuild as its number may not.
    pub isolated: RwSignal<Option<String>>,
    pub framing: RwSignal<Framing>,
    /// The size of the canvas.
    pub screen: RwSignal<Size>,
    pub file: RwSignal<String>,
    /// The line that was linked to or asked for.
    pub line: RwSignal<Option<Line>>,
    pub panel: RwSignal<Panel>,
    /// A variable's name, which outlasts a change of PE.
    pub variable: RwSignal<Option<String>>,
    pub showing: RwSignal<Showing>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Framing {
    /// These three follow the size of the canvas.
    #[default]
    Whole,
    Part(Area),
    /// What a link's sender saw: its middle, and how many PEs across and up.
    Seen(Point, Size),
    Free(Camera),
}

impl Framing {
    /// A camera is written in whole numbers, of which this many make a PE.
    pub const GRAIN: f64 = 1000.0;

    pub fn seen(numbers: [i32; 4]) -> Self {
        let [x, y, width, height] = numbers.map(|it| f64::from(it) / Self::GRAIN);
        Self::Seen(Point::new(x, y), Size { width, height })
    }
}

impl Focus {
    pub fn adopt(self, view: &View) {
        self.selection.set(view.select);
        self.isolated.set(view.isolate.clone());
        let framing = view.camera.map(Framing::seen).or(view.zoom.map(Framing::Part));
        self.framing.set(framing.unwrap_or_default());
        self.line
            .set(view.file.clone().and_then(|(file, line)| Some(Line { file, number: line? })));
        self.panel.set(view.panel);
        self.variable.set(view.variable.clone());
        self.showing.set(view.showing);
        let named = view.file.as_ref().map(|(file, _)| file);
        if let Some(file) = named.or(view.highlight.first().map(|anchor| &anchor.file)) {
            self.file.set(file.clone());
        }
    }

    /// A lone PE opens, to make room for values.
    pub fn camera(self, fabric: Area, has_values: bool) -> Camera {
        let screen = self.screen.get();
        match self.framing.get() {
            Framing::Free(camera) => Camera { screen, ..camera }.kept_on(fabric),
            Framing::Seen(centre, seen) => {
                let scale = (screen.width / seen.width).min(screen.height / seen.height);
                let camera = Camera { centre, scale: 1.0, screen };
                camera.zoomed(scale, screen.centre()).kept_on(fabric)
            }
            Framing::Part(part) if part.intersection(fabric).count() > 0 => {
                Camera::fit_part(part.intersection(fabric), screen)
            }
            Framing::Whole if has_values => Camera::fit_part(fabric, screen),
            Framing::Whole | Framing::Part(_) => Camera::fit(fabric, screen),
        }
    }
}
