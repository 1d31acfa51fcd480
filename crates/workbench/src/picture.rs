//! The grid at one cycle, as the page would draw it.

use fabricscope_model::{Area, Cycle, WindowRequest};
use fabricscope_scene::{Camera, Layout, Overlay, Scene, Size, Svg, Theme};

use crate::{Files, Session};

pub struct Picture<'a> {
    /// Any cycle past the run's end stands for its end.
    pub cycle: Cycle,
    /// The whole fabric if absent.
    pub area: Option<Area>,
    pub size: Size,
    pub theme: Theme,
    /// Kernels that only serve the others.
    pub scenery: &'a [String],
}

impl Picture<'_> {
    /// Runs the session to its end first. `files` are those that it was built from.
    pub fn svg(&self, session: &mut Session, files: &Files) -> String {
        let (plan, outcome) = (session.plan(), session.finish().clone());
        let Self { size, theme, .. } = *self;
        let cycle = self.cycle.min(outcome.verdict.cycle);
        let camera = Camera::fit_part(self.area.unwrap_or(plan.area), size);
        let (area, detail) = (camera.visible(plan.area), camera.detail(plan.area));
        let window = session.window(WindowRequest { from: cycle, to: cycle + 1, area, detail });
        let sources: Vec<&str> = plan.files.iter().map(|name| files[name].as_str()).collect();
        let layout = Layout::new(plan, self.scenery);
        let mut warnings = Overlay::signs(&outcome.diagnostics);
        warnings
            .retain(|it| cycle == outcome.verdict.cycle || it.cycle.is_none_or(|at| at < cycle.0));
        let waits = outcome.verdict_at(cycle).map(Overlay::of_verdict).unwrap_or_default();
        let scene = Scene {
            sources: &sources,
            window: Some(&window),
            time: cycle.0.into(),
            overlay: Overlay { warnings: &warnings, ..waits },
            ..Scene::still(&layout, camera)
        };
        let title = &format!("The grid at cycle {cycle}");
        Svg { shapes: &scene.shapes(), size, theme, title }.to_string()
    }
}
