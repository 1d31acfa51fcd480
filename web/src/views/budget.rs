//! What each kernel uses of a PE, and where in memory.

use fabricscope_lesson::with_commas;
use fabricscope_model::{Budget, Color, MemoryRegion, Plan, Tile};
use fabricscope_scene::Ink;
use leptos::prelude::*;

use super::widgets::{group, inked, note, span, swatch, table};
use crate::state::App;

pub fn budget(app: App) -> AnyView {
    let Some(run) = app.runner.run.get() else { return note("Nothing has been built yet.") };
    let plan = &run.layout.plan;
    let kernel = app.selected_kernel().or((0..plan.kernels.len()).next());
    let mut parts = Vec::from_iter(kernel.map(|kernel| memory_map(app, plan, kernel)));
    parts.push(resources(plan));
    parts.extend(kernel.and_then(|kernel| input_queues(plan, kernel)));
    group("budget", parts)
}

fn resources(plan: &Plan) -> AnyView {
    let amount = |amount: u32| match amount {
        0 => span("absent", "–"),
        _ => span("", with_commas(amount.into())),
    };
    let row = |name: &str, used: &dyn Fn(usize) -> u32, capacity: u32| {
        let amounts = (0..plan.kernels.len()).map(used).chain([capacity]).map(amount);
        std::iter::once(span("", name)).chain(amounts).collect()
    };
    let of_budget = |name: &str, part: fn(Budget) -> u32| {
        row(name, &|kernel| part(plan.kernels[kernel].budget), part(plan.capacity))
    };
    let most_colors = |kernel: usize| {
        let runs_it = |tile: &&Tile| tile.kernel == Some(kernel as u16);
        plan.tiles.iter().filter(runs_it).map(|tile| tile.routes.len() as u32).max().unwrap_or(0)
    };
    let kernels = plan.kernels.iter().map(|kernel| kernel.name.clone());
    let headings =
        ["Resource".to_owned()].into_iter().chain(kernels).chain(["A PE has".to_owned()]);
    let rows = vec![
        row("Colors", &most_colors, Color::COUNT as u32),
        of_budget("Input queues", |budget| budget.inputs),
        of_budget("Output queues", |budget| budget.outputs),
        of_budget("Microthreads", |budget| budget.microthreads),
        of_budget("Tasks", |budget| budget.tasks),
        of_budget("Memory, in 16-bit words", |budget| budget.total_words),
    ];
    table(headings.collect(), rows)
}

fn input_queues(plan: &Plan, kernel: usize) -> Option<AnyView> {
    let tile = plan.tiles.iter().find(|tile| tile.kernel == Some(kernel as u16))?;
    let depths: Vec<_> =
        tile.inputs.iter().map(|it| format!("{} on {}", it.depth, it.socket)).collect();
    let doubled = if plan.kernels[kernel].doubles_queues {
        " Each has the slots of an unused queue too."
    } else {
        ""
    };
    let name = &plan.kernels[kernel].name;
    (!depths.is_empty()).then(|| {
        note(format!("Wavelets that {name}’s input queues hold: {}.{doubled}", depths.join(", ")))
    })
}

fn memory_map(app: App, plan: &Plan, kernel: usize) -> AnyView {
    let (kernel, capacity) = (&plan.kernels[kernel], plan.capacity.total_words);
    let (mut bar, mut rows) = (Vec::new(), Vec::new());
    for (MemoryRegion { name, address, words, .. }, index) in kernel.memory.iter().zip(0u32..) {
        let (ink, name) = match name.strip_prefix("__") {
            Some(own) => (
                if index % 2 == 0 { Ink::CardEdge } else { Ink::Computing },
                span("", own.replace('_', " ")),
            ),
            None => (Ink::Channel(index as u8), span("mono", name)),
        };
        bar.push(inked(
            app,
            "region",
            ink,
            format!("--from:{address};--words:{words};--all:{capacity}"),
        ));
        rows.push(vec![
            group("fill", vec![swatch(app, ink), name]),
            span("mono", format!("{address:#06x}")),
            span("", with_commas((*words).into())),
        ]);
    }
    let free = with_commas(capacity.saturating_sub(kernel.budget.total_words).into());
    let title = span("title", format!("Memory of {}: {free} words free", kernel.name));
    let headings = ["Region", "Address", "Words"].map(String::from).into();
    group("memory-map", vec![title, group("regions", bar), table(headings, rows)])
}
