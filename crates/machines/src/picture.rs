//! Either machine at one cycle, as the page would draw it.

use fabricscope_model::tensix::{ChipRequest, ChipView, is_project};
use fabricscope_model::{Answer, Options, Outcome, Pe, Question};
use fabricscope_scene::tensix::ChipScene;
use fabricscope_scene::{Camera, Svg};
use fabricscope_tensix as tensix;
use fabricscope_workbench::{self as wafer, Files, Picture};

/// As SVG. A program that is rejected has none.
pub fn picture(
    files: &Files,
    options: &Options,
    picture: &Picture,
) -> Result<String, Box<Outcome>> {
    Ok(match is_project(files.keys()) {
        true => chip_picture(&mut tensix::Session::build(files, options)?, picture),
        false => picture.svg(&mut wafer::Session::build(files, options)?, files),
    })
}

/// Runs the session to its end first.
fn chip_picture(session: &mut tensix::Session, picture: &Picture) -> String {
    let (plan, outcome) = (session.plan(), session.finish().clone());
    let Picture { size, theme, area, .. } = *picture;
    let cycle = picture.cycle.min(outcome.verdict.cycle);
    let request = ChipRequest::around(cycle, outcome.verdict.cycle, Pe::default());
    let view = match session.answer(Question::Chip(request)) {
        Answer::Chip(bytes) => postcard::from_bytes::<ChipView>(&bytes).ok(),
        _ => None,
    };
    let scene = ChipScene {
        view: view.as_ref(),
        time: cycle.0.into(),
        hop_cycles: plan.hop_cycles,
        camera: Camera::fit_part(area.unwrap_or(plan.area), size),
        selection: None,
        isolated: None,
        shows_heat: false,
        verdict: outcome.verdict_at(cycle),
    };
    let title = &format!("The chip at cycle {cycle}");
    Svg { shapes: &scene.shapes(), size, theme, title }.to_string()
}
