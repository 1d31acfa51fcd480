//! The selected PE: its threads, and every buffer that a wavelet passes in it.

use fabricscope_model::{Activity, Buffer, Color, Doing, Pe, Port, QueueInfo, Tile};
use fabricscope_scene::{Channel, PeState};
use leptos::prelude::*;

use super::channels::channels;
use super::widgets::{Button, group, inked, line_link, note, span, swatch, table};
use crate::command::Command;
use crate::state::explain::ExplainCommand;
use crate::state::{App, Run};

pub fn invitation() -> AnyView {
    note("Click a PE, or press Shift and an arrow key, to see its threads and queues.")
}

pub fn pe(app: App) -> AnyView {
    let (Some(run), Some(pe)) = (app.runner.run.get(), app.selection()) else {
        return invitation();
    };
    let (for_buffers, for_channels, for_threads) = (run.clone(), run.clone(), run);
    let channels =
        move || channels(for_channels.layout.plan.tile(pe)?, &app.selected_state.read().meters);
    let buffers = move || buffers(app, &for_buffers, pe);
    // Apart from the buffers, so that a link is not rebuilt under the pointer in every cycle.
    let activities = Memo::new(move |_| app.selected_state.read().threads.clone());
    let threads = move || threads(app, &for_threads, pe, &activities.read());
    group("pe", vec![buffers.into_any(), channels.into_any(), threads.into_any()])
}

fn threads(app: App, run: &Run, pe: Pe, activities: &[Activity]) -> AnyView {
    let plan = &run.layout.plan;
    let Some(tile) = plan.tile(pe).filter(|tile| tile.kernel.is_some()) else {
        return note("This PE runs no kernel. It only routes.");
    };
    let row = |activity: &Activity| {
        let class = if activity.doing.is_stall() { "blocked" } else { "" };
        let ask = || Button::new(app, ExplainCommand::Why(pe, activity.thread).into());
        let waits = activity.doing.is_stall() || activity.doing == Doing::WaitingForArms;
        let why = waits.then(|| ask().class("link").text("Why?"));
        let line = activity
            .line
            .and_then(|at| Some(line_link(app, plan.files.get(at.file as usize)?, at.line)));
        vec![
            ask().class("link mono").text(activity.thread.to_string()),
            group(
                "fill",
                [span(class, activity.doing.describe(tile))].into_iter().chain(why).collect(),
            ),
            line.unwrap_or_else(|| span("", "")),
        ]
    };
    let headings = ["Thread", "Doing", "Line"].map(String::from).into();
    group("threads", vec![table(headings, activities.iter().map(row).collect())])
}

fn buffers(app: App, run: &Run, pe: Pe) -> AnyView {
    let state = app.selected_state.read();
    let headings = ["Color", "Out queue", "Router, out", "Router, in", "In queue"];
    let rows = run.layout.plan.tile(pe).map(|tile| {
        let row = |channel| buffers_of(app, run, tile, &state, channel);
        run.layout.channels.iter().filter_map(row).collect()
    });
    group("buffers", vec![table(headings.map(String::from).into(), rows.unwrap_or_default())])
}

/// A channel's buffers in the order of a wavelet's journey, if it has any in this PE.
fn buffers_of(
    app: App,
    run: &Run,
    tile: &Tile,
    state: &PeState,
    channel: &Channel,
) -> Option<Vec<AnyView>> {
    let cycle = app.cycle.get();
    let gauge = |in_buffer: &dyn Fn(Buffer) -> bool, depth: u8| {
        let used = state.fill(in_buffer, cycle.0.into()) as u8;
        let slots = inked(app, "slots", channel.ink, format!("--used:{used};--depth:{depth}"));
        let count = span(if used == depth { "blocked" } else { "" }, format!("{used}/{depth}"));
        let content = group("fill", vec![slots, count]);
        match state.oldest(in_buffer, cycle) {
            Some(oldest) => (Button::new(app, ExplainCommand::Follow(oldest).into())
                .class("gauge"))
            .named(format!(
                "{used} of {depth} slots of {} in use. Follow the oldest wavelet",
                channel.name
            ))
            .with(content),
            None => content,
        }
    };
    let is_ours = |color: Color| run.layout.channel(color) == Some(channel);
    let queue = |queues: &[QueueInfo], buffer: fn(u8) -> Buffer| {
        let queue = queues.iter().find(|queue| queue.color.is_some_and(is_ours))?;
        Some(gauge(&|it| it == buffer(queue.id), queue.depth))
    };
    let lane = |outbound: bool| {
        let goes_that_way = |from: Port| (from == Port::Core) == outbound;
        let (routed, _) = tile.routes.iter().find(|(color, route)| {
            is_ours(*color) && route.positions.iter().any(|it| it.input.is_some_and(goes_that_way))
        })?;
        let in_lane = |it| matches!(it, Buffer::Lane { color, from } if color == *routed && goes_that_way(from));
        Some(gauge(&in_lane, run.layout.plan.lane_depth))
    };
    let fills = [
        queue(&tile.outputs, Buffer::Output),
        lane(true),
        lane(false),
        queue(&tile.inputs, Buffer::Input),
    ];
    let rule = tile.routes.iter().zip(&tile.rules).find(|((color, _), _)| is_ours(*color));
    fills.iter().flatten().next()?;
    let name = match rule.map(|(_, &rule)| run.line(rule)) {
        Some(rule) => (Button::new(app, Command::ShowLine(rule)).class("link mono"))
            .named(format!("Show the rule for color {}", channel.name))
            .text(&channel.name),
        None => span("mono", &channel.name),
    };
    let cells = fills.map(|fill| fill.unwrap_or_else(|| span("absent", "–")));
    Some([group("fill", vec![swatch(app, channel.ink), name])].into_iter().chain(cells).collect())
}
