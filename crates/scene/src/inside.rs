//! An open PE: its core with a row for each thread, its queues and its router.

use fabricscope_model::{Activity, Buffer, Doing, Meter, Metered, Port, QueueInfo};

use crate::card::shortened;
use crate::chips::spelling;
use crate::frame::Frame;
use crate::site::{CORE_BOTTOM, Column, ROUTER_TOP, Site, heading};
use crate::wavelets::{radius, slot, spacing};
use crate::{Align, Face, Ink, PeState, Point, Rect, Scene, Shape, Stroke, Text, meters};

/// What lies under the routes.
pub fn router(frame: &Frame, site: Site, shapes: &mut Vec<Shape>) {
    if frame.switches(site).next().is_some() {
        let rect = site.card().part(0.05, ROUTER_TOP, 0.9, 0.95 - ROUTER_TOP);
        shapes.push(panel(rect, Ink::Background, Ink::QuietEdge));
        let at = site.card().at(0.05, 0.974);
        shapes.push(words(site, "router".into(), at, Face::Bold, Ink::FaintText));
    }
}

pub fn contents(frame: &Frame, site: Site, state: &PeState, shapes: &mut Vec<Shape>) {
    core(site, state, shapes);
    for column in site.columns() {
        queue(site, &column, shapes);
        if state.meters.iter().any(|&it| has_dropped(it, site, &column)) {
            let at = column.rect.at(1.0, 1.0) + Point::new(6.0, -4.0);
            shapes.push(words(site, "dropped".into(), at, Face::Bold, Ink::Blocked));
        }
    }
    lane_slots(frame, site, shapes);
    swaps(frame, site, shapes);
}

fn has_dropped(meter: Meter, site: Site, column: &Column) -> bool {
    let Metered::Filter(input) = meter.of else { return false };
    let queue = site.tile.inputs.get(usize::from(input));
    meter.has_dropped && queue.is_some_and(|it| column.buffer == Buffer::Input(it.id))
}

/// A colorpair is drawn as one color, so words must say where a wavelet changes to the other.
fn swaps(frame: &Frame, site: Site, shapes: &mut Vec<Shape>) {
    let Scene { layout, isolated, .. } = *site.scene;
    let is_shown = |color| isolated.is_none_or(|it| layout.channel(it) == layout.channel(color));
    let swaps = frame.switches(site).filter(|it| it.state.intake().swap && is_shown(it.color));
    let swaps = swaps.map(|switch| {
        let [from, to] =
            [switch.color.partner(), switch.color].map(|it| layout.plan.color_name(it));
        format!("{} {from} to {to}", spelling(&switch.state.intake()))
    });
    // More would not fit, and isolating a color brings its own back.
    if let swaps @ ([_] | [_, _]) = &swaps.collect::<Vec<_>>()[..] {
        let (text, at) = (swaps.join(" · "), site.card().at(0.2, 0.974));
        shapes.push(words(site, format!("swaps: {text}"), at, Face::Code, Ink::Text));
    }
}

fn core(site: Site, state: &PeState, shapes: &mut Vec<Shape>) {
    let card = site.card();
    let Some(name) = site.scene.layout.kernel_name(site.pe) else {
        let text = "No program: this PE only routes.".into();
        return shapes.push(words(site, text, card.at(0.06, 0.075), Face::Plain, Ink::FaintText));
    };
    // Upright lanes pass to the right of the core.
    let (width, bottom) = if site.tile.is_alone() { (0.94, 0.97) } else { (0.735, CORE_BOTTOM) };
    shapes.push(panel(card.part(0.03, 0.03, width, bottom - 0.03), Ink::Card, Ink::CardEdge));
    let title = format!("core · {}.w", shortened(name, 24));
    shapes.push(words(site, title, card.at(0.055, 0.066), Face::Bold, Ink::Text));
    let pitch = (0.39 / (state.threads.len() + state.meters.len()) as f64).min(0.065);
    let row = |top: f64| card.part(0.055, top, width - 0.05, pitch);
    for (index, thread) in state.threads.iter().enumerate() {
        thread_row(site, thread, row(0.095 + index as f64 * pitch), shapes);
    }
    // From the bottom up, where they stay as microthreads come and go.
    for (index, &meter) in state.meters.iter().enumerate() {
        meter_row(site, meter, row(0.485 - (index + 1) as f64 * pitch), shapes);
    }
}

fn meter_row(site: Site, meter: Meter, row: Rect, shapes: &mut Vec<Shape>) {
    let letters = (row.width * 0.36 / (type_size(site) * Text::LETTER)) as usize;
    let name = shortened(&format!("{} {}", meters::kind(meter), meter.name(site.tile)), letters);
    shapes.push(words(site, name, row.at(0.0, 0.5), Face::Code, Ink::Text));
    meters::draw(site, meter, row.part(0.37, 0.27, 0.37, 0.46), shapes);
    shapes.push(words(site, meters::state(meter), row.at(0.76, 0.5), Face::Plain, Ink::FaintText));
}

fn thread_row(site: Site, activity: &Activity, row: Rect, shapes: &mut Vec<Shape>) {
    let name = activity.thread.to_string();
    let resting = match activity.doing {
        Doing::Starting => Some("starting"),
        Doing::WaitingForArms => Some("waits for its arms"),
        Doing::Idle => Some("idle"),
        Doing::Ended => Some("done"),
        _ => None,
    };
    let code = activity.line.and_then(|line| site.scene.source(line));
    let (text, ink) = resting.map_or((code.unwrap_or("…"), Ink::Text), |it| (it, Ink::FaintText));
    let letter = type_size(site) * Text::LETTER;
    let start = row.at(0.0, 0.5) + Point::new(5.8 * letter, 0.0);
    let letters = ((row.at(0.79, 0.0).x - start.x) / letter) as usize;
    shapes.push(words(site, name, row.at(0.0, 0.5), Face::Code, Ink::FaintText));
    shapes.push(words(site, shortened(text, letters), start, Face::Code, ink));
    if resting.is_none() {
        let height = site.card().height * 0.027;
        let bar = Rect { y: row.centre().y - height / 2.0, height, ..row.part(0.8, 0.0, 0.2, 1.0) };
        progress(site, activity, bar, shapes);
    }
}

fn progress(site: Site, activity: &Activity, rect: Rect, shapes: &mut Vec<Shape>) {
    let paint_of = |queues: &[QueueInfo], id| {
        let color = queues.iter().find(|queue| queue.id == id)?.color?;
        Some(site.scene.paint(site.scene.layout.channel(color)?))
    };
    let paint = match activity.doing {
        Doing::Sending { output } | Doing::WaitingForRoom { output } => {
            paint_of(&site.tile.outputs, output)
        }
        Doing::Receiving { input } | Doing::WaitingForData { input } => {
            paint_of(&site.tile.inputs, input)
        }
        _ => None,
    };
    let radius = 3.0;
    shapes.push(Shape::filled(rect, radius, Ink::CardEdge.solid().faded(0.22)));
    if activity.doing.is_stall() {
        shapes.push(Shape::Hatch { rect, radius, paint: Ink::Blocked.solid().faded(0.55) });
    }
    if let Some(headway) = activity.headway.filter(|headway| headway.done > 0) {
        let done = rect.part(
            0.0,
            0.0,
            f64::from(headway.done) / f64::from(headway.total.max(headway.done)),
            1.0,
        );
        shapes.push(Shape::filled(done, radius, paint.unwrap_or(Ink::Computing.solid())));
    }
}

fn queue(site: Site, column: &Column, shapes: &mut Vec<Shape>) {
    let way = if column.is_output() { "out" } else { "in" };
    shapes.push(Shape::Text(Text {
        text: format!("{way} {}", shortened(&column.queue.socket, 5)),
        at: Point::new(column.rect.centre().x, site.card().at(0.0, CORE_BOTTOM - 0.022).y),
        align: Align::Centre,
        size: type_size(site) * 0.88,
        face: Face::Plain,
        ink: Ink::FaintText,
    }));
    empty_slots(column.rect, column.queue.depth, shapes);
}

/// The router's own buffers, on the side from which each color comes.
fn lane_slots(frame: &Frame, site: Site, shapes: &mut Vec<Shape>) {
    let (scene, depth) = (site.scene, site.scene.layout.plan.lane_depth);
    for switch in frame.switches(site) {
        let Some(channel) = scene.layout.channel(switch.color) else { continue };
        let from_core = switch.positions().any(|it| it.input == Some(Port::Core));
        if let Some(rect) = site.core_lane(channel).filter(|_| from_core) {
            empty_slots(rect, depth, shapes);
        }
        if let Some(port) = switch.state.intake().input.filter(|&it| site.neighbour(it).is_some()) {
            let edge = Some(Stroke { paint: scene.paint(channel).faded(0.6), width: 1.2 });
            shapes.extend((0..depth).map(|index| {
                let back = radius(scene) + f64::from(index) * spacing(scene);
                let centre = site.edge(channel, port) + heading(port) * back;
                Shape::Dot { centre, radius: radius(scene) * 0.4, fill: Ink::Card.solid(), edge }
            }));
        }
    }
}

fn empty_slots(column: Rect, depth: u8, shapes: &mut Vec<Shape>) {
    let paint = Ink::CardEdge.solid().faded(0.3);
    shapes.extend((0..depth).map(|at| Shape::filled(slot(column, depth, at.into()), 2.0, paint)));
}

fn panel(rect: Rect, fill: Ink, edge: Ink) -> Shape {
    let edge = Some(Stroke { paint: edge.solid(), width: 1.0 });
    Shape::Box { rect, radius: 9.0, fill: Some(fill.solid()), edge }
}

fn words(site: Site, text: String, at: Point, face: Face, ink: Ink) -> Shape {
    Shape::Text(Text { text, at, align: Align::Left, size: type_size(site), face, ink })
}

fn type_size(site: Site) -> f64 {
    (site.card().width * 0.026).max(10.0).round()
}
