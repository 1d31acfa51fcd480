//! A vector-step loop, a step at a time: its lanes, flags, scratch arrays and cursors.

use std::ops::Range;

use fabricscope_model::{CursorView, Inspection, Pe, StepView, Values};
use fabricscope_scene::Theme;
use leptos::prelude::*;

use super::memory::{Shades, shades, value_cell};
use super::widgets::{cell, group, note, span};
use crate::on_demand::lazy;
use crate::state::{App, Run};

/// A loop with more steps than this gets no strip of them.
const MOST_STEPS: usize = 64;
/// A longer step is folded.
const MOST_COLUMNS: usize = 16;

/// Nothing, unless the PE in focus has such a loop.
pub fn steps(app: App) -> AnyView {
    let is_wanted = Memo::new(move |_| stepping_pe(app).is_some());
    (move || is_wanted.get().then(|| lazy!(lanes, section, app))).into_any()
}

fn stepping_pe(app: App) -> Option<Pe> {
    let (run, pe) = (app.runner.run.get()?, app.pe_in_focus()?);
    let plan = &run.layout.plan;
    plan.kernels[usize::from(plan.tile(pe)?.kernel?)].has_vector_steps.then_some(pe)
}

fn section(app: App) -> AnyView {
    let pe = Memo::new(move |_| stepping_pe(app));
    Effect::new(move || _ = pe.get().map(|pe| app.inspect(pe)));
    let body = move || {
        let (run, inspection) = (app.runner.run.get()?, app.runner.inspection.answer.get());
        let inspection = inspection.filter(|it| Some(it.pe) == pe.get());
        Some(match inspection.as_deref().and_then(|it| Some((it, it.step.as_ref()?))) {
            Some((inspection, step)) => step_view(&run, inspection, step, app.looks.theme()),
            None => note("In this cycle the core is not in a hardware vector-step loop."),
        })
    };
    view! { <section class="steps" aria-label="Vector step">{body}</section> }.into_any()
}

fn step_view(run: &Run, inspection: &Inspection, step: &StepView, theme: Theme) -> AnyView {
    let lanes = usize::from(step.lengths.get(step.present).copied().unwrap_or(0));
    let columns = lanes.div_ceil(lanes.div_ceil(MOST_COLUMNS).max(1)).max(1);
    let mut rows = Vec::new();
    for first in (0..lanes).step_by(columns) {
        rows.extend(lane_rows(inspection, step, first..lanes.min(first + columns), theme));
    }
    for &cursor in &step.cursors {
        rows.extend(cursor_rows(&inspection.variables[cursor.array], cursor, columns, theme));
    }
    let style = format!("--columns:{columns}");
    let lanes = view! { <div class="lanes" prop:style=style tabindex="0">{rows}</div> };
    group("", vec![heading(run, step), strip(step), lanes.into_any()])
}

fn lane_rows(
    inspection: &Inspection,
    step: &StepView,
    lanes: Range<usize>,
    theme: Theme,
) -> Vec<AnyView> {
    let numbered = lanes.clone().map(|lane| {
        span(if lane < step.lanes_done.into() { "lane done" } else { "lane" }, lane.to_string())
    });
    let mut rows = row("", "lane", numbered);
    for (walks, role) in [(&step.arrays, "this step"), (&step.scratch, "scratch")] {
        for (array, elements) in walks {
            let values = &inspection.variables[*array];
            let scale = shades(values, theme);
            let elements = elements.get(lanes.clone()).unwrap_or_default();
            rows.extend(row(
                &values.name,
                role,
                elements.iter().map(|&it| element("cell", values, it, scale)),
            ));
        }
    }
    let flags = lanes.map(|lane| match step.flags.get(lane) {
        Some(true) => span("flag set", "✓"),
        Some(false) => span("flag clear", "·"),
        None => span("flag", ""),
    });
    rows.extend(row("VF0", "flags", flags));
    rows
}

fn heading(run: &Run, step: &StepView) -> AnyView {
    let name = run.layout.plan.files.get(step.statement.file as usize);
    let file = run.program.files.iter().find(|file| Some(&file.name) == name);
    let line = file.and_then(|file| file.text.lines().nth(step.statement.line as usize - 1));
    let code = line.and_then(|line| line.split("//").next()).unwrap_or_default().trim();
    let title = format!("Step {} of {}", step.present + 1, step.lengths.len());
    let doing = if step.statement == step.line {
        span("note", "on to the next")
    } else {
        span("mono", code)
    };
    group("heading", vec![span("title", title), doing])
}

/// The loop's whole range, cut into its steps.
fn strip(step: &StepView) -> AnyView {
    let parts = step.lengths.iter().enumerate().filter(|_| step.lengths.len() <= MOST_STEPS);
    let part = |(index, length): (usize, &u16)| {
        let class =
            ["part past", "part present", "part"][(index.cmp(&step.present) as i8 + 1) as usize];
        cell(
            class,
            length.to_string(),
            format!("Step {}: {length} elements", index + 1),
            format!("flex:{length}"),
        )
    };
    group("strip", parts.map(part).collect())
}

fn row(name: &str, role: &str, cells: impl Iterator<Item = AnyView>) -> Vec<AnyView> {
    let label = group("label", vec![span("mono", name), span("note", role)]);
    std::iter::once(label).chain(cells).collect()
}

fn element(class: &'static str, values: &Values, element: i32, scale: Shades) -> AnyView {
    match usize::try_from(element).ok().filter(|&it| it < values.bits.len()) {
        Some(element) => value_cell(class, values, element, scale),
        None => cell(
            "cell outside",
            "!".to_owned(),
            format!("{}[{element}] is outside the array", values.name),
            String::new(),
        ),
    }
}

/// The stretch of its array that a cursor is in, under indices of its own.
fn cursor_rows(values: &Values, cursor: CursorView, columns: usize, theme: Theme) -> Vec<AnyView> {
    let (scale, length) = (shades(values, theme), values.bits.len() as i32);
    let first = (cursor.element + 1 - columns as i32).max(0);
    let shown = first..first + columns as i32;
    let mut rows = row("", "index", shown.clone().map(|at| span("index", at.to_string())));
    let cells = shown.map(|at| match (at == cursor.element, at < length) {
        (true, true) => element("cell cursor", values, at, scale),
        (false, true) => element("cell", values, at, scale),
        (is_cursor, false) => span(if is_cursor { "cell cursor" } else { "" }, ""),
    });
    rows.extend(row(&values.name, &format!("cursor at {}", cursor.element), cells));
    rows
}
