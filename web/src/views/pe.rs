//! The selected PE: its threads, and every buffer that a wavelet passes in it.

use fabricscope_model::{Activity, Buffer, Color, Doing, Pe, Port, QueueInfo, Tile};
use fabricscope_scene::{Channel, PeState};
use leptos::prelude::*;

use super::marks::{is_blocked, thread_name};
use super::widgets::{group, inked, line_link, note, span, swatch, table};
use crate::state::{App, Run};

pub fn pe(app: App) -> AnyView {
    let (Some(run), Some(pe)) = (app.runner.run.get(), app.selection()) else {
        return note("Click a PE, or press Shift and an arrow key, to see its threads and queues.");
    };
    let (for_buffers, for_threads) = (run.clone(), run);
    let buffers = move || buffers(app, &for_buffers, pe);
    // Apart from the buffers, so that a link is not rebuilt under the pointer in every cycle.
    let activities = Memo::new(move |_| app.selected_state.read().threads.clone());
    let threads = move || threads(app, &for_threads, pe, &activities.read());
    group("pe", vec![buffers.into_any(), threads.into_any()])
}

fn threads(app: App, run: &Run, pe: Pe, activities: &[Activity]) -> AnyView {
    let plan = &run.layout.plan;
    let Some(tile) = plan.tile(pe).filter(|tile| tile.kernel.is_some()) else {
        return note("This PE runs no kernel. It only routes.");
    };
    let row = |activity: &Activity| {
        let class = if is_blocked(activity.doing) { "blocked" } else { "" };
        let line = activity
            .line
            .and_then(|at| Some(line_link(app, plan.files.get(at.file as usize)?, at.line)));
        vec![
            span("mono", thread_name(activity.thread)),
            span(class, describe(activity.doing, tile)),
            line.unwrap_or_else(|| span("", "")),
        ]
    };
    let headings = ["Thread", "Doing", "Line"].map(String::from).into();
    group("threads", vec![table(headings, activities.iter().map(row).collect())])
}

fn describe(doing: Doing, tile: &Tile) -> String {
    let on = |verb: &str, queues: &[QueueInfo], id: u8| {
        let queue = queues.iter().find(|queue| queue.id == id);
        format!("{verb} on {}", queue.map_or("a socket", |queue| &queue.socket))
    };
    match doing {
        Doing::Starting => "starts up".into(),
        Doing::Computing => "computes".into(),
        Doing::Scheduling => "starts or joins arms".into(),
        Doing::Sending { output } => on("sends", &tile.outputs, output),
        Doing::Receiving { input } => on("receives", &tile.inputs, input),
        Doing::WaitingForRoom { output } => on("waits for room", &tile.outputs, output),
        Doing::WaitingForData { input } => on("waits for data", &tile.inputs, input),
        Doing::WaitingForArms => "waits for its arms".into(),
        Doing::Idle => "is idle".into(),
        Doing::Ended => "has ended".into(),
    }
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
    let time = app.cycle.get().0.into();
    let is_ours = |color: Color| run.layout.channel(color) == Some(channel);
    let queue = |queues: &[QueueInfo], buffer: fn(u8) -> Buffer| {
        let queue = queues.iter().find(|queue| queue.color.is_some_and(is_ours))?;
        Some((state.fill(|it| it == buffer(queue.id), time), queue.depth))
    };
    let lane = |outbound: bool| {
        let goes_that_way = |from: Port| (from == Port::Core) == outbound;
        let (routed, _) = tile.routes.iter().find(|(color, route)| {
            is_ours(*color) && route.positions.iter().any(|it| it.input.is_some_and(goes_that_way))
        })?;
        let in_lane = |it| matches!(it, Buffer::Lane { color, from } if color == *routed && goes_that_way(from));
        Some((state.fill(in_lane, time), run.layout.plan.lane_depth))
    };
    let fills = [
        queue(&tile.outputs, Buffer::Output),
        lane(true),
        lane(false),
        queue(&tile.inputs, Buffer::Input),
    ];
    fills.iter().find_map(|fill| *fill)?;

    let cell = |fill: Option<(f64, u8)>| {
        let Some((used, depth)) = fill else { return span("absent", "–") };
        let used = used as u8;
        let slots = inked(app, "slots", channel.ink, format!("--used:{used};--depth:{depth}"));
        group(
            "fill",
            vec![
                slots,
                span(if used == depth { "blocked" } else { "" }, format!("{used}/{depth}")),
            ],
        )
    };
    let name = group("fill", vec![swatch(app, channel.ink), span("mono", &channel.name)]);
    Some(std::iter::once(name).chain(fills.map(cell)).collect())
}
